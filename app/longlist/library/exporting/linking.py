"""Linked exports: a list tied to a file or folder that is rewritten after each change."""

import os
import uuid
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from longlist import __version__
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write_file, write_folder
from longlist.library import Library, targets
from longlist.library.exporting import exporter
from longlist.library.exporting.link_state import SavedState, StateFile, digest_of, read_file
from longlist.library.organising import reading_lists
from longlist.model.errors import CancelledError, InputError, LonglistError, SystemFaultError
from longlist.model.export import Exported, ExportOptions, Link, LinkState, Selection
from longlist.model.progress import Progress, silently
from longlist.storage import links
from longlist.storage.values import now, storable
from longlist.system.files import keep_copy, require_writable, write_atomically


def everything(library: Library) -> list[Link]:
    """The links with the state that their last update left, but none that only a newer Longlist writes."""
    with library.store.read() as db:
        found = [link for link in links.everything(db) if link.format in list(ExportFormat)]
    return [_with_state(link, StateFile(library, link).read()) for link in found]


def link(
    library: Library,
    list_id: int,
    format: ExportFormat,
    options: ExportOptions,
    path: Path,
    progress: Progress = silently,
    step: str = "",
) -> tuple[Link, Exported]:
    """Exports the list now and keeps it up to date from then on. What a file held is kept beside it.

    A list file of the same list is merged instead, in the same undo step, which `step` may continue.
    """
    name = reading_lists.load(library, list_id).name
    new = Link(0, list_id, str(path.absolute()), format, options)
    if storable(new.path) != new.path:
        raise InputError("A path that is not valid Unicode cannot be linked.")
    for other in everything(library):
        same_place = os.path.realpath(other.path) == os.path.realpath(path)
        if same_place and other.list_id == list_id:
            new = replace(new, id=other.id, path=other.path)
        elif same_place and not format.is_folder:
            owner = reading_lists.load(library, other.list_id).name
            raise InputError(f"{path} is already linked to the list “{owner}”. Unlink it there first.")
    state_file, step = StateFile(library, new), step or f"link:{uuid.uuid4()}"
    with state_file.locked():
        if not new.id:
            # What an earlier link left there has since become the user's.
            state_file.write(replace(state_file.read(), file="", draft=""))
        if format is ExportFormat.LIST_FILE:
            from longlist.library.exporting import shared_file

            saved, exported = shared_file.begin(library, new, step, progress)
        else:
            saved, exported = _bring_up_to_date(library, new, state_file, progress, force=True)
        state_file.write(saved)
    with library.store.write(f"Link “{name}” to {Path(new.path).name}", step) as db:
        return _with_state(replace(new, id=links.put(db, new)), saved), exported


def unlink(library: Library, link: Link) -> None:
    """Stops updating the file, and leaves it as it is."""
    with library.store.write(f"Unlink {Path(link.path).name}") as db:
        links.delete(db, link.id)


def refresh(library: Library, progress: Progress = silently) -> list[Link]:
    """Rewrites what is out of date. Trouble is reported in each link's state, not raised."""
    return [
        link if link.state is LinkState.UNCONFIRMED else allow(library, link, progress)
        for link in everything(library)
    ]


def allow(library: Library, link: Link, progress: Progress = silently) -> Link:
    """Updates a link, even one that came with the library. A different file there is still not replaced."""
    updated, _ = _attempt(library, link, progress, force=False)
    return updated


def overwrite(library: Library, link: Link, progress: Progress = silently) -> tuple[Link, Path | None]:
    """Writes the export in spite of someone's change. Also returns where their version is kept."""
    return _attempt(library, link, progress, force=True)


def trouble(link: Link) -> str:
    """What the user has to deal with, in a sentence; empty if all is well."""
    return {
        LinkState.CHANGED: link.message
        or f"{link.path} was changed outside Longlist, so it is not being updated.",
        LinkState.INCOMING: f"{link.path} has changes from someone else: {link.message}. "
        "Yours are written there once you have taken them.",
        LinkState.UNCONFIRMED: f"This library was linked to {link.path} in another place. "
        "Nothing is written there until you allow it.",
        LinkState.FAILED: link.message,
    }.get(link.state, "")


def _attempt(library: Library, link: Link, progress: Progress, *, force: bool) -> tuple[Link, Path | None]:
    """As `_bring_up_to_date`, under the link's lock, and with a failure turned into its state."""
    state_file, copy = StateFile(library, link), None
    try:
        with state_file.locked():
            try:
                saved, exported = _bring_up_to_date(library, link, state_file, progress, force=force)
                copy = exported.kept_as
            except CancelledError:
                raise
            except LonglistError as error:
                saved = replace(state_file.read(), state=LinkState.FAILED, message=str(error))
            state_file.write(saved)
    except SystemFaultError as error:
        saved = SavedState(LinkState.FAILED, str(error))
    return _with_state(link, saved), copy


def _bring_up_to_date(
    library: Library, link: Link, state_file: StateFile, progress: Progress, *, force: bool
) -> tuple[SavedState, Exported]:
    """Writes the export if it is out of date, and returns the state to save.

    Someone else's change to the file stops that, unless `force` is given.
    """
    path, format, saved = Path(link.path), ExportFormat(link.format), state_file.read()
    if format is ExportFormat.LIST_FILE:
        from longlist.library.exporting import shared_file

        return shared_file.update(library, link, saved, progress, force=force)
    targets.refuse_library_or_attached(library, path)
    if format.is_folder and not (force or os.path.isdir(path)):  # noqa: PTH112 (Path.is_dir may raise)
        raise SystemFaultError(f"The folder {path} no longer exists.")
    contents = exporter.gather_frozen(library, Selection("", link.list_id))
    source = digest_of(ascii((__version__, format, link.options, contents)).encode())
    if saved.state is LinkState.CURRENT and saved.source == source and not force:
        present = _listing(path) if format.is_folder else read_file(path)
        if digest_of(present or b"") == saved.file:
            return saved, Exported("", 0, 0)

    done = SavedState(LinkState.CURRENT, written=now(), source=source)
    if format.is_folder:
        exported = write_folder(contents, format, link.options, path, progress)
        done = replace(done, file=digest_of(_listing(path)))
        if problems := exported.problems:
            more = f" So were {len(problems) - 1} more." if len(problems) > 1 else ""
            done = replace(done, state=LinkState.FAILED, message=f"{problems[0]}{more}")
        return done, exported

    exported = write_file(contents, format, link.options, progress)
    done, kept_as = _replace_file(path, exported.data, state_file, done, force=force)
    return done, replace(exported, data=b"", kept_as=kept_as)


def _replace_file(
    path: Path, data: bytes, state_file: StateFile, done: SavedState, *, force: bool
) -> tuple[SavedState, Path | None]:
    """Returns the state to save, which is `done` if all went well, and the copy of someone else's version."""
    saved, present = state_file.read(), read_file(path)
    done = replace(done, file=digest_of(data))
    if present is not None and digest_of(present) == done.file:
        return replace(done, written=saved.written or done.written), None
    kept_as = None
    if present and digest_of(present) not in (saved.file, saved.draft):
        if not force:
            return replace(saved, state=LinkState.CHANGED, message=""), None
        require_writable(path)
        kept_as = keep_copy(path, present)
    else:
        saved = replace(saved, file=digest_of(present or b""))
    # After a crash the file holds the old text or the new, and both must be known as ours.
    state_file.write(replace(saved, draft=done.file))
    write_atomically(path, data)
    return done, kept_as


def _listing(folder: Path) -> bytes:
    """The names, sizes and times of a folder's notes, which show any change without reading them."""
    notes = []
    try:
        for path in folder.iterdir():
            # A symbolic link that leads nowhere counts as a missing note.
            with suppress(OSError):
                if path.suffix == ".md":
                    status = path.stat()
                    notes.append((path.name, status.st_size, status.st_mtime_ns))
    except OSError as error:
        raise SystemFaultError(f"Could not read the folder {folder}: {error.strerror}.") from error
    return ascii(sorted(notes)).encode()


def _with_state(link: Link, saved: SavedState) -> Link:
    return replace(link, state=saved.state, message=saved.message, written=saved.written)
