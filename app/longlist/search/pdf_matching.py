"""Finds patterns in the index of PDFs: in which papers, and in which passages of a file."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from longlist.model.query import Field, Query, Words, leaves
from longlist.search import matching
from longlist.search.documents import PDF_ZONES
from longlist.search.index import Index
from longlist.search.lookups import Numbers
from longlist.search.pattern import Pattern, pattern_of


class FileWorths(NamedTuple):
    """For each file that has a pattern."""

    papers: Numbers
    worths: Numbers
    relative_lengths: Numbers


class PdfMatches:
    """For one search. It keeps where the patterns matched, so that a page is found without reading a file."""

    def __init__(self, index: Index, files: Sequence[tuple[int, int]], query: Query) -> None:
        """`files` are the key and the paper of each PDF that the library has now."""
        self.index = index
        live = np.flatnonzero(index.live)
        self._documents = dict(zip(index.ids[live].tolist(), live.tolist(), strict=True))
        known = [(self._documents[key], paper) for key, paper in files if key in self._documents]
        self.is_complete = len(known) == len(files)
        self._attached, self._papers = np.array(known, np.int64).reshape(-1, 2).T
        self._ends: dict[Pattern, Numbers] = {}
        self._worths: dict[Pattern, Numbers] = {}
        # Read now: the files may be gone by the time that a page is asked for.
        self._starts = [starts for segment in index.segments for starts in segment.passage_starts]
        for leaf, _ in leaves(query):
            if isinstance(leaf, Words) and leaf.field is Field.PDF:
                self._find(pattern_of(leaf))

    def tally(self, pattern: Pattern) -> FileWorths:
        worths, lengths = self._worths[pattern][self._attached], self.index.lengths[0, self._attached]
        average = max(lengths.sum() / max(np.count_nonzero(lengths), 1), 1)
        found = worths > 0
        return FileWorths(self._papers[found], worths[found], lengths[found] / average)

    def _find(self, pattern: Pattern) -> None:
        if pattern in self._ends:
            return
        ends, worths = [np.empty(0, np.int64)], np.zeros(len(self.index.ids))
        for segment in self.index.segments:
            found = matching.matches(self.index, segment, pattern, PDF_ZONES)
            documents, totals = matching.totals(self.index, found, PDF_ZONES)
            worths[documents] = totals
            ends += [some for some, _ in found]
        self._ends[pattern], self._worths[pattern] = np.sort(np.concatenate(ends)), worths

    def stamp_of(self, key: int) -> int:
        return int(self.index.checksums[self._documents[key]])

    def passages(self, key: int, patterns: Iterable[Pattern]) -> Counter[int]:
        """How many of the patterns each passage of a file has. They must be of the query."""
        found: Counter[int] = Counter()
        if (document := self._documents.get(key)) is None:
            return found
        first = self.index.text_starts[document]
        edges = first + np.append(self._starts[document], self.index.lengths[0, document])
        for pattern in patterns:
            before = self._ends[pattern].searchsorted(edges, side="right")
            found.update(np.flatnonzero(np.diff(before) > 0).tolist())
        return found
