"""Markdown in a dump, a table or a bibliography does not make it a list of papers."""

import io
from itertools import product

import pytest

from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import ReadOptions
from longlist.formats.reading import format_of
from longlist.formats.registry import ImportFormat
from tests.formats.reading_aids import ABSTRACTS, MOSS

TITLES = ("Counting Moss from Above", "Ferns Unroll in a Spiral", "Small Scans of Old Lichen")
LINKED = [f"[{title}](https://arxiv.org/abs/3101.0000{number})" for number, title in enumerate(TITLES)]
LAYOUTS = (
    "{abstract}",
    "- {abstract}",
    "{number}. {abstract} Code is [here](https://example.org/code).",
    "## {title}\n{abstract}",
    "### {number}. {title}\n\n*Ida Sample, Ada Moth*\n\n{abstract}",
    "**{title}**\nIda Sample, Ada Moth\n{abstract}",
    "{number}. **{title}**\n\n   {abstract}",
    "{number}. **{title}** {abstract}",
    "## {linked}\n\n{abstract}",
    "- {linked}\n  {abstract}",
    "{linked}\n\n> {abstract}",
    "**Title**: {title}\n\n**URL**: https://example.org/{number}.pdf\n\n**Abstract**: {abstract}\n\n---",
    "## {title}\n\n{abstract}\n\nWe give:\n- a **new** way to count the moss\n- a proof that it works",
    "## {title}\n\nIda Sample, Ada Moth\n\nWe count the moss on stones.",
    "{abstract}\n\n- **New** Counts of Old Moss\n- Proofs That the Counts Hold\n- A Survey of Old Gardens",
    "The **moss** on stone {number} is counted in [a new and quick way](https://example.org/a.pdf).",
    "**{title}**\nWe count the moss on stones.",
)


def format_for(text, name="file.md"):
    data = text.encode()
    return format_of(InputFile(io.BytesIO(data), name, len(data)), ReadOptions())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_dump_in_markdown_is_still_a_dump(layout):
    entries = [
        layout.format(number=number, title=title, linked=linked, abstract=abstract)
        for number, (title, linked, abstract) in enumerate(zip(TITLES, LINKED, ABSTRACTS, strict=True), 1)
    ]
    for heading, count in product(["", "# ICLR 2031 Papers\n\n"], [1, 2, 3]):
        assert format_for(heading + "\n\n".join(entries[:count])) is ImportFormat.DUMP, (heading, count)


def test_one_short_abstract_that_reads_like_a_reference_does_not_make_a_list():
    short = ("We count the moss.", "Ferns unroll in spirals.", "Old Lichen Scans (Sample, 2031) are large.")
    text = "\n\n".join(f"**{title}**\n\n{abstract}" for title, abstract in zip(TITLES, short, strict=True))
    assert format_for(text) is ImportFormat.DUMP


def test_links_to_papers_below_bare_abstracts_do_not_hide_the_abstracts():
    text = "\n\n".join(ABSTRACTS) + "".join(f"\n- {link}" for link in LINKED[:2])
    assert format_for(text) is ImportFormat.DUMP


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("title,year\n" + "".join(f"{link},2031\n" for link in LINKED), ImportFormat.TABLE),
        ("title\tyear\n" + "".join(f"{link}\t2031\n" for link in LINKED), ImportFormat.TABLE),
        ("title|year\n" + "".join(f"**{title}**|2031\n" for title in TITLES), ImportFormat.TABLE),
        ('title,note\n\nMoss,"See\n' + "".join(f"- {link}\n" for link in LINKED) + '"\n', ImportFormat.TABLE),
        (
            "".join(f"## {link}\n```\n@misc{{k, title={{Moss}}}}\n```\n" for link in LINKED),
            ImportFormat.BIBTEX,
        ),
        (
            "% mine\n\n@misc{k, comment = {\n" + "".join(f"- {link}\n" for link in LINKED) + "}}",
            ImportFormat.BIBTEX,
        ),
        (
            "TY  - JOUR\nTI  - Moss\nN1  - See\n" + "".join(f"- {link}\n" for link in LINKED) + "ER  -",
            ImportFormat.RIS,
        ),
    ],
)
def test_markdown_inside_another_format_changes_nothing(text, format):
    assert format_for(text, "download") is format


def test_an_introduction_and_a_bibtex_entry_do_not_hide_a_page():
    text = f"# Moss\n\n{MOSS}\n\n```\n@misc{{k, title={{Ours}}}}\n```\n" + "".join(
        f"\n- {one}" for one in LINKED
    )
    assert format_for(text) is ImportFormat.PAPER_LIST


SENTENCES = (
    "Small cameras on long poles, such as MossCam and FernCam, have emerged as alternatives to ladders.",
    "Most modern surveys of stones use a ruler for measuring lichen, but it wears out in wet weather.",
    "Watering schedules iteratively produce taller and taller ferns even after reaching the top of the wall.",
)


@pytest.mark.parametrize("heading", ["", "ICLR 2031 Papers\n\n"])
@pytest.mark.parametrize(
    "layout", ["{0}. {2}", "{1}\nIda Sample, Ada Moth\nhttps://arxiv.org/abs/3101.0000{0}\n{3}"]
)
def test_paragraphs_that_are_sentences_of_prose_are_a_dump(layout, heading):
    entries = (
        layout.format(number, title, sentence, sentence.lower())
        for number, (title, sentence) in enumerate(zip(TITLES, SENTENCES, strict=True), 1)
    )
    assert format_for(heading + "\n\n".join(entries), "a.txt") is ImportFormat.DUMP


@pytest.mark.parametrize("joint", ["\n", "\n\n"])
def test_titles_with_full_stops_below_a_dumps_heading_are_a_list(joint):
    text = "ICLR 2031 Papers\n\n" + joint.join(f"- {title.capitalize()} in the rain." for title in TITLES)
    assert format_for(text, "a.txt") is ImportFormat.PAPER_LIST


@pytest.mark.parametrize(
    ("name", "label", "format"),
    [
        ("Awesome Moss", "", ImportFormat.PAPER_LIST),
        ("Awesome Moss", "Abstract: ", ImportFormat.DUMP),
        ("ICLR 2031 Papers", "", ImportFormat.DUMP),
    ],
)
def test_paragraphs_below_linked_titles_in_sections_are_comments(name, label, format):
    entries = [f"{link}\n\n{label}{text}\n\n" for link, text in zip(LINKED, ABSTRACTS, strict=True)]
    assert format_for(f"# {name}\n## Stones\n{entries[0]}{entries[1]}## Walls\n{entries[2]}") is format


@pytest.mark.parametrize(
    "layout",
    ["{0} See {1}.", "**Moss** is green. {0} It follows {1}", "**MossNet Counts Moss** is new. {0} {1}"],
)
def test_links_and_bold_words_inside_abstracts_do_not_make_a_page(layout):
    text = "\n\n".join(map(layout.format, ABSTRACTS, LINKED))
    assert format_for(f"# Moss\n## Stones\n{text}\n## Walls\n{text}") is ImportFormat.DUMP


def test_a_link_below_a_short_abstract_does_not_make_a_list():
    text = "".join(
        f"**{title}**\n\n{sentence}\n\nhttps://arxiv.org/abs/3101.00001\n\n"
        for title, sentence in zip(TITLES, SENTENCES, strict=True)
    )
    assert format_for(text) is ImportFormat.DUMP
