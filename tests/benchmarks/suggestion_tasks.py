"""The lists and imports that suggestions are measured on: some to tune with, and others to test."""

import gzip
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.triage_tasks import collections

SIZES = (1, 3, 8, 25, 60)

# A subject's list has papers with the pattern in their titles. A new paper is relevant if it has it at all.
SUBJECTS = {
    "tune": (
        *("federated", "backdoor", "bandit", r"graph neural|\bGNN|graph convol", "protein", "time.series"),
        *("continual|incremental learning", "differential(ly)? priva", "causal", "offline (RL|reinf)"),
        *("fairness", "optimal transport|wasserstein", "prun(e|ing)", r"\bPDE|partial differential"),
    ),
    "retune": (
        *("watermark", "conformal", "molecul", "spiking", "quantiz", "multi.agent", "unlearning"),
        *("in.context learning", "adversarial (attack|train|robust|exampl)", "equivarian", "imitation"),
        *("bayesian optimi", "out.of.distribution|OOD", "anomal", "point cloud", "domain adapt"),
    ),
    "test": (
        *(
            "meta.learn",
            "gaussian process",
            "active learning",
            "distill",
            "architecture search",
            "clustering",
        ),
        *("semi.supervised", "object detect", "normalizing flow", "variational (inference|autoencoder)"),
        *(
            "contrastive",
            "few.shot",
            "vision transformer",
            "nash|equilibri",
            "brain|cortex|cortical",
            "speech",
        ),
    ),
}
EDITIONS = {
    "tune": ("icml-2023", "icml-2024"),
    "retune": ("iclr-2024", "iclr-2025"),
    "test": ("neurips-2021", "neurips-2022"),
}
OTHER_FIELD = {
    "tune": ("Cohen_2006_ADHD",),
    "retune": ("Cohen_2006_NSAIDS", "Kitchenham_2010"),
    "test": ("Cohen_2006_Triptans", "Cohen_2006_Estrogens"),
}


@dataclass(frozen=True)
class Case:
    """A library after an import. Papers are known by their positions in `texts`."""

    kind: str
    texts: list[tuple[str, str]]
    new: range
    lists: list[tuple[list[int], set[int]]]  # each list's papers, and the new ones that are relevant to it


def edition(data: Path, name):
    papers = json.loads(gzip.decompress((data / "catalogues" / f"{name}.json.gz").read_bytes()))["papers"]
    return [(paper["title"], paper["abstract"]) for paper in papers if paper["abstract"]]


def cases(data: Path, part):
    chance = random.Random(part)
    labelled = {each.name: each for each in collections(data / "triage")}
    old, new = (edition(data, name) for name in EDITIONS[part])
    patterns = [re.compile(pattern, re.IGNORECASE) for pattern in SUBJECTS[part]]
    titled = [[row for row, (title, _) in enumerate(old) if each.search(title)] for each in patterns]

    def case(kind, before, imported, lists):
        texts = [*before, *imported]
        return Case(kind, texts, range(len(before), len(texts)), lists)

    def lists_from(rows, relevant):
        return [(chance.sample(rows, size), relevant) for size in SIZES if size <= len(rows)]

    def about(pattern, texts, first):
        return {row for row, text in enumerate(texts, first) if pattern.search(" ".join(text))}

    subjects = list(zip(patterns, titled, strict=True))
    lists = [made for each, rows in subjects for made in lists_from(rows, about(each, new, len(old)))]
    yield case("Subjects, the next edition", old, new, lists)
    listed = {row for rows in titled for row in rows}
    bare = [(title, "" if row in listed else abstract) for row, (title, abstract) in enumerate(old)]
    titles = [(title, "") for title, _ in new]
    yield case("The same, listed papers without abstracts", bare, new, lists)
    yield case("The same, new papers without abstracts", old, titles, lists)
    yield case("The same, both without abstracts", bare, titles, lists)
    lists = []
    for _ in range(12):
        three = chance.sample(subjects, 3)
        listed = {row for _, rows in three for row in chance.sample(rows, min(len(rows), 5))}
        lists.append((sorted(listed), set().union(*(about(each, new, len(old)) for each, _ in three))))
    yield case("Three subjects in a list, the next edition", old, new, lists)
    mixed = [(chance.sample(range(len(old)), size), set()) for size in (8, 25, 100) for _ in range(4)]
    yield case("Random papers, the next edition", old, new, mixed)

    areas = labelled["iclr-2026-areas"]
    texts = list(zip(areas.titles, areas.abstracts, strict=True))
    half, lists = len(texts) // 2, []
    for task in areas.tasks[part == "test" :: 2] * 3:
        relevant = {row for row in task.relevant if row >= half}
        lists += lists_from(sorted(task.relevant - relevant), relevant)
    yield case("Areas, the other half", texts[:half], texts[half:], lists)

    unrelated = [made for rows in titled for made in lists_from(rows, set())]
    others = [labelled[name] for name in OTHER_FIELD[part]]
    foreign = [text for each in others for text in zip(each.titles, each.abstracts, strict=True)]
    yield case("Subjects, another field", old, foreign, unrelated)

    for pattern, rows in subjects:
        listed = [old[row] for row in chance.sample(rows, min(len(rows), 8))]
        wanted = [text for text in new if pattern.search(text[0])]
        rest = [text for text in new if not pattern.search(" ".join(text))]
        members = list(range(len(listed)))
        for before in (listed, listed + chance.sample(old, 25)):
            relevant = chance.sample(wanted, min(len(wanted), 4))
            found = set(range(len(before), len(before) + len(relevant)))
            yield case("Small library", before, relevant + chance.sample(rest, 16), [(members, found)])
            for imported in (chance.sample(rest, 20), chance.sample(foreign, 20)):
                yield case("Small library, nothing relevant", before, imported, [(members, set())])
