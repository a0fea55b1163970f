"""The index is a cache: whatever happens to it, searches stay right. The papers are invented."""

import gc
import multiprocessing
import shutil
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.organising import history, notes
from longlist.library.searching import indexing
from longlist.library.searching.queries import search
from longlist.model.errors import CancelledError, SystemFaultError
from longlist.search import building, index, manifest, writing
from longlist.system import locks
from tests.invented import add, record


def grow(library, count, word="moss"):
    return add(library, *(record(f"On {word} {n}", f"Some {word} grows in plot {n}.") for n in range(count)))


def files(library, pattern):
    if sys.platform == "win32":  # it keeps an old file that is open, until the first sweep after its closing
        index.open_index.cache_clear()
        gc.collect()
        with library.store.read() as db:
            token, listed = indexing.state(library, db)
        if listed is not None:
            manifest.sweep(indexing.folder_of(library), token, listed)
    return sorted(indexing.folder_of(library).glob(pattern))


@pytest.fixture
def ids(library):
    ids = grow(library, 12)
    indexing.drain(library)
    return ids


@pytest.fixture
def in_parallel(monkeypatch):
    monkeypatch.setattr(building, "WORTH_WORKERS", 10)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


# When it fails to open one file of a segment, it does not close those that it has opened.
WHOOSH_LEAVES_FILES_OPEN = pytest.mark.filterwarnings("ignore::ResourceWarning")

HARM = {
    "deleted": lambda path: path.unlink(),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-9]),
    "overwritten": lambda path: path.write_bytes(path.read_bytes()[::-1]),
}


@pytest.mark.parametrize("harm", HARM.values(), ids=HARM)
def test_a_damaged_file_is_noticed_and_the_index_rebuilt(library, ids, harm):
    for ending in ("json", "toc", "trm", "pst", "lookups", "summary.col", "initials.col"):
        harm(*files(library, f"*.{ending}"))
        assert search(library, '"some moss" mos*').ids == ids
        assert (indexing.pending(library), indexing.verify(library)) == (0, [])


def test_verify_finds_damage_that_no_search_has_met(library, ids):
    HARM["overwritten"](*files(library, "*.pst"))
    assert "is damaged" in indexing.verify(library)[0]
    assert indexing.pending(library) == len(ids)
    indexing.drain(library)
    assert indexing.verify(library) == []


def test_verify_finds_text_changed_behind_the_index(library, ids):
    with library.store.housekeeping() as db:
        db.execute("UPDATE details SET abstract = 'Ferns.' WHERE paper = 1")
    assert indexing.verify(library) == ["The search index disagrees with the library about 1 paper."]
    assert search(library, "fern").ids == [1]


def test_indexing_mends_damage_that_it_meets(library, ids):
    HARM["overwritten"](*files(library, "*.summary.col"))
    notes.set_note(library, 1, "snails")
    indexing.drain(library)
    assert (indexing.pending(library), indexing.verify(library)) == (0, [])


def test_a_library_put_back_from_a_copy_does_not_use_the_newer_index(library, ids, tmp_path):
    library.close()
    shutil.copy(library.path, tmp_path / "copy")
    notes.set_note(library, 1, "snails")
    indexing.drain(library)
    library.close()
    shutil.copy(tmp_path / "copy", library.path)
    assert (search(library, "snails").ids, search(library, "moss").ids) == ([], ids)


def test_an_index_from_elsewhere_is_not_used_even_under_the_right_name(library, ids, tmp_path):
    [own] = files(library, "*.json")
    with Library(tmp_path / "other.longlist") as other:
        grow(other, 3, "fern")
        indexing.drain(other)
    shutil.copytree(indexing.folder_of(other), own.parent, dirs_exist_ok=True)
    shutil.copy(*files(other, "*.json"), own)
    assert (search(library, "fern").ids, search(library, "moss").ids) == ([], ids)


def test_searches_are_complete_when_the_index_cannot_be_written(library):
    ids = grow(library, 120)
    library.cache_folder.parent.mkdir(parents=True)
    library.cache_folder.write_text("in the way", encoding="utf-8")
    with pytest.raises(SystemFaultError, match="Cannot write the search index"):
        indexing.drain(library)
    assert search(library, "moss").ids == ids


def test_a_stuck_indexer_does_not_hold_a_search_up(library, ids):
    ferns = grow(library, 120, "fern")
    with locks.locked(indexing.folder_of(library) / manifest.LOCK):
        assert search(library, "fern").ids == ferns


def test_an_edit_made_during_indexing_is_not_missed(library):
    grow(library, 3)
    indexing.drain(library, lambda stage, done, total: notes.set_note(library, 1, "snails"))
    assert (indexing.pending(library), search(library, "snails").ids) == (0, [1])


def test_cancelling_keeps_the_segments_already_written(library, monkeypatch):
    def cancel_halfway(stage, done, total):
        if done > 10:
            raise CancelledError

    monkeypatch.setattr(writing, "SEGMENT", 10)
    ids = grow(library, 30)
    with pytest.raises(CancelledError):
        indexing.drain(library, cancel_halfway)
    assert (indexing.pending(library), search(library, "moss").ids) == (20, ids)


def test_many_small_edits_neither_fragment_the_index_nor_rewrite_it(library):
    ids = grow(library, 400)
    indexing.drain(library)
    [large] = files(library, "*.trm")
    for paper in ids[:45]:
        notes.set_note(library, paper, "snails")
        indexing.drain(library)
        assert len(files(library, "*.trm")) <= 4
    assert large.exists()
    assert search(library, "snails").ids == ids[:45]


def test_undoing_an_import_empties_the_index(library, ids):
    history.undo(library)
    assert search(library, "moss").ids == []
    indexing.drain(library)
    assert (files(library, "*.trm"), search(library, "moss OR -fern").ids) == ([], [])


def test_searches_stay_complete_beside_edits_and_two_indexers(library, ids):
    def annotate(papers):
        for paper in papers:
            notes.set_note(library, paper, "snails")
            indexing.drain(library)

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(annotate, half) for half in (ids[:6], ids[6:])]
        while not all(writer.done() for writer in writers):
            assert search(library, '"some moss"', complete=False).ids == ids
        for writer in writers:
            writer.result()
    assert (search(library, "snails").ids, indexing.verify(library)) == (ids, [])


def test_a_worker_that_dies_costs_only_time(library, in_parallel):
    killed = []

    def kill_one(stage, done, total):
        if not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    ids = grow(library, 20)
    indexing.drain(library, kill_one)
    assert (len(files(library, "*.trm")), indexing.verify(library)) == (2, [])
    assert search(library, "moss").ids == ids
    assert multiprocessing.active_children() == []


def test_workers_end_when_the_indexer_dies(library):
    ids = grow(library, 20)
    script = f"""
import os, pathlib
from longlist.library import Library
from longlist.library.searching import indexing
from longlist.search import building
building.worker_count = lambda papers: 2
indexing.drain(Library(pathlib.Path({str(library.path)!r})), lambda *progress: os._exit(9))
"""
    # The workers inherit the pipe, so its end shows that they have gone too.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 9
    indexing.drain(library)
    assert (search(library, "moss").ids, len(files(library, "*.trm"))) == (ids, 1)


def test_a_restore_during_indexing_leaves_nothing_of_the_replaced_library(library, ids):
    def restore_once(stage, done, total):
        if to_restore:
            backups.restore_open(library, to_restore.pop().path)

    notes.set_note(library, 1, "snails")
    indexing.drain(library)
    to_restore = [backups.back_up(library)]
    notes.set_note(library, 1, "slugs")
    indexing.drain(library, restore_once)
    assert (search(library, "snails").ids, search(library, "slugs").ids) == ([1], [])


@WHOOSH_LEAVES_FILES_OPEN
@pytest.mark.parametrize("lost", ["*", "*.toc", "*.initials.col", "*.summary.col", "*.lookups", "*.pst"])
@pytest.mark.parametrize("before", ["_add_lookups", "commit"])
def test_files_that_are_lost_during_indexing_cost_only_time(library, ids, monkeypatch, lost, before):
    def lose_files_once(*arguments, go_on=getattr(writing, before)):  # noqa: B008
        monkeypatch.setattr(writing, before, go_on)
        for path in set(files(library, lost)) - old_files:
            path.unlink()
        return go_on(*arguments)

    old_files = set(files(library, "*"))
    ids += grow(library, 5, "morel")
    monkeypatch.setattr(writing, before, lose_files_once)
    indexing.drain(library)
    assert (sorted(search(library, "mo*").ids), indexing.verify(library)) == (ids, [])
    gc.collect()


@WHOOSH_LEAVES_FILES_OPEN
@pytest.mark.parametrize("lost", ["*.initials.col", "*.summary.col"])
def test_a_column_that_is_lost_before_a_merge_is_not_taken_for_empty(library, ids, monkeypatch, lost):
    def lose_a_column_once(folder, manifest, outdated, arriving, commit=writing.commit):
        monkeypatch.setattr(writing, "commit", commit)
        (folder / lost.replace("*", arriving.segment_id())).unlink()
        return commit(folder, manifest, outdated, arriving)

    ids += grow(library, 2, "morel")
    indexing.drain(library)
    ids += grow(library, 2, "mould")
    monkeypatch.setattr(writing, "commit", lose_a_column_once)
    indexing.drain(library)
    assert (sorted(search(library, "mo*").ids), indexing.verify(library)) == (ids, [])
    gc.collect()


def test_a_segment_that_is_no_longer_used_is_closed_without_the_collector(library, ids):
    search(library, "moss")
    with library.store.read() as db:
        _, listed = indexing.state(library, db)
    [segment] = map(weakref.ref, index.open_index(indexing.folder_of(library), listed).segments)
    gc.disable()
    try:
        index.open_index.cache_clear()
        assert segment() is None
    finally:
        gc.enable()
