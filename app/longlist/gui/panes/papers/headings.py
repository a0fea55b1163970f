"""Draws the heading of a section, among cards and in the table alike."""

from datetime import date

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.rows import one_line
from longlist.gui.widgets.painting import chip_width, draw_chip, draw_line, variant
from longlist.gui.widgets.theme import Theme

_NEXT = "Next"
_LONGEST = 400  # characters of a description; no window is wider


def heading_height(section: SectionRow, font: QFont) -> int:
    line = QFontMetrics(font).height()
    return line + 15 + (line if section.description else 0)


def first_line(area: QRect, font: QFont) -> QRect:
    return QRect(area.left(), area.top(), area.width(), QFontMetrics(font).height() + 15)


def chevron_area(line: QRect) -> QRect:
    return QRect(line.left() + 2, line.top(), line.height(), line.height())


def menu_area(line: QRect) -> QRect:
    return QRect(line.right() - line.height() - 4, line.top(), line.height(), line.height())


def paint_heading(
    painter: QPainter, area: QRect, section: SectionRow, today: date, font: QFont, theme: Theme
) -> None:
    """`area` is as much of the row as is in view. Its background is already painted."""
    line, small, muted = first_line(area, font), variant(font, 0.9), theme.colour("muted")
    chevron, menu = chevron_area(line), menu_area(line)
    for icon, square in (("folded" if section.is_folded else "unfolded", chevron), ("more", menu)):
        theme.icon(icon).paint(painter, square.adjusted(7, 7, -7, -7))
    text = QRect(chevron.topRight(), menu.bottomLeft()).adjusted(-2, 0, 0, 0)
    if section.description:
        below = QRect(text.left(), line.bottom() - 6, area.right() - text.left() - 12, line.height() - 15)
        draw_line(painter, below, one_line(section.description[:_LONGEST]), small, muted)
    facts, mark = " · ".join(section.facts(today)), variant(font, 0.84, bold=True)
    marked = chip_width(_NEXT, mark) + 8 if section.is_next else 0
    # In a narrow pane the facts give way too, from their end.
    taken = min(QFontMetrics(small).horizontalAdvance(facts) + marked + 14, text.width() * 3 // 5)
    ink = theme.colour("text" if section.entry_id is None else "link")
    used = draw_line(painter, text.adjusted(0, 0, -taken, 0), section.name, variant(font, bold=True), ink)
    text.adjust(used + 10, 0, 0, 0)
    if marked:
        chip = QRect(text.left(), text.top() + 7, marked - 8, text.height() - 14)
        draw_chip(painter, chip, _NEXT, mark, (theme.colour("on_accent"), theme.colour("accent")))
    advice = "" if section.size else " · drag papers here"
    draw_line(painter, text.adjusted(marked, 0, 0, 0), facts + advice, small, muted)
