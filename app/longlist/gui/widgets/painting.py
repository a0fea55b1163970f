"""Drawing text and chips in delegates."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPalette,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

Span = tuple[int, int]
Index = QModelIndex | QPersistentModelIndex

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
    marked: tuple[Sequence[Span], QTextCharFormat] | None = None,
) -> int:
    """Wrap text into as many lines as fit, with spans marked, ending in an ellipsis. Returns the lines
    used.
    """
    most = max(area.height() // line_height, 1)
    layout = _laid_out(text, font, area.width(), most)
    last = layout.lineAt(layout.lineCount() - 1)
    units = text.encode("utf-16-le", "surrogatepass")
    if last.isValid() and 2 * (last.textStart() + last.textLength()) < len(units):
        head, rest = (part.decode("utf-16-le", "ignore") for part in _split(units, 2 * last.textStart()))
        tail = QFontMetrics(font).elidedText(rest, Qt.TextElideMode.ElideRight, area.width() - 2)
        # The line separator keeps the shortened line from flowing back into the one above.
        text = f"{head[:-1]}\u2028{tail}" if head.endswith(" ") else head + tail
    layout = _laid_out(text, font, area.width(), most, marked)
    painter.setPen(colour)
    ascent = (line_height - QFontMetrics(font).height()) // 2 + QFontMetrics(font).ascent()
    for number in range(layout.lineCount()):
        line = layout.lineAt(number)
        line.draw(painter, QPointF(area.left(), area.top() + number * line_height + ascent - line.ascent()))
    return layout.lineCount()


def _split(units: bytes, at: int) -> tuple[bytes, bytes]:
    return units[:at], units[at:]


def _laid_out(
    text: str,
    font: QFont,
    width: int,
    most: int,
    marked: tuple[Sequence[Span], QTextCharFormat] | None = None,
) -> QTextLayout:
    layout = QTextLayout(text, font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    if marked and marked[0]:
        ranges = []
        for span in marked[0]:
            # Qt counts in UTF-16 units.
            start, end = (len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in span)
            part = QTextLayout.FormatRange()
            part.start, part.length, part.format = start, end - start, marked[1]
            ranges.append(part)
        layout.setFormats(ranges)
    layout.beginLayout()
    while layout.lineCount() < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout
