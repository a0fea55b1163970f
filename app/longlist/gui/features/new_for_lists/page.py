"""The page that shows all of a list's suggestions beside the reader."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from longlist.gui.features.new_for_lists.rows import SuggestionRows
from longlist.gui.features.new_for_lists.waiting import Waiting
from longlist.gui.panes import ReaderPane
from longlist.gui.panes.reader.offer_page import OfferPage
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.layouts import Scroller, column, framed
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted

_NONE_LEFT = "After your next import, the new papers that resemble this list will wait here."


class SuggestionsPage(OfferPage):
    def __init__(
        self, waiting: Waiting, paper: int | None, commands: Commands, theme: Theme, reader: ReaderPane
    ) -> None:
        super().__init__("New for this list", commands, theme, reader)
        self.paper, self._waiting = paper, waiting
        self._place = 0  # of the paper on show, which the next takes when it is answered
        self._rows = SuggestionRows(is_compact=False)
        self._rows.chosen.connect(self._choose)
        self._rows.accepted.connect(lambda paper: self._answer(waiting.accept, [paper]))
        self._rows.dismissed.connect(lambda paper: self._answer(waiting.dismiss, [paper]))
        self._scroller = Scroller("Suggested papers")
        self._scroller.setWidget(framed(column(self._rows, None), "side"))
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        halves = QSplitter(childrenCollapsible=False, handleWidth=1)
        halves.addWidget(self._scroller)
        halves.addWidget(framed(column(reader.lend(self))))
        halves.setSizes([4500, 5500])
        self.body.addWidget(halves, 1)
        self._add_buttons()
        waiting.changed.connect(self._show_suggestions)
        self._show_suggestions()

    def leave(self) -> None:
        self._waiting.changed.disconnect(self._show_suggestions)
        super().leave()

    def _add_buttons(self) -> None:
        waiting = self._waiting
        self.add_button(Command.PREVIOUS_ON_PAGE, partial(self._step, -1), when=lambda: self._place > 0)
        self.add_button(
            Command.NEXT_ON_PAGE, partial(self._step, 1), when=lambda: self._place + 1 < len(waiting.first)
        )
        self.buttons.addStretch()
        self.add_button(Command.ACCEPT_SUGGESTION, partial(self._answer_shown, waiting.accept), "primary")
        self.add_button(Command.DISMISS_SUGGESTION, partial(self._answer_shown, waiting.dismiss))
        self._for_all = [
            button("Add all", lambda: self._answer(waiting.accept, waiting.all_papers())),
            button("Dismiss all", lambda: self._answer(waiting.dismiss, waiting.all_papers())),
        ]
        for each in self._for_all:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.tools.addWidget(each)

    def _answer_shown(self, give: Callable[[Sequence[int]], None]) -> None:
        if self.paper:
            self._answer(give, [self.paper])

    def _answer(self, give: Callable[[Sequence[int]], None], papers: Sequence[int]) -> None:
        self.stop_typing()
        give(papers)

    def _step(self, by: int) -> None:
        self._choose(self._waiting.first[self._place + by].paper.id)

    def _choose(self, paper: int) -> None:
        self.stop_typing()
        self.paper = paper
        self._show_suggestions()
        self._scroller.ensureWidgetVisible(self._rows.mark(paper), 0, 0)

    def _show_suggestions(self) -> None:
        waiting, suggestions = self._waiting, self._waiting.first
        self.title.setText(f"New for “{shortened(waiting.list_name)}”")
        self.detail.setText(counted(waiting.count) if suggestions else "")
        self._rows.show_suggestions(suggestions)
        for each in self._for_all:
            each.setVisible(len(suggestions) > 1)
        if not suggestions:
            self.paper = None
            self.show_paper(None, waiting.list_id, ())
            self.show_empty(
                "check", "Nothing is waiting", _NONE_LEFT, {"Show the list": self.back_wanted.emit}
            )
            return
        papers = [each.paper.id for each in suggestions]
        self._place = papers.index(self.paper) if self.paper in papers else min(self._place, len(papers) - 1)
        self.paper = papers[self._place]
        self._rows.mark(self.paper)
        self.show_paper(self.paper, waiting.list_id, suggestions[self._place].words)
        self.show_work()
