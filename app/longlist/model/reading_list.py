"""Papers in an order that the user chose."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Final

from longlist.model.list_column import Cells
from longlist.model.names import folded

NAME_JOINT = " / "
"""Joins a parent's name to that of a list whose own is taken: "Teaching / Week 1"."""

_NUMBERED = re.compile(r"([^0-9]*)([0-9]{1,9})(?![0-9])")


@dataclass(frozen=True, slots=True)
class ReadingList:
    id: int
    name: str
    description: str = ""
    parent: int | None = None  # the list that it lies in
    # What Zotero or JabRef calls it, while it has the name and the place that the import gave it.
    imported_as: str = field(default="", compare=False)

    def name_within(self, parent: "ReadingList") -> str:
        """Without the parent's name in front, be it today's or the one that it had at the import."""
        joint = self.name.rfind(NAME_JOINT + self.imported_as) if self.imported_as else -1
        if joint >= 0:
            return self.name[joint + len(NAME_JOINT) :]
        return self.name.removeprefix(parent.name + NAME_JOINT)


class Unplaced(Enum):
    """The heading over the papers that are in no section yet. It is not stored, so it has no id."""

    HEADING = "Not placed yet"


UNPLACED: Final = Unplaced.HEADING
Heading = int | Unplaced
"""A section's id, or UNPLACED."""


class Priority(StrEnum):
    """Whether the readers of a list have to read a paper."""

    NONE = ""
    REQUIRED = "required"
    OPTIONAL = "optional"


@dataclass(frozen=True, slots=True)
class Entry:
    """One place in a list: a paper with a remark, or the heading of a section that runs to the next one."""

    id: int
    paper: int | None
    text: str = ""  # the remark on the paper, or the section's name
    is_unplaced: bool = False
    date: datetime.date | None = None  # only a section has this and a description
    description: str = ""  # plain text
    presenter: str = ""  # only a paper has this and the rest
    priority: Priority = Priority.NONE
    cells: Cells = field(default_factory=dict, hash=False)

    @property
    def is_section(self) -> bool:
        return self.paper is None

    @property
    def is_filled_in(self) -> bool:
        """Whether the list says anything of its paper."""
        return bool(self.text or self.presenter or self.priority or self.cells)


@dataclass(frozen=True, slots=True)
class Group:
    """A heading and the papers under it."""

    heading: Heading | None  # None for the papers above the first heading
    name: str
    entries: list[Entry] = field(default_factory=list)
    date: datetime.date | None = None
    description: str = ""


def grouped(entries: Sequence[Entry]) -> list[Group]:
    """Every section, empty or not, between the papers above them and the unplaced ones if there are any."""
    groups, unplaced = [Group(None, "")], Group(UNPLACED, UNPLACED.value)
    for entry in entries:
        if entry.is_section:
            groups.append(Group(entry.id, entry.text, [], entry.date, entry.description))
        else:
            (unplaced if entry.is_unplaced else groups[-1]).entries.append(entry)
    return [group for group in (*groups, unplaced) if group.entries or isinstance(group.heading, int)]


def next_section_name(names: Sequence[str]) -> str:
    """Counts on from the last of the names that has a number: "Week 2" after "Week 1: Attacks"."""
    numbered = [found for name in names if (found := _NUMBERED.match(name))]
    if not numbered:
        return "Week 1"
    alike = [found for found in numbered if folded(found[1]) == folded(numbered[-1][1])]
    return _counted_on(max(alike, key=lambda found: int(found[2])), 1)


def section_series(first: str, count: int) -> list[str]:
    """Names for several sections. A name without a number gets one."""
    if found := _NUMBERED.match(first):
        return [first, *(_counted_on(found, step) for step in range(1, count))]
    return [f"{first} {number}" for number in range(1, count + 1)] if count > 1 else [first]


def _counted_on(numbered: re.Match[str], step: int) -> str:
    words, number = numbered.groups()
    return words + str(int(number) + step).zfill(len(number))


def in_tree_order(lists: Sequence[ReadingList]) -> Iterator[tuple[ReadingList, int, str]]:
    """Each list after the one that it lies in, with its depth, and its name without that one's in front."""
    by_id = {each.id: each for each in lists}
    inner = defaultdict(list)
    for each in lists:
        parent = by_id.get(each.parent or 0)
        own_name = each.name_within(parent) if parent else each.name
        inner[parent.id if parent else None].append((each, own_name))

    def below(parent: int | None, depth: int) -> list[tuple[ReadingList, int, str]]:
        ordered = sorted(inner[parent], key=lambda pair: _in_counting_order(pair[1]), reverse=True)
        return [(each, depth, own_name) for each, own_name in ordered]

    waiting = below(None, 0)
    while waiting:
        yield (found := waiting.pop())
        waiting += below(found[0].id, found[1] + 1)


def ancestors(lists: Sequence[ReadingList]) -> dict[int, set[int]]:
    """For each list, those that it lies in, at any depth."""
    above: dict[int, set[int]] = {}
    for each, depth, _ in in_tree_order(lists):
        above[each.id] = above[each.parent] | {each.parent} if each.parent and depth else set()
    return above


def _in_counting_order(name: str) -> str:
    """Puts "Week 2" before "Week 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), folded(name))
