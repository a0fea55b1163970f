from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from longlist.formats.fields.export_marks import GUESS
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from tests.formats.invented import EVERYTHING, accepted, listed
from tests.formats.planned import AWKWARD, awkward_group, reading_group
from tests.formats.reading_aids import papers


def shown(contents, options=None):
    text = write(contents, ExportFormat.MARKDOWN_TABLE, options).text
    page = BeautifulSoup(MarkdownIt("commonmark").enable("table").render(text), "lxml")
    headers = [cell.text for cell in page.select("th")]
    return [dict(zip(headers, row.select("td"), strict=True)) for row in page.select("tbody tr")], text


def test_the_table_has_the_plan_and_the_columns_and_no_private_note():
    (first, _, guess), text = shown(reading_group())
    assert {header: cell.get_text("\n") for header, cell in first.items()} == {
        "Title": "Moss Grows on n Stones",
        "Authors": "Ida Sample, Tom Fern",
        "Year": "2031",
        "Venue": "ToyConf",
        "Section": "Week 1",
        "Section date": "2031-03-12",
        "Presenter": "Ida",
        "Required or optional": "required",
        "Dataset": "Stones, wet",
        "Accuracy": "-86.25",
        "Code released": "✓",
        "Title (own column)": "Not the title",
        "Notes (own column)": "=1+1",
        "Remark": "Skip the proofs",
        "Section description": "Room 4, at noon.\nBring a *question*.",
    }
    assert first["Accuracy"]["style"] == "text-align:right"
    assert guess["Title"].text.endswith("(title is a guess)")
    assert "PRIVATE" not in text
    assert shown(reading_group(), EVERYTHING)[0][0]["Note"].text == "PRIVATE"


def test_a_plain_list_has_no_empty_columns():
    assert list(shown(listed(accepted()))[0][0]) == ["Title", "Authors", "Year", "Venue"]


def test_no_text_leaves_its_cell_or_becomes_markup():
    rows, text = shown(awkward_group(), EVERYTHING)
    assert len(rows) == len(AWKWARD)
    assert {line.count("|") for line in text.splitlines()} == {len(rows[0]) + 1}
    assert not any(cell.select("img, script") for row in rows for cell in row.values())
    assert rows[-4]["Presenter"].text == "[a] | b c $|x|$ and $\\|y\\|$"


def test_the_table_imports_as_its_papers_and_a_guess_stays_one():
    first, _, guess = papers(write(reading_group(), ExportFormat.MARKDOWN_TABLE).text, "table.md")
    assert (first.citation.title, first.citation.year) == ("Moss Grows on n Stones", 2031)
    assert (first.section, str(first.plan.date), first.plan.presenter) == ("Week 1", "2031-03-12", "Ida")
    assert [cell[:2] for cell in first.plan.cells] == [("Title", "Not the title"), ("Notes", "=1+1")]
    assert first.citation.others() == {"Dataset": "Stones, wet", "Accuracy": "-86.25", "Code released": "✓"}
    assert (guess.citation.title, guess.citation.citation_note) == ("FernNet: a network of fronds", GUESS)
