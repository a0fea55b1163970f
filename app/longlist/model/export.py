"""What is exported, and where a list is kept up to date."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from longlist.model.list_column import Cells, ListColumn
from longlist.model.paper import Paper
from longlist.model.reading_list import Group, Heading, Priority, ReadingList
from longlist.model.record import Problem


@dataclass(frozen=True, slots=True)
class ExportOptions:
    abstracts: bool = True
    notes: bool = True  # with highlights and their comments
    tags: bool = True  # with stars, reading status and list names
    unicode: bool = False  # in a .bib, keep what only XeLaTeX and LuaLaTeX can set
    style: str = ""  # of references: a key of STYLES, or the path of a .csl file

    @property
    def switched_on(self) -> list[str]:
        return [name for name in SWITCHES if getattr(self, name)]

    def switched(self, switches: Mapping[str, bool]) -> "ExportOptions":
        """With these of SWITCHES changed."""
        return replace(self, style=self.style, **switches)


SWITCHES = ("abstracts", "notes", "tags", "unicode")
STYLES = {"apa": "APA", "ieee": "IEEE", "acm": "ACM", "nature": "Nature"}
"""The bundled styles of references, with their labels."""


class ListPart(StrEnum):
    """What a list adds to its papers, in the words of the export dialog."""

    SECTIONS = "sections"
    REMARKS = "remarks"
    PLAN = "the plan"
    COLUMNS = "your columns"


class Snippet(StrEnum):
    """What can be copied for a few papers without opening the export dialog."""

    CITE = "cite"
    PANDOC = "pandoc"
    LINK = "link"
    BIBTEX = "bibtex"


@dataclass(frozen=True, slots=True)
class Selection:
    """The papers to export: a list or one of its sections, or else `ids` in their order."""

    title: str
    list_id: int | None = None
    ids: tuple[int, ...] = ()
    section: Heading | None = None

    @staticmethod
    def of_section(reading_list: ReadingList, section: Group) -> "Selection":
        return Selection(f"{reading_list.name} – {section.name}", reading_list.id, section=section.heading)

    @property
    def is_whole_list(self) -> bool:
        return self.list_id is not None and self.section is None


@dataclass(frozen=True, slots=True)
class ExportedPaper:
    """A paper, with what the exported list and the other lists say about it."""

    paper: Paper
    remark: str = ""
    lists: tuple[str, ...] = ()  # the names of all lists that hold the paper
    presenter: str = ""
    priority: Priority = Priority.NONE
    cells: Cells = field(default_factory=dict, hash=False)
    uid: str = ""  # the paper's, in every library that it goes to


@dataclass(frozen=True, slots=True)
class Section:
    name: str  # empty for the papers above the first heading
    items: tuple[ExportedPaper, ...] = ()
    date: datetime.date | None = None
    description: str = ""  # plain text
    uid: str = ""  # the same in every library that has the list


@dataclass(frozen=True, slots=True)
class Contents:
    """Everything that a writer needs."""

    title: str
    sections: tuple[Section, ...]
    description: str = ""
    identity: str = ""  # of the list; it stays the same when the list is renamed
    columns: tuple[ListColumn, ...] = ()

    def items(self) -> Iterator[tuple[Section, ExportedPaper]]:
        """Each paper in order, with its section."""
        return ((section, item) for section in self.sections for item in section.items)

    @property
    def papers(self) -> list[Paper]:
        return [item.paper for _, item in self.items()]


@dataclass(frozen=True, slots=True)
class Exported:
    text: str  # empty when the result went to a file or folder
    papers: int
    guesses: int  # how many of the papers have a stand-in title
    problems: tuple[Problem, ...] = ()
    is_complete: bool = True  # false if some notes of a folder had to be left as they were
    kept_as: Path | None = None  # the copy of what a linked file held before
    annotated: int = 0  # how many of the papers have a note or a highlight
    data: bytes = b""  # the content of the file, until it has been written


class LinkState(StrEnum):
    """What the latest attempt to update a linked export found."""

    CURRENT = "current"
    CHANGED = "changed"  # by someone else, so the user must decide
    FAILED = "failed"
    INCOMING = "incoming"  # a list file has someone else's changes, which wait to be taken
    UNCONFIRMED = "unconfirmed"  # made in another copy of the library


@dataclass(frozen=True, slots=True)
class Link:
    """A list tied to a file or folder that is rewritten after each change."""

    id: int
    list_id: int
    path: str
    format: str  # the name of an ExportFormat
    options: ExportOptions
    state: LinkState = LinkState.CURRENT
    message: str = ""  # why it failed
    written: str = ""  # ISO 8601, UTC
