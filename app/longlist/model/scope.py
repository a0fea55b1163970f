"""Which part of the library is being looked at, and in what order."""

from dataclasses import dataclass, field
from enum import StrEnum


class Shelf(StrEnum):
    ALL = "all"
    NEW = "new"  # not looked at yet
    TO_READ = "to-read"
    STARRED = "starred"
    TRASH = "trash"
    LIST = "list"
    TAG = "tag"
    IMPORT = "import"


SHELF_NAMES = {
    Shelf.ALL: "All papers",
    Shelf.NEW: "New",
    Shelf.TO_READ: "To read",
    Shelf.STARRED: "Starred",
    Shelf.TRASH: "Trash",
}
"""The shelves that need no id, because a library has only one of each."""


@dataclass(frozen=True, slots=True)
class Scope:
    shelf: Shelf = Shelf.ALL
    id: int = 0  # of the list, tag or import
    # In New, the papers that stay although they have been seen.
    kept: frozenset[int] = field(default=frozenset(), compare=False, repr=False)


class Order(StrEnum):
    RELEVANCE = "relevance"  # without words to rank by, this is the natural order
    NATURAL = "natural"  # a list's own order; elsewhere the order of import
    TITLE = "title"
    AUTHORS = "authors"  # by family name
    YEAR = "year"
    VENUE = "venue"
    DECISION = "decision"  # from oral to withdrawn
    TYPE = "type"
    STATUS = "status"  # to read, reading, read
    STAR = "star"
    TAGS = "tags"  # by the first of the user's own
    LISTS = "lists"
    ADDED = "added"
    REMARK = "remark"  # only in a list

    @property
    def descends(self) -> bool:
        """Whether it starts with the newest, or the starred, unless it is reversed."""
        return self in (Order.YEAR, Order.ADDED, Order.STAR)
