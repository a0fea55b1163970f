"""Bringing the full-text index up to date with the library, and checking it."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path

from longlist.library import Library
from longlist.library.searching import pdf_indexing
from longlist.model.errors import SystemFaultError
from longlist.model.names import counted
from longlist.model.progress import Progress, silently
from longlist.model.query_texts import PaperTexts
from longlist.search.manifest import (
    DAMAGE,
    LOCK,
    DamagedIndexError,
    Manifest,
    discard_manifest,
    read_manifest,
    sweep,
    write_manifest,
)
from longlist.storage import index_queue
from longlist.storage.values import Db
from longlist.system import locks

STAGE = "Indexing"
_ATTEMPTS = 3
_PATIENCE_SECONDS = 900.0


def folder_of(library: Library) -> Path:
    return library.cache_folder / "index"


def state(library: Library, db: Db) -> tuple[str, Manifest | None]:
    """The library's token, and the files of its index unless that is lost or was never built."""
    token = index_queue.token(db)
    return token, read_manifest(folder_of(library), token)


def unindexed_count(db: Db, manifest: Manifest | None) -> int:
    return len(index_queue.every_paper(db)) if manifest is None else index_queue.size(db)


def pending(library: Library) -> int:
    """How many papers `drain` has to index. Loads nothing heavy."""
    with library.store.read() as db:
        _, manifest = state(library, db)
        return unindexed_count(db, manifest)


def drain(library: Library, progress: Progress = silently, *, patience: float = _PATIENCE_SECONDS) -> None:
    """Index whatever has changed. Work is kept segment by segment if this is cancelled or killed.

    If another process is at it, wait for it, but at most `patience` seconds without seeing it advance.
    """
    folder = folder_of(library)
    faults = 0
    while pending(library):
        try:
            with _writer_lock(library, progress, patience):
                while pending(library):
                    _index_queued(library, progress)
        except DAMAGE as error:
            # Somebody cleared the cache or restored the library meanwhile.
            faults += 1
            if faults == _ATTEMPTS:
                raise _cannot_write(folder, str(error)) from error
            with library.store.housekeeping() as db:
                index_queue.forget(db)
        except OSError as error:
            raise _cannot_write(folder, error.strerror or str(error)) from error


def _cannot_write(folder: Path, cause: str) -> SystemFaultError:
    return SystemFaultError(
        f"Cannot write the search index in {folder}: {cause}. Your papers are safe, and searches still work, "
        "but more slowly."
    )


def _writer_lock(library: Library, progress: Progress, patience: float) -> AbstractContextManager[None]:
    total = left = 0
    deadline = time.monotonic() + patience

    def waiting() -> None:
        nonlocal total, left, deadline
        before, left = left, pending(library)
        if left != before:
            deadline = time.monotonic() + patience
        elif time.monotonic() > deadline:
            raise SystemFaultError("Another Longlist is holding the search index without making progress.")
        total = max(total, left)
        progress(STAGE, total - left, total)

    folder_of(library).mkdir(parents=True, exist_ok=True)
    return locks.locked(folder_of(library) / LOCK, waiting)


def _index_queued(library: Library, progress: Progress) -> None:
    from longlist.search import building, writing

    folder = folder_of(library)
    token, manifest = _usable_index(library)
    with library.store.read() as db:
        queued, mark = index_queue.waiting(db), index_queue.watermark(db)

    def read(batch: Sequence[int]) -> list[PaperTexts]:
        with library.store.read() as db:
            return index_queue.texts(db, batch)

    outdated = queued
    segments = building.build(folder, queued, read, lambda done: progress(STAGE, done, len(queued)))
    with closing(segments):
        for batch, segment in segments:
            # The files come first, so that the library names a whole index wherever this is killed.
            manifest = writing.commit(folder, manifest, outdated, segment)
            new_token = write_manifest(folder, manifest)
            with library.store.housekeeping() as db:
                if not index_queue.commit(db, token, new_token, batch, mark):
                    raise DamagedIndexError("the library was replaced")
            token, outdated = new_token, []
    sweep(folder, token, manifest)
    if read_manifest(folder, token) is None:
        raise DamagedIndexError("its files disappeared")
    progress(STAGE, len(queued), len(queued))


def _usable_index(library: Library) -> tuple[str, Manifest]:
    """The present index, or an empty one with every paper queued for it. Other files are deleted."""
    from longlist.search import writing

    folder = folder_of(library)
    with library.store.read() as db:
        token, manifest = state(library, db)
    if manifest is None:
        manifest = writing.create(folder)
        token = write_manifest(folder, manifest)
        with library.store.housekeeping() as db:
            index_queue.start_over(db, token)
    sweep(folder, token, manifest)
    return token, manifest


def verify(library: Library) -> list[str]:
    """What is wrong with the indexes. A faulty one is discarded, so that `drain` or a search rebuilds it."""
    return _verify_papers(library) + pdf_indexing.verify(library)


def _verify_papers(library: Library) -> list[str]:
    while True:
        with library.store.long_read() as db:
            token = index_queue.token(db)
            problems = _faults(library, token) if token else []
        if not problems:
            return []
        with library.store.read() as db:
            if index_queue.token(db) == token:  # or else an indexer replaced it meanwhile
                discard_manifest(folder_of(library), token)
                return problems


def _faults(library: Library, token: str) -> list[str]:
    from longlist.search.documents import checksum_of
    from longlist.search.index import indexed_checksums

    if (manifest := read_manifest(folder_of(library), token)) is None:
        return ["The search index is missing, incomplete or out of date."]
    try:
        indexed = indexed_checksums(folder_of(library), manifest)
    except DAMAGE as error:
        return [f"The search index is faulty: {error}."]
    with library.store.read() as db:
        papers, queued = index_queue.every_paper(db), set(index_queue.waiting(db))
        wrong = set(indexed).symmetric_difference(papers)
        for start in range(0, len(papers), 1000):
            batch = index_queue.texts(db, papers[start : start + 1000])
            wrong.update(paper.id for paper in batch if indexed.get(paper.id) != checksum_of(paper))
    if wrong := wrong - queued:
        return [f"The search index disagrees with the library about {counted(len(wrong))}."]
    return []
