"""Runs a function in a process of its own. This is the only way in which Longlist starts a worker."""

import logging
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

from longlist.model.errors import CancelledError, LonglistError
from longlist.model.progress import Progress, silently

T = TypeVar("T")

_REPORT_SECONDS = 0.1


class WorkerError(Exception):
    """A worker failed. Unless a subclass says otherwise, the cause is a bug and the text its traceback."""


class WorkerNotStartedError(WorkerError):
    """The system refused another process. The text says why."""


class WorkerEndedError(WorkerError):
    """The process was killed or crashed. The text gives its exit code."""


class _Message(Enum):
    READY = auto()
    PROGRESS = auto()
    LOG = auto()
    RESULT = auto()
    DONE = auto()
    ERROR = auto()  # a LonglistError
    BUG = auto()


class Worker(Generic[T]):
    """One call of `work(*arguments, progress=...)`, which returns or yields its results.

    One thread calls `start`, `results` and `close`, in that order. Any thread may `cancel` or `kill`.
    """

    def __init__(
        self, name: str, work: Callable[..., Iterable[T]], *arguments: object, takes_more: bool = False
    ) -> None:
        """One that `takes_more` waits for `call_next` when its work is done, and cannot start workers."""
        self.process_id: int | None = None  # while the process lives
        self._name = name
        self._call: object = (work, arguments)
        self._start_error: WorkerError | None = None
        self._lock = threading.Lock()
        context = multiprocessing.get_context("spawn")
        self._pipe, their_pipe = context.Pipe()
        their_go_on, self._go_on = context.Pipe(duplex=False)  # closing this one cancels the work
        self._their_ends = (their_pipe, their_go_on)
        # As a daemon it is ended when the program exits, and not waited for.
        self._process = context.Process(
            target=_serve, args=(*self._their_ends, takes_more), daemon=takes_more
        )

    def start(self, started: Callable[[int], object] = lambda process_id: None) -> None:
        """Start the process and hand it the work. A failure to do so is raised by `results`."""
        try:
            self._start_process()
            started(self.process_id or 0)
            # Sending more than a pipe holds would block for ever if the process died before reading it.
            # So the arguments are not passed to `Process`, and are sent only once it has asked for them.
            self._receive()
            with suppress(ConnectionError):  # it has ended, which the next `_receive` reports
                self._pipe.send(self._call)
        except WorkerError as error:
            self._start_error = error
        self._call = None

    def results(
        self, progress: Progress = silently, waiting: Callable[[], object] | None = None
    ) -> Iterator[T]:
        """What the work yields. Raises the work's own LonglistError, or a WorkerError.

        `waiting` is called ten times a second while the worker is silent, and may raise to give up.
        """
        if self._start_error:
            raise self._start_error
        while True:
            match self._receive(waiting):
                case _Message.PROGRESS, stage, done, total:
                    progress(stage, done, total)
                case _Message.LOG, logger, level, text:
                    logging.getLogger(logger).log(level, "%s: %s", self._name, text)
                case _Message.RESULT, result:
                    yield result
                case _Message.ERROR, kind, arguments, attributes:
                    # Pickle cannot carry an exception whose constructor has parameters of its own.
                    error = kind.__new__(kind, *arguments)
                    vars(error).update(attributes)
                    raise error
                case _Message.BUG, text:
                    raise WorkerError(text)
                case _:
                    return

    def call_next(self, work: Callable[..., Iterable[T]], *arguments: object) -> None:
        """Hand more work to the same process, once all the results of the last have been taken."""
        with suppress(ConnectionError):  # it has ended, which `results` reports
            self._pipe.send((work, arguments))

    def cancel(self) -> None:
        """Make the work's next call of `progress` raise CancelledError."""
        with self._lock:
            self._go_on.close()

    def kill(self) -> None:
        with self._lock:
            if self.process_id is not None:
                self._process.kill()

    def close(self) -> None:
        """End the process if it still lives."""
        self.kill()
        if self.process_id is not None:
            self._process.join()
        with self._lock:
            self.process_id = None
            with suppress(ValueError):  # another thread has reaped it, and not yet noted its exit code
                self._process.close()
            for end in (self._pipe, self._go_on, *self._their_ends):
                end.close()

    def _start_process(self) -> None:
        try:
            self._process.start()
        except OSError as error:
            raise WorkerNotStartedError(error.strerror or str(error)) from error
        self.process_id = self._process.pid
        for end in self._their_ends:
            end.close()

    def _receive(self, waiting: Callable[[], object] | None = None) -> Any:
        """The next message, even if the process has ended since sending it."""
        # The pipe alone does not show that a worker has ended: on Windows we hold its end until it takes it.
        while not wait([self._pipe, self._process.sentinel], _REPORT_SECONDS if waiting else None):
            if waiting:
                waiting()
        with suppress(EOFError, OSError):
            if self._pipe.poll():
                return self._pipe.recv()
        self._process.join(1)  # its pipe closes a moment before its exit code is known
        raise WorkerEndedError(f"The process ended with exit code {self._process.exitcode}.")


def _serve(pipe: Connection, go_on: Connection, takes_more: bool) -> None:
    """What the worker's process runs."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets Ctrl+C too, and ends this process
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    parent = _Parent(pipe, go_on)
    log = logging.getLogger("longlist")
    log.setLevel(logging.INFO)
    log.addHandler(parent)
    with suppress(ConnectionError):  # the parent has ended, so there is nobody to tell
        try:
            parent.send(_Message.READY)
            _work_for(parent, pipe)
            while takes_more:
                _work_for(parent, pipe)
        except Exception:
            parent.send(_Message.BUG, traceback.format_exc())


def _work_for(parent: "_Parent", pipe: Connection) -> None:
    work, arguments = pipe.recv()
    try:
        for result in work(*arguments, progress=parent.report):
            parent.send(_Message.RESULT, result)
        parent.send(_Message.DONE)
    except LonglistError as error:
        parent.send(_Message.ERROR, type(error), error.args, vars(error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Parent(logging.Handler):
    """The parent as a worker sees it. It also takes the worker's log, so that one process writes the file."""

    def __init__(self, pipe: Connection, go_on: Connection) -> None:
        super().__init__()
        self._pipe = pipe
        self._sending = threading.Lock()  # any thread may log
        self._stage = ""
        self._reported_at = 0.0
        self._is_cancelled = False
        threading.Thread(target=self._wait_for_cancel, args=(go_on,), daemon=True).start()

    def send(self, *message: object) -> None:
        with self._sending:
            self._pipe.send(message)

    def report(self, stage: str, done: int, total: int) -> None:
        if self._is_cancelled:
            raise CancelledError
        if stage != self._stage or time.monotonic() - self._reported_at > _REPORT_SECONDS:
            self._stage, self._reported_at = stage, time.monotonic()
            self.send(_Message.PROGRESS, stage, done, total)

    def emit(self, record: logging.LogRecord) -> None:
        self.send(_Message.LOG, record.name, record.levelno, self.format(record))

    def _wait_for_cancel(self, go_on: Connection) -> None:
        with suppress(EOFError, OSError):
            go_on.recv()  # nothing is ever sent, so this ends when the parent closes the pipe
        self._is_cancelled = True
