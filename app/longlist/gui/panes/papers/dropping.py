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
        self._hovering: tuple[list[Row], int] | None = None  # the rows being dragged, and how far down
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
        self._hovering = _rows_and_height(event)
        event.setAccepted(self._hovering is not None and self._is_welcome(*self._hovering))
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._hovering = None

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        if (dropped := _rows_and_height(event)) and self._is_welcome(*dropped):
            event.accept()
            self.rows_dropped.emit(dropped[0], self._landing_of(*dropped))

    def _is_welcome(self, rows: list[Row], y: int) -> bool:
        """A sorted or searched list takes the drop too, so that the user can be told why nothing moves."""
        place = self.papers.listing.place
        return self._landing_of(rows, y) is not None if place.is_arranged else place.list_id is not None

    def _landing_of(self, rows: list[Row], y: int) -> Landing | None:
        listing = self.papers.listing
        if not (listing.place.is_arranged and self.rows):
            return None
        if sections_meant(listing, rows):
            return self._between_sections(y)
        if not any(row in listing.entries for row in rows):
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

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if self._hovering:
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        # Found anew each time, because the rows scroll under a pointer that rests near an edge.
        if not (landing := self._hovering and self._landing_of(*self._hovering)):
            return
        y, width, colour = self._top_of(landing.number), self.viewport().width(), self._theme.colour("accent")
        with QPainter(self.viewport()) as painter:
            if landing.is_into:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colour, 2))
                painter.drawRoundedRect(QRectF(4, y + 2, width - 8, self.rowHeight(landing.number) - 4), 6, 6)
            else:
                painter.fillRect(8, max(y - 2, 0), width - 16, 3, colour)


def _rows_and_height(event: QDropEvent) -> tuple[list[Row], int] | None:
    dragged = event.mimeData()
    return (dragged.rows, event.position().toPoint().y()) if isinstance(dragged, DraggedRows) else None
