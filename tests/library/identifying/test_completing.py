"""Completing papers that came as a title, a reference or a link. All papers are invented."""

import json
import threading
import time
from dataclasses import replace
from itertools import pairwise

import pytest

from longlist.catalogues import single_papers
from longlist.library.identifying import completing, identifier, reviewing
from longlist.library.identifying.cataloguing import Catalogues
from longlist.library.importing import importer, online_completing
from longlist.library.organising import editing, history
from longlist.library.searching import browsing
from longlist.model.errors import CancelledError
from longlist.model.identification import Edition
from longlist.storage import lists, mentions
from tests import toy_catalogue as toy
from tests.furnished import contents
from tests.invented import add, record
from tests.library.importing.test_lookup import WORK, entry, feed
from tests.loopback import WEB_PAGE, Answer, Loopback

TITLES = (
    "Counting Moss from Above with Small Cameras",
    "Ferns on Walls: A Survey of Vertical Growth",
    "Lichen Growth Curves Predict Urban Air Quality",
)
PAPERS = [toy.paper(seed, title=title, year=2023) for seed, title in enumerate(TITLES)]


@pytest.fixture
def server(monkeypatch, home):
    for name, value in {"ARXIV_PAUSE": 0, "DOI_PAUSE": 0, "CROSSREF_PAUSE": 0, "RETRY_PAUSES": (0,)}.items():
        monkeypatch.setattr(single_papers, name, value)
    with Loopback() as running:
        toy.point_at(running, monkeypatch)
        for name in ("ARXIV", "DOI", "CROSSREF", "ACL"):
            monkeypatch.setenv(f"LONGLIST_{name}_URL", f"{running.url}/{name.lower()}")
        yield running


@pytest.fixture
def catalogue(tmp_path):
    (path := tmp_path / "toy.json.gz").write_bytes(toy.anthology(PAPERS, year=2023))
    return path


def named(title="", **fields):
    return record(title, from_list=True, lists=(("Seminar",),), **fields)


def abstracts(library, ids):
    return [paper.abstract for paper in browsing.load(library, ids)]


def seminar(library):
    """Sections by name, and papers as (id, remark)."""
    with library.store.read() as db:
        return [(one.paper, one.text) if one.paper else one.text for one in lists.entries(db, 1)]


def test_a_file_completes_titles_and_links_in_their_places_as_one_undo_step(library, catalogue, cli, server):
    ids = add(
        library,
        named("lichen growth curves predcit urban air quality", section="One", remark="start here"),
        named(url="https://example.org/paper/1.pdf", section="One"),
        named(url="https://example.org/unknown", section="Two"),
        named(f"{TITLES[0]}, Part II", section="Two"),
    )
    before, places = contents(library), seminar(library)
    report = cli("identify", "--catalogue", catalogue, "--json").json
    assert (report["identified"], report["to_review"], report["unmatched"]) == (2, 1, 1)
    assert abstracts(library, ids) == [toy.abstract(2), toy.abstract(1), "", ""]
    assert [one.citation.title for one in browsing.load(library, ids[:2])] == [TITLES[2], TITLES[1]]
    assert browsing.paper(library, ids[2]).citation.url == "https://example.org/unknown"
    assert seminar(library) == places and server.requests == []
    assert [one["id"] for one in cli("search", "is:incomplete", "--json").json] in (ids[2:], ids[:1:-1])
    history.undo(library)
    assert contents(library) == before


def test_a_saved_catalogue_completes_at_import_and_the_wrong_paper_is_taken_back(library, catalogue):
    identifier.identify_from_files(library, [catalogue])
    report = importer.import_text(library, f"{TITLES[0].lower()}\n{TITLES[1]}\n{TITLES[2][:-3]}…\n")
    assert (report.added, report.identified) == (3, 3)
    editing.edit(library, 1, {"volume": "7"})
    identifier.forget(library, 1)
    paper = browsing.paper(library, 1)
    assert (paper.citation.title, paper.citation.authors, paper.abstract) == (TITLES[0].lower(), (), "")
    assert paper.citation.volume == "7"
    assert identifier.identify_from_files(library, [catalogue]).unmatched == 1


def test_a_paper_that_the_library_has_gets_the_place_section_and_remark(library):
    held = add(library, *PAPERS)
    add(
        library,
        named("Unknown Liverworts of the North Sea", section="One"),
        named(f"{TITLES[1][:-4]}…", section="Two", remark="skim"),
    )
    assert seminar(library) == ["One", (4, ""), "Two", (held[1], "skim")]
    assert not identifier.can_forget(library, held[1]) and completing.plan(library).papers == 1


def test_a_paper_of_the_library_is_not_doubled_if_it_has_no_abstract_or_was_edited(library):
    bare = record(TITLES[0], authors=["Ida Sample"], url="https://example.org/moss")
    held = add(library, bare, replace(PAPERS[1], abstract=""))
    editing.edit(library, held[1], {"venue": "ICML"})
    add(
        library,
        named(TITLES[0].replace("Cameras", "Camreas"), url="https://example.org/project", remark="a"),
        named(TITLES[1].replace("Vertical", "Vertcal"), remark="b"),
    )
    assert seminar(library) == [(held[0], "a"), (held[1], "b")]


def test_lines_with_one_link_and_other_titles_stay_apart(library):
    titles = ("Moss Models for Wall Images", "Fern Models for Roof Videos", "Deep Lichen Networks")
    ids = add(library, *(named(title, arxiv="3101.00001") for title in titles))
    assert [one.citation.title for one in browsing.load(library, ids)] == list(titles)


def test_a_completed_row_keeps_the_other_columns_of_its_table(library, catalogue, tmp_path):
    identifier.identify_from_files(library, [catalogue])
    (table := tmp_path / "a.csv").write_text(
        f"Title,Presenter,Decision\n{TITLES[1]},Bo,Oral\n", encoding="utf-8"
    )
    importer.import_files(library, [table])
    paper = browsing.paper(library, 1)
    assert paper.abstract == toy.abstract(1)
    assert (paper.citation.others(), paper.citation.decision) == ({"Presenter": "Bo"}, "oral")


def test_a_doubtful_match_is_accepted_with_its_abstract_or_rejected_for_good(library, catalogue):
    first, second = add(library, named(f"{TITLES[0]} v2"), named(TITLES[1].replace("Walls", "Roofs")))
    assert identifier.identify_from_files(library, [catalogue]).to_review == 2
    before = contents(library)
    identifier.identify_from_files(library, [catalogue])
    assert contents(library) == before
    (review,) = reviewing.load(library, [second])
    assert reviewing.title_differences(review.paper.citation, review.proposals[0].record) == (
        "Only your title has “Roofs”. Only the record's title has “Walls”."
    )
    reviewing.accept(library, [second])
    reviewing.reject(library, [first])
    assert identifier.identify_from_files(library, [catalogue]).to_review == 0
    assert abstracts(library, [first, second]) == ["", toy.abstract(1)]


def test_accepting_all_leaves_the_records_with_another_title_or_other_authors(library, catalogue):
    ids = add(
        library,
        named(TITLES[0], venue="ICML", year=2023),
        named(TITLES[1].replace("Walls", "Roofs")),
        named("Lichen Growth Curves"),
        named(TITLES[2], authors=["Bo Exampel"]),
    )
    assert identifier.identify_from_files(library, [catalogue]).to_review == 4
    assert reviewing.accept_all(library) == 1 and sorted(reviewing.waiting(library)) == list(ids[1:])


def test_whole_records_are_left_alone_and_a_table_of_titles_is_completed(library, catalogue, tmp_path):
    identifier.identify_from_files(library, [catalogue])
    (bib := tmp_path / "a.bib").write_text(f"@misc{{moss, title = {{{TITLES[0]}}}}}", encoding="utf-8")
    (table := tmp_path / "a.csv").write_text(
        f"Title,Year,Pages\n{TITLES[1]},2023,1-9\n{TITLES[2]},2023,\n", encoding="utf-8"
    )
    importer.import_files(library, [bib, table])
    assert abstracts(library, [1, 2, 3]) == ["", "", toy.abstract(2)]
    assert completing.plan(library) == completing.Plan()


def test_a_saved_workshop_is_applied_only_where_the_list_names_it(library, tmp_path):
    (path := tmp_path / "workshop.json.gz").write_bytes(toy.anthology(PAPERS, "iclrw", 2023))
    identifier.identify_from_files(library, [path])
    ids = add(library, named(TITLES[0]), named(TITLES[1], venue="ICLR Workshop", year=2023))
    assert abstracts(library, ids) == ["", toy.abstract(1)] and reviewing.waiting(library) == ids[:1]


def test_named_editions_come_first_and_guessing_stops_when_all_are_found(library, server):
    ids = add(library, named(TITLES[0], venue="UAI", year=2023), named(TITLES[1]))
    planned = completing.plan(library)
    assert planned.named == (Edition("UAI", 2023),) and len(planned.likely) > 5 and server.requests == []
    assert all(words in planned.downloads for words in ("UAI 2023", "likely catalogues", " MB", "127.0.0.1"))
    guesses = [Edition("ICLR", 2022), Edition("ICLR", 2021), Edition("ICLR", 2020)]
    server.serve("/anthology/uai-2023.json.gz", toy.anthology(PAPERS[:1], "uai", 2023))
    server.serve("/anthology/iclr-2021.json.gz", toy.anthology(PAPERS[1:], "iclr", 2021))
    report = completing.complete(library, replace(planned, likely=tuple(guesses)))
    assert (report.identified, report.problems) == (2, ())
    assert abstracts(library, ids) == [toy.abstract(0), toy.abstract(1)]
    assert [path[11:-8] for path in server.paths] == ["uai-2023", "iclr-2022", "iclr-2021"]
    history.undo(library)
    assert abstracts(library, ids) == ["", ""]


def test_a_bare_title_is_looked_for_in_every_edition_that_has_a_file_of_its_own(library):
    add(library, named(TITLES[0]))
    likely = completing.plan(library).likely
    assert {Edition("NeurIPS", 1987), Edition("CVPR", 2016), Edition("ALT", 2017)} <= set(likely)
    assert [one.venue for one in likely].count("AAAI") == 1
    assert len(likely) < len(completing.plan(library, is_limited=False).likely)


def test_a_guessed_file_of_many_years_is_downloaded_once_and_all_its_years_searched(library, server):
    ids = add(library, *map(named, TITLES))
    years = ("aaai", 2011, PAPERS[:1]), ("aaai", 2019, PAPERS[1:2])
    server.serve("/anthology/aaai-legacy.jsonl.gz", toy.legacy(*years))
    planned = completing.plan(library)
    guesses = tuple(one for one in planned.likely if one.venue == "AAAI")
    completing.complete(library, replace(planned, likely=guesses))
    assert abstracts(library, ids) == [toy.abstract(0), toy.abstract(1), ""]
    assert server.paths.count("/anthology/aaai-legacy.jsonl.gz") == 1
    assert "AAAI" not in {one.venue for one in completing.plan(library, is_limited=False).likely}


def test_a_file_of_many_years_is_guessed_again_if_a_year_of_it_is_not_saved(library, server):
    ids = add(library, named(TITLES[1]))
    years = ("aaai", 2011, PAPERS[:1]), ("aaai", 2019, PAPERS[1:2])
    server.serve("/anthology/aaai-legacy.jsonl.gz", toy.legacy(*years))
    saved = Catalogues(library)
    saved.of_edition(Edition("AAAI", 2011))
    saved.forget(*saved.covering(Edition("AAAI", 2019)))
    planned = completing.plan(library)
    completing.complete(
        library, replace(planned, likely=[one for one in planned.likely if one.venue == "AAAI"])
    )
    assert abstracts(library, ids) == [toy.abstract(1)]


def test_a_service_that_keeps_failing_is_given_up(library, server):
    add(library, named(TITLES[0]))
    guesses = [Edition("ICLR", year) for year in range(2018, 2026)]
    for one in guesses:
        server.serve(f"/anthology/iclr-{one.year}.json.gz", Answer(status=503))
    report = completing.complete(library, replace(completing.plan(library), likely=guesses))
    assert len(server.requests) == len(report.problems) == 3


def test_after_the_first_guesses_several_are_downloaded_at_once(library, server):
    ids = add(library, named(TITLES[0]))
    guesses = tuple(Edition(venue, 2023) for venue in ("ICLR", "ICML", "UAI", "COLT"))
    both_asked = threading.Barrier(2, timeout=20)

    def together(venue, papers):
        return lambda _: (both_asked.wait(), toy.anthology(papers, venue, 2023))[1]

    for venue in ("iclr", "icml"):
        server.serve(f"/anthology/{venue}-2023.json.gz", toy.anthology(PAPERS[1:], venue, 2023))
    server.serve("/anthology/uai-2023.json.gz", together("uai", PAPERS[1:]))
    server.serve("/anthology/colt-2023.json.gz", together("colt", PAPERS[:1]))
    report = completing.complete(library, replace(completing.plan(library), likely=guesses))
    assert (report.problems, abstracts(library, ids)) == ((), [toy.abstract(0)])


def test_cancelling_a_download_keeps_what_was_found(library, server):
    def cancel(*_):
        if len(server.requests) > 1:
            raise CancelledError

    ids = add(
        library, named(TITLES[0][:-2] + "…", venue="UAI", year=2023), named(TITLES[1], venue="UAI", year=2024)
    )
    server.serve("/anthology/uai-2023.json.gz", toy.anthology(PAPERS[:1], "uai", 2023))
    server.serve("/anthology/uai-2024.json.gz", Answer(b"x" * 99, stall_at=1))
    report = completing.complete(library, completing.plan(library), cancel)
    assert abstracts(library, ids) == [toy.abstract(0), ""]
    assert (
        report.summary == "1 identified, 0 to review; the search was cancelled, so 1 paper was not looked up"
    )


def test_without_a_connection_each_service_is_tried_once(library):
    add(library, named(TITLES[0]))
    report = completing.complete(library, completing.plan(library))
    assert len(report.problems) == 2 and "No connection" in report.problems[0]


def crossref(*works):
    return json.dumps({"status": "ok", "message": {"items": list(works)}}).encode()


def test_arxiv_and_crossref_complete_the_rest(library, server, cli):
    def arxiv(request):
        if "id_list" in request.query:
            return feed(entry("3101.00001", "Hornworts in Winter", "By its id."))
        asked = request.query["search_query"]
        found = [
            entry(f"3101.1000{n}", title, f"Preprint {n}.")
            for n, title in enumerate(TITLES[:2])
            if title[:5].lower() in asked
        ]
        return feed(*found)

    bare = {name: value for name, value in WORK.items() if name != "abstract"}
    server.serve("/arxiv", arxiv)
    server.serve("/doi/10.1000/moss", json.dumps(bare | {"title": TITLES[1], "indexed": {}}).encode())
    server.serve(
        "/crossref/works", crossref(WORK | {"title": [TITLES[2]], "DOI": "10.1000/lichen"}), crossref()
    )
    ids = add(
        library,
        named(url="https://arxiv.org/pdf/3101.00001v2"),
        named(TITLES[0], venue="ICML", year=2032),
        named(url="https://doi.org/10.1000/moss"),
        named(TITLES[2].lower()),
        named(url="https://arxiv.org/abs/3101.99999"),
        named("Unknown Liverworts of the North Sea"),
    )
    outcome = cli("identify", "complete", "--online")
    assert (outcome.status, outcome.out) == (0, "4 identified, 0 to review, 2 not found\n")
    assert abstracts(library, ids) == ["By its id.", "Preprint 0.", "Preprint 1.", "Moss grows.", "", ""]
    first, second, third = (paper.citation for paper in browsing.load(library, ids[:3]))
    assert (first.venue, second.venue_and_year, second.arxiv, third.doi) == (
        "arXiv",
        "ICML 2032",
        "3101.10000",
        "10.1000/moss",
    )
    assert (server.paths.count("/arxiv"), server.paths.count("/crossref/works")) == (3, 2)
    identifier.forget(library, ids[1])
    assert online_completing.look_up(library).identified == 0


@pytest.mark.parametrize("other", [{"type": "peer-review"}, {"type": "dataset"}, {"author": []}])
def test_what_crossref_lists_under_a_papers_title_is_not_the_paper(library, server, other):
    server.serve("/arxiv", feed())
    server.serve("/crossref/works", crossref(WORK | {"title": [TITLES[2]]} | other))
    add(library, named(TITLES[2]))
    assert online_completing.look_up(library).unmatched == 1


@pytest.mark.parametrize(
    "fault", [Answer(b"slow down", 429), WEB_PAGE, b'{"message": 7}', Answer(status=404)]
)
def test_a_failing_service_is_named_and_not_asked_again(library, server, fault):
    server.serve("/arxiv", feed(entry(title=TITLES[0])))
    server.serve("/crossref/works", fault)
    add(library, *map(named, TITLES))
    report = online_completing.look_up(library)
    assert report.identified == 1 and "2 papers were not looked up" in report.summary
    assert report.problems[0].startswith("The look-up at Crossref failed. 127.0.0.1 ")
    assert len({request.target for request in server.requests}) == 2


def test_crossref_is_asked_at_its_pace_and_cancelling_keeps_what_was_found(library, server, monkeypatch):
    times = []

    def answer(request):
        times.append(time.time())
        return crossref(WORK | {"title": [TITLES[0]]})

    def cancel(stage, *_):
        if len(times) == 2 and stage == "Looking up":
            raise CancelledError

    monkeypatch.setattr(single_papers, "CROSSREF_PAUSE", 0.3)
    server.serve("/arxiv", feed())
    server.serve("/crossref/works", answer)
    ids = add(library, *map(named, TITLES))
    online_completing.look_up(library, progress=cancel)
    assert [later - earlier > 0.25 for earlier, later in pairwise(times)] == [True]
    with library.store.read() as db:
        assert mentions.incomplete(db) == ids[1:]


def test_adding_the_conference_completes_its_titles_instead_of_doubling_them(library, server, cli):
    ids = add(library, named(TITLES[0].lower()), named(url="https://example.org/paper/1"))
    server.serve("/anthology/iclr-2023.json.gz", toy.anthology(PAPERS, year=2023))
    assert cli("add", "--edition", "ICLR 2023", "--json").json["added"] == 1
    assert abstracts(library, ids) == [toy.abstract(0), toy.abstract(1)]
