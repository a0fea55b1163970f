"""Many papers with one title are not all compared, and yet the same ones count as repeats."""

import random

import pytest

from longlist.library import Library
from longlist.library.duplicates import incoming, namesakes
from longlist.library.importing import importer
from longlist.model.work_type import WorkType
from longlist.storage import papers
from tests.invented import record

PEOPLE = [
    f"{given} {family}".strip()
    for given in ("", "I.", "Ida", "Idabelle", "IM", "Bo", "Wolfeschlegelstein", "Wolfeschlegelsteiner")
    for family in ("Sample", "Sámple", "van Fern", "Fern", "Wang", "Anonymous")
]
ABSTRACTS = ("", "", "No abstract.", "No abstract.", "Moss grows on stones. " * 12, "Ferns unroll slowly.")


def invented(chance):
    def sometimes(make):
        return make(chance.randrange(25)) if chance.random() < 0.25 else ""

    return record(
        chance.choice(["Editorial"] * 6 + ["EDITORIAL.", "Preface", "Preface", ""]),
        chance.choice(ABSTRACTS),
        chance.sample(PEOPLE, chance.randrange(3)),
        year=chance.choice([None, 2030, 2031]),
        type=chance.choice([WorkType.ARTICLE_JOURNAL, WorkType.DOCUMENT]),
        doi=sometimes(lambda n: f"10.1000/{chance.choice('aA')}{n}"),
        arxiv=sometimes(lambda n: f"3101.{n:05}"),
        openreview=sometimes(lambda n: f"forum{n}"),
        volume=sometimes(str),
    )


def outcome(path, seed):
    """What two imports leave in a library, and which paper holds each one's record."""
    chance = random.Random(seed)
    with Library(path) as library:
        for file in ("first", "second"):
            importer.import_records(library, file, [(file, [invented(chance) for _ in range(90)])])
        with library.store.read() as db:
            sources = db.execute("SELECT paper, is_new FROM sources ORDER BY rowid").fetchall()
            shared, ids = namesakes.Namesakes(db), sorted({paper for paper, _ in sources})
            return sources, [
                (papers.details(db, one).record, incoming.holder_of(db, one, shared)) for one in ids
            ]


@pytest.mark.parametrize("seed", range(3))
def test_the_repeats_are_those_that_comparing_every_namesake_finds(tmp_path, monkeypatch, seed):
    narrowed = outcome(tmp_path / "narrowed.longlist", seed)
    monkeypatch.setattr(namesakes, "_FEW", 10**6)
    assert narrowed == outcome(tmp_path / "plain.longlist", seed)
    assert 20 < sum(not is_new for _, is_new in narrowed[0]) < 160


@pytest.mark.parametrize(
    "fields",
    [
        lambda n: {"authors": [f"Ida{n:03} Sample"]},
        lambda n: {"authors": [f"Ida Sample{n}"], "abstract": "No abstract."},
        lambda n: {"authors": ["Ida Sample"], "doi": f"10.1000/{n}"},
        lambda n: {"pages": str(n + 1)},
    ],
    ids=["authors", "placeholder", "dois", "anonymous"],
)
def test_an_import_reads_each_namesake_only_a_few_times(library, monkeypatch, fields):
    read, details = [], papers.details
    monkeypatch.setattr(papers, "details", lambda db, paper: read.append(paper) or details(db, paper))
    records = [record("Editorial", year=2031, **fields(n)) for n in range(150)]
    assert importer.import_records(library, "many", [("many", records)]).added == 150
    assert len(read) < 3 * 150
