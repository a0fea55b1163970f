"""What every handout makes of the user's own words, and of the words that are Longlist's."""

import io
from dataclasses import replace

import docx
import pytest
from bs4 import BeautifulSoup

from longlist.formats.handout.plain_text import plain_text
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write, write_file
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.list_column import ListColumn
from longlist.text.remarks import remark_to_plain
from tests.formats.handout.invented_plan import plan
from tests.formats.invented import accepted

LITERAL = "costs $5 and $10, is **not** <b>bold</b>"
WORDS = rf"$O(\sqrt{{n}})$ {LITERAL}"
ITEM = ExportedPaper(accepted(title="Moss", pdf_url="https://example.org/a.pdf"), WORDS, cells={"c": WORDS})
GROUP = Contents("Moss", (Section("Not placed yet", (ITEM,), None, WORDS),), columns=(ListColumn("c", "C"),))


def parsed(contents, format):
    return BeautifulSoup(write(contents, format).text, "lxml")


@pytest.mark.parametrize(
    "text", [LITERAL, "$5-$10", r"\$x\$", "$$", "$$$ or $$$", "$ https://e.org/a_b $", r"C:\new {a} -- $"]
)
def test_what_is_no_formula_stays_as_it_was_typed(text):
    assert remark_to_plain(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Cost ($) and gain ($)",
        "Budget $5k, an hour is US$ 9",
        "$5 (10% off) or 7$",
        "$$ or $$",
        "set $HOME/x:$PATH first",
    ],
)
def test_money_and_variables_keep_their_dollar_signs(text):
    assert remark_to_plain(text) == text


def test_short_formulas_need_no_command():
    assert "$" not in remark_to_plain("$k$-means, the $n$th, $O(n)$, $2xy$, $$ a + b $$ and $|x|$")


def test_formulas_are_set_in_descriptions_remarks_and_cells_and_nothing_else_is():
    page = parsed(GROUP, ExportFormat.PAGE)
    for place in page.select_one(".about"), page.select_one(".remark"), page.td:
        assert place.select_one("math msqrt") and place.get_text().endswith(LITERAL)
    for text in (
        parsed(GROUP, ExportFormat.RICH_TEXT).get_text(),
        plain_text(GROUP, ExportFormat.PAGE.defaults),
    ):
        assert text.count(f"O(√n) {LITERAL}") == 3
    body = docx.Document(io.BytesIO(write_file(GROUP, ExportFormat.WORD).data)).element.body
    assert len(body.xpath("//m:rad")) == "".join(body.xpath("//w:t/text()")).count(LITERAL) == 3


def test_readers_see_further_papers_and_no_line_that_only_says_pdf():
    word = docx.Document(io.BytesIO(write_file(GROUP, ExportFormat.WORD).data))
    mail = parsed(GROUP, ExportFormat.RICH_TEXT)
    for lines in [one.text for one in word.paragraphs], [one.get_text() for one in mail.select("h2, p")]:
        assert "Further papers" in lines and "Ida Sample, Tom Fern · ToyConf 2031 (oral) · PDF" in lines
    alone = write(replace(GROUP, title="Moss – Not placed yet"), ExportFormat.PAGE).text
    assert "Moss – Further papers" in alone and "Not placed" not in alone


def test_the_page_has_no_decision_in_its_bibtex_and_counts_the_rows_that_a_phone_hides():
    page = parsed(plan(), ExportFormat.PAGE)
    assert "decision" in write(plan(), ExportFormat.BIBTEX).text
    assert "decision" not in page.select_one("footer pre").get_text()
    assert [row.a.get_text() for row in page.select("tr.blank")] == ["FernNet: a network of fronds"]
    assert page.select_one(".unlisted").get_text() == "Nothing is filled in for 1 paper."
