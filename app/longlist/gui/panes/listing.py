"""A place in the library, and finding the papers that are there."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import accumulate

from longlist.gui.panes.folding import folded_in
from longlist.gui.panes.rows import PaperRow
from longlist.gui.widgets import dates
from longlist.library import Library
from longlist.library.organising import entry_fields, planning, reading_lists
from longlist.library.organising.entry_fields import EntryField
from longlist.library.searching import browsing, queries
from longlist.library.searching.queries import Found
from longlist.model.names import counted
from longlist.model.plan import ReadCount, next_section, read_count
from longlist.model.progress import Progress
from longlist.model.reading_list import UNPLACED, Entry, Group, Heading, grouped
from longlist.model.scope import Order, Scope, Shelf
from longlist.text.days import day_in_words

_SCREENFUL = 8


@dataclass(frozen=True, slots=True)
class SectionRow:
    """The heading of a section of a list."""

    entry_id: int | None  # None for “Not placed yet”
    name: str = field(default="", compare=False)
    size: int = field(default=0, compare=False)
    is_folded: bool = field(default=False, compare=False)
    day: date | None = field(default=None, compare=False)
    description: str = field(default="", compare=False)
    read: int = field(default=0, compare=False)  # how many of its papers are
    is_next: bool = field(default=False, compare=False)

    @property
    def heading(self) -> Heading:
        return UNPLACED if self.entry_id is None else self.entry_id

    def facts(self, today: date) -> list[str]:
        """Its date, and how many papers it has or how many of them are read."""
        amount = f"{self.read:,} of {self.size:,} read" if self.read else counted(self.size)
        return [day_in_words(self.day, today), amount] if self.day else [amount]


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
class FieldOrder:
    """By a field of a list's entries, such as a column of the user's own."""

    key: str
    descends = False


Sort = Order | FieldOrder


@dataclass(frozen=True, slots=True)
class Place:
    scope: Scope = field(default_factory=Scope)
    query: str = ""
    order: Sort = Order.RELEVANCE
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
    today: date = field(default_factory=date.today)
    fields: Sequence[EntryField] = ()  # that the list's entries can have
    fields_in_use: Sequence[EntryField] = ()  # its own columns, and those of the plan that any entry has
    reading: ReadCount = field(default_factory=ReadCount)  # of the whole list

    @property
    def is_ranked(self) -> bool:
        """Whether some of these papers are more relevant than others."""
        return self.found.is_ranked or bool(self.place.narrowing and self.place.narrowing.is_ranked)

    @property
    def order(self) -> Sort:
        """The order that the papers are really in."""
        order = self.place.order
        return Order.NATURAL if order is Order.RELEVANCE and not self.is_ranked else order

    @property
    def sections(self) -> list[Group]:
        return [group for group in self.groups if isinstance(group.heading, int)]

    @property
    def sorting_field(self) -> EntryField | None:
        return next((each for each in self.fields if FieldOrder(each.key) == self.place.order), None)

    @property
    def has_plan(self) -> bool:
        return any(group.date for group in self.groups) or not all(each.is_own for each in self.fields_in_use)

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
    order = place.order
    search = queries.search
    if place.by_meaning and place.query.strip():
        from longlist.library.discovering import meaning_search

        search = meaning_search.search  # type: ignore[assignment]
    found = search(
        library,
        place.query,
        place.scope,
        Order.NATURAL if place.is_reversed or isinstance(order, FieldOrder) else order,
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
    if place.is_reversed and isinstance(order, Order):
        papers = browsing.arranged(library, papers, place.scope, order, reverse=True)
    if found.is_ranked:
        # Cutting the first screenful into words here spares the window's thread most of marking its hits.
        for paper in browsing.load(library, papers[:_SCREENFUL]):
            progress("Searching", 0, 0)
            PaperRow(paper, found).mark_hits()
    listing = Listing(place, found, papers, papers, today=dates.today())
    return listing if place.list_id is None else _with_entries(library, listing, place.list_id)


def _with_entries(library: Library, listing: Listing, list_id: int) -> Listing:
    entries, read = reading_lists.entries(library, list_id), planning.read_papers(library, list_id)
    by_paper = {entry.paper: entry for entry in entries if entry.paper is not None}
    fields = entry_fields.of_list(library, list_id)
    listing = replace(
        listing,
        entries=by_paper,
        numbers={paper: number for number, paper in enumerate(by_paper, 1)},
        groups=grouped(entries),
        without_note=reading_lists.without_note(library, list_id),
        fields=fields,
        fields_in_use=[each for each in fields if each.is_own or any(map(each.text, entries))],
        reading=read_count(list(by_paper.values()), read),
    )
    if by := listing.sorting_field:
        shown = (by_paper[paper] for paper in listing.papers if paper in by_paper)
        papers = entry_fields.arranged(shown, by, reverse=listing.place.is_reversed)
        return replace(listing, papers=papers, rows=papers)
    if not listing.place.is_arranged:
        return listing
    rows = _rows_of(listing, folded_in(library, list_id), read)
    return replace(listing, rows=rows, headings=[row for row in rows if isinstance(row, SectionRow)])


def _rows_of(listing: Listing, folded: Collection[Heading], read: Collection[int]) -> list[Row]:
    rows: list[Row] = []
    coming = next_section(listing.groups, listing.today)
    for group in listing.groups:
        is_folded = group.heading in folded
        if group.heading is not None:
            entry_id, count = (
                None if group.heading is UNPLACED else group.heading,
                read_count(group.entries, read),
            )
            plan = group.date, group.description, count.read, group is coming
            rows.append(SectionRow(entry_id, group.name, count.papers, is_folded, *plan))
        if not is_folded:
            rows += [entry.paper for entry in group.entries if entry.paper is not None]
    return rows
