"""Finds the records whose abstracts are most like a text, at a cost that does not grow with their number.

Two inverted indexes, one of terms and one of shingles, each name a few candidates. Only those are compared
with the text in full.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from longlist.catalogues.wording import Hashes, count_shared, hash_words, shingles_of, words
from longlist.model.progress import Progress, silently
from longlist.model.record import Record
from longlist.text.word_sets import word_set

# These three bound the work for one text, which is what keeps matching from going quadratic.
_MOST_RECORDS_PER_TERM = 400  # a term or shingle that more records have names no candidates
_MOST_RECORDS_PER_SHINGLE = 20
_CANDIDATES = 4  # from each index

STOP_WORDS = word_set(
    """a about also an and are as at be been both but by can for from has have how however in into is it its
    more not of on or our over such than that the their these they this those to using we when where which
    while with"""
)

_Weights = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Similarity:
    """How alike a text and one record's abstract are."""

    record: int  # its position among the records
    shared: int  # how many shingles both have
    overlap: float  # those, out of the shingles that either has (Jaccard's index)
    contained: float  # those, out of the text's shingles
    covered: float  # those, out of the record's shingles
    cosine: float  # of their TF-IDF vectors


@dataclass(frozen=True, slots=True)
class _Terms:
    """A text's words other than stop words, without a plural's s."""

    hashes: Hashes  # ascending
    frequencies: _Weights  # 1 + log(count)

    @classmethod
    def of(cls, sequence: list[str]) -> Self:
        terms = [word.rstrip("s") for word in sequence if word not in STOP_WORDS]
        hashes, counts = np.unique(hash_words(terms), return_counts=True)
        return cls(hashes, 1 + np.log(counts))


class _InvertedIndex:
    """Which records have each hash."""

    def __init__(self, hashes_by_record: Sequence[Hashes]) -> None:
        # Two parallel arrays, sorted by hash, so that the records of one hash are one slice.
        hashes = np.concatenate(hashes_by_record)
        sizes = [len(each) for each in hashes_by_record]
        order = hashes.argsort()
        self._hashes = hashes[order]
        self._records = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order]

    def record_counts(self, hashes: Hashes) -> NDArray[np.intp]:
        """How many records have each of these hashes; at least 1, so that it can be divided by."""
        starts, ends = self._slices(hashes)
        return np.where(ends > starts, ends - starts, 1)

    def candidates(self, hashes: Hashes, votes: _Weights, most_records: int) -> list[int]:
        """The records with the most votes, where each hash gives its vote to every record that has it."""
        starts, ends = self._slices(hashes)
        is_useful = (ends > starts) & (ends - starts <= most_records)
        if not is_useful.any():
            return []
        starts, ends, votes = starts[is_useful], ends[is_useful], votes[is_useful]
        slices = zip(starts.tolist(), ends.tolist(), strict=True)
        voted_for = np.concatenate([self._records[start:end] for start, end in slices])
        records, slots = np.unique(voted_for, return_inverse=True)
        totals = np.bincount(slots, weights=np.repeat(votes, ends - starts))
        best = np.argsort(-totals, kind="stable")[:_CANDIDATES]
        return [int(records[slot]) for slot in best if totals[slot] >= totals[best[0]] / 2]

    def _slices(self, hashes: Hashes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        return self._hashes.searchsorted(hashes, "left"), self._hashes.searchsorted(hashes, "right")


class AbstractIndex:
    def __init__(self, records: Sequence[Record], progress: Progress = silently) -> None:
        self._shingles: list[Hashes] = []
        self._terms: list[_Terms] = []
        for position, record in enumerate(records):
            if position % 500 == 0:
                progress("Preparing the catalogue", position, len(records))
            sequence = words(record.abstract)
            self._shingles.append(shingles_of(sequence))
            self._terms.append(_Terms.of(sequence + words(record.citation.title) if sequence else []))
        self._by_term = _InvertedIndex([terms.hashes for terms in self._terms])
        self._by_shingle = _InvertedIndex([_sample(shingles) for shingles in self._shingles])
        self._vectors: dict[int, _Weights] = {}  # of the records that have been candidates

    def nearest(self, text: str) -> list[Similarity]:
        """The text compared with each of the few records that may be it."""
        sequence = words(text)
        shingles, terms = shingles_of(sequence), _Terms.of(sequence)
        if not len(shingles) or not len(terms.hashes):
            return []
        idf, sample = self._idf(terms), _sample(shingles)
        vector = _tf_idf(terms, idf)
        candidates = self._by_term.candidates(terms.hashes, vector * idf, _MOST_RECORDS_PER_TERM)
        votes = 1 / self._by_shingle.record_counts(sample)
        candidates += self._by_shingle.candidates(sample, votes, _MOST_RECORDS_PER_SHINGLE)
        return [self._compare(shingles, terms, vector, record) for record in sorted(set(candidates))]

    def _compare(self, shingles: Hashes, terms: _Terms, vector: _Weights, record: int) -> Similarity:
        other = self._terms[record]
        if record not in self._vectors:
            self._vectors[record] = _tf_idf(other, self._idf(other))
        _, ours, theirs = np.intersect1d(terms.hashes, other.hashes, assume_unique=True, return_indices=True)
        cosine = float((vector[ours] * self._vectors[record][theirs]).sum())
        both = count_shared(shingles, self._shingles[record])
        in_text, in_record = len(shingles), len(self._shingles[record])
        overlap = both / (in_text + in_record - both)
        return Similarity(record, both, overlap, both / in_text, both / max(in_record, 1), cosine)

    def _idf(self, terms: _Terms) -> _Weights:
        """The smoothed inverse document frequency of each term."""
        return 1 + np.log((1 + len(self._terms)) / (1 + self._by_term.record_counts(terms.hashes)))


def _tf_idf(terms: _Terms, idf: _Weights) -> _Weights:
    """The terms' weights, as a vector of unit length."""
    vector = terms.frequencies * idf
    return vector / (float(vector @ vector) ** 0.5 or 1.0)


def _sample(shingles: Hashes) -> Hashes:
    """A quarter of the shingles. The hash decides which, so that two texts keep the same ones."""
    return np.extract(shingles % 4 == 0, shingles)
