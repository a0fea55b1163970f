"""Filters, which write the query for the user."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtWidgets import QBoxLayout

from longlist.gui.features.searching.filter_names import value_name
from longlist.gui.features.searching.filter_panel import FilterPanel, Offer
from longlist.gui.features.searching.search_bar import SearchBar
from longlist.gui.panes import Browser
from longlist.gui.panes.listing import find_listing
from longlist.gui.shell import Command, Commands, Feature, LatestQuery, Pages, Session
from longlist.gui.widgets.buttons import action_button
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.searching import queries
from longlist.model import query_editing
from longlist.model.names import folded
from longlist.model.progress import Progress
from longlist.model.query import Facet


class _Kind(NamedTuple):
    name: str
    key: str
    facet: Facet
    if_empty: str


_KEYWORD = _Kind("Keyword", "K", Facet.TAG, "No keywords came with these papers.")
_KINDS = (
    _Kind("Venue", "V", Facet.VENUE, "None of these papers has a conference or journal."),
    _Kind("Year", "Y", Facet.YEAR, "None of these papers has a year."),
    _Kind("Decision", "D", Facet.DECISION, "None of these papers has a decision, such as oral or poster."),
    _Kind("Type", "P", Facet.TYPE, "No papers are shown."),
    _Kind("Tag", "T", Facet.TAG, "You have not tagged any of these papers."),
    _KEYWORD,
    _Kind("Status", "S", Facet.STATUS, "None of these papers is marked to read, reading or read."),
    _Kind("Other", "O", Facet.IS, "No papers are shown."),
)


@dataclass(eq=False)
class Filters(Feature):
    session: Session
    commands: Commands
    theme: Theme
    browser: Browser
    pages: Pages
    toolbar: QBoxLayout
    bars: QBoxLayout

    def set_up(self) -> None:
        self._counting = LatestQuery(self.session)
        self._counts: dict[str, int] = {}  # of the filter that is open, in the order shown
        self.panel = FilterPanel(self.window, self.theme, {kind.name: kind.key for kind in _KINDS})
        self.panel.kind_chosen.connect(self._start_counting)
        self.panel.toggled.connect(self._toggle)
        action = self.commands.bind(Command.FILTER, self._open, self.pages.is_browsing)
        action.setToolTip("Filter by venue, year, decision, type, tag or status (F)")
        self._button = action_button(self.theme.decorate(action, "filter"), "Filter")
        self.toolbar.addWidget(self._button)
        self.search_bar = SearchBar(self.browser, self.theme)
        self.bars.addWidget(self.search_bar)
        self.search_bar.follow()

    @property
    def _kind(self) -> _Kind:
        return _KINDS[self.panel.kinds.currentRow()]

    def _open(self) -> None:
        self.panel.open_below(self._button)

    def _start_counting(self) -> None:
        self._counts = {}
        rule = "all" if self._kind.facet in query_editing.CUMULATIVE else "any"
        self.panel.rule.setText(f"Shows the papers that match {rule} of the ticked values.")
        self._count()

    def _count(self) -> None:
        place, facet = self.browser.place, self._kind.facet

        def count(library: Library, progress: Progress) -> dict[str, int]:
            query = place.query
            if facet not in query_editing.CUMULATIVE:
                # A second venue widens the search, so venues are counted as if none were chosen.
                query = query_editing.without_facet(query, facet)
            papers: str | Sequence[int] = query
            if place.narrowing or place.by_meaning or place.with_pdfs:
                papers = find_listing(library, replace(place, query=query, is_typing=True), progress).papers
            counts = queries.facet_counts(library, papers, facet, place.scope, typing=True)
            spelled = set(map(folded, counts))
            # A value in use is offered even if no paper has it, so that it can be unticked.
            named = query_editing.named(place.query, facet)
            counts = {value: n for value, n in counts.items() if n or value in named}
            counts |= {value: 0 for value in named if folded(value) not in spelled}
            if facet is Facet.YEAR:
                return dict(sorted(counts.items(), key=lambda item: -int(item[0])))
            return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0].casefold())))

        self._counting.run(count, self._offer, lambda error: self.panel.offer((), (), str(error)))

    def _offer(self, counts: dict[str, int]) -> None:
        kind = self._kind
        ticked = set(query_editing.chosen(self.browser.place.query, kind.facet, counts))
        # Values in use come first, but nothing moves under the pointer while the filter is open.
        order = self._counts or [value for value in counts if value in ticked]
        self._counts = dict.fromkeys(order, 0) | counts
        values: Collection[str] = self._counts
        if kind.facet is Facet.TAG:
            own = {tag.name for tag in self.browser.overview.own_tags}
            values = [value for value in values if (value not in own) == (kind is _KEYWORD)]
        offers = [Offer(value, value_name(kind.facet, value), self._counts[value]) for value in values]
        self.panel.offer(offers, ticked, kind.if_empty)

    def _toggle(self, value: str) -> None:
        query, facet = self.browser.place.query, self._kind.facet
        ticked = query_editing.chosen(query, facet, self._counts)
        values = [other for other in ticked if other != value] if value in ticked else [*ticked, value]
        self.browser.search(query_editing.with_choice(query, facet, values))
        self._offer(self._counts)
        self._count()
