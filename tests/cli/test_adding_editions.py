"""`add --edition`."""

import pytest

from tests import toy_catalogue as toy
from tests.loopback import Loopback


def test_an_edition_is_added_and_reported_as_an_import(library, cli, monkeypatch):
    with Loopback() as server:
        toy.point_at(server, monkeypatch)
        server.serve(toy.ANTHOLOGY, toy.anthology(toy.papers()))
        added = cli("add", "--edition", "iclr'31", "--json")
        missing = cli("add", "--edition", "ICLR 2032", "--json")
    assert (added.status, added.json["added"], "ML Anthology" in added.err) == (0, 6, True)
    assert added.json.keys() == missing.json.keys() == cli("import", "absent.txt", "--json").json.keys()
    assert missing.status == 1 and "no catalogue of ICLR 2032" in missing.json["problems"][0]["message"]
    assert len(cli("search", "moss", "--json").json) == 6


@pytest.mark.parametrize(
    "words",
    [[], ["--edition", "soon"], ["--edition", "ICLR 2031", "2401.01234"], ["--refresh", "2401.01234"]],
)
def test_wrong_usage_exits_with_2(cli, words):
    assert cli("add", *words).status == 2
