"""What the user can decide about how a file is read."""

from dataclasses import dataclass
from enum import StrEnum

from longlist.formats.paper_list.lines import LineEdit
from longlist.formats.registry import ImportFormat


class Layout(StrEnum):
    """What separates the abstracts of a dump."""

    AUTO = ""
    BLANK_LINES = "blank-lines"
    LINES = "lines"


@dataclass(frozen=True, slots=True)
class Join:
    """Append the paper at `position` (from 1) to the one before it."""

    position: int


@dataclass(frozen=True, slots=True)
class Split:
    """Cut the abstract of the paper at `position` in two, before the character at `offset`."""

    position: int
    offset: int


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Whatever is left at its default is worked out from the file."""

    format: ImportFormat = ImportFormat.AUTO
    encoding: str = ""
    venue: str = ""  # replaces a dump's headings; in other formats it fills a gap
    year: int | None = None
    is_from_folder: bool = False  # a page or a document is then refused, whatever its name

    layout: Layout = Layout.AUTO
    titles: bool = True  # whether a short line above an abstract is its title
    join_continuations: bool = False  # join paragraphs that read like the rest of the one before
    edits: tuple[Join | Split, ...] = ()  # in order; each counts positions after the edits before it

    list_name: str | None = None  # for a list of papers; empty to make no list
    adds_to_list: bool = False  # to the library's list of that name, whatever that holds
    line_edits: tuple[LineEdit, ...] = ()
    is_previewed: bool = False  # the user has seen which lines are left out

    delimiter: str = ""
    has_header: bool | None = None
    columns: tuple[str, ...] = ()  # what each column of a table holds: as `columns.fields_for` says it
