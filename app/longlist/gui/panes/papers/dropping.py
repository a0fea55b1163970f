"""Dropping rows between other rows, to put a list in order."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.listing import Row
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.widgets.theme import Theme


class DropTable(QTableView):
    rows_dropped = Signal(object, object)  # the rows, and the Row that they go before or None for the end

    def __init__(self, papers: PapersModel, theme: Theme) -> None:
        super().__init__()
        self.papers, self._theme = papers, theme
        self._drop_before: int | None = None
        self.setModel(papers)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)

    @property
    def rows(self) -> Sequence[Row]:
        return self.papers.listing.rows

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(isinstance(event.mimeData(), DraggedRows))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # scrolls near the edges
        is_welcome = isinstance(event.mimeData(), DraggedRows) and self.papers.listing.place.is_arranged
        self._drop_before = self._gap_at(event.position().toPoint().y()) if is_welcome else None
        event.setAccepted(is_welcome)
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._drop_before = None

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        dragged, gap = event.mimeData(), self._gap_at(event.position().toPoint().y())
        if isinstance(dragged, DraggedRows) and self.papers.listing.place.is_arranged:
            event.accept()
            self.rows_dropped.emit(dragged.rows, self.rows[gap] if gap < len(self.rows) else None)

    def _gap_at(self, y: int) -> int:
        if (number := self.rowAt(y)) < 0:
            return len(self.rows)
        is_in_lower_half = y - self.rowViewportPosition(number) > self.rowHeight(number) // 2
        return number + 1 if is_in_lower_half else number

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop_before is not None and self.rows:
            number = min(self._drop_before, len(self.rows) - 1)
            y = self.rowViewportPosition(number)
            if self._drop_before > number:
                y += self.rowHeight(number)
            with QPainter(self.viewport()) as painter:
                width = self.viewport().width() - 16
                painter.fillRect(8, max(y - 2, 0), width, 3, self._theme.colour("accent"))
