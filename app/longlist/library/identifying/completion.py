"""One search for the papers that came as a title, a reference, a link or a PDF, and storing what it finds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self

from longlist.catalogues import page_clues
from longlist.catalogues.cache import Catalogue, CatalogueLabel
from longlist.catalogues.likely_editions import named_editions
from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.mention_search import LINK_FIELDS, Candidate, MentionSearch
from longlist.catalogues.page_rules import Page
from longlist.catalogues.sameness import identity
from longlist.catalogues.title_index import TitleIndex
from longlist.library import Library
from longlist.library.duplicates import incoming
from longlist.library.identifying import applying
from longlist.library.identifying.cataloguing import Catalogues
from longlist.library.identifying.reports import Failure, IdentifyReport
from longlist.model.citation import Citation
from longlist.model.errors import CancelledError
from longlist.model.first_page import FirstPage
from longlist.model.identification import Ground, Proposal
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.progress import Progress
from longlist.model.record import Record
from longlist.storage import first_pages, mentions, papers, proposals
from longlist.storage.values import Db
from longlist.text.markup import as_markup

OWN_PAPERS = "your library"


def mentions_of(db: Db, ids: Sequence[int]) -> dict[int, Mention]:
    rejected, pages = proposals.rejected(db, ids), first_pages.of_unidentified(db, ids)
    return {
        one.id: _mention(one, rejected.get(one.id, ()), pages.get(one.id)) for one in papers.load(db, ids)
    }


def _mention(paper: Paper, rejected: Iterable[str], first: FirstPage | None) -> Mention:
    citation = paper.citation.changed(title="") if paper.title_is_guess else paper.citation
    if not (first and (first.title or first.text)):
        return Mention(citation, frozenset(rejected))
    citation = citation.changed(title=as_markup(first.title))
    if not citation.venue and (edition := page_clues.edition_on(first.text)).venue:
        citation = citation.changed(venue=edition.venue, year=edition.year)  # that of a submission too
    return Mention(citation, frozenset(rejected), Page(first))


class Completion:
    """A context manager. What has been found is stored at its end, also if the work was cancelled.

    All its writes are one undo step, with those before it that have the same `step`.
    """

    def __init__(
        self, library: Library, label: str, step: str, progress: Progress, among: Iterable[int] | None = None
    ) -> None:
        self._library, self._label, self._step, self._progress = library, label, step, progress
        self._completed = self._merged = self._without_abstract = 0
        self._searched: list[CatalogueLabel] = []
        self._problems: list[str] = []
        self._failed = ""
        with library.store.read() as db:
            self._ids = mentions.incomplete(db, among)
            self.search = MentionSearch(mentions_of(db, self._ids))
            waiting = set(proposals.waiting(db)).intersection(self._ids) if self._ids else ()
            earlier = [one for paper in waiting for one in proposals.of_paper(db, paper)]
        for one in earlier:  # they may be rivals of what is found now
            reasons = tuple(reason for reason in one.reasons if reason.ground is not Ground.RIVAL)
            self.search.add(one.paper, Candidate(one.record, one.source, one.score, reasons))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, CancelledError):
            self._failed = "the search was cancelled"
        if error is None or isinstance(error, CancelledError | KeyboardInterrupt):
            self._store(list(self.search.mentions))
        return isinstance(error, CancelledError)

    def look_in(self, catalogue: Catalogue) -> None:
        if self.search.mentions and catalogue.records and catalogue.label not in self._searched:
            self._searched.append(catalogue.label)
            self.search.look_in(TitleIndex.of(catalogue.records), str(catalogue.label), self._progress)

    def look_in_saved(self, available: Catalogues) -> None:
        """The named editions first. A bare title is looked for in all, since two may have it."""
        if not self.search.mentions:
            return
        named = named_editions(self.search.mentions.values())
        labels = [label for label in available.labels() if label not in self._searched]
        for label in sorted(labels, key=lambda label: named.keys().isdisjoint(label.editions)):
            if all(map(self.search.is_confirmed, self.search.mentions)):
                break
            for catalogue in available.load([label]):
                self.look_in(catalogue)
                self.search.doubt_workshops(str(label))

    def look_in_library(self) -> None:
        store = self._library.store

        def record_at(position: int) -> Record:
            with store.read() as db:
                found = papers.load(db, [ids[position]])
            return Record(found[0].citation, found[0].abstract) if found else Record()

        def links() -> list[Citation]:
            with store.read() as db:
                found = {
                    paper: Citation().changed(**dict(zip(LINK_FIELDS, row, strict=True)))
                    for paper, *row in papers.links(db)
                }
            return [found.get(paper, Citation()) for paper in ids]

        # PDFs are compared with the library when they come, and with each paper that comes after them.
        if wanted := [paper for paper, one in self.search.mentions.items() if not one.page]:
            self._progress(f"Searching {OWN_PAPERS}", 0, 0)
            with store.read() as db:
                titles = mentions.whole_papers(db)
            if ids := list(titles):
                self.search.look_in(
                    TitleIndex(titles.values(), record_at, links), OWN_PAPERS, self._progress, wanted
                )

    def store_exact(self, *, needs_abstract: bool = False) -> None:
        """Stores while the search goes on, except for damaged titles, which may yet find a better record."""
        best = {paper: some[0] for paper in self.search.mentions if (some := self.search.offers(paper))}
        exact = {paper: one for paper, one in best.items() if one.is_certain and one.score == 1}
        self._store([paper for paper, one in exact.items() if one.record.abstract or not needs_abstract])

    def fail(self, what: str, problem: str) -> None:
        """`what` is a clause for the summary."""
        self._failed = what
        self._problems.append(problem)

    def report(self, notices: Sequence[str] = ()) -> IdentifyReport:
        with self._library.store.read() as db:
            left = set(mentions.incomplete(db, self._ids))
            to_review = len(left.intersection(proposals.waiting(db))) if left else 0
        if self._without_abstract:
            some = counted(self._without_abstract, "paper was", "papers were")
            notices = [*notices, f"{some} found in a source that has no abstract for them."]
        return IdentifyReport(
            self._completed,
            to_review,
            len(left) - to_review,
            catalogues=tuple(map(str, self._searched)),
            problems=tuple(dict.fromkeys(self._problems)),
            notices=tuple(dict.fromkeys(notices)),
            merged=self._merged,
            failure=Failure(self._failed, len(left) - to_review) if self._failed else None,
        )

    def _store(self, ids: list[int]) -> None:
        found = {paper: offers for paper in ids if (offers := self.search.offers(paper))}
        if not found:
            return
        with self._library.store.write(self._label, joins=self._step) as db:
            for paper in mentions.incomplete(db, found):  # the library may have changed during the search
                if found[paper][0].is_certain:
                    self._apply(db, paper, found[paper][0])
                else:
                    propose(db, paper, found[paper])
        for paper in found:
            del self.search.mentions[paper]

    def _apply(self, db: Db, paper: int, found: Candidate) -> None:
        applying.complete(db, paper, found.record, applying.origin_today(found.source))
        self._completed += 1
        holder = applying.holder_of_completed(db, paper, found.record)
        if holder and incoming.may_merge_unasked(db, holder, paper):
            applying.absorb_completed(db, holder, paper)
            self._merged += 1
        elif not found.record.abstract.strip():
            self._without_abstract += 1


def propose(db: Db, paper: int, offers: list[Candidate]) -> None:
    """In place of the paper's earlier proposals."""
    by_identity: dict[str, Proposal] = {}
    score = 1.0
    for one in offers:
        score = min(score, round(one.score, 3))  # they are listed by score, and must stay in this order
        proposal = Proposal(paper, one.record, one.source, score, one.reasons)
        by_identity.setdefault(identity(one.record.citation), proposal)
    if [replace(one, id=0) for one in proposals.of_paper(db, paper)] != list(by_identity.values()):
        proposals.withdraw(db, paper)
        for name, proposal in by_identity.items():
            proposals.put(db, proposal, name)
