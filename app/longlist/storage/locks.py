"""The lock files beside a library, which keep Longlist's readers and writers apart.

SQLite's own locks are not enough. POSIX releases them when any code in the process closes the file, as a file
dialog does with every file that it lists. Another process would then take the journal of a commit in progress
for the remains of a crash, and roll it back.

| File | Held by | For |
|---|---|---|
| `-lock` | one writer | the whole of its transaction |
| `-readers` | any number of readers, or one commit | a read, or a commit |
| `-waiting` | a writer that wants to commit | as long as it waits for readers and commits |
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path

from longlist.model.errors import SystemFaultError
from longlist.system import locks

_WRITER = "-lock"
READERS = "-readers"
_WAITING = "-waiting"
ENDINGS = (_WRITER, READERS, _WAITING)
_PATIENCE_SECONDS = 900  # another Longlist may be storing a very large import
_URGENT_PATIENCE_SECONDS = 4
_GIVE_WAY_SECONDS = 0.5


class Locks:
    def __init__(self, library: Path) -> None:
        self._library = library
        self._writer = Path(f"{library}{_WRITER}")
        self._readers = Path(f"{library}{READERS}")
        self._waiting = Path(f"{library}{_WAITING}")

    @contextmanager
    def reading(self, *, is_urgent: bool = False) -> Iterator[None]:
        """Keep commits out."""
        if not is_urgent:
            self._give_way_to_waiting_commit()
        patience = locks.patience(_URGENT_PATIENCE_SECONDS if is_urgent else _PATIENCE_SECONDS)
        with ExitStack() as held:
            try:
                held.enter_context(locks.locked(self._readers, patience, shared=True))
            except TimeoutError as error:
                raise SystemFaultError(f"Cannot read {self._library}: {error.strerror}.") from error
            except OSError:
                pass  # a library in a read-only folder can still be read
            yield

    def writing(self) -> AbstractContextManager[None]:
        """Keep other writers out. Readers go on, since the file does not change before the commit."""
        return self._alone(self._writer)

    @contextmanager
    def committing(self) -> Iterator[None]:
        """While writing: keep readers out too."""
        try:
            with self._alone(self._waiting), self._alone(self._readers):
                yield
        finally:
            with suppress(OSError):
                self._waiting.unlink()

    def is_being_written(self) -> bool:
        """Whether a writer would have to wait."""
        return _is_held(self._writer, 0)

    def is_committing(self, seconds: float) -> bool:
        """Whether a reader would still be kept out after waiting this long."""
        return _is_held(self._readers, seconds)

    def _give_way_to_waiting_commit(self) -> None:
        """Wait a moment for it, since overlapping readers could otherwise keep it out for ever."""
        if self._waiting.exists():
            patience = locks.patience(_GIVE_WAY_SECONDS)
            with suppress(OSError), locks.locked(self._waiting, patience, shared=True):
                pass  # getting the lock means that the commit is over

    @contextmanager
    def _alone(self, lock: Path) -> Iterator[None]:
        """Hold a lock that nobody shares. Only a failure to get it is reworded, not an error in the block."""
        with ExitStack() as held:
            try:
                held.enter_context(locks.locked(lock, locks.patience(_PATIENCE_SECONDS)))
            except OSError as error:
                message = f"Cannot write to the library {self._library}: {error.strerror}."
                raise SystemFaultError(message) from error
            yield


def _is_held(lock: Path, seconds: float) -> bool:
    """By somebody who does not share it, even after waiting this long."""
    try:
        with locks.locked(lock, locks.patience(seconds), shared=True):
            return False
    except TimeoutError:
        return True
    except OSError:
        return False
