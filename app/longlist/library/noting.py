"""The note on a paper."""

from longlist.library import Library
from longlist.library.editing import require
from longlist.store import marks

_DIVIDER = "\n\n---\n\n"


def set_note(
    library: Library, paper: int, text: str, *, replacing: str | None = None, sitting: str = ""
) -> str:
    """Save a note and return what is now stored.

    `replacing` is the text that the writer started from. If somebody else has changed the note since, both
    texts are kept. Saves with the same `sitting` are one undo step.
    """
    with library.store.write("Edit note", joins=sitting and f"note:{paper}:{sitting}") as db:
        require(db, paper)
        stored = marks.note(db, paper)
        if replacing is not None and stored != replacing:
            text = both(text, stored)
        marks.set_note(db, paper, text)
        return marks.note(db, paper)


def both(first: str, second: str, divider: str = _DIVIDER) -> str:
    """One note that holds two."""
    if second.strip() in first:
        return first
    return second if first.strip() in second else f"{first.rstrip()}{divider}{second}"
