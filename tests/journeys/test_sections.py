"""Shaping a list into sections with the mouse. All papers are invented."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest

from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.headings import chevron_area, menu_area
from longlist.gui.shell import Command
from longlist.library.organising import notes, reading_lists
from longlist.library.searching import browsing
from longlist.model.scope import Order, Scope, Shelf
from tests.invented import add, record

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
WAITING = "Not placed yet"


class Teacher:
    """Rows are named by a paper's id or a heading's name."""

    def __init__(self, user):
        self.user = user

    @property
    def table(self):
        return self.user.window.table

    @property
    def rows(self):
        return [row.name if isinstance(row, SectionRow) else row for row in self.table.rows]

    @property
    def outline(self):
        groups = reading_lists.groups(self.user.library, 1)
        return {group.name: [entry.paper for entry in group.entries] for group in groups}

    def area(self, row):
        return self.table.row_area(self.rows.index(row))

    def click(self, row, part=lambda area: area, modifiers=Qt.KeyboardModifier.NoModifier):
        self.table.scrollTo(self.table.papers.index(self.rows.index(row), 0))
        QTest.mouseClick(self.table.viewport(), LEFT, modifiers, part(self.area(row)).center())
        self.user.settle()

    def select(self, row):
        self.table.go_to(self.rows.index(row))
        self.user.settle()

    def drop(self, point):
        self.user._drop(self.table.viewport(), point, DraggedRows(self.table.selected()))

    def drop_on(self, row, share=0.5):
        area = self.area(row)
        self.drop(QPoint(80, area.top() + int(area.height() * share)))

    def offered(self):
        return [
            each.text().split("\t")[0] for each in self.user.app.activePopupWidget().actions() if each.text()
        ]

    def choose(self, text, menu=None):
        menu = menu or self.user.app.activePopupWidget()
        (action,) = [each for each in menu.actions() if each.text().split("\t")[0] == text]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.user.settle()

    def choose_from_button(self, button, text):
        """Clicking it would wait in the menu's own event loop."""
        assert self.user.button(button).isEnabled()
        made = self.user.button(button)
        (made.menu() or made.defaultAction().menu()).popup(made.mapToGlobal(QPoint()))
        self.choose(text)


def teacher_of(user, library, papers):
    ids = add(library, *(record(f"Weed {n}", f"Weed number {n} spreads.") for n in range(1, papers + 2)))
    reading_lists.create(library, "Seminar", ids[:-1])
    user.until(lambda: user.window.browser.overview.lists)
    user.window.browser.open(Scope(Shelf.LIST, 1))
    user.settle()
    return Teacher(user)


@pytest.fixture
def teacher(user, library):
    """At a list with two weeks of two papers, an empty third, and two that wait. Paper 7 is not in it."""
    made = teacher_of(user, library, 6)
    with library.store.write("Shape"):
        first, second, _ = reading_lists.add_sections(library, 1, ["Week 1", "Week 2", "Week 3"])
        reading_lists.add(library, 1, [1, 2], section=first)
        reading_lists.add(library, 1, [3, 4], section=second)
    user.until(lambda: WAITING in made.rows)
    return made


@pytest.mark.parametrize("has_columns", [False, True])
def test_thirty_papers_go_into_six_weeks_by_mouse_without_leaving_those_that_wait(user, library, has_columns):
    teacher = teacher_of(user, library, 30)
    teacher.table.show_columns(has_columns)
    user.click("Add sections")
    user.dialog.count.setCurrentText("6 sections")
    user.click("Add")
    weeks = [f"Week {n}" for n in range(1, 7)]
    assert teacher.rows == [*weeks, WAITING, *range(1, 31)]
    for first, week in zip(range(1, 31, 5), weeks, strict=True):
        teacher.click(first)
        teacher.click(first + 4, modifiers=SHIFT)
        if first % 2:
            teacher.choose_from_button("Move to section", week)
        else:
            teacher.table.scrollTo(teacher.table.papers.index(teacher.rows.index(week), 0))
            teacher.drop_on(week)
        assert user.status == f"Moved 5 papers to “{week}”."
        if week != weeks[-1]:
            assert teacher.table.selected() == [first + 5]
            assert teacher.table.viewport().rect().contains(teacher.area(first + 6).center())
    assert teacher.outline == {week: list(range(5 * n + 1, 5 * n + 6)) for n, week in enumerate(weeks)}
    assert WAITING not in teacher.rows
    user.click("Add sections")
    assert user.dialog.name.text() == "Week 7"


def test_folding_is_remembered_and_is_no_edit(teacher, user, library):
    revision = browsing.revision(library)
    teacher.click("Week 1", chevron_area)
    teacher.click(WAITING)
    folded = ["Week 1", "Week 2", 3, 4, "Week 3", WAITING]
    assert teacher.rows == folded
    assert [row.size for row in teacher.table.papers.listing.headings] == [2, 2, 0, 2]
    user.restart()
    assert teacher.rows == folded and teacher.table.current == SectionRow(None)
    user.press("Right")
    assert teacher.rows == [*folded, 5, 6]
    teacher.click(3)
    user.click("Fold all sections")
    assert (
        teacher.rows == ["Week 1", "Week 2", "Week 3", WAITING, 5, 6]
        and teacher.table.current.name == "Week 2"
    )
    user.press("Space", "J", "Z")
    assert 3 not in teacher.rows
    user.click("Unfold all sections")
    assert len(teacher.rows) == 10 and browsing.revision(library) == revision


def test_going_or_stepping_to_a_folded_paper_unfolds_its_section(teacher, user):
    user.press("[")
    user.window.browser.go_to_paper(4)
    user.until(lambda: teacher.table.current == 4)
    assert teacher.rows[:4] == ["Week 1", "Week 2", 3, 4]
    user.press("K", "Alt+Up")
    assert teacher.rows[:6] == ["Week 1", 1, 2, 3, "Week 2", 4] and teacher.table.current == 3


def test_a_folded_section_takes_drops_and_is_dragged_with_its_papers(teacher, user):
    user.press("[")
    teacher.click(5)
    teacher.drop_on("Week 1", 0.1)
    assert teacher.rows == ["Week 1", "Week 2", "Week 3", WAITING, 6] and teacher.table.current == 6
    teacher.select("Week 1")
    teacher.drop_on(6, 0.9)
    expected = {"Week 2": [3, 4], "Week 3": [], "Week 1": [1, 2, 5], WAITING: [6]}
    assert list(teacher.outline.items()) == list(expected.items())


def test_papers_are_dragged_into_and_out_of_those_that_wait(teacher, user):
    teacher.table.show_columns(True)
    teacher.click(1)
    teacher.drop_on(5, 0.9)
    teacher.click(6)
    teacher.drop_on(4, 0.9)
    teacher.click(2)
    teacher.drop(QPoint(80, teacher.table.viewport().height() - 20))
    assert teacher.outline == {"Week 1": [], "Week 2": [3, 4, 6], "Week 3": [], WAITING: [5, 1, 2]}


def test_a_selection_across_a_folded_section_leaves_its_papers_alone(teacher, user):
    teacher.click("Week 2")
    teacher.click(2)
    teacher.click(5, modifiers=SHIFT)
    teacher.drop_on("Week 3")
    assert teacher.outline == {"Week 1": [1], "Week 2": [3, 4], "Week 3": [2, 5], WAITING: [6]}
    user.press("Ctrl+A", "Del")
    assert teacher.outline == {"Week 2": [3, 4]}
    assert user.status == "Removed 4 papers and 2 section headings from “Seminar”."


def test_a_headings_menu_and_a_double_click_rename_move_and_delete(teacher, user):
    point = teacher.area("Week 2").center()
    QTest.mouseClick(teacher.table.viewport(), LEFT, pos=point)
    user.settle()
    QTest.mouseDClick(teacher.table.viewport(), LEFT, pos=point)
    user.settle()
    user.answer("", "Week 2: Ferns")
    assert teacher.rows[3:6] == ["Week 2: Ferns", 3, 4]
    teacher.click("Week 2: Ferns", menu_area)
    teacher.choose("Move up")
    teacher.click("Week 1", menu_area)
    teacher.choose("Delete section, keeping its papers")
    assert teacher.rows == ["Week 2: Ferns", 3, 4, "Week 3", WAITING, 1, 2, 5, 6]
    assert user.status.endswith("still in the list, under “Not placed yet”.")


def test_the_waiting_papers_heading_is_neither_renamed_nor_deleted(teacher, user):
    teacher.select(WAITING)
    before, viewport, point = teacher.outline, teacher.table.viewport(), teacher.area(WAITING).center()
    user.app.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    )
    assert "Export section…" in teacher.offered()
    assert not [text for text in teacher.offered() if text.startswith(("Edit", "Delete", "Move"))]
    user.press("Esc", "Del", "Alt+Up")
    assert teacher.outline == before and not user.window.commands[Command.EDIT_SECTION].isEnabled()


def test_a_section_is_exported_from_its_menu_or_as_the_selected_heading(teacher, user):
    teacher.click("Week 2", menu_area)
    teacher.choose("Export section…")
    assert user.dialog.papers.currentText() == "The section “Week 2”: 2 papers"
    assert not user.dialog.link.isVisible()
    user.click("Copy")
    copied = QGuiApplication.clipboard().text()
    assert [n for n in range(1, 8) if f"Weed {n}" in copied] == [3, 4]
    teacher.click("Week 1")
    user.press("Ctrl+E")
    assert user.dialog.request.choice.title == "Seminar – Week 1"
    user.press("Esc")
    teacher.click(3)
    user.press("Ctrl+E")
    offered = [user.dialog.papers.itemText(n) for n in range(user.dialog.papers.count())]
    assert offered[0] == "The list “Seminar”" and "“Not placed yet”: 2 papers" in offered


def test_a_drop_in_a_sorted_list_says_why_nothing_moves(teacher, user):
    user.window.browser.sort(Order.TITLE)
    user.settle()
    teacher.drop_on(4)
    assert "its own order" in user.status
    user.click("Show the list’s own order")
    assert teacher.rows[:3] == ["Week 1", 1, 2]


def test_papers_added_from_elsewhere_wait_also_when_the_last_section_used_is_gone(teacher, user, library):
    teacher.choose_from_button("Add papers", "Search for papers to add")
    user.press("Esc")
    teacher.select(7)
    user.answer("L", "Week 3")
    user.press("Ctrl+Z")
    reading_lists.remove(library, 1, [], [reading_lists.sections(library, 1)[-1].id])
    user.press("A")
    assert user.status == "Added 1 paper to “Seminar”, under “Not placed yet”."
    assert teacher.outline[WAITING] == [5, 6, 7]


def test_the_header_leads_to_the_papers_without_a_note(teacher, user, library):
    for paper in (1, 2, 3, 5):
        notes.set_note(library, paper, "Read")
    user.until(lambda: len(teacher.table.papers.listing.without_note) == 2)
    user.click("2 without a note")
    assert teacher.rows == [4, 6]


def test_a_new_list_takes_the_selected_papers_and_leaves_the_search_open(gardener, library):
    gardener.search("year:2031")
    gardener.press("Ctrl+A")
    gardener.answer("Ctrl+N", "Recent")
    assert reading_lists.paper_ids(library, 1) == gardener.window.table.selected() == [1, 3]
    assert gardener.window.browser.place.query == "year:2031"
