"""What a view shows when it has nothing: why, and what to do next."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from longlist.gui.widgets.buttons import Steps, button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import clear, column, row
from longlist.gui.widgets.theme import Theme

_MARGIN = 24


class EmptyState(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._icon_name = "papers"
        self._icon = label()
        self.title = label(role="heading", wrap=True)
        self.advice = label(role="muted", wrap=True)
        self._buttons = row()
        self._steps: list[QPushButton] = []
        for part in (self._icon, self.title, self.advice):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(None, self._buttons, None)
        self.setLayout(
            column(None, self._icon, self.title, self.advice, 6, buttons, None, None, margins=_MARGIN)
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumWidth(1)  # the buttons stack where they do not fit
        theme.changed.connect(self._draw_icon)

    def say(self, icon: str, title: str, advice: str, steps: Steps | None = None) -> None:
        self._icon_name = icon
        self._draw_icon()
        self.title.setText(title)
        self.advice.setText(advice)
        clear(self._buttons)
        self._steps = [button(text, run) for text, run in (steps or {}).items()]
        for step in self._steps:
            self._buttons.addWidget(step)
        self._fit_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_buttons()

    def _fit_buttons(self) -> None:
        width = sum(one.sizeHint().width() + self._buttons.spacing() for one in self._steps)
        direction, fits = QBoxLayout.Direction, width <= self.width() - 3 * _MARGIN
        self._buttons.setDirection(direction.LeftToRight if fits else direction.TopToBottom)

    def _draw_icon(self) -> None:
        self._icon.setPixmap(self._theme.icon(self._icon_name, "disabled").pixmap(40, 40))
