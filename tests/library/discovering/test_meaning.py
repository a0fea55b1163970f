import shutil

import pytest

from longlist.discovery.meaning import model
from longlist.library import Library
from longlist.library.discovering import embedding, meaning, meaning_search
from longlist.library.organising import marking, reading_lists
from longlist.library.searching import queries
from longlist.model.errors import CancelledError, SystemFaultError
from longlist.model.scope import Order, Scope, Shelf
from longlist.storage import papers as stored
from tests.invented import add, record
from tests.loopback import Loopback

CHEAPER = "making neural networks cheaper to run"
PAPERS = (
    record("Sourdough Crumb", "Wild yeast and a wet dough give bread an open crumb.", year=2031),
    record(
        "Trimming Layers", "Pruning weights shrinks a deep model and lowers its inference cost.", year=2030
    ),
    record(
        "Four Bits Suffice", "Quantization lowers the memory and inference cost of a deep model.", year=2031
    ),
    record("Reef Heat", "Warm seas bleach corals and drive the fish away.", year=2031),
)


@pytest.fixture
def papers(library, model_folder):
    ids = add(library, *PAPERS)
    meaning.turn_on(library, model_folder)
    assert embedding.embed_pending(library) == 4
    return ids


def find(library, query, *arguments):
    return list(meaning_search.search(library, query, *arguments).ids)


def test_papers_are_found_that_share_no_word_with_the_query(library, papers):
    assert not queries.search(library, CHEAPER).ids
    assert set(find(library, CHEAPER)) == {papers[1], papers[2]}


@pytest.mark.parametrize(
    "demand", ["year:2031", "-pruning", "NOT title:trimming", '"memory"', "title:bits", "quanti*"]
)
def test_filters_exclusions_quotations_and_fields_still_hold(library, papers, demand):
    assert find(library, f"{CHEAPER} {demand}") == [papers[2]]


def test_the_shelf_the_trash_and_the_order_still_hold(library, papers):
    shelf = Scope(Shelf.LIST, reading_lists.create(library, "Some", [papers[0], papers[1]]))
    assert find(library, CHEAPER, shelf) == [papers[1]]
    assert find(library, CHEAPER, Scope(), Order.TITLE) == [papers[2], papers[1]]
    marking.trash(library, [papers[1]])
    assert find(library, CHEAPER) == [papers[2]]


def test_a_query_without_loose_words_is_an_ordinary_search(library, papers):
    for query in ("", "year:2030", "-pruning", '"deep model"'):
        assert find(library, query) == list(queries.search(library, query).ids)


def test_a_match_in_words_leads_and_needs_no_vector(library, papers):
    assert find(library, "pruning")[0] == papers[1]
    (late,) = add(library, "Pruning roses in March.")
    assert late in find(library, "pruning")


def test_only_new_and_changed_papers_are_embedded(library, papers):
    assert embedding.embed_pending(library) == 0
    with library.store.write("Edit") as db:
        details = stored.details(db, papers[0])
        stored.update(
            db,
            papers[0],
            stored.rows_of(type(details)("Telescopes watch comets.", details.guess, details.record)),
        )
    assert embedding.vectors_of(library, papers) is None
    assert embedding.embed_pending(library) == 1
    assert find(library, "astronomy of icy bodies in space") == [papers[0]]


def test_embedding_resumes_after_a_restart(library, model_folder):
    add(library, *(f"Invented note number{n}." for n in range(40)))
    meaning.turn_on(library, model_folder)

    def stop(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        embedding.embed_pending(library, stop)
    with Library(library.path) as again:
        assert embedding.readiness(again).embedded == 32
        assert embedding.embed_pending(again) == 8


def test_a_damaged_or_deleted_cache_mends_itself(library, papers):
    (path,) = library.cache_folder.glob("meaning/*.vectors")
    path.write_bytes(b"\0" * 700)
    assert find(library, "pruning") == [papers[1]]
    assert embedding.embed_pending(library) == 4
    shutil.rmtree(library.cache_folder)
    assert embedding.embed_pending(library) == 4
    assert len(find(library, CHEAPER)) == 2


def test_a_damaged_download_is_reported_and_the_rest_carries_on(library, papers, model_folder):
    shutil.copytree(model_folder, model.download_folder())
    meaning.turn_on(library)
    assert embedding.readiness(library).embedded == 4
    (model.download_folder() / "tokenizer.json").write_text("", encoding="utf-8")
    state = embedding.readiness(library)
    assert "damaged" in state.problem
    assert embedding.vectors_of(library, [1]) is None
    assert embedding.embed_query(library, "bread") is None


def test_nothing_uses_the_model_while_it_is_off(library, papers):
    meaning.turn_off(library)
    assert embedding.vectors_of(library, [1]) is None
    assert embedding.embed_query(library, "bread") is None


def test_without_the_extra_the_message_says_what_to_install(library, monkeypatch):
    monkeypatch.setattr(model, "has_runtime", lambda: False)
    with pytest.raises(SystemFaultError, match="“meaning” extra"):
        meaning.prepare(library)
    assert "“meaning” extra" in embedding.readiness(library).problem


def test_the_commands_turn_it_on_search_and_turn_it_off(library, cli, model_folder):
    ids = add(library, *PAPERS)
    refused = cli("meaning", "search", CHEAPER)
    assert (refused.status, "longlist meaning on" in refused.err) == (1, True)
    assert cli("meaning", "on", "--model", library.path.parent).status == 1
    assert cli("meaning", "status", "--json").json["on"] is False
    assert cli("meaning", "on", "--model", model_folder, "--json").json["embedded"] == 4
    assert [paper["id"] for paper in cli("meaning", "search", f"{CHEAPER} -bits", "--json").json] == [ids[1]]
    assert cli("meaning", "search", "(unclosed").status == 2
    assert cli("meaning", "off", "--remove", "--json").json["embedded"] == 0
    assert (model_folder / "tokenizer.json").exists()


def test_turning_it_on_again_keeps_the_chosen_folder(library, cli, model_folder, monkeypatch):
    cli("meaning", "on", "--model", model_folder)
    cli("meaning", "off")
    with Loopback() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        assert cli("meaning", "on", "--json").json["model"] == str(model_folder.resolve())
        shutil.copytree(model_folder, model.download_folder())
        assert cli("meaning", "on", "--download", "--json").json["model"] == str(model.download_folder())
    assert hub.requests == []
