"""What the user has done with one paper or several, as counts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from longlist.model.paper import Status, Tag
from longlist.model.reading_list import Heading


class Placement(NamedTuple):
    """So many of the papers are in this section of a list, or in the list but in no section."""

    list_id: int
    list_name: str
    section: int | None
    section_name: str
    papers: int


@dataclass(frozen=True, slots=True)
class Summary:
    papers: int = 0
    starred: int = 0
    statuses: Mapping[Status, int] = field(default_factory=dict)
    tags: Mapping[Tag, int] = field(default_factory=dict)  # the user's own, the commonest first
    placements: tuple[Placement, ...] = ()

    def count_in(self, list_id: int, section: Heading | None = None) -> int:
        """How many of the papers are in the list, or in this section of it."""
        return sum(
            each.papers
            for each in self.placements
            if each.list_id == list_id and section in (None, each.section)
        )
