"""The note on a paper."""

import re
from collections import Counter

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
        if replacing is not None:
            text = reconciled(text, replacing, stored)
        marks.set_note(db, paper, text)
        return marks.note(db, paper)


def reconciled(ours: str, base: str, stored: str, divider: str = _DIVIDER) -> str:
    """Our new version of `base`, followed by whatever else somebody has stored meanwhile.

    The stored text may hold `base` itself, which our version replaces: keeping it would repeat the note at
    every save.
    """
    if stored == base:
        return ours
    if ours == base:
        return stored
    if base.strip() and stored.startswith(f"{base}\n") and not stored.startswith(f"{base}\n\n"):
        stored = f"{base}\n{stored.removeprefix(base)}"  # lines added below it are a part of their own
    pieces = re.split(rf"({re.escape(divider)}|\n\s*\n)", stored)
    old = Counter(_parts(base, divider).split("\n"))
    theirs = ""
    for separator, part in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if old[words := " ".join(part.split())]:
            old[words] -= 1
        elif words:
            theirs += separator + part if theirs else part
    return both(ours, theirs, divider)


def both(first: str, second: str, divider: str = _DIVIDER) -> str:
    """One text that holds two. One is left out only if the other has it as whole paragraphs or parts."""
    if _holds(first, second, divider):
        return first
    return second if _holds(second, first, divider) else f"{first.rstrip()}{divider}{second}"


def _holds(whole: str, part: str, divider: str) -> bool:
    # Not as a substring: “not relevant” does not say “relevant”.
    return part.split() in ([], whole.split()) or _parts(part, divider) in _parts(whole, divider)


def _parts(text: str, divider: str) -> str:
    """Each part on a line, between line ends."""
    parts = (" ".join(each.split()) for each in re.split(rf"{re.escape(divider)}|\n\s*\n", text))
    return "\n".join(["", *filter(None, parts), ""])
