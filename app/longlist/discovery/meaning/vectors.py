"""The papers' vectors on disk: a file that is only appended to, so stopping at any moment loses nothing."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longlist.discovery.arrays import Floats, Ids, Rows, find_in
from longlist.model.errors import SystemFaultError
from longlist.system import locks
from longlist.system.files import replacing

_MAGIC = b"longlist vectors 1\n"
_HEADER_SIZE = len(_MAGIC) + 8  # the number of dimensions follows, twice so that damage to it shows
_BATCH = 2048  # rows converted to floats at a time, to save memory


def _record_type(dimensions: int) -> np.dtype[np.void]:
    # A byte for each dimension changes a cosine by about 0.001 and keeps 100,000 papers in 40 MB.
    return np.dtype(
        [
            ("paper", "<i8"),
            ("stamp", "<i8"),
            ("scale", "<f4"),
            ("vector", "i1", (dimensions,)),
            ("crc", "<u4"),
        ]
    )


def _header(dimensions: int) -> bytes:
    return _MAGIC + dimensions.to_bytes(4, "little") * 2


def _checksums(records: NDArray[np.void]) -> NDArray[np.uint32]:
    """The CRC of each record's bytes, without the last four, which are for the CRC itself."""
    data, size = records.view(np.uint8).data, records.itemsize
    sums = (zlib.crc32(data[start : start + size - 4]) for start in range(0, len(data), size))
    return np.fromiter(sums, np.uint32, len(records))


@dataclass(frozen=True, slots=True, eq=False)
class Vectors:
    """The newest valid vector of each paper, by ascending id."""

    papers: Ids
    stamps: Ids  # of the text that each was made from
    scales: Floats  # what brings each row to length 1
    quantised: NDArray[np.int8]

    def find(self, papers: ArrayLike, stamps: ArrayLike) -> Rows:
        """The row of each paper, or -1 where it has no vector of its present text."""
        rows = find_in(self.papers, papers)
        if not len(self.papers):
            return rows
        return np.where(self.stamps[rows] == stamps, rows, -1)

    def matrix(self, rows: Rows) -> Floats:
        """The vectors in these rows, of length 1; zeros for -1."""
        matrix = np.zeros((len(rows), self.quantised.shape[1]), dtype=np.float32)
        present = rows[rows >= 0]
        matrix[rows >= 0] = self.quantised[present] * self.scales[present, None]
        return matrix

    def cosines(self, vector: Floats) -> Floats:
        """Every row's product with a vector, which is their cosine if that has length 1."""
        cosines = np.empty(len(self.papers), dtype=np.float32)
        for start in range(0, len(cosines), _BATCH):
            batch = slice(start, start + _BATCH)
            cosines[batch] = self.quantised[batch].astype(np.float32) @ vector
        return cosines * self.scales


class VectorFile:
    """Each record carries a checksum. A damaged one counts as absent, so its paper is embedded again."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Vectors:
        records = self._valid_records()
        return Vectors(*(records[field].copy() for field in ("paper", "stamp", "scale", "vector")))

    def append(self, papers: Sequence[int], stamps: Sequence[int], vectors: Floats) -> None:
        records = np.zeros(len(papers), _record_type(vectors.shape[1]))
        records["paper"], records["stamp"] = papers, stamps
        peaks = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
        rounded = np.rint(vectors / peaks * 127)
        records["vector"] = rounded
        records["scale"] = 1 / np.maximum(np.linalg.norm(rounded, axis=1), 1)
        records["crc"] = _checksums(records)
        header = _header(vectors.shape[1])
        with self._locked(), self.path.open("a+b") as file:
            size = file.tell()
            file.seek(0)
            if file.read(_HEADER_SIZE) != header:
                file.truncate(0)
                file.write(header)
            elif torn := (size - _HEADER_SIZE) % records.itemsize:  # a write was cut short
                file.truncate(size - torn)
            file.write(records.tobytes())

    def compact(self) -> None:
        """Drops superseded and damaged records, once they are a quarter of the file."""
        if not self.path.exists():
            return
        with self._locked():
            records = self._valid_records()
            if len(records) and records.nbytes < 0.75 * (self.path.stat().st_size - _HEADER_SIZE):
                with replacing(self.path) as fresh:
                    fresh.write_bytes(_header(records["vector"].shape[1]) + records.tobytes())

    def _valid_records(self) -> NDArray[np.void]:
        try:
            data = self.path.read_bytes()
        except OSError:
            data = b""
        dimensions = int.from_bytes(data[len(_MAGIC) : len(_MAGIC) + 4], "little")
        if not 0 < dimensions < 2**16 or not data.startswith(_header(dimensions)):
            return np.zeros(0, _record_type(1))
        record = _record_type(dimensions)
        records = np.frombuffer(data, record, (len(data) - _HEADER_SIZE) // record.itemsize, _HEADER_SIZE)
        # Reversed, because np.unique picks the first of each paper and the newest is wanted.
        valid = np.flatnonzero(records["crc"] == _checksums(records))[::-1]
        _, newest = np.unique(records["paper"][valid], return_index=True)
        return records[valid[newest]]

    @contextmanager
    def _locked(self) -> Iterator[None]:
        folder = self.path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with locks.locked(self.path.with_suffix(".lock")):
                yield
        except OSError as error:
            message = f"The data for search by meaning cannot be saved in {folder}: {error.strerror}."
            raise SystemFaultError(message) from error
