"""Asks for the papers that one line of a list names."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import label
from longlist.model.errors import InputError


class SplitDialog(FormDialog):
    def __init__(self, parent: QWidget, text: str, use: Callable[[list[str]], object]) -> None:
        super().__init__(parent, "Split the line")
        self._use = use
        self.field = QPlainTextEdit(text, tabChangesFocus=True)
        self.field.setAccessibleName("The papers, one a line")
        prompt = label("Put each paper on a line of its own, and delete the other words.", wrap=True)
        self.show_fields("Split", prompt, self.field)
        self.fit_on_screen(self.fontMetrics().averageCharWidth() * 96, self.fontMetrics().height() * 16)

    def submit(self) -> None:
        parts = [part for line in self.field.toPlainText().splitlines() if (part := line.strip(" ,;"))]
        if not parts:
            raise InputError("Keep at least one paper, or cancel and leave the line out.")
        self.accept()
        self._use(parts)
