"""The table of papers: selection that survives refreshes, and ordering by drag."""

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    Qt,
    Signal,
    SignalInstance,
)
from PySide6.QtGui import (
    QDrag,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.panes.papers.delegate import PaperDelegate, row_height
from longlist.gui.panes.papers.dropping import DropTable
from longlist.gui.panes.papers.headings import heading_height
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.shell import Session
from longlist.gui.widgets.layouts import styled
from longlist.gui.widgets.painting import chip_width, draw_chip
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted

_Select = QItemSelectionModel.SelectionFlag
_MOST_RANGES = 2000  # Qt merges ranges in quadratic time


class PapersTable(DropTable):
    chosen = Signal()  # the current row or the selection changed
    copy_wanted = Signal()  # not a shortcut of the window, where it would take Ctrl+C from selected text
    heading_clicked = Signal(object, QPoint)  # the SectionRow, and where in the area that it was painted in
    heading_double_clicked = Signal(object, QPoint)

    def __init__(self, session: Session, browser: Browser, theme: Theme) -> None:
        super().__init__(PapersModel(session), theme)
        self._browser = browser
        self._headings: list[int] = []
        styled(self, "bare").setAccessibleName("Papers")
        self.setItemDelegate(PaperDelegate(self, self.papers, theme))
        for header, mode in (
            (self.horizontalHeader(), QHeaderView.ResizeMode.Stretch),
            (self.verticalHeader(), QHeaderView.ResizeMode.Fixed),
        ):
            header.hide()
            header.setHighlightSections(False)
            header.setSectionResizeMode(mode)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.selectionModel().currentChanged.connect(self._announce)
        browser.arrived.connect(self._show)
        theme.changed.connect(self._size_rows)
        self._size_rows()

    @property
    def current(self) -> Row | None:
        """The row to read, which is always a selected one."""
        number, ranges = self.currentIndex().row(), self._ranges()
        if ranges and not any(first <= number <= last for first, last in ranges):
            number = ranges[0][0]
        return self.rows[number] if ranges and number < len(self.rows) else None

    def selected(self) -> list[Row]:
        """In the order shown. It reads ranges: `selectedRows` takes seconds in a large library."""
        return [row for first, last in self._ranges() for row in self.rows[first : last + 1]]

    def selected_count(self) -> int:
        if self.papers.listing.place.is_arranged:
            return len(papers_among(self.selected()))
        return sum(last - first + 1 for first, last in self._ranges())

    def step(self, by: int) -> None:
        if self.rows:
            self.go_to(min(max(self.currentIndex().row() + by, 0), len(self.rows) - 1))

    def go_to(self, number: int) -> None:
        self.selectionModel().setCurrentIndex(self.papers.index(number), _Select.ClearAndSelect)
        self.scrollTo(self.currentIndex())

    def _ranges(self) -> list[tuple[int, int]]:
        selection = self.selectionModel().selection()
        return sorted((selection.at(n).top(), selection.at(n).bottom()) for n in range(selection.count()))

    def _show(self, wanted: Row | None) -> None:
        """Keeps the selection and the scroll position if the place is the same and no row is wanted."""
        new, old = self._browser.listing, self.papers.listing
        stays = new.place == old.place and not wanted
        current, number, top = self.current, self.currentIndex().row(), self.rowAt(0)
        scroll_value = self.verticalScrollBar().value()
        selected = set(self.selected()) if stays and new.rows != old.rows else set()
        anchor, offset = (old.rows[top], self.rowViewportPosition(top)) if top >= 0 else (None, 0)
        was_visible = self.viewport().rect().intersects(self.visualRect(self.currentIndex()))
        was_reset = self.papers.show(new)
        self._size_rows()
        if new.rows and stays and current and was_reset:
            self._restore(selected, self._number_of(current, min(number, len(new.rows) - 1)))
            scrolled = self.verticalHeader().sectionPosition(self._number_of(anchor, top)) - offset
            is_rearranged = len(new.papers) == len(old.papers) or not top
            self.verticalScrollBar().setValue(scroll_value if is_rearranged else scrolled)
            if was_visible:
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

    def _number_of(self, row: Row | None, otherwise: int) -> int:
        try:
            return otherwise if row is None else self.rows.index(row)
        except ValueError:
            return otherwise

    def _restore(self, selected: set[Row], current: int) -> None:
        ranges: list[list[int]] = []
        if len(selected) > 1:
            for number in [number for number, row in enumerate(self.rows) if row in selected]:
                if ranges and ranges[-1][1] == number - 1:
                    ranges[-1][1] = number
                else:
                    ranges.append([number, number])
        selection = QItemSelection()
        for first, last in ranges if 0 < len(ranges) <= _MOST_RANGES else [[current, current]]:
            selection.select(self.papers.index(first), self.papers.index(last))
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(self.papers.index(current), _Select.NoUpdate)
        self.selectionModel().select(selection, _Select.ClearAndSelect)
        self.setAutoScroll(True)
        self.updateGeometries()

    def _size_rows(self) -> None:
        header, height = self.verticalHeader(), row_height(self.font())
        if header.defaultSectionSize() != height:
            header.setMinimumSectionSize(1)
            header.setDefaultSectionSize(height)
        # A row keeps its height through a reset, whatever it comes to hold.
        for number in self._headings:
            self.setRowHeight(number, height)
        rows = self.rows if self.papers.listing.place.is_arranged else ()
        self._headings = [number for number, row in enumerate(rows) if isinstance(row, SectionRow)]
        for number in self._headings:
            self.setRowHeight(number, heading_height(self.font()))

    def _announce(self) -> None:
        self._browser.current = self.current
        self.chosen.emit()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height() * 2)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and Qt's search would read every row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
            return
        # With one column, Qt's Home and End would stay in the row.
        if event.key() not in (Qt.Key.Key_Home, Qt.Key.Key_End) or not self.rows:
            super().keyPressEvent(event)
            return
        start = max(self.currentIndex().row(), 0)
        end = 0 if event.key() == Qt.Key.Key_Home else len(self.rows) - 1
        self.go_to(end)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            stretch = QItemSelection(*map(self.papers.index, sorted((start, end))))
            self.selectionModel().select(stretch, _Select.ClearAndSelect)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._tell_of_heading(self.heading_clicked, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._tell_of_heading(self.heading_double_clicked, event)

    def _tell_of_heading(self, signal: SignalInstance, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        number = self.rowAt(point.y())
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain and number >= 0 and isinstance(self.rows[number], SectionRow):
            signal.emit(self.rows[number], point - QPoint(0, self.rowViewportPosition(number)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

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
