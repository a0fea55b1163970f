"""Tells which papers really resemble a list, and do not merely rank highest among unrelated ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from longlist.discovery.arrays import Doubles, Rows, even_sample
from longlist.discovery.pool import Examples, Mix, Pool
from longlist.discovery.ranking import Ranking, rank
from longlist.discovery.similarity import SIMILARITY_MIX
from longlist.model.triage import Evidence

_SHORTLIST = 400
_MOST_COMPARED = 500  # of a list's papers, and of those rejected for it
_MOST_NEIGHBOURS = 12
_BACKGROUND = 50  # papers outside the list
_FULL_LIBRARY = 320  # papers; LSA has few dimensions in a smaller one, so its cosines are high by chance
_SAME_PAPER = 0.6  # a cosine that only another version of a paper reaches
_TITLE_TERMS = 60  # a text with fewer is only a title

# `tests.benchmarks.suggestions` measures what these give.
_USUAL, _USUAL_BY_WORDS = 0.015, 0.01  # the similarity of two papers on different subjects of one field
_LEAD, _LEAD_FOR_CHOICE = 0.08, 0.035
_SHARE_BY_WORDS = 0.42  # of the lead, which words alone must give, as LSA places a stranger almost at random
_BETWEEN_TITLES = 0.45  # the weight of their cosine, which one shared word makes high


def best_resembling(pool: Pool, evidence: Evidence, rejected: Sequence[int], limit: int) -> Ranking:
    """Triage's ranking, cut down to the papers that resemble the list and are no copy of a judged one."""
    ranking = rank(pool, evidence, _SHORTLIST)
    rows, members = pool.words.rows(ranking.ids), pool.words.rows(evidence.yes[-_MOST_COMPARED:])
    if not len(rows) or not len(members):
        return replace(ranking, ids=[])
    papers, listed = pool.examples(rows), pool.examples(members)
    to_listed = _by_words(papers, listed)
    to_rejected = _by_words(papers, pool.examples(pool.words.rows(rejected[-_MOST_COMPARED:])))
    is_copy = np.hstack([to_listed, to_rejected]).max(axis=1) > _SAME_PAPER
    # Meaning is not used: new papers have no vectors yet, and one threshold has to suit every library.
    lsa_weight = SIMILARITY_MIX.lsa * min(len(pool.words.ids) / _FULL_LIBRARY, 1) ** 0.3
    similarities = to_listed + lsa_weight * (papers.lsa @ listed.lsa.T)
    is_close = _stands_out(similarities - _usual_similarity(pool, members, listed, lsa_weight))
    is_close &= _stands_out((to_listed - _USUAL_BY_WORDS) / _SHARE_BY_WORDS)
    return replace(ranking, ids=pool.words.ids[rows[is_close & ~is_copy]][:limit].tolist())


def _by_words(papers: Examples, others: Examples) -> Doubles:
    ours, theirs = (np.diff(each.tf_idf.indptr) < _TITLE_TERMS for each in (papers, others))
    return papers.similarity_to(others, Mix(0, 0, 0)) * np.where(np.outer(ours, theirs), _BETWEEN_TITLES, 1)


def _usual_similarity(pool: Pool, members: Rows, listed: Examples, lsa_weight: float) -> float:
    """It is higher in a library whose papers all share their wording."""
    others = even_sample(np.delete(np.arange(len(pool.words.ids)), members), _BACKGROUND)
    similarities = pool.examples(others).similarity_to(listed, Mix(lsa_weight, 0, 0))
    return max(_USUAL, float(np.quantile(similarities, 0.25)))


def _stands_out(leads: Doubles) -> NDArray[np.bool_]:
    """For each row's paper, given how much more similar than usual it is to each paper of the list.

    It may be very like one of them or fairly like several, so a list may have several subjects. The sum
    of k similarities varies by chance as √k, and is higher the more papers the best k are chosen from.
    """
    nearest_first = -np.sort(-leads, axis=1)[:, :_MOST_NEIGHBOURS]
    k = np.arange(1, nearest_first.shape[1] + 1)
    needed = (_LEAD + _LEAD_FOR_CHOICE * np.log(leads.shape[1] / k)) * np.sqrt(k)
    return np.asarray((nearest_first.cumsum(axis=1) > needed).any(axis=1))
