"""An abstract reduced to what is compared: its runs of three words, and its terms."""

import re
import unicodedata
import zlib
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.int64]

# A full parse of the markup would cost many times the comparison and change a word in a hundred.
_NOT_WORDS = re.compile(r"\\[a-zA-Z]+|&#?\w{1,8};|</?[a-z]{1,6}>")
_ACCENTS = re.compile(r"[\u0300-\u036f]|\\['`^\"~]")
_BROKEN = re.compile(r"(?<=[a-z])-\s+(?=[a-z])")
# Chinese and Japanese are written without spaces, so each of their characters counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_COMMON = frozenset(
    "a about also an and are as at be been both but by can for from has have how however in into is it its "  # noqa: SIM905
    "more not of on or our over such than that the their these they this those to using we when where which "
    "while with".split()
)
_MIX = np.int64(0x2545F4914F6CDD1D)


def words(markup: str) -> list[str]:
    text = _NOT_WORDS.sub(" ", markup).lower()
    if "- " in text or "-\n" in text:
        text = _BROKEN.sub("", text)
    if text.isascii() and "\\" not in text:
        return _ASCII_WORD.findall(text)
    return _WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFKD", text)))


def phrases_of(sequence: list[str], length: int = 3) -> Hashes:
    """The distinct runs of `length` words, as sorted hashes."""
    count = len(sequence) - length + 1
    if count < 1:
        return np.zeros(0, np.int64)
    single = _hashed(sequence)
    runs = single[:count]
    for offset in range(1, length):
        runs = runs * _MIX + single[offset : offset + count]
    return _distinct(runs)[0]


def shared(one: Hashes, other: Hashes) -> int:
    """How many values two sorted arrays of distinct values have in common."""
    if not len(other):
        return 0
    return int(np.count_nonzero(other.take(other.searchsorted(one), mode="clip") == one))


def overlap(one: Hashes, other: Hashes) -> float:
    """Jaccard's index: what two texts share, out of all that either has."""
    both = shared(one, other)
    return both / (len(one) + len(other) - both) if both else 0.0


@dataclass(frozen=True, slots=True)
class Terms:
    """A text's telling words as sorted hashes, each with its damped frequency."""

    hashes: Hashes
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, sequence: list[str]) -> Self:
        hashes, counts = _distinct(_hashed([word.rstrip("s") for word in sequence if word not in _COMMON]))
        return cls(hashes, 1 + np.log(counts))


def _hashed(sequence: list[str]) -> Hashes:
    return np.fromiter(map(zlib.crc32, map(str.encode, sequence)), np.int64, len(sequence))


def _distinct(values: Hashes) -> tuple[Hashes, Hashes]:
    """As `np.unique` with counts, which is several times slower on arrays this short."""
    values = np.sort(values)
    edges = np.ones(len(values) + 1, np.bool_)
    edges[1:-1] = values[1:] != values[:-1]
    starts = edges.nonzero()[0]
    return values[starts[:-1]], starts[1:] - starts[:-1]
