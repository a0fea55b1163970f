"""Joining a line to the paper above it. All the papers are invented."""

from longlist.formats.paper_list.lines import LineEdit, ListLine, Role
from longlist.formats.paper_list.records import corrected, papers_in
from longlist.model.citation import Citation
from longlist.model.record import Record

START, END = "How Ferns Unroll", "When Nobody Watches Them"
LINES = [
    ListLine(1, START, Role.PAPER, Record(Citation(START))),
    ListLine(2, END, Role.PAPER, Record(Citation(END, arxiv="3101.00001"), remark="Start here.")),
]
JOIN = LineEdit(1, Role.JOINED)


def papers(*edits):
    return [
        (one.citation.title, one.citation.arxiv, one.remark) for one in papers_in(corrected(LINES, edits))
    ]


def test_the_link_and_the_remark_of_the_lower_line_are_kept():
    assert papers(JOIN) == [(f"{START} {END}", "3101.00001", "Start here.")]


def test_a_joined_line_takes_no_other_role_and_is_not_joined_twice():
    assert papers(JOIN, LineEdit(1, Role.PAPER), JOIN) == papers(JOIN)


def test_a_typed_title_is_kept():
    assert papers(LineEdit(0, title="Why Ferns Unroll"), JOIN)[0][0] == f"Why Ferns Unroll {END}"


def test_a_line_without_a_paper_above_it_stays():
    assert papers(LineEdit(0, Role.SECTION), JOIN) == [(END, "3101.00001", "Start here.")]
