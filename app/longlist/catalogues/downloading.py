"""Fetches an edition's catalogue from the first service that has a whole and usable one."""

import gzip
import hashlib
import re
import tempfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from longlist.catalogues import client
from longlist.catalogues.cache import Catalogue, CatalogueLabel
from longlist.catalogues.client import MEGABYTE, OfflineError, ServiceError
from longlist.catalogues.services import Addresses, Location, Service, host_of
from longlist.model.errors import LonglistError, NotFoundError, SystemFaultError
from longlist.model.identification import Edition
from longlist.model.progress import Progress
from longlist.model.record import Problem, Record

Reader = Callable[[Path], Iterable[Record | Problem]]

# The largest known files have 4 and 211 MB.
_SIZE_LIMITS = {Service.ANTHOLOGY: 100 * MEGABYTE, Service.COPILOT: 1000 * MEGABYTE}
UNPACKED_LIMIT = 1000 * MEGABYTE
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})\s+size (\d{1,15})\s*")


def download_catalogue(
    edition: Edition,
    addresses: Addresses,
    read: Reader,
    services: Sequence[Service],
    progress: Progress,
) -> Catalogue:
    """The catalogue, or else an error that says what each service answered and what the user can do."""
    failures: dict[Service, LonglistError] = {}
    unreachable: dict[str, OfflineError] = {}  # by scheme and host, so that each times out only once
    for service in services:
        for location in addresses.locations(service, edition):
            origin = "/".join(location.url.split("/")[:3])
            if origin in unreachable:
                failures.setdefault(service, unreachable[origin])
                continue
            try:
                return _fetch(service, location, edition, read, progress)
            except (NotFoundError, ServiceError, OfflineError) as error:
                # The error may be about the host of the large files instead, which says nothing of this one.
                if isinstance(error, OfflineError) and host_of(location.url) in str(error):
                    unreachable[origin] = error
                # The first real fault is the one worth reporting.
                if service not in failures or isinstance(failures[service], NotFoundError):
                    failures[service] = error
                if isinstance(error, client.LimitedError):
                    break
    raise _failure(edition, addresses, failures)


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


def _fetch(
    service: Service, location: Location, edition: Edition, read: Reader, progress: Progress
) -> Catalogue:
    stage, limit = f"Downloading {edition} from {service.label}", _SIZE_LIMITS[service]
    try:
        with tempfile.TemporaryDirectory(prefix="longlist-") as folder:
            path = Path(folder) / location.url.rpartition("/")[2]
            client.download(location.url, path, limit=limit, stage=stage, progress=progress)
            if location.lfs_url and (pointer := _LFS_POINTER.fullmatch(_start_of(path))):
                _follow_lfs_pointer(pointer, location.lfs_url, path, limit, stage, progress)
            _require_complete_json(path, progress)
            records, _ = titled_records(read(path))
    except OSError as error:
        raise SystemFaultError(f"The download could not be stored: {error.strerror or error}.") from error
    if not records:
        raise ServiceError("Its file lists no papers.")
    if not any(record.abstract for record in records):
        raise ServiceError("Its file has no abstracts.")
    label = CatalogueLabel(service.label, (edition,), today(), len(records), downloaded=True)
    return Catalogue(label, records)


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


def _require_complete_json(path: Path, progress: Progress) -> None:
    """Refuses a cut-off file. Its reader would keep the records before the cut, and those would be cached."""
    import ijson

    start = _start_of(path)
    if client.is_web_page(start):
        raise ServiceError("It sent a web page instead of the file; the network may want you to sign in.")
    size = 0
    # No key is a NUL, so the parser checks the syntax and builds nothing.
    parser = ijson.items_coro(ijson.sendable_list(), "\0")
    try:
        with gzip.open(path) if start.startswith(b"\x1f\x8b") else path.open("rb") as stream:
            while chunk := stream.read(MEGABYTE):
                size += len(chunk)
                if size > UNPACKED_LIMIT:
                    raise ServiceError(f"Its file unpacks to more than {UNPACKED_LIMIT / MEGABYTE:g} MB.")
                progress("Checking the download", 0, 0)
                parser.send(chunk)
        parser.close()
    except (EOFError, zlib.error, gzip.BadGzipFile, ijson.JSONError, UnicodeError) as error:
        raise ServiceError("Its file is cut off or damaged.") from error


def _failure(edition: Edition, addresses: Addresses, failures: dict[Service, LonglistError]) -> LonglistError:
    """One error that sums up why no service gave the catalogue."""
    faults = {service: error for service, error in failures.items() if not isinstance(error, NotFoundError)}
    if not faults:
        asked = " or ".join(service.label for service in failures)
        return NotFoundError(
            f"There is no catalogue of {edition} at {asked}. Pick another edition, or a catalogue file."
        )
    address = addresses.locations(next(iter(faults)), edition)[0].url
    advice = f"You can save {address} with a browser and choose it as the catalogue file."
    failed = f"The catalogue of {edition} could not be downloaded."
    if all(isinstance(error, OfflineError) for error in faults.values()):
        return OfflineError(f"{failed} {next(iter(faults.values()))} {advice}")
    answers = " ".join(
        f"{service.label}: {error if service in faults else 'It does not have this edition.'}"
        for service, error in failures.items()
    )
    return ServiceError(f"{failed} {answers} {advice}")
