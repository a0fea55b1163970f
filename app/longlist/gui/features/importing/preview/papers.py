"""The table of the papers that a file would give."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from longlist.gui.widgets.flat_table import FlatTable, RowsModel
from longlist.gui.widgets.painting import ModelIndex
from longlist.library.importing.previewing import may_continue
from longlist.model.record import Record
from longlist.text.author_line import author_line
from longlist.text.plain import to_plain

_COLUMNS: dict[str, Callable[[Record], str]] = {
    "Line": lambda record: str(record.line or ""),
    "Section": lambda record: record.section,
    "Title": lambda record: to_plain(record.citation.full_title[:300]),
    "Authors": lambda record: author_line(record.citation.authors, 10, et_al=False),
    "Venue": lambda record: record.citation.venue_and_year,
    "Abstract": lambda record: record.abstract,
}


class RecordsModel(RowsModel[Record]):
    def __init__(self, doubt_colour: QColor) -> None:
        super().__init__(_COLUMNS)
        self.marks_doubts = False
        self._doubt_colour = doubt_colour

    def is_doubtful(self, row: int) -> bool:
        return self.marks_doubts and may_continue(self.rows, row)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        value = super().data(index, role)
        if index.isValid() and self.is_doubtful(index.row()):
            if role == Qt.ItemDataRole.BackgroundRole:
                return self._doubt_colour
            if value and index.column() == len(_COLUMNS) - 1:
                return f"↳ {value}"
        return value


class RecordsTable(FlatTable):
    def __init__(self, doubt_colour: QColor) -> None:
        self.papers = RecordsModel(doubt_colour)
        super().__init__("Papers in the file", self.papers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)

    def show_papers(self, records: Sequence[Record], row: int, *, marks_doubts: bool) -> None:
        scrolled = self.verticalScrollBar().value()
        self.papers.marks_doubts = marks_doubts
        self.papers.show(records)
        header, letter = self.horizontalHeader(), self.fontMetrics().averageCharWidth()
        is_filled = (
            True,
            any(record.section for record in records),
            any(record.citation.title for record in records),
            any(record.citation.authors for record in records),
            any(record.citation.venue_and_year for record in records),
            any(record.abstract for record in records) or not records,
        )
        is_mostly_titled = sum(bool(record.citation.title) for record in records) * 2 > len(records)
        for column, letters in enumerate((8, 20, 0 if is_mostly_titled else 20, 22, 16, 0)):
            self.setColumnHidden(column, not is_filled[column])
            if letters:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Interactive)
                header.resizeSection(column, letters * letter)
            else:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.verticalScrollBar().setValue(scrolled)
        self.go_to(row)
