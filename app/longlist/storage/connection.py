"""Opens the library file, and owns the one path by which it is written.

The library uses SQLite's rollback journal, so a commit is in the file itself. WAL mode would hold
saved edits in a second file, which a copy lacks, a move leaves behind and a replacement is corrupted by.

An edit passes through these, from the outside in:

1. `exclusive` keeps other writers out. Readers go on, because the edit stays in memory.
2. `_transaction` begins SQLite's transaction, and rolls it back on any error.
3. `_undo_step` journals the rows, queues papers for the index and logs what changed.
4. At the end, `committing` keeps readers out too, and makes sure that the file is still the library.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from longlist.model.errors import DamagedLibraryError, SystemFaultError
from longlist.storage import changes, history, index_queue, keys, schema, stray_identifications
from longlist.storage.errors import explained
from longlist.storage.library_file import FileState, LibraryFile, connect
from longlist.storage.locks import Locks
from longlist.storage.schema import migrations, tables
from longlist.storage.values import Db, scalar

# How long to wait for a program that holds SQLite's own lock. Longlist's processes use `Locks`.
_FOREIGN_LOCK_SECONDS = 5
_URGENT_FOREIGN_LOCK_SECONDS = 0.1
_WRITING_CACHE_KB = 96_000
_MANY_PAPERS = 1000
_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = EXTRA",
    "fullfsync = ON",  # macOS otherwise leaves a commit in the drive's cache
    "cache_spill = OFF",  # a write stays in memory until its commit, so that readers can go on
)


class _ThreadState(threading.local):
    db: Db | None = None
    file_state: FileState | None = None  # as of this thread's last use of the file
    depth = 0  # how many blocks are using the connection: a read may lie inside `exclusive`
    is_writing = False
    is_urgent = False


class Store:
    """A library file. It may be used from any thread; each gets its own connection."""

    def __init__(
        self,
        path: Path,
        before_migration: Callable[[Db], object] | None = None,
        inode: int | None = None,
        *,
        read_only_for: Path | None = None,
    ) -> None:
        """`read_only_for` is the read-only library of which this file is a copy. Messages name that."""
        self.path = read_only_for or path
        self._mode = "mode=ro" if read_only_for else "mode=rw"
        self.file = LibraryFile(path, inode)
        self._locks = Locks(path)
        self._thread = _ThreadState()
        self._connections: list[Db] = []
        try:
            self._bring_up_to_date(before_migration)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._thread = _ThreadState()
        self.file.close()

    def make_thread_urgent(self) -> None:
        """For the window's thread. Its reads go ahead of a waiting commit, and fail rather than wait long."""
        self._disconnect()
        self._thread.is_urgent = True

    @property
    def is_in_transaction(self) -> bool:
        """Whether this thread is inside a read or a write."""
        return self._thread.db is not None and self._thread.db.conn.in_transaction

    def is_being_written(self) -> bool:
        """Whether a write would have to wait for another."""
        return self._locks.is_being_written()

    def is_committing(self, seconds: float) -> bool:
        """Whether a read would have to wait longer than this."""
        return self._locks.is_committing(seconds)

    @contextmanager
    def read(self) -> Iterator[Db]:
        """A consistent view. It waits only for a commit, and commits wait for it: keep it short."""
        if self.is_in_transaction:
            with explained(self.path):
                yield self._connection()
            return
        with self._connection_under(self._locks.reading(is_urgent=self._thread.is_urgent)) as db:
            db.begin()
            try:
                _look_at_file(db)  # SQLite takes its view at the first statement
                yield db
            finally:
                db.rollback()

    @contextmanager
    def long_read(self) -> Iterator[Db]:
        """A read of a temporary copy, so that no commit waits for it. Reads inside it see the copy too."""
        if self.is_in_transaction:
            yield self._connection()
            return
        # A database without a name is a temporary file.
        with explained(self.path), closing(Db(sqlite3.connect("", isolation_level=None))) as copy:
            with self.read() as db:
                db.conn.backup(copy.conn)
            copy.begin()
            own = self._thread.db
            self._thread.db = copy
            try:
                yield copy
            finally:
                self._thread.db = own

    @contextmanager
    def write(self, label: str, joins: str = "") -> Iterator[Db]:
        """Commit an edit, its undo step and a description of what it changed, together.

        A write inside a write is part of it. Consecutive writes with the same `joins` are one undo step.
        """
        if self._thread.is_writing:
            yield self._connection()
            return
        with self.housekeeping() as db, _undo_step(db, label, joins):
            yield db

    @contextmanager
    def bulk_write(self, label: str, joins: str, papers: int) -> Iterator[Db]:
        """A `write` that adds this many papers, row by row."""
        if papers < _MANY_PAPERS or self._thread.is_writing:
            with self.write(label, joins) as db:
                yield db
            return
        # SQLite copies the pages that each statement changes to a temporary file, which takes a fifth of the
        # time. Other writes keep that file, since one statement that changes many rows may not fit in memory.
        with (
            self.exclusive() as db,
            _pragma(db, "temp_store", "MEMORY"),
            self._transaction(db),
            _undo_step(db, label, joins),
        ):
            yield db

    @contextmanager
    def housekeeping(self) -> Iterator[Db]:
        """A transaction that is no undo step, for what undo does not cover."""
        if self._thread.is_writing:
            yield self._connection()
            return
        with self.exclusive() as db, self._transaction(db):
            yield db

    def undo(self) -> str | None:
        """Undo one step and return its label; None if there is none."""
        return self._reverse(history.step_to_undo)

    def redo(self) -> str | None:
        """Redo one step and return its label; None if there is none."""
        return self._reverse(history.step_to_redo)

    @contextmanager
    def exclusive(self) -> Iterator[Db]:
        """Keep other Longlist writers out. Whatever changes the file must also be inside `committing`."""
        with self._connection_under(self._locks.writing()) as db:
            if _is_in_wal_mode(db):
                # This fails while another program has the file open. The next write tries again.
                with self.committing(), suppress(sqlite3.OperationalError):
                    db.execute("PRAGMA journal_mode = DELETE")
            yield db

    @contextmanager
    def committing(self) -> Iterator[None]:
        """Inside `exclusive`: keep readers out, and fail if the file has gone before or after the block."""
        with self._locks.committing():
            self.file.require()
            yield
        self.file.require()

    def copy_file_to(self, path: Path) -> None:
        """Copy the bytes of the file that was opened, even if it has been deleted or replaced since."""
        with self._locks.reading():
            self.file.copy_to(path)

    def _reverse(self, find_step: Callable[[Db], history.UndoStep | None]) -> str | None:
        # Rows are put back as they were, one table at a time, so nothing may cascade.
        with self.exclusive() as db, _pragma(db, "foreign_keys", "OFF"), self._transaction(db):
            step = find_step(db)
            if step is None:
                return None
            with history.reversing(db, step):
                keys.reconcile(db, history.papers_touched(db, step, "papers"))
                if history.papers_touched(db, step, stray_identifications.TABLE):
                    stray_identifications.remove(db)
            if not _publish(db, step):  # as "Mark as new" once the paper has been looked at
                changes.announce(db, ())  # Undo and Redo have moved on all the same
            return step.label

    @contextmanager
    def _transaction(self, db: Db) -> Iterator[None]:
        """Inside `exclusive`. Not `db.atomic()`, which takes SQLite's lock late and commits by itself."""
        # An import needs a large cache, but each of the window's connections keeping one adds up.
        with _pragma(db, "cache_size", -_WRITING_CACHE_KB):  # SQLite takes a negative size for kilobytes
            db.execute("BEGIN IMMEDIATE")
            self._thread.is_writing = True
            try:
                state_at_start = self.file.state()
                yield
                self._commit(db, state_at_start)
            finally:
                self._thread.is_writing = False
                db.rollback()

    def _commit(self, db: Db, state_at_start: FileState) -> None:
        with self.committing():
            # Our pages would corrupt a library that was copied over the file meanwhile.
            if self.file.state() != state_at_start and not _is_in_wal_mode(db):
                raise SystemFaultError(
                    f"Another program wrote over {self.path} just now, so the change was not saved."
                )
            try:
                db.commit()
            finally:
                db.rollback()  # of a commit that failed, before readers are let in
            db.execute("PRAGMA wal_checkpoint")  # if another program is keeping the file in WAL mode

    @contextmanager
    def _connection_under(self, lock: AbstractContextManager[None]) -> Iterator[Db]:
        """This thread's connection, while the lock is held and provided that the file is still there."""
        thread = self._thread
        self.file.require()
        try:
            with lock, explained(self.path):
                file_state = self.file.state()
                db = self._connection()
                if file_state != thread.file_state:
                    # Drop the cached pages. SQLite's own test of them counts commits, and so misses a copy
                    # over the file that has had as many.
                    db.execute("PRAGMA shrink_memory")
                    thread.file_state = file_state
                is_in_wal_mode = _is_in_wal_mode(db)
                thread.depth += 1
                try:
                    yield db
                finally:
                    thread.depth -= 1
                    if is_in_wal_mode and not thread.depth:
                        self._disconnect()  # an idle connection would keep the file in that mode
        except Exception as error:
            # If the file has gone or been emptied, that is the cause, whatever SQLite made of it.
            size = self.file.require().st_size
            if size == 0 and isinstance(error, sqlite3.Error):
                raise DamagedLibraryError(f"{self.path} is damaged: it has become empty.") from error
            raise

    def _connection(self) -> Db:
        if self._thread.db is None:
            timeout = _URGENT_FOREIGN_LOCK_SECONDS if self._thread.is_urgent else _FOREIGN_LOCK_SECONDS
            db = connect(self.file.path, self._mode, timeout)
            try:
                self.file.require()  # or SQLite may have opened a file that has taken the library's place
                for pragma in _PRAGMAS:
                    db.execute(f"PRAGMA {pragma}")
                history.register_functions(db)
            except BaseException:
                db.close()
                raise
            self._connections.append(db)
            self._thread.db = db
        return self._thread.db

    def _disconnect(self) -> None:
        db = self._thread.db
        if db is not None:
            self._thread.db = None
            self._connections.remove(db)
            db.close()

    def _bring_up_to_date(self, before_migration: Callable[[Db], object] | None) -> None:
        if self.file.require().st_size and not schema.is_library(self.path):
            # Somebody else's file is refused before any lock file is put beside it.
            with explained(self.path):
                schema.format_of(self._connection(), self.path)
        with self.read() as db:
            is_old = schema.format_of(db, self.path) < tables.FORMAT
            is_in_wal_mode = _is_in_wal_mode(db)
        if is_old:
            self._migrate(before_migration)
        if is_in_wal_mode:
            # Only earlier releases used WAL mode, which any write ends. A read-only library opens as it is.
            with suppress(SystemFaultError), self.housekeeping() as db:
                stray_identifications.remove(db)

    def _migrate(self, before_migration: Callable[[Db], object] | None) -> None:
        with self.exclusive() as db:
            version = schema.format_of(db, self.path)
            if version == tables.FORMAT:  # another process did it while we waited for the lock
                return
            if version and before_migration:
                before_migration(db)
            with _pragma(db, "foreign_keys", "OFF"), self._transaction(db):
                migrations.migrate(db, tables.FORMAT)


@contextmanager
def _undo_step(db: Db, label: str, joins: str) -> Iterator[None]:
    with history.recording(db, label, joins) as step:
        yield
        _publish(db, step)


def _publish(db: Db, step: history.UndoStep) -> bool:
    """Tell the index and the open windows what a step has touched. Return whether it has touched anything."""
    if touched_tables := history.tables_touched(db, step):
        index_queue.add_step(db, step, touched_tables)
        changes.announce_step(db, step, touched_tables)
    return bool(touched_tables)


@contextmanager
def _pragma(db: Db, name: str, value: object) -> Iterator[None]:
    """Give a setting of the connection this value inside the block."""
    usual = scalar(db, f"PRAGMA {name}")
    db.execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA {name} = {usual}")


def _look_at_file(db: Db) -> None:
    """Make SQLite read the file's header."""
    scalar(db, "PRAGMA user_version")


def _is_in_wal_mode(db: Db) -> bool:
    _look_at_file(db)
    return db.journal_mode == "wal"
