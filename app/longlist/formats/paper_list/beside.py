"""Reads what stands beside a title: its authors, its venue and year, and a remark."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from longlist.formats.dump.title_lines import authors_in
from longlist.formats.fields import cleaning
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.published_in import opens_with_source, published_in
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.text.venues import find_venue, venue_of

GAP = "\0"
"""Takes the place of each character that has been read, so that offsets stay as they are."""
ICON = r"(?<!\w):[a-z_+\d]{2,30}:"  # GitHub's, such as :star:

# What parts one detail from the next. A full stop after an initial or "et al" does not.
_BORDER = re.compile(
    r"[\n\0|()\[\]【】（）]| [-–—]+ |(?<!\b[A-Z])(?<!\bal)(?<!\bProc)\.(?=[\s\0]|$)|(?<=\bal\.)"
)
_LABEL = re.compile(
    r"(?:(?P<people>(?:authors?(?:\(s\))?\s*:|by\b))"
    r"|(?P<place>(?:venue|conference|journal|publisher|published(?: in| at)?|publication|year|date|intro)\s*:"
    r"|(?:(?:published|accepted|appeared|presented) )?(?:in|at|by|to)\b:?))\s*",
    re.IGNORECASE,
)
_LABEL_OF_A_LINK = re.compile(
    r"\b(?:paper|pdf|code|links?|url|arxiv|project(?: page)?|video)\s*:\s*(?=\0)", re.I
)
_YEAR = r"(?P<year>(?:19[4-9]|20\d)\d)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"(?:\d\d? )?(?:{_MONTH},? (?:\d\d?,? )?|\d\d?[-/.])?{_YEAR}(?:[-/.]\d\d?){{0,2}}[a-z]?", re.IGNORECASE
)
_EDITION = re.compile(
    rf"(?P<name>[^\W_](?:[\w&/.:+ -]|@(?=\w)){{0,100}}?)[ ,_-]{{0,3}}(?<![\d.:/])"
    rf"(?:['’‘`]? ?{_YEAR}(?:[./]\d\d?)?|(?P<mark>['’‘`])? ?(?P<short>\d\d))"
    r"(?![\w.])[ ,]{0,3}(?P<after>[^\W\d][\w ]{0,30})?"
)
_YEAR_FIRST = re.compile(
    rf"{_YEAR}[ ,_-]{{1,3}}(?P<name>[A-Za-z]+[A-Z][\w&/-]{{0,20}})(?: (?P<after>[A-Za-z]+))?"
)
_AFTER_AN_EDITION = re.compile(
    r"(?i)workshops?|ws\b|findings|oral|spotlight|poster|highlight|best paper|long|short|main"
)
_SMALL_WORD = re.compile(r"\b(?:of|on|and|in|for|the|preprint|ar[xX]iv|[a-z]+Rxiv)\b")
_AFFILIATION = re.compile(r"(\b[A-Z][\w.-]{1,30} [A-Z][\w-]{1,30}) \([A-Z][^()\d]{1,60}\)")
_SIGN_OF_NAMES = re.compile(r"[,;&·•]| and | et\b|\b[A-Z]\.")
# As most titles are: too long for one name, and without a sign that parts two details.
_ONLY_WORDS = re.compile(r"(?!.*\b(?:and|al|[Bb]y|Authors?)\b)(?:[A-Za-z][A-Za-z:-]*+ ){4,}[A-Za-z?]++")
_LETTER = re.compile(r"[^\W_]")
_ET_AL = re.compile(r"(?:(?:van|de|von) )?[A-Z][\w'’-]+,? et\.? al\.?")
_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]\.?")
_BEFORE_NAMES = re.compile(r"[\0\s,.:–—-]*+(?:by )?(?=[^\n\0]*\b[A-Z]\.)")
_SIGN_OF_A_SOURCE = re.compile(
    r"\b(?:pp?\.|pages|[Vv]ol\.|volume) ?\d|\d ?\(\d{1,3}\)|\d[:,] ?\d+[-–]+\d|[A-Za-z] \d{1,3}, \d{4}"
    r"|(?:\bIn (?:Proc|Adv)|\bPress\b|\bthesis\b).{0,200}\d{4}|\bIn .{0,200}\b(?:Conference|Workshop)\b"
)
# A comment, or a title before the source.
_MORE_THAN_A_SOURCE = re.compile(
    r"\b(?:is|are|was|this|[Ss]ee|[Rr]ead|[Ss]kim)\b|\(\d{4}\)\.? [A-Z]"
    r"|^(?!In )\D*? \S+ \S{4,}[.,?] (?!pp|[Vv]ol|pages|no\b)[A-Za-z]"
)
LINK_LABEL = r"(?i:pdf|paper|link|code|arxiv|doi|url|bib(?:tex)?|project(?: page)?)"
_LOST_LINK = re.compile(rf"[(\[]{LINK_LABEL}[)\]]")
_PRESENTATION = re.compile(r"(?i)oral|spotlight|poster|highlight")
_EDGES = " \t,;:·•/-–—*_\\"


@dataclass(slots=True)
class Beside:
    authors: tuple[Author, ...] = ()
    venue: str = ""
    year: int | None = None
    remark: str = ""
    source: Citation = field(default_factory=Citation)  # its container, volume and pages

    @property
    def citation(self) -> Citation:
        return Citation("", self.authors, self.venue, self.year).over(self.source)

    @property
    def may_be_a_title(self) -> bool:
        """Whether its venue could as well be a title, as in "Overview of the Moss Challenge 2031"."""
        return len(self.venue.split()) > 2 and not self.authors and not find_venue(self.venue)

    @property
    def is_bibliographic(self) -> bool:
        """Whether it says what only a paper would have."""
        return bool(((self.venue or self.source.container) and self.year) or len(self.authors) > 1)


@lru_cache(maxsize=256)  # an item's pieces are asked about several times
def read_beside(text: str, *, expects_authors: bool = False) -> Beside:
    """One name alone could be any two words, so it takes a label, an initial or `expects_authors`."""
    if _ONLY_WORDS.fullmatch(text) and not find_venue(text):
        return Beside(remark=text)
    text = re.sub(r"\0[\0 ]+", GAP, _LABEL_OF_A_LINK.sub(GAP, text))
    found = _read(text, expects_authors)
    if "(" in found.remark and (bare := _AFFILIATION.sub(r"\1", text)) != text:
        without = _read(bare, expects_authors)
        found = without if len(without.authors) > len(found.authors) else found
    return found


def is_edition(text: str) -> bool:
    """Whether it gives a year or a venue, and at most one more word."""
    found = read_beside(text) if len(text) < 100 else Beside()
    return bool(found.year or found.venue) and size(found.remark) < 2 and not found.may_be_a_title


def size(text: str) -> int:
    """In words. Two Chinese or Japanese characters count as one."""
    words = re.findall(r"[\u3040-\u9fff]{1,2}|[^\s\0\u3040-\u9fff]+", text)
    return sum(any(map(str.isalnum, word)) for word in words)


def read_details(text: str) -> tuple[Citation, str]:
    """The citation and the remark, for a text without markup, where "[pdf]" has lost its link."""
    found = read_beside(_LOST_LINK.sub(GAP, re.sub(r"(?:^| )(?:<-+|-+>|[←→]|//)(?= )|\t", " |", text)))
    return found.citation, "" if found.venue and _PRESENTATION.fullmatch(found.remark) else found.remark


def _read(text: str, expects_authors: bool) -> Beside:
    found = Beside()
    text = _without_source(_after_cited_names(text, found), found)
    kept, start = [], 0
    for border in (*_BORDER.finditer(text), None):
        piece = text[start : border.start() if border else len(text)]
        is_whole_line = text[start - 1 : start] == "\n" and (not border or border[0] in "\n.")
        is_bracketed = text[start - 1 : start] == "("
        is_cited = _take_cited(piece.strip(_EDGES), found, is_bracketed=is_bracketed)
        rest = "" if is_cited else _take(piece.strip(_EDGES), found, expects_authors or is_whole_line)
        kept += [piece if rest == piece.strip(_EDGES) else GAP + rest, border[0] if border else ""]
        start = border.end() if border else start
    found.remark = without_gaps("".join(kept))
    return found


def _without_source(text: str, found: Beside) -> str:
    """Notes the rest of a reference, such as "In Proceedings of ..." or "Toy Letters 12(3), 1-9"."""
    for part in re.split(r"[\n\0|]| [-–—]+ ", text)[:10]:
        source = part.strip(f"{_EDGES}.")
        if not _SIGN_OF_A_SOURCE.search(source):
            continue
        people = leading_authors(source.removeprefix("by "))
        if people and people.rest[:1] in ",." and (people.is_plain or len(people.authors) > 1):
            source = people.rest.lstrip(",. ")
        is_source = source[:1].isupper() and opens_with_source(source)
        if is_source and not _MORE_THAN_A_SOURCE.search(source[:300]):
            cited = published_in(source)
            if cited.container or cited.publisher:
                found.source, found.year = cited, cited.year
                found.venue = cited.venue
                return text.replace(source, GAP, 1)
    return text


def _take_cited(piece: str, found: Beside, *, is_bracketed: bool) -> bool:
    """Notes "Ida Sample, 2031" and "(Sample 2031)". Elsewhere, words before a year name a venue."""
    people = leading_authors(piece) if not found.authors and piece[-2:].isdigit() else None
    date = people and re.fullmatch(rf"(,?) {_YEAR}", people.rest)
    if not (people and date):
        return False
    names = piece.removesuffix(people.rest)
    is_a_name = re.fullmatch(r"[A-Z][a-z]+", names) and is_bracketed
    are_names = is_a_name or re.search(" and |&", names) or (date[1] and people.authors[0].given)
    if not are_names or venue_of(names) or opens_with_source(names):
        return False
    found.authors, found.year = people.authors, found.year or int(date["year"])
    return True


def _after_cited_names(text: str, found: Beside) -> str:
    """Notes names that are written as in a reference, where one full stop may end an initial and the list."""
    start = _BEFORE_NAMES.match(text)
    people = leading_authors(text[start.end() :]) if start else None
    if not people or not all(author.given for author in people.authors):
        return text
    is_initial_last = re.search(r"\w\w,? (?:[A-Z]\.? ?-?){1,3}\.$", text.removesuffix(people.rest)[-20:])
    if not is_initial_last or not re.match(r"$| [A-Z\d(\0]| arXiv", people.rest):
        return text
    found.authors = people.authors
    return GAP + people.rest


def without_gaps(text: str) -> str:
    """The words that are left between the gaps, without the punctuation of what was taken."""
    text = re.sub(r"[(\[【（][\s\0,;|/&]*+[)\]】）]", GAP, text)
    pieces: list[str] = []
    for piece in map(_without_loose_signs, filter(_LETTER.search, re.split(r"[\0\n]+", text))):
        if piece:
            is_new_thought = pieces and pieces[-1][-1] not in ".!?" and not piece[0].islower()
            pieces += ["; " if is_new_thought else " ", piece]
    return "".join(pieces).strip()


def _without_loose_signs(piece: str) -> str:
    piece = " ".join(piece.split()).lstrip(f"{_EDGES}.|)]").rstrip(f"{_EDGES}|([")
    is_unpaired = piece.count("(") + piece.count("[") != piece.count(")") + piece.count("]")
    return piece.lstrip("([").rstrip(")].") if is_unpaired or _ASIDE.fullmatch(piece) else piece


def _take(piece: str, found: Beside, expects_authors: bool) -> str:
    """Notes the details that make up the piece, and returns what is left of it."""
    if not piece:
        return piece
    label = _LABEL.match(piece)
    text = piece[label.end() :] if label else piece
    if (rest := _take_edition(text, found)) is not None:
        return rest
    head, *tails = text.rsplit(",", 2)
    # "Ida Sample, ToyConf, 2031" and "ToyConf 2031, start here"
    for cut in range(len(tails)):
        names, edition = ",".join([head, *tails[:cut]]), ",".join(tails[cut:]).strip()
        if not re.search(r"\d\d$|[A-Z]{2}|[xX]iv", edition):
            continue
        is_a_name = cut < len(tails) - 1 and authors_in(tails[cut]) and not venue_of(tails[cut])
        may_lead = not is_a_name and (len(names.split()) <= 4 or authors_in(names))
        if may_lead and (rest := _take_edition(edition, found)) is not None:
            return f"{_take(names, found, expects_authors=True)} {rest}".strip()
    first, comma, others = text.partition(",")
    if comma and not found.year and (rest := _take_edition(first, found)) is not None:
        return f"{rest} {_take(others.strip(_EDGES), found, expects_authors)}".strip()
    is_labelled = bool(label and label["people"])
    may_be_names = is_labelled or expects_authors or _SIGN_OF_NAMES.search(text)
    if found.authors or not may_be_names or re.search(r" by [A-Z]", text):  # "Kept by Ida Sample"
        return piece
    authors = authors_in(
        text.replace("*", ""), labelled=(is_labelled and ":" in piece) or bool(_ET_AL.fullmatch(text))
    )
    if len(authors) > 1 or (authors and (is_labelled or expects_authors or re.search(r"\b[A-Z]\.", text))):
        found.authors = authors
        return ""
    return piece


def _take_edition(text: str, found: Beside) -> str | None:
    """Notes "ICLR'24 Oral", a date or a known venue, and returns the "Oral". None for any other text."""
    if len(text) > 150:
        return None
    if date := _DATE.fullmatch(text):
        found.year = found.year or int(date["year"])
        return ""
    if re.fullmatch(r"(?i)arxiv(?: preprint)?|preprint", text):
        found.venue = found.venue or ("arXiv" if "x" in text.lower() else "")
        return ""
    if found.venue not in ("", "arXiv"):
        return None
    if known := find_venue(text):
        found.venue = known.name
        return ""
    edition = _YEAR_FIRST.fullmatch(text) or _EDITION.fullmatch(text)
    if not edition:
        return None
    parts = edition.groupdict("")
    name, after = parts["name"].strip(_EDGES), parts.get("after", "")
    known = venue_of(name) if len(name.split()) == 1 or _is_a_name(name) else None
    is_arxiv = name.lower() in ("arxiv", "arxiv preprint")
    if not (known or is_arxiv or (_is_a_name(name) and (parts["year"] or parts["mark"]))):
        return None
    is_a_person = not known and re.search(r"\b[A-Z]\.|\bet al", name)
    if is_a_person or (after and not _AFTER_AN_EDITION.match(after)):
        return None
    short = int(parts.get("short") or 0)
    found.year = cleaning.year(parts["year"]) or short + (1900 if short >= 70 else 2000)
    found.venue = known.name if known else "arXiv" if is_arxiv else name
    if after.lower().startswith(("workshop", "ws")):  # which is not the conference itself
        found.venue += " Workshop"
        return after.partition(" ")[2]
    return after


def _is_a_name(text: str) -> bool:
    """Whether it is written as the name of a conference or a journal is."""
    words = _SMALL_WORD.sub("", text).split()
    is_capitalised = all(not word.islower() for word in words) and any(map(str.isupper, text))
    return is_capitalised and len(words) <= 10 and not re.search(r"\b(?:in|on|of|for|and|the)$|:", text)
