"""Turns through things that are too many to each have a widget at once."""

from collections.abc import Hashable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import row


class Pager(QFrame):
    """It is hidden while one page holds them all. After the last page comes the first."""

    turned = Signal()

    def __init__(self, things: str, per_page: int) -> None:
        super().__init__()
        self._things, self._per_page = things, per_page
        self._keys: Sequence[Hashable] = ()
        self._page = 0
        self._place = label("", "muted")
        layout = row(spacing=6)
        for text, name, step in (("‹ Previous", "Previous", -1), ("Next ›", "Next", 1)):
            turn = button(text, partial(self._turn, step), "link")
            turn.setAccessibleName(f"{name} {things}")
            turn.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            layout.addWidget(turn)
        layout.insertWidget(1, self._place)
        layout.addStretch()
        self.setLayout(layout)
        self.hide()

    def page_of(self, keys: Sequence[Hashable]) -> slice:
        """Which of them to show. The page stays when some are removed, and turns to one that is added."""
        old, self._keys = set(self._keys), keys
        added = next((number for number, key in enumerate(keys) if key not in old), None)
        if added is not None:
            self._page = added // self._per_page if old.issubset(keys) else 0
        self._page = min(self._page, self._pages - 1)
        start = self._page * self._per_page
        end = min(start + self._per_page, len(keys))
        self._place.setText(f"{start + 1:,}–{end:,} of {len(keys):,} {self._things}")
        self.setVisible(self._pages > 1)
        return slice(start, end)

    @property
    def _pages(self) -> int:
        return max(len(self._keys) - 1, 0) // self._per_page + 1

    def _turn(self, step: int) -> None:
        self._page = (self._page + step) % self._pages
        self.turned.emit()
