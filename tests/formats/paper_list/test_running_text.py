"""Lines that name several papers, or one inside a sentence. All the papers are invented."""

import pytest

from longlist.formats.paper_list.lines import Role
from longlist.formats.paper_list.plain_text import lines_in
from longlist.formats.reading import read_text
from longlist.model.record import Record

MOSS, FERN = "Counting Moss on Wet Roofs with Small Cameras", "How Ferns Unroll When Nobody Watches Them"
PEAT = "Scaling Laws for Peat Bogs in Northern Valleys"


def titles(text):
    return [one.citation.title for one in read_text(text, "") if isinstance(one, Record)]


@pytest.mark.parametrize(
    "line",
    [
        "{}; {}; {}",
        "{}; {}; and {}.",
        "{}, {}, and {}",
        "“{}”, “{}” and “{}”",
        'You should read "{}", "{}" and "{}".',
        'Start with "{}" and then "{}", which is heavier going, or "{}".',
        "If you have time: {}; {}; {}",
        '- "{}", "{}"\n- {}',
        "Hi Ida,\n\n{}; {}\n\nOh, and the original is {} by Sample et al.\n\nCheers,\nTom",
    ],
)
def test_each_title_of_a_line_is_a_paper(line):
    assert titles(line.format(MOSS, FERN, PEAT)) == [MOSS, FERN, PEAT]


def test_three_titles_in_sentence_case_are_parted_by_semicolons():
    wanted = [title.capitalize() for title in (MOSS, FERN, PEAT)]
    assert titles("; ".join(wanted)) == wanted


@pytest.mark.parametrize(
    "line",
    [
        f"{MOSS}; Ida Sample, Tom Fern; Toy Conference on Small Plants",
        "Moss, Ferns, Lichen, and Other Small Things on Walls",
        "Learning to count moss with Deep Convolutional Roof Networks",
    ],
)
def test_one_paper_is_not_split(line):
    assert len(titles(f"{FERN}\n{line}\n{PEAT}")) == 3


def test_an_abstract_with_quotations_or_citations_stays_one():
    abstract = (
        "We count moss on roofs (Sample, 2029; Fern and Moth, 2030; Alga et al., 2031). Our robots follow "
        'two orders: "Climb the Wet Roof" and "Count the Green Tufts".'
    )
    assert [one.abstract for one in read_text(abstract, "")] == [abstract]


def test_a_sentence_that_is_left_out_with_a_title_in_it_is_marked():
    mail = f"Hi Ida,\n\n- {FERN}\n- {PEAT}\n\nWe argued about {MOSS} for an hour.\n\nThanks,\nTom"
    assert [(one.role, MOSS in one.text) for one in lines_in(mail) if one.doubt] == [(Role.LEFT_OUT, True)]
