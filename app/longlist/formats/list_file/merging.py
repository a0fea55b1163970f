"""Merging two states of a list. The result does not depend on which of them is whose."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

from longlist.formats.list_file import records
from longlist.formats.list_file.content import AS_WRITTEN, GUESSED_TITLE, Kind, is_bibliographic, kind_of
from longlist.formats.list_file.state import (
    ADDED,
    NO_ITEM,
    PLACE,
    Item,
    State,
    added_again,
    all_ids,
    content_of,
    stamped,
)
from longlist.formats.list_file.versions import Versions
from longlist.model.names import folded

# These change without anybody meaning to keep the row, or may be missing from a file.
_NO_REASON_TO_KEEP = (ADDED, PLACE, "key", "abstract", GUESSED_TITLE, AS_WRITTEN)


def merged(ours: State, theirs: State) -> tuple[State, set[str]]:
    """Also returns the rows that one side removed and that are kept for the other's edit."""
    rows = _rows_by_id([ours, theirs], _namesakes(ours, theirs))
    state, kept = {}, set()
    for row_id, (present, removed) in rows.items():
        if not present.is_present or not _is_removed(present, removed):
            state[row_id] = present if present.is_present else removed
        elif _has_unseen_edit(present, removed):
            kept.add(row_id)
        else:
            state[row_id] = _joined(present, removed).removed()
    # Writing in a column is an edit of it.
    papers = [rows[row_id][0] for row_id in rows if row_id in kept or state[row_id].is_present]
    used = {name for item in papers for name, one in item.values.items() if name in rows and one.rivals}
    kept |= {name for name in used if rows[name][0].is_present and _is_removed(*rows[name])}
    for row_id in kept:
        present, removed = rows[row_id]
        state[row_id] = present.changed({ADDED: added_again(present.get(ADDED).joined(removed.get(ADDED)))})
    return _tidied(state), kept


def with_one_paper(state: State, groups: Sequence[Sequence[str]]) -> State:
    """With each group of papers as one, which has the entries of all and one record made of theirs."""
    if not groups:
        return state
    one = united(state, groups)
    ids = all_ids(one)
    for group in groups:
        record = reduce(records.combined_fields, (state[row_id].fields() for row_id in sorted(group)))
        item = one[ids[group[0]]]
        # Joining two records field by field could give one edition's venue with another's year.
        one[ids[group[0]]] = item.changed(
            {
                name: versions.edited(record.get(name, ""), "")
                for name, versions in item.values.items()
                if is_bibliographic(name) and (versions.rivals or [""]) != [record.get(name, "")]
            }
        )
    return _tidied(one)


def united(state: State, groups: Iterable[Sequence[str]]) -> State:
    """With each group of rows, all of them present, as one."""
    rows = _rows_by_id([state], groups)
    return {row_id: present if present.is_present else removed for row_id, (present, removed) in rows.items()}


def _is_removed(present: Item, removed: Item) -> bool:
    """False if the row was added again after that removal, or by somebody who knew nothing of it."""
    return removed.get(ADDED).replaced.issuperset(present.get(ADDED).standing)


def _has_unseen_edit(present: Item, removed: Item) -> bool:
    return any(
        value and version not in removed.get(name).replaced
        for name, versions in present.values.items()
        if name not in _NO_REASON_TO_KEEP
        for version, value in versions.standing.items()
    )


def _tidied(state: State) -> State:
    """With what `content_of` has to mend on record, such as a paper whose section the other side removed."""
    return stamped(content_of(state), state)


def _rows_by_id(states: Sequence[State], same: Iterable[Sequence[str]]) -> dict[str, tuple[Item, Item]]:
    """For each row, what those say who have it, and what those say who have removed it."""
    items = [pair for state in states for pair in state.items()]
    least = _least_ids([*same, *([row_id, *item.aliases] for row_id, item in items if item.aliases)])
    aliases = defaultdict(set)
    for alias, row_id in least.items():
        if alias != row_id:
            aliases[row_id].add(alias)
    rows: dict[str, tuple[Item, Item]] = {}
    for old_id, item in items:
        row_id = least.get(old_id, old_id)
        empty = Item({}, frozenset(aliases[row_id])) if row_id in aliases else NO_ITEM
        present, removed = rows.get(row_id, (empty, empty))
        if item.is_present:
            rows[row_id] = _joined(present, item, least), removed
        else:
            rows[row_id] = present, _joined(removed, item, least)
    return rows


def _joined(first: Item, second: Item, new_ids: Mapping[str, str] | None = None) -> Item:
    """`new_ids` renames the cells of columns that have become one."""
    if not (first.values or new_ids):
        return Item(second.values, first.aliases)
    values: dict[str, Versions] = dict(first.values)
    for old_name, versions in second.values.items():
        name = new_ids.get(old_name, old_name) if new_ids else old_name
        values[name] = versions.joined(values[name]) if name in values else versions
    return Item(values, first.aliases)


def _least_ids(groups: Iterable[Sequence[str]]) -> dict[str, str]:
    """For each id in the groups, the least one that a chain of groups leads to."""
    neighbours: defaultdict[str, list[str]] = defaultdict(list)
    for first, *others in groups:
        neighbours[first] += others
        for other in others:
            neighbours[other].append(first)
    least: dict[str, str] = {}
    for start in sorted(neighbours):
        waiting = [start]
        while waiting:
            if (row_id := waiting.pop()) not in least:
                least[row_id] = start
                waiting += neighbours[row_id]
    return least


def _namesakes(ours: State, theirs: State) -> Iterator[Sequence[str]]:
    """Pairs of sections or columns that both sides have added under one name."""
    mine, other = _new_by_name(ours, theirs), _new_by_name(theirs, ours)
    for name in mine.keys() & other.keys():
        yield from zip(mine[name], other[name], strict=False)


def _new_by_name(state: State, other: State) -> dict[tuple[str, str], list[str]]:
    known, found = all_ids(other), defaultdict(list)
    for row_id, item in sorted(state.items()):
        is_named = kind_of(row_id) in (Kind.SECTION, Kind.COLUMN) and item.is_present
        if is_named and known.keys().isdisjoint((row_id, *item.aliases)):
            found[kind_of(row_id), folded(item.get("name").shown("name"))].append(row_id)
    return found
