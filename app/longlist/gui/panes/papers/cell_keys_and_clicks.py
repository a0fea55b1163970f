"""Tells what a click or a key in an editable cell asks for, and leads the editor from cell to cell."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from longlist.gui.panes.cell_inputs import ChoiceInput, Ending, LineInput
from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.panes.typed_cells import Cell
from longlist.model.errors import InputError
from longlist.model.list_column import TICKED, ColumnKind

_Key = Qt.Key
_EDITING_KEYS = _Key.Key_Return, _Key.Key_Enter, _Key.Key_F2, _Key.Key_Space
_CLEARING_KEYS = _Key.Key_Delete, _Key.Key_Backspace


class CellKeysAndClicks(QObject):
    def __init__(self, table: PapersTable) -> None:
        super().__init__(table)
        self._table, self._papers, self._editors = table, table.papers, table.editors
        self._pressed: QPoint | None = None  # in the cell that was already the current one
        self._interrupted: tuple[Cell, tuple[int, int]] | None = None  # with what is selected in it
        table.installEventFilter(self)
        table.viewport().installEventFilter(self)
        table.rows_changing.connect(self._interrupt)
        table.rows_changed.connect(self._resume)
        self._editors.ended.connect(self._end)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and not self._table.is_editing:
            return self._use_key(event)
        if isinstance(event, QMouseEvent) and watched is self._table.viewport():
            return event.button() == Qt.MouseButton.LeftButton and self._use_mouse(event)
        return False

    def _use_key(self, event: QKeyEvent) -> bool:
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        cell, key = self._table.current_cell, event.key()
        if not (cell and is_plain and key in (*_EDITING_KEYS, *_CLEARING_KEYS)):
            return False
        event.accept()  # Del and F2 are no commands here
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            if key in _CLEARING_KEYS:
                self._fill(cell, "")
            elif cell.field.column.kind is ColumnKind.TICK:
                self._tick(cell)
            else:
                self._edit(self._table.currentIndex(), shows_choices=True)
        return True

    def _use_mouse(self, event: QMouseEvent) -> bool:
        """A second click edits when the button is let go, because a press may begin a drag."""
        point, table = event.position().toPoint(), self._table
        index, pressed, self._pressed = table.indexAt(point), self._pressed, None
        if event.modifiers() or not (cell := self._papers.cell_at(index)):
            return False
        is_tick = cell.field.column.kind is ColumnKind.TICK
        if event.type() == QEvent.Type.MouseButtonRelease:
            is_click = (
                pressed is not None and (point - pressed).manhattanLength() < QApplication.startDragDistance()
            )
            if is_click:
                self._edit(index, shows_choices=True)
            return is_click
        if is_tick and self._editors.box_area(table.visualRect(index)).contains(point):
            table.setFocus()
            table.go_to_cell(index)
            self._tick(cell)
            return True
        if event.type() == QEvent.Type.MouseButtonDblClick:
            if not is_tick:
                self._edit(index, shows_choices=True)
            return True
        if not is_tick and cell == table.current_cell and table.selected_count() == 1:
            self._pressed = point
        return False

    def _tick(self, cell: Cell) -> None:
        self._fill(cell, "" if self._papers.text_of(cell) == TICKED else TICKED)

    def _fill(self, cell: Cell, text: str) -> None:
        if self._table.selected_count() > 1:
            self._table.fill_wanted.emit(cell.field, text)
        else:
            self._papers.typed.type(cell, self._papers.text_of(cell), text)
            self._papers.typed.flush()

    def _edit(self, index: QModelIndex, *, shows_choices: bool = False) -> None:
        self._table.go_to_cell(index)
        self._table.edit(index)
        if shows_choices and isinstance(self._editors.input, ChoiceInput):
            self._editors.input.show_choices()

    def _end(self, ending: Ending) -> None:
        edited, typed = self._editors.input, self._papers.typed
        if not (edited and edited.cell):
            return
        if ending is Ending.ESCAPE:
            typed.discard(edited.cell)
        elif ending is not Ending.ELSEWHERE and (draft := typed.get(edited.cell)):
            try:
                edited.field.column.cell("" if draft.text == draft.first_text else draft.text)
            except InputError as error:
                self._editors.refuse(str(error))
                return
        self._editors.close()
        typed.flush()
        if following := self._neighbour(ending):
            self._edit(following)

    def _neighbour(self, ending: Ending) -> QModelIndex | None:
        """Tab goes on into the next row."""
        if ending not in (Ending.NEXT, Ending.PREVIOUS, Ending.UP, Ending.DOWN):
            return None
        here, step = self._table.currentIndex(), 1 if ending in (Ending.NEXT, Ending.DOWN) else -1
        row, section = here.row(), here.column()
        if ending in (Ending.NEXT, Ending.PREVIOUS):
            columns = self._papers.columns
            sections = [columns.index(each) for each in self._table.header.shown if each.field][::step]
            if section != sections[-1]:
                return self._papers.index(row, sections[sections.index(section) + 1])
            section = sections[0]
        rows = self._table.rows
        beyond = range(row + step, len(rows) if step > 0 else -1, step)
        return next(
            (self._papers.index(n, section) for n in beyond if not isinstance(rows[n], SectionRow)), None
        )

    def _interrupt(self) -> None:
        """Qt closes the editor when the rows change, and the next letters would be commands."""
        if (edited := self._editors.input) and edited.cell:
            self._interrupted = edited.cell, edited.selection if isinstance(edited, LineInput) else (0, 0)
            self._editors.close()

    def _resume(self) -> None:
        if not self._interrupted:
            return
        (cell, selection), self._interrupted = self._interrupted, None
        if (current := self._table.current_cell) and current.place == cell.place:
            self._edit(self._table.currentIndex())
            if isinstance(self._editors.input, LineInput):
                self._editors.input.line.setSelection(*selection)
        else:
            self._papers.typed.flush()
