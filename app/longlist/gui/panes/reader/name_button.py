"""A button that bears the name of a list or a tag, which may be longer than the reader is wide."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from longlist.gui.widgets.labels import literal


class NameButton(QPushButton):
    """Short of room it leaves out the list before a section, and then the end, unless that is a number."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_name(name)

    def set_name(self, name: str) -> None:
        self._name = name
        self.setAccessibleName(name)
        self._elide()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(self._width_of(self._name) + 1, 0)

    def minimumSizeHint(self) -> QSize:
        """The icon and the padding."""
        return super().sizeHint() - QSize(self._width_of(self.text().replace("&&", "&")), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._elide()

    def _width_of(self, text: str) -> int:
        return self.fontMetrics().size(0, text).width()

    def _elide(self) -> None:
        room = self.width() - self.minimumSizeHint().width()
        text = self._name if self._width_of(self._name) <= room else self._name.rpartition(" › ")[2]
        if self._width_of(text) > room:
            cut = Qt.TextElideMode.ElideMiddle if text[-1:].isdigit() else Qt.TextElideMode.ElideRight
            text = self.fontMetrics().elidedText(text, cut, room) or "…"
        self.setText(literal(text))
