"""What a first page says of its paper, and which record it fits. All papers are invented."""

import pytest

from longlist.catalogues import page_clues, page_title
from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.mention_search import MentionSearch
from longlist.catalogues.page_rules import Page, weigh_page
from longlist.catalogues.title_index import TitleIndex
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.first_page import FirstPage, TypeLine, TypesetPage
from longlist.model.record import Record
from longlist.text.venues import Heading
from tests import toy_catalogue as toy

TITLE = "Counting Moss from Above with Small Cameras"
TOP = f"{TITLE}\nIda Samplea1 Tom Fern2\nAbstract\n{toy.abstract(0)}\n1 Introduction\nThis is invented.\n"


@pytest.mark.parametrize(
    "lines",
    [
        "© 2031 The Authors.\nhttps://doi.org/10.1000/Moss",
        "Digital Object Identifier 10.1000/moss",
        "DOI: 10.1000/moss",
        "Received 3 May 2031; accepted 4 June 2031 (doi:10.1000/moss)",
        "Accepted: June 4, 2031. doi:10.1000/moss",
        "Toy Letters | (2031) 12:345 | https://doi.org/10.1000/moss",
        "Its data are available at doi:10.1000/other\n978-1-0000/31/$31.00 ©2031 IEEE DOI 10.1000/moss",
    ],
)
def test_a_doi_is_the_papers_own_where_a_publisher_prints_it(lines):
    assert page_clues.own_doi(TOP + lines) == "10.1000/moss"


@pytest.mark.parametrize(
    "lines",
    [
        "We follow Fern (2030), doi:10.1000/fern, in this.",
        "1 An earlier version is at\nhttps://doi.org/10.1000/fern",
        "T. Fern. Ferns on walls. Toy Letters, 2030.\ndoi:10.1000/fern",
        "T. Fern, Ferns on walls, Toy Letters, vol. 3, 2030, doi:10.1000/fern",
        "1 Fern T, Reed B. Ferns on walls. Toy Lett (2030) 12:345. doi:10.1000/fern",
        "Fern T, Reed B. Ferns on walls. Toy Lett (2030) 12:345. doi:10.1000/fern",
        "It is widely accepted that ferns climb (doi:10.1000/fern) and we agree.",
        "Ferns on walls, Toy Letters 12, 345-350.\nhttps://doi.org/10.1000/fern",
        "References\nDOI: 10.1000/fern",
        "https://doi.org/10.5281/zenodo.1",
        "https://doi.org/10.1145/nnnnnnn.nnnnnnn",
        "The full version appears as arXiv:3101.00001v2 [cs.LG].",
    ],
)
def test_an_id_that_is_cited_is_not_the_papers_own(lines):
    assert (page_clues.own_doi(TOP + lines), page_clues.own_arxiv_id(TOP + lines)) == ("", "")


@pytest.mark.parametrize(
    ("lines", "venue", "year"),
    [
        ("Published as a conference paper at ICLR 2025", "ICLR", 2025),
        ("Under review as a conference paper at ICLR 2025", "ICLR", 2025),
        ("38th Conference on Neural Information Processing Systems (NeurIPS 2024).", "NeurIPS", 2024),
        (
            "Proceedings of the 41 st International Conference on Machine\nLearning, Vienna. 2024.",
            "ICML",
            2024,
        ),
        ("The Thirty-Eighth AAAI Conference on Artificial Intelligence (AAAI-24)", "AAAI", 2024),
        ("Published in Transactions on Machine Learning Research (03/2024)", "TMLR", 2024),
        ("Journal of Machine Learning Research 25 (2024) 1-40 Submitted 1/23", "JMLR", 2024),
        ("This CVPR paper is the Open Access version, provided by the", "CVPR", None),
        ("Published at the ICLR 2025 Workshop on Moss", "", None),
        ("as was shown at ICLR 2025, and\npublished in NeurIPS 2024", "", None),
    ],
)
def test_an_imprint_names_the_edition(lines, venue, year):
    assert page_clues.edition_on(TOP + lines) == Heading(venue, year)


@pytest.mark.parametrize(
    ("head", "metadata", "title"),
    [
        ([("Toy Press", 9), ("Counting Moss", 17), ("from Z¨urich∗", 17)], "", "Counting Moss from Zürich"),
        ([("arXiv:3101.00001v1", 0), ("COUNTING MO-", 17), ("SSES", 13.8)], "", "COUNTING MOSSES"),
        ([("Supplementary Material", 20), ("Counting Moss", 14)], "", "Counting Moss"),
        ([("Appendix to: Counting Moss", 17)], "", "Counting Moss"),
        ([("The Supplementary Motor Area", 17)], "", "The Supplementary Motor Area"),
        ([("Counting Moss", 10)], "Moss, Counted", "Moss, Counted"),
        ([("Counting Moss", 10)], "Microsoft Word - final2.docx", ""),
    ],
)
def test_the_title_is_the_largest_type_or_else_sane_metadata(head, metadata, title):
    rows = [*head, *((sentence, 10) for sentence in toy.sentences(0))]
    lines = tuple(TypeLine(text, size, 0.1 + 0.02 * row) for row, (text, size) in enumerate(rows))
    assert page_title.first_page_of(TypesetPage(lines, "", metadata)).title == title


def moss(**fields):
    return toy.paper(0, **{"title": TITLE, "decision": Decision.ACCEPTED, **fields})


AT_ICLR = "Published as a conference paper at ICLR 2031"
CASES = {
    "the same": ([moss()], "", 0),
    "reworded under its title": ([moss(abstract=toy.reworded(0, 5))], "", 0),
    "retitled": ([moss(title="Moss, Counted")], "", 0),
    "no abstract, and its authors": ([moss(abstract="")], "", 0),
    "another abstract, in the edition named": ([moss(abstract=toy.abstract(1))], AT_ICLR, 0),
    "two editions, one named": ([moss(venue="ICML"), moss()], AT_ICLR, 1),
    "two editions": ([moss(venue="ICML"), moss()], "", "review"),
    "another edition": ([moss(venue="ICML")], AT_ICLR, "review"),
    "the title alone": ([moss(abstract=toy.abstract(1))], "", "review"),
    "no abstract, and other authors": ([moss(abstract="", authors=["Bo Reed"])], "", "review"),
    "its abstract in another's record": ([moss(title="Ferns", authors=["Bo Reed"])], "", "review"),
    "an earlier paper": ([moss(title="Counting Moss", abstract=toy.reworded(0, 5))], "", "review"),
    "a cited paper": ([toy.paper(1, doi="10.1000/fern")], "See doi:10.1000/fern", None),
    "a cited paper taken for its own": ([toy.paper(1, doi="10.1000/fern")], "DOI: 10.1000/fern", "review"),
}


@pytest.mark.parametrize(("records", "foot", "expected"), CASES.values(), ids=CASES)
def test_a_record_is_applied_only_beyond_doubt(records, foot, expected):
    search = MentionSearch({1: Mention(Citation(), page=Page(FirstPage(TITLE, TOP + foot)))})
    search.look_in(TitleIndex.of(records), "Toy")
    offers = search.offers(1)
    outcomes = (records.index(one.record) if one.is_certain else "review" for one in offers)
    assert next(outcomes, None) == expected


BYLINE = "Ida Samplea, Tom Fern"
QUOTING = f"Abstract\n{toy.abstract(5)}\n1 Earlier Claims\nIt was said: {toy.abstract(0)}"
REWORDED = f"{BYLINE}\nAbstract\n{toy.reworded(0, 3)}"
BARE = Record(abstract=toy.abstract(0))
OTHER_WORKS = {
    "its authors quote it": (moss(), "Weighing Lichen from Below", f"{BYLINE}\n{QUOTING}"),
    "a bare abstract is quoted": (BARE, "Weighing Lichen from Below", f"Bo Reed\n{QUOTING}"),
    "a comment": (moss(), f"Comment on {TITLE}", f"{BYLINE}\nAbstract\n{toy.abstract(0)}"),
    "names in the title": (moss(), "Why Samplea and Fern Err", f"Bo Reed\nAbstract\n{toy.abstract(0)}"),
    "a sequel": (moss(), f"{TITLE}, Part II", REWORDED),
    "another part": (moss(title="Moss, Part I: Summer"), "Moss, Part II: Winter", REWORDED),
    "a bare abstract's sequel": (BARE, f"{TITLE}, Part II", REWORDED),
    "a syllabus": (moss(abstract=""), "Botany Syllabus", f"Week 1\n{TITLE}\n{BYLINE}"),
    "an invoice": (moss(doi="10.1000/moss"), "Invoice", f"{TITLE}\nDOI: 10.1000/moss"),
    "a report": (moss(), "Our Verdict", f"{TITLE}\nSummary\n{' '.join(toy.sentences(0)[:3])}"),
    "a namesake's supplement": (moss(), TITLE, "Supplementary Material\nBo Reed, Al Sedge\nProofs"),
}


@pytest.mark.parametrize(("record", "title", "rest"), OTHER_WORKS.values(), ids=OTHER_WORKS)
def test_a_work_that_quotes_mentions_or_follows_a_paper_is_not_that_paper(record, title, rest):
    _, reasons = weigh_page(Page(FirstPage(title, f"{title}\n{rest}")), record, is_listed=True)
    assert not reasons or any(reason.ground.is_doubt for reason in reasons)


@pytest.mark.parametrize("title", ["Cancer of the Vermiform Appendix", "Appendix: Its Use in the Gut"])
def test_a_paper_about_the_appendix_is_no_supplement(title):
    lines = TypeLine(title, 17, 0.1), TypeLine(toy.abstract(0), 10, 0.2)
    first = page_title.first_page_of(TypesetPage(lines, TOP.replace(TITLE, title), ""))
    assert (first.title, Page(first).is_supplement) == (title, False)
