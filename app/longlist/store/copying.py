"""Whole libraries: copying one to a file, checking one, and putting a copy in its place."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from longlist.domain.errors import InputError
from longlist.domain.progress import Progress, silently
from longlist.store import changes, keys, meta, schema
from longlist.store.faults import explained
from longlist.store.values import Db, column, scalar

_PAGES = 2000


def copy_to(db: Db, path: Path, progress: Progress = silently) -> None:
    """The snapshot that `db` is reading, as one self-contained file that is on the disk."""
    with explained(path), closing(sqlite3.connect(path, isolation_level=None)) as copy:
        db.backup(
            copy, pages=_PAGES, progress=lambda _, left, total: progress("Backing up", total - left, total)
        )
        copy.execute("PRAGMA journal_mode = DELETE")
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())


@contextmanager
def reading(path: Path) -> Iterator[Db]:
    """A copy of a library, which stays untouched."""
    has_log = Path(f"{path}-wal").exists()
    address = f"{path.resolve().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"
    with explained(path), closing(sqlite3.connect(address, uri=True, isolation_level=None)) as db:
        if not schema.format_of(db, path):
            raise InputError(f"{path} is empty.")
        yield db


def faults(db: Db, *, thorough: bool = True) -> list[str]:
    found = column(db, f"PRAGMA {'integrity_check' if thorough else 'quick_check'}(20)")
    if found != ["ok"]:
        return [f"The library file is damaged: {' '.join(line.split())}" for line in found]
    tables = dict.fromkeys(row[0] for row in db.execute("PRAGMA foreign_key_check")) if thorough else ()
    problems = [f"Some rows of “{table}” refer to something that is missing." for table in tables]
    if thorough and scalar(db, "SELECT 1 FROM papers WHERE id NOT IN (SELECT paper FROM details)"):
        problems.append("Some papers have lost their details.")
    if thorough and scalar(db, "SELECT 1 FROM papers GROUP BY key HAVING count(*) > 1"):
        problems.append("Some papers share a citation key.")
    return problems


def inherit(new: Db, old: Db) -> None:
    """Inside a transaction on `new`, which is to replace `old`: keep what has left the application."""
    if meta.get(new, "identity") == meta.get(old, "identity"):
        frozen = old.execute("SELECT id, paper, key, identity FROM frozen_keys")
        new.executemany("INSERT OR REPLACE INTO frozen_keys VALUES (?, ?, ?, ?)", frozen)
        # A frozen key names its paper by id, so no id is ever given out twice.
        for name, last in old.execute("SELECT name, seq FROM sqlite_sequence"):
            reserve_ids(new, name, last)
        keys.reconcile(new, column(new, "SELECT DISTINCT paper FROM frozen_keys"))
    new.execute("DELETE FROM changes")
    changes.announce(new, (), None)


def reserve_ids(db: Db, table: str, last: int) -> None:
    """No new row of the table gets an id up to `last`."""
    if not db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, table)).rowcount:
        db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last))


def replace(db: Db, source: Db) -> None:
    """One transaction, which other connections to the library notice as they do any other."""
    source.backup(db)
