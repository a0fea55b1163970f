"""RIS keeps what it has a tag for. All records are invented."""

from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.searching import browsing, queries
from longlist.model.author import Author
from longlist.model.citation import FIELDS, IN_PERIODICALS, Citation
from longlist.model.export import Selection
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.standing import container_of
from tests import strategies
from tests.formats import invented, reading_aids

TYPES = [one for one in WorkType if one]
WITHOUT_A_TAG_IN_THE_TABLE = ("venue", "decision", "arxiv", "openreview", "pmid", "file")


def written(citation):
    return invented.text_of(ExportFormat.RIS, replace(invented.paper(), citation=citation))


def what_ris_keeps(citation):
    kept = {
        name: value
        for name, value in citation.values().items()
        if name in WITHOUT_A_TAG_IN_THE_TABLE or FIELDS[name].ris.names(citation.type)
    }
    if citation.type is WorkType.PATENT and "number" not in kept:  # all have SN
        kept |= {"isbn": "", "issn": ""}
    if citation.type in (WorkType.PAPER_CONFERENCE, *IN_PERIODICALS):
        kept.setdefault("container", citation.venue)
    if citation.venue == citation.short_container:  # both have J2
        kept["venue"] = ""
    return Citation(type=citation.type, **kept)


def assert_round_trip(citation):
    citation = what_ris_keeps(citation)
    back = reading_aids.paper(written(citation)).citation
    assert back.values() == citation.values()
    assert written(back) == written(citation)


@settings(max_examples=4, phases=[Phase.generate])  # shrinking a hundred fields takes minutes
@given(st.fixed_dictionaries({name: strategies.values_of(name) for name in FIELDS}))
def test_every_field_with_a_tag_comes_back_for_every_type(values):
    for work_type in TYPES:
        assert_round_trip(Citation(**values | {"type": work_type}))


@settings(max_examples=150)
@given(strategies.citations(others=()))
def test_any_choice_of_fields_comes_back(citation):
    assert_round_trip(citation)


def test_a_director_goes_out_as_the_author_and_comes_back_as_the_director():
    film = Citation("Moss", type=WorkType.MOTION_PICTURE, directors=(Author("Sample", "Ida"),))
    assert "AU  - Sample, Ida\n" in written(film)
    assert reading_aids.paper(written(film)).citation == film


@settings(max_examples=3, phases=[Phase.generate])  # each try needs a library
@given(strategies.citations(), st.fixed_dictionaries({name: strategies.values_of(name) for name in FIELDS}))
def test_a_library_finds_nothing_new_in_its_own_export(tmp_path_factory, some, every):
    unnamed = dict.fromkeys(("doi", "arxiv", "openreview", "pmid", "pmcid", "isbn"))  # or they are one paper
    records = [
        Record(one.changed(type=kind, title=f"{kind} {number}", **unnamed), tags=("moss",), note="Mine")
        for kind in TYPES
        for number, one in enumerate((some, Citation(**every)))
    ]
    file = tmp_path_factory.mktemp("ris") / "all.ris"
    with Library(file.with_suffix(".longlist")) as library:
        importer.import_records(library, "invented", [("invented", records)])
        everything = Selection("All", ids=tuple(queries.search(library, "").ids))

        def held():
            papers = browsing.load(library, everything.ids)
            return [
                (p.key, p.note, p.tags, p.citation.changed(container=container_of(p.citation)))
                for p in papers
            ]

        before = held()
        exporter.to_path(library, everything, ExportFormat.RIS, invented.EVERYTHING, file)
        report = importer.import_files(library, [file])
        assert (report.read, report.added, report.corrections, report.problems) == (len(records), 0, (), ())
        assert held() == before


@pytest.mark.parametrize("values", [{"genre": "Review"}, {"issn": "1234-5679 (Print)"}, {"year": 800}])
def test_what_another_programs_file_would_mean_otherwise_comes_back(values):
    article = Citation("Moss", type=WorkType.ARTICLE_JOURNAL, **values)
    assert reading_aids.paper(written(article)).citation == article


def test_a_databases_document_type_does_not_become_a_genre():
    patent = Citation("Moss", type=WorkType.PATENT, **{"other:document-type": "Patent"})
    assert "M3  -" not in written(patent)


@pytest.mark.parametrize("work_type", WorkType)
def test_nothing_goes_out_as_gen_which_zotero_takes_for_a_journal_article(work_type):
    assert not written(Citation("Moss", type=work_type)).startswith("TY  - GEN")


def test_a_preprint_is_a_manuscript_that_says_what_it_is():
    lines = written(Citation("Moss", type=WorkType.ARTICLE)).splitlines()
    assert {"TY  - MANSCPT", "M3  - Preprint", "M2  - Type: article"} <= set(lines)


def test_the_proceedings_are_in_c3_for_zotero_and_in_t2_for_the_rest():
    lines = written(Citation("Moss", type=WorkType.PAPER_CONFERENCE, container="Toy Papers")).splitlines()
    assert {"C3  - Toy Papers", "T2  - Toy Papers"} <= set(lines)


def test_italics_and_lowered_digits_go_out_as_html():
    citation = reading_aids.paper("TY  - JOUR\nTI  - <i>Bryum</i> and CO<sub>2</sub>\nER  - ").citation
    assert "TI  - <i>Bryum</i> and CO<sub>2</sub>\n" in written(citation)
    assert reading_aids.paper(written(citation)).citation == citation


def test_a_subtitle_joins_the_title():
    assert "TI  - Moss: A Field Guide\n" in written(Citation("Moss", subtitle="A Field Guide"))


def test_other_fields_that_came_from_ris_go_back_under_their_tags():
    lines = ["AD  - Toytown", "AD  - Mosston", "C4  - custom", "M3  - Review", "U1  - mine"]
    citation = reading_aids.paper("\n".join(["TY  - JOUR", "TI  - Moss", *lines, "ER  - "])).citation
    assert set(lines) <= set(written(citation).splitlines())
    assert reading_aids.paper(written(citation)).citation == citation


@pytest.mark.parametrize("name", ["zotero", "scopus", "ieee"])
def test_a_real_file_keeps_its_declared_fields(real_data, name):
    for record in reading_aids.papers((real_data / "formats" / f"{name}.ris").read_bytes()):
        back = reading_aids.paper(written(record.citation)).citation
        declared = [name for name in record.citation.values() if name in FIELDS]
        assert [back.get(name) for name in declared] == [record.citation.get(name) for name in declared]
