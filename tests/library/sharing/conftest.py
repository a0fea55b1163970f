import pytest

from longlist.library import Library
from tests.library.sharing.people import Person


@pytest.fixture
def ida(library):
    person = Person(library)
    person.plan_seminar()
    return person


@pytest.fixture
def stranger(tmp_path):
    with Library(tmp_path / "tom.longlist") as opened:
        yield Person(opened)


@pytest.fixture
def tom(ida, stranger):
    """He has Ida's list."""
    stranger.take(ida.send())
    return stranger
