"""The library's format, and the migrations that bring a file up to it.

Format N is made by the SQL files in `vN/`, applied in the order of their names to format N - 1.
A released folder never changes.
"""

import sqlite3
from collections.abc import Iterator
from importlib import resources
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"LngL")
FORMAT = 1


def migrate(db: sqlite3.Connection) -> None:
    """Apply what is pending, inside the caller's transaction."""
    # sqlite-utils loads NumPy when it is installed, so it is kept off the path of an ordinary start.
    from sqlite_utils import Database, Migrations

    migrations = Migrations("longlist")
    for version in range(1, FORMAT + 1):

        @migrations(name=f"v{version}")
        def step(database: "Database", version: int = version) -> None:
            for statement in _statements(version):
                database.execute(statement)

    migrations.apply(Database(db, execute_plugins=False, recursive_triggers=False))
    # The journal's rows have the shape of the old tables.
    db.execute("DELETE FROM journal")
    db.execute("DELETE FROM steps")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def _statements(version: int) -> Iterator[str]:
    # executescript() would commit the surrounding transaction.
    folder = resources.files(__name__) / f"v{version}"
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".sql"):
            continue
        statement = ""
        for line in file.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""
