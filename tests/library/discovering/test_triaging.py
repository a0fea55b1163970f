import pytest

from longlist.library import Library
from longlist.library.discovering import comparing, embedding, meaning, triaging
from longlist.library.organising import history, marking, own_columns, planning, reading_lists
from longlist.library.searching import browsing
from longlist.model.errors import NotFoundError
from longlist.model.triage import Evidence, Verdict
from tests import subjects
from tests.invented import add, record
from tests.sentence_model import model_folder  # noqa: F401


@pytest.fixture
def on(library):
    return subjects.fill(library)


@pytest.fixture
def moss(library, on):
    return reading_lists.create(library, "Moss", on["moss"][:1])


def queue(library, list_id, **options):
    return triaging.queue(library, triaging.standing(library, list_id).evidence, **options)


def test_the_queue_starts_from_the_lists_papers(library, on, moss):
    assert set(queue(library, moss, limit=7).ids) == set(on["moss"][1:])


def test_yes_adds_to_the_list_and_one_undo_takes_both_back(library, on, moss):
    before = triaging.standing(library, moss)
    triaging.decide(library, moss, [on["moss"][3]], Verdict.YES)
    assert reading_lists.paper_ids(library, moss) == [on["moss"][0], on["moss"][3]]
    assert history.undo(library) == "Say yes for “Moss”"
    assert triaging.standing(library, moss) == before


def test_verdicts_belong_to_one_list(library, on, moss):
    triaging.decide(library, moss, on["bells"], Verdict.NO)
    assert not set(queue(library, moss).ids) & set(on["bells"])
    assert set(queue(library, reading_lists.create(library, "Other")).ids) > set(on["bells"])


def test_a_later_dump_offers_only_its_new_papers_best_first(library, on, moss):
    triaging.decide(library, moss, queue(library, moss).ids[7:], Verdict.NO)
    triaging.decide(library, moss, on["moss"], Verdict.YES)
    texts = [subjects.abstract("bells", 0), subjects.abstract("bells", 50), subjects.abstract("moss", 50)]
    _, bells, new_moss = add(library, *texts, file="next-month.txt")
    with Library(library.path) as reopened:
        assert queue(reopened, moss).ids == [new_moss, bells]


def test_changing_a_yes_to_no_takes_the_paper_out_and_undo_restores_its_remark(library, on, moss):
    reading_lists.set_remark(library, moss, on["moss"][0], "Read first")
    triaging.decide(library, moss, on["moss"][:1], Verdict.NO)
    assert reading_lists.paper_ids(library, moss) == []
    history.undo(library)
    assert reading_lists.entries(library, moss)[0].text == "Read first"


def test_a_change_of_mind_keeps_the_plan_and_cells_in_the_remark(library, on, moss):
    papers = on["moss"][:1]
    planning.set_presenter(library, moss, papers, "Ida")
    own_columns.set_cell(library, moss, papers, own_columns.add_column(library, moss, "Habitat").uid, "Bog")
    for verdict in (Verdict.MAYBE, Verdict.YES):
        triaging.decide(library, moss, papers, verdict)
    assert reading_lists.entries(library, moss)[0].text == "Presenter: Ida; Habitat: Bog"


def test_the_list_has_the_last_word(library, on, moss):
    cut, added = on["moss"][1:3]
    triaging.decide(library, moss, [cut], Verdict.YES)
    triaging.decide(library, moss, [added], Verdict.NO)
    reading_lists.remove(library, moss, [cut])
    reading_lists.add(library, moss, [added])
    assert triaging.standing(library, moss).evidence == Evidence(yes=(on["moss"][0], added), maybe=(cut,))


def test_the_trash_is_neither_offered_nor_learned_from(library, on, moss):
    triaging.decide(library, moss, on["bells"][:1], Verdict.NO)
    queue(library, moss)
    marking.trash(library, [on["moss"][1], on["bells"][0]])
    assert on["moss"][1] not in queue(library, moss).ids
    assert on["moss"][1] not in queue(library, moss, among=on["moss"]).ids
    assert triaging.standing(library, moss).evidence.no == ()


def test_a_deleted_list_comes_back_with_its_verdicts_and_words(library, on, moss):
    triaging.record(library, moss, {Verdict.NO: on["kites"]}, words="damp  bark")
    before = triaging.standing(library, moss)
    reading_lists.delete(library, moss)
    with pytest.raises(NotFoundError):
        triaging.decide(library, moss, on["bells"], Verdict.NO)
    history.undo(library)
    assert triaging.standing(library, moss) == before
    assert before.evidence.words == "damp bark"


def test_a_reason_names_the_papers_own_words_and_the_nearest_chosen_paper(library, on):
    bridges, sheep, offered = add(
        library,
        record("Rope Bridges of the Andes", "We load rope bridges until the braided grass gives way."),
        record("Counting Sheep", "We count the sheep on a hill."),
        record("Mending Rope Bridges", "The villagers renew rope bridges with braided grass every year."),
    )
    found = triaging.queue(library, Evidence(yes=(sheep, bridges)), limit=1, explained=1)
    assert found.ids == [offered]
    assert found.reasons[offered].nearest == bridges
    assert set(found.reasons[offered].words) == {"rope bridges", "braided grass"}


def test_words_that_no_paper_has_are_reported(library, on):
    assert triaging.queue(library, Evidence(words="zeppelin")).words_are_unknown
    assert not triaging.queue(library, Evidence(words="zeppelin kites")).words_are_unknown


def test_features_are_kept_across_verdicts_and_starts_but_follow_the_papers(library, on, moss):
    built = comparing.word_features(library)
    triaging.decide(library, moss, on["bells"], Verdict.NO)
    assert comparing.word_features(library) is built
    with Library(library.path) as reopened:
        assert comparing.work_left(reopened) == 0
    [new] = add(library, subjects.abstract("moss", 77))
    assert new in queue(library, moss, limit=8).ids
    history.undo(library)
    assert new not in queue(library, moss).ids


def test_with_the_model_words_find_papers_that_do_not_use_them(sample_library, model_folder):  # noqa: F811
    meaning.turn_on(sample_library, model_folder)
    embedding.embed_pending(sample_library)
    found = triaging.queue(sample_library, Evidence(words="waterway contamination"), limit=1)
    assert found.uses_meaning
    assert "Pollution in a river" in browsing.paper(sample_library, found.ids[0]).abstract
