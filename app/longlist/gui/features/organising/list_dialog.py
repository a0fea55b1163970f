"""Asks for the name of a new list, and whether the selected papers go into it."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import caption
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
