"""Choosing many tags at once to move to Keywords."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import row
from longlist.model.errors import InputError

_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class KeywordsDialog(FormDialog):
    def __init__(
        self, parent: QWidget, names: Sequence[str], move: Callable[[list[str], FormDialog], None]
    ) -> None:
        super().__init__(parent, "Move tags to Keywords")
        self._names, self._move = names, move
        self.tags = QListWidget()
        self.tags.setUniformItemSizes(True)
        self.tags.setAccessibleName("Tags to move")
        self._items = [QListWidgetItem(name, self.tags) for name in names]
        self._tick(_UNCHECKED)
        advice = "Tick the tags that are not your own. Their papers keep them, and searches still find them."
        ticks = row(
            button("Tick all", lambda: self._tick(_CHECKED), "link"),
            button("Untick all", lambda: self._tick(_UNCHECKED), "link"),
            None,
        )
        self.show_fields("Move", label(advice, wrap=True), self.tags, ticks)
        self.fit_on_screen(self.fontMetrics().averageCharWidth() * 64, self.fontMetrics().height() * 30)

    def submit(self) -> None:
        ticked = zip(self._names, self._items, strict=True)
        names = [name for name, item in ticked if item.checkState() == _CHECKED]
        if not names:
            raise InputError("Tick at least one tag.")
        self._move(names, self)

    def _tick(self, state: Qt.CheckState) -> None:
        for item in self._items:
            item.setCheckState(state)
