"""The ways in which papers can be alike, side by side: their words, their topics and their meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from longlist.discovery.counts import Floats, Rows, narrowed
from longlist.discovery.lengths import unit
from longlist.discovery.meaning.vectors import Vectors
from longlist.discovery.words import WordFeatures

_SAMPLE = 2000
_COVERED = 0.98  # while papers are still being embedded, the meaning would favour those that are done


class Mix(NamedTuple):
    """How much each signal counts, beside the words, which count 1."""

    topics: float
    meaning: float
    distinct_meaning: float  # what is left of the meaning once that of the average paper is taken away


@dataclass(frozen=True, slots=True)
class Meanings:
    vectors: Vectors
    rows: Rows  # for each row of the word features, its row among the vectors, or -1


@dataclass(frozen=True, slots=True)
class Examples:
    """A few papers, in every signal."""

    columns: NDArray[np.int32]  # the terms that the columns of `words` stand for
    words: sparse.csr_array
    topics: Floats
    meaning: Floats
    distinct_meaning: Floats

    def likeness(self, mixes: Sequence[Mix]) -> list[NDArray[np.float64]]:
        """Each with each, under each mix."""
        words = (self.words @ self.words.T).toarray().astype(np.float64)
        dense = [each @ each.T for each in self._dense]
        return [words + sum(share * each for share, each in zip(mix, dense, strict=True)) for mix in mixes]

    def likeness_to(self, one: "Examples", mix: Mix) -> NDArray[np.float64]:
        """Each with a single other paper."""
        _, own, theirs = np.intersect1d(self.columns, one.columns, assume_unique=True, return_indices=True)
        terms = np.zeros(len(self.columns))
        terms[own] = one.words.toarray()[0, theirs]
        dense = zip(mix, self._dense, one._dense, strict=True)
        found: NDArray[np.float64] = self.words @ terms + sum(share * (a @ b[0]) for share, a, b in dense)
        return found

    def own_likeness(self, mix: Mix) -> NDArray[np.float64]:
        """Each with itself."""
        dense = sum(share * (each * each).sum(axis=1) for share, each in zip(mix, self._dense, strict=True))
        found: NDArray[np.float64] = (self.words * self.words).sum(axis=1) + dense
        return found

    def summed_likeness(self, mix: Mix, votes: NDArray[np.float64]) -> NDArray[np.float64]:
        """`votes @ likeness`, without the cost of every pair."""
        dense = sum(share * (votes @ each @ each.T) for share, each in zip(mix, self._dense, strict=True))
        found: NDArray[np.float64] = (sparse.csr_array(votes) @ self.words @ self.words.T).toarray() + dense
        return found

    @property
    def _dense(self) -> tuple[Floats, Floats, Floats]:
        return self.topics, self.meaning, self.distinct_meaning


class Signals:
    """Compares a pool of papers with examples, in one pass over it however many examples there are."""

    def __init__(self, words: WordFeatures, pool: Rows, meanings: Meanings | None = None) -> None:
        self.words, self.pool = words, pool
        is_covered = meanings is not None and len(pool) and (meanings.rows[pool] >= 0).mean() >= _COVERED
        self._meanings = meanings if is_covered else None
        if self._meanings is not None:
            vectors, rows = self._meanings.vectors, self._meanings.rows[pool]
            self._average = vectors.matrix(rows[:: 1 + len(pool) // _SAMPLE]).mean(axis=0)
            distances = 1 - 2 * vectors.cosines(self._average)[rows] + self._average @ self._average
            self._distinctness = np.sqrt(np.maximum(distances, 1e-3))

    @property
    def uses_meaning(self) -> bool:
        return self._meanings is not None

    def examples(
        self, rows: Rows, typed: sparse.csr_array | None = None, sense: Floats | None = None
    ) -> Examples:
        """Those papers, and after them the typed words, if any, with their meaning."""
        words, topics = self.words.vectors(self.words.ids[rows]), self.words.topics(rows)
        meaning = distinct = np.zeros((len(rows) + (typed is not None), 0), np.float32)
        if typed is not None:
            words = sparse.vstack([words, typed], format="csr")
            topics = np.vstack([topics, self.words.weighting.topics(typed)])
        if self._meanings is not None:
            meaning = self._meanings.vectors.matrix(self._meanings.rows[rows])
            if typed is not None:
                meaning = np.vstack([meaning, np.zeros_like(self._average) if sense is None else sense])
            distinct = unit(meaning - self._average) * meaning.any(axis=1, keepdims=True)
        return Examples(*narrowed(words), topics, meaning, distinct)

    def scores(self, examples: Examples, mixes: Sequence[Mix], weights: NDArray[np.float64]) -> Floats:
        """Each pool paper's likeness to the examples, given a weight for each example under each mix."""
        topics, meaning, distinct = (np.array(mixes).T @ weights).astype(np.float32)
        terms = examples.words.T @ weights.sum(axis=0)
        found = self.words.scores(self.pool, examples.columns, terms, topics @ examples.topics)
        if self._meanings is not None:
            vectors, rows = self._meanings.vectors, self._meanings.rows[self.pool]
            toward = distinct @ examples.distinct_meaning
            extra = (vectors.cosines(toward)[rows] - self._average @ toward) / self._distinctness
            if meaning.any():
                extra += vectors.cosines(meaning @ examples.meaning)[rows]
            found += np.where(rows >= 0, extra, np.median(extra))
        return found


def best(scores: NDArray[np.floating], allowed: NDArray[np.bool_], limit: int) -> Rows:
    """The places of the highest scores, ties in order of place. A limit of 0 is none."""
    places = np.flatnonzero(allowed)
    if 0 < limit < len(places):
        places = places[scores[places] >= np.partition(scores[places], -limit)[-limit]]
    return places[np.argsort(-scores[places], kind="stable")][: limit or None]
