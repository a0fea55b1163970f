"""Checks each value of a list file, which may have been edited by hand or made by anybody."""

import datetime
import re
from collections.abc import Callable, Collection
from typing import Any

from longlist.formats.input import limits
from longlist.formats.list_file import privacy, spellings
from longlist.formats.list_file.content import AS_WRITTEN, GUESSED_TITLE, RECORD, TITLE, Kind, kind_of
from longlist.model.citation import FIELDS, OTHER, field_named
from longlist.model.citation_json import from_plain_values, to_plain_values
from longlist.model.decision import Decision
from longlist.model.errors import InputError
from longlist.model.fields import FieldKind
from longlist.model.list_column import ColumnKind
from longlist.model.names import folded
from longlist.model.reading_list import UNPLACED, Priority
from longlist.model.work_type import WorkType
from longlist.text.keys import unusable_characters

OWN_FIELDS = {
    Kind.LIST: ("name", "description"),
    Kind.COLUMN: ("name", "kind", "choices"),
    Kind.SECTION: ("name", "date", "description"),
    Kind.PAPER: ("key", GUESSED_TITLE, "remark", "presenter", "priority", "abstract"),
}
UID = "[0-9a-f]{32}"
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_COLUMN_ID = re.compile(f"{Kind.COLUMN}:{UID}")


def is_field(kind: str, name: str) -> bool:
    if kind == Kind.PAPER and name.startswith(RECORD):
        inner = name.removeprefix(RECORD)
        return (
            inner in FIELDS
            or name == AS_WRITTEN
            or (inner.startswith(OTHER) and text(name, "A name") == name)
        )
    return name in OWN_FIELDS[Kind(kind)] or (kind == Kind.PAPER and bool(_COLUMN_ID.fullmatch(name)))


def checked(kind: str, name: str, value: Any) -> Any:
    """The value of a field as a library would hold it. Raises InputError if it is of the wrong form."""
    what = "A cell" if kind_of(name) == Kind.COLUMN else f"“{name.removeprefix(RECORD)}”"
    if value is None or value in ("", [], {}):
        return ""
    if name == AS_WRITTEN:
        written = mapping(value, what).items()
        return spellings.harmless({text(one, what): text(spelling, what) for one, spelling in written}) or ""
    if name.startswith(RECORD):
        value = _of_record(name, value, what)
        return "" if privacy.is_withheld(name.removeprefix(RECORD), value) else value
    if name == "name" and kind == Kind.SECTION and folded(text(value, what)) == folded(UNPLACED.value):
        raise InputError(f"A section cannot be called “{UNPLACED.value}”. Put its papers under “unplaced”.")
    if kind_of(name) == Kind.COLUMN:
        return _cell(value, what)
    return _CHECKS[name](value, what) if name in _CHECKS else text(value, what)


def text(value: Any, what: str, limit: int = limits.RECORD_CHARACTERS) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text in quotation marks.")
    if len(value) > limit:
        raise InputError(limits.too_long(what, limit))
    return _UNSTORABLE.sub("\ufffd", value)


def array(value: Any, what: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise InputError(f"{what} must be an array, in [ ].")
    return value or []


def mapping(value: Any, what: str) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise InputError(f"{what} must be an object, in {{ }}.")
    return value or {}


def uid(value: Any) -> str:
    if not (isinstance(value, str) and re.fullmatch(UID, value)):
        raise InputError("“id” must be the 32 letters and digits that Longlist gave it.")
    return value


def _one_line(value: Any, what: str) -> str:
    return " ".join(text(value, what).split())


def _one_of(choices: Collection[str], value: Any, what: str) -> str:
    if (chosen := text(value, what).strip().lower()) not in choices:
        raise InputError(f"{what} must be one of: {', '.join(filter(None, choices))}.")
    return chosen


def _choices(value: Any, what: str) -> list[str]:
    choices = filter(None, (_one_line(one, "A choice") for one in array(value, what)))
    return list({folded(one): one for one in choices}.values())


def _cell(value: Any, what: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return text(value, what)


def _day(value: Any, what: str) -> str:
    try:
        return datetime.date.fromisoformat(text(value, what)).isoformat()
    except ValueError:
        raise InputError(f"{what} must be a day such as 2031-03-12.") from None


def _key(value: Any, what: str) -> str:
    key = text(value, what, limits.TITLE_CHARACTERS)
    return key.translate(dict.fromkeys(map(ord, unusable_characters(key))))


def _of_record(name: str, value: Any, what: str) -> Any:
    inner = name.removeprefix(RECORD)
    match field_named(inner).kind:
        case FieldKind.PEOPLE:
            value = [_person(person, what) for person in array(value, what)]
        case FieldKind.DATE:
            if not from_plain_values({inner: text(value, what)})[inner]:
                raise InputError(f"{what} must be a date such as 2031, 2031-05 or 2031-05-04.")
            value = text(value, what)
        case FieldKind.TYPE:
            return _one_of([one.value for one in WorkType], value, what)
        case FieldKind.DECISION:
            return _one_of([one.value for one in Decision], value, what)
        case _:
            return text(value, what, limits.TITLE_CHARACTERS if name == TITLE else limits.RECORD_CHARACTERS)
    return to_plain_values(from_plain_values({inner: value}))[inner]


def _person(value: Any, what: str) -> list[Any]:
    if not (isinstance(value, list) and 1 <= len(value) <= 4):
        raise InputError(f'Each of {what} must be written as ["Family", "Given"].')
    return [*(text(part, f"A name in {what}") for part in value[:3]), *(part is True for part in value[3:])]


_CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "name": _one_line,
    "kind": lambda value, what: _one_of([one.value for one in ColumnKind], value, what),
    "priority": lambda value, what: _one_of([one.value for one in Priority], value, what),
    "choices": _choices,
    "date": _day,
    "key": _key,
    GUESSED_TITLE: lambda value, what: text(value, what, limits.TITLE_CHARACTERS),
}
