"""The searchable text of a paper, and which of it each field of a query looks at."""

import zlib
from enum import StrEnum
from functools import cached_property

from longlist.model.query import Field
from longlist.model.query_texts import PaperTexts
from longlist.search.analysis import BREAK
from longlist.text.plain import to_plain


class Zone(StrEnum):
    """A part of a paper's text that is indexed by itself. The value names its field in Whoosh."""

    ABSTRACT = "abstract"
    AUTHOR = "author"
    STAND_IN = "stand_in"  # a title that was made from the abstract
    NOTE = "note"
    TITLE = "title"
    PDF = "pdf"

    @cached_property
    def number(self) -> int:
        """Its place among the zones of its index."""
        return (PDF_ZONES if self in PDF_ZONES else PAPER_ZONES).index(self)


PAPER_ZONES = (Zone.ABSTRACT, Zone.AUTHOR, Zone.STAND_IN, Zone.NOTE, Zone.TITLE)
PDF_ZONES = (Zone.PDF,)
"""PDFs have an index of their own, in which a document is a file."""

ZONES_OF: dict[Field, tuple[Zone, ...]] = {
    # A stand-in title rearranges the abstract's words, so it would match phrases that nobody wrote.
    Field.ANY: (Zone.ABSTRACT, Zone.AUTHOR, Zone.NOTE, Zone.TITLE),
    Field.TITLE: (Zone.STAND_IN, Zone.TITLE),
    Field.ABSTRACT: (Zone.ABSTRACT,),
    Field.AUTHOR: (Zone.AUTHOR,),
    Field.NOTE: (Zone.NOTE,),
    Field.PDF: (),
}


def texts_of(paper: PaperTexts) -> dict[Zone, str]:
    """The plain text of every zone."""
    title = to_plain(paper.title)
    return {
        Zone.ABSTRACT: to_plain(paper.abstract),
        Zone.AUTHOR: f" {BREAK} ".join(paper.authors),
        Zone.STAND_IN: title if paper.title_is_guess else "",
        # Notes are searched as the user typed them, which is how the editor shows them.
        Zone.NOTE: f" {BREAK} ".join(paper.notes),
        Zone.TITLE: "" if paper.title_is_guess else title,
    }


def checksum_of(paper: PaperTexts) -> int:
    """Kept in the index, so that a check can tell whether the paper was indexed as it now is."""
    texts = (paper.title, str(paper.title_is_guess), paper.abstract, *paper.authors, *sorted(paper.notes))
    return zlib.crc32("\0".join(texts).encode())
