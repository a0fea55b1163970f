"""Stars, reading status and the trash."""

from collections.abc import Sequence

from longlist.library import Library
from longlist.model.names import counted
from longlist.model.paper import Status
from longlist.storage import marks, papers, tags, unseen, zotero_items


def toggle_star(library: Library, ids: Sequence[int]) -> bool:
    """Star the papers, or unstar them if all are starred. Return whether they now are."""
    with library.store.read() as db:
        starred = not marks.all_starred(db, ids)
    star(library, ids, starred)
    return starred


def star(library: Library, ids: Sequence[int], starred: bool = True) -> None:
    with library.store.write(f"{'Star' if starred else 'Unstar'} {counted(len(ids))}") as db:
        marks.mark(db, ids, "starred", starred)
        unseen.remove_if_alone(db, ids)


def set_status(library: Library, ids: Sequence[int], status: Status) -> None:
    with library.store.write(f"Set {counted(len(ids))} to “{status.label}”") as db:
        marks.mark(db, ids, "status", str(status))
        unseen.remove(db, ids)


def trash(library: Library, ids: Sequence[int]) -> None:
    with library.store.write(f"Move {counted(len(ids))} to the trash") as db:
        marks.mark(db, ids, "trashed", True)


def put_back(library: Library, ids: Sequence[int]) -> None:
    with library.store.write(f"Restore {counted(len(ids))}") as db:
        marks.mark(db, ids, "trashed", False)


def empty_trash(library: Library) -> int:
    """Delete the papers in the trash, and return how many there were."""
    with library.store.write("Empty the trash") as db:
        ids = marks.trashed(db)
        zotero_items.remember_deleted(db, ids)
        tags.delete_keywords_only_on(db, ids)
        papers.delete(db, ids)
    return len(ids)
