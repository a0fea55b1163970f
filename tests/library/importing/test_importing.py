"""What counts as the same paper on import, and what a file must not be taken for. All papers are invented."""

import operator

import pytest

from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.duplicates import pairs
from longlist.library.exporting import exporter
from longlist.library.importing import importer, reading_ahead
from longlist.library.organising import history, marking, tagging
from longlist.library.searching import browsing, queries
from longlist.model.export import Selection
from longlist.model.work_type import WorkType
from tests.invented import add, record
from tests.library.duplicates.test_pairs import TEXT


def papers(library):
    return browsing.load(library, queries.search(library, "").ids)


def test_a_repeat_is_known_whatever_its_spacing_case_and_markup_and_keeps_both_sources(library):
    variant = TEXT.upper().replace(" ", "  ").replace("MOSS", r"\emph{Moss}").replace("LENS", "**lens**")
    assert add(library, TEXT, file="a.txt") == add(library, variant, file="b.txt")
    assert [source.file for source in browsing.context(library, 1).sources] == ["a.txt", "b.txt"]
    assert browsing.paper(library, 1).abstract == TEXT


def test_importing_again_does_not_bring_back_what_the_user_removed(library):
    tagged = record("Moss", TEXT, tags=("old",))
    tagging.remove(library, "old", add(library, tagged))
    add(library, tagged)
    assert browsing.paper(library, 1).tags == ()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"authors": ["Li Wang"]}, {"authors": ["Bo Wang"]}),
        ({"title": "Learning C++"}, {"title": "Learning C#"}),
        ({"subtitle": "Sorting"}, {"subtitle": "Graphs"}),
        ({"url": "https://example.org/a"}, {"url": "https://example.org/b"}),
        ({"abstract": "Rainfall measured daily."}, {"abstract": "Prices of fish in harbours."}),
        ({"pages": "1-2"}, {"pages": "9-10"}),
    ],
)
def test_works_that_only_share_a_title_stay_two(library, first, second):
    common = {"title": "Editorial", "authors": ["Ida Sample"], "year": 2031}
    assert add(library, record(**common | first), record(**common | second)) == [1, 2]
    assert all(pair.doubt for pair in pairs.scan(library))


def test_initials_are_the_same_author(library):
    assert add(
        library, *(record("Moss", authors=[name], year=2031) for name in ("Ida B. Sample", "IB Sample"))
    ) == [1, 1]


@pytest.mark.parametrize("line", ["Oral Session", "Hall Three", "Anonymous Authors", "Sparse Autoencoders"])
def test_a_caption_under_a_title_is_no_author(library, line):
    importer.import_text(library, f"Moss Is Enough\n{line}\n{TEXT}")
    assert [(paper.citation.title, paper.citation.authors) for paper in papers(library)] == [
        ("Moss Is Enough", ())
    ]


def test_a_title_that_names_a_conference_is_no_heading(library):
    importer.import_text(library, f"ICLR 2031 Papers\n\nThe NeurIPS 2021 Moss Experiment\n{TEXT}")
    citation = papers(library)[0].citation
    assert (citation.title, citation.venue) == ("The NeurIPS 2021 Moss Experiment", "ICLR")


def test_the_date_above_a_table_is_no_edition(library):
    importer.import_text(library, "Exported: 2031-01-05\ntitle,abstract\nMoss,It grows.\n")
    assert [(paper.citation.venue, paper.citation.year) for paper in papers(library)] == [("", None)]


def test_ris_with_trailing_initials_counters_and_numeric_keys(library, cli):
    first = "TY  - JOUR\nID  - 2\nTI  - First\nAU  - Sample IA\nAB  - It grows.\n\nRecord 2 of 2\n"
    importer.import_text(library, f"{first}TY  - JOUR\nID  - 1\nTI  - Second\n")
    paper = browsing.paper(library, 1)
    assert (paper.citation.authors[0].family, paper.abstract) == ("Sample", "It grows.")
    assert "key:2" in cli("show", 2).err and cli("show", "key:2", "--json").json["title"] == "First"


def test_an_archive_is_not_taken_for_papers(sample_library, tmp_path):
    backups.write_archive(sample_library, path := tmp_path / "all.json")
    report = importer.import_files(sample_library, [path])
    assert report.read == 0 and "Restore it" in report.problems[0].message


@pytest.mark.parametrize("format", [ExportFormat.BIBTEX, ExportFormat.RIS, ExportFormat.CSL_JSON])
def test_decomposed_accents_and_a_masters_degree_come_back(library, tmp_path, format):
    ids = add(
        library,
        record(
            "Moss",
            authors=["Martı\u0301n Lu\u0308sch"],
            type=WorkType.THESIS,
            genre="Master's thesis",
            year=2031,
        ),
    )
    with Library(tmp_path / "other.longlist") as other:
        importer.import_text(
            other, exporter.as_text(library, Selection("", ids=tuple(ids)), format, format.defaults).text
        )
        citation = papers(other)[0].citation
    assert (citation.type, citation.genre) == ("thesis", "Master's thesis")
    assert format is ExportFormat.CSL_JSON or citation.authors[0].name == "Martín Lüsch"


@pytest.mark.parametrize("helper_dies", [False, True])
def test_files_shared_with_a_helper_arrive_whole_and_in_order(library, tmp_path, monkeypatch, helper_dies):
    monkeypatch.setattr(reading_ahead, "_WORTH_A_HELPER", 1)
    if helper_dies:
        monkeypatch.setattr(reading_ahead, "_read_all", operator.truth)
    for number in range(4):
        (tmp_path / f"{number}.csv").write_text(f"title,year\nMoss {number},2031\n,2031\n", encoding="utf-8")
    report = importer.import_files(library, sorted(tmp_path.glob("*.csv")))
    assert [paper.citation.title for paper in papers(library)] == [f"Moss {number}" for number in range(4)]
    assert [problem.file for problem in report.problems] == [str(tmp_path / f"{n}.csv") for n in range(4)]


def test_a_large_import_and_the_edits_after_it_are_each_undone(library):
    records = [record(f"Moss Study {number}", f"We count moss {number} times.") for number in range(1000)]
    add(library, *records)
    marking.star(library, [1])
    history.undo(library)
    assert not browsing.paper(library, 1).starred
    history.undo(library)
    assert browsing.is_empty(library)


def test_namesakes_get_the_next_suffix_however_many_came_before(library):
    def namesakes(numbers):
        return [record(f"Moss {n}", f"Plot {n} was counted.", ["Ida Sample"], year=2031) for n in numbers]

    add(library, *namesakes(range(100)))
    ids = [add(library, *namesakes([number]))[0] for number in range(100, 103)]
    keys = [
        paper.key.removeprefix("sample2031moss") for paper in browsing.load(library, [1, 2, 26, 27, *ids])
    ]
    assert keys == ["", "b", "z", "aa", "cw", "cx", "cy"]


def test_a_guess_by_a_reader_is_a_notice_and_no_problem(library):
    abstract = "We count the moss on shaded stones in forty gardens, and find that it grows. " * 4
    report = importer.import_text(library, f"Moss on Shaded Stones\nIda Sample\n{abstract}")
    assert (report.added, report.problems) == (1, ()) and "Ida Sample" in report.notices[0].message
