"""New papers are those that nobody has looked at."""

import pytest

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.discovering import triaging
from longlist.library.duplicates import pairs
from longlist.library.organising import history, marking, notes, reading_lists, seeing, tagging
from longlist.library.searching import browsing, queries
from longlist.model.paper import Status
from longlist.model.scope import Scope, Shelf
from longlist.model.triage import Verdict
from tests.invented import add, record


@pytest.fixture
def three(library):
    add(library, record("Moss"), record("Ferns"))
    add(library, record("Lichen"))
    return library


def new(library):
    ids = queries.search(library, "", Scope(Shelf.NEW)).ids
    assert browsing.overview(library).counts[Scope(Shelf.NEW)] == len(ids)
    return ids


def test_papers_stay_new_over_imports_and_a_repeat_does_not_make_one_new_again(three):
    seeing.note_shown(three, [1])
    add(three, record("Moss"), record("Ivy"), record("Oak", status=Status.READ))
    assert new(three) == [2, 3, 4]


def test_looking_is_no_edit(three):
    marking.star(three, [3])
    history.undo(three)
    before = browsing.revision(three)
    assert seeing.note_shown(three, [1]) == 2
    assert browsing.revision(three) == before
    history.redo(three)
    assert browsing.paper(three, 3).starred and new(three) == [2]


def test_an_import_that_is_undone_and_redone_has_the_same_new_papers(three):
    seeing.note_shown(three, [1])
    for reverse in (history.undo, history.undo):
        reverse(three)
    assert new(three) == [] and backups.check(three).library == ()
    for reverse in (history.redo, history.redo):
        reverse(three)
    assert new(three) == [2, 3]


def test_looking_does_not_wait_for_another_writer(three):
    with Library(three.path) as other, other.store.write("Import"):
        assert seeing.note_shown(three, [1]) is None
    assert new(three) == [1, 2, 3]


@pytest.mark.parametrize(
    "act",
    [
        lambda library: marking.star(library, [2]),
        lambda library: marking.set_status(library, [2], Status.TO_READ),
        lambda library: tagging.add(library, "mine", [2]),
        lambda library: notes.set_note(library, 2, "Good."),
        lambda library: triaging.decide(library, reading_lists.create(library, "Seminar"), [2], Verdict.NO),
        lambda library: seeing.mark_seen(library, [2]),
    ],
)
def test_working_on_a_paper_counts_as_looking_until_it_is_undone(three, act):
    act(three)
    assert new(three) == [1, 3]
    history.undo(three)
    assert new(three) == [1, 2, 3]


@pytest.mark.parametrize(("seen", "expected"), [([], [1, 3]), ([1], [3]), ([2], [3])])
def test_a_merged_paper_is_new_only_if_both_were(three, seen, expected):
    seeing.note_shown(three, seen)
    pairs.merge(three, [pairs.Pair(1, 2, "")])
    assert new(three) == expected


def test_backups_and_archives_know_what_is_new(three, tmp_path):
    seeing.note_shown(three, [2])
    backups.write_archive(three, archive := tmp_path / "all.json")
    for number, copy in enumerate((archive, backups.back_up(three).path)):
        backups.restore(path := tmp_path / f"restored{number}.longlist", copy)
        with Library(path) as restored:
            assert new(restored) == [1, 3]


def test_undoing_a_step_that_a_look_has_overtaken_is_announced(three):
    seeing.note_shown(three, [1])
    seeing.mark_new(three, [1])
    seeing.note_shown(three, [1])
    before = browsing.revision(three)
    history.undo(three)
    assert browsing.changes_since(three, before)[1]
    assert history.labels(three)[1] == "Mark 1 paper as new"


def test_marking_many_papers_at_once_leaves_them_new(three):
    marking.star(three, [1, 2, 3])
    tagging.add(three, "this year", [1, 2, 3])
    reading_lists.create(three, "Everything", [1, 2, 3])
    assert new(three) == [1, 2, 3]
