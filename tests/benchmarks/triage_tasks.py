"""The labelled collections that triage is measured on, and the starts that every ranker is given."""

import csv
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

VERDICTS = 100
SMALLEST_AREA = 18


@dataclass(frozen=True)
class Task:
    """One reader's interest: which papers of a collection are relevant."""

    name: str
    relevant: frozenset[int]


@dataclass(frozen=True)
class Collection:
    name: str
    kind: str  # "areas" or "reviews"
    titles: list[str]
    abstracts: list[str]
    tasks: list[Task]

    def start(self, task, seed, each):
        """`each` relevant and `each` irrelevant rows, the same for every ranker."""
        chance = random.Random(f"{task.name}/{seed}/{each}")
        others = [row for row in range(len(self.titles)) if row not in task.relevant]
        return chance.sample(sorted(task.relevant), each), chance.sample(others, each)


def collections(folder: Path):
    """Every CSV file in the folder with an `area` or a `label_included` column."""
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        if "area" in rows[0]:
            kind, sizes = "areas", Counter(row["area"] for row in rows)
            tasks = [
                Task(area, _where(rows, "area", area))
                for area, size in sorted(sizes.items())
                if size >= SMALLEST_AREA and not area.startswith("other topics")
            ]
        else:
            kind, tasks = "reviews", [Task(path.stem, _where(rows, "label_included", "1"))]
        yield Collection(path.stem, kind, [r["title"] for r in rows], [r["abstract"] for r in rows], tasks)


def _where(rows, column, value):
    return frozenset(number for number, row in enumerate(rows) if row[column] == value)


def recall(task, start, seen):
    """The share found of the relevant papers that were not given at the start."""
    wanted = task.relevant - set(start)
    return len(wanted.intersection(seen)) / len(wanted)
