"""Completes the papers that came as a title, a reference or a link, from the library and from catalogues."""

import uuid
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from longlist.catalogues import likely_editions
from longlist.catalogues.cache import Catalogue
from longlist.catalogues.client import MEGABYTE, LimitedError, OfflineError
from longlist.catalogues.likely_editions import File
from longlist.catalogues.mention_rules import Mention
from longlist.catalogues.services import Service, sources_of
from longlist.library import Library
from longlist.library.identifying import cataloguing
from longlist.library.identifying.cataloguing import Catalogues
from longlist.library.identifying.completion import Completion, mentions_of
from longlist.library.identifying.download_queue import DownloadQueue
from longlist.library.identifying.reports import IdentifyReport
from longlist.model.errors import CancelledError, LonglistError, NotFoundError
from longlist.model.identification import Edition
from longlist.model.names import counted
from longlist.model.progress import Progress, silently
from longlist.storage import mentions

_MOST_FAILURES = 3  # in a row, after which a service is not asked again
_NAMES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Plan:
    """What could be done for the papers that are incomplete."""

    papers: int = 0
    newest: int = 0  # the id of the latest of them
    named: tuple[Edition, ...] = ()  # not saved yet, and named by the papers
    likely: tuple[Edition, ...] = ()  # not saved yet, for the papers that name none
    downloads: str = ""  # those in a sentence: how many, how large and from where
    can_be_looked_up: int = 0  # how many have a title, an arXiv id or a DOI
    incomplete: int = 0  # `papers`, and those that only wait for review


@dataclass(slots=True)
class _SteadyProgress:
    """Shows the edition and how far the whole run has got, in place of each file's stages."""

    report: Progress
    overall: tuple[str, int, int] | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        self.report(*self.overall or (stage, done, total))


def plan(library: Library, tried: Collection[Edition] = (), *, is_limited: bool = True) -> Plan:
    """`tried` are editions to leave out, although they are not saved. The limit is on the likely ones."""
    with library.store.read() as db:
        wanted = mentions_of(db, mentions.to_search_for(db))
        incomplete = len(mentions.incomplete(db))
        familiar = {*mentions.venues(db), *(one.edition.venue for one in wanted.values())} if wanted else ()
    if not wanted:
        return Plan()
    saved = Catalogues(library)
    labels = saved.labels(mend=False)
    had = {*tried, *(edition for label in labels if label.downloaded for edition in label.editions)}
    named = [
        one for one, _ in likely_editions.named_editions(wanted.values()).most_common() if one not in had
    ]
    guesses = [one for one in likely_editions.likely_editions(wanted.values(), familiar) if one not in had]
    files = {*map(likely_editions.file_of, (*tried, *named)), *map(File, saved.venues_with_whole_file())}
    likely = likely_editions.one_for_each_file(guesses, files)
    if is_limited:
        likely = likely_editions.for_one_run(likely)
    askable = sum(map(can_be_looked_up, wanted.values()))
    return Plan(
        len(wanted),
        max(wanted),
        tuple(named),
        tuple(likely),
        _in_words(library, named, likely),
        askable,
        incomplete,
    )


def can_be_looked_up(mention: Mention) -> bool:
    return bool(mention.title.letters or mention.keys.keys() & {"arxiv", "doi"})


def complete(library: Library, planned: Plan, progress: Progress = silently) -> IdentifyReport:
    """Searches the library and the saved catalogues, and then downloads editions until all are found.

    Cancelling keeps what has been found.
    """
    steady = _SteadyProgress(progress)
    available = Catalogues(library, steady)
    with Completion(library, "Find abstracts", str(uuid.uuid4()), steady) as run:
        run.look_in_library()
        run.look_in_saved(available)
        _download(library, run, available, planned, steady)
    return run.report(available.notices)


def with_catalogue(library: Library, catalogue: Catalogue, progress: Progress) -> IdentifyReport:
    """Searches only this catalogue. Inside a write, it is part of that."""
    with Completion(library, "Find abstracts", "", progress) as run:
        run.look_in(catalogue)
    return run.report()


def after_import(library: Library, added: Sequence[int], step: str, progress: Progress) -> IdentifyReport:
    available = Catalogues(library, progress)
    with Completion(library, "Find abstracts", step, progress, among=added) as run:
        run.look_in_library()
        run.look_in_saved(available)
    return run.report(available.notices)


def _download(
    library: Library, run: Completion, available: Catalogues, planned: Plan, progress: _SteadyProgress
) -> None:
    waiting, missing = [*planned.named, *planned.likely], []
    total, hits = len(waiting), Counter[object]()
    failures = Counter[Service]()
    with DownloadQueue(library, progress) as queue:
        while unsettled := [run.search.mentions[one] for one in run.search.unsettled()]:
            for edition, source in _worth_trying(waiting, unsettled, hits):
                if queue.add(edition, source):
                    waiting.remove(edition)
            if not queue.editions:
                break
            edition, done = queue.editions[0], total - len(waiting) - len(queue.editions)
            progress.overall = f"{len(unsettled):,} left; searching {edition}", done, total
            service = sources_of(edition)[0]
            try:
                for catalogue in queue.take():
                    run.look_in(catalogue)
                failures[service] = 0
            except CancelledError:
                raise
            except NotFoundError:
                missing.append(edition)
            except LonglistError as error:
                run.fail("a download failed", str(error))
                failures[service] += 1
                if isinstance(error, OfflineError | LimitedError) or failures[service] >= _MOST_FAILURES:
                    waiting = [one for one in waiting if sources_of(one)[0] is not service]
            if likely_editions.is_among_many_years(edition) and run.search.unsettled():
                run.look_in_saved(available)  # the other years that came in its file
            found = len(unsettled) - len(run.search.unsettled())
            hits.update({edition.venue: found, edition.year: found})
            run.store_exact()
    available.notices += queue.notices
    if named_but_missing := [one for one in missing if one in planned.named]:
        available.notices.append(f"No catalogue was found of {_listed(named_but_missing)}.")


def _worth_trying(
    waiting: list[Edition], unsettled: list[Mention], hits: Counter[object]
) -> list[tuple[Edition, Service | None]]:
    """The best first, each with the service to ask, or None for any."""
    still_named = likely_editions.named_editions(unsettled)
    if named := [one for one in waiting if one in still_named]:
        return [(one, None) for one in named]
    files = set(map(likely_editions.file_of, likely_editions.likely_editions(unsettled, ())))
    possible = (one for one in waiting if likely_editions.file_of(one) in files)
    # The papers of one list tend to share their venues and years.
    guesses = sorted(possible, key=lambda one: -hits[one.venue] - hits[one.year])
    # A guess is not worth a far larger file from the next service.
    return [(one, sources_of(one)[0]) for one in guesses]


def _in_words(library: Library, named: list[Edition], likely: list[Edition]) -> str:
    if not (editions := [*named, *likely]):
        return ""
    first = {sources_of(one)[0]: one for one in editions}
    hosts = dict.fromkeys(cataloguing.host_asked(library, service, one) for service, one in first.items())
    places = f"{' and '.join(service.label for service in first)} ({', '.join(hosts)})"
    guesses = f"up to {counted(len(likely), 'likely catalogue')}" if likely else ""
    which = f"{_listed(named)}, then {guesses}" if named and likely else guesses or _listed(named)
    size = max(round(likely_editions.rough_size(editions) / MEGABYTE), 1)
    until = ", until all are found" if len(editions) > 1 else ""
    text = f"Longlist downloads {which}{until}: about {size} MB from {places}."
    if any(Service.COPILOT in sources_of(one)[1:] for one in named):
        text += " Paper Copilot (up to 200 MB) stands in for a missing one."
    return text


def _listed(editions: Sequence[Edition]) -> str:
    shown, more = ", ".join(map(str, editions[:_NAMES_SHOWN])), len(editions) - _NAMES_SHOWN
    return f"{shown} and {more} more" if more > 0 else shown
