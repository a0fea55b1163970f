"""Offers to find titles and authors, runs the search, and says how it went."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from longlist import places
from longlist.domain.change import Change
from longlist.domain.errors import CancelledError, LonglistError
from longlist.domain.identification import Edition
from longlist.domain.names import counted
from longlist.gui.desk import Desk
from longlist.gui.session import Latest
from longlist.gui.widgets.asking import ask, choose_files
from longlist.library import Library, cataloguing, identifying, reviewing
from longlist.library.identifying import IdentifyReport, Outstanding
from longlist.library.settings import Setting

if TYPE_CHECKING:
    from longlist.gui.identifying.edition_dialog import Request

DECLINED = Setting[dict[str, int]]("identification_declined", {})
_MOST_LOOKED_UP = 50
_SAMPLE = Edition("ToyConf", 2031)


class Finder(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._surveys = desk, Latest(desk.session)
        self._outstanding: list[Outstanding] = []
        self._waiting = self._declined_reviews = 0
        self._is_running = self._were_just_matched = False
        add = partial(desk.commands.add, place="Library/identify", when=desk.has_papers)
        add("identify", text="Find titles and authors…", run=self._ask_edition, keys="Ctrl+Shift+I")
        add("identify-file", text="Find them in a catalogue file…", run=self._choose_file)
        add(
            "review",
            text="Review likely matches",
            run=self._review,
            keys="Ctrl+Shift+R",
            when=lambda: self._waiting,
        )
        add("catalogues", text="Catalogues and addresses…", run=self._catalogues, when=None)
        add("duplicates", text="Find duplicates", run=self._duplicates, keys="Ctrl+Shift+D")
        add = partial(desk.commands.add, place="Paper/discover", in_context=True)
        add(
            "arxiv",
            text="Look up on arXiv…",
            run=self._ask_arxiv,
            when=lambda: self._paper_has_authors() is False,
        )
        add(
            "wrong-match",
            text="This is the wrong paper: remove the match",
            run=self._forget,
            when=self._can_forget,
        )
        self._was_identified = False
        desk.reader.paper_shown.connect(self._look_at_paper)
        desk.session.changed.connect(self._notice)
        self._survey()

    def _notice(self, change: Change) -> None:
        if change.touches("details"):
            self._were_just_matched = change.touches("imports")
        if change.touches("details", "proposals", "marks"):
            self._survey()

    def _survey(self) -> None:
        def look(library: Library, _: object) -> tuple[list[Outstanding], str, int]:
            outstanding = identifying.outstanding(library)
            edition = outstanding[0].edition if outstanding else None
            return (
                outstanding,
                cataloguing.download_plan(library, edition) if edition else "",
                len(reviewing.waiting(library)),
            )

        self._surveys.run(look, lambda found: self._offer(*found))

    def _offer(self, outstanding: list[Outstanding], plan: str, waiting: int) -> None:
        desk, banners = self._desk, self._desk.banners
        self._outstanding, self._waiting = outstanding, waiting
        desk.commands.refresh()
        text = f"{counted(waiting, 'likely match waits', 'likely matches wait')} for your word."
        if not waiting or waiting == self._declined_reviews or not desk.is_browsing():
            banners.withdraw("review")
        elif banners.text("review") != text:
            banners.post("review", text, {"Review": self._review}, dismissed=self._decline_reviews)
        first = outstanding[0] if outstanding else None
        declined = desk.library.settings.get(DECLINED).get(str(desk.library.path), 0)
        if first is None or self._is_running or (isinstance(declined, int) and first.newest <= declined):
            banners.withdraw("identify")
            return
        text = (
            f"{counted(first.count)}{f' from {first.edition}' if first.edition else ''} "
            f"{'has' if first.count == 1 else 'have'} no authors or real title yet."
        )
        steps: dict[str, Callable[[], object]] = {
            "Choose the conference…": self._ask_edition,
            "Use a file…": self._choose_file,
        }
        if self._is_the_samples(first.edition):
            text += " The sample has its own catalogue, so nothing is downloaded."
            steps = {"Find titles and authors": self._identify_sample}
        elif first.edition and not plan and self._were_just_matched:
            text += " Its saved catalogue has no match."
            steps = {
                "Show them": partial(desk.search_all, "is:unidentified"),
                "Other source…": self._ask_edition,
            }
        elif first.edition:
            text += (
                f" {plan} Nothing of yours is sent." if plan else " Its catalogue is saved on this computer."
            )
            find = partial(self._run, identifying.identify, [first.edition])
            steps = {"Find titles and authors": find, "Other source…": self._ask_edition}
        if banners.text("identify") != text:
            banners.post("identify", text, steps, dismissed=self._decline)

    def _is_the_samples(self, edition: Edition | None) -> bool:
        return self._desk.session.is_sample and _SAMPLE.is_same(edition)

    def _identify_sample(self) -> None:
        self._from_files(list(places.shipped("data/sample").glob("*.json")))

    def _decline(self) -> None:
        """Until more papers arrive."""
        settings, newest = (
            self._desk.library.settings,
            max((each.newest for each in self._outstanding), default=0),
        )
        others = {path: seen for path, seen in settings.get(DECLINED).items() if Path(path).exists()}
        settings.set(DECLINED, {**others, str(self._desk.library.path): newest})

    def _decline_reviews(self) -> None:
        self._declined_reviews = self._waiting

    def _ask_edition(self) -> None:
        from longlist.gui.identifying.edition_dialog import EditionDialog

        def use(request: "Request") -> None:
            self._run(identifying.identify, request.editions, request.source, request.refresh)

        paper = self._desk.reader.paper
        if self._is_the_samples(self._outstanding[0].edition if self._outstanding else None):
            self._identify_sample()
            return
        suggested = Edition.of(paper.citation) if paper else None
        if self._outstanding:
            suggested = self._outstanding[0].edition
        EditionDialog(self._desk.window, self._desk.library, suggested, use, self._choose_file).open()

    def _choose_file(self) -> None:
        choose_files(self._desk.window, "A catalogue with titles and abstracts", self._from_files)

    def _from_files(self, files: list[Path]) -> None:
        self._run(identifying.identify_from_files, files)

    def _run(self, work: Callable[..., IdentifyReport], *arguments: object) -> None:
        self._is_running = True
        for name in ("identify", "identified"):
            self._desk.banners.withdraw(name)
        self._desk.session.job(
            "Finding titles and authors", work, *arguments, done=self._report, failed=self._fail
        )

    def _report(self, report: IdentifyReport) -> None:
        desk, self._is_running = self._desk, False
        if report.identified:
            desk.announce(f"{report.summary}.")
        else:
            desk.status.say(f"{report.summary}.")
        notes = [*report.problems, *report.notices]
        steps: dict[str, Callable[[], object]] = {}
        if report.problems:
            steps = {"Use a file…": self._choose_file, "Try again…": self._ask_edition}
        elif report.unmatched and report.catalogues and not report.to_review:
            notes.insert(
                0,
                f"{counted(report.unmatched)} could not be found. Try another catalogue, or "
                "“Look up on arXiv” on a paper.",
            )
            steps = {
                "Show them": partial(desk.search_all, "is:unidentified"),
                "Another catalogue…": self._ask_edition,
            }
        if notes:
            desk.banners.post(
                "identified",
                "\n".join(notes[:4]),
                steps,
                "warning" if report.problems else "info",
                has_main_step=False,
            )
        self._survey_quietly(is_answered=bool(report.unmatched or report.problems))

    def _survey_quietly(self, *, is_answered: bool) -> None:
        """What was just looked for in vain is not offered again at once."""
        if is_answered and len(self._outstanding) < 2:
            self._decline()
        self._survey()

    def _fail(self, error: LonglistError) -> None:
        self._is_running = False
        if isinstance(error, CancelledError):
            self._desk.status.say("Cancelled. Nothing was changed.")
        else:
            self._desk.banners.post("identified", str(error), kind="failure")
        self._survey()

    def _review(self) -> None:
        from longlist.gui.identifying.review import ReviewPage

        self._desk.banners.withdraw("review")
        self._desk.open_page(page := ReviewPage(self._desk))
        page.destroyed.connect(self._survey)

    def _duplicates(self) -> None:
        from longlist.gui.identifying.duplicates import DuplicatesPage

        self._desk.open_page(DuplicatesPage(self._desk))

    def _catalogues(self) -> None:
        from longlist.gui.identifying.catalogues_dialog import CataloguesDialog

        CataloguesDialog(self._desk.window, self._desk.library).open()

    def _paper_has_authors(self) -> bool | None:
        paper = self._desk.reader.paper
        return bool(paper.citation.authors) if paper and self._desk.has_selection() else None

    def _look_at_paper(self) -> None:
        self._was_identified = any(
            identifying.can_forget(self._desk.library, paper) for paper in self._desk.shown()
        )

    def _can_forget(self) -> bool:
        return self._desk.has_paper() and self._was_identified

    def _forget(self) -> None:
        (paper,) = self._desk.shown()
        self._desk.change(
            lambda library: identifying.forget(library, paper),
            "Removed the match. It will not be offered again.",
        )

    def _ask_arxiv(self) -> None:
        from longlist.catalogues.sources import host_of
        from longlist.library import looking_up

        ids, host = (
            self._desk.selected()[:_MOST_LOOKED_UP],
            host_of(self._desk.library.settings.get(looking_up.ARXIV_URL)),
        )
        detail = f"Three short phrases of each abstract are sent to {host}, one request every three seconds."
        look_up = partial(self._run, looking_up.find_on_arxiv, ids)
        ask(self._desk.window, f"Look up {counted(len(ids))} on arXiv?", detail, {"Look up": look_up})
