"""The map as a widget: zooming, hovering, clicking and the lasso."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from longlist.discovery.topics.topic_map import TopicMap
from longlist.gui.features.topics.camera import Camera
from longlist.gui.features.topics.islands import Island, islands_of
from longlist.gui.features.topics.labels import MapLabel, place_labels
from longlist.gui.features.topics.painting import HoverCard, MapPainter, label_font

ZOOM_STEP = 1.5
_PANS = {Qt.Key.Key_Left: (1, 0), Qt.Key.Key_Right: (-1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


class MapView(QWidget):
    topic_clicked = Signal(int, object)  # the topic's number, and the paper under the pointer or None
    lassoed = Signal(list)
    cleared = Signal()
    stepped = Signal(int)  # to the next topic, or with -1 to the one before

    def __init__(self, describe: Callable[[int], tuple[str, str]]) -> None:
        """`describe` gives a paper's plain title and abstract."""
        super().__init__()
        self.camera = Camera()
        self.islands: list[Island] = []
        self.card: HoverCard | None = None
        self._describe = describe
        self._message = ""
        self._lit: dict[int, QPolygonF] | None = None
        self._ringed: dict[int, QPolygonF] = {}
        self._chosen: int | None = None  # numbers of islands
        self._hovered: int | None = None
        self._lasso: list[QPointF] = []
        self._dragged_from: QPointF | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(240, 160)
        self.setAccessibleName("Map of topics")
        self.setAccessibleDescription("The arrows choose a topic. Plus and minus zoom; then the arrows move.")

    def show_map(self, topic_map: TopicMap, message: str = "") -> None:
        """`message` is shown if the map has no topics."""
        self.islands, self._message = islands_of(topic_map), message
        self._lit, self._ringed, self._chosen = None, {}, None
        bounds = QRectF()
        for island in self.islands:
            bounds |= island.bounds
        room = 2.0 if topic_map.is_sparse else 0.0
        self.camera.bounds = bounds.adjusted(-room, -room, room, room) if self.islands else Camera().bounds
        self.show_all()

    def light(self, papers: frozenset[int] | None, topic: int | None = None) -> None:
        """Dim all but these papers; None dims nothing."""
        self._lit, self._chosen = None if papers is None else self._dots_of(papers), topic
        if topic is not None and not self.rect().toRectF().contains(
            self.pixel_of(self.islands[topic].centre)
        ):
            self.camera.look_at(self.islands[topic].centre)
        self.update()

    def ring(self, papers: frozenset[int]) -> None:
        """Mark a list's papers among the others."""
        self._ringed = self._dots_of(papers)
        self.update()

    def pixel_of(self, place: QPointF) -> QPointF:
        return self.camera.transform.map(place)

    def labels(self) -> list[MapLabel]:
        metrics = QFontMetricsF(label_font(self.font(), self.islands))
        return place_labels(self.islands, self.camera, metrics, self._chosen)

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        if pixel is None and self._chosen is not None:
            pixel = self.pixel_of(self.islands[self._chosen].centre)
        self.camera.zoom_by(factor, self.rect().toRectF().center() if pixel is None else pixel)
        self._moved()

    def show_all(self) -> None:
        self.camera.show_all()
        self._moved()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            map_painter = MapPainter(painter, self.palette(), self.camera)
            if not self.islands:
                map_painter.message(self._message)
                return
            for number, island in enumerate(self.islands):
                lit = None if self._lit is None else self._lit.get(number, QPolygonF())
                is_outlined = number in (self._chosen, self._hovered)
                map_painter.island(island, lit, self._ringed.get(number), is_outlined)
            painter.setFont(label_font(self.font(), self.islands))
            for label in self.labels():
                map_painter.label(label, self._lit is not None and label.island not in self._lit)
            painter.setFont(self.font())
            map_painter.lasso(self._lasso)
            if self.card:
                map_painter.card(self.card)
            if self.hasFocus() and self.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
                map_painter.focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera.size = QSizeF(self.size())
        self._moved()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        with_shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.button() == Qt.MouseButton.LeftButton and not with_shift:
            self._lasso = [event.position()]
        else:
            self._dragged_from = event.position()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if self._dragged_from is not None:
            self._pan(pixel - self._dragged_from)
            self._dragged_from = pixel
        elif self._lasso:
            self._lasso.append(pixel)
            self._moved()
        else:
            self._hover(pixel)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        path, self._lasso, self._dragged_from = self._lasso, [], None
        self.unsetCursor()
        self.update()
        if not path:
            return
        extent = QPolygonF(path).boundingRect()
        if extent.width() + extent.height() >= QApplication.startDragDistance():
            lasso = QPolygonF([self.camera.on_map(pixel) for pixel in path])
            if papers := [paper for island in self.islands for paper in island.inside(lasso)]:
                self.lassoed.emit(papers)
            return
        self._hover(path[0])
        if self._hovered is None:
            self.cleared.emit()
        else:
            self.topic_clicked.emit(self._hovered, self.card.paper if self.card else None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(ZOOM_STEP**2, event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._moved()

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom(1 + event.value(), event.position())
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and self._key(event):
            event.accept()  # the window has shortcuts without modifiers too
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self._key(event):
            action()
        else:
            super().keyPressEvent(event)

    def _key(self, event: QKeyEvent) -> Callable[[], None] | None:
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return None
        key = event.key()
        if key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            return lambda: self.zoom(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        if key in _PANS and self.camera.zoom == 1:
            return lambda: self.stepped.emit(-sum(_PANS[Qt.Key(key)]))
        if key in _PANS:
            return lambda: self._pan(QPointF(*_PANS[Qt.Key(key)]) * 60)
        return self.show_all if key == Qt.Key.Key_0 else None

    def _pan(self, pixels: QPointF) -> None:
        self.camera.pan(pixels)
        self._moved()

    def _hover(self, pixel: QPointF) -> None:
        place = self.camera.on_map(pixel)
        hovered = next((number for number, island in enumerate(self.islands) if island.holds(place)), None)
        card = None
        if hovered is not None:
            island = self.islands[hovered]
            paper, position = island.nearest(place)
            card = self.card
            if card is None or card.paper != paper:
                card = HoverCard(paper, self.pixel_of(position), island.topic, *self._describe(paper))
        elif self.islands and self.islands[0].topic_map.is_sparse:
            hovered = next((label.island for label in self.labels() if label.box.contains(pixel)), None)
        if (hovered, card) != (self._hovered, self.card):
            self._hovered, self.card = hovered, card
            self.setCursor(
                Qt.CursorShape.ArrowCursor if hovered is None else Qt.CursorShape.PointingHandCursor
            )
            self.update()

    def _moved(self) -> None:
        self._hovered = self.card = None
        self.update()

    def _dots_of(self, papers: frozenset[int]) -> dict[int, QPolygonF]:
        return {
            number: island.dots if papers.issuperset(island.topic.papers) else island.dots_of(papers)
            for number, island in enumerate(self.islands)
            if not papers.isdisjoint(island.topic.papers)
        }
