"""Lists a paper's PDF highlights under its abstract, after those of the abstract itself."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from longlist.gui.panes import ReaderPane
from longlist.gui.shell import Feature
from longlist.gui.widgets.buttons import button, tool_button
from longlist.gui.widgets.labels import joined, label, shortened
from longlist.gui.widgets.layouts import clear, column, framed, row, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.attachment import Annotation, colour_name

_MOST_CARDS = 20  # each takes a few milliseconds; the PDF's side panel has them all


class _Card(QFrame):
    def __init__(
        self, theme: Theme, annotation: Annotation, file_title: str, go: Callable[[], object]
    ) -> None:
        super().__init__()
        self._go = go
        texts = (
            [label(f"“{shortened(annotation.quote, 160)}”", "muted", wrap=True)] if annotation.quote else []
        )
        if annotation.comment or not texts:
            texts.append(
                label(shortened(annotation.comment, 1000) or annotation.kind.capitalize(), wrap=True)
            )
        for text in texts:
            text.setMinimumWidth(1)
        page = f"p. {annotation.page_name}" if annotation.page_name else ""
        place = tool_button(joined(", ", shortened(file_title, 16), page) or "Show", go, text=True)
        theme.decorate(
            place, "note" if annotation.kind == "note" else "swatch", colour_name(annotation.colour)
        )
        layout = row(column(*texts, spacing=2), column(place, None), margins=(10, 6, 4, 6))
        layout.setStretch(0, 1)
        styled(self, "card").setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._go()


@dataclass(eq=False)
class AnnotationCards(Feature):
    theme: Theme
    reader: ReaderPane

    def set_up(self) -> None:
        self._listed: object = []
        self._cards = column(spacing=6)
        self._frame = framed(self._cards)
        self._frame.hide()
        self.reader.under_abstract.addWidget(self._frame)
        self.reader.paper_shown.connect(self._show)
        self.reader.tabs.currentChanged.connect(self._show)

    def _show(self) -> None:
        """Not while the PDF is on show, where each new highlight would make them all again."""
        files = self.reader.paper.files if self.reader.paper else ()
        marked = [
            (one, one.id, file.title if number else "")
            for number, file in enumerate(files)
            for one in file.annotations
        ]
        if marked == self._listed or self.reader.shows_pdf:
            return
        self._listed = marked
        clear(self._cards)
        for annotation, _, title in marked[:_MOST_CARDS]:
            self._cards.addWidget(_Card(self.theme, annotation, title, partial(self._go_to, annotation)))
        if more := marked[_MOST_CARDS:]:
            self._cards.addWidget(
                button(f"And {len(more):,} more in the PDF", partial(self._list, more[0][0]), "line")
            )
        self._frame.setVisible(bool(marked))

    def _go_to(self, annotation: Annotation) -> None:
        self.reader.show_pdf(annotation.file)
        self.reader.pdf.when_open(lambda viewer: viewer.view.go_to_annotation(annotation))

    def _list(self, first: Annotation) -> None:
        self.reader.show_pdf(first.file)
        self.reader.pdf.when_open(lambda viewer: viewer.side.show_highlights())
