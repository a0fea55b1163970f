"""A worker that fails costs only time, and the log says why it failed."""

import multiprocessing

import pytest

from longlist.library.exporting import linking
from longlist.library.importing import importer, reading_ahead
from longlist.library.searching import browsing, indexing
from longlist.library.searching.queries import search
from longlist.model.errors import SystemFaultError
from longlist.search import building
from tests.workers import in_every_worker, killed_at_birth, no_more_processes  # noqa: F401

pytestmark = pytest.mark.timeout(60)

SHORT_OF_MEMORY = """
from longlist.library.importing import reading_ahead
from longlist.search import writing
def exhaust(*arguments):
    raise MemoryError("no room for moss")
reading_ahead.read_with_outline = writing.write_segment = exhaust
"""


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Their papers are more than a pipe holds."""
    monkeypatch.setattr(reading_ahead, "_WORTH_A_HELPER", 1)
    monkeypatch.setattr(building, "WORTH_WORKERS", 10)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    for file in range(2):
        rows = [f"Moss {file}-{row},2031,{f'plot{file}x{row} ' * 3000}\n" for row in range(20)]
        (tmp_path / f"{file}.csv").write_text("title,year,abstract\n" + "".join(rows), encoding="utf-8")
    return sorted(tmp_path.glob("*.csv"))


@pytest.fixture
def short_of_memory(in_every_worker):  # noqa: F811
    in_every_worker(SHORT_OF_MEMORY)


FAILURES = pytest.mark.parametrize(
    ("failure", "logged"),
    [
        ("killed_at_birth", ["exit code"]),
        ("no_more_processes", ["Resource temporarily unavailable"]),
        ("short_of_memory", ["in exhaust", "MemoryError: no room for moss"]),
    ],
)


@FAILURES
def test_files_are_read_here_when_the_worker_fails(library, files, request, caplog, failure, logged):
    request.getfixturevalue(failure)
    assert importer.import_files(library, files).added == 40
    assert [words for words in logged if words not in caplog.text] == []
    assert multiprocessing.active_children() == []


@FAILURES
def test_papers_are_indexed_here_when_the_workers_fail(library, files, request, caplog, failure, logged):
    for file in files:
        importer.import_files(library, [file])
    request.getfixturevalue(failure)
    indexing.drain(library)
    assert (len(search(library, "moss").ids), indexing.verify(library)) == (40, [])
    assert [words for words in logged if words not in caplog.text] == []
    assert multiprocessing.active_children() == []


def test_workers_that_do_their_share_log_nothing(library, files, caplog):
    importer.import_files(library, files)
    indexing.drain(library)
    assert (len(search(library, "moss").ids), caplog.text) == (40, "")


def test_a_command_says_when_its_upkeep_fails(sample_library, cli, monkeypatch):
    def fail(library):
        raise SystemFaultError("The disk is full.")

    monkeypatch.setattr(linking, "refresh", fail)
    outcome = cli("note", 1, "--set", "Mine")
    assert outcome.status == 0 and "The disk is full." in outcome.err


def test_a_fault_that_ends_a_command_is_not_told_again_by_its_upkeep(sample_library, cli, monkeypatch):
    def fail(*arguments):
        monkeypatch.setattr(browsing, "revision", fail)
        raise SystemFaultError("The disk is gone.")

    monkeypatch.setattr(browsing, "find", fail)
    assert cli("show", 1).err == "longlist: The disk is gone.\n"
