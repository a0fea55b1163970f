"""Looking at papers and shelves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from longlist.library import Library
from longlist.model.change import Change
from longlist.model.errors import NotFoundError
from longlist.model.overview import Overview, Provenance
from longlist.model.paper import Headline, Paper
from longlist.model.reading_list import Entry, ReadingList
from longlist.model.scope import Order, Scope
from longlist.storage import changes, imports, keys, lists, meta, orders, papers
from longlist.storage import overview as overviews
from longlist.storage.changes import Revision
from longlist.storage.values import storable


@dataclass(frozen=True, slots=True)
class Context:
    """Where a paper came from and where it has been put."""

    sources: tuple[Provenance, ...]
    record_origin: str
    places: tuple[tuple[ReadingList, Entry], ...]
    key_is_frozen: bool


class PaperIdentity(NamedTuple):
    """Tells a paper from one with the same id in a library that has taken this one's place."""

    id: int
    library: str | None
    source: int | None  # two copies of one library may each have given the id to another paper


def identity_of(library: Library, paper_id: int) -> PaperIdentity:
    with library.store.read() as db:
        source = next(iter(imports.digests(db, paper_id)), None)
        return PaperIdentity(paper_id, meta.get(db, "identity"), source)


def is_here(library: Library, identity: PaperIdentity) -> bool:
    with library.store.read() as db:
        is_from_it = identity.source in (None, *imports.digests(db, identity.id))
        return is_from_it and meta.get(db, "identity") == identity.library


def load(library: Library, ids: Sequence[int]) -> list[Paper]:
    with library.store.read() as db:
        return papers.load(db, ids)


def paper(library: Library, paper_id: int) -> Paper:
    if found := load(library, [paper_id]):
        return found[0]
    raise NotFoundError("That paper is no longer in the library.")


def list_names(library: Library, ids: Sequence[int]) -> Mapping[int, Sequence[str]]:
    """The lists that each of the papers is in."""
    with library.store.read() as db:
        return lists.names_by_paper(db, ids)


def arranged(library: Library, ids: Sequence[int], scope: Scope, order: Order, *, reverse: bool) -> list[int]:
    """Papers of one shelf in another order. Those without a value come last, in either direction."""
    with library.store.read() as db:
        return orders.arranged(db, ids, scope, order, reverse=reverse)


def headlines(library: Library, ids: Sequence[int]) -> list[Headline]:
    with library.store.read() as db:
        return papers.headlines(db, ids)


def titles(library: Library, ids: Sequence[int]) -> dict[int, str]:
    with library.store.read() as db:
        return papers.titles(db, ids)


def find(library: Library, reference: str) -> int:
    """The paper with this id or citation key. An id wins over a key made of digits, unless that is
    `key:2`.
    """
    with library.store.read() as db:
        is_number = reference.isascii() and reference.isdigit() and len(reference) < 18
        if is_number and papers.existing(db, [int(reference)]):
            return int(reference)
        if is_number and (heir := papers.heir(db, int(reference))):
            return heir
        if found := keys.holder(db, storable(reference)) or keys.holder(
            db, storable(reference.removeprefix("key:"))
        ):
            return found
    raise NotFoundError(f"No paper has the id or key “{reference}”.")


def context(library: Library, paper_id: int) -> Context:
    with library.store.read() as db:
        origin = papers.details(db, paper_id).record_origin if papers.existing(db, [paper_id]) else ""
        return Context(
            tuple(imports.sources(db, paper_id)),
            origin,
            tuple(lists.places(db, paper_id)),
            keys.is_frozen(db, paper_id),
        )


def overview(library: Library) -> Overview:
    with library.store.read() as db:
        return overviews.load(db)


def is_empty(library: Library) -> bool:
    with library.store.read() as db:
        return overviews.is_empty(db)


def revision(library: Library) -> Revision:
    with library.store.read() as db:
        return changes.revision(db)


def changes_since(library: Library, seen: Revision) -> tuple[Revision, Change | None]:
    with library.store.read() as db:
        latest = changes.revision(db)
        return latest, None if latest == seen else changes.since(db, seen)
