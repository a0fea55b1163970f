"""The controls in which a field's value is typed or chosen."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy

from longlist.gui.widgets.buttons import NoWheelComboBox
from longlist.gui.widgets.growing_edit import GrowingEdit
from longlist.gui.widgets.layouts import styled
from longlist.gui.widgets.typing_guard import FOR_A_MOMENT

_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_CHOICES_SHOWN = 18


class TextInput(GrowingEdit):
    """Enter ends the edit and Shift+Enter adds a line, except in prose, where Enter starts a paragraph."""

    typed = Signal(str, str)  # the text before and after
    entered = Signal()
    finished = Signal()  # by Enter, or by going elsewhere
    left = Signal()  # by Escape

    def __init__(self, name: str, placeholder: str, *, has_lines: bool, is_prose: bool) -> None:
        super().__init__(name, placeholder, 3 if is_prose else 1)
        styled(self, "field")
        self.document().setDocumentMargin(3)
        self._has_lines, self._is_prose = has_lines, is_prose
        self._given = self._shown = ""
        self._is_filling = False
        self.textChanged.connect(self._notice_typing)

    def show_text(self, text: str, *, is_other: bool) -> None:
        """The text of another paper comes without the undo steps and the cursor of this one's."""
        if is_other:
            self.document().clearUndoRedoStacks()
        if text == self._given:
            return
        position = 0 if is_other else self.textCursor().position()
        self._is_filling = True
        self.setPlainText(text)
        cursor = self.textCursor()
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self._is_filling = False
        self._given, self._shown = text, self.text

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            document = self.document()
            is_step = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if is_step and not (document.isUndoAvailable() or document.isRedoAvailable()):
                return False  # there is no typing to undo, so the key is the window's
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        with_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        adds_line = self._has_lines and (with_shift or self._is_prose) and not with_control
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif is_enter and not adds_line:
            self._finish()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.entered.emit()
        super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in FOR_A_MOMENT:
            self.entered.emit()
        if event.reason() in _BY_TAB and not self._has_lines:
            self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in FOR_A_MOMENT:
            cursor = self.textCursor()
            cursor.clearSelection()
            self.setTextCursor(cursor)
            self._finish()

    def _finish(self) -> None:
        self.document().clearUndoRedoStacks()
        self.finished.emit()

    def _notice_typing(self) -> None:
        if not self._is_filling and self.text != self._shown:
            before = self._shown
            self._given = self._shown = self.text
            self.typed.emit(before, self._shown)


class ChoiceInput(NoWheelComboBox):
    typed = Signal(str, str)
    entered = Signal()
    finished = Signal()
    left = Signal()

    def __init__(self, name: str, choices: list[str]) -> None:
        super().__init__()
        styled(self, "field").setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(_CHOICES_SHOWN)
        for choice in choices:
            self.addItem(choice or "Not known", choice)
        self.text = ""
        self.activated.connect(self._notice_choice)

    def show_text(self, text: str, *, is_other: bool) -> None:
        self.text = text
        self.setCurrentIndex(self.findData(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def showPopup(self) -> None:
        self.entered.emit()
        super().showPopup()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in FOR_A_MOMENT:
            self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in FOR_A_MOMENT:
            self.finished.emit()

    def _notice_choice(self) -> None:
        before, self.text = self.text, self.currentData()
        if self.text != before:
            self.typed.emit(before, self.text)
