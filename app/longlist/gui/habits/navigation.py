"""Moving between papers, panes and places by key, and the context menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QWidget

from longlist.domain.scope import Scope, Shelf
from longlist.gui.commands import Command
from longlist.gui.desk import Desk
from longlist.gui.reader.facts import links_of
from longlist.gui.sidebar.model import items_of
from longlist.gui.widgets.basics import open_link, popup_menu, tool_button
from longlist.gui.widgets.picker import Choice

_SEARCH_COMMANDS = ("rename-search", "delete-search", "export", "triage", "themes")
_SHELF_COMMANDS = ("new-list", "export", "triage", "themes")


class Navigation(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        add = partial(desk.commands.add, place="View/go", when=desk.is_browsing)
        add("find", place="Edit/search", text="Search", run=self._search, keys=["Ctrl+F", "/"], when=None)
        add(
            "find-everywhere",
            place="Edit/search",
            text="Search all papers",
            run=self._search_all,
            keys="Ctrl+Shift+F",
            when=None,
        )
        add("select-all", place="Edit/select", text="Select all", run=desk.table.selectAll, keys="Ctrl+A")
        add("next", text="Next paper", run=partial(desk.table.step, 1), keys="J")
        add("previous", text="Previous paper", run=partial(desk.table.step, -1), keys="K")
        add("read-on", text="Scroll the reader down", run=partial(desk.reader.scroll_page, 1), keys=".")
        add("read-back", text="Scroll the reader up", run=partial(desk.reader.scroll_page, -1), keys=",")
        add("go", text="Go to…", run=self._pick_place, keys="G", when=None)
        add(
            "back",
            text="Back",
            run=desk.browser.go_back,
            keys="Alt+Left",
            when=lambda: desk.is_browsing() and desk.browser.can_go_back,
        )
        add("next-pane", text="Next pane", run=self._next_pane, keys="F6")
        add("escape", text="Leave this view or search", run=self._escape, keys="Esc", when=None)
        add("rename", place="Edit/select", text="Rename…", run=self._rename, keys="F2")
        add(
            "delete",
            place="Edit/select",
            text="Remove or trash",
            run=self._delete,
            keys=["Del", "Ctrl+Backspace"],
        )
        for name, keys in (("Paper", "O"), ("PDF", "P"), ("Code", "")):
            text = f"Open the {name if name == 'PDF' else name.lower()}"
            link = partial(self._link, name)
            add(
                f"open-{name.lower()}",
                place="Paper/open",
                text=text,
                run=partial(self._open, name),
                keys=keys or (),
                when=link,
                in_context=True,
            )
        self._more = tool_button("More for this list", self._list_menu)
        desk.theme.decorate(self._more, "more")
        desk.pane.header.tools.addWidget(self._more)
        desk.reader.facts.search_wanted.connect(desk.search_all)
        desk.table.customContextMenuRequested.connect(self._table_menu)
        desk.table.doubleClicked.connect(self._activate)
        desk.sidebar.customContextMenuRequested.connect(self._sidebar_menu)
        desk.sidebar.activated.connect(desk.pane.take_focus)

    def _search(self) -> None:
        self._desk.close_page()
        self._desk.pane.search.start_typing()

    def _search_all(self) -> None:
        self._desk.browser.go(Scope(), self._desk.browser.place.query)
        self._search()

    def _pick_place(self) -> None:
        desk = self._desk

        def go(scope: Scope, query: str) -> None:
            desk.close_page()
            desk.browser.go(scope, query)
            desk.pane.take_focus()

        choices = [
            Choice(
                item.text,
                partial(go, item.scope, item.search.query if item.search else ""),
                f"{item.count or ''}",
                item.icon,
                item.colour,
            )
            for item in items_of(desk.browser.overview, {})
            if item.scope
        ]
        desk.pick("Go to a shelf, list, saved search, tag or import", choices)

    def _next_pane(self) -> None:
        desk, focus = self._desk, self._desk.window.focusWidget()
        if focus is desk.sidebar:
            desk.pane.search.setFocus()
        elif focus is desk.pane.search:
            desk.pane.take_focus()
        elif focus is desk.table and desk.reader.abstract.isVisible():
            desk.reader.abstract.setFocus()
        else:
            desk.sidebar.setFocus()

    def _escape(self) -> None:
        desk, place = self._desk, self._desk.browser.place
        if desk.page:
            desk.close_page()
        elif desk.window.focusWidget() not in (desk.table, desk.pane.empty):
            desk.pane.take_focus()
        elif place.narrowing:
            desk.browser.narrow(None, desk.table.current)
        elif place.query:
            desk.browser.go(place.scope, row=desk.table.current)

    def _rename(self) -> None:
        commands, is_in_sidebar = self._desk.commands, self._desk.sidebar.hasFocus()
        names = ["rename-search", "rename-list"] + ["rename-tag"] * self._is_on(Shelf.TAG)
        commands.run_first(names if is_in_sidebar else ["rename-section", "edit", *names])

    def _delete(self) -> None:
        in_sidebar = ["delete-search", "delete-list"] + ["delete-tag"] * self._is_on(Shelf.TAG)
        self._desk.commands.run_first(
            in_sidebar if self._desk.sidebar.hasFocus() else ["remove-from-list", "trash", "empty-trash"]
        )

    def _is_on(self, shelf: Shelf) -> bool:
        return self._desk.browser.place.scope.shelf is shelf

    def _link(self, name: str) -> str:
        paper = self._desk.reader.paper
        return links_of(paper).get(name, "") if paper and self._desk.is_browsing() else ""

    def _open(self, name: str) -> None:
        open_link(self._link(name))

    def _activate(self) -> None:
        self._desk.commands.run_first(["rename-section", "open-paper", "note"])

    def _show_menu(self, widget: QWidget, point: QPoint, wanted: Callable[[Command], bool]) -> None:
        menu = popup_menu(widget)
        self._desk.commands.fill(menu, wanted)
        menu.popup(widget.mapToGlobal(point))

    def _table_menu(self, point: QPoint) -> None:
        self._show_menu(self._desk.table.viewport(), point, lambda command: command.in_context)

    def _list_menu(self) -> None:
        self._show_menu(self._more, self._more.rect().bottomLeft(), _is_for_lists)

    def _sidebar_menu(self, point: QPoint) -> None:
        item = self._desk.sidebar.item
        names = _SEARCH_COMMANDS if item and item.search else _SHELF_COMMANDS

        def wanted(command: Command) -> bool:
            if self._is_on(Shelf.LIST):
                return _is_for_lists(command)
            if self._is_on(Shelf.TRASH):
                return command.name == "empty-trash"
            return command.name in names or (self._is_on(Shelf.TAG) and command.place == "Library/tags")

        self._show_menu(self._desk.sidebar.viewport(), point, wanted)


def _is_for_lists(command: Command) -> bool:
    is_about_entries = command.place == "List/order" or command.name == "rename-section"
    return (command.menu == "List" and not is_about_entries) or command.name == "export"
