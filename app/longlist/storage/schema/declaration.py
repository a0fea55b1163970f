"""The terms in which a table is declared, and creating a table from its declaration."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from sqlite_utils import Database
from sqlite_utils.db import DescIndex, ForeignKey

from longlist.model.change import NOTHING, Changed

_SQL_TYPES = {int: "INTEGER", float: "REAL", str: "TEXT", bytes: "BLOB"}


@dataclass(frozen=True, kw_only=True)
class _InFormats:
    """Says which formats have a table or a part of one, so that older formats can still be built."""

    since: int = 1  # the first format that has it
    until: int | None = None  # the last, if a later format has dropped it

    def is_in(self, version: int) -> bool:
        return self.since <= version and (self.until is None or version <= self.until)


@dataclass(frozen=True)
class Column(_InFormats):
    name: str
    type: type
    _: KW_ONLY
    primary_key: bool = False
    autoincrement: bool = False  # the id of a deleted row is never given out again
    nullable: bool = False
    default: int | str | None = None
    nocase: bool = False  # compared without regard to the case of ASCII letters
    choices: tuple[str, ...] = ()  # the only values allowed
    references: str = ""  # the table whose id this is; deleting a row there deletes this row
    holds_json: bool = False  # the archive has the JSON itself, not a string
    holds_64_bits: bool = False  # the archive has a string, since most readers of JSON would round it

    @property
    def is_not_null(self) -> bool:
        return not (self.nullable or self.primary_key)

    def definition(self, db: Database) -> str:
        """The column in SQL."""
        words = [f'"{self.name}"', _SQL_TYPES[self.type]]
        if self.primary_key:
            words.append("PRIMARY KEY AUTOINCREMENT" if self.autoincrement else "PRIMARY KEY")
        if self.is_not_null:
            words.append("NOT NULL")
        if self.default is not None:
            words.append(
                f"DEFAULT {db.quote(self.default) if isinstance(self.default, str) else self.default}"
            )
        if self.nocase:
            words.append("COLLATE NOCASE")
        if self.choices:
            words.append(f"CHECK ({self.name} IN ({', '.join(map(db.quote, self.choices))}))")
        if self.references:
            words.append(f"REFERENCES {self.references} (id) ON DELETE CASCADE")
        return " ".join(words)


@dataclass(frozen=True)
class TableIndex(_InFormats):
    name: str
    columns: list[str]  # a `DescIndex` among them is in descending order
    where: str = ""  # makes it a partial index

    def create(self, db: Database, table: str) -> None:
        if not self.where:
            db.table(table).create_index(self.columns, self.name)
            return
        # sqlite-utils has no partial indexes.
        columns = (f"{name} DESC" if isinstance(name, DescIndex) else name for name in self.columns)
        db.execute(f"CREATE INDEX {self.name} ON {table} ({', '.join(columns)}) WHERE {self.where}")


@dataclass(frozen=True)
class Fault(_InFormats):
    """Rows that a sound library never has. `check` and restoring look for them."""

    where: str
    message: str


class OnMerge(Enum):
    """What happens to the rows that refer to a paper when it is merged into another."""

    MOVE = auto()  # they pass to the other paper, unless it has such a row already
    COMBINE = auto()  # they are deleted, once `library.duplicates.merging` has combined them with the other's


@dataclass(frozen=True)
class DeclaredTable(_InFormats):
    """A table under undo needs an integer primary key. A column that says whose a row is, is `paper`."""

    name: str
    columns: list[Column]
    _: KW_ONLY
    unique: tuple[str, ...] = ()  # columns whose values, together, no two rows share
    without_rowid: tuple[str, ...] = ()  # the primary key, if the table is stored in its order
    indexes: tuple[TableIndex, ...] = ()
    faults: tuple[Fault, ...] = ()
    undo: bool = True
    changed: Changed = NOTHING  # what the window is told when a row changes
    searched_whole: bool = False  # any change to a paper's one row has the paper indexed again
    searched_as_note: tuple[str, ...] = ()  # columns whose text is searched as part of the paper's note
    on_merge: OnMerge = OnMerge.MOVE
    archived: bool = True
    archived_where: str | None = None  # if the archive has only some of the rows

    def columns_in(self, version: int) -> list[Column]:
        return [column for column in self.columns if column.is_in(version)]

    def add_to(self, db: Database, version: int) -> None:
        """Add what is new in this format: the whole table, or some of its columns and indexes."""
        if self.since == version:
            self._create(db)
        else:
            for column in self.columns:
                if column.since == version:
                    db.execute(f"ALTER TABLE {self.name} ADD COLUMN {column.definition(db)}")
        for index in self.indexes:
            if max(index.since, self.since) == version:
                index.create(db, self.name)

    def _create(self, db: Database) -> None:
        columns = self.columns_in(self.since)
        # `Table.create` cannot say any of these, and SQLite cannot add them afterwards.
        if (
            self.unique
            or self.without_rowid
            or any(c.autoincrement or c.nocase or c.choices for c in columns)
        ):
            db.execute(self._create_sql(db, columns))
            return
        db.table(self.name).create(
            {column.name: column.type for column in columns},
            pk=[column.name for column in columns if column.primary_key],
            not_null=[column.name for column in columns if column.is_not_null],
            defaults={column.name: column.default for column in columns},
            foreign_keys=[
                ForeignKey(self.name, column.name, column.references, "id", on_delete="CASCADE")
                for column in columns
                if column.references
            ],
        )

    def _create_sql(self, db: Database, columns: list[Column]) -> str:
        lines = [column.definition(db) for column in columns]
        if self.unique:
            lines.append(f"UNIQUE ({', '.join(self.unique)})")
        if self.without_rowid:
            lines.append(f"PRIMARY KEY ({', '.join(self.without_rowid)})")
        sql = f'CREATE TABLE "{self.name}" (\n   ' + ",\n   ".join(lines) + "\n)"
        return f"{sql} WITHOUT ROWID" if self.without_rowid else sql
