"""Switching between cards and the table, and choosing the table's columns."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QActionGroup, QMouseEvent
from PySide6.QtWidgets import QMenu

from longlist.gui.features.arranging.own_columns import OwnColumns
from longlist.gui.panes import PapersPane
from longlist.gui.panes.papers.columns import NUMBER, TITLE, Column
from longlist.gui.shell import Command, Commands, Feature, Pages
from longlist.gui.widgets.buttons import action_button, tool_button
from longlist.gui.widgets.labels import literal, shortened
from longlist.gui.widgets.theme import Theme


class _TickMenu(QMenu):
    """It stays open at a click on a tick, so that several columns can be chosen at once."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self.actionAt(event.position().toPoint())
        if action and action is self.activeAction() and action.isCheckable() and action.isEnabled():
            action.trigger()
        else:
            super().mouseReleaseEvent(event)


@dataclass(eq=False)
class Columns(Feature):
    commands: Commands
    theme: Theme
    pages: Pages
    pane: PapersPane
    own: OwnColumns

    def set_up(self) -> None:
        bind, table, group = self.commands.bind, self.pane.table, QActionGroup(self)
        for command, name, has_columns in (
            (Command.SHOW_CARDS, "Cards", False),
            (Command.SHOW_TABLE, "Table", True),
        ):
            action = bind(command, partial(table.show_columns, has_columns), self.pages.is_browsing)
            action.setCheckable(True)
            self.pane.mode_tools.addWidget(action_button(group.addAction(action), name))
        bind(Command.CHOOSE_COLUMNS, self._choose, self.pages.is_browsing)
        bind(
            Command.RESET_COLUMNS,
            table.header.reset_columns,
            lambda: self.pages.is_browsing() and table.has_columns,
        )
        self._button = self.theme.decorate(tool_button("Columns", self._choose, text=True), "columns")
        self._button.setToolTip("Choose the columns of this view")
        self.pane.view_tools.addWidget(self._button)
        table.header.customContextMenuRequested.connect(self._show_header_menu)
        table.mode_changed.connect(self._show_mode)
        self._show_mode()

    def _show_mode(self) -> None:
        has_columns = self.pane.table.has_columns
        self.commands[Command.SHOW_TABLE if has_columns else Command.SHOW_CARDS].setChecked(True)
        self._button.setVisible(has_columns)
        self.commands.refresh()

    def _choose(self) -> None:
        table = self.pane.table
        opener = self._button if table.has_columns else table.header  # a hidden button has no place yet
        table.show_columns(True)
        self._show_menu(opener.mapToGlobal(opener.rect().bottomLeft()))

    def _show_header_menu(self, point: QPoint) -> None:
        table = self.pane.table
        column = table.papers.columns[max(table.header.logicalIndexAt(point), 0)]
        if column.field and column.field.is_own:
            self.own.show_menu(column, table.header.mapToGlobal(point))
        else:
            self._show_menu(table.header.mapToGlobal(point))

    def _show_menu(self, point: QPoint) -> None:
        header, menu = self.pane.table.header, _TickMenu(self.pane)
        menu.aboutToHide.connect(menu.deleteLater)
        if header.view.is_list:
            menu.addAction(self.commands[Command.ADD_COLUMN])
            menu.addSeparator()
        shown = header.shown
        for column in self.pane.table.papers.columns:
            name = "Place in the list (#)" if column is NUMBER else literal(shortened(column.title))
            action = menu.addAction(name if header.view.allows(column) else f"{name}\tin lists")
            action.setCheckable(True)
            action.setChecked(column in shown)
            action.setEnabled(column is not TITLE and header.view.allows(column))
            action.triggered.connect(partial(self._toggle, column))
        menu.addSeparator()
        menu.addAction(self.commands[Command.RESET_COLUMNS])
        menu.popup(point)

    def _toggle(self, column: Column, _is_checked: bool = False) -> None:
        self.pane.table.header.toggle(column)
