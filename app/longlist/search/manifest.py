"""The list of an index's files, with their checksums. Its digest is the token that the library keeps.

Whoosh unpickles its files and never syncs them to disk. So the library vouches for every byte that is read,
and an index that is stale, damaged or from elsewhere is never opened.
"""

import hashlib
import json
import os
import shutil
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from longlist.text.stemming import stemmer_version

FORMAT = 4
"""Raise this to have indexes rebuilt, when the schema, the analyser or the plain text of markup changes."""

LOCK = "writer.lock"


class DamagedIndexError(Exception):
    """A file of the index is missing, or is not what was written."""


DAMAGE = (DamagedIndexError, FileNotFoundError)
"""What reading an index raises. Whoosh raises the second if the cache is cleared after the files' check."""


class IndexFile(NamedTuple):
    name: str
    size: int
    checksum: int
    modified: int = 0  # as last seen, so that a file that changes while Longlist runs is checked again


Manifest = tuple[IndexFile, ...]


def _token_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def describe(path: Path) -> IndexFile:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
        return IndexFile(path.name, file.tell(), checksum)


def check(folder: Path, file: IndexFile) -> None:
    try:
        checksum = describe(folder / file.name).checksum
    except OSError as error:
        raise DamagedIndexError(f"{file.name} cannot be read: {error.strerror}") from error
    if checksum != file.checksum:
        raise DamagedIndexError(f"{file.name} is damaged")


check_once = lru_cache(maxsize=4096)(check)


def read_manifest(folder: Path, token: str) -> Manifest | None:
    """The files that `token` stands for, or None unless they are all there."""
    if not token.isalnum():
        return None
    try:
        data = (folder / f"{token}.json").read_bytes()
        if _token_of(data) != token or (content := json.loads(data))["format"] != [FORMAT, stemmer_version()]:
            return None
        files = []
        for name, size, checksum in content["files"]:
            status = os.stat(f"{folder}/{name}")  # noqa: PTH116 (this runs at every keystroke; a Path is slow)
            if status.st_size != size:
                return None
            files.append(IndexFile(name, size, checksum, status.st_mtime_ns))
    except OSError:
        return None
    return tuple(files)


def write_manifest(folder: Path, manifest: Manifest) -> str:
    """Returns a fresh token. Nothing reads the file until the library holds that token."""
    content = {
        "format": [FORMAT, stemmer_version()],
        "nonce": os.urandom(16).hex(),
        "files": [(file.name, file.size, file.checksum) for file in manifest],
    }
    data = json.dumps(content).encode()
    token = _token_of(data)
    (folder / f"{token}.json").write_bytes(data)
    return token


def discard_manifest(folder: Path, token: str) -> None:
    """Makes every process see that the index has to be built again."""
    if token.isalnum():
        with suppress(OSError):
            (folder / f"{token}.json").unlink()


def sweep(folder: Path, token: str, manifest: Manifest) -> None:
    """Deletes what is not listed. A file that is still open on Windows is left for the next time."""
    kept = {LOCK, f"{token}.json", *(file.name for file in manifest)}
    for path in folder.iterdir():
        with suppress(OSError):
            if path.is_dir():
                shutil.rmtree(path)  # the temporary folder of a writer that was killed
            elif path.name not in kept:
                path.unlink()
