"""What is learned from a library as a whole: how rare each term is, and which terms go together."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from longlist.discovery.counts import Counts, Floats, Ids
from longlist.discovery.lengths import unit
from longlist.discovery.terms import COLUMNS

_TOPICS = 64
_PAPERS_PER_TOPIC = 5
_SAMPLE = 8000
_TOPIC_TERMS = 40_000
_DRIFT = 0.05  # the share of papers that may come, go or change before it is fitted again


@dataclass(frozen=True)
class Weighting:
    """TF-IDF, and topics by latent semantic analysis."""

    name: str
    versions: Ids  # of the papers it was fitted to
    columns: NDArray[np.int32]  # the terms that they use
    spread: NDArray[np.uint32]  # in how many papers each is
    topic_columns: NDArray[np.int32]
    basis: Floats  # a row for each of those
    origin: Floats  # where the average paper lies

    @classmethod
    def fit(cls, blocks: Sequence[Counts]) -> Self:
        spread = np.zeros(COLUMNS, dtype=np.uint32)
        for block in blocks:
            spread[block.terms] += np.bincount(block.matrix.indices).astype(np.uint32)
        columns = np.flatnonzero(spread).astype(np.int32)
        versions = np.sort(np.concatenate([np.zeros(0, np.int64), *(block.versions for block in blocks)]))
        words = secrets.token_hex(8), versions, columns, spread[columns]
        plain = cls(*words, columns[:0], np.zeros((0, 0), np.float32), np.zeros(0, np.float32))
        if len(versions) < 2 * _PAPERS_PER_TOPIC:
            return plain
        chosen = versions[np.linspace(0, len(versions) - 1, min(len(versions), _SAMPLE)).astype(int)]
        parts = [(block, np.isin(block.versions, chosen)) for block in blocks]
        sample = sparse.vstack([block.wide(rows) for block, rows in parts], format="csr")
        order = np.argsort(np.concatenate([block.ids[rows] for block, rows in parts]))
        return cls(*words, *_topics(plain.weigh(sample[order])[0]))

    def suits(self, versions: Ids) -> bool:
        return len(np.setxor1d(self.versions, versions, assume_unique=True)) <= _DRIFT * len(self.versions)

    @cached_property
    def rarity(self) -> Floats:
        """Near zero for a term that every paper has, which is why no list of stop words is needed."""
        papers = len(self.versions) + 1
        rarity = np.full(COLUMNS, np.log(papers / 1.5 + 1), dtype=np.float32)
        rarity[self.columns] = np.log(papers / (self.spread + np.float32(0.5)))
        return rarity

    def weigh(self, counts: sparse.csr_array) -> tuple[sparse.csr_array, Floats]:
        """Rows of unit length, and what each was multiplied by to make it so."""
        values = counts.data * self.rarity[counts.indices]
        squares = sparse.csr_array((values * values, counts.indices, counts.indptr), counts.shape).sum(axis=1)
        scales = np.divide(1, np.sqrt(squares), out=np.zeros(len(squares), np.float32), where=squares > 0)
        values *= np.repeat(scales, np.diff(counts.indptr))
        return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape), scales

    def topics(self, weighed: sparse.csr_array) -> Floats:
        """Unit vectors; zero for a text that shares no term with the rest."""
        known = weighed[:, self.topic_columns]
        return unit((known @ self.basis - self.origin) * (np.diff(known.indptr) > 0)[:, None])


def _topics(papers: sparse.csr_array) -> tuple[NDArray[np.int32], Floats, Floats]:
    """A randomised SVD of the centred papers, each axis scaled by how much it explains."""
    columns, spread = np.unique(papers.indices, return_counts=True)
    commonest = np.argsort(-spread, kind="stable")[: min(_TOPIC_TERMS, int((spread > 1).sum()))]
    columns = np.sort(columns[commonest]).astype(np.int32)
    matrix, count = papers[:, columns], min(_TOPICS, papers.shape[0] // _PAPERS_PER_TOPIC)
    axes = np.random.default_rng(0).standard_normal((papers.shape[0], 3 * count // 2), dtype=np.float32)
    for _ in range(5):
        axes = matrix @ (matrix.T @ (axes - axes.mean(axis=0)))
        axes = np.linalg.qr(axes - axes.mean(axis=0))[0]
    loadings = matrix.T @ (axes - axes.mean(axis=0))
    basis = (loadings @ np.linalg.eigh(loadings.T @ loadings)[1][:, -count:]).astype(np.float32)
    return columns, basis, (matrix @ basis).mean(axis=0)
