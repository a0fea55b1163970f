"""Keeps the search index up with the library, in a worker process."""

from dataclasses import dataclass

from PySide6.QtCore import QTimer, Signal

from longlist.gui.features.indexing.pdf_indexer import PdfIndexer
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Feature, Session, StatusLine
from longlist.gui.shell.jobs import WorkerDiedError
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.searching import indexing, queries
from longlist.model.change import Change, Changed
from longlist.model.errors import CancelledError, LonglistError

_WORTH_A_JOB = 30  # queued papers; fewer are searched without the index until the window is idle
_WORTH_SHOWING = 300
_IDLE_MILLISECONDS = 60_000
_REFRESH_MILLISECONDS = 1500
_WARM_UP_MILLISECONDS = 300
_MOST_RESTARTS = 3
_SEARCHED = Changed.DETAILS | Changed.NOTES | Changed.HIGHLIGHTS | Changed.ATTACHMENTS | Changed.LIST_ENTRIES


@dataclass(eq=False)
class Indexer(Feature):
    session: Session
    banners: Banners
    status: StatusLine
    browser: Browser

    finished = Signal()

    def set_up(self) -> None:
        self._is_running = self._is_paused = False
        self._failures = 0
        self._idle = single_shot(self, lambda: self._check(least=1), _IDLE_MILLISECONDS)
        self._refresh = QTimer(self, interval=_REFRESH_MILLISECONDS)
        self._refresh.timeout.connect(self._complete_search)
        self.session.changed.connect(self._notice)
        self.browser.arrived.connect(self._notice_results)
        PdfIndexer(self.window, self.session, self.banners, self.browser).finished.connect(self.finished)
        QTimer.singleShot(_WARM_UP_MILLISECONDS, self, self._start)

    def _start(self) -> None:
        self._check(least=1)
        # The first search loads NumPy and Whoosh, which the first keystroke should not wait for.
        self.session.query(_warm_up, lambda _: None)

    def _notice(self, change: Change) -> None:
        if change.touches(_SEARCHED):
            if change.touches(Changed.IMPORTS):
                self._is_paused = False
            self._check()
            self._idle.start()

    def _notice_results(self) -> None:
        if not self.browser.listing.found.is_complete:
            self._check()

    def _check(self, least: int = _WORTH_A_JOB) -> None:
        if not self._is_running and not self._is_paused:
            self.session.query(indexing.pending, lambda papers: self._index(papers, least))

    def _index(self, papers: int, least: int) -> None:
        if papers >= least and not self._is_running and not self._is_paused:
            quiet = papers < _WORTH_SHOWING
            job = self.session.job(
                "Indexing", indexing.drain, done=self._done, failed=self._fail, quiet=quiet, upkeep=True
            )
            job.is_awaited = self._is_running = True
            self._refresh.start()

    def _complete_search(self) -> None:
        if not self.browser.listing.found.is_complete:
            self.browser.refresh()

    def _done(self, _: None) -> None:
        self._is_running, self._failures = False, 0
        self._refresh.stop()
        self.banners.withdraw(Banner.INDEX)
        self._complete_search()
        self.finished.emit()
        self._check()

    def _fail(self, error: LonglistError) -> None:
        self._is_running = False
        self._refresh.stop()
        self._failures += 1
        if isinstance(error, WorkerDiedError) and self._failures <= _MOST_RESTARTS:
            self.status.say(f"{error} It was started again.")
            self._check(least=1)
            return
        self._is_paused = True
        if isinstance(error, CancelledError):
            text = "Indexing is paused, so a search may miss papers. It resumes at the next start."
            self.banners.post(Banner.INDEX, text, {"Resume": self._resume})
        else:
            self.banners.post(Banner.INDEX, str(error), {"Try again": self._resume}, "warning")

    def _resume(self) -> None:
        self.banners.withdraw(Banner.INDEX)
        self._is_paused, self._failures = False, 0
        self._check(least=1)


def _warm_up(library: Library) -> None:
    queries.search(library, "z", typing=True, complete=False)
