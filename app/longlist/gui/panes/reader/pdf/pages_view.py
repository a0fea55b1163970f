"""Shows the pages of a PDF one below the other, and moves and zooms among them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from longlist.gui.panes.reader.pdf import painting
from longlist.gui.panes.reader.pdf.open_pdf import OpenPdf
from longlist.gui.panes.reader.pdf.page_layout import GAP, PageLayout, scale_to_fit
from longlist.gui.widgets.theme import Theme
from longlist.model.pdf import Box, PageContent, Place

ZOOMS = (0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0)
_ACTUAL_SIZE = 96 / 72  # pixels a point

Locate = Callable[[PageContent], Sequence[Box]]


class PagesView(QAbstractScrollArea):
    """A subclass paints what is marked on the pages, in `paint_marks`."""

    moved = Signal()  # or zoomed

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.pdf: OpenPdf | None = None
        self.zoom: float | None = None  # None fits the width
        self.is_dark = False
        self.theme = theme
        self.layout_of_pages = PageLayout([(1, 1)], 1, 1)
        self._history: list[float] = []
        self._sought: tuple[int, Locate, float] | None = None  # until its page has been read
        self._arrival: tuple[int, int] | None = None  # the scroll bar's value after a jump, and the page
        self.setAccessibleName("Pages of the PDF")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().actionTriggered.connect(self._stop_seeking)

    def show_pdf(self, pdf: OpenPdf | None, place: float = 0) -> None:
        self.pdf, self._history, self._sought = pdf, [], None
        self._lay_out(place)

    @property
    def offset(self) -> QPoint:
        """Where the view's corner is in the column of pages."""
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    @property
    def place(self) -> float:
        return self.layout_of_pages.place_at(self.offset.y())

    @property
    def page(self) -> int:
        """The one being read."""
        bar, height = self.verticalScrollBar(), self.viewport().height()
        if self._arrival and self._arrival[0] == bar.value():
            return self._arrival[1]
        is_at_end = 0 < bar.maximum() == bar.value()
        line = height - GAP - 1 if is_at_end else min(height, self.layout_of_pages.area(0).height()) / 3
        return self.layout_of_pages.page_at(bar.value() + line)

    @property
    def magnification(self) -> float:
        return self.layout_of_pages.scale / _ACTUAL_SIZE

    @property
    def can_go_back(self) -> bool:
        return bool(self._history)

    def content_of(self, page: int) -> PageContent | None:
        return self.pdf.contents.get(page) if self.pdf else None

    def transform(self, page: int, content: PageContent) -> QTransform:
        """From a page's own coordinates to the view's."""
        shift = QTransform.fromTranslate(-self.offset.x(), -self.offset.y())
        return self.layout_of_pages.transform(page, content) * shift

    def rects_of(self, page: int, boxes: Sequence[Box]) -> list[QRectF]:
        """In the view. There are none until the page has been read."""
        if not (content := self.content_of(page)):
            return []
        transform = self.transform(page, content)
        return [painting.rect_of(box, transform) for box in boxes]

    def set_zoom(self, zoom: float | None, around: QPointF | None = None) -> None:
        """What is at the point `around` stays there."""
        point = around or QPointF(self.viewport().width() / 2, 0)
        place = self.layout_of_pages.place_at(self.offset.y() + point.y())
        across = (self.offset.x() + point.x()) / self.layout_of_pages.width
        self.zoom = zoom and min(max(zoom, ZOOMS[0]), ZOOMS[-1])
        self._lay_out(place, point.y())
        self.horizontalScrollBar().setValue(round(across * self.layout_of_pages.width - point.x()))

    def step_zoom(self, direction: int) -> None:
        further = [zoom for zoom in ZOOMS[::direction] if (zoom - self.magnification) * direction > 0.02]
        if further:
            self.set_zoom(further[0])

    def set_dark(self, is_dark: bool) -> None:
        self.is_dark = is_dark
        self.viewport().update()

    def go_to(self, place: Place) -> None:
        y = place.y
        self.reveal(place.page, lambda _: [] if y is None else [Box(0, y, 0, y)], above=0.02)

    def reveal(self, page: int, locate: Locate, *, above: float = 0.3, is_jump: bool = True) -> None:
        """Scrolls to the boxes, with that share of the view above them. Back returns from a jump."""
        if is_jump and self._history[-1:] != [self.place]:
            self._history.append(self.place)
        self._sought = page, locate, above
        if not self.content_of(page):
            self.verticalScrollBar().setValue(self.layout_of_pages.y_of(page))
        self.refresh()
        self.moved.emit()

    def go_back(self) -> None:
        if self._history:
            self._sought = None
            self.verticalScrollBar().setValue(self.layout_of_pages.y_of(self._history.pop()))
            self.moved.emit()

    def refresh(self) -> None:
        """More of the file has been read."""
        if self._sought and (content := self.content_of(self._sought[0])):
            (page, locate, above), self._sought = self._sought, None
            self._scroll_to(page, self.rects_of(page, locate(content)), above)
            self._arrival = self.verticalScrollBar().value(), page
            self.moved.emit()
        self.viewport().update()

    def paint_marks(self, painter: QPainter, page: int, content: PageContent) -> None:
        pass

    def pages_needed(self) -> Sequence[int]:
        """Those whose text is needed although they may be out of view."""
        return ()

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, density = self.layout_of_pages, self.devicePixelRatioF()
        in_view = QRect(self.offset, self.viewport().size())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.theme.colour("sunken" if self.theme.is_dark else "border"))
            if not (pdf := self.pdf):
                return
            tiles = list(layout.tiles_in(in_view, density, self.is_dark))
            for page in layout.pages_in(in_view):
                area = layout.area(page).translated(-self.offset)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                if wanted := [tile for tile in tiles if tile.page == page]:
                    painting.paint_page(painter, area, layout.scale, wanted, pdf.tiles)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                if page in pdf.faults:
                    painting.paint_fault(painter, area, pdf.faults[page])
                elif content := self.content_of(page):
                    self.paint_marks(painter, page, content)
        reach = min(in_view.height(), 600)
        near = layout.tiles_in(in_view.adjusted(0, -reach // 2, 0, reach), density, self.is_dark)
        pages = dict.fromkeys((*layout.pages_in(in_view), *self.pages_needed()))
        pdf.need(tiles, pages, [tile for tile in near if tile not in tiles])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out(self.place)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self.moved.emit()

    def _stop_seeking(self) -> None:
        self._sought = None

    def _scroll_to(self, page: int, rects: list[QRectF], above: float) -> None:
        down, across, size = self.verticalScrollBar(), self.horizontalScrollBar(), self.viewport().size()
        if not rects:
            down.setValue(self.layout_of_pages.y_of(page))
            return
        first = rects[0]
        is_in_view = first.height() and first.top() > 0 and rects[-1].bottom() < size.height()
        if not is_in_view:
            top = down.value() + first.top() - above * size.height()
            start, end = (self.layout_of_pages.y_of(one) for one in (page, page + 1))
            down.setValue(round(max(start, min(end, top))))  # a file may name any place
        if first.width() and (first.left() < 0 or first.right() > size.width()):
            across.setValue(round(max(0, min(across.maximum(), across.value() + first.left() - 40))))

    def _lay_out(self, place: float, at_height: float = 0) -> None:
        self._arrival = None
        if self.pdf:
            sizes, room = self.pdf.shape.sizes, self.viewport().size()
            scale = self.zoom * _ACTUAL_SIZE if self.zoom else scale_to_fit(sizes, room.width())
            layout = self.layout_of_pages = PageLayout(sizes, scale, room.width())
            was_centred = not self.horizontalScrollBar().maximum()
            for bar, whole, shown in (
                (self.horizontalScrollBar(), layout.width, room.width()),
                (self.verticalScrollBar(), layout.height, room.height()),
            ):
                bar.setRange(0, max(whole - shown, 0))
                bar.setSingleStep(2 * self.fontMetrics().height())
                bar.setPageStep(max(shown - bar.singleStep(), 1))
            self.verticalScrollBar().setValue(round(layout.y_of(place) - at_height))
            if was_centred:
                self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum() // 2)
        self.viewport().update()
        self.moved.emit()
