"""The commands, their JSON and their exit statuses, which programs rely on."""

import os
import subprocess
import sys

import pytest

KEYS = {"id", "key", "title", "title_is_guess", "authors", "abstract", "venue", "year", "url", "tags", "note"}


def run(*arguments, code="from longlist.__main__ import main; main()", env=None):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)


def test_import_counts_repeats_and_names_problems(cli, sample_dumps, tmp_path):
    first = cli("import", *sample_dumps, "--json")
    assert (first.status, [first.json[name] for name in ("read", "added", "repeats", "problems")]) == (
        0,
        [24, 21, 3, []],
    )
    again = cli("import", sample_dumps[0], tmp_path / "missing.txt", "--defer-index", "--json")
    assert (again.status, again.json["added"]) == (1, 0)
    assert again.json["problems"] == [
        {"file": str(tmp_path / "missing.txt"), "line": None, "message": "There is no such file."}
    ]


def test_a_paper_is_curated_by_id_or_key_and_each_step_undone(sample_library, cli):
    paper = cli("show", 2, "--json").json
    assert paper.keys() >= KEYS and (paper["title_is_guess"], paper["authors"]) == (True, [])
    for words in (
        ("tag", "add", "safety", paper["key"], 3),
        ("note", paper["key"], "--set", "Mine"),
        ("list", "create", "Seminar"),
        ("list", "add", "Seminar", 3, 2, 1),
        ("list", "remove", "Seminar", 1),
        ("tag", "remove", "safety", 3),
    ):
        assert cli(*words).status == 0
    listed = cli("list", "show", "Seminar", "--json").json
    assert [(each["id"], each["tags"], each["note"]) for each in listed] == [
        (3, [], ""),
        (2, ["safety"], "Mine"),
    ]
    assert cli("note", 2).out == "Mine\n"
    for _ in range(6):
        cli("undo")
    assert cli("show", 2, "--json").json == paper


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (("show", "nobody"), 1),
        (("list", "show", "none"), 1),
        (("tag", "add", "a", 1, 999), 1),
        (("search", "(a"), 2),
        (("export", "--format", "bibtex"), 2),
        (("nonsense",), 2),
    ],
)
def test_a_failure_has_its_status_and_prints_no_result(sample_library, cli, words, status):
    outcome = cli(*words)
    assert (outcome.status, outcome.out) == (status, "") and outcome.err
    assert cli("search", "tag:a", "--json").json == []


def test_no_command_imports_qt(library):
    code = (
        "import sys; from longlist.cli import longlist as group\n"
        "for name in group.list_commands(None): group.get_command(None, name)\n"
        "print('PySide6' in sys.modules)"
    )
    assert run(code=code).stdout == "False\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 and Wayland can be absent")
def test_without_a_display_the_window_points_to_the_command_line():
    without = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    done = run(env=without)
    assert done.returncode == 1 and "no display" in done.stderr and "longlist --help" in done.stderr
