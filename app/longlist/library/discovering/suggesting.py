"""New for your lists: the papers of later imports that resemble a list, until each is added or dismissed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from longlist.library import Library
from longlist.library.discovering import comparing, triaging
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from longlist.model.errors import NotFoundError
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.progress import Progress, silently
from longlist.model.triage import SuggestionReason, Verdict
from longlist.storage import suggestions

if TYPE_CHECKING:  # SciPy is slow to load
    from longlist.discovery.pool import Pool

MOST_AT_ONCE = 50  # for one list, from one search


@dataclass(frozen=True, slots=True)
class Suggestion:
    paper: Paper
    words: tuple[str, ...]
    nearest: Paper | None  # of the list


def is_due(library: Library) -> bool:
    """Whether `catch_up` has anything to do."""
    with library.store.read() as db:
        return suggestions.has_arrivals(db)


def catch_up(library: Library, progress: Progress = silently) -> None:
    """Compares newly imported papers with the lists that were there before them, and keeps what it finds.

    That is no edit: it makes no undo step, and is not in the log of changes.
    """
    with library.store.read() as db:
        arrivals, first_entries = suggestions.arrivals(db), suggestions.first_entries(db)
    if not arrivals:
        return
    found = {}
    # In this order, lists that have the same new papers follow each other, and so share a pool.
    pool, pooled = None, None
    for done, list_id in enumerate(sorted(first_entries, key=first_entries.__getitem__)):
        progress("Finding new papers for your lists", done, len(first_entries))
        later = [each for each in arrivals if each.papers and each.last_entry >= first_entries[list_id]]
        if not later:
            break
        if pool is None or len(later) != pooled:
            papers = [paper for each in later for paper in each.papers]
            pool, pooled = comparing.pool_of(library, papers, progress), len(later)
        found[list_id] = _find(library, list_id, pool)
    with library.store.housekeeping() as db:
        for list_id, best_first in found.items():
            suggestions.add(db, list_id, best_first)
        suggestions.mark_compared(db, arrivals)


def _find(library: Library, list_id: int, pool: "Pool") -> dict[int, SuggestionReason]:
    from longlist.discovery.resemblance import best_resembling

    try:
        evidence = triaging.standing(library, list_id).evidence
    except NotFoundError:  # it was deleted meanwhile
        return {}
    best = best_resembling(pool, evidence, triaging.rejected(library, list_id), MOST_AT_ONCE)
    return triaging.reasons_for(library, pool, best, best.ids, evidence.yes)


def reasons(library: Library, list_id: int) -> dict[int, SuggestionReason]:
    """For each paper that waits: those of the latest import first, and of each import the best first."""
    with library.store.read() as db:
        return suggestions.waiting(db, list_id)


def waiting(library: Library, list_id: int, limit: int | None = None) -> list[Suggestion]:
    """The first of those in `reasons`, with their papers."""
    with library.store.read():
        first = dict(list(reasons(library, list_id).items())[:limit])
        nearest = {reason.nearest for reason in first.values() if reason.nearest}
        papers = {paper.id: paper for paper in browsing.load(library, [*first, *nearest])}
    return [
        Suggestion(papers[paper], reason.words, papers[reason.nearest] if reason.nearest else None)
        for paper, reason in first.items()
    ]


def accept(library: Library, list_id: int, ids: Sequence[int]) -> None:
    with reading_lists.writing(library, list_id, f"Add {counted(len(ids))} to"):
        triaging.decide(library, list_id, ids, Verdict.YES)


def dismiss(library: Library, list_id: int, ids: Sequence[int]) -> None:
    """It is a no, as in triage. A paper that has joined the list meanwhile stays there."""
    with reading_lists.writing(library, list_id, f"Dismiss {counted(len(ids), 'suggestion')} for") as db:
        still_waiting = suggestions.waiting(db, list_id)
        triaging.decide(library, list_id, [paper for paper in ids if paper in still_waiting], Verdict.NO)
