"""Sharing cache files between processes: waiting for a lock, and replacing a file in one step."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(path: Path, waiting: Callable[[], object]) -> Iterator[None]:
    """Hold the lock file, making its folder if need be. Faults are OSErrors.

    While another process holds it, `waiting` is called ten times a second, and raises to give up.
    """
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    while True:
        with suppress(Timeout):
            lock.acquire(timeout=0.1, poll_interval=0.02)
            break
        waiting()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the place of `path`: a reader sees the old one or the new.

    Nothing is flushed to the disk, so this is for files whose damage is noticed and mended.
    """
    draft = path.with_name(f"{path.name}.{secrets.token_hex(6)}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
