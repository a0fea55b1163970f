"""How often each term occurs in a block of papers, at five bytes a term."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from longlist.discovery.terms import COLUMNS, columns_of

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]
Rows = NDArray[np.intp]
Text = tuple[str, str]
"""A paper's title and abstract, as plain text."""

BLOCK = 4096
_LEVELS = 32  # 1 + log(count) is kept in a byte, in steps of 1/32


@dataclass(frozen=True, slots=True)
class Counts:
    """The matrix has a column only for each term that the block uses: a product with it then stays in the
    processor's cache, and is four times as fast."""

    ids: Ids
    stamps: Ids  # of the texts that were counted
    terms: NDArray[np.int32]  # ascending
    matrix: sparse.csr_array

    @classmethod
    def of(cls, ids: ArrayLike, stamps: ArrayLike, texts: Sequence[Text]) -> Self:
        rows, columns = columns_of([f"{title}. {abstract}" for title, abstract in texts])
        cells, times = np.unique(rows * COLUMNS + columns, return_counts=True)
        matrix = sparse.csr_array(
            (
                np.rint(_LEVELS * (1 + np.log(times))).clip(max=255).astype(np.uint8),
                (cells % COLUMNS).astype(np.int32),
                np.searchsorted(cells, np.arange(len(texts) + 1) * COLUMNS).astype(np.int32),
            ),
            shape=(len(texts), COLUMNS),
        )
        return cls(np.asarray(ids, dtype=np.int64), np.asarray(stamps, dtype=np.int64), *narrowed(matrix))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        return cls(
            np.concatenate([part.ids for part in parts]),
            np.concatenate([part.stamps for part in parts]),
            *narrowed(sparse.vstack([part.wide() for part in parts], format="csr")),
        )

    def only(self, rows: Rows | NDArray[np.bool_]) -> Self:
        return type(self)(self.ids[rows], self.stamps[rows], *narrowed(self.wide(rows)))

    def wide(self, rows: Rows | NDArray[np.bool_] | None = None) -> sparse.csr_array:
        """With a column for every possible term."""
        some = self.matrix if rows is None else self.matrix[rows]
        return sparse.csr_array((some.data, self.terms[some.indices], some.indptr), (some.shape[0], COLUMNS))

    def find(self, terms: NDArray[np.int32]) -> tuple[NDArray[np.bool_], Rows]:
        """Which of these terms the block uses, and their columns."""
        places = np.searchsorted(self.terms, terms)
        used = places < len(self.terms)
        used[used] = self.terms[places[used]] == terms[used]
        return used, places[used]

    @property
    def versions(self) -> Ids:
        return versions_of(self.ids, self.stamps)


def versions_of(ids: Ids, stamps: Ids) -> Ids:
    """One number for each text of each paper."""
    return ids << 32 | stamps & 0xFFFFFFFF


def narrowed(matrix: sparse.csr_array) -> tuple[NDArray[np.int32], sparse.csr_array]:
    """The columns that are not empty, and the matrix of just those."""
    columns, places = np.unique(matrix.indices, return_inverse=True)
    parts = matrix.data, places.astype(np.int32), matrix.indptr.astype(np.int32)
    return columns.astype(np.int32), sparse.csr_array(parts, (matrix.shape[0], len(columns)))
