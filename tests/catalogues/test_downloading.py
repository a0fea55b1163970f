"""Downloading and saving catalogues, against a real server on loopback."""

import gzip
import json

import pytest

from longlist.catalogues import downloading
from longlist.catalogues.client import OfflineError, ServiceError
from longlist.catalogues.services import Service
from longlist.formats.json_records import ml_anthology
from longlist.formats.reading import read_bytes
from longlist.library.identifying.cataloguing import Catalogues, download_plan
from longlist.model.errors import CancelledError, NotFoundError
from longlist.model.identification import Edition
from tests.loopback import WEB_PAGE, Answer, Loopback, closed_port
from tests.toy_catalogue import ANTHOLOGY, COPILOT, MEDIA, anthology, copilot, lfs_pointer, papers, point_at

ICLR = Edition("ICLR", 2031)
GOOD, LARGE = anthology(papers()), copilot(papers())


@pytest.fixture
def server(monkeypatch):
    with Loopback() as started:
        point_at(started, monkeypatch)
        yield started


def titles(catalogues):
    return [record.citation.title for catalogue in catalogues for record in catalogue.records]


def saved(home):
    return {path: path.read_bytes() for path in (home / "cache/catalogues").iterdir()}


def test_an_edition_is_downloaded_once_with_progress(library, server):
    server.serve(ANTHOLOGY, GOOD)
    assert "ML Anthology" in download_plan(library, ICLR)
    seen = []
    first = Catalogues(library, lambda *step: seen.append(step)).of_edition(ICLR)
    assert ("Downloading ICLR 2031 from ML Anthology", len(GOOD), len(GOOD)) in seen
    assert Catalogues(library).of_edition(ICLR) == first
    assert (len(titles(first)), server.paths, download_plan(library, ICLR)) == (6, [ANTHOLOGY], "")


def test_a_file_kept_as_it_came_gives_the_records_that_importing_it_would(library, server):
    file = gzip.compress(gzip.decompress(GOOD).replace(b"Moss Study", rb"Moss\u0000 \ud800 Study"))
    server.serve(ANTHOLOGY, file)
    Catalogues(library).of_edition(ICLR)
    (catalogue,) = Catalogues(library).of_edition(ICLR)
    whole, _ = downloading.titled_records(read_bytes(file, "iclr-2031.json.gz"))
    assert catalogue.records.file == file and list(catalogue.records) == whole
    assert catalogue.records.titles == [one.citation.title for one in whole]
    assert [one.pdf_url for one in catalogue.records.links()] == [one.citation.pdf_url for one in whole]


def test_a_file_with_a_broken_record_is_read_whole_and_the_record_reported(library, server):
    file = json.loads(gzip.decompress(GOOD))
    file["papers"][2] = 7
    server.serve(ANTHOLOGY, gzip.compress(json.dumps(file).encode()))
    catalogues = Catalogues(library)
    assert len(titles(catalogues.of_edition(ICLR))) == 5
    assert ["skipped" in notice for notice in catalogues.notices] == [True]


def test_paper_copilot_is_asked_next_and_its_pointer_followed(library, server, home):
    server.serve(COPILOT, lfs_pointer(LARGE))
    server.serve(MEDIA, LARGE)
    (catalogue,) = Catalogues(library).of_edition(ICLR)
    assert (str(catalogue.label), server.paths) == ("Paper Copilot, ICLR 2031", [ANTHOLOGY, COPILOT, MEDIA])
    assert {(one.citation.venue, one.citation.year) for one in catalogue.records} == {("ICLR", 2031)}
    assert not any(b"private-profile" in gzip.decompress(data) for data in saved(home).values())


def test_a_known_commit_is_asked_when_the_newest_version_lacks_the_file(library, server, monkeypatch):
    monkeypatch.setenv("LONGLIST_ANTHOLOGY_URL", f"{server.url}/main/papers")
    server.serve("/a9a5c3f022f18512e1542c0dc08234e9d3c2fdd9/papers/iclr-2031.json.gz", GOOD)
    assert len(titles(Catalogues(library).of_edition(ICLR))) == 6


def test_an_edition_that_nobody_has_is_not_a_fault_of_the_network(library, server):
    with pytest.raises(NotFoundError, match="no catalogue of NeurIPS 2031"):
        Catalogues(library).of_edition(Edition("NeurIPS", 2031))
    assert server.paths == ["/anthology/neurips-2031.json.gz", "/copilot/nips/nips2031.json"]


def test_without_a_connection_the_address_to_save_is_given(library, monkeypatch):
    with closed_port() as address:
        monkeypatch.setenv("LONGLIST_ANTHOLOGY_URL", address)
        with pytest.raises(OfflineError, match=f"No connection.*save {address}/iclr-2031.json.gz"):
            Catalogues(library).of_edition(ICLR)


FAULTS = {
    "cut-off download": (Service.ANTHOLOGY, {ANTHOLOGY: Answer(GOOD, cut_at=200)}, "cut off"),
    "cut-off gzip": (Service.ANTHOLOGY, {ANTHOLOGY: GOOD[:-20]}, "cut off"),
    "web page": (Service.ANTHOLOGY, {ANTHOLOGY: WEB_PAGE}, "web page"),
    "empty reply": (Service.ANTHOLOGY, {ANTHOLOGY: b""}, "cut off"),
    "no papers": (Service.ANTHOLOGY, {ANTHOLOGY: anthology([])}, "no papers"),
    "limited": (Service.ANTHOLOGY, {ANTHOLOGY: Answer(status=429)}, "limiting"),
    "blocked": (Service.ANTHOLOGY, {ANTHOLOGY: Answer(status=403)}, "refused"),
    "broken": (Service.ANTHOLOGY, {ANTHOLOGY: Answer(status=503)}, "503"),
    "silent cut": (Service.COPILOT, {COPILOT: Answer(LARGE, cut_at=5000, announce_length=False)}, "cut off"),
    "no abstracts": (Service.COPILOT, {COPILOT: copilot(papers(), without=["abstract"])}, "no abstracts"),
    "wrong hash": (
        Service.COPILOT,
        {COPILOT: lfs_pointer(LARGE), MEDIA: LARGE.replace(b"Ida", b"Eve")},
        "checksum",
    ),
    "wrong size": (Service.COPILOT, {COPILOT: lfs_pointer(LARGE), MEDIA: LARGE[:-9]}, "instead of"),
    "lost content": (Service.COPILOT, {COPILOT: lfs_pointer(LARGE)}, "lists the file"),
    "huge pointer": (Service.COPILOT, {COPILOT: lfs_pointer(LARGE, size=10**12)}, "limit"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_download_is_explained_and_never_replaces_a_good_one(library, server, home, fault):
    source, answers, message = FAULTS[fault]
    server.serve(ANTHOLOGY, GOOD)
    server.serve(COPILOT, LARGE)
    Catalogues(library).of_edition(ICLR, source)
    before = saved(home)
    for path, answer in answers.items():
        server.serve(path, answer)
    with pytest.raises(ServiceError, match=message):
        Catalogues(library).of_edition(ICLR, source, refresh=True)
    assert saved(home) == before


def test_a_catalogue_that_has_shrunk_does_not_replace_the_saved_one(library, server):
    server.serve(ANTHOLOGY, GOOD, anthology(papers(2)))
    catalogues = Catalogues(library)
    catalogues.of_edition(ICLR)
    assert len(titles(catalogues.of_edition(ICLR, refresh=True))) == 6
    assert "saved copy was kept" in catalogues.notices[0]


def test_a_file_that_unpacks_beyond_the_limit_is_refused(library, server, monkeypatch):
    monkeypatch.setattr(downloading, "UNPACKED_LIMIT", len(GOOD))
    monkeypatch.setattr(ml_anthology, "_MOST_HELD", len(GOOD))
    server.serve(ANTHOLOGY, GOOD)
    with pytest.raises(ServiceError, match="unpacks to more"):
        Catalogues(library).of_edition(ICLR)


def test_a_cancelled_download_saves_nothing(library, server):
    server.serve(ANTHOLOGY, Answer(GOOD, stall_at=100))

    def progress(stage, done, total):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        Catalogues(library, progress).of_edition(ICLR)
    assert (Catalogues(library).labels(), server.paths) == ([], [ANTHOLOGY])


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-30],
        lambda data: data[:-99] + bytes(9) + data[-90:],
        lambda data: gzip.compress(b"{}\n7"),
    ],
)
def test_a_damaged_cache_is_reported_and_downloaded_again(library, server, home, damage):
    server.serve(ANTHOLOGY, GOOD)
    Catalogues(library).of_edition(ICLR)
    for path, data in saved(home).items():
        path.write_bytes(damage(data))
    catalogues = Catalogues(library)
    assert len(titles(catalogues.of_edition(ICLR))) == 6
    assert ["damaged" in notice for notice in catalogues.notices] == [True]


def test_a_cache_that_cannot_be_written_does_not_stop_the_work(library, server, home):
    server.serve(ANTHOLOGY, GOOD)
    (home / "cache").mkdir(parents=True, exist_ok=True)
    (home / "cache/catalogues").write_text("a file is in the way", encoding="utf-8")
    catalogues = Catalogues(library)
    assert len(titles(catalogues.of_edition(ICLR))) == 6
    assert "could not be saved" in catalogues.notices[0]
