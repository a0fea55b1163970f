"""Search by meaning: turning it on, and having the model read the papers in the background."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from longlist.gui.features.searching.meaning_preferences import ABOUT, MeaningPreferences
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Job, Session, StatusLine
from longlist.gui.widgets.buttons import Steps, action_button
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.files import choose_folder
from longlist.gui.widgets.timers import single_shot
from longlist.library.discovering import embedding, meaning
from longlist.model.change import Change, Changed
from longlist.model.errors import CancelledError, LonglistError

_SETTLE_MILLISECONDS = 2000


@dataclass(eq=False)
class SearchByMeaning(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser
    search_toolbar: QBoxLayout

    state_changed = Signal(str)  # what is under way or went wrong, if anything

    def set_up(self) -> None:
        self._job: Job | None = None
        self._is_paused = False
        self._action = self.commands.bind(Command.SEARCH_BY_MEANING, self._toggle)
        self._action.setCheckable(True)
        self.search_toolbar.addWidget(action_button(self._action))
        self.commands.bind(Command.CHOOSE_MODEL_FOLDER, self._choose_folder)
        self.commands.bind(
            Command.STOP_USING_MODEL, self._turn_off, lambda: meaning.is_on(self.session.library)
        )
        self.session.changed.connect(self._notice)
        self._timer = single_shot(self, self._check, _SETTLE_MILLISECONDS)
        self._timer.start()

    def preferences(self) -> QWidget:
        steps = self._turn_on, self._turn_off, self._choose_folder, self._use_published
        rows = MeaningPreferences(self.session.library, *steps)
        self.state_changed.connect(rows.show_state)
        return rows

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.PAPERS):
            self._timer.start()

    def _toggle(self) -> None:
        if meaning.is_on(self.session.library) or not self._action.isChecked():
            self._use(self._action.isChecked())
            return
        self._action.setChecked(False)  # until the model is ready
        self._turn_on()

    def _turn_on(self) -> None:
        if folder := meaning.chosen_folder(self.session.library):
            self._prepare(folder)
        else:
            self._use_published()

    def _use_published(self) -> None:
        self.session.query(lambda _: meaning.needs_download(), self._offer, self._refuse)

    def _refuse(self, error: LonglistError) -> None:
        self.state_changed.emit(str(error))
        self.session.report(error)

    def _front(self) -> QWidget:
        """A question that Preferences leads to belongs above it."""
        return QApplication.activeModalWidget() or self.window

    def _use(self, by_meaning: bool) -> None:
        self._action.setChecked(by_meaning)
        self.browser.use_meaning(by_meaning)
        self.state_changed.emit("")
        self.status.say("Searching by meaning as well as by words." if by_meaning else "Searching by words.")
        if by_meaning:
            self._is_paused = False
            self._check()

    def _offer(self, needs_download: bool) -> None:
        if not needs_download:
            self._prepare()
            return
        offer = meaning.offer()
        detail = f"{ABOUT} It needs the model {offer.repository} ({offer.megabytes} MB) from {offer.host}."
        choices: Steps = {"Download": self._prepare, "Use a model folder…": self._choose_folder}
        ask(self._front(), "Turn on search by meaning?", detail, choices)

    def _choose_folder(self) -> None:
        choose_folder(self._front(), "A folder with tokenizer.json and an ONNX model", self._prepare)

    def _prepare(self, folder: Path | None = None) -> None:
        def done(_: None) -> None:
            meaning.turn_on(self.session.library, folder)
            self._use(True)

        self.banners.withdraw(Banner.MEANING)
        self.state_changed.emit("Getting the model…")
        fail = self._fail if folder else self._fail_to_download
        self.session.job("Getting the model", meaning.prepare, folder, done=done, failed=fail, upkeep=True)

    def _fail_to_download(self, error: LonglistError) -> None:
        self.state_changed.emit(str(error))
        if isinstance(error, CancelledError):
            self.status.say("The download was cancelled.")
        else:
            steps: Steps = {"Try again": self._prepare, "Use a model folder…": self._choose_folder}
            self.banners.post(Banner.MEANING, str(error), steps, "failure")

    def _check(self) -> None:
        if not meaning.is_on(self.session.library) or self._is_paused or self._job:
            return
        if self.session.is_importing_or_indexing:
            self._timer.start()
        else:
            self.session.query(embedding.readiness, self._embed)

    def _embed(self, readiness: embedding.Readiness) -> None:
        if readiness.problem:
            self._fail(LonglistError(readiness.problem))
        elif readiness.embedded < readiness.papers and not self._job:
            self._job = self.session.job(
                embedding.STAGE, embedding.embed_pending, done=self._embedded, failed=self._fail, upkeep=True
            )

    def _embedded(self, _: int) -> None:
        self._job = None
        self._timer.start()
        if self.browser.place.by_meaning:
            self.browser.refresh()

    def _fail(self, error: LonglistError) -> None:
        self._job, self._is_paused = None, True
        self.state_changed.emit(str(error))
        if isinstance(error, CancelledError):
            self.status.say("Stopped. Papers that the model has not read are found by their words.")
            return
        self._action.setChecked(False)
        self.browser.use_meaning(False)
        steps: Steps = {
            "Download the model": self._prepare,
            "Use a folder…": self._choose_folder,
            "Turn it off": self._turn_off,
        }
        self.banners.post(Banner.MEANING, f"Search by meaning is not working. {error}", steps, "warning")

    def _turn_off(self) -> None:
        meaning.turn_off(self.session.library)
        self.banners.withdraw(Banner.MEANING)
        if self._job:
            self._job.cancel()
        self._use(False)
