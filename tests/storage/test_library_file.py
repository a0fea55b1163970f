"""The library is one file: shared safely, whole after every commit, and never mistaken for another."""

import os
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.organising import notes, tagging
from longlist.library.searching import browsing, queries
from longlist.model.errors import InputError, LibraryGoneError, SystemFaultError
from longlist.storage import connection, copying, library_file, marks
from longlist.storage.values import Db, scalar
from tests.furnished import contents
from tests.invented import add

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file move")


def opened_by_another_program(path):
    return closing(Db(sqlite3.connect(path, isolation_level=None)))


def note_in_a_copy(path):
    with opened_by_another_program(shutil.copy(path, path.with_name("copy"))) as db:
        assert copying.faults(db) == []
        return marks.note(db, 1)


def drop_sqlites_locks(path):
    path.open("rb").close()


def test_a_copy_of_the_file_alone_has_every_commit(sample_library):
    for text in ("first", "second"):
        notes.set_note(sample_library, 1, text)
        assert note_in_a_copy(sample_library.path) == text


def test_commits_reach_the_disk_itself(library):
    with library.store.read() as db:
        assert (scalar(db, "PRAGMA synchronous"), scalar(db, "PRAGMA fullfsync")) == (3, 1)


def test_a_command_waits_for_a_read_that_has_lost_sqlites_locks(sample_library):
    path = sample_library.path
    words = [sys.executable, "-m", "longlist", "--library", path, "note", "1", "--set", "later"]
    with sample_library.store.read():
        drop_sqlites_locks(path)
        command = subprocess.Popen(words)
        while not Path(f"{path}-waiting").exists():
            assert command.poll() is None
            time.sleep(0.01)
        assert note_in_a_copy(path) == ""
    assert command.wait() == 0 and browsing.paper(sample_library, 1).note == "later"


def test_readers_go_on_during_a_write_larger_than_the_cache(sample_library):
    with sample_library.store.write("Large") as db, ThreadPoolExecutor() as threads:
        db.execute("PRAGMA cache_size = 10")
        marks.set_note(db, 1, "moss " * 1_000_000)
        assert threads.submit(browsing.paper, sample_library, 1).result().note == ""
        assert note_in_a_copy(sample_library.path) == ""


def test_overlapping_readers_do_not_keep_a_writer_out(sample_library):
    is_written = threading.Event()

    def read():
        while not is_written.is_set():
            with sample_library.store.read():
                is_written.wait(0.02)

    with ThreadPoolExecutor(7) as threads:
        readers = [threads.submit(read) for _ in range(6)]
        is_done = wait([threads.submit(notes.set_note, sample_library, 1, "through")], 60).done
        is_written.set()
    assert is_done and not any(reader.exception() for reader in readers)


def test_a_long_read_keeps_its_view_and_holds_no_commit_up(sample_library):
    with sample_library.store.long_read(), ThreadPoolExecutor() as threads:
        threads.submit(notes.set_note, sample_library, 1, "meanwhile").result()
        assert browsing.paper(sample_library, 1).note == ""
    assert browsing.paper(sample_library, 1).note == "meanwhile"


def as_an_earlier_release_left_it(library, folder):
    """Killed, with its last note only in the write-ahead log."""
    (folder := folder / "earlier").mkdir()
    with opened_by_another_program(library.path) as db:
        db.execute("PRAGMA journal_mode = WAL")
        marks.set_note(db, 1, "only in the log")
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{library.path}{ending}", folder / f"old.longlist{ending}")
    assert note_in_a_copy(folder / "old.longlist") == ""
    return folder / "old.longlist"


def test_an_earlier_releases_log_is_taken_into_the_file(sample_library, tmp_path):
    path = as_an_earlier_release_left_it(sample_library, tmp_path)
    with Library(path) as library:
        assert contents(library) == contents(sample_library)
        assert note_in_a_copy(path) == "only in the log"
        assert not any(Path(f"{path}{ending}").exists() for ending in library_file.SIDE_FILES)


def test_an_earlier_releases_library_is_restored_with_its_log(sample_library, tmp_path):
    backups.restore(tmp_path / "new.longlist", as_an_earlier_release_left_it(sample_library, tmp_path))
    assert note_in_a_copy(tmp_path / "new.longlist") == "only in the log"


def test_edits_reach_the_file_while_another_program_keeps_a_log_in_use(sample_library):
    path = sample_library.path
    with opened_by_another_program(path) as other:
        other.execute("PRAGMA journal_mode = WAL")
        marks.note(other, 1)
        notes.set_note(sample_library, 1, "beside it")
        assert note_in_a_copy(path) == "beside it"
        assert queries.search(sample_library, "note:beside").ids == [1]
        assert backups.restore_open(sample_library, backups.back_up(sample_library).path).papers == 21
    notes.set_note(sample_library, 1, "alone again")
    with opened_by_another_program(path) as db:
        assert scalar(db, "PRAGMA journal_mode") == "delete"


@posix_only
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_write_under_way_touches_neither_a_moved_file_nor_its_replacement(
    sample_library, tmp_path, is_replaced
):
    path, away = sample_library.path, tmp_path / "away"
    before = path.read_bytes()
    with pytest.raises(LibraryGoneError), sample_library.store.write("Note") as db:
        marks.set_note(db, 1, "too late")
        path.rename(away)
        if is_replaced:
            shutil.copy(away, path)
    assert away.read_bytes() == before
    assert path.read_bytes() == before if is_replaced else not path.exists()
    assert not Path(f"{path}-journal").exists()


@posix_only
def test_no_thread_or_worker_makes_a_library_where_one_has_gone(sample_library, tmp_path):
    path, inode = sample_library.path, sample_library.store.file.inode
    path.rename(tmp_path / "away")
    with ThreadPoolExecutor() as threads, pytest.raises(LibraryGoneError):
        threads.submit(browsing.overview, sample_library).result()
    with pytest.raises(LibraryGoneError):
        Library(path, inode=inode)
    assert not path.exists()


def test_a_twin_copied_over_the_open_file_is_not_mixed_with_cached_pages(sample_library, tmp_path):
    with Library(shutil.copy(sample_library.path, tmp_path / "twin.longlist")) as twin:
        notes.set_note(twin, 1, "theirs")
    notes.set_note(sample_library, 1, "ours")
    assert browsing.paper(sample_library, 1).note == "ours"
    shutil.copy(twin.path, sample_library.path)
    os.utime(sample_library.path, (1, 1))
    tagging.add(sample_library, "after", [1])
    assert browsing.paper(sample_library, 1).note == note_in_a_copy(sample_library.path) == "theirs"


def test_a_write_under_way_does_not_corrupt_a_library_copied_over_the_file(sample_library, tmp_path):
    with Library(tmp_path / "other.longlist") as other:
        add(other, "Kites fly.")
    with pytest.raises(SystemFaultError, match="wrote over"), sample_library.store.write("Note") as db:
        marks.set_note(db, 1, "too late " * 1000)
        shutil.copy(other.path, sample_library.path)
    assert sample_library.path.read_bytes() == other.path.read_bytes()


def test_a_restore_gives_up_while_another_program_reads(sample_library, monkeypatch):
    monkeypatch.setattr(connection, "_FOREIGN_LOCK_SECONDS", 0.05)
    backup = backups.back_up(sample_library).path
    with opened_by_another_program(sample_library.path) as other:
        other.execute("BEGIN")
        marks.note(other, 1)
        with pytest.raises(SystemFaultError, match="another program has locked"):
            backups.restore(sample_library.path, backup)


def test_a_search_without_an_index_holds_no_commit_up(library):
    add(library, *(f"Moss number {number} grows." for number in range(300)))
    library.cache_folder.parent.mkdir(parents=True)
    library.cache_folder.write_text("in the way", encoding="utf-8")

    def edit_meanwhile(stage, done, total):
        if stage == "Searching":
            threads.submit(notes.set_note, library, 1, "meanwhile").result(60)

    with ThreadPoolExecutor() as threads:
        assert len(queries.search(library, "moss", progress=edit_meanwhile).ids) == 300
    assert browsing.paper(library, 1).note == "meanwhile"


def test_no_lock_file_is_left_beside_somebody_elses_file(tmp_path):
    (folder := tmp_path / "theirs").mkdir()
    with closing(sqlite3.connect(folder / "other.db")) as db:
        db.execute("CREATE TABLE theirs (x)")
    with pytest.raises(InputError, match="not a Longlist library"):
        Library(folder / "other.db")
    assert [each.name for each in folder.iterdir()] == ["other.db"]


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\server\share\my papers.longlist"), "file:////server/share/my%20papers.longlist"),
        (PureWindowsPath(r"C:\Users\a#1.longlist"), "file:///C:/Users/a%231.longlist"),
        (PurePosixPath("/home/50%?.longlist"), "file:///home/50%25%3F.longlist"),
    ],
)
def test_an_address_for_sqlite_names_no_host(path, address):
    assert library_file.address_of(path) == address


def test_a_library_may_have_any_name(tmp_path):
    with Library(tmp_path / "100% #1 苔 &mode=ro.longlist") as library:
        add(library, "Moss grows on stones.")
        assert backups.restore(tmp_path / "other.longlist", library.path).papers == 1
