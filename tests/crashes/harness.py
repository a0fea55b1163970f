"""Kills Longlist at random moments and checks what is left: `python -m tests.crashes.harness 500`."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, namedtuple
from contextlib import closing
from pathlib import Path

import pytest

from longlist.library import Library
from longlist.library.importing import importer
from longlist.library.searching import browsing, indexing, queries
from longlist.storage import copying
from longlist.storage.library_file import connect
from tests import toy_catalogue as toy
from tests.crashes.victim import pretend_a_newer_format
from tests.plain_search import search_plainly

PAPERS = 240
STAGES = ("import", "identification", "merging", "editing", "indexing", "migration", "export")
OLD_EXPORT = "% the export before\n"

Seen = namedtuple("Seen", "id key citation abstract note tags")


class Trials:
    """Holds a pristine library, and what each stage gives when it is left alone."""

    def __init__(self, folder):
        self.folder, self.trial = folder, folder / "trial"
        self.path, self.export = self.trial / "test.longlist", self.trial / "refs.bib"
        self._undisturbed = {}
        versions = [toy.reworded(seed, 1) for seed in range(40)]
        (folder / "old.txt").write_text(
            toy.dump(*map(toy.abstract, range(PAPERS)), *versions), encoding="utf-8"
        )
        (folder / "new.txt").write_text(
            toy.dump(*map(toy.abstract, range(PAPERS - 30, PAPERS + 150))), encoding="utf-8"
        )
        (folder / "catalogue.json.gz").write_bytes(toy.anthology(toy.papers(PAPERS)))
        with Library(folder / "pristine.longlist") as library:
            importer.import_files(library, [folder / "old.txt"])

    def commands(self, stage):
        edits = [
            words
            for paper in map(str, range(1, 13))
            for words in (["note", paper, "--set", f"lichen {paper}"], ["tag", "add", "kept", paper])
        ]
        export = ["export", "--query", "", "--format", "bibtex", "--output", str(self.export)]
        return {
            "import": [["import", str(self.folder / "new.txt"), "--defer-index"]],
            "identification": [["identify", "--catalogue", str(self.folder / "catalogue.json.gz")]],
            "merging": [["duplicates", "--merge"]],
            "editing": edits,
            "indexing": [["search", "lichen", "--limit", "1"]],
            "migration": [["show", "1"]],
            "export": [export, export],
        }[stage]

    def run(self, stage, kill_after=None):
        """Returns how many commands were acknowledged, and how long they took."""
        task = json.dumps([str(self.path), stage == "migration", self.commands(stage)])
        command = [sys.executable, "-m", "tests.crashes.victim", task]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as victim:
            assert victim.stdout.readline().strip() == b"ready"
            start = time.monotonic()
            if kill_after is not None:
                time.sleep(kill_after)
                victim.kill()
            said = [time.monotonic() - start for _ in victim.stdout]
        assert kill_after is not None or victim.returncode == 0
        return len(said), max(said, default=0)

    def reset(self):
        shutil.rmtree(self.trial, ignore_errors=True)
        shutil.rmtree(os.environ["LONGLIST_HOME"], ignore_errors=True)
        self.trial.mkdir()
        shutil.copy(self.folder / "pristine.longlist", self.path)
        self.export.write_text(OLD_EXPORT, encoding="utf-8")

    def seen(self):
        """What the user would see of each paper."""
        with Library(self.path) as library:
            papers = browsing.load(library, queries.search(library, "").ids)
        return [Seen(p.id, p.key, p.citation, p.abstract, p.note, p.tags) for p in papers]

    def kill_during(self, stage, chance):
        """Returns whether the work was cut short."""
        with pytest.MonkeyPatch.context() as patch:
            if stage == "migration":
                pretend_a_newer_format(patch.setattr)
            if stage not in self._undisturbed:
                self.reset()
                before = self.seen()
                self.reset()
                seconds = self.run(stage)[1]
                self._undisturbed[stage] = (
                    seconds,
                    before,
                    self.seen(),
                    self.export.read_text(encoding="utf-8"),
                )
            seconds, before, after, exported = self._undisturbed[stage]
            self.reset()
            acknowledged, _ = self.run(stage, chance.uniform(0, seconds))
            with closing(connect(self.path, "mode=rw")) as db:
                assert copying.faults(db) == []
            assert self.export.read_text(encoding="utf-8") in (OLD_EXPORT, exported)
            left = self.seen()
            if stage == "editing":
                # Each paper gets two commands: first a note, and then a tag.
                finished, has_one_more_note = divmod(acknowledged, 2)
                assert left[:finished] == after[:finished]
                assert left[finished].note == after[finished].note or not has_one_more_note
            else:
                assert left == after or (left == before and not acknowledged)
            self._check_search()
            self.run(stage)
            assert (self.seen(), self.export.read_text(encoding="utf-8")) == (after, exported)
        return acknowledged < len(self.commands(stage))

    def _check_search(self):
        with Library(self.path) as library:
            words = toy.abstract(3).split()
            for query in ("lichen", f'"{words[1]} {words[2]}" OR {words[3]} -{words[4]}'):
                assert sorted(queries.search(library, query).ids) == search_plainly(library, query)
            assert indexing.verify(library) == []


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["LONGLIST_HOME"] = f"{name}/home"
        trials, chance = Trials(Path(name)), random.Random(1)
        kills, cut = Counter(), Counter()
        for number in range(int(sys.argv[1])):
            stage = STAGES[number % len(STAGES)]
            kills[stage] += 1
            cut[stage] += trials.kill_during(stage, chance)
        for stage in STAGES:
            print(f"{stage}: {kills[stage]} kills, {cut[stage]} before the work was done, no fault")
