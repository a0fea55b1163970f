"""Longlist with 100,000 papers, beside stock Whoosh, SQLite FTS5, papis and an empty Qt window.

    uv run --with papis python -m tests.benchmarks.scale [--work FOLDER] [PIECE...]

The papers are those of the catalogues in LONGLIST_TEST_DATA. With --work, the libraries and the peers'
indexes are kept for the next run. It runs on Linux.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cached_property, partial
from pathlib import Path

from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.discovering import comparing
from longlist.library.importing import importer
from longlist.library.organising import history, notes
from longlist.library.searching import browsing, indexing
from longlist.library.searching import queries as searching
from longlist.model.query_parser import parse
from longlist.model.record import Record
from longlist.search.plain import Document, matches
from longlist.storage import filters, index_queue
from longlist.system import paths
from tests.benchmarks.papis_peer import Papis
from tests.benchmarks.search_peers import Fts5, StockWhoosh, plain_rows
from tests.benchmarks.search_queries import draw
from tests.benchmarks.window_runs import probe

PIECES = (
    *("importing", "index", "queries", "typing", "command", "start", "window", "table", "busy_window"),
    *("small_changes", "papis", "agreement"),
)


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def warm(*folders):
    """So that no engine is timed reading a cold disk while another is not."""
    for file in (file for folder in folders for file in folder.rglob("*") if file.is_file()):
        file.read_bytes()


def report(what, ours, peer, theirs, target):
    def written(seconds):
        return f"{seconds:.1f} s" if seconds >= 10 else f"{seconds * 1000:.1f} ms"

    print(
        f"| {what} | {written(ours)} | {peer}: {written(theirs)} | {ours / theirs:.2f} | {target} |",
        flush=True,
    )


def state(what, figure, target):
    print(f"| {what} | {figure} | | | {target} |", flush=True)


class Bench:
    def __init__(self, data, work):
        self.data, self.work = data, work
        self.dumps = sorted(data.glob("dumps/iclr-2025-[ab].txt"))

    @cached_property
    def library(self):
        return self._library("big", [self.data / "catalogues"])

    def _fresh(self, name):
        for file in self.work.glob(f"{name}.longlist*"):
            file.unlink()
        return self.work / f"{name}.longlist"

    def _ready(self, name, files):
        with self._library(name, files) as library:
            indexing.drain(library)
            comparing.build(library)
            if backups.is_due(library):
                backups.back_up(library)
        return library.path

    def _library(self, name, files):
        library = Library(self.work / f"{name}.longlist")
        if browsing.is_empty(library):
            importer.import_files(library, files)
        return library

    def seconds(self, work):
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    @cached_property
    def rows(self):
        return plain_rows(self.library)

    @cached_property
    def drawn(self):
        return draw(self.rows)

    def importing(self):
        self._fresh("big")
        ours = self.seconds(lambda: self.library)
        theirs = self.seconds(partial(Fts5.build, self.work / "fts5.db", self.rows))
        report(f"Importing {len(self.rows):,} papers", ours, "FTS5", theirs, "6")

    def index(self):
        for folder in (indexing.folder_of(self.library), self.work / "whoosh"):
            shutil.rmtree(folder, ignore_errors=True)
        ours = self.seconds(partial(indexing.drain, self.library))
        theirs = self.seconds(partial(StockWhoosh.build, self.work / "whoosh", self.rows))
        report(f"Building the index of {len(self.rows):,} papers", ours, "Whoosh", theirs, "1/2")

    def queries(self):
        indexing.drain(self.library)
        if not (self.work / "whoosh").exists():
            StockWhoosh.build(self.work / "whoosh", self.rows)
        engines = partial(searching.search, self.library), StockWhoosh(self.work / "whoosh").search
        warm(indexing.folder_of(self.library), self.work / "whoosh")
        for search in engines:
            search("opening")  # loads each engine's code, and is none of the queries
        ours, theirs = zip(
            *([self.seconds(partial(search, q)) for search in engines] for _, q in self.drawn), strict=True
        )
        for name, figure in (("median", statistics.median), ("95th percentile", percentile_95)):
            report(f"First run of {len(ours)} queries, {name}", figure(ours), "Whoosh", figure(theirs), "1/3")

    def typing(self):
        indexing.drain(self.library)
        if not (self.work / "fts5.db").exists():
            Fts5.build(self.work / "fts5.db", self.rows)
        keystrokes = [query[:end] for _, query in self.drawn for end in range(1, len(query) + 1)]
        engines = partial(searching.search, self.library, complete=False), Fts5(self.work / "fts5.db").search
        ours, theirs = (
            percentile_95([self.seconds(partial(search, text, typing=True)) for text in keystrokes])
            for search in engines
        )
        report(f"{len(keystrokes)} keystrokes, 95th percentile", ours, "FTS5", theirs, "1/2")

    def command(self):
        with self._library("small", self.dumps) as small:
            libraries = {self.library: [], small: []}
            for library in libraries:
                indexing.drain(library)
        for _, query in self.drawn[::4]:
            for library, times in libraries.items():
                words = ["-m", "longlist", "--library", library.path, "search", query, "--limit", "20"]
                run = partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True)
                times.append(self.seconds(run))
        big, small = map(statistics.median, libraries.values())
        report("`search --limit 20`, start to exit, median", big, "34 papers", small, "2")

    def start(self):
        big, empty = self._ready("big", [self.data / "catalogues"]), self._fresh("empty")
        runs = [
            [probe("start", *path, watches_memory=False) for path in ([big], [empty], [])] for _ in range(10)
        ][1:]

        def median(place, moment):
            return statistics.median(run[place][moment] - run[place]["started"] for run in runs)

        ours, without_papers, qt = (median(place, "painted") for place in range(3))
        report("Start until papers are painted", ours, "empty Qt window", qt, "4")
        report("The same", ours, "empty library", without_papers, "1.25")
        report(
            "Start until the reader and every command are ready",
            median(0, "ready"),
            "empty Qt window",
            qt,
            "",
        )

    def window(self):
        big = self._ready("big", [self.data / "catalogues"])
        conference = self._ready("conference", [self.data / "catalogues/iclr-2025.json.gz"])
        ours, small = (probe("browse", path, *(q for _, q in self.drawn[::2])) for path in (big, conference))
        for name, what in (("tag", "Tagging one paper"), ("view", "Switching view"), ("sort", "Sorting")):
            figures = statistics.median(ours[name]), "3,703 papers", statistics.median(small[name])
            report(f"{what}, to paint, median", *figures, "3, or 33 ms")
        figures = percentile_95(ours["key"]), "3,703 papers", percentile_95(small["key"])
        report(f"Key to paint, {len(ours['key'])} keys, 95th percentile", *figures, "")
        state("Memory, browsing and searching", f"{ours['megabytes']:.0f} MB", "500 MB")
        state(
            "Longest stall: select all, tag all, undo",
            f"{probe('tag_all', big)['stall'] * 1000:.0f} ms",
            "100 ms",
        )

    def table(self):
        found = probe("cards_and_table", self._ready("big", [self.data / "catalogues"]), watches_memory=False)
        for what, times in found["table"].items():
            cards = statistics.median(found["cards"][what])
            report(
                f"{what} in the table, processor time, median", statistics.median(times), "cards", cards, ""
            )

    def busy_window(self):
        self._fresh("busy")
        path, queries = self._ready("busy", self.dumps), (query for _, query in self.drawn[8::8])
        found = probe("import_while_working", path, self.data / "catalogues", *queries)
        state(
            "Longest stall: typing and scrolling while importing and indexing",
            f"{found['stall'] * 1000:.0f} ms",
            "100 ms",
        )
        state("Memory at the peak of that", f"{found['megabytes']:.0f} MB", "1,000 MB")

    def small_changes(self):
        def import_and_undo(library):
            indexing.drain(library)
            seconds = self.seconds(lambda: (importer.import_files(library, sample), indexing.drain(library)))
            history.undo(library)
            return seconds

        sample = sorted(paths.shipped("data/sample").glob("*.txt"))
        with self._library("conference", [self.data / "catalogues/iclr-2025.json.gz"]) as conference:
            ours, theirs = (
                statistics.median(import_and_undo(each) for _ in range(3))
                for each in (self.library, conference)
            )
        report("Importing and indexing 24 abstracts", ours, "3,703 papers", theirs, "")
        counts = [self._segments()]
        for paper in searching.search(self.library, "").ids[::500]:
            notes.set_note(self.library, paper, f"Edited at {time.time()}")
            indexing.drain(self.library)
        state(
            "Index segments before and after 200 edits, each indexed", f"{counts[0]}, {self._segments()}", ""
        )

    def _segments(self):
        indexing.drain(self.library)
        return len(list(indexing.folder_of(self.library).glob("*.trm")))

    def papis(self):
        rows = self.rows[::10][:10_000]
        peer = Papis(self.work / "papis", rows)
        with Library(self._fresh("ten-thousand")) as library:
            papers = browsing.load(self.library, [row[0] for row in rows])
            importer.import_records(
                library, "", [("", [Record(each.citation, each.abstract) for each in papers])]
            )
            indexing.drain(library)
        assert peer.search("network")  # builds its index

        def search(query):
            subprocess.run(
                [sys.executable, "-m", "longlist", "--library", library.path, "search", query],
                check=True,
                capture_output=True,
            )

        queries = [query for kind, query in self.drawn[::2] if kind not in ("filter", "exclusion")]
        ours, theirs = (
            statistics.median(self.seconds(partial(run, q)) for q in queries) for run in (search, peer.search)
        )
        report("One search command printing all hits, 10,000 papers, median", ours, "papis", theirs, "")

    def agreement(self):
        """Every query, finished and half typed, against the plain evaluator on every paper."""
        trees = [parse(query) for _, query in self.drawn]
        trees += [parse(query[: len(query) * 2 // 3], typing=True) for _, query in self.drawn]
        expected = {tree: set() for tree in trees}
        passing = {}
        with self.library.store.read() as db:

            def holds(condition, paper):
                if condition not in passing:
                    passing[condition] = set(filters.passing(db, condition))
                return paper in passing[condition]

            for row in self.rows:
                document = Document(*index_queue.texts(db, [row[0]]))
                for tree, ids in expected.items():
                    if matches(tree, document, holds):
                        ids.add(document.id)
        wrong = [
            tree for tree, ids in expected.items() if set(searching.search(self.library, tree).ids) != ids
        ]
        print(f"\n{len(expected) - len(wrong)} of {len(expected)} queries agree with the plain evaluator.")
        if wrong:
            raise SystemExit(f"These differ: {wrong}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pieces", nargs="*", metavar="PIECE", default=PIECES)
    parser.add_argument("--work", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.pieces) - set(PIECES):
        parser.error(f"no such piece: {', '.join(unknown)}")
    if not (data := os.environ.get("LONGLIST_TEST_DATA")):
        parser.error("set LONGLIST_TEST_DATA to the folder of the real data")
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        work.mkdir(exist_ok=True)
        os.environ["LONGLIST_HOME"] = str(work / "home")
        bench = Bench(Path(data), work)
        print("| What | Longlist | Peer | Ratio | At most |\n|---|---|---|---|---|")
        for piece in arguments.pieces:
            getattr(bench, piece)()


if __name__ == "__main__":
    main()
