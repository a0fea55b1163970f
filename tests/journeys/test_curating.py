"""Tags, marks, notes, lists and getting around, by keyboard."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit

from longlist.gui.features.arranging.sorting import Sorting
from longlist.gui.shell import Banner, Command
from longlist.gui.shell.commands import Menu
from longlist.library.organising import marking, reading_lists, tagging
from longlist.library.searching import browsing
from tests.invented import add, record

MOSS, FERNS, LICHEN, ALGAE = "Moss on Stones", "Ferns in Shade", "Lichen Maps", "Algae at Night"


def test_tags_are_completed_renamed_merged_coloured_and_deleted(gardener):
    gardener.press("Ctrl+A")
    gardener.answer("T", "plants")
    gardener.click_row(1)
    gardener.answer("T", "spores")
    gardener.press("J")
    gardener.answer("T", "spo")
    assert (gardener.shelves["plants"], gardener.shelves["spores"]) == (4, 2)
    gardener.answer("T", "spores")
    assert gardener.shelves["spores"] == 1
    gardener.click_shelf("spores")
    gardener.answer("F2", "seeds")
    gardener.command("colour tag")
    gardener.answer("", "pink")
    assert [(tag.name, tag.colour) for tag in gardener.paper.tags][1] == ("seeds", "pink")
    gardener.command("merge tag")
    gardener.answer("", "plants")
    assert "seeds" not in gardener.shelves and len(gardener.titles) == 4
    gardener.command("delete tag")
    assert "plants" not in gardener.shelves
    gardener.press("Ctrl+Z", "Ctrl+Z")
    assert (gardener.shelves["plants"], gardener.shelves["seeds"]) == (4, 1)


def test_marks_and_the_trash(gardener):
    gardener.press("S", "1", "J", "1", "Del")
    assert [gardener.shelves[name] for name in ("All papers", "Starred", "To read", "Trash")] == [3, 1, 1, 1]
    assert gardener.paper.citation.title == LICHEN
    gardener.answer("G", "trash")
    gardener.command("restore from the trash")
    assert gardener.shelves["To read"] == 2
    gardener.press("Ctrl+Z", "Del")
    gardener.click("Delete")
    gardener.until(lambda: gardener.shelves["Trash"] == 0)
    gardener.press("Ctrl+Z")
    assert gardener.titles == [FERNS]


def test_the_readers_controls_act_on_its_paper(gardener):
    gardener.click("Star")
    gardener.window.reader.header.marks.status.activated.emit(1)
    gardener.click("+ Tag")
    gardener.answer("", "plants")
    assert [gardener.shelves[name] for name in ("Starred", "To read", "plants")] == [1, 1, 1]
    gardener.click("Remove the tag plants")
    gardener.click("Copy \\cite")
    assert (
        gardener.paper.tags == () and QGuiApplication.clipboard().text() == f"\\cite{{{gardener.paper.key}}}"
    )
    gardener.click("Edit details (E)")
    title = gardener.window.reader.record.rows["title"].input
    assert title.text == MOSS and title.hasFocus()


def test_papers_are_dropped_on_shelves_tags_and_the_heading_of_the_lists(gardener):
    gardener.answer("T", "plants")
    gardener.press("J", "Shift+Down")
    for name in ("Starred", "To read", "plants", "LISTS"):
        gardener.drag_to_shelf(name)
    gardener.answer("", "Seminar")
    assert [gardener.shelves[name] for name in ("Starred", "To read", "plants", "Seminar")] == [2, 2, 3, 2]
    gardener.drag_to_shelf("Trash")
    assert gardener.titles == [MOSS, ALGAE]


def test_a_note_goes_to_its_own_paper_however_soon_it_is_left(gardener, library):
    gardener.press("N")
    gardener.type("first", settles=False)
    gardener.press("Escape", "J", "N", settles=False)
    gardener.type("second", settles=False)
    gardener.press("Ctrl+Q", settles=False)
    assert [paper.note for paper in browsing.load(library, [1, 2, 3])] == ["first", "second", ""]


def test_a_syllabus_is_shaped_without_a_mouse(gardener, library):
    gardener.answer("L", "Seminar")
    gardener.press("J", "A", "J", "A", "J", "A")
    gardener.answer("G", "sem")
    gardener.answer("D", "Six weeks of plants")
    gardener.answer("Ctrl+Shift+N", "Week 1")
    gardener.press("J")
    gardener.answer("M", "Week 2")
    assert gardener.titles == ["Week 1", FERNS, LICHEN, ALGAE, "Week 2", MOSS]
    gardener.answer("R", "Ida presents")
    gardener.press("3", "End", "K", "K", "Alt+Down")
    assert gardener.titles == ["Week 1", FERNS, LICHEN, "Week 2", ALGAE, MOSS]
    gardener.press("K", "Alt+Up")
    assert gardener.titles == ["Week 2", ALGAE, MOSS, "Week 1", FERNS, LICHEN]
    assert gardener.window.pane.header.progress.text() == "1 of 4 read"
    gardener.click_row(3)
    gardener.drag_above_row(0)
    gardener.press("Right", "J")  # the click folded it, and Export would take a selected section
    assert gardener.titles == ["Week 1", FERNS, LICHEN, "Week 2", ALGAE, MOSS]
    gardener.press("Ctrl+E")
    gardener.choose_format("Sending", "Markdown")
    gardener.click("Copy")
    copied = QGuiApplication.clipboard().text()
    places = [copied.index(text) for text in ("Six weeks", "Week 1", FERNS, "Ida presents", LICHEN, "Week 2")]
    assert places == sorted(places)
    gardener.command("duplicate list")
    gardener.press("J", "Del")
    assert [len(reading_lists.paper_ids(library, each.id)) for each in reading_lists.everything(library)] == [
        4,
        3,
    ]


def test_selection_and_scrolling_survive_another_writers_change(gardener, library):
    add(library, *(record(f"Weed {n}", f"Weed number {n} spreads.") for n in range(60)))
    gardener.until(lambda: len(gardener.titles) == 64)
    gardener.click_row(30)
    gardener.press("Shift+Down")
    table = gardener.window.table
    seen = table.selected(), table.rows[table.rowAt(0)], table.rowViewportPosition(table.rowAt(0))
    tagging.add(library, "weeds", [31])

    marking.trash(library, [2, 3])
    gardener.until(lambda: len(gardener.titles) == 62)
    assert (table.selected(), table.rows[table.rowAt(0)], table.rowViewportPosition(table.rowAt(0))) == seen


def test_filters_write_the_query_and_a_saved_search_stays_current(gardener, library):
    gardener.press("F", "V", "Return")
    assert gardener.window.pane.search.text().strip() in ("venue:ToyConf", "venue:MockMeet")
    assert len(gardener.titles) == 2
    gardener.search("year:2031")
    gardener.answer("Ctrl+S", "This year")
    assert gardener.shelves["This year"] == 2
    add(library, record("Reeds", year=2031))
    gardener.until(lambda: gardener.shelves["This year"] == 3)
    gardener.command("sort by title")
    assert gardener.titles == [LICHEN, MOSS, "Reeds"] and gardener.feature(Sorting).sort.text() == "Title"


def test_an_author_or_a_tag_is_a_search_and_back_returns(gardener):
    gardener.answer("T", "two words")
    gardener.click("two words")
    assert gardener.titles == [MOSS]
    gardener.window.reader.header.authors.linkActivated.emit("0")
    gardener.settle()
    assert sorted(gardener.titles) == [LICHEN, MOSS]
    gardener.press("Alt+Left", "Alt+Left")
    assert len(gardener.titles) == 4


def test_highlights_by_key_are_commented_searched_and_removed(gardener):
    gardener.answer("Shift+H", "count")
    gardener.answer("", "Which census?")
    abstract = gardener.window.reader.abstract
    abstract.setTextCursor(abstract.cursor_over(0, 10))
    gardener.click("Highlight in green")
    marked = {mark.cursor.selectedText() for mark in abstract.marks("highlights")}
    assert marked == {"We count it in gardens.", "Moss grows"}
    gardener.search("census")
    assert gardener.titles == [MOSS]
    gardener.press("Ctrl+Z")
    gardener.click("Remove the highlight")
    assert gardener.titles == []


def test_citations_are_copied_in_each_form(gardener):
    key = gardener.paper.key
    for keys, expected in (("C", f"\\cite{{{key}}}"), ("Shift+C", f"[@{key}]"), ("Ctrl+Shift+C", MOSS)):
        gardener.press(keys)
        assert QGuiApplication.clipboard().text() == expected
    gardener.press("Ctrl+C")
    assert key in QGuiApplication.clipboard().text()
    gardener.press("F6")
    gardener.window.reader.abstract.setTextCursor(gardener.window.reader.abstract.cursor_over(0, 4))
    gardener.press("Ctrl+C")
    assert QGuiApplication.clipboard().text() == "Moss"


def test_a_linked_file_follows_its_list_but_spares_anothers_edit(gardener, tmp_path):
    path = tmp_path / "refs.bib"
    gardener.answer("L", "Paper")
    gardener.answer("G", "paper")
    gardener.command("keep a file")
    gardener.click("Save…")
    gardener.choose_path(path)
    gardener.answer("G", "all papers")
    gardener.press("J", "A")
    gardener.until(lambda: "Ferns" in path.read_text(encoding="utf-8"))
    path.write_text("% mine", encoding="utf-8")
    gardener.press("J", "A")
    gardener.until(lambda: gardener.window.banners.text((Banner.LINKED_FILES, 1)))
    assert path.read_text(encoding="utf-8") == "% mine"
    gardener.command("overwrite")
    gardener.until(lambda: not gardener.window.banners.text((Banner.LINKED_FILES, 1)))
    assert (
        "Lichen" in path.read_text(encoding="utf-8")
        and (tmp_path / "refs.bib.bak").read_text(encoding="utf-8") == "% mine"
    )
    gardener.press("J", "A", "Ctrl+Q")
    assert "Algae" in path.read_text(encoding="utf-8")


def test_theme_zoom_and_recent_libraries_are_remembered(gardener, tmp_path):
    height = gardener.window.table.rowHeight(0)
    gardener.command("dark theme")
    gardener.press("Ctrl+=", "Ctrl+=")
    gardener.restart()
    assert gardener.theme.is_dark and gardener.window.table.rowHeight(0) > height
    gardener.command("new library")
    gardener.choose_path(tmp_path / "Other.longlist")
    gardener.until(lambda: gardener.window.windowTitle() == "Other – Longlist")
    gardener.answer("Ctrl+Shift+O", "test")
    gardener.until(lambda: len(gardener.titles) == 4)


def test_every_command_has_a_feature_except_those_of_pages(gardener):
    commands = list(Command)
    of_pages = [command for command in commands if command.item.menu is Menu.DECIDE]
    assert [command for command in commands if command not in gardener.window.commands] == of_pages


def test_a_selected_section_is_remembered(gardener):
    gardener.answer("L", "Seminar")
    gardener.answer("G", "seminar")
    gardener.answer("Ctrl+Shift+N", "Week 1")
    gardener.restart()
    assert gardener.window.table.current.name == "Week 1"


def test_every_key_has_one_meaning_and_every_control_a_name(gardener):
    keys = [
        key.toString()
        for command in gardener.window.commands
        for key in gardener.window.commands[command].shortcuts()
    ]
    assert sorted(keys) == sorted(set(keys))
    for kind in (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit):
        for control in gardener.window.findChildren(kind):
            if control.isVisible() and not isinstance(control.parent(), QLineEdit):
                assert control.accessibleName() or control.text(), control
    gardener.press("F1")
    assert gardener.dialog.windowTitle() == "Keyboard shortcuts"


def test_the_paper_being_read_is_always_one_that_keys_act_on(gardener):
    table = gardener.window.table
    for keys, expected in (("End", [4]), ("Home", [1]), ("Ctrl+Down", [1]), ("Shift+End", [2, 3, 4])):
        gardener.press(keys)
        assert table.selected() == expected and gardener.window.reader.summary.papers == len(expected)
        assert gardener.paper is None if len(expected) > 1 else gardener.paper.id == expected[0]


def test_a_key_pressed_ahead_of_the_results_acts_on_them(gardener, library):
    gardener.press("/")
    gardener.type("algae", settles=False)
    gardener.press("Return", "S", settles=False)
    gardener.settle()
    assert [paper.starred for paper in browsing.load(library, [1, 4])] == [False, True]


def test_rows_name_their_lists_and_remarks_are_found(gardener):
    gardener.answer("L", "Seminar")
    assert list(gardener.window.table.papers.row(0).lists) == ["Seminar"]
    gardener.press("J", "L")
    gardener.type("Week 2")
    gardener.press("Down", "Return", "J", "A")
    gardener.answer("G", "seminar")
    assert gardener.titles == ["Week 2", FERNS, LICHEN, "Not placed yet", MOSS]
    gardener.answer("R", "Ana presents")
    gardener.search("Ana")
    assert gardener.titles == [FERNS]
