import io
import zipfile
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest

from longlist.formats.reading import read_bytes
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write_file
from longlist.model.record import Record
from tests.formats.invented import EVERYTHING, accepted, listed
from tests.formats.planned import awkward_group, reading_group


def opened(contents, options=None):
    exported = write_file(contents, ExportFormat.EXCEL, options)
    book = openpyxl.load_workbook(io.BytesIO(exported.data))
    header, *rows = book.active.rows
    return book, [dict(zip((cell.value for cell in header), row, strict=True)) for row in rows], exported


def test_numbers_dates_links_and_choices_are_real():
    book, (first, second, guess), _ = opened(reading_group())
    sheet = book.active
    assert (first["Year"].value, first["Accuracy"].value, second["Accuracy"].value) == (2031, -86.25, 0)
    assert first["Section date"].value == datetime(2031, 3, 12)
    assert first["URL"].hyperlink.target == "https://example.org/top_k"
    assert (first["Title"].value, first["Title (own column)"].value) == (
        "Moss Grows on n Stones",
        "Not the title",
    )
    assert guess["Title"].value.endswith("(title is a guess)")
    assert "Note" not in first
    assert (sheet.title, sheet.freeze_panes, sheet.auto_filter.ref) == ("Moss group", "B2", sheet.dimensions)
    (rule,) = (one for one in sheet.data_validations.dataValidation if guess["Dataset"].coordinate in one)
    name, cells = rule.formula1.split("!")
    assert [cell.value for (cell,) in book[name.strip("'")][cells]] == ["Stones, wet", "Fronds"]


def test_text_stays_text():
    book, rows, _ = opened(awkward_group(), EVERYTHING)
    kinds = {cell.data_type for sheet in book for row in sheet.rows for cell in row}
    assert kinds <= {"s", "n", "d"}
    (formula,) = (row["=SUM(A1)"] for row in rows if row["Presenter"].value == "=2+3")
    assert (formula.value, formula.quotePrefix) == ("=2+3", True)


def test_a_number_that_excel_would_round_is_text():
    _, rows, _ = opened(reading_group(cells={"a": "12345678901234567890"}))
    assert rows[0]["Accuracy"].value == "12345678901234567890"


def test_a_cell_that_is_too_long_is_cut_with_a_notice():
    _, (row,), exported = opened(listed(accepted(note="moss " * 7000)), EVERYTHING)
    assert len(row["Note"].value) == 32_767
    assert list(map(str, exported.problems)) == [
        "sample2031moss1: “Note” in F2 was cut to 32,767 characters."
    ]


@pytest.mark.parametrize(
    ("title", "name"), [("'A/B: [c]?'", "A B c"), ("History", "Papers"), ("x" * 40, "x" * 31), ("", "Papers")]
)
def test_the_sheet_has_a_name_that_excel_allows(title, name):
    assert opened(replace(listed(), title=title))[0].active.title == name


def test_the_file_holds_no_time_so_the_same_list_gives_the_same_bytes():
    book, _, exported = opened(reading_group())
    assert book.properties.created.year == book.properties.modified.year == 1980
    with zipfile.ZipFile(io.BytesIO(exported.data)) as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}
    assert exported.data == write_file(reading_group(), ExportFormat.EXCEL).data


def test_the_plan_comes_first_and_prints_one_page_wide():
    book, (row, *_), _ = opened(reading_group())
    sheet = book.active
    assert list(row)[:6] == [
        "Title",
        "Section",
        "Section date",
        "Presenter",
        "Required or optional",
        "Dataset",
    ]
    assert sheet.sheet_properties.pageSetUpPr.fitToPage and sheet.print_title_rows == "$1:$1"
    assert (sheet.page_setup.orientation, sheet.page_setup.fitToHeight) == ("landscape", 0)
    assert sheet.print_area.endswith(f"$A$1:${row['Venue'].column_letter}$4")


def test_the_description_has_a_sheet_that_an_import_takes_for_no_papers():
    book, _, exported = opened(replace(reading_group(), description="Room **4.12**\nAbstract\n=1+1"))
    lines = [cell.value for (cell,) in book["About this list"].rows]
    assert lines == ["Moss group", "Room 4.12", "Abstract", "=1+1"]
    found = list(read_bytes(exported.data, "a.xlsx"))
    before = read_bytes(opened(reading_group())[2].data, "a.xlsx")
    assert [one for one in found if isinstance(one, Record)] == [o for o in before if isinstance(o, Record)]
    assert any("description" in one.message for one in found if not isinstance(one, Record))
