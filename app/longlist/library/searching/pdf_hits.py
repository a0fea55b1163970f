"""The pages of a paper's PDFs on which a search found its words, each with a snippet."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from longlist.library.pdfs import cached_texts
from longlist.model.query import Field, Query
from longlist.storage.pdf_index import SearchedFile
from longlist.text.page_text import Span, quotation

if TYPE_CHECKING:
    from longlist.search.pdf_matching import PdfMatches

_BEFORE, _AFTER = 32, 170  # characters around the first hit
_MOST_TRIED = 8  # passages that turn out to have nothing to show
_GAP = re.compile(r"(?<!-)\s")
_KEPT = re.compile(r"[^\s-]")


class PageHit(NamedTuple):
    file: SearchedFile
    page: int  # from 0
    label: str  # the page's number as it is printed
    snippet: str
    hits: list[Span]  # in the snippet

    @property
    def place(self) -> str:
        """Such as "p. 9" or "Supplement, p. 9"."""
        return f"{self.file.title}, p. {self.label}" if self.file.title else f"p. {self.label}"


class _Candidate(NamedTuple):
    lacking: int  # how many of the query's terms are not in the passage
    file: SearchedFile
    passage: int


class PdfHits:
    """The index says which pages match, so only those that are shown are cut into words."""

    def __init__(
        self, query: Query, matches: "PdfMatches", files: Sequence[SearchedFile], texts: Path
    ) -> None:
        from longlist.search.pattern import pattern_of
        from longlist.search.plain import marked_words

        self._query, self._matches, self._texts = query, matches, texts
        self._patterns = {pattern_of(words) for words in marked_words(query, Field.PDF)}
        self._files: dict[int, list[SearchedFile]] = defaultdict(list)
        for file in files:
            self._files[file.paper].append(file)
        self._best: dict[int, PageHit | None] = {}

    def best(self, paper: int) -> PageHit | None:
        if paper not in self._best:
            self._best[paper] = next(self._hits(self._candidates(paper)[:_MOST_TRIED]), None)
        return self._best[paper]

    def pages(self, paper: int, most: int) -> list[PageHit]:
        """Those with most of the query's terms first, and otherwise in the order of reading."""
        return list(islice(self._hits(self._candidates(paper)), most))

    def _candidates(self, paper: int) -> list[_Candidate]:
        found = [
            _Candidate(len(self._patterns) - count, file, passage)
            for file in self._files.get(paper, ())
            for passage, count in self._matches.passages(file.key, self._patterns).items()
        ]
        return sorted(found, key=lambda each: (each.lacking, each.file.id, each.passage))

    def _hits(self, candidates: list[_Candidate]) -> Iterator[PageHit]:
        from longlist.search.passages import Passages
        from longlist.search.plain import hits

        loaded: dict[int, tuple[Passages, Sequence[str]]] = {}
        shown = set()
        for _, file, number in candidates:
            if file.key not in loaded:
                text = cached_texts.load(self._texts, file.key, self._matches.stamp_of(file.key))
                loaded[file.key] = (Passages(text.pages), text.labels) if text else (Passages(()), ())
            passages, labels = loaded[file.key]
            if number >= len(passages):
                continue  # its text was lost from the cache, and will be read again
            passage = passages[number]
            if (file.id, passage.page) in shown:
                continue
            spans = hits(self._query, passage.text, Field.PDF)
            if passage.turn:  # the rest of a seam is on the two pages as well
                spans = [(start, end) for start, end in spans if start < passage.turn < end]
            if spans:
                shown.add((file.id, passage.page))
                snippet = _snippet(passage.text, spans, len(self._patterns))
                yield PageHit(file, passage.page, labels[passage.page], *snippet)


def _snippet(text: str, spans: list[Span], terms: int) -> tuple[str, list[Span]]:
    """The text around the place where most of the query's terms are hit, and the hits in it."""

    def variety(number: int) -> int:
        near = (span for span in spans[number : number + 8] if span[0] < spans[number][0] + _AFTER // 2)
        return min(len({text[start:end].lower() for start, end in near}), terms)

    first, last = spans[max(range(len(spans)), key=variety)]
    start, end = max(first - _BEFORE, 0), min(max(first + _AFTER, last), len(text))
    if start:
        start = gap.end() if (gap := _GAP.search(text, start, first)) else start
    if end < len(text):
        end = max((gap.start() for gap in _GAP.finditer(text, last, end + 1)), default=end)
    lead = "…" if start else ""
    quoted = quotation(text, start, end)
    # Quoting changes only spaces and hyphens, so the other characters pair off.
    before = [kept.start() for kept in _KEPT.finditer(text, start, end)]
    after = [len(lead) + kept.start() for kept in _KEPT.finditer(quoted)]
    places = [(bisect_left(before, left), bisect_left(before, right)) for left, right in spans]
    marks = [(after[left], after[right - 1] + 1) for left, right in places if left < right]
    return f"{lead}{quoted}{'…' if end < len(text) else ''}", marks
