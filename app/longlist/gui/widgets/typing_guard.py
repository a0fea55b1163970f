"""Keeps what is typed in a form from being taken for commands."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

FOR_A_MOMENT = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
"""A field that loses the focus for one of these reasons has not been left."""


def _is_typing(event: QKeyEvent) -> bool:
    is_plain = not event.modifiers() & ~(
        Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier
    )
    is_erasing = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
    return is_erasing or (is_plain and bool(event.text()) and event.text().isprintable())


class TypingGuard(QObject):
    """An event filter: while the focus is in the widget, or in any part of it, no letter is a command."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and _is_typing(event):
            event.accept()
            return True
        return False
