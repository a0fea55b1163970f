"""A cheap test that rules out most texts as versions of a few known ones, before the costly matching."""

from collections import Counter
from collections.abc import Iterable, Iterator

_SHINGLE_WORDS = 5  # long enough that unrelated abstracts share hardly any
_STRIDE = 3  # only every third shingle of a tested text is looked up
_LEAST_SHARE = 0.16  # of the shorter text; a version that shares less is left to the duplicates view
_FEWEST_WORDS = 40


class Prefilter:
    def __init__(self, known_texts: Iterable[str]) -> None:
        self._owners: dict[int, int] = {}  # for each shingle, the position of the last text that has it
        self._lengths: list[int] = []
        for position, text in enumerate(known_texts):
            words = text.lower().split()
            self._owners.update(dict.fromkeys(_shingles(words, stride=1), position))
            self._lengths.append(max(len(words), _FEWEST_WORDS))

    def may_match(self, text: str) -> bool:
        """Whether the text could be a version of one of the known texts."""
        words = text.lower().split()
        if len(words) < _FEWEST_WORDS:
            return True  # too short to tell, or in a script that is written without spaces
        found = self._owners.keys() & _shingles(words, _STRIDE)
        # Counted for each known text apart, because stock phrases from many texts would add up.
        shared = Counter(self._owners[shingle] for shingle in found)
        return any(
            count * _STRIDE >= _LEAST_SHARE * min(len(words), self._lengths[owner])
            for owner, count in shared.items()
        )


def _shingles(words: list[str], stride: int) -> Iterator[int]:
    """The hashes of the runs of words that start at every `stride`th word."""
    shifted = [words[offset::stride] for offset in range(_SHINGLE_WORDS)]
    return map(hash, zip(*shifted, strict=False))
