"""Reads the cells of an Excel workbook as text, through openpyxl."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any, BinaryIO, NamedTuple
from zipfile import ZipFile

from lxml import etree  # type: ignore[import-untyped]
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from longlist.formats.documents.converted import SHEET_CELLS
from longlist.model.errors import InputError

_DAYS = range(10_000, 100_000)  # as Excel counts them: from 1927, so that none can be a year
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"((?:[^"]|"")*)"\s*\)|[,;)])', re.IGNORECASE)


class Cell(NamedTuple):
    text: str = ""
    link: str = ""
    is_bold: bool = False
    is_number: bool = False
    as_date: str = ""  # what a number stands for if it is a date that has lost its format


Rows = dict[int, dict[int, Cell]]
"""The cells that hold something, by row and column from 1."""


class Sheet(NamedTuple):
    name: str
    rows: Rows
    is_hidden: bool


def sheets_in(stream: BinaryIO) -> list[Sheet]:
    """Those that are not empty. A formula gives the value that was saved with it."""
    with warnings.catch_warnings(action="ignore"):  # about the features that openpyxl could not save
        # Any other mode makes an object for each cell of a merged or linked range, however large.
        reader = ExcelReader(stream, read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
        sheets = []
        for sheet in reader.wb.worksheets:
            ranges = list(_links_and_merges(reader.archive, parts[sheet.title]))
            rows = _rows(sheet)
            _apply(ranges, rows)
            sheets.append(Sheet(sheet.title, dict(sorted(rows.items())), sheet.sheet_state != "visible"))
    return [sheet for sheet in sheets if sheet.rows]


def _rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows: Rows = {}
    area = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        area += len(row) + 1
        if area > SHEET_CELLS:
            raise InputError(f"A sheet spans more than the limit of {SHEET_CELLS:,} cells.")
        for cell in row:
            if cell.value is not None and cell.data_type != "e" and (text := _text(cell)):
                is_day = type(cell.value) is int and cell.value in _DAYS
                as_date = f"{sheet.parent.epoch + timedelta(cell.value):%Y-%m-%d}" if is_day else ""
                is_bold = bool(cell.font and cell.font.b)
                rows.setdefault(number, {})[cell.column] = Cell(
                    text, "", is_bold, cell.data_type == "n", as_date
                )
    return rows


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, date):
        return _date(value, cell.number_format)
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).replace("_x000D_", "").replace("_x005F_", "_").strip()


def _date(value: date, number_format: str) -> str:
    """As exact as the sheet shows it: Excel stores "May 2031" as the first of May."""
    shown = re.sub(r'\[.*?\]|".*?"', "", number_format.lower())
    if isinstance(value, datetime) and value.time() != time() and "h" in shown:
        return value.isoformat(" ", "seconds")
    return value.isoformat()[: 10 if "d" in shown else 7 if "m" in shown else 4]


class _Range(NamedTuple):
    cells: str  # such as "A2:A5"
    link: str = ""  # empty for merged cells
    text: str = ""


def _links_and_merges(archive: ZipFile, part: str) -> Iterator[_Range]:
    """openpyxl's read-only mode passes over these."""
    related = get_rels_path(part)  # type: ignore[no-untyped-call]
    targets = (
        {one.Id: one.Target for one in get_dependents(archive, related)}
        if related in archive.NameToInfo
        else {}
    )
    tags = ("{*}hyperlink", "{*}mergeCell", "{*}f", "{*}row")
    with archive.open(part) as source:
        for _, element in etree.iterparse(source, tag=tags, resolve_entities=False):
            name = etree.QName(element).localname
            if name == "mergeCell":
                yield _Range(element.get("ref"))
            elif name == "hyperlink" and (target := targets.get(element.get(_LINK_ID))):
                yield _Range(element.get("ref"), target)
            elif name == "f" and (found := _LINK_FORMULA.match(element.text or "")):
                yield _Range(element.getparent().get("r"), found[1], (found[2] or "").replace('""', '"'))
            element.clear()


def _apply(ranges: list[_Range], rows: Rows) -> None:
    """A cell that is merged downwards holds for each of its rows."""
    last = max(rows, default=0)
    for one in ranges:
        column, top, _, bottom = range_boundaries(one.cells)
        if not (column and top and bottom):
            continue
        first = rows.get(top, {}).get(column)
        if one.link:
            first = first or Cell(one.text or one.link)
            rows.setdefault(top, {})[column] = first._replace(link=one.link)
        elif first and first.text:
            for number in range(top + 1, min(bottom, last) + 1):
                if number in rows:
                    rows[number][column] = first
