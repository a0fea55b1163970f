"""The text of a PDF as it is searched: each page, and then a seam for each break between two pages.

A seam is the end of one page and the start of the next, without the page number and the running head
that stand between them. That is where a phrase, or a broken word, that goes over the page is found.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from longlist.search.analysis import BREAK, chunks

_SEAM = 200  # characters from each of the two pages
_MARGIN_LINES = 2  # at the top of a page, and at its foot
_LONGEST_MARGIN_LINE = 150
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page )?#(?: ?(?:of|/) ?#)?|[ivx]{1,5})?\W*")
_IMPRINT = re.compile(r"©|^(?:copyright|preprint|proceedings of|accepted (?:at|for)|published as)\b")
_NUMBER = re.compile(r"\d+")
_LINE_END_HYPHEN = re.compile(r"[-‐\xad](?<=\w.) ?\n(?=\w)")
# TeX's older fonts set an accent as a character of its own: Schr¨odinger.
_LOOSE_ACCENT = re.compile(r"[´`¨ˆ˜ˇ¸˘˙˝¯˚](?<=[^\W\d].)(?=[^\W\d])")
_UNSEEN = "\xad"  # the analyser reads past a soft hyphen


class Passage(NamedTuple):
    page: int
    text: str
    turn: int = 0  # in a seam: the offset at which the next page starts


def searchable(text: str) -> str:
    """The text of a page with its words in one piece, and every character at the offset that it had."""
    text = _LINE_END_HYPHEN.sub(lambda gap: "-".ljust(len(gap[0]), _UNSEEN), text)
    return _LOOSE_ACCENT.sub(_UNSEEN, text).replace(BREAK, " ")


def joined(pages: Sequence[str]) -> tuple[str, list[int]]:
    """The text to index, and the position at which each passage starts in it."""
    passages = Passages(pages)
    texts = [searchable(passages[number].text) for number in range(len(passages))]
    starts = [0]
    for text in texts[:-1]:
        ends = (base + terms[-1].position + terms[-1].width for _, base, terms in chunks(text))
        starts.append(starts[-1] + max(ends, default=0) + 1)
    return f" {BREAK} ".join(texts), starts


class Passages:
    """Numbered through the pages, and on through the seams."""

    def __init__(self, pages: Sequence[str]) -> None:
        self._pages = pages

    def __len__(self) -> int:
        return max(2 * len(self._pages) - 1, 0)

    def __getitem__(self, number: int) -> Passage:
        if number < len(self._pages):
            return Passage(number, self._pages[number])
        page = number - len(self._pages)
        end, start = self._body(page), self._body(page + 1)
        # Half a word at either end would be a word that the file does not have.
        end = re.sub(r"^\S*\s", "", end[-_SEAM:]) if len(end) > _SEAM else end
        start = re.sub(r"\s\S*$", "", start[:_SEAM]) if len(start) > _SEAM else start
        return Passage(page, f"{end}\n{start}", len(end) + 1)

    def _body(self, page: int) -> str:
        # PDFium may put a page number of one digit at the end of the line above it.
        lines = self._pages[page].strip().removesuffix(f" {page + 1}").split("\n")
        for edge in (0, -1) * _MARGIN_LINES:
            if lines and self._is_in_margin(lines[edge]):
                del lines[edge]
        return "\n".join(lines).strip()

    def _is_in_margin(self, line: str) -> bool:
        if len(line) > _LONGEST_MARGIN_LINE:
            return False
        shape = _shape(line)
        return bool(_PAGE_NUMBER.fullmatch(shape) or _IMPRINT.search(shape)) or self._at_edges[shape] > 1

    @cached_property
    def _at_edges(self) -> Counter[str]:
        """On how many pages each line is among the first or the last."""
        found: Counter[str] = Counter()
        for page in map(str.strip, self._pages):
            first = page.split("\n", _MARGIN_LINES)[:_MARGIN_LINES]
            last = page.rsplit("\n", _MARGIN_LINES)[-_MARGIN_LINES:]
            found.update({_shape(line) for line in (*first, *last)})
        return found


def _shape(line: str) -> str:
    return _NUMBER.sub("#", line.strip().lower())
