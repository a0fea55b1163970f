"""What is read from a PDF. Pages count from 0, and lengths are in points."""

from array import array
from dataclasses import dataclass
from typing import NamedTuple

from longlist.model.errors import InputError

MOST_BYTES = 500_000_000
MOST_PAGES = 10_000


class PdfError(InputError):
    """A file cannot be read as a PDF. The message gives the cause, and does not name the file."""


class Box(NamedTuple):
    """In the page's own coordinates, which grow upwards and ignore how it is cropped and turned."""

    left: float
    bottom: float
    right: float
    top: float


class Place(NamedTuple):
    page: int
    y: float | None = None  # in the page's own coordinates; None for its top


class OutlineEntry(NamedTuple):
    level: int  # from 0
    title: str
    place: Place


@dataclass(frozen=True, slots=True)
class PdfShape:
    """What is needed to lay a file out."""

    sizes: tuple[tuple[float, float], ...]  # each page's width and height as it is shown
    labels: tuple[str, ...]  # each page's number as it is printed
    outline: tuple[OutlineEntry, ...]


class PageLink(NamedTuple):
    box: Box
    target: Place | str  # in the same file, or an address


@dataclass(frozen=True, slots=True)
class PageContent:
    text: str  # lines end in "\n", after the hyphen if one breaks a word
    edges: "array[float]"  # four for each character of `text`; a space or a line break may have an empty box
    links: tuple[PageLink, ...]
    # From the page's own coordinates to points from its top left corner as shown: a, b, c, d, e, f of a PDF.
    matrix: tuple[float, float, float, float, float, float]

    def box_of(self, character: int) -> Box:
        return Box(*self.edges[4 * character : 4 * character + 4])


class Tile(NamedTuple):
    """A part of a page to draw."""

    page: int
    scale: float  # pixels a point
    left: int  # these four in pixels, from the page's top left corner
    top: int
    width: int
    height: int
    is_dark: bool = False
