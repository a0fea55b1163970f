"""Undo and redo. The history is in the library, so the window and the commands share it."""

from longlist.library import Library
from longlist.model.errors import NotFoundError
from longlist.storage import history


def undo(library: Library) -> str:
    """Undo one step and return its label."""
    if label := library.store.undo():
        return label
    raise NotFoundError("There is nothing to undo.")


def redo(library: Library) -> str:
    """Redo one step and return its label."""
    if label := library.store.redo():
        return label
    raise NotFoundError("There is nothing to redo.")


def is_next_to_undo(library: Library, *label_starts: str) -> bool:
    """A job asks before it offers Undo, because an edit that waited for it may have come after it."""
    return labels(library)[0].startswith(label_starts)


def labels(library: Library) -> tuple[str, str]:
    """What undo and redo would do; empty where there is nothing."""
    with library.store.read() as db:
        back, forward = history.step_to_undo(db), history.step_to_redo(db)
    return back.label if back else "", forward.label if forward else ""
