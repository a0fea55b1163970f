"""Killed processes lose nothing, and leave nothing running."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from longlist.library.searching import indexing
from tests import toy_catalogue as toy
from tests.crashes import window_harness
from tests.crashes.harness import STAGES, Trials
from tests.invented import add


@pytest.mark.parametrize("stage", STAGES)
def test_a_kill_loses_nothing_acknowledged(stage, tmp_path):
    trials, chance = Trials(tmp_path), random.Random(stage)
    for _ in range(2):
        trials.kill_during(stage, chance)


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_a_killed_window_loses_nothing_that_it_acknowledged(tmp_path):
    tally = window_harness.run(tmp_path, range(2))
    assert tally["kills"] == 2 and tally["edits acknowledged by the window"] > 0


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def running(session):
    """The living processes of a session."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            # After the program's name come its state, parent, group and session.
            state, _, _, its_session, *_ = stat.read_text(encoding="utf-8").rpartition(")")[2].split()
        except OSError:
            continue
        if int(its_session) == session and state != "Z":
            found.append(int(stat.parent.name))
    return found


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_worker_outlives_a_killed_window(library, tmp_path):
    (dump := tmp_path / "dump.txt").write_text(toy.dump(*map(toy.abstract, range(30_000))), encoding="utf-8")
    command = [sys.executable, "-m", "longlist", "--library", library.path, "open", dump]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as window:
        try:
            eventually(lambda: len(running(window.pid)) > 2)
        finally:
            window.kill()
    assert eventually(lambda: not running(window.pid))


def test_a_dead_indexer_is_reported_and_replaced(user, library):
    add(library, *map(toy.abstract, range(400)))
    jobs = user.window.session.jobs
    user.qtbot.waitUntil(lambda: bool(jobs and jobs[0].process_id), timeout=60_000)
    os.kill(jobs[0].process_id, signal.SIGTERM)
    user.until(lambda: indexing.pending(library) == 0)
    assert user.status == "Indexing stopped: its process ended unexpectedly. It was started again."
