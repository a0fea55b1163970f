"""Comparing a list's papers in columns of the user's own."""

from collections.abc import Mapping, Sequence

from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.model.errors import InputError, NotFoundError
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.names import folded, tidy_name
from longlist.storage import list_columns, lists
from longlist.storage.values import Db, new_uid


def columns(library: Library, list_id: int) -> list[ListColumn]:
    with library.store.read() as db:
        return list_columns.of_list(db, list_id)


def add_column(
    library: Library, list_id: int, name: str, kind: ColumnKind = ColumnKind.TEXT, choices: Sequence[str] = ()
) -> ListColumn:
    with reading_lists.writing(library, list_id, "Add a column to") as db:
        present = list_columns.of_list(db, list_id)
        new = _checked(ListColumn(new_uid(), name, kind, tuple(choices)), present)
        list_columns.put(db, list_id, [*present, new])
        return new


def change_column(
    library: Library, list_id: int, changed: ListColumn, renamed: Mapping[str, str] | None = None
) -> None:
    """Cells follow the choices that are `renamed`. Those that no longer fit stay as they are."""
    with reading_lists.writing(library, list_id, "Edit a column of") as db:
        present, place = _with_place_of(db, list_id, changed.uid)
        old, new = present[place], _checked(changed, present)
        present[place] = new
        list_columns.put(db, list_id, present)
        if (old.kind, old.choices) == (new.kind, new.choices):
            return
        for entry in lists.all_entries(db, list_id):
            cell = entry.cells.get(new.uid, "")
            fitted = new.fitted((renamed or {}).get(cell, cell))
            if fitted not in (None, cell):
                lists.set_cell(db, entry.id, new.uid, fitted or "")


def delete_column(library: Library, list_id: int, uid: str) -> None:
    with reading_lists.writing(library, list_id, "Delete a column of") as db:
        present, place = _with_place_of(db, list_id, uid)
        del present[place]
        list_columns.put(db, list_id, present)


def move_column(library: Library, list_id: int, uid: str, to: int) -> None:
    with reading_lists.writing(library, list_id, "Move a column of") as db:
        present, place = _with_place_of(db, list_id, uid)
        present.insert(max(to, 0), present.pop(place))
        list_columns.put(db, list_id, present)


def set_cell(
    library: Library,
    list_id: int,
    papers: Sequence[int],
    uid: str,
    typed: str,
    undo_group: str = "",
    *,
    as_it_is: bool = False,
) -> None:
    with reading_lists.writing(library, list_id, "Edit a cell of", undo_group) as db:
        present, place = _with_place_of(db, list_id, uid)
        cell = typed if as_it_is else present[place].cell(typed)
        for entry in reading_lists.require_entries(db, list_id, papers):
            lists.set_cell(db, entry, uid, cell)


def _with_place_of(db: Db, list_id: int, uid: str) -> tuple[list[ListColumn], int]:
    present = list_columns.of_list(db, list_id)
    for place, column in enumerate(present):
        if column.uid == uid:
            return present, place
    raise NotFoundError("That column no longer exists.")


def _checked(column: ListColumn, present: Sequence[ListColumn]) -> ListColumn:
    name = tidy_name(column.name, "column")
    if any(folded(other.name) == folded(name) and other.uid != column.uid for other in present):
        raise InputError(f"There is already a column “{name}”.")
    choices: dict[str, str] = {}
    for choice in filter(str.strip, column.choices if column.kind is ColumnKind.CHOICE else ()):
        choices.setdefault(folded(choice), " ".join(choice.split()))
    if column.kind is ColumnKind.CHOICE and not choices:
        raise InputError("A column of choices needs at least one choice.")
    return ListColumn(column.uid, name, column.kind, tuple(choices.values()))
