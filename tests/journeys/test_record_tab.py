"""Editing records in the reader's Record tab, and adding a paper by hand."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit

from longlist.formats.registry import ExportFormat
from longlist.gui.panes.rows import byline
from longlist.library.exporting import linking
from longlist.library.organising import editing, history, marking, reading_lists, record_sheets
from longlist.library.searching import browsing
from longlist.model.author import Author
from longlist.model.citation import FIELDS
from longlist.model.date import Date
from longlist.model.errors import SystemFaultError
from longlist.model.work_type import WorkType
from tests.furnished import contents
from tests.invented import add, record

MOSS = "Moss on Stones"


def row(user, name):
    return user.window.reader.record.rows[name]


def click_field(user, name):
    QTest.mouseClick(row(user, name).input.viewport(), Qt.MouseButton.LeftButton)
    user.settle()


def fill(user, name, text, settles=True):
    click_field(user, name)
    user.press("Ctrl+A", "Backspace", settles=False)
    user.type(text, settles)


def under(user, name):
    parts = row(user, name).problem, row(user, name).hint, row(user, name).origin
    return " ".join(part.label.text() for part in parts if part.isVisible()).replace("\u200b", "")


def cited(library, paper=1):
    return browsing.paper(library, paper).citation


def test_the_title_is_edited_by_keys_and_no_letter_is_a_command(gardener, library):
    gardener.press("E")
    gardener.type("Stj 1 k?\n")
    assert gardener.titles[0] == "Stj 1 k?" and not gardener.paper.starred and not gardener.paper.status
    assert under(gardener, "title") == f"Your edit. Was “{MOSS}”"
    gardener.press("Ctrl+Z")
    assert row(gardener, "title").input.text == cited(library).title == MOSS
    gardener.press("Escape", "J")
    assert row(gardener, "title").input.text == "Ferns in Shade"
    gardener.press("N")
    assert gardener.window.reader.note.editor.hasFocus()


@pytest.mark.parametrize("field", ["E", "N", "Ctrl+F"])
def test_deleting_a_word_does_not_trash_the_paper(gardener, field):
    gardener.press(field)
    gardener.type("moss stones")
    gardener.press("Ctrl+Backspace")
    assert not gardener.shelves["Trash"] and gardener.paper.id == 1


def test_passing_through_every_field_edits_nothing(user, library):
    untidy = {"doi": "not a DOI", "url": "ftp://example.org", "pages": "3 -- 4", "other:x": "a\r\nb\u2029c "}
    add(library, record(abstract="Moss\r\ngrows on stones. ", venue="Toy  Conf", **untidy))
    user.until(lambda: user.paper)
    before = contents(library, without=["unseen"])
    user.press("E")
    visited = set()
    for _ in user.window.reader.record.names[1:]:
        visited.add(user.window.focusWidget().accessibleName())
        user.press("End", "X", "Backspace", "Tab")
    assert {"Title", "DOI", "Pages", "x", "Citation key", "Abstract"} <= visited
    assert contents(library, without=["unseen"]) == before and not user.window.reader.typed.unsaved()


def test_typing_is_saved_in_a_pause_untidied_and_as_one_undo_step(gardener, library):
    gardener.press("E")
    gardener.type("Moss ")
    gardener.until(lambda: cited(library).title == "Moss")
    gardener.type("Again\n")
    assert cited(library).title == "Moss Again"
    history.undo(library)
    assert cited(library).title == MOSS


def test_a_stand_in_that_is_typed_back_stays_a_stand_in(user, library):
    add(library, "We present MossNet, a method for counting moss on shaded stones.")
    user.until(lambda: user.paper)
    user.press("E", "End", "X")
    user.until(lambda: not user.paper.title_is_guess)
    user.press("Backspace", "Return")
    assert user.paper.title_is_guess and under(user, "title") == "A stand-in, guessed from the abstract"


def test_typing_reaches_its_own_paper_however_it_is_left(gardener, library):
    gardener.press("E")
    gardener.type("First", settles=False)
    gardener.press("Escape", "J", "E", settles=False)
    gardener.type("Second", settles=False)
    gardener.press("Ctrl+Shift+C")
    assert "Second" in QGuiApplication.clipboard().text()
    gardener.press("Escape", "J", "E")
    gardener.type("Third", settles=False)
    gardener.press("Ctrl+Tab", settles=False)
    gardener.press("J", "E", settles=False)
    gardener.type("Fourth", settles=False)
    gardener.press("Ctrl+Q", settles=False)
    assert [cited(library, paper).title for paper in (1, 2, 3, 4)] == ["First", "Second", "Third", "Fourth"]


def test_a_change_from_elsewhere_leaves_the_typing_alone(gardener, library):
    gardener.search("stones")
    gardener.press("E")
    gardener.type("Mi")
    editing.edit(library, 1, {"title": "Theirs", "volume": "7", "abstract": "No longer found."})
    gardener.until(lambda: "volume" in gardener.window.reader.record.names)
    gardener.type("ne\n")
    assert (cited(library).title, cited(library).volume) == ("Mine", "7")


def test_keys_do_not_follow_to_another_paper(gardener, library):
    gardener.press("E")
    gardener.type("Mine", settles=False)
    gardener.window.table.go_to(1)
    gardener.settle()
    gardener.type(" s")
    assert [cited(library, paper).title for paper in (1, 2)] == ["Mine", "Ferns in Shade"]
    assert "another paper" in under(gardener, "title") and not gardener.paper.starred
    fill(gardener, "title", "Ferns\n")
    assert cited(library, 2).title == "Ferns"


def test_typing_for_a_paper_that_has_gone_is_handed_back(gardener, library):
    gardener.press("E")
    gardener.type("Mine", settles=False)
    marking.trash(library, [1])
    marking.empty_trash(library)
    gardener.until(lambda: gardener.dialog)
    assert gardener.dialog.findChild(QPlainTextEdit).toPlainText() == "Title: Mine"


def test_typing_is_not_saved_to_a_paper_that_has_taken_its_papers_id(gardener, library):
    gardener.press("E")
    gardener.type("Mine", settles=False)
    with library.store.write("Become another paper") as db:
        db.table("papers").update(1, {"uid": "another"})
    gardener.until(lambda: gardener.dialog)
    assert cited(library).title == MOSS


def test_a_save_that_fails_is_tried_again(gardener, library, monkeypatch):
    def full(*_):
        raise SystemFaultError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(record_sheets, "save", full)
        gardener.press("E")
        gardener.type("Mine\n")
        assert "keeps trying. The disk is full." in under(gardener, "title")
    gardener.press("Escape")
    assert cited(library).title == "Mine" and "disk" not in under(gardener, "title")


def test_a_refused_value_stays_in_place_until_it_is_mended_or_discarded(gardener, library):
    gardener.press("E")
    fill(gardener, "url", "javascript:alert(1)\n")
    fill(gardener, "key", f"{browsing.paper(library, 2).key}\n")
    assert "must start with" in under(gardener, "url") and "Another paper has" in under(gardener, "key")
    gardener.press("Escape", "J")
    assert row(gardener, "url").input.text == ""
    gardener.press("Ctrl+Q")
    assert "Link: javascript:alert(1)" in " ".join(
        w.text() for w in gardener.dialog.findChildren(type(row(gardener, "url").label))
    )
    gardener.click("Keep open")
    gardener.click("Show 2 fields not saved")
    assert row(gardener, "url").input.text == "javascript:alert(1)"
    gardener.click("Discard what was typed in Link")
    fill(gardener, "key", "moss\n")
    assert (gardener.paper.key, cited(library).url) == ("moss", "")
    assert not gardener.window.reader.typed.unsaved()


def test_what_was_understood_is_shown(gardener, library):
    gardener.press("V", "C")
    assert "manuscript may already cite" in under(gardener, "key")
    gardener.press("E")
    fill(gardener, "date", "4.5.2031")
    assert under(gardener, "date").startswith("Read as 4 May 2031.")
    fill(gardener, "authors", "van der Exampel, Ida and Tom Sample")
    assert under(gardener, "authors").startswith("2 names, cited as van der Exampel; Sample.")
    fill(gardener, "doi", "https://doi.org/10.1000/moss\n")
    assert row(gardener, "doi").input.text == "10.1000/moss" and cited(library).date == Date(2031, 5, 4)
    assert "with author:" in row(gardener, "authors").input.toolTip()


def test_one_edit_is_taken_back_long_after_and_that_is_undone(gardener, library):
    editing.edit(library, 1, {"venue": "", "abstract": "Mine."})
    gardener.until(lambda: gardener.paper.abstract == "Mine.")
    gardener.press("V")
    assert under(gardener, "venue") == "Your edit. Was “ToyConf”"
    gardener.click("Revert the edit of Venue")
    assert (row(gardener, "venue").input.text, gardener.paper.abstract) == ("ToyConf", "Mine.")
    gardener.click("Undo")
    assert row(gardener, "venue").input.text == ""


def test_tab_goes_from_an_edited_field_to_the_next_field(gardener, library):
    gardener.press("E")
    gardener.type("Mine\n")
    fill(gardener, "url", "no link\n")
    click_field(gardener, "title")
    gardener.press("Tab")
    gardener.type("sam Ed\n")
    assert [author.name for author in cited(library).authors] == ["sam Ed"] and not gardener.paper.starred
    tab = gardener.window.reader.record
    for name in [*tab.names[tab.names.index("authors") + 1 :], "type"]:
        gardener.press("Tab")
        assert row(gardener, name).input.hasFocus()
    gardener.press("Shift+Tab")
    assert row(gardener, "abstract").input.hasFocus()
    gardener.press("Tab", "Escape", "J")
    assert gardener.paper.id == 2


def test_no_letter_is_a_command_on_any_control_of_the_tab(gardener, library):
    editing.edit(library, 1, {"title": "Mine"})
    gardener.until(lambda: gardener.titles[0] == "Mine")
    gardener.press("V")
    before = contents(library, without=["unseen"])
    buttons = gardener.window.reader.findChildren(QAbstractButton)
    for control in (row(gardener, "title").origin.link, *(b for b in buttons if b.text() == "+ Add field")):
        control.setFocus()
        gardener.press("S", "1", "J", "Del")
        assert (contents(library, without=["unseen"]), gardener.paper.id) == (before, 1)


def test_one_key_discards_a_refused_text_and_then_takes_the_edit_back(gardener, library):
    gardener.press("E")
    fill(gardener, "url", "https://example.org/moss\n")
    fill(gardener, "url", "no link\n", settles=False)
    gardener.settle()
    gardener.press("Ctrl+R")
    assert row(gardener, "url").input.text == cited(library).url == "https://example.org/moss"
    gardener.press("Ctrl+R")
    assert row(gardener, "url").input.text == cited(library).url == ""
    gardener.press("Ctrl+R")
    assert gardener.status == "Link has no edit to revert."


@pytest.mark.parametrize("name", ["other:owner", "extra"])
def test_enter_ends_the_edit_and_shift_enter_adds_a_line(gardener, library, name):
    gardener.window.reader.edit_field(name)
    gardener.press("A", "Shift+Return", "B", "Return")
    assert row(gardener, name).input.text.lower() == cited(library).get(name).lower() == "a\nb"


def test_enter_starts_a_paragraph_in_the_abstract(gardener):
    gardener.press("E")
    fill(gardener, "abstract", "One.\nTwo.")
    gardener.press("Escape")
    assert gardener.paper.abstract == "One.\nTwo."


def test_a_type_is_chosen_by_its_letters_and_brings_its_usual_fields(gardener, library):
    gardener.press("E", "Shift+Tab")
    gardener.type("soft\n")
    assert cited(library).type is WorkType.SOFTWARE and not gardener.paper.starred
    assert "version" in gardener.window.reader.record.names


@pytest.mark.parametrize(
    ("typed", "name"),
    [("transl", "translators"), ("journal", "container"), ("Shelf mark", "other:Shelf mark")],
)
def test_a_field_is_added_by_typing_its_name(gardener, library, typed, name):
    gardener.press("V")
    gardener.click("+ Add field")
    gardener.answer("", typed)
    gardener.type("Moth")
    gardener.press("Escape")
    assert "Moth" in str(cited(library).get(name))


def test_every_field_can_be_shown_and_every_control_has_a_name(gardener):
    reader = gardener.window.reader
    for name in FIELDS:
        reader.edit_field(name)
    assert reader.record.names == [*FIELDS, "key", "abstract"]
    assert all(each.input.accessibleName() for each in reader.record.rows.values())
    assert all(each.accessibleName() for each in reader.record.findChildren(QAbstractButton) if each.text())


def test_long_values_fold_and_are_edited_whole(user, library):
    add(library, record("Moss", authors=[f"Ida Sample{n}" for n in range(500)], **{"other:x": "y" * 9000}))
    user.until(lambda: user.paper)
    user.press("V")
    assert row(user, "authors").rest.label.text() == "And 488 more"
    assert user.window.reader.record.widget().width() <= user.window.reader.width()
    user.click("Show all of Authors")
    user.press("Ctrl+End")
    user.type("; Tom Test\n")
    click_field(user, "other:x")
    user.press("Z", "Escape")
    assert len(cited(library).authors) == 501 and len(cited(library).get("other:x")) == 9001


def test_editors_stand_in_for_missing_authors(user, library):
    add(library, record("Moss", authors=[], editors=(Author("Sample", "Ida"),)))
    user.until(lambda: user.paper)
    assert byline(cited(library)) == "Ida Sample (ed.)"
    assert byline(cited(library).changed(editors=(Author("Fern"),) * 3)) == "Fern et al. (eds.)"
    assert byline(cited(library).changed(authors=(Author("Fern"),))) == "Fern"
    user.window.reader.header.authors.linkActivated.emit("0")
    user.settle()
    assert (user.window.pane.search.text().strip(), user.titles) == ('editor:"Ida Sample"', ["Moss"])


def test_a_closed_tab_loads_nothing(gardener):
    gardener.press("J", "J")
    assert gardener.window.reader.record.rows == {}


def test_the_first_paper_is_added_by_hand_without_waiting(user, library):
    user.press("Ctrl+Shift+H", settles=False)
    user.type("Moss on ", settles=False)
    user.until(lambda: user.paper)
    user.type("Stones")
    user.answer("Tab", "Ida Sample")
    user.answer("Tab", "May 2031")
    assert user.titles == [MOSS] and row(user, "key").input.text == "sample2031moss"
    assert not user.paper.starred and under(user, "title") == ""


@pytest.mark.parametrize("leaving", [("Escape",), ("Ctrl+Tab", "K"), ("Ctrl+Shift+H", "Escape"), ("Ctrl+Q",)])
def test_an_empty_new_paper_leaves_nothing_behind(gardener, library, leaving):
    before = contents(library, without=["unseen"]), history.labels(library)
    gardener.search("ferns")
    gardener.press("Ctrl+Shift+H")
    assert len(gardener.titles) == 5 and row(gardener, "title").input.hasFocus()
    gardener.press(*leaving)
    assert (contents(library, without=["unseen"]), history.labels(library)) == before


def test_a_linked_file_does_not_freeze_the_key_of_half_a_paper(gardener, library, tmp_path):
    seminar, bib = reading_lists.create(library, "Seminar", [1]), tmp_path / "refs.bib"
    linking.link(library, seminar, ExportFormat.BIBTEX, ExportFormat.BIBTEX.defaults, bib)
    gardener.until(lambda: "Seminar" in gardener.shelves)
    gardener.click_shelf("Seminar")
    gardener.press("Ctrl+Shift+H")
    gardener.type("Reeds\n")
    gardener.qtbot.wait(1500)
    gardener.answer("Tab", "Uma Fiktiv")
    gardener.answer("Tab", "2032")
    gardener.press("Escape")
    gardener.until(lambda: "Reeds" in bib.read_text(encoding="utf-8"))
    assert "{fiktiv2032reeds," in bib.read_text(encoding="utf-8") and gardener.titles == [MOSS, "Reeds"]
