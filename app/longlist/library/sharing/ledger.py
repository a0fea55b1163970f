"""What a library remembers of a list that it shares.

Taking a file writes it in the same undo step as the list. An export writes it outside the undo history, so
undoing an edit that has gone out makes the list differ from it, which is a new edit.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from longlist.formats.list_file import history
from longlist.formats.list_file.state import State
from longlist.model.errors import DamagedLibraryError, InputError

DAMAGED = "The library’s record of a shared list is damaged."


@dataclass(frozen=True, slots=True)
class Ledger:
    """All but the history is private to the library. Everything goes by the ids that rows have in files."""

    history: State = field(default_factory=dict)
    local_ids: dict[str, str] = field(default_factory=dict)  # where a row has another uid here
    # Where a row differs here without having been edited, as a frozen key may: by field, [ours, the list's].
    own_values: dict[str, dict[str, list[Any]]] = field(default_factory=dict)
    # Digests of the private work that has come or gone, so that what is deleted of it stays deleted.
    exchanged: dict[str, list[str]] = field(default_factory=dict)
    # The texts that merges have joined, by the library's own ids of row and field: [ours or "", *all]. They
    # stay when the history has moved on, so that undoing a settlement brings the conflict back.
    conflicts: dict[str, dict[str, list[str]]] = field(default_factory=dict)

    @staticmethod
    def from_text(text: str) -> "Ledger":
        if not text:
            return Ledger()
        try:
            parts = json.loads(text)
            return Ledger(history.from_json(parts.pop("history")), **parts)
        except (InputError, ValueError, TypeError, KeyError, AttributeError) as error:
            raise DamagedLibraryError(DAMAGED) from error

    def as_text(self) -> str:
        parts = {"local_ids": self.local_ids, "own_values": self.own_values, "exchanged": self.exchanged}
        conflicts = {"conflicts": self.conflicts} if self.conflicts else {}
        # Spelled as a restored archive spells it.
        return json.dumps(
            {"history": history.to_json(self.history), **parts, **conflicts},
            ensure_ascii=False,
            separators=(",", ":"),
            sort_keys=True,
        )
