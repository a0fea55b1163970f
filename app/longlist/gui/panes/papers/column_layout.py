"""Which columns each view shows, in what order and how wide, and remembering that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from longlist.gui.panes.listing import Listing
from longlist.gui.panes.papers.columns import COLUMNS, TITLE, Column
from longlist.gui.shell import Session
from longlist.model.overview import Overview
from longlist.model.scope import Scope
from longlist.system.settings import Setting

COLUMN_LAYOUTS = Setting[dict[str, Any]]("columns", {})  # by the library's path, then by view
_WIDEST = 200  # ems
_READABLE, _LEAST = 20, 15  # ems of title beside a list's plan or its own columns


@dataclass(frozen=True, slots=True)
class ColumnLayout:
    shown: Sequence[str]  # names, from left to right
    widths: Mapping[str, float] = field(default_factory=dict)  # in ems; only those that the user has set
    hidden: Sequence[str] = ()  # of the view's `wanted`, those that the user has hidden


# The usual columns, each with the ems that the title needs before there is room for it.
_FOR_SHELVES = {"star": 0, "title": 0, "authors": 13, "year": 16, "venue": 18, "tags": 28}
_FOR_LISTS = {"number": 0, "star": 0, "title": 0, "authors": 13, "year": 28, "venue": 30, "remark": 16}
_FOR_PLANS = {**_FOR_LISTS, "star": _READABLE, "authors": 21, "remark": 22}


@dataclass(frozen=True, slots=True)
class View:
    """A shelf, list, tag, import or saved search."""

    name: str = ""
    is_list: bool = False
    wanted: Sequence[Column] = ()  # shown unless the user hides them: a list's own, and its plan's

    def allows(self, column: Column) -> bool:
        return self.is_list or not column.needs_list


def view_at(listing: Listing, columns: Sequence[Column], overview: Overview, before: View) -> View:
    """A plan's column stays until the list is left, even if emptied, since the keyboard may be in it."""
    place = listing.place
    searches = overview.searches if place.scope == Scope() else ()
    if saved := next((each for each in searches if each.query == place.query.strip()), None):
        return View(f"search {saved.id}")
    name, in_use = f"{place.scope.shelf} {place.scope.id}", {each.key for each in listing.fields_in_use}
    if name == before.name:
        in_use.update(each.name for each in before.wanted)
    wanted = [column for column in columns if column.name in in_use]
    return View(name, place.list_id is not None, wanted)


class ColumnLayouts:
    """Those of one library."""

    def __init__(self, session: Session) -> None:
        self._session, self._library = session, str(session.library.path)
        stored = session.library.settings.get(COLUMN_LAYOUTS).get(self._library)
        self._stored: dict[str, Any] = dict(stored) if isinstance(stored, dict) else {}

    def of(self, view: View, room: float) -> ColumnLayout:
        """A view that the user has not arranged gets those of the usual columns that fit `room` ems."""
        try:
            stored = self._stored[view.name]
            widths = {name: float(ems) for name, ems in stored["widths"].items() if 0 < ems <= _WIDEST}
            if TITLE.name in (shown := tuple(dict.fromkeys(stored["shown"]))):
                hidden = tuple(dict.fromkeys(stored.get("hidden", ())))
                return ColumnLayout(_with_wanted(shown, view, hidden), widths, hidden)
        except (KeyError, TypeError, AttributeError):
            pass
        usual = _FOR_PLANS if view.wanted else _FOR_LISTS if view.is_list else _FOR_SHELVES
        return ColumnLayout(
            _with_wanted(_fitting(usual, room - sum(each.width for each in view.wanted)), view, ())
        )

    def keep(self, view: View, layout: ColumnLayout | None) -> None:
        """None brings back the usual columns."""
        if layout:
            self._stored[view.name] = {
                "shown": list(layout.shown),
                "widths": dict(layout.widths),
                "hidden": list(layout.hidden),
            }
        else:
            self._stored.pop(view.name, None)
        if not self._session.is_sample:
            self._session.library.settings.set_entry(COLUMN_LAYOUTS, self._library, dict(self._stored))


def widths_of(shown: Sequence[Column], chosen: Mapping[str, float], room: float) -> dict[Column, float]:
    """In ems, before spare room is shared out. A `chosen` width does not give way to the title."""
    widths = {column: chosen.get(column.name, column.width) for column in shown}
    slack = {
        each: each.width - each.narrowest for each in shown if each.narrowest and each.name not in chosen
    }
    if TITLE.name not in chosen:
        # With large text there is less to ask for.
        widths[TITLE] = min(_LEAST if slack else TITLE.width, room / 2)
    lacking = sum(widths.values()) - widths[TITLE] + chosen.get(TITLE.name, _READABLE) - room
    if lacking > 0 and (most := sum(slack.values())):
        for column, ems in slack.items():
            widths[column] -= ems * min(lacking / most, 1)
    return widths


def _with_wanted(shown: Sequence[str], view: View, hidden: Sequence[str]) -> list[str]:
    """A list's own columns keep the list's order among themselves, since its exports have that too."""
    names = dict.fromkeys((*shown, *(each.name for each in view.wanted if each.name not in hidden)))
    own = [each.name for each in view.wanted if each.field and each.field.is_own and each.name in names]
    in_order = iter(own)
    return [next(in_order) if name in own else name for name in names]


def _fitting(usual: Mapping[str, int], room: float) -> list[str]:
    widths = {column.name: column.width for column in COLUMNS if column.name in usual and column is not TITLE}
    for name in sorted(widths, key=usual.__getitem__, reverse=True):
        if usual[name] and room - sum(widths.values()) < usual[name]:
            del widths[name]
    return [name for name in usual if name in widths or name == TITLE.name]
