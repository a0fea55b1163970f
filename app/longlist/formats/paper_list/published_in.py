"""Reads the part of a reference that says where the work appeared: container, volume, pages and year."""

import re

from longlist.formats.fields import cleaning
from longlist.formats.fields.publication import short_venue
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.model.citation import Citation
from longlist.model.work_type import WorkType
from longlist.text.venues import find_venue

YEAR = r"(?:1[5-9]|20)\d\d"
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]{0,3}(?:ary|ber)|ch|il|e|y|ust|t)?\b\.?"
_DASH = " ?[-–—−]{1,2} ?"
_RANGE = rf"\d+:\d+{_DASH}\d+:\d+|[A-Za-z]?\d+{_DASH}[A-Za-z]?\d+"
_PAGES = re.compile(rf"\b(?:pp?\.?|[Pp]ages?) ?({_RANGE}|\d+)|(?<![\w./-])({_RANGE})(?![\w/-])(?! {MONTH})")
_NOT_PAGES = re.compile(
    rf"\b(?:IS[BS]N:? [\dXx-]+|{MONTH} \d\d? ?[-–]+ ?\d\d?\b"
    r"|(?:[Aa]ccessed|[Rr]etrieved|cited)\b[^)\]]{0,30})"
)
_YEAR = re.compile(rf"(?<![\d/–-])({YEAR})[a-z]?(?![\w/–]|\.\d)")
_VOLUME = re.compile(r"\b[Vv]ol(?:ume|\.)? ?(\d++)(?!: [A-Z])")
_ISSUE = re.compile(r"\b(?:[Nn]o\.|[Nn]umber|[Ii]ssue) ?(\d+)")
_VOLUME_AND_ISSUE = re.compile(rf"(?<![\w.'’-])(\d{{1,4}})(?: ?\((?!{YEAR})(\d[\d–-]*)\)|\.(\d\d?)\b)")
_BARE_VOLUME = re.compile(
    rf"(?<=[ ;])(?!{YEAR})(\d{{1,4}})(?!,\d{{3}}\W*$)(?=[,:.]| \(| *$)(?:, (\d{{1,2}})(?: \(|, Article))?"
)
_CONTAINER_END = re.compile(
    rf"[,.]? \(?(?:[Vv]ol(?:ume|\.)? ?\d|pp?\.? ?\d|[Pp]ages? \d|[Nn]o\. ?\d|(?:\d+ )?{MONTH} \d|edited by)"
    r"|[,.;:]? \(?\d+[a-z]?(?=[,.:;()–-]| \(| *$)|[,.] \d+ | \((?:eds?|Eds?)\b| ?\[Internet\]|, eds?\b"
)
_EDITORS = re.compile(r",? \(?(?:editors?|[Ee]ds?)\b\.?\)?[,.:]? ")
_IN = re.compile(r"[Ii]n:? (?=[\W\dA-Z])|[Pp]resented at (?:the )?")
_MEETING = re.compile(
    r"\b(?:Proc(?:eedings)?|Conf(?:erence)?|Workshop|Symp(?:osium)?|Meeting)\b", re.IGNORECASE
)
_PUBLISHER = re.compile(r"(?:\w+ ){1,3}[Pp]ress|Springer(?:-Verlag)?|(?:John )?Wiley(?: & Sons)?")
_SOURCE_WORDS = re.compile(
    r"\b(?:Proc(?:eedings)?|Conf(?:erence)?|Workshop|Symposium|[Jj]ournal|Trans(?:actions)?|Annals|Letters"
    r"|Advances in|ar[Xx]iv|CoRR|[Pp]reprint|Press|Springer|Wiley|Elsevier|IEEE|ACM|SIAM|PMLR|PhD|[Tt]hesis"
    r"|Tech(?:nical|\.) [Rr]ep(?:ort)?)\b|^(?:Nature|Science)\b(?! of)|^(?:J|Adv|Int|Phys|Ann|Nat)\b"
)
_NUMBERS = re.compile(rf"\b(?:pp?\.|pages|[Vv]ol\.|volume) ?\d|\d ?\(\d+\)|\d[:,] ?\d+[-–]+\d|\({YEAR}\)")
# "ICML 2024", "NeurIPS'24 Oral", "ToyConf 2031"
_EDITION = re.compile(
    rf"(?P<name>[A-Za-z3][A-Za-z&-]{{1,14}}?)(?:,? ?(?P<year>{YEAR})| ?['’](?P<short>\d\d)"
    r"|(?P<joined>\d\d))\b"
)


def opens_with_source(text: str) -> bool:
    """Whether the first sentence or clause of the text says where a work appeared."""
    first = re.split(r"(?<=\w{4})[.?!] ", text[:200], maxsplit=1)[0]
    if _IN.match(first) or _SOURCE_WORDS.search(first) or _NUMBERS.search(first):
        return True
    return bool(
        re.match(rf"\(?(?:{MONTH} )?{YEAR}[a-z]?\b(?! \w)", first) or edition_at(first) or short_venue(first)
    )


def edition_at(text: str) -> tuple[Citation, str] | None:
    """The venue and year that the text opens with, and the rest of it."""
    found = _EDITION.match(text)
    if not found:
        return None
    name = found["name"].rstrip("-")
    venue = find_venue(name)
    if not venue and (found["joined"] or sum(map(str.isupper, name)) < 2) and name.lower() != "arxiv":
        return None
    year = int(found["year"] or 2000 + int(found["short"] or found["joined"]))
    return Citation(venue=venue.name if venue else name, year=year), text[found.end() :]


def published_in(text: str) -> Citation:
    text = _NOT_PAGES.sub("", text).strip(" .,;:")
    is_part = _IN.match(text)
    if is_part:
        text = text[is_part.end() :]
    if (people := leading_authors(text)) and (editors := _EDITORS.match(people.rest)):
        text = people.rest[editors.end() :]
    end = _CONTAINER_END.search(f" {text}")
    container = _container(text[: max(end.start() - 1, 0)] if end else text)
    if "." in container and f"{container}." in text and re.search(r"\. [A-Z][a-z]{1,5}$", container):
        container += "."  # "Toy Rev. Lett."
    pages = [found for found in _PAGES.finditer(text) if found[1] or found.start() >= len(container)]
    page = max(pages, key=lambda found: (bool(found[1]), found.start()), default=None)
    if page:
        text = text[: page.start()] + text[page.end() :]
    years = _YEAR.findall(text)
    volume, issue = _volume_and_issue(text[len(container) :])
    edition = edition_at(container)
    citation = Citation(
        venue=short_venue(container),
        year=int(years[-1]) if years else None,
        container=container,
        volume=volume,
        issue=issue,
        pages=_whole_range(cleaning.pages(page[1] or page[2])) if page else "",
    )
    if re.match(r"arxiv|corr$", container, re.IGNORECASE):
        return Citation(venue="arXiv", year=citation.year, type=WorkType.ARTICLE)
    if _PUBLISHER.fullmatch(container) and not is_part:
        return Citation(year=citation.year, publisher=container)
    if edition and not edition[1]:
        citation = citation.over(edition[0])
    return citation.changed(type=_type_of(citation, is_part=bool(is_part)))


def _whole_range(pages: str) -> str:
    """Some styles write "352-60" for "352-360"."""
    first, _, last = pages.partition("-")
    return f"{first}-{first[: -len(last)]}{last}" if first.isdigit() and last.isdigit() else pages


def _container(text: str) -> str:
    """The name without the publisher or place that follows it. A full stop after a short word abbreviates."""
    is_abbreviated = re.search(r"\b(?:[A-Z]|Proc|Int|Conf|Adv|Trans|Rev)\.", text) or text.count(". ") > 1
    name = text if is_abbreviated else re.split(r"(?<=[\w)]{6})\. |(?<=[A-Z]{3})\. ", text)[0]
    name = name.strip(" .,;:(‘’'\"“”")
    name = re.sub(r"^\[\w\]\W*|(?<=\))\. .*", "", name)
    return name if re.search(r"[^\W\d]{2}", name) else ""


def _volume_and_issue(text: str) -> tuple[str, str]:
    issue = _ISSUE.search(text)
    if labelled := _VOLUME.search(text):
        return labelled[1], issue[1] if issue else ""
    if both := _VOLUME_AND_ISSUE.search(text):
        return both[1], both[2] or both[3]
    bare = _BARE_VOLUME.search(text[:40].rpartition(" ")[0] if len(text) > 40 else text)
    return (bare[1], issue[1] if issue else bare[2] or "") if bare else ("", "")


def _type_of(citation: Citation, *, is_part: bool) -> WorkType:
    if venue := find_venue(citation.venue):
        return WorkType.ARTICLE_JOURNAL if venue.is_journal else WorkType.PAPER_CONFERENCE
    if is_part and _MEETING.search(citation.container):
        return WorkType.PAPER_CONFERENCE
    if citation.container and citation.volume and not is_part:
        return WorkType.ARTICLE_JOURNAL
    return WorkType.UNKNOWN
