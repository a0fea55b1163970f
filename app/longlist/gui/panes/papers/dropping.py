"""Dropping rows between other rows or onto a heading, to put a list in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractItemView, QTableView

from longlist.gui.panes.dragging import DraggedRows, sections_meant
from longlist.gui.panes.listing import Row, SectionRow
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.widgets.theme import Theme


@dataclass(frozen=True, slots=True)
class Landing:
    """Where dragged rows go: before the row with this number, or into the section that it heads."""

    number: int  # may be that of the row after the last
    is_into: bool = False


class DropTable(QTableView):
    rows_dropped = Signal(object, object)  # the rows and their Landing, or None if the list is not arranged

    def __init__(self, papers: PapersModel, theme: Theme) -> None:
        super().__init__()
        self.papers, self._theme = papers, theme
        self._landing: Landing | None = None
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
        self._landing = self._landing_of(event)
        event.setAccepted(self._is_welcome(event, self._landing))
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._landing = None

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        dragged, landing = event.mimeData(), self._landing_of(event)
        if isinstance(dragged, DraggedRows) and self._is_welcome(event, landing):
            event.accept()
            self.rows_dropped.emit(dragged.rows, landing)

    def _is_welcome(self, event: QDropEvent, landing: Landing | None) -> bool:
        """A sorted or searched list takes the drop too, so that the user can be told why nothing moves."""
        place = self.papers.listing.place
        is_out_of_order = place.list_id is not None and not place.is_arranged
        return landing is not None or (is_out_of_order and isinstance(event.mimeData(), DraggedRows))

    def _landing_of(self, event: QDropEvent) -> Landing | None:
        dragged, listing, y = event.mimeData(), self.papers.listing, event.position().toPoint().y()
        if not (isinstance(dragged, DraggedRows) and listing.place.is_arranged and self.rows):
            return None
        if sections_meant(listing, dragged.rows):
            return self._between_sections(y)
        if not dragged.papers:
            return None
        number = self.rowAt(y) if y < self._top_of(len(self.rows)) else len(self.rows) - 1
        if isinstance(self.rows[number], SectionRow):
            return Landing(number, is_into=True)
        return Landing(number + (2 * y > self._top_of(number) + self._top_of(number + 1)))

    def _between_sections(self, y: int) -> Landing:
        """No section goes below the papers that are not placed yet."""
        headings = [number for number, row in enumerate(self.rows) if isinstance(row, SectionRow)]
        gaps = headings if SectionRow(None) in self.rows else [*headings, len(self.rows)]
        for upper, lower in pairwise(gaps):
            if 2 * y < self._top_of(upper) + self._top_of(lower):
                return Landing(upper)
        return Landing(gaps[-1])

    def _top_of(self, number: int) -> int:
        if number < len(self.rows):
            return self.rowViewportPosition(number)
        return self.rowViewportPosition(len(self.rows) - 1) + self.rowHeight(len(self.rows) - 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (landing := self._landing) is None or not self.rows:
            return
        y, width, colour = self._top_of(landing.number), self.viewport().width(), self._theme.colour("accent")
        with QPainter(self.viewport()) as painter:
            if landing.is_into:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colour, 2))
                painter.drawRoundedRect(QRectF(4, y + 2, width - 8, self.rowHeight(landing.number) - 4), 6, 6)
            else:
                painter.fillRect(8, max(y - 2, 0), width - 16, 3, colour)
