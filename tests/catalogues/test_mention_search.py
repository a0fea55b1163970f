"""Which record a title, a reference or a link means. All papers are invented."""

from datetime import date
from unittest.mock import Mock

import pytest

from longlist.catalogues import paper_links
from longlist.catalogues.likely_editions import likely_editions, named_editions, rough_size
from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.mention_search import MentionSearch, completed
from longlist.catalogues.title_index import TitleIndex
from longlist.model.author import Author
from longlist.model.citation import REFERENCE, Citation
from longlist.model.decision import Decision
from longlist.model.identification import Edition
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.venues import Heading

TITLE = "Counting Symmetric Moss from Above with Small Cameras on Walls in 2D"
PEOPLE = (Author("Sample", "Ida"), Author("Moth", "Ada"))
HASH = "0123456789abcdef0123456789abcdef"


def known(title=TITLE, **fields):
    given = {"authors": PEOPLE, "venue": "ICLR", "year": 2031, "decision": Decision.ACCEPTED, **fields}
    return Record(Citation(title, **given), "MossNet weighs the mass of moss. The mass of moss is small.")


def outcome(given, *records):
    """Each record is in a catalogue of its own."""
    search = MentionSearch({1: Mention(Citation(given) if isinstance(given, str) else given)})
    for record in records or [known()]:
        search.look_in(TitleIndex.of([record]), "Toy")
    offers = search.offers(1)
    return "none" if not offers else offers[0].record if offers[0].is_certain else "review"


@pytest.mark.parametrize(
    "title",
    [
        TITLE.upper(),
        f"“{TITLE.lower()}.”",
        TITLE.replace("Moss", r"\emph{Móss}"),
        TITLE.replace("Cameras", "Cam- eras"),
        TITLE.replace("Cameras", "Camreas"),
        TITLE.replace("Cameras", "Camera"),
        TITLE.replace("from", "form"),
        TITLE.replace(" in ", " i "),
        TITLE.replace("Counting", "Countng").replace("Small", "Smal"),
        "Counting Symmetric Moss from Above with Sm",
        "Counting Symmetric Moss from Above with Small…",
        "Countnig Symmetric Moss from Above with Small Cam...",
        "Counting Symmetric Moss from Above with Small Cameras on",
        "Counting Symmetric Moss from Above with Small Cameras on Walls in",
        f"MossNet: {TITLE}",
        f"Ida Sample and Ada Moth. {TITLE}. Some Proceedings",
    ],
)
def test_a_damaged_title_finds_its_record(title):
    assert outcome(title, known("Ferns on Walls: A Survey"), known()) == known()


@pytest.mark.parametrize(
    "title",
    [
        f"{TITLE} v2",
        f"{TITLE}, Part II",
        f"{TITLE}++",
        TITLE.replace("2D", "3D"),
        TITLE.replace("Symmetric", "Asymmetric"),
        TITLE.replace("Moss", "Mass"),
        TITLE.replace("Small", "Large"),
        TITLE.replace("with", "without"),
        f"FernNet: {TITLE}",
    ],
)
@pytest.mark.parametrize("beside", [{}, {"authors": PEOPLE, "venue": "ICLR", "year": 2031}])
def test_a_near_namesake_is_only_offered_even_from_the_same_authors(title, beside):
    assert outcome(Citation(title, **beside)) == "review"
    assert outcome(Citation(TITLE, **beside), known(title)) == "review"
    assert outcome(Citation(title, **beside), known(), known(title)) == known(title)


def test_parts_are_told_apart_and_a_start_that_both_have_is_reviewed():
    parts = known(f"{TITLE}: Part I"), known(f"{TITLE}: Part II")
    assert outcome(f"{TITLE}, part I", *parts) == parts[0]
    assert outcome(f"{TITLE}, part I", parts[1]) == outcome(f"{TITLE}, part II", parts[0]) == "review"
    assert outcome(f"{TITLE[:50]}…", *parts) == "review"


def test_two_slips_in_one_word_make_another_word():
    assert outcome(f"{TITLE} by Maximization", known(f"{TITLE} by Minimization")) == "review"


@pytest.mark.parametrize(("cut", "is_search_result", "applied"), [(2, False, 0), (3, False, 3), (3, True, 0)])
@pytest.mark.parametrize("ending", ["on Walls", "Indoors"])
def test_a_title_that_may_be_whole_counts_as_cut_only_beside_others(cut, is_search_result, applied, ending):
    starts = [f"Counting {plant} from Above with Small Cameras" for plant in ("Moss", "Liverworts", "Ivy")]
    index = TitleIndex.of([known(f"{start} {ending}") for start in starts])
    index.is_search_result = is_search_result
    search = MentionSearch({paper: Mention(Citation(starts[paper])) for paper in range(cut)})
    search.look_in(index, "Toy")
    assert sum(search.offers(paper)[0].is_certain for paper in range(cut)) == applied
    assert len(search.unsettled()) == cut - applied


def test_a_title_that_opens_with_a_name_is_no_other_papers():
    record = known(f"MossNet: {TITLE}")
    assert outcome("MossNet: Counting Symmetric Moss from Above with Small Cameras", record) == record


@pytest.mark.parametrize(
    "people",
    [[("Sample", "Bo")], [("Moth", "")], [("Sample", "Ida"), ("Exampel", "Tom"), ("Roe", "Al")]],
)
def test_a_shared_family_name_does_not_confirm_a_generic_title(people):
    given = Citation("Moss learning", tuple(Author(*one) for one in people))
    assert outcome(given, known("Moss Learning")) == "review"


@pytest.mark.parametrize(
    ("title", "people", "is_applied"),
    [
        ("Counting Moss", (), True),
        ("Sample et al. 2031", (), True),
        (f"{TITLE} (MossNet, 2031)", (), True),
        (TITLE.replace("Small", "Tiny"), PEOPLE, True),  # a preprint with a new title
        (TITLE.replace("Small", "Tiny"), (), False),
        (f"Improved {TITLE}", (), False),
        (f"{TITLE}, Part II", PEOPLE, False),
        ("Deep Lichen Networks", (), False),
        ("MossNet", (Author("Exampel", "Tom"),), False),
    ],
)
def test_a_link_may_be_that_of_the_line_above(title, people, is_applied):
    record = known(openreview="moss")
    assert outcome(Citation(title, people, openreview="moss"), record) == (record if is_applied else "review")


def test_a_generic_title_or_a_short_start_needs_other_evidence():
    generic = known("Moss Learning")
    assert outcome("Moss learning", generic) == outcome("Counting Symmetric Moss") == "review"
    assert outcome(Citation("Moss learning", PEOPLE[:1]), generic) == generic
    assert outcome(Citation("Moss learning", venue="ICLR", year=2031), generic) == generic
    assert outcome("Ferns on Walls: A Survey") == "none"


@pytest.mark.parametrize(
    ("beside", "is_applied"),
    [
        ({"authors": (Author("Ida", "Sample"),), "year": 2030}, True),
        ({"container": "arXiv preprint arXiv:2901.00001", "year": 2029}, True),
        ({"container": "Proc. Int. Conf. Learn. Represent.", "year": 2031}, True),
        ({"authors": (Author("Exampel", "Tom"),)}, False),
        ({"year": 2019}, False),
        ({"venue": "ICML", "year": 2031}, False),
        ({"container": "Toy Journal"}, False),
        ({"container": "ICLR Workshop on Moss", "year": 2031}, False),
        ({"url": "https://openreview.net/forum?id=other"}, False),
    ],
)
def test_authors_year_venue_and_link_speak_for_or_against(beside, is_applied):
    record = known(container="International Conference on Learning Representations", openreview="moss")
    assert outcome(Citation(TITLE, **beside), record) == (record if is_applied else "review")


def test_a_workshop_and_a_main_version_are_chosen_by_the_venue_or_reviewed():
    main, workshop = known(), known(venue="ICML Workshop", year=2030)
    assert outcome(TITLE, main, workshop) == outcome(Citation(TITLE, venue="ICLR"), workshop) == "review"
    assert outcome(Citation(TITLE, venue="ICLR"), workshop, main) == main
    assert outcome(Citation(TITLE, venue="ICML Workshop", year=2030), main, workshop) == workshop


def test_the_accepted_paper_wins_over_its_rejected_submission_and_two_catalogues_are_no_rivals():
    assert outcome(TITLE, known(year=2030, decision=Decision.REJECTED), known(), known()) == known()


def test_a_reference_that_was_cut_in_the_wrong_place_is_searched_whole():
    given = Citation("I. Sample, A. Moth", **{REFERENCE: f"I. Sample, A. Moth, {TITLE}, 2031"})
    assert outcome(given) == known()


@pytest.mark.parametrize(
    ("page", "edition", "others"),
    [
        (
            "https://openreview.net/forum?id=Mo-ss_1",
            Heading(),
            [
                "http://openreview.net/pdf?id=Mo-ss_1#page=2",
                "https://openreview.net/forum?noteId=x&id=Mo-ss_1",
            ],
        ),
        (
            "https://proceedings.mlr.press/v235/sample24z.html",
            Heading("ICML", 2024),
            [
                "http://proceedings.mlr.press/v235/sample24z/sample24z.pdf",
                "https://raw.githubusercontent.com/mlresearch/v235/main/assets/sample24z/sample24z.pdf",
                "https://proceedings.mlr.press/v235/sample24z",
            ],
        ),
        (
            f"https://proceedings.neurips.cc/paper_files/paper/2031/hash/{HASH}-Abstract.html",
            Heading("NeurIPS", 2031),
            [f"https://papers.nips.cc/paper/2031/file/{HASH}-Paper-Conference.pdf"],
        ),
        (
            "https://openaccess.thecvf.com/content/CVPR2031/html/Sample_Moss_CVPR_2031_paper.html",
            Heading("CVPR", 2031),
            ["https://openaccess.thecvf.com/content/CVPR2031/papers/Sample_Moss_CVPR_2031_paper.pdf"],
        ),
        (
            "https://openaccess.thecvf.com/content/ICCV2031W/Toy/html/Sample_Moss_ICCVW_2031_paper.html",
            Heading("ICCV Workshop", 2031),
            [],
        ),
        (
            "https://aclanthology.org/2031.acl-long.7/",
            Heading("ACL", 2031),
            ["https://aclanthology.org/2031.acl-long.7v2.pdf", "https://doi.org/10.18653/v1/2031.acl-long.7"],
        ),
        (
            "https://aclanthology.org/P19-1999/",
            Heading("ACL", 2019),
            ["https://www.aclweb.org/anthology/P/P19/P19-1999.pdf"],
        ),
        (
            "https://arxiv.org/abs/3101.00001",
            Heading(),
            ["https://arxiv.org/pdf/3101.00001v3.pdf", "https://doi.org/10.48550/arXiv.3101.00001"],
        ),
        (
            "https://doi.org/10.1109/CVPR99.2031.7",
            Heading("CVPR", 2031),
            ["http://dx.doi.org/10.1109/cvpr99.2031.7"],
        ),
        ("https://example.org/moss/", Heading(), ["http://www.example.org/moss"]),
    ],
)
def test_a_link_finds_its_record_in_any_form_and_tells_its_edition(page, edition, others):
    record, other = known(url=page), known("Ferns", url="https://example.org/ferns")
    for link in (page, *others):
        assert outcome(Citation(url=link), other, record) == record
        assert paper_links.edition_in(Citation(url=link)) == edition


def test_a_neurips_hash_counts_only_in_its_year_and_an_old_address_gives_the_title():
    record = known(venue="NeurIPS", url=f"https://papers.nips.cc/paper/2031/hash/{HASH}-Abstract.html")
    assert outcome(Citation(url=record.citation.url.replace("2031", "2030")), record) == "none"
    old = f"https://papers.nips.cc/paper/99-{TITLE.lower().replace(' ', '-')}.pdf"
    assert outcome(Citation(url=old), record) == record


def test_a_link_under_a_nickname_is_applied_and_under_another_title_reviewed():
    record = known(openreview="moss")
    assert outcome(Citation("MossNet", openreview="moss"), record) == record
    assert outcome(Citation("Ferns on Roofs: A Survey of Growth", openreview="moss"), record) == "review"
    assert (
        outcome(Citation(f"{TITLE}, Part II", openreview="moss"), record, known(f"{TITLE} Part II"))
        == "review"
    )


def test_a_completed_record_keeps_what_only_the_list_knew():
    found = known(url="https://openreview.net/forum?id=moss").citation
    given = Citation("moss", url="https://arxiv.org/abs/3101.00001", code_url="https://example.org/code")
    assert completed(given, found) == found.changed(arxiv="3101.00001", code_url=given.code_url)
    assert completed(Citation(url="https://example.org/project"), found).url == "https://example.org/project"
    pages = [completed(Citation(venue=one, year=2031, pages="1-9"), found).pages for one in ("ICLR", "ICML")]
    assert pages == ["1-9", ""]
    preprint = Citation(TITLE, PEOPLE, "arXiv", 2030, arxiv="3001.00001", type=WorkType.ARTICLE)
    whole = completed(Citation("moss", venue="ICML", year=2031), preprint)
    assert (whole.title, whole.authors, whole.venue_and_year, whole.arxiv) == (
        TITLE,
        PEOPLE,
        "ICML 2031",
        "3001.00001",
    )


def test_a_venue_is_known_by_a_name_of_ordinary_words():
    given = Citation(TITLE, container="Artificial Intelligence and Statistics", year=2023)
    assert Mention(given).edition == Heading("AISTATS", 2023)


def test_editions_are_named_or_guessed_from_what_a_paper_says():
    def guesses(**fields):
        return likely_editions([Mention(Citation(**fields))], ())

    named = [Mention(Citation(TITLE, venue=venue, year=2023)) for venue in ("ICML", "ToyConf")]
    assert named_editions(named) == {Edition("ICML", 2023): 1} and likely_editions(named, ()) == []
    assert {one.venue for one in guesses(title=TITLE, venue="ICML")} == {"ICML"}
    assert {one.year for one in guesses(title=TITLE, arxiv="2106.99999")} == {2021, 2022}
    assert "CVPR" not in {one.venue for one in guesses(openreview="moss")}
    assert guesses(arxiv="2106.99999") == []
    assert guesses(doi="10.1007/978-3-000-00000-0_1")[0].venue == "ECCV"
    assert not any("Workshop" in one.venue for one in guesses(title=TITLE))
    assert 500_000 < rough_size([Edition("ICML", 2023)]) < 3_000_000


def test_an_edition_does_not_shrink_as_the_years_pass(monkeypatch):
    size = rough_size(editions := [Edition("ICLR", 2023)])
    monkeypatch.setattr("longlist.catalogues.likely_editions.date", Mock(today=lambda: date(2040, 1, 1)))
    assert rough_size(editions) == size
