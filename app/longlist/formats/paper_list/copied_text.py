"""Undoes what copying from a PDF does to a list: page numbers, line numbers, and broken words and links."""

import re
from bisect import bisect
from collections import Counter
from itertools import pairwise

from longlist.formats.dump.lines import first_word
from longlist.formats.paper_list.entry_links import LINK
from longlist.formats.paper_list.published_in import YEAR
from longlist.formats.paper_list.reference import read_reference

_PAGE_NUMBER = re.compile(rf"(?:Page |[-–] )?(?!{YEAR})\d{{1,5}}(?: of \d+| [-–])?")
_RUNNING_HEAD = re.compile(
    r"(?:Published|Under review|Accepted) (?:as|in|at) .{5,70}|Preprint\.?(?: Under review\.)?"
    r"|\d\d? (?:[A-Z]\. ?){0,3}[A-Z][\w-]+ et al\."
)
_LINE_NUMBER = re.compile(r" *(\d{1,4}) +(?=\S)")
_OPEN_LINK = re.compile(r"https?:/|www\.|(?<![\w.])10\.(?:\d{4}|$)|arXiv:\d{4}\.$")
_WORD = re.compile(rf"\(?(?:[A-Z][a-z]+|[A-Z]{{3,4}}|{YEAR})[.,:)]*")
_NUMBER_INSIDE = re.compile(r"(?:^|(?<= ))(?:\[(\d{1,4})\] ?|(\d{1,3})\. )(?=[^\W\d])")
_SENTENCE_START = re.compile(r"(?:[\w)/]{2}\.|://\S{1,300}+) (?=[^\W\d])")
_LONGEST_REFERENCE = 1000  # characters, as far as needed to tell that one starts


def without_line_numbers(lines: list[str]) -> list[str]:
    """The lines without the numbers that a paper under review has in its margins."""
    marks = [_LINE_NUMBER.match(line) for line in lines]
    numbers = [int(mark[1]) for mark in marks if mark]
    in_sequence = sum(number + 1 == following for number, following in pairwise(numbers))
    if in_sequence < 2 or 2 * in_sequence < sum(map(bool, lines)):
        return lines
    return [
        line[mark.end() :].removesuffix(f" {mark[1]}") if mark else line
        for line, mark in zip(lines, marks, strict=True)
    ]


def page_furniture(lines: list[str]) -> set[int]:
    """The indexes of page numbers, and of running heads: the lines that are repeated beside them."""
    filled = [index for index, line in enumerate(lines) if line]
    texts = [lines[index] for index in filled]
    numbers = {
        place
        for place, text in enumerate(texts)
        if _PAGE_NUMBER.fullmatch(text) and not (place and texts[place - 1].endswith(("–", "-", "_")))
    }
    beside = {place + step for place in numbers for step in (-1, 1)} - numbers - {-1, len(texts)}
    counts = Counter(texts[place] for place in beside)
    heads = {text for text, count in counts.items() if count > 1 and not text.endswith(".")}
    return {
        filled[place]
        for place, text in enumerate(texts)
        if place in numbers or text in heads or _RUNNING_HEAD.fullmatch(text)
    }


def is_broken_link(text: str, following: str) -> bool:
    """Whether the text ends inside a link that goes on in the following line."""
    last, first = text[-300:].rsplit(" ", 1)[-1], first_word(following)
    if last.endswith(("http:", "https:")):
        return first.startswith("//")
    if not _OPEN_LINK.search(last) or LINK.match(first):
        return False
    if last.endswith(("-", "_", "=", "?", "&")):
        return True
    is_path = last.endswith(("/", ".")) or re.search(r"[/_=]|\.(?:html|pdf)", first) is not None
    return is_path and not _WORD.fullmatch(first)


def separate_references(text: str) -> list[str]:
    """Some PDF viewers copy a whole column as one paragraph."""
    starts = _numbered_starts(text) or _unnumbered_starts(text)
    return [text[start:end].strip() for start, end in pairwise([0, *starts, len(text)])]


def _numbered_starts(text: str) -> list[int]:
    first = _NUMBER_INSIDE.match(text)
    if not first or not first.lastindex:
        return []
    starts: list[int] = []
    last = int(first[first.lastindex])
    for found in _NUMBER_INSIDE.finditer(text, first.end()):
        number = int(found[first.lastindex] or 0)
        is_next = last < number <= last + 3  # one that is not understood must not hide the rest
        if is_next and (first[1] or read_reference(text[found.end() : found.end() + _LONGEST_REFERENCE])):
            starts.append(found.start())
            last = number
    return starts


def _unnumbered_starts(text: str) -> list[int]:
    """Where a whole reference follows a sentence or a link that has a year before it."""
    years = [found.end() for found in re.finditer(rf"\b{YEAR}", text)]
    starts: list[int] = []
    passed = 0  # how many of the years belong to earlier references
    for found in _SENTENCE_START.finditer(text, 0, years[-1] if len(years) > 1 else 0):
        start = found.end()
        if years[passed] < start and _opens_with_reference(text, start):
            above = read_reference(text[starts[-1] if starts else 0 : start][:_LONGEST_REFERENCE])
            if not above or above[0].title:  # or else these words are the title, after the year
                starts.append(start)
                passed = bisect(years, start)
    return starts


def _opens_with_reference(text: str, start: int) -> bool:
    """Stricter than for a line, since a place or a publisher inside a reference may pass for a name."""
    found = read_reference(text[start : start + _LONGEST_REFERENCE])
    if not found or not found[0].year or " " not in found[0].title:
        return False
    authors = found[0].authors
    is_dated = re.match(rf"[^.]+\. {YEAR}", text[start : start + 60]) is not None
    return any(
        author.given and (len(authors) > 1 or "." in author.given or is_dated) for author in authors[:1]
    )
