"""Draws the heading of a section, among cards and in the table alike."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from longlist.gui.panes.listing import SectionRow
from longlist.gui.widgets.painting import draw_line, variant
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted


def heading_height(font: QFont) -> int:
    return QFontMetrics(font).height() + 19


def paint_heading(painter: QPainter, area: QRect, section: SectionRow, font: QFont, theme: Theme) -> None:
    """`area` is as much of the row as is in view. Its background is already painted."""
    area = area.adjusted(14, 0, -14, 0)
    used = draw_line(
        painter, area, counted(section.size), variant(font, 0.9), theme.colour("muted"), right=True
    )
    area.adjust(0, 0, -used - 12, 0)
    draw_line(painter, area, section.name, variant(font, bold=True), theme.colour("link"))
