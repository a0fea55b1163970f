import pytest

from longlist.library import Library
from longlist.library.discovering import recommending, suggesting, triaging
from longlist.library.duplicates import pairs
from longlist.library.organising import editing, history, marking, pasting, reading_lists, seeing
from longlist.library.searching import browsing
from longlist.model.errors import CancelledError
from longlist.model.triage import Verdict
from tests import subjects
from tests.invented import add, record


@pytest.fixture
def ids(library):
    return subjects.fill(library)


@pytest.fixture
def bells(library, ids):
    return reading_lists.create(library, "Bells", ids["bells"][:5])


def arrive(library, *names, first=90):
    return add(library, *(subjects.abstract(name, number) for number, name in enumerate(names, first)))


def offered(library, list_id):
    suggesting.catch_up(library)
    papers = [each.paper.id for each in suggesting.waiting(library, list_id)]
    assert browsing.overview(library).suggested.get(list_id, 0) == len(papers)
    return sorted(papers)


def in_triage(library, list_id):
    return triaging.queue(library, triaging.standing(library, list_id).evidence).ids


def test_each_list_gets_the_new_papers_that_resemble_it_with_reasons(library, ids, bells):
    mixed = reading_lists.create(library, "Sea and sky", ids["tides"][:4] + ids["kites"][:4])
    bell, tide, _, kite = arrive(library, "bells", "tides", "moss", "kites")
    assert (offered(library, bells), offered(library, mixed)) == ([bell], [tide, kite])
    (suggestion,) = suggesting.waiting(library, bells)
    assert set(suggestion.words[0].split()) <= set(subjects.SUBJECTS["bells"].split())
    assert suggestion.nearest.id in ids["bells"][:5]
    reading_lists.remove(library, bells, [suggestion.nearest.id])
    assert suggesting.waiting(library, bells)[0].nearest is None


def test_an_unrelated_import_and_repeats_suggest_nothing(library, bells):
    arrive(library, "moss", "looms")
    add(library, subjects.abstract("bells", 7), "Comets shed dust near the sun.")
    assert offered(library, bells) == []
    assert not suggesting.is_due(library)


def test_papers_are_new_only_for_lists_that_were_there_before_them(library, ids, bells):
    empty = reading_lists.create(library, "Filled later")
    early = arrive(library, "bells")
    reading_lists.add(library, empty, ids["bells"][:5])
    late = arrive(library, "bells", first=91)
    assert (offered(library, bells), offered(library, empty)) == (early + late, late)


def test_suggestions_survive_a_look_a_later_import_and_a_restart(library, bells):
    first = arrive(library, "bells")
    suggesting.catch_up(library)
    seeing.note_shown(library, first)
    second = arrive(library, "bells", first=91)
    suggesting.catch_up(library)
    with Library(library.path) as again:
        assert list(suggesting.reasons(again, bells)) == second + first


@pytest.mark.parametrize("answer", [suggesting.accept, suggesting.dismiss])
def test_an_answer_is_one_step_to_undo(library, bells, answer):
    one, other = arrive(library, "bells", "bells")
    suggesting.catch_up(library)
    answer(library, bells, [one])
    assert offered(library, bells) == [other]
    assert (one in reading_lists.paper_ids(library, bells)) == (answer is suggesting.accept)
    history.undo(library)
    assert offered(library, bells) == [one, other]
    assert one not in reading_lists.paper_ids(library, bells)


def test_dismissing_a_paper_that_has_joined_the_list_leaves_it_there(library, bells):
    new = arrive(library, "bells")
    suggesting.catch_up(library)
    reading_lists.add(library, bells, new)
    suggesting.dismiss(library, bells, new)
    assert reading_lists.paper_ids(library, bells)[-1:] == new


@pytest.mark.parametrize("is_compared_first", [True, False])
def test_suggestions_go_and_come_with_their_import(library, bells, is_compared_first):
    new = arrive(library, "bells")
    if is_compared_first:
        suggesting.catch_up(library)
    assert history.undo(library).startswith("Import")
    assert offered(library, bells) == []
    history.redo(library)
    assert offered(library, bells) == new
    marking.trash(library, new)
    assert offered(library, bells) == []


def test_suggestions_come_back_with_a_deleted_list(library, bells):
    new = arrive(library, "bells")
    suggesting.catch_up(library)
    reading_lists.delete(library, bells)
    arrive(library, "moss")
    history.undo(library), history.undo(library)
    assert offered(library, bells) == new


def _take_out(library, list_id, papers):
    reading_lists.add(library, list_id, papers)
    reading_lists.remove(library, list_id, papers)


def _move_away(library, list_id, papers):
    reading_lists.add(library, list_id, papers)
    pasting.paste(library, reading_lists.create(library, "Elsewhere"), papers, None, list_id)


def _say_no(library, list_id, papers):
    triaging.decide(library, list_id, papers, Verdict.NO)


@pytest.mark.parametrize("reject", [suggesting.dismiss, _say_no, _take_out, _move_away])
def test_a_rejected_paper_never_comes_back(library, bells, reject):
    rejected, kept = arrive(library, "bells", "bells")
    suggesting.catch_up(library)
    assert rejected in recommending.like_list(library, bells, 5)
    reject(library, bells, [rejected])
    arrive(library, "bells")
    (version,) = add(library, subjects.abstract("bells", 90) + " We also ring it twice.")
    assert version != rejected and offered(library, bells) == [kept]
    more = recommending.like_list(library, bells, 5)
    assert rejected not in more and len(more) == 5
    assert rejected not in in_triage(library, bells)
    triaging.record(library, bells, {}, forgotten=[rejected])
    assert rejected in in_triage(library, bells) and rejected in offered(library, bells)


def test_a_maybe_or_a_verdict_taken_back_is_no_rejection(library, ids, bells):
    maybe, taken_back = ids["bells"][5:7]
    triaging.record(library, bells, {Verdict.MAYBE: [maybe], Verdict.YES: [taken_back]})
    triaging.take_back(library, bells, taken_back)
    assert {maybe, taken_back} <= set(recommending.like_list(library, bells, 3))


def test_a_paper_is_compared_again_when_it_gets_its_abstract(library, bells):
    new = add(library, record("An Invented Title", ""))
    assert offered(library, bells) == [] and not suggesting.is_due(library)
    editing.edit(library, new[0], {"abstract": subjects.abstract("bells", 90)})
    assert suggesting.is_due(library)
    assert offered(library, bells) == new and not suggesting.is_due(library)


def test_an_old_paper_does_not_become_new_by_a_merge(library, ids, bells):
    (new,) = arrive(library, "bells")
    pairs.merge(library, [pairs.Pair(ids["bells"][7], new, "")])
    assert offered(library, bells) == []


def test_an_interrupted_search_is_made_again(library, bells):
    def cancel(*_):
        raise CancelledError

    new = arrive(library, "bells")
    with pytest.raises(CancelledError):
        suggesting.catch_up(library, cancel)
    assert offered(library, bells) == new


def test_only_the_best_are_kept_of_very_many(library, bells, monkeypatch):
    monkeypatch.setattr(suggesting, "MOST_AT_ONCE", 2)
    arrive(library, *["bells"] * 5)
    assert len(offered(library, bells)) == 2


def test_a_reason_does_not_stop_at_a_hyphen(library, ids):
    text = "Harmful fine-tuning of {}. We stop harmful fine-tuning in {}."
    listed = add(library, text.format("lutes", "May"), text.format("harps", "June"))
    tuning = reading_lists.create(library, "Tuning", listed)
    add(library, text.format("viols and drums", "any wet July or dry August"))
    suggesting.catch_up(library)
    words = suggesting.waiting(library, tuning)[0].words
    assert words[0] == "harmful fine-tuning"
    assert triaging.places_of(words[:1], "A fine harmful fine-tuning") == [(7, 26)]


def test_the_command_prints_what_waits(library, bells, cli):
    bell, _ = arrive(library, "bells", "moss")
    (paper,) = cli("suggest", "Bells", "--new", "--why", "--json").json
    assert paper["id"] == bell and paper["why"]["words"]
    assert cli("suggest", "Bells", "--new", "--query", "moss", "--json").json == []
    cli("triage", "Bells", "--no", str(bell))
    assert cli("suggest", "Bells", "--new", "--json").json == []
