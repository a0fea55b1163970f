"""Finds or makes the list for each collection, group or list name that an import brings."""

from collections.abc import Sequence

from longlist.model.names import folded, tidy_name
from longlist.model.reading_list import NAME_JOINT, ReadingList
from longlist.model.record import ListPath, SourceList
from longlist.storage import list_names, lists, named, source_lists
from longlist.storage.source_lists import ImportedList
from longlist.storage.values import Db


class ListFinder:
    """It is used within one write to the library."""

    def __init__(self, db: Db) -> None:
        self._db = db
        self._imported = source_lists.everything(db)
        self._source_ids: dict[ListPath, str] = {}
        self._found: dict[ListPath, int] = {}
        self._taken: set[int] = set()  # by the other lists of the same source

    def prepare(self, sources: Sequence[SourceList]) -> None:
        """Makes the lists that are new in a source, and follows those that it has renamed or moved.

        One that the user has deleted here comes back only when a paper is new in it.
        """
        self._source_ids |= {source.path: source.source_id for source in sources}
        known = {
            one.path: self._imported[one.source_id] for one in sources if one.source_id in self._imported
        }
        self._taken = {imported.list for imported in known.values()}
        present = {path: lists.load(self._db, imported.list) for path, imported in known.items()}
        self._found |= {path: here.id for path, here in present.items() if here}
        # The outer lists go first, because they have no parent whose name could tell them apart.
        for source in sorted(sources, key=lambda source: len(source.path)):
            if source.path not in known:
                self._found.pop(source.path, None)
                self.obtain(source.path)
            elif here := present[source.path]:
                self._follow(source, here)

    def identity(self, path: ListPath) -> str:
        """What names the list in its source, also after it has been renamed or moved there."""
        return self._source_ids.get(path) or NAME_JOINT.join(map(folded, path))

    def obtain(self, path: ListPath) -> int:
        if path not in self._found:
            source_id = self._source_ids.get(path, "")
            parent = self.obtain(path[:-1]) if len(path) > 1 else None
            # A bare name in a file is the list's unique name, wherever the list lies.
            by_name = None if source_id or parent else named.find(self._db, "lists", path[0])
            found = self._found[path] = by_name or self._in_parent(path[-1], parent, source_id)
            if source_id and (here := lists.load(self._db, found)):
                self._taken.add(found)
                self._remember(source_id, ImportedList(found, path[-1], here.name, parent))
        return self._found[path]

    def _in_parent(self, name: str, parent: int | None, source_id: str) -> int:
        """The list that is in this place already, or else a new one."""
        names = list_names.candidates(self._db, tidy_name(name, "list"), parent)
        while other := named.find(self._db, "lists", candidate := next(names)):
            here = lists.load(self._db, other)
            if here and here.parent == parent and not (source_id and other in self._taken):
                return other
        return lists.create(self._db, candidate, parent)

    def _follow(self, source: SourceList, here: ReadingList) -> None:
        """A name or a place that the user gave the list stays."""
        db, (*outer, name) = self._db, source.path
        imported = self._imported[source.source_id]
        parent = self._found.get(tuple(outer))
        is_parent_deleted = bool(outer) and parent is None
        if parent != imported.parent == here.parent and not is_parent_deleted:
            lists.move(db, here.id, parent)
            imported = imported._replace(parent=parent)
        if name != imported.source_name and here.name == imported.name:
            free = list_names.first_free(db, tidy_name(name, "list"), parent, here.id)
            named.rename(db, "lists", here.id, free)
            imported = imported._replace(source_name=name, name=named.columns(free)["name"])
        self._remember(source.source_id, imported)

    def _remember(self, source_id: str, imported: ImportedList) -> None:
        if self._imported.get(source_id) != imported:
            self._imported[source_id] = imported
            source_lists.put(self._db, source_id, imported)
