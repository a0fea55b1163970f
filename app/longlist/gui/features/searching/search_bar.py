"""The bar above the results of a search: the filters in use, and buttons that act on the search."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from longlist.gui.features.searching.filter_names import filter_name
from longlist.gui.panes import Browser
from longlist.gui.widgets.buttons import button, tool_button
from longlist.gui.widgets.flow_layout import FlowLayout
from longlist.gui.widgets.labels import shortened, tooltip
from longlist.gui.widgets.layouts import column, row, rule, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.query import Query
from longlist.model.query_editing import filters_in, without_filters

_MOST_CHIPS = 6


class SearchBar(QWidget):
    def __init__(self, browser: Browser, theme: Theme) -> None:
        super().__init__()
        self._browser, self._theme = browser, theme
        self._in_use: dict[str, Query] = {}
        self._chips: list[QWidget] = []
        self._buttons: list[QWidget] = []
        self._flow = FlowLayout()
        self.setLayout(column(row(self._flow, margins=(10, 4, 10, 4)), rule(), spacing=0))
        self.hide()
        browser.moved.connect(self.follow)

    def add_button(self, made: QWidget) -> None:
        self._buttons.append(made)
        self._flow.addWidget(made)

    def follow(self) -> None:
        query = self._browser.place.query
        self.setVisible(bool(query.strip()))
        in_use = filters_in(query)
        if list(in_use) == list(self._in_use):
            return
        for chip in self._chips:
            chip.hide()
            chip.deleteLater()
        self._in_use = in_use
        self._chips = [self._chip(clause, tree) for clause, tree in list(in_use.items())[:_MOST_CHIPS]]
        if len(in_use) > 1:
            self._chips.append(
                button(f"Remove {len(in_use)} filters", partial(self._remove, *in_use), "link")
            )
        while self._flow.takeAt(0):
            pass
        for widget in (*self._chips, *self._buttons):
            self._flow.addWidget(widget)

    def _chip(self, clause: str, tree: Query) -> QWidget:
        name = filter_name(tree)
        chip = styled(tool_button(shortened(name), partial(self._remove, clause), text=True), "outlined")
        chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the cross after the text
        chip.setAccessibleName(f"Remove the filter {name}")
        chip.setToolTip(tooltip(chip.accessibleName()))
        return self._theme.decorate(chip, "close")

    def _remove(self, *clauses: str) -> None:
        self._browser.search(without_filters(self._browser.place.query, clauses))
