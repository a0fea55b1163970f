"""Choosing among the papers: a selection that survives refreshes, and what keys and clicks do."""

from dataclasses import replace

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QDrag,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractItemView, QTableView

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.panes.papers.columns import STAR
from longlist.gui.panes.papers.view import PapersView
from longlist.gui.panes.typed_cells import Cell, TypedCells
from longlist.gui.shell import Session
from longlist.gui.widgets.painting import chip_width, draw_chip
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted

_Select = QItemSelectionModel.SelectionFlag
_MOST_RANGES = 2000  # Qt merges ranges in quadratic time


class PapersTable(PapersView):
    chosen = Signal()  # the current row or the selection changed
    open_wanted = Signal()  # for the current row
    star_clicked = Signal(int)  # the paper
    fill_wanted = Signal(object, str)  # an EntryField, and its text for all the selected papers
    rows_changing = Signal()  # the model is about to be reset
    rows_changed = Signal()  # it has been, and the selection is back

    def __init__(self, session: Session, browser: Browser, typed: TypedCells, theme: Theme) -> None:
        super().__init__(session, browser, typed, theme)
        self._is_starring = False
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.selectionModel().currentChanged.connect(self._announce)
        browser.arrived.connect(self._show)

    @property
    def current(self) -> Row | None:
        """The row to read, which is always a selected one."""
        number, ranges = self.currentIndex().row(), self._ranges()
        if ranges and not any(first <= number <= last for first, last in ranges):
            number = ranges[0][0]
        return self.rows[number] if ranges and number < len(self.rows) else None

    @property
    def current_cell(self) -> Cell | None:
        """If the keyboard is in one that can be edited."""
        index = self.currentIndex()
        cell = None if self.isColumnHidden(index.column()) else self.papers.cell_at(index)
        return cell if cell and cell.paper == self.current else None

    @property
    def is_editing(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def selected(self) -> list[Row]:
        """In the order shown. It reads ranges: `selectedRows` takes seconds in a large library."""
        return [row for first, last in self._ranges() for row in self.rows[first : last + 1]]

    def selected_count(self) -> int:
        if self.papers.listing.place.is_arranged:
            return len(papers_among(self.selected()))
        return sum(last - first + 1 for first, last in self._ranges())

    def step(self, by: int) -> None:
        if self.rows:
            here = self.currentIndex()
            self.go_to(min(max(here.row() + by, 0), len(self.rows) - 1), max(here.column(), 0))

    def go_to(self, number: int, section: int = 0) -> None:
        self.selectionModel().setCurrentIndex(
            self.papers.index(number, section), _Select.ClearAndSelect | _Select.Rows
        )
        self.scrollTo(self.currentIndex())

    def go_to_cell(self, index: QModelIndex) -> None:
        self.go_to(index.row(), index.column())
        QTableView.scrollTo(self, index)  # which does scroll sideways

    def _show(self, wanted: Row | None) -> None:
        """Unless a row is wanted, a place keeps its selection and, in the same order, its scrolling."""
        new, old = self._browser.listing, self.papers.listing
        unsorted = replace(new.place, order=old.place.order, is_reversed=old.place.is_reversed)
        stays = unsorted == old.place and not wanted
        current, number, top = self.current, self.currentIndex().row(), self.rowAt(0)
        scroll_value = self.verticalScrollBar().value()
        was_reset, column = (
            self.papers.is_reset_by(new),
            self.papers.columns[max(self.currentIndex().column(), 0)],
        )
        selected = set(self.selected()) if stays and was_reset else set()
        anchor, offset = (old.rows[top], self.rowViewportPosition(top)) if top >= 0 else (None, 0)
        was_visible = self._is_in_view(number)
        if was_reset or not stays:
            self.rows_changing.emit()
        self.papers.show(new, resets=was_reset)
        self._lay_out()
        if new.rows and stays and current and was_reset:
            section = next((n for n, each in enumerate(self.papers.columns) if each.name == column.name), 0)
            self._restore(selected, self._number_of(current, min(number, len(new.rows) - 1)), section)
            scrolled = self.verticalHeader().sectionPosition(self._number_of(anchor, top)) - offset
            is_rearranged = len(new.papers) == len(old.papers) or not top
            self.verticalScrollBar().setValue(scroll_value if is_rearranged else scrolled)
            if new.place != old.place:
                self.scrollToTop()  # who sorts wants to see what comes first
            elif was_visible:
                self.scrollTo(self.currentIndex())
        elif new.rows and not (stays and current):
            self.updateGeometries()
            if new.place != old.place:
                self.scrollToTop()
            first_paper = next((n for n, row in enumerate(new.rows) if not isinstance(row, SectionRow)), 0)
            self.go_to(self._number_of(wanted, first_paper))
            if wanted:
                self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)
        self._announce()
        self.rows_changed.emit()

    def _number_of(self, row: Row | None, otherwise: int) -> int:
        try:
            return otherwise if row is None else self.rows.index(row)
        except ValueError:
            return otherwise

    def _restore(self, selected: set[Row], current: int, section: int) -> None:
        ranges: list[list[int]] = []
        if len(selected) > 1:
            for number in [number for number, row in enumerate(self.rows) if row in selected]:
                if ranges and ranges[-1][1] == number - 1:
                    ranges[-1][1] = number
                else:
                    ranges.append([number, number])
        selection = QItemSelection()
        for first, last in ranges if 0 < len(ranges) <= _MOST_RANGES else [[current, current]]:
            selection.select(
                self.papers.index(first, 0), self.papers.index(last, len(self.papers.columns) - 1)
            )
        self._set_current_quietly(current, section)
        self.selectionModel().select(selection, _Select.ClearAndSelect)
        self.updateGeometries()

    def _announce(self) -> None:
        self._browser.current = self.current
        self.chosen.emit()

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and Qt's search would read every row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.open_wanted.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.rows:
            self._go_to_end(event)
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
                QTableView.scrollTo(self, self.currentIndex())  # which does scroll sideways

    def _go_to_end(self, event: QKeyEvent) -> None:
        """Qt's Home and End would stay in the row."""
        start = max(self.currentIndex().row(), 0)
        end = 0 if event.key() == Qt.Key.Key_Home else len(self.rows) - 1
        self.go_to(end)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            stretch = QItemSelection(*(self.papers.index(number, 0) for number in sorted((start, end))))
            self.selectionModel().select(stretch, _Select.ClearAndSelect | _Select.Rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        paper = self._star_under(event)
        self._is_starring = paper is not None  # a click on a star leaves the selection alone
        if paper is not None:
            self.star_clicked.emit(paper)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._is_starring:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_starring:
            super().mouseReleaseEvent(event)
        self._is_starring = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        number = self.rowAt(event.position().toPoint().y())
        if number < 0 or self._star_under(event) is not None or not _is_plain_click(event):
            self.mousePressEvent(event)
        elif not isinstance(self.rows[number], SectionRow):
            self.go_to(number)
            self.open_wanted.emit()

    def _star_under(self, event: QMouseEvent) -> int | None:
        index = self.indexAt(event.position().toPoint())
        if not (_is_plain_click(event) and index.isValid() and self.papers.columns[index.column()] is STAR):
            return None
        row = self.rows[index.row()]
        return None if isinstance(row, SectionRow) else row

    def selectedIndexes(self) -> list[QModelIndex]:
        # Qt asks for these only to see whether a drag may begin.
        return [self.currentIndex()] if self.current else []

    def startDrag(self, actions: Qt.DropAction) -> None:
        dragged, drag = DraggedRows(self.selected()), QDrag(self)
        text = counted(len(dragged.papers)) if dragged.papers else "Section"
        picture = QPixmap(chip_width(text, self.font()) + 2, self.fontMetrics().height() + 8)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            tint = self._theme.colour("on_accent"), self._theme.colour("accent")
            draw_chip(painter, picture.rect(), text, self.font(), tint)
        drag.setMimeData(dragged)
        drag.setPixmap(picture)
        drag.exec(Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, Qt.DropAction.CopyAction)


def _is_plain_click(event: QMouseEvent) -> bool:
    return event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
