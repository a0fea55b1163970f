"""Makes a topic map from papers' texts: groups them, names the groups, and lays them out."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from longlist.discovery.arrays import Floats, Ids, Rows, Text, normalise
from longlist.discovery.topics import layout
from longlist.discovery.topics.clustering import FEW, UNGROUPED, group_by_k_means, group_by_linkage, points_of
from longlist.discovery.topics.naming import KeyPhrase, Namer
from longlist.discovery.topics.phrases import find_phrases
from longlist.discovery.topics.topic_map import Topic, TopicMap
from longlist.discovery.words.features import WordFeatures
from longlist.model.progress import Progress, silently

SAMPLE = 5000
"""Topics are found among at most this many papers; the others then join the topic they are nearest."""

_BATCH = 10_000


@dataclass(frozen=True, slots=True)
class Grouping:
    papers: Ids
    groups: Rows  # for each paper, a position in `names` and `phrases`, or UNGROUPED
    points: Floats  # for each paper, a vector that is close to those of similar papers
    names: list[str]
    phrases: list[tuple[str, ...]]


def sample_of(papers: Sequence[int] | Ids, size: int = SAMPLE) -> list[int]:
    """A random sample, ascending, that is the same every time and whatever order the papers come in."""
    ordered = np.unique(np.asarray(papers, dtype=np.int64))
    if len(ordered) > size:
        ordered = np.sort(np.random.default_rng(0).choice(ordered, size, replace=False))
    return [int(paper) for paper in ordered]


def group_papers(
    papers: Sequence[int],
    texts: Sequence[Text],
    meanings: Floats | None = None,
    progress: Progress = silently,
) -> Grouping:
    """Groups the papers and names the groups. A group for which no name is found is dissolved."""
    phrases = find_phrases(texts, progress, fewest_papers=2 if len(texts) < 1000 else 3)
    progress("Grouping papers", 0, 0)
    is_few = len(papers) <= FEW
    points = points_of(phrases.root_vectors() if is_few else phrases.vectors(), meanings)
    namer = Namer(phrases, is_few=is_few)
    labels = group_by_linkage(points, namer) if is_few else group_by_k_means(points)
    progress("Naming topics", 0, 0)
    groups = np.full(len(papers), UNGROUPED)
    named: list[list[KeyPhrase]] = []
    for label in np.unique(labels[labels != UNGROUPED]).tolist():
        members = np.flatnonzero(labels == label)
        if key_phrases := namer.key_phrases(members):
            groups[members] = len(named)
            named.append(key_phrases)
    spelt = [namer.spell(key_phrases) for key_phrases in named]
    return Grouping(np.asarray(papers, dtype=np.int64), groups, points, namer.names(named), spelt)


def extend(
    grouping: Grouping, papers: Sequence[int], features: WordFeatures, progress: Progress = silently
) -> Grouping:
    """Carries the grouping of a sample over to all the papers: each joins the nearest centroid."""
    ids = np.unique(np.asarray(papers, dtype=np.int64))
    if not grouping.names:
        return Grouping(ids, np.full(len(ids), UNGROUPED), np.zeros((len(ids), 1), np.float32), [], [])
    sample = features.vectors(grouping.papers)
    columns = np.unique(sample.indices)
    sample = sample[:, columns]
    means = np.stack([sample[grouping.groups == group].mean(axis=0) for group in range(len(grouping.names))])
    # What all topics share is taken out, or the broadest of them would draw every doubtful paper.
    centre = np.asarray(sample.mean(axis=0), dtype=np.float32)
    directions = normalise(means - centre)
    affinities = np.empty((len(ids), len(directions)), dtype=np.float32)  # of each paper to each topic
    groups = np.empty(len(ids), dtype=np.intp)
    for start in range(0, len(ids), _BATCH):
        progress("Placing papers", start, len(ids))
        batch = slice(start, start + _BATCH)
        products = features.vectors(ids[batch])[:, columns] @ directions.T
        affinities[batch] = products - directions @ centre
        groups[batch] = np.where(products.any(axis=1), affinities[batch].argmax(axis=1), UNGROUPED)
    groups[np.searchsorted(ids, grouping.papers)] = grouping.groups
    return Grouping(ids, groups, normalise(affinities), grouping.names, grouping.phrases)


def lay_out(grouping: Grouping, *, by_meaning: bool = False) -> TopicMap:
    """The map, with the largest topic first and the ungrouped papers last."""
    groups, points = grouping.groups, grouping.points
    if not len(groups):
        return TopicMap()
    members = {group: np.flatnonzero(groups == group) for group in np.unique(groups).tolist()}
    in_order = sorted(members, key=lambda group: (group == UNGROUPED, -len(members[group])))
    centroids = normalise(np.stack([points[members[group]].mean(axis=0) for group in in_order]))
    radii = np.array([layout.island_radius(len(members[group])) for group in in_order])
    is_sparse = len(groups) <= FEW
    # Small islands cannot hold their names, so room is left around them.
    margins = np.maximum(3.4 - radii, 1.2) if is_sparse else 0.05 * radii.mean()
    centres = layout.place_islands(centroids, radii + margins)
    colours = layout.colour_islands(centres)
    topics: list[Topic] = []
    papers, xs, ys = array("q"), array("f"), array("f")
    for island, group in enumerate(in_order):
        rows = members[group]
        rows = rows[np.argsort(-(points[rows] @ centroids[island]), kind="stable")]  # the most typical first
        places = layout.place_papers(points[rows]) + centres[island]
        ids = array("q", grouping.papers[rows].tolist())
        papers += ids
        xs.extend(places[:, 0].tolist())
        ys.extend(places[:, 1].tolist())
        is_rest = group == UNGROUPED
        if is_rest:
            name = "Other papers" if grouping.names else "No common topic"
            phrases: tuple[str, ...] = ()
        else:
            name, phrases = grouping.names[group], grouping.phrases[group]
        x, y = centres[island].tolist()
        topics.append(Topic(name, phrases, ids, x, y, float(radii[island]), colours[island], is_rest))
    return TopicMap(tuple(topics), papers, xs, ys, by_meaning, is_sparse)
