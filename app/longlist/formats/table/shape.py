"""Finds a table's separator and header, and guesses what unnamed columns hold."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from longlist.formats.dump.title_lines import authors_in
from longlist.formats.fields import cleaning, columns, identifiers
from longlist.formats.input import limits
from longlist.formats.input.options import ReadOptions
from longlist.formats.table import by_field, surplus

if TYPE_CHECKING:
    from _csv import Reader

_DELIMITERS = (",", "\t", ";", "|")
_ROWS = 60


@dataclass(frozen=True, slots=True)
class Shape:
    """How a table is laid out, judging by its start."""

    delimiter: str
    first_line: int  # where the rows of papers start
    headers: tuple[str, ...]  # empty without a header row
    rows: tuple[tuple[str, ...], ...]  # the first few
    is_named: bool  # whether the header names a title or an abstract
    is_regular: bool  # whether the rows agree on how many cells they have
    caption: str = ""  # the text above the header
    unnamed: range = range(0)  # the columns that the rows have and the header lacks
    is_by_field: bool = False  # whether each line is a field; `headers` and `rows` are then made from those

    @property
    def named_fields(self) -> tuple[str, ...]:
        names = columns.with_list_columns(self.headers)
        # The row numbers that pandas and R write say nothing about a paper.
        is_index = self.headers[:1] in (("",), ("Unnamed: 0",)) and all(map(str.isdigit, self.column(0)))
        return ("", *names[1:]) if is_index else names

    @property
    def width(self) -> int:
        return len(self.headers) or max(map(len, self.rows), default=0)

    def aligned(self, cells: Sequence[str]) -> list[str]:
        """The cells, with gaps for the unnamed columns if the row is as short as the header was."""
        at, missing = self.unnamed.start, len(self.unnamed)
        return [*cells[:at], *[""] * missing, *cells[at:]] if len(cells) == self.width - missing else [*cells]

    def column(self, index: int) -> list[str]:
        """The cells of this column in the first few rows, without the empty ones."""
        return [row[index] for row in self.rows if index < len(row) and row[index]]


class _Row(NamedTuple):
    line: int
    next_line: int
    cells: tuple[str, ...]


def reader_for(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> "Reader":
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def find_shape(head: str, options: ReadOptions) -> Shape:
    """The shape under the separator that makes the most sense of the text."""
    declared = re.match(r'\s*"?sep=(.)"?\n', head)
    chosen = options.delimiter or (declared[1] if declared else "")
    delimiters = [chosen] if chosen else _DELIMITERS
    usable = [delimiter for delimiter in delimiters if delimiter not in '"\n'] or [","]
    lines = [f"{line}\n" for line in head.split("\n", 2000)[:2000]]
    return max((_shape(lines, delimiter, options.has_header) for delimiter in usable), key=_plausibility)


def _plausibility(shape: Shape) -> tuple[int, bool, bool]:
    known_columns = columns.count_known(shape.headers) if shape.is_named else 0
    return known_columns, shape.is_regular, shape.is_regular and shape.delimiter == "\t"


def _first_rows(lines: list[str], delimiter: str) -> list[_Row]:
    reader = reader_for(lines, delimiter)
    rows: list[_Row] = []
    line = 1
    for cells in islice(reader, 10 * _ROWS):
        if any(map(str.strip, cells)) and not cells[0].startswith("sep=") and len(rows) < _ROWS:
            rows.append(_Row(line, reader.line_num + 1, tuple(cell.strip() for cell in cells)))
        line = reader.line_num + 1
    return rows


def _shape(lines: list[str], delimiter: str, has_header: bool | None) -> Shape:
    rows = _first_rows(lines, delimiter)
    if not rows:
        return Shape(delimiter, 1, (), (), is_named=False, is_regular=False)
    cells = tuple(row.cells for row in rows)
    if has_header is not False and (start := by_field.start_of(cells)) is not None:
        return _shape_by_field(rows[start:], delimiter)
    whole = cells[:-1] if len(cells) > 3 else cells  # the last may be cut by the end of the sample
    width, count = Counter(map(len, whole)).most_common(1)[0]
    is_regular = width > 1 and count >= max(2, 0.8 * len(whole))
    named = [
        index
        for index, row in enumerate(cells[:20])
        if has_header is not False and len(row) <= 2000 and columns.is_header(row)
    ]
    if named:
        at = max(named, key=lambda index: columns.count_known(cells[index]))
    else:
        # The table starts at the first row with more than one cell filled; a caption has one.
        at = next((index for index, row in enumerate(cells) if len(row) - row.count("") > 1), 0)
        if not (_reads_as_header(cells[at]) if has_header is None else has_header):
            return Shape(delimiter, rows[at].line, (), cells[at:], is_named=False, is_regular=is_regular)
    caption = "\n".join(" ".join(row).strip() for row in cells[:at])
    shape = Shape(
        delimiter,
        rows[at].next_line,
        cells[at],
        cells[at + 1 :],
        is_named=bool(named),
        is_regular=is_regular,
        caption=caption,
    )
    return _with_missing_columns(shape) if named and shape.width > 1 else shape


def _shape_by_field(rows: list[_Row], delimiter: str) -> Shape:
    found: list[tuple[int, by_field.Fields]] = list(by_field.records((row.line, row.cells) for row in rows))
    headers = tuple(dict.fromkeys(label for _, fields in found for label in fields))
    cells = tuple(tuple(fields.get(header, "") for header in headers) for _, fields in found)
    return Shape(delimiter, rows[0].line, headers, cells, is_named=True, is_regular=True, is_by_field=True)


def _with_missing_columns(shape: Shape) -> Shape:
    """The shape with unnamed columns, if most rows have the same number of cells more than the header."""
    width, count = Counter(map(len, shape.rows)).most_common(1)[0] if shape.rows else (0, 0)
    longer = [row for row in shape.rows if len(row) == width]
    is_usual = count >= 2 and count * 2 > len(shape.rows)
    if not is_usual or not any(any(row[shape.width :]) for row in longer):
        # Web of Science ends each row with a tab.
        rows = (row if any(row[shape.width :]) else row[: shape.width] for row in shape.rows)
        return replace(shape, rows=tuple(rows))
    at = surplus.missing_column(shape.headers, longer)
    unnamed = range(at, at + width - shape.width)
    shape = replace(
        shape, headers=(*shape.headers[:at], *[""] * len(unnamed), *shape.headers[at:]), unnamed=unnamed
    )
    return replace(shape, rows=tuple(tuple(shape.aligned(row)) for row in shape.rows))


def _reads_as_header(cells: tuple[str, ...]) -> bool:
    return all(len(cell) < 40 and len(cell.split()) < 5 and not cell.isdigit() for cell in cells)


def _looks_like_abstract(cell: str) -> bool:
    return len(cell) > 150 and cell.count(" ") > 20 and cell.count(";") * 15 < cell.count(" ")


def _looks_like_authors(cell: str) -> bool:
    authors = authors_in(cell)
    return bool(authors) and len(cell.split()) <= 3 * len(authors)


# In the order in which the fields get to choose a column.
_CELL_TESTS: dict[str, Callable[[str], object]] = {
    "abstract": _looks_like_abstract,
    "year": lambda cell: cell.isdigit() and cleaning.year(cell),
    "doi": identifiers.doi,
    "url": identifiers.link,
    "authors": _looks_like_authors,
    "title": lambda cell: 10 < len(cell) < 300 and " " in cell,
}


def guessed_fields(shape: Shape) -> tuple[str, ...]:
    """The field of each column, from its header or else from its cells, for the user to check."""
    names = list(shape.named_fields or [columns.KEPT] * shape.width)
    samples = {index: shape.column(index) for index, name in enumerate(names[:200]) if name == columns.KEPT}
    for name, test in _CELL_TESTS.items():
        if name in names or (shape.is_named and name not in ("abstract", "title")):
            continue
        fitting = [
            index
            for index, cells in samples.items()
            if cells
            and names[index] == columns.KEPT
            and sum(1 for cell in cells if test(cell)) >= 0.7 * len(cells)
        ]
        if fitting:
            longest = max(fitting, key=lambda index: median(map(len, samples[index])))
            names[longest] = name
    return tuple(names)
