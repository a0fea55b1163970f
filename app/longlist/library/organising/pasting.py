"""Pasting papers that were cut or copied into a list."""

from collections.abc import Sequence
from itertools import dropwhile

from longlist.library import Library
from longlist.library.organising import joining_entries, reading_lists
from longlist.model.names import counted
from longlist.model.reading_list import Heading
from longlist.storage import lists, papers


def titles(library: Library, ids: Sequence[int]) -> str:
    """What Cut puts on the clipboard. Citation keys would be fixed for good by leaving the application."""
    with library.store.read() as db:
        return "\n".join(each.title for each in papers.headlines(db, ids))


def paste(
    library: Library, list_id: int, ids: Sequence[int], after: Heading | None, cut_from: int | None
) -> int:
    """Put papers after an entry or a heading, or where added papers go. Return how many were added or moved.

    Copied papers that are in the list already stay where they are. Cut ones take their entries along.
    """
    with reading_lists.writing(library, list_id, f"Paste {counted(len(ids))} into") as db:
        were_here = {entry.paper for entry in lists.entries(db, list_id)}
        added = reading_lists.add(library, list_id, ids)
        placed = lists.entries_of(db, list_id, [each for each in ids if cut_from or each not in were_here])
        if after is not None:
            moving = set(placed)
            rest = list(dropwhile(lambda entry: entry != after, lists.order(db, list_id)))[1:]
            reading_lists.move(library, list_id, placed, next((e for e in rest if e not in moving), None))
        if cut_from and cut_from != list_id:
            held = {entry.paper: entry for entry in lists.entries(db, cut_from) if entry.paper}
            cut = held.keys() & set(ids)
            joining_entries.carry_over(db, [held[paper] for paper in cut], cut_from, list_id)
            reading_lists.remove(library, cut_from, list(cut))
        return len(placed) if cut_from and (after or cut_from != list_id) else added
