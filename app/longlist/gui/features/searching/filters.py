"""Filter menus that write the query for the user."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from longlist.gui.panes import Browser
from longlist.gui.panes.listing import find_listing
from longlist.gui.shell import Command, Commands, Feature, LatestQuery, Pages, Session
from longlist.gui.widgets.buttons import menu_button
from longlist.gui.widgets.labels import literal, shortened
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.searching import queries
from longlist.model.errors import LonglistError
from longlist.model.paper import Status
from longlist.model.progress import Progress
from longlist.model.query import Facet
from longlist.model.query_editing import chosen, with_choice, without_facet

_FACETS = {
    Facet.VENUE: "&Venue",
    Facet.YEAR: "&Year",
    Facet.DECISION: "&Decision",
    Facet.TAG: "&Tag",
    Facet.STATUS: "&Status",
    Facet.IS: "&Other",
}
_MOST_OFFERED = 60


@dataclass(eq=False)
class Filters(Feature):
    session: Session
    commands: Commands
    theme: Theme
    browser: Browser
    pages: Pages
    toolbar: QBoxLayout

    def set_up(self) -> None:
        self._counting = LatestQuery(self.session)
        self.filters = self.theme.decorate(menu_button("Filter"), "filter")
        self.toolbar.addWidget(self.filters)
        self.filters.setToolTip("Filter by venue, year, decision or tag (F)")
        self.menus = {facet: self.filters.menu().addMenu(text) for facet, text in _FACETS.items()}
        for facet, menu in self.menus.items():
            menu.aboutToShow.connect(partial(self._count, facet))
        self.commands.bind(Command.FILTER, self._show_filters, self.pages.is_browsing)

    def _show_filters(self) -> None:
        self.filters.menu().popup(self.filters.mapToGlobal(self.filters.rect().bottomLeft()))
        self.filters.menu().setActiveAction(None)  # type: ignore[arg-type]

    def _count(self, facet: Facet) -> None:
        place, menu = self.browser.place, self.menus[facet]
        # A second venue widens the search, so venues are counted as if none were chosen.
        query = place.query if facet in (Facet.TAG, Facet.IS) else without_facet(place.query, facet)
        menu.clear()
        menu.addAction("Counting…").setEnabled(False)

        def count(library: Library, progress: Progress) -> dict[str, int]:
            papers: str | Sequence[int] = query
            if place.narrowing or place.by_meaning:
                papers = find_listing(library, replace(place, query=query, is_typing=True), progress).papers
            return queries.facet_counts(library, papers, facet, place.scope, typing=True)

        def fail(error: LonglistError) -> None:
            menu.clear()
            menu.addAction(literal(shortened(str(error), 80))).setEnabled(False)

        self._counting.run(count, partial(self._offer, facet), fail)

    def _offer(self, facet: Facet, counts: dict[str, int]) -> None:
        menu = self.menus[facet]
        values = [value for value, count in Counter(counts).most_common(_MOST_OFFERED) if count]
        if facet is Facet.YEAR:
            values.sort(reverse=True)
        checked = chosen(self.browser.place.query, facet, counts)
        menu.clear()
        for value in dict.fromkeys([*values, *checked]):
            action = menu.addAction(f"{literal(shortened(_name_of(facet, value)))}\t{counts[value]:,}")
            action.setCheckable(True)
            action.setChecked(value in checked)
            toggled = (
                [other for other in checked if other != value] if value in checked else [*checked, value]
            )
            action.triggered.connect(partial(self._choose, facet, toggled))
        if menu.isEmpty():
            text = "Nothing to choose" if facet is Facet.IS else f"These papers have no {facet}"
            menu.addAction(text).setEnabled(False)
        elif menu.isVisible():
            menu.setActiveAction(menu.actions()[0])

    def _choose(self, facet: Facet, values: list[str], _checked: bool = False) -> None:
        self.browser.search(with_choice(self.browser.place.query, facet, values))


def _name_of(facet: Facet, value: str) -> str:
    if facet is Facet.STATUS:
        return Status(value).label
    return value.capitalize() if facet in (Facet.DECISION, Facet.IS) else value
