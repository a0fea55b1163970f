"""A list as a list file, and a linked one, which other people write too."""

import os
from dataclasses import replace
from pathlib import Path

from longlist.formats.list_file import history, reader, recognition, writer
from longlist.formats.list_file.content import Private
from longlist.formats.list_file.state import ListFile, without_field
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import count_annotated, count_guesses
from longlist.library import Library, targets
from longlist.library.exporting import citation_keys
from longlist.library.exporting.link_state import SavedState, digest_of, read_file
from longlist.library.organising import reading_lists
from longlist.library.sharing import list_files, private_work
from longlist.model.details import ABSTRACT
from longlist.model.errors import InputError, SystemFaultError
from longlist.model.export import Exported, ExportOptions, Link, LinkState
from longlist.model.progress import Progress
from longlist.model.record import Problem
from longlist.storage import links, lists
from longlist.storage.values import now
from longlist.system.files import keep_copy, require_writable, write_atomically

_NOTHING = Exported("", 0, 0)


def export(library: Library, list_id: int, options: ExportOptions) -> tuple[ListFile, Exported]:
    citation_keys.freeze(library, reading_lists.paper_ids(library, list_id))
    file, papers = list_files.outgoing(library, list_id, options)
    citation_keys.freeze(library, [paper.id for paper in papers])  # another process may have added some
    annotated = count_annotated(papers)
    return file, Exported(writer.text_of(file), len(papers), count_guesses(papers), annotated=annotated)


def begin(library: Library, link: Link, step: str, progress: Progress) -> tuple[SavedState, Exported]:
    """For a new link. A list file in its place is merged first, and any other file is kept beside it."""
    path = _target(library, link)
    targets.refuse_library_ending(path, ExportFormat.LIST_FILE.suffix)
    require_writable(path)
    present, said = read_file(path), []
    if is_list_file := bool(present and recognition.is_list_file(present)):
        merge = list_files.take(
            library, _version_in(library, link, present or b""), link.path, step, progress
        )
        said = [] if merge.is_empty else [f"Took the changes that were in the file: {merge.summary}."]
        said += [*map(str, merge.conflicts), *merge.notices]
    _, exported = export(library, link.list_id, link.options)
    saved, exported = _write(path, present, exported, keeps_copy=not is_list_file)
    return saved, replace(exported, problems=tuple(Problem(path.name, None, text) for text in said))


def update(
    library: Library, link: Link, saved: SavedState, progress: Progress, *, force: bool
) -> tuple[SavedState, Exported]:
    """Writes the file if it lacks something. Changes in it that are not taken yet stop that, unless `force`.

    A write that a sync service loses is made again, since the file then lacks something once more.
    """
    path = _target(library, link)
    ours, exported = export(library, link.list_id, link.options)
    present, source = read_file(path), digest_of(exported.text.encode())
    found = digest_of(present or b"")
    if present is None or found == source or force:
        return _write(path, present, exported, keeps_copy=force, written=saved.written)
    if (saved.state, saved.source, saved.file) == (LinkState.CURRENT, source, found):
        return saved, _NOTHING
    try:
        theirs = _version_in(library, link, present)
    except InputError as error:  # perhaps it is only half written
        message = f"{error} Nothing is written there meanwhile."
        return replace(saved, state=LinkState.CHANGED, message=message), _NOTHING
    if not (merge := list_files.take_if_empty(library, theirs, progress)).is_empty:
        return replace(saved, state=LinkState.INCOMING, message=merge.summary), _NOTHING

    ours, exported = export(library, link.list_id, link.options)
    source = digest_of(exported.text.encode())
    # Two libraries may spell one list differently, as when only one shares its notes. To settle, each leaves
    # the other's file alone unless it has news.
    is_ours, is_news = found == saved.source, source != saved.source
    if is_ours or _has_other_history(theirs, ours, link.options) or (is_news and _lacks_work(theirs, ours)):
        return _write(path, present, exported)
    return SavedState(LinkState.CURRENT, "", saved.written, source, found), _NOTHING


def refuse_untaken(library: Library, path: Path) -> None:
    """For a plain export to a linked list file, which must not write over other people's changes either."""
    with library.store.read() as db:
        shared = [link for link in links.everything(db) if link.format == ExportFormat.LIST_FILE]
    for link in shared:
        if os.path.realpath(link.path) == os.path.realpath(path):
            try:
                theirs = _version_in(library, link, read_file(path) or b"")
            except InputError:  # nothing in it could be taken
                continue
            if not (merge := list_files.preview(library, theirs)).is_empty:
                raise InputError(f"{path} has changes from someone else: {merge.summary}. Take them first.")


def _target(library: Library, link: Link) -> Path:
    path = Path(link.path)
    targets.refuse_library_or_attached(library, path)
    # Anybody who shares the folder can put a link there, and so choose where a new file is made.
    if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114 (those of Path may raise)
        raise SystemFaultError(f"Could not write {path}: it is a link to a file that does not exist.")
    return path


def _write(
    path: Path, seen: bytes | None, exported: Exported, *, keeps_copy: bool = False, written: str = ""
) -> tuple[SavedState, Exported]:
    """`seen` is what the file held when it was decided that it may be replaced."""
    data, kept_as = exported.text.encode(), None
    digest = digest_of(data)
    if digest_of(seen or b"") != digest:
        if read_file(path) != seen:
            raise SystemFaultError(f"{path} changed while it was being read, so nothing was written to it.")
        if seen and keeps_copy:
            require_writable(path)
            kept_as = keep_copy(path, seen)
        write_atomically(path, data)
        written = ""
    saved = SavedState(LinkState.CURRENT, "", written or now(), digest, digest)
    return saved, replace(exported, text="", kept_as=kept_as)


def _version_in(library: Library, link: Link, data: bytes) -> ListFile:
    """The linked list as the file has it. Raises InputError if it is damaged or holds something else."""
    with list_files.naming(link.path):
        file = reader.parse(list_files.text_in(data))
        with library.store.read() as db:
            if lists.with_uid(db, file.uid) != link.list_id:
                raise InputError("It holds another list. Import it to have that one, or use another file.")
    return file


def _has_other_history(theirs: ListFile, ours: ListFile, options: ExportOptions) -> bool:
    """For a file that has been taken: whether it lacks something, or its history has yet to note an edit."""
    state = theirs.state if options.abstracts else without_field(theirs.state, ABSTRACT)
    return theirs.is_edited or history.to_json(state) != history.to_json(ours.state)


def _lacks_work(theirs: ListFile, ours: ListFile) -> bool:
    return any(
        private_work.marks_of(work) - private_work.marks_of(theirs.private.get(row_id, Private()))
        for row_id, work in ours.private.items()
    )
