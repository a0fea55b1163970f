"""Adding an edition by name, from servers on loopback that hold invented papers."""

import gzip

import pytest

from longlist.catalogues.client import ServiceError
from longlist.catalogues.services import Service, edition_of_acl_id, known_editions, sources_of
from longlist.formats.input.options import ReadOptions
from longlist.formats.registry import ImportFormat
from longlist.library.discovering import suggesting
from longlist.library.identifying import identifier, reviewing
from longlist.library.identifying.cataloguing import Catalogues, download_plan, edition_named
from longlist.library.importing import editions, importer
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from longlist.model.errors import CancelledError, NotFoundError
from longlist.model.identification import Edition
from longlist.storage import papers as stored
from tests import subjects
from tests import toy_catalogue as toy
from tests.loopback import WEB_PAGE, Answer, Loopback
from tests.toy_catalogue import abstract, acl_collection, acl_volume, dump, legacy, paper, papers

ICLR, ACL, AAAI = Edition("ICLR", 2031), Edition("ACL", 2023), Edition("AAAI", 2031)
AS_LIST = ReadOptions(format=ImportFormat.PAPER_LIST)
ACL_FILE, AAAI_FILE = "/acl/2023.acl.xml", "/anthology/aaai-legacy.jsonl.gz"
GOOD_XML = acl_collection("2023.acl", acl_volume("long", papers(), "acl", year=2023))
GOOD_LINES = legacy(("aaai", 2031, papers()))


@pytest.fixture
def server(monkeypatch):
    with Loopback() as started:
        toy.point_at(started, monkeypatch)
        yield started


def held(library):
    with library.store.read() as db:
        return stored.load(db, stored.existing(db, range(100)))


def titles(library):
    return sorted(one.citation.title for one in held(library))


def notices(report):
    return " ".join(map(str, report.notices))


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (
            "ICML 2025",
            "icml2025|ICML'25|ICML ’25|icml-25|ICML25|2025 ICML|icml_2025|ICML 2025 accepted papers",
        ),
        ("ICML 2025", "International Conference on Machine Learning (ICML) 2025|ICML, 2025"),
        ("NeurIPS 1999", "nips 99|NIPS-1999"),
        ("NeurIPS Workshop 2024", "NeurIPS 2024 Workshops|neuripsw 2024|NeurIPS 2024 Workshop on Moss"),
        (
            "ACL Findings 2023",
            "Findings of ACL 2023|ACL 2023 Findings|findings-acl-2023|Findings of the ACL 2023",
        ),
        ("LoG 2023", "log 2023|Learning on Graphs 2023"),
        ("3DV 2025", "3dv25"),
        ("ECML PKDD 2020", "ECML-PKDD 2020|ECML/PKDD'20"),
        ("None", "ICML|2025|moss"),
    ],
)
def test_an_edition_is_known_in_its_usual_spellings(expected, spellings):
    assert {str(edition_named(one)) for one in spellings.split("|")} == {expected}


def test_every_edition_on_offer_has_a_source_and_is_found_by_its_own_name():
    offered = known_editions()
    assert Edition("ECCV", 2024) in offered and Edition("ECCV", 2023) not in offered
    assert all(sources_of(one) and edition_named(str(one)) == one for one in offered)


def test_an_anthology_id_names_its_edition():
    ids = ("2023.acl-long.1", "2022.findings-emnlp.7", "P98-1001", "D19-5601")
    assert [str(edition_of_acl_id(one)) for one in ids] == [
        "ACL 2023",
        "EMNLP Findings 2022",
        "ACL 1998",
        "None",
    ]


def test_the_size_is_known_before_anything_is_added(library, server):
    server.serve(toy.ANTHOLOGY, toy.anthology([*papers(5), paper(5, abstract="")]))
    size = editions.look_up(library, ICLR)
    assert (size.papers, size.label.source, titles(library)) == (6, "ML Anthology", [])
    assert size.notes == ("“ML Anthology, ICLR 2031” has no abstract for 1 paper of 6.",)
    assert (editions.add(library, ICLR).added, server.paths) == (6, [toy.ANTHOLOGY])
    assert (editions.add(library, ICLR).added, len(titles(library))) == (0, 6)


def test_papers_that_are_here_are_completed_in_the_same_undo_step(library, server):
    server.serve(toy.ANTHOLOGY, toy.anthology(papers()))
    importer.import_text(library, dump(abstract(0), toy.reworded(1, 1), abstract(99)))
    before = held(library)
    report = editions.add(library, ICLR)
    assert (report.read, report.added, report.identified) == (6, 4, 2)
    assert [(one.paper, one.field) for one in report.corrections] == [(2, "abstract")]
    assert [browsing.paper(library, one).citation.title for one in (1, 2)] == ["Moss Study 0", "Moss Study 1"]
    assert len(titles(library)) == 7
    assert (library.store.undo(), held(library)) == ("Import ICLR 2031", before)


def test_an_added_edition_is_searched_for_papers_like_the_lists(library, server):
    bells = reading_lists.create(library, "Bells", subjects.fill(library)["bells"][:5])
    arriving = (("bells", 90), ("tides", 91), ("bells", 7))  # the library has the last one
    records = [paper(at, abstract=subjects.abstract(*one)) for at, one in enumerate(arriving)]
    server.serve(toy.ANTHOLOGY, toy.anthology(records))
    assert editions.add(library, ICLR).added == 2
    suggesting.catch_up(library)
    assert [one.paper.citation.title for one in suggesting.waiting(library, bells)] == ["Moss Study 0"]


def test_bare_titles_and_links_are_completed_and_not_doubled(library, server):
    records = [paper(0, title="Counting Spores in Shaded Bogs"), paper(1), paper(2, abstract="")]
    server.serve(toy.ANTHOLOGY, toy.anthology(records))
    importer.import_text(library, "- counting spores in shaded bogs\n- https://example.org/paper/1", AS_LIST)
    before = held(library)
    report = editions.add(library, ICLR)
    assert (report.added, report.identified, len(report.notices)) == (1, 2, 1)
    assert [(one.id, one.abstract) for one in held(library)] == [(1, abstract(0)), (2, abstract(1)), (3, "")]
    assert (library.store.undo(), held(library)) == ("Import ICLR 2031", before)


def test_a_file_without_abstracts_still_completes_titles(library, tmp_path):
    title, file = "Counting Spores in Shaded Bogs", tmp_path / "iclr2031.json"
    file.write_bytes(toy.copilot([paper(0, title=title)], without=["abstract"]))
    importer.import_text(library, title, AS_LIST)
    report = identifier.identify_from_files(library, [file])
    assert (report.identified, report.problems) == (1, ()) and "has no abstracts" in report.notices[0]


def test_a_doubtful_version_waits_for_review_and_is_then_merged(library, server):
    server.serve(toy.ANTHOLOGY, toy.anthology(papers()))
    importer.import_text(library, dump(toy.reworded(1, 5)))
    assert "1 paper that you had may be among them" in notices(editions.add(library, ICLR))
    server.serve(AAAI_FILE, legacy(("aaai", 2031, [paper(9)])))
    assert not editions.add(library, AAAI).notices
    reviewing.accept_all(library)
    assert len(titles(library)) == 7


def test_cancelling_completes_nothing_either(library, server):
    server.serve(toy.ANTHOLOGY, toy.anthology(papers()))
    importer.import_text(library, dump(abstract(0)))
    before = held(library)

    def progress(stage, done, total):
        if stage == "Storing":
            raise CancelledError

    with pytest.raises(CancelledError):
        editions.add(library, ICLR, progress=progress)
    assert held(library) == before


def test_submissions_that_were_not_accepted_are_left_out(library, server):
    statuses = ("Oral", "Poster", "Reject", "Withdraw", "Desk Reject", "Active", "")
    lists = (toy.copilot([paper(number)], status)[1:-1] for number, status in enumerate(statuses))
    server.serve(toy.COPILOT, b"[%s]" % b",".join(lists))
    said = notices(editions.add(library, ICLR))
    assert titles(library) == ["Moss Study 0", "Moss Study 1"]
    assert said == "Left out: 2 rejected, 1 withdrawn or retracted, 1 not decided, 1 without a decision."
    server.serve(toy.COPILOT, toy.copilot(papers(7), "Active"))
    with pytest.raises(NotFoundError, match="lists no accepted papers"):
        editions.add(library, ICLR, refresh=True)


def test_a_file_of_all_years_is_downloaded_once_and_its_workshops_kept_apart(library, server, monkeypatch):
    monkeypatch.setenv("LONGLIST_ANTHOLOGY_URL", f"{server.url}/data/papers")
    years = [("iccv", 2007, [paper(0)]), ("iccv", 2009, [paper(1)]), ("iccvw", 2009, [paper(2)])]
    server.serve("/data/legacy/iccv-legacy.jsonl.gz", legacy(*years))
    server.serve("/data/legacy/iccvw-legacy.jsonl.gz", legacy(years[2]))
    with pytest.raises(NotFoundError, match=r"no catalogue of ICCV 2008.*has ICCV 2007, 2009\."):
        editions.add(library, Edition("ICCV", 2008))
    asked = server.paths
    assert [editions.add(library, Edition("ICCV", year)).added for year in (2007, 2009)] == [1, 1]
    assert server.paths == asked
    editions.add(library, edition_named("ICCV 2009 Workshops"))
    assert [one.citation.venue for one in held(library)] == ["ICCV", "ICCV", "ICCV Workshop"]


def test_a_catalogue_without_abstracts_is_the_last_resort_and_says_so(library, server):
    server.serve(AAAI_FILE, legacy(("aaai", 2031, [paper(0, abstract="")])))
    assert editions.look_up(library, AAAI).notes == ("“ML Anthology, AAAI 2031” has no abstracts.",)
    assert "has no abstracts" in identifier.identify(library, [AAAI]).notices[0]
    server.serve("/copilot/aaai/aaai2031.json", toy.copilot(papers()))
    assert editions.look_up(library, AAAI, refresh=True).label.source == "Paper Copilot"
    assert editions.add(library, AAAI).added == 6


def test_findings_identify_a_dump_of_the_conference_but_are_added_apart(library, server):
    findings = [
        acl_volume(name, [paper(seed)], "findings", year=2023) for name, seed in (("eacl", 7), ("acl", 8))
    ]
    server.serve(ACL_FILE, GOOD_XML)
    server.serve("/acl/2023.findings.xml", acl_collection("2023.findings", *findings))
    assert editions.add(library, ACL).added == 6
    importer.import_text(library, dump(abstract(8), heading="ACL 2023 Papers"))
    assert identifier.identify(library).identified == 1
    report = editions.add(library, Edition("ACL Findings", 2023))
    assert (report.read, report.added) == (1, 0)


def test_an_older_file_gives_only_its_conference_and_a_joint_one_its_partner(library, server):
    volumes = (
        acl_volume("1", papers(2), "emnlp", "ijcnlp", year=2019),
        acl_volume("56", [paper(5)], "moss", "ws"),
    )
    server.serve("/acl/D19.xml", acl_collection("D19", *volumes))
    joint = acl_volume("main", [paper(6)], "lrec", "coling", year=2024)
    server.serve("/acl/2024.lrec.xml", acl_collection("2024.lrec", joint))
    for edition in (Edition("EMNLP", 2019), Edition("COLING", 2024)):
        editions.add(library, edition)
    assert [one.citation.venue_and_year for one in held(library)] == [
        "EMNLP 2019",
        "EMNLP 2019",
        "COLING 2024",
    ]


def test_a_venue_without_a_catalogue_is_said_to_have_none(library, server):
    assert download_plan(library, Edition("CHI", 2031)).startswith("No catalogue of CHI is known.")
    with pytest.raises(NotFoundError, match="no catalogue of CHI 2031"):
        editions.add(library, Edition("CHI", 2031))


@pytest.mark.parametrize(
    ("edition", "source", "path", "good"),
    [(ACL, Service.ACL, ACL_FILE, GOOD_XML), (AAAI, Service.ANTHOLOGY, AAAI_FILE, GOOD_LINES)],
    ids=["acl", "legacy"],
)
def test_a_faulty_download_adds_and_saves_nothing(library, server, edition, source, path, good):
    faults = [
        (WEB_PAGE, "web page"),
        (good[:-20], "cut off"),
        (Answer(good, cut_at=300), "cut off"),
        (Answer(good, cut_at=300, announce_length=False), "cut off"),
        (b"", "cut off"),
        (Answer(status=429), "limiting"),
        (Answer(status=503), "503"),
    ]
    for answer, message in faults:
        server.serve(path, answer)
        with pytest.raises(ServiceError, match=f"{message}.*save {server.url}{path}"):
            editions.add(library, edition, source)
    assert (titles(library), Catalogues(library).labels()) == ([], [])


def test_one_broken_entry_costs_no_other_and_is_named(library, server):
    server.serve(ACL_FILE, GOOD_XML.replace(b"Study 2</title>", b"Study 2"))
    server.serve(AAAI_FILE, gzip.compress(gzip.decompress(GOOD_LINES).replace(b'Study 2"', b"Study 2")))
    for edition in (ACL, AAAI):
        size = editions.look_up(library, edition)
        assert size.papers == 5 and f"{edition}, line " in size.notes[0]
