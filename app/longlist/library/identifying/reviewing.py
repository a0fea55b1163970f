"""Lists the likely matches, and accepts or rejects them."""

from collections.abc import Sequence
from dataclasses import dataclass

from longlist.catalogues.differences import Span, differences
from longlist.catalogues.sameness import identity
from longlist.library import Library
from longlist.library.duplicates import incoming
from longlist.library.identifying import applying
from longlist.model.citation import REFERENCE, Citation
from longlist.model.errors import NotFoundError
from longlist.model.identification import Ground, Proposal
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.record import Record
from longlist.storage import first_pages, mentions, papers, proposals
from longlist.storage.values import Db
from longlist.text.links import link_of
from longlist.text.markup import as_markup
from longlist.text.plain import to_plain

_SHOWN_OF_A_PAGE = 2200  # characters


@dataclass(frozen=True, slots=True)
class Review:
    paper: Paper
    proposals: tuple[Proposal, ...]  # the best first
    first_page: str = ""  # the top of it, if the paper is only a PDF


@dataclass(frozen=True, slots=True)
class MarkedText:
    text: str  # plain
    marks: list[Span]  # what the other side lacks


def waiting(library: Library) -> list[int]:
    """The papers that have a proposal, the surest first."""
    with library.store.read() as db:
        return proposals.waiting(db)


def load(library: Library, ids: Sequence[int]) -> list[Review]:
    with library.store.read() as db:
        pages = {paper: _top_of(one.text) for paper, one in first_pages.of_unidentified(db, ids).items()}
        reviews = [
            Review(paper, tuple(proposals.of_paper(db, paper.id)), pages.get(paper.id, ""))
            for paper in papers.load(db, ids)
        ]
    return [review for review in reviews if review.proposals]


def side_by_side(abstract: str, other: str) -> tuple[MarkedText, MarkedText]:
    """Both abstracts as plain text, each marked where it differs from the other."""
    ours, theirs = to_plain(abstract), to_plain(other)
    removed, added = differences(ours, theirs)
    return MarkedText(ours, removed), MarkedText(theirs, added)


def mention_beside(given: Citation, record: Record) -> tuple[MarkedText, MarkedText]:
    """For a paper without an abstract: what else it came with, and the record's abstract and link."""
    ours = (given.get(REFERENCE), link_of(given), "It has no abstract yet.")
    theirs = (to_plain(record.abstract) or "The record has no abstract.", link_of(record.citation))
    return MarkedText("\n\n".join(filter(None, ours)), []), MarkedText("\n\n".join(filter(None, theirs)), [])


def title_differences(given: Citation, record: Record) -> str:
    """In sentences, the words that only one of the two titles has."""
    sentences = []
    sides = side_by_side(given.full_title, record.citation.full_title)
    for whose, side in zip(("your", "the record's"), sides, strict=True):
        if words := ", ".join(f"“{side.text[start:end]}”" for start, end in side.marks):
            sentences.append(f"Only {whose} title has {words}.")
    return " ".join(sentences)


def accept(library: Library, ids: Sequence[int], choice: int = 0) -> int:
    """Accepts the proposal at position `choice` for each paper, and returns for how many papers."""
    with library.store.write("Accept match" if len(ids) == 1 else "Accept matches") as db:
        for paper in dict.fromkeys(ids):
            _apply(db, _chosen(db, paper, choice))
    return len(set(ids))


def reject(library: Library, ids: Sequence[int], choice: int = 0) -> int:
    """Rejects for good the proposal at position `choice` for each paper. Its other proposals stay."""
    with library.store.write("Reject match" if len(ids) == 1 else "Reject matches") as db:
        for paper in dict.fromkeys(ids):
            proposals.reject(db, paper, identity(_chosen(db, paper, choice).record.citation))
    return len(set(ids))


def accept_all(library: Library) -> int:
    """Accepts each paper's best proposal, except those that need a look. Returns how many."""
    with library.store.write("Accept all matches") as db:
        by_paper = [proposals.of_paper(db, paper) for paper in proposals.waiting(db)]
        clear = [offers[0] for offers in by_paper if not (_is_tied(offers) or _may_be_another(db, offers[0]))]
        for proposal in clear:
            _apply(db, proposal)
    return len(clear)


def reject_all(library: Library) -> int:
    """Rejects every proposal, and returns for how many papers."""
    with library.store.write("Reject all matches") as db:
        waiting_papers = proposals.waiting(db)
        for paper in waiting_papers:
            for proposal in proposals.of_paper(db, paper):
                proposals.reject(db, paper, identity(proposal.record.citation))
    return len(waiting_papers)


def _top_of(page: str) -> str:
    """As markup, with its lines joined."""
    return as_markup(" ".join(page[:_SHOWN_OF_A_PAGE].replace("-\n", "").split()))


def _is_tied(offers: list[Proposal]) -> bool:
    return len(offers) > 1 and any(reason.ground is Ground.RIVAL for reason in offers[0].reasons)


def _may_be_another(db: Db, offer: Proposal) -> bool:
    """Without an abstract to compare, a record with a like title is more often than not another paper."""
    differs = any(reason.ground in (Ground.OTHER_TITLE, Ground.OTHER_AUTHORS) for reason in offer.reasons)
    return (differs or offer.score < 1) and bool(mentions.incomplete(db, [offer.paper]))


def _chosen(db: Db, paper: int, choice: int) -> Proposal:
    offers = proposals.of_paper(db, paper)
    if not offers:
        raise NotFoundError("That paper has no match to review.")
    if not 0 <= choice < len(offers):
        raise NotFoundError(f"That paper has only {counted(len(offers), 'match', 'matches')} to review.")
    return offers[choice]


def _apply(db: Db, proposal: Proposal) -> None:
    origin = applying.origin_today(proposal.source)
    if mentions.incomplete(db, [proposal.paper]):
        applying.complete(db, proposal.paper, proposal.record, origin)
        if held := applying.holder_of_completed(db, proposal.paper, proposal.record):
            applying.absorb_completed(db, held, proposal.paper)
        return
    applying.give_record(db, proposal.paper, proposal.record.citation, origin)
    if held := incoming.holder_of(db, proposal.paper):
        applying.absorb(db, held, proposal.paper)
