"""Turns the sheets of an Excel workbook into one table, or into a list if they only have titles or links."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from longlist.formats.comparison.header_sheet import ABOUT, with_own_headers
from longlist.formats.documents.converted import Converted, as_literal
from longlist.formats.documents.sheets import Cell, Sheet, sheets_in
from longlist.formats.fields import columns, identifiers
from longlist.formats.fields.columns import SECTION_HEADERS
from longlist.model.errors import InputError
from longlist.text.venues import parse_heading

_LABEL = "Excel workbook"
_SECTION = columns.LABELS["list_section"]
_LINKS = ("url", "pdf_url", "code_url", "doi", "arxiv", "openreview")
_ROWS_ABOVE_A_HEADER = 20

Row = dict[tuple[str, int], str]
"""Cells by their header, and by how many columns before theirs have that header."""


def convert(stream: BinaryIO) -> Converted:
    sheets = with_own_headers(sheets_in(stream))
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    notices = [f"The hidden sheet “{sheet.name}” was left out." for sheet in sheets if sheet.is_hidden]
    if len(shown) > 1 and shown[1].name == ABOUT and all(len(row) == 1 for row in shown[1].rows.values()):
        notices.append(f"The list’s description, in the sheet “{shown.pop(1).name}”, is not imported.")
    named = [(sheet, header) for sheet in shown if (header := _header_row(sheet))]
    if named:
        used = [sheet for sheet, _ in named]
        rows = [row for sheet, header in named for row in _rows(sheet, header, is_section=len(named) > 1)]
        if not rows:
            raise InputError("The workbook has a header, but no papers below it.")
        found = Converted(_LABEL, table=_joined(rows, named[0][1]))
    elif all(len(row) == 1 for sheet in shown for row in sheet.rows.values()):
        used = shown
        plain = "\n\n".join(cell.text for sheet in shown for cell in _only_cells(sheet))
        found = Converted(_LABEL, plain, "\n".join(_as_list(shown)))
    else:  # the user says in the preview what its columns hold
        used = [max(shown, key=lambda sheet: len(sheet.rows))]
        found = Converted(_LABEL, table=_as_it_is(used[0]))
    reason = "it has no column named Title or Abstract"
    names = {sheet.name for sheet in used}
    notices += [f"The sheet “{one.name}” was left out: {reason}." for one in shown if one.name not in names]
    return found._replace(notices=tuple(notices))


def _header_row(sheet: Sheet) -> int:
    """0 if it has none."""
    first = {
        number: tuple(cell.text for cell in row.values())
        for number, row in islice(sheet.rows.items(), _ROWS_ABOVE_A_HEADER)
    }
    headers = [number for number, texts in first.items() if _is_header(texts)]
    return max(headers, key=lambda number: columns.count_known(first[number]), default=0)


def _is_header(texts: tuple[str, ...]) -> bool:
    """Beside a link, even "Paper" or "Name" is the title."""
    names = set(columns.fields_for(texts))
    return columns.is_header(texts) or ("title" in names and not names.isdisjoint(_LINKS))


def _rows(sheet: Sheet, header_row: int, *, is_section: bool) -> Iterator[Row]:
    """With what the sheet says apart from its cells: its name, its caption, its subheadings and its links."""
    used = sorted({column for number, row in sheet.rows.items() if number >= header_row for column in row})
    headers = tuple(" ".join(sheet.rows[header_row].get(column, Cell()).text.split()) for column in used)
    names = _fields_for(headers)
    caption = (
        cell.text for number, row in sheet.rows.items() if number < header_row for cell in row.values()
    )
    edition = next(filter(None, map(parse_heading, caption)), None)
    body = [row for number, row in sheet.rows.items() if number > header_row]
    has_subheadings = any(len(row) > 1 and not _first(row).is_bold for row in body)
    subheading = ""
    for row in body:
        if has_subheadings and len(row) == 1 and _first(row).is_bold and not _first(row).link:
            subheading = _first(row).text
            continue
        cells = [row.get(column, Cell()) for column in used]
        if tuple(cell.text for cell in cells) == headers:
            continue
        pairs = [
            (columns.LABELS[name] if name in columns.LIST_COLUMNS else header, _value(cell, name))
            for header, name, cell in zip(headers, names, cells, strict=True)
        ]
        for header, name, cell in zip(headers, names, cells, strict=True):
            if identifiers.link(cell.link) and cell.link != _value(cell, name) and name not in _LINKS:
                pairs.append(("Paper link" if name == "title" else f"{header} (link)", cell.link))
        if edition and edition.venue and not {"venue", "container"} & set(names):
            pairs.append(("Venue", f"{edition.venue} {edition.year or ''}".strip()))
        found = _numbered(pairs)
        parts = (sheet.name if is_section else "", subheading, found.get((_SECTION, 0), ""))
        if any(parts):
            found[_SECTION, 0] = " / ".join(filter(None, parts))
        yield found


def _fields_for(headers: tuple[str, ...]) -> list[str]:
    """A Topic or a Category makes sections too, unless abstracts or volumes show that this is no list."""
    names = list(columns.with_list_columns(headers))
    keys = list(map(columns.header_key, headers))
    sorted_by = next((keys.index(key) for key in SECTION_HEADERS if key in keys), None)
    if (
        sorted_by is not None
        and {"abstract", "volume"}.isdisjoint(names)
        and not columns.is_of_database(keys)
    ):
        names[sorted_by] = "list_section"
    return names


def _first(row: dict[int, Cell]) -> Cell:
    return row[min(row)]


def _value(cell: Cell, name: str) -> str:
    if name in _LINKS and identifiers.link(cell.link):
        return cell.link
    if name == "arxiv" and cell.is_number and re.fullmatch(r"\d{3,4}\.\d{1,5}", cell.text):
        # Excel has taken the id for a number, and dropped its zeros. Ids have had five digits since 2015.
        month, _, number = cell.text.partition(".")
        return f"{month:0>4}.{number.ljust(5 if int(month) > 1500 else 4, '0')}"
    return cell.as_date if name == "date" and cell.as_date else cell.text


def _numbered(pairs: Iterable[tuple[str, str]]) -> Row:
    seen, row = Counter[str](), {}
    for header, text in pairs:
        row[header, seen[header]] = text
        seen[header] += 1
    return row


def _joined(rows: Sequence[Row], header_row: int) -> str:
    """The header keeps its row, so that in a plain sheet a problem's line is its row."""
    keys = list(dict.fromkeys(key for row in rows for key in row))
    cells = ([row.get(key, "") for key in keys] for row in rows)
    return "\n" * (header_row - 1) + _csv([[header for header, _ in keys], *cells])


def _as_it_is(sheet: Sheet) -> str:
    """With a column of links after the others, for each that has any."""
    rows = sheet.rows.values()
    used = sorted({column for row in rows for column in row})
    linked = sorted(
        {column for row in rows for column, cell in row.items() if cell.link not in ("", cell.text)}
    )
    return _csv(
        [*(row.get(column, Cell()).text for column in used), *(row.get(at, Cell()).link for at in linked)]
        for row in rows
    )


def _csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def _only_cells(sheet: Sheet) -> list[Cell]:
    return [_first(row) for row in sheet.rows.values()]


def _as_list(sheets: Sequence[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        if len(sheets) > 1:
            yield f"\n## {sheet.name}\n"
        cells = _only_cells(sheet)
        has_subheadings = not all(cell.is_bold for cell in cells)
        for cell in cells:
            text = " ".join(cell.text.split())
            if identifiers.link(cell.link) and cell.link != text:
                yield f"- [{as_literal(text)}](<{cell.link}>)"
            else:
                yield f"\n### {text}\n" if has_subheadings and cell.is_bold else f"- {text}"
