"""The sort menu."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QBoxLayout

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Feature, Pages
from longlist.gui.widgets.buttons import menu_button
from longlist.gui.widgets.theme import Theme
from longlist.model.scope import Order

_ORDERS = {
    Order.RELEVANCE: Command.SORT_BY_RELEVANCE,
    Order.NATURAL: Command.SORT_NATURALLY,
    Order.TITLE: Command.SORT_BY_TITLE,
    Order.YEAR: Command.SORT_BY_YEAR,
    Order.ADDED: Command.SORT_BY_DATE_ADDED,
}


@dataclass(eq=False)
class Sorting(Feature):
    commands: Commands
    theme: Theme
    browser: Browser
    pages: Pages
    toolbar: QBoxLayout

    def set_up(self) -> None:
        self.sort, group = self.theme.decorate(menu_button("Sort"), "sort"), QActionGroup(self)
        self.toolbar.addWidget(self.sort)
        for order, command in _ORDERS.items():
            action = self.commands.bind(command, partial(self.browser.sort, order), self.pages.is_browsing)
            action.setCheckable(True)
            self.sort.menu().addAction(group.addAction(action))
        self.browser.arrived.connect(self._name_order)
        self._name_order()

    def _name_order(self) -> None:
        place, found = self.browser.listing.place, self.browser.listing.found
        command = _ORDERS[place.order]
        self.commands[command].setChecked(True)
        is_ranked = found.is_ranked or (place.narrowing and place.narrowing.is_ranked)
        if place.order is Order.NATURAL or (place.order is Order.RELEVANCE and not is_ranked):
            self.sort.setText("List order" if place.list_id else "Import order")
        else:
            self.sort.setText(command.item.text.removeprefix("Sort by ").capitalize())
