"""The dialogs that add sections, and that edit one."""

from collections.abc import Callable
from datetime import date, timedelta

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from longlist.gui.panes.listing import SectionRow
from longlist.gui.widgets.dates import DayField, WeeksField
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.growing_edit import GrowingEdit
from longlist.gui.widgets.labels import OptionalLabel, form, label, shortened
from longlist.gui.widgets.theme import Theme
from longlist.model.errors import InputError
from longlist.model.names import counted, tidy_name
from longlist.model.plan import weekly
from longlist.model.reading_list import section_series
from longlist.text.days import day_in_words

_MOST = 16  # the weeks of a term


class AddSectionsDialog(FormDialog):
    """`use(names, start, weeks, dialog)` does the work of `submit`."""

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        name: str,
        advice: str,
        use: Callable[[list[str], date | None, int, FormDialog], None],
    ) -> None:
        super().__init__(parent, "Add sections")
        self._use = use
        self.name, self.count = QLineEdit(name), QComboBox(maxVisibleItems=_MOST)
        self.count.addItems([counted(number, "section") for number in range(1, _MOST + 1)])
        self.name.setMinimumWidth(self.fontMetrics().averageCharWidth() * 44)
        self.start, self.every, self.preview = DayField(theme), WeeksField(), OptionalLabel("")
        self.preview.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        fields = {"&Name": self.name, "&How many": self.count, "First &date": self.start, "&Then": self.every}
        self.show_fields("Add", form(fields), self.preview, label(advice, "muted", wrap=True))
        for signal in (self.name.textChanged, self.start.changed):
            signal.connect(self._show_names)
        for box in (self.count, self.every):
            box.currentIndexChanged.connect(self._show_names)
        self._show_names()
        self.name.selectAll()
        self.name.setFocus()

    def go_on_from(self, days: list[date]) -> None:
        """Suggest the rhythm of the sections that are there."""
        weeks, rest = divmod((days[-1] - days[-2]).days, 7) if len(days) > 1 else (1, 0)
        if not rest and 0 < weeks <= self.every.count():
            self.every.setCurrentIndex(weeks - 1)
        if days[-1] < date.max - timedelta(weeks=self.every.weeks):
            self.start.set_day(days[-1] + timedelta(weeks=self.every.weeks))

    def submit(self) -> None:
        names = section_series(tidy_name(self.name.text(), "section"), self.count.currentIndex() + 1)
        self._use(names, self.start.day(), self.every.weeks, self)

    def _show_names(self) -> None:
        first, start = " ".join(self.name.text().split()), self.start.day_so_far()
        names = [f"“{shortened(name, 20)}”" for name in section_series(first, self.count.currentIndex() + 1)]
        self.every.setEnabled(start is not None and len(names) > 1)
        try:
            for number, day in enumerate(weekly(start, self.every.weeks, len(names)) if start else ()):
                names[number] += f" on {day_in_words(day)}"
        except InputError as error:
            self.preview.setText(str(error))
            return
        made = names[0] if len(names) == 1 else f"{len(names)} sections, {names[0]} to {names[-1]}"
        self.preview.setText(f"Adds {made}." if first else "Type a name.")


class SectionDialog(FormDialog):
    """`use(name, day, description, dialog)` does the work of `submit`."""

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        section: SectionRow,
        use: Callable[[str, date | None, str, FormDialog], None],
    ) -> None:
        super().__init__(parent, "Edit section")
        self._use = use
        self.name, self.day = QLineEdit(maxLength=1 << 24), DayField(theme, section.day)
        self.name.setText(section.name)
        self.name.setMinimumWidth(self.fontMetrics().averageCharWidth() * 52)
        self.description = GrowingEdit(
            "Description", "For the list’s readers: the topic, the room, what to prepare", 6
        )
        self.description.limit_height(7 * self.fontMetrics().lineSpacing())
        self.description.setPlainText(section.description)
        self.show_fields(
            "Save", form({"&Name": self.name, "&Date": self.day, "D&escription": self.description})
        )
        self.name.selectAll()
        self.name.setFocus()

    def submit(self) -> None:
        self._use(tidy_name(self.name.text(), "section"), self.day.day(), self.description.text, self)
