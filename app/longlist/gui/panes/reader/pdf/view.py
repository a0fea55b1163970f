"""The pages with what can be done on them: selecting words, following links and clicking annotations."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from longlist.gui.panes.reader.pdf import painting
from longlist.gui.panes.reader.pdf.pages_view import PagesView
from longlist.gui.panes.reader.pdf.selection import Spot, TextSelection
from longlist.gui.widgets.buttons import open_link
from longlist.gui.widgets.labels import joined, shortened, tooltip
from longlist.gui.widgets.theme import Theme
from longlist.model.attachment import Annotation
from longlist.model.pdf import Box, PageContent, Place
from longlist.text.page_text import Span, boxes_of, is_inside, position_at, word_at
from longlist.text.urls import is_safe_link

_SCROLL_MILLISECONDS = 30
_LEAST_DRAG = 4  # pixels


class PagePoint(NamedTuple):
    page: int
    content: PageContent
    x: float  # in the page's own coordinates
    y: float


class PdfView(PagesView):
    chosen = Signal()  # other words or another annotation, or none
    find_wanted = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.selection = TextSelection()
        self.clicked: Annotation | None = None
        self.is_selecting = False  # the button is still down
        self.is_finding = False  # the selection is a match of the find bar
        self._annotations_on: Callable[[int], list[tuple[Annotation, list[Box]]]] = lambda page: []
        self._find_hits: Callable[[str], Sequence[Span]] = lambda text: ()
        self._hits: dict[int, list[Box]] = {}  # by page
        self._pressed = self._pointer = QPointF()
        self._selects_words = False
        self._scrolling = QTimer(self, interval=_SCROLL_MILLISECONDS)
        self._scrolling.timeout.connect(self._scroll_while_selecting)
        self.viewport().setMouseTracking(True)

    def show_annotations(self, annotations: Sequence[Annotation]) -> None:
        @cache  # reading the boxes of all pages would slow each edit
        def on_page(page: int) -> list[tuple[Annotation, list[Box]]]:
            return [(one, boxes) for one in annotations if (boxes := one.boxes_on(page))]

        self._annotations_on = on_page
        if self.clicked and (self.clicked.id, self.clicked) not in [(one.id, one) for one in annotations]:
            self.choose()  # it was changed or removed
        self.viewport().update()

    def mark_hits(self, find: Callable[[str], Sequence[Span]]) -> None:
        self._find_hits, self._hits = find, {}
        self.viewport().update()

    def hits_on(self, page: int, content: PageContent) -> list[Box]:
        if page not in self._hits:
            self._hits[page] = [
                box for span in self._find_hits(content.text) for box in boxes_of(content, *span)
            ]
        return self._hits[page]

    def choose(
        self,
        selection: TextSelection | None = None,
        clicked: Annotation | None = None,
        *,
        is_found: bool = False,
    ) -> None:
        self.selection, self.clicked, self.is_finding = selection or TextSelection(), clicked, is_found
        self.viewport().update()
        self.chosen.emit()

    def go_to_annotation(self, annotation: Annotation) -> None:
        if self.pdf and (page := annotation.page) is not None and page < len(self.pdf.shape.sizes):
            self.reveal(page, lambda _: annotation.boxes_on(page))
            self.choose(clicked=annotation)

    def go_to_hits(self, page: int) -> None:
        if self.pdf and page < len(self.pdf.shape.sizes):
            self.reveal(page, lambda content: self.hits_on(page, content)[:1])

    def chosen_rects(self) -> list[QRectF]:
        """Those of the selected words, or of the annotation that was clicked."""
        if self.clicked and (page := self.clicked.page) is not None:
            return self.rects_of(page, self.clicked.boxes_on(page))
        return [rect for page in self.selection.pages for rect in self._selected_on(page)]

    def copy(self) -> None:
        text = (
            self.clicked.quote if self.clicked else self.selection.text(self.pdf.contents) if self.pdf else ""
        )
        if text:
            QGuiApplication.clipboard().setText(text)

    def select_page(self) -> None:
        if content := self.content_of(self.page):
            self.choose(TextSelection.of(self.page, (0, len(content.text))))

    def point_at(self, position: QPointF) -> PagePoint | None:
        """On the nearest page, once that has been read."""
        page = self.layout_of_pages.page_at(self.offset.y() + position.y())
        if not (content := self.content_of(page)):
            return None
        point = self.transform(page, content).inverted()[0].map(position)
        return PagePoint(page, content, point.x(), point.y())

    def annotation_at(self, position: QPointF) -> Annotation | None:
        if not (point := self.point_at(position)):
            return None
        marked = reversed(self._annotations_on(point.page))
        return next(
            (one for one, boxes in marked if any(is_inside(box, point.x, point.y) for box in boxes)), None
        )

    def pages_needed(self) -> Sequence[int]:
        return self.selection.pages

    def paint_marks(self, painter: QPainter, page: int, content: PageContent) -> None:
        accent, is_dark = self.theme.colour("accent"), self.is_dark
        area = self.layout_of_pages.area(page).translated(-self.offset)
        for annotation, boxes in self._annotations_on(page):
            rects = self.rects_of(page, boxes)
            painting.paint_annotation(painter, annotation, rects, area, is_dark=is_dark)
            if annotation == self.clicked:
                painting.outline(painter, rects, accent)
        painting.outline(painter, self.rects_of(page, self.hits_on(page, content)), painting.HIT)
        painting.tint(painter, self._selected_on(page), painting.SELECTED, is_dark=is_dark)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self._meaning(event)
        ):
            event.accept()  # the key comes here, and not to the window's command
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            annotation, link = self.annotation_at(QPointF(event.pos())), self._link_at(QPointF(event.pos()))
            text = joined(": ", annotation.author, annotation.comment) if annotation else ""
            QToolTip.showText(
                event.globalPos(), tooltip(shortened(link if isinstance(link, str) else text, 600)), self
            )
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if run := self._meaning(event):
            run()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.set_zoom(self.magnification * 1.1 ** (event.angleDelta().y() / 120), event.position())
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton or not (spot := self._spot_at(event.position())):
            return
        self._pressed, self.is_selecting, self._selects_words = event.position(), True, False
        if self.selection and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.selection = self.selection.extended_to(spot)
        else:
            self.selection = TextSelection(spot, spot)
        self._show_selecting()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if event.button() is Qt.MouseButton.LeftButton and spot and (content := self.content_of(spot.page)):
            self.is_selecting = self._selects_words = True
            self.selection = TextSelection.of(spot.page, word_at(content.text, spot.position))
            self._show_selecting()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if not self.is_selecting:
            is_clickable = self._link_at(self._pointer) or self.annotation_at(self._pointer)
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.IBeamCursor
            )
        elif self._scrolling.isActive():
            self._select_to_pointer()
        elif (self._pointer - self._pressed).manhattanLength() >= _LEAST_DRAG:
            self._scrolling.start()
            self._select_to_pointer()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton or not self.is_selecting:
            return
        self._scrolling.stop()
        self.is_selecting = False
        link = None if self.selection else self._link_at(event.position())
        if isinstance(link, Place):
            self.go_to(link)
        elif link:
            open_link(link)
        self.choose(self.selection, None if self.selection or link else self.annotation_at(event.position()))

    def _meaning(self, event: QKeyEvent) -> Callable[[], object] | None:
        """What a key does while the pages have the focus."""
        bar, keys, standard = self.verticalScrollBar(), Qt.Key, QKeySequence.StandardKey
        if event.key() == keys.Key_Escape and (self.selection or self.clicked):
            return self.choose
        if event.key() == keys.Key_Space:
            way = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            return lambda: bar.setValue(bar.value() + way * bar.pageStep())
        if event.key() in (keys.Key_Home, keys.Key_End):
            return lambda: bar.setValue(0 if event.key() == keys.Key_Home else bar.maximum())
        if event.matches(standard.Find):
            return self.find_wanted.emit
        if event.matches(standard.Back) and self.can_go_back:
            return self.go_back
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return None
        if event.key() == keys.Key_0:
            return lambda: self.set_zoom(None)
        if event.key() in (keys.Key_Plus, keys.Key_Equal, keys.Key_Minus):
            return lambda: self.step_zoom(-1 if event.key() == keys.Key_Minus else 1)
        return None

    def _selected_on(self, page: int) -> list[QRectF]:
        content = self.content_of(page)
        return (
            self.rects_of(page, boxes_of(content, *self.selection.span_on(page, content))) if content else []
        )

    def _spot_at(self, position: QPointF) -> Spot | None:
        point = self.point_at(position)
        return Spot(point.page, position_at(point.content, point.x, point.y)) if point else None

    def _link_at(self, position: QPointF) -> Place | str | None:
        if not (point := self.point_at(position)):
            return None
        targets = (link.target for link in point.content.links if is_inside(link.box, point.x, point.y))
        return next((one for one in targets if isinstance(one, Place) or is_safe_link(one)), None)

    def _select_to_pointer(self) -> None:
        spot = self._spot_at(self._pointer)
        if spot and (content := self.content_of(spot.page)):
            if self._selects_words:
                spot = Spot(spot.page, word_at(content.text, spot.position)[spot >= self.selection.anchor])
            self.selection = self.selection.extended_to(spot)
            self._show_selecting()

    def _show_selecting(self) -> None:
        self.clicked = None
        self.viewport().update()
        self.chosen.emit()

    def _scroll_while_selecting(self) -> None:
        y = self._pointer.y()
        if beyond := min(y, 0) or max(y - self.viewport().height(), 0):
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + round(beyond))
            self._select_to_pointer()
