"""Sorts papers into groups: by k-means if they are many, and by average linkage if they are few."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

from longlist.discovery.arrays import Floats, Rows, normalise
from longlist.discovery.topics.naming import Namer

UNGROUPED = -1
FEW = 150  # papers

_LSA_DIMENSIONS = 80
# These three are cosines of centred vectors, which are 0 on average for unrelated papers.
_RELATED = 0.01  # on average, between the papers of two groups that are one
_CLOSE = 0.3  # between two papers that are a group by themselves
_FITTING = 0.15  # between a paper and the centre of its group
_NAME_BONUS = 0.25  # added to that for a paper that is about the group's leading phrase
_LEAST_SCORE = 0.15  # of a phrase that leads a group
_LEAST_SHARE_LEFT = 0.6  # of the papers left over, which must use a phrase to become its group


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


def group_by_linkage(points: Floats, namer: Namer) -> Rows:
    """Each paper's group, for a few dozen papers. A group's number is the column of the phrase that leads it.

    The papers decide how many groups there are, so three subjects give three. Groups that one phrase leads
    become one.
    """
    most = _topic_count(len(points))
    cores = [(rows, lead) for rows in _cores(points) if (lead := _lead(rows, namer)) is not None][:most]
    groups = np.full(len(points), UNGROUPED)
    if cores:
        # Linkage never takes a step back, so each paper now chooses again, and may choose none.
        fits = np.stack([_fit(points, rows) + _NAME_BONUS * namer.about(lead) for rows, lead in cores])
        for core, (_, lead) in enumerate(cores):
            groups[(fits.argmax(axis=0) == core) & (fits[core] > _FITTING)] = lead
    leads = np.unique(groups[groups != UNGROUPED]).tolist()
    # Centring hides what all the papers share, so those that are on nothing else are still left over.
    rest = np.flatnonzero(groups == UNGROUPED)
    if (lead := _lead(rest, namer)) is not None and (lead in leads or len(leads) < most):
        users = rest[namer.about(lead)[rest] > 0]
        if len(users) >= _LEAST_SHARE_LEFT * len(rest):
            groups[users] = lead
            leads.append(lead)
    for lead in leads:  # titles alone do not define their acronyms
        groups[groups == lead] = namer.spelt_out(lead, leads)
    return np.where((groups[:, None] == groups).sum(axis=1) > 1, groups, UNGROUPED)


def _cores(points: Floats) -> list[Rows]:
    """The groups of papers that are more alike than the average two, largest first."""
    if len(points) < 2:
        return []
    cosines = points @ points.T
    distances = squareform(np.maximum(1 - cosines, 0), checks=False)
    labels = fcluster(linkage(distances, "average"), 1 - _RELATED, "distance")
    found = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    cores = [rows for rows in found if len(rows) > 2 or (len(rows) == 2 and cosines[*rows] > _CLOSE)]
    return sorted(cores, key=len, reverse=True)


def _lead(rows: Rows, namer: Namer) -> int | None:
    """The phrase that describes these papers best. If none does it well, they are together by chance."""
    key_phrases = namer.key_phrases(rows) if len(rows) >= 2 else []
    return key_phrases[0].column if key_phrases and key_phrases[0].score >= _LEAST_SCORE else None


def _fit(points: Floats, rows: Rows) -> Floats:
    """The cosine of each paper with the centre of these papers, itself left out."""
    centres = np.tile(points[rows].sum(axis=0), (len(points), 1))
    centres[rows] -= points[rows]
    return np.asarray((points * normalise(centres)).sum(axis=1))


def _topic_count(papers: int) -> int:
    """About 3 for 10 papers, 5 for 30, 9 for 100 and 50 for 3,700: few enough to read at a glance."""
    return max(1, min(round(0.9 * papers**0.5), round(2.5 * papers**0.365), 54))
