"""A download that fails says so, and why, and never that papers were not found."""

import json
from http.server import BaseHTTPRequestHandler

import pytest

from longlist.catalogues import client, single_papers
from longlist.discovery.meaning.download import download
from longlist.gui.shell import Banner
from longlist.library.importing import importer, lookup
from longlist.model.errors import SystemFaultError
from tests import toy_catalogue as toy
from tests.library.importing.test_lookup import WORK, entry, feed
from tests.loopback import WEB_PAGE, Answer, Loopback, closed_port

WHOLE = toy.anthology(toy.papers())
FAULTS = {
    "no catalogue": Answer(b"Not here", 404),
    "HTTP 500": Answer(b"Oops", 500),
    "in time": Answer(stall_at=-1),
    "was cut off": Answer(WHOLE, cut_at=90),
    "cut off or damaged": Answer(WHOLE, cut_at=90, announce_length=False),
    "web page": WEB_PAGE,
    "lists no papers": Answer(b"[]"),
}


@pytest.fixture
def server(monkeypatch, home):
    monkeypatch.setattr(single_papers, "ARXIV_PAUSE", 0)
    monkeypatch.setattr(single_papers, "RETRY_PAUSES", ())
    with Loopback() as running:
        toy.point_at(running, monkeypatch)
        monkeypatch.setenv("LONGLIST_ARXIV_URL", f"{running.url}/query")
        monkeypatch.setenv("LONGLIST_DOI_URL", running.url)
        yield running


@pytest.mark.parametrize("cause", FAULTS)
def test_the_command_says_that_the_download_failed(server, library, cli, monkeypatch, cause):
    monkeypatch.setattr(client, "TIMEOUT", 0.5 if FAULTS[cause].stall_at else 30)
    server.serve(toy.ANTHOLOGY, FAULTS[cause])
    importer.import_text(library, toy.dump(toy.abstract(0), toy.abstract(1)))
    outcome = cli("identify")
    assert (outcome.status, outcome.out) == (1, "The download failed, so 2 papers were not looked up\n")
    assert cause in outcome.err


def test_without_a_connection_the_json_is_as_before(library, cli, monkeypatch):
    importer.import_text(library, toy.dump(toy.abstract(0)))
    with closed_port() as address:
        for name in ("ANTHOLOGY", "COPILOT"):
            monkeypatch.setenv(f"LONGLIST_{name}_URL", address)
        outcome = cli("identify", "--json")
    report = json.loads(outcome.out)
    assert (outcome.status, report["unmatched"], "failure" in report) == (1, 1, False)
    assert report["problems"][0].startswith(
        "The catalogue of ICLR 2031 could not be downloaded. No connection"
    )


def test_only_the_papers_of_the_edition_that_failed_were_not_looked_up(server, library, cli):
    server.serve(toy.ANTHOLOGY, WHOLE)
    server.serve("/anthology/icml-2031.json.gz", Answer(b"Oops", 500))
    importer.import_text(library, toy.dump(toy.abstract(0), toy.abstract(20)))
    importer.import_text(library, toy.dump(toy.abstract(30), toy.abstract(31), heading="ICML 2031 Papers"))
    said = "1 identified, 0 to review, 1 not found; the download failed, so 2 papers were not looked up\n"
    assert cli("identify").out == said


def test_retry_repeats_the_download(server, user, library):
    server.serve(toy.ANTHOLOGY, Answer(b"Oops", 500), WHOLE)
    importer.import_text(library, toy.dump(toy.abstract(0)))
    banners = user.window.banners
    user.until(lambda: banners.text(Banner.IDENTIFY_OFFER))
    user.click("Find titles and authors")
    assert user.status == "The download failed, so 1 paper was not looked up."
    assert "HTTP 500" in banners.text(Banner.IDENTIFY_RESULT) and not banners.text(Banner.IDENTIFY_OFFER)
    user.click("Try again")
    assert user.titles == ["Moss Study 0"] and not banners.text(Banner.IDENTIFY_RESULT)


def test_after_one_edition_fails_the_next_is_offered(server, user, library):
    server.serve(toy.ANTHOLOGY, WHOLE)
    importer.import_text(library, toy.dump(toy.abstract(0)))
    importer.import_text(library, toy.dump(toy.abstract(30), heading="ICML 2031 Papers"))
    user.until(lambda: "ICML 2031" in user.window.banners.text(Banner.IDENTIFY_OFFER))
    user.click("Find titles and authors")
    assert "ICLR 2031" in user.window.banners.text(Banner.IDENTIFY_OFFER)
    user.click("Find titles and authors")
    assert "Moss Study 0" in user.titles


def test_papers_after_a_failed_look_up_on_arxiv_are_not_called_not_found(server, library):
    server.serve("/query", feed(), Answer(b"Oops", 500))
    importer.import_text(library, toy.dump(*map(toy.abstract, range(3))))
    summary = lookup.find_on_arxiv(library, [1, 2, 3]).summary
    assert summary.endswith("1 not found; the look-up on arXiv failed, so 2 papers were not looked up")


@pytest.mark.parametrize(
    ("wanted", "answer", "cause"),
    [
        ("3101.00001", Answer(feed(entry("3101.00002"), entry())[:-60]), "cut off"),
        ("3101.00001", Answer(b"", 404), "HTTP 404"),
        ("10.1000/moss", Answer(b'{"title": "Counting Mo'), "cut off"),
        ("10.1000/moss", Answer(b"", 500), "HTTP 500"),
    ],
)
def test_a_failed_look_up_is_not_taken_for_a_missing_paper(server, library, wanted, answer, cause):
    for path in ("/query", "/10.1000/moss"):
        server.serve(path, answer)
    (problem,) = lookup.add(library, wanted).problems
    assert "The look-up failed." in problem.message and cause in problem.message


@pytest.mark.parametrize(
    ("answer", "cause"), [(Answer(status=404), r"an error \(HTTP 404\)"), (WEB_PAGE, "other than the file")]
)
def test_a_failed_download_of_the_model_is_explained_plainly(server, monkeypatch, answer, cause):
    pytest.importorskip("onnxruntime")
    from tests.discovery.meaning.test_download import TOY

    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setattr(BaseHTTPRequestHandler, "do_HEAD", lambda handler: handler.do_GET(), raising=False)
    server.serve(f"/{TOY.repository}/resolve/{TOY.revision}/tokenizer.json", answer)
    with pytest.raises(SystemFaultError, match=f"could not be downloaded from .*{cause}"):
        download(publication=TOY)


def test_a_paper_that_a_search_did_not_find_is_added_after_a_retry(server, gardener):
    server.serve("/10.1000/moss", Answer(b"Oops", 500), json.dumps(WORK).encode())
    gardener.search("https://doi.org/10.1000/moss")
    gardener.click("Add this paper…")
    gardener.click("Look up")
    assert "The look-up failed." in gardener.window.banners.text(Banner.IMPORT)
    gardener.click("Try again")
    gardener.until(lambda: gardener.shelves["All papers"] == 5)
