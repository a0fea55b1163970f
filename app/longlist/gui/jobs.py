"""Work that is heavy in Python, run in a spawned process so that the window never waits for it."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from longlist.domain.errors import CancelledError, SystemFaultError

_GRACE_SECONDS = 3
_NICENESS = 15


class Job(QObject):
    """One call of a use case. `ended` carries (result, None) or (None, exception), once."""

    progressed = Signal(str, object, object)  # stage, done, total; byte counts overflow a C int
    ended = Signal(object, object)
    _reported = Signal(str, object)

    def __init__(
        self, label: str, path: Path, work: Callable[..., object], arguments: Sequence[object]
    ) -> None:
        import multiprocessing

        from longlist.library import worker

        super().__init__()
        self.label = label
        self.is_cancelled = False
        self.is_users_work = False  # would be lost by quitting, unlike upkeep that resumes
        self.is_awaited = False  # makes papers searchable, so other upkeep stands back
        self.process_id: int | None = None  # while it lives
        self._ending = threading.Lock()
        context = multiprocessing.get_context("spawn")
        orders, self._orders = context.Pipe(duplex=False)
        self._reports, reports = context.Pipe(duplex=False)
        self._their_ends = (orders, reports)
        # Not a daemon, so that it may have workers of its own.
        self._process = context.Process(target=worker.serve, args=(path, work, arguments, orders, reports))
        self._listener = threading.Thread(target=self._listen, name=f"job: {label}", daemon=True)
        self._reported.connect(self._relay, Qt.ConnectionType.QueuedConnection)
        self._listener.start()

    def cancel(self) -> None:
        """Ask the work to stop; end its process if it does not."""
        self.is_cancelled = True
        if self._listener.is_alive():
            with suppress(OSError):
                self._orders.send("cancel")
            QTimer.singleShot(_GRACE_SECONDS * 1000, self, self._kill)

    def stop(self) -> None:
        """End it now. Whatever it has not committed is rolled back."""
        self.is_cancelled = True
        while self._listener.is_alive():
            self._kill()
            self._listener.join(0.05)

    def _kill(self) -> None:
        with self._ending:
            if self.process_id is not None:
                self._process.kill()

    def _listen(self) -> None:
        # Starting happens here too: it blocks until the new process has read its arguments.
        outcome: tuple[str, object] = ("died", None)
        try:
            try:
                self._process.start()
                self.process_id = self._process.pid
                _give_way(self.process_id)
            finally:
                for end in self._their_ends:
                    end.close()
            while (report := self._reports.recv())[0] == "progress":
                self._reported.emit(*report)
            outcome = report
        except (EOFError, OSError):
            pass
        except Exception as error:
            outcome = ("bug", repr(error))
        self._orders.close()
        if self.process_id is not None:
            self._process.join()
        with self._ending:
            self.process_id = None
            self._process.close()
        self._reports.close()
        self._reported.emit(*outcome)

    def _relay(self, kind: str, value: object) -> None:
        from longlist.library.worker import rebuilt

        if kind == "progress" and isinstance(value, tuple):
            self.progressed.emit(*value)
            return
        # Its listeners refer to it, and would keep it and its arguments for ever.
        self.deleteLater()
        if kind == "result":
            self.ended.emit(value, None)
        elif kind == "error" and isinstance(value, tuple):
            self.ended.emit(None, rebuilt(*value))
        elif kind == "bug":
            self.ended.emit(None, RuntimeError(f"{self.label} failed in its worker:\n{value}"))
        elif self.is_cancelled:
            self.ended.emit(None, CancelledError())
        else:
            self.ended.emit(None, WorkerDiedError(f"{self.label} stopped: its process ended unexpectedly."))


def _give_way(process: int | None) -> None:
    """Done from outside, so that the process does not compete with the window even while it starts."""
    if sys.platform != "win32" and process is not None:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process, _NICENESS)


class WorkerDiedError(SystemFaultError):
    """The process was killed or crashed."""
