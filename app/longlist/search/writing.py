"""Writes segments with Whoosh's writer, and commits them to the index."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from whoosh.codec.whoosh3 import W3Codec
from whoosh.filedb.filestore import FileStorage
from whoosh.index import EmptyIndexError, LockError, create_in, open_dir
from whoosh.reading import SegmentReader

from longlist.model.progress import Progress
from longlist.model.query_texts import PaperTexts, PdfText
from longlist.search import initials, lookups
from longlist.search.documents import PAPER_ZONES, PDF_ZONES, Zone
from longlist.search.index import ListedStorage, open_index, segments_of
from longlist.search.manifest import DamagedIndexError, Manifest, describe
from longlist.search.schema import columns_of, document_of, document_of_pdf, new_schema

SEGMENT = 10_000
"""The most papers in a segment. A writer keeps all their postings in memory, about 20 kB a paper."""

PDF_SEGMENT = 12_000_000
"""The characters of PDFs that take a writer about as much memory."""

_WORDS_A_PAPER = 250  # so many words of a PDF count as one paper when segments are merged
_TINY = 16
_REPORTS = 20  # for each segment; more would fill the pipe of a worker that is not being listened to


def _writer(index: Any) -> Any:
    # A term's postings are always read whole, so they are one block, with no lengths to skip blocks by.
    codec = W3Codec(blocklimit=1 << 20, compression=1)
    codec.length_stats = False
    # Spilling postings to disk and making a compound file are both slow, and the second doubles the memory.
    return index.writer(codec=codec, limitmb=1024, compound=False)


@contextmanager
def _lost_files_as_damage() -> Iterator[None]:
    """Whoosh raises these if the cache is cleared, with our lock file, while it is at work."""
    try:
        yield
    except (EmptyIndexError, LockError) as error:
        raise DamagedIndexError("its files disappeared") from error


@_lost_files_as_damage()
def create(folder: Path, zones: tuple[Zone, ...] = PAPER_ZONES) -> Manifest:
    """Starts an empty index."""
    return _describe(folder, create_in(str(folder), new_schema(zones)), ())


def write_segment(folder: Path, papers: Sequence[PaperTexts], progress: Progress) -> Any:
    """A segment for `commit`."""

    def documents() -> Iterator[dict[str, object]]:
        for number, paper in enumerate(papers):
            if number % (len(papers) // _REPORTS + 1) == 0:
                progress("Indexing", number, len(papers))
            yield document_of(paper)

    return _write(folder, PAPER_ZONES, documents())


def write_pdf_segment(folder: Path, pdfs: Iterable[PdfText]) -> Any:
    """A segment for `commit`, of at least one file and of about `PDF_SEGMENT` characters at most."""
    return _write(folder, PDF_ZONES, map(document_of_pdf, pdfs))


@_lost_files_as_damage()
def _write(folder: Path, zones: tuple[Zone, ...], documents: Iterable[dict[str, object]]) -> Any:
    """The segment is an index of its own, so that several can be written at once."""
    index = create_in(str(folder), new_schema(zones), indexname=f"part{uuid.uuid4().hex[:8]}")
    with _writer(index) as writer:
        for document in documents:
            writer.add_document(**document)
    _add_lookups(index)
    [segment] = segments_of(index)
    return segment


@_lost_files_as_damage()
def commit(folder: Path, manifest: Manifest, outdated: Sequence[int], arriving: Any | None) -> Manifest:
    """Deletes the `outdated` documents, adds a segment, and merges what is worth merging."""
    before = open_index(folder, manifest)
    names = [file.name for file in manifest]
    if arriving:
        names += _files_of(arriving, folder, new_schema(before.zones))
    size_of = partial(_size_of, folder, before.zones)

    def merge(writer: Any, segments: list[Any]) -> list[Any]:
        kept = [segment for segment in segments if segment.doc_count()]
        merged = _worth_merging(kept, size_of(arriving) if arriving else 0, size_of)
        if arriving:
            (merged if merged else kept).append(arriving)
        for segment in merged:
            with SegmentReader(writer.storage, writer.schema, segment) as reader:
                writer.add_reader(reader)
        return [segment for segment in kept if segment not in merged]

    with _writer(ListedStorage(folder, names).open_index()) as writer:
        writer.mergetype = merge
        for number in np.flatnonzero(np.isin(before.ids, outdated)).tolist():
            writer.delete_document(number)
    after = open_dir(str(folder))
    _add_lookups(after)
    return _describe(folder, after, manifest)


def _size_of(folder: Path, zones: tuple[Zone, ...], segment: Any) -> int:
    """In papers. A PDF may be a page or a book, so those are measured by their words."""
    documents: int = segment.doc_count()
    if zones == PAPER_ZONES:
        return documents
    words = (folder / W3Codec.column_filename(segment, "initials")).stat().st_size // initials.CODE.itemsize
    return max(documents, int(words * documents / segment.doc_count_all() / _WORDS_A_PAPER))


def _worth_merging(segments: list[Any], arriving: int, size_of: Callable[[Any], int]) -> list[Any]:
    """The segments to merge with `arriving` papers. Whoosh's own policy ends up merging all of them.

    A small segment joins in once the new one would be at least half its size, so a paper is rewritten only a
    few times. It takes two of them to start a merge, or one that is mostly deleted.
    """
    chosen = []
    size = arriving
    for segment in sorted(segments, key=size_of):
        papers = size_of(segment)
        is_small = papers <= max(_TINY, 2 * size) and papers < SEGMENT // 2
        if (is_small or _is_mostly_deleted(segment)) and size + papers <= SEGMENT:
            chosen.append(segment)
            size += papers
    return chosen if len(chosen) > 1 or any(map(_is_mostly_deleted, chosen)) else []


def _is_mostly_deleted(segment: Any) -> bool:
    return bool(segment.deleted_count() > segment.doc_count())


def _add_lookups(index: Any) -> None:
    for segment in segments_of(index):
        if not index.storage.file_exists(segment.make_filename(lookups.EXTENSION)):
            with SegmentReader(index.storage, index.schema, segment) as reader:
                lookups.write_lookups(reader)


def _describe(folder: Path, index: Any, known: Manifest) -> Manifest:
    """The files of the latest commit."""
    names = [f"_{index.indexname}_{index.latest_generation()}.toc"]
    names += [name for segment in segments_of(index) for name in _files_of(segment, folder, index.schema)]
    unchanged = {file.name: file for file in known}
    return tuple(unchanged.get(name) or describe(folder / name) for name in names)


def _files_of(segment: Any, folder: Path, schema: Any) -> list[str]:
    """Our own are named even if they are gone, since Whoosh would read a missing column as empty."""
    columns = [W3Codec.column_filename(segment, column) for column in columns_of(schema)]
    present = segment.list_files(FileStorage(str(folder)))
    return sorted({*present, *columns, segment.make_filename(lookups.EXTENSION)})
