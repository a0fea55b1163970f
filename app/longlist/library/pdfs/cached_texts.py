"""The text of each PDF, read once and kept in the cache folder for snippets and for rebuilding the index."""

import json
import logging
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from longlist.library import Library
from longlist.model.pdf import PdfError
from longlist.model.query_texts import PdfText
from longlist.pdf.reader import PdfReader
from longlist.system.files import is_on_other_share

MISSING = 0
"""The stamp of a file that is not there."""

MOST_CHARACTERS = 10_000_000
"""Of one file, which is about 3,000 pages. A writer of the index holds a file's words in memory."""

_FORMAT = 1  # raise this to have all files read again
_PAGES_AT_ONCE = 25
_NAME = re.compile(r"(\d+)-(\d+)")
_log = logging.getLogger(__name__)


def folder_of(library: Library) -> Path:
    return library.cache_folder / "pdf-texts"


def stamp_of(library: Library, path: Path) -> int:
    """Changes when the file does. One on another network share counts as missing."""
    if is_on_other_share(path, library.path.parent):
        return MISSING
    try:
        status = path.stat()
    except (OSError, ValueError):
        return MISSING
    state = _FORMAT, status.st_size, status.st_mtime_ns, os.access(path, os.R_OK)
    return zlib.crc32(repr(state).encode()) or MISSING + 1


def stamps(folder: Path) -> dict[int, int]:
    """Of the texts that are kept, by the key of each file."""
    try:
        names = [_NAME.fullmatch(path.name) for path in folder.iterdir()]
    except OSError:
        return {}
    return {int(name[1]): int(name[2]) for name in names if name}


def extract(reader: PdfReader, path: Path, key: int, stamp: int) -> PdfText:
    """As much as can be read, which of a bad file is nothing."""
    pages: list[str] = []
    labels: tuple[str, ...] = ()
    room = MOST_CHARACTERS
    try:
        labels = reader.shape(path).labels if stamp != MISSING else ()
        while len(pages) < len(labels) and room > 0:
            texts = reader.texts(path, range(len(labels))[len(pages) : len(pages) + _PAGES_AT_ONCE])
            pages += texts
            room -= sum(map(len, texts))
    except PdfError as error:
        _log.info("Only %d pages of %s can be searched. %s", len(pages), path, error)
    return PdfText(key, stamp, tuple(pages), labels)


def is_whole(text: PdfText) -> bool:
    """False if reading stopped before the last page."""
    return 0 < len(text.pages) == len(text.labels)


def save(folder: Path, text: PdfText) -> None:
    """A file that is cut off by a crash fails its checksum, and `load` then drops it."""
    folder.mkdir(parents=True, exist_ok=True)
    content = json.dumps([text.pages, text.labels]).encode()
    (folder / f"{text.id}-{text.stamp}").write_bytes(zlib.compress(content, 1))


def load(folder: Path, key: int, stamp: int) -> PdfText | None:
    path = folder / f"{key}-{stamp}"
    try:
        pages, labels = json.loads(zlib.decompress(path.read_bytes()))
    except OSError:
        return None
    except (zlib.error, ValueError):
        discard(folder, key, stamp)
        return None
    return PdfText(key, stamp, tuple(pages), tuple(labels))


def discard(folder: Path, key: int, stamp: int) -> None:
    with suppress(OSError):
        (folder / f"{key}-{stamp}").unlink()


def sweep(folder: Path, kept: dict[int, int]) -> None:
    """Deletes all but the texts with these keys and stamps."""
    names = {f"{key}-{stamp}" for key, stamp in kept.items()}
    with suppress(OSError):
        for path in folder.iterdir():
            if path.name not in names:
                path.unlink()
