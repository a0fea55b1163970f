"""Every type and field goes out as BibTeX or BibLaTeX, compiles, and comes back."""

from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.organising import editing
from longlist.library.searching import queries
from longlist.model.author import Author
from longlist.model.citation import FIELDS, OTHER, Citation
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.export import ExportOptions, Selection
from longlist.model.fields import FieldKind
from longlist.model.paper import Paper, Status, Tag
from longlist.model.work_type import WorkType
from longlist.text.markup import parse
from tests.formats import reading_aids
from tests.formats.invented import EVERYTHING, listed, text_of, with_biber, with_bibtex
from tests.strategies import citations, texts, types

DIALECTS = (ExportFormat.BIBTEX, ExportFormat.BIBLATEX)
dialects = pytest.mark.parametrize("dialect", DIALECTS)
seeded = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
TAKEN_NAMES = sorted(
    {name for field in FIELDS.values() for name in field.bibtex.every_name + field.biblatex.every_name}
    | {"abstract", "comment", "annote", "keywords", "groups", "year", "month", "day", "datewords", "csltype"}
    | {"crossref", "xdata", "xref", "execute", "options", "other-title", "eprint", "eprinttype", "key"}
    | {"archiveprefix", "entrysubtype", "readstatus", "ranking", "arxiv"}
    | {"langid", "origlanguage", "pagination", "editortype", "gender"}
)


def back(citation, dialect):
    return reading_aids.paper(text_of(dialect, Paper(1, "k", citation)), "refs.bib").citation


def comparable(citation):
    """Markup has several spellings."""
    return {
        field.name: parse(value) if field.kind is FieldKind.MARKUP else value
        for field, value in citation.fields()
    }


def assert_is_kept(citation, returned):
    expected, found = comparable(citation), comparable(returned)
    # An entry has to say where the work appeared, and which degree a thesis was for.
    for name in ("container", "venue", "how_published"):
        if name not in expected and found.get(name) in (citation.venue, citation.container):
            found.pop(name, None)
    assert found == expected


@pytest.mark.parametrize("first", DIALECTS)
@pytest.mark.parametrize("second", DIALECTS)
@seeded
@given(citation=citations())
def test_every_field_comes_back_through_either_dialect_and_then_the_other(first, second, citation):
    once = back(citation, first)
    assert_is_kept(citation, once)
    assert comparable(back(once, second)) == comparable(once)


@dialects
@settings(seeded, max_examples=200)
@given(data=st.data(), names=st.lists(st.sampled_from(list(FIELDS)[:30]), max_size=4))
def test_a_record_with_few_fields_comes_back(dialect, data, names):
    citation = data.draw(citations(names, others=()))
    assert_is_kept(citation, back(citation, dialect))


@dialects
@seeded
@given(citation=citations(others=()), others=st.dictionaries(st.sampled_from(TAKEN_NAMES), texts, min_size=9))
def test_an_other_field_with_a_taken_name_neither_replaces_that_field_nor_is_lost(dialect, citation, others):
    citation = citation.changed(**{OTHER + name: text for name, text in others.items()})
    assert_is_kept(citation, back(citation, dialect))


@dialects
@pytest.mark.parametrize("name", TAKEN_NAMES)
def test_an_other_field_does_not_become_the_field_of_its_name(dialect, name):
    citation = Citation("Moss", type=WorkType.BOOK, **{OTHER + name: "Fern 7"})
    record = reading_aids.paper(text_of(dialect, Paper(1, "k", citation)), "refs.bib")
    assert (record.citation, record.abstract, record.note, record.tags) == (citation, "", "", ())


@dialects
@pytest.mark.parametrize(
    "entry_type", ["article", "inproceedings", "book", "phdthesis", "techreport", "misc"]
)
def test_fields_that_compete_for_a_name_all_come_back_whichever_the_user_removes(dialect, entry_type):
    families = (
        "address location venue",
        "number issue eid seriesnumber",
        "journal journaltitle booktitle",
        "school institution publisher",
    )
    for names in (some for family in families for n in (2, 3) for some in combinations(family.split(), n)):
        fields = ", ".join(f"{name} = {{Toy {name}}}" for name in names)
        whole = reading_aids.paper(f"@{entry_type}{{k, title = {{Moss}}, {fields}}}").citation
        assert {*whole.values().values()} >= {f"Toy {name}" for name in names}
        text = text_of(ExportFormat.BIBTEX, Paper(1, "k", whole))
        assert all(f"  {name} = {{Toy {name}}}," in text for name in names if name != "journaltitle")
        held = [name for name, value in whole.values().items() if value.startswith("Toy")]
        for citation in (whole, *(whole.changed(**{name: ""}) for name in held)):
            assert_is_kept(citation, back(citation, dialect))


@pytest.mark.parametrize(
    ("dialect", "event_name"), [(ExportFormat.BIBTEX, "location"), (ExportFormat.BIBLATEX, "venue")]
)
def test_the_publishers_place_and_the_events_each_have_a_name_of_their_own(dialect, event_name):
    """To biber, `address` and `location` are one field."""
    source = "@inproceedings{k, title = {Moss}, address = {Toyville}, location = {Toy Island}}"
    text = text_of(dialect, Paper(1, "k", reading_aids.paper(source).citation))
    assert [line for line in text.splitlines() if "Toy" in line] == [
        "  address = {Toyville},",
        f"  {event_name} = {{Toy Island}},",
    ]


@dialects
@pytest.mark.parametrize("name", ["venue", "container"])
def test_how_a_work_was_published_and_where_both_come_back(dialect, name):
    citation = Citation("Moss", type=WorkType.DOCUMENT, how_published="Toy Fair", **{name: "Toy Fair"})
    assert back(citation, dialect) == citation


@dialects
def test_other_fields_leave_the_users_own_alone(dialect):
    others = dict.fromkeys(("abstract", "comment", "keywords", "readstatus", "ranking"), "theirs")
    citation = Citation("Moss", type=WorkType.BOOK, **{OTHER + name: text for name, text in others.items()})
    marks = {"tags": (Tag("a"),), "status": Status.READ, "starred": True}
    paper = Paper(1, "k", citation, abstract="Ours.", note="Mine", **marks)
    record = reading_aids.paper(text_of(dialect, paper), "refs.bib")
    assert (record.abstract, record.note, record.tags) == ("Ours.", "Mine", ("a",))
    assert (record.status, record.starred) == (Status.READ, True)
    assert record.citation.others().keys() >= {"abstract", "comment", "keywords"}


@dialects
@seeded
@given(work_type=types)
def test_a_record_without_a_title_comes_back_without_one(dialect, work_type):
    citation = Citation(authors=(Author("Sample", "Ida"),), year=1485, type=work_type)
    assert back(citation, dialect) == citation


def of_every_type():
    """A paper of each type, each with a third of the fields, since biber crashes at a hundred in one."""
    by_kind = {
        FieldKind.PEOPLE: (Author("Schrödinger-Łoś", "Zoë"), Author("R&D Lab", is_organisation=True)),
        FieldKind.DATE: Date(2031, 5, 4, until=Date(2031, 6, 1)),
        FieldKind.DECISION: Decision.ACCEPTED,
        FieldKind.LINK: "https://example.org/~a_b?c=1&d=%20#e",
    }
    values = {name: by_kind.get(field.kind, "R&D 100% top_k #1 Łódź") for name, field in FIELDS.items()}
    values |= {OTHER + name: r"\input{canary} 5% a_b" for name in TAKEN_NAMES if name != "key"}
    thirds = [dict(list(values.items())[start::3]) for start in range(3)]
    return [
        Paper(id, f"k{id}", Citation(**thirds[id % 3] | {"type": work_type, "title": "Moss"}))
        for id, work_type in enumerate(filter(None, WorkType))
    ]


@pytest.mark.parametrize("style", ["plain", "plainnat"])
def test_every_type_and_every_field_compiles_with_bibtex(tmp_path, style):
    papers = of_every_type()
    bib = text_of(ExportFormat.BIBTEX, *papers)
    bbl, _ = with_bibtex(tmp_path, bib, style, r"\usepackage[numbers]{natbib}\usepackage{url}")
    assert bbl.count(r"\bibitem") == len(papers)


def test_every_type_and_every_field_compiles_with_biber(tmp_path):
    papers = of_every_type()
    assert with_biber(tmp_path, text_of(ExportFormat.BIBLATEX, *papers))[0].count(r"\entry{") == len(papers)


def test_biblatexs_options_and_related_entries_go_out_unless_they_would_stop_the_build(tmp_path):
    source = r"""@book{a, title = {A}, options = {useprefix=true}, related = {b}}
        @book{b, title = {B}, options = {\input{canary}}, related = {a, gone}}"""
    cited = {record.key: record.citation for record in reading_aids.papers(source)}
    text = text_of(ExportFormat.BIBLATEX, *(Paper(1, key, citation) for key, citation in cited.items()))
    assert "  options = {useprefix=true},\n  related = {b}," in text
    assert [record.citation for record in reading_aids.papers(text)] == [*cited.values()]
    assert r"\entry{b}" in with_biber(tmp_path, text)[0]


def test_a_catalogues_keywords_are_no_tags_and_stay_when_tags_are_left_out():
    paper = Paper(1, "k", Citation("Moss", subjects="a, b"), tags=(Tag("secret"),))
    text = write(listed(paper), ExportFormat.BIBTEX, ExportOptions(tags=False)).text
    assert ("keywords = {a, b}" in text, "secret" in text) == (True, False)


@dialects
def test_an_exported_volume_comes_back_beside_its_papers(dialect):
    volume = reading_aids.paper("@proceedings{v, title={Toy Conf}, year=2031}").citation
    paper = Paper(1, "a", Citation("A", year=2031, type=WorkType.PAPER_CONFERENCE, container="Toy Conf"))
    text = text_of(dialect, Paper(2, "v", volume), paper)
    assert "@proceedings{v," in text
    assert [record.citation for record in reading_aids.papers(text)] == [volume, paper.citation]


@pytest.mark.parametrize(
    ("entry", "dialect", "name"),
    [
        ("@article{a, journal={Old Letters}", ExportFormat.BIBTEX, "journal"),
        ("@article{a, journaltitle={Old Letters}", ExportFormat.BIBLATEX, "journaltitle"),
        ("@article{a, journal={Old Letters}, journaltitle={Old Letters}", ExportFormat.BIBTEX, "journal"),
        ("@inproceedings{a, booktitle={Old Conf}", ExportFormat.BIBTEX, "booktitle"),
        ("@inproceedings{a, journal={Old Conf}", ExportFormat.BIBLATEX, "booktitle"),
    ],
)
def test_an_edited_venue_reaches_the_bib(library, tmp_path, entry, dialect, name):
    file = tmp_path / "refs.bib"
    file.write_text(entry + ", title={Moss}, author={Sample, Ida}, year=2031}", encoding="utf-8")
    importer.import_files(library, [file])
    ids = tuple(queries.search(library, "").ids)
    editing.edit(library, ids[0], {"venue": "Moss & Fern"})
    text = exporter.as_text(library, Selection("All", ids=ids), dialect, EVERYTHING).text
    assert (f"  {name} = {{Moss \\& Fern}}," in text, "Old" in text) == (True, False)


def test_a_second_doi_is_kept():
    citation = reading_aids.paper("@book{a, title = {Moss}, doi = {10.5555/a, 10.5555/b}}", "a.bib").citation
    assert (citation.doi, citation.others()) == ("10.5555/a", {"doi": "10.5555/a, 10.5555/b"})
    assert back(citation, ExportFormat.BIBTEX) == citation
