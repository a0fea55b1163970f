"""A state's history as JSON, which a file holds below the list and a library beside it.

For each row and field it has the ids of the versions that stand, and after a "<" those that they replaced.
The values follow only where the list does not show them: for a place, and for the rivals in a conflict.
"""

import re
from typing import Any

from longlist.formats.list_file import checking
from longlist.formats.list_file.content import Kind, kind_of
from longlist.formats.list_file.state import ADDED, PLACE, Item, State
from longlist.formats.list_file.versions import ORIGIN_DIGITS, VALUE_DIGITS, Versions
from longlist.model.errors import InputError

_ALIASES = "also"
_VERSION = f"[0-9a-f]{{{VALUE_DIGITS + ORIGIN_DIGITS}}}"
_VERSIONS = re.compile(f"(?:{_VERSION} ?)*+(?:<(?: {_VERSION})++)?")
_ROW_ID = re.compile(f"{Kind.LIST}|(?:{Kind.COLUMN}|{Kind.SECTION}|{Kind.PAPER}):{checking.UID}")
_PLACE = re.compile(f"(?:[a-z]+|{Kind.SECTION}:{checking.UID}) [0-9a-f]{{0,4000}}[1-9a-f]")
_DAMAGED = "Longlist did not write this. Take an earlier copy of the file."


def to_json(state: State) -> dict[str, dict[str, Any]]:
    return {row_id: _item_to_json(state[row_id]) for row_id in sorted(state)}


def from_json(history: Any) -> State:
    """Raises InputError for what Longlist would not have written."""
    state, ids = {}, set[str]()
    for row_id, values in checking.mapping(history, "It").items():
        state[row_id] = item = _item(row_id, checking.mapping(values, "Each of its rows"))
        if not ids.isdisjoint(own := {row_id, *item.aliases}):
            raise InputError(_DAMAGED)
        ids |= own
    return state


def _item_to_json(item: Item) -> dict[str, Any]:
    written: dict[str, Any] = {_ALIASES: sorted(item.aliases)} if item.aliases else {}
    for name, versions in sorted(item.values.items()):
        standing = sorted(versions.standing)
        ids = " ".join((*standing, *("<" if versions.replaced else ""), *sorted(versions.replaced)))
        if standing and name != ADDED and (name == PLACE or not versions.is_agreed):
            written[name] = [ids, *(versions.standing[version] for version in standing)]
        elif ids:
            written[name] = ids
    return written


def _item(row_id: str, written: dict[str, Any]) -> Item:
    kind = kind_of(row_id)
    aliases = [checking.text(one, "An id") for one in checking.array(written.get(_ALIASES), f"“{_ALIASES}”")]
    if not all(_ROW_ID.fullmatch(one) and kind_of(one) == kind for one in (row_id, *aliases)):
        raise InputError(_DAMAGED)
    if any(alias <= row_id for alias in aliases):
        raise InputError(_DAMAGED)
    values = {name: _versions(kind, name, one) for name, one in written.items() if name != _ALIASES}
    item = Item(values, frozenset(aliases))
    return item if item.is_present else item.removed()


def _versions(kind: str, name: str, written: Any) -> Versions:
    ids, *values = written if isinstance(written, list) and written else [written]
    if not (isinstance(ids, str) and _VERSIONS.fullmatch(ids)):
        raise InputError(_DAMAGED)
    standing, replaced = (part.split() for part in ids.partition("<")[::2])
    if name == PLACE:
        is_sound = len(values) == len(standing) and all(
            isinstance(place, str) and _PLACE.fullmatch(place) for place in values
        )
    elif name == ADDED:
        is_sound = not values
    else:
        is_sound = checking.is_field(kind, name) and len(values) in (0, len(standing))
        values = [checking.checked(kind, name, value) for value in values] if is_sound else []
    if not is_sound or not set(standing).isdisjoint(replaced):
        raise InputError(_DAMAGED)
    return Versions(dict(zip(standing, values or [None] * len(standing), strict=True)), frozenset(replaced))
