"""Draws the heading of a section, among cards and in the table alike."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from longlist.gui.panes.listing import SectionRow
from longlist.gui.widgets.painting import draw_line, variant
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted


def heading_height(font: QFont) -> int:
    return QFontMetrics(font).height() + 15


def chevron_area(area: QRect) -> QRect:
    return QRect(area.left() + 2, area.top(), area.height(), area.height())


def menu_area(area: QRect) -> QRect:
    return QRect(area.right() - area.height() - 4, area.top(), area.height(), area.height())


def paint_heading(painter: QPainter, area: QRect, section: SectionRow, font: QFont, theme: Theme) -> None:
    """`area` is as much of the row as is in view. Its background is already painted."""
    chevron, menu, small = chevron_area(area), menu_area(area), variant(font, 0.9)
    for icon, square in (("folded" if section.is_folded else "unfolded", chevron), ("more", menu)):
        theme.icon(icon).paint(painter, square.adjusted(7, 7, -7, -7))
    text = QRect(chevron.topRight(), menu.bottomLeft()).adjusted(-2, 0, 0, 0)
    size = counted(section.size)
    name_area = text.adjusted(0, 0, -QFontMetrics(small).horizontalAdvance(size) - 14, 0)
    ink = theme.colour("text" if section.entry_id is None else "link")
    used = draw_line(painter, name_area, section.name, variant(font, bold=True), ink)
    advice = "" if section.size else " · drag papers here"
    draw_line(painter, text.adjusted(used + 10, 0, 0, 0), size + advice, small, theme.colour("muted"))
