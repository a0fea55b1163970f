"""Past a limit the refusal is quick and clear; below it, awkward text takes time in step with its size."""

import gzip
import json
import subprocess
import sys

import pytest

from longlist.formats.input import limits
from tests.formats.reading_aids import read, titles

CAPPED = """
import json, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from longlist.formats.reading import read_file
files = Path(sys.argv[1]).iterdir()
print(json.dumps({file.name: [getattr(item, "message", "") for item in read_file(file)] for file in files}))
"""


def read_under_a_cap(folder):
    if sys.platform != "linux":
        pytest.skip("needs Linux's limits on memory and time")
    return json.loads(
        subprocess.run([sys.executable, "-c", CAPPED, folder], capture_output=True, check=True).stdout
    )


def test_oversized_input_is_refused_within_a_cap_on_memory_and_time(tmp_path):
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    long = "x" * (limits.RECORD_CHARACTERS + 2**19)
    files = {
        "bomb.gz": (gzip.compress(b'[{"title": "A"},') + gzip.compress(b" " * 2**24) * 200, "times its size"),
        "line.txt": (long, "line is longer"),
        "record.json": (f'[{{"title": "{long}"}}]', "record is longer"),
        "row.csv": ('title,abstract\nA,"' + ("y" * 999 + "\n") * 4500, "longer than the limit"),
        "entry.bib": ("@misc{a, title = {" + ("y" * 999 + "\n") * 4500 + "}}", "entry is longer"),
        "record.ris": ("TY  - JOUR\nAB  - " + ("y" * 999 + "\n") * 4500, "record is longer"),
        "entry.xml": (f"<feed><entry><title>{long}", "entry is longer"),
        "abstract.txt": ("Moss grows. " * 10_000, "abstract is longer"),
        "deep.json": ('[{"title": ' + "[" * 100_000, "levels deep"),
        "rather-deep.json": ('[{"title": ' + "[" * 300 + "]" * 300 + "}]", "levels deep"),
        "deep.bib": ("@misc{a, title = " + "{" * 100_000, "nested more than"),
        "deep.xml": ("<feed>" + "<a>" * 100_000, "levels deep"),
        "doubling.bib": (f'@string{{s0 = "moss"}}\n{doubling}', "longer than the limit"),
        "faults.json": ('{"title": "A"}\n' + "{oops}\n" * 200_000, "problems in a row"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(limits.FILE_BYTES + 1)
    said = read_under_a_cap(tmp_path)
    assert "larger than the limit" in said["huge.txt"][0]
    assert {name: cause for name, (_, cause) in files.items() if cause not in " ".join(said[name])} == {}


def test_long_runs_of_one_character_are_read_within_the_cap(tmp_path):
    forms = {
        "txt": "ICLR 2025\n\nA title\nIda {0:.200}\nText {0}.\n\nA {0}\nText {0}.",
        "bib": "@misc{{a, title = {{A}}, author = {{{0}}}, booktitle = {{{0}}}, keywords = {{{0}}}}}",
        "csv": 'title,authors,venue,tags,note\nA,"{0}","{0}","{0}","<p>{0}"',
    }
    runs = ["$", "{", "*", " ", "\\", "(", "a", "1", "a" + "1" * 60 + "b ", "A ", ", ", "<a ", "@a{"]
    for number, run in enumerate(runs):
        for suffix, form in forms.items():
            (tmp_path / f"{number}.{suffix}").write_text(
                form.format(run * (30_000 // len(run))), encoding="utf-8"
            )
    assert all(read_under_a_cap(tmp_path).values())


def test_the_record_after_an_oversized_one_is_still_read():
    records, problems = read(json.dumps({"title": "x" * 6000}) + '\n{"title": "B"}')
    assert titles(records) == ["B"]
    assert problems == [(1, "This title is longer than the limit of 5,000 characters.")]


def test_a_flood_of_problems_is_counted_rather_than_listed():
    _, problems = read("title,year\n" + ",2031\n" * 500, "x.csv")
    assert len(problems) == limits.PROBLEMS + 1
    assert problems[-1] == (None, "300 more problems are not listed.")
