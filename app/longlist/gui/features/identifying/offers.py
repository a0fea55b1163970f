"""The banners that offer to find titles and authors, and to review likely matches."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal

from longlist.gui.features.identifying import declining
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, LatestQuery, Pages, Session
from longlist.gui.widgets.buttons import Steps
from longlist.library import Library
from longlist.library.identifying import cataloguing, identifier, reviewing
from longlist.library.identifying.identifier import Outstanding
from longlist.model.change import Change, Changed
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.system.settings import Setting

DECLINED = Setting[dict[str, int]]("identification_declined", {})
_SAMPLE = Edition("ToyConf", 2031)


@dataclass(eq=False)
class Offers(Feature):
    session: Session
    commands: Commands
    banners: Banners
    browser: Browser
    pages: Pages

    edition_accepted = Signal(Edition)

    def set_up(self) -> None:
        self.outstanding: list[Outstanding] = []
        self.to_review = self._declined_reviews = 0  # numbers of likely matches
        self._is_paused = self._were_just_matched = False
        self._set_aside: dict[Edition | None, int] = {}  # until a paper with a higher id arrives
        self._surveys = LatestQuery(self.session)
        self.session.changed.connect(self._notice)
        self.survey()

    @property
    def edition(self) -> Edition | None:
        """That of the latest papers that are not identified."""
        return self.outstanding[0].edition if self.outstanding else None

    @property
    def is_in_sample(self) -> bool:
        """Whether the papers to identify are the sample's, which has a catalogue of its own."""
        return self.session.is_sample and _SAMPLE.is_same(self.edition)

    def survey(self) -> None:
        set_aside = self._set_aside.copy()

        def look(library: Library, _: object) -> tuple[list[Outstanding], str, int]:
            outstanding = identifier.outstanding(library)
            outstanding.sort(key=lambda each: each.newest <= set_aside.get(each.edition, 0))
            edition = outstanding[0].edition if outstanding else None
            plan = cataloguing.download_plan(library, edition) if edition else ""
            return outstanding, plan, len(reviewing.waiting(library))

        self._surveys.run(look, lambda found: self._show(*found))

    def pause(self) -> None:
        self._is_paused = True
        self.banners.withdraw(Banner.IDENTIFY_OFFER)

    def resume(self) -> None:
        self._is_paused = False
        self.survey()

    def decline(self) -> None:
        """Stop offering to identify papers until more arrive."""
        library = self.session.library
        newest = max((each.newest for each in self.outstanding), default=0)
        declining.decline(library, DECLINED, newest)

    def set_aside(self) -> None:
        """The edition on offer has just been tried, so offer the next."""
        self._set_aside.update((each.edition, each.newest) for each in self.outstanding[:1])

    def bring_back(self) -> None:
        self._set_aside.clear()
        self.survey()

    def show_unidentified(self) -> None:
        self.browser.search_all("is:unidentified")

    def offer_review(self) -> None:
        """Withdraws the offer where it does not apply, as while a page is open."""
        if self.to_review in (0, self._declined_reviews) or not self.pages.is_browsing():
            self.banners.withdraw(Banner.REVIEW_OFFER)
            return
        text = f"{counted(self.to_review, 'likely match needs', 'likely matches need')} your review."
        steps: Steps = {"Review": partial(self.commands.run, Command.REVIEW_MATCHES)}
        self.banners.post(Banner.REVIEW_OFFER, text, steps, dismissed=self._decline_reviews)

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.DETAILS):
            self._were_just_matched = change.touches(Changed.IMPORTS)
        if change.touches(Changed.DETAILS | Changed.MATCHES | Changed.MARKS):
            self.survey()

    def _show(self, outstanding: list[Outstanding], plan: str, to_review: int) -> None:
        self.outstanding, self.to_review = outstanding, to_review
        self.commands.refresh()
        self.offer_review()
        self._offer_to_identify(plan)

    def _decline_reviews(self) -> None:
        self._declined_reviews = self.to_review

    def _offer_to_identify(self, plan: str) -> None:
        library = self.session.library
        first = next(
            (one for one in self.outstanding if one.newest > self._set_aside.get(one.edition, 0)), None
        )
        if first is None or self._is_paused or declining.is_declined(library, DECLINED, first.newest):
            self.banners.withdraw(Banner.IDENTIFY_OFFER)
            return
        papers = f"{counted(first.count)} from {first.edition}" if first.edition else counted(first.count)
        text = f"{papers} {'is' if first.count == 1 else 'are'} missing authors or a real title."
        ask_edition = partial(self.commands.run, Command.IDENTIFY)
        steps: Steps
        if self.is_in_sample:
            text += " The sample has its own catalogue, so nothing is downloaded."
            steps = {"Find titles and authors": ask_edition}
        elif first.edition is None:
            choose_file = partial(self.commands.run, Command.IDENTIFY_FROM_FILE)
            steps = {"Choose the conference…": ask_edition, "Use a file…": choose_file}
        elif not plan and self._were_just_matched:
            text += " The saved catalogue has no match."
            steps = {"Show them": self.show_unidentified, "Other source…": ask_edition}
        else:
            text += (
                f" {plan} Nothing of yours is sent."
                if plan
                else " The catalogue is saved on this computer, so nothing is downloaded."
            )
            accept = partial(self.edition_accepted.emit, first.edition)
            steps = {"Find titles and authors": accept, "Other source…": ask_edition}
        self.banners.post(Banner.IDENTIFY_OFFER, text, steps, dismissed=self.decline)
