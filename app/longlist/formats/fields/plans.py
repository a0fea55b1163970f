"""What exports call a list's plan and its own columns, and how an import knows them again."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence

from longlist.formats.fields.tidying import one_line
from longlist.model.date import Date
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.record import OwnCell, Problem

DATE = "Section date"
DESCRIPTION = "Section description"
PRESENTER = "Presenter"
PRIORITY = "Required or optional"
COLUMN = "Own column"
"""Stands before the name of a column, in a line that gives its cell."""

_OWN_HEADER = re.compile(r"(?is)(.+?) ?[(（]own column(?:, (?a:(number|choice|tick)))?[)）]")
_SECTIONS_NAMED = 5

Fact = tuple[str, str]
"""A label and its plain text."""


def in_words(day: datetime.date) -> str:
    return str(Date(day.year, day.month, day.day))


def of_section(section: Section) -> list[Fact]:
    day = section.date.isoformat() if section.date else ""
    return _filled([(DATE, day), (DESCRIPTION, section.description)])


def of_entry(item: ExportedPaper, columns: Sequence[ListColumn]) -> list[Fact]:
    cells = ((f"{COLUMN} {name}", cell) for name, cell in cells_of(item, columns))
    return _filled([(PRESENTER, item.presenter), (PRIORITY, item.priority.value), *cells])


def cells_of(item: ExportedPaper, columns: Sequence[ListColumn]) -> list[Fact]:
    """Those that are not empty, each after its column's name."""
    return _filled((column.name, item.cells.get(column.uid, "")) for column in columns)


def lines(facts: Iterable[Fact]) -> list[str]:
    return [f"{label}: {text}" for label, text in facts]


def own_header(name: str, kind: ColumnKind = ColumnKind.TEXT) -> str:
    """A header that nobody takes for a field of the paper, even if the column is called Title."""
    return f"{one_line(name)} (own column{'' if kind is ColumnKind.TEXT else f', {kind}'})"


def is_own_header(header: str) -> bool:
    return _OWN_HEADER.fullmatch(header) is not None


def own_cell(header: str, text: str) -> OwnCell:
    """The reverse of `own_header`. Any other header is the name of a column of unknown kind."""
    found = _OWN_HEADER.fullmatch(header)
    name, kind = (found[1], ColumnKind((found[2] or ColumnKind.TEXT).lower())) if found else (header, None)
    return OwnCell(one_line(name), one_line(text), kind)


def named(sections: Sequence[Section]) -> str:
    names = ", ".join(f"“{one_line(section.name)}”" for section in sections[:_SECTIONS_NAMED])
    return (
        names if len(sections) <= _SECTIONS_NAMED else f"{names} and {len(sections) - _SECTIONS_NAMED} more"
    )


def empty_sections_left_out(contents: Contents) -> Iterator[Problem]:
    """For a format that can only speak of a section beside one of its papers."""
    if empty := [section for section in contents.sections if of_section(section) and not section.items]:
        yield Problem("", None, f"Sections without papers are left out, with their plan: {named(empty)}.")


def _filled(facts: Iterable[Fact]) -> list[Fact]:
    return [(label, text) for label, text in facts if text.strip()]
