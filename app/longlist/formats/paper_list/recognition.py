"""Tells a list of papers from a dump, a table or another format, by the start of its text."""

import re

from longlist.formats.dump.lines import ends_sentence, split_label
from longlist.formats.input.input_file import LineError
from longlist.formats.input.options import ReadOptions
from longlist.formats.input.recognition import SHORTEST_ABSTRACT, Clue, FormatMatch
from longlist.formats.paper_list import plain_text
from longlist.formats.paper_list.arxiv_mail import is_arxiv_mail
from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.lines import ListLine, Role
from longlist.formats.paper_list.markdown import own_export
from longlist.formats.paper_list.markdown.blocks import Kind, blocks_in
from longlist.formats.paper_list.markdown.entries import PageEntry, entries_in
from longlist.formats.paper_list.markdown.page import lines_of_page
from longlist.formats.table.shape import find_shape
from longlist.text.venues import parse_heading

_MARKUP = re.compile(
    r"^ {0,3}#{1,6} \S|\]\([^\s()]|^ {0,3}\[[^\[\]\n]{1,100}\]: ?\S|\*\*[^\s*][^*\n]{0,400}\*\*|^={3,} *$"
    r"|^[ |:]{0,9}-{1,400}+[ :]{0,9}\|[-|: ]*+$|<(?:a href|li>|t[dh][ >]|b>|strong>|h\d[ >])"
    r"|^[ \t]{0,12}(?:[-*+]|\d{1,3}\.) .{0,300}(?<![^\s(])[*_][^\s*_][^*_\n]{2,400}[*_](?!\w)",
    re.MULTILINE,
)
_RECORD = re.compile(r"^[ \t]{0,8}(?:@\w{2,20} ?[{(]|TY  ?- |PMID- |%0 |PT [A-Z]$)", re.MULTILINE)
_INTRODUCTION = 3  # paragraphs above the first paper that are not taken for abstracts
_ENOUGH = 40_000  # characters, unless they hold no paper


def is_markdown(text: str) -> bool:
    """Whether it has more markup than the numbers and bullets of a plain list."""
    return _MARKUP.search(text) is not None and not is_arxiv_mail(text)


def match(head: str, *, has_suffix: bool) -> FormatMatch | None:
    if own_export.is_own_export(head):
        return FormatMatch(Clue.RECORD)
    if not is_markdown(head):
        return FormatMatch(Clue.LINES) if plain_text.is_list(head) else None
    for text in dict.fromkeys((head[:_ENOUGH], head)):
        try:
            entries = entries_in(blocks_in(text))
        except LineError:
            return FormatMatch(Clue.LINES) if "](" in text else None  # so that the reader names the limit
        lines = lines_of_page(entries)
        papers, abstracts = _papers_and_abstracts(entries, lines)
        if papers or abstracts > _INTRODUCTION:
            break
    listed = [entry for entry, line in zip(entries, lines, strict=True) if line.role is Role.PAPER]
    is_list = papers > 2 * abstracts and not _is_plain_dump(text, entries, listed)
    if not (is_list or _is_curated(entries, lines, abstracts)):
        return None
    return FormatMatch(Clue.RECORD if _holds_the_other_formats(head, entries, listed) else Clue.LINES)


def _is_curated(entries: list[PageEntry], lines: list[ListLine], paragraphs: int) -> bool:
    """Whether linked titles are sorted under headings. The paragraphs below them are then comments."""
    sections: list[int] = []  # how many linked titles each has
    for entry, line in zip(entries, lines, strict=True):
        is_heading = line.role in (Role.NAME, Role.SECTION)
        if split_label(entry.shown)[0] == "abstract" or (
            is_heading and not sections and parse_heading(entry.shown)
        ):
            return False
        if line.role is Role.SECTION and entry.block.kind is Kind.HEADING:
            sections.append(0)
        elif sections and line.role is Role.PAPER and entry.item.is_marked:
            sections[-1] += entry.item.links_to_a_paper and bool(line.record.citation.title)
    return max(sections, default=0) > 1 and sum(sections) > max(2, paragraphs / 2)


def _is_sure(paper: PageEntry) -> bool:
    """A sentence of an abstract may name people or a year too, but seldom reads as having both."""
    item, citation = paper.item, paper.item.record.citation
    is_laid_out = item.is_marked or paper.details or paper.block.kind is Kind.ROW
    return item.certainty is Certainty.SURE and bool(
        item.target or is_laid_out or (citation.authors and citation.year)
    )


def _is_plain_dump(text: str, entries: list[PageEntry], papers: list[PageEntry]) -> bool:
    """Where markup shows no title, the text must pass for a list without its markup."""
    if any(one.item.is_marked for one in papers):
        return False
    body = "\n\n".join(one.shown for one in entries if one.block.kind is not Kind.HEADING)
    if not (any(map(_is_sure, papers)) or plain_text.is_list(body)):
        return True
    are_paragraphs = all(one.block.kind is Kind.PARAGRAPH for one in papers)
    return are_paragraphs and plain_text.has_short_abstracts(text, [one.shown for one in papers])


def _holds_the_other_formats(head: str, entries: list[PageEntry], papers: list[PageEntry]) -> bool:
    """A page may quote a BibTeX entry, and its table may pass for CSV. But those may hold Markdown too."""
    kinds = [entry.block.kind for entry in papers]
    records = len(_RECORD.findall(head))
    if records >= len(kinds):
        return False
    if records:
        quoted = (entry.block.text.plain for entry in entries if entry.block.kind is Kind.CODE)
        return _opens_as_a_page(entries) or any(map(_RECORD.search, quoted))
    if Kind.ROW in kinds and find_shape(head, ReadOptions()).delimiter == "|":
        return True
    return _opens_as_a_page(entries) and Kind.PARAGRAPH not in kinds


def _opens_as_a_page(entries: list[PageEntry]) -> bool:
    return entries[0].block.kind is not Kind.PARAGRAPH or entries[0].block.has_picture


def _papers_and_abstracts(entries: list[PageEntry], lines: list[ListLine]) -> tuple[float, int]:
    """A dump may have titles, links and bullets too. What a list lacks is the abstracts."""
    papers = sure = abstracts = introduction = 0
    is_linked = False  # whether the paper above has a link before its comment
    for above, entry, line in zip([None, *entries], entries, lines, strict=False):
        block = entry.block
        is_outermost_item = block.kind is Kind.ITEM and block.depth == 1
        if line.role is Role.PAPER:
            papers += 1
            sure += _is_sure(entry)
            is_linked = bool(entry.item.target and not entry.has_late_link) or block.kind is Kind.ROW
            has_lines = "\n" in block.text.plain.strip() and block.kind is not Kind.ROW
            if not (entry.item.is_marked or _is_sure(entry) or is_linked or block.kind is Kind.HEADING):
                abstracts += _is_abstract(entry.shown, may_be_short=len(entry.shown) > 150)
            elif has_lines or not is_linked:
                abstracts += _is_abstract(line.record.remark, may_be_short=has_lines and not is_linked)
        elif line.role is Role.REMARK and block.kind is Kind.PARAGRAPH:
            abstracts += _is_abstract(entry.shown, may_be_short=not is_linked)
        elif block.kind is Kind.PARAGRAPH or (is_outermost_item and not entry.item.is_marked):
            count = max(
                sum(map(_is_abstract, block.text.plain.split("\n"))),
                _is_abstract(entry.shown, may_be_short=_is_a_bare_title(above)),
            )
            abstracts += count
            introduction += 0 if papers else count
        elif is_outermost_item and not entry.item.target:
            abstracts += _is_abstract(entry.shown)
    weight = sure + (papers - sure) / 4  # a bare title could also be one of an abstract's bullets
    if weight > introduction and _opens_as_a_page(entries) and not parse_heading(entries[0].shown):
        abstracts -= min(introduction, _INTRODUCTION)
    return weight, abstracts


def _is_a_bare_title(entry: PageEntry | None) -> bool:
    if not entry or entry.item.target or entry.block.level == 1:
        return False
    return entry.item.certainty is Certainty.LIKELY and (
        entry.item.is_marked or entry.block.kind is Kind.HEADING
    )


def _is_abstract(text: str, *, may_be_short: bool = False) -> bool:
    """Below a title without a link, any sentence is one."""
    if len(text) >= SHORTEST_ABSTRACT or split_label(text)[0] == "abstract":
        return True
    return may_be_short and ends_sentence(text) and len(text.split()) > 3
