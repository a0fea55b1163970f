"""A place in the library, and finding the papers that are there."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from longlist.gui.panes.folding import folded_in
from longlist.gui.panes.rows import PaperRow
from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing, queries
from longlist.library.searching.queries import Found
from longlist.model.progress import Progress
from longlist.model.reading_list import UNPLACED, Entry, Group, Heading, grouped
from longlist.model.scope import Order, Scope, Shelf

_SCREENFUL = 8


@dataclass(frozen=True, slots=True)
class SectionRow:
    """The heading of a section of a list."""

    entry_id: int | None  # None for “Not placed yet”
    name: str = field(default="", compare=False)
    size: int = field(default=0, compare=False)
    is_folded: bool = field(default=False, compare=False)

    @property
    def heading(self) -> Heading:
        return UNPLACED if self.entry_id is None else self.entry_id


Row = SectionRow | int
"""A row of the table. A paper is only its id, because there may be a million rows."""


def papers_among(rows: Iterable[Row]) -> list[int]:
    return [row for row in rows if not isinstance(row, SectionRow)]


@dataclass(frozen=True, slots=True)
class Narrowing:
    """Papers picked by something other than a query, such as a topic."""

    label: str
    ids: tuple[int, ...]
    is_ranked: bool = False


@dataclass(frozen=True, slots=True)
class Place:
    scope: Scope = field(default_factory=Scope)
    query: str = ""
    order: Order = Order.RELEVANCE
    narrowing: Narrowing | None = None
    is_typing: bool = field(default=False, compare=False)
    by_meaning: bool = False
    is_reversed: bool = False
    with_pdfs: bool = False

    @property
    def list_id(self) -> int | None:
        return self.scope.id if self.scope.shelf is Shelf.LIST else None

    @property
    def is_arranged(self) -> bool:
        """A whole list in its own order: only then are sections shown and entries moved."""
        is_whole = not self.query.strip() and self.narrowing is None
        is_own_order = self.order in (Order.RELEVANCE, Order.NATURAL) and not self.is_reversed
        return self.list_id is not None and is_whole and is_own_order


@dataclass(frozen=True, slots=True)
class Listing:
    place: Place = field(default_factory=Place)
    found: Found = field(default_factory=Found)  # before any narrowing
    papers: Sequence[int] = ()
    rows: Sequence[Row] = ()  # without the papers of folded sections
    entries: Mapping[int, Entry] = field(default_factory=dict)  # by paper, in a list
    numbers: Mapping[int, int] = field(default_factory=dict)  # each paper's position in the list, from 1
    groups: Sequence[Group] = ()  # of the whole list, whatever is shown of it
    headings: Sequence[SectionRow] = ()  # those among the rows
    without_note: Sequence[int] = ()  # of the whole list
    problem: str = ""
    only_in_pdfs: int = 0  # if nothing was found: how many papers a search inside PDFs would find

    @property
    def is_ranked(self) -> bool:
        """Whether some of these papers are more relevant than others."""
        return self.found.is_ranked or bool(self.place.narrowing and self.place.narrowing.is_ranked)

    @property
    def order(self) -> Order:
        """The order that the papers are really in."""
        order = self.place.order
        return Order.NATURAL if order is Order.RELEVANCE and not self.is_ranked else order

    @property
    def sections(self) -> list[Group]:
        return [group for group in self.groups if isinstance(group.heading, int)]

    def id_of(self, row: Row) -> Heading:
        return row.heading if isinstance(row, SectionRow) else self.entries[row].id

    def group_of(self, row: Row | None) -> Group | None:
        """The group that a heading heads, or that a paper is in."""
        if isinstance(row, SectionRow):
            return next((group for group in self.groups if group.heading == row.heading), None)
        number = self.numbers.get(row, 0) if row else 0
        ends = accumulate(len(group.entries) for group in self.groups)
        return next((group for group, end in zip(self.groups, ends, strict=True) if 0 < number <= end), None)


def find_listing(library: Library, place: Place, progress: Progress) -> Listing:
    search = queries.search
    if place.by_meaning and place.query.strip():
        from longlist.library.discovering import meaning_search

        search = meaning_search.search  # type: ignore[assignment]
    found = search(
        library,
        place.query,
        place.scope,
        Order.NATURAL if place.is_reversed else place.order,
        typing=place.is_typing,
        complete=False,
        with_pdfs=place.with_pdfs,
        progress=progress,
    )
    papers = found.ids
    if narrowing := place.narrowing:
        keeps_rank = narrowing.is_ranked and place.order is Order.RELEVANCE and not found.is_ranked
        ordered, allowed = (narrowing.ids, set(papers)) if keeps_rank else (papers, set(narrowing.ids))
        papers = [paper for paper in ordered if paper in allowed]
    if place.is_reversed:
        papers = browsing.arranged(library, papers, place.scope, place.order, reverse=True)
    if found.is_ranked:
        # Cutting the first screenful into words here spares the window's thread most of marking its hits.
        for paper in browsing.load(library, papers[:_SCREENFUL]):
            progress("Searching", 0, 0)
            PaperRow(paper, found).mark_hits()
    if place.list_id is None:
        return Listing(place, found, papers, papers)
    entries = reading_lists.entries(library, place.list_id)
    by_paper = {entry.paper: entry for entry in entries if entry.paper is not None}
    numbers = {paper: number for number, paper in enumerate(by_paper, 1)}
    groups = grouped(entries)
    rows = _rows_of(groups, folded_in(library, place.list_id)) if place.is_arranged else papers
    headings = [row for row in rows if isinstance(row, SectionRow)]
    without_note = reading_lists.without_note(library, place.list_id)
    return Listing(place, found, papers, rows, by_paper, numbers, groups, headings, without_note)


def _rows_of(groups: Sequence[Group], folded: Collection[Heading]) -> list[Row]:
    rows: list[Row] = []
    for group in groups:
        is_folded = group.heading in folded
        if group.heading is not None:
            entry_id = None if group.heading is UNPLACED else group.heading
            rows.append(SectionRow(entry_id, group.name, len(group.entries), is_folded))
        if not is_folded:
            rows += [entry.paper for entry in group.entries if entry.paper is not None]
    return rows
