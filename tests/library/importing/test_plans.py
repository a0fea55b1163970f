"""A plan and own columns reach the exports, and come back from Longlist's Markdown, CSV and Excel."""

import csv
import io
import json
from dataclasses import replace
from datetime import date

import pytest

from longlist.formats.fields.export_marks import LIST_LEFT_OUT
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write, write_file
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.organising import own_columns, planning, reading_lists
from longlist.model.export import ExportedPaper, Section, Selection
from longlist.model.list_column import ColumnKind
from longlist.text.plain import to_plain
from tests.formats.invented import EVERYTHING, accepted, listed, run
from tests.formats.planned import awkward_group, reading_group
from tests.formats.reading_aids import notices, papers, read

COME_BACK = [ExportFormat.MARKDOWN, ExportFormat.CSV, ExportFormat.EXCEL]


def bring(library, tmp_path, contents, format=ExportFormat.CSV):
    path = tmp_path / f"Moss group{format.suffix}"
    path.write_bytes(write_file(contents, format, EVERYTHING).data)
    return importer.import_files(library, [path])


def held(library):
    (only,) = reading_lists.everything(library)
    return exporter.gather(library, Selection("", only.id))


def said(contents):
    return [
        (
            (section.name, section.date, section.description),
            (item.paper.key, item.paper.title_is_guess, item.paper.note, item.paper.citation.year),
            "" if item.paper.title_is_guess else to_plain(item.paper.citation.title),
            (item.remark, item.presenter, item.priority),
            [(column.name, item.cells.get(column.uid)) for column in contents.columns],
        )
        for section, item in contents.items()
    ]


@pytest.mark.parametrize("format", COME_BACK)
def test_the_plan_and_the_columns_come_back_once(library, tmp_path, format):
    contents = reading_group()
    for added in (3, 0):
        report = bring(library, tmp_path, contents, format)
        assert (report.added, report.notices, report.problems) == (added, (), ())
        assert said(held(library)) == said(contents)
    kinds = [column.kind for column in contents.columns]
    if format is ExportFormat.MARKDOWN:
        kinds[0] = ColumnKind.TEXT
    assert [column.kind for column in held(library).columns] == kinds
    assert not held(library).papers[0].citation.others()


@pytest.mark.parametrize("format", COME_BACK)
def test_awkward_text_in_a_plan_comes_back(format):
    contents = awkward_group()
    contents = replace(contents, sections=contents.sections[:10] + contents.sections[11:])  # no control codes
    found = papers(write_file(contents, format, EVERYTHING).data, f"list{format.suffix}")
    for record, (section, item) in zip(found, contents.items(), strict=True):
        words = item.presenter.split()
        assert (record.plan.date, record.plan.description.split()) == (section.date, words)
        assert record.plan.presenter.split() == words
        assert [(cell.column, cell.text.split()) for cell in record.plan.cells] == [
            (column.name, words) for column in contents.columns
        ]


def test_a_newer_file_updates_what_the_user_left_alone_and_says_what_it_did_not(library, tmp_path):
    bring(library, tmp_path, reading_group())
    (only,), before = reading_lists.everything(library), held(library)
    planning.set_presenter(library, only.id, [before.papers[0].id], "Mine")
    own_columns.delete_column(library, only.id, before.columns[4].uid)

    newer = reading_group(presenter="Tom", cells={"d": "Bark", "a": "-86.250", "n": "=1+1"})
    week = replace(newer.sections[0], date=date(2031, 4, 2))
    report = bring(library, tmp_path, replace(newer, sections=(week, newer.sections[1])))
    after = held(library)
    section, item = next(after.items())
    assert (section.date, item.presenter) == (date(2031, 4, 2), "Mine")
    assert [item.cells.get(column.uid) for column in after.columns] == [
        "Bark",
        "-86.25",
        "yes",
        "Not the title",
    ]
    assert after.columns[0].choices == ("Stones, wet", "Fronds", "Bark")
    assert [one.message for one in report.notices] == ["The presenter stays “Mine”. The file has “Tom”."]


def test_csv_adds_its_columns_last_and_guards_them():
    contents = reading_group()
    bare = tuple(
        Section(one.name, tuple(ExportedPaper(i.paper, i.remark) for i in one.items))
        for one in contents.sections
    )
    planned, plain = (
        list(csv.reader(io.StringIO(write(one, ExportFormat.CSV).text)))
        for one in (contents, replace(contents, sections=bare, columns=()))
    )
    width = len(plain[0])
    assert [row[:width] for row in planned] == plain
    assert planned[0][width : width + 5] == [
        *("Section date", "Section description", "Presenter", "Required or optional"),
        "Dataset (own column, choice)",
    ]
    assert planned[1][-1] == "'=1+1"


def test_a_papers_own_field_called_presenter_is_not_the_plans():
    paper = accepted()
    paper = replace(paper, citation=paper.citation.changed(**{"other:Presenter": "The first author"}))
    for contents, presenter in ((listed(paper), None), (reading_group(paper=paper), "Ida")):
        first = papers(write(contents, ExportFormat.CSV).text, "list.csv")[0]
        assert first.citation.others() == {"Presenter": "The first author"}
        assert (first.plan and first.plan.presenter) == presenter


def test_a_date_that_a_spreadsheet_made_ambiguous_is_reported_and_not_guessed():
    text = write(reading_group(), ExportFormat.CSV).text.replace("2031-03-12", "3/12/2031")
    assert papers(text.replace("2031-03-19", "3/19/2031"), "list.csv")[0].plan.date == date(2031, 3, 12)
    found, problems = read(text, "list.csv")
    assert found[0].plan.date is None
    assert "“3/12/2031” is no certain day" in str(problems[0])


def test_headers_in_capitals_and_a_date_as_a_count_of_days_are_understood():
    header, rest = write(reading_group(), ExportFormat.CSV).text.split("\n", 1)
    plan = papers(f"{header.upper()}\n{rest.replace('2031-03-12', '47919')}", "list.csv")[0].plan
    assert (plan.date, plan.cells[1]) == (date(2031, 3, 12), ("ACCURACY", "-86.25", ColumnKind.NUMBER))


def test_a_planned_section_without_papers_is_not_dropped_in_silence():
    contents = reading_group()
    contents = replace(contents, sections=(*contents.sections, Section("Week 3", date=date(2031, 3, 26))))
    for name in ("csv", "xlsx", "markdown-table", "ris", "csl-json"):
        (problem,) = write_file(contents, ExportFormat(name)).problems
        assert "“Week 3”" in problem.message
    text = write(contents, ExportFormat.MARKDOWN).text
    assert text.endswith("## Week 3\n\n**Date:** 26 March 2031\n")
    assert "Left out 1 line" in str(notices(text, "list.md"))


@pytest.mark.parametrize("name", ["bibtex", "biblatex", "ris", "csl-json"])
def test_a_bibliography_carries_the_plan_apart_from_its_records(name):
    format, contents = ExportFormat(name), reading_group(presenter="Zed @misc{x, title={y}}")
    text = write(contents, format).text
    assert all(one in text for one in ("2031-03-12", "Room 4", "Zed", "required", "Dataset", "Stones, wet"))
    file = f"list{format.suffix}"
    found, plain = papers(text, file), papers(write(listed(*contents.papers), format).text, file)
    assert [(one.citation, one.note) for one in found] == [(one.citation, one.note) for one in plain]
    assert format.is_bib or LIST_LEFT_OUT in str(notices(text, file))


def test_pandoc_prints_nothing_of_the_plan(tmp_path):
    text = write(reading_group(presenter="Zed"), ExportFormat.CSL_JSON).text
    assert json.loads(text)[0]["custom"]["list-plan"]["columns"]["Accuracy"] == "-86.25"
    (tmp_path / "refs.json").write_text(text, "utf-8")
    printed = run(tmp_path, "pandoc", "refs.json", "--from=csljson", "--citeproc", "--to=plain")
    assert ("Lichen" in printed, "Zed" in printed, "Room" in printed) == (True, False, False)
