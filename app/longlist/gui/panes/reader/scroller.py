"""A scroll area that stays where it is when what it holds is edited."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMoveEvent
from PySide6.QtWidgets import QWidget

from longlist.gui.widgets.layouts import Scroller


class SteadyScroller(Scroller):
    """When the focused widget is hidden, Qt would focus the next one and scroll to it."""

    focus_dropped = Signal()

    _held: QWidget | None = None

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def hold_still(self, widget: QWidget) -> None:
        """Once what is above it has scrolled out of sight, a new row of tags there does not move it."""
        self._held = widget
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMoveEvent) and watched is self._held:
            bar, was_at = self.verticalScrollBar(), event.oldPos().y()
            if bar.value() >= was_at > 0:
                bar.setValue(bar.value() + event.pos().y() - was_at)
        return super().eventFilter(watched, event)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        focus = self.window().focusWidget()
        if focus and not focus.isVisible():
            self.focus_dropped.emit()
            return True
        return super().focusNextPrevChild(is_forward)
