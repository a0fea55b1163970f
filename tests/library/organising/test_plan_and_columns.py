"""A list's plan and its own columns. All papers and people are invented."""

from dataclasses import replace
from datetime import date

import pytest

from longlist.library.duplicates.merging import merge_into
from longlist.library.organising import (
    entry_fields,
    history,
    marking,
    new_papers,
    own_columns,
    pasting,
    planning,
    reading_lists,
)
from longlist.library.organising.entry_fields import PRESENTER, PRIORITY, own_field
from longlist.model.errors import InputError, NotFoundError
from longlist.model.list_column import ColumnKind
from longlist.model.paper import Status
from longlist.model.plan import next_section, read_count
from longlist.model.reading_list import Priority
from tests.invented import add, record

START = date(2031, 3, 6)


@pytest.fixture
def trees(library):
    add(
        library,
        *(record(f"Toy {name}", f"About {name}.") for name in ("Ash", "Elm", "Fir", "Oak", "Yew", "Box")),
    )
    return reading_lists.create(library, "Trees", [1, 2, 3, 4, 5])


def days(library, list_id):
    return [section.date for section in reading_lists.sections(library, list_id)]


def texts(library, list_id, field):
    return [field.text(entry) for entry in reading_lists.entries(library, list_id) if entry.paper]


def filled(library, list_id, column, *cells):
    for paper, cell in enumerate(cells, 1):
        own_columns.set_cell(library, list_id, [paper], column.uid, cell)
    return own_field(column)


def test_sections_are_added_with_dates_edited_and_dated_anew_in_one_step_each(library, trees):
    weeks = planning.add_sections(library, trees, ["Week 1", "Week 2", "Week 3"], START)
    assert days(library, trees) == [START, date(2031, 3, 13), date(2031, 3, 20)]
    assert planning.fill_dates(library, trees, date(2031, 12, 25), 2, weeks[1]) == 2
    assert days(library, trees) == [START, date(2031, 12, 25), date(2032, 1, 8)]
    planning.edit_section(library, trees, weeks[0], "Roots", None, " Room 4\nBring a spade ")
    first = reading_lists.sections(library, trees)[0]
    assert (first.text, first.date, first.description) == ("Roots", None, "Room 4\nBring a spade")
    history.undo(library)
    assert reading_lists.sections(library, trees)[0] == replace(
        first, text="Week 1", date=START, description=""
    )
    history.undo(library)
    history.undo(library)
    assert days(library, trees) == []


def test_a_refused_plan_changes_nothing(library, trees):
    weeks = planning.add_sections(library, trees, ["Week 1", "Week 2"], None)
    other, before = reading_lists.create(library, "Other"), reading_lists.entries(library, trees)
    with pytest.raises(InputError, match="9999"):
        planning.fill_dates(library, trees, date.max)
    with pytest.raises(InputError, match="needs a name"):
        planning.edit_section(library, trees, weeks[0], " ", START, "Room 4")
    with pytest.raises(NotFoundError):
        planning.plan_section(library, other, weeks[0], START, "")
    with pytest.raises(NotFoundError):
        planning.set_presenter(library, trees, [1, 6], "Ida")
    assert reading_lists.entries(library, trees) == before


def test_the_next_section_goes_by_date_and_required_papers_are_counted_apart(library, trees):
    weeks = planning.add_sections(library, trees, ["Week 1", "Week 2", "Week 3"], START)
    planning.plan_section(library, trees, weeks[0], date(2031, 4, 1), "")
    groups = reading_lists.groups(library, trees)
    coming = [next_section(groups, date(2031, *day)) for day in ((3, 13), (3, 14), (3, 21), (4, 2))]
    assert [group and group.name for group in coming] == ["Week 2", "Week 3", "Week 1", None]
    planning.set_priority(library, trees, [1, 2], Priority.REQUIRED)
    marking.set_status(library, [2, 3, 6], Status.READ)
    entries = reading_lists.groups(library, trees)[-1].entries
    assert read_count(entries, planning.read_papers(library, trees)) == (5, 2, 2, 1)


def test_columns_are_moved_and_deleted_with_their_cells_and_undo_brings_them_back(library, trees):
    soil, height = (
        own_columns.add_column(library, trees, " Soil "),
        own_columns.add_column(library, trees, "Height"),
    )
    field = filled(library, trees, soil, "clay", "", "sand")
    for name, kind, why in (
        ("soil", "text", "already"),
        ("", "text", "name"),
        ("Leaf", "choice", "at least one"),
    ):
        with pytest.raises(InputError, match=why):
            own_columns.add_column(library, trees, name, ColumnKind(kind))
    own_columns.move_column(library, trees, height.uid, 0)
    assert own_columns.columns(library, trees) == [height, soil]
    own_columns.delete_column(library, trees, soil.uid)
    assert not any(entry.cells for entry in reading_lists.entries(library, trees))
    with pytest.raises(NotFoundError, match="column"):
        own_columns.set_cell(library, trees, [1], soil.uid, "loam")
    history.undo(library)
    assert texts(library, trees, field) == ["clay", "", "sand", "", ""]


def test_cells_follow_a_renamed_choice_and_survive_another_kind(library, trees):
    soil = own_columns.add_column(library, trees, "Soil")
    field = filled(library, trees, soil, "clay", "SAND", "Yes", "no")
    choice = replace(soil, kind=ColumnKind.CHOICE, choices=("Clay", "Sand", "sand", " "))
    own_columns.change_column(library, trees, choice)
    assert own_columns.columns(library, trees)[0].choices == ("Clay", "Sand")
    assert texts(library, trees, field) == ["Clay", "Sand", "Yes", "no", ""]
    marking.trash(library, [1])
    own_columns.change_column(library, trees, replace(choice, choices=("Loam", "Sand")), {"Clay": "Loam"})
    marking.put_back(library, [1])
    own_columns.change_column(library, trees, replace(soil, kind=ColumnKind.TICK))
    assert texts(library, trees, field) == ["Loam", "Sand", "yes", "", ""]


def test_numbers_sort_by_value_with_misfits_and_empty_cells_last_in_both_directions(library, trees):
    height = own_columns.add_column(library, trees, "Height")
    filled(library, trees, height, "", "tall", "10", "9.5", "-2")
    entries = reading_lists.entries(library, trees)
    field = own_field(replace(height, kind=ColumnKind.NUMBER))
    assert entry_fields.arranged(entries, field, reverse=False) == [5, 4, 3, 2, 1]
    assert entry_fields.arranged(entries, field, reverse=True) == [3, 4, 5, 2, 1]


def test_a_duplicate_has_the_plan_and_columns_and_goes_its_own_way(library, trees):
    (week,) = planning.add_sections(library, trees, ["Week 1"], START)
    planning.plan_section(library, trees, week, START, "Room 4")
    soil = own_columns.add_column(library, trees, "Soil")
    for field, text in ((PRESENTER, " Ida  Sample "), (PRIORITY, "optional"), (own_field(soil), "clay")):
        entry_fields.fill(library, trees, [1, 2], field, text)
    copy = reading_lists.duplicate(library, trees)
    before = reading_lists.entries(library, trees)
    assert [replace(each, id=0) for each in reading_lists.entries(library, copy)] == [
        replace(each, id=0) for each in before
    ]
    assert (before[1].presenter, before[1].priority) == ("Ida Sample", Priority.OPTIONAL)
    own_columns.delete_column(library, copy, soil.uid)
    assert reading_lists.entries(library, trees) == before and own_columns.columns(library, trees) == [soil]


def test_cut_papers_take_their_plan_and_cells_to_the_other_list(library, trees):
    filled(library, trees, own_columns.add_column(library, trees, "Soil"), "clay", "SAND")
    filled(library, trees, own_columns.add_column(library, trees, "Age", ColumnKind.NUMBER), "80")
    filled(library, trees, own_columns.add_column(library, trees, "Bark"), "", "", "rough")
    planning.set_presenter(library, trees, [1, 2], "Ida")
    planning.set_priority(library, trees, [1, 2], Priority.OPTIONAL)
    other = reading_lists.create(library, "Other", [1])
    filled(
        library, other, own_columns.add_column(library, other, "soil", ColumnKind.CHOICE, ["Sand"]), "Sand"
    )
    planning.set_priority(library, other, [1], Priority.REQUIRED)
    before = reading_lists.entries(library, trees), entry_fields.of_list(library, other)
    pasting.paste(library, other, [1, 2], None, trees)
    fields = entry_fields.of_list(library, other)
    assert {field.column.name: texts(library, other, field) for field in fields} == {
        "Presenter": ["Ida", "Ida"],
        "Reading": ["Required", "Optional"],
        "soil": ["Sand; clay", "Sand"],
        "Age": ["80", ""],
    }
    assert fields[-1].column.kind is ColumnKind.NUMBER
    history.undo(library)
    assert (reading_lists.entries(library, trees), entry_fields.of_list(library, other)) == before


def test_a_new_paper_that_has_only_a_cell_or_a_plan_is_not_removed_as_empty(library, trees):
    soil = own_field(own_columns.add_column(library, trees, "Soil"))
    for field, text in ((PRESENTER, "Ida"), (PRIORITY, "required"), (soil, "clay")):
        new = new_papers.add(library, trees)
        entry_fields.fill(library, trees, [new.id], field, text)
        assert not new_papers.remove_if_empty(library, new)


def test_merging_two_papers_keeps_the_presenters_and_cells_of_both(library, trees):
    soil = filled(library, trees, own_columns.add_column(library, trees, "Soil"), "clay", "sand")
    tick = filled(library, trees, own_columns.add_column(library, trees, "Native", ColumnKind.TICK), "y", "y")
    age = filled(library, trees, own_columns.add_column(library, trees, "Age", ColumnKind.NUMBER), "", "80")
    for paper, name, priority in ((1, "Ida", Priority.OPTIONAL), (2, "Tom", Priority.REQUIRED)):
        planning.set_presenter(library, trees, [paper], name)
        planning.set_priority(library, trees, [paper], priority)
    before = reading_lists.entries(library, trees)
    with library.store.write("Merge") as db:
        merge_into(db, 1, 2)
    merged = reading_lists.entries(library, trees)[0]
    assert [field.text(merged) for field in (PRESENTER, PRIORITY, soil, tick, age)] == [
        *("Ida; Tom", "Required", "clay; sand", "yes", "80")
    ]
    history.undo(library)
    assert reading_lists.entries(library, trees) == before
