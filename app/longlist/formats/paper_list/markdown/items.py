"""Reads one item of a page, whose links and emphasis say which of its words are the title."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.fields.identifiers import with_identifiers
from longlist.formats.paper_list.entry import Certainty, read_entry
from longlist.formats.paper_list.markdown.beside import (
    GAP,
    Beside,
    is_edition,
    read_beside,
    size,
    tidied,
    with_source,
)
from longlist.formats.paper_list.markdown.links import Link, Target, link_to, with_links
from longlist.formats.paper_list.markdown.marked_text import MarkedText, Style
from longlist.formats.paper_list.markdown.titles import (
    NUMBER_OR_LABEL,
    after_openers,
    before_last_tags,
    marked_title,
    mentioned_title,
)
from longlist.formats.paper_list.markdown.words import Words, blanked, words_of
from longlist.model.author import Author
from longlist.model.citation import REFERENCE, Citation
from longlist.model.record import Record

LONGEST_ITEM = 5_000  # characters; a longer text is prose


@dataclass(frozen=True, slots=True)
class Item:
    record: Record = field(default_factory=Record)
    certainty: Certainty = Certainty.NONE
    target: Target | None = None  # of its best link
    is_marked: bool = False  # whether markup showed where the title is
    doubt: str = ""


def details_of(marked: MarkedText) -> tuple[Beside, list[Link]]:
    """Reads a text that holds no title."""
    words = words_of(marked)
    return _beside(words, 0, 0), words.links


def has_linked_title(marked: MarkedText) -> bool:
    """Whether a link to a paper covers some words of its own. They may look like names, but are none."""
    return any(mark.url and link_to(mark.url).target <= Target.DOCUMENT for mark in words_of(marked).marks)


def read_item(marked: MarkedText) -> Item:
    if len(marked.plain) > LONGEST_ITEM:
        return Item()
    words = words_of(marked)
    mention = None
    span = marked_title(words) or (mention := mentioned_title(words))
    if span:
        citation, remark, certainty = _read_marked(words, *span)
        citation, doubt = citation.changed(title=marked.markup(*span)), ""
    else:
        citation, remark, certainty, doubt = _read_unmarked(words)
    links = _links(words, span)
    target = min((link.target for link in links), default=None)
    citation = with_links(citation, links)
    if target and target <= Target.DOCUMENT and (certainty or not citation.title):
        certainty = Certainty.SURE
        if has_only_a_name(citation):
            citation, remark = citation.changed(title=""), ": ".join(filter(None, (citation.title, remark)))
    if mention:
        certainty = Certainty.LIKELY
    elif _is_a_row_of_names(words, citation.title):
        certainty = Certainty.NONE
    return Item(Record(citation, remark=remark), certainty, target, bool(span and not mention), doubt)


def has_only_a_name(citation: Citation) -> bool:
    """A model's name, or "MossNet paper", is seldom the title, and the identifier will bring that."""
    words = size(citation.title)
    is_name = words == 1 or (words <= 3 and citation.title.lower().endswith(" paper"))
    return is_name and bool(citation.arxiv or citation.doi or citation.openreview)


def _is_a_row_of_names(words: Words, title: str) -> bool:
    """As in "Benchmarks: [MossSet](...), [FernSet](...)", which is not one paper."""
    papers = {mark.url for mark in words.marks if mark.url and link_to(mark.url).target is Target.PUBLICATION}
    linked = [mark for mark in words.marks if mark.url in papers]
    is_row = any(words.text[one.end : other.start] == ", " for one, other in pairwise(linked))
    return is_row and size(title) <= 3 and not words.buttons


def _read_marked(words: Words, start: int, end: int) -> tuple[Citation, str, Certainty]:
    text = words.text
    first, last = after_openers(text, 0, start), re.compile(r"[\0\n]|$").search(text, end)
    # Perhaps a whole reference, whose style says what is what.
    if last and size(text[first:start]) > 1 and not read_beside(text[first:start]).venue:
        entry = read_entry(text[first : last.start()])
        if entry.citation.authors and entry.citation.title.strip(".") == text[start:end]:
            rest = _beside(words, first, last.start())
            citation = entry.citation.over(rest.citation).changed(**{REFERENCE: ""})
            return citation, tidied(f"{entry.remark}{GAP}{rest.remark}"), Certainty.SURE
    beside = _beside(words, start, end)
    citation, remark = with_source(beside)
    if beside.is_bibliographic or (citation.year and (citation.authors or citation.container)):
        return citation, remark, Certainty.SURE
    return citation, remark, Certainty.LIKELY if size(text[start:end]) >= 3 else Certainty.POSSIBLE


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


def _read_unmarked(words: Words) -> tuple[Citation, str, Certainty, str]:
    """The first run of words is read as a title or a reference, and the rest as details."""
    text = words.text
    start = after_openers(text, 0, len(text))
    end = start + len(re.split(r"[\0\n]| \|", text[start:], maxsplit=1)[0])
    tags = (mark for mark in words.marks if mark.style is Style.BOLD and start < mark.start < end)
    if tag := next(
        (mark for mark in tags if text[mark.start - 1] + text[mark.end : mark.end + 1] == "()"), None
    ):
        end = tag.start - 1  # as in "Counting Moss (**Toy Letters**)"
    end = before_last_tags(text, start, end)
    if is_edition(text[start:end]) and not read_beside(text[start:end]).remark:
        end = start  # "Sample et al., 2031"
    elif text[start:end].islower() and words.links and read_beside(text[:start]).authors:
        end = start  # and a comment after that
    beside = _beside(words, start, end)
    if not size(text[start:end]):
        return beside.citation, beside.remark, Certainty.NONE, ""
    first = text[start:end].rstrip(" ([|,-–—")
    entry = read_entry(first.removesuffix(":") if is_title_case(first) else first)
    citation = with_identifiers(entry.citation.over(beside.citation))
    certainty = entry.certainty
    if certainty and beside.is_bibliographic:
        certainty = Certainty.SURE
    return citation, tidied(f"{entry.remark}{GAP}{beside.remark}"), certainty, entry.doubt
