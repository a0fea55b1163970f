"""Sorts papers into groups: by k-means if they are many, and around shared phrases if they are few."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

from longlist.discovery.arrays import Floats, Rows, normalise

UNGROUPED = -1
FEW = 150  # papers

_LSA_DIMENSIONS = 80
_RELATED = 0.08  # a cosine of centred vectors, which is 0 on average for unrelated papers
_CLOSE = 0.35
_LEAST_QUALITY = 0.3  # of a phrase that leads a group
_LEAST_SCORE = 0.1


def points_of(words: sparse.csr_array, meanings: Floats | None) -> Floats:
    """A dense vector of length 1 for each paper, from its words and, if known, its meaning.

    The vectors are centred, so their products say how much more alike two papers are than the average two.
    """
    if words.shape[0] <= FEW:
        # Nothing is lost: as many dimensions as papers give exactly the same products.
        values, axes = np.linalg.eigh((words @ words.T).toarray().astype(np.float64))
        points = axes * np.sqrt(np.maximum(values, 0))
    else:
        # Latent semantic analysis keeps only the main directions.
        dimensions = min(_LSA_DIMENSIONS, words.shape[0] // 8, words.shape[1])
        axes, values, _ = randomized_svd(words, dimensions, n_iter=4, random_state=0)
        points = axes * values
    by_words = normalise(points - points.mean(axis=0))
    by_words[np.diff(words.indptr) == 0] = 0  # papers without any of the words
    if meanings is None:
        return by_words
    return normalise(np.hstack([by_words, normalise(meanings - meanings.mean(axis=0))]))


def group_by_k_means(points: Floats) -> Rows:
    """Each paper's group, for hundreds of papers or more."""
    groups = np.full(len(points), UNGROUPED)
    known = np.flatnonzero(points.any(axis=1))
    if len(known) >= 2:
        # There cannot be more groups than distinct points. Adding 0.0 turns -0.0 into 0.0.
        distinct = len(np.unique(points[known].round(2) + 0.0, axis=0))
        k_means = KMeans(min(_topic_count(len(known)), distinct), n_init=4, random_state=0)
        labels = k_means.fit_predict(points[known])
        is_alone = np.bincount(labels)[labels] < 2
        groups[known] = np.where(is_alone, UNGROUPED, labels)
    return groups


def group_by_phrase(points: Floats, salience: sparse.csr_array, quality: NDArray[np.floating]) -> Rows:
    """Each paper's group, for a few dozen papers. A group's number is the column of the phrase that leads it.

    So few papers form no real clusters, and a name found for one afterwards would fit only half of it. So the
    best phrase takes its papers, then the next best, and so on, which makes each name true of its papers.
    """
    groups = np.full(len(points), UNGROUPED)
    columns = np.flatnonzero(quality >= _LEAST_QUALITY)
    if not len(columns):
        return groups
    about = salience[:, columns].toarray()  # a row for each paper, and a column for each candidate phrase
    cosines = points @ points.T
    np.fill_diagonal(cosines, 0)
    for _ in range(_topic_count(len(points))):
        members = _members(about, groups == UNGROUPED, cosines)
        scores = _scores(members, about, cosines, quality[columns])
        best = int(scores.argmax())
        if scores[best] < _LEAST_SCORE:
            break
        groups[members[:, best] > 0] = columns[best]
    leads = np.unique(groups[groups != UNGROUPED])
    if not len(leads):
        return groups
    # A paper left over still joins a group whose papers it clearly resembles, or whose good phrase it uses.
    fit = np.stack([cosines[:, groups == lead].mean(axis=1) for lead in leads], axis=1)
    uses_phrase = (salience[:, leads].toarray() > 0) & (quality[leads] > 1)
    fit += np.where(uses_phrase, 2 * _RELATED, 0)
    joins = (groups == UNGROUPED) & (fit.max(axis=1) > _RELATED)
    return np.where(joins, leads[fit.argmax(axis=1)], groups)


def _members(about: Floats, is_free: NDArray[np.bool_], cosines: Floats) -> Floats:
    """How strongly each paper would belong to each phrase's group; 0 if it would not."""
    members = np.where(is_free[:, None], about, 0)
    # A paper that only mentions the phrase must also resemble its other papers, above all those about it.
    squares = members**2
    mean_cosine = cosines @ squares / np.maximum(squares.sum(axis=0) - squares, 1e-6)
    return np.where((members > 0.5) | (mean_cosine > _RELATED), members, 0)


def _scores(members: Floats, about: Floats, cosines: Floats, quality: NDArray[np.floating]) -> Floats:
    """How good a group each phrase would make: well named, large, close-knit, and not yet taken apart."""
    sizes, weights = (members > 0).sum(axis=0), members.sum(axis=0)
    # The weighted mean of the cosines between its members.
    pair_weights = weights**2 - (members**2).sum(axis=0)
    cohesion = (members * (cosines @ members)).sum(axis=0) / np.maximum(pair_weights, 1e-6)
    share_left = weights / about.sum(axis=0)
    scores = quality * weights**1.6 * (np.maximum(cohesion, 0) + 0.05) * np.sqrt(share_left)
    # What nearly all the papers are about divides nothing, so it wins only if nothing else does.
    scores[(about > 0).mean(axis=0) > 0.6] *= 0.1
    # A group needs two papers, of which one more than mentions the phrase.
    is_group = (sizes >= 2) & (members.max(axis=0) > 0.5)
    # A single word that just two papers share is mostly chance.
    is_chance = (quality <= 1) & (sizes <= 2) & (cohesion <= _CLOSE)
    return np.where(is_group & ~is_chance, scores, 0)


def _topic_count(papers: int) -> int:
    """About 3 for 10 papers, 5 for 30, 9 for 100 and 50 for 3,700: few enough to read at a glance."""
    return max(1, min(round(0.9 * papers**0.5), round(2.5 * papers**0.365), 54))
