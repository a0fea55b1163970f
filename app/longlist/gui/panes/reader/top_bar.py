"""The row above the reader: its tabs, and the buttons that add to a list."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QSizePolicy, QWidget

from longlist.gui.widgets.labels import literal
from longlist.gui.widgets.layouts import framed, row, styled
from longlist.gui.widgets.theme import Theme

_LEAST_NAME = 20  # characters


class TopBar(QFrame):
    """It does not scroll, so that the buttons stay under the pointer from paper to paper."""

    def __init__(self, theme: Theme, *leading: QWidget) -> None:
        super().__init__()
        self.add = theme.decorate(styled(QPushButton("Add to list"), "primary"), "unfolded", "on_accent")
        self.add.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the arrow after the text
        self.add.setToolTip("Choose the lists and sections that it is in (L)")
        self.add.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.again = NameButton()
        self.again.hide()
        for made in (self.add, self.again):
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._leading = framed(row(*leading, None, spacing=2, margins=(0, 4, 0, 0)))
        self._buttons = framed(row(None, self.again, self.add, spacing=6, margins=(0, 5, 0, 5)))
        self._box = row(self._leading, self._buttons, spacing=0, margins=(12, 0, 16, 0))
        self._box.setStretch(1, 1)
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer_adding(self, is_offered: bool) -> None:
        self._buttons.setVisible(is_offered)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            name = 0 if self.again.isHidden() else _LEAST_NAME * self.fontMetrics().averageCharWidth()
            needed = self._leading.sizeHint().width() + self.add.sizeHint().width() + name + 34
            ways = QBoxLayout.Direction
            self._box.setDirection(ways.LeftToRight if needed <= self.width() else ways.TopToBottom)
        return super().event(event)


class NameButton(QPushButton):
    """A button whose text gives way in the middle when there is no room."""

    def __init__(self) -> None:
        super().__init__()
        self._name = ""
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def set_name(self, name: str) -> None:
        self._name = name
        self.updateGeometry()
        self._elide()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._name) + self._padding()
        return QSize(width + 2, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self._padding(), super().sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._elide()

    def _padding(self) -> int:
        return self.iconSize().width() + 30

    def _elide(self) -> None:
        room = self.width() - self._padding()
        self.setText(literal(self.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideMiddle, room)))
