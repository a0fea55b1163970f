"""The sort button and the Sort menu, which always name the order that is shown."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QActionGroup

from longlist.gui.panes import Browser, PapersPane
from longlist.gui.panes.listing import FieldOrder
from longlist.gui.shell import Command, Commands, Feature, Pages
from longlist.gui.widgets.buttons import menu_button
from longlist.gui.widgets.labels import literal, shortened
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
        self._orders = group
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
        self._by_field = menu.addMenu("Sort by plan or own column")
        self._by_field.aboutToShow.connect(self._offer_fields)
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

    def _offer_fields(self) -> None:
        listing = self.browser.listing
        self._by_field.clear()
        for field in listing.fields_in_use:
            action = self._by_field.addAction(literal(shortened(field.column.name)))
            action.setCheckable(True)
            action.setChecked(field == listing.sorting_field)
            action.triggered.connect(lambda _=False, key=field.key: self.browser.sort(FieldOrder(key)))

    def _can_turn_round(self) -> bool:
        return self.pages.is_browsing() and self.browser.listing.order is not Order.RELEVANCE

    def _turn_round(self) -> None:
        listing = self.browser.listing
        self.browser.sort(listing.order, not listing.place.is_reversed)

    def _name_order(self) -> None:
        listing = self.browser.listing
        order, is_reversed = listing.order, listing.place.is_reversed
        if isinstance(order, Order):
            name = _ORDERS[order].item.text.removeprefix("Sort by ")
            self.commands[_ORDERS[order]].setChecked(True)
        else:
            name = shortened(listing.sorting_field.column.name, 20) if listing.sorting_field else "a column"
            if ticked := self._orders.checkedAction():
                ticked.setChecked(False)
        if order is Order.NATURAL:
            name = "list order" if listing.place.list_id else "import order"
        self._by_field.menuAction().setVisible(bool(listing.fields_in_use))
        self._reverse.setChecked(is_reversed)
        self.sort.setText(literal(name[:1].upper() + name[1:]))
        self.sort.setToolTip(f"Sorted by {name}{', reversed' if is_reversed else ''}")
        self.sort.setAccessibleDescription(self.sort.toolTip())
        descends = listing.order.descends != is_reversed or listing.order is Order.RELEVANCE
        self.theme.decorate(self.sort, "sort-down" if descends else "sort-up")
