"""Draws the table's rows."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextCharFormat
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.headings import paint_heading
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.panes.rows import PaperRow
from longlist.gui.widgets.labels import joined, shortened
from longlist.gui.widgets.painting import (
    ModelIndex,
    chip_width,
    draw_chip,
    draw_line,
    draw_lines,
    fill_rounded,
    variant,
)
from longlist.gui.widgets.theme import Theme
from longlist.model.paper import Status

_PADDING = 7
_LINES = 4


def _line_height(font: QFont) -> int:
    return QFontMetrics(font).height() + 3


def row_height(font: QFont) -> int:
    return _LINES * _line_height(font) + 2 * _PADDING + 2


class PaperDelegate(QStyledItemDelegate):
    def __init__(self, view: QWidget, model: PapersModel, theme: Theme) -> None:
        super().__init__(view)
        self._view, self._model, self._theme = view, model, theme

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        colour, listing, area = self._theme.colour, self._model.listing, option.rect
        value, font = listing.rows[index.row()], self._view.font()
        painter.save()
        painter.fillRect(area, colour("window" if isinstance(value, SectionRow) else "base"))
        if option.state & QStyle.StateFlag.State_Selected:
            tint = colour("selection" if self._view.hasFocus() else "selection_inactive")
            fill_rounded(painter, area.adjusted(4, 1, -4, -2), tint)
        else:
            painter.fillRect(area.left() + 14, area.bottom(), area.width() - 28, 1, colour("hover"))
        area = area.adjusted(14, _PADDING, -14, -_PADDING)
        if isinstance(value, SectionRow):
            paint_heading(painter, option.rect, value, font, self._theme)
        elif row := self._model.row(index.row()):
            if number := listing.numbers.get(value):
                width = QFontMetrics(font).horizontalAdvance("0" * max(len(str(len(listing.numbers))), 2))
                gutter = QRect(area.left() - 4, area.top(), width + 2, _line_height(font))
                draw_line(painter, gutter, str(number), variant(font, 0.9), colour("muted"), right=True)
                area.setLeft(gutter.right() + 10)
            self._paint_paper(painter, area, row, font)
        painter.restore()

    def _paint_paper(self, painter: QPainter, area: QRect, row: PaperRow, font: QFont) -> None:
        colour, line = self._theme.colour, _line_height(font)
        hit = QTextCharFormat()
        hit.setBackground(colour("hit"))
        hit.setForeground(colour("text"))
        left, top, width = area.left(), area.top(), area.width()
        title = QRect(left, top, width - self._paint_marks(painter, area, row, line), 2 * line)
        bold = variant(font, bold=True)
        used = draw_lines(painter, title, row.title, bold, colour("text"), line, row.title_hits, hit)
        self._paint_byline(painter, QRect(left, top + used * line + 1, width, line), row, font)
        rest = QRect(left, top + (used + 1) * line + 2, width, (_LINES - used - 1) * line)
        small, ink = variant(font, 0.94, italic=row.is_remark), colour("text" if row.is_remark else "muted")
        draw_lines(painter, rest, row.snippet, small, ink, line, row.snippet_hits, hit)

    def _paint_marks(self, painter: QPainter, area: QRect, row: PaperRow, line: int) -> int:
        """The star, status and note, from the right. Returns the width that they take."""
        paper, size, taken = row.paper, line - 4, 0
        for is_shown, icon, colour in (
            (paper.starred, "star-filled", "star"),
            (paper.status, paper.status.value, "green" if paper.status is Status.READ else "link"),
            (paper.note or paper.highlights, "note", "muted"),
        ):
            if is_shown:
                taken += size + 4
                square = QRect(area.right() - taken + 5, area.top() + 2, size, size)
                self._theme.icon(icon, colour).paint(painter, square)
        return taken + 4 if taken else 0

    def _paint_byline(self, painter: QPainter, area: QRect, row: PaperRow, font: QFont) -> None:
        small = variant(font, 0.84)
        tags = [(f"≡ {name}", "grey") for name in row.lists]
        tags += [(tag.name, tag.colour) for tag in row.paper.tags]
        chips = [(shortened(text, 22), colour) for text, colour in tags[:4]]
        while len(chips) > 1 and sum(chip_width(text, small) + 4 for text, _ in chips) > area.width() * 0.45:
            chips.pop()
        if len(chips) < len(tags):
            chips.append((f"+{len(tags) - len(chips)}", "grey"))
        for text, colour in reversed(chips):
            width = chip_width(text, small)
            chip = QRect(area.right() - width + 1, area.top() + 1, width, area.height() - 2)
            draw_chip(painter, chip, text, small, self._theme.tint(colour))
            area.setRight(chip.left() - 5)
        mark = "Stand-in title" if row.paper.abstract.strip() else "No title"
        text = joined(" · ", mark if row.paper.title_is_guess else "", row.byline)
        shown = variant(font, 0.92, italic=row.paper.title_is_guess)
        draw_line(painter, area, text, shown, self._theme.colour("muted"))
