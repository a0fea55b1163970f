"""What the cells of a list's own columns take."""

import pytest

from longlist.model.errors import InputError
from longlist.model.list_column import ColumnKind, ListColumn, renamed_choices

NUMBER, TICK = ListColumn("n", "Height", ColumnKind.NUMBER), ListColumn("t", "Native", ColumnKind.TICK)
CHOICE = ListColumn("c", "Soil", ColumnKind.CHOICE, ("Sand", "Clay"))


@pytest.mark.parametrize(
    ("column", "typed", "cell"),
    [
        *(
            (NUMBER, "86.50", "86.50"),
            (NUMBER, " +3,5", "3.5"),
            (NUMBER, "−1e-3", "-1e-3"),
            (NUMBER, " ", ""),
        ),
        *((NUMBER, "1,234,567.8", "1234567.8"), (NUMBER, "12 000", "12000"), (NUMBER, "0,125", "0.125")),
        *((TICK, "TRUE", "yes"), (TICK, "No", ""), (CHOICE, " clay ", "Clay")),
    ],
)
def test_input_is_tidied(column, typed, cell):
    assert column.cell(typed) == cell


@pytest.mark.parametrize(
    ("column", "typed", "why"),
    [
        *((NUMBER, "1,234", "1234 or 1.234"), (NUMBER, "NaN", "not one"), (NUMBER, "1e99999", "not one")),
        *((NUMBER, "86%", "not one"), (TICK, "maybe", "yes or no"), (CHOICE, "Loam", "Sand, Clay")),
    ],
)
def test_what_does_not_fit_is_refused_with_the_reason(column, typed, why):
    with pytest.raises(InputError, match=why):
        column.cell(typed)


def test_choices_sort_in_their_own_order():
    assert sorted(["Loam", "Clay", "Sand"], key=CHOICE.sort_key) == ["Sand", "Clay", "Loam"]


@pytest.mark.parametrize(
    ("new", "renamed"),
    [
        ("Sand Loam Peat", {"Clay": "Loam"}),
        ("Peat Clay Sand", {}),
        ("Clay Peat Loam", {}),
        ("Sand Clay Silt Peaty", {"Peat": "Peaty"}),
        ("Sand Loam", {}),
    ],
)
def test_a_choice_is_renamed_only_in_its_place(new, renamed):
    assert renamed_choices(["Sand", "Clay", "Peat"], new.split()) == renamed
