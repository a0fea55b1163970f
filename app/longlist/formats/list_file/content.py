"""What a list says, as rows of plain values: the list itself, its columns, its sections and its papers."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from longlist.model.paper import Highlight

MARKER = "longlist-list"
VERSION = 1

Fields = dict[str, Any]
"""JSON values by name. An empty one is left out. A paper's cells go by the id of their column."""

RECORD = "record:"
"""Starts the names of a paper's bibliographic fields."""

TITLE = f"{RECORD}title"
AS_WRITTEN = f"{RECORD}as_written"
GUESSED_TITLE = "guessed_title"

# Where a row lies, unless it is a paper in a section.
COLUMNS, SECTIONS = "columns", "sections"
ABOVE = "above"  # the first section
UNPLACED = "unplaced"  # also the papers of a list without sections, which its first section leaves there


class Kind(StrEnum):
    """A row's id is its kind, a colon and a uid. The id of the list's own row is just its kind."""

    LIST = "list"
    COLUMN = "column"
    SECTION = "section"
    PAPER = "paper"

    def id(self, uid: str) -> str:
        return f"{self}:{uid}"


@dataclass(frozen=True, slots=True)
class Row:
    fields: Fields
    within: str = ""


Content = dict[str, Row]
"""By id. Rows that lie in the same place are in their order."""


@dataclass(frozen=True, slots=True)
class Private:
    """The sender's own work on a paper. It has no history, since it is only added to the receiver's."""

    note: str = ""
    highlights: tuple[Highlight, ...] = ()
    tags: tuple[str, ...] = ()
    fields: tuple[tuple[str, str], ...] = ()  # those of its record that are private, each after its name


def by_place(content: Content) -> defaultdict[str, list[str]]:
    """The ids of the rows, by where they lie."""
    found = defaultdict(list)
    for row_id, row in content.items():
        if row.within:
            found[row.within].append(row_id)
    return found


def kind_of(row_id: str) -> str:
    return row_id.partition(":")[0]


def uid_of(row_id: str) -> str:
    return row_id.partition(":")[2]


def papers_in(content: Content) -> list[str]:
    return [row_id for row_id in content if kind_of(row_id) == Kind.PAPER]


def is_bibliographic(name: str) -> bool:
    """Whether the field belongs to the paper, and not to its entry in the list."""
    return name.startswith(RECORD) or name in ("key", "abstract", GUESSED_TITLE)


def filled(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value}


spelled: Callable[[object], str] = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode
"""The same text for equal values. Files hold digests of it, so it never changes."""


def digest(value: object, digits: int = 32) -> str:
    """Of the length of a uid, unless a shorter one is asked for."""
    return hashlib.sha256(spelled(value).encode()).hexdigest()[:digits]
