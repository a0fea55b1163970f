"""Where a paper stands: its venue, the venue's decision, and the type of entry that follows."""

import re
from dataclasses import replace

from longlist.domain.citation import Citation, Decision
from longlist.formats.readers.fields import text
from longlist.text.venues import find_venue, parse_heading, venue_of

_DECISIONS = (
    (r"withdr", Decision.WITHDRAWN),
    (r"reject|not accepted|declined", Decision.REJECTED),
    (r"submitted|under review|active|pending|\bsubmission\b", Decision.SUBMITTED),
    (r"\boral|\btalk\b|top[- ]5%", Decision.ORAL),
    (r"spotlight|highlight|top[- ]25%", Decision.SPOTLIGHT),
    (r"poster", Decision.POSTER),
    (r"accept|^(?:long|short|main|findings|regular|technical|published|journal|award)\b", Decision.ACCEPTED),
)


def decision(value: object) -> Decision:
    written = text(value)[:200].lower()
    return next((found for pattern, found in _DECISIONS if re.search(pattern, written)), Decision.UNKNOWN)


_KINDS = (
    (r"preprint|postedcontent|^misc$|^document$", "misc"),
    (r"conference|proceedings(?:article|paper)|inproceedings", "inproceedings"),
    (r"chapter|booksection|incollection", "incollection"),
    (r"article|journal|magazine|^review$|^letter$|^editorial$", "article"),
    (r"thesis|dissertation", "phdthesis"),
    (r"report", "techreport"),
    (r"manuscript|unpublished", "unpublished"),
    (r"webpage|blog|^online$", "online"),
    (r"^(?:edited|ieee)?books?$|monograph", "book"),
    (r"software|computerprogram", "software"),
)


def kind(value: object) -> str:
    """The BibTeX type for a type as CSL, Crossref, Zotero or a database names it; empty if unknown."""
    written = re.sub(r"[\W_]", "", text(value)[:60].lower())
    if written in ("inbook", "mastersthesis", "thesis", "manual", "booklet", "dataset", "patent"):
        return written if written != "thesis" else "phdthesis"
    return next((found for pattern, found in _KINDS if re.search(pattern, written)), "")


def thesis(kind: str, genre: str) -> str:
    """RIS and CSL have one type for every thesis, and name the degree apart."""
    return "mastersthesis" if kind == "phdthesis" and re.search(r"(?i)master|\bm\.?sc", genre) else kind


def short_venue(container: str) -> str:
    venue = venue_of(container) if container else None
    return venue.name if venue else ""


def edition(value: str) -> tuple[str, int | None]:
    """The venue and year in a value such as "NeurIPS", "nips 2024" or "ToyConf 2031"."""
    if venue := find_venue(value):
        return venue.name, None
    heading = parse_heading(value)
    if heading and heading.venue:
        return heading.venue, heading.year
    return short_venue(value) or value, None


def as_published(citation: Citation) -> Citation:
    """With the kind and container that follow from a venue's decision."""
    if not citation.decision.is_accepted:
        return replace(citation, kind="misc", container="")
    venue = find_venue(citation.venue)
    kind = "article" if venue and venue.is_journal else "inproceedings"
    return replace(
        citation, kind=kind, container=citation.container or (venue.full_name if venue else citation.venue)
    )
