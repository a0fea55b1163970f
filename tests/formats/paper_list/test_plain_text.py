"""Lists of papers without markup. All papers and people are invented."""

import textwrap

import pytest

from longlist.formats.paper_list.lines import Role
from longlist.formats.paper_list.plain_text import is_list, lines_in
from longlist.formats.reading import read_bytes
from longlist.model.date import Date
from longlist.model.record import Record

TITLES = [
    "Counting Moss from Above with Small Cameras",
    "Ferns on Walls: A Survey of Vertical Growth",
    "Is Lichen All You Need?",
]
REFERENCES = [
    "Ida Sample, Ada Moth, Bo Stone, Tom van Exampel, Eve B. Lichen, and Jo Wall. 2031. {}. In "
    "Proceedings of the Toy Meeting, pages 1–12, Toytown, Toyland. Association for Toy Linguistics.",
    "Tom Exampel. 2030. {}. Toy Journal, 7(2):100–131.",
    "Ada Moth and Bo Stone. 2029. {} In Ida Sample and Jo Wall, editors, Advances in Toys. Toy Press.",
]
WRITTEN = [reference.format(title) for reference, title in zip(REFERENCES, TITLES, strict=True)]
ABSTRACT = (
    "Moss is hard to count from the ground. We propose a method that counts it from above, and show that it "
    "can be trained on few pictures. Our experiments cover stones, walls and roofs in all seasons. The "
    "results suggest that small cameras are enough for this task, which makes surveys cheap."
)


def papers(text):
    return [line.record for line in lines_in(text) if line.role is Role.PAPER]


def titles(text):
    return [paper.citation.title for paper in papers(text)]


def outline(text):
    lines = [line for line in lines_in(text) if line.role is not Role.LEFT_OUT]
    return [(line.role, line.record.citation.title or line.text) for line in lines]


@pytest.mark.parametrize(
    "form", ["{1}", "{0}. {1}", "({0}) {1}\n", "{0}\t{1}", "{0} {1}", "• {1}", '"{1}"', "> > {1}"]
)
def test_titles_one_a_line_are_papers(form):
    text = "\r\n".join(form.format(number, title) for number, title in enumerate(TITLES, 1))
    assert [record.citation.title for record in read_bytes(text.encode(), "titles.txt")] == TITLES


def test_a_hundred_titles_are_no_dump_whatever_their_case():
    many = [f"Counting Moss on Wall {number} with Small Cameras" for number in range(100)]
    for written in (many, [title.lower() for title in many], [title.capitalize() for title in many]):
        assert is_list("\n".join(written))
        assert titles("\n".join(written)) == written


def test_a_title_that_is_worded_like_a_remark_is_a_paper_among_papers():
    listed = [TITLES[0], "We need no ladders to count moss", TITLES[1]]
    assert titles("\n".join(listed)) == listed


@pytest.mark.parametrize(
    "paper",
    [
        ABSTRACT,
        textwrap.fill(ABSTRACT, 50),
        ABSTRACT.replace(". ", ".\n") + "\n",
        f"{TITLES[0]}\n{ABSTRACT}\n",
        f"{TITLES[0]}\nIda Sample, Ada Moth\n{textwrap.fill(ABSTRACT, 72)}\nhttps://arxiv.org/abs/3101.01234\n",
        f"Title: {TITLES[0]}\nAbstract: Moss is counted\n",
        f"{TITLES[0]}\nWe count moss on stones and on walls.\n",
        "We count moss on stones.\n",
    ],
)
@pytest.mark.parametrize("count", [1, 2, 30])
def test_a_dump_is_no_list(paper, count):
    assert not is_list("\n".join([paper] * count))


MAIL = """From: Ida <ida@example.org>
Subject: Re: Moss reading group

Hi all,

Here are the papers that I mentioned on Monday. I'd start with the first
two, and we can discuss the rest next week.

Week 1: Counting
1. Counting Moss from Above with Small Cameras and Other Instruments That
Fit in a Pocket - start here
2. Ferns on Walls (Sample et al., 2031)
   This one is long, so skim it.

Week 2:
- Hidden Ferns

Let me know if any are missing.

Best,
Ida Sample
Department of Small Green Plants, University of Toyland
https://example.org/~ida
"""


@pytest.mark.parametrize("quoting", ["", "> "])
def test_an_e_mail_gives_its_papers_sections_and_remarks(quoting):
    text = textwrap.indent(MAIL, quoting, lambda _: True)
    assert is_list(text)
    assert outline(text) == [
        (Role.NAME, "Moss reading group"),
        (Role.SECTION, "Week 1: Counting"),
        (Role.PAPER, f"{TITLES[0]} and Other Instruments That Fit in a Pocket"),
        (Role.PAPER, "Ferns on Walls"),
        (Role.REMARK, "This one is long, so skim it."),
        (Role.SECTION, "Week 2"),
        (Role.PAPER, "Hidden Ferns"),
    ]
    assert [(paper.line, paper.remark) for paper in papers(text)] == [(10, "start here"), (12, ""), (16, "")]


def test_a_short_line_above_a_block_is_a_section_and_a_week_may_name_its_paper():
    assert outline(f"Surveys\n{TITLES[0]}\n{TITLES[1]}\n\nMethods\n{TITLES[2]}\nHidden Ferns") == [
        *((Role.SECTION, "Surveys"), (Role.PAPER, TITLES[0]), (Role.PAPER, TITLES[1])),
        *((Role.SECTION, "Methods"), (Role.PAPER, TITLES[2]), (Role.PAPER, "Hidden Ferns")),
    ]
    assert outline(f"Week 1: {TITLES[0]}\nWeek 2: {TITLES[1]}") == [
        *((Role.SECTION, "Week 1"), (Role.PAPER, TITLES[0])),
        *((Role.SECTION, "Week 2"), (Role.PAPER, TITLES[1])),
    ]


def test_authors_and_a_venue_below_a_title_belong_to_it():
    first, second = papers(f"{TITLES[0]}\nIda Sample, Ada Moth\nICML 2031\n\nHidden Ferns\nBo Stone, Jo Wall")
    assert (first.citation.title, first.citation.venue_and_year) == (TITLES[0], "ICML 2031")
    assert [author.name for author in second.citation.authors] == ["Bo Stone", "Jo Wall"]


@pytest.mark.parametrize("form", ["{0} – {1}\n", "{1} | {0}\n", "{0}\n{1}\n", "{0}\n{1}\n\n", "{1}\n{0}\n"])
def test_browser_tabs_keep_each_title_with_its_link(form):
    tabs = [(title, f"https://example.org/{number}") for number, title in enumerate(TITLES)]
    text = "".join(form.format(*tab) for tab in tabs)
    assert is_list(text)
    assert [(paper.citation.title, paper.citation.url) for paper in papers(text)] == tabs


def test_each_link_of_a_row_is_a_paper():
    text = "https://arxiv.org/abs/3101.01234, arXiv:3101.01235\n3101.01236\n10.5555/toy.2"
    assert is_list(text)
    found = [paper.citation.arxiv or paper.citation.doi for paper in papers(text)]
    assert found == ["3101.01234", "3101.01235", "3101.01236", "10.5555/toy.2"]


@pytest.mark.parametrize("mark", ["", "[{}] ", "{}. "])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_references_are_found_wherever_their_lines_break(mark, gap):
    for width in (*range(40, 111, 7), 1000):
        text = gap.join(textwrap.fill(mark.format(n) + one, width) for n, one in enumerate(WRITTEN, 1))
        assert is_list(text)
        assert titles(f"References\n{text}") == TITLES, width


@pytest.mark.parametrize("mark", ["", "[{}] ", "{}. "])
def test_references_copied_as_one_paragraph_are_parted(mark):
    assert titles(" ".join(mark.format(number) + one for number, one in enumerate(WRITTEN, 1))) == TITLES


COPIED = """Sample, I., Moth, A., Stone, B., and Exam-
pel, T. Self-supervised counting of moss on
11
Under review as a conference paper at ICLR 2031
walls and its appli-
cations. In Proceedings of the Toy Meeting, pp. 1–
12. Toy Press, 2031. URL https://example.
org/papers/
moss_31.html.
———. Ferns on walls and on the roofs of low
houses. Toy Journal, 7:100–131, 2030."""


def test_page_breaks_hyphens_and_broken_links_of_a_pdf_are_undone():
    first, second = (paper.citation for paper in papers(COPIED))
    assert first.title == "Self-supervised counting of moss on walls and its applications"
    assert (first.pages, first.url) == ("1-12", "https://example.org/papers/moss_31.html")
    assert [author.family for author in first.authors] == ["Sample", "Moth", "Stone", "Exampel"]
    assert second.authors == first.authors
    assert [line.line for line in lines_in(COPIED) if line.role is Role.LEFT_OUT] == [3, 4]


def test_line_numbers_and_double_spacing_change_nothing():
    lines = [line for one in WRITTEN for line in textwrap.wrap(one, 50)]
    assert titles("\n".join(f"{number} {line} {number}" for number, line in enumerate(lines, 98))) == TITLES
    assert titles("\n\n".join(lines)) == TITLES


ARXIV_MAIL = r"""------------------------------------------------------------------------------
 Submissions to:
Toy Learning
------------------------------------------------------------------------------
\\
arXiv:3101.01234
Date: Fri, 3 Jan 2031 18:00:01 GMT   (120kb,D)

Title: Counting Moss from Above
  with Small Cameras
Authors: Ida Sch\"on (1), Ada Moth (2) and Bo
  Stone ((1) Toy University, (2) Moss Lab)
Categories: cs.LG cs.CV
Comments: 9 pages
DOI: 10.5555/toy.1
\\
  We count moss
from above.
  It works.
\\ ( https://arxiv.org/abs/3101.01234 ,  120kb)
%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-%-
------------------------------------------------------------------------------
\\
arXiv:3101.01235 (*cross-listing*)
Date: Fri, 3 Jan 2031 19:00:01 GMT   (12kb)

Title: Ferns on Walls: A Survey of Vertical Growth
Authors: Tom Exampel
Categories: q-bio.PE cs.LG
\\
  We survey ferns.
\\ ( https://arxiv.org/abs/3101.01235 ,  12kb)
%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%
------------------------------------------------------------------------------
\\
arXiv:3005.00007
replaced with revised version Fri, 3 Jan 2031 10:00:00 GMT   (99kb,D)

Title: Is Lichen All You Need?
Authors: Eve Lichen
Categories: cs.LG
\\ ( https://arxiv.org/abs/3005.00007 ,  99kb)
%%%---%%%---%%%---%%%---%%%---%%%---%%%---%%%---%%%---%%%---%%%---%%%---%%%---
"""


@pytest.mark.parametrize("quoting", ["", "> "])
def test_arxivs_daily_mail_gives_whole_records_in_its_three_parts(quoting):
    text = textwrap.indent(ARXIV_MAIL, quoting, lambda _: True).replace("\n", "\r\n")
    records = [item for item in read_bytes(text.encode(), "mail.txt") if isinstance(item, Record)]
    new, crossed, replaced = records
    assert [record.citation.title for record in records] == TITLES
    assert [record.section for record in records] == ["New submissions", "Cross-lists", "Replacements"]
    assert [author.name for author in new.citation.authors] == ["Ida Schön", "Ada Moth", "Bo Stone"]
    assert new.abstract == "We count moss from above.\n\nIt works."
    assert (new.citation.doi, new.citation.date, new.line) == ("10.5555/toy.1", Date(2031, 1, 3), 6)
    assert (crossed.citation.arxiv, crossed.citation.arxiv_category) == ("3101.01235", "q-bio.PE")
    assert (replaced.abstract, replaced.citation.date) == ("", Date(2030, 5))


def test_a_line_inside_a_reference_opens_no_item_however_it_starts():
    text = """Ida Sample, Ada Moth, and Bo Stone. 2031. Counting
moss on the walls and the roofs of western
Toyland. In Proceedings of the Toy Meeting (Volume
1: Long Papers), pages 1–9, Toytown, Toyland.
Tom Exampel,
J. Wall,
Eve
Lichen, and A. Moth. 2030. Ferns on walls and on
the roofs of low houses. Toy Journal, 7:1–9.
— and Stone, B. (2029). Hidden ferns. Toy Press."""
    assert titles(text) == [
        "Counting moss on the walls and the roofs of western Toyland",
        "Ferns on walls and on the roofs of low houses",
        "Hidden ferns",
    ]


def test_titles_below_a_wrapped_reference_are_no_part_of_it():
    text = "\n".join([textwrap.fill(WRITTEN[0], 60), *TITLES[1:], " Hidden ferns: Found at last!"])
    assert titles(text) == [*TITLES, "Hidden ferns: Found at last!"]
