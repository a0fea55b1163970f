"""The table's model: an array of ids, and a bounded cache of the rows that were looked at."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, QTimer

from longlist.gui.panes.listing import Listing, SectionRow, papers_among
from longlist.gui.panes.papers.badges import has_pdf
from longlist.gui.panes.papers.columns import COLUMNS, NUMBER, STAR, TITLE, Column
from longlist.gui.panes.rows import PaperRow, one_line
from longlist.gui.shell.session import RETRY_MILLISECONDS, Session
from longlist.gui.widgets.labels import joined, shortened, tooltip
from longlist.gui.widgets.painting import ModelIndex
from longlist.gui.widgets.timers import single_shot
from longlist.library.searching import browsing
from longlist.model.change import Change
from longlist.model.errors import LonglistError
from longlist.model.names import counted
from longlist.model.paper import Paper

_CACHED = 600
_NEARBY = 16  # rows read on either side of one that is missing
_ROOT = QModelIndex()
_TOOLTIP = 1000  # characters
_Role = Qt.ItemDataRole
_TEXT_ROLES = frozenset((_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole))
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class PapersModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.listing = Listing()
        self.columns: Sequence[Column] = COLUMNS
        self._session = session
        self._papers: dict[int, tuple[Paper, Sequence[str]]] = {}  # with the names of its lists
        self._rows: dict[int, PaperRow] = {}
        self._retry = single_shot(self, self._repaint, RETRY_MILLISECONDS)
        session.changed.connect(self._notice)
        session.seen.connect(self._forget)

    def show(self, listing: Listing) -> bool:
        """Returns whether the rows are other ones, so that the model was reset."""
        self._rows.clear()
        if listing.rows == self.listing.rows:
            self.listing = listing
            self._repaint()
            return False
        self.beginResetModel()
        self.listing = listing
        self.endResetModel()
        return True

    def row(self, number: int) -> PaperRow | None:
        """None for a section's heading, and for a paper that has just been deleted or cannot be read yet."""
        wanted = self.listing.rows[number]
        if isinstance(wanted, SectionRow):
            return None
        if wanted in self._rows:
            return self._rows[wanted]
        if wanted not in self._papers:
            self._read(number)
        if wanted not in self._papers:
            return None
        paper, lists = self._papers[wanted]
        entry = self.listing.entries.get(wanted)
        remark = entry.text if entry else ""
        place = self.listing.numbers.get(wanted, 0)
        self._rows[wanted] = PaperRow(paper, self.listing.found, remark, lists, place)
        return self._rows[wanted]

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.rows)

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        if (
            role not in _TEXT_ROLES
            or orientation != Qt.Orientation.Horizontal
            or not 0 <= section < len(self.columns)
        ):
            return None
        column = self.columns[section]
        name = "Place in the list" if column is NUMBER and role != _Role.DisplayRole else column.title
        return f"{name}: click to sort, drag to move" if role == _Role.ToolTipRole else name

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> str | None:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        column = self.columns[index.column()]
        if isinstance(section := self.listing.rows[index.row()], SectionRow):
            if role == _Role.AccessibleTextRole:
                state = "folded" if section.is_folded else "unfolded"
                return joined(", ", section.name, counted(section.size), state)
            return section.name if column is TITLE and role == _Role.DisplayRole else ""
        if (row := self.row(index.row())) is None:
            return ""
        if role == _Role.DisplayRole:
            return one_line(column.text(row))
        whole = (column.full_text or column.text)(row)
        if role == _Role.AccessibleTextRole:
            return _spoken(row) if column is TITLE else whole
        if column is STAR:
            return "Remove the star" if row.paper.starred else "Star this paper"
        return tooltip(shortened(whole, _TOOLTIP))

    def _read(self, number: int) -> None:
        if not self._session.can_read():
            self._retry.start()
            return
        if len(self._papers) > _CACHED:
            self._papers.clear()
            self._rows.clear()
        nearby = self.listing.rows[max(number - _NEARBY, 0) : number + _NEARBY]
        missing = [paper for paper in papers_among(nearby) if paper not in self._papers]
        try:
            loaded = browsing.load(self._session.library, missing)
            lists = browsing.list_names(self._session.library, missing)
        except LonglistError as error:
            # Not at once: this runs while the table is painted.
            QTimer.singleShot(0, self, partial(self._session.report, error))
            return
        self._papers.update((paper.id, (paper, lists.get(paper.id, ()))) for paper in loaded)

    def _notice(self, change: Change) -> None:
        self._forget(list(filter(change.concerns, self._papers)))

    def _forget(self, papers: Sequence[int]) -> None:
        for paper in papers:
            self._papers.pop(paper, None)
            self._rows.pop(paper, None)
        self._repaint()

    def _repaint(self) -> None:
        if self.listing.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))


def _spoken(row: PaperRow) -> str:
    """What a screen reader says for a whole paper."""
    paper = row.paper
    marks = "new" if paper.is_new else "", "starred" if paper.starred else "", paper.status
    tags = (tag.name for tag in paper.own_tags)
    pdf = "has a PDF" if has_pdf(paper) else ""
    return joined(", ", row.title, row.byline, row.guess_mark.lower(), *marks, pdf, *tags)
