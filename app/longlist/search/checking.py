"""Reads a whole index, to find damage that no search has run into yet."""

from pathlib import Path

from longlist.search.manifest import DamagedIndexError, Manifest
from longlist.search.segment import open_segment


def indexed_checksums(folder: Path, manifest: Manifest) -> dict[int, int]:
    """For each paper in the index, the checksum of the text that was indexed."""
    found: dict[int, int] = {}
    for entry in manifest:
        segment = open_segment(folder, entry, afresh=True)
        segment.check()
        deleted = set(entry.deleted)
        for number, row in enumerate(zip(segment.ids.tolist(), segment.text_checksums.tolist(), strict=True)):
            if number not in deleted:
                found[row[0]] = row[1]
    if len(found) != sum(entry.live for entry in manifest):
        raise DamagedIndexError("a paper is in it twice")
    return found
