"""Triage: giving verdicts on papers for a list, and being offered the likeliest of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from longlist.library import Library
from longlist.library.discovering import comparing, embedding
from longlist.library.organising import reading_lists
from longlist.model.errors import NotFoundError
from longlist.model.names import counted
from longlist.model.progress import Progress, silently
from longlist.model.triage import Evidence, SuggestionReason, Tally, Verdict
from longlist.storage import early_remarks, list_columns, lists, papers, unseen
from longlist.storage import verdicts as stored
from longlist.storage.values import Db

if TYPE_CHECKING:  # SciPy is slow to load
    from longlist.discovery.pool import Pool
    from longlist.discovery.ranking import Ranking

EVERY = 0
"""A `limit`, or a number of papers to be `explained`, that stands for all of them."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Where the triage of a list stands. The list's own papers count as yes, however they got there."""

    evidence: Evidence
    verdicts: dict[int, Verdict]  # by paper, oldest first

    @property
    def tally(self) -> Tally:
        return Tally(tuple(self.verdicts.values()))

    def verdict_on(self, paper: int) -> Verdict | None:
        return Verdict.YES if paper in self.evidence.yes else self.verdicts.get(paper)

    def says_the_same_as(self, other: "Standing") -> bool:
        """Whether both have the same verdicts, chosen papers and words, in whatever order."""
        ours, theirs = self.evidence, other.evidence
        return (self.verdicts, set(ours.yes), ours.words) == (other.verdicts, set(theirs.yes), theirs.words)


@dataclass(frozen=True, slots=True)
class Queue:
    """Undecided papers, best first."""

    ids: list[int]
    left: int  # how many are undecided, whatever the limit
    reasons: dict[int, SuggestionReason] = field(default_factory=dict)
    uses_meaning: bool = False
    words_are_unknown: bool = False  # no paper has any of the starting words


def standing(library: Library, list_id: int) -> Standing:
    with library.store.read() as db:
        reading_lists.require(db, list_id)
        listed, given = reading_lists.paper_ids(library, list_id), stored.of_list(db, list_id)
        words, removed = stored.words(db, list_id), stored.removed(db, list_id)
    chosen = set(listed)
    verdicts = {paper: Verdict.YES if paper in chosen else verdict for paper, verdict in given.items()}
    without_verdict = [paper for paper in removed if paper not in given]
    others = [paper for paper in (*without_verdict, *given) if paper not in chosen]
    # A paper that was cut from the list was near the mark, as a maybe is.
    maybe = tuple(paper for paper in others if given.get(paper) is not Verdict.NO)
    no = tuple(paper for paper in others if given.get(paper) is Verdict.NO)
    return Standing(Evidence(tuple(listed), maybe, no, words), verdicts)


def rejected(library: Library, list_id: int) -> list[int]:
    """The papers that got a no for the list or were taken out of it, unless they are in it again."""
    with library.store.read() as db:
        return stored.rejected(db, list_id)


def decide(library: Library, list_id: int, ids: Sequence[int], verdict: Verdict) -> None:
    """Yes adds the papers to the list. No and maybe take them out of it if they are there."""
    subject = "" if len(ids) == 1 else f" to {counted(len(ids))}"
    with reading_lists.writing(library, list_id, f"Say {verdict}{subject} for") as db:
        if len(papers.existing(db, ids)) < len(set(ids)):
            raise NotFoundError("That paper is no longer in the library.")
        stored.give(db, list_id, ids, verdict)
        unseen.remove(db, ids)
        if verdict is Verdict.YES:
            lists.append(db, list_id, ids)
        else:
            _take_out(db, list_id, ids)


def take_back(library: Library, list_id: int, paper: int, earlier: Verdict | None = None) -> None:
    """Give a paper the verdict that it had before, if any. Whatever else was done with it stays."""
    with reading_lists.writing(library, list_id, "Take back a verdict for") as db:
        _take_out(db, list_id, [paper])
        if earlier:
            decide(library, list_id, [paper], earlier)
        else:
            stored.forget(db, list_id, [paper])


def _take_out(db: Db, list_id: int, ids: Sequence[int]) -> None:
    """Their remarks wait for them to come back, with their plan and cells added in words."""
    early_remarks.hand_over(db, list_id)
    columns = list_columns.of_list(db, list_id)
    for paper in ids:
        for holder, entry in lists.places(db, paper):
            if holder.id == list_id:
                cells = [
                    f"{each.name}: {entry.cells[each.uid]}" for each in columns if each.uid in entry.cells
                ]
                presenter = entry.presenter and f"Presenter: {entry.presenter}"
                if said := "; ".join(filter(None, (entry.text, presenter, entry.priority, *cells))):
                    early_remarks.set_text(db, list_id, paper, said)
                lists.remove(db, [entry.id])


def words_of(library: Library, list_id: int) -> str:
    with library.store.read() as db:
        return stored.words(db, list_id)


def set_words(library: Library, list_id: int, words: str) -> None:
    """Stores a few words on what the list is for. In ranking they count as one more chosen paper."""
    with reading_lists.writing(library, list_id, "Change the triage words of") as db:
        stored.set_words(db, list_id, " ".join(words.split()))


def record(
    library: Library,
    list_id: int,
    verdicts: dict[Verdict, list[int]],
    forgotten: Sequence[int] = (),
    words: str | None = None,
) -> None:
    """Forgets verdicts, gives others and sets the words, as one undo step. A forgotten yes stays listed."""
    with reading_lists.writing(library, list_id, "Triage") as db:
        stored.forget(db, list_id, forgotten)
        for verdict, ids in verdicts.items():
            decide(library, list_id, ids, verdict)
        if words is not None:
            set_words(library, list_id, words)


def begin(library: Library, target: int | str, words: str) -> int:
    """Sets the words of a list, or of a new one with this name, and returns the list's id."""
    with library.store.write("Start triage"):
        list_id = reading_lists.create(library, target) if isinstance(target, str) else target
        set_words(library, list_id, words)
        return list_id


def queue(
    library: Library,
    evidence: Evidence,
    among: Sequence[int] | None = None,
    *,
    limit: int = EVERY,
    explained: int | None = None,
    first: int | None = None,
    progress: Progress = silently,
) -> Queue:
    """Ranks these papers, or the whole library, and gives reasons for the top `explained`.

    The paper named `first` leads whatever its rank, if it is among them and undecided.
    """
    from longlist.discovery.ranking import rank

    pool = comparing.pool_of(library, among, progress)
    progress("Ranking", 0, 0)
    hint_meaning = None
    if evidence.words and pool.uses_meaning:
        hint_meaning = embedding.embed_query(library, evidence.words)
    ranking = rank(pool, evidence, limit, hint_meaning)
    ids = ranking.ids
    if first is not None and first not in evidence.decided and first in pool.ids:
        ids = [first, *(paper for paper in ids if paper != first)]
    top = [] if explained is None else ids[: explained or None]
    reasons = reasons_for(library, pool, ranking, top, evidence.yes)
    words_have_effect = hint_meaning is not None or pool.words.vector_of_words(evidence.words).nnz > 0
    words_are_unknown = bool(evidence.words) and not words_have_effect
    return Queue(ids, ranking.left, reasons, pool.uses_meaning, words_are_unknown)


def reasons_for(
    library: Library, pool: "Pool", ranking: "Ranking", ids: Sequence[int], chosen: Sequence[int]
) -> dict[int, SuggestionReason]:
    from longlist.discovery import explanations

    nearest = explanations.nearest_chosen(pool, ids, chosen)
    return {
        paper: SuggestionReason(explanations.key_words(pool.words, ranking, paper, text), near)
        for paper, text, near in zip(ids, comparing.texts(library, ids), nearest, strict=True)
    }


def places_of(words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Where to mark a reason's words in a plain text."""
    from longlist.discovery import explanations

    return explanations.places_of(words, text)
