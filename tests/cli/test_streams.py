"""A command whose standard output or standard error cannot be written."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")

FULL = "longlist: Cannot write to standard output: No space left on device.\n"


@pytest.fixture
def shell(sample_library, monkeypatch):
    monkeypatch.setenv("LONGLIST_LIBRARY", str(sample_library.path))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)

    def run(words, before="", stdout=subprocess.PIPE):
        command = ["sh", "-c", f'{before} "$0" -m longlist {words}', sys.executable]
        done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8", check=False)
        return done.returncode, done.stderr

    return run


@pytest.mark.parametrize(
    "words",
    [
        "search ''",
        "search '' --json",
        "show 1",
        "export --query '' --format bibtex",
        "check",
        "--help",
        "tag add --help",
        "--version",
    ],
)
def test_output_to_a_full_disk_is_one_message_and_a_failure(shell, words):
    assert shell(f"{words} > /dev/full") == (1, FULL)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_a_failure(shell, tmp_path, unbuffered):
    limit = f"ulimit -f 1; PYTHONUNBUFFERED={unbuffered}"
    assert shell(f"--help > '{tmp_path}/help'", before=limit) == (
        1,
        "longlist: Cannot write to standard output: File too large.\n",
    )


def test_a_change_stays_and_is_backed_up_when_its_result_cannot_be_printed(shell, cli):
    assert shell("note 1 --set Mine --json > /dev/full") == (1, FULL)
    assert cli("note", 1).out == "Mine\n" and cli("backup", "--list").out


def test_closed_output_fails_only_a_command_that_has_a_result(shell):
    assert shell("show 1 >&-") == (1, "longlist: Cannot write to standard output: Bad file descriptor.\n")
    assert shell("note 1 --set Mine >&-")[0] == 0


@pytest.mark.parametrize("words", ["search '' --json", "--help"])
def test_a_reader_that_has_had_enough_ends_the_command_quietly(shell, words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert shell(words, stdout=pipe) == (1, "")


@pytest.mark.parametrize(("redirection", "status"), [("2> /dev/full", 1), ("2>&-", 0)])
def test_messages_that_cannot_be_written_do_not_stop_the_work(shell, cli, tmp_path, redirection, status):
    # Restoring says what it did before it prints its result.
    backup = cli("backup").out.strip()
    assert shell(f"restore '{backup}' --json > '{tmp_path}/result' {redirection}")[0] == status
    assert json.loads((tmp_path / "result").read_text(encoding="utf-8"))["papers"] == 21


@pytest.mark.parametrize(("words", "status"), [("nonsense", 2), ("search '(a'", 2), ("show 1", 1)])
def test_a_failure_keeps_its_status_when_nothing_can_be_written(shell, words, status):
    assert shell(f"{words} > /dev/full 2>&1")[0] == status
