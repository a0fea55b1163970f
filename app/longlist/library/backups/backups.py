"""Backing up, archiving, restoring and checking a library."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from longlist.library import Library, cache_folders, targets
from longlist.library.backups import preparing
from longlist.library.pdfs import locating
from longlist.library.pdfs.locating import FileFaults
from longlist.library.searching import browsing, indexing
from longlist.model.errors import DamagedLibraryError, LonglistError, SystemFaultError
from longlist.model.progress import Progress, silently
from longlist.storage import (
    archive,
    backup_files,
    changes,
    copying,
    library_file,
    papers,
    stray_identifications,
)
from longlist.storage.backup_files import Backup, Occasion
from longlist.storage.connection import Store
from longlist.system.files import write_atomically

_ROWS_BETWEEN_REPORTS = 2000


@dataclass(frozen=True, slots=True)
class Restored:
    papers: int
    replaced: Path | None  # where what was there before is kept
    left_behind: int = 0  # PDFs whose folder is not beside the library


@dataclass(frozen=True, slots=True)
class Health:
    """The faults that a check found."""

    library: tuple[str, ...] = ()
    index: tuple[str, ...] = ()  # these have been repaired
    files: FileFaults = field(default_factory=FileFaults)  # the library is sound all the same


def back_up(library: Library, occasion: Occasion = Occasion.MANUAL, progress: Progress = silently) -> Backup:
    def copy_to(draft: Path) -> None:
        with library.store.read() as db:
            copying.copy_to(db, draft, progress)

    backup = backup_files.add(library.path, copy_to, occasion)
    backup_files.thin(library.path, backup.at)
    if occasion is Occasion.DAILY:
        cache_folders.sweep(library)
    return backup


def rescue(library: Library) -> Backup:
    """Keep what an open library held when its file was deleted or replaced."""
    return backup_files.add(library.path, library.store.copy_file_to, Occasion.REPLACEMENT)


def of_an_earlier_library(library: Library) -> Backup | None:
    """The newest backup of a used library at this path, if the one there now has never been used."""
    if browsing.revision(library) == changes.UNUSED:
        for backup in backup_files.everything(library.path):
            if _revision_of(backup) != changes.UNUSED:
                return backup
    return None


def is_due(library: Library) -> bool:
    """Whether the library has changed since its latest backup, and that is a day old."""
    latest = next(iter(backup_files.everything(library.path)), None)
    if latest and timedelta(0) <= datetime.now(UTC) - latest.at < timedelta(days=1):
        return False
    return browsing.revision(library) != (_revision_of(latest) if latest else changes.UNUSED)


def write_archive(library: Library, path: Path, progress: Progress = silently) -> None:
    targets.refuse_library(library, path)
    content = bytearray()
    with library.store.long_read() as db:
        for number, piece in enumerate(archive.pieces(db)):
            if number % _ROWS_BETWEEN_REPORTS == 0:
                progress("Archiving", 0, 0)
            content += piece.encode()
    write_atomically(path, content)


def newest_good(path: Path) -> Backup | None:
    """The newest backup of the library at this path that passes a check."""
    for backup in backup_files.everything(path.expanduser().resolve()):
        with suppress(LonglistError), copying.reading(backup.path) as db:
            if not copying.faults(db):
                return backup
    return None


def restore(path: Path, source: Path, progress: Progress = silently) -> Restored:
    """Put a backup or an archive in the library's place. What was there is kept, even if it is damaged."""
    with preparing.sound_copy(source, progress) as new:
        try:
            with Library(path) as library:
                return _replace(library, new, progress)
        except DamagedLibraryError:
            damaged = set_aside(path)
        with Library(path) as library:
            return replace(_replace(library, new, progress), replaced=damaged)


def restore_open(library: Library, source: Path, progress: Progress = silently) -> Restored:
    """As `restore`, for a library that a window has open, and that therefore cannot be set aside."""
    with preparing.sound_copy(source, progress) as new:
        return _replace(library, new, progress)


def set_aside(path: Path) -> Path:
    """Rename a damaged library, so that a new one can take its place. Return its new path."""
    path = path.expanduser().resolve()
    kept = path.with_name(f"{path.stem} (damaged {datetime.now():%Y-%m-%d %H%M%S}){path.suffix}")
    try:
        for ending in (*library_file.SIDE_FILES, ""):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{kept}{ending}")
    except OSError as error:
        raise SystemFaultError(f"Cannot move the damaged library {path} aside: {error.strerror}.") from error
    return kept


def check(library: Library, progress: Progress = silently) -> Health:
    """Look for faults in the library and, if it has none, in its PDFs and its index, which is mended."""
    progress("Checking the library", 0, 0)
    try:
        with library.store.long_read() as db:
            if faults := copying.faults(db):
                return Health(tuple(faults))
            has_strays = stray_identifications.exist(db)
    except DamagedLibraryError as error:
        return Health((str(error),))
    if has_strays:
        with library.store.housekeeping() as db:
            stray_identifications.remove(db)
            changes.announce(db, [stray_identifications.TABLE], papers=None)
    files = locating.verify(library, progress)
    progress("Checking the index", 0, 0)
    faults = indexing.verify(library)
    indexing.drain(library, progress)
    return Health(index=tuple(faults), files=files)


def _replace(library: Library, new: Store, progress: Progress) -> Restored:
    with library.store.exclusive() as db:
        is_used = changes.revision(db) != changes.UNUSED
        kept = back_up(library, Occasion.RESTORE, progress).path if is_used else None
        with new.housekeeping() as source:
            copying.prepare_replacement(source, db)
            count = papers.count(source)
        progress("Restoring", 0, 0)
        with library.store.committing():
            copying.replace(db, source)
    return Restored(count, kept, locating.left_behind(library))


def _revision_of(backup: Backup) -> changes.Revision:
    """A backup that cannot be read counts as one of an unused library."""
    with suppress(LonglistError), copying.reading(backup.path) as db:
        return changes.revision(db)
    return changes.UNUSED
