"""What every format says about a paper: its type, where it appeared, its links and the user's words."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import quote

from longlist.domain.citation import OTHERS, Author, Citation, Decision
from longlist.domain.paper import Paper
from longlist.formats.marks import GUESS
from longlist.text.links import code_link, is_safe_link
from longlist.text.names import parse_authors
from longlist.text.plain import to_plain
from longlist.text.venues import find_venue

_CONTROL = re.compile("[\x00-\x08\x0e-\x1b\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_NOT_A_PAPER = ("comment", "string", "preamble", "xdata", "set")


def is_guess(paper: Paper) -> bool:
    """Also of a title that was exported as a guess without its abstract, and imported again."""
    citation = paper.citation
    was_marked = any(name == "note" and value.endswith(GUESS) for name, value in citation.extra)
    return paper.title_is_guess or (was_marked and not citation.authors)


def kind_of(citation: Citation) -> str:
    """The BibTeX type. Only a record makes a paper more than `misc`, and never an unpublished one."""
    kind = citation.kind
    if not re.fullmatch("[a-z]+", kind) or kind in _NOT_A_PAPER:
        kind = ""
    if citation.decision.is_unpublished:
        return "unpublished" if kind == "unpublished" else "misc"
    if not kind and citation.decision.is_accepted and (citation.container or citation.venue):
        venue = find_venue(citation.venue)
        return "article" if venue and venue.is_journal else "inproceedings"
    return kind or "misc"


def container_of(citation: Citation) -> str:
    """The proceedings, journal or book that the paper may be said to be in."""
    if citation.decision.is_unpublished:
        return ""
    if kind_of(citation) in ("inproceedings", "conference", "article"):
        return citation.container or citation.venue
    return citation.container


def edition_of(citation: Citation) -> str:
    return f"{citation.venue or citation.container} {citation.year or ''}".strip()


def degree_of(citation: Citation) -> str:
    return "Master's thesis" if citation.kind == "mastersthesis" else ""


def standing_of(citation: Citation) -> str:
    """How a paper that is in no proceedings relates to its venue: "Submitted to ICLR 2025"."""
    if not (citation.venue or citation.container):
        return ""
    if citation.decision is Decision.WITHDRAWN:
        return f"Withdrawn submission to {edition_of(citation)}"
    if citation.decision.is_unpublished:
        return f"Submitted to {edition_of(citation)}"
    if kind_of(citation) == "misc" and not citation.container and citation.venue.casefold() != "arxiv":
        return f"Listed under {edition_of(citation)}"
    return ""


def imported_field(citation: Citation, *names: str) -> str:
    """The first of these BibTeX fields that an import kept, as plain text."""
    extra = dict(citation.extra)
    return next((to_plain(extra[name]) for name in names if name in extra), "")


def publisher_of(citation: Citation) -> str:
    return citation.publisher or imported_field(citation, "school", "institution")


def editors_of(citation: Citation) -> tuple[Author, ...]:
    return parse_authors(dict(citation.extra).get("editor", ""))


def byline(citation: Citation, limit: int | None = None) -> str:
    names = [author.name for author in citation.authors if author != OTHERS]
    shown = names[:limit]
    return ", ".join(shown) + (" et al." if shown and len(shown) < len(citation.authors) else "")


def link_of(citation: Citation) -> str:
    """The best address of the paper that is safe to click, or nothing."""
    addresses = (
        citation.url,
        citation.doi and f"https://doi.org/{quote(citation.doi, safe='/:;()')}",
        citation.openreview and f"https://openreview.net/forum?id={citation.openreview}",
        citation.arxiv and f"https://arxiv.org/abs/{citation.arxiv}",
        citation.pdf_url,
    )
    return next((address for address in addresses if address and is_safe_link(address)), "")


def code_of(paper: Paper) -> str:
    return paper.citation.code_url or code_link(paper.abstract)


def highlights_of(paper: Paper) -> str:
    """Each highlight as a quotation, followed by its comment."""
    return paragraphs(
        paragraphs((f"> {one_line(highlight.quote)}", highlight.comment)) for highlight in paper.highlights
    )


def annotations_of(paper: Paper) -> str:
    """The note and the highlights, for a format that has one field for both."""
    return paragraphs((paper.note, highlights_of(paper)))


def joined(names: Iterable[str], separator: str) -> str:
    """Names in one field; braces keep together a name that holds a separator."""
    return separator.join(f"{{{name}}}" if re.search("[,;]", name) else name for name in names)


def paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def printable(text: str) -> str:
    """Without control characters, and with every kind of line end as a newline."""
    return "\n".join(_CONTROL.sub("", text).splitlines())


def one_line(text: str) -> str:
    """Composed, since an accent that follows its letter would be spelled apart from it, or dropped."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", re.sub("ı(?=[\u0300-\u036f])", "i", text))
    return " ".join(_CONTROL.sub("", text).split())
