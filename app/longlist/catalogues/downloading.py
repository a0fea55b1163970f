"""Fetches an edition's catalogue from the first service that has a whole and usable one."""

import gzip
import hashlib
import re
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from longlist.catalogues import client
from longlist.catalogues.cache import Catalogue, CatalogueLabel, LazyReader
from longlist.catalogues.client import MEGABYTE, OfflineError, ServiceError
from longlist.catalogues.services import Addresses, Holds, Location, Service, host_of
from longlist.model.errors import LonglistError, NotFoundError, SystemFaultError
from longlist.model.identification import Edition
from longlist.model.progress import Progress
from longlist.model.record import Problem, Record
from longlist.text.venues import workshops_of

Reader = Callable[[Path, Edition | None], Iterable[Record | Problem]]

# The largest known files have 4 and 211 MB.
_SIZE_LIMITS = {
    Service.ANTHOLOGY: 100 * MEGABYTE,
    Service.ACL: 100 * MEGABYTE,
    Service.COPILOT: 1000 * MEGABYTE,
}
UNPACKED_LIMIT = 1000 * MEGABYTE
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})\s+size (\d{1,15})\s*")
_ENDINGS = {".xml": rb"</collection\s*>", ".jsonl.gz": rb"\}\s*\Z"}
_CUT_OFF = "Its file is cut off or damaged."


class _NotInFileError(NotFoundError):
    """A file of several editions lacks the one that is wanted. The message may say which it has."""


@dataclass(frozen=True, slots=True)
class Downloader:
    addresses: Addresses
    read: Reader
    read_lazily: LazyReader
    keep: Callable[[Edition, list[Catalogue]], object]  # is given all the years that came in one file
    progress: Progress

    def download(self, edition: Edition, services: Sequence[Service]) -> tuple[Catalogue, list[Problem]]:
        """The catalogue and the problems of its file. One that lacks abstracts is the last resort.

        Raises an error that says what each service answered and what the user can do.
        """
        failures: dict[Service, LonglistError] = {}
        unreachable: dict[str, OfflineError] = {}  # by scheme and host, so that each times out only once
        found = []
        for service in services:
            try:
                found.append(self._ask(service, edition, unreachable))
            except (NotFoundError, ServiceError, OfflineError) as error:
                failures[service] = error
            else:
                if not found[-1][0].lacks_abstracts:
                    return found[-1]
        if found:
            return max(found, key=lambda one: one[0].abstract_count)
        raise _failure(edition, self.addresses, failures)

    def _ask(
        self, service: Service, edition: Edition, unreachable: dict[str, OfflineError]
    ) -> tuple[Catalogue, list[Problem]]:
        errors: list[LonglistError] = []
        for location in self.addresses.locations(service, edition):
            origin = "/".join(location.url.split("/")[:3])
            if origin in unreachable:
                errors.append(unreachable[origin])
                continue
            try:
                return self._fetch(service, location, edition)
            except (NotFoundError, ServiceError, OfflineError) as error:
                # The error may be about the host of the large files instead, which says nothing of this one.
                if isinstance(error, OfflineError) and host_of(location.url) in str(error):
                    unreachable[origin] = error
                errors.append(error)
                if isinstance(error, client.LimitedError | _NotInFileError):
                    break
        # The first real fault is the one worth reporting.
        raise next((error for error in errors if not isinstance(error, NotFoundError)), errors[-1])

    def _fetch(
        self, service: Service, location: Location, edition: Edition
    ) -> tuple[Catalogue, list[Problem]]:
        stage, limit = f"Downloading {edition} from {service.label}", _SIZE_LIMITS[service]
        try:
            with tempfile.TemporaryDirectory(prefix="longlist-") as folder:
                path = Path(folder) / location.url.rpartition("/")[2]
                client.download(location.url, path, limit=limit, stage=stage, progress=self.progress)
                if location.lfs_url and (pointer := _LFS_POINTER.fullmatch(_start_of(path))):
                    _follow_lfs_pointer(pointer, location.lfs_url, path, limit, stage, self.progress)
                is_one_of_anthology = service is Service.ANTHOLOGY and location.holds is Holds.ONE_EDITION
                if is_one_of_anthology and (lazy := self.read_lazily(path.read_bytes())):
                    return _catalogue(service, edition, lazy), []
                _require_complete(path, self.progress)
                # In a file of several editions, a paper that names none may belong to any.
                named = edition if location.holds is Holds.ONE_EDITION else None
                records, problems = titled_records(self.read(path, named))
        except OSError as error:
            raise SystemFaultError(f"The download could not be stored: {error.strerror or error}.") from error
        if not records:
            raise ServiceError("Its file lists no papers.")
        if location.holds is Holds.MANY_YEARS:
            records = self._split_years(service, edition, records)
        elif location.holds is Holds.MANY_VENUES:
            records = [one for one in records if one.citation.venue.casefold() == edition.venue.casefold()]
            if not records:
                raise _NotInFileError("")
        return _catalogue(service, edition, records), problems

    def _split_years(self, service: Service, edition: Edition, records: list[Record]) -> list[Record]:
        """The edition's own records. The other years are kept, so that the file is downloaded once."""
        by_year = defaultdict(list)
        for record in records:
            venue, year = record.citation.venue, record.citation.year
            if year and (venue == edition.venue or venue != workshops_of(edition.venue)):
                by_year[year].append(record)
        years = [_catalogue(service, Edition(edition.venue, year), own) for year, own in by_year.items()]
        self.keep(edition, years)
        if edition.year not in by_year:
            raise _NotInFileError(
                f"{service.label} has {edition.venue} {_spans(by_year)}." if by_year else ""
            )
        return by_year[edition.year]


def titled_records(found: Iterable[Record | Problem]) -> tuple[list[Record], list[Problem]]:
    """The titled records without anything personal to their file's owner, and the problems."""
    records, problems = [], []
    for one in found:
        if isinstance(one, Problem):
            problems.append(one)
        elif one.citation.title:
            records.append(Record(one.citation, one.abstract))
    return records, problems


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def _catalogue(service: Service, edition: Edition, records: Sequence[Record]) -> Catalogue:
    return Catalogue(
        CatalogueLabel(service.label, (edition,), today(), len(records), downloaded=True), records
    )


def _spans(years: Iterable[int]) -> str:
    """The years written short: 2016, 2022–2025."""
    runs = (
        [year for _, year in run] for _, run in groupby(enumerate(sorted(years)), lambda one: one[1] - one[0])
    )
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _follow_lfs_pointer(
    pointer: re.Match[bytes], url: str, path: Path, limit: int, stage: str, progress: Progress
) -> None:
    """Replaces a Git LFS pointer file with the content that it stands for."""
    digest, size = pointer[1].decode(), int(pointer[2])
    if size > limit:
        raise ServiceError(f"Its file has {size / MEGABYTE:,.0f} MB; the limit is {limit / MEGABYTE:g} MB.")
    try:
        client.download(url, path, limit=limit, stage=stage, progress=progress)
    except NotFoundError as error:
        raise ServiceError(f"It lists the file, but {host_of(url)} does not have it.") from error
    if path.stat().st_size != size:
        raise ServiceError(f"The download has {path.stat().st_size:,} bytes instead of {size:,}.")
    with path.open("rb") as stream:
        if hashlib.file_digest(stream, "sha256").hexdigest() != digest:
            raise ServiceError("The download does not match its checksum.")


def _start_of(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(1024)


def _require_complete(path: Path, progress: Progress) -> None:
    """Refuses a cut-off file. Its reader would keep the records before the cut, and those would be cached."""
    import ijson

    start = _start_of(path)
    if client.is_web_page(start):
        raise ServiceError("It sent a web page instead of the file; the network may want you to sign in.")
    # The readers of XML and JSON Lines skip a broken record and say so, so there only the end is checked.
    ending = next((end for suffix, end in _ENDINGS.items() if path.name.endswith(suffix)), None)
    size, tail = 0, b""
    # No key is a NUL, so the parser checks the syntax and builds nothing.
    parser = None if ending else ijson.items_coro(ijson.sendable_list(), "\0")
    try:
        with gzip.open(path) if start.startswith(b"\x1f\x8b") else path.open("rb") as stream:
            while chunk := stream.read(MEGABYTE):
                size, tail = size + len(chunk), (tail + chunk)[-1024:]
                if size > UNPACKED_LIMIT:
                    raise ServiceError(f"Its file unpacks to more than {UNPACKED_LIMIT / MEGABYTE:g} MB.")
                progress("Checking the download", 0, 0)
                if parser:
                    parser.send(chunk)
        if parser:
            parser.close()
    except (EOFError, zlib.error, gzip.BadGzipFile, ijson.JSONError, UnicodeError) as error:
        raise ServiceError(_CUT_OFF) from error
    if ending and not re.search(ending, tail):
        raise ServiceError(_CUT_OFF)


def _failure(edition: Edition, addresses: Addresses, failures: dict[Service, LonglistError]) -> LonglistError:
    """One error that sums up why no service gave the catalogue."""
    faults = {service: error for service, error in failures.items() if not isinstance(error, NotFoundError)}
    others = "".join(f" {one}" for one in failures.values() if isinstance(one, _NotInFileError)).rstrip()
    if not faults:
        asked = " or ".join(service.label for service in failures)
        return NotFoundError(
            f"There is no catalogue of {edition} at {asked}.{others} Pick another edition, or use a file."
        )
    locations = addresses.locations(next(iter(faults)), edition)
    address = next((one for one in locations if one.holds is Holds.MANY_YEARS), locations[0]).url
    advice = f"You can save {address} with a browser, and import it or choose it as the catalogue file."
    failed = f"The catalogue of {edition} could not be downloaded."
    if all(isinstance(error, OfflineError) for error in failures.values()):
        return OfflineError(f"{failed} {next(iter(faults.values()))} {advice}")
    answers = " ".join(
        f"{service.label}: {error if service in faults else 'It does not have this edition.'}"
        for service, error in failures.items()
    )
    is_offline = all(isinstance(error, OfflineError) for error in faults.values())
    return (OfflineError if is_offline else ServiceError)(f"{failed} {answers}{others} {advice}")
