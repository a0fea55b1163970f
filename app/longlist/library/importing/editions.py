"""Adds a whole edition of a conference or a journal from its catalogue, as one undo step."""

from dataclasses import dataclass, replace

from longlist.catalogues.cache import Catalogue, CatalogueLabel
from longlist.catalogues.services import Service
from longlist.library import Library
from longlist.library.identifying import completing, matches
from longlist.library.identifying.cataloguing import Catalogues, abstracts_note
from longlist.library.importing.importer import ImportReport, import_records
from longlist.model.decision import Decision
from longlist.model.errors import NotFoundError
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem, Record
from longlist.storage import proposals, unidentified
from longlist.storage.values import Db

_LEFT_OUT = {
    Decision.REJECTED: "rejected",
    Decision.WITHDRAWN: "withdrawn or retracted",
    Decision.SUBMITTED: "not decided",
    Decision.UNKNOWN: "without a decision",
}


@dataclass(frozen=True, slots=True)
class EditionSize:
    """What adding an edition would bring."""

    label: CatalogueLabel
    papers: int
    notes: tuple[str, ...]  # on missing abstracts, papers left out and faults of the file


def look_up(
    library: Library, edition: Edition, refresh: bool = False, progress: Progress = silently
) -> EditionSize:
    """Downloads the catalogue unless it is saved. The library is not changed."""
    _, accepted, notes = _fetch(library, edition, None, refresh, progress)
    return EditionSize(accepted.label, len(accepted.records), tuple(notes))


def add(
    library: Library,
    edition: Edition,
    source: Service | None = None,
    refresh: bool = False,
    progress: Progress = silently,
) -> ImportReport:
    """Imports the accepted papers. Those that the library has already are completed instead."""
    whole, accepted, notes = _fetch(library, edition, source, refresh, progress)
    with library.store.read() as db:
        wanting = unidentified.wanting(db)
    found = matches.find(library, wanting, [whole], progress)
    identified = 0

    def complete(db: Db) -> None:
        """A reworded abstract or a bare title is not seen as a repeat until it has its record."""
        nonlocal identified
        completed = completing.with_catalogue(library, whole, progress)
        identified = matches.store(db, found, progress).identified + completed.identified
        offered = (one for paper in proposals.waiting(db) for one in proposals.of_paper(db, paper))
        if doubtful := {one.paper for one in offered if one.source == str(whole.label)}:
            papers = counted(len(doubtful), "paper that you had", "papers that you had")
            notes.append(f"{papers} may be among them. Accepting a likely match merges the two.")

    records = [replace(one, position=number) for number, one in enumerate(accepted.records, 1)]
    report = import_records(library, str(edition), [(str(whole.label), records)], progress, first=complete)
    notices = (*(Problem("", None, note) for note in notes), *report.notices)
    return replace(report, identified=report.identified + identified, notices=notices)


def _fetch(
    library: Library, edition: Edition, source: Service | None, refresh: bool, progress: Progress
) -> tuple[Catalogue, Catalogue, list[str]]:
    """The edition's catalogue, its accepted part, and what the user should know about them."""
    catalogues = Catalogues(library, progress)
    downloads = [one for one in catalogues.of_edition_alone(edition, source, refresh) if one.label.downloaded]
    order = [service.label for service in ([source] if source else Service)]
    whole = min(
        (one for one in downloads if one.label.source in order),
        key=lambda one: (one.lacks_abstracts, order.index(one.label.source)),
    )
    records, left_out = _accepted(whole)
    if not records:
        raise NotFoundError(f"“{whole.label}” lists no accepted papers. {left_out}")
    accepted = replace(whole, records=records)
    return whole, accepted, list(filter(None, (left_out, abstracts_note(accepted), *catalogues.notices)))


def _accepted(catalogue: Catalogue) -> tuple[list[Record], str]:
    """The papers to add, and a sentence on the others."""
    decisions = [record.citation.decision for record in catalogue.records]
    # In a list of submissions, a paper without a decision may have been rejected too.
    has_submissions = Decision.REJECTED in decisions or Decision.SUBMITTED in decisions
    refused = [one for one in _LEFT_OUT if one in decisions and (one.is_unpublished or has_submissions)]
    counts = ", ".join(f"{decisions.count(one):,} {_LEFT_OUT[one]}" for one in refused)
    records = [record for record in catalogue.records if record.citation.decision not in refused]
    return records, f"Left out: {counts}." if refused else ""
