"""A scroll area that stays where it is when a button in it goes."""

from PySide6.QtCore import Qt, Signal

from longlist.gui.widgets.layouts import Scroller


class SteadyScroller(Scroller):
    """When the focused widget is hidden, Qt would focus the next one and scroll to it."""

    focus_dropped = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        focus = self.window().focusWidget()
        if focus and not focus.isVisible():
            self.focus_dropped.emit()
            return True
        return super().focusNextPrevChild(is_forward)
