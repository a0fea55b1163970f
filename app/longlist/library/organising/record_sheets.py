"""A paper's whole record as lines, each with where its value came from, and edits typed into those lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from longlist.library import Library
from longlist.library.organising import editing, key_editing
from longlist.library.organising.field_texts import label_of
from longlist.model.citation import FIELDS, IN_PERIODICALS
from longlist.model.details import ABSTRACT, KEY, Details
from longlist.model.errors import NotFoundError
from longlist.model.work_type import WorkType
from longlist.storage import imports, keys, papers
from longlist.storage.keys import Origin
from longlist.storage.values import Db
from longlist.text.standing import type_of

# The fields that are offered even while they are empty.
_ALWAYS = ("type", "title", "authors", "date", "doi", "url")
_USUAL = {
    (WorkType.PAPER_CONFERENCE,): ("venue", "container", "decision", "pages", "publisher"),
    IN_PERIODICALS: ("container", "volume", "issue", "pages"),
    (WorkType.BOOK, WorkType.CLASSIC): ("subtitle", "editors", "publisher", "place", "edition", "isbn"),
    (WorkType.CHAPTER, WorkType.ENTRY, WorkType.ENTRY_DICTIONARY, WorkType.ENTRY_ENCYCLOPEDIA): (
        *("editors", "container", "pages", "publisher", "place", "isbn"),
    ),
    (WorkType.THESIS,): ("genre", "publisher", "place"),
    (WorkType.REPORT, WorkType.STANDARD): ("number", "publisher", "place"),
    (WorkType.ARTICLE,): ("venue", "arxiv"),
    (WorkType.WEBPAGE, WorkType.POST, WorkType.POST_WEBLOG): ("container", "accessed"),
    (WorkType.DATASET, WorkType.SOFTWARE): ("version", "publisher"),
    (WorkType.PATENT, WorkType.LEGAL_CASE, WorkType.LEGISLATION, WorkType.BILL): ("number", "authority"),
}
_OTHERWISE = ("venue", "container", "publisher")
_DUMP_SUFFIXES = ("", ".txt", ".text", ".md")
_PLACES = {name: place for place, name in enumerate(FIELDS)} | {
    KEY: len(FIELDS) + 1,
    ABSTRACT: len(FIELDS) + 2,
}


class Source(StrEnum):
    NONE = ""
    EDIT = "edit"
    IMPLIED = "implied"  # by the edit of another field
    RECORD = "record"  # a file or a catalogue
    HEADING = "heading"
    GUESS = "guess"


@dataclass(frozen=True, slots=True)
class RecordLine:
    name: str
    value: Any
    source: Source = Source.NONE
    origin: str = ""  # the source in words: "From refs.bib, 2031-05-04"
    unedited: Any = None  # what taking back the edit would leave


@dataclass(frozen=True, slots=True)
class RecordSheet:
    paper: int
    uid: str
    lines: Mapping[str, RecordLine]  # those with a value or an edit, and the usual empty ones
    is_by_hand: bool  # no file or catalogue has said anything about it
    key_is_frozen: bool
    key_may_improve: bool


def in_order(names: Sequence[str]) -> list[str]:
    """As in the table, then the other fields, the key and the abstract."""
    return sorted(names, key=lambda name: (_PLACES.get(name, len(FIELDS)), name.casefold()))


def load(library: Library, paper: int) -> RecordSheet | None:
    with library.store.read() as db:
        uid = papers.uid(db, paper)
        if uid is None:
            return None
        details = papers.details(db, paper)
        file = next((PurePath(source.file).name for source in imports.sources(db, paper)), "")
        lines = {**_field_lines(details, file), KEY: _key_line(db, paper), ABSTRACT: _abstract(details, file)}
        return RecordSheet(
            paper,
            uid,
            {name: lines[name] for name in in_order(list(lines))},
            is_by_hand=not (file or details.record.values() or details.unedited_abstract),
            key_is_frozen=keys.is_frozen(db, paper),
            key_may_improve=keys.may_improve(db, paper),
        )


def save(library: Library, sheet: RecordSheet, name: str, value: Any, undo_group: str = "") -> None:
    """Set one field of the sheet's paper. Saves with the same `undo_group` are one undo step."""
    with library.store.write(f"Edit {label_of(name)}", joins=undo_group) as db:
        _require(db, sheet)
        if name != KEY:
            editing.edit(library, sheet.paper, {name: value})
        elif value:
            editing.edit(library, sheet.paper, {}, value)
        else:
            editing.take_back(library, sheet.paper, [KEY])


def take_back(library: Library, sheet: RecordSheet, name: str, undo_group: str = "") -> None:
    with library.store.write(f"Revert the edit of {label_of(name)}", joins=undo_group) as db:
        _require(db, sheet)
        editing.take_back(library, sheet.paper, [name])


def _require(db: Db, sheet: RecordSheet) -> None:
    # In a library that has taken this one's place, the same id may be another paper's.
    if papers.uid(db, sheet.paper) != sheet.uid:
        raise NotFoundError("Its paper is no longer in the library.")


def _field_lines(details: Details, file: str) -> dict[str, RecordLine]:
    citation, implied = details.citation, details.implied_edits
    work_type = citation.type or type_of(citation)
    usual = next((names for types, names in _USUAL.items() if work_type in types), _OTHERWISE)
    lines = {name: RecordLine(name, citation.get(name)) for name in (*_ALWAYS, *usual)}
    for name in {*citation.values(), *details.edits, *(name for name in implied if details.record.get(name))}:
        value = citation.get(name)
        if name in details.edits:
            lines[name] = RecordLine(name, value, Source.EDIT, "Your edit", details.without_edit(name))
        elif name in implied:
            lines[name] = RecordLine(name, value, Source.IMPLIED, "Follows your edit of Venue")
        elif details.record.get(name):
            lines[name] = RecordLine(name, value, Source.RECORD, _from(details.origin_of(name) or file))
        else:
            lines[name] = _guessed(details, name, file)
    if not citation.type and "type" not in details.edits:
        reason = "Guessed from the decision" if citation.decision.is_accepted else "No record gives the type"
        lines["type"] = RecordLine("type", work_type, Source.GUESS, reason)
    return lines


def _guessed(details: Details, name: str, file: str) -> RecordLine:
    value = details.guess.get(name)
    if details.pdf_title and not details.abstract.strip():
        return RecordLine(name, value, Source.GUESS, "Guessed from the PDF")
    if name == "title" and not details.abstract.strip():
        return RecordLine(name, "")  # the paper is shown by a description, which is no title
    if name == "title":
        return RecordLine(name, value, Source.GUESS, "A stand-in, guessed from the abstract")
    if PurePath(file).suffix.lower() in _DUMP_SUFFIXES:
        return RecordLine(name, value, Source.HEADING, "From the dump’s heading")
    return RecordLine(name, value, Source.RECORD, _from(details.origins.get(ABSTRACT) or file))


def _key_line(db: Db, paper: int) -> RecordLine:
    state = keys.state(db, paper)
    if state.origin is Origin.EDITED:
        return RecordLine(KEY, state.key, Source.EDIT, "Your edit", key_editing.without_edit(db, paper))
    return RecordLine(KEY, state.key, origin="Generated" if state.origin is Origin.GENERATED else "")


def _abstract(details: Details, file: str) -> RecordLine:
    if details.imported_abstract is not None:
        return RecordLine(ABSTRACT, details.abstract, Source.EDIT, "Your edit", details.imported_abstract)
    if not details.abstract:
        return RecordLine(ABSTRACT, "")
    # Format 1 did not note where a dump's abstract came from, only which catalogue identified it.
    origin = details.origins.get(ABSTRACT) if details.guess.title else details.origin_of(ABSTRACT)
    return RecordLine(ABSTRACT, details.abstract, Source.RECORD, _from(origin or file))


def _from(origin: str) -> str:
    return f"From {origin or 'an imported record'}"
