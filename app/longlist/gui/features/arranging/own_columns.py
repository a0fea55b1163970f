"""Adding, editing, moving and deleting the own columns of the list that is shown."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QTableView

from longlist.gui.features.arranging.column_dialog import ColumnDialog
from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.panes.papers.columns import Column
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Edits, Feature
from longlist.gui.widgets.buttons import popup_menu
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.organising import entry_fields, own_columns
from longlist.model.list_column import ListColumn
from longlist.model.names import counted


@dataclass(eq=False)
class OwnColumns(Feature):
    commands: Commands
    edits: Edits
    pick: Pick
    browser: Browser
    selection: PaperSelection
    table: PapersTable

    def set_up(self) -> None:
        self._added: ListColumn | None = None  # until it is in the table
        self.commands.bind(Command.ADD_COLUMN, self._add, self.selection.shows_list)
        for command, prompt, run, least in (
            (Command.EDIT_COLUMN, "Edit which column?", self._edit, 1),
            (Command.MOVE_COLUMN, "Move which column?", self._pick_place, 2),
            (Command.DELETE_COLUMN, "Delete which column, with its cells?", self._delete, 1),
        ):
            self.commands.bind(command, partial(self._pick, prompt, run), partial(self._has_at_least, least))
        self.table.header.own_column_moved.connect(self._move)
        self.table.rows_changed.connect(self._scroll_to_added)

    def show_menu(self, shown: Column, point: QPoint) -> None:
        """For the header of one of them."""
        assert shown.field
        column, header, menu = shown.field.column, self.table.header, popup_menu(self.table)
        menu.addAction("Edit column…", partial(self._edit, column))
        visible = [each.field.column for each in header.shown if each.field and each.field.is_own]
        for text, step in (("Move left", -1), ("Move right", 1)):
            if 0 <= (place := visible.index(column) + step) < len(visible):
                menu.addAction(text, partial(self._move, column.uid, self._columns.index(visible[place])))
        menu.addAction("Hide column", partial(header.toggle, shown))
        menu.addAction("Delete column", partial(self._delete, column))
        menu.addSeparator()
        menu.addActions([self.commands[Command.ADD_COLUMN], self.commands[Command.CHOOSE_COLUMNS]])
        menu.popup(point)

    @property
    def _list_id(self) -> int:
        return self.browser.listing.place.scope.id

    @property
    def _columns(self) -> list[ListColumn]:
        return [field.column for field in self.browser.listing.fields if field.is_own]

    def _has_at_least(self, columns: int) -> bool:
        return self.selection.shows_list() and len(self._columns) >= columns

    def _cells(self, column: ListColumn) -> Counter[str]:
        return Counter(
            filter(None, map(entry_fields.own_field(column).text, self.browser.listing.entries.values()))
        )

    def _pick(self, prompt: str, run: Callable[[ListColumn], None]) -> None:
        choices = [
            Choice(each.name, partial(run, each), "columns", detail=each.kind) for each in self._columns
        ]
        self.pick(prompt, choices)

    def _add(self) -> None:
        list_id = self._list_id

        def add(new: ListColumn, _: Mapping[str, str], dialog: FormDialog) -> None:
            self.edits.submit(
                dialog,
                f"Added the column “{shortened(new.name)}”. Fill it in under the remark, or in the table.",
                lambda library: own_columns.add_column(library, list_id, new.name, new.kind, new.choices),
                self._notice_added,
            )

        ColumnDialog(self.window, ListColumn("", ""), Counter(), add).open()

    def _notice_added(self, column: ListColumn) -> None:
        self._added = column

    def _scroll_to_added(self) -> None:
        added, self._added = self._added, None
        for section, shown in enumerate(self.table.papers.columns if added else ()):
            if shown.field and shown.field.column == added:
                self.table.updateGeometries()
                QTableView.scrollTo(self.table, self.table.papers.index(max(self.table.rowAt(0), 0), section))

    def _edit(self, column: ListColumn) -> None:
        list_id = self._list_id

        def save(changed: ListColumn, renamed: Mapping[str, str], dialog: FormDialog) -> None:
            self.edits.submit(
                dialog,
                f"Saved the column “{shortened(changed.name)}”.",
                lambda library: own_columns.change_column(library, list_id, changed, renamed),
            )

        ColumnDialog(self.window, column, self._cells(column), save).open()

    def _pick_place(self, column: ListColumn) -> None:
        others = [each for each in self._columns if each != column]
        places = ["First", *(f"After {each.name}" for each in others)]
        choices = [Choice(text, partial(self._move, column.uid, place)) for place, text in enumerate(places)]
        self.pick(f"Move “{column.name}” where?", choices)

    def _move(self, uid: str, to: int) -> None:
        self.edits.make("Moved the column.", own_columns.move_column, self._list_id, uid, to)

    def _delete(self, column: ListColumn) -> None:
        filled = self._cells(column).total()
        cells = f" and its {counted(filled, 'filled cell')}" if filled else ""
        message = f"Deleted the column “{shortened(column.name)}”{cells}."
        self.edits.make(message, own_columns.delete_column, self._list_id, column.uid)
