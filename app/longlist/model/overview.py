"""What the sidebar lists, and which file and line a paper came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from longlist.model.paper import Tag
from longlist.model.reading_list import ReadingList
from longlist.model.scope import SHELF_NAMES, Scope, Shelf


@dataclass(frozen=True, slots=True)
class SavedSearch:
    id: int
    name: str
    query: str


@dataclass(frozen=True, slots=True)
class Import:
    id: int
    name: str
    at: str
    number: int = 1  # among the imports of this name

    @property
    def label(self) -> str:
        return self.name if self.number == 1 else f"{self.name} ({self.number})"


@dataclass(frozen=True, slots=True)
class Provenance:
    file: str
    position: int
    line: int


@dataclass(frozen=True, slots=True)
class Overview:
    lists: tuple[ReadingList, ...] = ()
    searches: tuple[SavedSearch, ...] = ()
    tags: tuple[Tag, ...] = ()  # the user's and the keywords, by name
    imports: tuple[Import, ...] = ()
    counts: Mapping[Scope, int] = field(default_factory=dict)
    read: Mapping[int, int] = field(default_factory=dict)  # by list: how many of its papers are read
    suggested: Mapping[int, int] = field(default_factory=dict)  # by list: how many new papers wait for it
    own_tags: tuple[Tag, ...] = ()
    keywords: tuple[Tag, ...] = ()  # the most used first, without those that only the trash has
    tags_by_id: Mapping[int, Tag] = field(default_factory=dict)

    @property
    def papers(self) -> int:
        """How many are outside the trash."""
        return self.counts.get(Scope(), 0)

    def tag_at(self, scope: Scope) -> Tag | None:
        return self.tags_by_id.get(scope.id) if scope.shelf is Shelf.TAG else None

    def name_of(self, scope: Scope) -> str:
        """Empty for a list, tag or import that does not exist."""
        if scope.shelf is Shelf.LIST:
            return next((each.name for each in self.lists if each.id == scope.id), "")
        if scope.shelf is Shelf.IMPORT:
            return next((each.label for each in self.imports if each.id == scope.id), "")
        return tag.name if (tag := self.tag_at(scope)) else SHELF_NAMES.get(scope.shelf, "")
