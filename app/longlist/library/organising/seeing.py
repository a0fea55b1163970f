"""Which papers are new: those that an import added, until the user has looked at them."""

from collections.abc import Sequence

from longlist.library import Library
from longlist.model.names import counted
from longlist.storage import unseen


def note_shown(library: Library, ids: Sequence[int]) -> int | None:
    """Record that the papers were read on screen, and return how many are still new.

    Looking is no edit, so this makes no undo step and is not in the log of changes. Rather than wait for
    another writer, it does nothing and returns None.
    """
    if library.store.is_being_written():
        return None
    with library.store.housekeeping() as db:
        unseen.remove(db, ids)
        return unseen.count(db)


def mark_seen(library: Library, ids: Sequence[int]) -> None:
    with library.store.write(f"Mark {counted(len(ids))} as seen") as db:
        unseen.remove(db, ids)


def mark_new(library: Library, ids: Sequence[int]) -> None:
    with library.store.write(f"Mark {counted(len(ids))} as new") as db:
        unseen.add(db, ids)


def mark_all_seen(library: Library) -> int:
    """Return how many were new."""
    with library.store.write("Mark all papers as seen") as db:
        return unseen.clear(db)
