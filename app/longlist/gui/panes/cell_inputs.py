"""The controls in which a cell of a list is filled in, in the table and in the reader alike."""

from enum import Enum, auto

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QLineEdit, QWidget

from longlist.gui.panes.typed_cells import Cell, TypedCells
from longlist.gui.widgets.buttons import NoWheelComboBox
from longlist.gui.widgets.layouts import styled
from longlist.gui.widgets.typing_guard import FOR_A_MOMENT, TypingGuard
from longlist.library.organising.entry_fields import EntryField
from longlist.model.list_column import TICKED, ColumnKind

_Key = Qt.Key


class Ending(Enum):
    """How the user left a cell."""

    ENTER = auto()
    ESCAPE = auto()
    CHOSEN = auto()
    ELSEWHERE = auto()
    NEXT = auto()
    PREVIOUS = auto()
    UP = auto()
    DOWN = auto()


_ENDINGS: dict[int, Ending] = {
    _Key.Key_Return: Ending.ENTER,
    _Key.Key_Enter: Ending.ENTER,
    _Key.Key_Escape: Ending.ESCAPE,
}
_MOVES: dict[int, Ending] = {
    _Key.Key_Tab: Ending.NEXT,
    _Key.Key_Backtab: Ending.PREVIOUS,
    _Key.Key_Up: Ending.UP,
    _Key.Key_Down: Ending.DOWN,
}


class CellInput(QObject):
    """Hands each change in its `widget` to `cells`. It is deleted with the widget."""

    ended = Signal(object)  # the Ending
    has_moves = False  # whether Tab and the arrows go to other cells

    def __init__(self, widget: QWidget, field: EntryField, cells: TypedCells) -> None:
        super().__init__(widget)
        self.widget, self.field, self._cells = widget, field, cells
        self.cell: Cell | None = None
        self.text = ""
        styled(widget, "field").setAccessibleName(field.column.name)
        widget.installEventFilter(TypingGuard(self))
        widget.installEventFilter(self)

    def show_cell(self, cell: Cell, text: str) -> None:
        if (cell, text) != (self.cell, self.text):
            self.cell, self.text = cell, text
            self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in FOR_A_MOMENT:
            self.ended.emit(Ending.ELSEWHERE)
        if not (isinstance(event, QKeyEvent) and (ending := self._ending(event.key()))):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.ended.emit(ending)
        event.accept()  # so that it is no shortcut of the window
        return True

    def _ending(self, key: int) -> Ending | None:
        return _ENDINGS.get(key) or (_MOVES.get(key) if self.has_moves else None)

    def _fill(self) -> None:
        raise NotImplementedError

    def _change(self, text: str) -> None:
        if self.cell and text != self.text:
            before, self.text = self.text, text
            self._cells.type(self.cell, before, text)

    def _choose(self, text: str) -> None:
        self._change(text)
        self._cells.flush()
        self.ended.emit(Ending.CHOSEN)


class _Completer(QCompleter):
    def splitPath(self, path: str) -> list[str]:
        """Nothing completes an emptied line, or the arrow that should leave it would fill it again."""
        return [path or "\n"]


class LineInput(CellInput):
    """It completes from the texts that are in use, which are asked for when it gets the focus."""

    def __init__(self, field: EntryField, cells: TypedCells) -> None:
        self.line = QLineEdit(maxLength=1 << 24)
        super().__init__(self.line, field, cells)
        self._known = QStringListModel(self)
        self.line.textChanged.connect(self._change)
        if field.column.kind is ColumnKind.TEXT:
            completer = _Completer(self._known, self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            self.line.setCompleter(completer)
            if popup := completer.popup():
                styled(popup, "completions").installEventFilter(self)

    @property
    def selection(self) -> tuple[int, int]:
        """As `QLineEdit.setSelection` takes it. Without one, it is the cursor's place."""
        cursor, start = self.line.cursorPosition(), self.line.selectionStart()
        anchor = cursor if start < 0 else self.line.selectionEnd() if start == cursor else start
        return anchor, cursor - anchor

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.line:
            return isinstance(watched, QWidget) and self._end_in_popup(watched, event)
        if isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() not in FOR_A_MOMENT:
            self._known.setStringList(self._cells.texts_in_use(self.field) if self.line.completer() else [])
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_step = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if is_step and not (self.line.isUndoAvailable() or self.line.isRedoAvailable()):
                return True  # there is no typing to undo, so the key is the window's
        return super().eventFilter(watched, event)

    def _end_in_popup(self, popup: QWidget, event: QEvent) -> bool:
        """The line already has the completion that is selected, so one Enter or Tab is enough."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            ending = self._ending(event.key())
            if ending in (Ending.ENTER, Ending.NEXT, Ending.PREVIOUS):
                popup.hide()
                self.ended.emit(ending)
                return True
        return False

    def _fill(self) -> None:
        with QSignalBlocker(self.line):
            self.line.setText(self.text)
        self.line.setCursorPosition(0)


class ChoiceInput(CellInput):
    def __init__(self, field: EntryField, cells: TypedCells) -> None:
        self.box = NoWheelComboBox(maxVisibleItems=18)
        super().__init__(self.box, field, cells)
        self.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._is_from_popup = False
        self.box.view().installEventFilter(self)
        self.box.activated.connect(self._notice_choice)

    def show_choices(self) -> None:
        self.box.view().setMinimumWidth(self.box.view().sizeHintForColumn(0) + 24)
        self.box.showPopup()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and self.box.view().isVisible():
            return False  # it goes to the box's own list
        if watched is self.box:
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.Show:
            self._notice_popup()
        return False

    def _ending(self, key: int) -> Ending | None:
        return None if key in (_Key.Key_Up, _Key.Key_Down) else super()._ending(key)

    def _notice_popup(self) -> None:
        self._is_from_popup = True

    def _notice_choice(self) -> None:
        """Stepping through the choices with the arrows is one edit, which goes on."""
        is_final, self._is_from_popup = self._is_from_popup, False
        (self._choose if is_final else self._change)(self.box.currentData())

    def _fill(self) -> None:
        self.box.clear()
        for choice in dict.fromkeys(("", *self.field.column.choices, self.text)):
            self.box.addItem(choice or "–", choice)
        self.box.setCurrentIndex(self.box.findData(self.text))


class TickInput(CellInput):
    def __init__(self, field: EntryField, cells: TypedCells) -> None:
        self.box = QCheckBox()
        super().__init__(self.box, field, cells)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.toggled.connect(self._notice_tick)

    def _notice_tick(self, is_ticked: bool) -> None:
        self.box.setText("")
        self._change(TICKED if is_ticked else "")
        self._cells.flush()

    def _fill(self) -> None:
        with QSignalBlocker(self.box):
            self.box.setChecked(self.text == TICKED)
        self.box.setText("" if self.text == TICKED else self.text.replace("&", "&&"))


def input_for(field: EntryField, cells: TypedCells) -> CellInput:
    if field.column.kind is ColumnKind.CHOICE:
        return ChoiceInput(field, cells)
    return TickInput(field, cells) if field.column.kind is ColumnKind.TICK else LineInput(field, cells)
