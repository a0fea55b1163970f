"""Menus that can be scanned, dialogs with the same buttons, and pickers that a mouse can work."""

import importlib
import pkgutil
import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QMenu, QMessageBox, QPushButton

from longlist import gui
from longlist.gui.shell import Command
from longlist.gui.widgets.dialogs import Dialog
from longlist.library.organising import reading_lists
from longlist.system import paths
from tests.library.duplicates.test_pairs import versions
from tests.menus import enabled_in, open_menu, rows_of

MOST_ROWS = 14
Role = QDialogButtonBox.ButtonRole


@pytest.fixture
def teacher(gardener, library):
    """In a list with a section, where most commands apply."""
    course = reading_lists.create(library, "Course", [1, 2, 3])
    reading_lists.move_to_section(library, course, [1, 2], "Week 1")
    gardener.until(lambda: "Course" in gardener.shelves)
    gardener.answer("G", "Course")
    return gardener


def right_click(user, view, point):
    QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=point)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.viewport().mapToGlobal(point))
    user.app.sendEvent(view.viewport(), event)
    return user.app.activePopupWidget()


def too_long(menu):
    menus = [menu, *menu.findChildren(QMenu)]
    return [
        each.title() for each in menus if len(rows_of(each)) > MOST_ROWS or each.sizeHint().height() > 680
    ]


def click_in_picker(user, text):
    buttons = user.app.activePopupWidget().findChildren(QPushButton)
    (found,) = [each for each in buttons if each.text() == text and each.isVisible() and each.isEnabled()]
    QTest.mouseClick(found, Qt.MouseButton.LeftButton)
    user.settle()


@pytest.mark.parametrize("zoom", [100, 200])
def test_every_menu_is_short_and_fits_a_small_screen(teacher, zoom):
    teacher.theme.set_zoom(zoom)
    teacher.settle()
    table = teacher.window.table
    openers = [
        *(
            lambda each=each: open_menu(teacher, each.text().replace("&", ""))
            for each in rows_of(teacher.window.menuBar())
        ),
        lambda: right_click(teacher, table, table.row_area(1).center()),
        lambda: right_click(teacher, teacher.window.sidebar, teacher.place_of_shelf("Course")),
    ]
    for opener in openers:
        menu = opener()
        assert rows_of(menu) and too_long(menu) == []
        menu.close()
        teacher.settle()


def test_a_right_click_offers_everything_for_the_paper_that_it_selects(teacher):
    table = teacher.window.table
    teacher.click_row(0)
    menu = right_click(teacher, table, table.row_area(2).center())
    texts = [each.text() for each in rows_of(menu)]
    menu.close()
    assert texts[0].startswith("Add to") and {"Write a note", "Remove from the list"} <= set(texts)


def test_commands_on_offer_together_have_different_names(teacher):
    names = [teacher.window.commands[each].text() for each in teacher.window.commands]
    assert [name for name in names if names.count(name) > 1] == []


def test_the_mouse_goes_back_to_a_search(gardener):
    gardener.search("moss")
    for go_back in (
        lambda: gardener.click("Back"),
        lambda: QTest.mouseClick(
            gardener.window.windowHandle(), Qt.MouseButton.BackButton, pos=QPoint(400, 300)
        ),
    ):
        gardener.click_shelf("Starred")
        go_back()
        gardener.until(lambda: gardener.titles == ["Moss on Stones"])


def test_every_dialog_has_the_same_kind_of_buttons(teacher, sample_dumps):
    seen = set()

    def check(dialog):
        seen.update(type(dialog).__mro__)
        (box,) = dialog.findChildren(QDialogButtonBox)
        by_role = {role: [b for b in box.buttons() if box.buttonRole(b) == role] for role in Role}
        (leave,), verbs = by_role[Role.RejectRole], by_role[Role.AcceptRole]
        assert leave.text() == ("Cancel" if verbs else "Close")
        for text in (each.text().replace("&", "") for each in box.buttons()):
            assert text not in ("OK", "Yes", "No", "Apply") and text[0].isupper()
        if isinstance(dialog, QMessageBox):  # these guard what is destructive
            assert leave.isDefault()
        elif verbs:
            assert [each.isDefault() for each in verbs] == [True] and dialog.focusWidget() is not leave

    commands = teacher.window.commands
    asking = [each for each in commands.available() if each.item.text.endswith("…")]
    for command in (*asking, Command.SHORTCUTS, Command.ABOUT):
        commands.run(command)
        teacher.settle()
        if command is Command.IMPORT_WITH_PREVIEW:
            teacher.choose_path(sample_dumps[0])
        if teacher.dialog and not isinstance(teacher.dialog, QFileDialog):
            check(teacher.dialog)
        if front := teacher.app.activePopupWidget() or teacher.dialog:
            front.close()
            teacher.settle()
    teacher.click_row(1)
    teacher.press("Shift+Del")
    teacher.click_shelf("Trash")
    commands.run(Command.EMPTY_TRASH)
    teacher.settle()
    check(teacher.dialog)
    for module in pkgutil.walk_packages(gui.__path__, "longlist.gui."):  # whatever other tests have loaded
        importlib.import_module(module.name)
    need_a_list_file = {"MergeDialog", "ConflictsDialog"}
    assert {each.__name__ for each in set(Dialog.__subclasses__()) - seen} == {"Manual", *need_a_list_file}


def test_a_picker_creates_chooses_and_cancels_by_its_buttons(gardener):
    gardener.press("T")
    gardener.type("shade")
    click_in_picker(gardener, "Create")
    gardener.press("J", "T")
    click_in_picker(gardener, "Cancel")
    assert gardener.paper.tags == ()
    gardener.press("T")
    click_in_picker(gardener, "Choose")
    gardener.press("T")
    click_in_picker(gardener, "New…")
    gardener.type("sha")  # which would otherwise be completed to “shade”
    click_in_picker(gardener, "Create")
    assert {tag.name for tag in gardener.paper.tags} == {"shade", "sha"}


def test_the_manual_gives_the_true_way_to_each_menu_item():
    ways = [
        f"{each.item.menu.value.replace('&', '')}/{each.item.text}" for each in Command if each.item.in_menu
    ]
    text = " ".join(
        " ".join(each.read_text(encoding="utf-8").split()) for each in paths.shipped("docs").glob("*.md")
    )
    named = re.findall(r"\*\*((?:File|Edit|View|Search|Paper|List|Library|Help) › [^*]+)\*\*", text)
    wrong = [each for each in named if not any(way.startswith(each.replace(" › ", "/")) for way in ways)]
    assert len(named) > 10 and wrong == []


def test_keys_work_in_a_submenu_that_was_greyed_when_last_seen(teacher):
    teacher.click_shelf("All papers")
    assert "Sections" not in enabled_in(teacher, "List")
    teacher.answer("G", "Course")
    teacher.press("Ctrl+Shift+N")
    assert teacher.dialog.windowTitle() == "Start a section"


def test_large_text_neither_crushes_the_welcome_page_nor_widens_the_window(user, library):
    user.theme.set_zoom(200)
    user.window.resize(1280, 700)
    user.settle()
    choose = user.button("Choose files…")
    assert choose.height() >= choose.sizeHint().height()
    versions(library)
    user.until(lambda: len(user.titles) == 2)
    user.press("Ctrl+Shift+D")
    assert user.page.pairs and user.window.width() == 1280
