"""Marks the words in which two versions of a text differ."""

import re
from difflib import SequenceMatcher

Span = tuple[int, int]

_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_LONGEST = 3000  # words compared; the comparison is quadratic at worst


def differences(one: str, other: str) -> tuple[list[Span], list[Span]]:
    """The character ranges of each plain text that the other lacks. Case and punctuation do not count."""
    sides = [list(_WORD.finditer(text)) for text in (one, other)]
    a, b = ([word[0].casefold() for word in side[:_LONGEST]] for side in sides)
    blocks = SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks()
    # A lone "the" that two rewritten sentences share is chance, and marking around it only adds noise.
    kept = [
        block
        for block in blocks
        if block.size > 1 or (block.size and (len(a[block.a]) > 4 or min(len(a), len(b)) < 20))
    ]
    return (
        _gaps(sides[0], [(block.a, block.size) for block in kept]),
        _gaps(sides[1], [(block.b, block.size) for block in kept]),
    )


def _gaps(words: list[re.Match[str]], same: list[tuple[int, int]]) -> list[Span]:
    spans, done = [], 0
    for start, size in [*same, (len(words), 0)]:
        if start > done:
            spans.append((words[done].start(), words[start - 1].end()))
        done = start + size
    return spans
