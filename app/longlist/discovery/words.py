"""Papers as weighted terms and as mixtures of topics, kept in blocks so that an edit redoes one block."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from longlist.discovery.counts import Counts, Floats, Ids, Rows
from longlist.discovery.terms import COLUMNS, telling_terms
from longlist.discovery.weighting import Weighting


@dataclass(frozen=True, slots=True)
class Block:
    counts: Counts
    weighting: str  # the name of the one that the rest was made with; empty if it is still to be made
    scales: Floats
    topics: Floats

    @classmethod
    def of(cls, counts: Counts, weighting: Weighting | None) -> Self:
        if weighting is None:
            return cls(counts, "", np.zeros(0, np.float32), np.zeros((0, 0), np.float32))
        weighed, scales = weighting.weigh(counts.wide())
        return cls(counts, weighting.name, scales, weighting.topics(weighed))


class WordFeatures:
    """A paper's row is its place among `ids`, which ascend. Nothing here changes once it is made."""

    def __init__(self, weighting: Weighting, blocks: Sequence[Block]) -> None:
        self.weighting, self.blocks = weighting, blocks
        stored = np.concatenate([np.zeros(0, np.int64), *(block.counts.ids for block in blocks)])
        self._places = np.argsort(stored)
        self._starts = np.cumsum([0, *(len(block.scales) for block in blocks)])
        self.ids: Ids = stored[self._places]

    def has(self, ids: ArrayLike) -> NDArray[np.bool_]:
        wanted = np.asarray(ids, dtype=np.int64)
        return np.searchsorted(self.ids, wanted, "right") > np.searchsorted(self.ids, wanted)

    def rows(self, ids: ArrayLike) -> Rows:
        """Papers that are unknown here are left out."""
        wanted = np.asarray(ids, dtype=np.int64)
        return np.searchsorted(self.ids, wanted[self.has(wanted)])

    def vectors(self, ids: ArrayLike) -> sparse.csr_array:
        """Unit-length TF-IDF rows."""
        parts = list(self._split(self.rows(ids)))
        if not parts:
            return sparse.csr_array((0, COLUMNS), dtype=np.float32)
        counts = sparse.vstack([block.counts.wide(local) for block, local, _ in parts], format="csr")
        order = np.argsort(np.concatenate([where for _, _, where in parts]))
        return self.weighting.weigh(counts[order])[0]

    def vector_of_words(self, words: str) -> sparse.csr_array:
        """A few typed words as one row, of the terms that some paper has."""
        terms = np.unique(np.array([column for column, _, _ in telling_terms(words)], dtype=np.int32))
        used = np.zeros(len(terms), dtype=bool)
        for block in self.blocks:
            used |= block.counts.find(terms)[0]
        row = (np.ones(used.sum(), np.uint8), terms[used], np.array([0, used.sum()], np.int32))
        return self.weighting.weigh(sparse.csr_array(row, (1, COLUMNS)))[0]

    def topics(self, rows: Rows) -> Floats:
        found = np.zeros((len(rows), len(self.weighting.origin)), np.float32)
        for block, local, where in self._split(rows):
            found[where] = block.topics[local]
        return found

    def scores(
        self, rows: Rows, terms: NDArray[np.int32], weights: ArrayLike, topics: Floats | None = None
    ) -> Floats:
        """Each row's product with a weight for each of some terms, plus that with a weight for each topic."""
        scaled = self.weighting.rarity[terms] * np.asarray(weights)
        found = np.zeros(len(rows), np.float32)
        for block, local, where in self._split(rows):
            matrix, (used, columns) = block.counts.matrix, block.counts.find(terms)
            dense = np.zeros(matrix.shape[1], np.float32)
            dense[columns] = scaled[used]
            products = matrix[local] @ dense if 4 * len(local) < matrix.shape[0] else (matrix @ dense)[local]
            found[where] = products * block.scales[local]
            if topics is not None:
                found[where] += (block.topics @ topics)[local]
        return found

    def likeness_to_all(self, rows: Rows) -> Floats:
        """Every paper's product with the sum of these rows."""
        total, found = np.zeros(COLUMNS, np.float32), np.zeros(len(self.ids), np.float32)
        for block, local, _ in self._split(rows):
            chosen = np.zeros_like(block.scales)
            chosen[local] = block.scales[local]
            total[block.counts.terms] += block.counts.matrix.T @ chosen
        total *= self.weighting.rarity
        total *= self.weighting.rarity
        for block, start in zip(self.blocks, self._starts, strict=False):
            products = block.counts.matrix @ total[block.counts.terms]
            found[start : start + len(products)] = products * block.scales
        return found[self._places]

    def _split(self, rows: Rows) -> Iterator[tuple[Block, Rows, Rows]]:
        """The blocks that hold these rows, with their places there and their places among `rows`."""
        places = self._places[rows]
        for block, start, end in zip(self.blocks, self._starts, self._starts[1:], strict=False):
            if len(where := np.flatnonzero((places >= start) & (places < end))):
                yield block, places[where] - start, where
