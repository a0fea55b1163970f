"""Writes a list's dated sections as the all-day events of an iCalendar file."""

import datetime
import hashlib
from collections.abc import Iterator

from icalendar import Calendar, Event, vText

from longlist.formats.fields import facts, plans
from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.formats.fields.tidying import one_line, paragraphs, printable
from longlist.model.errors import InputError
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.reading_list import UNPLACED
from longlist.model.record import Problem
from longlist.text.author_line import author_line
from longlist.text.links import link_of
from longlist.text.notes import note_to_plain
from longlist.text.plain import to_plain
from longlist.text.remarks import remark_to_plain

_AUTHORS_SHOWN = 3
# A SEQUENCE has 31 bits, which count the seconds from here until 2093.
_FIRST_SEQUENCE = datetime.datetime(2025, 1, 1, tzinfo=datetime.UTC)
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})
_NO_DATES = (
    "A calendar has an event for each section with a date, and there is none here. "
    "Give the sections of a list their dates, and export that list."
)


class _Text(vText):
    """icalendar's own escaping makes a line break of the \\N in C:\\New."""

    def to_ical(self) -> bytes:
        return printable(self).translate(_ESCAPES).encode(errors="replace")


def write(
    contents: Contents, options: ExportOptions, now: datetime.datetime | None = None
) -> Iterator[str | Problem]:
    """A library keeps no revisions of a section, so the time of the export tells a calendar what is newer."""
    if not any(section.date for section in contents.sections):
        raise InputError(_NO_DATES)
    yield from _left_out(contents)
    now = (now or datetime.datetime.now(datetime.UTC)).replace(microsecond=0)
    about_all = note_to_plain(contents.description)  # it often has the room and the hour
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Longlist//Reading list//EN")
    for number, section in enumerate(contents.sections):
        if not section.date:
            continue
        event = Event()
        event.add("uid", _Text(f"{section.uid or _stand_in_uid(contents, number)}@longlist"))
        event.add("dtstamp", now)
        event.add("last-modified", now)
        event.add("sequence", max(int((now - _FIRST_SEQUENCE).total_seconds()), 0))
        event.add("dtstart", section.date)
        if section.date < datetime.date.max:
            event.add("dtend", section.date + datetime.timedelta(days=1))
        event.add("transp", "TRANSPARENT")  # a meeting does not take the whole day
        event.add("summary", _Text(_summary(contents, section)))
        papers = (_paper(item, contents, options) for item in section.items)
        if description := paragraphs((about_all, remark_to_plain(section.description).strip(), *papers)):
            event.add("description", _Text(description))
        calendar.add_component(event)
        yield from [""] * len(section.items)
    yield calendar.to_ical().decode()


def _left_out(contents: Contents) -> Iterator[Problem]:
    undated = [section for section in contents.sections if not section.date]
    if named := [section for section in undated if section.name not in ("", UNPLACED.value)]:
        yield Problem("", None, f"Sections without a date are not in the calendar: {plans.named(named)}.")
    if loose := sum(len(section.items) for section in undated if section.name in ("", UNPLACED.value)):
        yield Problem("", None, f"Papers in no section are not in the calendar: {loose:,}.")


def _stand_in_uid(contents: Contents, number: int) -> str:
    """For a section that does not come from a library."""
    name = f"{contents.identity or contents.title} {number}"
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]


def _summary(contents: Contents, section: Section) -> str:
    """The same for a section that is exported alone, whose title already ends in its name."""
    ending = f" – {section.name}"
    is_alone = len(contents.sections) == 1 and contents.title.endswith(ending)
    return one_line(contents.title if is_alone else contents.title + ending).strip("– ")


def _paper(item: ExportedPaper, contents: Contents, options: ExportOptions) -> str:
    paper, citation = item.paper, item.paper.citation
    title = to_plain(citation.full_title) or "Untitled"
    presenter = item.presenter and f"{plans.PRESENTER}: {item.presenter}"
    lines = [
        f"• {title} {AFTER_A_GUESS if facts.is_guess(paper) else ''}",
        " · ".join(filter(None, (author_line(citation.authors, _AUTHORS_SHOWN), facts.venue_of(citation)))),
        " · ".join(filter(None, (item.priority.capitalize(), presenter))),
        remark_to_plain(item.remark),
        *(f"{name}: {remark_to_plain(cell)}" for name, cell in plans.cells_of(item, contents.columns)),
        f"Tags: {', '.join(tag.name for tag in paper.tags)}" if options.tags and paper.tags else "",
        link_of(citation),
    ]
    abstract = to_plain(paper.abstract) if options.abstracts else ""
    note = facts.annotations_of(paper) if options.notes else ""
    head = "\n".join(filter(None, map(one_line, lines)))
    return paragraphs((head, abstract and f"Abstract: {abstract}", note and f"Note: {note}"))
