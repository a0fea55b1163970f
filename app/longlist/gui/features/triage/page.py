"""The triage page: one paper at a time, with keys for yes, maybe and no."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from longlist.gui.features.triage.run import TriageRun
from longlist.gui.features.triage.side_panel import SidePanel
from longlist.gui.panes import Browser, ReaderPane
from longlist.gui.panes.reader.offer_page import OfferPage
from longlist.gui.shell import Command, Commands, StatusLine
from longlist.gui.widgets.buttons import Steps, button
from longlist.gui.widgets.labels import WarningBox, label, shortened
from longlist.gui.widgets.layouts import row
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.scope import Scope, Shelf
from longlist.model.triage import Verdict

_DRIED_UP = "You have said yes to none of the last {} papers, so you have probably seen those that matter."
_ALL_SEEN = "You have judged every paper here. After your next import, only its new papers will be offered."
_REMARK_WAITS = "Your remark is kept. It joins the list if the paper is added later."
_ROOM_FOR_QUESTION = 110  # characters
_VERDICTS = {
    Command.TRIAGE_YES: Verdict.YES,
    Command.TRIAGE_MAYBE: Verdict.MAYBE,
    Command.TRIAGE_NO: Verdict.NO,
}
_MEANINGS = {
    Verdict.YES: "Add it to the list",
    Verdict.MAYBE: "Set it aside, to look at it again later",
    Verdict.NO: "Leave it out. It stays in the library.",
}


class TriagePage(OfferPage):
    def __init__(
        self,
        run: TriageRun,
        library: Library,
        commands: Commands,
        theme: Theme,
        browser: Browser,
        reader: ReaderPane,
        status: StatusLine,
    ) -> None:
        super().__init__("Triage", commands, theme, reader)
        self.run, self._library, self._browser = run, library, browser
        self._status = status
        self.side = SidePanel(theme, run.look_again)
        self.hint = WarningBox(margins=(18, 8, 18, 8))
        self.body.addWidget(self.hint)
        self.body.addLayout(row(reader.lend(self), self.side, spacing=0), 1)
        self._finish = button("", self._show_list)
        self._finish.setToolTip("Your answers are saved. Start triage again at any time to go on.")
        self._finish.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tools.addWidget(self._finish)
        self._question = label("Does it belong in the list?")
        self._question.setMinimumWidth(1)
        self.buttons.addStretch()
        self.buttons.addWidget(self._question)
        for command, verdict in _VERDICTS.items():
            role = "primary" if verdict is Verdict.YES else ""
            made = self.add_button(command, partial(self._decide, verdict), role)
            made.setMinimumWidth(self.fontMetrics().averageCharWidth() * 15)
            made.setToolTip(_MEANINGS[verdict])
        self.buttons.addSpacing(16)
        self.add_button(Command.TAKE_BACK_VERDICT, self._take_back, when=lambda: run.given)
        self.buttons.addStretch()
        run.moved.connect(self._show_card)
        browser.counted.connect(self._name)
        self._show_card()

    def leave(self) -> None:
        self.run.close()
        super().leave()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._question.setVisible(self.width() >= _ROOM_FOR_QUESTION * self.fontMetrics().averageCharWidth())
        super().resizeEvent(event)

    def show_progress(self, stage: str) -> None:
        if self.run.queue is None:
            self.empty.advice.setText(stage)

    def _decide(self, verdict: Verdict) -> None:
        self.stop_typing()
        if verdict is not Verdict.YES and self._reader.remark.text.strip():
            self._status.say(_REMARK_WAITS)
        self.run.decide(verdict)

    def _take_back(self) -> None:
        self.stop_typing()
        self.run.take_back()

    def _show_list(self) -> None:
        """At the papers that wait for a section, which may be far down."""
        entries = reading_lists.entries(self._library, self.run.list_id)
        waiting = next((entry.paper for entry in entries if entry.is_unplaced), None)
        self._browser.go(Scope(Shelf.LIST, self.run.list_id), row=waiting)
        self._browser.opened.emit()

    def _name(self) -> None:
        run, name = self.run, self._browser.name_of(Scope(Shelf.LIST, self.run.list_id))
        self.title.setText(f"Triage for “{shortened(name)}”" if name else "Triage")
        self._finish.setText(f"Done: show the list ({len(run.standing.evidence.yes):,})")
        detail = ""
        if run.queue and run.second_look:
            detail = f"Second look: {counted(run.queue.left)} left that you answered with “{run.second_look}”"
        elif run.queue:
            matching = f" that match {run.source.query}" if run.source.query else ""
            detail = f"{run.queue.left:,} left in “{run.source.name}”{matching}"
        self.detail.setText(detail)

    def _load(self, paper: int | None) -> Paper | None:
        return next(iter(browsing.load(self._library, [paper])), None) if paper else None

    def _show_card(self) -> None:
        run, tally = self.run, self.run.standing.tally
        steps: Steps
        self._name()
        self.show_paper(run.paper, run.list_id, run.reason.words)
        if self._reader.paper:
            self.side.show_run(run, self._load(run.reason.nearest))
            hint = _DRIED_UP.format(tally.since_last_find)
            self.hint.setText(hint if tally.has_dried_up and not run.second_look else "")
            self.show_work()
        elif run.problem:
            steps = {"Try again": run.reload, "Back to the papers": self.back_wanted.emit}
            self.show_empty("alert", "Triage cannot go on", run.problem, steps)
        elif run.queue is None:
            self.show_empty("triage", "Ranking the papers…", "", {})
        else:
            steps = {"Show the list": self._show_list}
            if maybes := tally.count(Verdict.MAYBE):
                steps[f"Look again at {counted(maybes, 'maybe')}"] = partial(run.look_again, Verdict.MAYBE)
            if run.given:
                steps["Take back the last answer"] = self._take_back
            self.show_empty("check", "All seen", _ALL_SEEN, steps)
