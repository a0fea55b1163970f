"""Drawing text and chips in delegates."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette, QPen, QTextCharFormat, QTextLayout

Span = tuple[int, int]
ModelIndex = QModelIndex | QPersistentModelIndex

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_CHIP_PADDING = 7


def is_dark(palette: QPalette) -> bool:
    return palette.text().color().lightness() > 128


def variant(font: QFont, scale: float = 1, *, bold: bool = False, italic: bool = False) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * scale)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    made.setItalic(italic)
    return made


def fill_rounded(painter: QPainter, area: QRect, colour: QColor, radius: float = 6) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(area, radius, radius)


def draw_ring(painter: QPainter, area: QRect, colour: QColor) -> None:
    """Around the row that has the keyboard's focus, or that would take a drop."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(area).adjusted(1, 1, -1, -1), 5, 5)


def draw_line(
    painter: QPainter, area: QRect, text: str, font: QFont, colour: QColor, *, right: bool = False
) -> int:
    """One line, shortened to fit. Returns its width."""
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(area, _RIGHT if right else _LEFT, text)
    return metrics.horizontalAdvance(text)


def chip_width(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text) + 2 * _CHIP_PADDING + 1


def draw_chip(painter: QPainter, area: QRect, text: str, font: QFont, tint: tuple[QColor, QColor]) -> None:
    fill_rounded(painter, area, tint[1], area.height() / 2)
    draw_line(painter, area.adjusted(_CHIP_PADDING, 0, 1 - _CHIP_PADDING, 0), text, font, tint[0])


def draw_lines(
    painter: QPainter,
    area: QRect,
    text: str,
    font: QFont,
    colour: QColor,
    line_height: int,
    marked: Sequence[Span],
    mark: QTextCharFormat,
    italics: Sequence[Span] = (),
) -> int:
    """Wrap text into as many lines as fit, ending in an ellipsis, and return how many were used."""
    most, metrics = max(area.height() // line_height, 1), QFontMetrics(font)
    layout = _wrapped(QTextLayout(text, font), area.width(), most)
    last = layout.lineAt(layout.lineCount() - 1)
    if last.isValid() and last.textStart() + last.textLength() < qt_length(text):
        start = python_offset(text, last.textStart())
        head = text[:start]
        tail = metrics.elidedText(text[start:], Qt.TextElideMode.ElideRight, area.width() - 2)
        # The line separator keeps the shortened line from flowing back into the one above.
        text = f"{head[:-1]}\u2028{tail}" if head.endswith(" ") else head + tail
    ranges, slanted = [], QTextCharFormat()
    slanted.setFontItalic(True)
    for spans, look in ((marked, mark), (italics, slanted)):
        for start, end in spans:
            part = QTextLayout.FormatRange()
            part.start, part.length, part.format = qt_length(text[:start]), qt_length(text[start:end]), look
            ranges.append(part)
    layout = QTextLayout(text, font)
    layout.setFormats(ranges)
    _wrapped(layout, area.width(), most)
    painter.setPen(colour)
    ascent = (line_height - metrics.height()) // 2 + metrics.ascent()
    for number in range(layout.lineCount()):
        line = layout.lineAt(number)
        line.draw(painter, QPointF(area.left(), area.top() + number * line_height + ascent - line.ascent()))
    return layout.lineCount()


def qt_length(text: str) -> int:
    """Qt counts UTF-16 units, of which an emoji has two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def python_offset(text: str, qt_position: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * qt_position].decode("utf-16-le", "ignore"))


def _wrapped(layout: QTextLayout, width: int, most_lines: int) -> QTextLayout:
    option = layout.textOption()
    option.setWrapMode(option.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while layout.lineCount() < most_lines and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout
