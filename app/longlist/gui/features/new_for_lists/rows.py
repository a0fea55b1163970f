"""Suggested papers, each with its reasons and a button to add or dismiss it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from longlist.gui.panes.rows import byline, plain_title
from longlist.gui.widgets.buttons import ElidedButton, button
from longlist.gui.widgets.labels import ElidedLabel, joined, tooltip
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.library.discovering.suggesting import Suggestion


class SuggestionRows(QWidget):
    chosen = Signal(int)  # each of these with the paper
    accepted = Signal(int)
    dismissed = Signal(int)

    def __init__(self, *, is_compact: bool) -> None:
        """A compact row has its reasons on one line."""
        super().__init__()
        self._is_compact = is_compact
        self._rows: dict[int, tuple[Suggestion, QFrame]] = {}
        self._column = column(spacing=0)
        self.setLayout(self._column)

    def show_suggestions(self, suggestions: Sequence[Suggestion]) -> None:
        """Rows that stay are kept, and with them the focus and the scroll position."""
        wanted = {each.paper.id: each for each in suggestions}
        for paper, (shown, frame) in list(self._rows.items()):
            if paper not in wanted or _texts(wanted[paper]) != _texts(shown):
                del self._rows[paper]
                self._column.removeWidget(frame)
                frame.hide()
                frame.deleteLater()
        for place, (paper, suggestion) in enumerate(wanted.items()):
            if paper not in self._rows:
                self._rows[paper] = suggestion, self._make_row(suggestion)
            if self._column.indexOf(frame := self._rows[paper][1]) != place:
                self._column.insertWidget(place, frame)

    def mark(self, paper: int) -> QFrame:
        """Tints the paper's row alone, and returns it."""
        for each, (_, frame) in self._rows.items():
            if frame.property("role") != (role := "chosen" if each == paper else ""):
                frame.style().polish(styled(frame, role))
                frame.update()
        return self._rows[paper][1]

    def _make_row(self, suggestion: Suggestion) -> QFrame:
        paper, (title, detail, *reasons) = suggestion.paper.id, _texts(suggestion)
        lines = [joined(" · ", *reasons)] if self._is_compact else reasons
        labels = [ElidedLabel("small", line) for line in lines if line]
        for each in labels:
            each.setContentsMargins(2, 0, 0, 0)
        add = button("Add", partial(self.accepted.emit, paper), "link")
        dismiss = button("Dismiss", partial(self.dismissed.emit, paper), "link")
        for made, tip in ((add, "Add it to the list"), (dismiss, "Never suggest it for this list again")):
            made.setAccessibleName(f"{made.text()}: {title}")
            made.setToolTip(tooltip(tip))
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        texts = column(ElidedButton(title, detail, partial(self.chosen.emit, paper)), *labels, spacing=0)
        gap = 1 if self._is_compact else 5
        layout = row(texts, 6, add, dismiss, spacing=0, margins=(12, gap, 8, gap + 2))
        layout.setStretch(0, 1)
        return framed(layout)


def _texts(suggestion: Suggestion) -> tuple[str, str, str, str]:
    """The title, the byline and the two reasons."""
    paper, words, nearest = suggestion.paper, ", ".join(suggestion.words), suggestion.nearest
    like = f"Like “{plain_title(nearest)}”" if nearest else ""
    return plain_title(paper), byline(paper.citation), f"For: {words}" if words else "", like
