import csv
import io
import json
import re

import pytest
import rispy
from markdown_it import MarkdownIt

from longlist.formats.registry import ExportFormat
from longlist.formats.snippets import snippet
from longlist.formats.writing import write
from longlist.model.export import Contents, ExportOptions, Snippet
from tests.formats.invented import (
    AWKWARD_NAMES,
    EVERYTHING,
    HOSTILE,
    accepted,
    guessed,
    hostile_contents,
    listed,
    paper,
    run,
    syllabus,
    text_of,
    words_of,
)

every_format = pytest.mark.parametrize("format", ExportFormat)


def html(markdown):
    return MarkdownIt("commonmark").render(markdown)


@every_format
def test_a_stand_in_title_is_marked_and_a_real_one_is_not(format):
    def marks(paper):
        text = words_of(listed(paper), format)
        return text.count({"csv": ",yes,", "xlsx": "<t>yes</t>"}.get(format, "guess"))

    assert marks(guessed()) > 0
    assert marks(accepted()) == 0


@pytest.mark.parametrize("format", [each for each in ExportFormat if each is not ExportFormat.REFERENCES])
def test_sections_remarks_and_annotations_are_carried_in_order(format):
    text = words_of(syllabus(), format)
    for words in ("Ida presents", "See ", "there are many", "How many?", "safety"):
        assert words in text
    assert text.index("Week 1: stones") < text.index("Week 2: fronds")
    assert text.index("Stones") < text.index("a network of fronds")


@pytest.mark.parametrize("format", ["bibtex", "biblatex", "markdown", "obsidian", "ris", "csl-json", "csv"])
def test_keys_and_the_notes_markdown_reach_other_programs_as_they_are(format):
    text = write(syllabus(), ExportFormat(format), EVERYTHING).text
    assert "See [[moss]] and $x_i$" in text and "> there are many" in text
    assert text.index("sample2031moss1") < text.index("toyconf2031fernnet2")


@every_format
@pytest.mark.parametrize(
    ("option", "words"),
    [("abstracts", "We count"), ("notes", "[[moss]]"), ("notes", "many?"), ("tags", "safety")],
)
def test_each_option_leaves_its_part_out(format, option, words):
    assert words not in words_of(syllabus(), format, ExportOptions(**{option: False}))


@pytest.mark.parametrize("format", [each for each in ExportFormat if each is not ExportFormat.CALENDAR])
def test_an_empty_list_exports(format):
    exported = write(Contents("Empty", ()), format)
    assert (exported.papers, exported.problems) == (0, ())
    assert format is not ExportFormat.CSL_JSON or json.loads(exported.text) == []


def test_markdown_reads_as_a_syllabus():
    page = html(write(syllabus(), ExportFormat.MARKDOWN).text)
    assert re.findall(r"<h(\d)>", page) == ["1", "2", "3", "2", "3"]
    assert "<p>Thursdays at noon.</p>" in page
    assert '<h3><a href="https://example.org/top_k">Moss Grows on' in page
    assert "<code>safety</code>" in page
    assert "We count" not in page


def test_a_note_of_many_lines_is_in_markdown_byte_for_byte():
    note = "First  \n\n- a_b * c\n\t- \\alpha <b>\n\n```py\nx = 1\n```"
    assert f"\n{note}\n" in text_of(ExportFormat.MARKDOWN, paper(note=note))


@pytest.mark.parametrize("note", ["```\ncode", "~~~~\ncode", "<!-- to do", "<pre>\nx", "<?php"])
def test_an_unclosed_block_in_a_note_does_not_swallow_the_next_paper(note):
    assert "<h2>Toy Paper 2</h2>" in html(text_of(ExportFormat.MARKDOWN, paper(1, note=note), paper(2)))


def test_imported_text_makes_no_html_image_or_script_link_in_markdown():
    contents = hostile_contents()
    contents = Contents(contents.title, contents.sections)
    page = html(write(contents, ExportFormat.MARKDOWN, ExportOptions(notes=False)).text)
    assert "<img" not in page
    assert page.count("<h3>") == len(HOSTILE)
    assert "javascript" not in text_of(
        ExportFormat.MARKDOWN, paper(url="javascript:x()", pdf_url="javascript:y")
    )


def test_text_cannot_start_a_record_in_ris():
    assert len(rispy.loads(write(hostile_contents(), ExportFormat.RIS).text)) == len(HOSTILE)


@pytest.mark.parametrize("note", ["=2+3", "+1", "- a list", "@x", "\t=1", " =1"])
def test_a_spreadsheet_shows_a_formula_as_text(note):
    (row,) = csv.DictReader(io.StringIO(text_of(ExportFormat.CSV, paper(note=note))))
    assert row["Note"] == f"'{note}"


@pytest.mark.parametrize("format", [ExportFormat.CSL_JSON, ExportFormat.BIBTEX, ExportFormat.BIBLATEX])
def test_pandoc_cites_from_the_export(tmp_path, format):
    papers = [accepted(note="PRIVATE\ntitle: x", authors=AWKWARD_NAMES[:3]), guessed(key="toy:conf//2")]
    (tmp_path / f"refs{format.suffix}").write_text(text_of(format, *papers), "utf-8")
    (tmp_path / "paper.md").write_text(snippet(papers, Snippet.PANDOC), encoding="utf-8")
    flags = ("--citeproc", "--fail-if-warnings", "--wrap=none", "--to=plain")
    printed = run(tmp_path, "pandoc", *flags, f"--bibliography=refs{format.suffix}", "paper.md")
    for words in ("Moss and Fern Lab", "van der Exampel", "Proceedings of the Toy Conference", "FernNet"):
        assert words in printed
    assert format.is_bib or "guess" in printed.lower()  # pandoc's default style prints no BibTeX note
    assert "PRIVATE" not in printed


def test_snippets_cite_the_selection():
    papers = [accepted(title="Moss"), guessed(key="a--b")]
    assert snippet(papers, Snippet.CITE) == r"\cite{sample2031moss1,a--b}"
    assert snippet(papers, Snippet.PANDOC) == "[@sample2031moss1; @{a--b}]"
    assert snippet(papers[:1], Snippet.LINK) == "[Moss](https://example.org/top_k)"
    assert snippet(papers, Snippet.LINK).endswith("\n- FernNet: a network of fronds *(title is a guess)*")
    assert snippet(papers, Snippet.BIBTEX).startswith("@inproceedings{sample2031moss1,\n")
