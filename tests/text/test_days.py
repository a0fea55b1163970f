"""Reading and wording the day of a section."""

from datetime import date, timedelta

import pytest

from longlist.model.errors import InputError
from longlist.text.days import day_in_words, distance_in_words, typed_day

TODAY = date(2031, 12, 19)  # a Friday


@pytest.mark.parametrize(
    ("text", "day"),
    [
        *(("2032-03-12", (2032, 3, 12)), ("12 March", (2032, 3, 12)), ("Thursday, Nov 6", (2031, 11, 6))),
        *(("12.3.", (2032, 3, 12)), ("12.3.2030", (2030, 3, 12)), ("29 feb", (2032, 2, 29))),
        *(("Tomorrow", (2031, 12, 20)), ("thu", (2031, 12, 25)), ("friday", (2031, 12, 19))),
    ],
)
def test_a_day_is_read_as_it_is_typed(text, day):
    assert typed_day(text, TODAY) == date(*day)


@pytest.mark.parametrize(
    "text", ["3/4/2032", "2032-02-30", "March", "12", "3 2032", "12-14 March 2032", "soon"]
)
def test_what_is_not_surely_one_day_is_refused(text):
    with pytest.raises(InputError, match="does not name one day"):
        typed_day(text, TODAY)


def test_what_is_shown_can_be_typed_again():
    days = [TODAY + timedelta(days=number) for number in range(0, 400, 3)]
    assert [typed_day(day_in_words(day), TODAY) for day in days] == days


def test_distances_are_in_days_and_then_in_weeks():
    said = [distance_in_words(TODAY + timedelta(days=days), TODAY) for days in (-9, 0, 1, 4, 27)]
    assert said == ["9 days ago", "today", "tomorrow", "in 4 days", "in 4 weeks"]
