"""Reads a file of the index page by page, checking each page before Whoosh sees it."""

import io
import os
import sys
import weakref
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from longlist.search.manifest import DamagedIndexError

PAGE = 4096


def page_checksums(path: Path) -> list[int]:
    with path.open("rb") as file:
        return [zlib.crc32(page) for page in iter(lambda: file.read(PAGE), b"")]


class CheckedFile(io.RawIOBase):
    """`get` is safe from any thread, and a writer can always delete the file."""

    def __init__(self, path: Path, size: int, checksums: Sequence[int]) -> None:
        self.size = size
        self.path = path
        self._checksums = checksums
        self._position = 0

    def pages(self, first: int, last: int) -> bytes:
        try:
            data = self._read(first * PAGE, (last - first + 1) * PAGE)
        except OSError as error:
            raise DamagedIndexError(f"{self.path.name} cannot be read: {error.strerror}") from error
        view = memoryview(data)
        for number, checksum in enumerate(self._checksums[first : last + 1]):
            if zlib.crc32(view[number * PAGE : (number + 1) * PAGE]) != checksum:
                raise DamagedIndexError(f"{self.path.name} is damaged")
        return data

    def _read(self, position: int, length: int) -> bytes:
        if sys.platform != "win32":
            kept = _kept_open(self)
            return os.pread(kept.descriptor, length, position)
        with io.FileIO(self.path) as file:  # Windows deletes no file that is open
            file.seek(position)
            return file.read(length)

    def get(self, position: int, length: int) -> bytes:
        first, start = divmod(position, PAGE)
        if start + length <= PAGE:
            return _page(self, first)[start : start + length]
        return self.pages(first, (position + length - 1) // PAGE)[start : start + length]

    def check(self) -> None:
        for first in range(0, len(self._checksums), 1024):
            self.pages(first, first + 1023)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.get(self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self.size)[whence]
        return self._position

    def tell(self) -> int:
        return self._position


class _Open:
    """Closed once neither the cache nor a reader holds it."""

    def __init__(self, file: CheckedFile) -> None:
        self.descriptor = os.open(file.path, os.O_RDONLY)
        weakref.finalize(self, os.close, self.descriptor)


_kept_open = lru_cache(maxsize=64)(_Open)  # opening a file costs more than reading a page of it


@lru_cache(maxsize=2048)
def _page(file: CheckedFile, number: int) -> bytes:
    return file.pages(number, number)
