"""Arguments from, and commands for, cmd and PowerShell. Other systems are told that they are Windows."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from longlist.cli import file_arguments, quoting

MAIN_ON_WINDOWS = """
import click, os, types
from longlist.__main__ import main
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
main()
"""


@pytest.fixture
def on_windows(monkeypatch):
    for module in (file_arguments, quoting):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, the home folder, and what PAPERS names."""
    folder = tmp_path / "papers [2031]"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in ("HOME", "USERPROFILE", "PAPERS"):
        monkeypatch.setenv(name, str(folder))
    for number, name in enumerate(["a1", "a[1]", "b", "$PAPERS"]):
        (folder / f"{name}.csv").write_text(f"title,year\nMoss {number},2031\n", encoding="utf-8")
    return folder


@pytest.mark.parametrize("text", ["$PAPERS %PAPERS% $$x$$", "~", "b*"])
def test_a_note_is_kept_as_typed(sample_library, cli, folder, text):
    words = ["--library", sample_library.path, "note", "1", "--set", text]
    subprocess.run([sys.executable, "-c", MAIN_ON_WINDOWS, *words], check=True)
    assert cli("note", 1).out == f"{text}\n"


@pytest.mark.parametrize(
    ("word", "mosses"),
    [
        ("a*.csv", [0, 1]),
        ("**/b.csv", [2]),
        ("[b].csv", [2]),
        ("~/b.csv", [2]),
        ("%PAPERS%/a*.csv", [0, 1]),
        ("$PAPERS/a[1].csv", [1]),
        ("a[1].csv", [1]),
        ("$PAPERS.csv", [3]),
    ],
)
def test_files_are_expanded_unless_one_has_that_very_name(cli, on_windows, folder, word, mosses):
    assert cli("import", word, "--defer-index").status == 0
    assert [paper["title"] for paper in cli("search", "", "--json").json] == [f"Moss {n}" for n in mosses]


def test_a_pattern_without_a_match_is_named(cli, on_windows, folder):
    assert [problem["file"][-5:] for problem in cli("import", "*.ris", "--json").json["problems"]] == [
        "*.ris"
    ]


def test_options_that_name_a_file_are_expanded(cli, on_windows, folder):
    assert cli("--library", "~/x.longlist", "archive", "%PAPERS%/x.json").status == 0
    assert (folder / "x.longlist").exists()
    assert cli("restore", "*.json").status == 0


def test_a_pattern_for_one_file_may_not_match_several(cli, on_windows, folder):
    outcome = cli("restore", "*.csv")
    assert outcome.status == 2 and "4 files" in outcome.err


def test_a_file_to_write_is_never_taken_for_a_pattern(cli, on_windows, folder):
    before = (folder / "b.csv").read_text(encoding="utf-8")
    cli("export", "--query", "", "--format", "csv", "--output", "[b].csv")
    assert (folder / "[b].csv").exists() and (folder / "b.csv").read_text(encoding="utf-8") == before


@pytest.mark.skipif(sys.platform == "win32", reason="its shells expand nothing")
def test_elsewhere_files_are_left_to_the_shell(cli, folder):
    assert cli("import", "*.csv", "$PAPERS/b.csv", "--json").json["read"] == 0


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"C:\Users\Zoë\a.longlist", r"longlist restore C:\Users\Zoë\a.longlist"),
        (r"C:\My papers\a", r'longlist restore "C:\My papers\a"'),
        (r"\\host\R&D\O'Neil,(1);a", 'longlist restore "\\\\host\\R&D\\O\'Neil,(1);a"'),
        (
            r"C:\$a\O'Neil’s",
            'In cmd:\nlonglist restore "C:\\$a\\O\'Neil’s"\n'
            "In PowerShell:\nlonglist restore 'C:\\$a\\O''Neil’’s'",
        ),
        (
            r"C:\%OS% a",
            'In cmd:\nlonglist restore "C:\\\\"%"OS"%" a"\nIn PowerShell:\nlonglist restore \'C:\\%OS% a\'',
        ),
    ],
)
def test_a_printed_command_suits_cmd_and_powershell(on_windows, path, expected):
    assert quoting.to_paste(["longlist", "restore", path]) == expected


def test_the_recovery_command_is_quoted_for_windows(cli, on_windows, folder):
    path = folder / "x.longlist"
    cli("--library", path, "backup")
    path.write_bytes(b"damaged" * 1000)
    command = cli("--library", path, "show", 1).err.splitlines()[-1]
    assert command.startswith(f'longlist --library "{path}" restore ') and "'" not in command
