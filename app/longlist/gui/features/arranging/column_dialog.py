"""Asks for the name, kind and choices of a list's own column, and says what becomes of its cells."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.growing_edit import GrowingEdit
from longlist.gui.widgets.labels import OptionalLabel, form, literal, shortened
from longlist.model.list_column import ColumnKind, ListColumn, renamed_choices
from longlist.model.names import counted, folded, tidy_name

_KINDS = {
    ColumnKind.TEXT: "Text",
    ColumnKind.NUMBER: "Number",
    ColumnKind.CHOICE: "Choice: one of a few words",
    ColumnKind.TICK: "Tick: yes or no",
}
_MOST_SUGGESTED = 30  # more different texts than this are hardly choices


class ColumnDialog(FormDialog):
    """`use(column, renamed choices, dialog)` does the work of `submit`. A new column has no uid."""

    def __init__(
        self,
        parent: QWidget,
        column: ListColumn,
        cells: Counter[str],
        use: Callable[[ListColumn, Mapping[str, str], FormDialog], None],
    ) -> None:
        super().__init__(parent, "Edit column" if column.uid else "Add a column")
        self._column, self._cells, self._use = column, cells, use
        self.name = QLineEdit(column.name, placeholderText="Such as Dataset, Accuracy or Code released")
        self.name.setMinimumWidth(self.fontMetrics().averageCharWidth() * 48)
        self.kind = QComboBox()
        self.kind.addItems(list(_KINDS.values()))
        self.kind.setCurrentText(_KINDS[column.kind])
        self.choices = GrowingEdit("Choices", "One on each line, in the order to sort them by", 6)
        self.choices.limit_height(7 * self.fontMetrics().lineSpacing())
        suggested = sorted(cells, key=folded) if len(cells) <= _MOST_SUGGESTED else []
        self.choices.setPlainText("\n".join(column.choices or suggested))
        self.renames, self.misfits = QCheckBox(), OptionalLabel("muted")
        self.renames.setChecked(True)
        self._form = form({"&Name": self.name, "&Kind": self.kind, "C&hoices": self.choices})
        self.show_fields("Save" if column.uid else "Add", self._form, self.renames, self.misfits)
        for signal in (self.kind.currentIndexChanged, self.choices.textChanged, self.renames.toggled):
            signal.connect(self._show_effects)
        self._show_effects()
        self.name.selectAll()
        self.name.setFocus()

    def submit(self) -> None:
        self._use(
            replace(self._changed(), name=tidy_name(self.name.text(), "column")), self._followed(), self
        )

    def _changed(self) -> ListColumn:
        kind = list(_KINDS)[self.kind.currentIndex()]
        lines = self.choices.text.splitlines() if kind is ColumnKind.CHOICE else []
        choices = tuple(" ".join(line.split()) for line in lines if line.strip())
        return replace(self._column, kind=kind, choices=choices)

    def _renamed(self) -> dict[str, str]:
        """Of the choices that a cell has."""
        renamed = renamed_choices(self._column.choices, self._changed().choices)
        return {old: new for old, new in renamed.items() if old in self._cells}

    def _followed(self) -> dict[str, str]:
        return self._renamed() if self.renames.isChecked() else {}

    def _show_effects(self) -> None:
        changed, renamed, followed = self._changed(), self._renamed(), self._followed()
        self._form.setRowVisible(self.choices, changed.kind is ColumnKind.CHOICE)
        pairs = [f"“{shortened(old, 16)}” to “{shortened(new, 16)}”" for old, new in renamed.items()]
        more = f", and {len(pairs) - 1} more," if len(pairs) > 1 else ""
        self.renames.setText(f"&Rename {literal(pairs[0])}{more} in the cells too" if pairs else "")
        self.renames.setVisible(bool(pairs))
        misfits = [text for text in self._cells if changed.fitted(followed.get(text, text)) is None]
        count = counted(sum(self._cells[text] for text in misfits), "cell")
        self.misfits.setText(
            f"What does not fit stays as it is written: {count}, such as “{shortened(misfits[0])}”."
            if misfits
            else ""
        )
        if self.isVisible() and (layout := self.layout()):
            layout.activate()
            self.resize(self.width(), layout.totalHeightForWidth(self.width()))
