"""The middle of the window: the search box, what was found, and the table."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QToolButton

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.papers.empty_messages import explain
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.panes.papers.search_box import SearchBox
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.panes.typed_cells import TypedCells
from longlist.gui.shell import Commands, Session
from longlist.gui.widgets.buttons import fit_buttons, tool_button
from longlist.gui.widgets.empty_state import EmptyState
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import column, framed, row, rule, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted

_COUNT_DIGITS, _SEARCH_DIGITS = 12, 36  # the widths that the tools leave to these


class PapersPane(QFrame):
    """Features add buttons to `before_search`, `search_tools` and `view_tools`, and whole rows to `bars`."""

    def __init__(
        self, session: Session, browser: Browser, cells: TypedCells, theme: Theme, commands: Commands
    ) -> None:
        super().__init__()
        self._fitted: object = None  # what the tools were last fitted to
        styled(self, "page")
        self._browser, self._commands = browser, commands
        self.search = SearchBox(browser, theme)
        self.header = ListHeader(browser)
        self.table = PapersTable(session, browser, cells, theme)
        self.empty = EmptyState(theme)
        self.count = ElidedLabel("muted")
        self.count.setAccessibleName("Papers found")
        self.search_tools, self.view_tools = row(spacing=2), row(spacing=0)
        self.before_search, self.mode_tools = row(spacing=2), row(spacing=0)
        self._modes = framed(self.mode_tools, "switch")
        self.bars = column(spacing=0)
        self._tools = framed(self.view_tools)
        self._tools.setMinimumHeight(self.fontMetrics().height() + 12)  # as tall as it will be with its tools
        self.narrowed = ElidedLabel()
        widen = tool_button("Show all", lambda: browser.narrow(None, browser.current), text=True)
        theme.decorate(widen, "close")
        self._narrowing = framed(row(self.narrowed, None, widen, margins=(14, 2, 8, 2)), "info")
        self._narrowing.hide()
        self._body = QStackedWidget()
        self._body.addWidget(self.table)
        self._body.addWidget(self.empty)
        self.setLayout(
            column(
                row(
                    self.before_search,
                    self.search,
                    self.search_tools,
                    self._modes,
                    spacing=6,
                    margins=(12, 10, 10, 6),
                ),
                self.header,
                row(self.count, None, self._tools, spacing=0, margins=(14, 0, 6, 4)),
                rule(),
                self.bars,
                self._narrowing,
                self._body,
                spacing=0,
            )
        )
        self.setMinimumWidth(300)
        self.search.left.connect(self.take_focus)
        self.table.chosen.connect(self._count)
        browser.arrived.connect(self._show)
        browser.counted.connect(self._count)

    def take_focus(self) -> None:
        (self.table if self.table.rows else self.empty).setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit_tools()
        return super().event(event)

    def _fit_tools(self) -> None:
        tools = [(tool.text(), tool.isHidden()) for tool in self.findChildren(QToolButton)]
        if (state := (self.width(), self.fontMetrics().height(), tools)) == self._fitted:
            return  # fitting asks for another layout
        self._fitted = state
        digit = self.fontMetrics().horizontalAdvance("0")
        fit_buttons(self._tools.findChildren(QToolButton), self.width() - _COUNT_DIGITS * digit - 20)
        beside_search = self.before_search.sizeHint().width() + self.search_tools.sizeHint().width() + 40
        room = self.width() - _SEARCH_DIGITS * digit - beside_search
        fit_buttons(self._modes.findChildren(QToolButton), room, alike=True)

    def _show(self) -> None:
        listing = self._browser.listing
        had_focus = self._body.isAncestorOf(self.window().focusWidget())
        if not listing.rows:
            explain(self.empty, self._browser, self._commands)
        self._body.setCurrentWidget(self.table if listing.rows else self.empty)
        if had_focus and not self.table.is_editing:
            self.take_focus()
        narrowing = listing.place.narrowing
        self.narrowed.setText(narrowing.label if narrowing else "")
        self._narrowing.setVisible(narrowing is not None)

    def _count(self) -> None:
        listing = self._browser.listing
        shown, total = len(listing.papers), self._browser.overview.counts.get(listing.place.scope, 0)
        is_part = bool(listing.place.query.strip() or listing.place.narrowing)
        parts = [f"{shown:,} of {max(total, shown):,}" if is_part else counted(shown)]
        if not listing.found.is_complete:
            parts.append("still indexing PDFs" if listing.found.lacks_pdfs else "still indexing")
        if (selected := self.table.selected_count()) > 1:
            parts.append(f"{selected:,} selected")
        self.count.setText(" · ".join(parts))
