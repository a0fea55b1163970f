"""The sort button and the Sort menu, which always name the order that is shown."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QActionGroup

from longlist.gui.panes import Browser, PapersPane
from longlist.gui.shell import Command, Commands, Feature, Pages
from longlist.gui.widgets.buttons import menu_button
from longlist.gui.widgets.theme import Theme
from longlist.model.scope import Order

_ORDERS = {
    Order.RELEVANCE: Command.SORT_BY_RELEVANCE,
    Order.NATURAL: Command.SORT_NATURALLY,
    Order.TITLE: Command.SORT_BY_TITLE,
    Order.AUTHORS: Command.SORT_BY_AUTHORS,
    Order.YEAR: Command.SORT_BY_YEAR,
    Order.VENUE: Command.SORT_BY_VENUE,
    Order.DECISION: Command.SORT_BY_DECISION,
    Order.TYPE: Command.SORT_BY_TYPE,
    Order.STATUS: Command.SORT_BY_STATUS,
    Order.STAR: Command.SORT_BY_STAR,
    Order.TAGS: Command.SORT_BY_TAGS,
    Order.LISTS: Command.SORT_BY_LISTS,
    Order.ADDED: Command.SORT_BY_DATE_ADDED,
    Order.REMARK: Command.SORT_BY_REMARK,
}


@dataclass(eq=False)
class Sorting(Feature):
    commands: Commands
    theme: Theme
    browser: Browser
    pages: Pages
    pane: PapersPane

    def set_up(self) -> None:
        self.sort, group = menu_button("Sort"), QActionGroup(self)
        self.pane.view_tools.addWidget(self.sort)
        menu = self.sort.menu()
        for order, command in _ORDERS.items():
            action = self.commands.bind(
                command, partial(self.browser.sort, order), partial(self._offers, order)
            )
            action.setCheckable(True)
            if command.item.starts_group:
                menu.addSeparator()
            menu.addAction(group.addAction(action))
        self._reverse = self.commands.bind(Command.REVERSE_ORDER, self._turn_round, self._can_turn_round)
        self._reverse.setCheckable(True)
        menu.addSeparator()
        menu.addAction(self._reverse)
        menu.aboutToShow.connect(self.commands.refresh)
        self.browser.arrived.connect(self._name_order)
        self._name_order()

    def _offers(self, order: Order) -> bool:
        listing = self.browser.listing
        applies = {Order.RELEVANCE: listing.is_ranked, Order.REMARK: listing.place.list_id is not None}
        return self.pages.is_browsing() and applies.get(order, True)

    def _can_turn_round(self) -> bool:
        return self.pages.is_browsing() and self.browser.listing.order is not Order.RELEVANCE

    def _turn_round(self) -> None:
        listing = self.browser.listing
        self.browser.sort(listing.order, not listing.place.is_reversed)

    def _name_order(self) -> None:
        listing = self.browser.listing
        command, is_reversed = _ORDERS[listing.order], listing.place.is_reversed
        name = command.item.text.removeprefix("Sort by ")
        if listing.order is Order.NATURAL:
            name = "list order" if listing.place.list_id else "import order"
        self.commands[command].setChecked(True)
        self._reverse.setChecked(is_reversed)
        self.sort.setText(name.capitalize())
        self.sort.setToolTip(f"Sorted by {name}{', reversed' if is_reversed else ''}")
        self.sort.setAccessibleDescription(self.sort.toolTip())
        descends = listing.order.descends != is_reversed or listing.order is Order.RELEVANCE
        self.theme.decorate(self.sort, "sort-down" if descends else "sort-up")
