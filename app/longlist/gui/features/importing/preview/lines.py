"""The table of a list's lines, each with how it was read."""

from collections.abc import Callable, Sequence
from urllib.parse import urlsplit

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QWidget

from longlist.formats.paper_list.lines import LineEdit, ListLine, Role
from longlist.formats.paper_list.records import unused
from longlist.gui.widgets.flat_table import FlatTable, RowsModel
from longlist.gui.widgets.labels import joined
from longlist.gui.widgets.painting import ModelIndex, variant
from longlist.text.author_line import author_line
from longlist.text.plain import to_plain

ROLE_NAMES = {
    Role.PAPER: "Paper",
    Role.SECTION: "Section",
    Role.REMARK: "Remark",
    Role.JOINED: "Joined",
    Role.NAME: "List’s name",
    Role.LEFT_OUT: "Left out",
}
ROLE, TITLE, DETAILS, REMARK = range(1, 5)
_Data = Qt.ItemDataRole


def _title(line: ListLine) -> str:
    if line.role is Role.PAPER:
        citation = line.record.citation
        return to_plain(citation.full_title[:300]) or citation.url or line.text
    return f"↳ {line.text}" if line.role in (Role.REMARK, Role.JOINED) else line.text


def _details(line: ListLine) -> str:
    if line.role is not Role.PAPER:
        return ""
    citation = line.record.citation
    who = author_line(citation.authors, 1)
    return joined(" · ", who, citation.venue_and_year, _site(citation.url or citation.pdf_url))


def _site(address: str) -> str:
    try:
        return urlsplit(address).netloc.removeprefix("www.")
    except ValueError:
        return ""


_COLUMNS: dict[str, Callable[[ListLine], str]] = {
    "Line": lambda line: str(line.line),
    "Read as": lambda line: ROLE_NAMES[line.role] + ("?" if line.doubt else ""),
    "Title": _title,
    "Details": _details,
    "Remark": lambda line: line.record.remark if line.role is Role.PAPER else "",
}


class LinesModel(RowsModel[ListLine]):
    edited = Signal(LineEdit)

    def __init__(self, look: QWidget, doubt_colour: QColor) -> None:
        super().__init__(_COLUMNS)
        self.unused: set[int] = set()
        self._doubt_colour = doubt_colour
        self._muted = look.palette().color(QPalette.ColorRole.PlaceholderText)
        self._bold = variant(look.font(), bold=True)

    def show(self, rows: Sequence[ListLine]) -> None:
        """The selection stays while the number of lines does."""
        self.unused = unused(rows)
        if rows and len(rows) == len(self.rows):
            self.rows = rows
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, REMARK))
        else:
            super().show(rows)

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.column() == TITLE or (
            index.column() == REMARK and self.rows[index.row()].role is Role.PAPER
        ):
            return flags | Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: ModelIndex, role: int = _Data.DisplayRole) -> object:
        if not index.isValid():
            return None
        line, column = self.rows[index.row()], index.column()
        if role == _Data.BackgroundRole:
            return self._doubt_colour if line.doubt else None
        if role == _Data.ForegroundRole:
            is_idle = line.role in (Role.LEFT_OUT, Role.JOINED) or index.row() in self.unused
            return self._muted if is_idle or column not in (TITLE, REMARK) else None
        if role == _Data.FontRole:
            return self._bold if column == TITLE and line.role in (Role.SECTION, Role.NAME) else None
        if role == _Data.EditRole and column == REMARK:
            return line.record.remark
        if role == _Data.EditRole and column == TITLE:
            return line.record.citation.full_title if line.role is Role.PAPER else line.text
        return super().data(index, role)

    def setData(self, index: ModelIndex, value: object, role: int = _Data.EditRole) -> bool:
        text = str(value).strip()
        if text == self.data(index, _Data.EditRole) or not (text or index.column() == REMARK):
            return False
        is_remark = index.column() == REMARK
        self.edited.emit(
            LineEdit(index.row(), remark=text) if is_remark else LineEdit(index.row(), title=text)
        )
        return True


class LinesTable(FlatTable):
    def __init__(self, look: QWidget, doubt_colour: QColor) -> None:
        self.lines = LinesModel(look, doubt_colour)
        super().__init__("Lines of the list", self.lines)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        header, letter = self.horizontalHeader(), self.fontMetrics().averageCharWidth()
        for column, letters in {0: 7, ROLE: 13, DETAILS: 32, REMARK: 26}.items():
            header.resizeSection(column, letters * letter)
        # To paint itself, the header would otherwise ask about every selected row.
        header.setSelectionModel(QItemSelectionModel(self.lines, header))
        header.setSectionsClickable(False)
        header.setSectionResizeMode(TITLE, QHeaderView.ResizeMode.Stretch)

    def edit_column(self, column: int) -> None:
        index = self.lines.index(self.row, column)
        self.setCurrentIndex(index)
        self.edit(index)
