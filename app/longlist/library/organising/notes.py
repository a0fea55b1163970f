"""The note on a paper."""

import re
from difflib import SequenceMatcher

from longlist.library import Library
from longlist.library.organising.editing import require
from longlist.storage import marks, unseen

_DIVIDER = "\n\n---\n\n"


def set_note(
    library: Library, paper: int, text: str, *, replacing: str | None = None, undo_group: str = ""
) -> str:
    """Save a note and return what is now stored.

    `replacing` is the text that the writer started from. If somebody else has changed the note since, both
    texts are kept. Saves with the same `undo_group` are one undo step.
    """
    with library.store.write("Edit note", joins=f"note:{paper}:{undo_group}" if undo_group else "") as db:
        require(db, paper)
        stored = marks.note(db, paper)
        if replacing is not None:
            text = reconciled(text, replacing, stored)
        marks.set_note(db, paper, text)
        if text != stored:
            unseen.remove(db, [paper])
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
    joined_before = f"{base.rstrip()}{divider}"
    theirs = stored.removeprefix(joined_before) if stored.startswith(joined_before) else _added(base, stored)
    return both(ours, theirs, divider)


def _added(old: str, new: str) -> str:
    """The lines of `new` that `old` lacks, or all of `new` if it has kept less than half of `old`."""
    before, after = old.split("\n"), new.split("\n")
    kept, added = "", []
    matcher = SequenceMatcher(isjunk=lambda line: not line.strip(), a=before, b=after)
    for kind, _, _, start, end in matcher.get_opcodes():
        if kind == "equal":
            kept += "".join(after[start:end])
        elif lines := "\n".join(after[start:end]).strip("\n"):
            added.append(lines)
    is_version = kept and len(kept) >= len("".join(before)) / 2
    return "\n\n".join(added) if is_version else new


def both(first: str, second: str, divider: str = _DIVIDER) -> str:
    """One text that holds two. One is left out only if the other has it as whole paragraphs or parts."""
    if _holds(first, second, divider):
        return first
    return second if _holds(second, first, divider) else f"{first.rstrip()}{divider}{second}"


def _holds(whole: str, part: str, divider: str) -> bool:
    """Whether `whole` says what `part` does. A substring will not do: “not relevant” is not “relevant”."""
    if not part.strip() or part.split() == whole.split():
        return True
    return _parts(part, divider) in _parts(whole, divider)


def _parts(text: str, divider: str) -> str:
    """The text's paragraphs and divided parts, each between line ends, so that only whole ones can match."""
    parts = (" ".join(each.split()) for each in re.split(rf"{re.escape(divider)}|\n\s*\n", text))
    return "\n".join(["", *filter(None, parts), ""])
