"""The remark on a paper that is up for a list. It waits until the paper joins the list, however it does."""

from longlist.library import Library
from longlist.library.organising import editing, notes, reading_lists
from longlist.storage import early_remarks, lists


def text(library: Library, list_id: int, paper: int) -> str:
    with library.store.read() as db:
        return early_remarks.text(db, list_id, paper)


def set_remark(
    library: Library,
    list_id: int,
    paper: int,
    remark: str,
    undo_group: str = "",
    replacing: str | None = None,
) -> str:
    """As `reading_lists.set_remark`, whether or not the paper is in the list."""
    joins = f"remark:{list_id}:{paper}:{undo_group}" if undo_group else ""
    with library.store.write("Edit remark", joins) as db:
        if lists.entries_of(db, list_id, [paper]):
            return reading_lists.set_remark(library, list_id, paper, remark, undo_group, replacing)
        reading_lists.require(db, list_id)
        editing.require(db, paper)
        if replacing is not None:
            remark = notes.reconciled(remark, replacing, early_remarks.text(db, list_id, paper), " / ")
        early_remarks.set_text(db, list_id, paper, remark)
        return early_remarks.text(db, list_id, paper)
