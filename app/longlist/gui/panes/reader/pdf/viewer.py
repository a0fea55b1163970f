"""One open PDF: its pages, with the toolbar, the find bar and the side panel."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from longlist.gui.panes.reader.pdf.find_bar import FindBar
from longlist.gui.panes.reader.pdf.loader import PdfLoader
from longlist.gui.panes.reader.pdf.open_pdf import OpenPdf
from longlist.gui.panes.reader.pdf.side_panel import SidePanel
from longlist.gui.panes.reader.pdf.toolbar import PdfToolbar
from longlist.gui.panes.reader.pdf.view import PdfView
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import column, framed, row, rule
from longlist.gui.widgets.theme import Theme
from longlist.library.pdfs import annotating
from longlist.model.attachment import Annotation
from longlist.model.names import counted
from longlist.model.pdf import PdfShape
from longlist.text.page_text import Span

_SCAN = "This is a scan: its words cannot be found or selected."
_SIDE_WIDTH = 34  # characters


class PdfViewer(QFrame):
    surveyed = Signal()  # `not_adopted` may be new
    delete_wanted = Signal()

    def __init__(self, theme: Theme, commands: Commands) -> None:
        super().__init__()
        self.loader = PdfLoader(self)
        self.view = PdfView(theme)
        self.toolbar = PdfToolbar(theme, commands, self.view)
        self.find_bar, self.side = FindBar(theme, self.view), SidePanel(theme, self.view)
        self.not_adopted: list[Annotation] = []  # the file's own annotations that the library lacks
        self._annotations: Sequence[Annotation] = ()
        self._find_hits: Callable[[str], Sequence[Span]] = lambda text: ()
        self.notice = ElidedLabel()
        self._adopt = button("Adopt", lambda: commands.run(Command.ADOPT_ANNOTATIONS), "link")
        self._adopt.setToolTip("Take them into the library, to edit, search and export them")
        self._notice_bar = framed(row(self.notice, self._adopt, None, margins=(12, 4, 8, 4)), "info")
        self._notice_bar.setMinimumWidth(1)
        self.side.hide()
        pages = row(self.side, self.view, spacing=0)
        self.setLayout(column(self.toolbar, rule(), self.find_bar, self._notice_bar, pages, spacing=0))
        self.setFocusProxy(self.view)
        self.view.find_wanted.connect(self.find_bar.start)
        self.find_bar.sought.connect(self._mark_hits)

    def open(self, path: Path, shape: PdfShape, place: float) -> None:
        pdf = OpenPdf(self.loader, path, shape, self.view.refresh, self._show_annotations)
        self.view.show_pdf(pdf, place)
        self.side.show_outline(shape.outline)
        self._show_annotations()
        self._mark_hits()
        pdf.survey()

    def empty(self) -> None:
        self.loader.forget()
        self.view.choose()
        self.view.show_pdf(None)
        self.find_bar.stop()
        self.side.show_outline(())
        self._show_annotations()

    def show_work(
        self, annotations: Sequence[Annotation], find_hits: Callable[[str], Sequence[Span]]
    ) -> None:
        """The user's annotations, and the words that the library is being searched for."""
        is_same = [(one.id, one) for one in annotations] == [(one.id, one) for one in self._annotations]
        self._annotations, self._find_hits = annotations, find_hits
        if not is_same:  # as while a note is typed
            self._show_annotations()
        self._mark_hits()

    def event(self, event: QEvent) -> bool:
        """Anywhere in here Del is for a highlight, and must not trash the paper."""
        if not (isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)):
            return super().event(event)
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.delete_wanted.emit()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.side.setFixedWidth(
            min(_SIDE_WIDTH * self.fontMetrics().averageCharWidth(), self.width() * 36 // 100)
        )

    def _mark_hits(self) -> None:
        if pattern := self.find_bar.pattern:
            self.view.mark_hits(lambda text: [found.span() for found in pattern.finditer(text)])
        else:
            self.view.mark_hits(self._find_hits)

    def _show_annotations(self) -> None:
        pdf = self.view.pdf
        self.not_adopted = annotating.not_adopted(pdf.own_annotations, self._annotations) if pdf else []
        shown = sorted((*self._annotations, *self.not_adopted), key=lambda one: (one.page or 0, one.offset))
        self.view.show_annotations(shown)
        self.side.show_annotations(shown)
        own = counted(len(self.not_adopted), "highlight or note", "highlights or notes")
        self.notice.setText(f"The PDF has {own} of its own." if self.not_adopted else _SCAN)
        self._adopt.setVisible(bool(self.not_adopted))
        self._notice_bar.setVisible(bool(self.not_adopted or (pdf and pdf.is_scan)))
        self.surveyed.emit()
