"""The Word document, as python-docx and pandoc read it."""

import datetime
import io
import shutil
import subprocess
import zipfile
from dataclasses import replace

import docx
import pytest

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write_file
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.paper import Highlight, Paper
from longlist.model.reading_list import Priority

MOSS = Paper(
    1,
    "sample2031moss",
    Citation("Moss in $L_2$", (Author("Sample", "Ada"),), "ToyConf", 2031, url="https://example.org/moss"),
    abstract=r"It grows as $\frac{\sqrt{n}}{(a+b)^2}$ and $\hat{x}_i^2$.",
    note="Dubious:\n\n3. too **wet**\n4. see [this](https://example.org/wet), not [that](file:///etc/motd)",
    highlights=(Highlight("It grows", comment="Does it?"),),
)
GUESSED = Paper(2, "ferns", Citation("Ferns"), title_is_guess=True, abstract="We count ferns.")
FIRST = ExportedPaper(MOSS, "Start here.", presenter="Ben", priority=Priority.REQUIRED, cells={"n": "86.50"})
LIST = Contents(
    "Plants",
    (
        Section("Week 1", (FIRST,), datetime.date(2031, 3, 4), "Small things."),
        Section("Week 2", (ExportedPaper(GUESSED),)),
        Section("Week 3"),
    ),
    "On **Tuesdays**.",
    columns=(ListColumn("n", "Height", ColumnKind.NUMBER),),
)


def saved(contents=LIST, options=None):
    return write_file(contents, ExportFormat.WORD, options).data


def styled(data):
    return [(each.style.name, each.text) for each in docx.Document(io.BytesIO(data)).paragraphs]


def all_parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return "".join(package.read(name).decode("utf-8") for name in package.namelist())


def test_the_plan_has_real_headings_links_and_a_table():
    data = saved(options=ExportOptions(abstracts=False, notes=False))
    assert styled(data)[2:-1] == [
        ("Normal", "On Tuesdays."),
        ("toc 1", "Week 1\tTuesday 4 March 2031"),
        ("toc 1", "Week 2"),
        ("toc 1", "Week 3"),
        ("Heading 1", "Week 1"),
        ("Date", "Tuesday 4 March 2031"),
        ("Normal", "Small things."),
        ("Heading 2", "Moss in L2"),
        ("Byline", "Ada Sample · ToyConf 2031"),
        ("Details", "Required · Presented by Ben"),
        ("Remark", "Start here."),
        ("Heading 1", "Week 2"),
        ("Heading 2", "Ferns"),
        ("Details", "Title guessed from the abstract"),
        ("Heading 1", "Week 3"),
        ("Heading 1", "Comparison"),
    ]
    document = docx.Document(io.BytesIO(data))
    (link,) = (link for each in document.paragraphs for link in each.hyperlinks if link.address)
    assert (link.address, link.runs[-1].font.subscript) == ("https://example.org/moss", True)
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [
        ["Paper", "Height"],
        ["Moss in L2", "86.50"],
        ["Ferns (title is a guess)", ""],
    ]
    assert document.sections[0].footer._element.xpath("//w:fldSimple/@w:instr") == ["PAGE"]


def test_by_default_it_names_no_note_no_person_and_no_time():
    data = saved()
    assert not any(words in all_parts(data) for words in ("Dubious", "Does it?", "python-docx", "2013-"))
    properties = docx.Document(io.BytesIO(data)).core_properties
    assert (properties.title, properties.author, properties.created) == ("Plants", "", None)
    assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {1980}
    assert data == saved()


def test_a_style_puts_a_reference_in_place_of_the_byline():
    found = dict(reversed(styled(saved(options=ExportOptions(style="ieee")))))
    assert found["Bibliography"].startswith("[1] A. Sample, “Moss in L2.”")
    assert "Byline" not in found


@pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")
def test_pandoc_reads_the_equations_and_the_note():
    command = ["pandoc", "--from=docx", "--to=markdown", "--wrap=none"]
    data = saved(options=ExportOptions())
    text = subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode("utf-8")
    formulas = text.replace(" ", "").replace(r"\left", "").replace(r"\right", "")
    assert r"$\frac{\sqrt{n}}{(a+b)^{2}}$" in formulas
    assert "{x}}_{i}^{2}$" in formulas
    assert "3.  too **wet**" in text
    assert "[this](https://example.org/wet), not" in text
    assert 'Target="file:' not in all_parts(data)
    assert "> It grows" in text


def test_each_list_in_a_note_has_numbers_of_its_own():
    items = (ExportedPaper(replace(MOSS, id=id, note="1. wet\n\n- dry")) for id in (1, 2))
    data = write_file(Contents("Moss", (Section("", tuple(items)),)), ExportFormat.WORD, ExportOptions()).data
    document = docx.Document(io.BytesIO(data))
    used = document.element.xpath("//w:numId/@w:val")
    numbering = document.part.numbering_part.element
    kinds = [numbering.xpath(f"w:num[@w:numId={each}]/w:abstractNumId/@w:val") for each in used]
    assert len(set(used)) == 4 and kinds[:2] == kinds[2:] and kinds[0] != kinds[1]


def test_control_characters_markup_and_a_long_address_do_not_break_it():
    odd = "a\x00\x0b\x1b\ud800\uffff<w:p>&" + "b" * 300
    citation = Citation(odd, (Author(odd),), odd, url="https://example.org/" + "x" * 3000)
    paper = replace(
        MOSS, citation=citation, abstract=odd, note=odd, highlights=(Highlight(odd, comment=odd),)
    )
    item = ExportedPaper(paper, odd, presenter=odd, cells={"0": odd})
    columns = tuple(ListColumn(str(number), odd) for number in range(9))
    contents = Contents(odd, (Section(odd, (item,), description=odd),), odd, columns=columns)
    exported = write_file(contents, ExportFormat.WORD, ExportOptions())
    assert "<w:p>&bbb" in dict(styled(exported.data))["Remark"]
    assert ["too long for Word" in problem.message for problem in exported.problems] == [True]
    document = docx.Document(io.BytesIO(exported.data))
    assert [len(table.columns) for table in document.tables] == [8, 3]
    assert [page.page_width > page.page_height for page in document.sections] == [False, True]


def test_an_empty_list_is_a_title():
    assert styled(saved(Contents("Plants", ()))) == [("Title", "Plants"), ("Subtitle", "0 papers")]
