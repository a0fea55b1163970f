"""A quick first look that sets aside the texts that cannot be versions of any of a few others."""

from collections import Counter
from collections.abc import Iterable, Iterator

_LENGTH = 5  # words in a run: long enough that unrelated abstracts share hardly any
_SHARE = 0.08  # versions that matching is certain of share three times as many


class Sieve:
    def __init__(self, texts: Iterable[str]) -> None:
        self._owners: dict[int, int] = {}  # by run: the last text that has it
        for number, text in enumerate(texts):
            self._owners.update(dict.fromkeys(_runs(text.lower().split()), number))

    def catches(self, text: str) -> bool:
        words = text.lower().split()
        if len(words) < 4 * _LENGTH:
            return True  # too short to tell, or in a script that is written without spaces
        shared, least = self._owners.keys() & _runs(words), _SHARE * len(words)
        # With one text: stock phrases from here and there add up, the more so the more texts there are.
        return len(shared) >= least and max(Counter(map(self._owners.get, shared)).values()) >= least


def _runs(words: list[str]) -> Iterator[int]:
    return map(hash, zip(*(words[start:] for start in range(_LENGTH)), strict=False))
