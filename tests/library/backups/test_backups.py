"""Backups, archives, restoring and checking."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.discovering import comparing
from longlist.library.exporting import citation_keys
from longlist.library.identifying import identifier
from longlist.library.organising import marking, notes, reading_lists
from longlist.library.searching import browsing, indexing, queries
from longlist.storage import backup_files
from longlist.system import paths
from tests.furnished import contents, furnish
from tests.invented import add, record


def damage(path):
    data = bytearray(path.read_bytes())
    data[8192:-4096] = b"\xa5" * (len(data) - 12288)
    path.write_bytes(data)
    return bytes(data)


def test_an_archive_reads_back_with_nothing_missing(library, cli, tmp_path):
    furnish(library)
    held = contents(library)
    assert [table for table, rows in held.items() if not rows] == []
    assert cli("archive", tmp_path / "all.json").status == 0
    assert json.loads((tmp_path / "all.json").read_bytes())["tables"]["notes"][0]["paper"] == 1
    backups.restore(tmp_path / "other.longlist", tmp_path / "all.json")
    with Library(tmp_path / "other.longlist") as other:
        assert browsing.load(other, range(30)) == browsing.load(library, range(30))
        assert queries.search(other, "苔").ids == [1]
        backups.write_archive(other, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "all.json").read_bytes()


def test_restoring_backs_up_first_and_keeps_exported_keys(sample_library, cli):
    library = sample_library
    backup = cli("backup", "--json").json["path"]
    identifier.identify_from_files(library, [paths.shipped("data/sample/toyconf-2031.json")])
    citation_keys.freeze(library, [1])
    exported = browsing.paper(library, 1).key
    (late,) = add(library, record("Late"))
    notes.set_note(library, 2, "later words")
    indexing.drain(library)
    replaced = cli("restore", backup, "--json").json["replaced"]
    paper = browsing.paper(library, 1)
    assert (paper.key, paper.title_is_guess) == (exported, True)
    assert queries.search(library, "note:later").ids == []
    assert add(library, record("Later still"))[0] > late
    cli("restore", replaced)
    assert queries.search(library, "note:later").ids == [2]


@pytest.mark.parametrize(
    "content", [b"", b"[1]", b'{"longlist": 1, "tables": {}}', b'{"longlist": 9, "tables": {}}']
)
def test_what_is_no_backup_replaces_nothing(sample_library, cli, tmp_path, content):
    before = contents(sample_library)
    (tmp_path / "file").write_bytes(content)
    outcome = cli("restore", tmp_path / "file")
    assert outcome.status == 1 and str(tmp_path / "file") in outcome.err
    assert contents(sample_library) == before


def test_an_archive_with_an_array_in_place_of_text_replaces_nothing(sample_library, cli, tmp_path):
    before = contents(sample_library)
    backups.write_archive(sample_library, file := tmp_path / "all.json")
    archive = json.loads(file.read_bytes())
    archive["tables"]["notes"] = [{"paper": 1, "text": ["Good"]}]
    file.write_text(json.dumps(archive), encoding="utf-8")
    assert cli("restore", file).status == 1 and contents(sample_library) == before


def test_a_damaged_library_is_kept_and_its_newest_good_backup_offered(sample_library, cli):
    good, bad = (backups.back_up(sample_library).path for _ in range(2))
    sample_library.close()
    damage(bad)
    broken = damage(sample_library.path)
    outcome = cli("check", "--json")
    assert (outcome.status, outcome.json["ok"]) == (1, False) and str(good) in outcome.err
    assert cli("backup").status == cli("restore", bad).status == 1
    assert sample_library.path.read_bytes() == broken
    assert cli("restore", good).status == cli("check").status == 0
    (kept,) = sample_library.path.parent.glob("*damaged*.longlist")
    assert kept.read_bytes() == broken and len(cli("search", "", "--json").json) == 21


def test_check_rebuilds_a_faulty_index(sample_library, cli):
    indexing.drain(sample_library)
    largest = max(
        (p for p in indexing.folder_of(sample_library).rglob("*") if p.is_file()),
        key=lambda p: p.stat().st_size,
    )
    largest.write_bytes(largest.read_bytes()[:100])
    assert cli("check", "--json").json["mended"]
    assert cli("check", "--json").json == {"ok": True, "problems": [], "mended": []}


def test_there_is_a_backup_a_day_but_only_after_a_change(library, cli, sample_dumps):
    cli("search", "")
    assert cli("backup", "--list", "--json").json == []
    cli("import", *sample_dumps)
    cli("tag", "add", "a", 1)
    (first,) = backup_files.everything(library.path)
    assert not backups.is_due(library)
    first.path.rename(first.path.with_name("2001-01-01-000000.000000-daily.longlist"))
    assert backups.is_due(library)
    second = backups.back_up(library)
    second.path.rename(second.path.with_name("2001-01-02-000000.000000-daily.longlist"))
    assert not backups.is_due(library)


def test_backups_are_thinned_with_age(library):
    folder, start = backup_files.folder_of(library.path), datetime(2030, 1, 1, tzinfo=UTC)
    folder.mkdir(parents=True)
    (folder / "2029-06-01-000000.000000-manual.longlist").touch()
    for day in range(400):
        now = start + timedelta(days=day)
        (folder / f"{now:%Y-%m-%d}-000000.000000-daily.longlist").touch()
        backup_files.thin(library.path, now)
    ages = [(now - backup.at).days for backup in backup_files.everything(library.path)]
    assert ages[:7] == list(range(7)) and ages[-2:] == [399, 613]
    assert len(ages) < 32 and max(b - a for a, b in pairwise(ages[:-1])) < 40


@pytest.mark.parametrize("change", ["PRAGMA user_version = 99", "PRAGMA application_id = 7"])
def test_a_newer_or_foreign_file_is_refused_untouched(sample_library, cli, change):
    sample_library.close()
    with closing(sqlite3.connect(sample_library.path)) as db:
        db.execute(change)
    before = sample_library.path.read_bytes()
    outcome = cli("tag", "add", "a", 1)
    assert outcome.status == 1 and "left as it is" in outcome.err
    assert sample_library.path.read_bytes() == before


def test_a_library_that_was_emptied_is_not_taken_for_a_new_one(sample_library, cli):
    backup = backups.back_up(sample_library).path
    sample_library.close()
    sample_library.path.write_bytes(b"")
    outcome = cli("check")
    assert outcome.status == 1 and str(backup) in outcome.err
    assert cli("restore", backup, "--json").json["papers"] == 21


@pytest.mark.parametrize("is_older", [False, True])
def test_a_restored_archive_gives_no_new_paper_a_deleted_ones_key(library, tmp_path, is_older):
    ids = add(library, record("Moss"), record("Fern"))
    citation_keys.freeze(library, ids)
    cited = browsing.paper(library, ids[1]).key
    marking.trash(library, ids[1:])
    marking.empty_trash(library)
    reading_lists.delete(library, deleted := reading_lists.create(library, "Gone"))
    backups.write_archive(library, file := tmp_path / "all.json")
    if is_older:
        file.write_text(
            json.dumps(
                {
                    name: part
                    for name, part in json.loads(file.read_text(encoding="utf-8")).items()
                    if name != "last_ids"
                }
            ),
            encoding="utf-8",
        )
    backups.restore(tmp_path / "other.longlist", file)
    with Library(tmp_path / "other.longlist") as other:
        (new,) = add(other, record("Kite"))
        assert new not in ids and not browsing.context(other, new).key_is_frozen
        assert browsing.paper(other, new).key != cited
        assert is_older or reading_lists.create(other, "New") > deleted


def test_an_open_library_follows_a_restore_of_another_librarys_backup(sample_library, tmp_path):
    comparing.build(sample_library)
    with Library(tmp_path / "other.longlist") as other:
        add(other, record("Moss", "It grows."))
        backup = backups.back_up(other).path
    with Library(sample_library.path) as worker:
        backups.restore_open(worker, backup)
        indexing.drain(worker)
        comparing.build(worker)
    assert (indexing.pending(sample_library), comparing.work_left(sample_library)) == (0, 0)


def test_check_builds_the_index_that_an_archive_came_without(sample_library, cli, tmp_path):
    cli("archive", tmp_path / "all.json")
    cli("restore", tmp_path / "all.json")
    assert cli("check").status == 0
    assert indexing.pending(sample_library) == 0


def test_restoring_rewrites_linked_exports(sample_library, cli, tmp_path):
    reading_lists.create(sample_library, "Picks", [1])
    cli("export", "--list", "Picks", "--format", "bibtex", "--output", file := tmp_path / "a.bib", "--link")
    before, backup = file.read_text(encoding="utf-8"), cli("backup", "--json").json["path"]
    cli("list", "add", "Picks", 2)
    assert file.read_text(encoding="utf-8") != before
    cli("restore", backup)
    assert file.read_text(encoding="utf-8") == before
