"""A page or a Word document that Longlist wrote gives its papers, and nothing else as a paper."""

from dataclasses import replace

import pytest

from longlist.formats.reading import read_bytes
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write_file
from longlist.model.record import Record
from tests.formats.invented import EVERYTHING, syllabus


def again(format, style=""):
    data = write_file(syllabus(), format, replace(EVERYTHING, style=style)).data
    found = list(read_bytes(data, f"moss{format.suffix}"))
    assert any("ask for a list file" in one.message for one in found if not isinstance(one, Record))
    return [one for one in found if isinstance(one, Record)]


def test_a_page_gives_its_records():
    moss, fern = again(ExportFormat.PAGE)
    assert (moss.key, moss.citation.authors[1].family) == ("sample2031moss1", "Fern")
    assert "guessed" in fern.citation.citation_note


@pytest.mark.parametrize("style", ["", "apa"])
def test_a_word_document_gives_sections_titles_links_and_remarks(style):
    moss, fern = again(ExportFormat.WORD, style)
    assert (moss.section, moss.remark, moss.citation.url) == (
        "Week 1: stones",
        "Ida presents",
        "https://example.org/top_k",
    )
    assert (fern.section, fern.citation.title) == ("Week 2: fronds", "FernNet: a network of fronds")
    assert "guessed" in fern.citation.citation_note
