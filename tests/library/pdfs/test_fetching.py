"""Fetching PDFs from a server on loopback."""

import time

import pytest

from longlist.library.importing import importer
from longlist.library.pdfs import addresses, fetching, folder, pacing
from longlist.library.searching import browsing
from longlist.model.citation import Citation
from longlist.model.errors import CancelledError
from longlist.model.record import Record
from tests import invented_pdf
from tests.library.pdfs.one_reader import one_reader  # noqa: F401
from tests.loopback import WEB_PAGE, Answer, Loopback

PDF = invented_pdf.pdf("Moss")
HASH = "0123456789abcdef" * 2
OURS = "http://127.0.0.1:9"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(pacing, "PAUSE_SECONDS", 0)
    with Loopback() as running:
        yield running


def wanted(library, server, *answers):
    """A paper for each answer."""
    for number, answer in enumerate(answers):
        server.serve(f"/{number}", answer)
    return planned(library, *(Citation(pdf_url=f"{server.url}/{number}") for number in range(len(answers))))


def planned(library, *citations):
    records = [Record(one.changed(title=f"Moss Part {number}")) for number, one in enumerate(citations)]
    importer.import_records(library, "test", [("test", records)])
    return fetching.plan(library, range(1, len(records) + 1)).wanted


def test_what_is_no_whole_pdf_is_refused_with_its_cause(library, server, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_FETCHED_BYTES", 100_000)
    bad = {
        "web page": WEB_PAGE,
        "It is cut off": PDF[:-100],
        "reply from 127.0.0.1 was cut off": Answer(PDF, cut_at=100),
        "HTTP 403": Answer(status=403),
        "HTTP 404": Answer(status=404),
        "more than the limit": bytes(100_001),
        "not a PDF": b"PK\x03\x04",
    }
    report = fetching.fetch(library, wanted(library, server, PDF, *bad.values(), PDF))
    for cause, failure in zip(bad, report.failures, strict=True):
        assert cause in failure.cause
    assert report.fetched == [1, 9]
    assert len(list(folder.folder_of(library).iterdir())) == 2
    assert fetching.plan(library, [1, 2]).with_pdf == 1
    assert library.store.undo() == "Fetch PDFs"
    assert not any(paper.files for paper in browsing.load(library, [1, 9]))


@pytest.mark.parametrize(("status", "requests"), [(429, 1), (403, 2)])
def test_a_host_that_limits_or_refuses_is_not_asked_again(library, server, status, requests):
    report = fetching.fetch(library, wanted(library, server, *[Answer(status=status)] * 4))
    assert (len(server.requests), len(report.failures)) == (requests, 4)
    assert report.failures[-1].cause.startswith("Not asked for, because 127.0.0.1")


def test_cancelling_keeps_what_has_arrived(library, server):
    def progress(stage, done, total):
        if len(server.requests) == 2:
            raise CancelledError

    papers = wanted(library, server, PDF, Answer(PDF, stall_at=10), PDF)
    report = fetching.fetch(library, papers, progress=progress)
    assert (report.is_cancelled, report.fetched) == (True, [1])
    (file,) = browsing.paper(library, 1).files

    library.path_of(file).unlink()  # and a missing file is fetched again in its place
    assert fetching.fetch(library, fetching.plan(library, [1]).wanted).fetched == [1]
    assert browsing.paper(library, 1).files == (file,)
    assert library.path_of(file).read_bytes() == PDF


def test_arxiv_gets_its_pause_also_between_two_fetches(library, server, monkeypatch):
    monkeypatch.setenv("LONGLIST_ARXIV_PDF_URL", server.url)
    monkeypatch.setattr(pacing, "ARXIV_PAUSE_SECONDS", 0.3)
    times, ids = [], ["3101.00001", "3101.00002", "3101.00003"]
    for name in ids:
        server.serve(f"/{name}", lambda request: times.append(time.time()) or Answer(status=404))
    papers = planned(library, *(Citation(arxiv=name) for name in ids))
    fetching.fetch(library, papers[2:], fetching.fetch(library, papers[:2]).ready_at)
    assert min(times[1] - times[0], times[2] - times[1]) >= 0.3


@pytest.mark.parametrize(
    ("fields", "urls"),
    [
        ({"pdf_url": "https://example.org/a", "arxiv": "3101.00001"}, ["https://example.org/a"]),
        ({"pdf_url": "file:///papers/a.pdf", "url": "ftp://example.org/a.pdf"}, None),
        ({"url": "https://arxiv.org/abs/3101.00001"}, [f"{OURS}/3101.00001"]),
        ({"openreview": "AbC", "arxiv": "3101.00001"}, [f"{OURS}?id=AbC"]),
        ({"doi": "10.18653/v1/P31-1001"}, [f"{OURS}/P31-1001.pdf"]),
        ({"url": "https://aclanthology.org/2031.acl-long.1/"}, [f"{OURS}/2031.acl-long.1.pdf"]),
        (
            {"url": "https://proceedings.mlr.press/v999/moss31a.html"},
            [
                f"{OURS}/v999/main/assets/moss31a/moss31a.pdf",
                "https://proceedings.mlr.press/v999/moss31a/moss31a.pdf",
            ],
        ),
        (
            {"url": f"https://example.org/paper/2031/hash/{HASH}-Abstract-Conference.html"},
            [f"https://example.org/paper/2031/file/{HASH}-Paper-Conference.pdf"],
        ),
        (
            {"url": "https://example.org/content/CVPR2031/html/Moss_CVPR_2031_paper.html"},
            ["https://example.org/content/CVPR2031/papers/Moss_CVPR_2031_paper.pdf"],
        ),
        ({"url": "https://example.org/moss", "doi": "10.1000/moss"}, None),
    ],
)
def test_the_address_of_a_pdf(library, fields, urls):
    address = addresses.address_of(Citation(**fields), library.settings)
    assert (address and list(address.urls)) == urls
