"""Opens the Whoosh index that a manifest describes."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from whoosh.filedb.filestore import FileStorage

from longlist.search.documents import PAPER_ZONES, Zone
from longlist.search.manifest import DamagedIndexError, Manifest, check, check_once
from longlist.search.schema import summary_type, zones_of
from longlist.search.segment import Segment

# An edit makes a new Index, which takes over the segments of the last one with all that they have cached.
_open_segments: WeakValueDictionary[tuple[Path, Manifest], Segment] = WeakValueDictionary()


class ListedStorage(FileStorage):
    """Shows Whoosh only the given files, and keeps it from deleting any.

    A commit counts once the library has its token. Until then searches read the commit before, and a kill
    goes back to it. `manifest.sweep` deletes its files afterwards.
    """

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        super().__init__(str(folder))
        self._names = set(names)

    def list(self) -> list[str]:
        return list(self._names)

    def file_exists(self, name: str) -> bool:
        return name in self._names

    def delete_file(self, name: str) -> None:
        pass


def segments_of(index: Any) -> list[Any]:
    """Whoosh's descriptions of the segments, in the order of its document numbers."""
    with index.reader() as reader:
        return [leaf.segment() for leaf, _ in reader.leaf_readers() if leaf.segment()]


class Index:
    """The documents of all segments, numbered as Whoosh numbers them."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        with ThreadPoolExecutor() as pool:
            list(pool.map(partial(check_once, folder), manifest))
        self.segments: dict[Segment, int] = {}  # each with the number of its first document
        deleted: list[int] = []
        base = 0
        storage = ListedStorage(folder, (file.name for file in manifest))
        index: Any = storage.open_index() if manifest else None
        self.zones = zones_of(index.schema) if manifest else PAPER_ZONES
        for described in segments_of(index) if manifest else ():
            key = folder, tuple(file for file in manifest if file.name.startswith(described.segment_id()))
            segment = _open_segments.get(key) or Segment(storage, index.schema, described)
            _open_segments[key] = segment
            self.segments[segment] = base
            deleted += [base + number for number in described.deleted_docs()]
            base += described.doc_count_all()
        summaries = np.concatenate(
            [np.empty(0, summary_type(self.zones)), *(each.lookups.summaries() for each in self.segments)]
        )
        self.ids, self.checksums = summaries["id"].copy(), summaries["checksum"].copy()
        self.lengths = summaries["lengths"].T.copy()  # by zone and document
        sizes = summaries["lengths"].ravel() + 1
        self.text_starts = sizes.cumsum(dtype=np.int64) - sizes
        self.live = np.ones(len(self.ids), bool)
        self.live[deleted] = False

    def live_checksums(self) -> dict[int, int]:
        return dict(zip(self.ids[self.live].tolist(), self.checksums[self.live].tolist(), strict=True))

    def sharing(self, words: Sequence[str], limit: int) -> list[int]:
        """The papers whose abstracts have most of these very words, the rare ones counting most."""
        scores = np.zeros(len(self.ids))
        for word in words:
            found = [
                base + np.array(segment.postings(Zone.ABSTRACT, word).documents)
                for segment, base in self.segments.items()
                if (Zone.ABSTRACT, word) in segment.lookups.forms(word)
            ]
            rows = np.concatenate([np.empty(0, np.int64), *found])
            scores[rows] += np.log(len(self.ids) / max(len(rows), 1) + 1)
        rows = np.flatnonzero(scores * self.live)
        best: list[int] = self.ids[rows[np.argsort(-scores[rows], kind="stable")[:limit]]].tolist()
        return best


open_index = lru_cache(maxsize=3)(Index)  # of papers, of PDFs, and one that is being replaced


def indexed_checksums(folder: Path, manifest: Manifest) -> dict[int, int]:
    """Checks every file anew. Returns, for each paper, the checksum of the text that was indexed."""
    for file in manifest:
        check(folder, file)
    index = open_index(folder, manifest)
    checksums = index.live_checksums()
    if len(checksums) != np.count_nonzero(index.live):
        raise DamagedIndexError("a paper is in it twice")
    return checksums
