"""A quick first look that sets aside the texts that cannot be versions of any of a few others."""

from collections.abc import Iterable, Iterator

_LENGTH = 5  # words in a run: long enough that unrelated abstracts share hardly any
_SHARE = 0.08  # versions that matching is certain of share three times as many


class Sieve:
    def __init__(self, texts: Iterable[str]) -> None:
        self._runs: set[int] = set()
        for text in texts:
            self._runs.update(_runs(text.lower().split()))

    def catches(self, text: str) -> bool:
        words = text.lower().split()
        # Too short to tell, or in a script that is written without spaces.
        return len(words) < 4 * _LENGTH or len(self._runs.intersection(_runs(words))) >= _SHARE * len(words)


def _runs(words: list[str]) -> Iterator[int]:
    return map(hash, zip(*(words[start:] for start in range(_LENGTH)), strict=False))
