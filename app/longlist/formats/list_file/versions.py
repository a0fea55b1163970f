"""One value of a shared list with its history, and what is shown when two people have changed it at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from longlist.formats.list_file.content import Kind, digest, kind_of, spelled
from longlist.model.list_column import ColumnKind
from longlist.model.names import folded
from longlist.model.reading_list import Priority

VALUE_DIGITS, ORIGIN_DIGITS = 8, 6
_JOINTS = {"name": " / ", "remark": " / ", "presenter": " / ", "description": "\n\n"}


@dataclass(frozen=True, slots=True)
class Versions:
    """The versions that stand, and the ids of those that they have replaced. Several stand after a conflict.

    An id starts with a digest of its value. A history can therefore leave out a value that the list shows
    (it is None here), and still tell whether that has been edited since.
    """

    standing: Mapping[str, Any] = field(default_factory=dict)
    replaced: frozenset[str] = frozenset()

    @property
    def known(self) -> frozenset[str]:
        return self.replaced.union(self.standing)

    @property
    def is_agreed(self) -> bool:
        """Whether all that stand have the same value."""
        return len(self.standing) < 2 or len({version[:VALUE_DIGITS] for version in self.standing}) == 1

    @property
    def rivals(self) -> list[Any]:
        """The different values that stand. Emptying a field loses against any other change of it."""
        if len(self.standing) == 1:
            return [value for value in self.standing.values() if value]
        different = {spelled(value): value for value in self.standing.values() if value}
        return [different[text] for text in sorted(different)]

    def has_replaced(self, value: Any) -> bool:
        """Whether the field had this value once."""
        start = digest(value, VALUE_DIGITS)
        return any(version.startswith(start) for version in self.replaced)

    def joined(self, other: "Versions") -> "Versions":
        """The merge. It does not depend on the order, and repeating it changes nothing."""
        if self == other:
            return self
        replaced = self.replaced | other.replaced
        standing = {**self.standing, **other.standing}
        return Versions({one: standing[one] for one in sorted(standing.keys() - replaced)}, replaced)

    def edited(self, value: Any, author: str) -> "Versions":
        """With a new version that replaces all. The same edit by the same author has the same id."""
        known = self.known
        return Versions(
            {digest(value, VALUE_DIGITS) + digest([author, *sorted(known)], ORIGIN_DIGITS): value}, known
        )

    def showing(self, name: str, value: Any, author: str) -> "Versions":
        """For a field that has this value now: as it is if the value is the one on record, or else edited."""
        if self.standing and self.is_agreed:
            version, known = next(iter(self.standing.items()))
            if known == value and len(self.standing) == 1:
                return self
            if version.startswith(digest(value, VALUE_DIGITS)):
                return Versions(dict.fromkeys(self.standing, value), self.replaced)
        elif self.standing and None not in self.standing.values() and self.shown(name) == value:
            return self
        return self.edited(value, author)

    def shown(self, name: str) -> Any:
        """The value of the field of this name. Rival texts are joined; of other rivals one is chosen."""
        rivals = self.rivals
        if len(rivals) < 2:
            return rivals[0] if rivals else ""
        if name == "name":
            rivals = list({folded(text): text for text in rivals}.values())
        if joint := joint_of(name):
            return joint.join(rivals)
        if name == "choices":
            return list({folded(choice): choice for choices in rivals for choice in choices}.values())
        if name == "kind":
            return ColumnKind.TEXT.value
        if name == "priority":
            return Priority.REQUIRED.value
        return rivals[0] if name == "date" else max(rivals, key=lambda value: len(spelled(value)))


NO_VERSIONS = Versions()


def joint_of(name: str) -> str:
    """What stands between two texts in this field; empty if it cannot hold two, as a title or a date."""
    return " / " if kind_of(name) == Kind.COLUMN else _JOINTS.get(name, "")
