"""The row of column titles: it lays the columns out, and lets the user sort, move and resize them."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontInfo, QFontMetrics, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView

from longlist.gui.panes.papers.cells import text_area
from longlist.gui.panes.papers.column_layout import ColumnLayout, ColumnLayouts, View, widths_of
from longlist.gui.panes.papers.columns import TITLE, Column, Look, two_lines
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.widgets.painting import draw_line, variant
from longlist.gui.widgets.theme import Theme

_NARROWEST = 2.2  # ems
_ONLY_TITLE = ColumnLayout((TITLE.name,))


class ColumnHeader(QHeaderView):
    """The title takes the room that the other columns leave, until the user gives it a width."""

    sort_wanted = Signal(object)  # the Sort
    own_column_moved = Signal(str, int)  # its uid, and its new place among the list's own columns

    def __init__(self, papers: PapersModel, layouts: ColumnLayouts, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.view = View()
        self._papers, self._layouts, self._theme = papers, layouts, theme
        self._has_columns = False
        self._room, self._lines = 0, 1
        self._is_laying_out = self._is_pressed = False
        self._dragged: dict[str, float] = {}  # the widths that the pointer has set since it was pressed
        self.setAccessibleName("Columns")
        self.setSectionsClickable(True)
        self.setSectionsMovable(True)
        self.setHighlightSections(False)
        self.setResizeContentsPrecision(0)  # a double click on an edge measures only the rows in view
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.sectionClicked.connect(self._sort)
        self.sectionDoubleClicked.connect(self._sort)
        self.sectionResized.connect(self._notice_width)
        self.sectionMoved.connect(self._notice_move)

    @property
    def shown(self) -> list[Column]:
        """From left to right."""
        allowed = {column.name: column for column in self._papers.columns if self.view.allows(column)}
        return [allowed[name] for name in self._layout.shown if name in allowed]

    def show_view(self, view: View, *, has_columns: bool) -> None:
        """Without columns there is only the title's, as wide as the table, for the cards."""
        self.view, self._has_columns = view, has_columns
        self.setVisible(has_columns)
        self._lay_out()
        listing = self._papers.listing
        section = next((n for n, each in enumerate(self._papers.columns) if each.order == listing.order), -1)
        descends = listing.order.descends != listing.place.is_reversed
        self.setSortIndicator(
            section, Qt.SortOrder.DescendingOrder if descends else Qt.SortOrder.AscendingOrder
        )
        self.viewport().update()

    def fit(self, room: int) -> None:
        self._room = room
        self._lay_out()

    def toggle(self, column: Column) -> None:
        layout = self._layout
        shown = [name for name in layout.shown if name != column.name]
        if column.name not in layout.shown:
            shown.insert(0 if column.look in (Look.NUMBER, Look.STAR) else len(shown), column.name)
        hidden = [name for name in layout.hidden if name != column.name]
        if column.field and column.name in layout.shown:
            hidden.append(column.name)
        self._keep(replace(layout, shown=shown, hidden=hidden))

    def reset_columns(self) -> None:
        self._keep(None)

    @property
    def _layout(self) -> ColumnLayout:
        return self._layouts.of(self.view, self._room / self._em) if self._has_columns else _ONLY_TITLE

    @property
    def _em(self) -> int:
        return QFontInfo(self.font()).pixelSize()

    def _keep(self, layout: ColumnLayout | None) -> None:
        self._layouts.keep(self.view, layout)
        self._lay_out()

    def _lay_out(self) -> None:
        if self._is_pressed or self._is_laying_out:  # nothing may move under the pointer
            return
        columns, shown, chosen = self._papers.columns, self.shown, self._layout.widths
        em = self._em
        widths = {
            column: round(ems * em) for column, ems in widths_of(shown, chosen, self._room / em).items()
        }
        spare = self._room - sum(widths.values())
        if spare > 0:
            widths[shown[-1] if TITLE.name in chosen else TITLE] += spare
        self._is_laying_out = True
        self.setMinimumSectionSize(round(_NARROWEST * self._em))
        for place, column in enumerate([*shown, *(each for each in columns if each not in widths)]):
            section = columns.index(column)
            self.moveSection(self.visualIndex(section), place)
            self.setSectionHidden(section, column not in widths)
            if column in widths:
                self.resizeSection(section, widths[column])
        self._is_laying_out = False
        lines = max(len(self._title_lines(column, width)) for column, width in widths.items())
        if lines != self._lines:
            self._lines = lines
            self.geometriesChanged.emit()

    @property
    def _title_font(self) -> QFont:
        return variant(self.font(), 0.92, bold=True)

    def _title_lines(self, column: Column, width: int) -> list[str]:
        """Two, if it does not fit on one."""
        measure = QFontMetrics(self._title_font).horizontalAdvance
        if measure(column.title) < text_area(QRect(0, 0, width, 1), column, self.font()).width():
            return [column.title]
        halves = min(two_lines(column.title), key=lambda halves: max(map(measure, halves)))
        return [half for half in halves if half] or [""]

    def _sort(self, section: int) -> None:
        self.sort_wanted.emit(self._papers.columns[section].order)

    def _notice_width(self, section: int, _old: int, width: int) -> None:
        if self._is_pressed:
            self._dragged[self._papers.columns[section].name] = round(width / self._em, 2)

    def _notice_move(self, moved: int, _old: int, _new: int) -> None:
        if not self._is_laying_out:
            sections = [self.logicalIndex(place) for place in range(self.count())]
            shown = [self._papers.columns[each].name for each in sections if not self.isSectionHidden(each)]
            self._keep(replace(self._layout, shown=shown))
            self._move_among_own(self._papers.columns[moved], shown)

    def _move_among_own(self, moved: Column, shown: list[str]) -> None:
        own = [each.name for each in self._papers.columns if each.field and each.field.is_own]
        now = [name for name in shown if name in own]
        if moved.field and now != (was := [name for name in own if name in shown]):
            displaced = was[now.index(moved.name)]
            self.own_column_moved.emit(moved.field.column.uid, own.index(displaced))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_pressed = event.button() == Qt.MouseButton.LeftButton
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On an edge it fits the column to its text. Elsewhere it is a second click, which reverses."""
        self._is_pressed = event.button() == Qt.MouseButton.LeftButton
        super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        dragged, self._dragged, self._is_pressed = self._dragged, {}, False
        if dragged:
            self._layouts.keep(self.view, replace(self._layout, widths={**self._layout.widths, **dragged}))
        # Qt turns the indicator at a click, but it is to show the order that the papers really have.
        self.show_view(self.view, has_columns=self._has_columns)

    def sizeHint(self) -> QSize:
        return QSize(
            self.length(), self._lines * self.fontMetrics().height() + (12 if self._lines == 1 else 4)
        )

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        """Qt's own looks at every selected row, to see whether the whole column is selected."""
        colour, column = self._theme.colour, self._papers.columns[section]
        is_sorted = section == self.sortIndicatorSection()
        ink = "text" if is_sorted else "muted"
        painter.fillRect(area, colour("base"))
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, colour("border"))
        painter.fillRect(area.right(), area.top() + 6, 1, area.height() - 13, colour("border"))
        seen = area.adjusted(0, 0, min(self.viewport().width() - 1 - area.right(), 0), 0)
        inner, half = text_area(seen, column, self.font()), max(self._em // 4, 3)
        room = inner.adjusted(0, 0, -2 * half - 4, 0) if is_sorted else inner
        if column.look is Look.STAR:
            used = self._em + 2
            square = QRect(inner.left() + 2, inner.center().y() - used // 2, used, used)
            self._theme.icon("star", ink).paint(painter, square)
        else:
            lines = self._title_lines(column, area.width()) if self._lines > 1 else [column.title]
            used, step = 0, self.fontMetrics().height() - 2
            for number, text in enumerate(lines):
                place = room.translated(0, number * step - (len(lines) - 1) * step // 2)
                used = max(used, draw_line(painter, place, text, self._title_font, colour(ink)))
        if is_sorted:
            middle = QPoint(min(inner.left() + used + 4, inner.right() - 2 * half) + half, area.center().y())
            self._paint_arrow(painter, middle, half)

    def _paint_arrow(self, painter: QPainter, middle: QPoint, half: int) -> None:
        rise = half if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -half
        tip = middle - QPoint(0, rise // 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(self._theme.colour("link"), half / 2, c=Qt.PenCapStyle.RoundCap))
        painter.drawPolyline([tip + QPoint(-half, rise), tip, tip + QPoint(half, rise)])
