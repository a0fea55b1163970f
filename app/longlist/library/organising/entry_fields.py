"""What can be filled in for a paper in a list, all alike: presenter, priority and the list's own columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from longlist.library import Library
from longlist.library.organising import own_columns, planning
from longlist.model.list_column import ColumnKind, ListColumn
from longlist.model.names import folded
from longlist.model.reading_list import Entry, Priority
from longlist.storage import lists


@dataclass(frozen=True, slots=True)
class EntryField:
    key: str  # in the settings
    column: ListColumn

    @property
    def is_own(self) -> bool:
        return self.key not in (PRESENTER.key, PRIORITY.key)

    def text(self, entry: Entry) -> str:
        if self.key == PRESENTER.key:
            return entry.presenter
        if self.key == PRIORITY.key:
            return entry.priority.capitalize()
        return entry.cells.get(self.column.uid, "")

    def texts(self, entries: Iterable[Entry]) -> list[str]:
        """Each text that is in use, once, in the order of the alphabet."""
        return sorted(set(map(self.text, entries)) - {""}, key=folded)


PRESENTER = EntryField("presenter", ListColumn("", "Presenter"))
PRIORITY = EntryField("priority", ListColumn("", "Reading", ColumnKind.CHOICE, ("Required", "Optional")))


def own_field(column: ListColumn) -> EntryField:
    return EntryField(f"own {column.uid}", column)


def of_list(library: Library, list_id: int) -> list[EntryField]:
    return [PRESENTER, PRIORITY, *map(own_field, own_columns.columns(library, list_id))]


def read(library: Library, list_id: int, paper: int, field: EntryField) -> str | None:
    """None if the paper is not in the list."""
    with library.store.read() as db:
        return next(
            (field.text(entry) for held, entry in lists.places(db, paper) if held.id == list_id), None
        )


def fill(
    library: Library,
    list_id: int,
    papers: Sequence[int],
    field: EntryField,
    typed: str,
    undo_group: str = "",
    *,
    as_it_is: bool = False,
) -> None:
    """Calls with the same `undo_group` are one undo step. `as_it_is` puts back a cell that may not fit."""
    if field.is_own:
        own_columns.set_cell(library, list_id, papers, field.column.uid, typed, undo_group, as_it_is=as_it_is)
    elif field == PRESENTER:
        planning.set_presenter(library, list_id, papers, typed, undo_group)
    else:
        planning.set_priority(library, list_id, papers, Priority(field.column.cell(typed).lower()))


def arranged(entries: Iterable[Entry], field: EntryField, *, reverse: bool) -> list[int]:
    """The papers by this field. In either direction, cells that do not fit follow, and then empty ones."""
    column = field.column
    by_text: dict[str, list[int]] = {}
    for entry in entries:
        if entry.paper is not None:
            by_text.setdefault(field.text(entry), []).append(entry.paper)
    empty = by_text.pop("", [])
    keys = {text: column.sort_key(text) for text in by_text}
    texts = sorted(keys, key=keys.__getitem__, reverse=reverse)
    texts.sort(key=lambda text: keys[text][0])
    filled = [paper for text in texts for paper in by_text[text]]
    # As with a star, having no tick is a value too, or reversing would change nothing.
    return empty + filled if reverse and column.kind is ColumnKind.TICK else filled + empty
