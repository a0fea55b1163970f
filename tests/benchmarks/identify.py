"""How well and how fast papers are identified, on the real data.

Run `python -m tests.benchmarks.identify [PART...]` with LONGLIST_TEST_DATA set. Nothing is downloaded.
"""

import gzip
import json
import os
import random
import re
import sys
import tempfile
import time
import zlib
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path

from longlist.catalogues.match_rules import same_title
from longlist.catalogues.matching import PaperToMatch, match
from longlist.formats.reading import read_file
from longlist.library import Library
from longlist.library.identifying import identifier
from longlist.library.importing import importer
from longlist.library.searching import browsing, indexing, queries
from longlist.model.citation import Citation
from longlist.model.identification import Edition
from longlist.model.record import Record
from longlist.text.fingerprint import fingerprint


def catalogue(data, name):
    return list(read_file(data / "catalogues" / f"{name}.json.gz"))


def versions_by_catalogue(data):
    grouped = defaultdict(list)
    for line in gzip.decompress((data / "versions.jsonl.gz").read_bytes()).splitlines():
        version = json.loads(line)
        grouped[version["catalogue"]].append(version)
    return grouped


def outcomes(papers, titles, records):
    """Counts what became of each paper, by its first match."""
    first = {}
    for one in match(dict(enumerate(papers)), records):
        first.setdefault(one.papers[0], one)
    counts = Counter({"none": len(papers) - len(first)})
    for number, one in first.items():
        is_right = same_title(records[one.record].citation.title, titles[number])
        counts[f"{'automatic' if one.is_certain else 'review'} {'right' if is_right else 'wrong'}"] += 1
    return counts


def without(records, titles):
    unwanted = set(map(fingerprint, titles))
    return [record for record in records if fingerprint(record.citation.title) not in unwanted]


def everything(library):
    return browsing.load(library, list(queries.search(library, "").ids))


@contextmanager
def fresh_library():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LONGLIST_HOME"] = folder
        with Library(Path(folder) / "benchmark.longlist") as library:
            yield library


def timed(work, *arguments):
    """The result, wall seconds, and CPU seconds with those of child processes."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    result = work(*arguments)
    return result, time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def samples(data):
    truth = {
        one["title"]: one["authors"] for one in json.loads((data / "dumps/truth.json").read_text("utf-8"))
    }
    with fresh_library() as library:
        importer.import_files(library, [data / "dumps/iclr-2025-a.txt", data / "dumps/iclr-2025-b.txt"])
        identifier.identify_from_files(library, [data / "catalogues/iclr-2025.json.gz"])
        found = [paper.citation for paper in everything(library)]
    right = sum(truth.get(one.title) == [author.name for author in one.authors] for one in found)
    print(f"Sample dumps: {right} of {len(truth)} titles and author lists")


def full(data):
    titles = [record.citation.title for record in catalogue(data, "iclr-2025")]
    with fresh_library() as library:
        importer.import_files(library, [data / "dumps/iclr-2025-full.txt"])
        _, *indexed = timed(indexing.drain, library)
        _, *identified = timed(
            identifier.identify_from_files, library, [data / "catalogues/iclr-2025.json.gz"]
        )
        right = sum(
            paper.citation.title == title for paper, title in zip(everything(library), titles, strict=True)
        )
    print(f"Full dump: {right:,} of {len(titles):,}")
    for kind, ours, theirs in zip(("wall", "CPU"), identified, indexed, strict=True):
        print(f"  {kind}: identifying {ours:.2f} s, indexing {theirs:.2f} s, ratio {ours / theirs:.2f}")


def versions(data):
    """The thresholds were chosen on one half of the preprints, so the halves are counted apart."""
    counts = defaultdict(Counter)
    for name, group in versions_by_catalogue(data).items():
        records = catalogue(data, name)
        for parity, label in enumerate(("tuning half", "held-out half")):
            half = [one for one in group if zlib.crc32(one["published_title"].encode()) % 2 == parity]
            papers = [PaperToMatch(version["preprint_abstract"]) for version in half]
            titles = [version["published_title"] for version in half]
            counts[label] += outcomes(papers, titles, records)
            counts["true paper removed"] += outcomes(papers, titles, without(records, titles))
    for label, outcome in counts.items():
        print(f"Preprints, {label}: {dict(outcome)}")


def wrong(data):
    records = catalogue(data, "iclr-2025")
    titles = [record.citation.title for record in records]
    papers = [PaperToMatch(record.abstract, Edition("ICLR", 2025)) for record in records]
    for name in ("iclr-2024", "neurips-2024", "tmlr-2025"):
        print(f"ICLR 2025 against {name}: {dict(outcomes(papers, titles, catalogue(data, name)))}")
    halves = outcomes(papers[::2], titles[::2], records[1::2]) + outcomes(
        papers[1::2], titles[1::2], records[::2]
    )
    print(f"Each half of ICLR 2025 against the other: {dict(halves)}")
    # Journal versions of conference papers are the hardest case: much the same abstract, another title.
    conference = catalogue(data, "icml-2020")
    papers = [PaperToMatch(record.abstract, Edition("ICML", 2020)) for record in conference]
    journal = catalogue(data, "jmlr-2020") + catalogue(data, "jmlr-2021")
    titles = [record.citation.title for record in conference]
    print(f"ICML 2020 against JMLR 2020 and 2021: {dict(outcomes(papers, titles, journal))}")


def journal(data):
    """JMLR's abstracts without a heading, against conferences, so that no match is the true record."""
    names = sorted(path.name.removesuffix(".json.gz") for path in (data / "catalogues").glob("*.json.gz"))
    articles = [record for name in names if name.startswith("jmlr") for record in catalogue(data, name)]
    counts = Counter()
    for name in names:
        venue, year = name.split("-")
        if venue in ("aistats", "alt", "colt", "iclr", "icml", "neurips", "uai"):
            later = [one for one in articles if 0 <= one.citation.year - int(year) <= 5]
            papers = {number: PaperToMatch(one.abstract) for number, one in enumerate(later)}
            first = {one.papers: one for one in reversed(match(papers, catalogue(data, name)))}
            counts.update("automatic" if one.is_certain else "review" for one in first.values())
    print(f"{len(articles):,} of JMLR against the conferences of up to five years before: {dict(counts)}")


def paragraphs(data):
    records = catalogue(data, "iclr-2025")
    broken = [record for record in records if re.search(r"\S\s*\n\s*\n\s*\S", record.abstract)]
    with fresh_library() as library:
        text = "\n\n".join(["ICLR 2025 Papers", *(record.abstract for record in records)])
        read = importer.import_text(library, text).added
        report = identifier.identify_from_files(library, [data / "catalogues/iclr-2025.json.gz"])
        titles = Counter(paper.citation.title for paper in everything(library))
    once = sum(titles[record.citation.title] == 1 for record in records)
    print(f"With {len(broken)} abstracts in paragraphs: {read:,} imported; {report.summary}")
    print(f"  {titles.total():,} papers remain; {once:,} of {len(records):,} titles are there once")


def growth(data):
    """Synthetic abstracts, recombined from real sentences, against a catalogue of the same size."""
    abstracts = [one.abstract for name in ("neurips-2024", "neurips-2025") for one in catalogue(data, name)]
    sentences = [sentence for abstract in abstracts for sentence in abstract.split(". ")]
    chance = random.Random(0)
    for size in (2_000, 20_000):
        texts = [chance.sample(sentences, 8) for _ in range(size)]
        records = [Record(Citation(f"Paper {n}"), ". ".join(text)) for n, text in enumerate(texts)]
        papers = {n: PaperToMatch(". ".join(text[1:])) for n, text in enumerate(texts)}
        matches, _, cpu = timed(match, papers, records)
        right = sum(one.is_certain and one.papers == (one.record,) for one in matches)
        print(f"{size:,} reworded papers in {size:,} records: {cpu:.1f} CPU s, {right:,} identified")


if __name__ == "__main__":
    for part in (samples, full, versions, wrong, journal, paragraphs, growth):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(Path(os.environ["LONGLIST_TEST_DATA"]))
