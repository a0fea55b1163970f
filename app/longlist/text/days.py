"""The day of a section, as the window words it and as the user may type it."""

from contextlib import suppress
from datetime import date, timedelta

from longlist.model.date import MONTH_NAMES, Date
from longlist.model.errors import InputError
from longlist.model.names import counted, folded
from longlist.text.dates import parse_date

# Not from `strftime`, whose names follow the locale.
WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
_NEAR = {"yesterday": -1, "today": 0, "tomorrow": 1}
_LOOKING_BACK = timedelta(days=90)  # a term that has begun may still be given its dates


def day_in_words(day: date, today: date | None = None) -> str:
    """As "Thu 12 March 2026". The year is left out if it is that of `today`."""
    words = f"{WEEKDAYS[day.weekday()][:3]} {day.day} {MONTH_NAMES[day.month - 1]}"
    return words if today and today.year == day.year else f"{words} {day.year}"


def distance_in_words(day: date, today: date) -> str:
    days = (day - today).days
    if near := next((word for word, offset in _NEAR.items() if offset == days), ""):
        return near
    span = counted(abs(days), "day") if abs(days) < 21 else counted(round(abs(days) / 7), "week")
    return f"in {span}" if days > 0 else f"{span} ago"


def typed_day(text: str, today: date) -> date | None:
    """None for an empty text. Raises InputError unless the text names one day."""
    words = folded(text)
    if not words:
        return None
    if words in _NEAR:
        return today + timedelta(days=_NEAR[words])
    for number, name in enumerate(map(str.lower, WEEKDAYS)):
        if words in (name, name[:3]):
            return today + timedelta(days=(number - today.weekday()) % 7)
        words = words.removeprefix(name).lstrip(", ")
    if day := _whole_day(words):
        return day
    for year in range(today.year - 1, today.year + 2):
        if (day := _whole_day(f"{words} {year}")) and day >= today - _LOOKING_BACK:
            return day
    raise InputError(f"“{text.strip()}” does not name one day. Write it as 12 March or {today.year}-03-12.")


def _whole_day(words: str) -> date | None:
    with suppress(ValueError):
        if (read := parse_date(words)) and read == Date(read.year, read.month, read.day):
            return date(read.year, read.month, read.day)
    return None
