"""A list with its history, and the way there from its content and back.

Nothing notes an edit when it is made. `stamped` finds the edits by comparing a content with the history, in
the same way for a library's list and for a file that was changed in a text editor.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count

from longlist.formats.list_file.content import (
    ABOVE,
    COLUMNS,
    SECTIONS,
    UNPLACED,
    Content,
    Fields,
    Kind,
    Private,
    Row,
    by_place,
    filled,
    kind_of,
)
from longlist.formats.list_file.ordering import new_ranks
from longlist.formats.list_file.versions import NO_VERSIONS, Versions
from longlist.model.names import folded

# Two values that every row has beside its fields.
ADDED = "added"  # a version of it stands while the row is in the list
PLACE = "place"  # where it lies, and its rank there


@dataclass(frozen=True, slots=True)
class Item:
    """A row with its history. Of a removed row only the ids of its versions are left."""

    values: Mapping[str, Versions] = field(default_factory=dict)
    aliases: frozenset[str] = frozenset()  # the ids of rows that turned out to be this one

    @property
    def is_present(self) -> bool:
        return bool(self.get(ADDED).standing)

    def get(self, name: str) -> Versions:
        return self.values.get(name, NO_VERSIONS)

    def fields(self) -> Fields:
        return filled(
            {name: one.shown(name) for name, one in self.values.items() if name not in (ADDED, PLACE)}
        )

    def changed(self, values: Mapping[str, Versions]) -> "Item":
        return replace(self, values={**self.values, **values})

    def removed(self) -> "Item":
        return replace(self, values={name: Versions({}, one.known) for name, one in self.values.items()})


State = dict[str, Item]
"""By the least of each row's ids."""

NO_ITEM = Item()


@dataclass(frozen=True, slots=True)
class ListFile:
    uid: str
    state: State
    private: Mapping[str, Private] = field(default_factory=dict)  # by the id of the paper
    notices: tuple[str, ...] = ()  # what was left out on reading it
    is_edited: bool = False  # since Longlist wrote it


def stamped(content: Content, history: State, author: str = "") -> State:
    """The history with a new version for whatever the content has changed, and with all of its values."""
    state = {row_id: item.removed() for row_id, item in history.items() if row_id not in content}
    for row_id, row in content.items():
        item = history.get(row_id, NO_ITEM)
        values = {
            name: item.get(name).showing(name, row.fields.get(name, ""), author)
            for name in (item.values.keys() | row.fields.keys()) - {ADDED, PLACE}
        }
        if not item.is_present:
            values[ADDED] = added_again(item.get(ADDED), author)
        state[row_id] = item.changed(values)
    ids = present_ids(state)
    for within, rows in by_place(content).items():
        places = {row_id: _place(state[row_id], ids) for row_id in rows}
        before = {row_id: rank for row_id, (where, rank) in places.items() if where == within}
        for row_id, rank in new_ranks(rows, before).items():
            moved = state[row_id].get(PLACE).edited(f"{within} {rank}", author)
            state[row_id] = state[row_id].changed({PLACE: moved})
    return state


def added_again(added: Versions, author: str = "") -> Versions:
    new = added.edited("", author)
    return Versions(dict.fromkeys(new.standing), new.replaced)


def content_of(state: State) -> Content:
    """What the list shows: its own row, the columns, the sections, and then the papers from top to bottom."""
    ids = present_ids(state)
    places = {row_id: _place(item, ids) for row_id, item in state.items() if item.is_present}
    ordered = sorted(places, key=lambda row_id: (places[row_id][1], row_id))
    content = {Kind.LIST.value: Row({"name": "Reading list", **state.get(Kind.LIST, NO_ITEM).fields()})}
    names: set[str] = set()
    for row_id in ordered:
        if kind_of(row_id) == Kind.COLUMN:
            fields = {"name": "Column", "kind": "text", **state[row_id].fields()}
            content[row_id] = Row(fields | {"name": _unused(fields["name"], names)}, COLUMNS)
    sections = [row_id for row_id in ordered if kind_of(row_id) == Kind.SECTION]
    content |= {row_id: Row({"name": "Section", **state[row_id].fields()}, SECTIONS) for row_id in sections}
    groups: dict[str, list[str]] = {within: [] for within in (ABOVE, *sections, UNPLACED)}
    for row_id in ordered:
        if kind_of(row_id) == Kind.PAPER:
            groups.get(places[row_id][0], groups[UNPLACED]).append(row_id)
    for within, papers in groups.items():
        for row_id in papers:
            fields = state[row_id].fields()
            shown = {
                name: one for name, one in fields.items() if name in content or kind_of(name) != Kind.COLUMN
            }
            content[row_id] = Row(shown, within if sections else UNPLACED)
    return content


def without_field(state: State, name: str) -> State:
    """A field that has no history says nothing, so leaving it out removes it from no other copy."""
    return {
        row_id: replace(item, values={other: one for other, one in item.values.items() if other != name})
        for row_id, item in state.items()
    }


def all_ids(state: State) -> dict[str, str]:
    """The id under which the state has each row, by any of the row's ids."""
    return {alias: row_id for row_id, item in state.items() for alias in (row_id, *item.aliases)}


def present_ids(state: State) -> dict[str, str]:
    return {alias: row_id for alias, row_id in all_ids(state).items() if state[row_id].is_present}


def rival_places(item: Item, ids: Mapping[str, str]) -> list[tuple[str, str]]:
    """Where the row lies and its rank, for each place that stands. `ids` are the present rows'."""
    places = (place.partition(" ") for place in item.get(PLACE).rivals)
    return [(ids.get(within, within), rank) for within, _, rank in places]


def _place(item: Item, ids: Mapping[str, str]) -> tuple[str, str]:
    """Of two places, one in a section that still exists is the more deliberate."""
    return max(rival_places(item, ids), key=lambda place: (place[0] in ids, place), default=("", ""))


def _unused(name: str, taken: set[str]) -> str:
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    free = next(one for one in names if folded(one) not in taken)
    taken.add(folded(free))
    return free
