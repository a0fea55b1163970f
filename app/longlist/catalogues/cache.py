"""Keeps catalogues on disk, outside the library.

A file is two gzipped lines of JSON: the label, which can be read alone, and then the records. A file of
ML Anthology is kept as it came, after the label, since reading all its records takes five times as long as
searching its titles.
"""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from longlist.model.citation import Citation
from longlist.model.citation_json import from_plain_values, to_plain_values
from longlist.model.errors import InputError
from longlist.model.identification import Edition
from longlist.model.lazy_records import LazyRecords
from longlist.model.progress import Progress
from longlist.model.record import Record
from longlist.system.files import replacing
from longlist.text import format_1

LazyReader = Callable[[bytes], LazyRecords | None]

_FORMAT = 2
_AS_IT_CAME = "as it came"  # stands in the place of the format
_GZIP = 16 + zlib.MAX_WBITS
_SUFFIX = ".catalogue.gz"
_YEARS = ".years"
_DAMAGE_ERRORS = (gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError, KeyError, AttributeError)


@dataclass(frozen=True, slots=True)
class CatalogueLabel:
    """What a catalogue is, without its records."""

    source: str  # "ML Anthology", or the name of the file that the user chose
    editions: tuple[Edition, ...]
    fetched: str  # ISO 8601 date
    count: int
    downloaded: bool = False  # as opposed to read from a file

    def __str__(self) -> str:
        return f"{self.source}, {self.editions[0]}" if self.downloaded else self.source

    def covers(self, edition: Edition) -> bool:
        return any(edition.is_same(one) for one in self.editions)


@dataclass(frozen=True, slots=True)
class Catalogue:
    label: CatalogueLabel
    records: Sequence[Record]

    @property
    def abstract_count(self) -> int:
        if isinstance(self.records, LazyRecords):
            return self.records.abstract_count
        return sum(bool(record.abstract.strip()) for record in self.records)

    @property
    def lacks_abstracts(self) -> bool:
        """Whether most of its papers have none."""
        return self.abstract_count * 2 < len(self.records)


class CatalogueCache:
    """Downloaded catalogues in one folder, and those read from files in another.

    A damaged file is deleted. That, and any file that cannot be read or saved, is reported in `notices`.
    """

    def __init__(self, downloads: Path, files: Path, read_lazily: LazyReader, progress: Progress) -> None:
        self._downloads, self._files, self._progress = downloads, files, progress
        self._read_lazily = read_lazily
        self.notices: list[str] = []

    def labels(self, *, mend: bool = True) -> list[CatalogueLabel]:
        """What is saved. Without `mend` a damaged file is skipped, and left for a caller that reports it."""
        return self._labels_in(self._downloads, mend=mend) + self._labels_in(self._files, mend=mend)

    def covering(self, edition: Edition, *, mend: bool = True) -> list[CatalogueLabel]:
        return [label for label in self.labels(mend=mend) if label.covers(edition)]

    def load(self, labels: Sequence[CatalogueLabel]) -> list[Catalogue]:
        """Those of the catalogues that can still be read."""
        loaded = []
        for done, label in enumerate(labels):
            self._progress("Reading saved catalogues", done, len(labels))
            path = self._path(label)
            with self._reading(path, str(label)):
                loaded.append(self._unpack(path.read_bytes()))
        return loaded

    def save(self, catalogue: Catalogue) -> None:
        """Replaces the file in one step, so that a reader sees the old catalogue or the new."""
        path = self._path(catalogue.label)
        try:
            with replacing(path) as draft:
                draft.write_bytes(_packed(catalogue))
        except OSError as error:
            cause = error.strerror or error
            self.notices.append(f"The catalogue could not be saved in {path.parent}: {cause}.")

    def note_file(self, venue: str, labels: Sequence[CatalogueLabel]) -> None:
        """Remembers which catalogues came in the venue's file of many years."""
        with suppress(OSError), replacing(self._downloads / f"{venue}{_YEARS}") as draft:
            draft.write_text("\n".join(self._path(label).name for label in labels), encoding="utf-8")

    def venues_with_whole_file(self) -> list[str]:
        """Those of `note_file` whose catalogues are all still saved."""
        whole = []
        for path in self._downloads.glob(f"*{_YEARS}"):
            with suppress(OSError, ValueError):
                if all((self._downloads / name).exists() for name in path.read_text("utf-8").split()):
                    whole.append(path.stem)
        return whole

    def forget(self, label: CatalogueLabel) -> None:
        try:
            self._path(label).unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{label} could not be removed: {error.strerror or error}.") from error

    def _unpack(self, content: bytes) -> Catalogue:
        # gzip checks the length and a checksum, so a cut or altered file cannot pass.
        first = zlib.decompressobj(_GZIP)
        head, body = first.decompress(content).split(b"\n", 1)
        saved = json.loads(head)
        if not first.eof:
            raise EOFError
        if saved[0] != _AS_IT_CAME:
            records = [_record_from_json(one, version=saved[0]) for one in json.loads(body)]
            return Catalogue(_label_from_json(saved), records)
        if lazy := self._read_lazily(first.unused_data):
            return Catalogue(_label_from_json(saved), lazy)
        raise ValueError

    def _labels_in(self, folder: Path, *, mend: bool = True) -> list[CatalogueLabel]:
        labels = []
        for path in sorted(folder.glob(f"*{_SUFFIX}")):
            name = path.name.removesuffix(_SUFFIX).rpartition("-")[0]
            with self._reading(path, name, mend=mend), gzip.open(path) as stream:
                labels.append(_label_from_json(json.loads(stream.readline(1_000_000))))
        return labels

    def _path(self, label: CatalogueLabel) -> Path:
        name = re.sub(r"[^a-z0-9]+", "-", str(label).lower())[:60].strip("-")
        # Two files of one name, for different editions, are two catalogues.
        key = json.dumps([label.source, label.downloaded, [astuple(one) for one in label.editions]])
        folder = self._downloads if label.downloaded else self._files
        return folder / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:8]}{_SUFFIX}"

    @contextmanager
    def _reading(self, path: Path, name: str, *, mend: bool = True) -> Iterator[None]:
        """Turns a failure to read the file into a notice."""
        try:
            yield
        except _DAMAGE_ERRORS:
            if mend:
                self.notices.append(f"The saved catalogue “{name}” was damaged and has been removed.")
                with suppress(OSError):
                    path.unlink()
        except OSError as error:
            notice = f"The saved catalogue “{name}” could not be read: {error.strerror or error}."
            if not isinstance(error, FileNotFoundError) and notice not in self.notices:
                self.notices.append(notice)


def _packed(catalogue: Catalogue) -> bytes:
    label, records = astuple(catalogue.label), catalogue.records
    if isinstance(records, LazyRecords):
        return gzip.compress(f"{json.dumps([_AS_IT_CAME, *label])}\n".encode()) + records.file
    body = json.dumps([_record_to_json(record) for record in records], separators=(",", ":"))
    return gzip.compress(f"{json.dumps([_FORMAT, *label])}\n{body}".encode(), compresslevel=1)


def _label_from_json(head: list[Any]) -> CatalogueLabel:
    version, source, editions, fetched, count, downloaded = head
    if version not in (1, _FORMAT, _AS_IT_CAME):
        raise ValueError(version)
    return CatalogueLabel(source, tuple(Edition(*one) for one in editions), fetched, count, downloaded)


def _record_to_json(record: Record) -> dict[str, Any]:
    return to_plain_values(vars(record.citation)) | {"abstract": record.abstract}


def _record_from_json(row: dict[str, Any], version: int) -> Record:
    abstract = row.pop("abstract")
    return Record(
        format_1.citation_from(row) if version == 1 else Citation(**from_plain_values(row)), abstract
    )
