"""The bar above a list's papers with its best suggestions, and the command that shows them all."""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from longlist.gui.features.new_for_lists.finder import Finder
from longlist.gui.features.new_for_lists.rows import SuggestionRows
from longlist.gui.features.new_for_lists.waiting import Waiting
from longlist.gui.panes import Browser, PaperSelection, ReaderPane
from longlist.gui.shell import Command, Commands, Edits, Feature, Pages, Session
from longlist.gui.widgets.buttons import button, tool_button
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import column, framed, row
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted
from longlist.system.settings import Setting

FOLDED = Setting("suggestions_folded", False)
_IN_BAR = 3


@dataclass(eq=False)
class NewForLists(Feature):
    session: Session
    commands: Commands
    edits: Edits
    theme: Theme
    browser: Browser
    pages: Pages
    reader: ReaderPane
    selection: PaperSelection
    bars: QBoxLayout

    def set_up(self) -> None:
        Finder(self, self.session, self.browser)
        self.waiting = waiting = Waiting(self, self.session, self.edits, self.browser)
        self.commands.bind(
            Command.NEW_FOR_LIST, self._open, lambda: self.selection.is_in_list() and waiting.first
        )
        self._rows = SuggestionRows(is_compact=True)
        self._rows.chosen.connect(self._open)
        self._rows.accepted.connect(lambda paper: waiting.accept([paper]))
        self._rows.dismissed.connect(lambda paper: waiting.dismiss([paper]))
        self._heading, self._all = ElidedLabel(), button("", self._open, "link")
        self._fold = tool_button("Show or hide the suggestions", self._toggle)
        top = row(self._fold, self._heading, None, self._all, spacing=2, margins=(6, 0, 8, 0))
        self.bar = framed(column(top, self._rows, spacing=0, margins=(0, 1, 0, 2)), "info")
        self.bar.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.bars.addWidget(self.bar)
        waiting.changed.connect(self._show)
        self.theme.changed.connect(self._show)
        self._show()

    def _toggle(self) -> None:
        settings = self.session.library.settings
        settings.set(FOLDED, not settings.get(FOLDED))
        self._show()

    def _show(self) -> None:
        first, count = self.waiting.first, self.waiting.count
        self._rows.show_suggestions(first[:_IN_BAR])
        if first:
            is_folded = self.session.library.settings.get(FOLDED)
            self._rows.setVisible(not is_folded)
            self._fold.setIcon(self.theme.icon("folded" if is_folded else "unfolded"))
            self._heading.setText(f"New for this list: {counted(count)}")
            self._all.setText(f"Review all {count:,}" if count > 1 else "Review")
        self.bar.setVisible(bool(first))
        self.commands.refresh()

    def _open(self, paper: int | None = None) -> None:
        from longlist.gui.features.new_for_lists.page import SuggestionsPage

        self.pages.open_page(
            lambda: SuggestionsPage(self.waiting, paper, self.commands, self.theme, self.reader)
        )
