"""Describes a list as a table, once for Markdown, LaTeX and Excel."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from longlist.formats.fields import facts, plans
from longlist.formats.fields.columns import header_key
from longlist.formats.fields.tidying import one_line, printable
from longlist.model.citation import Citation
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.names import folded
from longlist.model.reading_list import Priority
from longlist.text.author_line import author_line
from longlist.text.standing import standing_of
from longlist.text.word_sets import word_set

_AUTHORS_SHOWN = 2
# A column of the user's with one of these names could be taken for what the paper or the plan says.
_BUILT_IN = word_set("""
    title paper author authors year venue section date sectiondate description sectiondescription presenter
    requiredoroptional remark remarks tag tags status starred note notes highlights abstract key doi url link
    titleisaguess
""")
_FIRST_IN_A_SHEET = ("Title", "Section", plans.DATE, plans.PRESENTER, plans.PRIORITY)
_AFTER_OWN_COLUMNS = ("Remark", "Authors", "Year", "Venue")
LAST_IN_A_SHEET = ("URL", plans.DESCRIPTION, "Tags", "Note", "Highlights", "Abstract")


class Holds(Enum):
    """What a column holds. Any cell is plain text, unless this says otherwise."""

    TITLE = auto()  # markup
    AUTHORS = auto()
    YEAR = auto()
    VENUE = auto()
    SECTION = auto()
    DATE = auto()  # ISO 8601
    DESCRIPTION = auto()
    PLAN = auto()  # the presenter, or required or optional
    LINK = auto()
    VALUE = auto()  # a few words, a number or a tick
    PROSE = auto()  # may have several lines
    ABSTRACT = auto()  # markup


class Column(NamedTuple):
    header: str
    holds: Holds
    text: Callable[[Section, ExportedPaper], str]
    own: ListColumn = ListColumn("", "")  # it has a uid only if the column is the user's

    @property
    def is_numeric(self) -> bool:
        return self.holds is Holds.YEAR or self.own.kind is ColumnKind.NUMBER


def columns_of(contents: Contents, options: ExportOptions) -> list[Column]:
    """The title, the user's own columns, and those of the others that have something to say."""
    priorities = ListColumn("", "", ColumnKind.CHOICE, (Priority.REQUIRED.value, Priority.OPTIONAL.value))
    before = [
        Column("Authors", Holds.AUTHORS, lambda _, item: _authors(item.paper.citation)),
        Column("Year", Holds.YEAR, lambda _, item: str(item.paper.citation.year or "")),
        Column("Venue", Holds.VENUE, lambda _, item: _venue(item.paper.citation)),
        Column("Section", Holds.SECTION, lambda section, _: one_line(section.name)),
        Column(plans.DATE, Holds.DATE, lambda section, _: str(section.date or "")),
        Column(plans.PRESENTER, Holds.PLAN, lambda _, item: one_line(item.presenter)),
        Column(plans.PRIORITY, Holds.PLAN, lambda _, item: item.priority.value, priorities),
    ]
    after = [
        Column("Remark", Holds.PROSE, lambda _, item: _lines(item.remark)),
        Column(plans.DESCRIPTION, Holds.DESCRIPTION, lambda section, _: _lines(section.description)),
        *_optional(options),
    ]
    title = Column("Title", Holds.TITLE, lambda _, item: item.paper.citation.full_title)
    return [title, *filled(before, contents), *_own(contents), *filled(after, contents)]


def place_in_sheet(header: str) -> int:
    """A sheet is wider than the screen, so the plan comes first, and then the user's own columns."""
    order = (*_FIRST_IN_A_SHEET, None, *_AFTER_OWN_COLUMNS, *LAST_IN_A_SHEET)
    return order.index(header if header in order else None)


def filled(columns: list[Column], contents: Contents) -> list[Column]:
    return [column for column in columns if any(column.text(*row) for row in contents.items())]


def _optional(options: ExportOptions) -> Iterator[Column]:
    if options.tags:
        yield Column(
            "Tags", Holds.VALUE, lambda _, item: "; ".join(one_line(t.name) for t in item.paper.tags)
        )
    if options.notes:
        yield Column("Note", Holds.PROSE, lambda _, item: _lines(item.paper.note))
        yield Column("Highlights", Holds.PROSE, lambda _, item: _lines(facts.highlights_of(item.paper)))
    if options.abstracts:
        yield Column("Abstract", Holds.ABSTRACT, lambda _, item: item.paper.abstract.strip())


def _own(contents: Contents) -> Iterator[Column]:
    def cells(column: ListColumn) -> Callable[[Section, ExportedPaper], str]:
        return lambda _, item: one_line(item.cells.get(column.uid, ""))

    taken = set()
    for column in contents.columns:
        header = one_line(column.name)
        is_built_in = header_key(header) in _BUILT_IN and not set(header) & set("#%")  # as in "# authors"
        while is_built_in or folded(header) in taken:
            header, is_built_in = plans.own_header(header), False
        taken.add(folded(header))
        yield Column(header, Holds.VALUE, cells(column), column)


def _authors(citation: Citation) -> str:
    return one_line(author_line(citation.authors, _AUTHORS_SHOWN, cut_to=1))


def _venue(citation: Citation) -> str:
    """It says "Submitted to" of a paper that the venue has not published."""
    if citation.decision.is_unpublished:
        return one_line(standing_of(citation.changed(date=None)))
    return one_line(citation.venue or citation.container)


def _lines(text: str) -> str:
    return printable(text).strip()
