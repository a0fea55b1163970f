"""Where the user is looking, and the papers that are there."""

from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from longlist.gui.panes.listing import FieldOrder, Listing, Narrowing, Place, Row, Sort, find_listing
from longlist.gui.shell import LatestQuery, Session
from longlist.gui.widgets import dates
from longlist.library.searching import browsing, queries
from longlist.model.change import Change, Changed
from longlist.model.errors import DamagedLibraryError, LibraryGoneError, LonglistError
from longlist.model.overview import Overview
from longlist.model.progress import silently
from longlist.model.reading_list import ReadingList
from longlist.model.scope import Order, Scope, Shelf
from longlist.system.settings import Setting

WITH_PDFS = Setting("search_inside_pdfs", False)

_REMEMBERED_PLACES = 50
_UNSORTED: tuple[Sort, bool] = Order.RELEVANCE, False
_OF_COLUMNS = Changed.LIST_COLUMNS | Changed.LIST_ENTRIES
_DAY_MILLISECONDS = 20_000  # a timer set for midnight would be late after the computer has slept


class Browser(QObject):
    moved = Signal()  # at once, before the papers arrive
    opened = Signal()  # the user wants to see the papers, so any page over them should close
    arrived = Signal(object)  # with the Row to select, or None
    counted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.place = Place()
        self.listing = Listing()
        self.overview = Overview()
        self.current: Row | None = None  # the table keeps this up to date, for going back
        self._session = session
        self._searches, self._counts = LatestQuery(session), LatestQuery(session)
        self._pdf_counts = LatestQuery(session)
        self._history: list[tuple[Place, Row | None]] = []
        self._wanted: Row | None = None
        self._shelf_sort = _UNSORTED
        self._is_held = self._is_stale = False
        self.is_searching = False  # the listing is about to be replaced
        session.changed.connect(self._notice)
        self.day_watch = QTimer(self, interval=_DAY_MILLISECONDS)
        self.day_watch.timeout.connect(self._notice_day)
        self.day_watch.start()

    @property
    def is_up_to_date(self) -> bool:
        """Whether the listing has every change that the window knows of."""
        return not (self.is_searching or self._is_stale)

    @property
    def reading_list(self) -> ReadingList | None:
        return next((each for each in self.overview.lists if each.id == self.place.list_id), None)

    @property
    def name(self) -> str:
        return self.name_of(self.place.scope)

    @property
    def can_go_back(self) -> bool:
        return bool(self._history)

    def has_papers(self) -> bool:
        """Whether the library has any."""
        return bool(self.overview.papers)

    def name_of(self, scope: Scope) -> str:
        return self.overview.name_of(scope)

    def size_of_list(self, list_id: int) -> int:
        return self.overview.counts.get(Scope(Shelf.LIST, list_id), 0)

    def start(self, place: Place, row: Row | None) -> None:
        if place.list_id is None:
            self._shelf_sort = place.order, place.is_reversed
        self.recount()
        self._move(replace(place, with_pdfs=self._session.library.settings.get(WITH_PDFS)), row)

    def open(self, scope: Scope, query: str = "", narrowing: Narrowing | None = None) -> None:
        """Go there, and bring the papers to the front."""
        self.go(scope, query, narrowing=narrowing)
        self.opened.emit()

    def search_all(self, query: str) -> None:
        self.open(Scope(), f"{query} ")  # the space lets the user type on

    def go(
        self, scope: Scope, query: str = "", *, row: Row | None = None, narrowing: Narrowing | None = None
    ) -> None:
        """A list opens in its own order; other shelves share the order last chosen for one."""
        is_ordered = scope.shelf is Shelf.LIST or (narrowing and narrowing.is_ranked)
        order, is_reversed = _UNSORTED if is_ordered else self._shelf_sort
        place = self._searched_alike(Place(scope, query, order, narrowing, is_reversed=is_reversed))
        if place != self.place:
            self._history = [*self._history[-_REMEMBERED_PLACES:], (self.place, self.current)]
        self._move(place, row)

    def go_to_paper(self, paper: int) -> None:
        """Where the user is if it is there, or else among all papers."""
        self._history.append((self.place, self.current))
        self._move(self.place if paper in self.listing.papers else self._all_papers(), paper)

    def go_back(self) -> None:
        place, row = self._history.pop()
        self._move(self._searched_alike(place), row)

    def search(self, query: str, *, is_typing: bool = False) -> None:
        self._move(replace(self.place, query=query, is_typing=is_typing))

    def sort(self, order: Sort, is_reversed: bool = False) -> None:
        if order is Order.NATURAL and not is_reversed and not self.listing.is_ranked:
            order = Order.RELEVANCE  # the same for now, and the next search is ranked again
        if self.place.list_id is None:
            self._shelf_sort = order, is_reversed
        self._move(replace(self.place, order=order, is_reversed=is_reversed))

    def sort_or_reverse(self, order: Sort) -> None:
        """A second click may come before the papers have arrived in the order of the first."""
        present = self.listing.order if self.place == self.listing.place else self.place.order
        self.sort(order, order == present and not self.place.is_reversed)

    def narrow(self, narrowing: Narrowing | None, row: Row | None = None) -> None:
        self._move(replace(self.place, narrowing=narrowing), row)

    def use_meaning(self, by_meaning: bool) -> None:
        self._move(replace(self.place, by_meaning=by_meaning))

    def use_pdfs(self, with_pdfs: bool) -> None:
        self._session.library.settings.set(WITH_PDFS, with_pdfs)
        self._move(replace(self.place, with_pdfs=with_pdfs))

    def hold(self, is_held: bool) -> None:
        """While the user writes about a paper, no change may take it away."""
        self._is_held = is_held
        if not is_held and self._is_stale:
            self.refresh()

    def refresh(self, row: Row | None = None) -> None:
        self._wanted = row or self._wanted
        self._is_stale = self._is_held
        if not self._is_held:
            self._search()

    def catch_up(self) -> None:
        """Finish the search at once, so that a key pressed right after it does not act on the old papers."""
        place, shown = self.place, self.listing.place
        if (place, place.is_typing) != (shown, shown.is_typing):
            self._searches.cancel()
            try:
                self._arrive(find_listing(self._session.library, place, silently))
            except LonglistError as error:
                self._fail(place, error)

    def _all_papers(self) -> Place:
        order, is_reversed = self._shelf_sort
        return self._searched_alike(Place(order=order, is_reversed=is_reversed))

    def _searched_alike(self, place: Place) -> Place:
        """The way of searching stays as it is wherever the user goes."""
        return replace(place, by_meaning=self.place.by_meaning, with_pdfs=self.place.with_pdfs)

    def _move(self, place: Place, row: Row | None = None) -> None:
        self.place, self._wanted = place, row
        self._search()
        self.moved.emit()

    def _search(self) -> None:
        place, self.is_searching = self.place, True
        self._searches.run(
            lambda library, progress: find_listing(library, place, progress),
            self._arrive,
            lambda error: self._fail(place, error),
        )

    def _arrive(self, found: Listing) -> None:
        self._pdf_counts.cancel()
        if isinstance(found.place.order, FieldOrder) and not (found.sorting_field or found.problem):
            self._move(replace(self.place, order=Order.RELEVANCE, is_reversed=False), self._wanted)
            return  # the column that it was sorted by has been deleted
        if found.is_ranked and not found.found.ids and not found.place.with_pdfs:
            # The last count stays until the new one comes, or the offer would flicker at each key.
            found = replace(found, only_in_pdfs=self.listing.only_in_pdfs)
            self._count_in_pdfs(found.place)
        self.listing, self.is_searching = found, False
        if (scope := self.place.scope).shelf is Shelf.NEW:  # a paper stays until the user leaves New
            self.place = replace(self.place, scope=replace(scope, kept=scope.kept.union(found.found.ids)))
        wanted, self._wanted = self._wanted, None
        self.arrived.emit(wanted)

    def _count_in_pdfs(self, place: Place) -> None:
        """After the search, so that typing does not wait for the PDFs."""

        def show(papers: int) -> None:
            if papers != self.listing.only_in_pdfs:
                self.listing = replace(self.listing, only_in_pdfs=papers)
                self.arrived.emit(None)

        self._pdf_counts.run(
            lambda library, _: queries.count_with_pdfs(
                library, place.query, place.scope, typing=place.is_typing
            ),
            show,
            lambda _: None,
        )

    def _fail(self, place: Place, error: LonglistError) -> None:
        if isinstance(error, LibraryGoneError) and place == self.listing.place:
            self.is_searching = False
            return  # the papers stay, and with them a note that is not saved yet
        self._arrive(Listing(place, problem=str(error)))
        if isinstance(error, DamagedLibraryError):
            self._session.report(error)

    def _notice(self, change: Change) -> None:
        self.recount()
        if self.place.list_id and change.touches(Changed.LIST_COLUMNS) and change.kinds in _OF_COLUMNS:
            self._search()  # even while it is held, since the user may be about to type in a new column
        elif change.is_visible:
            self.refresh()

    def _notice_day(self) -> None:
        if self.listing.today != dates.today() and any(group.date for group in self.listing.groups):
            self.refresh()

    def recount(self) -> None:
        self._counts.run(lambda library, _: browsing.overview(library), self._show_counts)

    def _show_counts(self, overview: Overview) -> None:
        self.overview = overview
        self._history = [(place, row) for place, row in self._history if self.name_of(place.scope)]
        if not self.name:  # the list, tag or import was deleted
            self._move(self._all_papers())
        self.counted.emit()
