"""Any field can be a column, and no cell is lost. All papers are invented."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given

from longlist.formats.fields import columns, rows
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.model.author import Author
from longlist.model.citation import FIELDS, Citation
from longlist.model.date import Date
from longlist.model.work_type import WorkType
from longlist.text.standing import container_of
from tests import strategies
from tests.formats import invented
from tests.formats.reading_aids import MOSS, names, notices, paper, papers, read, titles
from tests.formats.table.test_reader import table


def cited(**cells):
    return paper(table([["Title", *cells], ["Moss", *cells.values()]]), "x.csv").citation


def exported(*citations):
    listed = (replace(invented.paper(), citation=one, title_is_guess=not one.title) for one in citations)
    return write(invented.listed(*listed), ExportFormat.CSV, invented.EVERYTHING).text


@pytest.mark.parametrize("name", [name for name in FIELDS if name not in ("extra", "references")])
def test_a_field_is_known_by_its_label(name):
    assert columns.fields_for((FIELDS[name].label.upper(),)) == (name,)


@pytest.mark.parametrize(
    "header", ["Original place", "original-publisher-place", "origlocation", "originalPlace"]
)
def test_a_field_is_known_by_its_names_in_other_formats(header):
    assert cited(**{header: "Toyville"}).original_place == "Toyville"


def test_people_and_dates_are_read_in_any_role():
    citation = cited(Translator="Sample, Ida; Moth, Ada", urldate="2031-05-04")
    assert citation.translators == (Author("Sample", "Ida"), Author("Moth", "Ada"))
    assert citation.accessed == Date(2031, 5, 4)


def test_a_cell_that_no_field_takes_is_kept():
    citation = cited(Shelf="B2", DOI="ask Ida", Status="Included", Session="Poster 3", Name="Bryum", Empty="")
    assert (citation.doi, citation.chapter) == ("", "")
    assert citation.others() == {
        "Shelf": "B2",
        "DOI as given": "ask Ida",
        "Status": "Included",
        "Session": "Poster 3",
        "Name": "Bryum",
    }


def test_a_column_can_be_left_out_and_row_numbers_are():
    assert paper("Title,Shelf\nMoss,B2\n", columns=("title", "")).citation.others() == {}
    assert paper(",Title,Year\n0,Moss,2031\n").citation.others() == {}


def test_the_unknown_keys_of_a_json_record_are_kept():
    item = {
        "title": "Moss",
        "journal": {"name": "Toys"},
        "seen": True,
        "marks": [1, 2.5],
        "ids": {"a": 1},
        "no": None,
    }
    citation = paper(json.dumps([item])).citation
    assert citation.container == "Toys"
    assert citation.others() == {"seen": "true", "marks": "1; 2.5", "ids": '{"a": 1}'}


def test_a_second_column_fills_the_gaps_of_the_first():
    assert [
        names(one) for one in papers("Title,Author full names,Authors\nA,Ida Sample,Sample I.\nB,,Moth A.\n")
    ] == [
        ["Ida Sample"],
        ["A. Moth"],
    ]


@pytest.mark.parametrize(
    ("cells", "date"),
    [
        ({"Year": "2031", "Date": "2031-05-04"}, "2031-05-04"),
        ({"Date": "4 May 2031"}, "2031-05-04"),
        ({"Year": "2031-05"}, "2031-05"),
        ({"Year": "2031", "Month": "5.0", "Day": "4"}, "2031-05-04"),
        ({"Year": "2031", "Month": "may"}, "2031-05"),
        ({"Year": "2031", "Publication Date": "MAY 4"}, "2031-05-04"),
        ({"Year": "2031", "Publication Date": "MAY-JUN"}, "2031-05/2031-06"),
        ({"Year": "2031", "Publication Date": "SPR"}, "2031-21"),
        ({"Year": "2031", "Date": "May-31"}, "2031-05"),
        ({"Year": "2031", "Date": "47972"}, "2031-05-04"),
        ({"Year": "2031", "Date": "05/04/2031"}, "2031"),
        ({"Year": "2031", "Date": "2030-12-01"}, "2031"),
        ({"Year": "2031", "Month": "13"}, "2031"),
    ],
)
def test_a_date_is_as_exact_as_the_row_says(cells, date):
    assert cited(**cells).date.edtf == date


def test_a_date_that_contradicts_the_year_is_kept():
    assert cited(Year="2031", Published="2030-12-01").others() == {"Published": "2030-12-01"}


@pytest.mark.parametrize(("other", "date"), [("25/04/2031", "2031-04-05"), ("4/25/2031", "2031-05-04")])
def test_the_other_dates_of_a_column_say_whether_the_day_comes_first(other, date):
    assert papers(f"Title,Date\nA,05/04/2031\nB,{other}\n")[0].citation.date.iso == date


def test_a_reference_without_a_title_arrives():
    text = 'Title,Authors,Journal,Volume,Pages\n,"Sample, Ida",Toy Lett.,12,345\n,,,7,\n'
    (record,), ((line, _),) = read(text)
    assert (record.citation.title, record.citation.container, line) == ("", "Toy Lett.", 3)
    assert paper(json.dumps([{"authors": ["Ida Sample"], "journal": "Toy Lett."}])).citation.authors


def test_a_csl_item_without_a_title_arrives():
    item = {"id": "a", "type": "article-journal", "container-title": "Toy Lett.", "volume": "12"}
    assert [one.citation.volume for one in papers(json.dumps([item, item]))] == ["12", "12"]


def test_na_is_an_empty_cell():
    first, second = papers(
        "Title,Authors,Year,DOI,Tags,Abstract\n"
        f'Moss,"Ada Moth, Di Wang",2031,NA,NA,NA\nNA,NA,NA,NA,,"{MOSS}"\n'
    )
    assert (names(first), first.abstract, first.tags) == (["Ada Moth", "Di Wang"], "", ())
    assert (first.citation.others(), second.citation) == ({}, Citation())


def test_na_can_be_a_title_or_a_surname():
    records = papers('Title,Authors\nNA,"NA, Ida"\nNa,Na\n')
    assert (titles(records), [names(one) for one in records]) == (["NA", "Na"], [["Ida NA"], ["Na"]])


def test_a_titles_html_becomes_markup():
    assert titles(papers("Title,Year\n<i>Bryum</i> &amp; CO<sub>2</sub>,2031\n")) == [
        r"\emph{Bryum} & CO\textsubscript{2}"
    ]


def test_the_export_adds_columns_only_for_what_its_papers_have():
    released = (
        "Key,Title,Title is a guess,Authors,Year,Venue,Type,Publication title,Volume,Issue,Pages,Publisher,"
        "DOI,arXiv,OpenReview,URL,PDF,Code,Decision,Section,Remark,Tags,Status,Starred,Note,Highlights,Abstract"
    )
    plain = Citation("Moss", year=2031, type=WorkType.ARTICLE_JOURNAL)
    assert exported(plain).splitlines()[0] == released
    more = plain.changed(type=WorkType.ARTICLE_NEWSPAPER, date=Date(2031, 5), **{"other:Shelf": "B2"})
    header, _, row = csv.reader(io.StringIO(exported(plain, more)))
    assert ",".join(header) == f"{released},CSL type,Date,Shelf"
    assert (row[6], row[-3:]) == ("article", ["article-newspaper", "2031-05", "B2"])


@given(strategies.citations(others=("owner", "Title", "Section", "=sum", "year")))
def test_every_field_comes_back_from_the_export(citation):
    if citation.type in rows.NUMBERED and citation.issue == citation.number:
        citation = citation.changed(issue="")  # their Issue column may repeat the number
    (back,), problems = read(exported(citation), "x.csv")
    assert problems == []
    assert back.citation == citation.changed(container=container_of(citation))


def test_the_sections_of_an_exported_list_are_not_taken_for_fields():
    text = "Key,Title,Title is a guess,Section,Remark\nk,Moss,,Week 1,Start here\n"
    assert paper(text).citation.values().keys() == {"title", "type"}
    assert (paper(text).section, paper(text).remark, notices(text)) == ("Week 1", "Start here", [])


@pytest.mark.parametrize(
    "header",
    [
        "Reviewer's comments",
        "Reading notes",
        "Remarks",
        "Comment 2",
        "Notes (mine)",
        "Comments from Tom",
        "notes_AB",
        "Anmerkungen",
        "Private",
    ],
)
def test_a_column_of_the_users_own_words_is_a_private_note(header):
    record = paper(f"Title,{header}\nMoss,Dull\n")
    assert (record.note, record.citation.others()) == ("Dull", {})


@pytest.mark.parametrize("header", ["EndNote id", "Notebook", "Commentary on"])
def test_a_header_that_only_looks_like_a_note_is_a_field(header):
    assert paper(f"Title,{header}\nMoss,7\n").citation.others() == {header: "7"}


def test_an_object_of_which_a_field_takes_only_the_name_is_kept():
    citation = paper('[{"title": "Moss", "publisher": {"name": "Toy Press", "city": "Toyville"}}]').citation
    assert (citation.publisher, "Toyville" in citation.others()["publisher as given"]) == ("Toy Press", True)


def test_semantic_scholar_has_some_fields_one_level_down():
    item = {"title": "Moss", "externalIds": {"DOI": "10.1000/toy", "PubMed": "123", "CorpusId": 9}}
    citation = paper(json.dumps([item | {"journal": {"name": "Toys", "volume": "7"}}])).citation
    assert (citation.doi, citation.pmid, citation.container, citation.volume) == (
        "10.1000/toy",
        "123",
        "Toys",
        "7",
    )
    assert citation.others() == {"CorpusId": "9"}


@pytest.mark.parametrize("values", [{"issue": "2"}, {"number": "TR 7"}, {"issue": "2", "number": "TR 7"}])
def test_a_reports_issue_and_number_come_back_apart(values):
    report = Citation("Moss", type=WorkType.REPORT, **values)
    assert paper(exported(report), "x.csv").citation == report


def test_a_second_column_of_other_authors_is_kept():
    record = paper('Title,Authors,Author full names,Group Authors\nMoss,Moth A.,"Moth, Ada",Moss Group\n')
    assert (names(record), record.citation.others()) == (["Ada Moth"], {"Group Authors": "Moss Group"})


def test_embases_major_terms_are_tags_too():
    record = paper(
        "TITLE,EMTREE MEDICAL INDEX TERMS (MAJOR FOCUS),EMTREE MEDICAL INDEX TERMS,LANGUAGE OF ARTICLE\n"
        "Moss,moss,stone,English\n"
    )
    assert (record.tags, record.citation.language) == (("moss", "stone"), "English")


@pytest.mark.parametrize(
    ("journal", "expected"), [("Corroded Toys", "article-journal"), ("CoRR", "document")]
)
def test_only_a_preprint_server_in_the_journal_column_implies_no_article(journal, expected):
    assert cited(Journal=journal).type == expected


@pytest.mark.parametrize("separator", [", ", "; "])
def test_a_long_cell_of_keywords_is_not_cut(separator):
    terms = tuple(f"moss {number} (wet, dry)" for number in range(2000))
    assert paper(f'Title,Keywords\nMoss,"{separator.join(terms)}"\n').tags == terms
