"""What Longlist adds to exported files, and how an import takes it off again."""

import re
from dataclasses import replace

from longlist.model.decision import Decision
from longlist.model.record import Record
from longlist.model.work_type import WorkType

GUESS = "Title guessed from the abstract"
"""Marks a stand-in title: BibTeX `note`, RIS `N1`, CSL `note`."""

GUESS_FROM_PDF = "Title guessed from the PDF"
"""Marks the title of a paper that is only a PDF, in the same places."""

GUESSES = (GUESS, GUESS_FROM_PDF)

YES_FROM_PDF = "yes, from the PDF"
"""`GUESS_FROM_PDF` in the column "Title is a guess"."""

AFTER_A_GUESS = "(title is a guess)"
"""Follows a guessed title where people read it."""

LIST_LEFT_OUT = "The sections and remarks of the exported list were left out, with any plan and own columns."

_STANDING = re.compile(r"(Listed under|Submitted to|Withdrawn submission to) (.+?)(?: \d{4})?")
_DECISIONS = {"Submitted to": Decision.SUBMITTED, "Withdrawn submission to": Decision.WITHDRAWN}
_ESCAPES = {
    "\\": r"\textbackslash{}",
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "%": r"\%",
    "@": "{@}",
}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile("|".join(map(re.escape, _UNESCAPES)))
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")


def guess_mark_in(text: str) -> str:
    """The one of `GUESSES` that the text has, if any."""
    return next((mark for mark in GUESSES if mark in text), "")


def without_guess_mark(text: str) -> str:
    return text.replace(GUESS, "").replace(GUESS_FROM_PDF, "")


def split_guess_mark(note: str) -> tuple[str, str]:
    """A note without the mark at its end, and that mark."""
    mark = next((mark for mark in GUESSES if note.endswith(mark)), "")
    return (note.removesuffix(mark).removesuffix(". ") if mark else note), mark


def without_stand_in(record: Record, mark: str = GUESS) -> Record:
    """The record without its guessed title. One that has no abstract keeps the title, marked as a guess."""
    citation = record.citation
    if record.abstract:
        work_type = WorkType.UNKNOWN if citation.type is WorkType.DOCUMENT else citation.type
        return replace(record, citation=citation.changed(title="", type=work_type))
    note = ". ".join(filter(None, (split_guess_mark(citation.citation_note)[0], mark)))
    return replace(record, citation=citation.changed(citation_note=note))


def standing(text: str) -> tuple[str, Decision]:
    """The venue and decision in "Submitted to ICLR 2025" and the like; empty if `text` is something else."""
    found = _STANDING.fullmatch(text) if len(text) < 300 else None
    if not found:
        return "", Decision.UNKNOWN
    return found[2], _DECISIONS.get(found[1], Decision.UNKNOWN)


def is_star(field: str, value: str) -> bool:
    """Whether this BibTeX field is one of JabRef's marks that Longlist shows as a star."""
    return (field, value) in (("ranking", "rank4"), ("ranking", "rank5"), ("relevance", "relevant"))


def escape_note(note: str) -> str:
    """A Markdown note as the value of BibTeX's `comment` field, which no style prints."""
    return note.translate(str.maketrans(_ESCAPES))


def unescape_note(value: str) -> str:
    return _ESCAPE.sub(lambda match: _UNESCAPES[match[0]], value)


def guard_cell(text: str) -> str:
    """The text with an apostrophe before it, if a spreadsheet would calculate it instead of showing it."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
