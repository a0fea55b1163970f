"""Keeps what an entry holds when another takes its place: in a merge of papers, or in another list."""

from collections.abc import Sequence
from dataclasses import replace

from longlist.library.organising import notes
from longlist.model.list_column import ListColumn
from longlist.model.names import folded
from longlist.model.reading_list import Entry, Priority
from longlist.storage import list_columns, lists
from longlist.storage.values import Db, new_uid


def join(db: Db, kept: Entry, other: Entry, between_remarks: str = "; ") -> None:
    """Give `kept` the remarks, presenters and cells of both. It is required if either was."""
    if other.text:
        lists.set_text(db, kept.id, notes.both(kept.text, other.text, between_remarks))
    if other.presenter:
        lists.set_presenter(db, kept.id, notes.both(kept.presenter, other.presenter, "; "))
    if other.priority and kept.priority is not Priority.REQUIRED:
        lists.set_priority(db, kept.id, other.priority)
    for uid, cell in other.cells.items():
        lists.set_cell(db, kept.id, uid, notes.both(kept.cells.get(uid, ""), cell, "; "))


def carry_over(db: Db, entries: Sequence[Entry], source: int, target: int) -> None:
    """Join entries of one list to those that their papers have in another."""
    columns = _columns_for(db, entries, source, target)
    there = {entry.paper: entry for entry in lists.entries(db, target)}
    for entry in entries:
        cells = {
            column.uid: column.stored(entry.cells[uid])
            for uid, column in columns.items()
            if uid in entry.cells
        }
        join(db, there[entry.paper], replace(entry, cells=cells), " / ")


def _columns_for(db: Db, entries: Sequence[Entry], source: int, target: int) -> dict[str, ListColumn]:
    """For the uid of each column that is filled in, the target's of that name, which is added if need be."""
    filled = {uid for entry in entries for uid in entry.cells}
    present = list_columns.of_list(db, target)
    by_name = {folded(column.name): column for column in present}
    found = {
        column.uid: by_name.setdefault(folded(column.name), replace(column, uid=new_uid()))
        for column in list_columns.of_list(db, source)
        if column.uid in filled
    }
    list_columns.put(db, target, list(dict.fromkeys((*present, *found.values()))))
    return found
