"""Reads CSV and TSV: one paper a row, with a broken row costing only itself."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from longlist.formats.fields import cleaning, columns, export_marks, publication, row_dates, row_plans, rows
from longlist.formats.fields.named_files import with_named_files
from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.formats.json_records import conference_site
from longlist.formats.table import by_field, surplus
from longlist.formats.table.shape import Shape, find_shape, guessed_fields
from longlist.formats.table.splitting import rows_of
from longlist.model.citation import FIELDS
from longlist.model.errors import InputError
from longlist.model.fields import FieldKind
from longlist.model.names import list_name_for
from longlist.model.record import Problem, Record
from longlist.text.venues import Heading, edition_in, parse_heading

_TOTAL = re.compile(r"(?:grand |sub)?totals?:?(?: \d+)?|sum", re.IGNORECASE)
_MAP_THEM = "Choose the columns in the import preview, or name them Title and Abstract."
_UNMATCHED = "Unmatched cells"


class _Row(NamedTuple):
    line: int
    names: tuple[str, ...]  # what each cell holds
    cells: list[str]
    headers: tuple[str, ...]

    def cell(self, name: str) -> str:
        """Empty if the table has no column for this field, or the row stops short of it."""
        return self.cells[self.names.index(name)].strip() if name in self.names[: len(self.cells)] else ""


def read(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    shape = find_shape(source.head, options)
    source.label = "Tab-separated table" if shape.delimiter == "\t" else "CSV table"
    names = options.columns or shape.named_fields
    if not options.columns:
        yield from _doubts(source, shape, names)
    elif not {"title", "abstract", "authors"} & set(names):
        raise InputError("Choose a column for the title, the abstract or the authors.")
    names = _with_decisions((*names, *[""] * shape.width)[: shape.width], shape)
    is_programme = "virtualsite_url" in map(str.lower, shape.headers)
    heading = next(filter(None, map(parse_heading, shape.caption.split("\n"))), Heading())
    if is_programme and not heading.venue:
        heading = edition_in(source.name)
    edition = Heading(options.venue or heading.venue, options.year or heading.year)
    is_list = any(shape.column(at) for at, name in enumerate(names) if name in columns.LIST_COLUMNS)
    # A workbook without abstracts is a reading list that somebody keeps, and not a database's export.
    own_list = ((list_name_for(source.name),),) if source.document and "abstract" not in names else ()
    other_events = Counter[str]()
    for row in (_rows_by_field if shape.is_by_field else _rows_by_column)(source, shape, names):
        if isinstance(row, Problem):
            yield row
            continue
        record = with_named_files(rows.record(row.names, row.cells, row.headers, edition), source.path)
        kind, year = row.cell("type"), row.cell("year")
        if is_programme and kind and not conference_site.is_paper(kind, record):
            other_events[kind] += 1
        elif not (rows.is_paper(record) or (record.key and "is_guess" in names)):
            yield source.problem(row.line, f"This row was skipped: {rows.NO_PAPER}")
        elif _TOTAL.fullmatch(record.citation.title or record.abstract) and not record.citation.authors:
            yield source.problem(row.line, "This row was skipped: it is a total, not a paper.")
        else:
            if any(map(str.isdigit, year)) and not record.citation.year:
                message = f"The year {cleaning.quoted(year)} was left out: write it with four digits."
                yield source.problem(row.line, message)
            if (day := row.cell("plan_date")) and not row_plans.day_in(day):
                message = f"The date {cleaning.quoted(day)} is no certain day, so the section did not get it."
                yield source.problem(row.line, f"{message} Write it as 2031-03-12.")
            is_bare = not (record.abstract or record.citation.authors or record.key or record.lists)
            if own_list and not record.lists:
                yield replace(record, line=row.line, lists=own_list, from_list=True)
            else:
                yield replace(record, line=row.line, from_list=is_list and is_bare)
    if other_events:
        yield source.notice(None, conference_site.left_out(other_events))


def _rows_by_column(source: InputFile, shape: Shape, names: tuple[str, ...]) -> Iterator[_Row | Problem]:
    headers = tuple(map(export_marks.unguard_cell, shape.headers)) or ("",) * shape.width
    orders = {
        place: day_first
        for place, name in enumerate(names)
        if name == "plan_date" or (name in FIELDS and FIELDS[name].kind is FieldKind.DATE)
        if (day_first := row_dates.is_day_first(shape.column(place))) is not None
    }
    is_own = "is_guess" in names
    writes_na = any(
        cell == "NA" and name != "title" for row in shape.rows for name, cell in zip(names, row, strict=False)
    )
    if shape.unnamed and names[shape.unnamed.start] == columns.KEPT:
        after = (
            f"after {cleaning.quoted(headers[shape.unnamed.start - 1])}" if shape.unnamed.start else "first"
        )
        message = f"The rows have more cells than the header. The unnamed column was taken to stand {after}."
        yield source.notice(shape.first_line - 1, message)
    for found in rows_of(source, shape):
        if isinstance(found, Problem):
            yield found
            continue
        row = _Row(found[0], names, [*map(export_marks.unguard_cell, shape.aligned(found[1]))], headers)
        if any(map(str.strip, row.cells[shape.width :])):
            mended, problem = _without_surplus(row, source, shape)
            yield problem
            if not mended:
                continue
            row = mended
        row.cells.extend([""] * (shape.width - len(row.cells)))
        for place, day_first in orders.items():
            row.cells[place] = row_dates.in_order(row.cells[place], day_first=day_first)
        if writes_na and not is_own and row.cell("title") == "NA":
            row.cells[names.index("title")] = ""  # in a table that R has written
        yield row


def _without_surplus(row: _Row, source: InputFile, shape: Shape) -> tuple[_Row | None, Problem]:
    """The row with its split cell joined again, if its title is beyond doubt, and what to say about it."""
    first, last = surplus.split_cell(row.names, row.cells, shape.delimiter)
    end = last + 1 + len(row.cells) - shape.width
    joined = f"{shape.delimiter} ".join(row.cells[first:end]).replace("\t", "")
    count, advice = (
        f"{len(row.cells)} cells, not {shape.width}",
        f"A cell holding “{shape.delimiter}” must be in quotes.",
    )
    start, stop = (cleaning.quoted(row.headers[at] or f"Column {at + 1}") for at in (first, last))
    if first == last:
        mended = row._replace(cells=[*row.cells[:first], joined, *row.cells[end:]])
        return mended, source.notice(row.line, f"This row has {count}. The surplus was added to {start}.")
    if ("title" if "title" in row.names else "abstract") in row.names[first : last + 1]:
        return None, source.problem(row.line, f"This row was skipped: it has {count}. {advice}")
    cells = [*row.cells[:first], *[""] * (last + 1 - first), *row.cells[end:], joined]
    message = f"This row has {count}. Those from {start} to {stop} were kept as “{_UNMATCHED}”. {advice}"
    mended = _Row(row.line, (*row.names, columns.KEPT), cells, (*row.headers, _UNMATCHED))
    return mended, source.problem(row.line, message)


def _rows_by_field(source: InputFile, shape: Shape, names: tuple[str, ...]) -> Iterator[_Row | Problem]:
    chosen = dict(zip(shape.headers, names, strict=True))
    for found in by_field.records(rows_of(source, shape)):
        if isinstance(found, Problem):
            yield found
            continue
        line, fields = found
        # A later record can have fields that the first ones lack.
        held = (chosen.get(label, columns.fields_for((label,))[0]) for label in fields)
        yield _Row(line, tuple(held), list(fields.values()), tuple(fields))


def _with_decisions(names: tuple[str, ...], shape: Shape) -> tuple[str, ...]:
    """The fields, with a Status column that speaks of orals and posters taken for the venue's decision."""
    if "status" not in names or "decision" in names:
        return names
    at = names.index("status")
    cells = shape.column(at)
    if any(map(publication.is_presentation, cells)) and not any(map(cleaning.status, cells)):
        return (*names[:at], "decision", *names[at + 1 :])
    return names


def _doubts(source: InputFile, shape: Shape, names: tuple[str, ...]) -> Iterator[Problem]:
    """Points out columns that may be the title or the abstract, and refuses a table that names neither."""
    line = shape.first_line - 1 if shape.first_line > 1 else None  # the header's
    if not shape.is_named:
        found = ", ".join(map(cleaning.quoted, shape.headers[:8]))
        doubt = f"No column is named as a title or an abstract; the header has {found}."
        source.doubts.append(doubt if shape.headers else "This table has no header row.")
        raise LineError(line, f"{source.doubts[-1]} {_MAP_THEM}")
    for header, name, guess in zip(shape.headers, names, guessed_fields(shape), strict=True):
        if guess != name and not shape.is_by_field and (guess == "abstract" or "title" in header.lower()):
            source.doubts.append(f"The column {cleaning.quoted(header)} may be the {guess}.")
            yield source.problem(line, f"{source.doubts[-1]} It was kept under its header. {_MAP_THEM}")
