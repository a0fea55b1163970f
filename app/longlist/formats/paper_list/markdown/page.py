"""Decides what each entry of a page is: its name, a section, a paper, a remark, or none of these."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, starmap, zip_longest

from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.formats.paper_list.markdown import outline
from longlist.formats.paper_list.markdown.blocks import Kind, blocks_in
from longlist.formats.paper_list.markdown.doubts import doubt_about
from longlist.formats.paper_list.markdown.entries import PageEntry, entries_in
from longlist.formats.paper_list.markdown.items import Item
from longlist.formats.paper_list.markdown.links import Target
from longlist.formats.paper_list.markdown.outline import Place, Subject
from longlist.model.record import Record

_GOES_ON = re.compile(r" [a-z]+ [a-z]+ [a-z]")


def lines_in(text: str) -> list[ListLine]:
    """The header of a table of papers has been used, so it has no line."""
    entries = entries_in(blocks_in(text))
    lines = lines_of_page(entries)
    return [
        line
        for entry, line, following in zip_longest(entries, lines, lines[1:])
        if not (entry.block.kind is Kind.HEADER and following and following.role is Role.PAPER)
    ]


def lines_of_page(entries: Sequence[PageEntry]) -> list[ListLine]:
    """One line for each entry."""
    places = outline.places_of(entries)
    is_paper = _papers_among(entries, places)
    name, sections = outline.name_and_sections(entries, places, is_paper)
    lines: list[ListLine] = []
    paper: PageEntry | None = None  # that a remark would be on
    section = ""
    for index, (entry, place) in enumerate(zip(entries, places, strict=True)):
        line = ListLine(entry.block.line, entry.shown, Role.LEFT_OUT, entry.item.record)
        if is_paper[index]:
            paper, record = entry, _with_edition(line.record, place)
            own = sections.get(place.headings[-1], "") if place.headings else ""
            if own != section:  # after the end of a nested list, which no line marks
                record = replace(record, section=record.section or own)
            line = replace(line, role=Role.PAPER, record=record, doubt=_doubt(entry.item))
        elif index == name:
            line = replace(line, role=Role.NAME, text=outline.title_of(entry))
        elif index in sections:
            paper, section = None, sections[index]
            line = replace(line, role=Role.SECTION, text=section)
        elif paper and _is_remark(entry, paper, is_before_a_paper=any(is_paper[index + 1 : index + 2])):
            line = replace(line, role=Role.REMARK, text=_with_addresses(entry))
        elif entry.block.text.shown and entry.block.kind is not Kind.CODE and not entry.block.is_folded:
            paper = None
        lines.append(line)
    return lines


def _papers_among(entries: Sequence[PageEntry], places: Sequence[Place]) -> list[bool]:
    """An entry that could be anything is judged by those of its own kind under the same heading."""
    placed = list(zip(entries, places, strict=True))
    groups = [(place.headings, entry.block.kind, entry.block.depth) for entry, place in placed]
    sure = list(starmap(_is_sure, placed))
    likely = [not is_sure and _is_likely(*one) for one, is_sure in zip(placed, sure, strict=True)]
    sizes = Counter(groups)
    sure_in, likely_in = Counter(compress(groups, sure)), Counter(compress(groups, likely))
    is_of_bare_titles = 2 * sum(sure) < sum(likely)
    kinds = Counter(one.block.kind for one in compress(entries, likely))
    found: list[bool] = []
    last: PageEntry | None = None  # the paper above
    for index, (entry, place, group) in enumerate(zip(entries, places, groups, strict=True)):
        block, item = entry.block, entry.item
        is_beside_last = last and block.kind is Kind.ITEM and block.depth <= last.block.depth
        if is_beside_last or block.kind is Kind.HEADING:
            last = None
        is_among_papers = 2 * sure_in[group] >= sizes[group]
        is_among_titles = is_of_bare_titles and 2 * (sure_in[group] + likely_in[group]) > sizes[group]
        if last and (block.depth > last.block.depth or block.is_quoted > last.block.is_quoted):
            is_paper = sure[index] and _stands_alone(entry)
        elif sure[index] or not _may_be_a_paper(entry, place):
            is_paper = sure[index]
        elif block.kind is Kind.HEADING:
            is_paper = likely[index] and bool(item.target) and (is_among_papers or is_among_titles)
        elif block.kind is Kind.PARAGRAPH:
            is_like_last = last is not None and last.item.is_marked == item.is_marked and not block.depth
            is_title = likely[index] or (item.is_marked and item.certainty is Certainty.LIKELY)
            is_prose = entry.shown.endswith(".") and kinds[Kind.ITEM] > 2 * kinds[Kind.PARAGRAPH]
            is_bare = likely[index] and is_among_titles and not is_prose
            is_paper = is_bare or (is_title and is_among_papers and is_like_last)
        elif _is_an_aside(entry) and not is_among_titles:
            is_paper = False
        elif likely[index]:
            is_expected = item.links_to_a_paper or bool(item.target and place.subject is Subject.PAPERS)
            is_paper = is_among_papers or is_among_titles or is_expected
        else:
            least = 4 if item.target is Target.CODE else 2
            is_expected = is_among_papers or (is_among_titles and not item.target)
            is_paper = is_expected and len(item.record.citation.title.split()) >= least
        found.append(is_paper)
        last = entry if is_paper else last
    return found


def _is_sure(entry: PageEntry, place: Place) -> bool:
    item, citation = entry.item, entry.item.record.citation
    if place.is_heading or item.certainty is not Certainty.SURE or place.subject is Subject.THE_PAGE:
        return False
    if entry.block.kind is Kind.PARAGRAPH and not _is_more_than_prose(entry):
        return False
    if place.subject is Subject.TALKS:  # a talk has a speaker, a venue and a year too
        return bool(citation.arxiv or citation.doi or citation.openreview)
    is_published = item.target is Target.PUBLICATION
    if place.subject is Subject.OTHER_THINGS:
        is_cited = bool(citation.year and (citation.venue or citation.container))
        has_title = len(citation.title.split()) > 2
        return has_title and (is_published or (is_cited and item.target in (None, Target.DOCUMENT)))
    return item.target is not Target.HERE and (item.target is not Target.OTHER or bool(citation.venue))


def _is_more_than_prose(paragraph: PageEntry) -> bool:
    item, citation = paragraph.item, paragraph.item.record.citation
    text = paragraph.block.text
    if text.shown.startswith("(") and text.shown.endswith(".)"):
        return False  # the credit below a figure
    if not item.is_marked and any(_GOES_ON.match(text.plain, link.end) for link in text.links[:1]):
        return False  # "The [Sample (2031)](...) data set is the usual one."
    if not citation.title:  # a row of badges is no paper, but an address is
        return bool(citation.year) or "://" in paragraph.block.text.plain
    if item.target is Target.PAGE and paragraph.block.text.links and not paragraph.details:
        # "ToyConf 2031 has a workshop on [Counting Moss](...)"
        is_first = paragraph.shown.lstrip("[*").startswith(citation.title[:10])
        return item.is_marked and (is_first or bool(citation.authors))
    # Names alone also follow "Collected by", unless they have a line of their own.
    has_lines = bool(paragraph.details) or "\n" in paragraph.block.text.plain
    return bool(item.target or citation.year or item.is_marked or has_lines)


def _is_an_aside(entry: PageEntry) -> bool:
    """Whether an item without a link opens as no title does: "coming soon", "explains the method"."""
    return not entry.item.target and entry.shown.partition(" ")[0].islower()


def _may_be_a_paper(entry: PageEntry, place: Place) -> bool:
    is_elsewhere = place.is_heading or entry.item.target in (Target.OTHER, Target.HERE)
    return bool(entry.item.certainty) and place.may_have_papers and not is_elsewhere


def _is_likely(entry: PageEntry, place: Place) -> bool:
    is_a_title = entry.item.certainty is Certainty.LIKELY and entry.item.target is not Target.CODE
    return is_a_title and _may_be_a_paper(entry, place)


def _stands_alone(entry: PageEntry) -> bool:
    """Whether an entry below a paper is another paper, and not a comment that names one."""
    item, citation = entry.item, entry.item.record.citation
    return len(citation.title.split()) > 2 and bool(item.target and (item.is_marked or citation.year))


def _doubt(item: Item) -> str:
    is_only_code = item.certainty is Certainty.LIKELY and item.target is Target.CODE
    if item.certainty is Certainty.POSSIBLE or is_only_code:
        return "Nothing but its place among papers says that this is one."
    return item.doubt or ("" if item.record.abstract else doubt_about(item.record.citation))


def _is_remark(entry: PageEntry, paper: PageEntry, *, is_before_a_paper: bool) -> bool:
    block, above = entry.block, paper.block
    is_text = block.kind in (Kind.ITEM, Kind.PARAGRAPH) and block.text.shown
    if not is_text or entry.item.target is Target.HERE:
        return False
    if block.depth > above.depth or block.is_quoted or above.kind is Kind.HEADING:
        return True
    if block.kind is Kind.ITEM:
        return _is_an_aside(entry)  # it was indented too little to be nested
    if block.text.shown.endswith(":"):
        return False
    is_below_it = block.depth == above.depth and above.kind is not Kind.ROW
    return (is_below_it and not entry.item.is_marked) or is_before_a_paper


def _with_addresses(entry: PageEntry) -> str:
    """A remark is plain text, so the addresses of its links follow it."""
    urls = (link.url for block in (entry.block, *entry.details) for link in block.text.links)
    addresses = (f"({url})" for url in urls if url.startswith("http") and url not in entry.shown)
    return " ".join([entry.shown, *addresses])


def _with_edition(record: Record, place: Place) -> Record:
    """Fills gaps from headings such as "ICLR 2024". A year alone may be the year of reading."""
    citation, edition = record.citation, place.edition
    venue = citation.venue or citation.container
    if not venue and edition.venue and citation.year in (None, edition.year):
        citation = citation.changed(venue=edition.venue, year=edition.year)
    elif venue and not citation.year and edition.venue in ("", venue):
        citation = citation.changed(year=edition.year)
    return replace(record, citation=citation)
