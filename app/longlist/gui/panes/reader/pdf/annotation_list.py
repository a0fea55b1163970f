"""The list of a PDF's highlights and notes."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListView, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from longlist.gui.panes.reader.pdf.painting import ink_of
from longlist.gui.widgets.labels import joined, shortened
from longlist.gui.widgets.painting import ModelIndex, fill_rounded, variant
from longlist.gui.widgets.theme import Theme
from longlist.model.attachment import Annotation

_LEFT, _PADDING = 16, 6
_WRAPPED = Qt.TextFlag.TextWordWrap


class AnnotationList(QListWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.annotations: Sequence[Annotation] = ()
        self.setItemDelegate(_Delegate(self, theme))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(True)  # so that rows are measured again when the width changes

    def show_annotations(self, annotations: Sequence[Annotation]) -> None:
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.annotations = annotations
        self.addItems([joined(". ", f"Page {one.page_name}", one.quote, one.comment) for one in annotations])
        if self.isVisible():
            # All at once, or the list would be too short to scroll back. Only new rows need measuring.
            self.setLayoutMode(QListView.LayoutMode.SinglePass)
            self.doItemsLayout()
            self.setLayoutMode(QListView.LayoutMode.Batched)
            self.verticalScrollBar().setValue(scrolled)


class _Delegate(QStyledItemDelegate):
    def __init__(self, rows: AnnotationList, theme: Theme) -> None:
        super().__init__(rows)
        self._rows, self._theme = rows, theme
        self._heights: dict[tuple[int, Annotation], int] = {}  # each edit lays out all rows again
        self._measured_for: object = None

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        one, width = self._rows.annotations[index.row()], self._rows.viewport().width()
        if self._measured_for != (look := (width, self._rows.font())):
            self._heights, self._measured_for = {}, look
        if (key := (one.id, one)) not in self._heights:
            self._heights[key] = sum(area.height() for area, *_ in self._parts(index.row()))
        return QSize(width, self._heights[key] + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        whole = option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, whole, self._theme.colour("selection"))
        stripe = QRect(whole.left() + 6, whole.top() + _PADDING, 4, whole.height() - 2 * _PADDING)
        fill_rounded(painter, stripe, ink_of(self._rows.annotations[index.row()]), 2)
        for area, text, font, colour in self._parts(index.row()):
            painter.setFont(font)
            painter.setPen(self._theme.colour(colour))
            painter.drawText(area.translated(whole.topLeft()), _WRAPPED, text)
        painter.restore()

    def _parts(self, number: int) -> Iterator[tuple[QRect, str, QFont, str]]:
        one, font = self._rows.annotations[number], self._rows.font()
        place = joined(" · ", f"p. {one.page_name}", one.author, "" if one.id else "in the PDF")
        top, width = _PADDING, max(self._rows.viewport().width() - _LEFT - _PADDING, 40)
        for text, look, colour in (
            (place, variant(font, 0.86, bold=True), "muted"),
            (f"“{shortened(one.quote, 110)}”" if one.quote else "", font, "muted"),
            (shortened(one.comment, 200), font, "text"),
        ):
            if text:
                height = QFontMetrics(look).boundingRect(0, 0, width, 0, _WRAPPED, text).height()
                yield QRect(_LEFT, top, width, height), text, look, colour
                top += height
