"""Curated pages in Markdown, as people write them. Every paper here is invented."""

import io

import pytest

from longlist.formats.input import limits
from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import ReadOptions
from longlist.formats.paper_list.lines import Role
from longlist.formats.paper_list.reader import lines_of
from tests.formats.reading_aids import MOSS, names, notices, paper, papers, read, titles

TITLE = "Counting Moss from Above"
PDF = "https://example.org/moss.pdf"
ARXIV = "https://arxiv.org/abs/3101.00001"
CODE = "https://github.com/example/moss"
FERNS = "- [Ferns on Walls](https://example.org/ferns.pdf)\n"

AWESOME = f"""<h1 align="center">🌿 Awesome Moss</h1>

[![Awesome](https://example.org/badge.svg)](https://example.org) [![arXiv](https://example.org/a.svg)]({ARXIV})

A curated list of papers on moss. It follows our survey [All That Grows on Stones]({ARXIV}).

## News
- [2031/05] [Moss Counted Twice Over Again]({ARXIV}) was accepted.

## Contents
- [Surveys of Moss and Ferns](#surveys)

## Papers
### Surveys [[top]](#contents)

1. **Ferns on Walls: A Survey of Vertical Growth.** Toy Journal 2030.

   *Tom Exampel, Ada Moth* [[pdf](https://example.org/2.pdf)] [[code]({CODE})]

<!-- - [Hidden Moss of the North]({PDF}) -->

### Counting
#### From above
- [{TITLE}](https://example.org/1) (ToyConf 2031) - start here
- Is Lichen All You Need? [paper](https://example.org/3)
  - Builds on [their notes](https://example.org/notes).

## Tools and Libraries
- [Moss Counter for the Command Line]({CODE}) - counts moss

## Courses
- [Moss for Absolute Beginners](https://example.org/slides.pdf), Toy University

## Citation
```bibtex
@article{{survey, title = {{All That Grows on Stones}}, year = 2031}}
```
"""


def lines(text):
    data = text.encode()
    return lines_of(InputFile(io.BytesIO(data), "README.md", len(data)), ReadOptions())


def test_a_page_gives_its_papers_with_their_list_sections_and_remarks():
    found = papers(AWESOME, "README.md")
    assert [(one.citation.title, one.section, one.remark, one.line) for one in found] == [
        ("Ferns on Walls: A Survey of Vertical Growth", "Surveys", "", 16),
        (TITLE, "Counting › From above", "start here", 24),
        (
            "Is Lichen All You Need?",
            "Counting › From above",
            "Builds on their notes. (https://example.org/notes)",
            25,
        ),
    ]
    assert {one.lists for one in found} == {(("Awesome Moss",),)}
    first = found[0].citation
    assert (first.venue, first.year, first.code_url) == ("Toy Journal", 2030, CODE)
    assert names(found[0]) == ["Tom Exampel", "Ada Moth"]


def test_what_is_no_paper_is_shown_as_left_out_and_counted_in_one_notice():
    assert [line.line for line in lines(AWESOME) if line.role is Role.LEFT_OUT] == [3, 5, 8, 11, 29, 32, 35]
    ((_, message),) = notices(AWESOME, "README.md")
    assert "7 lines" in message


@pytest.mark.parametrize("change", [("\n", "\r\n"), ("- [", "* ["), ("\n", "\n    "), ("\n\n", "\n \n\n")])
def test_a_page_gives_the_same_papers_however_it_was_typed(change):
    assert titles(papers(AWESOME.replace(*change))) == titles(papers(AWESOME))


WITH_DETAILS = (
    f"- [ICLR'31] [{TITLE}]({PDF}) by Ida Sample and Ada Moth",
    f"- **[ICLR 2031]** **{TITLE}** [[PDF]]({PDF})<br>Ida Sample, Ada Moth",
    f"- `ICLR31` [{TITLE}][moss] :star: ![](https://example.org/new.svg) _Ida Sample, Ada Moth_"
    f"\n\n[moss]: {PDF}",
    f"1. **{TITLE}.** ICLR, 2031. [paper]({PDF})\n\n    *Sample, Ida and Moth, Ada.*",
    f"**{TITLE}** \\\n*Ida Sample<sup>1</sup>, Ada Moth* \\\nICLR 2031. [[Paper]({PDF})] \\\n4 Oct 2030",
    f"- Ida Sample and Ada Moth. [{TITLE}]({PDF}). In ICLR, 2031.",
    f'- "{TITLE}", Ida Sample, Ada Moth, **ICLR 2031**. [link]({PDF})',
    f"- **{TITLE} (ICLR 2031)** - Ida Sample (Toy University), Ada Moth (Toy Lab) <{PDF}>",
    f"- 2031 | ICLR | {TITLE} | [pdf]({PDF})\n  Ida Sample · Ada Moth",
    f"- [x] {TITLE}\n  - Ida Sample, Ada Moth. ICLR 2031\n  - [Paper]({PDF})",
    f"## Stones\n### {TITLE}\n- **Authors:** Ida Sample, Ada Moth\n- **Venue:** ICLR 2031\n- **Link:** {PDF}",
    f"**{TITLE}**\n\n![](a.png)\n\n- 论文：{PDF}\n- 代码：{CODE}\n- Ida Sample, Ada Moth\n- ICLR 2031",
    f"- {TITLE}. [[pdf]]({PDF})\n  - Sample, Ida and Moth, Ada. *ICLR 2031*",
    f"🔥 **{TITLE}**\n[📄 Paper]({PDF}) | [🎥 A Short Film]({CODE})\nIda Sample, Ada Moth (ICLR 2031)",
    f'**[1]** Sample, Ida, and Ada Moth. "**{TITLE}**." ICLR. 2031. [[pdf]]({PDF}) :star:',
    f"- {TITLE} | Ida Sample, Ada Moth | **[ICLR' 31]** |[`[pdf]`]({PDF})",
    f"## Stones\n### 1. [{TITLE}]({PDF})\nIda Sample, Ada Moth\n\nICLR 2031",
    f"## ICLR 2031\n- [Counting Moss\n  from Above]({PDF}), Ida Sample, Ada Moth",
    f'<ul><li><a href="{PDF}"><b>{TITLE}</b></a><br><i>Ida Sample, Ada Moth</i> (ICLR 2031)</li></ul>',
    f"| Year | Authors | Conference | Paper |\n|-|-|-|-|\n"
    f"| 2031 | Ida Sample, Ada Moth | ICLR | [{TITLE}]({PDF}) |",
    f"## 2031\nPub. | Title | Link | Authors\n-|-|-|-\nICLR | {TITLE} | [pdf]({PDF}) | Ida Sample; Ada Moth",
    f"| Title & Authors | Venue |\n|-|-|\n"
    f"| ![](a.svg)<br>[{TITLE}]({PDF})<br>Ida Sample, Ada Moth | ICLR'31 |",
    f"| ICLR 2031 | [{TITLE}]({PDF}) | Ida Sample, Ada Moth |",
    f"<table>\n<tr><td>Title</td><td>Authors</td><td>Venue</td></tr>\n"
    f"<tr>\n<td><a href='{PDF}'>{TITLE}</a></td>\n\n"
    "<td>Ida Sample, Ada Moth</td><td>ICLR 2031</td></tr></table>",
)


@pytest.mark.parametrize("text", WITH_DETAILS)
def test_a_paper_has_the_same_record_however_it_is_laid_out(text):
    found = paper(text, "README.md")
    cited = found.citation
    assert (cited.title, cited.venue, cited.year, cited.url, found.remark) == (TITLE, "ICLR", 2031, PDF, "")
    assert names(found) == ["Ida Sample", "Ada Moth"]


@pytest.mark.parametrize(
    "title",
    [
        "Moss, Ferns and Lichen",
        "(Un)fair Moss",
        '"Green" Stones Are Not Green',
        "Overview of the Moss Challenge 2031",
        "Stones - A Field Guide",
        "<think> Before You Count",
        r"Moss in $\{a_i^*\}$ and $b^*$ Steps",
        "3D Moss vs. 2D Ferns",
        "Deep Moss",
    ],
)
@pytest.mark.parametrize("form", ["## Stones\n- [{}]({})", "- **{}** [[paper]({})]"])
def test_a_marked_title_stays_whole(title, form):
    assert titles(papers(form.format(title, PDF))) == [title]


def test_italics_and_scripts_inside_a_title_are_kept():
    found = paper(f"- [CO<sub>2</sub> in *Bryum* beds]({PDF})")
    assert found.citation.title == r"CO\textsubscript{2} in \emph{Bryum} beds"


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (
            f"- [{TITLE}]({PDF}): extends their ICML 2030 paper (see part 3).",
            "extends their ICML 2030 paper (see part 3).",
        ),
        (f"- **MossNet** [{TITLE}]({PDF}), ICLR 2031 (Spotlight)", "MossNet; Spotlight"),
        (f"- [{TITLE}]({PDF})\n  > Short and clear.", "Short and clear."),
        (f"- [{TITLE}]({PDF})\n\n  Read it first.\n\n  Then rest.", "Read it first. Then rest."),
        (f"## [{TITLE}]({PDF})\n\nRead it first.", "Read it first."),
        (f"| Notes | Paper |\n|-|-|\n| read it first | [{TITLE}]({PDF}) |", "read it first"),
        (f"| Paper |\n|-|\n| [{TITLE}]({PDF}) | a cell too many |", "a cell too many"),
    ],
)
def test_a_comment_beside_a_paper_is_its_remark(text, remark):
    found = paper(text)
    assert (found.citation.title, found.remark, found.abstract, found.note) == (TITLE, remark, "", "")


def test_each_link_goes_to_its_field_and_one_in_a_remark_identifies_nothing():
    text = f"- [{TITLE}]({PDF}) [[code]]({CODE}) [[slides]](https://example.org/s.pdf), as [later]({ARXIV})"
    cited = paper(text).citation
    assert (cited.url, cited.pdf_url, cited.code_url, cited.arxiv) == (PDF, "", CODE, "")
    assert cited.others()["links"].split() == ["https://example.org/s.pdf", ARXIV]


def test_a_link_that_may_not_be_opened_is_not_kept():
    assert paper(
        f"- **{TITLE}** [paper](papers/moss.pdf) <a href='javascript:x()'>code</a>"
    ).citation.values() == {"title": TITLE}


@pytest.mark.parametrize(
    "text",
    [
        f"- [MossNet]({ARXIV})",
        f"| Model | Paper |\n|-|-|\n| MossNet | [link]({ARXIV}) |",
        f"## Stones\n- [Sample et al., 2031]({ARXIV}) - MossNet",
    ],
)
def test_a_name_on_a_link_is_not_taken_for_the_title(text):
    found = paper(text)
    assert (found.citation.title, found.citation.arxiv, found.remark) == ("", "3101.00001", "MossNet")


def test_bold_lines_and_outer_items_are_sections_too():
    text = f"**Stones**\n\n- Big\n  - [{TITLE}]({PDF})\n{FERNS}\n**Walls**\n\n- [Moss on Tall Walls]({ARXIV})"
    assert [one.section for one in papers(text)] == ["Stones › Big", "Stones", "Walls"]


def test_one_of_several_equal_headings_is_not_the_name():
    found = papers(f"# Week 1\n- [{TITLE}]({PDF})\n# Week 2\n{FERNS}", "course.md")
    assert [one.section for one in found] == ["Week 1", "Week 2"]


def test_a_paragraph_may_hold_a_paper_on_each_line():
    text = f"[{TITLE}]({PDF}) (ICML 2031)<br>\n[Ferns on Tall Walls]({ARXIV})<br>\nIda Sample, Ada Moth"
    assert [(one.citation.title, len(names(one)), one.line) for one in papers(text)] == [
        (TITLE, 0, 1),
        ("Ferns on Tall Walls", 2, 2),
    ]


@pytest.mark.parametrize("joint", ["\n", "\n\n", "\n- "])
def test_bare_titles_below_headings_are_papers(joint):
    wanted = [TITLE, "Ferns on Walls: A Survey", "Is Lichen All You Need?"]
    found = papers("# Moss\n\n## Week 1\n" + "".join(joint + title for title in wanted))
    assert [(one.citation.title, one.section) for one in found] == [(title, "Week 1") for title in wanted]


def test_the_digits_of_an_arxiv_id_are_no_year():
    found = paper(f"- **{TITLE}** arXiv preprint arXiv:3101.00085 (2031). [pdf]({PDF})")
    assert found.citation.year == 2031


def test_two_titles_in_one_item_are_two_papers_but_a_row_of_names_is_none():
    text = f"- [{TITLE}]({PDF}) (2030) and [Ferns on Tall Walls]({ARXIV}): both are good\n"
    text += f"- **Benchmarks**: [MossSet]({ARXIV}), [FernSet](https://arxiv.org/abs/3101.00002)"
    assert [(one.citation.title, one.citation.year, one.remark) for one in papers(text)] == [
        (TITLE, 2030, ""),
        ("Ferns on Tall Walls", None, "both are good"),
    ]


def test_a_comment_that_is_indented_too_little_is_no_paper():
    found = paper(f" - [{TITLE}]({PDF})\n  - explains how the stones were chosen")
    assert found.remark == "explains how the stones were chosen"


def test_a_folded_abstract_is_the_abstract():
    fold = f"<details>\n<summary><b>Abstract</b></summary>\n{MOSS}\n</details>"
    found = paper(f"## Stones\n### {TITLE}\n**Authors**: Ida Sample\n{fold}\n\n[Paper]({PDF})")
    assert (found.citation.title, found.abstract, found.citation.url) == (TITLE, MOSS, PDF)


def test_a_short_linked_title_is_not_taken_for_the_author_of_the_paper_above():
    text = f"[{TITLE}]({PDF}), ICLR 2031\n\n[Green Stone Gardens]({ARXIV}), ICML 2031"
    assert titles(papers(text)) == [TITLE, "Green Stone Gardens"]


def test_a_description_above_a_link_is_its_remark():
    about = "MossNet is a new way to count the moss that grows on stones, and it is fast."
    found = paper(f"# News of moss\n1. {about}\n   - {ARXIV}")
    assert (found.citation.title, found.citation.url, found.remark) == ("", ARXIV, about)


@pytest.mark.parametrize(
    "text",
    [
        "| Model | Score | Venue |\n|-|-|-|\n| MossNet | 58.5 | ICLR'31 |",
        "ICLR 2031 workshop on [Counting Stones Together](https://example.org/w).",
        "Contributed by Ida Sample, Tom Exampel and Ada Moth.",
        "- [Counting Moss for Beginners](https://www.youtube.com/watch?v=x) by Ida Sample and Ada Moth",
    ],
)
def test_scores_events_credits_and_videos_are_no_papers(text):
    assert titles(papers(f"# Moss\n\n{text}\n\n## Walls\n{FERNS}")) == ["Ferns on Walls"]


def test_a_paper_among_the_tools_is_still_a_paper():
    text = f"{FERNS}## Software\n- [{TITLE}]({ARXIV})\n- [MossKit]({CODE}) - counts moss [[paper]]({ARXIV})"
    assert titles(papers(text)) == ["Ferns on Walls", TITLE]


def test_a_table_keeps_its_other_columns_and_goes_on_after_a_blank_line():
    text = (
        f"| Lab | Title | Abstract |\n|-|-|-|\n| Toy | {TITLE} | We count. |\n\n| Fen | A \\| B | We climb. |"
    )
    assert [(one.citation.title, one.abstract, one.citation.others()) for one in papers(text)] == [
        (TITLE, "We count.", {"Lab": "Toy"}),
        ("A | B", "We climb.", {"Lab": "Fen"}),
    ]
    assert notices(text) == []


def test_a_list_nested_too_deeply_is_refused_with_its_line():
    text = "".join("  " * depth + FERNS for depth in range(limits.LIST_NESTING + 1))
    assert read(text) == ([], [(limits.LIST_NESTING + 1, limits.LIST_TOO_DEEP)])


def test_a_list_that_is_too_long_is_read_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "LIST_LINES", 3)
    found, problems = read(FERNS * 5)
    assert (len(found), problems) == (3, [(4, limits.LIST_TOO_LONG)])
