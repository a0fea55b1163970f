"""A list's plan: the dates and descriptions of its sections, who presents a paper, and what is required."""

from collections.abc import Sequence
from datetime import date

from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.model.errors import NotFoundError
from longlist.model.names import counted
from longlist.model.plan import weekly
from longlist.model.reading_list import Priority
from longlist.storage import lists, overview
from longlist.storage.values import Db


def plan_section(library: Library, list_id: int, section: int, day: date | None, description: str) -> None:
    with reading_lists.writing(library, list_id, "Edit a section of") as db:
        _sections_from(db, list_id, section)
        lists.set_date(db, section, day)
        lists.set_description(db, section, description.strip())


def edit_section(
    library: Library, list_id: int, section: int, name: str, day: date | None, description: str
) -> None:
    with reading_lists.writing(library, list_id, "Edit a section of"):
        plan_section(library, list_id, section, day, description)
        reading_lists.rename_section(library, section, name)


def add_sections(
    library: Library, list_id: int, names: Sequence[str], start: date | None, weeks: int = 1
) -> list[int]:
    """As `reading_lists.add_sections`. With `start` they get dates, so many weeks apart."""
    with reading_lists.writing(library, list_id, f"Add {counted(len(names), 'section')} to"):
        added = reading_lists.add_sections(library, list_id, names)
        if start and added:
            fill_dates(library, list_id, start, weeks, added[0])
        return added


def fill_dates(library: Library, list_id: int, start: date, weeks: int = 1, first: int | None = None) -> int:
    """Date the sections, or those from `first` on, so many weeks apart. Return how many they are."""
    with reading_lists.writing(library, list_id, "Fill in the dates of") as db:
        sections = _sections_from(db, list_id, first)
        for section, day in zip(sections, weekly(start, weeks, len(sections)), strict=True):
            lists.set_date(db, section, day)
        return len(sections)


def set_presenter(
    library: Library, list_id: int, papers: Sequence[int], presenter: str, undo_group: str = ""
) -> None:
    with reading_lists.writing(library, list_id, "Set the presenter in", undo_group) as db:
        for entry in reading_lists.require_entries(db, list_id, papers):
            lists.set_presenter(db, entry, " ".join(presenter.split()))


def set_priority(library: Library, list_id: int, papers: Sequence[int], priority: Priority) -> None:
    with reading_lists.writing(library, list_id, "Change what is required in") as db:
        for entry in reading_lists.require_entries(db, list_id, papers):
            lists.set_priority(db, entry, priority)


def read_papers(library: Library, list_id: int) -> set[int]:
    """Those of the list that are marked as read."""
    with library.store.read() as db:
        return set(overview.read_in(db, list_id))


def _sections_from(db: Db, list_id: int, first: int | None) -> list[int]:
    sections = [entry.id for entry in lists.sections(db, list_id)]
    if first is not None and first not in sections:
        raise NotFoundError("That section no longer exists.")
    return sections if first is None else sections[sections.index(first) :]
