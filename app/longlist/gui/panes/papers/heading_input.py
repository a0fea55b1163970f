"""Tells what a click or a key on a section's heading asks for."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.headings import chevron_area, date_area, first_line, menu_area
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.widgets.labels import joined, shortened, tooltip

_TOGGLING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class HeadingInput(QObject):
    fold_wanted = Signal(object, bool)  # the SectionRow, and whether it is to be folded
    edit_wanted = Signal(object)
    date_wanted = Signal(object)
    menu_wanted = Signal(object, QPoint)  # where on the screen

    def __init__(self, table: PapersTable) -> None:
        super().__init__(table)
        self._table = table
        self._pressed: tuple[SectionRow, QPoint] | None = None
        self._clicked: SectionRow | None = None  # by its name, and as it was before the click
        table.installEventFilter(self)
        table.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._use_key(event)
        if isinstance(event, QContextMenuEvent):
            return self._ask_for_menu(event)
        if isinstance(event, QMouseEvent) and watched is self._table.viewport():
            return self._use_mouse(event)
        if isinstance(event, QHelpEvent) and watched is self._table.viewport():
            return self._explain(event)
        return False

    def _use_key(self, event: QKeyEvent) -> bool:
        row, key = self._table.current, event.key()
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if (
            isinstance(row, SectionRow)
            and is_plain
            and key in (Qt.Key.Key_Left, Qt.Key.Key_Right, *_TOGGLING_KEYS)
        ):
            self.fold_wanted.emit(row, not row.is_folded if key in _TOGGLING_KEYS else key == Qt.Key.Key_Left)
            return True
        return False

    def _use_mouse(self, event: QMouseEvent) -> bool:
        """A heading folds when the button is let go, because a press may begin a drag."""
        if event.button() != Qt.MouseButton.LeftButton:
            return False
        point, clicked = event.position().toPoint(), self._clicked
        pressed, self._pressed, self._clicked = self._pressed, None, None
        if event.type() == QEvent.Type.MouseButtonRelease:
            if pressed and (point - pressed[1]).manhattanLength() < QApplication.startDragDistance():
                self._click(*pressed)
            return False
        is_double = event.type() == QEvent.Type.MouseButtonDblClick
        if is_double and clicked:
            self.fold_wanted.emit(clicked, clicked.is_folded)  # takes back what the first click did
            self.edit_wanted.emit(clicked)
            return True
        row = self._heading_at(point)
        if row and not event.modifiers() and not (is_double and self._is_on_date(row, point)):
            self._pressed = row, point
        return is_double and row is not None

    def _click(self, row: SectionRow, point: QPoint) -> None:
        area = self._first_line_at(point)
        if menu_area(area).contains(point):
            self.menu_wanted.emit(row, self._table.viewport().mapToGlobal(menu_area(area).bottomLeft()))
            return
        if self._is_on_date(row, point):
            self.date_wanted.emit(row)
            return
        if row.entry_id is not None and not chevron_area(area).contains(point):
            self._clicked = row
        self.fold_wanted.emit(row, not row.is_folded)

    def _ask_for_menu(self, event: QContextMenuEvent) -> bool:
        viewport = self._table.viewport()
        point = viewport.mapFromGlobal(event.globalPos())
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            point = self._table.row_area(self._table.currentIndex().row()).center()
        if row := self._heading_at(point):
            self.menu_wanted.emit(row, viewport.mapToGlobal(point))
        return row is not None

    def _explain(self, event: QHelpEvent) -> bool:
        if row := self._heading_at(event.pos()):
            advice = f"Click to {'unfold' if row.is_folded else 'fold'}."
            text = joined("\n", row.name, shortened(row.description, 600), advice)
            if row.entry_id is not None:
                text += " Double-click to edit. Drag to move."
            if menu_area(self._first_line_at(event.pos())).contains(event.pos()):
                text = "Edit this section, and more"
            elif self._is_on_date(row, event.pos()):
                text = "Click to edit the date, the name or the description"
            QToolTip.showText(event.globalPos(), tooltip(text), self._table)
        return row is not None

    def _is_on_date(self, row: SectionRow, point: QPoint) -> bool:
        today = self._table.papers.listing.today
        return date_area(self._first_line_at(point), row, today, self._table.font()).contains(point)

    def _first_line_at(self, point: QPoint) -> QRect:
        return first_line(self._table.row_area(self._table.rowAt(point.y())), self._table.font())

    def _heading_at(self, point: QPoint) -> SectionRow | None:
        number = self._table.rowAt(point.y())
        row = self._table.rows[number] if number >= 0 and point.y() >= 0 else None
        return row if isinstance(row, SectionRow) else None
