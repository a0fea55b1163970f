"""Titles, names and abstracts that look like something else. All papers and people are invented."""

import textwrap

import pytest

from longlist.formats.reading import read_text
from longlist.model.record import Record

TITLES = [
    "Counting Moss from Above with Small Cameras",
    "Ferns on Walls: A Survey of Vertical Growth in Cities, Villages and Old Castles of the North",
    "Is Lichen All You Need?",
    "Sorting Stones Without Labels",
    "Measuring Bark Beetles in Fallen Trees with Cheap Microphones",
    "A Short Proof That Ivy Climbs",
    "Slow Snails Reach Every Leaf Eventually",
    "Rain Gauges as Weak Teachers for Estimating the Growth of Moss on Roofs",
    "Watering Schedules for Impatient Gardeners",
    "Shade Helps: Lessons from Ten Years of Watching One Wall",
    "Spores Travel Farther than Expected",
    "Weighing Clouds from Below",
]
LINK = "https://arxiv.org/abs/3101.00001"


def papers(text):
    return [item for item in read_text(text, "list.txt") if isinstance(item, Record)]


def titles(text):
    return [paper.citation.title for paper in papers(text)]


def families(paper):
    return [author.family for author in paper.citation.authors]


@pytest.mark.parametrize(
    "title",
    [
        "Quick, Careful and Gentle Pebble Sorting",
        "Mossy Stones and Wet Ferns",
        "COLT: Counting Old Lichen on Trees",
        "MossBench 2031: A New Test for Counting",
        "Toy Fungi 2031 - Not Just Another Picture Collection",
        "Camera-driven 2000 FPS Video of Growing Moss",
        "A Report on Moss: The 2031 ICML Competition on Counting",
        "Being Green (in High Places) Can Be Practical",
        "MudBench 2031: Counting Snails in the Rain",
        "“Name That Fern!” A Playful Approach to Sorting Leaves",
        "Learning to Count by Pebble Sorting",
    ],
)
def test_a_title_among_titles_is_no_reference_and_no_detail_of_the_one_above(title):
    listed = [*TITLES[:4], title, *TITLES[4:]]
    found = papers("\n".join(listed))
    assert [paper.citation.title for paper in found] == listed
    assert not any(paper.citation.authors or paper.citation.venue for paper in found)


def test_titles_in_lower_case_among_others_are_no_wrapped_lines():
    listed = [title.lower() if index % 3 == 2 else title for index, title in enumerate(TITLES)]
    assert titles("\n".join(listed)) == listed


@pytest.mark.parametrize(
    ("written", "url"), [("**Moss** on Old Roofs", ""), (f"[Moss on Old Roofs]({LINK})", LINK)]
)
def test_one_line_with_markup_does_not_change_how_the_others_are_read(written, url):
    found = papers("\n".join([*TITLES, written]))
    assert [paper.citation.title for paper in found] == [*TITLES, "Moss on Old Roofs"]
    assert found[-1].citation.url == url


@pytest.mark.parametrize("mark", ["", "- "])
def test_a_wrapped_title_goes_on_after_a_question_and_with_commas(mark):
    listed = [
        "Can Very Small Cameras Count All the Moss on a Steep and Rainy Roof? An Honest Look",
        "Counting Moss with Small Cameras on Steep Roofs Under Heavy Autumn Rainfall, Hail, and Low Light",
        *TITLES[:4],
    ]
    assert titles("\n\n".join(textwrap.fill(mark + title, 72) for title in listed)) == listed


def test_a_wrap_that_cannot_be_told_from_the_end_of_a_title_is_reported():
    listed = [
        "Counting Moss with Small Cameras on Steep Roofs in the Hard Winters of Northern Towns",
        *TITLES,
        "Counting Moss with Small Cameras on Steep Roofs Under Heavy Autumn Rainfall Without Labels",
    ]
    found = list(read_text("\n".join(textwrap.fill(title, 72) for title in listed), "list.txt"))
    assert found[-2].citation.title == listed[-1]
    assert "Unsure of the paper" in found[-1].message


def test_a_link_below_a_remark_belongs_to_the_title():
    found = papers(
        "\n\n".join(f"{title}\n  worth a look\n{LINK}{n}"[:-2] + str(n) for n, title in enumerate(TITLES[:3]))
    )
    assert [(one.citation.title, one.remark, one.citation.arxiv) for one in found] == [
        (title, "worth a look", f"3101.0000{n}") for n, title in enumerate(TITLES[:3])
    ]


@pytest.mark.parametrize("heading", ["", "# Moss\n\n"])
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    "layout",
    [
        "{title}\n{abstract}\n{link}",
        "{title}\nIda Sample, Ada Moth\n{link}\n{abstract}",
        "{title}\n{wrapped}",
        "{title}\n\nIda Sample, Ada Moth\n\n{abstract}",
    ],
)
def test_a_title_with_an_abstract_of_one_sentence_is_a_dump(layout, count, heading):
    abstract = (
        "Small cameras on long poles give a cheap and steady count of the moss on steep roofs in any season."
    )
    wrapped = textwrap.fill(abstract, 72)
    written = (
        layout.format(title=one, abstract=abstract, wrapped=wrapped, link=LINK) for one in TITLES[:count]
    )
    found = papers(heading + "\n\n".join(written))
    assert [abstract in " ".join(paper.abstract.split()) for paper in found] == [True] * count


def test_a_name_after_by_is_an_author_if_the_list_is_written_so():
    found = papers("\n".join(f"{title} by Ida Sample" for title in TITLES[3:7]))
    assert [(one.citation.title, families(one)) for one in found] == [
        (one, ["Sample"]) for one in TITLES[3:7]
    ]


@pytest.mark.parametrize(
    "lead",
    [
        "**[MossNet](https://example.org/docs)** from Sample *et al.*: ",
        "**[Big Moss Counter](https://example.org/docs)** (from Toy Lab) released with the paper ",
        "[MossNet](https://example.org/docs) - ",
    ],
)
def test_the_name_of_a_model_is_not_the_title_that_it_introduces(lead):
    (paper,) = papers(f"- {lead}[{TITLES[0]}]({LINK}) (ICML 2031)")
    assert (paper.citation.title, paper.citation.url, paper.citation.year) == (TITLES[0], LINK, 2031)
    assert "Moss" in paper.remark


def test_a_paper_that_a_comment_mentions_does_not_replace_the_title():
    (paper,) = papers(f"- [Counting Moss](https://example.org/m) (ICML 2031) - extends [{TITLES[3]}]({LINK})")
    assert paper.citation.title == "Counting Moss"


@pytest.mark.parametrize(
    ("written", "names", "venue"),
    [
        ("by Sample I, Moth A B. ICML, 2031.", ["Sample", "Moth"], "ICML"),
        ("by Sample I, Moth A. Toy Research, 2031.", ["Sample", "Moth"], "Toy Research"),
        ("(EMNLP2031 WS)", [], "EMNLP Workshop"),
        ("(MOSS@ICLR 2031)", [], "MOSS@ICLR"),
    ],
)
def test_details_after_a_linked_title(written, names, venue):
    (paper,) = papers(f"* [{TITLES[0]}](https://example.org/m.pdf) {written}")
    assert (families(paper), paper.citation.venue, paper.citation.year, paper.remark) == (
        names,
        venue,
        2031,
        "",
    )


def test_a_count_of_citations_is_no_volume():
    cited = "([Citation](https://example.org/c): 4,965)"
    (paper,) = papers(f"* Ida Sample. 2031. [{TITLES[0]}]({LINK}). *Toy Letters*. {cited}")
    assert (paper.citation.container, paper.citation.volume) == ("Toy Letters", "")


def test_contents_with_whole_addresses_and_a_dash_before_an_address_are_left_out():
    contents = "* [Review Papers](https://github.com/toy/moss#review-papers)"
    assert titles(f"# Moss\n\n{contents}\n\n## Review Papers\n\n* {TITLES[0]} - {LINK}") == TITLES[:1]


def test_a_sentence_of_an_email_may_name_several_papers():
    found = papers(
        f"Hi Tom,\n\n- {TITLES[0]} (the one Ada mentioned)\n- {TITLES[3]}\n\n"
        f'If you have time, also read "{TITLES[4]}" ({LINK}), "{TITLES[6]}" and {LINK[:-1]}2 before Friday.'
    )
    assert [(one.citation.title, one.citation.arxiv, one.remark) for one in found] == [
        (TITLES[0], "", "the one Ada mentioned"),
        (TITLES[3], "", ""),
        (TITLES[4], "3101.00001", ""),
        (TITLES[6], "", ""),
        ("", "3101.00002", ""),
    ]


def test_a_long_header_does_not_hide_where_an_email_is_wrapped():
    listed = [f"{title} and the Way That Small Cameras Count the Moss of Old Roofs" for title in TITLES[3:]]
    header = "To: " + ", ".join(f"reader{number}@example.org" for number in range(6))
    assert titles("\n\n".join([header, *(textwrap.fill(title, 72) for title in listed)])) == listed
