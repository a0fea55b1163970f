"""A paper is found by its own link or DOI, however that is pasted."""

import pytest

from longlist.library.searching.queries import search
from tests.invented import add, record

SICI = "10.5555/(SICI)1097-0000(203106)49:8<693::AID-TOY4>3.0.CO;2-#"
PAPERS = {
    "doi": {"doi": "10.5555/Toy.5"},
    "longer doi": {"doi": "10.5555/toy.55"},
    "brackets": {"doi": "10.5555/S0000-6736(31)30183-5"},
    "sici": {"doi": SICI},
    "odd": {"doi": '10.5555/a)b"c*'},
    "short": {"doi": "10/t0y"},
    "preprint": {"arxiv": "3101.00001"},
    "old preprint": {"arxiv": "toy-th/9901001"},
    "forum": {"openreview": "Ab-c_D1", "pdf_url": "https://openreview.net/pdf/0a1d.pdf"},
    "page": {"url": "http://www.example.org/Moss/", "code_url": "https://example.com/ida/moss-count"},
    "deeper page": {"url": "https://example.org/moss/2"},
    "wiki": {"url": "https://example.org/wiki/Moss_(plant)"},
    "site": {"url": "https://moss.example.net"},
    "linked doi": {"url": "https://doi.org/10.5555/linked"},
}
PASTED = {
    "doi": [
        *("10.5555/toy.5", "10.5555/TOY.5.", "doi:10.5555/toy.5.", "DOI: 10.5555/toy.5", "DOI 10.5555/toy.5"),
        *("doi.org/10.5555/toy.5", "HTTPS://DX.DOI.ORG/10.5555/toy.5/", "www.doi.org/10.5555/toy.5"),
        *("https://doi.org/10.5555%2Ftoy.5", "<https://doi.org/10.5555/toy.5>", "(doi:10.5555/toy.5)."),
        *("https://example.org/doi/full/10.5555/toy.5?af=R", "example.org/10.5555/toy.5/pdf"),
        *('"10.5555/toy.5"', " 10.5555/toy.5\n", "doi.org/10.5555/toy.5 year:2031"),
    ],
    "brackets": [
        *("10.5555/s0000-6736(31)30183-5", "doi.org/10.5555/S0000-6736(31)30183-5 year:2031"),
        *("https://doi.org/10.5555/S0000-6736%2831%2930183-5", "example.org/10.5555/S0000-6736(31)30183-5"),
    ],
    "short": ["10/t0y", "doi.org/10/T0Y."],
    "sici": [SICI, f"https://doi.org/{SICI}", f"doi:{SICI}."],
    "odd": ['10.5555/a)b"c*', 'doi:10.5555/a)b"c*'],
    "preprint": [
        *(
            "3101.00001",
            "3101.00001v3",
            "arXiv:3101.00001v2.",
            "arXiv: 3101.00001",
            "arxiv.org/abs/3101.00001v2",
        ),
        *("https://www.arxiv.org/pdf/3101.00001v1.pdf", "https://arxiv.org/html/3101.00001v2#S3"),
        *("https://arxiv.org/abs/3101.00001?context=cs", "https://doi.org/10.48550/arXiv.3101.00001"),
    ],
    "old preprint": ["toy-th/9901001", "arxiv.org/abs/toy-th/9901001v2"],
    "forum": [
        *("https://openreview.net/forum?id=Ab-c_D1", "openreview.net/pdf?id=Ab-c_D1."),
        *("https://openreview.net/forum?id=Ab-c_D1&noteId=x9", "openreview.net/pdf/0a1d.pdf"),
    ],
    "page": [
        *("example.org/moss", "https://EXAMPLE.org/moss/.", "www.example.org/moss#results"),
        *("example.org/moss?utm_source=feed", "example.com/ida/moss-count.git"),
    ],
    "wiki": ["example.org/wiki/Moss_(plant)", "(https://example.org/wiki/Moss_(plant))"],
    "site": ["moss.example.net", "https://moss.example.net/", "moss.example.net/"],
    "linked doi": ["10.5555/linked"],
}


@pytest.fixture
def ids(library):
    records = [record(f"Study {number}", year=2031, **one) for number, one in enumerate(PAPERS.values())]
    return dict(zip(PAPERS, add(library, *records), strict=True))


@pytest.mark.parametrize("name", PASTED)
def test_an_address_finds_its_paper_and_no_other(library, ids, name):
    for text in PASTED[name]:
        assert (text, search(library, text).ids) == (text, [ids[name]])
        assert ids[name] in search(library, text, typing=True).ids


def test_a_part_of_an_address_finds_nothing(library, ids):
    for text in ("10.5555/toy", "example.org", "example.com/ida", "3101.0000", "openreview.net/forum?id=Ab"):
        assert (text, search(library, text).ids) == (text, [])


def test_an_address_can_be_excluded_and_still_counts_as_words(library, ids):
    (mention,) = add(library, "Our code is at example.com/ida/moss-count for all to see.")
    assert set(search(library, "example.com/ida/moss-count").ids) == {ids["page"], mention}
    assert set(search(library, "study -10.5555/toy.5").ids) == set(ids.values()) - {ids["doi"]}
    assert ids["page"] not in search(library, "-example.org/moss").ids
