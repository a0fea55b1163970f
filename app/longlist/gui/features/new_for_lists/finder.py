"""Has new papers compared with the lists, whichever process imported them."""

import logging

from PySide6.QtCore import QObject

from longlist.gui.panes import Browser
from longlist.gui.shell import LatestQuery, Session
from longlist.gui.shell.word_features import MOST_IN_WINDOW
from longlist.gui.widgets.timers import single_shot
from longlist.library.discovering import suggesting
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError

_BUSY_MILLISECONDS = 1000
_MOST_LISTS_IN_WINDOW = 10
_log = logging.getLogger(__name__)


class Finder(QObject):
    def __init__(self, parent: QObject, session: Session, browser: Browser) -> None:
        super().__init__(parent)
        self._is_running = False
        self._session, self._browser = session, browser
        self._may_be_due = True
        self._asking = LatestQuery(session)
        self._later = single_shot(self, self._check, _BUSY_MILLISECONDS)
        session.changed.connect(self._notice)
        browser.counted.connect(self._check)  # which follows every change, and tells the library's size
        if browser.has_papers():
            self._check()

    def _notice(self, change: Change) -> None:
        self._may_be_due |= change.touches(Changed.IMPORTS | Changed.PAPERS)

    def _check(self) -> None:
        if self._may_be_due and not self._is_running and self._browser.overview.lists:
            self._may_be_due = False
            self._asking.run(lambda library, _: suggesting.is_due(library), self._start, _log_failure)

    def _start(self, is_due: bool) -> None:
        if not is_due or self._is_running:
            return
        session, overview = self._session, self._browser.overview
        if overview.papers <= MOST_IN_WINDOW and len(overview.lists) <= _MOST_LISTS_IN_WINDOW:
            session.query(
                lambda library: suggesting.catch_up(library, session.until_closed), self._end, self._end
            )
        elif session.is_importing_or_indexing:  # the user is waiting for that, so it comes first
            self._may_be_due = True
            self._later.start()
            return
        else:
            label = "Finding new papers for your lists"
            session.job(label, suggesting.catch_up, done=self._end, failed=self._end, quiet=True)
        self._is_running = True

    def _end(self, error: LonglistError | None) -> None:
        self._is_running = False
        if error:
            _log_failure(error)
        self._browser.recount()


def _log_failure(error: LonglistError) -> None:
    """The user asked for nothing. The import stays queued until the next import or start."""
    _log.info("Cannot find new papers for the lists: %s", error)
