import pytest

from longlist.library import Library
from tests.library.sharing.people import Person, first_libraries


@pytest.fixture
def library(tmp_path):
    """Ida's, with her seminar."""
    (path := tmp_path / "ida.longlist").write_bytes(first_libraries()[0])
    with Library(path) as opened:
        yield opened


@pytest.fixture
def ida(library):
    return Person(library)


@pytest.fixture
def tom(tmp_path):
    """He has Ida's list."""
    (path := tmp_path / "tom.longlist").write_bytes(first_libraries()[1])
    with Library(path) as opened:
        yield Person(opened)


@pytest.fixture
def stranger(tmp_path):
    with Library(tmp_path / "stranger.longlist") as opened:
        yield Person(opened)
