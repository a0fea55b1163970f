"""The commands that find titles and authors, and what they report."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from longlist.catalogues.services import host_of
from longlist.gui.features.identifying.edition_dialog import EditionDialog
from longlist.gui.features.identifying.offers import Offers
from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Session, StatusLine
from longlist.gui.shell.banners import Kind
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import ask, show_text
from longlist.gui.widgets.files import choose_files
from longlist.library.identifying import identifier
from longlist.library.identifying.reports import IdentifyReport
from longlist.library.organising import history
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.system import paths

_MOST_LOOKED_UP = 50
_NOTES_SHOWN = 4


@dataclass(eq=False)
class Identification(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser
    selection: PaperSelection
    offers: Offers

    def set_up(self) -> None:
        self.commands.bind(Command.IDENTIFY, self._ask_edition, self.browser.has_papers)
        self.commands.bind(Command.IDENTIFY_FROM_FILE, self._choose_file, self.browser.has_papers)
        self.commands.bind(Command.FIND_ON_ARXIV, self._ask_arxiv, self._lacks_authors)
        self.offers.edition_accepted.connect(self._identify_offered)

    def _identify_offered(self, edition: Edition) -> None:
        self._run(identifier.identify, [edition])

    def _ask_edition(self) -> None:
        if self.offers.is_in_sample:
            self._run(identifier.identify_from_files, list(paths.shipped("data/sample").glob("*.json")))
            return
        paper, suggested = self.selection.paper, self.offers.edition
        if paper and not self.offers.outstanding:
            suggested = Edition.of(paper.citation)
        identify = partial(self._run, identifier.identify)
        EditionDialog(self.window, self.session.library, suggested, identify, self._choose_file).open()

    def _choose_file(self) -> None:
        identify = partial(self._run, identifier.identify_from_files)
        choose_files(self.window, "A catalogue with titles and abstracts", identify)

    def _run(self, work: Callable[..., IdentifyReport], *arguments: object) -> None:
        self.offers.pause()
        self.banners.withdraw(Banner.IDENTIFY_RESULT)
        steps: Steps = {"Try again": partial(self._run, work, *arguments)}
        if work in (identifier.identify, identifier.identify_from_files):
            steps |= {"Other source…": self._ask_edition, "Use a file…": self._choose_file}
        done, failed = partial(self._report, steps), partial(self._fail, steps)
        self.session.job("Finding titles and authors", work, *arguments, done=done, failed=failed)

    def _report(self, steps_after_failure: Steps, report: IdentifyReport) -> None:
        is_last = history.is_next_to_undo(self.session.library, "Find titles", "Find abstracts", "Look up")
        self.status.say(f"{report.summary}.", can_undo=bool(report.identified) and is_last)
        notes = [*report.problems, *report.notices]
        if report.problems:
            self._post(notes, steps_after_failure, "failure")
        elif report.unmatched and report.catalogues and not report.to_review and self.offers.outstanding:
            where = ", ".join(f"“{name}”" for name in report.catalogues[:_NOTES_SHOWN])
            where = where if len(report.catalogues) <= _NOTES_SHOWN else "the saved catalogues"
            advice = "Try another catalogue, or select them and choose “Look up on arXiv” in the Paper menu."
            notes.insert(0, f"{counted(report.unmatched, 'paper is', 'papers are')} not in {where}. {advice}")
            self._post(
                notes, {"Show them": self.offers.show_unidentified, "Another catalogue…": self._ask_edition}
            )
        elif notes:
            self._post(notes, {})
        # An edition that was just searched without success is not offered again until more papers arrive.
        if report.unmatched and not report.problems and len(self.offers.outstanding) < 2:
            self.offers.decline()
        elif report.unmatched:
            self.offers.set_aside()
        self.offers.resume()

    def _fail(self, steps: Steps, error: LonglistError) -> None:
        if isinstance(error, CancelledError):
            self.status.say("Cancelled. Nothing was changed.")
        else:
            self._post([f"Finding titles and authors failed. {error}"], steps, "failure")
            self.offers.set_aside()
        self.offers.resume()

    def _post(self, notes: list[str], steps: Steps, kind: Kind = "info") -> None:
        shown = notes[: 1 if kind == "failure" else _NOTES_SHOWN]  # a failure's reasons are long
        if more := len(notes) - len(shown):
            shown.append(f"And {counted(more, 'more message')}.")
            steps = {**steps, "Show all": partial(show_text, self.window, "Messages", "\n\n".join(notes))}
        dismissed = self.offers.bring_back if kind == "failure" else None
        self.banners.post(Banner.IDENTIFY_RESULT, "\n".join(shown), steps, kind, dismissed, kind == "failure")

    def _lacks_authors(self) -> bool:
        paper = self.selection.paper
        return self.selection.has_selected() and paper is not None and not paper.citation.authors

    def _ask_arxiv(self) -> None:
        from longlist.library.importing import lookup, online_completing

        ids = self.selection.selected()[:_MOST_LOOKED_UP]
        if (paper := self.selection.paper) and not paper.abstract.strip():
            detail = online_completing.disclosure(self.session.library)
            by_title = partial(self._run, online_completing.look_up, ids)
            ask(self.window, f"Look up {counted(len(ids))}?", detail, {"Look up": by_title})
            return
        host = host_of(self.session.library.settings.get(lookup.ARXIV_URL))
        detail = f"Three short phrases of each abstract are sent to {host}, one request every three seconds."
        look_up = partial(self._run, lookup.find_on_arxiv, ids)
        ask(self.window, f"Look up {counted(len(ids))} on arXiv?", detail, {"Look up": look_up})
