"""Marking and annotating in triage, and starting it from a search."""

import pytest
from PySide6.QtCore import Qt

from longlist.library.discovering import triaging
from longlist.library.organising import early_remarks, marking, reading_lists
from longlist.library.searching import browsing
from longlist.model.paper import Status
from longlist.model.triage import Verdict
from tests import subjects


@pytest.fixture
def judge(library, user):
    subjects.fill(library)
    user.until(lambda: len(user.titles) == 40)
    user.answer("Ctrl+T", "bell tower")
    return user


def remarks(library):
    return {entry.paper: entry.text for entry in reading_lists.entries(library, 1)}


def verdicts(library):
    return triaging.standing(library, 1).verdicts


def test_the_usual_keys_mark_the_paper_shown_and_typing_casts_no_verdict(judge, library):
    paper = judge.page.run.paper
    judge.press("S", "1")
    judge.answer("T", "my yes")
    judge.answer("H", "")
    judge.press("W")
    judge.type("yes, maybe, no, undo")
    judge.press("Backspace", "Escape")
    held = browsing.paper(library, paper)
    assert (held.starred, held.status, held.note) == (True, "to-read", "yes, maybe, no, und")
    assert [tag.name for tag in held.tags] == ["my yes"] and len(held.highlights) == 1
    assert judge.page.run.paper == paper and verdicts(library) == {}
    judge.press("N", "Escape", "N")
    assert verdicts(library) == {paper: Verdict.NO} and judge.window.reader.note.editor.hasFocus()
    assert judge.paper.id == judge.window.table.current


def test_text_goes_to_its_paper_when_a_click_moves_on_and_keys_then_judge(judge, library):
    first = judge.page.run.paper
    judge.press("W")
    judge.type("a note", settles=False)
    judge.window.reader.remark.setFocus()
    judge.type("Ida presents", settles=False)
    judge.click("Yes")
    second = judge.page.run.paper
    judge.press("Y")
    assert remarks(library) == {first: "Ida presents", second: ""}
    assert [each.note for each in browsing.load(library, [first, second])] == ["a note", ""]
    judge.click("Done: show the list (2)")
    assert judge.page is None and list(judge.window.table.rows) == [first, second]


def test_a_remark_survives_no_take_back_and_undo(judge, library):
    paper, remark = judge.page.run.paper, judge.window.reader.remark
    judge.answer("R", "If there is time")
    judge.press("N")
    assert "remark is kept" in judge.status and remark.text == ""
    for keys in (["U"], ["Y", "U"], ["Y", "Ctrl+Z"]):
        judge.press(*keys)
        assert (judge.paper.id, remark.text, remarks(library)) == (paper, "If there is time", {})
    judge.press("N", "Escape")
    reading_lists.add(library, 1, [paper])
    assert remarks(library) == {paper: "If there is time"} and early_remarks.text(library, 1, paper) == ""


def test_take_back_takes_the_verdict_and_leaves_the_star_that_came_after(judge, library):
    first = judge.page.run.paper
    judge.press("Y", "S")
    second = judge.page.run.paper
    judge.press("U")
    assert judge.paper.id == first and verdicts(library) == {} and browsing.paper(library, second).starred
    judge.press("Ctrl+Z")
    assert judge.paper.id != first and verdicts(library) == {first: Verdict.YES}
    judge.press("U")
    assert judge.paper.id == first and remarks(library) == {}


def test_quick_take_backs_restore_a_maybe_of_a_second_look(judge, library):
    first = judge.page.run.paper
    judge.press("M")
    judge.click("Look again at 1 maybe")
    judge.press("Y")
    second = judge.page.run.paper
    judge.press("N", "U", "U", settles=False)
    judge.settle()
    assert verdicts(library) == {first: Verdict.MAYBE} and judge.paper.id == first != second
    judge.press("U")
    assert verdicts(library) == {} and judge.paper.id == first and not judge.page.run.second_look


def test_closing_the_window_in_triage_keeps_what_was_just_typed(judge, library):
    paper = judge.page.run.paper
    judge.press("R")
    judge.type("last words", settles=False)
    judge.restart()
    assert early_remarks.text(library, 1, paper) == "last words"


def test_a_searchs_words_are_the_hint_and_only_its_filters_restrict(gardener):
    gardener.search("ferns venue:ToyConf")
    gardener.press("Ctrl+T")
    assert (gardener.dialog.words.text(), gardener.dialog.query.text()) == ("ferns", "venue:ToyConf")
    gardener.click("Start")
    assert gardener.page.run.queue.ids == [2, 1] and "venue:ToyConf" in gardener.page.detail.text()


def test_a_paper_stays_up_and_comes_back_though_it_has_left_its_shelf(gardener, library):
    marking.set_status(library, [1, 2, 3], Status.TO_READ)
    gardener.until(lambda: gardener.shelves["To read"] == 3)
    gardener.click_shelf("To read")
    gardener.answer("Ctrl+T", "ferns")
    gardener.press("3")
    assert (gardener.paper.id, gardener.paper.status) == (2, Status.READ)
    gardener.press("N", "U")
    assert gardener.paper.id == 2
    gardener.press("Shift+Del")
    assert gardener.paper.id != 2


def test_adding_the_paper_to_a_section_counts_as_yes_and_can_be_taken_back(judge, library):
    reading_lists.add_sections(library, 1, ["Week 1"])
    paper = judge.page.run.paper
    judge.answer("L", "Week 1")
    assert remarks(library) == {None: "Week 1", paper: ""} and judge.paper.id != paper
    judge.press("U")
    assert remarks(library) == {None: "Week 1"} and judge.paper.id == paper


def test_triage_from_a_search_offers_the_list_that_is_being_filled(gardener):
    gardener.answer("L", "Seminar")
    gardener.search("ferns")
    gardener.press("Ctrl+T")
    assert gardener.dialog.lists.currentText() == "Seminar"


def test_done_shows_the_first_paper_that_waits_for_a_section(judge, library):
    reading_lists.move_to_section(library, 1, [judge.page.run.queue.ids[-1]], "Week 1")
    judge.settle()
    found = judge.page.run.paper
    judge.press("Y")
    judge.click("Done: show the list (2)")
    assert judge.paper.id == found


def test_a_click_on_the_note_leaves_the_tag_picker_for_it(judge, library):
    paper = judge.page.run.paper
    judge.press("T")
    picker, editor = judge.app.activePopupWidget(), judge.window.reader.note.editor
    there = picker.mapFromGlobal(editor.mapToGlobal(editor.rect().center()))
    judge.qtbot.mouseClick(picker, Qt.MouseButton.LeftButton, pos=there)
    judge.type("yes")
    judge.press("Escape")
    assert browsing.paper(library, paper).note == "yes" and verdicts(library) == {}
