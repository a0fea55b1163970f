from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar

from longlist.formats import calendar
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.model.errors import InputError
from longlist.model.export import Section
from tests.formats.invented import EVERYTHING, syllabus
from tests.formats.planned import AWKWARD, awkward_group, reading_group


def events(contents, options=ExportFormat.CALENDAR.defaults, second=0):
    pieces = calendar.write(contents, options, datetime(2031, 1, 1, 0, 0, second, tzinfo=UTC))
    return Calendar.from_ical("".join(piece for piece in pieces if isinstance(piece, str))).events


def test_each_dated_section_is_a_day_with_its_papers():
    first, second = events(reading_group())
    assert (first["summary"], first.start, first.end) == (
        "Moss group – Week 1",
        date(2031, 3, 12),
        date(2031, 3, 13),
    )
    assert first["description"].startswith(
        "Room 4, at noon.\nBring a *question*.\n\n• Moss Grows on n Stones\n"
        "Ida Sample, Tom Fern · ToyConf 2031 (oral)\nRequired · Presenter: Ida\nSkip the proofs\n"
        "Dataset: Stones, wet\n"
    )
    assert "https://example.org/top_k" in first["description"]
    assert "(title is a guess)" in second["description"]
    for private in ("PRIVATE", "We count the stones", "safety"):
        assert private not in first["description"]
        assert private in events(reading_group(), EVERYTHING)[0]["description"]


def test_a_later_export_updates_the_event_even_if_it_was_renamed_moved_and_exported_alone():
    contents = reading_group()
    moved = replace(contents.sections[1], name="Fronds", date=date(2031, 4, 1))
    before = events(contents)[1]
    (after,) = events(replace(contents, title="Ferns – Fronds", sections=(moved,), identity="x"), second=1)
    assert (after.uid, after["summary"]) == (before.uid, "Ferns – Fronds")
    assert before.uid != events(contents)[0].uid
    assert all(
        after.decoded(name) > before.decoded(name) for name in ("sequence", "dtstamp", "last-modified")
    )


def test_without_a_date_it_is_refused_and_undated_sections_are_named():
    with pytest.raises(InputError, match="Give the sections of a list their dates"):
        write(syllabus(), ExportFormat.CALENDAR)
    contents = reading_group()
    sections = Section("", contents.sections[0].items), Section("Later"), Section("Last", date=date.max)
    exported = write(replace(contents, sections=sections), ExportFormat.CALENDAR)
    assert list(map(str, exported.problems)) == [
        "Sections without a date are not in the calendar: “Later”.",
        "Papers in no section are not in the calendar: 2.",
    ]


def test_text_stays_text_in_short_lines():
    contents = awkward_group()
    injected = Section(
        "x\r\nEND:VEVENT", (), date(2031, 2, 1), "\r\nBEGIN:VALARM\u2028ATTACH:file:///x", "i\nd"
    )
    contents = replace(contents, sections=(*contents.sections, injected))
    lines = write(contents, ExportFormat.CALENDAR, EVERYTHING).text.encode().split(b"\r\n")
    assert all(len(line) <= 75 and line.decode().isprintable() for line in lines)
    found = events(contents, EVERYTHING)
    assert len(found) == len(AWKWARD) + 1
    assert len({tuple(sorted(event)) for event in found}) == 1
    assert b"\\n* C:\\\\New\\; x\\, y\\n" in b"".join(lines)


def test_each_event_has_the_lists_description_and_only_papers_in_events_are_counted():
    contents = reading_group(remark=r"Why $\sqrt{n}$?")
    about = "Room 4.12, **4 pm** ~~3 pm~~\n\n- [Map](https://example.org/map)\n- $k^2$ chairs"
    for event in events(replace(contents, description=about)):
        assert event["description"].startswith(
            "Room 4.12, 4 pm ~~3 pm~~\n- Map <https://example.org/map>\n- k² chairs\n\n"
        )
    assert "Why √n?" in events(contents)[0]["description"]
    first, second = contents.sections
    exported = write(replace(contents, sections=(first, replace(second, date=None))), ExportFormat.CALENDAR)
    assert (exported.papers, exported.guesses) == (2, 0)
