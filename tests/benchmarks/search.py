"""Searching and indexing beside stock Whoosh and SQLite FTS5.

    python -m tests.benchmarks.search [--work FOLDER] [--cpu] [PIECE...]

The pieces are index, queries, typing, command and agreement. The papers are those of the catalogues in
LONGLIST_TEST_DATA. With --work, the library and the peers' indexes are kept for the next run.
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

from longlist.domain.query_parser import parse
from longlist.library import Library, browsing, importing, indexing, searching
from longlist.search.plain import Document, matches
from longlist.store import filters, index_queue
from tests.benchmarks.search_peers import Fts5, StockWhoosh, plain_rows
from tests.benchmarks.search_queries import draw

PIECES = ("index", "queries", "typing", "command", "agreement")


def cpu_time():
    """With that of finished child processes. On a busy machine this says more than the clock."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def percentile_95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def report(what, ours, peer, theirs, target):
    def written(seconds):
        return f"{seconds:.1f} s" if seconds >= 10 else f"{seconds * 1000:.1f} ms"

    print(
        f"| {what} | {written(ours)} | {peer}: {written(theirs)} | {ours / theirs:.3f} | at most {target} |"
    )


class Bench:
    def __init__(self, data, work, clock=time.perf_counter):
        self.data, self.work, self.clock = data, work, clock
        self.library = self._library("big", [data / "catalogues"])

    def _library(self, name, files):
        library = Library(self.work / f"{name}.longlist")
        if browsing.is_empty(library):
            importing.import_files(library, files)
        return library

    def seconds(self, work):
        start = self.clock()
        work()
        return self.clock() - start

    @cached_property
    def rows(self):
        return plain_rows(self.library)

    @cached_property
    def drawn(self):
        return draw(self.rows)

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
        for search in engines:
            search("opening")  # loads each engine's code, and is none of the queries
        ours, theirs = ([self.seconds(partial(search, q)) for _, q in self.drawn] for search in engines)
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
        report(f"{len(keystrokes)} keystrokes, 95th percentile", ours, "FTS5", theirs, "1")

    def command(self):
        with self._library("small", sorted(self.data.glob("dumps/iclr-2025-[ab].txt"))) as small:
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
    parser.add_argument("--cpu", action="store_true", help="measure processor time instead of the clock")
    arguments = parser.parse_args()
    if unknown := set(arguments.pieces) - set(PIECES):
        parser.error(f"no such piece: {', '.join(unknown)}")
    if not (data := os.environ.get("LONGLIST_TEST_DATA")):
        parser.error("set LONGLIST_TEST_DATA to the folder of the real data")
    with tempfile.TemporaryDirectory() as scratch:
        work = arguments.work or Path(scratch)
        os.environ["LONGLIST_HOME"] = str(work / "home")
        bench = Bench(Path(data), work, cpu_time if arguments.cpu else time.perf_counter)
        print("| What | Longlist | Peer | Ratio | Target |\n|---|---|---|---|---|")
        with bench.library:
            for piece in arguments.pieces:
                getattr(bench, piece)()


if __name__ == "__main__":
    main()
