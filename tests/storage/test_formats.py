"""Libraries of every format open whole. The fixtures hold invented papers, and never change."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import asdict, replace
from datetime import date
from pathlib import Path

import pytest

from longlist.formats.fields.facts import entry_type_of
from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.discovering import triaging
from longlist.library.exporting import linking
from longlist.library.identifying import reviewing
from longlist.library.organising import history, marking, reading_lists
from longlist.library.searching import browsing
from longlist.model.citation import FIELDS
from longlist.storage import backup_files, copying, schema
from longlist.storage.schema import migrations, tables
from longlist.storage.schema.declaration import Column, DeclaredTable, Fault, TableIndex
from longlist.storage.values import Db, column, scalar
from tests.furnished import contents
from tests.invented import add, record
from tests.storage.next_format import pretend_the_next_format, running

FIXTURES = Path(__file__).with_name("formats")


def described(library):
    """What the user sees, which stays the same whatever the tables become."""
    ids, overview = range(1, 30), browsing.overview(library)
    lists = [each.id for each in overview.lists]
    facts = {
        "papers": browsing.load(library, ids),
        "contexts": [browsing.context(library, paper) for paper in ids],
        "named": [*overview.lists, *overview.searches, *overview.tags, *overview.imports],
        "entries": [entry for each in lists for entry in reading_lists.entries(library, each)],
        "triage": [triaging.standing(library, each) for each in lists],
        "reviews": [offer for each in reviewing.load(library, ids) for offer in each.proposals],
        "links": linking.everything(library),
    }
    plain = {name: [asdict(value) for value in values] for name, values in facts.items()}
    return json.loads(json.dumps(plain, default=as_described))


def as_described(value):
    return value.isoformat() if isinstance(value, date) else citation_as_described(value)


def citation_as_described(citation):
    """Its fields, and what format 1 had in place of some of them."""
    fields = {name: citation.get(name) for name in FIELDS} | citation.values()
    kind = entry_type_of(citation) if citation.type else ""
    fields |= {"year": citation.year, "kind": kind, "number": citation.issue or citation.number}
    return json.loads(json.dumps(fields | {"extra": citation.extra or []}, default=asdict))


def holds(found, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(name in found and holds(found[name], value) for name, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def shape(path):
    """All that a file's format consists of, however its SQL is spelt."""
    with closing(sqlite3.connect(path)) as file, closing(Db(sqlite3.connect(":memory:"))) as db:
        file.backup(db.conn)
        return {
            "header": (scalar(db, "PRAGMA application_id"), scalar(db, "PRAGMA user_version")),
            "objects": sorted(db.execute("SELECT type, name, tbl_name FROM sqlite_master")),
            "migrations": column(db, "SELECT migration_set || name FROM _sqlite_migrations ORDER BY id"),
            "outside undo": sorted(column(db, "SELECT name FROM outside_history")),
            **{
                table.name: shape_of_table(db, table)
                for table in db.tables
                if table.name != "sqlite_sequence"
            },
        }


def shape_of_table(db, table):
    sql = re.sub("--.*", "", table.schema)
    found = {
        "columns": table.columns,
        "keywords": re.findall("AUTOINCREMENT|WITHOUT ROWID|STRICT|ON CONFLICT|DEFERRABLE", sql),
        "checks": [check.check for check in table.checks],
        "foreign keys": table.foreign_keys,
        "indexes": (table.indexes, table.xindexes),  # in their order, which settles ties in the query planner
        "partial indexes": [
            " ".join(index.partition("WHERE")[2].split())
            for index in column(
                db, "SELECT sql FROM sqlite_master WHERE tbl_name = ? ORDER BY name", table.name
            )
            if "WHERE" in (index or "")
        ],
    }
    # SQLite tells the collation of a column only through an index on it.
    table.create_index([each.name for each in table.columns], f"probe_{table.name}")
    return found | {"collations": table.xindexes[0]}


def built(version, folder):
    with closing(Db(sqlite3.connect(path := folder / "built.longlist"))) as db, db.atomic():
        migrations.migrate(db, version)
    return path


def unpacked(version, folder):
    (path := folder / "old.longlist").write_bytes(
        gzip.decompress((FIXTURES / f"{version}.longlist.gz").read_bytes())
    )
    return path


@pytest.mark.parametrize("version", range(1, tables.FORMAT + 1))
def test_a_library_of_each_format_opens_whole(version, tmp_path):
    expected = json.loads(gzip.decompress((FIXTURES / f"{version}.json.gz").read_bytes()))
    with Library(unpacked(version, tmp_path)) as library:
        assert holds(described(library), expected)
        assert backups.check(library).library == ()
    Library(tmp_path / "new.longlist").close()
    assert shape(library.path) == shape(tmp_path / "new.longlist")


@pytest.mark.parametrize("version", range(1, tables.FORMAT + 1))
def test_the_declaration_builds_each_format_as_it_was_released(version, tmp_path):
    assert shape(built(version, tmp_path)) == shape(unpacked(version, tmp_path))


def rebuilding(library, table, condition="TRUE"):
    """SQLite's way to change a table's shape."""
    with library.store.read() as db:
        sql = scalar(db, "SELECT sql FROM sqlite_master WHERE name = ?", table)
    return [
        sql.replace(table, "rebuilt", 1),
        f"INSERT INTO rebuilt SELECT * FROM {table} WHERE {condition}",
        f"DROP TABLE {table}",
        f"ALTER TABLE rebuilt RENAME TO {table}",
    ]


@pytest.mark.parametrize("source", ["library", "backup", "archive"])
def test_a_migration_that_rebuilds_parent_tables_keeps_their_children_and_used_ids(
    tmp_path, monkeypatch, source
):
    path = unpacked(tables.FORMAT, tmp_path)
    with Library(path) as library:
        (deleted,) = add(library, record("Deleted"))
        history.undo(library)
        before = contents(library, without=["proposals"])  # an archive spaces their JSON anew
        added = [sql for table in ("papers", "lists", "tags") for sql in rebuilding(library, table)]
        copies = {"backup": backups.back_up(library).path, "archive": tmp_path / "all.json"}
        backups.write_archive(library, copies["archive"])
    pretend_the_next_format(monkeypatch.setattr, running(*added))
    if source in copies:
        backups.restore(path := tmp_path / "new.longlist", copies[source])
    with Library(path) as library:
        assert contents(library, without=["proposals"]) == before and before["notes"] and before["paper_tags"]
        assert add(library, record("New"))[0] > deleted
        marking.trash(library, [1])
        marking.empty_trash(library)
        assert contents(library)["notes"] == []


def move_the_declaration_on(monkeypatch):
    """A next format that drops a table and a column, and adds a table, a column, an index and a fault."""
    present, following = tables.FORMAT, tables.FORMAT + 1
    declared = {table.name: table for table in tables.TABLES}
    lists = declared["lists"]
    kept = [replace(each, until=present) if each.name == "description" else each for each in lists.columns]
    declared["lists"] = replace(
        lists,
        columns=[*kept, Column("summary", str, default="", since=following)],
        indexes=(*lists.indexes, TableIndex("lists_by_summary", ["summary"], since=following)),
        faults=(Fault("summary = 'torn'", "Some lists are torn.", since=following),),
    )
    declared["searches"] = replace(declared["searches"], until=present)
    declared["later"] = DeclaredTable("later", [tables.ID, tables.PAPER], since=following)

    def migration(db):
        migrations.add_declared(db, following)
        db.execute("UPDATE lists SET summary = upper(description)")
        db.table("lists").transform(drop=["description"])
        db.table("searches").drop()

    pretend_the_next_format(monkeypatch.setattr, migration, list(declared.values()))


def test_a_format_is_still_built_once_the_declaration_has_moved_on(tmp_path, monkeypatch):
    present = tables.FORMAT
    move_the_declaration_on(monkeypatch)
    assert shape(built(present, tmp_path)) == shape(unpacked(present, tmp_path))


@pytest.mark.parametrize("source", ["library", "backup", "archive"])
def test_a_format_is_still_read_once_the_declaration_has_moved_on(tmp_path, monkeypatch, source):
    path = unpacked(tables.FORMAT, tmp_path)
    with Library(path) as library:
        before = contents(library, without=["lists", "searches", "proposals"])
        backup = backups.back_up(library)
        backups.write_archive(library, archive := tmp_path / "all.json")
    move_the_declaration_on(monkeypatch)
    assert backups.newest_good(path) == backup
    if source != "library":
        backups.restore(
            path := tmp_path / "restored.longlist", archive if source == "archive" else backup.path
        )
    with Library(path) as library, library.store.read() as db:
        assert contents(library, without=["lists", "proposals"]) == before | {"later": []}
        assert list(db.table("lists").rows_where("id = 1", select="id, name, folded, summary")) == [
            {"id": 1, "name": "Seminar", "folded": "seminar", "summary": "SIX WEEKS"}
        ]
        assert copying.faults(db) == []
    Library(tmp_path / "new.longlist").close()
    assert shape(path) == shape(tmp_path / "new.longlist")


def test_a_migration_that_would_strand_rows_changes_nothing(tmp_path, monkeypatch):
    path = unpacked(tables.FORMAT, tmp_path)
    with Library(path) as library:
        before, added = contents(library), rebuilding(library, "papers", "id > 1")
    with monkeypatch.context() as future, pytest.raises(RuntimeError, match="refer to nothing"):
        pretend_the_next_format(future.setattr, running(*added))
        Library(path)
    with Library(path) as library:
        assert contents(library) == before


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_follows_a_backup_and_is_all_or_nothing(tmp_path, monkeypatch, fails):
    path, present = unpacked(tables.FORMAT, tmp_path), tables.FORMAT
    with Library(path) as library:
        before = contents(library)
    later = DeclaredTable("later", [tables.ID], since=present + 1)

    def migration(db):
        migrations.add_declared(db, present + 1)
        if fails:
            db.table("notes").delete_where()
            db.execute("NONSENSE")

    with monkeypatch.context() as future:
        pretend_the_next_format(future.setattr, migration, [*tables.TABLES, later])
        if fails:
            with pytest.raises(Exception, match="NONSENSE"):
                Library(path)
            future.undo()
        with Library(path) as library:
            assert contents(library) == before | ({} if fails else {"later": []})
    (backup,) = backup_files.everything(path)
    with copying.reading(backup.path) as db:
        assert (backup.occasion, schema.format_of(db, path)) == ("before-upgrade", present)
