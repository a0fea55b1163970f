"""Cut, Copy, Paste and Select all act on what has the focus, by menu as by key."""

import pytest
from PySide6.QtGui import QGuiApplication

from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from tests.menus import choose, enabled_in

CLIPBOARD = {"Cut", "Copy", "Paste", "Select all"}
MOSS, FERNS, LICHEN, ALGAE = 1, 2, 3, 4


@pytest.fixture(autouse=True)
def clipboard(qapp):
    QGuiApplication.clipboard().clear()
    return QGuiApplication.clipboard()


@pytest.fixture
def lists(gardener, library):
    """Spring has moss and ferns, and is on show. Autumn has lichen and algae."""
    spring = reading_lists.create(library, "Spring", [MOSS, FERNS])
    autumn = reading_lists.create(library, "Autumn", [LICHEN, ALGAE])
    reading_lists.set_remark(library, spring, MOSS, "Ida presents")
    gardener.until(lambda: "Autumn" in gardener.shelves and "Spring" in gardener.shelves)
    gardener.answer("G", "Spring")
    return spring, autumn


def test_only_what_applies_is_enabled(gardener, clipboard):
    assert enabled_in(gardener, "Edit") & CLIPBOARD == {"Copy", "Select all"}
    gardener.press("Ctrl+F")
    assert enabled_in(gardener, "Edit") & CLIPBOARD == {"Select all"}
    gardener.type("moss")
    clipboard.setText("ferns")
    assert enabled_in(gardener, "Edit") & CLIPBOARD == {"Paste", "Select all"}
    gardener.press("Ctrl+A")
    assert enabled_in(gardener, "Edit") >= CLIPBOARD


def test_the_menu_edits_the_search_box(gardener, clipboard):
    gardener.press("Ctrl+F")
    gardener.type("moss")
    for text in ("Select all", "Cut"):
        choose(gardener, "Edit", text)
    assert (gardener.window.pane.search.text(), clipboard.text()) == ("", "moss")
    for _ in range(2):
        choose(gardener, "Edit", "Paste")
    assert gardener.window.pane.search.text() == "mossmoss"


def test_a_line_keeps_its_selection_while_the_keyboard_is_in_the_menu_bar(gardener, clipboard):
    gardener.press("Ctrl+F")
    gardener.type("moss")
    gardener.press("Ctrl+A", "Alt+F", "Right", "Down", "Return")  # Undo, then Cut
    assert (gardener.window.pane.search.text(), clipboard.text()) == ("", "moss")


def test_the_menu_pastes_into_a_note(gardener, library, clipboard):
    paper = gardener.paper.id
    clipboard.setText("Read section 3.")
    gardener.press("N")
    choose(gardener, "Edit", "Paste")
    gardener.until(lambda: browsing.paper(library, paper).note == "Read section 3.")
    assert len(gardener.titles) == 4


def test_the_menu_copies_the_abstract(gardener, clipboard):
    gardener.window.reader.abstract.setFocus()
    choose(gardener, "Edit", "Select all")
    assert enabled_in(gardener, "Edit") & CLIPBOARD == {"Copy", "Select all"}
    choose(gardener, "Edit", "Copy")
    assert clipboard.text() == gardener.paper.abstract


def test_copied_papers_are_citations_outside_and_papers_in_a_list(gardener, library, lists, clipboard):
    spring, autumn = lists
    choose(gardener, "Edit", "Copy")
    assert clipboard.text() == f"\\cite{{{gardener.paper.key}}}"
    gardener.answer("G", "Autumn")
    choose(gardener, "Edit", "Paste")
    assert reading_lists.paper_ids(library, autumn) == [LICHEN, MOSS, ALGAE]
    assert reading_lists.paper_ids(library, spring) == [MOSS, FERNS]
    gardener.press("End", "Ctrl+V")
    assert gardener.status == "Already in “Autumn”."
    assert reading_lists.paper_ids(library, autumn) == [LICHEN, MOSS, ALGAE]


def test_cut_papers_move_with_their_remarks_in_one_undo_step(gardener, library, lists):
    spring, autumn = lists
    gardener.press("Ctrl+A", "Ctrl+X")
    assert reading_lists.paper_ids(library, spring) == [MOSS, FERNS]
    gardener.answer("G", "Autumn")
    gardener.press("End", "Ctrl+V")
    moved = [(entry.paper, entry.text) for entry in reading_lists.entries(library, autumn)]
    assert moved == [(LICHEN, ""), (ALGAE, ""), (MOSS, "Ida presents"), (FERNS, "")]
    assert reading_lists.paper_ids(library, spring) == []
    choose(gardener, "Edit", "Undo: Paste 2 papers into “Autumn”")
    assert reading_lists.paper_ids(library, spring) == [MOSS, FERNS]
    assert reading_lists.paper_ids(library, autumn) == [LICHEN, ALGAE]


def test_cutting_and_pasting_reorders_a_list(gardener, library, lists):
    gardener.press("Ctrl+X", "J", "Ctrl+V")
    assert reading_lists.paper_ids(library, lists[0]) == [FERNS, MOSS]


def test_copied_papers_are_not_imported_as_text(gardener):
    gardener.press("Ctrl+C", "Ctrl+V")
    assert gardener.status == "Open a list to paste the 1 paper into it."
    assert gardener.dialog is None and len(gardener.titles) == 4


def test_text_copied_afterwards_is_imported(gardener, clipboard):
    gardener.press("Ctrl+C")
    clipboard.setText("@article{reeds, title={Reeds in Wind}, author={Ida Sample}, year={2031}}")
    gardener.press("Ctrl+V")
    gardener.until(lambda: "Reeds in Wind" in gardener.titles)


def test_an_empty_library_greys_undo_and_its_like(user):
    assert not {"Undo", "Redo", "Rename…", "Remove or trash"} & enabled_in(user, "Edit")
    user.answer("Ctrl+N", "Spring")
    assert "Undo: Create list “Spring”" in enabled_in(user, "Edit")
