"""The table's columns, each declared once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from longlist.gui.panes.listing import FieldOrder, Sort
from longlist.gui.panes.rows import PaperRow, editors_mark
from longlist.gui.widgets.labels import joined
from longlist.library.organising.entry_fields import PRESENTER, PRIORITY, EntryField
from longlist.model.author import OTHERS
from longlist.model.list_column import ColumnKind
from longlist.model.query import Field
from longlist.model.scope import Order
from longlist.text.author_line import author_line
from longlist.text.standing import type_of

_NAMES_IN_TOOLTIP = 30


class Look(Enum):
    """How the cells of a column are drawn."""

    TEXT = auto()
    NUMBER = auto()
    TITLE = auto()
    STAR = auto()
    STATUS = auto()
    TAGS = auto()
    FIELD = auto()  # as the kind of its field asks


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    name: str  # in the settings
    title: str
    order: Sort
    width: float  # at first; in ems, so that it follows the size of the text
    text: Callable[[PaperRow], str]
    look: Look = Look.TEXT
    full_text: Callable[[PaperRow], str] | None = None  # for the tooltip, if `text` leaves something out
    searched_as: Field | None = None  # hits in this field are marked
    needs_list: bool = False
    field: EntryField | None = None  # if its cells can be edited
    narrowest: float | None = None  # if it gives up some of its width to the title


def two_lines(name: str) -> list[tuple[str, str]]:
    """The ways to break it between words. The last leaves it whole."""
    words = name.split(" ")
    return [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words) + 1)]


def field_column(field: EntryField) -> Column:
    """At first it is wide enough for its name and its choices, within reason.

    Short of room, its name takes two lines.
    """
    column = field.column
    letters = max(len(column.name) + 1, *(len(choice) + 1 for choice in ("", *column.choices)))
    width = min(max(letters * 0.56 + 1.6, 7.5 if column.kind is ColumnKind.TEXT else 4.4), 14)
    name = min(max(map(len, halves)) for halves in two_lines(column.name)) * 0.55 + 1
    chips = max(map(len, ("", *column.choices))) * 0.5 + 1.7
    narrowest = min(max(name, chips, 6 if column.kind is ColumnKind.TEXT else 4), 8, width)

    def whole(row: PaperRow) -> str:
        return joined("\n", row.cell(field), row.problem(field))

    order = FieldOrder(field.key)
    return Column(
        field.key, column.name, order, width, lambda row: row.cell(field), Look.FIELD, whole,
        needs_list=True, field=field, narrowest=narrowest,
    )  # fmt: skip


def _title_with_mark(row: PaperRow) -> str:
    return f"{row.title} ({row.guess_mark.lower()})" if row.guess_mark else row.title


def _family_names(row: PaperRow) -> str:
    citation = row.paper.citation
    people = citation.authors or citation.editors
    names = [person.family for person in people[:3] if person != OTHERS]
    is_cut = len(people) > min(len(names), 2)
    line = f"{names[0]} et al." if names and is_cut else " and ".join(names)
    return joined(" ", line, editors_mark(citation))


def _whole_names(row: PaperRow) -> str:
    citation = row.paper.citation
    names = author_line(citation.authors or citation.editors, _NAMES_IN_TOOLTIP)
    return joined(" ", names, editors_mark(citation))


def _day_added(row: PaperRow) -> str:
    """In the user's time zone."""
    try:
        return datetime.fromisoformat(row.paper.added).astimezone().date().isoformat()
    except (ValueError, OSError, OverflowError):  # an archive may have been edited by hand
        return row.paper.added


TITLE = Column("title", "Title", Order.TITLE, 13, lambda row: row.title, Look.TITLE, _title_with_mark)
STAR = Column("star", "Star", Order.STAR, 2.6, lambda row: "Starred" if row.paper.starred else "", Look.STAR)
STATUS = Column(
    "status", "Status", Order.STATUS, 7, lambda row: row.paper.status and row.paper.status.label, Look.STATUS
)
NUMBER = Column(
    "number", "#", Order.NATURAL, 3, lambda row: str(row.number or ""), Look.NUMBER, needs_list=True
)

COLUMNS = (
    TITLE,  # first, because it is the one column that cards have
    Column(
        "authors",
        "Authors",
        Order.AUTHORS,
        8,
        _family_names,
        full_text=_whole_names,
        searched_as=Field.AUTHOR,
    ),
    Column("year", "Year", Order.YEAR, 4.2, lambda row: str(row.paper.citation.year or "")),
    Column(
        "venue",
        "Venue",
        Order.VENUE,
        5.4,
        lambda row: row.paper.citation.venue or row.paper.citation.container,
    ),
    Column("decision", "Decision", Order.DECISION, 6.6, lambda row: row.paper.citation.decision.capitalize()),
    Column("type", "Type", Order.TYPE, 10, lambda row: type_of(row.paper.citation).label),
    STATUS,
    STAR,
    Column(
        "tags",
        "Tags",
        Order.TAGS,
        6.6,
        lambda row: ", ".join(tag.name for tag in row.paper.own_tags),
        Look.TAGS,
    ),
    Column("lists", "Lists", Order.LISTS, 9, lambda row: ", ".join(row.lists)),
    Column("added", "Added", Order.ADDED, 7, _day_added),
    Column(
        "remark", "Remark", Order.REMARK, 10, lambda row: row.remark, searched_as=Field.NOTE, needs_list=True
    ),
    NUMBER,
    field_column(PRESENTER),
    field_column(PRIORITY),
)
