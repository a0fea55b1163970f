"""Draws the heading of a section, among cards and in the table alike."""

from datetime import date

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.rows import one_line
from longlist.gui.widgets.painting import chip_width, draw_chip, draw_line, variant
from longlist.gui.widgets.theme import Theme

_NEXT = "Next"
_FACTS, _MARK = 0.9, 0.84  # sizes of text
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


def date_area(line: QRect, section: SectionRow, today: date, font: QFont) -> QRect:
    """Empty if the section has no date."""
    if not section.day:
        return QRect()
    facts = _parts(line, section, today, font)[2]
    width = QFontMetrics(variant(font, _FACTS)).horizontalAdvance(section.facts(today)[0])
    return QRect(facts.left(), facts.top(), min(width, facts.width()), facts.height())


def _parts(line: QRect, section: SectionRow, today: date, font: QFont) -> tuple[QRect, QRect, QRect]:
    """Where the name, the mark of the next section, and the facts stand."""
    text = QRect(chevron_area(line).topRight(), menu_area(line).bottomLeft()).adjusted(-2, 0, 0, 0)
    marked = chip_width(_NEXT, variant(font, _MARK, bold=True)) + 8 if section.is_next else 0
    facts = QFontMetrics(variant(font, _FACTS)).horizontalAdvance(" · ".join(section.facts(today)))
    # In a narrow pane the facts give way too, from their end.
    taken = min(facts + marked + 14, text.width() * 3 // 5)
    wanted = QFontMetrics(variant(font, bold=True)).horizontalAdvance(section.name) + 1
    name = QRect(text.left(), text.top(), min(wanted, text.width() - taken), text.height())
    text.setLeft(name.right() + 10)
    chip = QRect(text.left(), text.top() + 7, marked - 8, text.height() - 14)
    return name, chip, text.adjusted(marked, 0, 0, 0)


def paint_heading(
    painter: QPainter, area: QRect, section: SectionRow, today: date, font: QFont, theme: Theme
) -> None:
    """`area` is as much of the row as is in view. Its background is already painted."""
    line, small, muted = first_line(area, font), variant(font, _FACTS), theme.colour("muted")
    chevron, menu = chevron_area(line), menu_area(line)
    for icon, square in (("folded" if section.is_folded else "unfolded", chevron), ("more", menu)):
        theme.icon(icon).paint(painter, square.adjusted(7, 7, -7, -7))
    name, chip, facts = _parts(line, section, today, font)
    if section.description:
        below = QRect(name.left(), line.bottom() - 6, area.right() - name.left() - 12, line.height() - 15)
        draw_line(painter, below, one_line(section.description[:_LONGEST]), small, muted)
    ink = theme.colour("text" if section.entry_id is None else "link")
    draw_line(painter, name, section.name, variant(font, bold=True), ink)
    if section.is_next:
        tint = theme.colour("on_accent"), theme.colour("accent")
        draw_chip(painter, chip, _NEXT, variant(font, _MARK, bold=True), tint)
    advice = "" if section.size else " · drag papers here"
    draw_line(painter, facts, " · ".join(section.facts(today)) + advice, small, muted)
