"""Tells which papers really resemble a list, and do not merely rank highest among unrelated ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from longlist.discovery.arrays import Doubles, even_sample
from longlist.discovery.pool import Examples, Mix, Pool
from longlist.discovery.ranking import Ranking, rank
from longlist.discovery.similarity import SIMILARITY_MIX
from longlist.model.triage import Evidence

_SHORTLIST = 400
_MOST_COMPARED = 500  # only the latest of a list's papers, and of those rejected for it
_MOST_NEIGHBOURS = 12
_BACKGROUND = 50  # papers outside the list
_FULL_LIBRARY = 320  # papers; LSA has few dimensions in a smaller one, so its cosines are high by chance
_SAME_PAPER = 0.6  # a cosine that only another version of a paper reaches

# `tests.benchmarks.suggestions` measures what these give.
_USUAL = 0.015  # the similarity of two papers on different subjects of one field
_LEAD = 0.07
_LEAD_FOR_CHOICE = 0.035


def best_resembling(pool: Pool, evidence: Evidence, rejected: Sequence[int], limit: int) -> Ranking:
    """Triage's ranking, cut down to the papers that resemble the list."""
    ranking = rank(pool, evidence, _SHORTLIST)
    return replace(ranking, ids=_resembling(pool, ranking.ids, evidence.yes, rejected)[:limit])


def _resembling(pool: Pool, papers: list[int], listed: Sequence[int], rejected: Sequence[int]) -> list[int]:
    """In the order given, and without copies of listed or rejected papers.

    Meaning is not used: new papers have no vectors yet, and one threshold has to suit every library.
    """
    words = pool.words
    rows, members = words.rows(papers), words.rows(listed[-_MOST_COMPARED:])
    if not len(rows) or not len(members):
        return []
    candidates, chosen = pool.examples(rows), pool.examples(members)
    lsa = SIMILARITY_MIX.lsa * min(len(words.ids) / _FULL_LIBRARY, 1) ** 0.3
    mix = Mix(lsa, 0, 0)
    # Where all papers share their wording, even unrelated ones are more alike than usual.
    others = pool.examples(even_sample(np.delete(np.arange(len(words.ids)), members), _BACKGROUND))
    usual = max(_USUAL, float(np.quantile(others.similarity_to(chosen, mix), 0.25)))
    is_close = _margins(candidates.similarity_to(chosen, mix) - usual) > 0
    known = chosen, pool.examples(words.rows(rejected[-_MOST_COMPARED:]))
    is_copy = np.any([_highest_cosine(candidates, each) > _SAME_PAPER for each in known], axis=0)
    found: list[int] = words.ids[rows[is_close & ~is_copy]].tolist()
    return found


def _margins(similarities: Doubles) -> Doubles:
    """How far each row's paper is above the threshold, given its lead over the usual for each listed paper.

    A paper may be very like one of them or fairly like several, so a list may have several subjects. The mean
    of k similarities varies by chance as 1/√k, and is higher the more papers the best k are chosen from.
    """
    nearest_first = -np.sort(-similarities, axis=1)[:, :_MOST_NEIGHBOURS]
    k = np.arange(1, nearest_first.shape[1] + 1)
    leads = nearest_first.cumsum(axis=1) / np.sqrt(k)
    needed = _LEAD + _LEAD_FOR_CHOICE * np.log(similarities.shape[1] / k)
    return np.asarray((leads - needed).max(axis=1))


def _highest_cosine(papers: Examples, others: Examples) -> Doubles:
    return np.asarray(papers.similarity_to(others, Mix(0, 0, 0)).max(axis=1, initial=0))
