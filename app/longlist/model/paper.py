"""A paper in the library, with the user's work on it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from longlist.model.attachment import AttachedFile
from longlist.model.citation import Citation


class Status(StrEnum):
    NONE = ""
    TO_READ = "to-read"
    READING = "reading"
    READ = "read"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize() or "No status"


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    colour: str = ""  # one of COLOURS
    id: int = 0
    is_automatic: bool = False  # a keyword that came with a file, and that the user did not choose


COLOURS = ("blue", "green", "orange", "purple", "teal", "red", "yellow", "pink", "grey")
"""Tags and highlights store a colour's name, and each theme decides how it looks."""


@dataclass(frozen=True, slots=True)
class Highlight:
    """Words of an abstract, anchored by their plain text and its neighbours rather than by offsets."""

    quote: str
    before: str = ""
    after: str = ""
    colour: str = "yellow"
    comment: str = ""
    id: int = 0


@dataclass(frozen=True, slots=True)
class Paper:
    """`citation` is what counts per field: the user's edit, else a record, else a guess."""

    id: int
    key: str
    citation: Citation
    title_is_guess: bool = False
    abstract: str = ""  # exactly as imported
    tags: tuple[Tag, ...] = ()
    note: str = ""
    highlights: tuple[Highlight, ...] = ()
    status: Status = Status.NONE
    starred: bool = False
    trashed: bool = False
    added: str = ""  # ISO 8601, UTC
    files: tuple[AttachedFile, ...] = ()
    is_new: bool = field(default=False, compare=False)  # not looked at yet; looking changes no paper
    title_is_from_pdf: bool = False  # a guess, but neither a stand-in nor a description

    @property
    def own_tags(self) -> tuple[Tag, ...]:
        return tuple(tag for tag in self.tags if not tag.is_automatic)

    @property
    def keywords(self) -> tuple[Tag, ...]:
        return tuple(tag for tag in self.tags if tag.is_automatic)


class Headline(NamedTuple):
    """A paper's key and title, which are far quicker to load than the whole paper."""

    id: int
    key: str
    title: str
    title_is_guess: bool
