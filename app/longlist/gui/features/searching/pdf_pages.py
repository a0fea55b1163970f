"""Lists under the abstract the pages of the paper's PDFs that the search has found."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextCharFormat
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from longlist.gui.panes import Browser
from longlist.gui.panes.papers.badges import hit_format
from longlist.gui.panes.reader.pane import ReaderPane
from longlist.gui.shell import Feature, LatestQuery, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import column, framed, row
from longlist.gui.widgets.painting import draw_lines, fill_rounded
from longlist.gui.widgets.theme import Theme
from longlist.library.searching.pdf_hits import PageHit

_AT_FIRST, _MORE = 4, 20  # pages
_LINES = 2
_PADDING = 5


class PageButton(QAbstractButton):
    """A page's number, and beside it the snippet with its hits marked."""

    def __init__(self, hit: PageHit, theme: Theme) -> None:
        super().__init__()
        self._hit, self._theme = hit, theme
        self.setText(hit.place)
        self.setAccessibleName(f"{hit.place}: {hit.snippet}")
        self.setToolTip("Show this page")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, _LINES * (self.fontMetrics().height() + 2) + 2 * _PADDING)

    def paintEvent(self, event: QPaintEvent) -> None:
        hit, colour, metrics = self._hit, self._theme.colour, self.fontMetrics()
        area, line = self.rect().adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), metrics.height() + 2
        place = f"p. {hit.label}"
        gutter = metrics.horizontalAdvance(place.ljust(5, "0")) + 2 * _PADDING
        with QPainter(self) as painter:
            if self.underMouse() or self.hasFocus():
                fill_rounded(painter, self.rect(), colour("hover"))
            draw_lines(painter, area, place, self.font(), colour("link"), line, (), QTextCharFormat())
            area.adjust(gutter, 0, 0, 0)
            mark = hit_format(self._theme)
            draw_lines(painter, area, hit.snippet, self.font(), colour("text"), line, hit.hits, mark)


@dataclass(eq=False)
class PdfPages(Feature):
    session: Session
    theme: Theme
    browser: Browser
    reader: ReaderPane

    def set_up(self) -> None:
        self._finding = LatestQuery(self.session)
        self._paper: int | None = None
        self._most = _AT_FIRST
        self._offered_for: object = None  # a paper and a query
        self._hits: list[PageHit] = []
        self._pages = column(spacing=0)
        self._more = button("More pages", self._show_more, "link")
        self.frame = framed(column(self._pages, row(self._more, None), spacing=0))
        self.frame.hide()
        self.reader.under_abstract.insertWidget(0, self.frame)
        self.reader.paper_shown.connect(self._find)
        self.browser.arrived.connect(self._find)

    def _find(self) -> None:
        in_pdfs = self.browser.listing.found.in_pdfs
        is_on_a_page = self.reader.is_lent and not self.reader.is_reading
        paper = self.reader.paper.id if self.reader.paper and in_pdfs and not is_on_a_page else None
        if paper != self._paper:
            self._paper, self._most = paper, _AT_FIRST
            self._finding.cancel()
            self._show([])
        if paper and in_pdfs:
            most = self._most + 1  # to know whether there are more
            self._finding.run(lambda *_: in_pdfs.pages(paper, most), self._show)

    def _show_more(self) -> None:
        self._most += _MORE
        self._find()

    def _show(self, found: list[PageHit]) -> None:
        self._offer_best(found)
        self._more.setVisible(len(found) > self._most)
        hits = sorted(found[: self._most], key=lambda hit: hit.file.id)  # in each file the best stay first
        if hits == self._hits:
            return
        self._hits = hits
        while item := self._pages.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        for before, hit in zip([None, *hits], hits, strict=False):
            if not before or before.file != hit.file:
                heading = ElidedLabel("caption", f"Found in {hit.file.title or 'the PDF'}".upper())
                heading.setContentsMargins(0, _PADDING, 0, 2)
                self._pages.addWidget(heading)
            page = PageButton(hit, self.theme)
            page.clicked.connect(partial(self._open, hit))
            self._pages.addWidget(page)
        self.frame.setVisible(bool(hits))

    def _offer_best(self, found: list[PageHit]) -> None:
        """Only once, so that an edit does not take the user back to that page."""
        asked = self._paper, self.browser.listing.found.query
        if not found:
            self._offered_for = None
            self.reader.pdf.withdraw_page()
        elif asked != self._offered_for:
            self._offered_for = asked
            self.reader.pdf.offer_page(found[0].file.id, found[0].page)

    def _open(self, hit: PageHit, *_: object) -> None:
        self.reader.show_pdf(hit.file.id, hit.page)
