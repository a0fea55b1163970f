"""Says why a paper is offered: the words that raised its score, and the nearest paper already chosen."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from longlist.discovery.arrays import Text
from longlist.discovery.pool import Pool
from longlist.discovery.ranking import Ranking
from longlist.discovery.similarity import SIMILARITY_MIX, UNRELATED
from longlist.discovery.topics.boilerplate import BOILERPLATE
from longlist.discovery.words.features import WordFeatures
from longlist.discovery.words.terms import WORD_COLUMNS, content_terms

_MOST_WORDS = 6
_MOST_CHOSEN = 500  # only the latest are compared
_BATCH = 500
_LEAST_SHARE = 0.15  # of what the best term adds
_PAIR_BONUS = 2  # "language model" says more than either word
_COMPOUND = re.compile(r"\b\w++(?:[-‐‑]\w++)+")


def key_words(features: WordFeatures, ranking: Ranking, paper: int, text: Text) -> tuple[str, ...]:
    """The paper's terms that add most to its score, in its own spelling, with no word twice."""
    vector = features.vectors([paper])
    terms, own, learned = np.intersect1d(
        vector.indices, ranking.terms, assume_unique=True, return_indices=True
    )
    gains = vector.data[own] * ranking.term_weights[learned]
    gains[terms >= WORD_COLUMNS] *= _PAIR_BONUS
    gain_of = {term: gain for term, gain in zip(terms.tolist(), gains.tolist(), strict=True) if gain > 0}
    spellings = _spellings(text, gain_of)
    best_first = sorted(spellings, key=lambda term: -gain_of[term])
    words: list[str] = []
    used: set[int] = set()
    for term in best_first:
        parts = {part.column for part in content_terms(spellings[term]) if part.column < WORD_COLUMNS}
        if gain_of[term] >= _LEAST_SHARE * gain_of[best_first[0]] and used.isdisjoint(parts):
            words.append(spellings[term])
            used |= parts
    return tuple(words[:_MOST_WORDS])


def _spellings(text: Text, terms: Collection[int]) -> dict[int, str]:
    """How a paper writes these terms: with capitals only if it never does without them.

    A term that is part of a hyphenated word gets all of it: "harmful fine-tuning", not "harmful fine".
    """
    title, abstract = text
    written = f"{abstract}. {title}"  # the title last, as it may capitalise every word
    spellings: dict[int, str] = {}
    around = {place: match.span() for match in _COMPOUND.finditer(written) for place in range(*match.span())}
    for term, start, end in content_terms(written):
        spelling = written[around.get(start, (start, end))[0] : around.get(end - 1, (start, end))[1]]
        is_single_letter = len(spelling) == 1 and spelling.isascii()
        if term not in terms or is_single_letter or not BOILERPLATE.isdisjoint(spelling.lower().split()):
            continue
        if term not in spellings or (spelling.islower() and not spellings[term].islower()):
            spellings[term] = spelling
    return spellings


def nearest_chosen(pool: Pool, papers: Sequence[int], chosen: Sequence[int]) -> list[int | None]:
    """For each paper, the chosen one that is most like it, or None if all are unrelated."""
    rows = pool.words.rows(chosen[-_MOST_CHOSEN:])
    if not len(rows):
        return [None] * len(papers)
    chosen_ids, examples = pool.words.ids[rows].tolist(), pool.examples(rows)
    found: list[int | None] = []
    for start in range(0, len(papers), _BATCH):
        batch = pool.examples(pool.words.rows(papers[start : start + _BATCH]))
        for to_chosen in batch.similarity_to(examples, SIMILARITY_MIX):
            found.append(chosen_ids[to_chosen.argmax()] if to_chosen.max() > UNRELATED else None)
    return found


def places_of(words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """The character ranges in which a text has these words, in any inflection. Overlaps are joined."""
    wanted: set[int] = set()
    for word in words:
        columns = {term.column for term in content_terms(word)}
        wanted |= {
            column for column in columns if column >= WORD_COLUMNS
        } or columns  # a pair only as a whole
    places: list[tuple[int, int]] = []
    for start, end in sorted((term.start, term.end) for term in content_terms(text) if term.column in wanted):
        if places and start <= places[-1][1]:
            places[-1] = places[-1][0], end
        else:
            places.append((start, end))
    return places
