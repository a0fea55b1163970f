"""The reader by mouse: adding to lists, several papers at once, the docked note, and highlights."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from longlist.gui.shell import Command
from longlist.library.organising import marking, notes, reading_lists, tagging
from longlist.library.searching import browsing
from longlist.model.paper import Status
from tests.invented import add, record

LEFT = Qt.MouseButton.LeftButton
LONG = " ".join(f"Moss number {number} grows on a shaded stone." for number in range(150))


def choices(user):
    """Opens the menu, and gives its actions by their text."""
    user.click("Add to list")
    actions = user.app.activePopupWidget().actions()
    return {action.text().strip(" ›"): action for action in actions if action.text()}


def choose(user, text):
    action = choices(user)[text]
    menu = user.app.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    user.settle()


def ticked(user):
    found = [text for text, action in choices(user).items() if action.isChecked()]
    user.press("Escape")
    return found


def place_of(view, offset):
    return view.cursorRect(view.cursor_over(offset - 1, offset)).center()


def is_wholly_in(window, widget):
    inside = window.rect().contains(widget.rect().translated(widget.mapTo(window, QPoint())))
    return inside and widget.visibleRegion().boundingRect() == widget.rect()


@pytest.fixture
def long_read(library, user):
    add(library, record("A Long One", LONG))
    user.until(lambda: user.paper)
    return user


def test_papers_go_to_a_new_list_and_then_with_one_click_each(gardener, library):
    choose(gardener, "New list…")
    gardener.answer("", "Shade & Sun")
    for number in (2, 3):
        gardener.click_row(number)
        gardener.click("Add to “Shade & Sun”")
    assert reading_lists.paper_ids(library, 1) == [1, 3, 4]
    assert not gardener.button("Already in “Shade & Sun”").isEnabled()
    reading_lists.delete(library, 1)
    gardener.until(gardener.window.reader.bar.again.isHidden)


def test_the_menu_ticks_the_list_and_section_and_a_tick_removes(gardener, library):
    seminar = reading_lists.create(library, "Seminar")
    first, _ = reading_lists.add_sections(library, seminar, ["Week 1", "Week 2"])
    gardener.until(lambda: "Seminar" in gardener.shelves)
    choose(gardener, "Seminar")
    assert ticked(gardener) == ["Seminar"]
    choose(gardener, "Week 1")
    assert ticked(gardener) == ["Seminar", "Week 1"]
    assert gardener.button("Already in “Seminar › Week 1”")
    reading_lists.rename_section(library, first, "Moss week")
    gardener.until(lambda: gardener.window.reader.summary.placements[0].section_name == "Moss week")
    reading_lists.set_remark(library, seminar, 1, "Ida presents")
    choose(gardener, "Seminar")
    assert ticked(gardener) == [] and gardener.status == "Removed 1 paper and 1 remark from “Seminar”."


@pytest.mark.parametrize("more", [0, 600])
def test_with_several_selected_every_control_acts_on_all_in_one_step(gardener, library, more):
    add(library, *(record(f"Filler {number}") for number in range(more)))
    everything, reader = list(range(1, 5 + more)), gardener.window.reader
    marking.star(library, [1])
    marking.set_status(library, [2], Status.READ)
    tagging.add(library, "plants", [1, 2])
    reading_lists.create(library, "Seminar", [3])
    gardener.until(lambda: "Seminar" in gardener.shelves and len(gardener.window.table.rows) == 4 + more)
    gardener.press("Ctrl+A")
    marks = reader.several.marks
    assert reader.heading.text() == f"{4 + more} papers selected" and reader.several.titles[0].text()
    assert (marks.star.text(), marks.status.currentIndex()) == (f"1 of {4 + more}", -1)
    assert not reader.note.isVisible() and gardener.button(f"plants · 2 of {4 + more}")
    before = browsing.load(library, everything)
    gardener.click("Star")
    marks.status.activated.emit(1)
    gardener.click("Remove the tag plants")
    choose(gardener, f"Seminar\t1 of {4 + more}")
    after = {(each.starred, each.status, each.tags) for each in browsing.load(library, everything)}
    assert after == {(True, Status.TO_READ, ())} and marks.status.currentText() == "To read"
    assert sorted(reading_lists.paper_ids(library, 1)) == everything
    gardener.press(*["Ctrl+Z"] * 4)
    assert browsing.load(library, everything) == before and reading_lists.paper_ids(library, 1) == [3]


def test_citations_of_all_selected_papers_are_copied(gardener):
    gardener.press("Shift+Down")
    gardener.click("Copy \\cite")
    assert QGuiApplication.clipboard().text().count(",") == 1


def test_a_note_being_typed_is_saved_when_more_papers_are_selected(gardener, library):
    gardener.press("N")
    gardener.type("half a thought", settles=False)
    gardener.click_row(2, Qt.KeyboardModifier.ControlModifier)
    assert [each.note for each in browsing.load(library, [1, 3])] == ["half a thought", ""]


@pytest.mark.parametrize("zoom", [100, 200])
def test_the_note_and_remark_are_in_sight_on_both_tabs_however_long_all_is(long_read, library, zoom):
    user, reader = long_read, long_read.window.reader
    notes.set_note(library, 1, LONG)
    reading_lists.set_remark(library, reading_lists.create(library, "Seminar", [1]), 1, LONG)
    user.until(lambda: "Seminar" in user.shelves)
    user.click_shelf("Seminar")
    user.theme.set_zoom(zoom)
    for _ in range(2):
        user.press("N")
        for part in (reader.note.editor, reader.remark, reader.bar.add):
            assert is_wholly_in(user.window, part)
        user.press("Escape", "V")
    assert reader.scroller.height() > reader.height() / 3


def test_no_edit_scrolls_the_reader(long_read, library):
    user, bar = long_read, long_read.window.reader.scroller.verticalScrollBar()
    bar.setValue(30)
    user.button("+ Tag").setFocus()
    user.press("Space")
    user.answer("", "moss")
    user.button("Remove the tag moss").setFocus()
    user.press("Space")
    assert bar.value() == 30 and user.window.table.hasFocus()
    bar.setValue(500)
    abstract = user.window.reader.abstract
    place = abstract.mapTo(user.window, QPoint())
    for name in ("stones in deep shade", "stones in the open sun", "stones under water"):
        user.answer("T", name)
    user.press("S", "1")
    user.answer("L", "Seminar")
    user.answer("N", "a note")
    assert abstract.mapTo(user.window, QPoint()) == place


def test_a_highlight_snaps_to_words_and_is_commented_and_removed_by_mouse(gardener):
    view = gardener.window.reader.abstract
    QTest.mousePress(view.viewport(), LEFT, pos=place_of(view, 7))
    QTest.mouseMove(view.viewport(), place_of(view, 17))
    QTest.mouseRelease(view.viewport(), LEFT, pos=place_of(view, 17))
    assert view.textCursor().selectedText() == "ows on sha"
    gardener.click("Highlight in blue")
    assert [(each.quote, each.colour) for each in gardener.paper.highlights] == [("grows on shaded", "blue")]
    QTest.mouseClick(view.viewport(), LEFT, pos=place_of(view, 12))
    gardener.click("Comment…")
    gardener.answer("", "How deep?")
    assert [each.comment for each in gardener.paper.highlights] == ["How deep?"]
    QTest.mouseClick(view.viewport(), LEFT, pos=place_of(view, 12))
    gardener.click("Remove")
    assert gardener.paper.highlights == ()


def test_in_a_long_menu_the_papers_own_lists_come_first(gardener, library):
    for number in range(30):
        reading_lists.create(library, f"Course {number}", [1] if number == 25 else [])
    gardener.until(lambda: "Course 29" in gardener.shelves)
    assert list(choices(gardener))[1:4] == ["New list…", "Course 25", "Course 0"]
    gardener.press("Escape")


def test_adding_to_the_same_list_uses_its_present_name(gardener, library):
    again = gardener.window.commands[Command.ADD_TO_SAME_LIST]
    gardener.answer("L", "Bogs")
    reading_lists.rename(library, 1, "Fens & mires")
    gardener.until(lambda: "Fens & mires" in gardener.shelves)
    assert again.text() == "Add to “Fens && mires”"
    gardener.press("Down", "A")
    assert gardener.status == "Added 1 paper to “Fens & mires”."
    reading_lists.delete(library, 1)
    gardener.until(lambda: "Fens & mires" not in gardener.shelves)
    assert again.text() == "Add to the same list"


def test_nothing_is_cut_off_in_the_narrowest_reader_with_large_text(gardener, library):
    add(library, record("Reeds"))
    gardener.until(lambda: len(gardener.titles) == 5)
    gardener.theme.set_zoom(200)
    gardener.window.reader.parentWidget().setSizes([1000, 1])
    gardener.settle()
    scroller = gardener.window.reader.scroller
    for with_or_without_abstract in (0, 4):
        gardener.click_row(with_or_without_abstract)
        assert scroller.widget().width() == scroller.viewport().width()


@pytest.fixture
def planner(gardener, library):
    """Papers 1 and 2 are in Week 1, and paper 3 has just been added to Week 2."""
    made = reading_lists.create(library, "Seminar on mosses and ferns")
    reading_lists.add(
        library, made, [1, 2], section=reading_lists.add_sections(library, made, ["Week 1", "Week 2"])[0]
    )
    gardener.until(lambda: "Seminar on mosses and ferns" in gardener.shelves)
    gardener.click_row(2)
    choose(gardener, "Week 2")
    return gardener


def test_adding_to_another_section_says_that_it_moves(planner):
    place = "“Seminar on mosses and ferns › Week 2”"
    assert planner.status == f"Added 1 paper to {place}."
    planner.click_row(0)
    planner.click(f"Move to {place}")
    assert planner.status == f"Moved 1 paper to {place}."
    planner.press("A")
    assert planner.status == f"Already in {place}."
    planner.press("Ctrl+A")
    planner.click(f"Add to {place}")
    assert planner.status == f"Added 1 paper and moved 1 paper to {place}."


def test_short_of_room_the_button_names_the_section_and_the_bar_keeps_to_one_row(planner):
    reader = planner.window.reader
    for keys in (["Ctrl+2"], ["Ctrl+A"]):
        planner.press(*keys)
        assert reader.bar.again.text() == "Week 2"
        assert reader.bar.height() < 2 * reader.bar.add.height()
