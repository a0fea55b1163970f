"""Respells the words of a query that no paper has, from the words that papers do have."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
from whoosh.support.levenshtein import damerau_levenshtein

from longlist.model.query import Ending, Query, wanted_words
from longlist.search.lookups import Numbers
from longlist.search.segment import Segment

_WORD = re.compile(r"\b[A-Za-z]{4,40}\b")
_MOST_WORDS = 4
_MOST_CANDIDATES = 3


def _letter_sets(words: Numbers) -> Numbers:
    sets: Numbers = np.bitwise_or.reduce(np.uint32(1) << (words & 31), axis=1)
    return sets


def _near_words(word: str, segments: Collection[Segment]) -> list[str]:
    """The closest words first, and among those the most common."""
    slips = 1 if len(word) < 7 else 2
    letters = np.frombuffer(word.encode(), np.uint8)
    own = _letter_sets(letters[None])
    spread: Counter[str] = Counter()
    for length in range(len(word) - slips, len(word) + slips + 1):
        tables = [segment.lookups.words_of_length(length) for segment in segments]
        words, counts = (np.concatenate(column) for column in zip(*tables, strict=True))
        # Cheap tests first: a slip seldom spoils both ends, and brings in or drops at most one letter.
        rows = np.flatnonzero((words[:, 0] == letters[0]) | (words[:, -2:] == letters[-2:]).all(axis=1))
        sets = _letter_sets(words[rows])
        rows = rows[(np.bitwise_count(sets & ~own) <= slips) & (np.bitwise_count(own & ~sets) <= slips)]
        for row in rows.tolist():
            spread[words[row].tobytes().decode()] += int(counts[row])
    ranked = sorted(
        (distance, -count, other)
        for other, count in spread.most_common(300)
        if 0 < (distance := damerau_levenshtein(word, other, slips)) <= slips
    )
    return [other for _, _, other in ranked[:_MOST_CANDIDATES]]


def _knows(segment: Segment, word: str, ending: Ending) -> bool:
    if segment.lookups.forms(word):
        return True
    return ending is Ending.TYPED and bool(segment.starting_with(word, segment.zones))


def respellings(text: str, query: Query, segments: Collection[Segment]) -> list[str]:
    """`text` with its unknown words replaced, the likeliest version first."""
    unknown = [
        found
        for words in wanted_words(query)
        if words.ending is not Ending.PREFIX
        for found in _WORD.finditer(text, *words.span)
        if not any(_knows(segment, found[0].lower(), words.ending) for segment in segments)
    ]
    if not segments or not 0 < len(unknown) <= _MOST_WORDS:
        return []
    unknown.sort(key=lambda found: -found.start())
    choices = [(found, near) for found in unknown if (near := _near_words(found[0].lower(), segments))]
    versions = []
    for rank in range(max((len(near) for _, near in choices), default=0)):
        version = text
        for found, near in choices:
            version = version[: found.start()] + near[min(rank, len(near) - 1)] + version[found.end() :]
        versions.append(version)
    return versions
