"""Finds a known venue by its name or in a proceedings title, and reads the venue and year of a heading."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

from longlist.system.paths import shipped


@dataclass(frozen=True, slots=True)
class Venue:
    """A row of data/venues.toml, which explains the fields."""

    name: str  # "NeurIPS"
    full_name: str
    aliases: tuple[str, ...] = ()
    ordinary_words: tuple[str, ...] = ()
    is_journal: bool = False
    years: str = ""
    papers: int = 0
    ml_anthology: str = ""
    legacy_until: int = 0
    own_files: tuple[int, ...] = ()
    acl_anthology: str = ""
    acl_letter: str = ""
    paper_copilot: str = ""
    is_in_dumps: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.full_name, *self.aliases)

    def is_in_legacy_file(self, year: int) -> bool:
        return year <= self.legacy_until and year not in self.own_files

    def years_until(self, last: int) -> list[int]:
        spans = re.findall(r"(\d{4})(-?)(\d*)/?(\d*)", self.years)
        return [
            year
            for first, dash, end, step in spans
            for year in range(
                int(first), min(int(end or last) if dash else int(first), last) + 1, int(step or 1)
            )
        ]


@dataclass(frozen=True, slots=True)
class Heading:
    """What a heading says. One such as "Posters" names neither venue nor year."""

    venue: str = ""
    year: int | None = None


@cache
def venues() -> tuple[Venue, ...]:
    table = tomllib.loads(shipped("data/venues.toml").read_text(encoding="utf-8"))
    lists = ("aliases", "ordinary_words", "own_files")
    rows = (row | {key: tuple(row.get(key, ())) for key in lists} for row in table["venue"])
    return tuple(Venue(**row, is_in_dumps=row["name"] in table["in_dumps"]) for row in rows)


def _comparable(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold().replace("&", "and"))


@cache
def _by_name() -> dict[str, Venue]:
    return {
        _comparable(name): venue
        for venue in venues()
        for name in (*venue.names, venue.ml_anthology, venue.paper_copilot)
        if name
    }


def find_venue(name: str, *, is_expected: bool = False, in_dump: bool = False) -> Venue | None:
    """The venue with this short name, full name, alias or slug, whatever its case and punctuation.

    "LoG" is a venue anywhere, but "log" and "Machine Learning" only where a venue `is_expected`.
    """
    venue = _by_name().get(_comparable(name))
    if venue is None or (in_dump and not venue.is_in_dumps):
        return None
    if is_expected or name == venue.name:
        return venue
    return None if _comparable(name) in map(_comparable, venue.ordinary_words) else venue


def workshops_of(name: str) -> str:
    """The name that all the workshops at a conference share."""
    return f"{name.removesuffix(' Workshop')} Workshop"


def findings_of(name: str) -> str:
    return f"{name} Findings"


def acl_venue(collection: str, volume: str) -> Venue | None:
    """The venue of a volume of the ACL Anthology: ("2023.findings", "acl") or ("P19", "1")."""
    slug = collection.partition(".")[2]
    if slug == "findings":
        return find_venue(findings_of(volume))
    if slug:
        return next((one for one in venues() if one.acl_anthology == slug), None)
    # Before 2020 a letter stands for the venue, and its workshops have volumes of two digits.
    is_main = bool(collection) and len(volume) == 1
    return next((one for one in venues() if is_main and one.acl_letter == collection[0].upper()), None)


_ORDINAL = (
    r"\d+(?:st|nd|rd|th)|(?:twenty|thirty|forty|fifty|sixty)(?:[- ]?(?:first|second|third|[a-z]+th))?"
    r"|first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]+teen|[a-z]+tie)th"
)
# The words that a proceedings title adds to the name of its venue: "Proceedings of the 35th Annual".
_ADDED_WORDS = re.compile(
    rf"\b(?:proceedings(?: of)?|proc\b|the|annual|ieee|cvf|rsj|acm|{_ORDINAL}|\d+)\b", re.IGNORECASE
)
_SIDE_EVENT = re.compile(r"workshop|findings|tutorial|companion|adjunct", re.IGNORECASE)


def _bare_name(name: str) -> str:
    return _comparable(_ADDED_WORDS.sub(" ", name))


@cache
def _by_bare_name(in_dump: bool) -> dict[str, Venue]:
    return {
        _bare_name(name): venue
        for venue in venues()
        for name in venue.names
        if find_venue(name.lower(), in_dump=in_dump)
    }


@lru_cache(maxsize=2048)
def venue_of(container: str, *, in_dump: bool = False) -> Venue | None:
    """The venue that a proceedings or journal title names. A workshop at a venue is not that venue."""
    if len(container) > 400 or _SIDE_EVENT.search(container):
        return None
    for part in (container, *re.split(r"[,:;()]| [-–] ", container)):
        if venue := find_venue(part, in_dump=in_dump) or _by_bare_name(in_dump).get(_bare_name(part)):
            return venue
    return None


# A marker shows that a line is a heading. A filler may stand in any heading, and is no part of a name.
_MARKERS = (
    r"papers?|abstracts?|proceedings|submissions?|accepted|rejected|withdrawn|orals?|posters?|spotlights?"
    r"|sessions?|track|programm?e?|schedule|talks|presentations|dump|list"
)
_FILLERS = (
    r"all|the|of|from|at|in|for|and|my|to|main|conference|full|long|short|selected|reading|research|technical"
    r"|datasets?|benchmarks?|findings|day|part|page|volume|vol|continued|\d{1,3}[a-z]?|[a-z]|i+"
)
_MARKER = re.compile(_MARKERS, re.IGNORECASE)
_MARKER_OR_FILLER = re.compile(f"{_MARKERS}|{_FILLERS}", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19[5-9]\d|20\d\d)(?!\d|s\b)|['’‘`](?P<short>\d\d)(?!\w)")  # 2025 or '25
_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d{4}")
_NAME_AND_SHORT_YEAR = re.compile(r"^([A-Za-z]+)[- ]?(\d\d)(?!\w)")  # "AAAI-25"
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W_][\w&+/'’]*(?:-(?=[A-Z])[\w&+]+)*")  # "ECML-PKDD" is one word
_MEETING = re.compile(r"(?:conf|conference|workshop|symposium|meeting|congress)\b", re.IGNORECASE)
_SESSION = re.compile(r"(?:(?:oral|poster|spotlight) )?(?:session|track|day) \w{1,3}\s*[-–—:]", re.IGNORECASE)


def parse_heading(line: str, *, may_be_a_title: bool = False, in_dump: bool = False) -> Heading | None:
    """What `line` says as a heading ("# NeurIPS'24 accepted papers"), or None if it is no heading.

    Where a paper's title could stand instead, `may_be_a_title` allows fewer words after the year.
    """
    text = line.strip().strip("#=*_~-–—: \t").replace("_", " ")
    if not text or len(text) > 160:
        return None
    short = _NAME_AND_SHORT_YEAR.match(text)
    if short and find_venue(short[1], in_dump=in_dump) and not _YEAR.search(text):
        text = f"{short[1]} '{text[short.start(2) :]}"
    found = _YEAR.search(text)
    return _with_year(text, found, may_be_a_title, in_dump) if found else _without_year(text, in_dump)


def _with_year(text: str, found: re.Match[str], may_be_a_title: bool, in_dump: bool) -> Heading | None:
    year = int(found["short"] or found[0])
    if found["short"]:
        year += 1900 if year >= 70 else 2000
    # A NUL keeps the year's place while what stands in brackets is removed.
    bare = _BRACKETED.sub(" ", f"{text[: found.start()]}\0{text[found.end() :]}")
    head, _, tail = bare.partition("\0")
    before, after = _WORD.findall(head), _WORD.findall(tail)
    if not _name_in(before, in_dump):  # "2025 ICLR papers"
        before, after = before + after, []
    name = _name_in(before, in_dump)
    is_marked = any(map(_MARKER.fullmatch, before + after[:1])) or (
        bool(after) and not _name_in(after, in_dump)
    )
    if not name:
        return Heading("", year) if is_marked else None
    venue = find_venue(name, in_dump=in_dump) or venue_of(name, in_dump=in_dump)
    if venue and after and after[0].casefold().startswith("workshop"):
        return Heading(workshops_of(venue.name), year)
    if _name_in(after, in_dump):
        # More words follow: a place or a topic after a heading, or else the rest of a title or a sentence.
        most_words = 1 if may_be_a_title else 2
        is_addition = venue and (len(after) <= most_words or re.match(r"\s*[-–—,|·]", tail))
        if text.endswith(".") or not (is_addition or _MARKER.fullmatch(after[0])):
            return None
    if venue:
        return Heading(venue.name, year)
    if _DATE.search(text):
        return None  # "Exported 2024-01-05"
    # The venue is unknown, so its name has to look like one.
    words = name.split()
    is_acronym = len(words) == 1 and sum(map(str.isupper, name)) > 1
    is_short_name = len(words) == 1 or (len(words) <= 3 and not any(word.islower() for word in words))
    is_meeting = len(words) <= 12 and _MEETING.search(head)
    if text.endswith(".") and not (is_acronym and is_marked):
        return None
    return Heading(name, year) if is_acronym or (is_marked and is_short_name) or is_meeting else None


def _name_in(words: list[str], in_dump: bool) -> str:
    """The words that are left when markers and fillers are taken from both ends."""
    kept = [index for index, word in enumerate(words) if not _MARKER_OR_FILLER.fullmatch(word)]
    if not kept:
        return ""
    first, last = kept[0], kept[-1]
    # The filler on either side may belong to the name after all: "Toy Conference".
    for start, end in ((max(first - 1, 0), last + 1), (first, last + 2)):
        wider = words[start:end]
        if find_venue(" ".join(wider), in_dump=in_dump):
            return " ".join(wider)
        if "conference" in (wider[0].lower(), wider[-1].lower()):
            is_one_name = last == first and find_venue(words[first], in_dump=in_dump)
            return words[first] if is_one_name else " ".join(wider)
    return " ".join(words[first : last + 1])


def _without_year(text: str, in_dump: bool) -> Heading | None:
    if text.endswith("."):
        return None
    words = _WORD.findall(_BRACKETED.sub(" ", text))
    name = _name_in(words, in_dump)
    is_marked = any(map(_MARKER.fullmatch, words))
    if not name:
        return Heading() if is_marked else None
    if (venue := find_venue(name, in_dump=in_dump)) and (is_marked or name == venue.name):
        return Heading(venue.name)
    return Heading() if _SESSION.match(text) else None


def edition_in(file_name: str) -> Heading:
    """The known venue and the year in a file name such as "nips2024.json" or "iclr-2025-orals.json"."""
    for found in re.finditer(r"([a-z][a-z0-9]*?|3dv)[-_ ]?((?:19|20)\d\d)(?!\d)", file_name[-200:].lower()):
        if venue := find_venue(found[1]):
            return Heading(venue.name, int(found[2]))
    return Heading()
