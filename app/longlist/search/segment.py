"""Counts the occurrences of a pattern in one Whoosh segment."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh.codec.whoosh3 import W3Codec, W3TermsReader
from whoosh.filedb.filetables import HashReader
from whoosh.filedb.structfile import StructFile

from longlist.search.analysis import stem
from longlist.search.checked_file import CheckedFile
from longlist.search.documents import ZONES
from longlist.search.manifest import DamagedIndexError, SegmentEntry, digest_of
from longlist.search.pattern import Kind, Pattern, Step
from longlist.search.postings import (
    CONTENTS,
    LEXICON,
    OCCURRENCES,
    POSTINGS,
    TERMS,
    Block,
    Extent,
    Form,
    Numbers,
    length_key,
    read_block,
    read_forms,
)

Tally = tuple[Numbers, Numbers]
"""Document numbers without repeats, and the worth of what was found in each."""

_Way = tuple[Step, list[tuple[Form, int]]]
_Blocks = tuple[Step, list[tuple[Extent, int]]]

_WORTH_BITS = 3
_WORTH_A_TABLE = 2000


def _for_whoosh(file: CheckedFile) -> Any:
    wrapped = StructFile(file)
    wrapped.get = file.get  # Whoosh's own `get` seeks, which two threads must not do at once
    return wrapped


class Segment:
    """Immutable, and safe to use from several threads. Reading raises DamagedIndexError if it must."""

    def __init__(self, base: Path, digest: str, sizes: tuple[tuple[str, int], ...]) -> None:
        path = base.with_suffix(CONTENTS)
        try:
            contents = path.read_bytes()
        except OSError as error:
            raise DamagedIndexError(f"{path.name} cannot be read: {error.strerror}") from error
        if digest_of(contents) != digest:
            raise DamagedIndexError(f"{path.name} is damaged")
        checksums, _, table = contents.partition(b"\n")
        self._files = {
            ending: CheckedFile(base.with_suffix(ending), dict(sizes)[ending], pages)
            for ending, pages in json.loads(checksums).items()
        }
        ids, text_checksums, *lengths = np.frombuffer(table, "<i8").reshape(len(ZONES) + 2, -1)
        self.ids: Numbers = ids
        self.text_checksums: Numbers = text_checksums
        self.lengths: dict[str, Numbers] = dict(zip(ZONES, lengths, strict=True))
        # Where each paper's text ends in a zone's running text, the break after it included.
        self._ends = {zone: (self.lengths[zone] + 1).cumsum(dtype=np.uint32) for zone in ZONES}
        self._zones = {zone for zone in ZONES if self.lengths[zone].any()}

    @cached_property
    def _terms(self) -> Any:
        terms = self._files[TERMS]
        return W3TermsReader(W3Codec(), _for_whoosh(terms), terms.size, None)

    @cached_property
    def _lexicon(self) -> Any:
        return HashReader(_for_whoosh(self._files[LEXICON]), self._files[LEXICON].size)

    def check(self) -> None:
        for file in self._files.values():
            file.check()

    def forms(self, word: str) -> list[Form]:
        """The words here that have the same stem."""
        return read_forms(self._lexicon.get(stem(word).encode(), b""))

    def knows(self, word: str, as_prefix: bool) -> bool:
        return bool(self.forms(word)) or (
            as_prefix and any(self._prefix_stretch(zone, word) != (0, 0) for zone in self._zones)
        )

    def words_of_length(self, length: int) -> tuple[Numbers, Numbers]:
        """Plain words as rows of letters, and how many papers have each."""
        data = self._lexicon.get(length_key(length), b"")
        count = len(data) // (length + 4)
        letters = np.frombuffer(data[count * 4 :], np.uint8).reshape(count, length)
        return letters, np.frombuffer(data[: count * 4], "<u4")

    def holders(self, zone: str, word: str) -> Numbers:
        """The documents that have exactly this word."""
        extents = [
            form.extents[zone] for form in self.forms(word) if form.word == word and zone in form.extents
        ]
        return self._block(extents[0]).documents if extents else np.empty(0, np.int64)

    def tally(self, pattern: Pattern, zones: tuple[str, ...]) -> dict[str, Tally]:
        steps = self._usable_steps(pattern)
        found = {zone: self._tally(zone, steps, pattern.end) for zone in zones if zone in self._zones}
        return {zone: tally for zone, tally in found.items() if tally is not None}

    def _usable_steps(self, pattern: Pattern) -> list[_Way]:
        """The steps from which this segment's vocabulary can reach the end, each with its words."""
        usable = []
        goals = {pattern.end}
        for step in reversed(pattern.steps):
            if step.end in goals:
                forms = [] if step.kind is Kind.PREFIX else self.forms(step.text)
                words = [(form, worth) for form in forms if (worth := step.worth(form.word))]
                if words or step.kind is Kind.PREFIX:
                    usable.append((step, words))
                    goals.add(step.start)
        return usable[::-1]

    def _tally(self, zone: str, ways: list[_Way], end: int) -> Tally | None:
        whole: list[_Blocks] = []
        parts: list[_Blocks] = []
        goals = {end}
        for step, words in reversed(ways):
            blocks = [(form.extents[zone], worth) for form, worth in words if zone in form.extents]
            if step.end in goals and (blocks or step.kind is Kind.PREFIX):
                (whole if (step.start, step.end) == (0, end) else parts).insert(0, (step, blocks))
                goals.add(step.start)
        marks = self._walk(zone, parts, end)
        if not marks and len(whole) == 1 and whole[0][0].kind is not Kind.PREFIX:
            return self._tally_postings(whole[0][1])
        marks += self._walk(zone, whole, end)
        return self._tally_marks(zone, marks) if marks else None

    def _tally_postings(self, blocks: list[tuple[Extent, int]]) -> Tally:
        """A single word needs no positions."""
        read = [(self._block(extent), worth) for extent, worth in blocks]
        if len(read) == 1:
            return read[0][0].documents, read[0][0].frequencies * read[0][1]
        worths = np.zeros(len(self.ids), np.int32)
        for block, worth in read:
            worths[block.documents] += block.frequencies * worth
        documents = np.flatnonzero(worths > 0)
        return documents, worths[documents]

    def _walk(self, zone: str, steps: list[_Blocks], end: int) -> list[Numbers]:
        """Marks of the matches: the position after each, with its worth in the low bits."""
        reached: dict[int, list[Numbers]] = defaultdict(list)
        for step, blocks in steps:
            if step.start and not reached[step.start]:
                continue
            if step.kind is Kind.PREFIX:
                stretches = [(self._prefix_stretch(zone, step.text), step.best)]
            else:
                stretches = [(extent[2:], worth) for extent, worth in blocks]
            allowed = None
            for (start, stop), worth in stretches:
                if start == stop:
                    continue
                found = np.frombuffer(self._files[OCCURRENCES].get(start * 4, (stop - start) * 4), "<u4")
                if step.start:
                    if allowed is None:
                        allowed = self._among(zone, np.concatenate(reached[step.start]) >> _WORTH_BITS)
                    found = found[allowed(found >> 2)]
                if len(found):
                    reached[step.end].append(((found >> 2) + (found & 3) + 1) << _WORTH_BITS | worth)
        return reached[end]

    def _among(self, zone: str, positions: Numbers) -> Callable[[Numbers], NDArray[np.bool_]]:
        """A test for these positions. A table of the whole zone takes longer to clear than a few to
        search.
        """
        if len(positions) < _WORTH_A_TABLE:
            ordered = np.sort(positions)
            return lambda found: ordered.take(ordered.searchsorted(found), mode="clip") == found
        table = np.zeros(self._ends[zone][-1], bool)
        table[positions] = True
        return table.take

    def _tally_marks(self, zone: str, found: list[Numbers]) -> Tally:
        marks = np.sort(np.concatenate(found))
        positions = marks >> _WORTH_BITS
        worths = marks & (1 << _WORTH_BITS) - 1
        worths[:-1][positions[:-1] == positions[1:]] = 0  # of matches that end together, the best counts
        ends = self._ends[zone]
        if len(marks) < len(ends):
            totals = np.bincount(ends.searchsorted(positions, "right"), worths).astype(np.int32)
        else:
            running = np.zeros(len(marks) + 1, np.uint32)
            worths.cumsum(out=running[1:])
            totals = np.diff(running[positions.searchsorted(ends)], prepend=np.uint32(0)).astype(np.int32)
        documents = np.flatnonzero(totals > 0)
        return documents, totals[documents]

    def _block(self, extent: Extent) -> Block:
        return read_block(self._files[POSTINGS].get(*extent[:2]))

    def _read(self, info: Any) -> Block:
        offset, (length,) = info.extent()  # Whoosh 2.7.4 leaves the length in struct's tuple
        return read_block(self._files[POSTINGS].get(offset, length))

    def _prefix_stretch(self, zone: str, prefix: str) -> tuple[int, int]:
        key = prefix.encode()
        term, info = next(self._terms.items_from(zone, key), (None, None))
        if term is None or term[0] != zone or not term[1].startswith(key):
            return 0, 0
        _, after = next(self._terms.items_from(zone, key + b"\xff"), (None, None))
        stop = self._read(after).stretch[0] if after else self._files[OCCURRENCES].size // 4
        return self._read(info).stretch[0], stop


_opened = lru_cache(maxsize=256)(Segment)


def open_segment(folder: Path, entry: SegmentEntry, *, afresh: bool = False) -> Segment:
    return (Segment if afresh else _opened)(folder / entry.name, entry.digest, entry.sizes)
