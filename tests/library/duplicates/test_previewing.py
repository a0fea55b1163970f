"""A merge does what its preview showed."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longlist.library import Library
from longlist.library.duplicates import pairs, previewing
from longlist.library.exporting import citation_keys
from longlist.library.organising import editing, history
from longlist.library.searching import browsing
from longlist.model.citation import Citation
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.details import ABSTRACT, KEY, Details
from longlist.model.errors import InputError
from longlist.model.work_type import WorkType
from longlist.storage import copying, papers
from longlist.storage.keys import KeyRing, Origin
from longlist.text.keys import suggest_key
from tests.invented import add, record
from tests.library.duplicates.test_pairs import REVISED, TEXT, versions
from tests.strategies import people

# Few values for each field, so that two papers often agree and often clash.
FIELDS = {
    "title": st.sampled_from(["Counting Moss", "Weighing Ferns"]),
    "authors": st.tuples(people),
    "venue": st.sampled_from(["ToyConf", "MockMeet", "arXiv"]),
    "container": st.sampled_from(["Proceedings of ToyConf", "Toy Letters"]),
    "date": st.sampled_from([Date(2030), Date(2031), Date(2031, 5, 4)]),
    "type": st.sampled_from([WorkType.PAPER_CONFERENCE, WorkType.ARTICLE]),
    "decision": st.sampled_from([Decision.ACCEPTED, Decision.ORAL, Decision.REJECTED]),
    "pages": st.sampled_from(["1-9", "3-17"]),
    "other:owner": st.sampled_from(["Ida", "Tom"]),
}
values = st.fixed_dictionaries({}, optional=FIELDS)
sides = st.fixed_dictionaries(
    {
        "record": values,
        "edits": st.just({}) | values | st.just({"pages": "", ABSTRACT: "Moss, in my own words."}),
        "abstract": st.sampled_from(["", TEXT, REVISED]),
        "heading": st.sampled_from([{}, {"venue": "ToyConf", "year": 2031}]),
        "origin": st.sampled_from([Origin.GENERATED, Origin.GENERATED, Origin.IMPORTED]),
        "is_exported": st.sampled_from([False, False, True]),
    }
)


def put(library, side):
    """Stores it as it is: an import would join it to its duplicate."""
    stand_in = "" if side["record"].get("title") else side["abstract"][-30:]
    guess = Citation(stand_in, **side["heading"])
    details = editing.described(Details(side["abstract"], guess, Citation(**side["record"])))
    with library.store.write("Add") as db:
        key = KeyRing(db).free(suggest_key(details.citation), side["origin"])
        paper = papers.add(db, papers.rows_of(details), key, side["origin"], "2031-05-04T00:00:00Z")
    editing.edit(library, paper, side["edits"])
    if side["is_exported"]:
        citation_keys.freeze(library, [paper])
    return paper


def values_of(paper):
    found = paper.citation.values() | {KEY: paper.key, ABSTRACT: paper.abstract}
    if paper.title_is_guess and not paper.abstract:
        found["title"] = ""
    return {name: value for name, value in found.items() if value}


@given(st.lists(sides, min_size=2, max_size=3), st.data())
def test_the_merged_paper_is_what_was_shown_and_one_undo_brings_both_back(drawn, data):
    with tempfile.TemporaryDirectory() as folder, Library(Path(folder) / "test.longlist") as library:
        ids = [put(library, side) for side in drawn][-2:]  # a third may hold the key that they want
        pair, before = pairs.Pair(*ids, ""), browsing.load(library, ids)
        usual = previewing.preview(library, pair)
        pairs.merge(library, [pair])
        (merged,) = browsing.load(library, ids)
        assert values_of(merged) == {name: one.result for name, one in usual.fields.items() if one.result}
        history.undo(library)

        choices = data.draw(st.dictionaries(st.sampled_from(list(usual.fields)), st.sampled_from(ids)))
        shown = previewing.preview(library, pair, choices)
        previewing.merge(library, shown)
        (merged,) = browsing.load(library, ids)
        assert values_of(merged) == {name: one.result for name, one in shown.fields.items() if one.result}
        for name, field in usual.fields.items():
            if choices.get(name) in field.options:
                assert shown.fields[name].result == field.values[choices[name]]
            elif name != KEY:
                assert shown.fields[name].result == field.result
        assert merged.title_is_guess == all(paper.title_is_guess for paper in before)
        if shown.exported_keys and KEY not in choices:
            assert merged.key in shown.exported_keys
        for paper, side in zip(before, drawn[-2:], strict=True):
            if side["is_exported"] or side["origin"] is Origin.IMPORTED:
                assert browsing.find(library, paper.key) == merged.id
        with library.store.read() as db:
            assert not copying.faults(db)
        history.undo(library)
        assert browsing.load(library, ids) == before


def test_a_key_chosen_over_an_exported_one_survives_redo_and_undo_gives_the_exported_one_back(library):
    first, second = versions(library)
    citation_keys.freeze(library, [second])
    previewing.merge(library, previewing.preview(library, pairs.Pair(first, second, ""), {KEY: first}))
    history.undo(library)
    assert [paper.key for paper in browsing.load(library, [first, second])] == ["pre", "pub"]
    history.redo(library)
    assert browsing.paper(library, second).key == "pre"


def test_both_files_still_find_the_paper_after_the_other_abstract_is_chosen(library):
    ids = add(library, record("Counting Moss", TEXT), record("Weighing Moss", REVISED))
    previewing.merge(library, previewing.preview(library, pairs.Pair(*ids, ""), {ABSTRACT: ids[1]}))
    assert add(library, TEXT, REVISED, file="again.txt") == [ids[0]] * 2
    assert browsing.paper(library, ids[0]).abstract == REVISED


def test_papers_that_changed_since_the_preview_are_not_merged(library):
    ids = versions(library)
    shown = previewing.preview(library, pairs.Pair(*ids, ""))
    editing.edit(library, ids[0], {"pages": "1-9"})
    with pytest.raises(InputError, match="Nothing was merged"):
        previewing.merge(library, shown)
    assert len(browsing.load(library, ids)) == 2
