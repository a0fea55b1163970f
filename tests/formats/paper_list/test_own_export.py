"""Longlist's Markdown export comes back as the list that it was."""

from itertools import product

import pytest

from longlist.formats.fields.export_marks import GUESS
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.library.importing import importer
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.text.description import description
from longlist.text.fingerprint import fingerprint
from longlist.text.plain import to_plain
from tests.formats import invented
from tests.formats.reading_aids import MOSS, names, papers


def back(contents, options=invented.EVERYTHING):
    return papers(write(contents, ExportFormat.MARKDOWN, options).text, "list.md")


@pytest.mark.parametrize(("abstracts", "notes", "tags"), list(product([True, False], repeat=3)))
def test_a_list_comes_back_with_any_options(abstracts, notes, tags):
    contents = invented.syllabus()
    first, second = found = back(contents, ExportOptions(abstracts, notes, tags))
    assert [(one.lists, one.section, one.remark, one.key, one.abstract) for one in found] == [
        (
            (("Moss reading group",),),
            section.name,
            item.remark,
            item.paper.key,
            item.paper.abstract * abstracts,
        )
        for section, item in contents.items()
    ]
    cited = first.citation
    assert (cited.title, cited.url) == ("Moss Grows on n Stones", "https://example.org/top_k")
    assert (cited.venue, cited.year, cited.decision) == ("ToyConf", 2031, Decision.ORAL)
    assert names(first) == ["Ida Sample", "Tom Fern"]
    assert first.tags == ("safety",) * tags
    assert first.note == "See [[moss]] and $x_i$\n\n> there are many\n\nHow many?" * notes
    stand_in = ("", "") if abstracts else ("FernNet: a network of fronds", GUESS)
    assert (second.citation.title, second.citation.citation_note) == stand_in


def test_a_stand_in_that_came_back_without_its_abstract_is_still_exported_as_a_guess():
    (found,) = back(invented.listed(invented.guessed()), ExportOptions(abstracts=False))
    again = invented.paper(**found.citation.values())
    assert "title is a guess" in invented.text_of(ExportFormat.MARKDOWN, again)


@pytest.mark.parametrize(
    "values",
    [
        {
            "authors": (Author("Sample", "Ida"), Author("Moth", "Ada")),
            "container": "Toy Letters",
            "volume": "12",
        },
        {"url": "https://example.org/moss"},
        {"doi": "10.5555/toy.1"},
    ],
)
def test_the_description_of_a_work_without_a_title_does_not_become_its_title(values):
    untitled = invented.paper(title=description(Citation(**values)), title_is_guess=True, **values)
    assert back(invented.listed(untitled))[0].citation.title == ""


def test_headings_and_lists_in_a_note_or_the_description_are_no_sections_or_papers():
    note = "## Thoughts\n\n- [Ferns on Walls](https://example.org/f.pdf)\n\n\n### More\n\n    code"
    sections = (
        Section("", (ExportedPaper(invented.accepted(1, note=note)),)),
        Section("Empty"),
        Section("Last", (ExportedPaper(invented.accepted(2)),)),
    )
    found = back(Contents("Moss", sections, f"## About\n\n{MOSS}"))
    assert [(one.section, one.note) for one in found] == [("", note), ("Last", "")]


def test_awkward_text_comes_back_as_it_was_shown():
    contents = invented.hostile_contents()
    for found, (section, item) in zip(back(contents), contents.items(), strict=True):
        assert found.key == item.paper.key
        assert fingerprint(found.abstract) == fingerprint(item.paper.abstract)
        assert found.section == found.remark == " ".join(section.name.strip("\0\x1b").split())


@pytest.mark.parametrize(
    "text",
    [
        r"$a_i^* < b$ and \textbf{bold} CO\textsubscript{2}",
        "A* [x](y) #1 `q` 5$ a|b <think>",
        "One.\n\n- Two.",
    ],
)
def test_markup_reads_the_same_afterwards(text):
    (found,) = back(invented.listed(invented.paper(key="a`b", title=text, abstract=text)))
    assert to_plain(found.abstract) == to_plain(text)
    assert to_plain(found.citation.title).split() == to_plain(text).split()
    assert found.key == "a`b"


def test_spaces_that_became_unbreakable_lose_no_paper():
    text = write(invented.syllabus(), ExportFormat.MARKDOWN).text.replace(" ", "\xa0")
    assert [(one.section, one.remark) for one in papers(text)] == [
        ("Week 1: stones", "Ida presents"),
        ("Week 2: fronds", ""),
    ]


def test_a_submission_does_not_come_back_as_accepted():
    (found,) = back(invented.listed(invented.accepted(decision=Decision.WITHDRAWN)))
    assert (found.citation.venue_and_year, found.citation.decision) == ("ToyConf 2031", Decision.WITHDRAWN)


def test_an_export_without_abstracts_doubles_no_paper_of_its_own_library(library, tmp_path):
    dump, exported = tmp_path / "dump.txt", tmp_path / "list.md"
    dump.write_text(f"ToyConf 2031 Papers\n\n{MOSS}", "utf-8")
    importer.import_files(library, [dump])
    before = browsing.paper(library, 1)
    text = invented.text_of(ExportFormat.MARKDOWN, before, options=ExportOptions(abstracts=False))
    exported.write_text(text, "utf-8")
    report = importer.import_files(library, [exported])
    after = browsing.paper(library, 1)
    assert (report.read, report.added) == (1, 0)
    assert (after.citation, after.key, after.title_is_guess) == (before.citation, before.key, True)


def test_the_description_comes_back_and_does_not_replace_a_later_one(library, tmp_path):
    about = "For **Tuesdays**.\n\n- Bring a lens."
    contents = Contents("Moss", (Section("", (ExportedPaper(invented.accepted()),)),), about)
    exported = tmp_path / "list.md"
    exported.write_text(write(contents, ExportFormat.MARKDOWN).text, "utf-8")
    (made,) = importer.import_files(library, [exported]).lists
    assert reading_lists.load(library, made).description == about
    reading_lists.describe(library, made, "Mine")
    importer.import_files(library, [exported])
    assert reading_lists.load(library, made).description == "Mine"
