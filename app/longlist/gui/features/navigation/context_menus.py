"""The menus of the table, the sidebar and a list’s header."""

from dataclasses import dataclass

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QBoxLayout, QTableView, QWidget

from longlist.gui.panes import Browser, Sidebar
from longlist.gui.shell import Command, Commands, Feature
from longlist.gui.shell.commands import Menu
from longlist.gui.widgets.buttons import popup_menu, tool_button
from longlist.gui.widgets.theme import Theme
from longlist.model.scope import Shelf

_FOR_ROWS = {command for command in Command if command.item.in_context}
_LIST_MENU = {command for command in Command if command.item.menu.top is Menu.LIST}
_WAYS_OUT = {Command.EXPORT, Command.SEND_TO_ZOTERO}
_FOR_LIST = (_LIST_MENU - _FOR_ROWS) | {*_WAYS_OUT}
_FOR_SHELF = {Command.NEW_LIST, *_WAYS_OUT, Command.TRIAGE, Command.TOPICS}
_FOR_SEARCH = {Command.RENAME_SEARCH, Command.DELETE_SEARCH, *_WAYS_OUT, Command.TRIAGE, Command.TOPICS}
_FOR_TAG = _FOR_SHELF | {Command.RENAME_TAG, Command.MERGE_TAG, Command.COLOUR_TAG, Command.DELETE_TAG}
_BY_SHELF = {Shelf.LIST: _FOR_LIST, Shelf.TAG: _FOR_TAG, Shelf.TRASH: {Command.EMPTY_TRASH}}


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
        self._show(self.table.viewport(), point, _FOR_ROWS)

    def _show_list_menu(self) -> None:
        self._show(self._more, self._more.rect().bottomLeft(), _FOR_LIST)

    def _show_sidebar_menu(self, point: QPoint) -> None:
        item, shelf = self.sidebar.item, self.browser.place.scope.shelf
        wanted = _FOR_SEARCH if item and item.search else _BY_SHELF.get(shelf, _FOR_SHELF)
        self._show(self.sidebar.viewport(), point, wanted)

    def _show(self, widget: QWidget, point: QPoint, wanted: set[Command]) -> None:
        menu = popup_menu(widget)
        self.commands.fill(menu, wanted)
        menu.popup(widget.mapToGlobal(point))
