"""Keeps the index of PDFs up with the library's files, in a worker process."""

from dataclasses import dataclass

from PySide6.QtCore import QTimer, Signal

from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Feature, Session
from longlist.gui.shell.jobs import WorkerDiedError
from longlist.gui.widgets.timers import single_shot
from longlist.library.searching import pdf_indexing
from longlist.model.change import Change, Changed
from longlist.model.errors import CancelledError, LonglistError

_WORTH_SHOWING = 5  # files
_SETTLE_MILLISECONDS = 2000
_WAIT_MILLISECONDS = 300  # for the papers
_REFRESH_MILLISECONDS = 3000
_MOST_RESTARTS = 3


@dataclass(eq=False)
class PdfIndexer(Feature):
    session: Session
    banners: Banners
    browser: Browser

    finished = Signal()

    def set_up(self) -> None:
        self._is_busy = self._is_paused = self._is_wanted = False
        self._failures = 0
        self._timer = single_shot(self, self._check)
        self._refresh = QTimer(self, interval=_REFRESH_MILLISECONDS)
        self._refresh.timeout.connect(self._complete_search)
        self.session.changed.connect(self._notice)
        self.browser.arrived.connect(self._notice_results)
        self._timer.start(_SETTLE_MILLISECONDS)

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.ATTACHMENTS):
            self._timer.start(_SETTLE_MILLISECONDS)

    def _notice_results(self) -> None:
        found = self.browser.listing.found
        if found.lacks_pdfs:
            self._check()
        elif found.in_pdfs:  # another program may have changed a linked file
            self._timer.start(_SETTLE_MILLISECONDS)

    def _check(self) -> None:
        self._is_wanted = self._is_busy
        if self._is_busy or self._is_paused:
            return
        if self.session.is_importing_or_indexing:  # the papers themselves come first
            self._timer.start(_WAIT_MILLISECONDS)
            return
        self._is_busy = True
        self.session.query(pdf_indexing.pending, self._index, self._give_up)

    def _index(self, files: int) -> None:
        if not files:
            self._rest()
            return
        quiet = files < _WORTH_SHOWING
        self.session.job(
            pdf_indexing.STAGE,
            pdf_indexing.drain,
            done=self._done,
            failed=self._fail,
            quiet=quiet,
            upkeep=True,
        )
        self._refresh.start()

    def _rest(self) -> None:
        self._is_busy = False
        self._refresh.stop()
        if self._is_wanted:
            self._timer.start(_WAIT_MILLISECONDS)

    def _give_up(self, _: LonglistError) -> None:
        """The library cannot be read, which the session reports by itself."""
        self._is_busy = False

    def _complete_search(self) -> None:
        if self.browser.listing.found.lacks_pdfs:
            self.browser.refresh()

    def _done(self, _: None) -> None:
        self._failures = 0
        self._rest()
        self.banners.withdraw(Banner.PDF_INDEX)
        if self.browser.place.query.strip():
            self.browser.refresh()
        self.finished.emit()

    def _fail(self, error: LonglistError) -> None:
        self._rest()
        self._failures += 1
        if isinstance(error, WorkerDiedError) and self._failures <= _MOST_RESTARTS:
            self._check()
            return
        self._is_paused = True
        if isinstance(error, CancelledError):
            text = "Indexing PDFs is paused, so a search may miss some. It resumes at the next start."
            self.banners.post(Banner.PDF_INDEX, text, {"Resume": self._resume})
        else:
            self.banners.post(Banner.PDF_INDEX, str(error), {"Try again": self._resume}, "warning")

    def _resume(self) -> None:
        self.banners.withdraw(Banner.PDF_INDEX)
        self._is_paused, self._failures = False, 0
        self._check()
