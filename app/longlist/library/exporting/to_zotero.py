"""Sending papers to a running Zotero."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from longlist.formats.writing import count_guesses
from longlist.library import Library
from longlist.library.exporting import exporter
from longlist.model.errors import CancelledError, InputError, NotFoundError, SystemFaultError
from longlist.model.export import ExportedPaper, ExportOptions, Selection
from longlist.model.names import counted, folded
from longlist.model.progress import Progress, silently
from longlist.model.reading_list import NAME_JOINT
from longlist.model.zotero import Sent, Target, Targets
from longlist.storage import zotero_items
from longlist.system.settings import Setting

if TYPE_CHECKING:
    from longlist.formats.zotero.connector import Connector

ZOTERO_URL = Setting("zotero_url", "http://127.0.0.1:23119")
DEFAULTS = ExportOptions(notes=False)
_MOST_AT_ONCE = 50


def targets(library: Library) -> Targets:
    with _connector(library) as zotero:
        return zotero.targets()


def send(
    library: Library, choice: Selection, wanted: str, options: ExportOptions, progress: Progress = silently
) -> Sent:
    """`wanted` is a target's id or name, or empty for the one that is selected in Zotero.

    A failure is raised while nothing can have arrived, and after that reported in the result.
    """
    if not exporter.gather(library, choice, limit=1).papers:
        raise InputError("There are no papers to send.")
    with _connector(library) as zotero:
        found = zotero.targets()
        target = _find(found, wanted)
        if target != found.selected:
            # An empty session selects the target, so that no paper passes through a group on its way.
            zotero.move(zotero.save([]), target)
        papers = [paper for _, paper in exporter.gather_frozen(library, choice).items()]
        papers = _with_plain_keywords(library, papers)
        arrived, problem = _hand_over(zotero, papers, target, options, progress)
    return Sent(target, len(papers), arrived, count_guesses(each.paper for each in papers[:arrived]), problem)


def _with_plain_keywords(library: Library, papers: Sequence[ExportedPaper]) -> list[ExportedPaper]:
    """A file's keywords go as ordinary tags, because Zotero can be set to drop automatic ones."""
    with library.store.read() as db:
        from_zotero = zotero_items.papers_from_zotero(db, (each.paper.id for each in papers))

    def plain(each: ExportedPaper) -> ExportedPaper:
        tags = tuple(replace(tag, is_automatic=False) for tag in each.paper.tags)
        return replace(each, paper=replace(each.paper, tags=tags))

    return [each if each.paper.id in from_zotero else plain(each) for each in papers]


def _connector(library: Library) -> "Connector":
    from longlist.formats.zotero.connector import Connector

    return Connector(library.settings.get(ZOTERO_URL))


def _find(found: Targets, wanted: str) -> Target:
    """A collection's own name will do, unless another has it too."""
    if not wanted:
        if found.selected:
            return found.selected
        raise InputError("The library that is selected in Zotero is read-only. Choose another.")
    name = folded(wanted)
    exact = [each for each in found.writable if each.id == wanted or folded(each.name) == name]
    fitting = exact or [each for each in found.writable if folded(each.name).endswith(NAME_JOINT + name)]
    if not fitting:
        raise NotFoundError(f"Zotero has no collection “{wanted}” that can be added to.")
    if len(fitting) > 1:
        names = ", ".join(f"“{each.name}” ({each.id})" for each in fitting)
        raise InputError(f"Several of Zotero's collections are called “{wanted}”: {names}.")
    return fitting[0]


def _hand_over(
    zotero: "Connector",
    papers: Sequence[ExportedPaper],
    target: Target,
    options: ExportOptions,
    progress: Progress,
) -> tuple[int, str]:
    """How many papers Zotero has confirmed, and what went wrong. It stops at the first failure."""
    from longlist.formats.zotero.connector import UnansweredError
    from longlist.formats.zotero.writer import item_of

    arrived = 0
    for tags, batch in _batches(papers, options):
        try:
            progress("Sending", arrived, len(papers))
            session = zotero.save([item_of(paper, options) for paper in batch])
        except UnansweredError as error:
            doubt = f"{counted(len(batch))} may have arrived without confirmation"
            return arrived, f"{error} {doubt}: look in Zotero before you send again."
        except (SystemFaultError, CancelledError) as error:
            if not arrived:
                raise
            return arrived, str(error)
        arrived += len(batch)
        try:
            zotero.move(session, target, tags)
        except SystemFaultError as error:
            return (
                arrived,
                f"{error} {counted(len(batch))} may be in another collection than “{target.name}”.",
            )
    return arrived, ""


def _batches(
    papers: Sequence[ExportedPaper], options: ExportOptions
) -> Iterator[tuple[list[str], list[ExportedPaper]]]:
    """Neighbours with the same tags. Zotero takes an item's tags for automatic, and only a session's not."""

    def own_tags(each: ExportedPaper) -> list[str]:
        return [tag.name for tag in each.paper.tags if options.tags and not tag.is_automatic]

    for tags, neighbours in groupby(papers, own_tags):
        run = list(neighbours)
        for start in range(0, len(run), _MOST_AT_ONCE):
            yield tags, run[start : start + _MOST_AT_ONCE]
