"""Opens the library file, and owns the one path by which it is written."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from longlist.domain.errors import InputError, SystemFaultError
from longlist.store import changes, history, keys, schema
from longlist.store.faults import explained
from longlist.store.values import Db, scalar

_FOREIGN_LOCK_SECONDS = 5
_OWN_LOCK_SECONDS = 900  # another Longlist may be storing a very large import


class Store:
    """A library file. It may be used from any thread; each gets its own connection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._connections: list[Db] = []
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._local = threading.local()

    @contextmanager
    def read(self) -> Iterator[Db]:
        """A consistent view, which never waits for a writer."""
        with explained(self.path):
            db = self._connection()
            if db.in_transaction:
                yield db
                return
            db.execute("BEGIN")
            try:
                yield db
            finally:
                db.rollback()

    @contextmanager
    def write(self, label: str, joins: str = "") -> Iterator[Db]:
        """Commit an edit, its undo step and a description of what it changed, together.

        A write inside a write is part of it. Consecutive writes with the same `joins` are one undo step.
        """
        if getattr(self._local, "writing", False):
            yield self._connection()
            return
        with self.housekeeping() as db, history.step(db, label, joins) as step:
            yield db
            changes.describe(db, step)

    @contextmanager
    def housekeeping(self) -> Iterator[Db]:
        """A transaction that is no undo step, for the tables outside history."""
        if getattr(self._local, "writing", False):
            yield self._connection()
            return
        with self.exclusive() as db:
            db.execute("BEGIN IMMEDIATE")
            self._local.writing = True
            try:
                yield db
                db.commit()
            finally:
                self._local.writing = False
                db.rollback()

    @contextmanager
    def exclusive(self) -> Iterator[Db]:
        """Keep other Longlist writers out.

        SQLite up to 3.51.2 is reported to race when two connections write and checkpoint at once.
        """
        from filelock import FileLock, Timeout

        lock = FileLock(f"{self.path}-lock")
        try:
            lock.acquire(timeout=_OWN_LOCK_SECONDS, poll_interval=0.01)
        except Timeout as error:
            raise SystemFaultError(f"Another Longlist is keeping {self.path} locked.") from error
        except OSError as error:
            raise SystemFaultError(f"Cannot write to the library {self.path}: {error.strerror}.") from error
        try:
            with explained(self.path):
                yield self._connection()
        finally:
            lock.release()

    def travel(self, *, back: bool) -> str | None:
        """Undo or redo one step and return its label; None if there is none."""
        db = self._connection()
        # Rows are put back as they were, one table at a time, so nothing may cascade.
        db.execute("PRAGMA foreign_keys = OFF")
        try:
            with self.housekeeping():
                found = history.next_step(db, back=back)
                if found is None:
                    return None
                with history.reversal(db, found.id):
                    keys.reconcile(db, history.papers_touched(db, found.id, "papers"))
                changes.describe(db, found.id)
                return found.label
        finally:
            db.execute("PRAGMA foreign_keys = ON")

    def _connection(self) -> Db:
        db: Db | None = getattr(self._local, "db", None)
        if db is None:
            db = sqlite3.connect(
                self.path, timeout=_FOREIGN_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connections.append(db)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA cache_size = -32000")
            db.execute("PRAGMA journal_size_limit = 33554432")
            self._local.db = db
        return db

    def _prepare(self) -> None:
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder, not a library file.")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SystemFaultError(f"Cannot make the folder {self.path.parent}: {error.strerror}.") from error
        if self._format() == schema.FORMAT:
            return
        with self.exclusive() as db:
            db.execute("PRAGMA journal_mode = WAL")
        with self.housekeeping() as db:
            if self._format() < schema.FORMAT:
                schema.migrate(db)

    def _format(self) -> int:
        with self.read() as db:
            ours = scalar(db, "PRAGMA application_id") == schema.APPLICATION_ID
            if not ours and scalar(db, "SELECT count(*) FROM sqlite_master"):
                raise InputError(
                    f"{self.path} is a database, but not a Longlist library. It was left as it is."
                )
            version: int = scalar(db, "PRAGMA user_version") if ours else 0
        if version > schema.FORMAT:
            raise InputError(
                f"{self.path} was written by a newer Longlist (format {version}; this one reads up to "
                f"{schema.FORMAT}). It was left as it is. Update Longlist to open it."
            )
        return version
