"""What reading a file or a catalogue yields."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from longlist.model.attachment import Attachment
from longlist.model.citation import Citation
from longlist.model.list_column import ColumnKind
from longlist.model.paper import Status
from longlist.model.reading_list import Priority

ListPath = tuple[str, ...]
"""A list's name, after the names of the lists that it lies in."""


class OwnCell(NamedTuple):
    column: str  # its name
    text: str
    kind: ColumnKind | None = None  # None if the file does not say


class Plan(NamedTuple):
    """What a file says of an entry in a list, apart from its section's name and its remark."""

    date: datetime.date | None = None  # this and the description are of its section
    description: str = ""
    presenter: str = ""
    priority: Priority = Priority.NONE
    cells: tuple[OwnCell, ...] = ()

    def or_none(self) -> "Plan | None":
        return self if any(self) else None


@dataclass(frozen=True, slots=True)
class Record:
    """One paper as a source describes it.

    Without a title it is a bare abstract, and its citation holds only what the dump's heading says.
    """

    citation: Citation = field(default_factory=Citation)
    abstract: str = ""
    key: str = ""
    tags: tuple[str, ...] = ()  # they are imported as keywords, except for `own_tags`
    note: str = ""
    lists: tuple[ListPath, ...] = ()  # JabRef groups and the like
    starred: bool = False
    status: Status = Status.NONE
    line: int = 0  # where it starts in its file, from 1; 0 if unknown
    position: int = 0  # which paragraph or entry of its file it is, from 1
    source_id: str = ""  # names it for good in its source, as "zotero:LIBRARY/KEY"; empty in a file
    keywords: tuple[str, ...] = ()  # Zotero's automatic tags
    attachments: tuple[Attachment, ...] = ()
    manual_tags: tuple[str, ...] = ()  # those of `tags` that a table has as tags, and not as keywords
    section: str = ""  # this and the remark are of its entry in the last of `lists`
    remark: str = ""
    opens_section: bool = False  # it follows a heading, which may be the second of that name
    list_description: str = ""  # of the last of `lists`; only its first paper has it
    from_list: bool = False  # it is a line of a list of papers, and may only name a paper that is known
    plan: Plan | None = None  # of its entry in the last of `lists`

    @property
    def own_tags(self) -> tuple[str, ...]:
        """Those of `tags` that the user is known to have chosen."""
        return self.tags if self.source_id else self.manual_tags


@dataclass(frozen=True, slots=True)
class SourceList:
    path: ListPath
    source_id: str = ""  # stays the same when the list is renamed or moved in its source


@dataclass(frozen=True, slots=True)
class Outline:
    """What a source says apart from its records."""

    lists: tuple[SourceList, ...] = ()  # each after the one that it lies in; the empty ones too
    tag_colours: tuple[tuple[str, str], ...] = ()  # a tag's name, and one of COLOURS


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that was skipped or changed, and why."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message
