"""Fixtures for the whole suite. No test sees the user's folders or an outside service."""

import json
import os
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from longlist.cli import longlist
from longlist.library import Library
from longlist.library.importing import importer
from longlist.system import paths
from tests.certificates import authority  # noqa: F401
from tests.invented_zotero import Zotero
from tests.running_zotero import RunningZotero
from tests.sentence_model import model_folder  # noqa: F401

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Also outside the fixture `home`, because a real Zotero may be running and would keep what it is sent.
os.environ["LONGLIST_ZOTERO_URL"] = "http://127.0.0.1:9"
# The print dialog would ask the machine's print server, and the network through Avahi, for their printers.
os.environ["CUPS_SERVER"] = "/no/print/server"
os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = "unix:path=/no/system/bus"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SERVICES = (
    "ANTHOLOGY_URL",
    "ACL_URL",
    "COPILOT_URL",
    "COPILOT_LFS_URL",
    "ARXIV_URL",
    "DOI_URL",
    "CROSSREF_URL",
    "ZOTERO_URL",
    "ARXIV_PDF_URL",
    "OPENREVIEW_PDF_URL",
    "ACL_PDF_URL",
    "PMLR_PDF_URL",
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("LONGLIST_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("LONGLIST_LIBRARY", raising=False)
    for service in SERVICES:
        monkeypatch.setenv(f"LONGLIST_{service}", "http://127.0.0.1:9")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("LONGLIST_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real data: set LONGLIST_TEST_DATA to its folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def sample_dumps():
    """Two overlapping dumps of invented papers: 24 abstracts of 21 papers."""
    return sorted(paths.shipped("data/sample").glob("*.txt"))


@pytest.fixture
def library(tmp_path, home):
    with Library(tmp_path / "test.longlist") as opened:
        yield opened


@pytest.fixture
def sample_library(library, sample_dumps):
    importer.import_files(library, sample_dumps)
    return library


@pytest.fixture
def user(qtbot, library, monkeypatch):
    """Somebody at the window, which shows the `library` fixture's file."""
    from tests.driving import User

    # The check of the index at the start would otherwise race with the papers that a test adds.
    monkeypatch.setattr("longlist.gui.features.indexing.indexer._WARM_UP_MILLISECONDS", 0)
    with User(qtbot, library.path) as driver:
        yield driver


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(library):
    """Runs a command on the `library` fixture's file."""

    def run(*arguments):
        words = ["--library", str(library.path), *map(str, arguments)]
        result = CliRunner().invoke(longlist, words, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def users_home(tmp_path, monkeypatch):
    """An empty home folder, so that the real Zotero is never found."""
    (folder := tmp_path / "user").mkdir()
    for name, path in (("HOME", folder), ("USERPROFILE", folder), ("APPDATA", folder / "Roaming")):
        monkeypatch.setenv(name, str(path))
    return folder


@pytest.fixture
def zotero(users_home):
    """An empty Zotero library in its usual place."""
    with closing(Zotero(users_home / "Zotero")) as invented:
        yield invented


@pytest.fixture
def running_zotero(monkeypatch, home):
    """Answers at Zotero's address, which is then a free port."""
    with RunningZotero() as running:
        monkeypatch.setenv("LONGLIST_ZOTERO_URL", running.url)
        yield running
