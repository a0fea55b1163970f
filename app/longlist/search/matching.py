"""Finds a pattern in the index, by combining Whoosh's postings in NumPy.

Whoosh's own searcher is not used: it scores one posting at a time, and its ANDNOT returns wrong documents.
Positions here count through the whole index: text after text, with a gap after each.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from longlist.search import initials
from longlist.search.documents import Zone
from longlist.search.index import Index
from longlist.search.lookups import Numbers
from longlist.search.pattern import Kind, Pattern, Step
from longlist.search.schema import PLACE
from longlist.search.segment import Segment


class Worths(NamedTuple):
    """Where a pattern was found. Texts are numbered through the documents, and in each through its zones."""

    texts: Numbers
    worths: Numbers  # the sum over the occurrences in each


_Term = tuple[Zone, str]


def tally(index: Index, pattern: Pattern, zones: tuple[Zone, ...]) -> Worths:
    # One segment at a time, since a single letter can have millions of positions in the whole index.
    found = [totals(index, matches(index, segment, pattern, zones), zones) for segment in index.segments]
    return Worths(
        np.concatenate([np.empty(0, np.int64), *(each.texts for each in found)]),
        np.concatenate([np.empty(0), *(each.worths for each in found)]),
    )


def matches(
    index: Index, segment: Segment, pattern: Pattern, zones: tuple[Zone, ...]
) -> list[tuple[Numbers, int]]:
    """The positions at which the pattern ends, in groups of equal worth."""
    text_starts = index.text_starts[index.segments[segment] * len(index.zones) :]
    # For each place in the pattern: the positions in the text that have been reached, and their worth.
    reached: dict[int, list[tuple[Numbers, int]]] = defaultdict(list)
    for step, terms in _usable_steps(segment, pattern, zones):
        before = [ends for ends, _ in reached[step.start]]
        if step.start and not before:
            continue
        for worth, (starts, ends) in _occurrences(segment, text_starts, step, terms).items():
            kept = ends[_is_among(starts, np.concatenate(before))] if step.start else ends
            if len(kept):
                reached[step.end].append((kept, worth))
    return reached[pattern.end]


def _usable_steps(
    segment: Segment, pattern: Pattern, zones: tuple[Zone, ...]
) -> list[tuple[Step, list[_Term]]]:
    """The steps from which the words of the segment can reach the end of the pattern, with their terms."""
    usable: list[tuple[Step, list[_Term]]] = []
    goals = {pattern.end}
    for step in reversed(pattern.steps):
        if step.end in goals:
            terms = _terms(segment, step, zones)
            if terms or step.is_short_prefix:
                usable.insert(0, (step, terms))
                goals.add(step.start)
    return usable


def _terms(segment: Segment, step: Step, zones: tuple[Zone, ...]) -> list[_Term]:
    if step.kind is Kind.PREFIX:
        return [] if step.is_short_prefix else segment.starting_with(step.text, zones)
    return [
        (zone, word) for zone, word in segment.lookups.forms(step.text) if zone in zones and step.worth(word)
    ]


def _occurrences(
    segment: Segment, text_starts: Numbers, step: Step, terms: list[_Term]
) -> dict[int, tuple[Numbers, Numbers]]:
    """By worth: the positions where a term starts, and those after its end."""
    if step.is_short_prefix:
        starts = text_starts[0] + initials.find(step.text, segment.initials)
        return {step.best: (starts, starts + 1)}
    by_worth = defaultdict(list)
    for zone, word in terms:
        by_worth[step.worth(word)].append((zone, word))
    return {worth: _places(segment, text_starts, some) for worth, some in by_worth.items()}


def _places(segment: Segment, text_starts: Numbers, terms: list[_Term]) -> tuple[Numbers, Numbers]:
    documents, sizes, values = zip(*(segment.postings(*term) for term in terms), strict=True)
    texts = np.repeat([zone.number for zone, _ in terms], list(map(len, documents)))
    texts += np.frombuffer(b"".join(documents), np.uint32) * len(segment.zones)
    counts = np.frombuffer(b"".join(sizes), np.uint32) // PLACE.itemsize
    places = np.frombuffer(b"".join(values), PLACE)
    starts = text_starts[texts].repeat(counts) + places["position"]
    return starts, starts + places["width"]


def _is_among(positions: Numbers, others: Numbers) -> Numbers:
    """As `np.isin`, which would sort both."""
    ordered = np.sort(others)
    found: Numbers = ordered.take(ordered.searchsorted(positions), mode="clip") == positions
    return found


def totals(index: Index, found: list[tuple[Numbers, int]], zones: tuple[Zone, ...]) -> Worths:
    if not found:
        return Worths(np.empty(0, np.int64), np.empty(0))
    # Of the matches that end together only the best counts. One sort orders them by end and by worth.
    keys = np.sort(np.concatenate([ends << 8 | worth for ends, worth in found]))
    ends, worths = keys >> 8, keys & 0xFF
    worths[:-1][ends[:-1] == ends[1:]] = 0
    texts = index.text_starts.searchsorted(ends) - 1
    firsts = np.flatnonzero(np.diff(texts, prepend=-1) > 0)
    texts, totals = texts[firsts], np.add.reduceat(worths, firsts)
    # Initials cover every zone.
    is_wanted = np.array([zone in zones for zone in index.zones])[texts % len(index.zones)]
    return Worths(texts[is_wanted], totals[is_wanted])
