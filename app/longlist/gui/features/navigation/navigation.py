"""Moving between papers, panes and places by key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent

from longlist.gui.panes import Browser, PapersPane, ReaderPane, Sidebar
from longlist.gui.panes.reader.header import LinkKind, links_of
from longlist.gui.panes.sidebar.items import every_place
from longlist.gui.shell import Command, Commands, Feature, Pages
from longlist.gui.widgets.buttons import action_button, open_link
from longlist.gui.widgets.picker import Choice, Pick
from longlist.model.scope import Scope, Shelf

_LINKS = {
    Command.OPEN_PAPER: LinkKind.PAPER,
    Command.OPEN_CODE: LinkKind.CODE,
}


@dataclass(eq=False)
class Navigation(Feature):
    commands: Commands
    pick: Pick
    browser: Browser
    pages: Pages
    sidebar: Sidebar
    pane: PapersPane
    reader: ReaderPane

    def set_up(self) -> None:
        bind, table, is_browsing = self.commands.bind, self.pane.table, self.pages.is_browsing
        bind(Command.SEARCH, self._find)
        bind(Command.SEARCH_ALL, self._search_all)
        bind(Command.GO_TO, self._pick_place)
        bind(Command.ESCAPE, self._escape)
        bind(Command.NEXT_PAPER, partial(table.step, 1), is_browsing)
        bind(Command.PREVIOUS_PAPER, partial(table.step, -1), is_browsing)
        bind(Command.SCROLL_DOWN, partial(self.reader.scroll_page, 1), self.reader.is_in_view)
        bind(Command.SCROLL_UP, partial(self.reader.scroll_page, -1), self.reader.is_in_view)
        back = bind(Command.GO_BACK, self.browser.go_back, lambda: is_browsing() and self.browser.can_go_back)
        self.pane.before_search.addWidget(action_button(back))
        bind(Command.NEXT_PANE, self._next_pane, is_browsing)
        for command, meanings in ((Command.RENAME, self._renamers), (Command.DELETE, self._removers)):
            bind(command, partial(self._run_first, meanings), is_browsing, partial(self._has_one, meanings))
        for command, kind in _LINKS.items():
            bind(command, partial(self._open_link, kind), partial(self._link, kind))
        bind(Command.OPEN_PDF, self._open_pdf, lambda: self.reader.has_pdf() or self._link(LinkKind.PDF))
        self.window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The mouse's back button works anywhere in the window, and selects nothing."""
        if not (isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.BackButton):
            return False
        if event.type() != QEvent.Type.MouseButtonRelease:
            return True
        if (viewer := self.reader.pdf.reading) and viewer.view.can_go_back:
            viewer.view.go_back()
        else:
            self.commands.run(Command.ESCAPE if self.pages.page else Command.GO_BACK)
        return True

    def _find(self) -> None:
        if self.reader.is_reading and self.reader.pdf.reading:
            self.commands.run(Command.FIND_IN_PDF)
        else:
            self._search()

    def _search(self) -> None:
        self.pages.close_page()
        self.pane.search.start_typing()

    def _search_all(self) -> None:
        self.browser.go(Scope(), self.browser.place.query)
        self._search()

    def _pick_place(self) -> None:
        def go(scope: Scope, query: str) -> None:
            self.browser.open(scope, query)
            self.pane.take_focus()

        choices = [
            Choice(
                item.text, partial(go, item.scope, item.query), item.icon, item.colour, str(item.count or "")
            )
            for item in every_place(self.browser.overview)
            if item.scope
        ]
        self.pick("Go to a shelf, list, saved search, tag or import", choices)

    def _next_pane(self) -> None:
        focus = self.window.focusWidget()
        if focus is self.sidebar:
            self.pane.search.setFocus()
        elif focus is self.pane.search:
            self.pane.take_focus()
        elif focus is self.pane.table and self.reader.is_in_view():
            self.reader.take_focus()
        else:
            self.sidebar.setFocus()

    def _escape(self) -> None:
        place = self.browser.place
        if self.pages.page:
            self.pages.close_page()
        elif self.window.focusWidget() not in (self.pane.table, self.pane.empty):
            self.pane.take_focus()
        elif place.narrowing:
            self.browser.narrow(None, self.browser.current)
        elif place.query:
            self.browser.go(place.scope, row=self.browser.current)

    def _run_first(self, meanings: Callable[[], list[Command]]) -> None:
        self.commands.run(*meanings())

    def _has_one(self, meanings: Callable[[], list[Command]]) -> bool:
        return any(map(self.commands.applies, meanings()))

    def _renamers(self) -> list[Command]:
        is_in_sidebar = self.window.focusWidget() is self.sidebar  # also while a menu is open
        candidates = [] if is_in_sidebar else [Command.EDIT_SECTION, Command.EDIT_DETAILS]
        candidates += [Command.RENAME_SEARCH, Command.RENAME_LIST]
        if self.browser.place.scope.shelf is Shelf.TAG:
            candidates.append(Command.RENAME_TAG)
        return candidates

    def _removers(self) -> list[Command]:
        shelf = self.browser.place.scope.shelf
        if self.window.focusWidget() is not self.sidebar:
            return [Command.REMOVE_FROM_LIST, Command.EMPTY_TRASH if shelf is Shelf.TRASH else Command.TRASH]
        return [Command.DELETE_TAG] if shelf is Shelf.TAG else [Command.DELETE_SEARCH, Command.DELETE_LIST]

    def _link(self, kind: LinkKind) -> str:
        paper = self.reader.paper
        return links_of(paper).get(kind, "") if paper and self.reader.is_in_view() else ""

    def _open_pdf(self) -> None:
        """The attached one, or else the record's in the browser."""
        if self.reader.has_pdf():
            self.reader.show_pdf()
        else:
            self._open_link(LinkKind.PDF)

    def _open_link(self, kind: LinkKind) -> None:
        open_link(self._link(kind))
