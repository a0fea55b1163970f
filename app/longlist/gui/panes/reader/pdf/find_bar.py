"""Finding words in the PDF on show."""

import re
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from longlist.gui.panes.reader.pdf.selection import TextSelection
from longlist.gui.panes.reader.pdf.view import PdfView
from longlist.gui.widgets.buttons import tool_button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import row, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.pdf import Box, PageContent
from longlist.text.page_text import boxes_of, pattern_for


class FindBar(QFrame):
    """The current match is selected, so that it can be copied or highlighted."""

    sought = Signal()  # `pattern` is new

    def __init__(self, theme: Theme, view: PdfView) -> None:
        super().__init__()
        self.pattern: re.Pattern[str] | None = None
        self._view = view
        self._counts: dict[int, int] = {}  # of matches, for each page that has been searched
        self._current: tuple[int, int] | None = None  # a page, and which of its matches
        self._turn = self._first_page = 0
        self.field = QLineEdit(placeholderText="Find in this PDF")
        self.field.setAccessibleName("Find in this PDF")
        self.field.textChanged.connect(self.search)
        self.field.installEventFilter(self)
        self.count = label(role="muted")
        tools = (
            theme.decorate(tool_button("Previous match (Shift+Enter)", partial(self.step, -1)), "up"),
            theme.decorate(tool_button("Next match (Enter)", partial(self.step, 1)), "unfolded"),
            theme.decorate(tool_button("Stop finding (Esc)", self.stop), "close"),
        )
        styled(self, "side").setLayout(
            row(self.field, 6, self.count, *tools, spacing=2, margins=(10, 4, 8, 4))
        )
        self.hide()

    def start(self) -> None:
        was_hidden = self.isHidden()
        self.show()
        self.field.selectAll()
        self.field.setFocus()
        if was_hidden:
            self.search()

    def stop(self) -> None:
        if self.field.hasFocus():
            self._view.setFocus()
        self.hide()
        self.search()

    def search(self) -> None:
        text = "" if self.isHidden() else self.field.text().strip()
        self.pattern = pattern_for(text) if text else None
        self._turn, self._first_page = self._turn + 1, self._view.page
        self._counts, self._current = {}, None
        if self._view.pdf:
            self._view.pdf.find(self.pattern, partial(self._add, self._turn))
        self._show_count()
        self.sought.emit()

    def step(self, by: int) -> None:
        if not self._current:
            return
        page, number = self._current[0], self._current[1] + by
        if not 0 <= number < self._counts[page]:
            pages = sorted(one for one, count in self._counts.items() if count)
            page = pages[(pages.index(page) + by) % len(pages)]
            number = 0 if by > 0 else self._counts[page] - 1
        self._go_to(page, number)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.key() not in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        event.accept()  # or the window's own Esc would take it
        if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.stop()
        elif event.type() == QEvent.Type.KeyPress:
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        return True

    @property
    def _is_complete(self) -> bool:
        return not self._view.pdf or len(self._counts) == len(self._view.pdf.shape.sizes)

    def _add(self, turn: int, counts: dict[int, int]) -> None:
        if turn != self._turn:
            return
        self._counts |= counts
        pages = sorted(page for page, count in self._counts.items() if count)
        later = [page for page in pages if page >= self._first_page] or (pages if self._is_complete else [])
        if later and not self._current:
            self._go_to(later[0], 0)
        elif self._is_complete and not pages:
            self._view.choose()
        self._show_count()

    def _go_to(self, page: int, number: int) -> None:
        pattern = self.pattern

        def select(content: PageContent) -> list[Box]:
            found = next(islice(pattern.finditer(content.text), number, None), None) if pattern else None
            self._view.choose(TextSelection.of(page, found.span()) if found else None, is_found=True)
            return boxes_of(content, *found.span()) if found else []

        self._current = page, number
        self._view.reveal(page, select, is_jump=not self._view.can_go_back)
        self._show_count()

    def _show_count(self) -> None:
        if self._current:
            page, number = self._current
            before = sum(count for other, count in self._counts.items() if other < page)
            more = "" if self._is_complete else "…"
            self.count.setText(f"{before + number + 1:,} of {sum(self._counts.values()):,}{more}")
        else:
            self.count.setText("" if not self.pattern else "Not found" if self._is_complete else "Finding…")
