"""Reads the terms and postings of one Whoosh segment, and keeps the postings that were read last."""

import threading
import weakref
from array import array
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from whoosh.matching import FilterMatcher
from whoosh.reading import SegmentReader

from longlist.search import initials
from longlist.search.documents import Zone
from longlist.search.lookups import Lookups, Numbers
from longlist.search.schema import START, zones_of

_CACHED_TERMS = 1000


class Postings(NamedTuple):
    documents: "array[int]"
    sizes: "array[int]"  # of each document's value
    values: bytes


class Segment:
    """Safe to use from several threads. It knows nothing of deletions, which the `Index` applies."""

    def __init__(self, storage: Any, schema: Any, segment: Any) -> None:
        self._new_reader = partial(SegmentReader, storage, schema, segment)
        self._reader = self._new_reader()
        weakref.finalize(self, self._reader.close)
        self._lock = threading.Lock()  # Whoosh's reader seeks in its files
        self.zones = zones_of(schema)
        self.lookups = Lookups(storage, segment, self.zones)
        # Not a cached method: that would be a reference cycle, and keep the files open after the last use.
        self.postings = lru_cache(maxsize=_CACHED_TERMS)(partial(_read_postings, self._reader, self._lock))

    def starting_with(self, prefix: str, zones: tuple[Zone, ...]) -> list[tuple[Zone, str]]:
        with self._lock:
            in_use = [zone for zone in zones if zone in self._reader.indexed_field_names()]
            return [
                (zone, term.decode()) for zone in in_use for term in self._reader.expand_prefix(zone, prefix)
            ]

    @cached_property
    def initials(self) -> Numbers:
        with self._new_reader() as reader:  # a reader keeps a column's file open, and open files are limited
            return np.frombuffer(b"".join(reader.column_reader("initials", translate=False)), initials.CODE)

    @cached_property
    def passage_starts(self) -> list[Numbers]:
        """For each document, in an index of PDFs."""
        with self._new_reader() as reader:
            return [
                np.frombuffer(bytes(row), START) for row in reader.column_reader("starts", translate=False)
            ]


def _read_postings(reader: Any, lock: threading.Lock, zone: Zone, word: str) -> Postings:
    with lock:
        matcher = reader.postings(zone, word)
        if isinstance(matcher, FilterMatcher):
            matcher = matcher.child  # skipping the deleted documents here would double the time
        documents, values = array("I"), []
        while matcher.is_active():
            documents.append(matcher.id())
            values.append(matcher.value())
            matcher.next()
    return Postings(documents, array("I", map(len, values)), b"".join(values))
