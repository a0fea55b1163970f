"""Searching a library. The papers are invented, but for those of `real_data`."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.importing import importer
from longlist.library.organising import editing, history, marking, notes, reading_lists, tagging
from longlist.library.searching import indexing
from longlist.library.searching.queries import facet_counts, search
from longlist.model.decision import Decision
from longlist.model.errors import CancelledError
from longlist.model.paper import Status
from longlist.model.query import Facet
from longlist.model.query_parser import MAX_NESTING, MAX_TERMS
from longlist.model.scope import Order, Scope, Shelf
from tests.invented import add, record
from tests.plain_search import search_plainly


@pytest.fixture(params=["indexed", "queued"])
def shelf(library, request):
    """Papers 1 to 4, and a fifth in the trash."""
    add(
        library,
        record(
            "Moss maps", "Fern and lichen.", ["Ida Sample"], venue="Toy", year=2031, decision=Decision.ORAL
        ),
        record(
            "Ferns", "Moss on stones.", ["Tom Stone"], venue="Toy Two", year=2032, decision=Decision.POSTER
        ),
        record("Algae", "Moss, far from any pond.", venue="Toy", year=2030, decision=Decision.REJECTED),
        "We count lichen and find that moss is scarce.",
        record("Binned moss", "Moss again.", venue="Toy", year=2031),
    )
    tagging.add(library, "Größe 100%", [1, 2, 5])
    reading_lists.add_section(library, reading_lists.create(library, "Week one", [3, 1]), "Extras")
    marking.star(library, [2])
    marking.set_status(library, [3], Status.TO_READ)
    marking.trash(library, [5])
    notes.set_note(library, 2, "Ask about **snails**.")
    editing.edit(library, 1, {}, key="mosskey")
    if request.param == "indexed":
        indexing.drain(library)
    return library


FILTERS = {
    'tag:"GRÖSSE 100%"': [1, 2],
    "tag:grö*": [1, 2],
    "tag:%*": [],
    'tag:"\'; DROP TABLE papers --"': [],
    'list:"week one"': [1, 3],
    '-list:"week one"': [2, 4],
    "venue:toy": [1, 3],
    "venue:toy*": [1, 2, 3],
    "year:2031..2032": [1, 2],
    "-year:2031": [2, 3, 4],
    "decision:oral": [1],
    "decision:accepted": [1, 2],
    "decision:none": [4],
    "status:to-read OR is:starred": [2, 3],
    "status:none": [1, 2, 4],
    "is:unidentified": [4],
    "is:identified is:tagged is:listed": [1],
    "is:annotated": [2],
    "key:MossKey": [1],
}


def test_filters_mean_the_same_with_and_without_words(shelf):
    for query, ids in FILTERS.items():
        assert search(shelf, query).ids == ids, query
        assert sorted(search(shelf, f"moss ({query})").ids) == ids, query


def test_fields_narrow_where_words_are_found(shelf):
    found = {q: search(shelf, q).ids for q in ("title:fern", "abstract:fern", "author:stone", "note:snail")}
    assert found == {"title:fern": [2], "abstract:fern": [1], "author:stone": [2], "note:snail": [2]}
    assert search(shelf, "-lichen").ids == [2, 3]
    assert sorted(search(shelf, "pond OR is:starred").ids) == [2, 3]


def test_shelves_and_orders(shelf):
    for query in ("", "moss"):
        assert search(shelf, query, Scope(Shelf.LIST, 1), Order.NATURAL).ids == [3, 1]
        assert search(shelf, query, Scope(Shelf.TAG, 1), Order.ADDED).ids == [2, 1]
        assert search(shelf, query, Scope(Shelf.TRASH)).ids == [5]
        assert search(shelf, query, Scope(Shelf.STARRED)).ids == [2]
        assert search(shelf, query, Scope(Shelf.TO_READ)).ids == [3]
        assert search(shelf, query, Scope(Shelf.NEW, kept=frozenset({1, 2})), Order.YEAR).ids == [2, 1, 4]
        assert search(shelf, f"{query} is:identified", Scope(Shelf.IMPORT, 1), Order.TITLE).ids == [3, 2, 1]
    assert search(shelf, "fern").ids == [2, 1]


def test_facets_are_counted_among_the_papers_found(shelf):
    assert facet_counts(shelf, "", Facet.VENUE) == {"Toy": 2, "Toy Two": 1}
    assert facet_counts(shelf, "fern", Facet.YEAR) == {"2031": 1, "2032": 1}
    assert facet_counts(shelf, "fern", Facet.DECISION) == {"oral": 1, "poster": 1, "accepted": 2}
    assert facet_counts(shelf, "", Facet.TAG, Scope(Shelf.LIST, 1)) == {"Größe 100%": 1}
    assert facet_counts(shelf, "venue:toy", Facet.STATUS) == {"to-read": 1}
    assert facet_counts(shelf, "", Facet.IS)["unidentified"] == 1


def test_the_venue_is_what_the_row_shows(library):
    add(
        library,
        record("Moss", container="Toy Herald"),
        record("Ferns", venue="Toy Herald"),
        record("Algae", container="Toy Herald Tribune"),
        record("Lichen", venue="TH", container="Toy Herald"),
        record("Reeds"),
    )
    expected = {
        'venue:"toy herald"': [1, 2],
        '-venue:"toy herald"': [3, 4, 5],
        "venue:toy*": [1, 2, 3],
        "venue:herald*": [],
        "venue:%*": [],
        "venue:*": [1, 2, 3, 4],
        'moss venue:"Toy Herald"': [1],
    }
    assert {query: search(library, query).ids for query in expected} == expected
    assert facet_counts(library, "", Facet.VENUE) == {"Toy Herald": 2, "Toy Herald Tribune": 1, "TH": 1}


def test_an_unknown_prefix_stays_words_and_other_fields_are_offered(library):
    add(library, record("Moss", **{"other:owner": "joerg sample"}), record("Owner: Ida"))
    indexing.drain(library)
    offers = {
        "owner:joerg": 'other:"owner joerg"',
        'moss Owner:"joerg sample" -fern': 'moss other:"Owner joerg sample" -fern',
        "owner:jo*": 'other:"owner jo*"',
        "owner:sample": "other:(owner sample)",
        "owner:nobody": "",
        "owner:ida": "",
    }
    assert {query: search(library, query).suggestion for query in offers} == offers
    assert (search(library, "owner:joerg").ids, search(library, "owner:ida").ids) == ([], [2])


def test_a_comment_on_a_highlight_is_searched_as_a_note(library):
    add(library, "Moss grows slowly.")
    indexing.drain(library)
    with library.store.write("Highlight") as db:
        db.execute("INSERT INTO highlights VALUES (1, 1, 'Moss', '', '', 'yellow', 'compare with ferns')")
    assert search(library, "note:fern").ids == [1]
    indexing.drain(library)
    assert search(library, "note:fern").ids == [1]


def test_the_largest_queries_allowed_can_be_run(shelf):
    deep = "is:starred"
    for _ in range(MAX_NESTING):
        deep = f"year:2031 OR venue:toy -({deep})"
    assert search(shelf, deep).ids == search_plainly(shelf, deep) != []
    assert search(shelf, " OR ".join(f"year:{1600 + n}" for n in range(MAX_TERMS))).ids == [1, 2, 3]


def test_a_misspelling_gets_a_suggestion_that_finds_something(library):
    add(library, "Lichen grows on boulders.", "Liches guard a staircase.")
    indexing.drain(library)
    assert search(library, 'Lihcen abstract:"on bulders"').suggestion == 'lichen abstract:"on boulders"'
    assert search(library, "lichem staircase").suggestion == "liches staircase"
    assert search(library, "bouldrs", typing=True).suggestion == "boulders"
    for query in ("lichen", "zzzzzz", "bulders staircase", "lichen staircase"):
        assert search(library, query).suggestion == ""


def test_a_search_during_indexing_answers_at_once_and_can_be_completed_or_cancelled(library):
    def cancel(stage, done, total):
        raise CancelledError

    ids = add(library, *(record(f"Moss {n}", f"Plot {n}.") for n in range(150)))
    hasty = search(library, "moss", complete=False)
    assert not hasty.is_complete
    assert set() < set(hasty.ids) < set(ids)
    with pytest.raises(CancelledError):
        search(library, "moss", progress=cancel)
    assert search(library, "moss").ids == ids
    assert search(library, "moss", complete=False).is_complete


WORDS = ["moss", "Mosses", "fern", "fine-tuning", "finetuned", "fine", "tuning", "GPT-4", "gpt4o", "4", "C++"]
WORDS += ["模型", "型", "compu- tation", "Matérn", "a-b-c-d-e", "LLMs", "the", r"\emph{fern}"]
texts = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)
papers = st.builds(record, texts, texts.map("Plot {}".format), year=st.sampled_from([None, 2030, 2031]))
word = st.sampled_from([*WORDS[:13], "computation", "matern", "bcd", "llm", "fi*", "m*", "fine-t*"])
field = st.sampled_from(["", "", "", "title:", "abstract:", "note:"])
terms = st.one_of(
    st.builds("{}{}".format, field, word),
    st.builds('{}"{} {}"'.format, field, word, word),
    st.sampled_from(["year:2031", "tag:t"]),
)
queries = st.recursive(
    terms,
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} {}", "({} OR {})", "{} -({})", "-({})"]), inner, inner
    ),
    max_leaves=4,
)
edits = st.tuples(
    st.sampled_from(["note", "title", "tag", "trash", "add", "undo", "drain"]), st.integers(0, 9), texts
)


def apply(library, action, number, text):
    ids = search(library, "").ids
    paper = ids[number % len(ids)] if ids else None
    if action == "drain":
        indexing.drain(library)
    elif action == "add" or paper is None:
        add(library, f"More {text}")
    elif action == "note":
        notes.set_note(library, paper, text)
    elif action == "title":
        editing.edit(library, paper, {"title": f"On {text}"})
    elif action == "tag":
        tagging.add(library, "t", [paper])
    elif action == "trash":
        marking.trash(library, [paper])
        if number % 2:
            marking.empty_trash(library)
    else:
        history.undo(library)


@settings(max_examples=25)
@given(st.lists(papers, min_size=3, max_size=10), st.lists(edits, max_size=6), st.lists(queries, min_size=6))
def test_the_index_agrees_with_the_plain_evaluator(tmp_path, records, changes, asked):
    with Library(Path(tempfile.mkdtemp(dir=tmp_path)) / "generated.longlist") as library:
        add(library, *records)
        indexing.drain(library)
        for change in changes:
            apply(library, *change)
        cases = [(query, False) for query in asked] + [(query[:-2], True) for query in asked]
        ranked = [search(library, query, typing=typing).ids for query, typing in cases]
        assert [sorted(ids) for ids in ranked] == [search_plainly(library, q, typing=t) for q, t in cases]
        assert indexing.verify(library) == []
        # The ranking does not depend on which papers were still queued.
        shutil.rmtree(indexing.folder_of(library))
        assert ranked == [search(library, query, typing=typing).ids for query, typing in cases]


def test_known_answers_on_the_real_dumps(library, real_data):
    importer.import_files(library, sorted(real_data.glob("dumps/iclr-2025-[ab].txt")))
    counts = {"backdoor": 2, "backdoor -graph": 1, '"flow matching"': 1, "finetuning": 4, "GPT-4": 1}
    counts |= dict.fromkeys(["MoE++", "DyAug", "mirage", "matern", '"adjusts its computation"'], 1)
    counts |= dict.fromkeys(["emph", "textit", "scshape"], 0)
    for _ in ("queued", "indexed"):
        assert {query: len(search(library, query).ids) for query in counts} == counts
        assert search(library, "fine-tuning").ids == search(library, "finetuning").ids
        indexing.drain(library)


def test_the_first_search_after_restoring_an_archive_builds_the_index(library, tmp_path):
    add(library, *(record(f"Moss Study {number}", f"We count moss {number} times.") for number in range(120)))
    indexing.drain(library)
    backups.write_archive(library, archive := tmp_path / "archive.json")
    backups.restore(path := tmp_path / "restored.longlist", archive)
    with Library(path) as restored:
        assert len(search(restored, "moss").ids) == 120
        assert indexing.pending(restored) == 0
