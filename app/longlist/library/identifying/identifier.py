"""Finds the titles and authors of papers in catalogues, as one undo step."""

import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from longlist.catalogues.cache import Catalogue, CatalogueLabel
from longlist.catalogues.services import Service
from longlist.library import Library
from longlist.library.identifying import applying, completing, matches, pdf_papers, within_library
from longlist.library.identifying.cataloguing import Catalogues
from longlist.library.identifying.completion import Completion
from longlist.library.identifying.reports import Failure, IdentifyReport
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.model.progress import Progress, silently
from longlist.storage import mentions, papers, proposals, unidentified

_LABEL = "Find titles and authors"
_MOST_OTHER_RECORDS = 30_000  # read during an import from catalogues that its headings do not name


@dataclass(frozen=True, slots=True)
class AfterImport:
    """What one stage of the matching after an import achieved."""

    identified: int = 0
    absorbed: int = 0  # added papers that turned out to be another's version or paragraph
    notices: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Outstanding:
    """The papers under one heading that have neither a record nor a proposal."""

    edition: Edition | None
    count: int
    newest: int  # the id of the latest of them


def outstanding(library: Library) -> list[Outstanding]:
    """The papers still to be identified, by heading, with the latest import's first."""
    with library.store.read() as db:
        return [Outstanding(*row) for row in unidentified.by_edition(db)]


def identify_from_files(
    library: Library, files: Sequence[Path], progress: Progress = silently
) -> IdentifyReport:
    """Identifies papers with these files as catalogues, and uses no network."""
    available = Catalogues(library, progress)
    found, problems = [], []
    for file in files:
        try:
            found.append(available.of_file(file))
        except CancelledError:
            raise
        except LonglistError as error:
            problems.append(str(error))
    failed = f"{counted(len(problems), 'catalogue file')} could not be used"
    return _identify(library, available, found, [], problems, failed, progress)


def identify(
    library: Library,
    editions: Sequence[Edition] = (),
    source: Service | None = None,
    refresh: bool = False,
    progress: Progress = silently,
) -> IdentifyReport:
    """Identifies papers with these editions, or those that the headings name. Downloads what is not saved."""
    available = Catalogues(library, progress)
    found: dict[CatalogueLabel, Catalogue] = {}
    problems = []
    for edition in editions or editions_of_dumps(library):
        try:
            catalogues = available.of_edition(edition, source, refresh)
        except CancelledError:
            raise
        except LonglistError as error:
            problems.append(str(error))
            catalogues = available.load(available.covering(edition))
        found |= {one.label: one for one in catalogues}
    # A heading may be missing or wrong, so the other saved catalogues are tried too.
    others = [] if editions else [label for label in available.labels() if label not in found]
    failed = f"{len(problems)} downloads failed" if len(problems) > 1 else "the download failed"
    return _identify(library, available, list(found.values()), others, problems, failed, progress)


def after_import(
    library: Library, added: Sequence[int], step: str, progress: Progress
) -> Iterator[AfterImport]:
    """Matches new papers with the library's own and with saved catalogues, within the import's undo step.

    Each stage's result is yielded once it is stored, so that the caller has it even if the next stage fails.
    """
    if not added:
        return
    identified, absorbed = within_library.merge_versions(library, added, step, progress)
    yield AfterImport(identified, absorbed)
    yield AfterImport(pdf_papers.join_added(library, added, step, progress))
    available = Catalogues(library, progress)
    if labels := available.labels():
        yield _match_with_saved(library, available, labels, added, step, progress)
    yield AfterImport(notices=tuple(available.notices))
    done = completing.after_import(library, added, step, progress)
    cancelled = ("The search for abstracts was cancelled.",) if done.failure else ()
    yield AfterImport(done.identified, done.merged, (*done.notices, *cancelled))


def can_forget(library: Library, paper: int) -> bool:
    """Whether the paper has a match that `forget` could take off."""
    with library.store.read() as db:
        return bool(papers.existing(db, [paper])) and applying.can_remove_record(db, paper)


def forget(library: Library, paper: int) -> None:
    """Takes a wrong record off one paper, and remembers that it was wrong."""
    with library.store.write("Remove wrong match") as db:
        if not can_forget(library, paper):
            raise LonglistError(
                "That paper was not identified from a catalogue, so there is no match to remove."
            )
        applying.remove_record(db, paper)


def editions_of_dumps(library: Library) -> list[Edition]:
    """The editions named by the headings of the papers that have no title."""
    # Titled papers without authors do not count: a spreadsheet of them may name hundreds of venues.
    with library.store.read() as db:
        return unidentified.editions_of_untitled(db)


def _identify(
    library: Library,
    available: Catalogues,
    catalogues: list[Catalogue],
    others: list[CatalogueLabel],
    problems: list[str],
    failed: str,
    progress: Progress,
) -> IdentifyReport:
    """Matches papers with `catalogues`, and loads the `others` only if some are left without a match.

    `failed` says in a clause what went wrong, if there are `problems`.
    """
    with library.store.read() as db:
        wanting = unidentified.wanting(db)
    found = matches.find(library, wanting, catalogues, progress)
    if others and (rest := matches.without_certain_match(wanting, found)):
        further = available.load(others)
        found += matches.find(library, rest, further, progress)
        catalogues = catalogues + further
    step = str(uuid.uuid4())
    with library.store.write(_LABEL, joins=step) as db:
        identified, rejoined, merged = matches.store(db, found, progress)
        matches.refine_decisions(db, catalogues)
    with Completion(library, _LABEL, step, progress) as run:
        run.look_in_library()
        for catalogue in catalogues:
            run.look_in(catalogue)
        if others:
            run.look_in_saved(available)
    completed = run.report(available.notices)
    with library.store.read() as db:
        waiting, left = proposals.waiting(db), {*unidentified.wanting(db), *mentions.incomplete(db)}
        headings = Counter(unidentified.editions(db, left.difference(waiting) if problems else ()).values())
    covered = {one for one in headings if one and any(each.label.covers(one) for each in catalogues)}
    not_looked_up = sum(number for heading, number in headings.items() if heading not in covered)
    return IdentifyReport(
        identified=identified + completed.identified,
        to_review=len(waiting),
        unmatched=len(left) - len(waiting),
        rejoined=rejoined,
        merged=merged + completed.merged,
        catalogues=tuple(dict.fromkeys([*(str(one.label) for one in catalogues), *completed.catalogues])),
        problems=tuple(dict.fromkeys(problems)),
        notices=completed.notices,
        failure=Failure(failed, not_looked_up) if problems else completed.failure,
    )


def _match_with_saved(
    library: Library,
    available: Catalogues,
    labels: list[CatalogueLabel],
    added: Sequence[int],
    step: str,
    progress: Progress,
) -> AfterImport:
    """Matches new papers with the saved catalogues of their edition or, lacking one, with the newest."""
    with library.store.read() as db:
        wanting = unidentified.wanting(db, added)
        headings = unidentified.editions(db, wanting)
    if not wanting:
        return AfterImport()
    editions = set(filter(None, headings.values()))
    own = [label for label in labels if any(label.covers(edition) for edition in editions)]
    covered = {edition for edition in editions if any(label.covers(edition) for label in own)}
    found = matches.find(library, wanting, available.load(own), progress)
    left = matches.without_certain_match(wanting, found)
    if uncovered := [paper for paper in left if headings[paper] not in covered]:
        others = _newest([label for label in labels if label not in own])
        found += matches.find(library, uncovered, available.load(others), progress)
    if not found:
        return AfterImport()
    with library.store.write(_LABEL, joins=step) as db:
        before = papers.existing(db, wanting)
        identified = matches.store(db, found, progress).identified
        return AfterImport(identified, len(before) - len(papers.existing(db, before)))


def _newest(labels: list[CatalogueLabel]) -> list[CatalogueLabel]:
    """The catalogues fetched last, until they hold _MOST_OTHER_RECORDS between them."""
    chosen, records = [], 0
    for label in sorted(labels, key=lambda label: (label.fetched, label.editions[-1:]), reverse=True):
        if records < _MOST_OTHER_RECORDS:
            chosen.append(label)
            records += label.count
    return chosen
