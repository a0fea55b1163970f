"""A table that is only declared is created, undone, merged, searched, archived and checked."""

import json
import sqlite3
from contextlib import closing

import pytest

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.duplicates import pairs
from longlist.library.organising import history
from longlist.library.searching import browsing, indexing, queries
from longlist.model.change import Change, Changed
from longlist.storage.schema import tables
from longlist.storage.schema.declaration import Column, DeclaredTable, Fault
from tests.invented import add

BOOKMARKS = DeclaredTable(
    "bookmarks",
    [tables.PERMANENT_ID, tables.PAPER, Column("place", str, holds_json=True), Column("remark", str)],
    faults=(Fault("remark = 'torn'", "Some bookmarks are torn."),),
    changed=Changed.HIGHLIGHTS,
    searched_as_note=("remark",),
)
BOOKMARK = {"id": 1, "paper": 2, "place": '{"page":9}', "remark": "quokka"}


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Has two indexed papers, and then a bookmark on the second."""
    monkeypatch.setattr(tables, "TABLES", [*tables.TABLES, BOOKMARKS])
    with Library(tmp_path / "test.longlist") as library:
        add(library, "Moss grows on stones.", "Moss grows on shaded stones.")
        indexing.drain(library)
        with library.store.write("Bookmark") as db:
            db.table("bookmarks").insert(BOOKMARK)
        yield library


def bookmarks(library):
    with library.store.read() as db:
        return list(db.table("bookmarks").rows)


def test_it_is_undone_and_redone_and_the_window_is_told(library):
    seen = browsing.revision(library)
    assert history.undo(library) == "Bookmark" and bookmarks(library) == []
    assert browsing.changes_since(library, seen)[1] == Change(Changed.HIGHLIGHTS, frozenset({2}))
    history.redo(library)
    assert bookmarks(library) == [BOOKMARK]


def test_it_is_searched_and_follows_a_merge(library):
    assert queries.search(library, "note:quokka").ids == [2]
    indexing.drain(library)
    pairs.merge(library, [pairs.Pair(1, 2, "")])
    assert bookmarks(library) == [BOOKMARK | {"paper": 1}]
    assert queries.search(library, "note:quokka").ids == [1]
    history.undo(library)
    assert bookmarks(library) == [BOOKMARK]


def test_it_is_archived_and_restored(library, tmp_path):
    backups.write_archive(library, archive := tmp_path / "all.json")
    assert json.loads(archive.read_bytes())["tables"]["bookmarks"] == [BOOKMARK | {"place": {"page": 9}}]
    backups.restore(tmp_path / "other.longlist", archive)
    with Library(tmp_path / "other.longlist") as other:
        assert bookmarks(other) == [BOOKMARK]


def test_it_is_checked(library):
    assert backups.check(library).library == ()
    with closing(sqlite3.connect(library.path)) as db, db:
        db.execute("UPDATE bookmarks SET paper = 99, remark = 'torn'")
    assert backups.check(library).library == (
        "Some rows of “bookmarks” refer to something that is missing.",
        "Some bookmarks are torn.",
    )


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("DELETE FROM details WHERE paper = 1", "Some papers have lost their details."),
        ("UPDATE papers SET key = iif(id = 1, 'moss', 'MOSS')", "Some papers share a citation key."),
    ],
)
def test_the_faults_of_papers_are_found(library, damage, fault):
    with library.store.housekeeping() as db:
        db.execute(damage)
    assert backups.check(library).library == (fault,)
