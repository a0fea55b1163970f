"""Storing a list of papers. All the papers are invented."""

import pytest

from longlist.formats.input.options import ReadOptions
from longlist.formats.registry import ExportFormat, ImportFormat
from longlist.library.drafts import draft_of
from longlist.library.importing import importer
from longlist.library.organising import history, marking, reading_lists
from longlist.library.searching import browsing
from longlist.model.date import Date
from longlist.model.work_type import WorkType
from tests.furnished import contents
from tests.invented import add, record

MOSS, FERN = "Counting Moss on Wet Roofs", "How Ferns Unroll at Night"
ALGA, PEAT = "Learning from Pond Algae", "Scaling Laws for Peat Bogs"
ABSTRACT = "We count the moss on a thousand roofs, and find more of it after rain."
PROVENANCE = ("imports", "sources")


def line(title="", section="", remark="", name="Plants", **fields):
    return record(title, section=section, remark=remark, lists=((name,),), from_list=True, **fields)


def bring(library, *lines, file="plants.md"):
    return importer.import_records(library, file, [(file, lines)])


def shown(library, name="Plants"):
    """As the window shows it."""
    rows = []
    for group in reading_lists.groups(library, reading_lists.find(library, name).id):
        rows += [f"# {group.name}"] if group.name else []
        for entry in group.entries:
            title = browsing.paper(library, entry.paper).citation.title
            rows.append(f"{title}: {entry.text}" if entry.text else title)
    return rows


def names(library):
    return [each.name for each in reading_lists.everything(library)]


def test_order_sections_and_remarks_are_one_undo_step(library):
    before = contents(library)
    report = bring(
        library,
        line(PEAT),
        line(MOSS, "Old", "Start here"),
        line(FERN, "New"),
        line(ALGA, "Old", opens_section=True),
    )
    assert shown(library) == [PEAT, "# Old", f"{MOSS}: Start here", "# New", FERN, "# Old", ALGA]
    assert report.lists == (reading_lists.find(library, "Plants").id,) and not report.notices
    history.undo(library)
    assert contents(library) == before


@pytest.mark.parametrize(
    "named",
    [
        {"title": "counting moss on wet roofs."},
        {"url": "http://www.example.org/moss/"},
        {"url": "https://arxiv.org/pdf/3101.00001", "arxiv": "3101.00001"},
        {"title": "MossNet", "doi": "10.1234/MOSS"},
        {"openreview": "mOss1"},
        {"title": MOSS, "authors": ["I. Sample"], "date": Date(2030)},
    ],
)
def test_a_known_paper_is_placed_and_keeps_its_record(library, named):
    ids = {
        "doi": "10.1234/moss",
        "arxiv": "3101.00001",
        "openreview": "mOss1",
        "url": "https://example.org/moss",
    }
    (paper,) = add(library, record(MOSS, ABSTRACT, ["Ida Sample"], date=Date(2031), **ids))
    before = browsing.paper(library, paper).citation
    report = bring(library, line(section="Old", remark="Good", **named))
    assert (report.added, report.corrections) == (0, ())
    assert shown(library) == ["# Old", f"{MOSS}: Good"] and browsing.paper(library, paper).citation == before


@pytest.mark.parametrize(
    "named",
    [
        {"title": MOSS, "authors": ["Bo Moth"]},
        {"title": MOSS, "date": Date(1990)},
        {"title": MOSS, "arxiv": "3101.99999"},
        {"title": PEAT, "arxiv": "3101.00001"},  # a link copied from another line
        {"title": PEAT, "url": "https://example.org/lab"},
    ],
)
def test_a_line_that_contradicts_a_paper_is_another(library, named):
    links = {"arxiv": "3101.00001", "url": "https://example.org/lab"}
    add(library, record(MOSS, ABSTRACT, ["Ida Sample"], date=Date(2031), **links))
    assert bring(library, line(**named)).added == 1


def test_a_title_of_two_papers_is_not_guessed(library):
    add(library, record(MOSS, authors=["Ida Sample"]), record(MOSS, authors=["Bo Moth"]))
    report = bring(library, line(MOSS))
    assert report.added == 1 and "2 papers in the library fit" in report.notices[0].message


def test_of_two_versions_a_title_means_the_published_one(library):
    published = record(MOSS, authors=["Ida Sample"], type=WorkType.PAPER_CONFERENCE, venue="ICLR")
    _, paper = add(library, record(MOSS, authors=["Ida Sample"], type=WorkType.ARTICLE), published)
    assert reading_lists.paper_ids(library, *bring(library, line(MOSS)).lists) == [paper]


def test_a_bare_title_gains_what_a_later_list_says(library):
    bring(library, line(MOSS))
    assert not bring(library, line(MOSS, name="Roofs", authors=["Ida Sample"]), file="roofs.md").added
    assert browsing.paper(library, 1).citation.authors[0].family == "Sample"


def test_the_same_file_again_leaves_the_users_changes(library):
    lines = line(MOSS, "Old", "Start here"), line(FERN, "Old"), line(ALGA, "New", "Hard")
    (plants,) = bring(library, *lines).lists
    reading_lists.remove(library, plants, [2])
    reading_lists.set_remark(library, plants, 1, "")
    reading_lists.move_to_section(library, plants, [3], "Old")
    reading_lists.rename(library, plants, "Mine")
    before = contents(library, PROVENANCE)
    assert bring(library, *lines, file="copy.md").lists == (plants,)
    assert contents(library, PROVENANCE) == before


def test_a_deleted_list_comes_back(library):
    reading_lists.delete(library, *bring(library, line(MOSS, "Old", "Good")).lists)
    bring(library, line(MOSS, "Old", "Good"))
    assert shown(library) == ["# Old", f"{MOSS}: Good"]


def test_a_newer_version_adds_its_papers_in_place_and_keeps_the_users_remark(library):
    (plants,) = bring(library, line(MOSS, "Old", "Good"), line(FERN, "Old", "Long")).lists
    reading_lists.set_remark(library, plants, 2, "Mine")
    bring(
        library, line(MOSS, "Old", "Best"), line(PEAT, "Old"), line(FERN, "Old", "Short"), line(ALGA, "New")
    )
    assert shown(library) == ["# Old", f"{MOSS}: Best", PEAT, f"{FERN}: Mine; Short", "# New", ALGA]


def test_a_paper_named_twice_keeps_both_remarks(library):
    lines = line(MOSS, "Old", "Good", line=2), line(FERN, "New"), line(MOSS.upper(), "New", "Again", line=9)
    (notice,) = bring(library, *lines).notices
    assert shown(library) == ["# Old", f"{MOSS}: Good; Again", "# New", FERN]
    assert notice.line == 9 and "line 2 again" in notice.message


def test_another_list_of_the_same_name_is_kept_apart(library):
    bring(library, line(MOSS), line(FERN))
    for _ in range(2):
        report = bring(library, line(MOSS), line(ALGA), line(PEAT), file="elsewhere/plants.md")
        assert names(library) == ["Plants", "Plants (2)"] and shown(library) == [MOSS, FERN]
        assert report.lists == (reading_lists.find(library, "Plants (2)").id,)
    history.undo(library), history.undo(library)
    assert "“Plants (2)”" in bring(library, line(ALGA), file="other.md").notices[0].message


def test_a_paper_in_the_trash_stays_there_and_keeps_its_place(library):
    marking.trash(library, add(library, record(MOSS, ABSTRACT)))
    assert bring(library, line(MOSS, "Old"), line(FERN, "Old")).in_trash == 1
    marking.put_back(library, [1])
    assert shown(library) == ["# Old", MOSS, FERN]


def test_a_name_that_the_user_chose_adds_to_that_list(library):
    bring(library, line(MOSS, "Old"))
    importer.import_text(
        library, FERN, ReadOptions(ImportFormat.PAPER_LIST, list_name="plants", adds_to_list=True)
    )
    assert shown(library) == ["# Old", MOSS, "# Not placed yet", FERN]


def test_adding_to_a_list_keeps_the_remark_that_another_source_gave(library):
    options = ReadOptions(ImportFormat.PAPER_LIST, list_name="Plants", adds_to_list=True)
    for remark in ("start here", "skip the proofs", "start here", "skip the proofs"):
        importer.import_text(library, f"{MOSS} - {remark}", options)
    assert shown(library) == [f"{MOSS}: start here; skip the proofs"]


def test_a_list_without_a_name_is_named_after_its_source(library, tmp_path):
    options = ReadOptions(ImportFormat.PAPER_LIST)
    (file := tmp_path / "Week 3.txt").write_text(MOSS, encoding="utf-8")
    importer.import_files(library, [file], {file: options})
    for text in (FERN, ALGA, FERN):
        assert not importer.import_text(library, text, options).notices
    assert not importer.import_text(library, PEAT, ReadOptions(ImportFormat.PAPER_LIST, list_name="")).lists
    assert names(library) == ["Pasted list", "Pasted list (2)", "Week 3"]


def test_a_tables_columns_fill_sections_and_remarks(library, tmp_path):
    add(library, record(FERN, ABSTRACT, ["Ida Sample"]))
    rows = ["Title,Section,Remark", f"{MOSS},Old,Good", f"{ALGA},New,", f"{PEAT},,", f"{FERN},Old,"]
    (file := tmp_path / "Plants.csv").write_text("\n".join(rows), encoding="utf-8")
    assert importer.import_files(library, [file]).added == 3
    assert shown(library) == ["# Old", f"{MOSS}: Good", FERN, "# New", ALGA, "# Not placed yet", PEAT]


def test_a_table_may_name_the_list_and_one_without_sections_makes_none(library):
    importer.import_text(library, f"Title,Lists,Section\n{MOSS},Plants,Old\n{FERN},Plants,New\n")
    importer.import_text(library, f"Title,Section,Remark\n{ALGA},,\n{PEAT},,\n")
    assert names(library) == ["Plants"] and shown(library) == ["# Old", MOSS, "# New", FERN]


def test_an_exported_table_gives_the_list_back(library, cli, tmp_path):
    (plants,) = bring(library, line(PEAT), line(MOSS, "Old", "=Good,\nreally"), line(FERN, "New")).lists
    reading_lists.add(library, plants, add(library, record(ALGA)))
    before, file = shown(library), tmp_path / "Plants.csv"
    cli("export", "--format", ExportFormat.CSV, "--list", "Plants", "--output", file)
    assert importer.import_files(library, [file]).lists == (plants,) and shown(library) == before
    reading_lists.delete(library, plants)
    assert not importer.import_files(library, [file]).added and shown(library) == before


def test_a_place_in_a_list_is_no_part_of_a_records_digest():
    plain = draft_of(record(MOSS), "", "").digest
    assert draft_of(line(MOSS, "Old", "Good"), "", "").digest == plain


def test_a_page_under_another_name_is_not_taken_from_a_folder(library, tmp_path):
    (folder := tmp_path / "saved").mkdir()
    (file := folder / "resource").write_text(f"<html><ul><li>{MOSS}<li>{FERN}</ul></html>", encoding="utf-8")
    report = importer.import_files(library, [folder])
    assert not report.read and "not taken from a folder" in report.problems[0].message
    assert importer.import_files(library, [file]).added == 2


def test_without_a_list_a_remark_is_a_note_and_without_a_preview_omissions_are_named(library):
    text = f"# Plants\n\nWelcome to our page.\n\n- [{MOSS}](https://arxiv.org/abs/3101.00001) - Good one"
    (notice,) = importer.import_text(library, text, ReadOptions(list_name="")).notices
    assert notice.message.startswith("Left out 1 line without a paper: 3.")
    assert not names(library) and browsing.paper(library, 1).note == "Good one"
