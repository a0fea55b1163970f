"""Changing what is known about a paper: the user's edits, and records that identify it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from longlist.library import Library
from longlist.library.organising import key_editing
from longlist.model.citation import Citation, field_named
from longlist.model.details import ABSTRACT, KEY, Details, combined
from longlist.model.errors import InputError, NotFoundError
from longlist.model.fields import FieldKind
from longlist.storage import first_pages, highlights, keys, papers
from longlist.storage.keys import KeyRing, Origin
from longlist.storage.values import Db, storable
from longlist.text.anchors import carried_over
from longlist.text.description import description
from longlist.text.fingerprint import fingerprint
from longlist.text.keys import suggest_key
from longlist.text.markup import as_markup
from longlist.text.plain import to_plain
from longlist.text.urls import is_safe_link

UNSAFE_LINK = "A link must start with https://, http:// or mailto:, and have no spaces."


def edit(library: Library, paper: int, values: Mapping[str, Any], key: str | None = None) -> None:
    """Set fields by name, the abstract among them.

    A value that the field would have anyway is no edit, and neither is an empty title.
    """
    with library.store.write("Edit details") as db:
        require(db, paper)
        if key is not None:
            key_editing.edit(db, paper, key)
        details = papers.details(db, paper)
        if ABSTRACT in values:
            details = _with_abstract(details, storable(values[ABSTRACT]))
        fields = {name: value for name, value in values.items() if name != ABSTRACT}
        details = replace(details, edits={**details.edits, **fields})
        for name, value in fields.items():
            if value == details.without_edit(name) or (name == "title" and not value):
                details = details.without_edits([name])
            elif value and field_named(name).kind is FieldKind.LINK and not is_safe_link(value):
                raise InputError(UNSAFE_LINK)
        _store_edited(db, paper, details)


def take_back(library: Library, paper: int, names: Collection[str]) -> None:
    """Remove the user's edits of these fields, which may include the abstract and the key."""
    with library.store.write("Revert an edit") as db:
        require(db, paper)
        details = papers.details(db, paper).without_edits(names)
        if ABSTRACT in names:
            details = _with_abstract(details, details.unedited_abstract)
        _store_edited(db, paper, details)
        if KEY in names:
            key_editing.take_back(db, paper)


def require(db: Db, paper: int) -> None:
    """Raise NotFoundError unless the paper is in the library."""
    if not papers.existing(db, [paper]):
        raise NotFoundError("That paper is no longer in the library.")


def apply_record(db: Db, paper: int, record: Citation, origin: str, key: str = "") -> None:
    """Inside a write: combine a record with the paper's own. The user's edits and a fixed key are kept."""
    details = papers.details(db, paper)
    merged = combined(details.record, record)
    if merged != details.record:
        found = Details(record=record, record_origin=origin)
        revise(db, paper, details.with_record(merged, details.record_origin or origin, found))
    if key and keys.holder(db, key) in (None, paper):
        if keys.may_improve(db, paper):
            keys.assign(db, paper, key, Origin.IMPORTED)
        else:
            papers.add_alias(db, paper, "key", key)


def revise(db: Db, paper: int, details: Details) -> None:
    """Inside a write: store new details, and generate the key again from them unless it is fixed."""
    old, details = papers.details(db, paper), with_shown_title(db, details, paper)
    papers.update(db, paper, papers.rows_of(details))
    if details.abstract != old.abstract:
        for highlight in papers.load(db, [paper])[0].highlights:
            highlights.save(db, carried_over(highlight, to_plain(old.abstract), to_plain(details.abstract)))
    wanted = suggest_key(details.citation)
    if wanted != suggest_key(old.citation) and keys.may_improve(db, paper):
        keys.assign(db, paper, KeyRing(db).free(wanted, Origin.GENERATED, paper), Origin.GENERATED)


def with_shown_title(db: Db, details: Details, *ids: int) -> Details:
    """As `described`. It fills in `pdf_title` for papers that were stored before that was recorded."""
    if details.title_is_guess and not (details.pdf_title or details.abstract.strip()):
        guesses = {as_markup(page.title) for page in first_pages.of_unidentified(db, ids).values()}
        if details.guess.title in guesses:
            details = details.with_pdf_title(details.guess.title)
    return described(details)


def described(details: Details) -> Details:
    """A paper with neither a title nor an abstract is shown by its PDF's title, or else a description."""
    if details.title_is_guess and not details.abstract.strip():
        title = details.pdf_title or description(details.citation)
        return replace(details, guess=details.guess.changed(title=title))
    return details


def _with_abstract(details: Details, abstract: str) -> Details:
    """With the user's abstract, and a stand-in title made from it if the paper has use for one."""
    edited = details.with_abstracts(abstract, details.unedited_abstract)
    has_stand_in = details.guess.title or not details.record.title
    if edited.abstract == details.abstract or not abstract.strip() or not has_stand_in:
        return edited
    from longlist.text.standin import stand_in_title

    return replace(edited, guess=details.guess.changed(title=stand_in_title(edited.abstract)))


def _store_edited(db: Db, paper: int, details: Details) -> None:
    old = papers.details(db, paper)
    if details != old:
        revise(db, paper, details)
    if details.abstract != old.abstract:
        # The file that the paper came from must still find it.
        papers.add_alias(db, paper, "fingerprint", fingerprint(details.unedited_abstract))
