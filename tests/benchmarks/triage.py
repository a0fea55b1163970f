"""Simulates a reader, and compares the share of relevant papers found with ASReview's default model.

    uv run --with asreview python -m tests.benchmarks.triage DATA/triage [--model FOLDER]

The folder holds CSV files with `title`, `abstract`, and `label_included` or `area`. ASReview's runs and the
papers' meanings are kept in --cache, so only the first run needs `asreview` and takes long.
"""

import argparse
import contextlib
import hashlib
import json
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from longlist.discovery.meaning.embedder import Embedder, paper_text
from longlist.discovery.meaning.model import model_in
from longlist.discovery.meaning.vectors import VectorFile
from longlist.discovery.pool import Meanings, Pool
from longlist.discovery.ranking import rank
from longlist.model.triage import Evidence
from longlist.text.plain import to_plain
from tests.benchmarks.triage_peer import ElasU4
from tests.benchmarks.triage_tasks import VERDICTS, collections, recall
from tests.word_features import features_of

PEER = "ELAS u4"


class Longlist:
    """The ranker that the window and `suggest` use."""

    def __init__(self, words, meanings=None):
        self._pool = Pool(words, np.arange(len(words.ids)), meanings)

    def rank(self, yes, no, limit):
        return rank(self._pool, Evidence(yes=tuple(yes), no=tuple(no)), limit).ids


def simulate(ranker, collection, task, seed):
    """The papers seen when ranking after each verdict, and when ranking once from five yes and five no."""
    yes, no = collection.start(task, seed, 1)
    seen = []
    while len(seen) < VERDICTS and (offered := ranker.rank(yes, no, 1)):
        seen += offered
        (yes if offered[0] in task.relevant else no).extend(offered)
    return seen, ranker.rank(*collection.start(task, seed, 5), VERDICTS)


def runs(ranker, collection, seeds):
    return {
        f"{t.name}/{seed}": simulate(ranker, collection, t, seed) for t in collection.tasks for seed in seeds
    }


def cached(cache, collection, suffix):
    digest = hashlib.sha256(repr((collection.titles, collection.abstracts)).encode())
    digest.update(repr([(task.name, sorted(task.relevant)) for task in collection.tasks]).encode())
    return cache / f"{collection.name}-{digest.hexdigest()[:12]}{suffix}"


def peer_runs(collection, seeds, cache):
    path = cached(cache, collection, ".json")
    known = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    if missing := [seed for seed in seeds if f"{collection.tasks[0].name}/{seed}" not in known]:
        np.random.seed(0)
        with contextlib.chdir(cache):  # importing asreview leaves a file in the working folder
            known |= runs(ElasU4(collection), collection, missing)
        path.write_text(json.dumps(known), encoding="utf-8")
    return known


def meanings_of(collection, texts, model, cache):
    file, rows = VectorFile(cached(cache, collection, f"-{model.identity}.vectors")), range(len(texts))
    if len(file.read().papers) < len(texts):
        file.append(rows, rows, Embedder(model).embed([paper_text(*text) for text in texts]))
    vectors = file.read()
    return Meanings(vectors, vectors.find(rows, rows))


def recalls(seen, collection, task, seed):
    pairs = zip((1, 5), seen[f"{task.name}/{seed}"], strict=True)
    return [recall(task, collection.start(task, seed, each)[0], papers) for each, papers in pairs]


def report(results):
    for kind, rankers in results.items():
        print(f"\n{kind}: recall, its ratio to {PEER} ± the standard error over seeds, and misses spared")
        for column, protocol in enumerate((f"{VERDICTS} verdicts", "cold start")):
            peer = np.mean(rankers[PEER], axis=0)[:, column]
            for name, scores in rankers.items():
                own = np.mean(scores, axis=0)[:, column]
                error = np.std(own - peer) / np.sqrt(max(len(own) - 1, 1)) / peer.mean()
                spared = 1 - (1 - own.mean()) / (1 - peer.mean())
                ratio = f"{own.mean() / peer.mean():.3f} ± {error:.3f}"
                print(f"  {protocol:13} {name:15} {own.mean():.3f}  {ratio}  {spared:+.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", type=Path, help="a folder with all-MiniLM-L6-v2, to measure with it too")
    parser.add_argument("--seeds", type=int, default=15)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir()) / "longlist-triage")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    seeds, results = range(options.seeds), defaultdict(lambda: defaultdict(list))
    for collection in collections(options.folder):
        texts = list(zip(map(to_plain, collection.titles), map(to_plain, collection.abstracts), strict=True))
        words = features_of(range(len(texts)), texts)
        seen = {PEER: peer_runs(collection, seeds, options.cache)}
        seen["Longlist"] = runs(Longlist(words), collection, seeds)
        if options.model:
            meanings = meanings_of(collection, texts, model_in(options.model), options.cache)
            seen["with the model"] = runs(Longlist(words, meanings), collection, seeds)
        for task in collection.tasks:
            line = f"{task.name[:40]:40} {len(task.relevant):4}"
            for name, papers in seen.items():
                scores = [recalls(papers, collection, task, seed) for seed in seeds]
                results[collection.kind][name].append(scores)
                line += "  {} {:.3f} (cold {:.3f})".format(name, *np.mean(scores, axis=0))
            print(line, flush=True)
    report(results)


if __name__ == "__main__":
    main()
