"""Reads one item of a page, whose links and emphasis say which of its words are the title."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.fields.identifiers import with_identifiers
from longlist.formats.paper_list.beside import GAP, Beside, is_edition, read_beside, size, without_gaps
from longlist.formats.paper_list.entry import Certainty, Entry, opens_with_plain_names, read_entry
from longlist.formats.paper_list.markdown.doubts import is_better_untitled
from longlist.formats.paper_list.markdown.links import Link, Target, is_button, link_to, with_links
from longlist.formats.paper_list.markdown.marked_text import MarkedText, Style
from longlist.formats.paper_list.markdown.titles import (
    NUMBER_OR_LABEL,
    after_openers,
    is_linked,
    marked_title,
    mentioned_title,
    unmarked_title,
)
from longlist.formats.paper_list.markdown.words import Words, blanked, words_of
from longlist.model.author import Author
from longlist.model.citation import REFERENCE
from longlist.model.record import Record

LONGEST_ITEM = 5_000  # characters; a longer text is prose
# A plain "talk" beside a venue says how a paper was presented.
_SAYS_TALK = re.compile(r"(?i:slides|video|keynote|invited talk|talk at .*)|Talk")


class Layout(Enum):
    """Where an item has its title."""

    LINKED = auto()
    EMPHASISED = auto()  # or quoted
    FIRST = auto()  # as plain words
    AFTER_AUTHORS = auto()


_STYLES: dict[Layout | None, Style] = {Layout.LINKED: Style.LINK, Layout.EMPHASISED: Style.BOLD}


@dataclass(frozen=True, slots=True)
class Item:
    record: Record = field(default_factory=Record)
    certainty: Certainty = Certainty.NONE
    target: Target | None = None  # of its best link
    is_marked: bool = False  # whether markup showed where the title is
    doubt: str = ""
    layout: Layout | None = None

    @property
    def links_to_a_paper(self) -> bool:
        return self.target is not None and self.target <= Target.DOCUMENT


def details_of(marked: MarkedText) -> tuple[Beside, list[Link]]:
    """Reads a text that holds no title."""
    words = words_of(marked)
    return _beside(words, 0, 0), words.links


def read_item(marked: MarkedText, usual: Layout | None = None) -> Item:
    """With the page's `usual` layout, the title is looked for there."""
    if len(marked.plain) > LONGEST_ITEM:
        return Item()
    words = words_of(marked)
    span = mention = None
    if usual is not Layout.FIRST:
        span = marked_title(words) or (mention := mentioned_title(words, _STYLES.get(usual)))
    if span and (whole := _marked_reference(words, *span)):
        entry, layout = whole, Layout.LINKED
    elif span:
        entry = _read_marked(words, *span, title=marked.markup(*span))
        layout = Layout.LINKED if is_linked(words, span[0]) else Layout.EMPHASISED
    else:
        entry, layout = _read_unmarked(words, expects_title=usual is Layout.FIRST)
    citation, remark, certainty = entry.citation, entry.remark, entry.certainty
    links = _links(words, span)
    target = min((link.target for link in links), default=None)
    citation = with_links(citation, links)
    is_talk = len(links) == 1 and not words.buttons and _SAYS_TALK.fullmatch(remark)
    if is_talk and target is not Target.PUBLICATION:
        certainty, target = Certainty.NONE, Target.OTHER
    elif target and target <= Target.DOCUMENT and (certainty or not citation.title):
        certainty = Certainty.SURE
        if is_better_untitled(citation):
            name = "" if is_button(citation.title) else citation.title
            citation, remark = citation.changed(title=""), ": ".join(filter(None, (name, remark)))
    if mention and not usual:
        certainty = Certainty.LIKELY
    elif _is_a_row_of_names(words, citation.title):
        certainty = Certainty.NONE
    is_marked = bool(span and not mention)
    return Item(Record(citation, remark=remark), certainty, target, is_marked, entry.doubt, layout)


def _is_a_row_of_names(words: Words, title: str) -> bool:
    """As in "Benchmarks: [MossSet](...), [FernSet](...)", which is not one paper."""
    papers = {mark.url for mark in words.marks if mark.url and link_to(mark.url).target is Target.PUBLICATION}
    linked = [mark for mark in words.marks if mark.url in papers]
    is_row = any(words.text[one.end : other.start] == ", " for one, other in pairwise(linked))
    return is_row and size(title) <= 3 and not words.buttons


def _marked_reference(words: Words, start: int, end: int) -> Entry | None:
    """The paper, if the link covers more than its title: "[Ida Sample: Counting Moss, ICLR 2031](...)"."""
    label = words.text[start:end]
    if not is_linked(words, start) or not re.search(r"\d\d|, .*[.:] |\. .*,|et al", label):
        return None
    entry = read_entry(label, expects_title=True)
    found = entry.citation
    is_cited = len(found.authors) > 1 or (found.year and (found.authors or found.venue or found.container))
    if not is_cited or entry.doubt or size(found.title) < 3:
        return None
    rest = _beside(words, start, end)
    citation = found.over(rest.citation).changed(**{REFERENCE: ""})
    return Entry(citation, without_gaps(f"{entry.remark}{GAP}{rest.remark}"), Certainty.SURE)


def _read_marked(words: Words, start: int, end: int, *, title: str) -> Entry:
    text = words.text
    first, last = after_openers(text, 0, start), re.compile(r"[\0\n]|$").search(text, end)
    # Perhaps a whole reference, whose style says what is what.
    if last and size(text[first:start]) > 1 and not read_beside(text[first:start]).venue:
        entry = read_entry(text[first : last.start()])
        if entry.citation.authors and entry.citation.title.strip(".") == text[start:end]:
            rest = _beside(words, first, last.start())
            citation = entry.citation.over(rest.citation).changed(title=title, **{REFERENCE: ""})
            return Entry(citation, without_gaps(f"{entry.remark}{GAP}{rest.remark}"), Certainty.SURE)
    beside = _beside(words, start, end)
    citation, remark = beside.citation, beside.remark
    certainty = Certainty.LIKELY if size(text[start:end]) >= 3 else Certainty.POSSIBLE
    if beside.is_bibliographic or (citation.year and (citation.authors or citation.container)):
        certainty = Certainty.SURE
    return Entry(citation.changed(title=title), remark, certainty)


def _links(words: Words, title: tuple[int, int] | None) -> list[Link]:
    """The title's own link first. One on other words may be to an author, or to a paper that they mention."""
    if not title:
        return words.links
    start, end = title
    own = [link_to(mark.url) for mark in words.marks if mark.url and mark.start < end and mark.end > start]
    known = [*own, *words.buttons]
    is_found = any(link.target <= Target.PAGE for link in known)
    others = (link for link in words.links if link not in known)
    return known + [
        link._replace(target=Target.OTHER) if is_found or link.target is Target.PAGE else link
        for link in others
    ]


def _beside(words: Words, start: int, end: int) -> Beside:
    """What stands around the title. Italics are a detail of their own, and most often the authors."""
    before = blanked(NUMBER_OR_LABEL, words.text[:start].rstrip('"“《'))
    text = before.ljust(end, GAP) + blanked(r'^[.,]?["”》]|^ ?[(\[](?i:paper|pdf)[)\]]', words.text[end:])
    authors: tuple[Author, ...] = ()
    for mark in words.marks[:20]:
        label = text[mark.start : mark.end]
        found = read_beside(label, expects_authors=True) if mark.style is Style.ITALIC else Beside()
        if found.authors and not (found.remark or found.year or found.venue or authors):
            authors, text = found.authors, text[: mark.start].ljust(mark.end, GAP) + text[mark.end :]
        elif found.year and text[: mark.start].endswith(" "):  # the full stop before it may be an initial's
            text = text[: mark.start - 1] + ("\n" if found.authors else GAP) + text[mark.start :]
    found = read_beside(text)
    return replace(found, authors=authors or found.authors)


def _read_unmarked(words: Words, *, expects_title: bool) -> tuple[Entry, Layout]:
    """The first run of words is read as a title or a reference, and the rest as details."""
    text = words.text
    start, end = unmarked_title(words, ends_at_link=expects_title)
    first = text[start:end].rstrip(" ([|,-–—")
    if is_edition(first) and not read_beside(first).remark:
        # "Fast Moss, Toy Letters 2031" reads as a name and a venue too.
        expects_title |= re.match(r"[^\d,&]+ [^\d,&]+, \D", first.replace(" and ", "&")) is not None
        if opens_with_plain_names(first) or not expects_title:
            end = start  # "Sample et al., 2031"
    elif first.islower() and words.links and read_beside(text[:start]).authors:
        end = start  # and a comment after that
    beside = _beside(words, start, end)
    if not size(text[start:end]):
        return Entry(beside.citation, beside.remark), Layout.AFTER_AUTHORS
    first = first.removesuffix(":") if is_title_case(first) else first
    entry = read_entry(first, expects_title=expects_title)
    citation = with_identifiers(entry.citation.over(beside.citation))
    certainty = Certainty.SURE if entry.certainty and beside.is_bibliographic else entry.certainty
    is_cited = entry.citation.authors and not first.startswith(citation.title[:10])
    layout = Layout.AFTER_AUTHORS if is_cited else Layout.FIRST
    return Entry(
        citation, without_gaps(f"{entry.remark}{GAP}{beside.remark}"), certainty, entry.doubt
    ), layout
