"""A file that belongs to a paper, and what was marked in it."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from longlist.model.pdf import Box

INKS = {
    "yellow": "#ffd400",
    "green": "#5fb236",
    "blue": "#2ea8e5",
    "pink": "#e56eee",
    "purple": "#a28ae5",
    "orange": "#f19837",
}
"""The colours that are offered for an annotation. They are Zotero's, so that its annotations fit in."""
_FARTHEST = 1e6  # points; no page reaches so far


@dataclass(frozen=True, slots=True)
class Annotation:
    source_id: str = ""  # names it in the program or the file that it came from
    kind: str = "highlight"  # or underline, note, text, image or ink
    page: int | None = None  # from 0; None in a file without pages
    page_label: str = ""  # the page's number as it is printed
    quote: str = ""
    comment: str = ""
    colour: str = ""  # as #rrggbb
    position: str = "{}"  # Zotero's JSON: `rects` are in PDF points from the page's lower left corner
    author: str = ""  # if that is not the user
    tags: tuple[str, ...] = ()
    is_in_file: bool = False  # the PDF itself holds it too
    offset: int = 0  # where it starts in the text of its page, which gives the order of reading
    id: int = field(default=0, compare=False)  # these two once it is in a library
    file: int = field(default=0, compare=False)

    @property
    def page_name(self) -> str:
        return self.page_label or ("" if self.page is None else str(self.page + 1))

    def boxes_on(self, page: int) -> list[Box]:
        """A highlight of Zotero's may go on at the top of the next page."""
        if self.page is None or page - self.page not in (0, 1):
            return []
        try:
            rects = json.loads(self.position).get("rects" if page == self.page else "nextPageRects", ())
            boxes = [Box(*map(float, rect)) for rect in rects]
        except (ValueError, TypeError, AttributeError):  # it is another program's JSON
            return []
        return [box for box in boxes if all(abs(edge) < _FARTHEST for edge in box)]


def colour_name(ink: str) -> str:
    """The nearest of `INKS`, or grey for what is no colour."""
    try:
        parts = bytes.fromhex(ink.removeprefix("#"))
        return min(INKS, key=lambda name: math.dist(parts, bytes.fromhex(INKS[name][1:])))
    except ValueError:
        return "grey"


def position_of(page: int, boxes: Iterable[Box]) -> str:
    rects = [[round(edge, 2) for edge in box] for box in boxes]
    return json.dumps({"pageIndex": page, "rects": rects}, separators=(",", ":"))


@dataclass(frozen=True, slots=True)
class Attachment:
    """As a source describes it."""

    source_id: str = ""  # names it in the program that it came from
    path: str = ""  # empty if it is only a link to a web page
    title: str = ""
    media_type: str = ""
    url: str = ""  # where it was fetched from, or what it links to
    annotations: tuple[Annotation, ...] = ()


@dataclass(frozen=True, slots=True)
class AttachedFile:
    """As a library has it."""

    path: str  # of a copy, from the folder that the library is in; of a linked file, absolute
    pages: int | None = None  # None until the file has been read
    id: int = 0
    title: str = ""  # such as "Supplement"
    media_type: str = ""
    digest: str = ""  # SHA-256 of its bytes; empty until it has been read
    annotations: tuple[Annotation, ...] = ()  # in the order of the pages

    @property
    def is_pdf(self) -> bool:
        return self.media_type == "application/pdf" or self.path.lower().endswith(".pdf")
