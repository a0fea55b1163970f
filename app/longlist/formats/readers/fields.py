"""Cleaning the values that many formats share: years, identifiers, links, pages, keywords, decisions."""

import html
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from longlist.domain.citation import Author, Citation, Decision
from longlist.domain.paper import Status
from longlist.text.names import parse_authors, parse_name
from longlist.text.venues import find_venue, parse_heading, venue_of

Json = dict[str, Any]

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|2[01])\d\d(?!\d)")
_DOI = re.compile(r"\b10(?:\.\d{4,9})?/\S+")
_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]{2,20}(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?"
_ARXIV = re.compile(rf"(?:arxiv\.org/(?:abs|pdf|html)/|arxiv[:.] ?|^abs/){_ARXIV_ID}", re.IGNORECASE)
_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf)\?id=([\w-]+)")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,10});")
_TAG = re.compile(
    r"</?(?:jats:|mml:)?(p|br|div|li|h\d|title|sec|i|b|em|strong|italic|bold|sc|scp|sub|sup|inf|span|a|ul|ol|u|pre|code|blockquote)(?:\s[^<>]{0,500})?/?>"
)


def text(value: object) -> str:
    """A JSON value as text: nothing for null or an object, and the first item of a list."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return text(value[0]) if value else ""
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else ""


def line(value: object) -> str:
    return " ".join(text(value).split())


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def quoted(value: str) -> str:
    value = " ".join(value[:200].split())
    return f"“{value if len(value) <= 60 else value[:57] + '…'}”"


def year(value: object) -> int | None:
    written = text(value)[:100]
    if found := _YEAR.search(written):
        return int(found[0])
    # Spreadsheets put separators in numbers, and databases leave them out of dates.
    found = re.fullmatch(r"([12])[,.'’\s](\d{3})(?:[.,]0+)?|(19|20)(\d\d)[01]\d[0-3]\d", written)
    return int("".join(filter(None, found.groups()))) if found else None


def doi(value: object) -> str:
    written = text(value)
    found = _DOI.search(unquote(written) if "://" in written else written) if written else None
    return found[0].rstrip(".,;") if found else ""


def arxiv(value: object) -> str:
    written = text(value)
    found = re.fullmatch(_ARXIV_ID, written) or _ARXIV.search(written)
    return found[1] if found else ""


def link(value: object) -> str:
    written = text(value)
    return written if written.startswith(("https://", "http://")) and len(written.split()) == 1 else ""


def pages(first: object, last: object = "") -> str:
    """A range as "3-17", however its dash was written."""
    start, end = line(first), line(last)
    written = f"{start}-{end}" if start and end and start != end else start or end
    return re.sub(r" ?[-–—‐−]+ ?", "-", written)


def keywords(value: object) -> tuple[str, ...]:
    """A list, or text split at semicolons or else at commas."""
    if isinstance(value, str):
        parts = [
            re.sub(r"^\{(.*[,;].*)\}$", r"\1", part.strip()) for part in split_list(value[:20_000], "\n")
        ]
    else:
        named = (
            item.get("name") or item.get("tag") if isinstance(item, dict) else item for item in items(value)
        )
        parts = [text(item) for item in named]
    return unique(parts)


def split_list(value: str, also: str = "") -> list[str]:
    """Split at semicolons, or at commas if there are none; braces keep a name together."""
    masked = re.sub(r"\{[^{}]*\}", lambda found: "_" * len(found[0]), value)
    separator = ";" if ";" in masked else ","
    return [value[found.start() : found.end()] for found in re.finditer(f"[^{separator}{also}]+", masked)]


def unique(names: Iterable[str]) -> tuple[str, ...]:
    kept: dict[str, str] = {}
    for name in names:
        if tidy := " ".join(name.split()):
            kept.setdefault(tidy.casefold(), tidy)
    return tuple(kept.values())


def unescaped(value: str) -> str:
    """Without HTML entities, which some sites apply twice."""
    for _ in range(2):
        if "&" in value:
            value = _ENTITY.sub(lambda found: html.unescape(found[0]), value)
    return value


def without_html(value: str) -> str:
    """Text from a field that publishers and Zotero fill with HTML or JATS."""

    def replacement(found: re.Match[str]) -> str:
        return "\n\n" if re.fullmatch(r"p|div|h\d|title|sec", found[1]) else "\n" * (found[1] in ("br", "li"))

    if "</" in value or "<br" in value:
        value = re.sub(r"^\s*<jats:title>Abstract</jats:title>", "", value)
        value = re.sub(r"\n\s*\n\s*", "\n\n", _TAG.sub(replacement, value))
    return unescaped(value).strip()


def abstract(value: object) -> str:
    """As it is, unless it is a publisher's XML or a database's word for none."""
    written = "\n\n".join(map(text, value)) if isinstance(value, list) else text(value)
    if written.lower() == "[no abstract available]":
        return ""
    return without_html(written) if re.match(r"<(?:jats:\w+|p|div|h\d)[ >]", written) else written


def note(value: str) -> str:
    """A note as Markdown; Zotero writes its notes as HTML."""
    if not re.match(r"<(?:p|div|h\d|ul|ol|blockquote)[ >]", value):
        return value
    value = re.sub(r'<a [^<>]{0,300}?href="([^"<>]*)"[^<>]*>([^<>]*)</a>', r"[\2](\1)", value)
    for tag, mark in (("<li>", "<li>- "), ("</li>", ""), ("</?(?:strong|b)>", "**"), ("</?(?:em|i)>", "*")):
        value = re.sub(tag, mark, value)
    return without_html(value)


def key_in_note(value: str) -> tuple[str, str]:
    """The citation key that Zotero keeps in a note's text, and the note without it."""
    found = re.search(r"Citation Key: ?(\S+)\s?", value, re.IGNORECASE)
    return (found[1], value.replace(found[0], "", 1).strip()) if found else ("", value.strip())


def bibtex_names(names: Iterable[Author]) -> str:
    return " and ".join(", ".join(filter(None, (name.family, name.suffix, name.given))) for name in names)


def is_month(word: str) -> bool:
    months = "january february march april may june july august september october november december"
    return len(word) >= 3 and any(month.startswith(word.lower()) for month in months.split())


def authors(value: object) -> tuple[Author, ...]:
    """Names from one text, or from a list of names or of objects that hold them."""
    if isinstance(value, str):
        return parse_authors(unescaped(value))
    named = (one for one in items(value) if mapping(one).get("creatorType", "author") == "author")
    return tuple(author for author in map(_author, named) if author.family)


def _author(value: object) -> Author:
    if not isinstance(value, dict):
        return parse_name(unescaped(text(value)))
    said = {key.lower().replace("_", "").replace("-", ""): line(part) for key, part in value.items()}
    family = said.get("family") or said.get("lastname") or said.get("last") or said.get("surname")
    if family:
        family = " ".join(
            filter(None, (said.get("droppingparticle"), said.get("nondroppingparticle"), family))
        )
        given = said.get("given") or said.get("firstname") or said.get("first") or ""
        return Author(re.sub(r"(?<=\b[a-z]['’]) ", "", family), given, said.get("suffix", ""))
    if literal := said.get("literal"):
        return Author(literal, is_organisation=True)
    return parse_name(
        unescaped(
            said.get("fullname") or said.get("name") or said.get("displayname") or said.get("given") or ""
        )
    )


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


def status(value: object) -> Status:
    written = re.sub(r"[\W_]", "", text(value).lower())
    known = {
        "read": Status.READ,
        "skimmed": Status.READING,
        "reading": Status.READING,
        "toread": Status.TO_READ,
    }
    return known.get(written, Status.NONE)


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


def with_identifiers(citation: Citation, *clues: str) -> Citation:
    """With the DOI, arXiv id and OpenReview id that its links or the `clues` hold."""
    places = [place for place in (citation.url, citation.pdf_url, citation.doi, *clues) if place]
    if not places:
        return citation
    dois = (doi(place) for place in places if re.match(r"10\.|doi:|https?://(?:dx\.)?doi\.org/", place))
    forums = (found[1] for place in places if (found := _OPENREVIEW.search(place)))
    preprints = (found[1] for place in places if (found := _ARXIV.search(place)))
    return replace(
        citation,
        doi=citation.doi or next(dois, ""),
        arxiv=citation.arxiv or next(preprints, ""),
        openreview=citation.openreview or next(forums, ""),
    )


def forum_url(forum: str) -> str:
    return f"https://openreview.net/forum?id={forum}" if forum else ""


_SPECIAL = {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
_SPECIAL |= {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"} | {one: f"\\{one}" for one in "&%$#_"}


def extra(**values: str) -> tuple[tuple[str, str], ...]:
    """Plain values as further BibTeX fields, leaving out the empty ones."""
    return tuple(
        (name, _verbatim(value) if name in ("file", "urldate") else value.translate(str.maketrans(_SPECIAL)))
        for name, value in values.items()
        if value
    )


def _verbatim(value: str) -> str:
    return value.replace("{", "(").replace("}", ")").rstrip("\\")


def with_openreview_pdf(citation: Citation) -> Citation:
    if citation.pdf_url or not citation.openreview:
        return citation
    return replace(citation, pdf_url=f"https://openreview.net/pdf?id={citation.openreview}")
