"""Bringing the index of PDFs up to date with the library's files.

There is no queue. The index names each file and the state in which it was read, and is compared with the
library and the disk. So it follows whatever changes them, be it a merge, an undo or another program.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from longlist.library import Library
from longlist.library.pdfs import cached_texts
from longlist.model.errors import SystemFaultError
from longlist.model.progress import Progress, silently
from longlist.model.query_texts import PdfText
from longlist.pdf.reader import PdfReader
from longlist.search.manifest import (
    DAMAGE,
    LOCK,
    DamagedIndexError,
    Manifest,
    check,
    discard_manifest,
    read_manifest,
    sweep,
    write_manifest,
)
from longlist.storage import pdf_index
from longlist.storage.values import Db
from longlist.system import locks

STAGE = "Indexing PDFs"
_ATTEMPTS = 3
_PATIENCE_SECONDS = 900.0
_FIRST_SEGMENT = 1_000_000  # characters; a small one, so that the newest files are soon found


class _File(NamedTuple):
    key: int
    stamp: int
    path: Path


class _Work(NamedTuple):
    stamps: dict[int, int]  # of every file, by its key
    waiting: list[_File]  # the newest first
    removed: list[int]

    @property
    def size(self) -> int:
        return len(self.waiting) + len(self.removed)


def folder_of(library: Library) -> Path:
    return library.cache_folder / "pdf-index"


def state(library: Library, db: Db) -> tuple[str, Manifest | None]:
    """The library's token, and the files of the index unless that is lost or was never built."""
    token = pdf_index.token(db)
    return token, read_manifest(folder_of(library), token)


def has_pdfs(library: Library) -> bool:
    with library.store.read() as db:
        return pdf_index.has_files(db)


def pending(library: Library) -> int:
    """How many files `drain` has to index or to take out. It looks at each of them on the disk."""
    return _work(library).size


def drain(library: Library, progress: Progress = silently) -> None:
    """If this is cancelled or killed, the texts that were read and the finished segments are kept."""
    folder = folder_of(library)
    if not pending(library):
        return
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            with _writer_lock(library, progress):
                _index(library, progress)
            return
        except DAMAGE as error:  # somebody cleared the cache or restored the library meanwhile
            if attempt == _ATTEMPTS:
                raise _cannot_write(folder, str(error)) from error
            with library.store.housekeeping() as db:
                pdf_index.accept(db, "")
        except OSError as error:
            raise _cannot_write(folder, error.strerror or str(error)) from error


def verify(library: Library) -> list[str]:
    """What is wrong with the index. The next `drain` mends it, and tries the files that failed once more."""
    texts = cached_texts.folder_of(library)
    for key, stamp in cached_texts.stamps(texts).items():
        text = cached_texts.load(texts, key, stamp)
        if text and stamp != cached_texts.MISSING and not cached_texts.is_whole(text):
            cached_texts.discard(texts, key, stamp)
    with library.store.read() as db:
        token, manifest = state(library, db)
    try:
        for file in manifest or ():
            check(folder_of(library), file)
    except DAMAGE as error:
        with library.store.read() as db:
            if pdf_index.token(db) == token:  # or else an indexer replaced it meanwhile
                discard_manifest(folder_of(library), token)
                return [f"The index of PDFs is faulty: {error}."]
    return []


def _cannot_write(folder: Path, cause: str) -> SystemFaultError:
    return SystemFaultError(
        f"Cannot write the index of PDFs in {folder}: {cause}. Your files are safe, but searching inside "
        "them needs that index."
    )


def _work(library: Library) -> _Work:
    with library.store.read() as db:
        paths = {file.key: file.path for file in reversed(pdf_index.files(db))}
        indexed = _indexed_stamps(library, db)
    cached = cached_texts.stamps(cached_texts.folder_of(library))
    stamps, waiting = {}, []
    for key, stored in paths.items():
        path = library.path.parent / stored
        # A file on a drive that is not plugged in keeps the text that it had.
        stamp = stamps[key] = cached_texts.stamp_of(library, path) or cached.get(key, cached_texts.MISSING)
        if not stamp == indexed.get(key) == cached.get(key):
            waiting.append(_File(key, stamp, path))
    return _Work(stamps, waiting, [key for key in indexed if key not in paths])


def _indexed_stamps(library: Library, db: Db) -> dict[int, int]:
    token, manifest = state(library, db)
    if manifest is None:
        return {}
    from longlist.search.index import open_index

    try:
        return open_index(folder_of(library), manifest).live_checksums()
    except DAMAGE:
        discard_manifest(folder_of(library), token)
        return {}


def _writer_lock(library: Library, progress: Progress) -> AbstractContextManager[None]:
    """Waits for another process for as long as that goes on committing."""
    last_token, deadline = "", time.monotonic() + _PATIENCE_SECONDS

    def waiting() -> None:
        nonlocal last_token, deadline
        with library.store.read() as db:
            token = pdf_index.token(db)
        if token != last_token:
            last_token, deadline = token, time.monotonic() + _PATIENCE_SECONDS
        elif time.monotonic() > deadline:
            raise SystemFaultError("Another Longlist is holding the index of PDFs without making progress.")
        progress(STAGE, 0, 0)

    folder_of(library).mkdir(parents=True, exist_ok=True)
    return locks.locked(folder_of(library) / LOCK, waiting)


def _index(library: Library, progress: Progress) -> None:
    from longlist.search import writing
    from longlist.search.documents import PDF_ZONES

    folder, texts = folder_of(library), cached_texts.folder_of(library)
    work = _work(library)
    with library.store.read() as db:
        token, manifest = state(library, db)
    sweep(folder, token, manifest or ())
    if manifest is None:
        work = _work(library)  # the index may have been lost only just now
        manifest = writing.create(folder, PDF_ZONES)
    waiting, outdated = deque(work.waiting), [*work.removed, *(file.key for file in work.waiting)]

    def report(*_: object) -> None:
        progress(STAGE, len(work.waiting) - len(waiting), len(work.waiting))

    with PdfReader(report) as reader:
        room = _FIRST_SEGMENT
        while waiting or outdated:
            batch = _take(waiting, room, reader, texts, report)
            segment = writing.write_pdf_segment(folder, batch) if waiting else None
            # The files come first, so that the library names a whole index wherever this is killed.
            manifest = writing.commit(folder, manifest, outdated, segment)
            token = write_manifest(folder, manifest)
            with library.store.housekeeping() as db:
                pdf_index.accept(db, token)
            outdated, room = [], writing.PDF_SEGMENT
    sweep(folder, token, manifest)
    cached_texts.sweep(texts, work.stamps)
    if work.size and read_manifest(folder_of(library), token) is None:
        raise DamagedIndexError("its files disappeared")
    report()


def _take(
    waiting: deque[_File], room: int, reader: PdfReader, texts: Path, report: Callable[[], None]
) -> Iterator[PdfText]:
    """The texts of the next files, until they have `room` characters."""
    while waiting and room > 0:
        report()
        key, stamp, path = waiting[0]
        if (text := cached_texts.load(texts, key, stamp)) is None:
            text = cached_texts.extract(reader, path, key, stamp)
            cached_texts.save(texts, text)
        waiting.popleft()
        room -= sum(map(len, text.pages))
        yield text
