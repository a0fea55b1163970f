"""Reading a dump: headings, then abstracts, each perhaps under a title and its authors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from longlist.domain.citation import Author, Citation
from longlist.domain.record import Problem, Record
from longlist.formats.readers import fields, identifiers, limits
from longlist.formats.readers.corrections import continues, corrected
from longlist.formats.readers.options import Layout, ReadOptions
from longlist.formats.readers.paragraphs import (
    LABEL,
    Block,
    Paragraph,
    ends_sentence,
    find_wrap,
    paragraphs_in,
)
from longlist.formats.readers.source import LineError, Source
from longlist.formats.readers.title_lines import (
    around_authors,
    authors_in,
    is_title,
    is_title_case,
    undecorated,
)
from longlist.text.venues import Heading, parse_heading

_RULE = re.compile(r"\s*(?:[-=*_~#—–─•+] ?){3,}\s*|\s*[—–─]+\s*")
_LONGEST_ABSTRACT = 3500  # a block beyond this holds several
_BATCH = 1_000_000  # characters laid out at a time, so that a huge dump is never held whole


@dataclass(slots=True)
class _Draft:
    line: int
    title: str = ""
    authors: tuple[Author, ...] = ()
    body: list[str] = field(default_factory=list)
    labelled: dict[str, str] = field(default_factory=dict)


def read(source: Source, options: ReadOptions) -> Iterator[Record | Problem]:
    source.label = "Dump of abstracts"
    return corrected(_records(source, options), options, source.doubts)


def _records(source: Source, options: ReadOptions) -> Iterator[Record | Problem]:
    for heading, blocks in _sections(source):
        venue, year = options.venue or heading.venue, options.year or heading.year
        for draft in _Section(source, options, blocks).drafts():
            if isinstance(draft, Problem):
                yield draft
                continue
            said = draft.labelled
            link = said.get("url") or said.get("link", "")
            citation = identifiers.with_identifiers(
                Citation(draft.title, draft.authors, venue, year, url=link, pdf_url=said.get("pdf", "")),
                said.get("doi", ""),
            )
            tags = fields.keywords(said.get("keywords", ""))
            yield Record(citation, "".join(draft.body), tags=tags, line=draft.line)


def _sections(source: Source) -> Iterator[tuple[Heading, list[Block]]]:
    """The blocks of lines under each heading."""
    heading = Heading()
    blocks: list[Block] = []
    previous, size = "", 0
    for (number, line), (_, following) in pairwise(chain(source.lines(), [(0, "")])):
        if not line.strip(" \t\xa0\u200b\u3000\f").strip() or _RULE.fullmatch(line[:400]):
            previous = ""
            continue
        found = None
        if len(line) < 170 and (not previous or ends_sentence(previous) or len(previous) > 200):
            found = _heading(line, following, is_first=not blocks and heading == Heading())
        is_full = size > _BATCH and ends_sentence(blocks[-1][-1][1]) and (not previous or len(previous) > 400)
        if blocks and (found or is_full):
            yield heading, blocks
            blocks, previous, size = [], "", 0
        if found:
            heading = found if found.venue or found.year else heading
            continue
        if not previous:
            blocks.append([])
        blocks[-1].append((number, line))
        previous, size = line, size + len(line) + 20
        if size > limits.RECORD_CHARACTERS + _BATCH:
            source.cut = LineError(
                blocks.pop()[0][0], limits.too_long("This paragraph") + " The rest was not read."
            )
            previous = ""
            break
    if source.cut and previous and len(previous) < 200:
        blocks.pop()  # wrapped, and missing its end
    if blocks:
        yield heading, blocks


def _heading(line: str, following: str, is_first: bool) -> Heading | None:
    if following.lstrip()[:1].islower() and len(following) < 200 and len(line) > 40:
        return None  # the start of a wrapped sentence
    if LABEL.fullmatch(line.strip()) or re.fullmatch(r"\W*(?:Paper|Abstract) #?\d+\W*", line):
        return None
    if heading := parse_heading(line, may_be_a_title=bool(following.strip()) and not is_first):
        return heading
    # "Robot learning papers" at the top of a file; further down, such a line is more likely a title.
    is_caption = re.search(r"\b(?:papers|abstracts|reading list)\W*$", line, re.IGNORECASE)
    return Heading() if is_first and is_caption and len(line.split()) <= 5 and not following.strip() else None


class _Section:
    """The papers under one heading, which share a layout."""

    def __init__(self, source: Source, options: ReadOptions, blocks: list[Block]) -> None:
        self._source, self._options = source, options
        is_by_line = options.layout == Layout.LINES
        self._wrap = None if is_by_line else find_wrap(blocks)
        self._paragraphs = paragraphs_in(blocks, self._wrap, None if is_by_line else around_authors)
        self._author_lines: list[str] = []  # the doubtful ones as they are written, the others empty
        self._is_numbered = any(paragraph.is_numbered for paragraph in self._paragraphs)
        # A doubtful line is judged by what the other papers have.
        titles = sum(is_title(one.text) and not one.text.endswith("?") for one in self._paragraphs)
        abstracts = sum(len(one.text) > 300 for one in self._paragraphs)
        self._has_titles = titles >= 2 and titles * 2 >= abstracts
        self._has_no_titles = titles * 5 < abstracts - 1
        if self._has_titles and options.titles:
            self._free_titles()

    def _free_titles(self) -> None:
        """Among titled papers, a title that fills its line looks wrapped into the line after it."""
        freed: list[Paragraph] = []
        for one in self._paragraphs:
            first, rest = one.text[: one.first_line_length], one.text[one.first_line_length :].strip()
            has_its_title = freed and is_title(freed[-1].text)
            is_caught = rest[:1].isupper() and (not is_title(one.text) or len(authors_in(rest)) > 1)
            freed.append(one)
            if (one.opens_block or one.is_numbered) and not has_its_title and is_caught and _is_whole(first):
                one.text = first
                freed.append(Paragraph(one.line + 1, rest))
        self._paragraphs = freed

    def _groups(self) -> Iterator[list[Paragraph]]:
        """Paragraphs that nothing in the file separates: a block, or a numbered item."""
        group: list[Paragraph] = []
        by_number = self._is_numbered and self._options.layout == Layout.AUTO
        for paragraph in self._paragraphs:
            if group and (paragraph.is_numbered or (paragraph.opens_block and not by_number)):
                yield group
                group = []
            group.append(paragraph)
        if group:
            yield group

    def _is_one_a_line(self, group: list[Paragraph], is_alone: bool) -> bool:
        if self._options.layout != Layout.AUTO:
            return self._options.layout == Layout.LINES
        bodies = [one.text for one in group if not is_title(one.text) and not LABEL.match(one.text)]
        if len(bodies) < 2:
            return False
        if sum(map(len, bodies)) > _LONGEST_ABSTRACT:
            return True
        if self._is_numbered:
            return False
        if is_alone:
            return not any(continues(before, text) for before, text in pairwise(bodies)) and (
                not self._wrap or min(map(len, bodies)) > 300
            )
        return len(bodies) > 2 and min(map(len, bodies)) > 600

    def drafts(self) -> Iterator[_Draft | Problem]:
        groups = list(self._groups())
        is_alone = sum(any(not is_title(one.text) for one in group) for group in groups) <= 1
        draft: _Draft | None = None
        above: list[Paragraph] = []  # short lines waiting for their abstract
        labelled: dict[str, str] = {}
        for group in groups:
            one_a_line = self._is_one_a_line(group, is_alone)
            if one_a_line and self._wrap:
                doubt = "No blank lines separate these wrapped abstracts, so they were split at short lines."
                self._source.doubts.append(doubt)
                yield self._source.problem(group[0].line, f"{doubt} Check that none ran together.")
            if draft:
                yield draft
                draft = None
            for one, following in zip(group, [*group[1:], None], strict=True):
                label = LABEL.match(one.text)
                name = label[1].lower() if label else ""
                text = one.text[label.end() :] if name == "abstract" and label else one.text
                if not text:
                    continue
                if label and name in ("keywords", "url", "link", "pdf", "doi"):
                    (draft.labelled if draft else labelled)[name] = one.text[label.end() :]
                elif (name == "title" or draft is None or one_a_line) and self._stands_above(
                    one, following, name, above
                ):
                    if draft:
                        yield draft
                        draft = None
                    above.append(one)
                elif draft and not (one_a_line and not _runs_on(draft.body[-1], text)):
                    draft.body += ("\n\n" if one.opens_block else one.gap, text)
                else:
                    if draft:
                        yield draft
                    *strays, draft = self._drafts_from(above, one.line)
                    yield from map(self._without_abstract, strays)
                    draft.labelled |= labelled
                    draft.body, labelled, above = [text], {}, []
        if draft:
            yield draft
        if above:
            yield from map(self._without_abstract, self._drafts_from(above, 0))
        if self._author_lines and all(self._author_lines):
            self._source.doubts.append(f"{fields.quoted(self._author_lines[0])} was taken for an author.")

    def _stands_above(
        self, one: Paragraph, following: Paragraph | None, label: str, above: list[Paragraph]
    ) -> bool:
        """Whether this is a title or an author line."""
        if not self._options.titles or label == "abstract":
            return False
        if label or (above and authors_in(one.text)):
            return True
        if following and _runs_on(one.text, following.text) and not is_title_case(one.text):
            return is_title(one.text) and bool(authors_in(following.text))  # "by Ida Sample"
        is_prose = len(one.text.split()) >= 12 and not is_title_case(one.text)
        if self._has_no_titles and (is_prose or one.text.endswith("?") or one.text.startswith("- ")):
            return False  # among bare abstracts: a question that opens one, or a fragment of one
        if is_title(one.text):
            return True
        is_followed = following is not None and (
            len(following.text) > 2 * len(one.text) or authors_in(following.text)
        )
        is_expected = self._has_titles and not above and len(one.text) < 150
        return is_title(one.text.rstrip(".")) and (
            is_expected or bool(is_followed and is_title_case(one.text))
        )

    def _drafts_from(self, above: list[Paragraph], line: int) -> list[_Draft]:
        """The short lines as titles with their authors. The last is the one that an abstract follows."""
        drafts: list[_Draft] = []
        for one in above:
            label = LABEL.match(one.text)
            name, text = (label[1].lower(), one.text[label.end() :]) if label else ("", one.text)
            last = drafts[-1] if drafts else None
            if name.startswith("author") or (last and not name and not last.authors and authors_in(text)):
                if last is None:
                    drafts.append(last := _Draft(one.line))
                last.authors = authors_in(text, labelled=True)
                self._author_lines.append(text if len(last.authors) == 1 and not name else "")
            elif last and not name and identifiers.link(text):
                last.labelled["url"] = text
            elif (
                last
                and name != "title"
                and (name or not one.opens_block)
                and (last.authors or len(above) == 2)
            ):
                # An affiliation, a session or a summary, between the title and its abstract.
                if len(above) > 6:
                    drafts.append(_Draft(one.line, undecorated(text)))
            else:
                drafts.append(_Draft(one.line, undecorated(text)))
        return drafts or [_Draft(line)]

    def _without_abstract(self, draft: _Draft) -> _Draft | Problem:
        if draft.title and draft.authors:
            return draft
        if len(draft.title.split()) >= 12 and not is_title_case(draft.title):
            return _Draft(draft.line, body=[draft.title])  # a short abstract without its full stop
        message = f"Skipped {fields.quoted(draft.title)}: it is no heading, and no abstract follows it."
        return self._source.problem(draft.line, message)


def _runs_on(text: str, following: str) -> bool:
    return (
        not ends_sentence(text) and following.split(None, 1)[0].islower() and not identifiers.link(following)
    )


def _is_whole(title: str) -> bool:
    is_cut = re.search(r"(?:\b(?:the|an?|of|and|in|for|with|to|on|by|as|like|from|that|via)|-)$", title)
    return is_title(title) and not is_cut
