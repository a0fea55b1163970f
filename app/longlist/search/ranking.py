"""Combines what the segments find into the papers that answer a query, ranked by BM25."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from longlist.model.query import And, Condition, Field, Not, Or, Query, Words
from longlist.search.documents import PAPER_ZONES, ZONES_OF, Zone
from longlist.search.index import Index
from longlist.search.matching import Worths, tally
from longlist.search.pattern import FULL, Pattern, pattern_of
from longlist.search.pdf_matching import PdfMatches
from longlist.search.unindexed import Unindexed

Mask = NDArray[np.bool_]
Scores = NDArray[np.float64]

_SATURATION = 1.2  # BM25's k1
_LENGTH_PENALTY = 0.75  # BM25's b
_WEIGHTS = {Zone.TITLE: 3.0, Zone.STAND_IN: 2.0, Zone.AUTHOR: 2.0, Zone.NOTE: 1.5, Zone.ABSTRACT: 1.0}
_PDF_SHARE = 0.35  # of a score, so that a paper about a word comes before those that mention it somewhere


class Ranker:
    """The index without the `stale` papers, and the present text of those in `unindexed`."""

    def __init__(
        self,
        index: Index,
        stale: Sequence[int],
        unindexed: Unindexed,
        passing: Callable[[Condition], Sequence[int]],
        pdfs: PdfMatches | None = None,
    ) -> None:
        self._pdfs = pdfs
        self._index = index
        self._unindexed = unindexed
        self._ids = np.concatenate([index.ids, unindexed.ids])
        self._lengths = np.concatenate([index.lengths, unindexed.lengths], axis=1)
        current = index.live & ~np.isin(index.ids, stale)
        self._live = np.concatenate([current, np.ones(len(unindexed.ids), bool)])
        self._passing = passing

    def among(self, ids: Sequence[int]) -> Mask:
        return np.isin(self._ids, np.asarray(ids, np.int64))

    def best_first(self, query: Query, allowed: Mask) -> list[int]:
        """Equal scores keep the order of import."""
        mask, scores = self._evaluate(query)
        rows = np.flatnonzero(mask & self._live & allowed)
        rows = rows[np.argsort(self._ids[rows], kind="stable")]
        if scores is not None:
            # Rounded, so that the order of a sum cannot decide between equal papers.
            rows = rows[np.argsort(-scores[rows].astype(np.float32), kind="stable")]
        ranked: list[int] = self._ids[rows].tolist()
        return ranked

    def _evaluate(self, query: Query) -> tuple[Mask, Scores | None]:
        if isinstance(query, Words):
            return self._score_in_pdfs(query) if query.field is Field.PDF else self._score(query)
        if isinstance(query, Not):
            return ~self._evaluate(query.part)[0], None
        if not isinstance(query, And | Or):
            return self.among(self._passing(query)), None
        is_and = isinstance(query, And)
        mask = np.full(len(self._ids), is_and)
        total: Scores | None = None
        for part in query.parts:
            found, scores = self._evaluate(part)
            mask = mask & found if is_and else mask | found
            if scores is not None:
                total = scores if total is None else total + scores
            if is_and and not mask.any():
                break
        return mask, None if total is None else total * mask

    def _score(self, words: Words) -> tuple[Mask, Scores]:
        """BM25F: occurrences are weighted by zone and added up before they saturate."""
        matched = ZONES_OF[words.field]
        # A stand-in title finds nothing by itself, but says which words of the abstract matter most.
        texts, worths = self._tally(pattern_of(words), PAPER_ZONES if words.field is Field.ANY else matched)
        rows, zones = np.divmod(texts, len(PAPER_ZONES))
        relative_lengths = self._lengths[zones, rows] / self._average_lengths[zones]
        penalties = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * relative_lengths
        weights = np.array([_WEIGHTS[zone] / FULL for zone in PAPER_ZONES])[zones]
        frequency = np.bincount(rows, weights * worths / penalties, len(self._ids))
        mask = np.zeros(len(self._ids), bool)
        mask[rows[np.isin(zones, [zone.number for zone in matched])]] = True
        return self._saturated(mask, frequency)

    def _score_in_pdfs(self, words: Words) -> tuple[Mask, Scores]:
        frequency = np.zeros(len(self._ids))
        if self._pdfs:
            papers, worths, relative_lengths = self._pdfs.tally(pattern_of(words))
            penalties = 1 - _LENGTH_PENALTY + _LENGTH_PENALTY * relative_lengths
            papers, which = np.unique(papers, return_inverse=True)  # a paper may have several files
            rows = np.flatnonzero(np.isin(self._ids, papers))
            frequency[rows] = np.bincount(which, worths / FULL / penalties)[
                papers.searchsorted(self._ids[rows])
            ]
        mask, scores = self._saturated(frequency > 0, frequency)
        return mask, _PDF_SHARE * scores

    def _saturated(self, mask: Mask, frequency: NDArray[Any]) -> tuple[Mask, Scores]:
        mask &= self._live
        found = np.count_nonzero(mask)
        rarity = np.log(1 + (np.count_nonzero(self._live) - found + 0.5) / (found + 0.5))
        return mask, rarity * frequency / (frequency + _SATURATION) * mask

    def _tally(self, pattern: Pattern, zones: tuple[Zone, ...]) -> Worths:
        indexed, other = tally(self._index, pattern, zones), self._unindexed.tally(pattern, zones)
        texts = np.concatenate([indexed.texts, len(self._index.text_starts) + other.texts])
        return Worths(texts, np.concatenate([indexed.worths, other.worths]))

    @cached_property
    def _average_lengths(self) -> Scores:
        """Among the papers that have such text, or a single note would count as enormously long."""
        lengths = self._lengths * self._live
        averages: Scores = lengths.sum(axis=1) / np.maximum(1, [np.count_nonzero(row) for row in lengths])
        return np.maximum(1.0, averages)
