"""Writes a list as an Excel workbook, through openpyxl."""

import datetime
import io
import math
import re
import textwrap
import zipfile
from collections.abc import Iterator, Sequence
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from longlist.formats.comparison import header_sheet
from longlist.formats.comparison.table import (
    LAST_IN_A_SHEET,
    Column,
    Holds,
    columns_of,
    filled,
    place_in_sheet,
)
from longlist.formats.fields import export_marks, facts, plans
from longlist.formats.fields.columns import LABELS
from longlist.formats.fields.tidying import one_line, printable
from longlist.formats.zipping import without_dates
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import TICKED, ColumnKind
from longlist.model.record import Problem
from longlist.text.links import link_of
from longlist.text.names import format_authors
from longlist.text.notes import note_to_plain
from longlist.text.plain import to_plain

# Excel's limits.
_CHARACTERS = 32_767
_DIGITS = 15
_LINKS = 65_530
_LINK_LENGTH = 2_079
_FIRST_DAY = datetime.date(1900, 3, 1)

_WIDEST = {
    Holds.TITLE: 45,
    Holds.SECTION: 20,
    Holds.AUTHORS: 28,
    Holds.LINK: 22,
    Holds.PROSE: 36,
    Holds.DESCRIPTION: 45,
    Holds.ABSTRACT: 80,
}  # in digits
_MOST_LINES = 5  # that a row shows, unless its title needs more
_NOT_PRINTED = (*LAST_IN_A_SHEET, "DOI", "Key")
_NO_TIME = datetime.datetime(1980, 1, 1)
_LINK_FONT = Font(name="Calibri", size=11, color="0563C1", underline="single")


def write(contents: Contents, options: ExportOptions) -> Iterator[bytes | Problem]:
    yield from plans.empty_sections_left_out(contents)
    columns = _columns(contents, options)
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = _sheet_name(contents.title)
    alignments = list(map(_alignment, columns))
    rows, links = [], 0
    for number, (section, item) in enumerate(contents.items(), 2):
        rows.append([_text(column, section, item) for column in columns])
        for at, (column, text) in enumerate(zip(columns, rows[-1], strict=True)):
            cell = _cell(sheet, number, at + 1)
            cell.alignment = alignments[at]
            if not _put(cell, column, text):
                cut = f"“{column.header}” in {cell.coordinate} was cut to {_CHARACTERS:,} characters."
                yield Problem(item.paper.key, None, cut)
            if (
                column.holds is Holds.LINK
                and 0 < len(text) <= _LINK_LENGTH
                and (links := links + 1) <= _LINKS
            ):
                cell.hyperlink, cell.font = text, _LINK_FONT
        yield b""
    if links > _LINKS:
        yield Problem("", None, f"A sheet holds {_LINKS:,} links, so the later URLs are only text.")
    _lay_out(sheet, columns, rows)
    _set_page(sheet, columns, len(rows))
    if (about := note_to_plain(contents.description)) and not _describe_list(book, contents.title, about):
        yield Problem("", None, f"A line of the description was cut to {_CHARACTERS:,} characters.")
    _describe_columns(book, columns, len(rows))
    yield _as_bytes(book, contents.title)


def _columns(contents: Contents, options: ExportOptions) -> list[Column]:
    """With what a program needs to tell the papers apart, Longlist's import among them."""
    # The title is no link itself, because LibreOffice does not wrap one.
    link = Column("URL", Holds.LINK, lambda _, item: link_of(item.paper.citation))
    doi = Column("DOI", Holds.VALUE, lambda _, item: item.paper.citation.doi)
    shown = *columns_of(contents, options), *filled([link], contents)
    return [
        *sorted(shown, key=lambda column: place_in_sheet(column.header)),
        *filled([doi], contents),
        Column("Key", Holds.VALUE, lambda _, item: item.paper.key),
        Column(LABELS["is_guess"], Holds.VALUE, lambda _, item: facts.guess_cell(item.paper)),
    ]


def _text(column: Column, section: Section, item: ExportedPaper) -> str:
    text, paper = column.text(section, item), item.paper
    if column.holds is Holds.TITLE:
        text = to_plain(text) + (f" {export_marks.AFTER_A_GUESS}" if facts.is_guess(paper) else "")
    elif column.holds is Holds.ABSTRACT:
        text = to_plain(text)
    elif column.holds is Holds.AUTHORS:
        text = format_authors(paper.citation.authors)
    return printable(text)


def _cell(sheet: Worksheet, row: int, column: int) -> Cell:
    cell = sheet.cell(row, column)
    assert isinstance(cell, Cell)  # nothing is merged
    return cell


def _put(cell: Cell, column: Column, text: str) -> bool:
    """Returns whether all of it fitted."""
    number = Decimal(text) if text and column.holds is Holds.YEAR else column.own.number(text)
    if number is not None and len(number.as_tuple().digits) <= _DIGITS and abs(number.adjusted()) < 300:
        cell.value = float(number)
        if found := re.fullmatch(r"-?\d*\.(\d{1,30})", text):  # 86.50 says more than 86.5
            cell.number_format = "0." + "0" * len(found[1])
    elif text and column.holds is Holds.DATE and (day := datetime.date.fromisoformat(text)) >= _FIRST_DAY:
        cell.value, cell.number_format = day, "yyyy-mm-dd"
    elif text:
        return _put_text(cell, text)
    return True


def _put_text(cell: Cell, text: str) -> bool:
    """Returns whether all of it fitted."""
    # Excel reads _x0041_ as A, and counts an emoji as two characters.
    units = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", printable(text)).encode("utf-16-le", errors="replace")
    cell.value = units[: 2 * _CHARACTERS].decode("utf-16-le", errors="ignore")
    cell.data_type = "s"  # openpyxl has made a formula of =1+1, and an error of #N/A
    if export_marks.guard_cell(text) != text:
        cell.quotePrefix = True  # so that it stays text when it is edited
    return len(units) <= 2 * _CHARACTERS


def _alignment(column: Column) -> Alignment:
    is_centred = column.own.kind is ColumnKind.TICK or column.holds in (Holds.YEAR, Holds.DATE)
    wraps = column.holds is not Holds.LINK
    return Alignment(horizontal="center" if is_centred else None, vertical="top", wrap_text=wraps)


def _lay_out(sheet: Worksheet, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
    font, fill = Font(name="Calibri", size=11, bold=True), PatternFill("solid", fgColor="E4E9F2")
    widths = []
    for at, column in enumerate(columns):
        cell = _cell(sheet, 1, at + 1)
        _put_text(cell, column.header)
        cell.font, cell.fill, cell.alignment = font, fill, Alignment(vertical="center", wrap_text=True)
        longest = max((len(row[at]) for row in rows), default=0)
        # The header shares its cell with the filter's button.
        header = max(map(len, textwrap.wrap(column.header, max(12, len(column.header) * 2 // 3))), default=0)
        widths.append(min(max(longest + 2, header + 5), _WIDEST.get(column.holds, 32)))
        sheet.column_dimensions[get_column_letter(at + 1)].width = widths[-1]
    for number, row in enumerate(rows, 2):
        lines = [
            sum(math.ceil(len(line) / (width - 2)) or 1 for line in text.split("\n"))
            for column, text, width in zip(columns, row, widths, strict=True)
            if column.holds is not Holds.LINK
        ]
        sheet.row_dimensions[number].height = min(15 * max(min(max(lines), _MOST_LINES), lines[0]) + 3, 409)
    sheet.row_dimensions[1].height = 33
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(rows) + 1}"


def _set_page(sheet: Worksheet, columns: Sequence[Column], papers: int) -> None:
    """One page wide. With addresses, abstracts and keys too, the type would be too small to read."""
    printed = next(at for at, column in enumerate(columns) if column.header in _NOT_PRINTED)
    sheet.print_area = f"A1:{get_column_letter(printed)}{papers + 1}"
    sheet.print_title_rows = "1:1"
    sheet.print_options.gridLines = True
    sheet.page_margins = PageMargins(left=0.4, right=0.4, top=0.5, bottom=0.5)
    _fit_to_width(sheet)


def _fit_to_width(sheet: Worksheet) -> None:
    sheet.page_setup.orientation = "landscape"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = 1, 0


def _describe_list(book: Workbook, title: str, description: str) -> bool:
    """On a sheet of its own, since programs expect the header in row 1. Returns whether all of it fitted."""
    sheet, fitted = book.create_sheet(header_sheet.ABOUT), True
    sheet.column_dimensions["A"].width = 100
    for row, line in enumerate((one_line(title), *description.splitlines()), 1):
        fitted &= _put_text(cell := _cell(sheet, row, 1), line)
        cell.alignment = Alignment(vertical="top", wrap_text=True)
    _cell(sheet, 1, 1).font = Font(name="Calibri", size=14, bold=True)
    _fit_to_width(sheet)
    return fitted


def _describe_columns(book: Workbook, columns: Sequence[Column], papers: int) -> None:
    """Choices come from cells, because a list within the rule itself holds no comma and 255 characters."""
    described = [(at, one) for at, one in enumerate(columns, 1) if one.own.uid or one.holds is Holds.PLAN]
    if not described:
        return
    hidden = book.create_sheet(header_sheet.NAME)
    hidden.sheet_state = "hidden"
    for place, (at, column) in enumerate(described, 1):
        own = column.own
        meant = LABELS["plan_presenter"] if column.header == plans.PRESENTER else column.header
        choices = (TICKED, "no") if own.kind is ColumnKind.TICK else own.choices
        texts = column.header, plans.own_header(own.name, own.kind) if own.uid else meant, *choices
        for row, text in enumerate(texts, 1):
            _put_text(_cell(hidden, row, place), text)
        if choices:
            source, target = get_column_letter(place), get_column_letter(at)
            cells = f"'{header_sheet.NAME}'!${source}${header_sheet.FIRST_CHOICE}:${source}${len(texts)}"
            rule = DataValidation(type="list", formula1=cells, allow_blank=True)
            rule.add(f"{target}2:{target}{max(papers + 1, 2)}")
            book.worksheets[0].add_data_validation(rule)


def _sheet_name(title: str) -> str:
    """Excel allows 31 characters, none of a few signs, no apostrophe at either end, and not "History"."""
    name = one_line(re.sub(r"[\\/?*:\[\]\ud800-\udfff\U00010000-\U0010ffff]", " ", title))[:31].strip(" '")
    taken = "", "history", header_sheet.NAME.lower(), header_sheet.ABOUT.lower()
    return "Papers" if name.lower() in taken else name


def _as_bytes(book: Workbook, title: str) -> bytes:
    """Without the time of the export, which `Workbook.save` would put into the properties and the zip."""
    book.properties.title, book.properties.creator = one_line(title)[:255], "Longlist"
    book.properties.created = book.properties.modified = _NO_TIME
    ExcelWriter(book, zipfile.ZipFile(saved := io.BytesIO(), "w")).save()
    return without_dates(saved)
