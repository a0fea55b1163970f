"""Dividing the lines of a dump into sections: what stands under one heading, such as "ICLR 2025 Papers"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from longlist.formats.dump.lines import DETAILS, LABEL, WIDEST_WRAP, Block, Line, ends_sentence, split_label
from longlist.formats.fields.html_text import COMMENT
from longlist.formats.input import limits
from longlist.formats.input.input_file import InputFile, LineError
from longlist.text.venues import Heading, parse_heading

_RULE = re.compile(r"\s*(?:[-=*_~#—–─•+] ?){3,}\s*|\s*[—–─]+\s*")
_LONGEST_HEADING = 170
_BATCH = 1_000_000  # characters; a longer section comes in parts, so that a huge dump is never held whole


@dataclass(frozen=True, slots=True)
class DumpSection:
    heading: Heading
    blocks: list[Block]
    leading_labels: frozenset[str]  # the details that stand above their paper, as they do for the first


def sections_in(source: InputFile) -> Iterator[DumpSection]:
    heading = Heading()
    blocks: list[Block] = []
    size = 0  # of the blocks
    leading: frozenset[str] = frozenset()
    previous = ""  # the line above; empty if it was blank
    last_label = ""  # of the last line that was not blank
    last_text = ""  # the last line that was not blank and no detail
    for (number, line), (_, following) in pairwise(chain(_lines_without_comments(source), [(0, "")])):
        if not line.strip(" \t\xa0\u200b\u3000\f").strip() or _RULE.fullmatch(line[:400]):
            previous = ""
            continue
        new_heading = None
        if len(line) < _LONGEST_HEADING and (
            not previous or ends_sentence(previous) or len(previous) > WIDEST_WRAP
        ):
            new_heading = _as_heading(line, following, is_first=not blocks and heading == Heading())
        label, _ = split_label(line)
        is_batch_full = (
            size > _BATCH
            and ends_sentence(last_text)
            and (not previous or len(previous) > 400)
            # A batch must not part a paper from its details.
            and last_label not in leading
            and (label in leading or label not in DETAILS)
        )
        if blocks and (new_heading or is_batch_full):
            yield DumpSection(heading, blocks, leading)
            blocks, previous, size = [], "", 0
        if new_heading:
            if new_heading.venue or new_heading.year:
                heading = new_heading
            leading, last_label, last_text = frozenset(), "", ""
            continue
        last_label = label
        if label not in DETAILS:
            last_text = line
        elif not last_text:
            leading |= {label}
        if not previous:
            blocks.append([])
        blocks[-1].append(Line(number, line))
        previous = line
        size += len(line) + 20  # a short line takes memory too
        if size > limits.RECORD_CHARACTERS + _BATCH:
            too_long = blocks.pop()
            message = limits.too_long("This paragraph") + " The rest was not read."
            source.cut = LineError(too_long[0].number, message)
            previous = ""
            break
    if source.cut and previous and len(previous) < WIDEST_WRAP:
        blocks.pop()  # it was wrapped, so the lines that could not be read may be its end
    if blocks:
        yield DumpSection(heading, blocks, leading)


def _lines_without_comments(source: InputFile) -> Iterator[tuple[int, str]]:
    """The lines, with Markdown's comments blank: those that open the file, and those that fill one line."""
    opening = re.match(rf"(?:{COMMENT})++[ \t]*+(?=\n|\Z)", source.head)
    opening_lines = opening[0].count("\n") + 1 if opening else 0
    for number, line in source.lines():
        is_comment = number <= opening_lines or ("<!--" in line and re.fullmatch(COMMENT, line.rstrip()))
        yield number, "" if is_comment else line


def _as_heading(line: str, following: str, *, is_first: bool) -> Heading | None:
    """The heading that a line is, or None. A heading may name neither a venue nor a year."""
    if following.lstrip()[:1].islower() and len(following) < WIDEST_WRAP and len(line) > 40:
        return None  # the start of a wrapped sentence
    if LABEL.fullmatch(line.strip()) or re.fullmatch(r"\W*(?:Paper|Abstract) #?\d+\W*", line):
        return None
    if heading := parse_heading(line, may_be_a_title=bool(following.strip()) and not is_first, in_dump=True):
        return heading
    # "Robot learning papers" at the top of a file; further down, such a line is more likely a title.
    is_caption = re.search(r"\b(?:papers|abstracts|reading list)\W*$", line, re.IGNORECASE)
    return Heading() if is_first and is_caption and len(line.split()) <= 5 and not following.strip() else None
