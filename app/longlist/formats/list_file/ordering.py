"""Ranks, which keep rows in order so that moving or adding one leaves those of the others as they are.

A rank is the hex digits of a fraction, without trailing zeros, so ranks sort as text.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import count, groupby
from typing import TypeVar

from longlist.formats.list_file.content import digest

Rank = TypeVar("Rank", str, int)
_STEP = 4  # digits


def unmoved(rows: Sequence[str], before: Mapping[str, Rank]) -> set[str]:
    """The most rows that are still in the order of their earlier ranks."""
    ends: list[str] = []  # for each length, the row with the lowest rank that ends a rising run so long
    previous: dict[str, str | None] = {}
    for row in filter(before.__contains__, rows):
        length = bisect_left(ends, before[row], key=before.__getitem__)
        previous[row] = ends[length - 1] if length else None
        ends[length : length + 1] = [row]
    found, last = set(), ends[-1] if ends else None
    while last:
        found.add(last)
        last = previous[last]
    return found


def new_ranks(rows: Sequence[str], before: Mapping[str, str]) -> dict[str, str]:
    """For the rows that are new or have moved, so that all are in this order."""
    staying = unmoved(rows, before)
    runs = [(stays, list(run)) for stays, run in groupby(rows, staying.__contains__)]
    ranks: dict[str, str] = {}
    for number, (stays, run) in enumerate(runs):
        if not stays:
            low = before[runs[number - 1][1][-1]] if number else ""
            high = before[runs[number + 1][1][0]] if number + 1 < len(runs) else ""
            # The digest keeps a run together when somebody else has put another into the same gap.
            start, width = _between(low, high) + digest(run[0], _STEP), len(f"{2 * len(run):x}")
            ranks |= {row: f"{start}{2 * place + 1:0{width}x}" for place, row in enumerate(run)}
    return ranks


def _between(low: str, high: str) -> str:
    """Digits that lie between two ranks whatever follows them. An empty rank sets no bound."""
    for width in count(_STEP, _STEP):
        lowest = int(low[:width].ljust(width, "0"), 16)
        highest = int(high[:width].ljust(width, "0"), 16) if high else 16**width
        if highest - lowest > 1:
            break
    # Most papers are added at the end, where small steps keep the ranks short.
    return f"{lowest + 1 if low and not high else (lowest + highest) // 2:0{width}x}"
