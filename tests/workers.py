"""Worker processes that fail in the ways that real ones do."""

import errno
import os
import sys
from contextlib import ExitStack
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnProcess

import pytest


@pytest.fixture
def killed_at_birth(monkeypatch):
    """Each worker is killed as it starts, and its ends of the pipes stay open here, as they do on Windows."""
    start = SpawnProcess.start
    with ExitStack() as kept:

        def start_and_kill(process):
            for end in process._args:
                if sys.platform != "win32" and isinstance(end, Connection):
                    kept.callback(os.close, os.dup(end.fileno()))
            start(process)
            process.kill()

        monkeypatch.setattr(SpawnProcess, "start", start_and_kill)
        yield


@pytest.fixture
def no_more_processes(monkeypatch):
    def refuse(process):
        raise OSError(errno.EAGAIN, "Resource temporarily unavailable")

    monkeypatch.setattr(SpawnProcess, "start", refuse)


@pytest.fixture
def in_every_worker(tmp_path, monkeypatch):
    """Give it code for each new process to run first."""

    def prepare(code):
        (folder := tmp_path / "site").mkdir()
        (folder / "sitecustomize.py").write_text(code, encoding="utf-8")
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    return prepare
