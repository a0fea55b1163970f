"""A list's plan: the dates and descriptions of its sections, who presents a paper, and what is required."""

from collections.abc import Sequence
from datetime import date, timedelta

from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.model.errors import InputError, NotFoundError
from longlist.model.reading_list import Priority
from longlist.storage import lists
from longlist.storage.values import Db


def plan_section(library: Library, list_id: int, section: int, day: date | None, description: str) -> None:
    with reading_lists.writing(library, list_id, "Edit a section of") as db:
        _sections_from(db, list_id, section)
        lists.set_date(db, section, day)
        lists.set_description(db, section, description.strip())


def fill_dates(library: Library, list_id: int, start: date, weeks: int = 1, first: int | None = None) -> int:
    """Date the sections, or those from `first` on, so many weeks apart. Return how many they are."""
    with reading_lists.writing(library, list_id, "Fill in the dates of") as db:
        sections = _sections_from(db, list_id, first)
        try:
            for number, section in enumerate(sections):
                lists.set_date(db, section, start + timedelta(weeks=weeks * number))
        except OverflowError as error:
            raise InputError("Those dates would pass the year 9999.") from error
        return len(sections)


def set_presenter(library: Library, list_id: int, papers: Sequence[int], presenter: str) -> None:
    with reading_lists.writing(library, list_id, "Set the presenter in") as db:
        for entry in reading_lists.require_entries(db, list_id, papers):
            lists.set_presenter(db, entry, " ".join(presenter.split()))


def set_priority(library: Library, list_id: int, papers: Sequence[int], priority: Priority) -> None:
    with reading_lists.writing(library, list_id, "Change what is required in") as db:
        for entry in reading_lists.require_entries(db, list_id, papers):
            lists.set_priority(db, entry, priority)


def _sections_from(db: Db, list_id: int, first: int | None) -> list[int]:
    sections = [entry.id for entry in lists.sections(db, list_id)]
    if first is not None and first not in sections:
        raise NotFoundError("That section no longer exists.")
    return sections if first is None else sections[sections.index(first) :]
