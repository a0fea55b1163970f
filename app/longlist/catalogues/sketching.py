"""Finds pairs of texts with many phrases in common, without comparing all pairs.

Each text is reduced to the few of its phrases that hash lowest. Versions of one text share many of those,
and sorting brings them together.
"""

from collections.abc import Iterable

import numpy as np

from longlist.catalogues.wording import phrases_of, words

_SKETCH = 40
_LEAST_SHARED = 9  # texts that overlap by 0.2 share 13 on average
_COMMONEST = 12  # texts that a phrase may be in and still pair them, which bounds the work for each
_FEWEST_PHRASES = 20  # fewer is a placeholder, or too little to tell
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


def likely_pairs(texts: Iterable[tuple[int, str]]) -> list[tuple[int, int]]:
    """`texts` come with their ids, ascending, and each pair has the lower id first."""
    ids, sketches = [], []
    for number, text in texts:
        if len(phrases := phrases_of(words(text))) >= _FEWEST_PHRASES:
            ids.append(number)
            sketches.append(np.sort(phrases.view(np.uint64) * _SCRAMBLE)[:_SKETCH].copy())
    if not ids:
        return []
    hashes = np.concatenate(sketches)
    order = hashes.argsort(kind="stable")
    owners = np.repeat(np.array(ids, np.int64), [len(sketch) for sketch in sketches])[order]
    hashes = hashes[order]
    sizes = np.diff(np.flatnonzero(np.r_[True, hashes[1:] != hashes[:-1], True]))
    is_telling = np.repeat((sizes > 1) & (sizes <= _COMMONEST), sizes)
    hashes, owners = hashes[is_telling], owners[is_telling]
    pairs = [
        (owners[:-gap] << 32 | owners[gap:])[hashes[:-gap] == hashes[gap:]] for gap in range(1, _COMMONEST)
    ]
    found, counts = np.unique(np.concatenate(pairs), return_counts=True)
    return [divmod(pair, 1 << 32) for pair in found[counts >= _LEAST_SHARED].tolist()]
