"""The dialogs that name a new list, and that describe one."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.growing_edit import GrowingEdit
from longlist.gui.widgets.labels import caption, label
from longlist.model.names import tidy_name


class NewListDialog(FormDialog):
    """`use(name, takes_selected, dialog)` does the work of `submit`."""

    def __init__(self, parent: QWidget, selected: int, use: Callable[[str, bool, FormDialog], None]) -> None:
        super().__init__(parent, "New list")
        self._use = use
        self.field = QLineEdit(maxLength=1 << 24)
        self.field.setMinimumWidth(self.fontMetrics().averageCharWidth() * 52)
        papers = "selected paper" if selected == 1 else f"{selected:,} selected papers"
        self.takes_selected = QCheckBox(f"&Put the {papers} in it")
        # One paper is selected at all times, so only several show that they are meant.
        self.takes_selected.setChecked(selected > 1)
        self.show_fields("Create", caption("The list’s name", self.field), self.field, self.takes_selected)
        self.takes_selected.setVisible(bool(selected))

    def submit(self) -> None:
        self._use(tidy_name(self.field.text(), "list"), self.takes_selected.isChecked(), self)


class DescriptionDialog(FormDialog):
    """`use(description, dialog)` does the work of `submit`."""

    def __init__(self, parent: QWidget, description: str, use: Callable[[str, FormDialog], None]) -> None:
        super().__init__(parent, "Describe list")
        self._use = use
        self.field = GrowingEdit("Description", "", 7)
        self.field.limit_height(8 * self.fontMetrics().lineSpacing())
        self.field.setMinimumWidth(self.fontMetrics().averageCharWidth() * 70)
        self.field.setPlainText(description)
        self.field.selectAll()
        prompt = "What the list is for. It is printed at the top of the list’s exports."
        keys = label("Enter saves it. Shift+Enter starts a new line.", "small")
        self.show_fields("Describe", label(prompt, wrap=True), self.field, keys)
        self.field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.verb.click()
                return True
        return False

    def submit(self) -> None:
        self._use(self.field.text.strip(), self)
