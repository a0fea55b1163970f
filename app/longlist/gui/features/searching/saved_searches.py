"""Saving the current search, and changing or deleting saved ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from longlist.gui.features.searching.filter_names import filter_name
from longlist.gui.features.searching.search_bar import SearchBar
from longlist.gui.panes import Browser, Sidebar
from longlist.gui.shell import Command, Commands, Edits, Feature, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import form, label, literal, shortened
from longlist.library import Library
from longlist.library.organising import saved_searches
from longlist.library.searching import pdf_indexing, queries
from longlist.model.errors import InputError
from longlist.model.names import folded
from longlist.model.overview import SavedSearch
from longlist.model.query import Facet, term
from longlist.model.query_editing import filters_in, finished, with_pdfs, with_term, without_filters
from longlist.model.scope import Scope, Shelf

_ADVICE = "A saved search is in the sidebar. It searches all papers, also those that you add later."
_LONGEST_NAME = 60


class SearchDialog(FormDialog):
    """`use(dialog, name, query)` does the work of `submit`."""

    def __init__(
        self, parent: QWidget, title: str, name: str, query: str, use: Callable[[FormDialog, str, str], None]
    ) -> None:
        super().__init__(parent, title)
        self._use = use
        self.name, self.query = QLineEdit(name), QLineEdit(query)
        self.name.setMinimumWidth(self.fontMetrics().averageCharWidth() * 52)
        self.name.selectAll()
        fields = form({"&Name": self.name, "Search &for": self.query})
        self.show_fields("Save", label(_ADVICE, "muted", wrap=True), fields)

    def submit(self) -> None:
        self._use(self, self.name.text(), self.query.text().strip())


@dataclass(eq=False)
class SavedSearches(Feature):
    session: Session
    commands: Commands
    edits: Edits
    browser: Browser
    sidebar: Sidebar
    bar: SearchBar

    def set_up(self) -> None:
        self._opened: SavedSearch | None = None  # stays while its query is being changed
        bind, run = self.commands.bind, self.commands.run
        bind(Command.SAVE_SEARCH, self._save, lambda: self._query)
        bind(Command.RENAME_SEARCH, self._edit, lambda: self._shown)
        bind(Command.DELETE_SEARCH, self._delete, lambda: self._shown)
        self._update = button("", self._save_changes, "link")
        self._save_new = button("", partial(run, Command.SAVE_SEARCH), "link")
        self._for_saved = [
            button("Edit saved search…", partial(run, Command.RENAME_SEARCH), "link"),
            button("Delete saved search", partial(run, Command.DELETE_SEARCH), "link"),
        ]
        for made in (self._update, self._save_new, *self._for_saved):
            self.bar.add_button(made)
        self.browser.moved.connect(self._follow)
        self.browser.counted.connect(self._follow)
        self.browser.opened.connect(self._start_afresh)
        self._follow()

    @property
    def _query(self) -> str:
        return self.browser.place.query.strip()

    @property
    def _shown(self) -> SavedSearch | None:
        """Several may have the query that is shown."""
        searches = self.browser.overview.searches if self.browser.place.scope == Scope() else ()
        same = [search for search in searches if search.query == self._query]
        chosen = self.sidebar.item.search if self.sidebar.item else None
        return chosen if chosen in same else next(iter(same), None)

    def _start_afresh(self) -> None:
        self._opened = None
        self._follow()

    def _follow(self) -> None:
        shown = self._shown
        is_left = not self._query or self.browser.place.scope != Scope()
        if shown or is_left or self._opened not in self.browser.overview.searches:
            self._opened = shown
        name = shortened(self._opened.name, 24) if self._opened else ""
        self._update.setText(literal(f"Save changes to “{name}”"))
        self._update.setVisible(bool(self._opened) and not shown)
        self._save_new.setText("Save as new…" if self._opened else "Save search…")
        self._save_new.setVisible(not shown)
        for made in self._for_saved:
            made.setVisible(bool(shown))

    def _with_whole_query(self, use: Callable[[str], object]) -> None:
        """Calls `use` with a query that finds in the whole library what is shown here."""
        place = self.browser.place
        within = {
            Shelf.NEW: "is:new",
            Shelf.STARRED: "is:starred",
            Shelf.TO_READ: "status:to-read",
            Shelf.LIST: term(Facet.LIST, self.browser.name),
            Shelf.TAG: term(Facet.TAG, self.browser.name),
        }.get(place.scope.shelf)

        def complete(library: Library) -> str:
            def finds(text: str) -> set[int]:
                found = queries.search(
                    library, text, place.scope, typing=True, complete=False, with_pdfs=place.with_pdfs
                )
                return set(found.ids)

            query = finished(place.query)
            # While it is typed, the last word also finds the words that start with it.
            is_begun = place.is_typing and place.query[-1:].isalnum()
            if is_begun and finds(f"{query} ") != finds(place.query):
                query = finished(f"{place.query}*")
            if place.with_pdfs and pdf_indexing.has_pdfs(library):
                query = with_pdfs(query)  # so that it finds the same without the tick
            return with_term(query, within) if within else query

        self.session.query(complete, use)

    def _save(self) -> None:
        def save(dialog: FormDialog, name: str, query: str) -> None:
            if any(folded(search.name) == folded(name) for search in self.browser.overview.searches):
                raise InputError(f"There is already a search “{name.strip()}”. Choose another name.")
            work = partial(saved_searches.save, name=name, query=query)
            self.edits.submit(dialog, "Saved the search.", work, lambda _: self.browser.go(Scope(), query))

        filters = filters_in(self._query)
        parts = [without_filters(self._query, filters).strip(), *map(filter_name, filters.values())]
        name = ", ".join(filter(None, parts))[:_LONGEST_NAME]
        self._with_whole_query(
            lambda query: SearchDialog(self.window, "Save search", name, query, save).open()
        )

    def _save_changes(self) -> None:
        def save(search: SavedSearch, query: str) -> None:
            message, show = f"Changed the search “{search.name}”.", lambda _: self.browser.search(query)
            self.edits.make(message, saved_searches.change, search.id, search.name, query, done=show)

        if self._opened:
            self._with_whole_query(partial(save, self._opened))

    def _edit(self) -> None:
        def save(search: int, dialog: FormDialog, name: str, query: str) -> None:
            work = partial(saved_searches.change, search=search, name=name, query=query)
            self.edits.submit(dialog, "Changed the search.", work, lambda _: self.browser.search(query))

        if shown := self._shown:
            SearchDialog(
                self.window, "Edit saved search", shown.name, shown.query, partial(save, shown.id)
            ).open()

    def _delete(self) -> None:
        if search := self._shown:
            self.edits.make(f"Deleted the search “{search.name}”.", saved_searches.delete, search.id)
