"""Finds the papers that are most like some others."""

from collections.abc import Sequence

import numpy as np

from longlist.discovery.signals import Mix, Signals, best

ALIKE = Mix(topics=0.06, meaning=0, distinct_meaning=0.25)
UNRELATED = 0.02

_MOST_EXAMPLES = 500


def most_like(signals: Signals, papers: Sequence[int], limit: int, without: Sequence[int] = ()) -> list[int]:
    """From the pool, best first. Papers with next to nothing in common are left out."""
    rows = signals.words.rows(papers)
    rows = rows[:: 1 + len(rows) // _MOST_EXAMPLES]
    if not len(rows):
        return []
    examples = signals.examples(rows)
    # Examples that are nearly the same share one vote, so that they cannot drown the others.
    weights = np.linalg.solve(examples.likeness([ALIKE])[0] + np.eye(len(rows)), np.full(len(rows), 2.0))
    scores, ids = signals.scores(examples, [ALIKE], weights[None]), signals.words.ids[signals.pool]
    allowed = (scores > UNRELATED) & ~np.isin(ids, [*papers, *without])
    found: list[int] = ids[best(scores, allowed, limit)].tolist()
    return found
