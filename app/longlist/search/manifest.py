"""The list of an index's segments. Its digest is the token that the library keeps.

A manifest is stored under its token and holds the checksums of its segments, so the library vouches for every
byte that is read: an index that is stale, damaged or from elsewhere is never unpickled.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from longlist.text.stemming import stemmer_version

FORMAT = 2
"""Raise this to have indexes rebuilt, whenever the files, the analyser or the plain text of markup change."""

LOCK = "writer.lock"


class DamagedIndexError(Exception):
    """A file of the index is missing, or is not what was written."""


@dataclass(frozen=True, slots=True)
class SegmentEntry:
    name: str
    papers: int
    digest: str  # of the segment's contents file, which holds the checksums of the others
    sizes: tuple[tuple[str, int], ...]  # of its files, by extension
    deleted: tuple[int, ...] = ()  # document numbers

    @property
    def live(self) -> int:
        return self.papers - len(self.deleted)


Manifest = tuple[SegmentEntry, ...]


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def read_manifest(folder: Path, token: str) -> Manifest | None:
    """The segments that `token` stands for, or None unless they are all there."""
    if not token.isalnum():
        return None
    try:
        data = (folder / f"{token}.json").read_bytes()
        if digest_of(data) != token or (content := json.loads(data))["format"] != [FORMAT, stemmer_version()]:
            return None
        manifest = tuple(
            SegmentEntry(
                entry["name"],
                entry["papers"],
                entry["digest"],
                tuple(map(tuple, entry["sizes"])),
                tuple(entry["deleted"]),
            )
            for entry in content["segments"]
        )
        for entry in manifest:
            if any(
                os.stat(f"{folder}/{entry.name}{ending}").st_size != size  # noqa: PTH116 (a Path is slow)
                for ending, size in entry.sizes
            ):
                return None
    except OSError:
        return None
    return manifest


def write_manifest(folder: Path, manifest: Manifest) -> str:
    """Returns a fresh token. Nothing reads the file until the library holds that token."""
    content = {
        "format": [FORMAT, stemmer_version()],
        "nonce": os.urandom(16).hex(),
        "segments": [asdict(e) for e in manifest],
    }
    data = json.dumps(content).encode()
    token = digest_of(data)
    (folder / f"{token}.json").write_bytes(data)
    return token


def discard_manifest(folder: Path, token: str) -> None:
    """Makes every process see that the index has to be built again."""
    if token.isalnum():
        with suppress(OSError):
            (folder / f"{token}.json").unlink()


def sweep(folder: Path, token: str, manifest: Manifest) -> None:
    """Deletes what is no longer listed. What Windows will not let go of is left for the next time."""
    kept = {token, *(entry.name for entry in manifest)}
    for path in folder.iterdir():
        if path.stem not in kept and path.name != LOCK:
            with suppress(OSError):
                path.unlink()
