"""What a handout says, as plain values, so that the page, the e-mail, the PDF and Word all say the same."""

import datetime
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from longlist.formats.fields import facts
from longlist.formats.fields.excerpts import Excerpt, excerpts_of
from longlist.formats.fields.tidying import one_line, printable
from longlist.model.citation import Citation
from longlist.model.date import MONTH_NAMES
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ListColumn
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.reading_list import UNPLACED, Priority
from longlist.model.record import Problem
from longlist.text.author_line import author_line
from longlist.text.days import WEEKDAYS
from longlist.text.links import link_of
from longlist.text.markup import parse
from longlist.text.remarks import remark_to_plain
from longlist.text.tree import Document, Paragraph, Prose
from longlist.text.urls import is_safe_link

_FURTHER_PAPERS = "Further papers"  # “Not placed yet” speaks to the one who makes the list
_AUTHORS_SHOWN = 12
_FEWEST_FOR_A_SCHEDULE = 3  # sections
_WIDTHS = (7, 26)  # of a column, in letters
_WIDEST_TABLE = 5  # columns beside the title


class Link(NamedTuple):
    label: str
    url: str  # one that may be opened


class Cell(NamedTuple):
    column: ListColumn
    text: str  # "Yes" for a tick, and "" for an empty cell


@dataclass(frozen=True, slots=True)
class Item:
    """A paper. What the options leave out is empty, and a string is plain text unless it says otherwise."""

    source: ExportedPaper  # holds the private note whatever the options say, so show nothing from it
    title: Paragraph  # has no links of its own
    url: str  # where the title leads
    guess: str  # "Title guessed from the abstract"
    authors: str  # this and `venue` are empty if there is a `reference`
    venue: str  # "ICLR 2025 (oral)"
    label: str  # of the reference: "[1]", or ""
    reference: Paragraph
    presenter: str
    priority: str  # "Required", "Optional" or ""
    remark: str  # may have several lines
    cells: tuple[Cell, ...]  # one for each of the outline's columns
    links: tuple[Link, ...]  # "PDF" and "Code"
    abstract: Document
    tags: tuple[str, ...]
    note: str  # Markdown
    highlights: tuple[Excerpt, ...]  # in the abstract, and then in the files with their pages

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.authors, self.venue)))


@dataclass(frozen=True, slots=True)
class Part:
    """A section of the list."""

    name: str  # empty for the papers above the first heading
    date: datetime.date | None
    description: str  # may have several lines
    items: tuple[Item, ...]
    is_unplaced: bool = False

    @property
    def when(self) -> str:
        """As in "Tuesday 4 March 2031"; empty without a date."""
        return f"{WEEKDAYS[self.date.weekday()]} {date_in_words(self.date)}" if self.date else ""

    @property
    def presenters(self) -> str:
        return ", ".join(dict.fromkeys(item.presenter for item in self.items if item.presenter))


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    description: str  # Markdown
    summary: str  # "12 papers · 8 required · 4 March to 8 April 2031"
    parts: tuple[Part, ...]
    columns: tuple[ListColumn, ...]
    problems: tuple[Problem, ...] = ()  # the records that the style could not set

    @property
    def has_sections(self) -> bool:
        return any(part.name for part in self.parts)

    @property
    def needs_schedule(self) -> bool:
        """Whether it has so many sections that, on paper, it opens with a list of them."""
        return sum(bool(part.name) for part in self.parts) >= _FEWEST_FOR_A_SCHEDULE

    @property
    def column_groups(self) -> list[slice]:
        """The columns, and each item's cells, in as many tables as it takes to fit the width of a page."""
        count = len(self.columns) if any(self.items()) else 0
        tables = math.ceil(count / _WIDEST_TABLE)
        return [slice(count * table // tables, count * (table + 1) // tables) for table in range(tables)]

    def width_of(self, place: int) -> int:
        """What a column needs in a table, in letters."""
        cells = (remark_to_plain(item.cells[place].text) for item in self.items())
        narrowest, widest = _WIDTHS
        return min(max(narrowest, *map(len, (*self.columns[place].name.split(), *cells))), widest) + 5

    def items(self) -> Iterator[Item]:
        return (item for part in self.parts for item in part.items)


def outline_of(contents: Contents, options: ExportOptions) -> Outline:
    """Raises LonglistError if the options name a style of references that cannot be set."""
    references: dict[int, tuple[str, Paragraph]] = {}
    problems = []
    if options.style:
        from longlist.formats.references.setting import set_references

        for reference in set_references(contents.papers, options.style):
            references[reference.paper] = reference.label, reference.text
            if reference.problem:
                problems.append(Problem("", None, reference.problem))
    parts = tuple(
        Part(
            _FURTHER_PAPERS if _is_unplaced(section) else one_line(section.name),
            section.date,
            printable(section.description).strip(),
            tuple(
                _item(item, contents.columns, options, *references.get(item.paper.id, ("", ())))
                for item in section.items
            ),
            _is_unplaced(section),
        )
        for section in contents.sections
        if section.name or section.items
    )
    title = one_line(contents.title) or "Reading list"
    if len(parts) == 1 and parts[0].is_unplaced:  # exported alone
        title = title.replace(f"– {UNPLACED.value}", f"– {_FURTHER_PAPERS}")
    description = printable(contents.description).strip()
    return Outline(title, description, _summary(parts), parts, contents.columns, tuple(problems))


def _is_unplaced(section: Section) -> bool:
    return section.name == UNPLACED.value and not section.uid


def date_in_words(date: datetime.date, *, year: bool = True) -> str:
    day = f"{date.day} {MONTH_NAMES[date.month - 1]}"
    return f"{day} {date.year}" if year else day


def _summary(parts: tuple[Part, ...]) -> str:
    priorities = [item.source.priority for part in parts for item in part.items]
    said = [counted(len(priorities))]
    if required := priorities.count(Priority.REQUIRED):
        said.append(f"{required:,} required")
    if dates := [part.date for part in parts if part.date]:
        first, last = min(dates), max(dates)
        start = f"{date_in_words(first, year=first.year != last.year)} to " if first != last else ""
        said.append(start + date_in_words(last))
    return " · ".join(said)


def _item(
    item: ExportedPaper,
    columns: tuple[ListColumn, ...],
    options: ExportOptions,
    label: str,
    reference: Paragraph,
) -> Item:
    paper, citation = item.paper, item.paper.citation
    url = link_of(citation)
    links = (Link("PDF", citation.pdf_url), Link("Code", facts.code_of(paper)))
    return Item(
        source=item,
        title=_title(citation),
        url=url,
        guess=facts.guess_mark(paper),
        authors="" if reference else one_line(author_line(citation.authors, _AUTHORS_SHOWN)),
        venue="" if reference else facts.venue_of(citation),
        label=label,
        reference=reference,
        presenter=one_line(item.presenter),
        priority=item.priority.capitalize(),
        remark=printable(item.remark).strip(),
        cells=tuple(_cell(column, item.cells.get(column.uid, "")) for column in columns),
        links=tuple(link for link in links if is_safe_link(link.url)),
        abstract=parse(paper.abstract) if options.abstracts else (),
        tags=tuple(one_line(tag.name) for tag in paper.tags) if options.tags else (),
        note=printable(paper.note).strip("\n") if options.notes and paper.note.strip() else "",
        highlights=_highlights(paper) if options.notes else (),
    )


def _title(citation: Citation) -> Paragraph:
    lines = parse(citation.full_title)
    spans = [span._replace(url="") for line in lines for span in (Prose(" "), *line)]
    return tuple(spans[1:]) or (Prose("Untitled"),)


def _cell(column: ListColumn, stored: str) -> Cell:
    return Cell(column, "Yes" if column.is_ticked(stored) else one_line(stored))


def _highlights(paper: Paper) -> tuple[Excerpt, ...]:
    in_abstract = (Excerpt(one_line(each.quote), True, each.comment, True) for each in paper.highlights)
    return tuple(
        excerpt._replace(comment=printable(excerpt.comment).strip())
        for excerpt in (*in_abstract, *excerpts_of(paper))
    )
