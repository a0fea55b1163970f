"""The table's model: an array of ids, and a bounded cache of the rows that were looked at."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, QTimer

from longlist.gui.panes.listing import Listing, SectionRow, papers_among
from longlist.gui.panes.papers.badges import has_pdf
from longlist.gui.panes.papers.columns import COLUMNS, NUMBER, STAR, TITLE, Column, field_column
from longlist.gui.panes.rows import PaperRow, one_line
from longlist.gui.panes.typed_cells import Cell, TypedCells
from longlist.gui.shell.session import RETRY_MILLISECONDS, Session
from longlist.gui.widgets.labels import joined, shortened, tooltip
from longlist.gui.widgets.painting import ModelIndex
from longlist.gui.widgets.timers import single_shot
from longlist.library.organising.entry_fields import PRESENTER, PRIORITY, EntryField
from longlist.library.searching import browsing
from longlist.model.change import Change
from longlist.model.errors import LonglistError
from longlist.model.paper import Paper

_CACHED = 600
_NEARBY = 16  # rows read on either side of one that is missing
_ROOT = QModelIndex()
_TOOLTIP = 1000  # characters
_Role = Qt.ItemDataRole
_TEXT_ROLES = frozenset((_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole))
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_EDITABLE = _FLAGS | Qt.ItemFlag.ItemIsEditable


class PapersModel(QAbstractTableModel):
    def __init__(self, session: Session, typed: TypedCells) -> None:
        super().__init__()
        self.typed = typed
        self.listing = Listing()
        self.columns: Sequence[Column] = COLUMNS
        self._session = session
        self._papers: dict[int, tuple[Paper, Sequence[str]]] = {}  # with the names of its lists
        self._rows: dict[int, PaperRow] = {}
        self._retry = single_shot(self, self._repaint, RETRY_MILLISECONDS)
        session.changed.connect(self._notice)
        session.seen.connect(self._forget)
        typed.settled.connect(self._show_typed)

    def is_reset_by(self, listing: Listing) -> bool:
        return listing.rows != self.listing.rows or _own_fields(listing) != _own_fields(self.listing)

    def show(self, listing: Listing, *, resets: bool) -> None:
        """`resets` is what `is_reset_by` said."""
        self._rows.clear()
        if not resets:
            self.listing = listing
            self._repaint()
            return
        self.beginResetModel()
        if _own_fields(listing) != _own_fields(self.listing):
            self.columns = (*COLUMNS, *map(field_column, _own_fields(listing)))
        self.listing = listing
        self.endResetModel()

    def cell_at(self, index: ModelIndex) -> Cell | None:
        """None unless it can be edited."""
        if not (index.isValid() and (field := self.columns[index.column()].field)):
            return None
        row, list_id = self.listing.rows[index.row()], self.listing.place.list_id
        return (
            Cell(list_id, row, field)
            if list_id and isinstance(row, int) and row in self.listing.entries
            else None
        )

    def text_of(self, cell: Cell) -> str:
        typed = self.typed.ahead_of_listing(cell.list_id, cell.paper).get(cell.field.key)
        return typed.text if typed else cell.field.text(self.listing.entries[cell.paper])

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
        entry, place = self.listing.entries.get(wanted), self.listing.numbers.get(wanted, 0)
        typed = self.typed.ahead_of_listing(self.listing.place.list_id, wanted)
        self._rows[wanted] = PaperRow(paper, self.listing.found, entry, lists, place, typed)
        return self._rows[wanted]

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.rows)

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _EDITABLE if self.cell_at(index) else _FLAGS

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
        more = ", right-click to edit" if column.field and column.field.is_own else ""
        return tooltip(f"{name}: click to sort, drag to move{more}") if role == _Role.ToolTipRole else name

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> str | None:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        column = self.columns[index.column()]
        if isinstance(section := self.listing.rows[index.row()], SectionRow):
            if role == _Role.AccessibleTextRole:
                state = "folded" if section.is_folded else "unfolded"
                facts = *section.facts(self.listing.today), "next" if section.is_next else ""
                return joined(", ", section.name, *facts, state, section.description)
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

    def _show_typed(self) -> None:
        self._rows.clear()
        self._repaint()

    def _repaint(self) -> None:
        if self.listing.rows:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))


def _own_fields(listing: Listing) -> list[EntryField]:
    return [field for field in listing.fields if field.is_own]


def _spoken(row: PaperRow) -> str:
    """What a screen reader says for a whole paper."""
    paper = row.paper
    marks = "new" if paper.is_new else "", "starred" if paper.starred else "", paper.status
    tags = (tag.name for tag in paper.own_tags)
    pdf = "has a PDF" if has_pdf(paper) else ""
    plan = row.cell(PRIORITY).lower(), row.cell(PRESENTER) and f"presented by {row.cell(PRESENTER)}"
    return joined(", ", row.title, row.byline, row.guess_mark.lower(), *marks, pdf, *tags, *plan)
