"""The banner that offers the next step for papers that came as a title, a reference or a link."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from longlist.gui.features.identifying import declining
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, LatestQuery, Session, StatusLine
from longlist.gui.shell.banners import Kind
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import ask
from longlist.library import Library
from longlist.library.identifying import completing
from longlist.library.identifying.completing import Plan
from longlist.library.identifying.reports import IdentifyReport
from longlist.library.organising import history
from longlist.model.change import Change, Changed
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.system.settings import Setting

DECLINED = Setting[dict[str, int]]("completion_declined", {})
_LABEL = "Finding abstracts"
_NOTES_SHOWN = 2


@dataclass(eq=False)
class Completions(Feature):
    """First the catalogues are offered, then arXiv and Crossref. Newer papers start that again."""

    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser

    def set_up(self) -> None:
        self._plan, self._disclosure = Plan(), ""
        self._tried: set[Edition] = set()  # in vain, as far as they are not saved
        self._downloaded_for = self._looked_up_for = 0  # the newest paper at that time
        self._is_running = False
        self._surveys = LatestQuery(self.session)
        self.commands.bind(
            Command.COMPLETE, self._offer_again, lambda: self._plan.papers and not self._is_running
        )
        self.session.changed.connect(self._notice)
        self.survey()

    def survey(self) -> None:
        tried = self._tried.copy()

        def look(library: Library, _: object) -> tuple[Plan, str]:
            if not (planned := completing.plan(library, tried)).papers:
                return planned, ""
            from longlist.library.importing import online_completing

            return planned, online_completing.disclosure(library)

        self._surveys.run(look, lambda found: self._show(*found))

    def _notice(self, change: Change) -> None:
        if not self._is_running and change.touches(Changed.DETAILS | Changed.MATCHES | Changed.MARKS):
            self.survey()

    def _show(self, planned: Plan, disclosure: str) -> None:
        self._plan, self._disclosure = planned, disclosure
        self.commands.refresh()
        is_declined = declining.is_declined(self.session.library, DECLINED, planned.newest)
        if self._is_running or not planned.papers or is_declined:
            self.banners.withdraw(Banner.COMPLETE_OFFER)
        else:
            text, steps = self._offer()
            self.banners.post(
                Banner.COMPLETE_OFFER, text, steps, dismissed=partial(self._decline, planned.newest)
            )

    def _offer(self) -> tuple[str, Steps]:
        planned = self._plan
        lacking = f"{counted(planned.incomplete, 'paper has', 'papers have')} no abstract yet."
        can_ask = planned.can_be_looked_up and planned.newest > self._looked_up_for
        online: Steps = {"Ask arXiv and Crossref": self._look_up} if can_ask else {}
        choose: Steps = {"Choose the conference…": partial(self.commands.run, Command.IDENTIFY)}
        if planned.downloads and planned.newest > self._downloaded_for:
            return f"{lacking} {planned.downloads} Nothing of yours is sent.", {
                "Find abstracts": self._download
            } | choose
        further: Steps = {"More editions…": self._offer_the_rest} if planned.downloads else choose
        show: Steps = {"Show them": partial(self.browser.search_all, "is:incomplete")}
        if online:
            return f"{lacking} arXiv and Crossref can be asked. {self._disclosure}", online | further | show
        return f"{lacking} No source that was searched has a certain match.", show | further

    def _offer_the_rest(self) -> None:
        def offer(planned: Plan) -> None:
            detail = f"{planned.downloads} Papers fill in as they are found, and Cancel keeps them."
            steps: Steps = {"Search them": partial(self._download, planned)}
            ask(self.window, "Search all the other editions?", detail, steps)

        self.session.query(partial(completing.plan, tried=self._tried.copy(), is_limited=False), offer)

    def _offer_again(self) -> None:
        self._looked_up_for = self._downloaded_for = 0
        self._tried.clear()
        self._decline(0)
        self.survey()

    def _decline(self, newest: int) -> None:
        declining.decline(self.session.library, DECLINED, newest)

    def _download(self, chosen: Plan | None = None) -> None:
        planned = chosen or self._plan

        def note(report: IdentifyReport) -> None:
            if not report.failure:
                self._tried.update(planned.named, planned.likely)
            if report.problems or not report.failure:  # after Cancel the same step is offered again
                self._downloaded_for = planned.newest

        self._run(partial(self._download, chosen), note, completing.complete, planned)

    def _look_up(self) -> None:
        from longlist.library.importing import online_completing

        newest = self._plan.newest

        def note(report: IdentifyReport) -> None:
            if not report.failure:
                self._looked_up_for = newest

        self._run(self._look_up, note, online_completing.look_up)

    def _run(
        self,
        again: Callable[[], None],
        note: Callable[[IdentifyReport], None],
        work: Callable[..., IdentifyReport],
        *arguments: object,
    ) -> None:
        def done(report: IdentifyReport) -> None:
            note(report)
            is_last = history.is_next_to_undo(self.session.library, "Find abstracts")
            self.status.say(f"{report.summary}.", can_undo=bool(report.identified) and is_last)
            end([*report.problems, *report.notices], has_failed=bool(report.problems))

        def fail(error: LonglistError) -> None:
            if isinstance(error, CancelledError):
                self.status.say("Cancelled.")
            end([] if isinstance(error, CancelledError) else [f"{_LABEL} failed. {error}"], has_failed=True)

        def end(notes: list[str], *, has_failed: bool) -> None:
            self._is_running = False
            if len(notes) > _NOTES_SHOWN:
                notes[_NOTES_SHOWN:] = [f"And {counted(len(notes) - _NOTES_SHOWN, 'more message')}."]
            if notes:
                steps: Steps = {"Try again": again} if has_failed else {}
                kind: Kind = "failure" if has_failed else "info"
                self.banners.post(Banner.COMPLETE_RESULT, "\n".join(notes), steps, kind)
            self.survey()

        self._is_running = True
        self.banners.withdraw(Banner.COMPLETE_OFFER)
        self.banners.withdraw(Banner.COMPLETE_RESULT)
        self.session.job(_LABEL, work, *arguments, done=done, failed=fail)
