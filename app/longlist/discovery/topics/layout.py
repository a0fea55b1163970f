"""Lays topics out as discs, called islands: area follows size, and similar topics lie close together.

Unlike a t-SNE plot this takes no time, is the same on every run, and hides no paper behind another.
"""

import numpy as np
from numpy.typing import NDArray

from longlist.discovery.topics.topic_map import COLOUR_COUNT

Places = NDArray[np.float64]

_ASPECT = 1.2  # the map's width, over its height
_FILL = 0.76  # the share of its area that islands cover
_STEPS = 300
_SPACING = 0.6  # at this scale, the spiral keeps papers about one unit apart
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def island_radius(papers: int) -> float:
    return float(_SPACING * np.sqrt(papers) + 0.55)


def _principal_components(points: NDArray[np.floating]) -> Places:
    """The points in two dimensions, along the directions in which they differ most (PCA, on a sample)."""
    centred = points - points.mean(axis=0)
    sample = centred[:: 1 + len(points) // 500].astype(np.float64)
    axes = np.linalg.svd(sample, full_matrices=False).Vh[:2]
    # An SVD may flip any axis. Making its largest entry positive gives the same map everywhere.
    axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    return np.pad(centred @ axes.T, ((0, 0), (0, 2 - len(axes))))


def place_papers(points: NDArray[np.floating]) -> Places:
    """A place for each paper on an island around (0, 0), with similar papers near each other."""
    # Vogel's spiral, that of a sunflower's seeds, fills a disc evenly.
    order = np.arange(len(points))
    radii = _SPACING * np.sqrt(order + 0.5)
    spots = np.stack([radii * np.cos(order * _GOLDEN_ANGLE), radii * np.sin(order * _GOLDEN_ANGLE)], axis=1)
    places = np.empty_like(spots)
    # Papers and spots are put in the same kind of order, and then paired off.
    places[_in_strips(_principal_components(points))] = spots[_in_strips(spots)] - spots.mean(axis=0)
    return places


def _in_strips(places: Places) -> NDArray[np.intp]:
    """The order of the places when cut into upright strips of equal count, and each is read upwards."""
    rank_from_left = np.argsort(np.argsort(places[:, 0], kind="stable"))
    return np.lexsort((places[:, 1], rank_from_left // max(1, round(len(places) ** 0.5))))


def place_islands(centroids: NDArray[np.floating], radii: NDArray[np.float64]) -> Places:
    """Centres at which discs of these radii do not overlap, by a force-directed layout.

    From a start by PCA, similar islands attract each other, less with each step, and overlapping ones part.
    """
    count = len(radii)
    if count < 2:
        return np.zeros((count, 2))
    attraction = np.maximum(centroids @ centroids.T, 0).astype(np.float64) ** 2
    np.fill_diagonal(attraction, 0)
    attraction /= np.maximum(attraction.sum(axis=1, keepdims=True), 1e-9)
    attraction = (attraction + attraction.T) / 2
    extent = float(np.sqrt((radii**2).sum()))
    least_distances = radii[:, None] + radii
    np.fill_diagonal(least_distances, 0)
    start = _principal_components(centroids) + np.random.default_rng(0).normal(0, 0.01, (count, 2))
    centres = (
        (start - start.mean(axis=0)) / start.std(axis=0) * extent * 0.64 * np.sqrt([_ASPECT, 1 / _ASPECT])
    )
    half_size = extent * np.sqrt(np.pi / (4 * _ASPECT * _FILL)) * np.array([_ASPECT, 1])
    bounds = np.maximum(half_size - radii[:, None], 0.1 * radii[:, None])
    for step in range(_STEPS):
        heat = 1 - step / _STEPS
        centres += heat * 0.05 * (attraction @ centres - attraction.sum(axis=1)[:, None] * centres)
        # The discs start small, so that they can slip past each other towards similar ones.
        for _ in range(2):
            centres = np.clip(centres - centres.mean(axis=0), -bounds, bounds)
            centres += _separation(centres, least_distances * min(1, 0.4 + 2 * step / _STEPS))
    for _ in range(50):
        centres += _separation(centres, least_distances)
    # If any still overlap, the whole map is stretched until none does.
    distances = np.linalg.norm(centres[:, None] - centres, axis=2) + np.eye(count)
    return np.asarray(centres * max(1.0, float((least_distances / distances).max())))


def _separation(centres: Places, least_distances: NDArray[np.float64]) -> Places:
    """How far to move each disc: away from every disc that it overlaps, by half the overlap."""
    # Two discs pressed into one corner have the same centre, and need some direction to part in.
    order = np.arange(len(centres))
    offsets = centres[:, None] - centres + 1e-6 * np.sign(order[:, None] - order)[:, :, None]
    distances = np.maximum(np.linalg.norm(offsets, axis=2), 1e-9)
    overlaps = np.maximum(least_distances - distances, 0)
    return np.asarray((offsets * (overlaps / distances / 2)[:, :, None]).sum(axis=1))


def colour_islands(centres: Places) -> list[int]:
    """Each island takes the colour whose nearest use is farthest away."""
    nearest = np.full((len(centres), COLOUR_COUNT), np.inf)
    colours = []
    for island, centre in enumerate(centres):
        colour = int(nearest[island].argmax())
        nearest[:, colour] = np.minimum(nearest[:, colour], np.linalg.norm(centres - centre, axis=1))
        colours.append(colour)
    return colours
