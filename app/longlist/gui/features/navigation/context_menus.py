"""The right-click menus of the papers and the sidebar, and the menu of a list’s header."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QBoxLayout, QMenu, QTableView, QWidget

from longlist.gui.panes import Browser, Sidebar
from longlist.gui.panes.sidebar.items import Group
from longlist.gui.shell import Command, Commands, Feature
from longlist.gui.shell.commands import Menu
from longlist.gui.widgets.buttons import popup_menu, tool_button
from longlist.gui.widgets.theme import Theme
from longlist.model.scope import Shelf

Layout = Sequence["Command | tuple[str, Layout] | None"]
"""Commands, submenus under their titles, and None for a separator. What does not apply is left out."""


def _commands_of(menu: Menu) -> Layout:
    return [command for command in Command if command.item.menu is menu]


def _submenu(menu: Menu) -> tuple[str, Layout]:
    return menu.title, _commands_of(menu)


_CLIPBOARD: Layout = [Command.CUT, Command.COPY, Command.PASTE, None, *_commands_of(Menu.COPY_AS)]
_MORE: Layout = [
    *(Command.EXPORT, None, Command.MOVE_UP, Command.MOVE_DOWN, Command.NEW_SECTION, None),
    *(Command.EDIT_DETAILS, Command.WRITE_REMARK, Command.HIGHLIGHT, Command.ACCEPT_TAG, None),
    *(Command.MORE_LIKE_THESE, Command.FIND_ON_ARXIV, Command.REMOVE_MATCH),
]
_PDF: Layout = [
    *(Command.READ_PDF, Command.OPEN_PDF_ELSEWHERE, Command.SHOW_PDF_FOLDER, None),
    *(Command.ATTACH_PDF, Command.FETCH_PDF, Command.LOCATE_PDF, Command.REMOVE_PDF),
]
_PLAN: Layout = [
    Command.SET_PRESENTER,
    None,
    Command.MARK_REQUIRED,
    Command.MARK_OPTIONAL,
    Command.CLEAR_PRIORITY,
]
_PAPERS: Layout = [
    *(Command.ADD_TO_LIST, Command.ADD_TO_SAME_LIST, Command.MOVE_TO_SECTION, ("Plan", _PLAN), None),
    *(Command.STAR, _submenu(Menu.STATUS), Command.TAG, Command.WRITE_NOTE, None),
    *(_submenu(Menu.OPEN), ("PDF", _PDF), ("Copy and paste", _CLIPBOARD)),
    *(("More", _MORE), None),
    *(Command.REMOVE_FROM_LIST, Command.TRASH, Command.PUT_BACK),
]
_USES: Layout = [Command.TRIAGE, Command.TOPICS, None, Command.EXPORT, Command.SEND_TO_ZOTERO, None]
_SHELF: Layout = [Command.NEW_LIST, None, *_USES]
_LIST: Layout = [
    *(Command.RENAME_LIST, Command.DESCRIBE_LIST, _submenu(Menu.NESTING), None),
    *(Command.ADD_SECTIONS, Command.FILL_DATES, Command.ADD_COLUMN, None),
    *(("Find papers", [*_commands_of(Menu.SUGGESTIONS), Command.TRIAGE]), Command.FETCH_LIST_PDFS, None),
    *(Command.SEND_LIST, Command.EXPORT, Command.SEND_TO_ZOTERO, _submenu(Menu.LINKED_FILES), None),
    *(Command.DUPLICATE_LIST, Command.DELETE_LIST),
]
_SEARCH: Layout = [Command.RENAME_SEARCH, None, *_USES, Command.DELETE_SEARCH]
_TAG: Layout = [
    *(Command.RENAME_TAG, Command.COLOUR_TAG, Command.MERGE_TAG),
    *(Command.MOVE_TO_TAGS, Command.MOVE_TO_KEYWORDS, None),
    *_USES,
    Command.DELETE_TAG,
]
_BY_SHELF: dict[Shelf, Layout] = {
    Shelf.NEW: [Command.MARK_ALL_SEEN, None, *_SHELF],
    Shelf.LIST: _LIST,
    Shelf.TAG: _TAG,
    Shelf.IMPORT: [Command.IDENTIFY, None, *_USES],
    Shelf.TRASH: [Command.EMPTY_TRASH],
}
_BY_HEADING: dict[Group | None, Layout] = {
    Group.SEARCHES: [Command.SAVE_SEARCH, Command.SEARCH_ALL],
    Group.TAGS: [Command.TAG, Command.MOVE_MANY_TO_KEYWORDS],
    Group.KEYWORDS: [Command.MOVE_MANY_TO_KEYWORDS],
    Group.IMPORTS: [Command.IMPORT, *_commands_of(Menu.IMPORT_FROM)],
}


@dataclass(eq=False)
class ContextMenus(Feature):
    commands: Commands
    theme: Theme
    browser: Browser
    sidebar: Sidebar
    table: QTableView
    list_toolbar: QBoxLayout

    def set_up(self) -> None:
        self._more = self.theme.decorate(tool_button("More for this list", self._show_list_menu), "more")
        self.list_toolbar.addWidget(self._more)
        self.table.customContextMenuRequested.connect(self._show_table_menu)
        self.sidebar.customContextMenuRequested.connect(self._show_sidebar_menu)

    def _show_table_menu(self, point: QPoint) -> None:
        self._show(self.table.viewport(), point, _PAPERS)

    def _show_list_menu(self) -> None:
        self._show(self._more, self._more.rect().bottomLeft(), _LIST)

    def _show_sidebar_menu(self, point: QPoint) -> None:
        item = self.sidebar.item_at(point)
        if item and item.scope:
            layout = _SEARCH if item.search else _BY_SHELF.get(item.scope.shelf, _SHELF)
        else:
            layout = _BY_HEADING.get(item.heading_of if item else None, [Command.NEW_LIST])
        self._show(self.sidebar.viewport(), point, layout)

    def _show(self, widget: QWidget, point: QPoint, layout: Layout) -> None:
        menu = popup_menu(widget)
        self._fill(menu, layout, self.commands.available())
        if menu.isEmpty():
            menu.deleteLater()
        else:
            menu.popup(widget.mapToGlobal(point))

    def _fill(self, menu: QMenu, layout: Layout, available: Sequence[Command]) -> None:
        for entry in layout:
            if entry is None:
                menu.addSeparator()
            elif not isinstance(entry, Command):
                submenu = menu.addMenu(entry[0])
                self._fill(submenu, entry[1], available)
                submenu.menuAction().setVisible(not submenu.isEmpty())
            elif entry in available:
                menu.addAction(self.commands[entry])
