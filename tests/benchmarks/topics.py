"""The topics of 10 to 300 real papers: `python -m tests.benchmarks.topics DATA [tune|test] [names]`."""

import random
import re
import sys
from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from longlist.discovery.topics import mapping
from longlist.discovery.topics.phrases import is_vague, words_of
from longlist.text.plain import to_plain
from tests.benchmarks.suggestion_tasks import SUBJECTS as LIST_SUBJECTS
from tests.benchmarks.suggestion_tasks import edition

SIZES = (10, 18, 27, 50, 80, 140, 300)
ROUNDS = 6
EDITIONS = {
    "tune": ("iclr-2025", "cvpr-2024", "neurips-2024"),
    "test": ("neurips-2025", "icml-2024", "neurips-2023"),
}
# A paper is on a subject if its title has the pattern.
SUBJECTS = {
    "tune": (*LIST_SUBJECTS["tune"], *LIST_SUBJECTS["retune"], "jailbreak", "diffusion model"),
    "test": (
        *LIST_SUBJECTS["test"],
        *("hallucinat", "retrieval.augmented", "gaussian splat", "mixture.of.experts", "super.resolution"),
        *("recommend", "tabular", "quantum", "autonomous driving", "theorem prov", "low.rank adapt|LoRA"),
    ),
}


def papers_by_subject(papers, part):
    """Leaves out the papers that are on two of the subjects."""
    found = defaultdict(list)
    for paper in papers:
        patterns = [pattern for pattern in SUBJECTS[part] if re.search(pattern, paper[0], re.I)]
        if len(patterns) == 1:
            found[patterns[0]].append(paper)
    return found


def sets(data, part):
    """Each set's kind, its papers' texts, and each paper's subject or "" for none.

    A third of the sets are without titles, as a dump is, and a third without abstracts.
    """
    chance = random.Random(part)
    papers = [paper for name in EDITIONS[part] for paper in edition(data, name)]
    by_subject = papers_by_subject(papers, part)

    def on_subjects(count, size):
        large = [pattern for pattern, some in by_subject.items() if len(some) >= size / count]
        if len(large) < count or size < 3 * count:
            return []
        # Drawn from a pool twice the size, so that the subjects come out unequal.
        pool = [
            (paper, pattern)
            for pattern in chance.sample(large, count)
            for paper in chance.sample(by_subject[pattern], min(len(by_subject[pattern]), 2 * size // count))
        ]
        return chance.sample(pool, size)

    def unrelated(size):
        return [(paper, "") for paper in chance.sample(papers, size)]

    for size, turn in product(SIZES, range(ROUNDS)):
        drawn = [("several subjects", on_subjects(count, size)) for count in range(2, 7)]
        drawn.append(("three subjects and strays", on_subjects(3, size - size // 5) + unrelated(size // 5)))
        drawn += [("one subject", on_subjects(1, size)), ("unrelated", unrelated(size))]
        for kind, chosen in drawn:
            if len(chosen) == size:
                texts = [
                    (to_plain(title) if turn % 3 != 1 else "", to_plain(abstract) if turn % 3 != 2 else "")
                    for (title, abstract), _ in chosen
                ]
                yield kind, texts, [subject for _, subject in chosen]


def uses_a_word(text, name):
    """Whether the paper has a word of the name, in any form, other than one like "model"."""
    whole = " ".join(text).lower()
    return any(word[:6] in whole for word in words_of(name) if not is_vague((word,)))


def measures(groups, names, texts, subjects):
    """How one set's topics compare with its subjects."""
    found = {"topics": len(names), "in none": np.mean(groups < 0)}
    if names:
        fits = [uses_a_word(texts[row], names[group]) for row, group in enumerate(groups) if group >= 0]
        found["name fits"] = np.mean(fits)
    if len(set(subjects)) > 1:
        # A paper without a topic, or without a subject, counts as a group of its own.
        ours = [group if group >= 0 else -1 - row for row, group in enumerate(groups)]
        found["agreement"] = adjusted_rand_score(
            [each or str(row) for row, each in enumerate(subjects)], ours
        )
        true = set(subjects) - {""}
        found["subjects"] = len(true)
        found["named"] = np.mean([any(re.search(each, name, re.I) for name in names) for each in true])
    return found


def main(data, part="test", names=""):
    results = defaultdict(lambda: defaultdict(list))
    for kind, texts, subjects in sets(Path(data), part):
        grouping = mapping.group_papers(range(len(texts)), texts)
        for measure, value in measures(grouping.groups, grouping.names, texts, subjects).items():
            results[kind, len(texts)][measure].append(value)
        if names:
            sizes = np.bincount(grouping.groups + 1)[1:]
            print(len(texts), kind, "; ".join(map("{} {}".format, grouping.names, sizes)), sep=" | ")
    for (kind, size), values in sorted(results.items()):
        means = ", ".join(f"{measure} {np.mean(each):.2f}" for measure, each in values.items())
        print(f"{kind}, {size} papers, {len(values['topics'])} sets: {means}")


if __name__ == "__main__":
    main(*sys.argv[1:])
