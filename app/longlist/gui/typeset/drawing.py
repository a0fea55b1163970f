"""Draws a formula with ziamath, as an image that sits on the baseline of the text around it."""

import logging
import math
from dataclasses import dataclass
from functools import cache, lru_cache
from threading import Thread

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QFontMetricsF, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_SIZE = 100  # outlines are laid out once at this size and scaled
_X_HEIGHT = 0.473  # of ziamath's font, per unit of size
_LONGEST = 600
_SMALLEST_SCALE = 0.6

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Drawing:
    image: QImage
    width: int
    height: int


def can_draw_now() -> bool:
    """Loading ziamath takes most of a second, so the first call starts that in the background."""
    return not _loader().is_alive()


@cache
def _loader() -> Thread:
    loader = Thread(target=_outline, args=(r"\frac{\sqrt{x}}{2}", False), name="formula font")
    loader.start()
    return loader


@lru_cache(maxsize=256)
def _outline(latex: str, displayed: bool) -> bytes:
    """The formula as SVG whose baseline is y = 0; empty if ziamath cannot set it."""
    try:
        import ziamath

        ziamath.config.svg2 = False  # Qt reads no <symbol>
        ziamath.config.minsizefraction = 0.6
        formula = ziamath.Latex(latex, size=_SIZE, inline=not displayed, margin=4)
        # A character that the font lacks would be drawn as an empty box.
        if not all(formula.font.glyphindex(char) for char in latex if not char.isascii()):
            return b""
        svg: str = formula.svg()
    except Exception:  # ziamath and latex2mathml raise all sorts for what they do not know
        _log.debug("Could not draw %s", latex, exc_info=True)
        return b""
    return b"" if "nan" in svg or "inf" in svg else svg.encode()


def _padding(font: QFont, above: float, below: float) -> tuple[int, float]:
    """Half the image's height, and how far above the baseline its middle will be.

    Qt has no baseline for images. It makes room for one around a point a quarter of an x above the line's,
    and then centres it in the line, so the image is padded until the formula fits around that centre.
    """
    metrics, half = QFontMetricsF(font), math.ceil((above + below) / 2)
    quarter = QFontMetrics(font).xHeight() / 4
    while True:
        lift = (max(metrics.ascent(), half + quarter) - max(metrics.descent(), half - quarter)) / 2
        if half + lift >= above and half - lift >= below:
            return half, lift
        half += 1


def draw(
    latex: str, displayed: bool, font: QFont, colour: QColor, ratio: float, widest: int
) -> Drawing | None:
    """None if the formula cannot be drawn, or not legibly within `widest`: then it is to be shown as text."""
    outline = _outline(latex, displayed) if len(latex) <= _LONGEST else b""
    if not outline:
        return None
    renderer = QSvgRenderer(QByteArray(outline))
    box = renderer.viewBoxF()
    if not renderer.isValid() or box.isEmpty():
        return None
    scale = QFontMetricsF(font).xHeight() / _X_HEIGHT / _SIZE
    shrinking = min(1.0, widest / (box.width() * scale))
    if shrinking < _SMALLEST_SCALE:
        return None
    scale *= shrinking
    half, lift = _padding(font, -box.top() * scale, box.bottom() * scale)
    width, height = math.ceil(box.width() * scale), 2 * half
    image = QImage(
        math.ceil(width * ratio), math.ceil(height * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    painter = QPainter(image)
    baseline = round((half + lift) * ratio) / ratio
    renderer.render(
        painter, QRectF(0, baseline + box.top() * scale, box.width() * scale, box.height() * scale)
    )
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
    painter.fillRect(QRectF(0, 0, width + 1, height + 1), colour)
    painter.end()
    return Drawing(image, width, height)
