"""What follows from a list's plan: weekly dates, the next section, and how much is read."""

from collections.abc import Container, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from longlist.model.errors import InputError
from longlist.model.reading_list import Entry, Group, Priority


class ReadCount(NamedTuple):
    papers: int = 0
    read: int = 0
    required: int = 0
    required_read: int = 0


def read_count(entries: Sequence[Entry], read: Container[int | None]) -> ReadCount:
    """`entries` are those of papers, and `read` has the papers that are marked as read."""
    required = [entry for entry in entries if entry.priority is Priority.REQUIRED]
    return ReadCount(
        len(entries),
        sum(entry.paper in read for entry in entries),
        len(required),
        sum(entry.paper in read for entry in required),
    )


def weekly(start: date, weeks: int, count: int) -> list[date]:
    """`count` dates, so many weeks apart."""
    try:
        return [start + timedelta(weeks=weeks * number) for number in range(count)]
    except OverflowError as error:
        raise InputError("Those dates would pass the year 9999.") from error


def next_section(groups: Iterable[Group], today: date) -> Group | None:
    """The one with the earliest date that has not passed, wherever it stands in the list."""
    coming = [group for group in groups if group.date and group.date >= today]
    return min(coming, key=lambda group: group.date or today, default=None)
