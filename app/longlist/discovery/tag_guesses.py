"""Learns from the user's own tagging which tags would suit a paper."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from longlist.discovery.signals import Signals
from longlist.discovery.similarity import ALIKE

MOST_EXAMPLES = 40  # of each tag

_FEWEST_EXAMPLES = 2
_MOST_PAPERS = 2000
_BACKGROUND = 300
_STANDS_OUT = 3.0  # in standard deviations of the other papers


class TagGuesser:
    """A tag is offered when the paper is about as like the tag's papers as they are like each other, and
    clearly more so than other papers are. A tag such as "printed", whose papers have nothing in common,
    is therefore never offered."""

    def __init__(self, signals: Signals, tagged: Mapping[int, Sequence[int]]) -> None:
        self._signals = signals
        members = {tag: signals.words.rows(papers) for tag, papers in tagged.items()}
        members = {tag: rows for tag, rows in members.items() if len(rows) >= _FEWEST_EXAMPLES}
        share = max(4, _MOST_PAPERS // max(len(members), 1))
        members = {tag: rows[:share] for tag, rows in members.items()}
        background = signals.pool[:: 1 + len(signals.pool) // _BACKGROUND]
        rows = np.unique(np.concatenate([background, *members.values()]))
        self._examples = signals.examples(rows)
        self._tags: dict[int, tuple[NDArray[np.intp], float]] = {}
        places = [np.searchsorted(rows, each) for each in members.values()]
        votes = np.zeros((len(members), len(rows)))
        for vote, own in zip(votes, places, strict=True):
            vote[own] = 1
        summed, to_itself = self._examples.summed_likeness(ALIKE, votes), self._examples.own_likeness(ALIKE)
        for tag, own, likeness in zip(members, places, summed, strict=True):
            others = likeness[np.setdiff1d(np.searchsorted(rows, background), own)] / len(own)
            typical = float(np.median((likeness[own] - to_itself[own]) / (len(own) - 1)))
            if not len(others):
                continue
            # Medians, since the other papers include those that deserve the tag and lack it.
            usual = float(np.median(others))
            deviation = max(1.48 * float(np.median(np.abs(others - usual))), 1e-3)
            # Two or three papers are alike by chance more often than twenty are.
            if typical - usual > deviation * (0.5 + 5 / len(own)):
                self._tags[tag] = own, usual + max(0.6 * (typical - usual), _STANDS_OUT * deviation)

    def guess(self, paper: int) -> list[int]:
        """The likeliest first."""
        rows = self._signals.words.rows([paper])
        if not self._tags or not len(rows):
            return []
        likeness = self._examples.likeness_to(self._signals.examples(rows), ALIKE)
        margins = {tag: likeness[own].mean() - bar for tag, (own, bar) in self._tags.items()}
        return sorted((tag for tag in margins if margins[tag] > 0), key=lambda tag: -margins[tag])
