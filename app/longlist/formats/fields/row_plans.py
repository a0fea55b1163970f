"""Reads what a row of a table says of a list's plan and own columns."""

import datetime
import re
from collections.abc import Sequence

from longlist.formats.fields import cells, plans, row_dates
from longlist.formats.fields.cleaning import line
from longlist.formats.fields.row import Row
from longlist.model.reading_list import Priority
from longlist.model.record import Plan
from longlist.text.dates import parse_date


def take_plan(
    row: Row, names: Sequence[str], values: Sequence[object], headers: Sequence[str]
) -> Plan | None:
    """A cell that is no date or no priority stays in the row, so the record keeps it as a field."""
    if not any(name.startswith("plan_") for name in names):
        return None
    row.take_all("plan_cell")  # it lacks the empty cells, which tell the order of the columns
    own = (
        plans.own_cell(header or f"Column {number}", cells.as_text(value))
        for number, (name, value, header) in enumerate(zip(names, values, headers, strict=False), 1)
        if name == "plan_cell"
    )
    return Plan(
        row.take("plan_date", day_in),
        row.take("plan_description", cells.as_text) or "",
        row.take("plan_presenter", line) or "",
        row.take("plan_priority", priority_in) or Priority.NONE,
        tuple(own),
    ).or_none()


def day_in(value: object) -> datetime.date | None:
    """None unless it is one day beyond doubt, which 03/04/2031 is not."""
    if re.fullmatch(r"\d{5}", line(value)):
        return row_dates.from_day_count(line(value))
    date = parse_date(line(value))
    try:
        return datetime.date(date.year, date.month, date.day) if date and not date.until else None
    except ValueError:
        return None


def priority_in(value: object) -> Priority:
    return next((one for one in Priority if one == line(value).lower()), Priority.NONE)
