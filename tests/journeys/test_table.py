"""The table with columns, its order, and opening a paper."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices, QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton, QToolTip

from longlist.gui.features.arranging.sorting import Sorting
from longlist.gui.panes.listing import Narrowing
from longlist.gui.panes.papers.cells import CellDelegate
from longlist.gui.panes.papers.column_layout import COLUMN_LAYOUTS
from longlist.gui.shell import Command
from longlist.gui.shell.commands import Menu
from longlist.gui.window_state import PLACES
from longlist.library import Library
from longlist.library.organising import reading_lists, saved_searches
from longlist.model.scope import Scope
from longlist.system.settings import Settings
from tests.invented import add, record

MOSS, FERNS, LICHEN, ALGAE = "Moss on Stones", "Ferns in Shade", "Lichen Maps", "Algae at Night"
USUAL = ["Star", "Title", "Authors", "Year", "Venue"]
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Table:
    """What the user sees of the table, and does to it."""

    def __init__(self, user):
        self.user = user

    @property
    def view(self):
        return self.user.window.table

    @property
    def columns(self):
        header = self.view.header
        sections = [header.logicalIndex(place) for place in range(header.count())]
        return [self.view.papers.columns[each].title for each in sections if not header.isSectionHidden(each)]

    @property
    def order(self):
        """According to the button, the menu and the header."""
        commands, header = self.user.window.commands, self.view.header
        offered = [*(each for each in Command if each.item.menu is Menu.SORT), Command.REVERSE_ORDER]
        ticked = [each for each in dict.fromkeys(offered) if commands[each].isChecked()]
        section = header.sortIndicatorSection()
        arrow = "up" if header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else "down"
        is_marked = section >= 0 and not header.isSectionHidden(section)
        marked = f"{self.view.papers.columns[section].title} {arrow}" if is_marked else ""
        return self.user.feature(Sorting).sort.text(), ticked, marked

    def section(self, title):
        return [column.title for column in self.view.papers.columns].index(title)

    def width(self, title):
        return self.view.columnWidth(self.section(title))

    def cell(self, number, title):
        return self.view.papers.index(number, self.section(title))

    def edge(self, title):
        return self.view.columnViewportPosition(self.section(title))

    def sort(self, title):
        QTest.mouseClick(self.view.header.viewport(), LEFT, pos=QPoint(self.edge(title) + 12, 10))
        self.user.settle()

    def drag(self, start, end):
        header = self.view.header.viewport()
        QTest.mousePress(header, LEFT, pos=QPoint(start, 10))
        for x in ((start + end) // 2, end):
            QTest.mouseMove(header, QPoint(x, 10))
        QTest.mouseRelease(header, LEFT, pos=QPoint(end, 10))
        self.user.settle()

    def resize(self, title, by):
        edge = self.edge(title) + self.width(title) - 1
        self.drag(edge, edge + by)

    def click(self, number, title, modifiers=PLAIN, how=QTest.mouseClick):
        how(self.view.viewport(), LEFT, modifiers, self.view.visualRect(self.cell(number, title)).center())
        self.user.settle()

    def choose(self, *texts):
        self.user.click("Columns")
        menu = self.user.app.activePopupWidget()
        for text in texts:
            (action,) = [each for each in menu.actions() if each.text() == text]
            menu.setActiveAction(action)
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if menu := self.user.app.activePopupWidget():
            menu.close()
        self.user.settle()

    def tooltip(self, number, title):
        point, viewport = self.view.visualRect(self.cell(number, title)).center(), self.view.viewport()
        self.user.app.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
        return QToolTip.text()


@pytest.fixture
def table(gardener):
    gardener.click("Show as a table")
    return Table(gardener)


@pytest.fixture
def opened(monkeypatch):
    links = []
    monkeypatch.setattr(QDesktopServices, "openUrl", links.append)
    return links


def open_new_list(user, library, papers):
    made = reading_lists.create(library, "Seminar", papers)
    user.until(lambda: "Seminar" in user.shelves)
    user.click_shelf("Seminar")
    return made


def test_a_paper_is_one_line_of_cells(table, gardener, qtmodeltester):
    assert table.columns == USUAL and table.view.horizontalScrollBar().maximum() == 0
    assert table.view.viewport().height() // table.view.rowHeight(0) >= 18
    gardener.press("S", "2")
    gardener.answer("T", "green")
    gardener.answer("L", "Seminar")
    titles = "Title", "Authors", "Year", "Venue", "Type", "Status", "Star", "Tags", "Lists"
    texts = MOSS, "Sample", "2031", "ToyConf", "Document", "Reading", "Starred", "green", "Seminar"
    assert tuple(table.cell(0, title).data() for title in titles) == texts
    qtmodeltester.check(table.view.papers)


def test_a_header_sorts_and_reverses_and_all_controls_agree(table, gardener):
    assert table.order == ("Import order", [Command.SORT_NATURALLY], "")
    table.sort("Title")
    assert gardener.titles == [ALGAE, FERNS, LICHEN, MOSS]
    assert table.order == ("Title", [Command.SORT_BY_TITLE], "Title up")
    table.sort("Title")
    gardener.restart()
    assert gardener.titles == [MOSS, LICHEN, FERNS, ALGAE]
    assert table.order == ("Title", [Command.SORT_BY_TITLE, Command.REVERSE_ORDER], "Title down")
    gardener.command("sort by year")
    assert gardener.titles == [MOSS, LICHEN, FERNS, ALGAE]
    assert table.order == ("Year", [Command.SORT_BY_YEAR], "Year down")


def test_two_quick_clicks_on_a_header_reverse(table, gardener):
    point = QPoint(table.edge("Title") + 12, 10)
    QTest.mouseClick(table.view.header.viewport(), LEFT, pos=point)
    QTest.mouseDClick(table.view.header.viewport(), LEFT, pos=point)
    QTest.mouseRelease(table.view.header.viewport(), LEFT, pos=point)
    gardener.settle()
    assert gardener.titles == [MOSS, LICHEN, FERNS, ALGAE]


def test_relevance_is_named_only_when_something_is_ranked(table, gardener):
    assert not gardener.window.commands[Command.SORT_BY_RELEVANCE].isEnabled()
    table.sort("Title")
    gardener.command("sort by list or import")
    gardener.search("year:2031")
    assert table.order == ("Import order", [Command.SORT_NATURALLY], "")
    gardener.search("shade")
    assert table.order == ("Relevance", [Command.SORT_BY_RELEVANCE], "")
    table.sort("Title")
    gardener.window.browser.open(Scope(), narrowing=Narrowing("Similar", (3, 1, 4), is_ranked=True))
    gardener.settle()
    assert gardener.titles == [LICHEN, MOSS, ALGAE] and table.order[0] == "Relevance"
    table.sort("Title")
    table.sort("Title")
    assert gardener.titles == [MOSS, LICHEN, ALGAE]


def test_the_number_brings_back_the_order_and_sections_of_a_list(table, gardener, library):
    reading_lists.add_sections(library, made := open_new_list(gardener, library, []), ["Week 1"])
    reading_lists.add(library, made, [3, 4, 1], section=reading_lists.sections(library, made)[0].id)
    gardener.until(lambda: len(gardener.titles) == 4)
    assert table.order == ("List order", [Command.SORT_NATURALLY], "# up")
    table.sort("Title")
    assert gardener.titles == [ALGAE, LICHEN, MOSS]
    assert [table.cell(number, "#").data() for number in range(3)] == ["2", "1", "3"]
    table.sort("#")
    assert gardener.titles == ["Week 1", LICHEN, ALGAE, MOSS]
    table.click(3, "Authors")
    gardener.drag_above_row(1)
    assert gardener.titles == ["Week 1", MOSS, LICHEN, ALGAE]
    table.sort("#")
    assert gardener.titles == [ALGAE, LICHEN, MOSS] and table.order[2] == "# down"


def test_each_view_remembers_its_columns_also_after_a_restart(table, gardener, library):
    table.choose("Venue", "Decision")
    table.drag(table.edge("Year") + 15, table.edge("Title") + 10)
    table.resize("Authors", 30)
    chosen, width = ["Star", "Year", "Title", "Authors", "Decision"], table.width("Authors")
    assert table.columns == chosen and table.view.header.length() == table.view.viewport().width()
    saved_searches.save(library, "Recent", "year:2031")
    open_new_list(gardener, library, [1])
    assert table.columns == ["#", "Star", "Title", "Authors", "Remark"]
    gardener.click_shelf("Recent")
    assert table.columns == USUAL and table.width("Authors") == width - 30
    table.choose("Year")
    gardener.restart()
    assert "Year" not in table.columns
    gardener.click_shelf("All papers")
    assert (table.columns, table.width("Authors")) == (chosen, width)
    table.choose("Reset the columns")
    assert table.columns == USUAL and table.width("Authors") == width - 30


def test_the_title_keeps_a_width_that_it_was_given(table, gardener):
    width = table.width("Title")
    table.resize("Title", 200)
    gardener.restart()
    assert table.width("Title") == width + 200 and table.view.horizontalScrollBar().maximum() == 200
    table.view.horizontalScrollBar().setValue(200)
    gardener.press("J", "Down")
    assert table.view.horizontalScrollBar().value() == 200
    gardener.press("Ctrl+1")
    assert table.columns == ["Title"] and table.width("Title") == table.view.viewport().width()


def test_another_library_has_its_own_columns(table, gardener, tmp_path):
    table.choose("Year")
    with Library(tmp_path / "other.longlist") as other:
        add(other, record("Reeds"))
    gardener.path = other.path
    gardener.restart()
    assert gardener.titles == ["Reeds"] and table.columns == USUAL


@pytest.mark.parametrize(
    "stored", [7, {"shown": ["title", [1]], "widths": {}}, {"shown": ["year"], "widths": {"year": "x"}}]
)
def test_older_places_and_mistyped_columns_in_the_settings_do_no_harm(table, gardener, stored):
    gardener.press("Ctrl+Q")
    Settings().set(COLUMN_LAYOUTS, {str(gardener.path): {"all 0": stored}})
    Settings().set(PLACES, {str(gardener.path): ["all", 0, "", "title", 3]})
    gardener.start()
    assert table.columns == USUAL and gardener.titles[0] == ALGAE and table.view.current == 3


def test_the_selection_survives_moved_columns_sorting_and_switching(table, gardener):
    table.drag(table.edge("Year") + 15, table.edge("Title") + 10)
    table.click(1, "Year")
    table.click(3, "Venue", Qt.KeyboardModifier.ShiftModifier)
    table.click(2, "Authors", Qt.KeyboardModifier.ControlModifier)
    assert table.view.selected() == [2, 4] and table.view.selected_count() == 2
    table.sort("Title")
    gardener.click("Show as cards")
    assert table.view.selected() == [4, 2]
    gardener.press("Home", "Shift+Down", "Shift+Down", "Ctrl+2")
    assert table.view.selected() == [4, 2, 3]
    gardener.press("End", "Shift+Home")
    assert table.view.selected() == [4, 2, 3, 1]


def test_switching_keeps_the_paper_in_view_and_sorting_shows_the_top(table, gardener, library):
    add(library, *(record(f"Reed {number}") for number in range(80)))
    gardener.until(lambda: len(gardener.titles) == 84)
    gardener.click_row(50)
    for key in ("Ctrl+1", "Ctrl+2"):
        gardener.press(key)
        assert table.view.viewport().rect().contains(table.view.row_area(50))
    table.sort("Title")
    assert table.view.rowAt(0) == 0 and table.view.current == 51


def test_a_click_on_a_star_stars_that_paper_alone(table, gardener):
    table.click(2, "Star")
    assert [table.cell(number, "Star").data() for number in range(4)] == ["", "", "Starred", ""]
    assert table.view.selected() == [1]
    gardener.press("Ctrl+Z")
    assert table.cell(2, "Star").data() == ""


def test_a_cut_cell_has_a_tooltip_that_is_text_and_a_guess_says_so(table, gardener, library):
    add(library, record("Reeds", venue="<b>The Long Meeting on Toys</b>"), "Rushes bend. We watch them.")
    gardener.until(lambda: len(gardener.titles) == 6)
    assert table.tooltip(0, "Year") == ""
    assert "&lt;b&gt;The Long Meeting" in table.tooltip(4, "Venue")
    assert "Ida Sample" in table.tooltip(0, "Authors")
    assert "stand-in title" in table.tooltip(5, "Title")
    assert "stand-in title" in table.cell(5, "Title").data(Qt.ItemDataRole.AccessibleTextRole)


def test_rows_have_italics_and_say_something_without_an_abstract(gardener, library):
    add(library, record(r"On  $x^2$ in \emph{Sphagnum fictum} bogs", publisher="Toy Press"))
    gardener.until(lambda: len(gardener.titles) == 5)
    row = gardener.window.table.papers.row(4)
    assert [row.title[start:end] for start, end in row.title_italics] == ["Sphagnum fictum"]
    assert row.snippet.text == "Document · Toy Press · No abstract"


@pytest.mark.parametrize("mode", ["Ctrl+1", "Ctrl+2"])
def test_double_click_and_enter_open_a_paper_or_say_why_not(gardener, library, opened, mode):
    add(library, record("Reeds", url="https://example.org/reeds"))
    gardener.until(lambda: len(gardener.titles) == 5)
    gardener.press(mode)
    table = Table(gardener)
    table.click(4, "Title", how=QTest.mouseDClick)
    gardener.press("Return")
    assert opened == ["https://example.org/reeds"] * 2
    table.click(0, "Title", how=QTest.mouseDClick)
    menu = gardener.app.activePopupWidget()
    assert menu.actions()[0].text() == "This paper has no link to open." and len(opened) == 2
    assert gardener.window.commands[Command.EDIT_DETAILS] in menu.actions()
    menu.close()


@pytest.mark.parametrize("mode", ["Ctrl+1", "Ctrl+2"])
def test_the_tools_keep_their_names_on_a_small_screen_and_fit_with_large_text(gardener, mode):
    gardener.press(mode)

    def tools():
        frame = gardener.window.pane.view_tools.parentWidget()
        return [each for each in frame.findChildren(QToolButton) if each.isVisible()]

    assert {each.toolButtonStyle() for each in tools()} == {Qt.ToolButtonStyle.ToolButtonTextBesideIcon}
    gardener.theme.set_zoom(200)
    for step in (gardener.settle, gardener.restart):
        step()
        assert all(each.width() >= each.sizeHint().width() for each in tools())
        assert gardener.window.table.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize("zoom", [100, 200])
def test_a_stand_in_title_is_marked_and_keeps_most_of_its_cell(table, gardener, library, monkeypatch, zoom):
    add(library, "We show that rushes bend in the wind along every shore of the northern lakes in autumn.")
    gardener.until(lambda: len(gardener.titles) == 5)
    gardener.theme.set_zoom(zoom)
    gardener.settle()
    room = {}
    monkeypatch.setattr(
        CellDelegate, "_paint_text", lambda _, painter, area, text, *more: room.update({text: area.width()})
    )
    table.view.grab()
    assert 0.85 * room[MOSS] < room[gardener.titles[4]] < room[MOSS]
