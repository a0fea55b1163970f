"""Opens the library file, and owns the one path by which it is written."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from longlist import disk
from longlist.domain.errors import InputError, SystemFaultError
from longlist.store import changes, history, keys, schema
from longlist.store.faults import explained
from longlist.store.values import Db

_FOREIGN_LOCK_SECONDS = 5
_OWN_LOCK_SECONDS = 900  # another Longlist may be storing a very large import
_WRITING_CACHE_KB = 96_000
_MANY_PAPERS = 1000


class Store:
    """A library file. It may be used from any thread; each gets its own connection."""

    def __init__(self, path: Path, before_migration: Callable[[Db], object] | None = None) -> None:
        self.path = path
        self._file: int | None = None
        self._local = threading.local()
        self._connections: list[Db] = []
        try:
            self._prepare(before_migration)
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
            # An import needs a large cache, but each of the window's connections keeping one adds up.
            db.execute(f"PRAGMA cache_size = {-_WRITING_CACHE_KB}")
            self._local.writing = True
            try:
                yield db
                db.commit()
            finally:
                self._local.writing = False
                db.rollback()
                db.execute("PRAGMA cache_size = -2000")

    @contextmanager
    def bulk_write(self, label: str, joins: str, papers: int) -> Iterator[Db]:
        """A write that adds this many papers, row by row."""
        with explained(self.path):
            db = self._connection()
        # SQLite copies the pages that each statement changes to a scratch file, which is a fifth of the
        # time. One statement that changes many rows, as undo has, would not fit in memory, though.
        is_worth_it = papers >= _MANY_PAPERS and not db.in_transaction
        if is_worth_it:
            db.execute("PRAGMA temp_store = MEMORY")
        try:
            with self.write(label, joins):
                # The indexes stay in memory: reading their pages back from a huge log is slow.
                db.execute(f"PRAGMA cache_size = {-_WRITING_CACHE_KB - papers // 2}")
                yield db
        finally:
            if is_worth_it:
                db.execute("PRAGMA temp_store = DEFAULT")

    @contextmanager
    def exclusive(self) -> Iterator[Db]:
        """Keep other Longlist writers out.

        SQLite up to 3.51.2 is reported to race when two connections write and checkpoint at once.
        """
        self._require_file()
        with ExitStack() as held:
            try:
                held.enter_context(disk.locked(Path(f"{self.path}-lock"), disk.patience(_OWN_LOCK_SECONDS)))
            except OSError as error:
                raise SystemFaultError(
                    f"Cannot write to the library {self.path}: {error.strerror}."
                ) from error
            with explained(self.path):
                yield self._connection()

    def travel(self, *, back: bool) -> str | None:
        """Undo or redo one step and return its label; None if there is none."""
        with explained(self.path):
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
            self._require_file()
            db = sqlite3.connect(
                self.path, timeout=_FOREIGN_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connections.append(db)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA journal_size_limit = 33554432")
            self._local.db = db
        return db

    def _prepare(self, before_migration: Callable[[Db], object] | None) -> None:
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder, not a library file.")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SystemFaultError(f"Cannot make the folder {self.path.parent}: {error.strerror}.") from error
        if self._format() < schema.FORMAT:
            with self.exclusive() as db:
                self._migrate(db, before_migration)
        self._file = self._file_now()

    def _migrate(self, db: Db, before_migration: Callable[[Db], object] | None) -> None:
        # Another process may have done it while we waited for the lock.
        if (found := self._format()) == schema.FORMAT:
            return
        if found and before_migration:
            before_migration(db)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("BEGIN IMMEDIATE")
        try:
            schema.migrate(db)
            db.commit()
        finally:
            db.rollback()

    def _format(self) -> int:
        with self.read() as db:
            return schema.format_of(db, self.path)

    def _file_now(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except OSError:
            return None

    def _require_file(self) -> None:
        """SQLite would go on writing to a file that was deleted, and all of that would be lost."""
        if self._file is not None and self._file != self._file_now():
            raise SystemFaultError(
                f"The library {self.path} has been moved, deleted or replaced since it was opened. "
                "Put it back, or open it again."
            )
