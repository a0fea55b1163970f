"""Draws a paper as one line of cells. The table has painted the row's background."""

from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from longlist.gui.panes.papers.badges import (
    Icon,
    choice_colour,
    dot_size,
    hit_format,
    icons_of,
    paint_chips,
    paint_icons,
    paint_new_dot,
    status_icon,
)
from longlist.gui.panes.papers.columns import TITLE, Column, Look
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.panes.rows import PaperRow, one_line
from longlist.gui.widgets.painting import ModelIndex, Span, chip_width, draw_line, draw_lines, variant
from longlist.gui.widgets.theme import Theme
from longlist.library.organising.entry_fields import EntryField
from longlist.model.list_column import ColumnKind

_PADDING = 7
_SMALL = 0.94  # of all text but the title
_LONGEST = 400  # characters; no column is wider
_LINES_KEPT = 1500  # several screenfuls


def line_height(font: QFont) -> int:
    return QFontMetrics(font).height() * 4 // 3 + 4


def text_area(cell: QRect, column: Column, font: QFont) -> QRect:
    """A title leaves room for the dot of a new paper."""
    indent = dot_size(font) if column.look is Look.TITLE else 0
    return cell.adjusted(_PADDING + indent, 0, -3, -1)


class _Lines:
    """Draws texts in one font. It keeps their layouts, since making those is most of a cell's cost."""

    def __init__(self, font: QFont) -> None:
        self.font, self._metrics = font, QFontMetrics(font)
        self.height = self._metrics.height()
        self._laid_out = lru_cache(_LINES_KEPT)(self._lay_out)

    def draw(self, painter: QPainter, area: QRect, text: str) -> None:
        painter.setFont(self.font)
        top = area.top() + (area.height() - self.height) // 2
        painter.drawStaticText(area.left(), top, self._laid_out(text, area.width()))

    def _lay_out(self, text: str, width: int) -> QStaticText:
        line = QStaticText(self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width))
        line.setTextFormat(Qt.TextFormat.PlainText)
        return line


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: PapersModel, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._model, self._theme = view, model, theme
        self.use_font(view.font())

    def use_font(self, font: QFont) -> None:
        self._line_height = line_height(font)
        self._usual, self._small = _Lines(variant(font)), _Lines(variant(font, _SMALL))
        self._guessed = _Lines(variant(font, italic=True))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        if (row := self._model.row(index.row())) is None:
            return
        column = self._model.columns[index.column()]
        text = one_line(column.text(row)[:_LONGEST])
        if not text and column.look not in (Look.STAR, Look.TITLE, Look.FIELD):
            return
        font = self._usual.font
        first_line = QRect(option.rect.topLeft(), QSize(option.rect.width(), self._line_height))
        area = text_area(first_line, column, font)
        match column.look:
            case Look.TITLE:
                self._paint_title(painter, area, row)
            case Look.STAR:
                icon = ("star-filled", "star") if text else ("star", "outline")
                self._paint_icon(painter, area.adjusted(2, 0, 0, 0), icon)
            case Look.STATUS:
                area.adjust(self._paint_icon(painter, area, status_icon(row.paper.status)) + 4, 0, 0, 0)
                self._paint_text(painter, area, text, self._small, "muted", [], [])
            case Look.TAGS:
                chips = [(tag.name, tag.colour) for tag in row.paper.own_tags]
                paint_chips(painter, area.adjusted(-2, 3, 0, -3), chips, font, self._theme, area.width())
            case Look.NUMBER:
                muted = self._theme.colour("muted")
                draw_line(painter, area.adjusted(0, 0, -4, 0), text, self._small.font, muted, right=True)
            case Look.FIELD if column.field:
                self._paint_field(painter, area, column.field, text, row)
            case Look.TEXT:
                hits = row.found.hits(text, column.searched_as) if column.searched_as else []
                self._paint_text(painter, area, text, self._small, "muted", hits, [])

    def box_area(self, cell: QRect) -> QRect:
        """Where a click ticks."""
        return QRect(cell.left(), cell.top(), self._usual.height + 2 * _PADDING, self._line_height)

    def _paint_field(
        self, painter: QPainter, area: QRect, field: EntryField, text: str, row: PaperRow
    ) -> None:
        column = field.column
        if row.problem(field):
            area.adjust(self._paint_icon(painter, area, ("alert", "error_text")) + 4, 0, 0, 0)
            self._paint_text(painter, area, text, self._small, "error_text", [], [])
        elif column.kind is ColumnKind.TICK and (not text or column.is_ticked(text)):
            self._paint_icon(painter, area, ("box-ticked", "link") if text else ("box", "outline"))
        elif text in column.choices:
            chips = [(text, choice_colour(field, text))]
            paint_chips(
                painter, area.adjusted(-2, 3, 0, -3), chips, self._usual.font, self._theme, area.width()
            )
        elif column.number(text) is not None:
            ink = self._theme.colour("text")
            draw_line(painter, area.adjusted(0, 0, -4, 0), text, self._small.font, ink, right=True)
        elif text and column.kind is ColumnKind.TEXT:
            self._paint_text(painter, area, text, self._small, "text", [], [])
        elif text:  # it does not fit the kind
            self._paint_text(painter, area, text, self._guessed, "muted", [], [])

    def row_height(self) -> int:
        """A search inside PDFs needs a second line, for the page and the snippet."""
        found = self._model.listing.found
        return self._line_height + (self._small.height + 3 if found.in_pdfs and found.is_ranked else 0)

    def paint_snippet(self, painter: QPainter, whole_row: QRect, number: int) -> None:
        if whole_row.height() > self._line_height and (row := self._model.row(number)):
            # Under the title, unless that has been moved far to the right or scrolled away.
            indent = min(max(self._view.columnViewportPosition(0), 0), whole_row.width() // 4)
            line = whole_row.adjusted(indent, self._line_height - 3, -_PADDING, -2)
            area = text_area(line, TITLE, self._usual.font)
            self._paint_text(painter, area, row.snippet.text, self._small, "muted", row.snippet.hits, [])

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

    def _paint_title(self, painter: QPainter, area: QRect, row: PaperRow) -> None:
        font, size = self._usual.font, self._usual.height - 1
        if row.paper.is_new:
            before = QRect(area.topLeft(), area.bottomLeft()).translated(-dot_size(font) - 2, 1)
            paint_new_dot(painter, before.center(), font, self._theme)
        area.adjust(0, 0, -paint_icons(painter, area, self._icons(row), size, self._theme), 0)
        if row.guess_mark:
            area.adjust(0, 0, -self._paint_guess_mark(painter, area, row), 0)
        lines = self._guessed if row.guess_mark else self._usual
        self._paint_text(painter, area, row.title, lines, "text", row.title_hits, row.title_italics)

    def _paint_guess_mark(self, painter: QPainter, area: QRect, row: PaperRow) -> int:
        """In words if the title leaves room for them, or else as a question mark. Returns its width."""
        small = variant(self._usual.font, 0.84, italic=True)
        width = QFontMetrics(small).horizontalAdvance(row.guess_mark) + _PADDING
        if QFontMetrics(self._guessed.font).horizontalAdvance(row.title) + width > area.width():
            return paint_icons(painter, area, [("help", "muted")], self._usual.height - 1, self._theme)
        draw_line(painter, area, row.guess_mark, small, self._theme.colour("muted"), right=True)
        return width

    def _icons(self, row: PaperRow) -> list[Icon]:
        """Beside the title: signs of the user's work, unless a column shows it."""
        icons = icons_of(row.paper)
        if row.paper.own_tags:
            icons["tags"] = "tag", row.paper.own_tags[0].colour
        if row.lists and not row.number:
            icons["lists"] = "list", "muted"
        for section, column in enumerate(self._model.columns if icons else ()):
            if column.name in icons and not self._view.isColumnHidden(section):
                del icons[column.name]
        return list(icons.values())

    def _paint_text(
        self,
        painter: QPainter,
        area: QRect,
        text: str,
        lines: _Lines,
        ink: str,
        hits: list[Span],
        italics: list[Span],
    ) -> None:
        colour = self._theme.colour(ink)
        if hits or italics:
            draw_lines(
                painter, area, text, lines.font, colour, area.height(), hits, hit_format(self._theme), italics
            )
        else:
            painter.setPen(colour)
            lines.draw(painter, area, text)

    def _paint_icon(self, painter: QPainter, area: QRect, icon: Icon) -> int:
        size = self._usual.height - 1
        square = QRect(area.left(), area.top() + (area.height() - size) // 2, size, size)
        self._theme.icon(*icon).paint(painter, square)
        return size
