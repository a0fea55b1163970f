"""A page or a Word document that Longlist wrote gives its papers, and nothing else as a paper."""

from dataclasses import replace

import pytest

from longlist.formats.reading import read_bytes
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write_file
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.record import Record
from longlist.text.plain import to_plain
from longlist.text.remarks import remark_to_plain
from tests.formats.invented import EVERYTHING, accepted, syllabus


def again(format, style="", contents=None):
    data = write_file(contents or syllabus(), format, replace(EVERYTHING, style=style)).data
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


def test_a_word_document_gives_formulas_and_unplaced_papers_back():
    titles = (
        r"Moss in $O(\sqrt{T})$ Days",
        r"$\tilde{O}(\frac{d^{2.5}}{\epsilon_1})$ and $\sqrt[3]{\log n}$ Stones",
        r"$\binom{n}{k}$ Ferns with $x_i^2 \in \{0,1\}$",
        r"An $n^{1+k}$ Bound for $\ell_1$ Lichen",
    )
    items = [ExportedPaper(accepted(id, title=title), title) for id, title in enumerate(titles, 1)]
    sections = Section("Further papers", tuple(items[:2])), Section("Not placed yet", tuple(items[2:]))
    found = again(ExportFormat.WORD, contents=Contents("Moss", sections))
    assert [to_plain(one.citation.title) for one in found] == list(map(to_plain, titles))
    assert [remark_to_plain(one.remark) for one in found] == list(map(to_plain, titles))
    assert [one.section for one in found[1:3]] == ["Further papers", "Not placed yet"]
