"""Makes one date of a row's year, month, day and date columns, and undoes what spreadsheets do to dates."""

import datetime
import re
from collections.abc import Iterable

from longlist.formats.fields import cleaning
from longlist.formats.fields.cells import as_whole_number
from longlist.model.date import MONTH_NAMES, Date
from longlist.text.dates import parse_date

_SEASONS = {"SPR": "spring", "SUM": "summer", "FAL": "fall", "WIN": "winter"}  # as in Web of Science
_IN_NUMBERS = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)(?: \d\d?:[\d: AMP]+)?")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def from_year(value: object) -> Date | None:
    """The date in a Year column, which may hold a whole date, or words such as "in press"."""
    written = as_whole_number(value)
    date = parse_date(written)
    if date and date.year:
        return date
    if year := cleaning.year(written):
        return Date(year)
    return None if any(map(str.isdigit, written)) else date


def from_date(value: object, year: int | None) -> Date | None:
    """The date in a Date column. It may lack the row's `year`, or have only the end of it."""
    written = _with_year(as_whole_number(value), year) if year else cleaning.line(value)
    date = from_year(written)
    return date if date and (not year or date.year == year) else None


def from_month(month: object, day: object, year: int | None) -> Date | None:
    """The date that a Month column gives, in numbers or words, with a Day column if there is one."""
    written = as_whole_number(month)
    if written.isdecimal() and len(written) <= 2 and 1 <= int(written) <= len(MONTH_NAMES):
        written = MONTH_NAMES[int(written) - 1]
    date = from_date(f"{as_whole_number(day)} {written}".strip(), year)
    return date if date and date.year and (date.month or date.season) else None


def from_day_count(digits: str) -> datetime.date:
    """A spreadsheet shows a date as this count when it has lost its format."""
    return _SPREADSHEET_EPOCH + datetime.timedelta(int(digits))


def _with_year(written: str, year: int) -> str:
    written = re.sub(r"\b[A-Z]{3}\b", lambda word: _SEASONS.get(word[0], word[0]), written)
    if cleaning.year(written) or str(year) in written:
        return written
    if re.fullmatch(r"\d{5}", written):  # a count of days
        return from_day_count(written).isoformat()
    # "May-31", "4-May-31" and "5/4/31" end in the year, but "May 31" in the day.
    if re.fullmatch(rf"(?:\d\d?[-/.]\w+[-/.]|[^\W\d]+-){year % 100:02}", written):
        return f"{written[:-2]}{year}"
    return f"{written} {year}"


def is_day_first(column: Iterable[str]) -> bool | None:
    """Whether 05/04/2031 is in April, going by a column's other dates. None if they do not tell."""
    parts = [(int(found[1]), int(found[2])) for cell in column if (found := _IN_NUMBERS.fullmatch(cell))]
    day_first, month_first = (any(pair[place] > len(MONTH_NAMES) for pair in parts) for place in (0, 1))
    return day_first if day_first != month_first else None


def in_order(cell: str, *, day_first: bool) -> str:
    """The cell with its month in words, if it is a date in numbers."""
    found = _IN_NUMBERS.fullmatch(cell.strip())
    if not found:
        return cell
    day, month = (found[1], found[2]) if day_first else (found[2], found[1])
    return f"{day}-{MONTH_NAMES[int(month) - 1]}-{found[3]}" if 1 <= int(month) <= len(MONTH_NAMES) else cell
