"""What Whoosh is slow to tell about a segment, worked out once and kept in a file beside it."""

import threading
import weakref
from collections import Counter, defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh.filedb.filetables import HashReader, HashWriter

from longlist.search.analysis import stem
from longlist.search.documents import Zone
from longlist.search.schema import summary_type, zones_of

Numbers = NDArray[Any]

EXTENSION = ".lookups"

# The other keys are stems, which have no spaces.
_SUMMARIES = b"all summaries"
_OF_LENGTH = b"length %d"


def write_lookups(reader: Any) -> None:
    forms = defaultdict(list)
    by_length: dict[int, Counter[bytes]] = defaultdict(Counter)
    for zone in zones_of(reader.schema):
        for term, info in reader.iter_field(zone):
            forms[stem(term.decode())].append(b"%d%s" % (zone.number, term))
            if term.isalpha():
                by_length[len(term)][term] += info.doc_frequency()
    table = HashWriter(reader.segment().create_file(reader.storage(), EXTENSION))
    table.add(_SUMMARIES, b"".join(reader.column_reader("summary", translate=False)))
    for root, words in forms.items():
        table.add(root.encode(), b" ".join(words))
    for length, counts in by_length.items():
        table.add(_OF_LENGTH % length, np.array(list(counts.items()), _row_type(length)).tobytes())
    table.close()


class Lookups:
    def __init__(self, storage: Any, segment: Any, zones: tuple[Zone, ...]) -> None:
        self._zones = zones
        self._table = HashReader.open(storage, segment.make_filename(EXTENSION))
        weakref.finalize(self, self._table.close)
        self._lock = threading.Lock()

    def summaries(self) -> Numbers:
        return np.frombuffer(self._get(_SUMMARIES), summary_type(self._zones))

    def forms(self, word: str) -> list[tuple[Zone, str]]:
        """The words that have the same stem, once for each zone that they are in."""
        found = self._get(stem(word).encode()).decode().split()
        return [(self._zones[int(form[0])], form[1:]) for form in found]

    def words_of_length(self, length: int) -> tuple[Numbers, Numbers]:
        """The words of ASCII letters as rows of a matrix, and how many papers have each."""
        rows = np.frombuffer(self._get(_OF_LENGTH % length), _row_type(length))
        return rows["word"].copy().view(np.uint8).reshape(-1, length), rows["papers"]

    def _get(self, key: bytes) -> bytes:
        with self._lock:
            return bytes(self._table.get(key, b""))


def _row_type(length: int) -> np.dtype[np.void]:
    return np.dtype([("word", f"S{length}"), ("papers", "<u4")])
