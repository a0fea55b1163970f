import errno
import os
import sys
from pathlib import Path

import pytest

from longlist.model.errors import SystemFaultError
from longlist.system import files
from longlist.system.files import safe_name, write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and pipes")


@posix_only
def test_replacing_keeps_the_mode_and_a_symbolic_link(tmp_path):
    real, link = tmp_path / "real.bib", tmp_path / "link.bib"
    real.write_text("old", encoding="utf-8")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (real.read_text(encoding="utf-8"), real.stat().st_mode & 0o777) == ("new", 0o640)
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    target = tmp_path / "refs.bib"
    target.write_text("old", encoding="utf-8")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SystemFaultError, match=r"refs\.bib: no space left on device"):
        write_atomically(target, b"new")
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == ["old"]


def test_a_read_only_file_is_not_replaced(tmp_path):
    target = tmp_path / "refs.bib"
    target.write_text("old", encoding="utf-8")
    target.chmod(0o444)
    with pytest.raises(SystemFaultError, match="read-only"):
        write_atomically(target, b"new")
    assert target.read_text(encoding="utf-8") == "old"


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SystemFaultError, match="gone does not exist"):
        write_atomically(tmp_path / "gone" / "refs.bib", b"")


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"through")
    assert os.read(reader, 99) == b"through"
    os.close(reader)


def test_a_file_held_for_a_moment_is_replaced_on_a_later_try(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def held(self, target):
        if refusals:
            raise refusals.pop()
        return replace(self, target)

    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", held)
    write_atomically(tmp_path / "refs.bib", b"new")
    assert (tmp_path / "refs.bib").read_text(encoding="utf-8") == "new"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("../x: y?", "x y"),
        ("..", "untitled"),
        ("C:\\Users\\x", "C Users x"),
        ("con.tex", "_con.tex"),
        ("a\0b\n\u202ec. ", "a b c"),
        ("[[a#b|c^d]]", "a b c d"),
        ("-rf", "rf"),
        ("苔" * 200, "苔" * 40),
        ("Écoles d'été", "Écoles d'été"),
    ],
)
def test_names_are_safe_on_every_system(text, name):
    assert safe_name(text) == name
