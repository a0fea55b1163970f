"""Writes a list as one table in GitHub's Markdown."""

import re
from collections.abc import Iterable, Iterator

from longlist.formats import markdown
from longlist.formats.comparison.table import Column, Holds, columns_of
from longlist.formats.fields import plans
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ColumnKind
from longlist.model.record import Problem
from longlist.text.markdown import Flavour, to_markdown


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    yield from plans.empty_sections_left_out(contents)
    columns = columns_of(contents, options)
    yield _row(markdown.literal(column.header) for column in columns) + _row(map(_alignment, columns))
    for section, item in contents.items():
        yield _row(_cell(column, section, item) for column in columns)


def _alignment(column: Column) -> str:
    if column.own.kind is ColumnKind.TICK:
        return ":-:"
    return "--:" if column.is_numeric else "---"


def _cell(column: Column, section: Section, item: ExportedPaper) -> str:
    text = column.text(section, item)
    if column.holds is Holds.TITLE:
        return markdown.linked_title(item.paper, Flavour.GITHUB)
    if column.holds is Holds.ABSTRACT:
        return to_markdown(text, paragraphs=True).replace("\n", markdown.LINE_BREAK)
    if column.holds is Holds.DESCRIPTION and item is not section.items[0]:
        return ""
    return "✓" if column.own.is_ticked(text) else markdown.literal_lines(text)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_without_bars, cells))} |\n"


def _without_bars(cell: str) -> str:
    """Only a formula still has them. Readers differ on what an escaped bar means there."""
    return re.sub(
        r"(\\.|\|)", lambda found: {"|": r"\vert{}", r"\|": r"\Vert{}"}.get(found[0], found[0]), cell
    )
