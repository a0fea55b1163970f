"""The first page of a PDF, by which its paper is identified."""

from typing import NamedTuple

SUPPLEMENT = "Supplement"
"""The title of a file that is not the paper itself."""


class TypeLine(NamedTuple):
    text: str
    size: float  # of its type, in points; 0 if it is not upright
    depth: float  # how far down the page it stands, from 0 to 1


class TypesetPage(NamedTuple):
    """As it is read from the file."""

    lines: tuple[TypeLine, ...]
    text: str  # with that of the second page, if the first is only a cover
    metadata_title: str


class FirstPage(NamedTuple):
    """As a library keeps it."""

    title: str  # a guess, as plain text on one line; empty if the file gives none
    text: str
