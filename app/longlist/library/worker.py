"""Runs one use case in a process of its own, reporting through a pipe."""

import threading
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from longlist.domain.errors import CancelledError, LonglistError
from longlist.library import Library
from longlist.processes import leave_with_parent

_REPORT_SECONDS = 0.1


def serve(
    path: Path,
    work: Callable[..., object],
    arguments: Sequence[object],
    orders: Connection,
    reports: Connection,
) -> None:
    """Call `work(library, *arguments, progress=...)`.

    Reports are ("progress", (stage, done, total)), then one of ("result", value), ("error", LonglistError)
    and ("bug", traceback). Any order means cancel.
    """
    cancelled = threading.Event()
    leave_with_parent()
    threading.Thread(target=_obey, args=(orders, cancelled), daemon=True).start()
    last = ("", 0.0)

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal last
        if cancelled.is_set():
            raise CancelledError
        if stage != last[0] or time.monotonic() - last[1] > _REPORT_SECONDS:
            last = (stage, time.monotonic())
            reports.send(("progress", (stage, done, total)))

    try:
        with Library(path) as library:
            result = work(library, *arguments, progress=progress)
        reports.send(("result", result))
    except LonglistError as error:
        reports.send(("error", (type(error), error.args, vars(error))))
    except Exception:
        reports.send(("bug", traceback.format_exc()))


def rebuilt(
    kind: type[LonglistError], arguments: tuple[object, ...], state: dict[str, object]
) -> LonglistError:
    """The error that `serve` reported. Pickle cannot carry an exception whose constructor is its own."""
    error = kind.__new__(kind)
    error.args = arguments
    vars(error).update(state)
    return error


def _obey(orders: Connection, cancelled: threading.Event) -> None:
    with suppress(EOFError, OSError):
        orders.recv()
        cancelled.set()
