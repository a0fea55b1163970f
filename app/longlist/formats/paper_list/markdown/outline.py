"""Finds a page's headings, what each is about, and which of them name the list and its sections."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import zip_longest

from longlist.formats.paper_list.beside import ICON
from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.markdown.blocks import Kind
from longlist.formats.paper_list.markdown.entries import PageEntry
from longlist.formats.paper_list.markdown.links import Target, is_button
from longlist.formats.paper_list.markdown.marked_text import Style
from longlist.text.venues import Heading, find_venue, parse_heading

_LABEL_LEVEL = 8  # of a bold line that serves as a heading; an item that heads a nested list is deeper
_LONGEST_HEADING = 200
_OF_THE_PAGE = re.compile(
    r"(?:table of )?contents?|toc|index|(?:latest |recent )?(?:news|updates?)|what.s new"
    r"|(?:change|update) ?log|to ?do(?: list)?"
    r"|(?:how to )?contribut(?:e|ing|ions?|ors?)(?: guide\w*)?|licen[cs]e|acknowledge?ments?"
    r"|contacts?(?: us)?|star history|(?:how to )?cite(?: us| this.*)?|citation|maintainers?|sponsors?"
    r"|installation|usage|目录"
)
_TALKS = r"talks|slides|videos|keynotes|presentations|podcasts"
_OTHER_THINGS = re.compile(
    r"(?:\w+ ){0,3}(?:tools|toolkits?|toolbox(?:es)?|software|librar(?:y|ies)|frameworks|packages|projects"
    rf"|{_TALKS}|codes|implementations|repos|repositories|courses?|lectures|tutorials?|blogs?"
    r"|posts|(?:text)?books?|data ?sets|websites|links|lists|resources|people|researchers|labs|groups"
    r"|communit(?:y|ies)|competitions|workshops|conferences|journals|newsletters|leaderboards?|demos)"
)
_PAPERS = re.compile(
    r"\b(?:papers?|publications|readings?(?! links)|literature|surveys?|bibliography)\b|论文"
)
_FOLDED = re.compile(r"(?i)(?:expand|show|more|details|abstract|bib|summary|tl;dr)\b|.*\bclick\b")


class Subject(Enum):
    UNKNOWN = auto()
    PAPERS = auto()
    OTHER_THINGS = auto()  # tools, courses, books
    TALKS = auto()
    THE_PAGE = auto()  # its contents, news and licence


@dataclass(frozen=True, slots=True)
class Place:
    """Where on the page an entry stands."""

    headings: tuple[int, ...] = ()  # the indexes of the entries that head it, from the outermost
    subject: Subject = Subject.UNKNOWN
    edition: Heading = field(default_factory=Heading)
    is_heading: bool = False  # then it is the last of its own `headings`

    @property
    def may_have_papers(self) -> bool:
        return self.subject in (Subject.UNKNOWN, Subject.PAPERS)


def title_of(heading: PageEntry) -> str:
    """Without icons, and without a link such as "back to top"."""
    text = heading.block.text
    plain = text.plain
    for link in reversed(text.links[:5]):
        label = plain[link.start : link.end]
        if link.start and (link.url.startswith("#") or is_button(label)):
            plain = plain[: link.start] + plain[link.end :]
    plain = " ".join(re.sub(rf"{ICON}|\[\s*\]|\(\s*\)|\{{#[\w-]+\}}", "", plain[:_LONGEST_HEADING]).split())
    return re.sub(r"^[^\w(\[\"“$]+|[^\w)\]\"”$?!+#.]+$", "", plain)


def places_of(entries: Sequence[PageEntry]) -> list[Place]:
    places: list[Place] = []
    above: list[tuple[int, Place]] = []  # the open headings, each with its level
    for index, (entry, following) in enumerate(zip_longest(entries, entries[1:])):
        block, level = entry.block, _level(entry, following)
        if level and block.is_folded and above and _repeats(entry, entries[above[-1][1].headings[-1]]):
            level = 0
        if level == _LABEL_LEVEL and (series := _series(entry)):  # a bold "Week 3" after the heading "Week 2"
            level = next((one for one, at in above if _series(entries[at.headings[-1]]) == series), level)
        if block.kind is Kind.HEADING and not block.is_folded:
            ends = block.level
        else:
            ends = level or _LABEL_LEVEL + block.depth + (block.kind is not Kind.ITEM)
        while above and above[-1][0] >= ends:
            above.pop()
        place = replace(above[-1][1], is_heading=False) if above else Place()
        if level:
            place = _below(place, index, entry)
            above.append((level, place))
        places.append(place)
    return places


def _repeats(summary: PageEntry, heading: PageEntry) -> bool:
    known = {*title_of(heading).lower().split(), "paper", "papers", "list"}
    return known.issuperset(title_of(summary).lower().split())


def _series(heading: PageEntry) -> str:
    """What "Week 2" and "Week 13: Ferns" have in common. Empty for a heading without a number."""
    numbered = re.match(r"\D{0,20}\d[\d.]*", title_of(heading).lower())
    return re.sub(r"\d+", "#", re.sub(r"\d{4}", "year", numbered[0])) if numbered else ""


def _level(entry: PageEntry, following: PageEntry | None) -> int:
    """The level at which an entry heads those below it; 0 if it does not."""
    block, item = entry.block, entry.item
    citation = item.record.citation
    is_linked = item.links_to_a_paper
    if block.kind is Kind.HEADING:
        has_venue = len(citation.title.split()) > 3 and citation.venue
        is_described = citation.authors if entry.details else has_venue
        is_paper = citation.title and (is_linked or (item.certainty is Certainty.SURE and is_described))
        is_titled_link = item.target is Target.PAGE and item.is_marked and len(citation.title.split()) > 3
        is_fold = block.is_folded and _FOLDED.match(title_of(entry))
        return 0 if is_paper or is_fold or (is_titled_link and block.level > 1) else block.level
    is_paper = item.certainty is Certainty.SURE and (citation.title or is_linked)
    if is_paper or not following or len(entry.shown) > 100 or not title_of(entry):
        return 0
    below = following.block
    is_above_a_paper = following.item.certainty is Certainty.SURE
    if block.kind is Kind.ITEM and below.depth > block.depth and below.kind is Kind.ITEM:
        has_title = len(following.item.record.citation.title.split()) > 2
        is_short = len(block.text.shown.split()) <= 3 and not item.target
        is_a_description = len(block.text.shown.split()) > 8 and " - " in block.text.shown  # of a tool
        is_a_group = is_above_a_paper and has_title and not is_a_description
        return _LABEL_LEVEL + block.depth if is_a_group or (is_short and following.item.certainty) else 0
    is_above_items = below.kind is Kind.ITEM and (following.item.target or len(entry.shown.split()) <= 3)
    is_above_a_list = is_above_a_paper or is_above_items or below.kind is Kind.HEADER
    return _LABEL_LEVEL if is_above_a_list and _is_label(entry) else 0


def _is_label(entry: PageEntry) -> bool:
    """Whether a paragraph is written as people write a heading by hand: "**Stones**", "2031", "Walls:"."""
    block, text = entry.block, entry.shown
    if block.kind is not Kind.PARAGRAPH or block.depth or block.is_quoted or entry.item.target:
        return False
    bold = max((mark.end - mark.start for mark in block.text.marks if mark.style is Style.BOLD), default=0)
    if bold >= len(title_of(entry)):
        return not text.endswith((".", "!"))
    return len(text.split()) <= 4 and (text.endswith(":") or not entry.item.record.citation.title)


def _below(outer: Place, index: int, heading: PageEntry) -> Place:
    title = title_of(heading)
    words = " ".join(re.sub(r"^[\d. ]+|\(.*\)", "", title.lower()).split())
    subject = outer.subject
    if _OF_THE_PAGE.fullmatch(words):
        subject = Subject.THE_PAGE
    elif index == 0 and heading.block.level == 1:
        subject = Subject.UNKNOWN  # the page's name speaks of all that it holds
    elif _PAPERS.search(words):
        subject = Subject.PAPERS
    elif all(map(_OTHER_THINGS.fullmatch, re.split(r" ?[/&,] ?(?:and )?| and ", words))):
        subject = Subject.TALKS if re.search(_TALKS, words) else Subject.OTHER_THINGS
    elif subject is Subject.THE_PAGE and heading.block.kind is Kind.HEADING:
        subject = Subject.UNKNOWN  # people put their sections below "Contents"
    return Place((*outer.headings, index), subject, _edition(title, outer.edition), is_heading=True)


def _edition(title: str, outer: Heading) -> Heading:
    if re.fullmatch(r"(?:19|20)\d\d", title):
        return Heading(outer.venue, int(title))
    if venue := find_venue(title):
        return Heading(venue.name, outer.year)
    found = parse_heading(title, may_be_a_title=True)
    return found if found and found.year and find_venue(found.venue) else outer


def name_and_sections(
    entries: Sequence[PageEntry], places: Sequence[Place], is_paper: Sequence[bool]
) -> tuple[int | None, dict[int, str]]:
    """The index of the heading that names the list, and the name of each other heading's section.

    A section's name has those of the headings above it, except any that stand above every paper.
    """
    paths = {place.headings for place, paper in zip(places, is_paper, strict=True) if paper}
    used = {index for path in paths for index in path}
    headings = [index for index, place in enumerate(places) if place.is_heading and title_of(entries[index])]
    name = headings[0] if headings and not any(is_paper[: headings[0]]) else None
    if name is not None:
        others = {path[0] for path in paths if path} - {name}
        opens_list = any(entry.block.kind is Kind.ITEM for entry in entries[name + 1 : name + 2])
        if not _is_name(entries[name], places[name], others, has_papers=name in used, opens_list=opens_list):
            name = None
    shared = {index for index in used if all(index in path[:-1] for path in paths)} | {name}
    shared |= {index for index in headings if places[index].subject is Subject.THE_PAGE}
    sections = {}
    for index in headings:
        outer = (one for one in places[index].headings[:-1] if one not in shared)
        if index != name:
            sections[index] = " › ".join(filter(None, (title_of(entries[one]) for one in (*outer, index))))
    return name, sections


def _is_name(first: PageEntry, place: Place, others: set[int], *, has_papers: bool, opens_list: bool) -> bool:
    """`others` are the other outermost headings that have papers below them."""
    if first.block.kind is not Kind.HEADING or not place.may_have_papers:
        return False
    if re.search(r"awesome|\blist\b", title_of(first), re.IGNORECASE):
        return True
    return not others if has_papers else first.block.level == 1 and not opens_list
