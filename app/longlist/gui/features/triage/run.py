"""One run of triage: which paper is shown, and what follows each verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from longlist.gui.shell import LatestQuery, Session
from longlist.gui.shell.word_features import WordFeatureLoader
from longlist.library import Library
from longlist.library.discovering import triaging
from longlist.library.discovering.triaging import Queue, Standing
from longlist.library.searching import queries
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError
from longlist.model.progress import Progress
from longlist.model.scope import Order, Scope
from longlist.model.triage import Evidence, SuggestionReason, Verdict

_AHEAD = 8  # papers queued, for a reader who is faster than the ranking


@dataclass(frozen=True, slots=True)
class Candidates:
    """The papers to go through."""

    name: str = "All papers"
    scope: Scope = Scope()  # noqa: RUF009
    query: str = ""
    among: tuple[int, ...] | None = None  # such as a topic's papers

    def ids(self, library: Library, progress: Progress) -> Sequence[int] | None:
        if self.scope == Scope() and not self.query.strip() and self.among is None:
            return None
        found = queries.search(library, self.query, self.scope, Order.NATURAL, progress=progress).ids
        return found if self.among is None else sorted(set(found).intersection(self.among))


class Given(NamedTuple):
    """A paper that got a verdict."""

    paper: int
    earlier: Verdict | None  # the one that it had before


class TriageRun(QObject):
    """While a card is read, the rest is ranked for each verdict that it may get, so the next one is
    there at once. Verdicts show before they are written; if a write fails, the card comes back."""

    moved = Signal()

    def __init__(
        self, session: Session, word_features: WordFeatureLoader, list_id: int, source: Candidates
    ) -> None:
        super().__init__()
        self.list_id, self.source = list_id, source
        self.standing = Standing(Evidence(), {})
        self.queue: Queue | None = None  # None while the next papers are being ranked
        self.problem = ""
        self.given: list[Given] = []  # in this run, oldest first
        self.second_look: Verdict | None = None
        self._again: list[int] = []  # what is left of the second look
        self._session, self._word_features = session, word_features
        self._among: Sequence[int] | None = None
        self._ahead: dict[Verdict, Queue] = {}
        self._reasons: dict[int, SuggestionReason] = {}
        self._ranking, self._checking = LatestQuery(session), LatestQuery(session)
        self._unwritten = self._turn = 0
        self._is_open = True
        self._is_stale = False  # the papers have changed since they were last gathered
        session.changed.connect(self._notice)
        self.reload()

    @property
    def paper(self) -> int | None:
        return self.queue.ids[0] if self.queue and self.queue.ids else None

    @property
    def reason(self) -> SuggestionReason:
        return self._reasons.get(self.paper or 0, SuggestionReason())

    def decide(self, verdict: Verdict) -> None:
        paper, queue, list_id = self.paper, self.queue, self.list_id
        if paper is None or queue is None:
            return
        self._write(lambda library: triaging.decide(library, list_id, [paper], verdict))
        self.given.append(Given(paper, self.standing.verdicts.get(paper)))
        self._again = [other for other in self._again if other != paper]
        verdicts = {**self.standing.verdicts, paper: verdict}
        self.standing = Standing(self.standing.evidence.after(paper, verdict), verdicts)
        following = self._ahead.get(verdict) or replace(queue, ids=queue.ids[1:], left=queue.left - 1)
        if following.ids or not (following.left or self.second_look):
            self._show(following)
        else:
            self.queue = None
            self.reload()
            self.moved.emit()

    def take_back(self) -> None:
        """The last verdict, and not as Undo would the star, tag or note that came after it."""
        (paper, earlier), list_id = self.given.pop(), self.list_id
        self._write(lambda library: triaging.take_back(library, list_id, paper, earlier))
        evidence, verdicts = self.standing.evidence.without([paper]), dict(self.standing.verdicts)
        if earlier:
            evidence, verdicts[paper] = evidence.after(paper, earlier), earlier
        else:
            verdicts.pop(paper, None)
        self.standing = Standing(evidence, verdicts)
        self._offer_again([paper])
        rest = self.queue or Queue([], 0)
        self.queue = replace(rest, ids=[paper, *rest.ids], left=rest.left + 1)
        self.reload(paper)
        self.moved.emit()

    def look_again(self, verdict: Verdict | None) -> None:
        """Go through the papers with this verdict once more; None returns to the undecided ones."""
        self.second_look, self.queue = verdict, None
        self._again = [paper for paper, given in self.standing.verdicts.items() if given is verdict]
        self.reload()
        self.moved.emit()

    def reload(self, keep: int | None = None) -> None:
        """Rank afresh. The paper to `keep` stays up if it is still undecided."""
        self._ranking.cancel()
        self._turn += 1
        self._ahead, self.problem, turn = {}, "", self._turn
        if not self._again:
            self.second_look = None
        # While verdicts are on their way, the library knows less than we do.
        known = self.standing if self._unwritten else None
        list_id, source, again = self.list_id, self.source, list(self._again)

        def rank(library: Library, progress: Progress) -> tuple[Standing, Sequence[int] | None, Queue]:
            standing = known or triaging.standing(library, list_id)
            among, evidence = again or source.ids(library, progress), standing.evidence.without(again)
            if keep and among is not None:
                among = sorted({*among, keep})  # even if being read or marked has taken it off its shelf
            queue = triaging.queue(
                library, evidence, among, limit=_AHEAD, explained=_AHEAD, first=keep, progress=progress
            )
            return standing, among, queue

        def ranked(found: tuple[Standing, Sequence[int] | None, Queue]) -> None:
            self.standing, self._among, queue = found
            self._is_stale = False
            if self.second_look and not queue.ids:
                self.look_again(None)
            else:
                self._show(queue)

        def start() -> None:
            if turn == self._turn:
                self._ranking.run(rank, ranked, self._fail)

        self._word_features.when_ready(start, self._fail)

    def close(self) -> None:
        self._is_open = False
        self._turn += 1
        self._session.changed.disconnect(self._notice)
        self._ranking.cancel()
        self._checking.cancel()

    def _show(self, queue: Queue) -> None:
        self.queue, self._ahead = queue, {}
        self._reasons |= queue.reasons
        self._think_ahead([Verdict.NO, Verdict.YES, Verdict.MAYBE])
        self.moved.emit()

    def _think_ahead(self, verdicts: list[Verdict]) -> None:
        self._ranking.cancel()
        if self.paper is None or not verdicts:
            return
        among = self._among
        evidence = self.standing.evidence.without(self._again).after(self.paper, verdicts[0])

        def rank(library: Library, progress: Progress) -> Queue:
            return triaging.queue(library, evidence, among, limit=_AHEAD, explained=_AHEAD, progress=progress)

        def ranked(queue: Queue) -> None:
            self._ahead[verdicts[0]] = queue
            self._think_ahead(verdicts[1:])

        self._ranking.run(rank, ranked, self._fail)

    def _write(self, work: Callable[[Library], None]) -> None:
        self._checking.cancel()
        self._turn += 1
        self._unwritten += 1
        self._session.edit(work, self._written, self._refused)

    def _offer_again(self, papers: list[int]) -> None:
        """Those that still have a maybe or a no come back as a second look."""
        verdicts = self.standing.verdicts
        if again := [paper for paper in papers if verdicts.get(paper) in (Verdict.MAYBE, Verdict.NO)]:
            self.second_look, self._again = verdicts[again[0]], [*again, *self._again]
        elif papers:
            self._again = []

    def _written(self, _: None = None) -> None:
        self._unwritten -= 1
        self._check()

    def _refused(self, error: LonglistError) -> None:
        self._session.report(error)
        self._written()

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.PAPERS | Changed.MARKS | Changed.PROVENANCE):
            self._is_stale = True
        if self._is_stale or change.touches(Changed.TRIAGE | Changed.LIST_ENTRIES | Changed.LISTS):
            self._check()

    def _check(self) -> None:
        if self._is_open and not self._unwritten:
            list_id = self.list_id
            self._checking.run(
                lambda library, _: triaging.standing(library, list_id), self._compare, self._fail
            )

    def _compare(self, stored: Standing) -> None:
        """Follow an undo, a failed write, or a change made elsewhere."""
        ours = self.standing
        if stored.says_the_same_as(ours) and not self._is_stale and not self.problem:
            return
        changed = [paper for paper, _ in self.given if stored.verdict_on(paper) != ours.verdict_on(paper)]
        taken_back = list(dict.fromkeys(changed))
        self.given = [each for each in self.given if each.paper not in taken_back]
        if (shown := self.paper) and stored.verdict_on(shown) not in (None, ours.verdict_on(shown)):
            # By Redo, or by adding it to the list in another way.
            self.given.append(Given(shown, ours.verdicts.get(shown)))
            self._again = [paper for paper in self._again if paper != shown]
        self.standing = stored
        self._offer_again(taken_back)
        # The paper being read stays, unless a verdict was taken back or the list's words changed.
        keep = self.paper
        if taken_back or stored.evidence.words != ours.evidence.words:
            self.queue, keep = None, taken_back[0] if taken_back else None
        self.reload(keep)
        self.moved.emit()

    def _fail(self, error: LonglistError) -> None:
        if self._is_open:
            self.queue, self.problem = None, str(error)
            self.moved.emit()
