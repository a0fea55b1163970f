"""A paper stops being new when the user has looked at it."""

import logging
import time
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from longlist.gui.panes import Browser, ReaderPane, Sidebar
from longlist.gui.shell import Feature, Session
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.organising import seeing
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError
from longlist.model.scope import Scope, Shelf

LOOK_MILLISECONDS = 1000
"""How long a paper must stay in the reader."""

_CAUSED_WITHIN_SECONDS = 2  # a paper that appears this soon after a key or a click was asked for
_RETRY_MILLISECONDS = 1000
_INPUT = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)
_NEW = Scope(Shelf.NEW)
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Looking(Feature):
    session: Session
    browser: Browser
    sidebar: Sidebar
    reader: ReaderPane
    rows: QWidget  # where papers are clicked

    def set_up(self) -> None:
        self._shown: int | None = None
        self._is_due = False  # the paper on show was new when it appeared, and still is
        self._last_input: float | None = None
        self._unsaved: set[int] = set()
        self._looking = single_shot(self, self._note_look, LOOK_MILLISECONDS)
        self._retry = single_shot(self, self._save, _RETRY_MILLISECONDS)
        self.reader.paper_shown.connect(self._notice_paper)
        self.session.changed.connect(self._notice_change)
        # All that a person does passes through the window's handle. Other senders address the widgets.
        for watched in (self.window.windowHandle(), self.window, self.rows):
            if watched:
                watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _INPUT:
            self._last_input = time.monotonic()
            if self._is_due and not self._looking.isActive():
                self._looking.start()
        return False

    def leave_new(self, ids: list[int]) -> None:
        """The user wants them new, so the one on show counts only when it is shown again."""
        self._unsaved.difference_update(ids)
        self._is_due = self._is_due and self._shown not in ids

    def finish(self) -> None:
        """The window is closing."""
        if self._unsaved:
            _note_shown(list(self._unsaved), self.session.library)

    def _notice_paper(self) -> None:
        paper = self.reader.paper
        shown, is_new = (paper.id, paper.is_new) if paper else (None, False)
        if shown == self._shown:
            self._is_due = self._is_due and is_new
            return
        self._shown, self._is_due = shown, is_new
        self._looking.stop()
        if is_new and self._last_input and time.monotonic() - self._last_input < _CAUSED_WITHIN_SECONDS:
            self._looking.start()

    def _notice_change(self, change: Change) -> None:
        if change.is_replacement:
            self._unsaved.clear()
        if change.touches(Changed.IMPORTS):
            self._last_input = None  # the window goes to an import's first paper by itself

    def _note_look(self) -> None:
        is_in_front = self.window.isActiveWindow() and not self.window.isMinimized()
        if self._is_due and self._shown and is_in_front and self.reader.isVisible():
            self._is_due = False
            self._unsaved.add(self._shown)
            self._save()

    def _save(self) -> None:
        ids, self._unsaved = list(self._unsaved), set()
        if ids:
            self.session.edit(partial(_note_shown, ids), partial(self._show_saved, ids))

    def _show_saved(self, ids: list[int], still_new: int | LonglistError | None) -> None:
        if not isinstance(still_new, int):
            self._unsaved.update(ids)
            if still_new is None:  # after an error, such as a read-only file, they wait for the next look
                self._retry.start()
            return
        overview = self.browser.overview
        self.browser.overview = replace(overview, counts={**overview.counts, _NEW: still_new})
        self.sidebar.refresh()
        if any("is:new" in search.query.lower() for search in overview.searches):
            self.sidebar.count_searches()
        self.session.seen.emit(ids)


def _note_shown(ids: list[int], library: Library) -> int | LonglistError | None:
    """The user asked for nothing, so a library that cannot be written is no reason to tell them."""
    try:
        return seeing.note_shown(library, ids)
    except LonglistError as error:
        _log.debug("Cannot note that papers were seen: %s", error)
        return error
