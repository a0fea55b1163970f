"""A quick first look that sets aside the texts that cannot be versions of any of a few others."""

from collections import Counter
from collections.abc import Iterable, Iterator

_LENGTH = 5  # words in a run: long enough that unrelated abstracts share hardly any
_STRIDE = 3  # one run in so many of a text is looked up
_SHARE = 0.16  # of the shorter text; real versions that matching is certain of shared 0.29 at the least
_FEWEST_WORDS = 40


class Sieve:
    def __init__(self, texts: Iterable[str]) -> None:
        self._owners: dict[int, int] = {}  # by run: the last text that has it
        self._lengths: list[int] = []
        for number, text in enumerate(texts):
            words = text.lower().split()
            self._owners.update(dict.fromkeys(_runs(words, 1), number))
            self._lengths.append(max(len(words), _FEWEST_WORDS))

    def catches(self, text: str) -> bool:
        words = text.lower().split()
        if len(words) < _FEWEST_WORDS:
            return True  # too short to tell, or in a script that is written without spaces
        runs = self._owners.keys() & _runs(words, _STRIDE)
        # Text by text: stock phrases from here and there add up, the more so the more texts there are.
        return bool(runs) and any(
            shared * _STRIDE >= _SHARE * min(len(words), self._lengths[owner])
            for owner, shared in Counter(map(self._owners.__getitem__, runs)).items()
        )


def _runs(words: list[str], stride: int) -> Iterator[int]:
    return map(hash, zip(*(words[start::stride] for start in range(_LENGTH)), strict=False))
