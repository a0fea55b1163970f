"""What is put on the clipboard for an e-mail."""

from dataclasses import replace

from bs4 import BeautifulSoup

from longlist.formats.handout.plain_text import plain_text
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from tests.formats.handout.invented_plan import PRIVATE, plan
from tests.formats.invented import EVERYTHING


def test_rich_text_has_the_plan_in_the_readers_own_font_and_colours():
    html = write(plan(), ExportFormat.RICH_TEXT).text
    mail = BeautifulSoup(html, "lxml")
    assert [heading.get_text() for heading in mail.select("h1, h2, h3")] == [
        "Garden group",
        "Week 1: Moss",
        "Moss Grows on n Stones",
        "FernNet: a network of fronds (title is a guess)",
        "Week 2: Holiday",
        "Comparison",
    ]
    assert mail.h3.a["href"] == "https://example.org/top_k"
    for words in ("Tuesday 4 March 2031", "Required · Presented by Ada Lichen", "Bring a stone.", "86.50"):
        assert words in mail.get_text()
    assert not any(word in html for word in ("color", "font-family", "<style", "<math"))


def test_plain_text_writes_addresses_out():
    text = plain_text(plan(), replace(ExportFormat.RICH_TEXT.defaults, abstracts=True))
    assert "Week 1: Moss\n------------\nTuesday 4 March 2031\nIn room 2" in text
    assert (
        "Moss Grows on n Stones\n"
        "Ida Sample, Tom Fern · ToyConf 2031 (oral)\n"
        "Required · Presented by Ada Lichen\n"
        "Skip the proofs.\nBring a stone.\n"
        "Dataset: Pebbles\nAccuracy: 86.50\nCode released: Yes\n"
        "https://example.org/top_k\nPDF: https://example.org/moss.pdf\nCode: https://github.com/toy/moss\n\n"
        "Moss covers 1/n of each stone. See our code <https://github.com/toy/moss>.\n"
    ) in text
    assert "fronds (title is a guess)" in text and "private" not in text
    assert all(words in plain_text(plan(), EVERYTHING) for words in PRIVATE)
