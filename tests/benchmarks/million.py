"""Growth from 100,000 to a million synthetic papers, recombined from the catalogues' sentences.

    python -m tests.benchmarks.million FOLDER [SMALL LARGE]

The small size runs before and after the large one, and growth is from their mean, since a machine's speed
drifts in half an hour. It needs LONGLIST_TEST_DATA, and about 10 GB in FOLDER.
"""

import gzip
import json
import os
import random
import re
import shutil
import statistics
import sys
import time
from pathlib import Path

from longlist.library import Library
from longlist.library.duplicates import pairs
from longlist.library.identifying import identifier
from longlist.library.importing import importer
from longlist.library.searching import indexing
from tests.benchmarks.window_runs import probe

UNTITLED = 300  # one paper in so many comes as a bare abstract, and is identified afterwards


def recombine(data, folder, size):
    papers = [
        p
        for file in sorted(data.glob("catalogues/*.gz"))
        for p in json.loads(gzip.decompress(file.read_bytes()))["papers"]
    ]
    sentences = [
        s.split()
        for paper in papers
        for s in re.split(r"(?<=[a-z]\.) ", paper["abstract"])
        if 40 < len(s) < 400
    ]
    # Halves of two sentences, or each sentence would be in a dozen papers and pair them up.
    halves = [(" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])) for words in sentences]
    chance = random.Random(1)
    with (
        (folder / "papers.jsonl").open("w", encoding="utf-8") as titled,
        (folder / "catalogue.jsonl").open("w", encoding="utf-8") as catalogue,
        (folder / "dump.txt").open("w", encoding="utf-8") as dump,
    ):
        dump.write("Synthetic 2025 Papers\n\n")
        for number in range(size):
            first, second = chance.choice(papers), chance.choice(papers)
            abstract = " ".join(f"{chance.choice(halves)[0]} {chance.choice(halves)[1]}" for _ in range(7))
            authors = [f"{each['given']} {each['family']}" for each in second["authors"]]
            title = " ".join(["Synthetic:", *first["title"].split()[:4], *second["title"].split()[-4:]])
            line = json.dumps(
                {"title": title, "abstract": abstract, "authors": authors, "year": first["year"]}
            )
            print(line, file=titled if number % UNTITLED else catalogue)
            if not number % UNTITLED:
                print(abstract[0].upper() + abstract[1:].rstrip(".") + ".\n", file=dump)


def measure(data, folder, size):
    folder.mkdir(parents=True)
    os.environ["LONGLIST_HOME"] = str(folder / "home")
    recombine(data, folder, size)
    figures = {}
    with Library(folder / "synthetic.longlist") as library:
        for name, work in {
            "Import": lambda: importer.import_files(library, [folder / "papers.jsonl"]).summary,
            "Index": lambda: indexing.drain(library),
            "Import a dump of one paper in 300": lambda: (
                importer.import_files(library, [folder / "dump.txt"]).summary
            ),
            "Identify that dump": lambda: (
                identifier.identify_from_files(library, [folder / "catalogue.jsonl"]).summary
            ),
            "Duplicate scan": lambda: len(pairs.scan(library)),
        }.items():
            start = time.perf_counter()
            outcome = work()
            figures[name] = time.perf_counter() - start
            print(f"{size:,}: {name}: {figures[name]:.1f} s ({outcome})", file=sys.stderr, flush=True)
    figures["A frame of scrolling, median"] = statistics.median(probe("scroll_only", library.path)["scroll"])
    shutil.rmtree(folder)
    return figures


if __name__ == "__main__":
    small, large = list(map(int, sys.argv[2:])) or [100_000, 1_000_000]
    before, grown, after = (
        measure(Path(os.environ["LONGLIST_TEST_DATA"]), Path(sys.argv[1], str(size)), size)
        for size in (small, large, small)
    )
    for name, seconds in grown.items():
        growth = seconds / statistics.mean([before[name], after[name]])
        print(f"| {name} | {before[name]:.3g} s, {after[name]:.3g} s | {seconds:.4g} s | {growth:.1f} |")
