"""Papers that are added by hand, and removed again if they are left empty."""

from typing import NamedTuple

from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.model.citation import Citation
from longlist.model.details import Details
from longlist.model.work_type import WorkType
from longlist.storage import history, keys, lists, papers
from longlist.storage.keys import KeyRing, Origin
from longlist.storage.values import Db, new_uid, now
from longlist.text.description import description
from longlist.text.keys import suggest_key

_ADDING = "New paper"


class NewPaper(NamedTuple):
    id: int
    uid: str | None
    list_id: int | None
    undo_group: str


def add(library: Library, list_id: int | None = None) -> NewPaper:
    """An empty paper, at the end of the list if one is given. All that is typed into it counts as edits."""
    undo_group = f"new paper {new_uid()}"
    details = Details(guess=Citation(description(Citation())))
    with library.store.write(_ADDING, joins=undo_group) as db:
        key = KeyRing(db).free(suggest_key(details.citation), Origin.GENERATED)
        paper = papers.add(db, papers.rows_of(details), key, Origin.GENERATED, now())
        if list_id is not None:
            reading_lists.add(library, list_id, [paper])
        return NewPaper(paper, papers.uid(db, paper), list_id, undo_group)


def remove_if_empty(library: Library, new: NewPaper) -> bool:
    """Return whether it was removed. If nothing has happened since it was added, no undo step remains."""
    with library.store.write("Remove an empty paper", joins=new.undo_group) as db:
        if papers.uid(db, new.id) != new.uid or not _is_empty(db, new):
            return False
        papers.delete(db, [new.id])
    with library.store.housekeeping() as db:
        history.forget_latest(db, _ADDING, new.undo_group)
    return True


def _is_empty(db: Db, new: NewPaper) -> bool:
    """A type alone says nothing about a paper."""
    (paper,) = papers.load(db, [new.id])
    has_fields = paper.citation.changed(title="", type=WorkType.UNKNOWN).values() or not paper.title_is_guess
    has_work = any((paper.abstract, paper.note, paper.tags, paper.highlights, paper.status, paper.starred))
    is_placed = any(
        holder.id != new.list_id or entry.is_filled_in for holder, entry in lists.places(db, new.id)
    )
    return not (has_fields or has_work or is_placed or keys.state(db, new.id).origin is Origin.EDITED)
