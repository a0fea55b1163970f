"""Planning a reading group, and comparing its papers in columns. All papers and people are invented."""

from datetime import date

import pytest
from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCalendarWidget

from longlist.gui.panes.papers.headings import date_area, first_line, menu_area
from longlist.gui.shell import Command
from longlist.gui.widgets import dates
from longlist.library.organising import own_columns, planning, reading_lists
from longlist.model.list_column import ColumnKind
from tests.journeys.test_menus import right_click
from tests.journeys.test_sections import Teacher, teacher_of
from tests.journeys.test_table import Table

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier


def cells(library, name):
    (column,) = [each for each in own_columns.columns(library, 1) if each.name == name]
    return [entry.cells.get(column.uid, "") for entry in reading_lists.entries(library, 1)]


@pytest.fixture
def table(user, library):
    """Four papers, and a column of each kind."""
    teacher_of(user, library, 4)
    own_columns.add_column(library, 1, "Soil")
    own_columns.add_column(library, 1, "Height", ColumnKind.NUMBER)
    own_columns.add_column(library, 1, "Light", ColumnKind.CHOICE, ["Sun", "Shade"])
    own_columns.add_column(library, 1, "Native", ColumnKind.TICK)
    user.click("Show as a table")
    made = Table(user)
    user.until(lambda: "Native" in made.columns)
    return made


def test_a_reading_group_is_planned_and_the_list_says_what_is_next(user, library, monkeypatch, qtmodeltester):
    monkeypatch.setattr(dates, "today", lambda: date(2031, 3, 9))
    teacher = teacher_of(user, library, 4)
    header, form = user.window.pane.header, user.window.reader.form
    assert header.plan.isHidden() and form.isHidden()
    user.click("Add sections")
    user.dialog.count.setCurrentText("3 sections")
    user.dialog.start.setFocus()
    user.answer("", "some day")
    assert "does not name one day" in user.dialog.problem.text()
    user.answer("Ctrl+A", "6 March")
    assert header.plan.text() == "Next: Week 2, Thu 13 March, in 4 days"

    teacher.click(1)
    teacher.click(2, modifiers=SHIFT)
    user.answer("Shift+S", "Ida Sample")
    user.press("Q", "3")
    user.answer("M", "Week 2")
    teacher.click(3)
    user.press("Q")
    user.answer("Shift+S", "Sample")
    assert form.inputs[0].text == "Sample"  # what is typed wins over a name that holds it
    user.press("Shift+S")
    user.type("id")
    user.press("Down", "Return")
    assert [each.text for each in form.inputs] == ["Ida Sample", "Required"] and form.isVisible()
    assert header.plan.text().endswith("in 4 days · 2 of 3 required read")
    user.press("R", "Tab")
    user.type("Ida")
    user.press("Tab")
    assert form.inputs[0].text == "Ida" and form.inputs[1].widget.hasFocus()
    user.press("Esc", "D")
    user.type("Thursdays.")
    user.answer("Shift+Return", "Bring boots.")
    assert reading_lists.load(library, 1).description == "Thursdays.\nBring boots."

    week, font = (
        next(row for row in teacher.table.papers.listing.headings if row.is_next),
        teacher.table.font(),
    )
    teacher.click("Week 2", lambda area: date_area(first_line(area, font), week, dates.today(), font))
    assert 3 in teacher.rows  # it is not folded
    user.dialog.description.setPlainText("Room 4\n<b>Bring a spade</b>")
    user.press("Alt+Down")
    assert user.app.activePopupWidget().findChild(QCalendarWidget).selectedDate() == QDate(2031, 3, 13)
    user.press("Right", "Return")
    user.click("Save")
    spoken = teacher.table.papers.index(1, 0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken.startswith("Week 2, Fri 14 March, 2 of 2 read, next")
    assert user.window.reader.no_paper.advice.text().endswith("Room 4\n<b>Bring a spade</b>")
    qtmodeltester.check(teacher.table.papers)

    monkeypatch.setattr(dates, "today", lambda: date(2031, 3, 19))
    user.window.browser.day_watch.timeout.emit()
    user.until(lambda: header.plan.text().startswith("Next: Week 3, Thu 20 March, tomorrow"))
    user.press("Del")
    assert "Undo brings back the date and description" in user.status
    user.click("Undo")
    assert reading_lists.sections(library, 1)[1].description.startswith("Room 4")

    teacher.click("Week 3", menu_area)
    teacher.choose("Fill in dates…")
    user.dialog.first.setCurrentText("Week 2")
    user.dialog.every.setCurrentText("Every 2 weeks")
    user.answer("Ctrl+A", "2031-04-03")
    assert [each.date.day for each in reading_lists.sections(library, 1)] == [6, 3, 17]


def test_cells_are_filled_in_the_table_by_keys_and_clicks(table, user, library, qtmodeltester):
    assert table.columns[-4:] == ["Soil", "Height", "Light", "Native"]
    assert table.view.header.length() == table.view.viewport().width()  # all are in view
    table.click(0, "Soil")
    user.press("Return")
    user.type("sandy")
    user.press("Tab")
    user.answer("", "tall")
    editors = table.view.editors
    assert editors.input.text == "tall" and "“tall” is not one" in editors.refusal.text()
    user.press("Ctrl+A")
    user.type("10")
    user.press("Tab", "Down", "Down", "Tab", "Space", "Tab")
    user.type("sa")  # in the next row, and completed from the first
    user.press("Down", "Return")
    assert not table.view.is_editing and table.view.hasFocus()
    assert [cells(library, name)[0] for name in ("Height", "Light", "Native")] == ["10", "Shade", "yes"]
    assert cells(library, "Soil") == ["sandy", "sandy", "", ""]
    user.press("Ctrl+Z")
    assert [table.cell(number, "Soil").data() for number in (0, 1)] == ["sandy", ""]

    user.press("Right", "F2")
    user.type("9.5")
    user.press("Down")
    user.type("7")
    user.until(lambda: cells(library, "Height")[2] == "7")  # in a pause
    user.press("Esc")
    assert cells(library, "Height") == ["10", "9.5", "", ""]
    box = table.view.visualRect(table.cell(2, "Native")).topLeft() + QPoint(12, 10)
    QTest.mouseClick(table.view.viewport(), LEFT, pos=box)
    user.settle()
    assert cells(library, "Native") == ["yes", "", "yes", ""]
    table.click(1, "Light", how=QTest.mouseDClick)
    user.press("Down", "Return")
    assert cells(library, "Light") == ["Shade", "Sun", "", ""] and not table.view.is_editing

    user.press("Ctrl+C", "Down", "Shift+Down", "Ctrl+V")
    assert cells(library, "Light") == ["Shade", "Sun", "Sun", "Sun"]
    assert QGuiApplication.clipboard().text() == "Sun"
    user.press("Del")
    assert cells(library, "Light") == ["Shade", "Sun", "", ""]
    qtmodeltester.check(table.view.papers)

    table.sort("Height")
    assert list(table.view.rows) == [2, 1, 3, 4] and table.order == ("Height", [], "Height up")
    table.sort("Height")
    user.restart()
    assert list(table.view.rows) == [1, 2, 3, 4] and table.order[2] == "Height down"

    # Typing goes on while the rows are sorted anew.
    table.click(3, "Height")
    user.press("Return")
    user.type("11")
    user.press("Backtab", settles=False)
    user.type("lo", settles=False)
    user.window.browser.hold(False)  # as if the search had begun before the editor opened
    user.until(lambda: table.view.rows[0] == 4)
    user.answer("", "ess")
    assert cells(library, "Soil") == ["sandy", "", "", "loess"] and not user.paper.starred


def test_an_open_editor_follows_what_changes_under_it(table, user, library):
    (soil, height, *_), editors = own_columns.columns(library, 1), table.view.editors
    table.click(0, "Soil")
    user.answer("Return", "clay")
    user.press("Return", "Ctrl+Z")
    assert editors.input.text == ""
    own_columns.set_cell(library, 1, [1, 2], soil.uid, "peat")  # as another program would
    user.until(lambda: editors.input.text == "peat")
    user.press("Down")
    assert editors.input.text == "peat"
    user.type("x")
    user.until(lambda: cells(library, "Soil")[1] == "x")
    user.press("Esc")
    assert cells(library, "Soil") == ["peat", "peat", "", ""]
    user.answer("Return", "pea")
    assert cells(library, "Soil")[1] == "pea"  # a completion is only offered
    user.press("Return", "Backspace", "Down", "Esc")
    assert cells(library, "Soil") == ["peat", "", "", ""]

    # Typing replaces the next cell's text, though its row has moved since Tab was pressed.
    own_columns.set_cell(library, 1, [4], height.uid, "5")
    planning.set_presenter(library, 1, [4], "Ida")
    user.until(lambda: "Presenter" in table.columns)
    table.sort("Soil")
    table.click(3, "Soil")
    user.press("Return")
    user.type("bog")
    user.until(lambda: cells(library, "Soil")[3] == "bog")
    user.press("Tab")
    assert table.view.rows[0] == 4
    user.answer("", "7")
    assert cells(library, "Height") == ["", "", "", "7"]

    # The column stays when its last text goes, or the next keys would act on the paper.
    table.click(0, "Presenter")
    user.press("Del", "Del")
    assert "Presenter" in table.columns and 4 in table.view.rows

    table.click(0, "Height")
    user.press("Return")
    user.type("tall")
    table.click(1, "Title")
    table.click(0, "Height")
    QGuiApplication.clipboard().setText("12")
    user.press("Ctrl+V")
    assert table.cell(0, "Height").data() == "12" and not table.view.papers.typed.unsaved()

    user.press("R")
    for each in user.window.reader.form.inputs:
        user.press("Tab")
        assert each.widget.hasFocus()
    user.press("Esc", "I")
    user.type("fen")
    user.press("Tab", "Ctrl+Z")
    assert table.cell(0, "Soil").data() == cells(library, "Soil")[3] == "bog"


def test_what_is_typed_in_the_reader_is_never_lost(table, user, library):
    teacher, reader = Teacher(user), user.window.reader
    user.press("I")
    user.type("peat", settles=False)
    teacher.click(2, lambda area: area.adjusted(0, 0, 200 - area.width(), 0))
    assert cells(library, "Soil") == ["peat", "", "", ""] and reader.form.inputs[0].text == ""
    user.press("I", "Tab")
    user.answer("", "1,234")
    assert "1234 or 1.234" in reader.form.problem.text()
    table.click(2, "Title")
    assert table.cell(1, "Height").data() == "1,234"
    user.press("Ctrl+Q")
    assert "Height: 1,234" in user.dialog.text()
    user.click("Keep open")
    user.click("Show 1 field not saved")
    assert user.paper.id == 2 and reader.form.inputs[1].text == "1,234"
    user.click("Discard")
    user.press("I")
    user.type("chalk", settles=False)
    user.window.close()
    assert user.window is None
    assert cells(library, "Soil") == ["peat", "chalk", "", ""] and not any(cells(library, "Height"))


def test_columns_are_added_changed_moved_and_deleted_with_the_mouse(table, user, library):
    teacher, light = Teacher(user), own_columns.columns(library, 1)[2]
    own_columns.set_cell(library, 1, [1, 3], light.uid, "Sun")
    user.until(lambda: table.cell(0, "Light").data() == "Sun")

    def choose(title, text):
        right_click(user, table.view.header, QPoint(table.edge(title) + 12, 10))
        teacher.choose(text)

    choose("Light", "Edit column…")
    user.dialog.choices.setPlainText("Full sun\nShade")
    assert "“Sun” to “Full sun”" in user.dialog.renames.text()
    user.click("Save")
    assert cells(library, "Light") == ["Full sun", "", "Full sun", ""]
    choose("Light", "Move left")
    table.drag(table.edge("Native") + 20, table.edge("Soil") + 8)
    order = ["Native", "Soil", "Light", "Height"]
    assert [each.name for each in own_columns.columns(library, 1)] == table.columns[-4:] == order
    choose("Soil", "Hide column")
    table.sort("Light")
    choose("Light", "Delete column")
    assert user.status == "Deleted the column “Light” and its 2 filled cells."
    assert table.order[0] == "List order" and table.columns[-2:] == ["Native", "Height"]

    user.click("Plan and columns")
    teacher.choose("Add a column…")
    user.answer("", "height")
    assert "already a column" in user.dialog.problem.text()
    user.answer("Ctrl+A", "R&D")
    assert table.columns[-3:] == ["Native", "Height", "R&D"]

    # The usual columns and spare width give way to the title, but a width that was chosen stays.
    user.window.commands.run(Command.RESET_COLUMNS)
    planning.set_presenter(library, 1, [1], "Ida")
    user.until(lambda: "Presenter" in table.columns)
    assert table.columns == ["#", "Title", "Presenter", "Native", "Soil", "Height", "R&D"]
    table.resize("Presenter", 30)
    chosen, usual = table.width("Presenter"), table.width("Soil")
    user.window.resize(1700, 720)
    user.until(lambda: table.width("Soil") > usual)
    assert table.width("Presenter") == chosen
    user.click_shelf("All papers")
    assert "Height" not in [column.title for column in table.view.papers.columns]
