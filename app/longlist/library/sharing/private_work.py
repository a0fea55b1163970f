"""The notes, highlights, tags and private fields that a sender included. They replace nothing."""

import re
from collections.abc import Collection
from dataclasses import replace

from longlist.formats.list_file.content import Private, digest
from longlist.library.organising import editing, notes
from longlist.model.names import counted, folded
from longlist.model.paper import Highlight, Paper
from longlist.storage import highlights, marks, papers, tags
from longlist.storage.values import Db

_Piece = str | Highlight | tuple[str, str]  # a paragraph, a highlight, or a tag or a field after its name
_DIGITS = 12


def marks_of(work: Private) -> set[str]:
    """A digest of each paragraph, highlight, tag and field."""
    pieces: list[_Piece] = [*_paragraphs(work.note), *work.highlights, *map(_as_tag, work.tags), *work.fields]
    return set(map(_mark, pieces))


def new_to(paper: Paper | None, work: Private, exchanged: Collection[str]) -> Private:
    """What the paper neither has nor has had."""
    known, held = set(exchanged), paper.citation.values() if paper else {}
    if paper:
        known |= marks_of(Private(paper.note, paper.highlights, tuple(tag.name for tag in paper.tags)))
    written = _paragraphs(work.note)
    new = [one for one in written if _mark(one) not in known]
    return Private(
        work.note if new and new == written else "\n\n".join(new),
        tuple(one for one in work.highlights if _mark(one) not in known),
        tuple(one for one in work.tags if _mark(_as_tag(one)) not in known),
        tuple(one for one in work.fields if _mark(one) not in known and not held.get(one[0])),
    )


def described(work: Private) -> str:
    parts = (
        "text for your note" if work.note else "",
        counted(len(work.highlights), "highlight") if work.highlights else "",
        counted(len(work.tags), "keyword") if work.tags else "",
        counted(len(work.fields), "field") if work.fields else "",
    )
    return f"Brings {', '.join(filter(None, parts))}"


def add(db: Db, paper: int, work: Private) -> None:
    """Somebody else's tags become keywords, as those of any file do."""
    if work.note:
        marks.set_note(db, paper, notes.both(marks.note(db, paper), work.note))
    for highlight in work.highlights:
        highlights.add(db, paper, replace(highlight, id=0))
    for name in work.tags:
        tags.attach(db, tags.obtain(db, name, tags.KEYWORD_COLOUR), [paper], is_automatic=True)
    if work.fields:
        details = papers.details(db, paper)
        editing.revise(db, paper, replace(details, record=details.record.changed(**dict(work.fields))))


def _paragraphs(note: str) -> list[str]:
    return [one.strip("\n") for one in re.split(r"\n[ \t]*\n", note) if one.strip() not in ("", "---")]


def _as_tag(name: str) -> tuple[str, str]:
    return "tag", folded(name)


def _mark(piece: _Piece) -> str:
    if isinstance(piece, Highlight):
        return digest(["highlight", piece.quote, piece.comment], _DIGITS)
    return digest(" ".join(piece.split()) if isinstance(piece, str) else piece, _DIGITS)
