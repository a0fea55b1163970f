from dataclasses import replace

import bibtexparser
import pytest

from longlist.formats.input.input_file import Notice
from longlist.formats.reading import read_bytes
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write, write_file
from longlist.library import Library
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.searching import browsing, queries
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section, Selection
from longlist.model.paper import Status
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.fingerprint import fingerprint
from longlist.text.plain import to_plain
from tests.formats.invented import (
    AWKWARD_NAMES,
    EVERYTHING,
    HOSTILE,
    accepted,
    filled_with,
    guessed,
    hostile_contents,
    listed,
    paper,
    run,
    words_of,
)

READABLE = (
    ExportFormat.BIBTEX,
    ExportFormat.BIBLATEX,
    ExportFormat.RIS,
    ExportFormat.CSL_JSON,
    ExportFormat.CSV,
)
readable = pytest.mark.parametrize("format", READABLE)
NOTE = "=2+3 {see [[moss]], 50% of $\\alpha_i$\n\n- a@b.org\n  - nested\n\nThe end"


def back(format, contents, options=EVERYTHING):
    data = write_file(contents, format, options).data
    records = [one for one in read_bytes(data, f"export{format.suffix}") if not isinstance(one, Notice)]
    assert all(isinstance(record, Record) for record in records), records
    return records


def everything_in(library):
    return Selection("All", ids=tuple(queries.search(library, "").ids))


@readable
def test_a_full_record_comes_back_the_same(format):
    original = accepted(
        authors=AWKWARD_NAMES,
        tags=["safety", "a, b", "R&D; 100%"],
        note=NOTE,
        volume="7",
        issue="2",
        pages="3-14",
        publisher="Moss & Sons",
        doi="10.1000/a_b",
        arxiv="3101.00001",
        openreview="aB_c1",
        pdf_url="https://example.org/a%20b.pdf",
        code_url="https://example.org/code#x",
    )
    (record,) = back(format, listed(original))
    assert record.citation == original.citation
    assert (record.key, record.abstract, record.note) == (original.key, original.abstract, NOTE)
    assert record.tags == ("safety", "a, b", "R&D; 100%")


@readable
@pytest.mark.parametrize("status", Status)
def test_star_and_status_come_back(format, status):
    (record,) = back(format, listed(accepted(starred=True, status=status)))
    assert (record.starred, record.status) == (True, status)


@readable
def test_a_guess_comes_back_as_a_bare_abstract(format):
    (record,) = back(format, listed(guessed()))
    assert record.citation == Citation(venue="ToyConf", year=2031)
    assert (record.key, record.abstract, record.note) == (guessed().key, guessed().abstract, "")


@readable
def test_a_guess_without_its_abstract_still_says_so_in_the_next_export(format):
    (record,) = back(format, listed(guessed()), ExportOptions(abstracts=False))
    again = replace(paper(), citation=record.citation)
    assert write(listed(again), format).guesses == 1
    for other in ExportFormat:
        mark = {"csv": ",yes,", "xlsx": "<t>yes</t>"}.get(other, "guess")
        assert mark in words_of(listed(again), other), other


@readable
@pytest.mark.parametrize("decision", [Decision.REJECTED, Decision.WITHDRAWN])
def test_an_unpublished_paper_stays_unpublished(format, decision):
    (record,) = back(format, listed(accepted(decision=decision)))
    citation = record.citation
    assert (citation.decision, citation.venue, citation.container, citation.others()) == (
        decision,
        "ToyConf",
        "",
        {},
    )


@readable
def test_hostile_text_neither_adds_nor_loses_a_paper(format):
    assert [record.key for record in back(format, hostile_contents())] == [
        f"toy{number + 1}" for number in range(len(HOSTILE))
    ]


def test_importing_a_bib_and_exporting_again_changes_nothing():
    original = accepted(title="Tuning LoRA: α & $O(n^2)$", abstract=r"Up 7% and 8\% and $9\\%$.", note=NOTE)
    (record,) = back(ExportFormat.BIBTEX, listed(original))
    again = replace(original, citation=record.citation, abstract=record.abstract, note=record.note)
    assert write(listed(again), ExportFormat.BIBTEX, EVERYTHING) == write(
        listed(original), ExportFormat.BIBTEX, EVERYTHING
    )


@readable
def test_a_library_recognises_its_own_export_and_another_rebuilds_it(sample_library, tmp_path, format):
    def summary(library):
        papers = browsing.load(library, everything_in(library).ids)
        return [(p.key, p.title_is_guess, p.citation.venue, fingerprint(p.abstract)) for p in papers]

    before, file = summary(sample_library), tmp_path / f"all{format.suffix}"
    exporter.to_path(sample_library, everything_in(sample_library), format, EVERYTHING, file)
    importer.import_files(sample_library, [file])
    assert summary(sample_library) == before
    with Library(tmp_path / "other.longlist") as other:
        importer.import_files(other, [file])
        assert summary(other) == before


@pytest.mark.parametrize("name", ["dblp", "acl-mixed", "better-biblatex", "jabref-groups", "scopus", "pmlr"])
def test_a_real_bib_comes_back_out_equivalent(real_data, library, name):
    renamed = {
        "annotation": "comment",
        "author_keywords": "keywords",
        "journaltitle": "journal",
        "date": "year",
    }

    def fields(entry):
        named = {"-".join(field.key.lower().split()): field.value for field in entry.fields if field.value}
        return {renamed.get(name, name): value for name, value in named.items()}

    file = real_data / "formats" / f"{name}.bib"
    importer.import_files(library, [file])
    format = ExportFormat.BIBLATEX if name in ("better-biblatex", "jabref-groups") else ExportFormat.BIBTEX
    text = exporter.as_text(library, everything_in(library), format, EVERYTHING).text
    originals = bibtexparser.parse_string(file.read_text("utf-8")).entries_dict
    exported = [entry for entry in bibtexparser.parse_string(text).entries if entry.key in originals]
    assert len(exported) > 0.9 * (len(originals) - 1)
    for ours in exported:
        theirs = originals[ours.key]
        assert ours.entry_type == theirs.entry_type.lower()
        assert set(fields(theirs)) <= set(fields(ours)), ours.key
        for field in set(fields(theirs)) - {"author", "keywords", "abstract", "month"}:
            new, old = (fingerprint(to_plain(fields(entry)[field])) for entry in (ours, theirs))
            assert new == old, (ours.key, field)


@readable
@pytest.mark.parametrize(
    "note",
    [
        "Wards:\nER\nICU",
        "Wards:\n ER\nRecord 3\nXx  - a\nti  - b\nER  - \nTY  - JOUR\n  AI-based\nso-called\nER",
        "Questions\nRL - is it needed here?\nAB - testing",
        "On the citation key: use the old one\nCitation Key: moss31",
        "<div>My <b>own</b> &amp; only</div>",
    ],
)
def test_any_note_comes_back_as_written(format, note):
    (record,) = back(format, listed(accepted(note=note)))
    assert (record.key, record.note, record.abstract) == (accepted().key, note, accepted().abstract)


@pytest.mark.parametrize("format", [ExportFormat.RIS, ExportFormat.CSL_JSON, ExportFormat.CSV])
def test_an_abstract_in_html_comes_back_as_imported(format):
    (record,) = back(format, listed(accepted(abstract="<p>Moss &amp; <i>fern</i></p>")))
    assert record.abstract == "<p>Moss &amp; <i>fern</i></p>"


@readable
def test_a_sole_tag_with_semicolons_stays_one(format):
    assert back(format, listed(accepted(tags=["a;b;c"])))[0].tags == ("a;b;c",)


@pytest.mark.parametrize("format", [ExportFormat.RIS, ExportFormat.CSL_JSON, ExportFormat.CSV])
def test_a_thesis_keeps_its_school(format):
    (record,) = back(format, listed(paper(type=WorkType.THESIS, bibtex={"school": "Toy University"})))
    assert (
        "school = {Toy University}"
        in write(listed(replace(paper(), citation=record.citation)), ExportFormat.BIBTEX).text
    )


@pytest.mark.parametrize("format", [ExportFormat.RIS, ExportFormat.CSL_JSON])
def test_editors_are_names_and_not_tex(format):
    original = accepted(bibtex={"editor": r"M{\"u}ller, Zo\"e and {Moss and Fern \& Co} and others"})
    (record,) = back(format, listed(original))
    assert [editor.name for editor in record.citation.editors] == [
        "Zoë Müller",
        "Moss and Fern & Co",
        "others",
    ]


def test_pandoc_prints_a_list_of_authors_that_was_cut_short_with_et_al(tmp_path):
    text = write(listed(accepted(key="k", authors=AWKWARD_NAMES)), ExportFormat.CSL_JSON).text
    (tmp_path / "refs.json").write_text(text, "utf-8")
    (tmp_path / "paper.md").write_text("---\nnocite: '@*'\n---\n", encoding="utf-8")
    printed = run(tmp_path, "pandoc", "-C", "--bibliography=refs.json", "-tplain", "--wrap=none", "paper.md")
    assert ("et al." in printed, "others" in printed) == (True, False)


MARKED = {
    "author_keywords": "moss; secret",
    "mendeley-groups": "Thesis,Gossip",
    "mendeley-tags": "secret",
    "ranking": "rank4",
    "relevance": "relevant",
}


def test_imported_marks_are_left_out_with_the_tags():
    marked = accepted(bibtex=MARKED, tags=["moss", "secret"], starred=True)
    options = ExportOptions(tags=False)
    assert write(listed(marked), ExportFormat.BIBTEX, options) == write(
        listed(accepted()), ExportFormat.BIBTEX, options
    )


def test_a_removed_tag_list_or_star_does_not_come_back():
    item = ExportedPaper(accepted(bibtex=MARKED, tags=["Moss"]), lists=("Thesis",))
    (record,) = back(ExportFormat.BIBTEX, Contents("Moss", (Section("", (item,)),)))
    assert (record.tags, record.lists, record.starred) == (("Moss",), (("Thesis",),), False)
    assert record.citation.others() == {"author_keywords": "moss", "mendeley-groups": "Thesis"}


def test_ris_with_every_tag_is_known_for_longlists_own():
    full = replace(filled_with(1, "<p>1-2</p>"), status=Status.READ)
    for decision in (Decision.ORAL, Decision.REJECTED):
        citation = full.citation.changed(editors=AWKWARD_NAMES, decision=decision)
        (record,) = back(ExportFormat.RIS, listed(replace(full, citation=citation)))
        assert (record.abstract, record.status) == ("<p>1-2</p>", Status.READ)
