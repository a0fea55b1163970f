"""Matches papers of the library with catalogues, and stores what was found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from longlist.catalogues.cache import Catalogue
from longlist.catalogues.matching import Match, PaperToMatch, match
from longlist.catalogues.sameness import identity
from longlist.library import Library
from longlist.library.duplicates import incoming
from longlist.library.duplicates.namesakes import Namesakes
from longlist.library.identifying import applying
from longlist.library.organising import editing
from longlist.model.decision import Decision
from longlist.model.identification import Proposal
from longlist.model.progress import Progress
from longlist.model.record import Record
from longlist.storage import proposals, unidentified
from longlist.storage.values import Db
from longlist.text.fingerprint import fingerprint

_TIERS = (Decision.ORAL, Decision.SPOTLIGHT, Decision.POSTER)


@dataclass(frozen=True, slots=True)
class CatalogueMatch:
    """A match, with its record and the name of the catalogue that has it."""

    match: Match
    record: Record
    source: str


class MatchCounts(NamedTuple):
    identified: int
    rejoined: int  # papers that were only paragraphs, and were joined to the rest of their abstract
    merged: int  # identified papers that the library had already


def match_papers(
    library: Library, papers: Sequence[int], records: Sequence[Record], progress: Progress
) -> list[Match]:
    """Reads the papers and then matches them, so that the slow part holds no lock."""
    if not papers or not records:
        return []
    with library.store.read() as db:
        wanting = unidentified.load(db, papers)
        rejected = proposals.rejected(db, papers)
        runs = unidentified.runs(db, papers)
        headings = {one.edition for one in wanting}
        heading_sizes = {each: unidentified.count_under(db, each) if each else 0 for each in headings}
    to_match = {
        one.paper: PaperToMatch(
            one.abstract, one.edition, one.title, rejected.get(one.paper, ()), heading_sizes[one.edition]
        )
        for one in wanting
    }
    return match(to_match, records, runs, progress)


def find(
    library: Library, papers: Sequence[int], catalogues: Sequence[Catalogue], progress: Progress
) -> list[CatalogueMatch]:
    """Matches these papers with the records of all the catalogues together."""
    records = [record for catalogue in catalogues for record in catalogue.records]
    labels = [catalogue.label for catalogue in catalogues for _ in catalogue.records]
    matches = match_papers(library, papers, records, progress)
    return [CatalogueMatch(one, records[one.record], str(labels[one.record])) for one in matches]


def without_certain_match(papers: Sequence[int], found: Sequence[CatalogueMatch]) -> list[int]:
    settled = {paper for one in found if one.match.is_certain for paper in one.match.papers}
    return [paper for paper in papers if paper not in settled]


def store(db: Db, found: Sequence[CatalogueMatch], progress: Progress) -> MatchCounts:
    """Applies the certain matches, and stores the likely ones as proposals for review."""
    # The library may have changed while they were being matched.
    unidentified_ids = set(unidentified.wanting(db, (paper for one in found for paper in one.match.papers)))
    identified = rejoined = merged = 0
    namesakes = Namesakes(db)
    # Certain matches go first, and those that join most papers before the others, which they may rule out.
    in_order = sorted(found, key=lambda one: (not one.match.is_certain, -len(one.match.papers)))
    for done, one in enumerate(in_order):
        if done % 200 == 0:
            progress("Storing titles and authors", done, len(found))
        parts = one.match.papers
        if not unidentified_ids.issuperset(parts):
            continue
        if not one.match.is_certain:
            proposal = Proposal(parts[0], one.record, one.source, one.match.score, one.match.reasons)
            proposals.put(db, proposal, identity(one.record.citation))
            continue
        unidentified_ids.difference_update(parts)
        for part in one.match.false_titles:
            applying.move_title_into_abstract(db, part)
        paper = applying.join_paragraphs(db, parts)
        namesakes.note_change(paper)
        rejoined += sum(part != paper for part in parts)
        if paper in parts or unidentified.wanting(db, [paper]):
            applying.give_record(db, paper, one.record.citation, applying.origin_today(one.source))
            unidentified_ids.discard(paper)
            identified += 1
            namesakes.note_change(paper)
            holder = incoming.holder_of(db, paper, namesakes)
            if holder and incoming.may_merge_unasked(db, holder, paper):
                applying.absorb(db, holder, paper)
                namesakes.note_change(holder)
                merged += 1
    return MatchCounts(identified, rejoined, merged)


def refine_decisions(db: Db, catalogues: Sequence[Catalogue]) -> None:
    """Turns "accepted" into oral, spotlight or poster, where an earlier catalogue did not say which."""
    tiered = [record for one in catalogues for record in one.records if record.citation.decision in _TIERS]
    if tiered and (waiting := unidentified.without_tier(db)):
        for record in tiered:
            citation = record.citation
            if paper := waiting.get((fingerprint(citation.full_title), citation.venue, citation.year)):
                editing.apply_record(db, paper, citation, "")
