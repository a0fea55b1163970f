"""The bar that floats beside selected words, or beside an annotation that was clicked."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from longlist.gui.widgets.buttons import Steps, button, tool_button
from longlist.gui.widgets.layouts import row, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.attachment import INKS

if TYPE_CHECKING:
    from longlist.gui.panes.reader.pdf.view import PdfView

_GAP = 6


class ColourBar(QFrame):
    def __init__(self, theme: Theme, view: "PdfView", paint: Callable[[str], object], steps: Steps) -> None:
        """`steps` has Comment…, Copy, Remove and Adopt."""
        super().__init__(view)
        self._view = view
        self._swatches = [
            theme.decorate(tool_button(f"Highlight in {colour}", partial(paint, colour)), "swatch", colour)
            for colour in INKS
        ]
        self._links = {text: button(text, run, "link") for text, run in steps.items()}
        for part in (*self._swatches, *self._links.values()):
            part.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys and the menu do the same
        styled(self, "floating").setLayout(row(*self._swatches, *self._links.values(), spacing=0, margins=3))
        self.hide()
        view.chosen.connect(self._follow)
        view.moved.connect(self._follow)

    def _follow(self) -> None:
        view, room = self._view, self._view.viewport().rect()
        is_wanted = not view.is_selecting and not view.is_finding
        rects = [rect for rect in view.chosen_rects() if rect.intersects(room)] if is_wanted else []
        self.setVisible(bool(rects))
        if not rects:
            return
        is_foreign = bool(view.clicked and not view.clicked.id)
        for part in (*self._swatches, self._links["Comment…"]):
            part.setVisible(not is_foreign)
        self._links["Copy"].setVisible(not view.clicked)
        self._links["Remove"].setVisible(bool(view.clicked) and not is_foreign)
        self._links["Adopt"].setVisible(is_foreign)
        self.adjustSize()
        last = rects[-1].toRect()
        is_below = last.bottom() + _GAP + self.height() < room.height()
        top = last.bottom() + _GAP if is_below else rects[0].toRect().top() - _GAP - self.height()
        self.move(max(min(last.left(), room.width() - self.width() - _GAP), 0), max(top, 0))
        self.raise_()
