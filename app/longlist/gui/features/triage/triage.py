"""The command that starts triage from wherever the user is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout

from longlist.gui.panes import Browser, ReaderPane
from longlist.gui.shell import Command, Commands, Feature, Page, Pages, Session, StatusLine
from longlist.gui.shell.word_features import WordFeatureLoader
from longlist.gui.widgets.buttons import action_button
from longlist.gui.widgets.theme import Theme
from longlist.model.names import folded
from longlist.model.query_hint import hint_and_filter

if TYPE_CHECKING:
    from longlist.gui.features.triage.run import Candidates


@dataclass(eq=False)
class Triage(Feature):
    session: Session
    commands: Commands
    theme: Theme
    browser: Browser
    pages: Pages
    reader: ReaderPane
    status: StatusLine
    toolbar: QBoxLayout
    word_features: WordFeatureLoader
    list_being_filled: Callable[[], int | None]

    def set_up(self) -> None:
        self._last_list: int | None = None
        action = self.commands.bind(Command.TRIAGE, self._ask, self.browser.has_papers)
        action.setToolTip("Fill a list by answering yes or no to one paper at a time (Ctrl+T)")
        self.toolbar.addWidget(action_button(action, "Triage"))

    def start(self, list_id: int, source: "Candidates") -> None:
        from longlist.gui.features.triage.page import TriagePage
        from longlist.gui.features.triage.run import TriageRun

        def make_page() -> Page:
            run = TriageRun(self.session, self.word_features, list_id, source)
            page = TriagePage(
                run, self.session.library, self.commands, self.theme, self.browser, self.reader, self.status
            )
            self.word_features.progressed.connect(page.show_progress)
            return page

        self._last_list = list_id
        self.pages.open_page(make_page)

    def _ask(self) -> None:
        from longlist.gui.features.triage.run import Candidates
        from longlist.gui.features.triage.setup_dialog import SetupDialog

        place, papers, overview = self.browser.place, self.browser.listing.papers, self.browser.overview
        list_id = self._last_list if any(each.id == self._last_list for each in overview.lists) else None
        hint, restriction = hint_and_filter(place.query)
        if place.narrowing and papers:
            source = Candidates(place.narrowing.label, place.scope, among=tuple(papers))
        elif place.list_id:
            list_id, source = place.list_id, Candidates()
        else:
            source = Candidates(self.browser.name, place.scope, restriction)
        if hint and not place.list_id:  # another subject is another list, unless one was made for it before
            list_id = next((each.id for each in overview.lists if folded(each.name) == folded(hint)), None)
        if not list_id and any(each.id == self.list_being_filled() for each in overview.lists):
            list_id = self.list_being_filled()
        SetupDialog(self.window, self.session, overview, list_id, source, hint, self.start).open()
