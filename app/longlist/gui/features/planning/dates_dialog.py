"""Asks how to date a list's sections, and shows the dates that they would get."""

from collections.abc import Callable, Sequence
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from longlist.gui.widgets.dates import DayField, WeeksField
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import form, shortened
from longlist.gui.widgets.theme import Theme
from longlist.model.errors import InputError
from longlist.model.plan import weekly
from longlist.model.reading_list import Group
from longlist.text.days import day_in_words


class DatesDialog(FormDialog):
    """`use(first, start, weeks, dialog)` does the work of `submit`. `first` counts the sections from 0."""

    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        sections: Sequence[Group],
        first: int,
        use: Callable[[int, date, int, FormDialog], None],
    ) -> None:
        super().__init__(parent, "Fill in dates")
        self._sections, self._use = sections, use
        self.first, self.start, self.every = QComboBox(), DayField(theme, sections[first].date), WeeksField()
        self.first.addItems([shortened(section.name, 50) for section in sections])
        self.first.setCurrentIndex(first)
        self.preview = QTreeWidget()
        self.preview.setRootIsDecorated(False)
        self.preview.setAccessibleName("The dates")
        self.preview.setHeaderLabels(["Section", "New date", "Replaces"])
        self.preview.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.preview.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.preview.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.preview.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.preview.header().setStretchLastSection(False)
        self.preview.setStyleSheet("QTreeView::item { padding: 2px 6px; }")
        self.preview.setMinimumWidth(self.fontMetrics().averageCharWidth() * 72)
        fields = form({"&From section": self.first, "Its &date": self.start, "&Then": self.every})
        self.show_fields("Fill in", fields, self.preview)
        for signal in (self.first.currentIndexChanged, self.start.changed, self.every.currentIndexChanged):
            signal.connect(self._show_dates)
        self._show_dates()
        self.start.setFocus()
        self.start.line.selectAll()

    def submit(self) -> None:
        if not (start := self.start.day()):
            raise InputError("Give the date of the first section.")
        self._use(self.first.currentIndex(), start, self.every.weeks, self)

    def _show_dates(self) -> None:
        sections, start = self._sections[self.first.currentIndex() :], self.start.day_so_far()
        self.problem.setText("")
        try:
            days = weekly(start, self.every.weeks, len(sections)) if start else []
        except InputError as error:
            days = []
            self.refuse(error)
        self.preview.clear()
        for number, section in enumerate(sections):
            new = days[number] if days else None
            old = section.date if section.date != new else None
            texts = [section.name, *(day_in_words(day) if day else "" for day in (new, old))]
            self.preview.addTopLevelItem(QTreeWidgetItem(texts))
