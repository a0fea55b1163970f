"""The row above the reader: its tabs, and the buttons that add to a list."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QSizePolicy, QWidget

from longlist.gui.panes.reader.name_button import NameButton
from longlist.gui.widgets.layouts import framed, row, styled
from longlist.gui.widgets.theme import Theme

_SHORT_NAME = "Week 00"  # with less room than this needs, the buttons get a row of their own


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
        self.add.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
            for made in (self.add, self.again):
                made.setIconSize(QSize(1, 1) * self.fontMetrics().height())
            least = (
                self.again.minimumSizeHint().width() + self.fontMetrics().horizontalAdvance(_SHORT_NAME) + 6
            )
            name = 0 if self.again.isHidden() else least
            needed = self._leading.sizeHint().width() + self.add.sizeHint().width() + name + 34
            ways = QBoxLayout.Direction
            self._box.setDirection(ways.LeftToRight if needed <= self.width() else ways.TopToBottom)
        return super().event(event)
