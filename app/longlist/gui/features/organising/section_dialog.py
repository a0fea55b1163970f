"""Asks for the name of a new section, and for how many like it."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import OptionalLabel, form, label, shortened
from longlist.model.names import counted, tidy_name
from longlist.model.reading_list import section_series

_MOST = 16  # the weeks of a term


class SectionDialog(FormDialog):
    """`use(names, dialog)` does the work of `submit`."""

    def __init__(
        self, parent: QWidget, name: str, advice: str, use: Callable[[list[str], FormDialog], None]
    ) -> None:
        super().__init__(parent, "Add sections")
        self._use = use
        self.name, self.count = QLineEdit(name), QComboBox(maxVisibleItems=_MOST)
        self.count.addItems([counted(number, "section") for number in range(1, _MOST + 1)])
        self.name.setMinimumWidth(self.fontMetrics().averageCharWidth() * 44)
        self.preview = OptionalLabel("")
        fields = form({"&Name": self.name, "&How many": self.count})
        self.show_fields("Add", fields, self.preview, label(advice, "muted", wrap=True))
        self.name.textChanged.connect(self._show_names)
        self.count.currentIndexChanged.connect(self._show_names)
        self._show_names()
        self.name.selectAll()
        self.name.setFocus()

    def submit(self) -> None:
        self._use(section_series(tidy_name(self.name.text(), "section"), self.count.currentIndex() + 1), self)

    def _show_names(self) -> None:
        first = " ".join(self.name.text().split())
        names = [f"“{shortened(name, 20)}”" for name in section_series(first, self.count.currentIndex() + 1)]
        made = names[0] if len(names) == 1 else f"{len(names)} sections, {names[0]} to {names[-1]}"
        self.preview.setText(f"Adds {made}." if first else "Type a name.")
