"""What a merge changes in a list, in words."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from longlist.formats.list_file.content import (
    ABOVE,
    AS_WRITTEN,
    GUESSED_TITLE,
    RECORD,
    TITLE,
    UNPLACED,
    Content,
    Kind,
    by_place,
    kind_of,
)
from longlist.formats.list_file.ordering import unmoved
from longlist.formats.list_file.state import PLACE, State, present_ids, rival_places
from longlist.formats.list_file.versions import joint_of
from longlist.model.citation import field_named
from longlist.model.names import counted
from longlist.text.plain import to_plain

_LONGEST_TITLE, _LONGEST_VALUE = 100, 160
_LABELS = {"kind": "Type", "priority": "Reading", "key": "Citation key", GUESSED_TITLE: "Guessed title"}
_NEVER_IN_CONFLICT = ("key", GUESSED_TITLE, AS_WRITTEN, PLACE)


class Effect(StrEnum):
    CONFLICT = "conflict"
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"
    EDITED = "edited"


@dataclass(frozen=True, slots=True)
class Difference:
    effect: Effect
    subject: str  # a paper's title, or words such as "Section “Week 1”"
    detail: str = ""
    joins_texts: bool = False  # a conflict that stays in the list until somebody settles it

    def __str__(self) -> str:
        return f"{self.subject}: {self.detail}" if self.detail else self.subject


def summary(differences: Iterable[Difference]) -> str:
    """Such as "2 added, 1 moved, 1 conflict"."""
    counts = Counter(one.effect for one in differences)
    parts = [f"{counts[one]:,} {one}" for one in Effect if counts[one] and one is not Effect.CONFLICT]
    if conflicts := counts[Effect.CONFLICT]:
        parts.append(counted(conflicts, "conflict"))
    return ", ".join(parts) or "no changes"


def new_conflicts(before: State, after: State) -> list[tuple[str, str]]:
    """The rows and fields in which two values stand that did not both stand before."""
    return [
        (row_id, name)
        for row_id, item in after.items()
        for name, versions in item.values.items()
        if not versions.is_agreed and name not in _NEVER_IN_CONFLICT and len(versions.rivals) > 1
        if row_id not in before or versions.rivals != before[row_id].get(name).rivals
    ]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A list before and after a merge. A row has the same id in both."""

    before: Content
    after: Content

    def changes(self, explained: Collection[tuple[str, str]] = ()) -> Iterator[Difference]:
        """`explained` are rows and fields to pass over; an empty name stands for the row's arrival."""
        moved = self._moved()
        for row_id, row in self.after.items():
            if row_id not in self.before:
                if row_id != Kind.LIST and (row_id, "") not in explained:
                    is_placed = kind_of(row.within) == Kind.SECTION
                    yield self.about(
                        Effect.ADDED, row_id, f"In {self._place(row.within)}" if is_placed else ""
                    )
                continue
            old = self.before[row_id]
            if row_id in moved and (row_id, PLACE) not in explained:
                yield self.about(Effect.MOVED, row_id, self._move(old.within, row.within))
            edits = [
                self._edit(name, old.fields.get(name), row.fields.get(name))
                for name in dict.fromkeys((*sorted(row.fields), *sorted(old.fields)))
                if old.fields.get(name) != row.fields.get(name) and (row_id, name) not in explained
                if name != AS_WRITTEN and (kind_of(name) != Kind.COLUMN or name in self.after)
                if name != GUESSED_TITLE or name in row.fields
            ]
            if edits:
                yield self.about(Effect.EDITED, row_id, "\n".join(edits))
        for row_id in (one for one in self.before if one not in self.after):
            yield self.about(Effect.REMOVED, row_id, self._cells_in(row_id))

    def conflict(self, state: State, row_id: str, name: str) -> Difference:
        rivals, joint = state[row_id].get(name).rivals, joint_of(name)
        shown = self.before[row_id].fields.get(name, "") if row_id in self.before else ""
        # What is shown here may be the texts of an earlier conflict.
        ours = [shown] if shown in rivals or not joint else shown.split(joint)
        sides = [f"Yours: {_quoted(one)}" for one in rivals if one in ours]
        sides += [f"Theirs: {_quoted(one)}" for one in rivals if one not in ours]
        if joint or name == "choices":
            outcome = "Both are kept until you choose." if joint else "Both are kept."
        else:
            outcome = f"It is now {_quoted(self.after[row_id].fields.get(name))}."
            if name.startswith(RECORD) or name == "abstract":
                outcome += " The other waits under Corrections."
        detail = "\n".join((f"{self.label(name)} was changed on both sides. {outcome}", *sides))
        return replace(self.about(Effect.CONFLICT, row_id, detail), joins_texts=bool(joint))

    def rival_moves(self, before: State, after: State) -> Iterator[tuple[str, Difference]]:
        """Papers that the two sides have put into different sections, each after its id."""
        ids = present_ids(after)
        for row_id in self.after:
            places = after[row_id].get(PLACE)
            if places.is_agreed or row_id not in before or before[row_id].get(PLACE) == places:
                continue
            sections = sorted({within for within, _ in rival_places(after[row_id], ids) if within in ids})
            if len(sections) > 1:
                ours = self.before[row_id].within if row_id in self.before else ""
                said = [f"It was moved on both sides. It is now in {self._place(self.after[row_id].within)}."]
                said += [f"Yours: {self._place(one)}" for one in sections if one == ours]
                said += [f"Theirs: {self._place(one)}" for one in sections if one != ours]
                yield row_id, self.about(Effect.CONFLICT, row_id, "\n".join(said))

    def about(self, effect: Effect, row_id: str, detail: str = "") -> Difference:
        fields = (self.after.get(row_id) or self.before[row_id]).fields
        if kind_of(row_id) != Kind.PAPER:
            name = f"{kind_of(row_id).capitalize()} {_quoted(fields['name'], _LONGEST_TITLE)}"
            return Difference(effect, "The list" if row_id == Kind.LIST else name, detail)
        title = fields.get(TITLE) or fields.get(GUESSED_TITLE) or fields.get("key", "Untitled paper")
        guess = " (title is a guess)" if GUESSED_TITLE in fields else ""
        return Difference(effect, _shortened(to_plain(title), _LONGEST_TITLE) + guess, detail)

    def _cells_in(self, row_id: str) -> str:
        """What goes with a removed row, if it is a column."""
        is_column = kind_of(row_id) == Kind.COLUMN
        cells = sum(row_id in row.fields for row in self.before.values()) if is_column else 0
        return f"With its {counted(cells, 'filled cell')}" if cells else ""

    def _moved(self) -> set[str]:
        earlier = by_place(self.before)
        staying: set[str] = set()
        for within, rows in by_place(self.after).items():
            staying |= unmoved(rows, {row_id: number for number, row_id in enumerate(earlier[within])})
        return self.after.keys() - staying - {Kind.LIST}

    def _move(self, old: str, new: str) -> str:
        if old != new:
            return f"From {self._place(old)} to {self._place(new)}"
        return (
            f"To another place in {self._place(new)}" if kind_of(new) == Kind.SECTION else "To another place"
        )

    def _place(self, within: str) -> str:
        if within in (ABOVE, UNPLACED):
            return "the top of the list" if within == ABOVE else "“Not placed yet”"
        return _quoted((self.after.get(within) or self.before[within]).fields["name"])

    def _edit(self, name: str, old: Any, new: Any) -> str:
        label = self.label(name)
        if name == "abstract" and new:
            return f"{label} changed" if old else f"{label} added"
        if not new:
            return f"{label} cleared; it was {_quoted(old)}"
        return (
            f"{label} is now {_quoted(new)}; it was {_quoted(old)}"
            if old
            else f"{label} is now {_quoted(new)}"
        )

    def label(self, name: str) -> str:
        if kind_of(name) == Kind.COLUMN:
            return _shortened(self.after[name].fields["name"], _LONGEST_TITLE)
        if name.startswith(RECORD):
            return field_named(name.removeprefix(RECORD)).label
        return _LABELS.get(name, name.capitalize())


def _quoted(value: Any, most: int = _LONGEST_VALUE) -> str:
    if isinstance(value, list):  # choices, or people by their family and given names
        value = ", ".join(one if isinstance(one, str) else " ".join(one[1::-1]) for one in value)
    return f"“{_shortened(value, most)}”"


def _shortened(text: str, most: int) -> str:
    """On one line, and without what would steer a terminal."""
    text = " ".join("".join(one if one.isprintable() else " " for one in text[: 4 * most]).split())
    return text if len(text) <= most else f"{text[: most - 1]}…"
