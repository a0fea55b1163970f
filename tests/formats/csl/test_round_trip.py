"""CSL JSON comes in and goes out without losing anything."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import Phase, assume, given, settings

from longlist.formats.fields import facts
from longlist.formats.registry import ExportFormat
from longlist.library.drafts import details_of
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.export import ExportOptions
from longlist.model.paper import Highlight, Paper, Tag
from longlist.model.work_type import WorkType
from longlist.storage import citations as stored
from tests.formats import reading_aids
from tests.formats.csl.items import VARIABLES, items
from tests.formats.invented import EVERYTHING, accepted, run, text_of
from tests.strategies import citations

# Shrinking an example with a hundred fields takes minutes, and the difference names the field anyway.
seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
MOSS = {"id": "moss", "type": "book", "title": "Moss"}


def read(item):
    return reading_aids.paper(json.dumps([item]), "items.json")


def paper_of(item):
    """As an import would store it."""
    record = read(item)
    details = details_of(replace(record, citation=stored.from_json(stored.to_json(record.citation))), "")
    tags = tuple(map(Tag, sorted(record.tags)))
    return Paper(
        1, record.key or "toy1", details.citation, details.title_is_guess, record.abstract, tags, record.note
    )


def written(paper, options=EVERYTHING):
    (item,) = json.loads(text_of(ExportFormat.CSL_JSON, paper, options=options))
    return item


def edited(paper, **values):
    return replace(paper, citation=paper.citation.changed(**values))


def assert_holds(exported, item):
    for name, value in item.items():
        if name == "custom":
            assert exported[name] | value == exported[name]
        elif str(value).strip():  # a blank may be filled from another variable
            assert exported[name] == value, name


@seeded
@given(citations(others=("owner", "status", "title", "issued-words")))
def test_a_citation_comes_back_equal(citation):
    item = written(Paper(1, "toy1", citation))
    assert item.keys() <= VARIABLES
    assert read(item).citation.values() == citation.values()


@seeded
@given(items())
def test_every_key_of_an_item_comes_back_with_its_value(item):
    paper = paper_of(item)
    assume(not facts.is_guess(paper))  # an abstract without a title gets a stand-in, which is marked
    exported = written(paper)
    assert_holds(exported, item)
    assert read(exported).citation == read(item).citation


def test_whole_records_come_back_from_a_library(cli):
    file = Path(__file__).with_name("whole-records.json")
    assert cli("import", str(file), "--json").json["added"] == 3
    exported = json.loads(cli("export", "--query", "", "--format", "csl-json").out)
    expected = [item | {"citation-key": item["id"]} for item in json.loads(file.read_text(encoding="utf-8"))]
    assert sorted(exported, key=lambda item: item["id"]) == expected


def test_a_real_export_of_zotero_comes_back_from_a_library(cli, real_data):
    file = real_data / "formats" / "zotero-csl.json"
    given = json.loads(file.read_text("utf-8"))
    assert cli("import", str(file), "--json").json["added"] == len(given)
    exported = json.loads(cli("export", "--query", "", "--format", "csl-json").out)
    by_id = {item.get("custom", {}).get("original-id", item["id"]): item for item in exported}
    for item in given:
        assert_holds(by_id[item.pop("id")], item)


def test_items_without_a_title_arrive_and_leave_without_one(cli, tmp_path):
    given = [
        {"id": "a", "type": "article-journal", "author": [{"family": "Moth"}], "volume": "12"},
        {"id": "b", "type": "legal_case", "authority": "Toy Court"},
        {"id": "c", "type": "personal_communication", "issued": {"date-parts": [[2031, 5]]}},
    ]
    (tmp_path / "items.json").write_text(json.dumps(given), encoding="utf-8")
    assert cli("import", str(tmp_path / "items.json"), "--json").json["added"] == 3
    exported = json.loads(cli("export", "--query", "", "--format", "csl-json").out)
    assert sorted(exported, key=lambda item: item["id"]) == [
        one | {"citation-key": one["id"]} for one in given
    ]


@pytest.mark.parametrize(
    "values",
    [
        {"type": WorkType.PAPER_CONFERENCE, "venue": "ToyConf"},
        {"type": WorkType.PAPER_CONFERENCE, "event": "Toy Days"},
        {"type": WorkType.ARTICLE, "container": "Toy Archive"},
        {"type": WorkType.ARTICLE, "venue": "ToyConf", "genre": "Talk. With slides"},
        {"venue": "Toys", "container": "The Toys", "short_container": "Toys"},
        {"type": WorkType.ARTICLE_JOURNAL, "publication_status": "submitted"},
        {"subtitle": r"A \emph{Guide}"},
        {"title": "Why Moss?", "subtitle": "A Guide"},
        {"title": "The <i> and </i> tags &amp; $x_i$"},
        {"extra": "PMID: 7\nAnd a sentence.", "citation_note": "Series: B"},
        {"extra": "Shelf: Moss and ferns", "citation_note": "Moss"},
        {"date": Date(2031, season=1, until=Date(2032))},
        {"date": Date(2031, words="05/04/2031")},
    ],
)
def test_fields_that_share_a_variable_come_back_apart(values):
    citation = Citation(**{"type": WorkType.BOOK, "title": "Moss", **values})
    assert read(written(Paper(1, "toy1", citation))).citation == citation


def test_the_released_keys_are_written_as_before():
    item = written(accepted(subtitle="A Guide", arxiv="3101.00001", pdf_url="https://example.org/a.pdf"))
    assert (item["title"], item["container-title-short"]) == ("Moss Grows on n Stones: A Guide", "ToyConf")
    assert item["custom"] == {
        "title": "Moss Grows on $n$ Stones: A Guide",
        "subtitle": "A Guide",
        "venue": "ToyConf",
        "decision": "oral",
        "arxiv": "3101.00001",
        "pdf": "https://example.org/a.pdf",
    }


def test_an_edit_replaces_what_the_file_said():
    item = MOSS | {
        "author": [{"family": "Exampel", "non-dropping-particle": "van"}],
        "volume": 1,
        "event": "A",
    }
    item |= {"issued": {"raw": "2031-05"}, "keyword": "b;a", "shelf": [1], "page": "3–4"}
    paper = edited(paper_of(item), authors=(Author("Moth"),), volume="7", event="", year=2032)
    paper = replace(edited(paper, **{"other:shelf": "top"}), tags=(Tag("c"),))
    assert written(paper) == MOSS | {
        "citation-key": "moss",
        "author": [{"family": "Moth"}],
        "volume": "7",
        "issued": {"date-parts": [[2032]]},
        "keyword": "c",
        "shelf": "top",
        "page": "3–4",
        "custom": {"tags": ["c"]},
    }


@pytest.mark.parametrize("id", ["http://example.org/items/AB12", 7])
def test_an_id_that_cannot_be_a_key_is_kept_beside_the_key(id):
    once = written(paper_of(MOSS | {"id": id}))
    assert (once["id"], once["custom"]) == ("toy1", {"original-id": id})
    assert written(paper_of(once)) == once


def test_a_submitted_article_keeps_its_type_and_container():
    item = MOSS | {"type": "article-journal", "container-title": "Toys", "status": "submitted"}
    paper = paper_of(item)
    assert paper.citation.decision is Decision.SUBMITTED
    assert written(paper) == item | {"citation-key": "moss", "custom": {"decision": "submitted"}}
    assert written(edited(paper, decision=Decision.REJECTED))["type"] == "document"


NOTED = MOSS | {
    "note": "PRIVATE words\nPMID: 7\nTodo: PRIVATE",
    "annote": "PRIVATE too",
    "keyword": "PRIVATE",
}


def test_the_users_words_in_a_note_leave_only_with_notes():
    item = written(paper_of(NOTED | {"abstract": "<p>PRIVATE</p>"}), ExportOptions(False, False, False))
    assert item["note"] == "PMID: 7"
    assert "PRIVATE" not in json.dumps(item)


def test_a_changed_note_goes_to_annote():
    item = written(replace(paper_of(NOTED), note="Second thoughts"))
    assert (item["note"], item["annote"]) == ("PMID: 7", "Second thoughts")
    assert "annote" not in written(replace(paper_of(NOTED), note=""))


def test_an_unchanged_note_stays_a_note_beside_other_changes():
    item = written(replace(edited(paper_of(NOTED), extra="Shelf: 4"), highlights=(Highlight("moss"),)))
    assert (item["note"], item["annote"]) == (
        "Shelf: 4\nPRIVATE words\nTodo: PRIVATE",
        "PRIVATE too\n\n> moss",
    )


def test_a_note_in_the_citation_is_printed_and_stays_apart_from_the_users():
    item = written(accepted(citation_note="Second printing", note="Mine"))
    record = read(item)
    assert (item["note"], record.citation.citation_note, record.note) == ("Second printing",) * 2 + ("Mine",)


def test_a_value_that_pandoc_would_refuse_is_not_written_back(tmp_path):
    item = MOSS | {
        "ISSN": ["1234-5679", "2345-6789"],
        "editor": "Ida Sample",
        "volume": {"a": 1},
        "type": "toy",
    }
    exported = written(paper_of(item | {"issued": {"date-parts": [[None]]}}))
    assert (exported["ISSN"], exported["type"]) == ("1234-5679, 2345-6789", "document")
    assert exported["custom"].keys() == {"volume", "type", "issued"}
    (tmp_path / "refs.json").write_text(json.dumps([exported]), encoding="utf-8")
    assert "Sample" in run(tmp_path, "pandoc", "--from=csljson", "--to=biblatex", "refs.json")


def test_pandoc_sets_rich_text_dates_and_roles(tmp_path):
    paper = accepted(
        title=r"\emph{Bryum} in CO\textsubscript{2}",
        subtitle="A Guide",
        date=Date(2031, 5, words="Whitsun 2031"),
        original_date=Date(1485, is_approximate=True),
        translators=(Author("Moth", "Ada"),),
    )
    (tmp_path / "refs.json").write_text(text_of(ExportFormat.CSL_JSON, paper), "utf-8")
    (tmp_path / "paper.md").write_text("---\nnocite: '@*'\n---\n", encoding="utf-8")
    printed = run(tmp_path, "pandoc", "-C", "--bibliography=refs.json", "--wrap=none", "paper.md")
    for words in ("<em>Bryum</em> in CO<sub>2</sub>: A Guide", "(1485) 2031.", "Ada Moth"):
        assert words in printed


@pytest.mark.parametrize(("parts", "date"), [([None, 5, 14], None), ([2031, None, 4], Date(2031))])
def test_a_gap_in_a_date_does_not_shift_its_other_parts(parts, date):
    assert read(MOSS | {"issued": {"date-parts": [parts]}}).citation.date == date
