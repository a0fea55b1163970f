"""Kills the real window at random and checks what is left: `python -m tests.crashes.window_harness 200`."""

import json
import os
import random
import signal
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from longlist.library import Library
from longlist.library.importing import importer
from longlist.library.searching import indexing
from longlist.storage import copying
from longlist.system import locks, paths
from tests import toy_catalogue as toy
from tests.crashes.facts import COMMANDS_PAPERS, PAPERS, facts_in, write_dump

KILLS_A_LIBRARY = 20


@contextmanager
def x_server():
    """Gives the environment in which a window opens on it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as server:
        try:
            yield {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


class Trial:
    """One library, and a model of it: the facts that must hold, and those that are in doubt."""

    def __init__(self, folder, display):
        folder.mkdir()
        self.path, self.display = folder / "test.longlist", display
        self.facts, self.in_doubt, self.tally = set(), set(), Counter()
        with Library(self.path) as library:
            importer.import_text(library, toy.dump(*map(toy.abstract, range(PAPERS))))

    def use_and_kill(self, seed):
        chance, is_over = random.Random(seed), threading.Event()
        words = [sys.executable, "-m", "tests.crashes.monkey", self.path, str(seed)]
        environment = os.environ | self.display
        with (
            subprocess.Popen(
                words, stdout=subprocess.PIPE, env=environment, start_new_session=True
            ) as window,
            ThreadPoolExecutor(1) as thread,
        ):
            commands = thread.submit(self._run_commands, seed, is_over)
            try:
                self._follow(window.stdout, chance.randint(1, 8))
                self._wait_for_a_moment(chance)
                assert window.poll() is None, f"the window ended by itself, with seed {seed}"
                if chance.random() < 0.5:
                    window.kill()  # its workers notice, and end by themselves
                    time.sleep(0.2)
            finally:
                is_over.set()
                with suppress(ProcessLookupError):
                    os.killpg(window.pid, signal.SIGKILL)
            self._follow(window.stdout)
            commands.result()
        self._check(seed)

    def _follow(self, events, acts=-1):
        """Until that many acts have begun, or to the end."""
        while acts and (line := events.readline()):
            kind, subject, *value = json.loads(line)
            if kind == "trying":
                self.in_doubt.add(subject)
            elif kind == "acknowledged":
                self.in_doubt.discard(subject)
                (self.facts.add if value[0] else self.facts.discard)(subject)
                self.tally["edits acknowledged by the window"] += 1
            else:
                acts -= 1
                self.tally[subject] += 1

    def _wait_for_a_moment(self, chance):
        """Half the kills are aimed at a commit, which chance alone would seldom hit."""
        time.sleep(chance.uniform(0, 0.6))
        if chance.random() < 0.5:
            deadline = time.monotonic() + 3
            while not self._is_in_a_commit() and time.monotonic() < deadline:
                time.sleep(0.0001)
            self.tally["kills during a commit"] += time.monotonic() < deadline

    def _is_in_a_commit(self):
        """SQLite fills in the journal's header just before it changes the library."""
        with suppress(OSError), open(f"{self.path}-journal", "rb") as journal:  # noqa: PTH123
            return any(journal.read(1))
        return False

    def _run_commands(self, seed, is_over):
        chance = random.Random(f"commands {seed}")
        for number in count():
            if is_over.wait(chance.uniform(0, 0.5)):
                return
            name, paper = f"c{seed}x{number}x", chance.choice(COMMANDS_PAPERS)
            kind, gone = chance.choice(["note", "note", "tag", "tag", "import", "search"]), set()
            if kind == "note":
                words, facts = ["note", paper, "--set", name], {f"note {paper} {name}"}
                gone = {fact for fact in self.facts.copy() if fact.startswith(f"note {paper} ")}
            elif kind == "tag":
                words, facts = ["tag", "add", name, paper - 1], {f"tag {paper - 1} {name}"}
            elif kind == "import":
                words, facts = ["import", write_dump(self.path.parent, name)], {f"import {name}"}
            else:
                words, facts = ["search", "note:w*"], set()
            with locks.locked(self.path.with_name("turn")):
                command = [sys.executable, "-m", "longlist", "--library", self.path, *map(str, words)]
                done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            assert done.returncode == 0, done.stderr
            self.facts.difference_update(gone)
            self.facts.update(facts)
            self.tally["commands"] += 1

    def _check(self, seed):
        with Library(self.path) as library:
            found = facts_in(library)
            assert indexing.verify(library) == []
        with closing(sqlite3.connect(self.path)) as db:
            assert copying.faults(db) == []
        # A word that was half typed is the start of one in doubt.
        unsure = {fact for fact in found ^ self.facts if any(one.startswith(fact) for one in self.in_doubt)}
        assert found - unsure == self.facts - unsure, f"with seed {seed}: {(found ^ self.facts) - unsure}"
        self.facts, self.in_doubt = found, set()
        log = (paths.log_folder() / "longlist.log").read_text(encoding="utf-8")
        assert " ERROR " not in log, log
        self.tally["kills"] += 1


def run(folder, seeds):
    total = Counter()
    with x_server() as display:
        for start in range(0, len(seeds), KILLS_A_LIBRARY):
            trial = Trial(folder / f"from-{seeds[start]}", display)
            for seed in seeds[start : start + KILLS_A_LIBRARY]:
                trial.use_and_kill(seed)
            total += trial.tally
    return total


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["LONGLIST_HOME"] = f"{name}/home"
        for what, times in sorted(run(Path(name), range(int(sys.argv[1]))).items()):
            print(f"{what}: {times}")
