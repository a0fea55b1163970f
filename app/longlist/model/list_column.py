"""A column of the user's own in a list, and what its cells hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import SequenceMatcher, get_close_matches
from enum import StrEnum

from longlist.model.errors import InputError
from longlist.model.names import folded

Cells = Mapping[str, str]
"""An entry's cells, by the uid of their column. An empty cell is left out."""

TICKED = "yes"
_YES = {TICKED, "y", "true", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "0", "-", "✗"}
_NUMBER = re.compile(r"-?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_IN_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")


class ColumnKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    CHOICE = "choice"
    TICK = "tick"


@dataclass(frozen=True, slots=True)
class ListColumn:
    """Every cell is stored as text, so that changing the kind, or merging two values, loses nothing.

    A cell that does not fit its column's kind is shown and exported as the text that it is.
    """

    uid: str  # names it within its list, in any library
    name: str
    kind: ColumnKind = ColumnKind.TEXT
    choices: tuple[str, ...] = ()

    def cell(self, typed: str) -> str:
        """What is stored for this input. Raises InputError if it does not fit the kind."""
        text = " ".join(typed.split())
        if not text or self.kind is ColumnKind.TEXT:
            return text
        if self.kind is ColumnKind.NUMBER:
            return _as_number(text, self.name)
        if self.kind is ColumnKind.CHOICE:
            if choice := next((one for one in self.choices if folded(one) == folded(text)), ""):
                return choice
            raise InputError(f"“{self.name}” has no choice “{text}”. It has: {', '.join(self.choices)}.")
        if folded(text) in _YES | _NO:
            return TICKED if folded(text) in _YES else ""
        raise InputError(f"“{self.name}” is ticked or not, so it takes yes or no, and not “{text}”.")

    def fitted(self, text: str) -> str | None:
        """As `cell`, but None for a text that does not fit."""
        try:
            return self.cell(text)
        except InputError:
            return None

    def stored(self, text: str) -> str:
        """As `cell`, but a text that does not fit stays as it is."""
        fitted = self.fitted(text)
        return text if fitted is None else fitted

    def number(self, cell: str) -> Decimal | None:
        """None unless this is a column of numbers and the cell holds one."""
        return Decimal(cell) if self.kind is ColumnKind.NUMBER and _NUMBER.fullmatch(cell) else None

    def is_ticked(self, cell: str) -> bool:
        return self.kind is ColumnKind.TICK and cell == TICKED

    def sort_key(self, cell: str) -> tuple[bool, Decimal, str]:
        """Numbers by value and choices in their order, before any cell that does not fit."""
        rank = self.number(cell)
        if self.kind is ColumnKind.CHOICE and cell in self.choices:
            rank = Decimal(self.choices.index(cell))
        elif self.is_ticked(cell):
            rank = Decimal(0)
        return rank is None, rank or Decimal(0), folded(cell)


def renamed_choices(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Each choice that has gone, with the new one that stands in its place."""
    before, after = list(map(folded, old)), list(map(folded, new))
    renamed: dict[str, str] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        gone = [choice for choice in old[start:end] if folded(choice) not in after]
        come = [choice for choice in new[new_start:new_end] if folded(choice) not in before]
        if len(gone) == len(come):
            renamed.update(zip(gone, come, strict=True))
            continue
        for choice in gone:  # others were added or removed beside it, so only likeness can tell
            if alike := get_close_matches(choice, come, 1):
                renamed[choice] = alike[0]
    return renamed


def _as_number(typed: str, column: str) -> str:
    """The digits stay as they were typed, because 86.50 says more than 86.5."""
    text = typed.replace("−", "-").removeprefix("+")
    text = re.sub(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))", "", text)
    if _IN_THOUSANDS.fullmatch(text):
        if text.count(",") == 1 and "." not in text:
            whole, decimal = text.replace(",", ""), text.replace(",", ".")
            raise InputError(f"“{typed}” can be read in two ways. Write {whole} or {decimal}.")
        text = text.replace(",", "")
    if not _NUMBER.fullmatch(text := text.replace(",", ".")):
        raise InputError(f"“{column}” holds numbers, and “{typed}” is not one.")
    return text
