"""Draws a paper as a card. The table has painted the row's background."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from longlist.gui.panes.papers.badges import (
    choice_colour,
    hit_format,
    icons_of,
    paint_chips,
    paint_icons,
    paint_new_dot,
)
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.panes.rows import PaperRow
from longlist.gui.widgets.labels import joined, shortened
from longlist.gui.widgets.painting import (
    ModelIndex,
    draw_line,
    draw_lines,
    variant,
)
from longlist.gui.widgets.theme import Theme
from longlist.library.organising.entry_fields import PRESENTER, PRIORITY

_PADDING = 7
_LINES = 4


def _line_height(font: QFont) -> int:
    return QFontMetrics(font).height() + 3


def card_height(font: QFont) -> int:
    return _LINES * _line_height(font) + 2 * _PADDING + 2


class CardDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: PapersModel, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._model, self._theme = view, model, theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        if (row := self._model.row(index.row())) is None:
            return
        area, font = option.rect.adjusted(16, _PADDING, -14, -_PADDING), self._view.font()
        if row.paper.is_new:
            margin = QRect(option.rect.left() + 4, area.top() + 1, 12, _line_height(font))
            paint_new_dot(painter, margin.center(), font, self._theme)
        if row.number:
            digits = max(len(str(len(self._model.listing.numbers))), 2)
            width = QFontMetrics(font).horizontalAdvance("0" * digits)
            gutter = QRect(area.left() - 4, area.top(), width + 2, _line_height(font))
            draw_line(
                painter, gutter, str(row.number), variant(font, 0.9), self._theme.colour("muted"), right=True
            )
            area.setLeft(gutter.right() + 10)
        self._paint_paper(painter, area, row, font)

    def _paint_paper(self, painter: QPainter, area: QRect, row: PaperRow, font: QFont) -> None:
        colour, line, hit = self._theme.colour, _line_height(font), hit_format(self._theme)
        left, top, width = area.left(), area.top(), area.width()
        icons = paint_icons(
            painter, QRect(left, top, width, line), icons_of(row.paper).values(), line - 4, self._theme
        )
        title, bold = QRect(left, top, width - icons, 2 * line), variant(font, bold=True)
        used = draw_lines(
            painter, title, row.title, bold, colour("text"), line, row.title_hits, hit, row.title_italics
        )
        self._paint_byline(painter, QRect(left, top + used * line + 1, width, line), row, font)
        rest = QRect(left, top + (used + 1) * line + 2, width, (_LINES - used - 1) * line)
        small, ink = variant(font, 0.94, italic=row.is_remark), colour("text" if row.is_remark else "muted")
        draw_lines(painter, rest, row.snippet.text, small, ink, line, row.snippet.hits, hit)

    def _paint_byline(self, painter: QPainter, area: QRect, row: PaperRow, font: QFont) -> None:
        chips = [] if row.number else [(f"≡ {name}", "grey") for name in row.lists]  # not inside a list
        if priority := row.cell(PRIORITY):
            chips.append((priority, choice_colour(PRIORITY, priority)))
        if presenter := row.cell(PRESENTER):
            chips.append((f"{shortened(presenter, 13)} presents", "blue"))
        chips += [(tag.name, tag.colour) for tag in row.paper.own_tags]
        room = area.width() * (70 if presenter else 45) // 100
        if taken := paint_chips(
            painter, area.adjusted(0, 1, 0, -1), chips, font, self._theme, room, right=True
        ):
            area.adjust(0, 0, -taken - 5, 0)
        shown = variant(font, 0.92, italic=row.paper.title_is_guess)
        draw_line(
            painter, area, joined(" · ", row.guess_mark, row.byline), shown, self._theme.colour("muted")
        )
