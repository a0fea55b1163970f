"""The web page, read with an HTML parser."""

import base64
import hashlib
import re
from dataclasses import replace

import bibtexparser
import pytest
from bs4 import BeautifulSoup

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ListColumn
from tests.formats.handout.invented_plan import PRIVATE, plan, with_text_everywhere
from tests.formats.invented import EVERYTHING, HOSTILE, accepted

ACTIVE = (
    "</title></style></pre></script><script>alert(1)</script>",
    '"><img src=x onerror=alert(1)><iframe src="https://example.org">',
    "javascript:alert(1)",
    "[a](javascript:alert(1)) ![b](https://example.org/b.png) <file:///etc/passwd>",
    r"$\text{<script>}\href{javascript:alert(1)}{x}$ \href{javascript:alert(1)}{y}",
    'https://example.org/"onmouseover="alert(1)',
    "{{ 7 * 7 }} {% include 'x' %}",
)


def parsed(contents, options=None, format=ExportFormat.PAGE):
    return BeautifulSoup(write(contents, format, options).text, "lxml")


def said(element):
    return " ".join(element.get_text().split())


def listed(*papers):
    return Contents("Papers", (Section("", tuple(map(ExportedPaper, papers))),))


def test_the_page_holds_the_plan():
    page = parsed(plan())
    assert said(page.title) == said(page.h1) == "Garden group"
    assert said(page.select_one(".summary")) == "2 papers · 1 required · 4 March to 11 March 2031"
    assert said(page.header.strong) == "weekly"
    assert [said(item) for item in page.select("nav li")] == [
        "Week 1: Moss Tuesday 4 March 2031 2 papers · Ada Lichen",
        "Week 2: Holiday Tuesday 11 March 2031 No papers",
        "Comparison Dataset, Accuracy, Code released",
    ]
    assert page.section.time["datetime"] == "2031-03-04"
    assert page.select_one(".about a")["href"] == "https://example.org/call"
    moss, fern = page.select("article")
    assert moss.h3.a["href"] == "https://example.org/top_k"
    assert said(moss.select_one(".byline")) == "Ida Sample, Tom Fern · ToyConf 2031 (oral)"
    assert said(moss.select_one(".facts")) == "Required Presented by Ada Lichen"
    assert list(moss.select_one(".remark").strings) == ["Skip the proofs.", "Bring a stone."]
    assert [said(link) for link in moss.select(".more > a")] == ["PDF", "Code"]
    assert moss.select_one("details.abstract:not([open]) math mfrac")
    assert "title is a guess" in said(fern.h3) and "guess" not in said(moss.h3)
    assert [[said(cell) for cell in row.find_all(["th", "td"])] for row in page.select("#comparison tr")] == [
        ["Paper", "Dataset", "Accuracy", "Code released"],
        ["Moss Grows on n Stones", "Pebbles", "86.50", "Yes"],
        ["FernNet: a network of fronds (title is a guess)", "", "", ""],
    ]


@pytest.mark.parametrize(
    "contents", [plan(), listed(accepted(1, key="a b"), accepted(2, key="a_b")), listed()]
)
def test_links_within_the_page_lead_somewhere_and_headings_skip_no_level(contents):
    page = parsed(contents, EVERYTHING)
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in page.select("a[href^='#']")} <= set(ids)
    levels = [int(heading.name[1]) for heading in page.find_all(re.compile(r"^h\d"))]
    assert levels.count(1) == 1 and set(levels) == set(range(1, max(levels) + 1))


@pytest.mark.parametrize("format", [ExportFormat.PAGE, ExportFormat.RICH_TEXT])
def test_private_words_are_left_out_until_they_are_asked_for(format):
    assert "private" not in write(plan(), format).text
    everything = said(parsed(plan(), EVERYTHING, format))
    assert all(words in everything for words in (*PRIVATE, "(p. 3)", "Moss covers"))
    assert "Moss covers" not in write(plan(), format, ExportOptions(abstracts=False)).text


def test_bibtex_holds_only_the_record_whatever_else_is_included():
    fields = {"file": "/home/private/a.pdf", "owner": "private", "mynotes": "private", "volume": "7"}
    papers = (*plan().papers, accepted(3, bibtex=fields))
    *each, whole = (text.get_text() for text in parsed(listed(*papers), EVERYTHING).select(".bibtex pre"))
    assert whole == "\n".join(each) and "private" not in whole and "Moss covers" not in whole
    entries = bibtexparser.parse_string(whole).entries
    assert [entry.key for entry in entries] == [paper.key for paper in papers]
    assert "guessed" in entries[1]["note"] and entries[2]["volume"] == "7"


@pytest.mark.parametrize(
    "path",
    ["file:///home/private/a.pdf", r"C:\Users\private\a.pdf", "~/private.pdf", "internal-pdf://private"],
)
def test_a_link_that_is_a_path_is_in_neither_the_bibtex_nor_the_reference(path):
    papers = (
        accepted(url=path, pdf_url=path, how_published=path),
        accepted(2, url="ftp://example.org/moss.ps"),
    )
    page = parsed(listed(*papers), replace(EVERYTHING, style="apa"))
    assert "private" not in said(page.body)
    assert "ftp://example.org/moss.ps" in said(page.select(".byline")[1])


def test_what_bibtex_cannot_hold_is_reported():
    (problem,) = write(listed(accepted(title="苔 Moss")), ExportFormat.PAGE).problems
    assert problem.message.startswith("In its BibTeX: pdflatex cannot set")


@pytest.mark.parametrize("format", [ExportFormat.PAGE, ExportFormat.RICH_TEXT])
def test_a_style_puts_the_reference_in_place_of_the_authors(format):
    text = said(parsed(plan(), replace(format.defaults, style="ieee"), format).body)
    assert "[1] I. Sample and T. Fern" in text and "Ida Sample" not in text


@pytest.mark.parametrize("format", [ExportFormat.PAGE, ExportFormat.RICH_TEXT])
@pytest.mark.parametrize("text", [*ACTIVE, " ".join(HOSTILE)])
def test_text_stays_text_and_nothing_is_loaded(text, format):
    page = parsed(with_text_everywhere(text), EVERYTHING, format)
    assert not page.select("img, iframe, link, object, embed, form, base, svg, [src]")
    assert len(page.select("script")) == len(page.select("style")) == (format is ExportFormat.PAGE)
    assert not [name for element in page.find_all() for name in element.attrs if name.startswith("on")]
    assert all(re.match("https://|#", element["href"]) for element in page.select("[href]"))
    assert said(page.h1) == " ".join(re.sub("[\x00\x1b]", "", text).split())


def test_the_policy_allows_the_one_script_and_no_request():
    page = parsed(plan())
    policy = page.select_one("meta[http-equiv=Content-Security-Policy]")["content"]
    digest = base64.b64encode(hashlib.sha256(page.script.string.encode()).digest()).decode()
    assert policy.startswith("default-src 'none'") and f"script-src 'sha256-{digest}';" in policy
    assert not re.search(r"url\(|@import", page.style.string)
    assert not page.select("button")  # it would do nothing without the script
    assert write(plan(), ExportFormat.PAGE).text == write(plan(), ExportFormat.PAGE).text


def test_punctuation_stays_with_its_formula():
    abstract = parsed(listed(accepted(abstract=r"Take ($k^2$), so that $$a = b$$. Then"))).select_one(
        ".prose"
    )
    assert said(abstract.select_one(".tied")) == "(k2),"
    assert said(abstract.select_one(".displayed")) == "a=b."


def test_many_columns_become_several_tables_that_fit_a_sheet():
    columns = tuple(ListColumn(str(number), f"C{number}") for number in range(11))
    item = ExportedPaper(accepted(), cells={column.uid: f"v{column.uid}" for column in columns})
    page = parsed(Contents("Wide", (Section("", (item,)),), columns=columns))
    assert [len(table.select("td")) for table in page.select("table")] == [3, 4, 4]
    assert [said(cell) for cell in page.select("td")] == [f"v{number}" for number in range(11)]
