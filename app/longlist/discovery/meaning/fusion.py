"""Searches by meaning, and joins that ranking with the one by words.

A query's loose words are those typed without a field, quotes or a star. They may be matched by meaning;
all the rest of the query must hold exactly.
"""

from collections.abc import Sequence

import numpy as np

from longlist.discovery.arrays import Floats, Ids, Rows, even_sample, highest, normalise
from longlist.discovery.meaning.vectors import Vectors
from longlist.model.query import EVERYTHING, And, Ending, Field, Or, Query, Words, wanted_words
from longlist.model.query_parser import is_address

_MOST_RESULTS = 200
_LEAST_COSINE = 0.22  # below this cosine a paper has nothing to do with the query
_SHARE_OF_BEST = 0.5  # nor below this share of the best paper's cosine
_FEEDBACK_PAPERS = 8
_FEEDBACK_WEIGHT = 0.5
_RANK_OFFSET = 60  # the usual constant of reciprocal rank fusion


def text_to_embed(query: Query) -> str:
    """The query's words that say what a paper should be about."""
    return " ".join(
        words.text for words in wanted_words(query) if words.field in (Field.ANY, Field.TITLE, Field.ABSTRACT)
    )


def strict_part(query: Query, text: str) -> Query:
    """The query without its loose words. Filters, exclusions, fields, quotations and prefixes remain."""
    if isinstance(query, And):
        parts = (strict_part(part, text) for part in query.parts)
        return And(tuple(part for part in parts if part != EVERYTHING))
    if isinstance(query, Or):
        options = tuple(strict_part(part, text) for part in query.parts)
        return EVERYTHING if EVERYTHING in options else Or(options)
    return EVERYTHING if isinstance(query, Words) and _is_loose(query, text) else query


def has_loose_words(query: Query, text: str) -> bool:
    return any(_is_loose(words, text) for words in wanted_words(query))


def _is_loose(words: Words, text: str) -> bool:
    is_quoted = text[: words.span[0]].endswith(('"', "“", "”", "„"))
    is_link = "/" in words.text and is_address(words.text)  # which has no meaning to be near to
    return words.field is Field.ANY and words.ending is not Ending.PREFIX and not (is_quoted or is_link)


def nearest(vectors: Vectors, rows: Rows, query: Floats) -> Ids:
    """The papers of those rows that are near enough to count as results, best first."""
    cosines = vectors.cosines(query)[rows]
    least = max(_LEAST_COSINE, _SHARE_OF_BEST * float(cosines.max(initial=0)))
    near = highest(cosines, cosines >= least, _MOST_RESULTS)
    if len(near) > 2 * _FEEDBACK_PAPERS:
        # Pseudo-relevance feedback. The best hits describe what is wanted better than a few typed words do,
        # once what all the library's papers share is taken out of them.
        average = vectors.matrix(even_sample(np.arange(len(vectors.papers)), 2000)).mean(axis=0)
        centred = normalise(vectors.matrix(rows[near]) - average)
        best_hits = normalise(centred[:_FEEDBACK_PAPERS].mean(axis=0))
        scores = cosines[near] + _FEEDBACK_WEIGHT * centred @ best_hits
        near = near[np.argsort(-scores, kind="stable")]
    return vectors.papers[rows[near]]


def fuse(by_words: Sequence[int], by_meaning: Ids) -> list[int]:
    """Every paper of either ranking, by reciprocal rank fusion: one that is high in both comes first."""
    rankings = [np.asarray(by_words, dtype=np.int64), by_meaning]
    papers, which = np.unique(np.concatenate(rankings), return_inverse=True)
    votes = np.concatenate([1 / (_RANK_OFFSET + np.arange(len(ranking))) for ranking in rankings])
    votes[: len(by_words)] *= 1.001  # a tie goes to the paper that has the very words
    order = np.argsort(-np.bincount(which, votes, len(papers)), kind="stable")
    return [int(paper) for paper in papers[order]]
