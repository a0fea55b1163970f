"""The commands that fetch the PDFs of the selected papers, or of a whole list."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps, open_link
from longlist.gui.widgets.dialogs import ask, show_text
from longlist.gui.widgets.labels import joined, shortened
from longlist.library.pdfs import addresses, attaching
from longlist.model.errors import LonglistError
from longlist.model.names import counted

if TYPE_CHECKING:
    from longlist.library.pdfs.fetching import FetchReport, Plan, Wanted

_HOSTS_NAMED = 6


@dataclass(eq=False)
class Fetches(Feature):
    """One job fetches at a time, so that the pauses between requests hold however often the user asks."""

    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser
    selection: PaperSelection

    fetched = Signal(int)  # the one paper that was asked for

    def set_up(self) -> None:
        self._running: list[Wanted] = []
        self._waiting: dict[int, Wanted] = {}  # by paper
        self._ready_at: dict[str, float] = {}
        self.commands.bind(Command.FETCH_PDF, self._fetch_selected, self._can_fetch)
        self.commands.bind(Command.FETCH_LIST_PDFS, self._fetch_list, self.selection.is_in_list)

    def _can_fetch(self) -> bool:
        if not self.selection.has_selected():
            return False
        paper = self.selection.paper
        return not paper or addresses.address_of(paper.citation, self.session.library.settings) is not None

    def _fetch_selected(self) -> None:
        self._plan(self.selection.selected())

    def _plan(self, papers: list[int], *, even_with_pdf: bool = False) -> None:
        from longlist.library.pdfs import fetching

        def go_on(plan: "Plan") -> None:
            if len(papers) > 1:
                self._confirm(plan)
            elif plan.with_pdf:
                again = partial(self._plan, papers, even_with_pdf=True)
                self.status.say("This paper has a PDF already.", {"Fetch it all the same": again})
            elif plan.wanted:
                self._start(plan.wanted)

        self.session.query(partial(fetching.plan, paper_ids=papers, even_with_pdf=even_with_pdf), go_on)

    def _fetch_list(self) -> None:
        from longlist.library.pdfs import fetching

        if shown := self.browser.reading_list:
            self.session.query(partial(fetching.plan_for_list, list_id=shown.id), self._confirm)

    def _confirm(self, plan: "Plan") -> None:
        left_out = joined(
            " ",
            f"{counted(plan.with_pdf, 'paper has', 'papers have')} a PDF already." if plan.with_pdf else "",
            f"{counted(plan.without_address, 'paper has', 'papers have')} no link to one."
            if plan.without_address
            else "",
        )
        if not plan.wanted:
            self.status.say(joined(" ", "There is no PDF to fetch.", left_out))
            return
        hosts = plan.hosts.most_common()
        named = [f"{host} for {count:,}" for host, count in hosts[:_HOSTS_NAMED]]
        if more := len(hosts) - len(named):
            named.append(f"and {counted(more, 'other host')}")
        minutes = round(plan.seconds_of_pauses / 60)
        pace = "It pauses between requests" + (
            f", for {counted(minutes, 'minute')} in all" if minutes else ""
        )
        asking = f"Longlist asks {', '.join(named)}. {pace}. Cancelling keeps the PDFs that have arrived."
        question = f"Fetch {counted(len(plan.wanted), 'PDF')}?"
        ask(
            self.window,
            question,
            joined("\n\n", asking, left_out),
            {"Fetch": partial(self._start, plan.wanted)},
        )

    def _start(self, wanted: list["Wanted"]) -> None:
        from longlist.library.pdfs import fetching

        if self._running:
            self._waiting |= {one.paper: one for one in wanted if one not in self._running}
            if self._waiting:
                self.status.say(f"{counted(len(self._waiting), 'PDF')} will be fetched next.")
            return
        self._running = wanted
        self.banners.withdraw(Banner.FETCHED)
        self.session.job(
            "Fetching", fetching.fetch, wanted, self._ready_at, done=self._finish, failed=self._fail
        )

    def _fail(self, error: LonglistError) -> None:
        self._running, self._waiting = [], {}
        self.session.report(error)

    def _finish(self, report: "FetchReport") -> None:
        wanted, waiting = self._running, list(self._waiting.values())
        self._running, self._waiting, self._ready_at = [], {}, report.ready_at
        if waiting and not (report.is_cancelled or report.fault):
            self._start(waiting)
        self.status.say(
            joined(" ", _summary(wanted, report), _kept_both(wanted, report)), can_undo=bool(report.fetched)
        )
        if len(wanted) == 1 and report.fetched:
            self.fetched.emit(wanted[0].paper)
        if report.fault:
            self.banners.post(Banner.FETCHED, f"Fetching stopped. {report.fault}", kind="failure")
        elif report.failures:
            self._tell_failures(wanted, report)

    def _tell_failures(self, wanted: list["Wanted"], report: "FetchReport") -> None:
        failed = {one.paper for one in report.failures}
        again = [one for one in wanted if one.paper in failed]
        steps: Steps = {"Try again": partial(self._start, again)}
        first = report.failures[0]
        if len(again) == 1:
            text = f"The PDF of “{shortened(first.title, 70)}” was not fetched. {first.cause}"
            steps["Open in the browser"] = partial(open_link, again[0].address.urls[0])
        else:
            text = f"{len(again):,} PDFs were not fetched. The first: {first.cause}"
            causes = "\n\n".join(f"{one.title}\n{one.cause}" for one in report.failures)
            steps["Show the causes"] = partial(show_text, self.window, "PDFs that were not fetched", causes)
        self.banners.post(Banner.FETCHED, text, steps, "warning", has_main_step=False)


def _kept_both(wanted: list["Wanted"], report: "FetchReport") -> str:
    if not report.with_altered:
        return ""
    if len(wanted) == 1:
        return attaching.KEPT_BOTH
    papers = counted(len(report.with_altered), "paper also keeps", "papers also keep")
    return f"{papers} an earlier copy that another application has changed."


def _summary(wanted: list["Wanted"], report: "FetchReport") -> str:
    if len(wanted) > 1:
        start = "Cancelled after fetching" if report.is_cancelled else "Fetched"
        return f"{start} {len(report.fetched) + len(report.already_there):,} of {len(wanted):,} PDFs."
    if report.fetched:
        return f"Fetched the PDF from {wanted[0].address.host}."
    return "The paper has that very PDF already." if report.already_there else ""
