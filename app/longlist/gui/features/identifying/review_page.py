"""The page on which likely matches are accepted or rejected."""

from collections.abc import Callable
from functools import partial

from longlist.gui.features.identifying.comparison import Comparison
from longlist.gui.shell import Command, Commands, Edits, LatestQuery, Page, Session
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.identifying import reviewing
from longlist.library.identifying.reviewing import Review
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError
from longlist.model.names import counted

_REJECTED = "Rejected the match. It will not be offered again."
_SKIPPED = (
    "A paper with two equally good matches is skipped, and so is a title or a reference "
    "whose match has another title or other authors. "
)


class ReviewPage(Page):
    def __init__(self, session: Session, commands: Commands, edits: Edits, theme: Theme) -> None:
        super().__init__("Likely matches", commands, theme)
        self._session, self._edits = session, edits
        self.comparison = Comparison(theme)
        self.review: Review | None = None  # None while a decision is on its way
        self._waiting: list[int] = []
        self._place = self._choice = 0
        self._loading = LatestQuery(session)
        self.body.addWidget(self.comparison)
        add = self.add_button
        add(Command.ACCEPT_MATCH, partial(self._decide, reviewing.accept, "Accepted the match."), "primary")
        add(Command.REJECT_MATCH, partial(self._decide, reviewing.reject, _REJECTED))
        self._other = add(Command.OTHER_MATCH, self._next_choice, when=self._has_other_choice)
        add(Command.PREVIOUS_ON_PAGE, partial(self._step, -1), when=lambda: self._place > 0)
        add(Command.NEXT_ON_PAGE, partial(self._step, 1), when=lambda: self._place + 1 < len(self._waiting))
        self.buttons.addStretch()
        add(Command.ACCEPT_ALL_ON_PAGE, partial(self._ask_all, "Accept", reviewing.accept_all, _SKIPPED))
        add(Command.REJECT_ALL_ON_PAGE, partial(self._ask_all, "Reject", reviewing.reject_all))
        self.setFocusProxy(self.comparison)
        session.changed.connect(self._notice)
        self._load()

    def leave(self) -> None:
        super().leave()
        self._loading.cancel()
        self._session.changed.disconnect(self._notice)

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.MATCHES | Changed.DETAILS | Changed.MARKS):
            self._load()

    def _load(self) -> None:
        def arrive(waiting: list[int]) -> None:
            # After an undo, the paper that came back is the one to show.
            returned = set(waiting).difference(self._waiting) if self._waiting else set()
            before, choice = self.review, self._choice
            wanted = returned.pop() if len(returned) == 1 else before and before.paper.id
            self._place = waiting.index(wanted) if wanted in waiting else self._place
            self._waiting = waiting
            self._step(0)
            # A change elsewhere must not swap the candidate that is about to be accepted.
            if before and self.review and choice and before.proposals == self.review.proposals:
                self._choice = choice
                self._compare()

        self._loading.run(lambda library, _: reviewing.waiting(library), arrive)

    def _step(self, by: int) -> None:
        self._place, self._choice = max(min(self._place + by, len(self._waiting) - 1), 0), 0
        found = reviewing.load(self._session.library, self._waiting[self._place : self._place + 1])
        self.review = found[0] if found else None
        self._compare()

    def _has_other_choice(self) -> bool:
        return self.review is not None and len(self.review.proposals) > 1

    def _next_choice(self) -> None:
        if self.review:
            self._choice = (self._choice + 1) % len(self.review.proposals)
            self._compare()

    def _compare(self) -> None:
        if self.review is None:
            self.detail.setText("")
            self.show_empty(
                "check",
                "Nothing is left to review",
                "Matches that Longlist is not certain of are shown here.",
            )
            return
        proposals = self.review.proposals
        which = f" · candidate {self._choice + 1} of {len(proposals)}" if len(proposals) > 1 else ""
        self.detail.setText(f"{self._place + 1:,} of {len(self._waiting):,}{which}")
        self.comparison.compare_with_record(
            self.review.paper, proposals[self._choice], self.review.first_page
        )
        self._other.setVisible(len(proposals) > 1)
        self.show_work()

    def _decide(self, decide: Callable[[Library, list[int], int], int], message: str) -> None:
        if self.review:
            paper, choice, self.review = self.review.paper.id, self._choice, None
            self._edits.make(message, decide, [paper], choice, failed=self._fail)

    def _fail(self, error: LonglistError) -> None:
        self._session.report(error)
        if self.is_open:
            self._load()

    def _ask_all(self, verb: str, decide: Callable[[Library], int], exception: str = "") -> None:
        def run() -> None:
            self._edits.make(lambda number: f"{verb}ed {counted(number, 'match', 'matches')}.", decide)

        question = f"{verb} the matches of all {counted(len(self._waiting))}?"
        ask(self, question, f"{exception}It can be undone.", {f"{verb} all": run})
