"""CSV and TSV as spreadsheets, databases and people write them."""

import csv
import io

import pytest

from longlist.model.decision import Decision
from tests.formats.reading_aids import FERN, MOSS, names, notices, paper, papers, read, titles

HEADER = ["Title", "Authors", "Year", "Abstract"]
ROWS = [
    ['Moss, "Ferns"; Café', "Ida Sample; Tom Test", "2031", MOSS],
    ["Fronds", "Test, Zoë", "2030", f"{FERN}\nMore."],
]


def table(rows, delimiter=",", **how):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **how).writerows(rows)
    return text.getvalue()


CLEAN = table([HEADER, *ROWS])
SAVED = {
    "clean": CLEAN,
    "semicolons": table([HEADER, *ROWS], ";"),
    "tabs in UTF-16": table([HEADER, *ROWS], "\t").encode("utf-16"),
    "bars": table([HEADER, *ROWS], "|"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "a declared separator": "sep=;\n" + table([HEADER, *ROWS], ";"),
    "all quoted": table([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "other letter case": table([[" TITLE ", "author(s)", "publication_year", "abstract"], *ROWS]),
    "a title above": table([["My search, March", "", "", ""], [], HEADER, *ROWS]),
    "blank rows": table([HEADER, [], ROWS[0], ["", "", "", ""], ROWS[1], []]),
    "the header again": table([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "an index column": table([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
    "years as fractions": CLEAN.replace(",2031,", ",2031.0,"),
}


@pytest.mark.parametrize("name", ["papers.csv", "pasted"])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_table_gives_the_same_papers_however_it_was_saved(content, name):
    records = papers(content, name)
    assert [(r.citation.title, str(r.citation.year), r.abstract) for r in records] == [
        (t, y, a) for t, _, y, a in ROWS
    ]
    assert [names(record) for record in records] == [["Ida Sample", "Tom Test"], ["Zoë Test"]]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('"Never closed,Ida Sample,2031,Text', "quotes do not pair up"),
        ("Moss, unquoted,Ida Sample,2031,Text", "5 cells, not 4"),
        (",,2031,", "no title, no abstract"),
        ("Total,,2,", "a total"),
        ("Exported today", "one cell"),
    ],
)
def test_a_bad_row_is_reported_with_its_line_and_the_rest_are_read(row, cause):
    records, problems = read(f'Title,Authors,Year,Abstract\nA,,,a\n{row}\nB,,,b\nC,,,"c, d"\n', "x.csv")
    assert titles(records) == ["A", "B", "C"]
    assert [(line, cause in message) for line, message in problems] == [(3, True)]


def test_quotes_in_an_unquoted_tab_separated_cell_are_text():
    assert titles(papers('title\tabstract\n"Moss" again\tText\nFern\tMore')) == ['"Moss" again', "Fern"]


def test_a_two_digit_year_is_not_guessed():
    (record,), problems = read("Title,Year\nMoss,31\n")
    assert record.citation.year is None
    assert "four digits" in problems[0][1]


@pytest.mark.parametrize("rows", [[["Titel", "Wer", "Jahr", "Text"], *ROWS], ROWS])
def test_unnamed_columns_are_never_guessed_silently_but_can_be_mapped(rows):
    records, ((_, message),) = read(table(rows), "x.csv")
    assert records == []
    assert "Choose the columns in the import preview" in message
    mapped = papers(table(rows), "x.csv", columns=("title", "", "year", "abstract"))
    assert [(r.citation.title, r.abstract) for r in mapped] == [(row[0], row[3]) for row in ROWS]


def test_an_abstract_under_an_unknown_header_is_pointed_out():
    _, problems = read(table([["Title", "Body"], ["Moss", MOSS]]), "x.csv")
    assert "“Body” may be the abstract" in problems[0][1]


def test_a_single_column_of_abstracts():
    assert [r.abstract for r in papers(table([["abstract"], [MOSS], [FERN]]), "x.csv")] == [MOSS, FERN]


def test_prose_with_commas_is_not_a_table():
    text = (
        "Moss grows, slowly, on stones.\n\nFerns grow, quickly, in shade.\n\nLichen grows, rarely, on glass."
    )
    assert len(papers(text)) == 3


def test_zotero_keeps_notes_tags_and_the_citation_key():
    header = [
        "Key",
        "Item Type",
        "Title",
        "Publication Title",
        "Extra",
        "Notes",
        "Manual Tags",
        "Automatic Tags",
    ]
    row = [
        "ABCD2345",
        "conferencePaper",
        "Moss",
        "Toy Conf",
        "Citation Key: moss31 DOI: 10.1000/x",
        "<p>Good</p>",
        "a; b",
        "c",
    ]
    record = paper(table([header, row]))
    assert (record.key, record.note, record.tags) == ("moss31", "Good", ("a", "b", "c"))
    assert (record.citation.type, record.citation.doi) == ("paper-conference", "10.1000/x")


def test_scopus_names_and_placeholders():
    header = [
        "Authors",
        "Author(s) ID",
        "Title",
        "Source title",
        "Page start",
        "Page end",
        "Abstract",
        "Document Type",
    ]
    record = paper(
        table(
            [
                header,
                [
                    "Sample I.B., van Test T.",
                    "1;2",
                    "Moss",
                    "Toys",
                    "3",
                    "7",
                    "[No abstract available]",
                    "Article",
                ],
            ]
        )
    )
    assert names(record) == ["I.B. Sample", "T. van Test"]
    assert (record.abstract, record.citation.pages, record.citation.type) == ("", "3-7", "article-journal")


def test_a_conference_sites_download_gives_its_papers_and_not_its_workshops():
    header = ["type", "name", "virtualsite_url", "speakers/authors", "abstract"]
    rows = [
        ["Poster", "Moss", "https://example.org/1", "Ida Sample, Tom Test", MOSS],
        ["Workshop", "Lunch", "", "", ""],
    ]
    record = paper(table([header, *rows]), "ICLR 2031 Events.csv")
    citation = record.citation
    assert (citation.venue, citation.year, citation.decision) == ("ICLR", 2031, Decision.POSTER)
    assert (citation.type, names(record)) == ("paper-conference", ["Ida Sample", "Tom Test"])


def test_only_an_accepted_row_is_proceedings():
    records = papers("title,venue,decision\nA,ICLR 2031,Accept (oral)\nB,ICLR 2031,Reject\nC,ICLR 2031,\n")
    assert [record.citation.type for record in records] == ["paper-conference", "document", "document"]


@pytest.mark.parametrize(
    ("venue", "decision"),
    [
        ("Interactive Learning @ ICML 2023 Oral", Decision.ORAL),
        ("Active Learning @ ICML 2023 Poster", Decision.POSTER),
        ("ICML 2023 Workshop on Posterior Inference", Decision.UNKNOWN),
        ("Oral Health 2023", Decision.UNKNOWN),
        ("Long Context @ ICML 2023", Decision.UNKNOWN),
        ("ICML 2023 spotlightposter", Decision.SPOTLIGHT),
        ("ICLR 2023 (oral presentation)", Decision.ORAL),
    ],
)
def test_the_words_of_a_venues_name_are_no_decision(venue, decision):
    assert paper(table([["Title", "Venue"], ["Moss", venue]]), "x.csv").citation.decision == decision


@pytest.mark.parametrize("status", ["Pending", "Rejected", "Accepted", "Active", "Highlight"])
def test_the_users_own_status_is_not_the_venues_decision(status):
    citation = paper(f"Title,Venue,Journal,Status\nMoss,JMLR,Toy Letters,{status}\n").citation
    assert (citation.decision, citation.type, citation.container) == ("", "article-journal", "Toy Letters")


def test_a_status_column_of_posters_and_rejections_is_the_venues():
    records = papers("title,venue,status\nA,ICLR 2031,Reject\nB,ICLR 2031,Poster\n")
    assert [record.citation.decision for record in records] == [Decision.REJECTED, Decision.POSTER]


@pytest.mark.parametrize(
    ("written", "doi"),
    [
        ("10/12/2020", ""),
        ("10/Dec/2020", ""),
        ("10/12", ""),
        ("10/b3kq", "10/b3kq"),
        ("(see 10.1000/abc).", "10.1000/abc"),
        ("[10.1000/abc](https://doi.org/10.1000/abc)", "10.1000/abc"),
        ("https://doi.org/10.1000/abc?utm=1", "10.1000/abc"),
        ("https://doi.org/10.1000%2Fabc#top", "10.1000/abc"),
        ("10.1000/S1(31)", "10.1000/S1(31)"),
        ("10.1000/(SICI)1(2031)4:1<2::AID-X>3.0.CO;2-#", "10.1000/(SICI)1(2031)4:1<2::AID-X>3.0.CO;2-#"),
    ],
)
def test_a_doi_is_taken_without_what_surrounds_it(written, doi):
    assert paper(table([["Title", "DOI"], ["Moss", written]]), "x.csv").citation.doi == doi


def test_a_paper_in_a_poster_session_is_read_and_other_events_are_counted():
    text = table(
        [
            ["type", "name", "virtualsite_url", "speakers/authors", "abstract"],
            ["Poster Session", "Moss", "", "Ida Sample", MOSS],
            ["Poster Session", "Poster Session 2", "", "", ""],
            ["Workshop", "Ferns for All", "", "Tom Test", FERN],
        ]
    )
    assert titles(papers(text, "x.csv")) == ["Moss"]
    ((_, message),) = notices(text, "x.csv")
    assert "1 of type “Poster Session”, 1 of type “Workshop”" in message


@pytest.mark.parametrize("header", ["Notes", "Extra"])
def test_a_sentence_about_keys_stays_in_the_note(header):
    record = paper(table([["Title", header], ["Moss", "citation key: use the old one"]]), "x.csv")
    assert (record.key, record.note) == ("", "citation key: use the old one")


def test_a_column_called_paper_holds_the_titles_beside_a_venue_or_a_year():
    rows = [["Lab reading"], [], ["Topic", "Paper", "Year"], ["Bogs", "Moss on Stones", "2031"]]
    assert titles(papers(table(rows), "lab.csv")) == ["Moss on Stones"]
