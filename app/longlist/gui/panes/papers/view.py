"""Lays the papers out and paints them, as cards or in columns."""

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
    QFocusEvent,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyleOptionViewItem, QToolTip

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.cards import CardDelegate, card_height
from longlist.gui.panes.papers.cell_editors import EditingDelegate
from longlist.gui.panes.papers.column_header import ColumnHeader
from longlist.gui.panes.papers.column_layout import ColumnLayouts, view_at
from longlist.gui.panes.papers.columns import STAR
from longlist.gui.panes.papers.dropping import DropTable
from longlist.gui.panes.papers.headings import heading_height, paint_heading
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.panes.typed_cells import TypedCells
from longlist.gui.shell import Session
from longlist.gui.widgets.layouts import styled
from longlist.gui.widgets.painting import ModelIndex, draw_ring, fill_rounded
from longlist.gui.widgets.theme import Theme
from longlist.system.settings import Setting

_SHOWS_COLUMNS = Setting("table", False)
# The table paints the selection itself, across its columns.
_STYLE = "QTableView { selection-background-color: transparent; } QTableView::corner { border: none; }"


class PapersView(DropTable):
    mode_changed = Signal()  # from cards to columns, or back

    def __init__(self, session: Session, browser: Browser, typed: TypedCells, theme: Theme) -> None:
        super().__init__(PapersModel(session, typed), theme)
        self._browser, self._settings = browser, session.library.settings
        self._headings: dict[int, SectionRow] = {}
        self._cards = CardDelegate(self, self.papers, theme)
        self.editors = EditingDelegate(self, self.papers, theme)
        self.has_columns = self._settings.get(_SHOWS_COLUMNS)
        self.header = ColumnHeader(self.papers, ColumnLayouts(session), theme)
        styled(self, "bare").setAccessibleName("Papers")
        self.setStyleSheet(_STYLE)
        self.setHorizontalHeader(self.header)
        self.verticalHeader().hide()
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setShowGrid(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)  # letters are commands
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        browser.counted.connect(self._lay_out)  # a search may have been saved, and so have become a view
        theme.changed.connect(self._lay_out)
        self.header.sort_wanted.connect(browser.sort_or_reverse)
        self.header.sectionResized.connect(lambda: self.viewport().update())
        self._lay_out()

    def show_columns(self, has_columns: bool) -> None:
        """The current row stays where it is on the screen, or else the top row does."""
        if has_columns == self.has_columns:
            return
        self.editors.close()
        number = self.currentIndex().row()
        anchor = number if (was_visible := self._is_in_view(number)) else self.rowAt(0)
        offset = max(self.rowViewportPosition(anchor), 0) if was_visible else 0
        self.has_columns = has_columns
        self._settings.set(_SHOWS_COLUMNS, has_columns)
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

    def _set_current_quietly(self, number: int, section: int = 0) -> None:
        self.setAutoScroll(False)
        self.selectionModel().setCurrentIndex(
            self.papers.index(number, section), QItemSelectionModel.SelectionFlag.NoUpdate
        )
        self.setAutoScroll(True)

    def _ranges(self) -> list[tuple[int, int]]:
        selection = self.selectionModel().selection()
        return sorted((selection.at(n).top(), selection.at(n).bottom()) for n in range(selection.count()))

    def _lay_out(self) -> None:
        delegate = self.editors if self.has_columns else self._cards
        self.editors.use_font(self.font())
        if self.itemDelegate() is not delegate:
            self.setItemDelegate(delegate)
            policy = Qt.ScrollBarPolicy
            self.setHorizontalScrollBarPolicy(
                policy.ScrollBarAsNeeded if self.has_columns else policy.ScrollBarAlwaysOff
            )
        view = view_at(self.papers.listing, self.papers.columns, self._browser.overview, self.header.view)
        self.header.show_view(view, has_columns=self.has_columns)
        self._size_rows()

    def _size_rows(self) -> None:
        header = self.verticalHeader()
        height = self.editors.row_height() if self.has_columns else card_height(self.font())
        if header.defaultSectionSize() != height:
            header.setMinimumSectionSize(1)
            header.setDefaultSectionSize(height)
        # A row keeps its height through a reset, whatever it comes to hold.
        for number in self._headings:
            self.setRowHeight(number, height)
        rows = self.rows if self.papers.listing.place.is_arranged else ()
        self._headings = {number: row for number, row in enumerate(rows) if isinstance(row, SectionRow)}
        for number, heading in self._headings.items():
            self.setRowHeight(number, heading_height(heading, self.font()))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height() * 2)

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
            self.header.viewport().update()  # the title at the edge is shortened to what is in view

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        """To tell a screen reader of the first cell, Qt would list every cell."""

        def first_cell(selection: QItemSelection) -> QItemSelection:
            if selection.isEmpty():
                return selection
            cell = self.papers.index(selection.at(0).top(), 0)
            return QItemSelection(cell, cell)

        super().selectionChanged(first_cell(selected), first_cell(deselected))
        for changed in (selected, deselected):
            for part in map(changed.at, range(changed.count())):
                self._update_rows(part.top(), part.bottom())

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        """Qt would repaint only the two cells, but the focus ring goes round the row."""
        super().currentChanged(current, previous)
        for index in (current, previous):
            self._update_rows(index.row(), index.row())

    def _update_rows(self, first: int, last: int) -> None:
        self.viewport().update(self.row_area(first).united(self.row_area(last)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.fit(self.viewport().width())
        super().resizeEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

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
        inner = area.adjusted(1, 0, -1, -1) if self.has_columns else area.adjusted(2, 1, -2, -2)
        if is_selected:
            fill_rounded(painter, inner, colour("selection" if self.hasFocus() else "selection_inactive"))
        else:
            inset = 0 if self.has_columns else 14
            painter.fillRect(inset, area.bottom(), area.width() - 2 * inset, 1, colour("hover"))
        if self.hasFocus() and number == self.currentIndex().row():
            cell = self.visualRect(self.currentIndex())  # empty in a hidden column
            is_in_cell = self.papers.cell_at(self.currentIndex()) and not cell.isEmpty()
            ring = cell.adjusted(0, 0, 0, -1) if is_in_cell else inner
            draw_ring(painter, ring, colour("accent"))
        if isinstance(row, SectionRow):
            paint_heading(painter, area, row, self.papers.listing.today, self.font(), self._theme)
        elif self.has_columns:
            self.editors.paint_snippet(painter, area, number)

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
        needed = self.editors.sizeHint(QStyleOptionViewItem(), index).width()
        says_more = column.full_text is not None and column.full_text(row) != column.text(row)
        return needed > self.columnWidth(index.column()) or says_more or column is STAR
