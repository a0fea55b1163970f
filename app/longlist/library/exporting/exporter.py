"""Exporting a list or any papers, as text or to a file or folder, and copying citations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from longlist.formats.fields.export_marks import GUESSES
from longlist.formats.list_file.recognition import is_list_file
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import count_guesses, write, write_file, write_folder
from longlist.library import Library, targets
from longlist.library.exporting import citation_keys
from longlist.library.organising import reading_lists
from longlist.library.searching import browsing
from longlist.model.errors import NotFoundError, UsageError
from longlist.model.export import (
    Contents,
    Exported,
    ExportedPaper,
    ExportOptions,
    ListPart,
    Section,
    Selection,
    Snippet,
)
from longlist.model.progress import Progress, silently
from longlist.model.reading_list import UNPLACED, Entry, Group, Heading, grouped
from longlist.storage import list_columns, lists, meta, papers, shared_lists
from longlist.storage.values import Db
from longlist.system.files import require_writable, safe_name, write_atomically

PREVIEWED = 20


@dataclass(frozen=True, slots=True)
class ExportPreview:
    text: str
    shown: int  # how many papers the text holds
    papers: int
    guesses: int  # how many of all the papers have a stand-in title
    annotated: int  # how many of all the papers have a note or a highlight
    problems: tuple[str, ...]  # of the papers shown
    parts: frozenset[ListPart]  # those that the chosen papers have
    conflicts: int  # of text, that are unsettled anywhere in the list


def gather(library: Library, choice: Selection, limit: int | None = None) -> Contents:
    """Loads the chosen papers, or the first `limit` of them, without freezing their keys."""
    with library.store.read() as db:
        groups = _groups(db, choice, limit)
        ids = _papers_of(groups)
        loaded = {paper.id: paper for paper in papers.load(db, ids)}
        list_names = lists.names_by_paper(db, ids)
        reading_list = None if choice.list_id is None else lists.load(db, choice.list_id)
        columns = tuple(list_columns.of_list(db, choice.list_id or 0))
        uids: dict[Heading | None, str] = dict(lists.section_uids(db, choice.list_id or 0).items())
        paper_uids = shared_lists.paper_uids(db, ids)
        library_identity = meta.get(db, "identity")

    def items(group: Group) -> Iterator[ExportedPaper]:
        for entry in group.entries:
            if paper := loaded.get(entry.paper or 0):
                names = tuple(list_names.get(paper.id, ()))
                plan = entry.presenter, entry.priority
                yield ExportedPaper(paper, entry.text, names, *plan, entry.cells, paper_uids[paper.id])

    found = (
        Section(group.name, tuple(items(group)), group.date, group.description, uids.get(group.heading, ""))
        for group in groups
    )
    sections = tuple(section for section in found if section.name or section.items)
    if reading_list is None:
        return Contents(choice.title, sections)
    identity = f"{library_identity} {reading_list.id}"
    if choice.section is None:
        return Contents(reading_list.name, sections, reading_list.description, identity, columns)
    # With an identity of its own, a section's index of notes does not replace that of its list.
    part = "unplaced" if choice.section is UNPLACED else choice.section
    return Contents(choice.title, sections, reading_list.description, f"{identity} {part}", columns)


def gather_frozen(library: Library, choice: Selection) -> Contents:
    """Loads the chosen papers with their keys frozen, because those are about to leave the application."""
    with library.store.read() as db:
        ids = _ids(db, choice)
    while True:
        citation_keys.freeze(library, ids)
        contents = gather(library, choice)
        # Another process may have added to the list in between.
        frozen = set(ids)
        ids = [paper.id for paper in contents.papers]
        if frozen.issuperset(ids):
            return contents


def preview(
    library: Library, choice: Selection, format: ExportFormat, options: ExportOptions
) -> ExportPreview:
    """The start of the export, and counts for the whole of it. No key is frozen."""
    from longlist.library.sharing import conflicts

    with library.store.read() as db:
        groups = [] if choice.list_id is None else _groups(db, choice, None)
        has_columns = bool(list_columns.of_list(db, choice.list_id or 0))
        ids = choice.ids if choice.list_id is None else _papers_of(groups)
        total, guesses = papers.count_guesses(db, ids)
        marked = {paper for mark in GUESSES for paper in papers.bare_records_saying(db, ids, mark)}
        guesses += count_guesses(papers.load(db, sorted(marked)))
        annotated = papers.count_annotated(db, ids)
    # The first date may come after any number of papers.
    is_whole = format is ExportFormat.CALENDAR and any(group.date for group in groups)
    start = write(gather(library, choice, None if is_whole else PREVIEWED), format, options)
    problems, parts = tuple(map(str, start.problems)), _parts_of(groups, has_columns)
    unsettled = len(conflicts.unsettled(library, choice.list_id)) if choice.list_id else 0
    return ExportPreview(
        start.text, total if is_whole else start.papers, total, guesses, annotated, problems, parts, unsettled
    )


def as_text(
    library: Library,
    choice: Selection,
    format: ExportFormat,
    options: ExportOptions,
    progress: Progress = silently,
) -> Exported:
    if format.is_folder:
        raise UsageError(f"An {format.label} export is a folder of notes, so it needs a path to go to.")
    if format.is_binary:
        raise UsageError(f"A {format.suffix} file is not text, so it needs a path to go to.")
    if shared := _as_shared_list(library, choice, format, options):
        return shared
    return write(gather_frozen(library, choice), format, options, progress)


def to_path(
    library: Library,
    choice: Selection,
    format: ExportFormat,
    options: ExportOptions,
    path: Path,
    progress: Progress = silently,
) -> Exported:
    """Replaces a file, or updates a folder of notes."""
    targets.refuse_library_or_attached(library, path)
    if format is ExportFormat.LIST_FILE:
        targets.refuse_library_ending(path, format.suffix)
    if format.is_folder:
        return write_folder(gather_frozen(library, choice), format, options, path, progress)
    require_writable(path)  # first, so that an export that must fail does not freeze any key
    if is_list_file(path):
        from longlist.library.exporting import shared_file

        shared_file.refuse_untaken(library, path)
    if shared := _as_shared_list(library, choice, format, options):
        write_atomically(path, shared.text.encode())
        return replace(shared, text="")
    exported = write_file(gather_frozen(library, choice), format, options, progress)
    write_atomically(path, exported.data)
    return replace(exported, data=b"")


def snippet(library: Library, ids: Sequence[int], kind: Snippet, progress: Progress = silently) -> str:
    """The text to paste to cite these papers. `progress` is only there so that this can run as a job."""
    from longlist.formats import snippets

    if kind is not Snippet.LINK:
        citation_keys.freeze(library, ids)
    if found := browsing.load(library, ids):
        return snippets.snippet(found, kind)
    raise NotFoundError("Those papers are no longer in the library.")


def file_name(title: str, format: ExportFormat) -> str:
    return safe_name(title, "Reading list") + format.suffix


def _as_shared_list(
    library: Library, choice: Selection, format: ExportFormat, options: ExportOptions
) -> Exported | None:
    """Only a whole list goes with its identity and history. The writer makes a new list of a part."""
    if format is not ExportFormat.LIST_FILE or choice.list_id is None or not choice.is_whole_list:
        return None
    from longlist.library.exporting import shared_file

    return shared_file.export(library, choice.list_id, options)[1]


def _groups(db: Db, choice: Selection, limit: int | None) -> list[Group]:
    """The chosen papers under their headings, up to the paper number `limit`."""
    if choice.list_id is None:
        return [Group(None, "", [Entry(0, paper) for paper in dict.fromkeys(choice.ids[:limit])])]
    reading_lists.require(db, choice.list_id)
    groups = grouped(lists.entries(db, choice.list_id))
    if choice.section is not None:
        groups = [group for group in groups if group.heading == choice.section]
        if not groups:
            raise NotFoundError("That section no longer exists.")
    if limit is None or len(_papers_of(groups)) <= limit:
        return groups
    start = []
    for group in groups:
        if limit > 0:
            start.append(replace(group, entries=group.entries[:limit]))
        limit -= len(group.entries)
    return start


def _parts_of(groups: Sequence[Group], has_columns: bool) -> frozenset[ListPart]:
    entries = [entry for group in groups for entry in group.entries]
    present = {
        ListPart.SECTIONS: any(group.name for group in groups),
        ListPart.REMARKS: any(entry.text for entry in entries),
        ListPart.PLAN: any(group.date or group.description for group in groups)
        or any(entry.presenter or entry.priority for entry in entries),
        ListPart.COLUMNS: has_columns,
    }
    return frozenset(part for part, is_present in present.items() if is_present)


def _papers_of(groups: Sequence[Group]) -> list[int]:
    return [entry.paper for group in groups for entry in group.entries if entry.paper is not None]


def _ids(db: Db, choice: Selection) -> Sequence[int]:
    return choice.ids if choice.list_id is None else _papers_of(_groups(db, choice, None))
