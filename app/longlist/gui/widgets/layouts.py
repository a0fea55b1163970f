"""Rows, columns and frames."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
B = TypeVar("B", bound=QBoxLayout)
Part = QWidget | QLayout | int | None
Margins = int | tuple[int, int, int, int]


def styled(widget: W, role: str) -> W:
    """The roles are in `resources/palettes/style.qss`."""
    widget.setProperty("role", role)
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


def row(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    """A number is a gap, and None a stretch."""
    return _box(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _box(QVBoxLayout(), parts, spacing, margins)


def centred(widget: QWidget, spacing: int = 0, margins: Margins = 0) -> QHBoxLayout:
    """The widget takes all the width up to its maximum."""
    layout = row(None, widget, None, spacing=spacing, margins=margins)
    layout.setStretchFactor(widget, 1000)
    return layout


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = styled(QFrame(), role)
    frame.setLayout(layout)
    return frame


def rule() -> QFrame:
    line = styled(QFrame(), "rule")
    line.setFixedHeight(1)
    return line


def add_all(layout: QLayout, widgets: Sequence[QWidget]) -> None:
    """Qt would show them one by one, and lay out all that is around them again for each."""
    holder = layout.parentWidget()
    outer = (holder and holder.layout()) or layout
    outer.setEnabled(False)
    for widget in widgets:
        is_kept_hidden = widget.isHidden() and widget.testAttribute(
            Qt.WidgetAttribute.WA_WState_ExplicitShowHide
        )
        layout.addWidget(widget)
        widget.setVisible(not is_kept_hidden)
    outer.setEnabled(True)
    outer.invalidate()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Scroller(QScrollArea):
    """Without a frame. What it holds is as wide as it is."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


def _box(layout: B, parts: tuple[Part, ...], spacing: int, margins: Margins) -> B:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout
