"""Runs the window's queries, edits and jobs on the library without blocking it."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from longlist.gui.shell.jobs import Job
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.searching import browsing
from longlist.model.change import Change
from longlist.model.errors import (
    CancelledError,
    DamagedLibraryError,
    LibraryGoneError,
    LonglistError,
    SystemFaultError,
)
from longlist.model.progress import Progress

T = TypeVar("T")
Failed = Callable[[LonglistError], object]

WORTH_A_JOB = 150
"""Exporting this many papers on a thread would slow the window more than starting a process delays it."""

MOST_READ_AT_ONCE = 20_000
"""Counting the tags or lists of more papers than this would keep the window waiting."""

RETRY_MILLISECONDS = 50
"""When to ask `can_read` again."""

_WATCH_MILLISECONDS = 400
_SMALL_COMMIT_SECONDS = 0.03
_log = logging.getLogger(__name__)


class Session(QObject):
    """Callbacks run on the window's thread. Without `failed`, an error is shown in a banner.

    A small indexed read may use `library` directly; work that grows with the library may not.
    """

    changed = Signal(Change)  # by this window, one of its jobs, or another process
    seen = Signal(list)  # these papers are no longer new, because they were looked at; that is no change
    failed = Signal(LonglistError)
    job_started = Signal(Job)
    _finished = Signal(object)

    def __init__(self, library: Library, *, is_sample: bool = False) -> None:
        super().__init__()
        self.library = library
        self.is_sample = is_sample
        self.is_closed = False
        self.is_gone = False  # the library's file was moved, deleted or replaced
        self.is_restoring = False  # the user asked for the library to be replaced, so needs no warning
        self.jobs: list[Job] = []
        self._writer = ThreadPoolExecutor(1, "edit")
        self._readers = ThreadPoolExecutor(4, "query")
        self._running = 0
        self._replacements = 0  # how often the file was found to hold another library
        self._edits: set[Future[Any]] = set()  # whose outcome the window has not been told yet
        self._was_unreadable = self._was_committing = False
        self._revision = browsing.revision(library)
        library.store.make_thread_urgent()
        self._results: deque[Callable[[], None]] = deque()
        self._delivery = single_shot(self, self._deliver)
        self._finished.connect(self._queue, Qt.ConnectionType.QueuedConnection)
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._look_for_changes)
        self._watch.start()

    @property
    def is_idle(self) -> bool:
        return not self._running and not self.jobs

    @property
    def is_importing_or_indexing(self) -> bool:
        return any(job.is_awaited for job in self.jobs)

    def edit(
        self,
        work: Callable[[Library], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Write on a thread, in the order asked. `changed` is emitted before `done` is called."""
        self._submit(self._writer, work, done, failed)

    def query(
        self, work: Callable[[Library], T], done: Callable[[T], object], failed: Failed | None = None
    ) -> None:
        """Read on a thread. Use `LatestQuery` where a newer query makes an older one pointless."""
        self._submit(self._readers, work, done, failed)

    def job(
        self,
        label: str,
        work: Callable[..., T],
        *arguments: object,
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        quiet: bool = False,
        upkeep: bool = False,
    ) -> Job:
        """Call `work(library, *arguments, progress=...)` in a process; all of it must be picklable.

        The status bar shows its progress and Cancel unless it is `quiet`; cancelling fails with
        CancelledError. Closing the window asks first, unless the job is quiet or `upkeep`.
        """
        job = Job(label, self.library, work, arguments)
        job.is_users_work = not (quiet or upkeep)
        self.jobs.append(job)

        def end(result: Any, error: BaseException | None) -> None:
            self.jobs.remove(job)
            self._conclude(result, error, done, failed)

        job.ended.connect(end)
        if not quiet:
            self.job_started.emit(job)
        return job

    def report(self, error: LonglistError) -> None:
        """Show an error in a banner, unless it only says that the user cancelled."""
        if not isinstance(error, CancelledError):
            self.failed.emit(error)

    def until_closed(self, stage: str, done: int, total: int) -> None:
        """The progress of a long query, which stops it when the window closes."""
        if self.is_closed:
            raise CancelledError

    def can_read(self) -> bool:
        """False during a large commit, which a read would wait for. What can be put off should ask first."""
        patience = 0 if self._was_committing else _SMALL_COMMIT_SECONDS
        self._was_committing = self.library.store.is_committing(patience)
        return not self._was_committing

    def finish_edits(self) -> BaseException | None:
        """Wait for the edits asked for so far, and return a fault that lost one. Only for quitting."""
        errors = [edit.exception() for edit in self._edits]
        return next((error for error in errors if isinstance(error, SystemFaultError)), None)

    def notice_changes(self) -> None:
        if self.is_closed:
            return
        try:
            self._revision, change = browsing.changes_since(self.library, self._revision)
        except LonglistError as error:
            self._was_unreadable, self.is_gone = True, isinstance(error, LibraryGoneError)
            self.failed.emit(error)
            return
        if self._was_unreadable:
            self._was_unreadable = self.is_gone = False
            # Everything is refreshed, because any view may have failed to read meanwhile.
            change = Change(is_replacement=bool(change and change.is_replacement))
        if change:
            if change.is_replacement:
                self._replacements += 1
            self.changed.emit(replace(change, is_replacement=False) if self.is_restoring else change)

    def close(self) -> None:
        self.is_closed = True
        self._watch.stop()
        for job in self.jobs:
            job.stop()
        self._writer.shutdown()
        self._readers.shutdown(cancel_futures=True)
        self.library.close()

    def _look_for_changes(self) -> None:
        if self.can_read():
            self.notice_changes()

    def _submit(
        self,
        pool: ThreadPoolExecutor,
        work: Callable[[Library], T],
        done: Callable[[T], object] | None,
        failed: Failed | None,
    ) -> None:
        if self.is_closed:
            return
        replacements = self._replacements

        def conclude(future: Future[T]) -> None:
            self._running -= 1
            self._edits.discard(future)
            if future.cancelled():
                return
            error = future.exception()
            if pool is self._readers and isinstance(error, DamagedLibraryError):
                self.notice_changes()
                if self._replacements != replacements:  # it read a file that was half copied
                    self._submit(pool, work, done, failed)
                    return
            self._conclude(None if error else future.result(), error, done, failed)

        self._running += 1
        future = pool.submit(work, self.library)
        if pool is self._writer:
            self._edits.add(future)
        future.add_done_callback(lambda ended: self._finished.emit(partial(conclude, ended)))

    def _queue(self, conclude: Callable[[], None]) -> None:
        self._results.append(conclude)
        self._delivery.start(0)

    def _deliver(self) -> None:
        """One result per turn of the event loop: a large change brings a dozen, and keys must not wait."""
        if not self.is_closed and not self.can_read():
            self._delivery.start(RETRY_MILLISECONDS)
            return
        conclude = self._results.popleft()
        if self._results:
            self._delivery.start(0)
        conclude()

    def _conclude(
        self,
        result: Any,
        error: BaseException | None,
        done: Callable[[Any], object] | None,
        failed: Failed | None,
    ) -> None:
        if self.is_closed:
            if isinstance(error, LonglistError):
                _log.info("While the window closed: %s", error)
            elif error:
                _log.error("Work failed while the window closed", exc_info=error)
            return
        self.notice_changes()
        if error is None:
            if done:
                done(result)
        elif not isinstance(error, LonglistError):
            if failed:
                failed(LonglistError(f"An unexpected error occurred ({type(error).__name__})."))
            raise error
        else:
            (failed or self.report)(error)


class LatestQuery:
    """Runs one query at a time, and the newest wins: an older one is cancelled, and its result dropped."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._turn = 0
        self._is_running = False
        self._waiting: Callable[[], None] | None = None

    def run(
        self,
        work: Callable[[Library, Progress], T],
        done: Callable[[T], object],
        failed: Failed | None = None,
    ) -> None:
        """`work` should pass on its second argument, which raises once the query is stale."""
        self.cancel()
        turn = self._turn

        def progress(stage: str, done: int, total: int) -> None:
            if turn != self._turn or self._session.is_closed:
                raise CancelledError

        def finish(callback: Callable[[Any], object], value: object) -> None:
            self._is_running = False
            waiting, self._waiting = self._waiting, None
            if waiting:
                waiting()
            elif turn == self._turn:
                callback(value)

        def start() -> None:
            self._is_running = True
            self._session.query(
                lambda library: work(library, progress),
                partial(finish, done),
                partial(finish, failed or self._session.failed.emit),
            )

        if self._is_running:
            self._waiting = start
        else:
            start()

    def cancel(self) -> None:
        self._turn += 1
        self._waiting = None
