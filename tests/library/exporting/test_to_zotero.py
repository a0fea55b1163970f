"""Sending invented papers to a server that imitates Zotero."""

from dataclasses import replace

import pytest

from longlist.formats.zotero import connector
from longlist.library.exporting import to_zotero
from longlist.library.organising import reading_lists
from longlist.model.errors import CancelledError
from longlist.model.export import Selection
from longlist.storage import keys
from tests.invented import add, record
from tests.loopback import WEB_PAGE, Answer, Loopback, closed_port
from tests.running_zotero import READ_ONLY, refusal

SEND = ("zotero", "send", "--list", "Botany")
SAVE = "/connector/saveItems"


@pytest.fixture
def botany(library):
    papers = add(
        library,
        record("Moss", "On stones.", ["Ida Sample"], year=2031, tags=("a, b", "c"), note="My *own* view"),
        record(
            "Fern", authors=["Tom Exampel"], year=2032, keywords=("Plants",), source_id="zotero:user/FERN"
        ),
        record("Lichen", authors=["Ada Moth"], year=2033),
    )
    reading_lists.set_remark(library, reading_lists.create(library, "Botany", papers), papers[1], "Skim it")
    return papers


def unfrozen(library, papers):
    with library.store.read() as db:
        return len(keys.unfrozen(db, papers))


def test_no_test_reaches_the_real_zotero(library):
    assert library.settings.get(to_zotero.ZOTERO_URL) != to_zotero.ZOTERO_URL.default


def test_a_list_arrives_in_order_with_its_tags_and_frozen_keys(cli, library, botany, running_zotero):
    assert unfrozen(library, botany) == 3
    done = cli(*SEND, "--json")
    assert (done.status, done.err) == (0, "Sent 3 papers to “My Library / Research” in Zotero.\n")
    assert (done.json["arrived"], done.json["target"]["id"], done.json["problem"]) == (3, "C1", None)
    assert running_zotero.placed == [("Moss", "C1"), ("Fern", "C1"), ("Lichen", "C1")]
    moss, fern, _ = running_zotero.items
    assert (moss["citationKey"], moss["abstractNote"]) == ("sample2031moss", "On stones.")
    assert (moss["own_tags"], fern["own_tags"]) == (["a, b", "c"], [])
    assert fern["tags"] == [{"tag": "Plants", "type": 1}]
    assert unfrozen(library, botany) == 0


def test_notes_go_only_when_asked_for(cli, botany, running_zotero):
    cli(*SEND, "--no-tags", "--no-abstracts")
    sent = b"".join(request.body for request in running_zotero.requests)
    assert [word for word in (b"view", b"Skim", b"stones", b"Plants", b"a, b") if word in sent] == []
    cli(*SEND, "--notes")
    notes = [[note["note"].strip() for note in item["notes"]] for item in running_zotero.items[3:]]
    assert notes == [["<p>My <em>own</em> view</p>"], ["<p>Remark: Skim it</p>"], []]


def test_an_older_zotero_gets_the_tags_as_one_text(cli, botany, running_zotero):
    running_zotero.is_old = True
    assert cli(*SEND).status == 0
    assert running_zotero.items[0]["own_tags"] == ["c"]


@pytest.mark.parametrize("name", ["C4", "teaching / week 1", "My Library / Teaching / Week 1"])
def test_papers_go_straight_to_another_target_and_not_through_a_group(cli, botany, running_zotero, name):
    running_zotero.selected = "L2"
    assert cli(*SEND, "--to", name).status == 0
    assert running_zotero.placed == [("Moss", "C4"), ("Fern", "C4"), ("Lichen", "C4")]


def test_papers_follow_the_target_if_the_user_clicks_elsewhere_in_zotero(cli, botany, running_zotero):
    def save_elsewhere(request):
        running_zotero.selected = "C3"
        return running_zotero.save(request)

    running_zotero.serve(SAVE, save_elsewhere)
    cli(*SEND)
    assert [item["places"][-1] for item in running_zotero.items] == ["C1"] * 3


def test_the_collections_are_listed(cli, running_zotero):
    assert cli("zotero", "collections").out.splitlines()[1:3] == [
        "C1\tMy Library / Research (selected)",
        "C2\tMy Library / Research / Week 1",
    ]
    last = cli("zotero", "collections", "--json").json[-1]
    assert last == {"id": "C5", "name": "Moss Lab / Shared", "selected": False}


@pytest.mark.parametrize(
    ("name", "message"),
    [("Week 1", "Week 1” (C2), “My Library / Teaching"), ("Week", "no collection"), ("", "read-only")],
)
def test_without_one_target_nothing_leaves(cli, library, botany, running_zotero, name, message):
    running_zotero.selected = READ_ONLY
    done = cli(*SEND, "--to", name)
    assert (done.status, unfrozen(library, botany)) == (1, 3)
    assert message in done.err
    assert SAVE not in running_zotero.paths


def test_an_empty_search_sends_nothing(cli, botany, running_zotero):
    assert "no papers to send" in cli("zotero", "send", "--query", "tag:none").err
    assert not running_zotero.requests


def test_it_is_said_when_no_zotero_answers(cli, library, botany, monkeypatch):
    with closed_port() as address:
        monkeypatch.setenv("LONGLIST_ZOTERO_URL", address)
        done = cli(*SEND)
    assert f"No Zotero answers at {address}. Start Zotero" in done.err
    assert (done.status, unfrozen(library, botany)) == (1, 3)


@pytest.mark.parametrize("address", ["zotero", "http://127.0.0.1:port"])
def test_an_address_that_is_none_is_named(cli, botany, monkeypatch, address):
    monkeypatch.setenv("LONGLIST_ZOTERO_URL", address)
    assert f"address {address} cannot be used" in cli(*SEND).err


@pytest.mark.parametrize("path", ["ping", "getSelectedCollection"])
@pytest.mark.parametrize("answer", [WEB_PAGE, b"[]", b'{"targets": [1]}'])
def test_another_program_on_the_port_is_sent_no_paper(cli, botany, running_zotero, path, answer):
    running_zotero.serve(f"/connector/{path}", answer)
    assert "but not as Zotero does" in cli(*SEND).err
    assert SAVE not in running_zotero.paths


def test_a_proxy_is_bypassed(cli, botany, running_zotero, monkeypatch):
    with Loopback() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.url)
        assert (cli(*SEND).status, proxy.requests) == (0, [])


@pytest.mark.parametrize("taken", [0, 1])
@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (refusal(500, libraryEditable=False), "is read-only"),
        (refusal(409, error="SESSION_EXISTS"), "refused the request (SESSION_EXISTS)"),
        (Answer(b"Oh", 500), "refused the request (HTTP 500)"),
        (WEB_PAGE, "refused the request (HTTP 200)"),
        (Answer(hangs_up=True), "may have arrived"),
    ],
)
def test_a_failure_stops_it_and_says_what_arrived(cli, botany, running_zotero, answer, message, taken):
    running_zotero.serve(SAVE, *[running_zotero.save] * taken, answer)
    done = cli(*SEND)
    assert (done.status, running_zotero.paths.count(SAVE)) == (1, taken + 1)
    assert message in done.err
    assert ("taken 1 of 3 papers" in done.err) == bool(taken)


def test_after_a_timeout_nothing_is_sent_again(cli, botany, running_zotero, monkeypatch):
    monkeypatch.setattr(connector, "SAVE_SECONDS", 1)
    running_zotero.serve(SAVE, Answer(stall_at=-1))
    done = cli(*SEND)
    assert (done.status, running_zotero.paths.count(SAVE)) == (1, 1)
    assert "did not answer in time" in done.err
    assert "1 paper may have arrived" in done.err


def test_a_collection_that_is_deleted_meanwhile_is_reported(cli, botany, running_zotero):
    running_zotero.serve("/connector/updateSession", refusal(400, error="COLLECTION_NOT_FOUND"))
    assert "no longer has that collection" in cli(*SEND, "--to", "Teaching").err
    assert not running_zotero.items
    assert "1 paper may be in another collection" in cli(*SEND).err


def test_a_long_list_goes_in_parts_and_can_be_cancelled_between_them(library, running_zotero):
    papers = add(library, *(record(f"Moss {number}", doi=f"10.5555/{number}") for number in range(120)))

    def cancel(stage, done, total):
        if done > 60:
            raise CancelledError

    options = replace(to_zotero.DEFAULTS, tags=False)
    sent = to_zotero.send(library, Selection("All", ids=tuple(papers)), "", options, cancel)
    assert (sent.arrived, len(running_zotero.items)) == (100, 100)
    assert sent.summary.startswith("Cancelled. Zotero has taken 100 of 120 papers")
