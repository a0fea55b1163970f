"""Gathers the blocks of a page into entries: what may be a paper, with the details and remarks below it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.fields import columns
from longlist.formats.paper_list import plain_text
from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.lines import Role
from longlist.formats.paper_list.markdown import tables
from longlist.formats.paper_list.markdown.blocks import Block, Kind
from longlist.formats.paper_list.markdown.items import LONGEST_ITEM, Item, Layout, details_of, read_item
from longlist.formats.paper_list.markdown.layout import as_usual, usual_layout
from longlist.formats.paper_list.markdown.links import Target, leads_to_a_paper
from longlist.formats.paper_list.markdown.marked_text import MarkedText, Style, joined
from longlist.formats.paper_list.markdown.words import words_of

_MOST_DETAILS = 8  # blocks below one title
_LABELLED = re.compile(r"[a-z]+: |(?:Intro|Keywords?|Summary|Description|Notes?|TL;?DR): ")
_JOINT = re.compile(r"(?: \(\d{4}\))?(,? (?:and|&) (?:[Tt]he )?|[,;] )")


@dataclass(slots=True)
class PageEntry:
    block: Block  # its first
    item: Item = field(default_factory=Item)
    details: list[Block] = field(default_factory=list)
    has_late_link: bool = False  # whether a description stands between its title and its link

    @property
    def shown(self) -> str:
        return " ".join(block.shown for block in (self.block, *self.details))

    @property
    def text(self) -> MarkedText:
        return joined(block.text for block in (self.block, *self.details))

    def take(self, item: Item) -> None:
        """Takes another reading of its text. An abstract is not part of that."""
        self.item = replace(item, record=replace(item.record, abstract=self.item.record.abstract))


def entries_in(blocks: Sequence[Block]) -> list[PageEntry]:
    entries: list[PageEntry] = []
    header: tables.Row = ()
    for is_table, run in groupby(blocks, key=lambda block: block.kind in (Kind.HEADER, Kind.ROW)):
        if not is_table:
            entries += _text_entries(list(run))
            continue
        for is_header, group in groupby(run, key=_is_header):
            rows = list(group)
            if is_header:
                header = rows[-1].cells
                entries += (PageEntry(replace(row, kind=Kind.HEADER)) for row in rows)
            else:
                is_below_it = bool(entries) and entries[-1].block.kind is Kind.HEADER
                if not is_below_it and len(header) != len(rows[0].cells):
                    header = ()  # rows without a header continue the table above only if they are as wide
                for row, item in zip(
                    rows, tables.read_rows(header, [one.cells for one in rows]), strict=True
                ):
                    entries.append(PageEntry(replace(row, kind=Kind.ROW), item))
    texts = [one for one in entries if one.block.kind in (Kind.ITEM, Kind.PARAGRAPH) and one.item.layout]
    if usual := usual_layout([entry.item for entry in texts]):
        for entry in texts:
            entry.take(as_usual(entry.item, entry.text, usual))
    return entries


def _is_header(row: Block) -> bool:
    """Markdown makes a header of any first row, and HTML may give one ordinary cells."""
    if any(link.url.startswith("http") for cell in row.cells for link in cell.links):
        return False
    names = [cell.shown for cell in row.cells]
    return row.kind is Kind.HEADER or (len(names) > 1 and columns.is_header(names))


def _text_entries(blocks: list[Block]) -> Iterator[PageEntry]:
    at = 0
    while at < len(blocks):
        block = blocks[at]
        at += 1
        if block.kind is Kind.CODE:
            yield PageEntry(block)
            continue
        *whole, entry = _split(block)
        yield from whole
        while len(entry.details) < _MOST_DETAILS and (count := _add_details(entry, blocks[at : at + 6])):
            at += count
        if late := _late_link(entry, blocks[at : at + 6]):
            entry.details.append(blocks.pop(at + late))  # the description stays, to become a remark
            entry.take(read_item(entry.text))
            entry.has_late_link = True
        yield entry


def _late_link(entry: PageEntry, below: list[Block]) -> int:
    """The index of the block that has a bold title's link, below its description. 0 if there is none."""
    item = entry.item
    if item.layout is not Layout.EMPHASISED or item.links_to_a_paper or " " not in item.record.citation.title:
        return 0
    for index, block in enumerate(below):
        if block.kind not in (Kind.ITEM, Kind.PARAGRAPH) or not _is_inside(block, entry.block):
            break
        own = read_item(block.text)
        if own.links_to_a_paper:
            return index if not own.record.citation.title and _is_detail_of(entry, block) else 0
        is_sentence = block.shown.endswith(".") and not (own.is_marked or is_title_case(block.shown))
        if not (is_sentence or not own.certainty or _LABELLED.match(block.shown)):
            break
    return 0


def _add_details(entry: PageEntry, below: list[Block]) -> int:
    """Adds the first of these blocks that belong to the entry, and says how many it took."""
    citation = entry.item.record.citation
    if not below or not (citation.title or entry.item.record.remark):
        return 0
    if len(below) > 1 and _is_abstract_label(below[0]) and below[1].kind is Kind.PARAGRAPH:
        entry.item = replace(entry.item, record=replace(entry.item.record, abstract=below[1].text.shown))
        return 2
    if whole := _described_above(entry, below[0]) or _cited_below(entry, below[0]):
        entry.details, entry.item = below[:1], replace(whole, layout=None)
        return 1
    if not citation.title:
        return 0
    # A picture or a word such as "Oral" may stand between a title and its link.
    is_waiting = len(citation.title.split()) > 3 and not entry.item.target and entry.block.level != 1
    for count, block in enumerate(below, 1):
        if _is_detail_of(entry, block, *below[count : count + 1]):
            entry.details += below[:count]
            entry.take(read_item(entry.text))
            return count
        is_slight = _is_inside(block, entry.block) and not block.text.marks and len(block.text.plain) < 20
        if not (is_waiting and is_slight and block.kind in (Kind.ITEM, Kind.PARAGRAPH)):
            break
    return 0


def _described_above(entry: PageEntry, block: Block) -> Item | None:
    """The paper, if an item only says what it is about, and the next is nothing but its link."""
    is_prose = entry.item.certainty <= Certainty.POSSIBLE and len(entry.shown.split()) > 10
    if not is_prose or entry.item.target or entry.block.kind is not Kind.ITEM or block.kind is not Kind.ITEM:
        return None
    item = read_item(block.text)
    if item.record.citation.title or item.target is not Target.PUBLICATION:
        return None
    return replace(item, record=replace(item.record, remark=entry.shown))


def _cited_below(entry: PageEntry, block: Block) -> Item | None:
    """The paper, if an item has only its nickname and its links, and the next is its reference."""
    head, name = entry.item, entry.item.record.citation.title or entry.item.record.remark
    if entry.details or not head.target or head.record.citation.authors or block.text.links:
        return None
    if block.kind is not Kind.ITEM or block.depth < entry.block.depth or entry.block.kind is not Kind.ITEM:
        return None
    item = read_item(block.text)
    cited = item.record.citation
    is_short = len(name.split()) <= 4 and (block.depth > entry.block.depth or not head.is_marked)
    is_repeated = name.lower() in cited.title.lower()
    if not (item.layout is Layout.AFTER_AUTHORS and cited.title and (is_short or is_repeated)):
        return None
    remark = "" if is_repeated else name
    record = replace(item.record, citation=cited.over(head.record.citation), remark=remark)
    return replace(item, record=record, target=head.target)


def _is_abstract_label(block: Block) -> bool:
    return block.is_folded and block.text.shown.lower().strip(": ") == "abstract"


def _is_inside(block: Block, head: Block) -> bool:
    return block.depth > head.depth or (block.depth == head.depth and block.kind is Kind.PARAGRAPH)


def _split(block: Block) -> list[PageEntry]:
    """A paragraph may hold a paper on each line, or on every few."""
    lines = block.text.lines()
    if block.kind is Kind.PARAGRAPH and len(lines) > 1:
        is_plain = 10 * sum(bool(line.marks) for line in lines) < len(lines)  # a stray one changes nothing
        if is_plain and not block.depth and plain_text.is_list(block.text.plain):
            return list(_plain_entries(block, lines))
        starts = [0]
        for index, line in enumerate(lines[1:], 1):
            if _starts_a_paper(line, lines[max(starts[-1], index - _MOST_DETAILS) : index]):
                starts.append(index)
        if len(starts) > 1:
            parts = (
                replace(block, line=block.line + start, cells=[joined(lines[start:end])])
                for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
            )
            return [PageEntry(part, read_item(part.text)) for part in parts]
    if block.kind is Kind.ITEM and (halves := _linked_side_by_side(block.text)):
        return [PageEntry(replace(block, cells=[part]), read_item(part)) for part in halves]
    return [PageEntry(block, read_item(block.text))]


def _linked_side_by_side(text: MarkedText) -> list[MarkedText]:
    """The parts of an item such as "[A Long Title](...) (2030) and [Another Title](...): both are good"."""
    titles = [link for link in text.links[:20] if len(text.plain[link.start : link.end].split()) > 3]
    breaks = [
        (joint.start(1), other.start)
        for one, other in pairwise(titles)
        if (joint := _JOINT.fullmatch(text.plain, one.end, other.start))
    ]
    if not breaks or titles[0].start > 0:
        return []
    characters = list(text.plain.replace("\n", " "))
    for start, end in breaks:
        characters[start:end] = "\n".rjust(end - start)
    return MarkedText("".join(characters), text.marks).lines()


def _plain_entries(block: Block, written: list[MarkedText]) -> Iterator[PageEntry]:
    for line in plain_text.lines_in(block.text.plain):
        part = replace(block, line=block.line + line.line - 1, cells=[MarkedText(line.text)])
        if (marked := written[line.line - 1]).links and marked.shown == line.text:
            yield PageEntry(replace(part, cells=[marked]), read_item(marked))
            continue
        certainty = max(read_item(part.text).certainty, Certainty.LIKELY)
        item = Item(line.record, certainty, doubt=line.doubt)
        yield PageEntry(part, item if line.role is Role.PAPER else Item())


def _starts_a_paper(line: MarkedText, above: list[MarkedText]) -> bool:
    if not line.marks and "http" not in line.plain:
        return False
    item = read_item(line)
    opens_marked = item.is_marked and item.certainty >= Certainty.LIKELY
    has_title = len(item.record.citation.title.split()) >= 3
    is_title = has_title and (item.certainty is Certainty.SURE or opens_marked)
    if not is_title or not details_of(line)[0].remark or _is_italic(line):
        return False
    if item.layout is not Layout.LINKED or any(one.links for one in above):
        return True
    # A paper that has its authors but no link yet takes this one, which may be on its journal's name.
    return not read_item(joined(above)).record.citation.authors


def _is_italic(line: MarkedText) -> bool:
    lengths = (mark.end - mark.start for mark in line.marks if mark.style is Style.ITALIC)
    return any(length >= len(line.plain.strip()) - 2 for length in lengths)


def _is_detail_of(entry: PageEntry, block: Block, following: Block | None = None) -> bool:
    """Whether the block gives the entry's authors, venue or links, and no title of its own."""
    head, citation = entry.block, entry.item.record.citation
    if block.kind in (Kind.HEADING, Kind.CODE) or len(block.text.plain) > LONGEST_ITEM:
        return False
    is_inside = _is_inside(block, head)
    if not is_inside and not (head.kind is Kind.ITEM and block.kind is Kind.PARAGRAPH):
        return False
    if any(leads_to_a_paper(mark.url) for mark in words_of(block.text).marks):
        return False  # a linked title, even if it looks like names
    found, links = details_of(block.text)
    if not (found.authors or links):  # a year or a venue alone may head the papers below it
        is_bold = any(mark.style is Style.BOLD for mark in block.text.marks) and ":" not in block.text.plain
        if not is_inside or is_bold or (following and following.depth > block.depth):
            return False
    if head.kind is Kind.HEADING and block.kind is Kind.ITEM and found.authors and found.year and links:
        return False  # "[Sample et al., 2031](...)" is a paper of its own
    is_sure = entry.item.certainty is Certainty.SURE
    is_bare_link = re.fullmatch(r"https?://\S+", block.text.shown)
    if is_bare_link and (entry.item.target or len(citation.title.split()) < 4 or head.level == 1):
        return is_inside and head.kind is Kind.ITEM and is_sure  # else it is one of a row of links
    if any(link.target is Target.HERE for link in links) or (head.level == 1 and not found.authors):
        return False  # the badges below a page's name may lead to its makers' paper
    if found.authors and citation.authors:
        return False
    if not found.remark:
        return bool(found.authors or found.venue or found.year or links)
    # A few more words, such as an affiliation or an award, come along as a remark.
    own = read_item(block.text)
    has_own_title = own.is_marked and own.certainty >= Certainty.LIKELY
    is_byline = bool(found.authors and block.kind is Kind.PARAGRAPH and head.depth)
    is_short = len(found.remark.split()) <= 2 or is_byline
    return is_inside and found.is_bibliographic and is_short and not has_own_title
