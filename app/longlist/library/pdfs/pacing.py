"""Keeps a pause between the requests to one host, and stops asking one that says no."""

import time
from collections import Counter

from longlist.model.progress import Progress

PAUSE_SECONDS = 1.0
ARXIV_PAUSE_SECONDS = 3.0  # as its terms of use ask
_MOST_REFUSALS = 2  # in a row; a single one may concern only its paper
_TICK_SECONDS = 0.05


def pause_of(*, is_arxiv: bool) -> float:
    return ARXIV_PAUSE_SECONDS if is_arxiv else PAUSE_SECONDS


class Pacer:
    def __init__(self, ready_at: dict[str, float]) -> None:
        """`ready_at` says by the clock when each host may be asked again. It is kept up to date."""
        self._ready_at = ready_at
        self._refusals = Counter[str]()
        self.stopped: dict[str, str] = {}  # hosts, each with the reason

    def seconds_until(self, host: str) -> float:
        # The clock may have been put back.
        return min(max(self._ready_at.get(host, 0) - time.time(), 0), ARXIV_PAUSE_SECONDS)

    def wait_for(self, host: str, progress: Progress) -> None:
        end = time.monotonic() + self.seconds_until(host)
        while time.monotonic() < end:
            progress(f"Pausing for {host}", 0, 0)
            time.sleep(_TICK_SECONDS)

    def note_request(self, host: str, *, is_arxiv: bool) -> None:
        self._ready_at[host] = time.time() + pause_of(is_arxiv=is_arxiv)

    def note_success(self, host: str) -> None:
        self._refusals[host] = 0

    def note_refusal(self, host: str, reason: str, *, is_final: bool = False) -> None:
        self._refusals[host] += 1
        if is_final or self._refusals[host] >= _MOST_REFUSALS:
            self.stopped[host] = reason
