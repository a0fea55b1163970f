"""Paints a page, and what is marked on it."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from longlist.model.attachment import INKS, Annotation
from longlist.model.pdf import Box, Tile

# They are seen on the page, whose colour does not follow the theme.
SELECTED, HIT = QColor("#3d7bff"), QColor("#f06400")
_SLIP = 12  # pixels: the sign that a highlight has a comment
_PAPER, _DARK_PAPER = QColor("white"), QColor(36, 36, 36)


def rect_of(box: Box, transform: QTransform) -> QRectF:
    return transform.mapRect(QRectF(QPointF(box.left, box.bottom), QPointF(box.right, box.top)))


def ink_of(annotation: Annotation) -> QColor:
    colour = QColor(annotation.colour)
    return colour if colour.isValid() else QColor(INKS["yellow"])


def paint_page(
    painter: QPainter, area: QRect, scale: float, wanted: list[Tile], drawn: Mapping[Tile, QImage]
) -> None:
    """Until the `wanted` tiles of the page arrive, those of another scale stand in for them."""
    first = wanted[0]
    painter.fillRect(area, _DARK_PAPER if first.is_dark else _PAPER)
    tiles = [tile for tile in wanted if tile in drawn]
    if len(tiles) < len(wanted):
        tiles[:0] = (tile for tile in drawn if (tile.page, tile.is_dark) == (first.page, first.is_dark))
    for tile in tiles:
        size = scale / tile.scale
        target = QRectF(tile.left * size, tile.top * size, tile.width * size, tile.height * size)
        painter.drawImage(target.translated(area.topLeft()), drawn[tile])


def paint_fault(painter: QPainter, area: QRect, cause: str) -> None:
    painter.setPen(QColor("grey"))
    flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
    painter.drawText(area.adjusted(24, 60, -24, 0), flags, f"This page cannot be shown.\n{cause}")


def tint(painter: QPainter, rects: Iterable[QRectF], colour: QColor, *, is_dark: bool) -> None:
    """As a marker pen does, so that the letters keep their contrast."""
    modes = QPainter.CompositionMode
    painter.save()
    painter.setCompositionMode(modes.CompositionMode_Screen if is_dark else modes.CompositionMode_Multiply)
    painter.setOpacity(0.32 if is_dark else 0.42)
    for rect in rects:
        painter.fillRect(rect.toRect(), colour)
    painter.restore()


def outline(painter: QPainter, rects: Iterable[QRectF], colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for rect in rects:
        painter.drawRoundedRect(rect.adjusted(-1, -1, 1, 1), 2, 2)


def paint_annotation(
    painter: QPainter, annotation: Annotation, rects: list[QRectF], page: QRect, *, is_dark: bool
) -> None:
    colour = ink_of(annotation)
    if annotation.kind == "highlight":
        tint(painter, rects, colour, is_dark=is_dark)
    elif annotation.kind == "underline":
        for rect in rects:
            painter.fillRect(QRectF(rect.left(), rect.bottom() - 1.5, rect.width(), 1.5), colour)
    elif annotation.kind == "note":
        _paint_slip(painter, rects[0], colour)
    else:
        outline(painter, rects, colour)
    if annotation.comment and annotation.kind != "note":  # in the nearer margin, where it hides no words
        is_left = min(rect.left() for rect in rects) < page.center().x()
        left = page.left() + _SLIP if is_left else page.right() - 2 * _SLIP
        _paint_slip(painter, QRectF(left, rects[0].top(), _SLIP, _SLIP), colour)


def _paint_slip(painter: QPainter, rect: QRectF, colour: QColor) -> None:
    """A slip of paper with two lines on it."""
    painter.setPen(QPen(colour.darker(190), 1))
    painter.setBrush(colour)
    painter.drawRoundedRect(rect, 2, 2)
    for share in (0.37, 0.63):
        y, margin = rect.top() + share * rect.height(), rect.width() / 4
        painter.drawLine(QPointF(rect.left() + margin, y), QPointF(rect.right() - margin, y))
