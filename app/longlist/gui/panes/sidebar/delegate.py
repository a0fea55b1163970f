"""Draws a row of the sidebar."""

from PySide6.QtCore import QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from longlist.gui.panes.sidebar.items import Group, Node
from longlist.gui.panes.sidebar.model import SidebarModel
from longlist.gui.widgets.painting import (
    ModelIndex,
    chip_width,
    draw_chip,
    draw_line,
    draw_ring,
    fill_rounded,
    variant,
)
from longlist.gui.widgets.theme import Theme
from longlist.model.scope import Shelf

_INSET, _MARGIN, _MOST_INDENTS = 6, 14, 5


class SidebarDelegate(QStyledItemDelegate):
    """It indents too, so that the selection is as wide in a nested list as elsewhere."""

    def __init__(self, view: QTreeView, model: SidebarModel, theme: Theme) -> None:
        super().__init__(view)
        self.drop_target = QPersistentModelIndex()
        self._view, self._model, self._theme = view, model, theme

    def chevron(self, node: Node, row: QRect) -> QRect:
        size = self._view.fontMetrics().height()
        left = row.left() + _INSET + size * 3 // 4 * min(node.depth, _MOST_INDENTS)
        return QRect(left, row.center().y() - size // 2 + 1, size, size)

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(80, option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        node, is_open = self._model.node(index), self._view.isExpanded(index)
        painter.save()
        self._paint_background(painter, option, index)
        chevron = self.chevron(node, option.rect)
        if node.children:
            self._theme.icon("unfolded" if is_open else "folded").paint(painter, chevron)
        area = QRect(option.rect).adjusted(0, 0, -_MARGIN, 0)
        area.setLeft(chevron.right() + 2)
        if node.item.heading_of:
            self._paint_heading(painter, area, node, is_open)
        else:
            self._paint_place(painter, area, node, is_open, chevron.translated(chevron.width() + 1, 0))
        painter.restore()

    def _paint_background(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        colour, area = self._theme.colour, option.rect.adjusted(_INSET, 1, -_INSET, -1)
        takes_drop, has_focus = self.drop_target == index, self._view.hasFocus()
        if takes_drop or option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, area, colour("selection" if takes_drop or has_focus else "border"))
        if takes_drop or (has_focus and self._view.currentIndex() == index):
            draw_ring(painter, area, colour("accent"))

    def _paint_heading(self, painter: QPainter, area: QRect, node: Node, is_open: bool) -> None:
        item, font, muted = node.item, self._view.font(), self._theme.colour("muted")
        if item.heading_of in (Group.LISTS, Group.KEYWORDS):
            area.setRight(area.right() - area.height() + _INSET)  # for the button on it
        self._paint_suggested(painter, area, node, is_open)
        count = "" if is_open or not item.count else f"{item.count:,}"
        used = draw_line(painter, area, item.text, variant(font, 0.8, bold=True), muted)
        draw_line(painter, area.adjusted(used + 8, 0, 0, 0), count, variant(font, 0.8), muted)

    def _paint_place(self, painter: QPainter, area: QRect, node: Node, is_open: bool, icon: QRect) -> None:
        item, font, colour = node.item, self._view.font(), self._theme.colour
        self._theme.icon(item.icon, item.colour).paint(painter, icon)
        count = f"{item.count:,}" if item.count or (item.search and item.count is not None) else ""
        used = draw_line(painter, area, count, variant(font, 0.9), colour("muted"), right=True)
        area.adjust(icon.width() + 6, 0, -used - 6 if used else 0, 0)
        self._paint_suggested(painter, area, node, is_open)
        text = item.short_text or item.text
        if item.scope and item.scope.shelf is Shelf.IMPORT:  # files' names differ at their ends
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        draw_line(painter, area, text, font, colour("text" if item.scope else "muted"))

    def _paint_suggested(self, painter: QPainter, area: QRect, node: Node, is_open: bool) -> None:
        """At the right of the area, which it narrows. A folded row counts for the lists that it hides."""
        hides_lists = not is_open and (node.item.list_id or node.item.heading_of is Group.LISTS)
        if count := sum(each.item.suggested for each in (node, *(node.descendants() if hides_lists else ()))):
            text, font = f"+{count:,}", variant(self._view.font(), 0.8, bold=True)
            chip = area.adjusted(area.width() - chip_width(text, font), 6, 0, -6)
            draw_chip(painter, chip, text, font, self._theme.tint("blue"))
            area.setRight(chip.left() - 4)
