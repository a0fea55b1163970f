"""The topics of 10 to 300 real papers: `python -m tests.benchmarks.topics DATA [tune|test] [names]`."""

import random
import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score

from longlist.discovery.topics import mapping
from longlist.text.plain import to_plain
from tests.benchmarks.suggestion_tasks import SUBJECTS, edition

SIZES = (10, 18, 27, 50, 100, 300)
EDITIONS = {"tune": ("iclr-2025", "cvpr-2024"), "test": ("neurips-2025", "icml-2024")}
ROUNDS = 6


def sets(data, part):
    """Each set's kind, its papers and, if it was made of four subjects, the subject of each."""
    chance = random.Random(part)
    papers = [paper for name in EDITIONS[part] for paper in edition(data, name)]
    subjects = [[each for each in papers if re.search(pattern, each[0], re.I)] for pattern in SUBJECTS[part]]
    for size in SIZES:
        for _ in range(ROUNDS):
            yield "random", chance.sample(papers, size), None
            four = [(paper, n) for n, some in enumerate(chance.sample(subjects, 4)) for paper in some]
            if len(four) >= size:
                yield "four subjects", *zip(*chance.sample(four, size), strict=True)
            if large := [some for some in subjects if len(some) >= size]:
                yield "one subject", chance.sample(chance.choice(large), size), None


def main(data, part="test", names=""):
    """A third of the sets are without titles, as a dump is, and a third without abstracts."""
    results, turns = defaultdict(list), defaultdict(int)
    for kind, papers, truth in sets(Path(data), part):
        turn = turns[kind] = (turns[kind] + 1) % 3
        texts = [(to_plain(t) if turn != 1 else "", to_plain(a) if turn != 2 else "") for t, a in papers]
        grouping = mapping.group_papers(range(len(texts)), texts)
        agreement = adjusted_mutual_info_score(truth, grouping.groups) if truth else np.nan
        results[len(texts)].append((len(grouping.names), np.mean(grouping.groups < 0), agreement))
        if names:
            sizes = np.bincount(grouping.groups + 1)[1:]
            print(len(texts), kind, "; ".join(map("{} {}".format, grouping.names, sizes)), sep=" | ")
    for size, rows in results.items():
        topics, rest, agreement = np.array(rows).T
        agreeing = agreement[~np.isnan(agreement)]
        line = f"{size} papers, {len(rows)} sets: {topics.mean():.1f} topics (at most {topics.max():.0f})"
        line += f", {rest.mean():.0%} of papers in none"
        print(line + (f", agreement with the subjects {agreeing.mean():.2f}" if len(agreeing) else ""))


if __name__ == "__main__":
    main(*sys.argv[1:])
