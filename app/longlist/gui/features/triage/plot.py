"""A small plot of finds against papers seen."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from longlist.gui.widgets.painting import variant
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted
from longlist.model.triage import Tally, Verdict

_Align = Qt.AlignmentFlag


class FindsPlot(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._tally = Tally()
        self.setAccessibleName("Papers added, against papers seen")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def finds(self) -> list[int]:
        """How many there were after each number of papers."""
        return list(accumulate((verdict is Verdict.YES for verdict in self._tally.verdicts), initial=0))

    def show_tally(self, tally: Tally) -> None:
        self._tally = tally
        self.setAccessibleDescription(
            f"{counted(tally.count(Verdict.YES), 'find')} in {counted(len(tally.verdicts))}"
        )
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, 8 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        finds, colour = self.finds, self._theme.colour
        seen, found = _rounded_up(len(finds) - 1, 20), _rounded_up(finds[-1], 5)
        with QPainter(self) as painter:
            painter.setFont(variant(self.font(), 0.86))
            line = painter.fontMetrics().height()
            left = painter.fontMetrics().horizontalAdvance(f"{found} ") + 4
            area = QRectF(self.rect()).adjusted(left, line / 2, -5, -line - 4)
            for level, y in ((found, area.top()), (0, area.bottom())):
                painter.setPen(colour("border" if level else "outline"))
                painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
                painter.setPen(colour("muted"))
                painter.drawText(QRectF(0, y - line / 2, left - 6, line), _Align.AlignRight, str(level))
            below = QRectF(area.left(), area.bottom() + 4, area.width(), line)
            painter.drawText(below, _Align.AlignLeft, "papers seen")
            painter.drawText(below, _Align.AlignRight, f"{seen:,}")
            points = [
                QPointF(area.left() + area.width() * x / seen, area.bottom() - area.height() * y / found)
                for x, y in enumerate(finds)
            ]
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("selection"))
            painter.drawPolygon(QPolygonF([*points, QPointF(points[-1].x(), area.bottom())]))
            painter.setPen(QPen(colour("accent"), 2))
            painter.drawPolyline(points)
            end = colour("orange" if self._tally.has_dried_up else "accent")
            painter.setPen(QPen(end, 2))
            painter.drawPolyline(points[-1 - self._tally.since_last_find :])
            painter.setBrush(end)
            painter.drawEllipse(points[-1], 2.5, 2.5)


def _rounded_up(value: int, least: int) -> int:
    """The axes grow in steps, so that the curve does not jump with every verdict."""
    step = max(least, 10 ** (len(str(value)) - 1) // 2)
    return (value // step + 1) * step
