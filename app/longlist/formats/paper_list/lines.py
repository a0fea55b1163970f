"""How each thing in a list of papers was read, and how the user can correct that."""

from dataclasses import dataclass, field
from enum import StrEnum

from longlist.model.record import Record


class Role(StrEnum):
    NAME = "name"  # of the list
    SECTION = "section"
    PAPER = "paper"
    REMARK = "remark"  # on the paper above
    JOINED = "joined"  # the rest of the paper above; only the user says so
    LEFT_OUT = "left-out"  # prose, a badge, a table of contents


@dataclass(frozen=True, slots=True)
class ListLine:
    """A heading, an item, a table's row or a paragraph. It may take up several lines of the file."""

    line: int  # where it starts, from 1
    text: str  # without markup
    role: Role
    record: Record = field(default_factory=Record)  # for a paper; it may have a remark of its own
    doubt: str = ""  # why the user should check this reading


@dataclass(frozen=True, slots=True)
class LineEdit:
    """The user's correction of the line at `index`, from 0. None leaves a value as it was read."""

    index: int
    role: Role | None = None
    title: str | None = None
    remark: str | None = None
    parts: tuple[str, ...] = ()  # the papers that take the line's place; later edits count them as lines
