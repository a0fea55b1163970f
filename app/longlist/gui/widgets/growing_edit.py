"""A text field that is as tall as its text."""

import math

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from longlist.gui.widgets.files import local_files


class GrowingEdit(QPlainTextEdit):
    """It has at least so many lines."""

    def __init__(self, name: str, placeholder: str, lines: int = 1) -> None:
        super().__init__()
        self._lines = lines
        self._most_height: int | None = None
        self._is_measuring = False
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    @property
    def text(self) -> str:
        # toPlainText() would turn no-break spaces into spaces.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def set_lines(self, lines: int) -> None:
        self._lines = lines
        self._fit()

    def limit_height(self, height: int) -> None:
        """Longer text then scrolls. One line always shows."""
        if height != self._most_height:
            self._most_height = height
            self._fit()

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Backspace:
            event.accept()  # with Ctrl it deletes a word here, and must not trash the paper
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        # A dropped file is for the window to import.
        return not local_files(source) and super().canInsertFromMimeData(source)

    def _fit(self) -> None:
        # Measuring a block lays it out, which changes the document's size and so calls this again.
        if self._is_measuring:
            return
        self._is_measuring = True
        block, height = self.document().firstBlock(), 0.0
        while block.isValid():
            height += self.blockBoundingRect(block).height()
            block = block.next()
        self._is_measuring = False
        margin, frame = self.document().documentMargin(), self.contentsMargins()
        line, edges = self.fontMetrics().lineSpacing(), margin + frame.top() + frame.bottom() + 1
        wanted = max(height, self._lines * line + margin) + edges
        most = wanted if self._most_height is None else max(self._most_height, line + margin + edges)
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAsNeeded if height + edges > most + line / 2 else policy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(math.ceil(min(wanted, most)))
