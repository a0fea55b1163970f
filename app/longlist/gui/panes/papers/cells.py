"""Draws a paper as one line of cells. The table has painted the row's background."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from longlist.gui.panes.papers.badges import (
    Icon,
    dot_size,
    hit_format,
    icons_of,
    paint_chips,
    paint_icons,
    paint_new_dot,
    status_icon,
)
from longlist.gui.panes.papers.columns import Column, Look
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.panes.rows import PaperRow, one_line
from longlist.gui.widgets.painting import ModelIndex, Span, chip_width, draw_line, draw_lines, variant
from longlist.gui.widgets.theme import Theme

_PADDING = 7
_SMALL = 0.94  # of all text but the title
_LONGEST = 400  # characters; no column is wider


def line_height(font: QFont) -> int:
    return QFontMetrics(font).height() * 4 // 3 + 4


def text_area(cell: QRect, column: Column, font: QFont) -> QRect:
    """A title leaves room for the dot of a new paper."""
    indent = dot_size(font) if column.look is Look.TITLE else 0
    return cell.adjusted(_PADDING + indent, 0, -3, -1)


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: PapersModel, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._model, self._theme = view, model, theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        if (row := self._model.row(index.row())) is None:
            return
        column = self._model.columns[index.column()]
        text = one_line(column.text(row)[:_LONGEST])
        if not text and column.look not in (Look.STAR, Look.TITLE):
            return
        font, muted = self._view.font(), self._theme.colour("muted")
        area, small = text_area(option.rect, column, font), variant(font, _SMALL)
        match column.look:
            case Look.TITLE:
                self._paint_title(painter, area, row, font)
            case Look.STAR:
                icon = ("star-filled", "star") if text else ("star", "outline")
                self._paint_icon(painter, area.adjusted(2, 0, 0, 0), icon)
            case Look.STATUS:
                area.adjust(self._paint_icon(painter, area, status_icon(row.paper.status)) + 4, 0, 0, 0)
                draw_line(painter, area, text, small, muted)
            case Look.TAGS:
                chips = [(tag.name, tag.colour) for tag in row.paper.own_tags]
                paint_chips(painter, area.adjusted(-2, 3, 0, -3), chips, font, self._theme, area.width())
            case Look.NUMBER:
                draw_line(painter, area.adjusted(0, 0, -4, 0), text, small, muted, right=True)
            case Look.TEXT:
                hits = row.found.hits(text, column.searched_as) if column.searched_as else []
                self._paint_text(painter, area, text, small, "muted", hits, [])

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        font, row = self._view.font(), self._model.row(index.row())
        width = self._width(self._model.columns[index.column()], row, font) if row else 0
        return QSize(width + 2 * _PADDING, line_height(font))

    def _width(self, column: Column, row: PaperRow, font: QFont) -> int:
        metrics = QFontMetrics(font if column.look is Look.TITLE else variant(font, _SMALL))
        if column.look is Look.STAR:
            return metrics.height()
        if column.look is Look.TAGS:
            return sum(chip_width(tag.name, font) for tag in row.paper.own_tags)
        icons = 1 if column.look is Look.STATUS else 0
        if column.look is Look.TITLE:
            icons = len(self._icons(row)) + 1  # and the dot
        return metrics.horizontalAdvance(one_line(column.text(row)[:_LONGEST])) + icons * (
            metrics.height() + 3
        )

    def _paint_title(self, painter: QPainter, area: QRect, row: PaperRow, font: QFont) -> None:
        size = self._view.fontMetrics().height() - 1
        if row.paper.is_new:
            before = QRect(area.topLeft(), area.bottomLeft()).translated(-dot_size(font) - 2, 1)
            paint_new_dot(painter, before.center(), font, self._theme)
        area.adjust(0, 0, -paint_icons(painter, area, self._icons(row), size, self._theme), 0)
        if row.guess_mark:
            mark, small = row.guess_mark, variant(font, 0.84, italic=True)
            area.adjust(
                0, 0, -draw_line(painter, area, mark, small, self._theme.colour("muted"), right=True) - 6, 0
            )
            font = variant(font, italic=True)
        self._paint_text(painter, area, row.title, font, "text", row.title_hits, row.title_italics)

    def _icons(self, row: PaperRow) -> list[Icon]:
        """Beside the title: signs of the user's work, unless a column shows it."""
        icons = icons_of(row.paper)
        if row.paper.own_tags:
            icons["tags"] = "tag", row.paper.own_tags[0].colour
        if row.lists and not row.number:
            icons["lists"] = "list", "muted"
        for section, column in enumerate(self._model.columns):
            if column.name in icons and not self._view.isColumnHidden(section):
                del icons[column.name]
        return list(icons.values())

    def _paint_text(
        self,
        painter: QPainter,
        area: QRect,
        text: str,
        font: QFont,
        ink: str,
        hits: list[Span],
        italics: list[Span],
    ) -> None:
        colour = self._theme.colour(ink)
        if hits or italics:
            draw_lines(
                painter, area, text, font, colour, area.height(), hits, hit_format(self._theme), italics
            )
        else:
            draw_line(painter, area, text, font, colour)

    def _paint_icon(self, painter: QPainter, area: QRect, icon: Icon) -> int:
        size = self._view.fontMetrics().height() - 1
        square = QRect(area.left(), area.top() + (area.height() - size) // 2, size, size)
        self._theme.icon(*icon).paint(painter, square)
        return size
