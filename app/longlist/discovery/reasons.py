"""Says why a paper is offered: the words that spoke for it, and the nearest paper already chosen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from longlist.discovery.counts import Text
from longlist.discovery.signals import Signals
from longlist.discovery.similarity import ALIKE, UNRELATED
from longlist.discovery.terms import WORD_COLUMNS, telling_terms
from longlist.discovery.words import WordFeatures

_MOST_WORDS = 6
_BATCH = 500
_WORTH_SAYING = 0.15  # of the weightiest term
_PAIR_BONUS = 2  # "language model" says more than either word


def telling_words(
    features: WordFeatures, paper: int, text: Text, terms: ArrayLike, weights: ArrayLike
) -> tuple[str, ...]:
    """The paper's terms that add most to its score, in its own spelling."""
    vector, written = features.vectors([paper]), ". ".join(reversed(text))
    shared, own, learned = np.intersect1d(vector.indices, terms, assume_unique=True, return_indices=True)
    gains = dict(
        zip(shared.tolist(), (vector.data[own] * np.asarray(weights)[learned]).tolist(), strict=True)
    )
    spellings: dict[int, str] = {}
    for column, start, end in telling_terms(written):
        spelling = written[start:end]
        is_word = len(spelling) > 1 or not spelling.isascii()
        # Capitals are kept only where the paper never does without them.
        if gains.get(column, 0) > 0 and is_word and not spellings.get(column, "").islower():
            spellings[column] = spelling if spelling.islower() else spellings.get(column, spelling)
    worth = {column: gains[column] * (_PAIR_BONUS if column >= WORD_COLUMNS else 1) for column in spellings}
    words: list[str] = []
    said: set[int] = set()
    for column in sorted(worth, key=worth.__getitem__, reverse=True):
        parts = {part for part, _, _ in telling_terms(spellings[column]) if part < WORD_COLUMNS}
        if worth[column] >= _WORTH_SAYING * max(worth.values()) and said.isdisjoint(parts):
            words.append(spellings[column])
            said |= parts
    return tuple(words[:_MOST_WORDS])


def nearest(signals: Signals, papers: Sequence[int], chosen: Sequence[int]) -> list[int | None]:
    """For each paper, the chosen one that is most like it, unless none is."""
    rows = signals.words.rows(chosen[-_BATCH:])
    found: list[int | None] = []
    for start in range(0, len(papers) if len(rows) else 0, _BATCH):
        examples = signals.examples(np.append(rows, signals.words.rows(papers[start : start + _BATCH])))
        for likeness in examples.likeness([ALIKE])[0][len(rows) :, : len(rows)]:
            found.append(
                int(signals.words.ids[rows[likeness.argmax()]]) if likeness.max() > UNRELATED else None
            )
    return found or [None] * len(papers)


def places_of(words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Where a text has these words, in any inflection."""
    wanted = {max(column for column, _, _ in terms) for word in words if (terms := list(telling_terms(word)))}
    places: list[tuple[int, int]] = []
    for start, end in sorted((start, end) for column, start, end in telling_terms(text) if column in wanted):
        first = places.pop()[0] if places and start <= places[-1][1] else start
        places.append((first, end))
    return places
