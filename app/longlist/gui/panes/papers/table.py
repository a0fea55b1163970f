"""The papers, as cards or in columns, with a selection that survives refreshes."""

from dataclasses import replace

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QDrag,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyleOptionViewItem, QToolTip

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.panes.papers.cards import CardDelegate, card_height
from longlist.gui.panes.papers.cells import CellDelegate, line_height
from longlist.gui.panes.papers.column_header import ColumnHeader
from longlist.gui.panes.papers.column_layout import ColumnLayouts, view_at
from longlist.gui.panes.papers.columns import STAR
from longlist.gui.panes.papers.dropping import DropTable
from longlist.gui.panes.papers.headings import heading_height, paint_heading
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.shell import Session
from longlist.gui.widgets.layouts import styled
from longlist.gui.widgets.painting import ModelIndex, chip_width, draw_chip, fill_rounded
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted
from longlist.system.settings import Setting

SHOWS_COLUMNS = Setting("table", False)
_Select = QItemSelectionModel.SelectionFlag
# The table paints the selection itself, across its columns.
_STYLE = "QTableView { selection-background-color: transparent; } QTableView::corner { border: none; }"
_MOST_RANGES = 2000  # Qt merges ranges in quadratic time


class PapersTable(DropTable):
    chosen = Signal()  # the current row or the selection changed
    mode_changed = Signal()  # from cards to columns, or back
    open_wanted = Signal()  # for the current row
    star_clicked = Signal(int)  # the paper

    def __init__(self, session: Session, browser: Browser, theme: Theme) -> None:
        super().__init__(PapersModel(session), theme)
        self._browser, self._settings = browser, session.library.settings
        self._headings: list[int] = []
        self._is_starring = False
        self._cards, self._cells = (
            CardDelegate(self, self.papers, theme),
            CellDelegate(self, self.papers, theme),
        )
        self.has_columns = self._settings.get(SHOWS_COLUMNS)
        self.header = ColumnHeader(self.papers, ColumnLayouts(session), theme)
        styled(self, "bare").setAccessibleName("Papers")
        self.setStyleSheet(_STYLE)
        self.setHorizontalHeader(self.header)
        self.verticalHeader().hide()
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.selectionModel().currentChanged.connect(self._announce)
        browser.arrived.connect(self._show)
        browser.counted.connect(self._lay_out)  # a search may have been saved, and so have become a view
        theme.changed.connect(self._lay_out)
        self.header.sort_wanted.connect(browser.sort)
        self.header.sectionResized.connect(lambda: self.viewport().update())
        self._lay_out()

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
        self.selectionModel().setCurrentIndex(
            self.papers.index(number, 0), _Select.ClearAndSelect | _Select.Rows
        )
        self.scrollTo(self.currentIndex())

    def show_columns(self, has_columns: bool) -> None:
        """The current row stays where it is on the screen, or else the top row does."""
        if has_columns == self.has_columns:
            return
        number = self.currentIndex().row()
        anchor = number if (was_visible := self._is_in_view(number)) else self.rowAt(0)
        offset = max(self.rowViewportPosition(anchor), 0) if was_visible else 0
        self.has_columns = has_columns
        self._settings.set(SHOWS_COLUMNS, has_columns)
        self._lay_out()
        self._set_current_quietly(number)
        self.updateGeometries()
        self.verticalScrollBar().setValue(self.verticalHeader().sectionPosition(anchor) - offset)
        if was_visible:
            self.scrollTo(self.currentIndex())
        self.viewport().update()
        self.mode_changed.emit()

    def row_area(self, number: int) -> QRect:
        """Across all that is in view."""
        return QRect(0, self.rowViewportPosition(number), self.viewport().width(), self.rowHeight(number))

    def _is_in_view(self, number: int) -> bool:
        return number >= 0 and self.viewport().rect().intersects(self.row_area(number))

    def _set_current_quietly(self, number: int) -> None:
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(self.papers.index(number, 0), _Select.NoUpdate)
        self.setAutoScroll(True)

    def _ranges(self) -> list[tuple[int, int]]:
        selection = self.selectionModel().selection()
        return sorted((selection.at(n).top(), selection.at(n).bottom()) for n in range(selection.count()))

    def _show(self, wanted: Row | None) -> None:
        """Unless a row is wanted, a place keeps its selection and, in the same order, its scrolling."""
        new, old = self._browser.listing, self.papers.listing
        unsorted = replace(new.place, order=old.place.order, is_reversed=old.place.is_reversed)
        stays = unsorted == old.place and not wanted
        current, number, top = self.current, self.currentIndex().row(), self.rowAt(0)
        scroll_value = self.verticalScrollBar().value()
        selected = set(self.selected()) if stays and new.rows != old.rows else set()
        anchor, offset = (old.rows[top], self.rowViewportPosition(top)) if top >= 0 else (None, 0)
        was_visible = self._is_in_view(number)
        was_reset = self.papers.show(new)
        self._lay_out()
        if new.rows and stays and current and was_reset:
            self._restore(selected, self._number_of(current, min(number, len(new.rows) - 1)))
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
            selection.select(
                self.papers.index(first, 0), self.papers.index(last, len(self.papers.columns) - 1)
            )
        self._set_current_quietly(current)
        self.selectionModel().select(selection, _Select.ClearAndSelect)
        self.updateGeometries()

    def _lay_out(self) -> None:
        delegate = self._cells if self.has_columns else self._cards
        if self.itemDelegate() is not delegate:
            self.setItemDelegate(delegate)
            policy = Qt.ScrollBarPolicy
            self.setHorizontalScrollBarPolicy(
                policy.ScrollBarAsNeeded if self.has_columns else policy.ScrollBarAlwaysOff
            )
        view = view_at(self.papers.listing.place, self._browser.overview)
        self.header.show_view(view, has_columns=self.has_columns)
        self._size_rows()

    def _size_rows(self) -> None:
        header = self.verticalHeader()
        height = line_height(self.font()) if self.has_columns else card_height(self.font())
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
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.open_wanted.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End) and self.rows:
            self._go_to_end(event)
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
                super().scrollTo(self.currentIndex())

    def _go_to_end(self, event: QKeyEvent) -> None:
        """Qt's Home and End would stay in the row."""
        start = max(self.currentIndex().row(), 0)
        end = 0 if event.key() == Qt.Key.Key_Home else len(self.rows) - 1
        self.go_to(end)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            stretch = QItemSelection(*(self.papers.index(number, 0) for number in sorted((start, end))))
            self.selectionModel().select(stretch, _Select.ClearAndSelect | _Select.Rows)

    def scrollTo(
        self,
        index: ModelIndex,
        hint: QAbstractItemView.ScrollHint = QAbstractItemView.ScrollHint.EnsureVisible,
    ) -> None:
        """Choosing a row never scrolls sideways."""
        sideways = self.horizontalScrollBar().value()
        super().scrollTo(index.sibling(index.row(), 0), hint)
        self.horizontalScrollBar().setValue(sideways)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:
            self.viewport().update()  # headings stay where they are

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        """To tell a screen reader of the first cell, Qt would list every cell."""

        def first_cell(selection: QItemSelection) -> QItemSelection:
            if selection.isEmpty():
                return selection
            cell = self.papers.index(selection.at(0).top(), 0)
            return QItemSelection(cell, cell)

        super().selectionChanged(first_cell(selected), first_cell(deselected))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.fit(self.viewport().width())
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Backgrounds and headings span the columns, so they are painted before the cells."""
        first, last = self.rowAt(event.rect().top()), self.rowAt(event.rect().bottom())
        if first >= 0:
            last = last if last >= 0 else len(self.rows) - 1
            ranges = [(top, bottom) for top, bottom in self._ranges() if top <= last and bottom >= first]
            with QPainter(self.viewport()) as painter:
                for number in range(first, last + 1):
                    self._paint_row(painter, number, any(top <= number <= bottom for top, bottom in ranges))
        super().paintEvent(event)

    def _paint_row(self, painter: QPainter, number: int, is_selected: bool) -> None:
        colour, area, row = self._theme.colour, self.row_area(number), self.rows[number]
        painter.fillRect(area, colour("window" if isinstance(row, SectionRow) else "base"))
        if is_selected:
            tint = colour("selection" if self.hasFocus() else "selection_inactive")
            fill_rounded(
                painter,
                area.adjusted(3, 0, -1, -1) if self.has_columns else area.adjusted(4, 1, -4, -2),
                tint,
            )
        else:
            inset = 0 if self.has_columns else 14
            painter.fillRect(inset, area.bottom(), area.width() - 2 * inset, 1, colour("hover"))
        if isinstance(row, SectionRow):
            paint_heading(painter, area, row, self.font(), self._theme)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self._needs_tooltip(self.indexAt(event.pos())):
            QToolTip.hideText()
            return True
        return super().viewportEvent(event)

    def _needs_tooltip(self, index: QModelIndex) -> bool:
        """Only a cell that does not show all of its text."""
        if not self.has_columns or not index.isValid() or not (row := self.papers.row(index.row())):
            return False
        column = self.papers.columns[index.column()]
        is_cut = self._cells.sizeHint(QStyleOptionViewItem(), index).width() > self.columnWidth(
            index.column()
        )
        return (
            is_cut or column is STAR or bool(column.full_text and column.full_text(row) != column.text(row))
        )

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

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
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


def _is_plain_click(event: QMouseEvent) -> bool:
    return event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
