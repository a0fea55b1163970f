"""Where a page puts its titles, and what its sure items teach about the others. Every paper is invented."""

import pytest

from tests.formats.paper_list.test_markdown_pages import ARXIV, PDF, TITLE, lines
from tests.formats.reading_aids import names, paper, papers, titles

OTHERS = ["Ferns on Tall Walls", "Sorting Stones Without Labels", "Weighing Clouds from Below"]
LINKED = "".join(f"- [{title}]({PDF})\n" for title in OTHERS)
FIRST = "".join(f"- {title}, ICML 2031 [[pdf]({PDF})]\n" for title in OTHERS)


def doubted(text):
    return [line.record.citation.title for line in lines(text) if line.doubt]


@pytest.mark.parametrize(
    "text",
    [
        f"- [[ICLR]({PDF})] {TITLE}. [__`cls.`__ __`seg.`__] :star:",
        f"- {TITLE}. [Sample, Moth (2031)]({PDF}).",
        f"- **《{TITLE}》** [pdf]({PDF})",
        f"- {TITLE} [[arXiv on 27 Jan 2031]]({PDF})",
        f"- {TITLE}, Toy Networks 2031 [[toydl](https://example.org/1),[pdf]({PDF})]",
        f"## Stones\n- {TITLE} [[Paper]] ({PDF})",
        f"- `MossNet` {TITLE} `ICLR 2031` `counting` [paper]({PDF})",
        f"- {TITLE} **Ida Sample, Ada Moth** [paper]({PDF})",
        f"- [2031 (Toylab) (KDD) [MossNet] {TITLE}]({PDF})",
        f"- [Sample I, Moth A. {TITLE}. Toy Lett. 2031;3:1-9.]({PDF})",
        f"- [{TITLE} - Sample et al., 2031]({PDF})",
        f"- [{TITLE}, ICLR 2031]({PDF})",
        f"- **Sample I**, Moth A (2031) {TITLE}. *Toy Lett* 3: 1-9. [pdf]({PDF})",
        f"- [MossKit](https://example.org/kit)\n  paper: [{TITLE}]({PDF})",
        f"[1] Sample, I., & Moth, A.\n(2031, May). [Counting Moss\nfrom Above]({PDF}). In Toy Letters.",
        f"**{TITLE}**\nIda Sample, Ada Moth\n[Toy Reviews in Botany 20, 681-697 (2031)]({PDF})",
    ],
)
def test_tags_and_details_are_no_part_of_the_title(text):
    found = paper(text, "README.md").citation
    assert (found.title, found.url) == (TITLE, PDF)


@pytest.mark.parametrize("title", ["Counting Moss with `grep`", "What Ferns Know of [MASK]"])
def test_code_or_brackets_that_finish_a_title_stay_in_it(title):
    assert titles(papers(f"- {title} [paper]({PDF})")) == [title.replace("`", "")]


@pytest.mark.parametrize("title", ["In Search of Moss", "The Moss Thesis Revisited", "Moss in 3(2) Steps"])
def test_a_title_is_not_taken_for_the_place_where_a_paper_appeared(title):
    assert titles(papers(f"{LINKED}- [{title}]({PDF})\n- {title} [pdf]({ARXIV})")) == [*OTHERS, title, title]


@pytest.mark.parametrize("indent", [" ", "  "])
def test_a_reference_below_a_nickname_and_its_link_gives_the_title(indent):
    found = paper(f"* MossNet [[Paper]]({PDF})\n{indent}* I. Sample, A. Moth, {TITLE}, ICLR, 2031.")
    assert (found.citation.title, found.citation.url, found.remark) == (TITLE, PDF, "MossNet")
    assert names(found) == ["I. Sample", "A. Moth"]


@pytest.mark.parametrize("title", ["Fast Moss", "Time, Clocks, and the Growth of Moss", "Moss vs. Ferns"])
def test_where_titles_come_first_one_that_looks_like_names_is_a_title(title):
    found = papers(f"{FIRST}- {title}, Toy Computing 2030 [[pdf]({PDF})]")[-1].citation
    assert (found.title, found.authors, found.year) == (title, (), 2030)


@pytest.mark.parametrize(
    "item", [f"Ida Sample and Ada Moth. {TITLE}. ICLR 2031.", f'**MossNet**: "{TITLE}", ICLR 2031']
)
def test_a_title_that_is_plainly_elsewhere_is_not_moved_to_the_usual_place(item):
    assert titles(papers(f"{FIRST}- {item} [[pdf]({PDF})]")) == [*OTHERS, TITLE]


@pytest.mark.parametrize("title", ["Fast Moss", "Sorting Stones by Lamp Light"])
@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_title_before_a_venue_is_no_name(title, space):
    assert titles(papers(f"- {TITLE} [pdf]({PDF})\n-{space}{title}, ICLR 2031 [pdf]({PDF})")) == [
        TITLE,
        title,
    ]


def test_where_titles_are_linked_the_words_before_a_short_one_are_its_remark():
    found = papers(f"{LINKED}- A review in Toy Letters [What is moss?]({ARXIV})")[-1]
    assert (found.citation.title, found.remark) == ("What is moss?", "A review in Toy Letters")


def test_a_title_with_leftovers_or_in_an_unusual_place_is_doubtful():
    unclean, unusual = "Counting Moss 12:1-9", "Some More Things to Count"
    assert doubted(f"{LINKED}- [{unclean}]({PDF})\n- {unusual}") == [unclean, unusual]
    assert doubted(f"{LINKED}- {TITLE} [pdf]({PDF})") == []


def test_titles_that_link_to_the_owners_notes_are_papers():
    items = "".join(f"* [{title}](notes/{at}.md)\n" for at, title in enumerate(OTHERS))
    assert titles(papers(f"# Moss\nShows how the ways of counting moss are related.\n\n{items}")) == OTHERS


@pytest.mark.parametrize(
    "prose",
    [
        f"The [Sample (2031)]({ARXIV}) data set has become the usual one.",
        f"(from Ida Sample, Ada Moth, Tom Exampel, {TITLE}, ICLR, 2031.)",
        "Key: acmdl = [ACM Digital Library](https://dl.acm.org)",
    ],
)
def test_a_sentence_or_a_credit_that_cites_is_no_paper(prose):
    assert titles(papers(f"# Moss\n\n{prose}\n\n{LINKED}")) == OTHERS


def test_a_tool_above_its_paper_is_no_section():
    text = f"## Stones\n- `mosskit` - counts the moss on a wall or a roof\n  - [{TITLE}]({PDF})\n## Walls\n"
    assert papers(text + LINKED)[0].section == "Stones"


def test_the_references_of_restructuredtext_lose_their_marks():
    text = "\n\n".join(f'.. [{at}] : I. Sample, "{one}," Toy Letters, 2031.' for at, one in enumerate(OTHERS))
    assert titles(papers(text)) == OTHERS


@pytest.mark.parametrize(
    ("details", "families", "place", "volume"),
    [
        ("(Sample, 2031)", ["Sample"], "", ""),
        ("(Sample & Moth 2031)", ["Sample", "Moth"], "", ""),
        ("- Toy Computing 2031", [], "Toy Computing", ""),
        ("- Ida Sample and Ada Moth, Toy Letters 12(3), 1-9, 2031", ["Sample", "Moth"], "Toy Letters", "12"),
    ],
)
@pytest.mark.parametrize("title", [TITLE, f"[{TITLE}]({PDF})"])
def test_details_are_read_alike_with_and_without_markup(title, details, families, place, volume):
    found = papers(f"- {title} {details}\n- {OTHERS[0]}")[0]
    cited = found.citation
    assert (cited.title, cited.year, cited.volume, found.remark) == (TITLE, 2031, volume, "")
    assert ([one.family for one in cited.authors], cited.venue or cited.container) == (families, place)


@pytest.mark.parametrize(
    ("header", "remark", "note"), [("Notes", "Weak", ""), ("My notes", "", "Weak"), ("Private", "", "Weak")]
)
def test_notes_on_a_page_are_remarks_unless_their_header_calls_them_private(header, remark, note):
    found = paper(f"| Paper | {header} |\n|-|-|\n| [{TITLE}]({PDF}) | Weak |")
    assert (found.remark, found.note) == (remark, note)


@pytest.mark.parametrize("name", [f"[MossNet]({ARXIV}):", f"[MossNet:]({ARXIV})"])
def test_a_link_may_cover_only_the_name_that_opens_a_title(name):
    found = paper(f"- {name} {TITLE} | ICLR 2031").citation
    assert (found.title, found.venue, found.url) == (f"MossNet: {TITLE}", "ICLR", ARXIV)
    assert paper(f"- {name} Counts the moss, and does so quickly.").citation.title == ""


def test_a_labelled_line_does_not_continue_the_title_above():
    text = "".join(f"**{one}**\n\n- intro: ICLR 2031\n- arxiv: <{ARXIV}>\n\n" for one in OTHERS)
    assert titles(papers(text)) == OTHERS


@pytest.mark.parametrize(
    "written",
    [
        "Faster Pebble Counts (2031), I. Sample et al.",
        ".. [#Sample2031Faster] Sample, I. and Moth, A., 2031, August. Faster Pebble Counts. In Toy Data.",
    ],
)
def test_an_initial_or_a_month_is_no_title(written):
    found = papers(f"{written}\n\n{TITLE} (ICLR 2031)")[0].citation
    assert (found.title, found.year) == ("Faster Pebble Counts", 2031)


@pytest.mark.parametrize("title", [TITLE, "Fast Moss"])
@pytest.mark.parametrize(
    ("below", "remark"),
    [
        (f"- intro: Toy University & Moss Labs\n- keywords: walls\n- arxiv: <{ARXIV}>", "keywords: walls"),
        (f"It counts the moss from a kite. That is quick.\n\n[[paper]({ARXIV})]", "That is quick."),
    ],
)
def test_a_description_may_stand_between_a_bold_title_and_its_link(title, below, remark):
    found = papers(f"## Stones\n{LINKED}\n## Walls\n\n**{title}**\n\n{below}")[3:]
    assert [(one.citation.title, one.citation.url) for one in found] == [(title, ARXIV)]
    assert found[0].remark.endswith(remark)


def test_a_bold_heading_does_not_take_the_link_of_a_paper_below_it():
    found = papers(f"{LINKED}\n**Tall Walls**\n\n- {TITLE}\n- [paper]({ARXIV})")
    assert "Tall Walls" not in titles(found)


@pytest.mark.parametrize(
    "talk",
    [
        f"- [{TITLE}](https://example.org/talks/moss.pdf) by Ida Sample",
        f"- [{TITLE}](https://example.org/moss_slides.pdf), Ida Sample and Ada Moth",
        f"- [{TITLE}]({PDF}) (slides) by Ida Sample",
        f"- Talk: [{TITLE}]({PDF}), Ida Sample, ICML 2031",
        f"## Invited talks\n- [{TITLE}]({PDF}), Ida Sample, ICML 2031",
    ],
)
def test_slides_and_talks_are_no_papers(talk):
    assert titles(papers(f"## Stones\n{LINKED}{talk}")) == OTHERS


@pytest.mark.parametrize(
    "item",
    [
        f"[{TITLE}]({PDF}) [[slides](https://example.org/talks/moss.pdf)]",
        f"[{TITLE}]({ARXIV}) (talk)",
        f"[{TITLE}]({PDF}), ICML 2031 (talk)",
        f"[Video: A New Way to Count Moss]({PDF})",
    ],
)
def test_a_paper_may_have_slides_or_a_talk(item):
    assert len(papers(f"{LINKED}- {item}")) == 4


@pytest.mark.parametrize("words", ["MossNet", "and Ferns on Walls", "Proposes a way to count moss"])
@pytest.mark.parametrize("layout", ["{}\n- {} [pdf]({})", "{}\n| Method | Link |\n|-|-|\n| {} | [pdf]({}) |"])
def test_what_is_no_title_is_doubted_or_left_for_the_link_to_complete(words, layout):
    assert doubted(layout.format(LINKED, words, PDF)) == [words]
    found = papers(layout.format(LINKED, words, ARXIV))[-1]
    assert (found.citation.title, found.citation.arxiv, found.remark) == ("", "3101.00001", words)


@pytest.mark.parametrize(
    "title", ["We Need More Moss", "Moss, Ferns and Lichen", "on counting moss", "1000 Ferns on a Wall"]
)
def test_an_unusual_title_is_kept_without_a_doubt(title):
    text = f"{LINKED}- [{title}]({ARXIV})"
    assert (titles(papers(text))[-1], doubted(text)) == (title, [])


@pytest.mark.parametrize("words", ["Ida Sample, Ada Moth", "Ida Sample, Ada Moth: Counting moss by foot"])
def test_names_in_the_place_of_a_title_are_doubted(words):
    assert doubted(f"{LINKED}- [{words}]({PDF})") == [words]


def test_the_escaped_spaces_of_restructuredtext_do_not_join_a_title_to_its_journal():
    assert titles(papers(rf"- Sample, I., 2031. {TITLE}.\ *Toy Letters*\ , 17(1), pp.24-47.")) == [TITLE]


@pytest.mark.parametrize(
    "between", [" counts it all from a kite. ", "\n  - It is counted from a kite.\n  - "]
)
def test_an_item_may_describe_its_bold_title_before_the_link(between):
    found = paper(f"- **{TITLE}**{between}[paper]({ARXIV})")
    assert (found.citation.title, found.citation.url) == (TITLE, ARXIV)
    assert found.remark.endswith("from a kite.")
