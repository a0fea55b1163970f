"""Recognises a list file by what it says of itself, whatever it is called."""

import gzip
import re
import zlib
from contextlib import suppress
from pathlib import Path

from longlist.formats.input.recognition import Clue, FormatMatch
from longlist.formats.list_file.content import MARKER
from longlist.formats.registry import ImportFormat

_DECLARATION = re.compile(rf'(?<!\\)"format"\s*:\s*"{MARKER}"')
# With a comment, a code fence or a conflict marker above it, it must still not pass for other JSON.
_OPENING = re.compile(r"(?:\s*+(?:#|//|```|<{7})[^\n]*+)*+\s*+\{")
_START_BYTES = 2**18


def match(head: str, *, has_suffix: bool) -> FormatMatch | None:
    """A damaged file matches by its suffix, so that it is refused and not read as a dump."""
    is_declared = _OPENING.match(head) and _DECLARATION.search(head)
    return FormatMatch(Clue.OPENING) if has_suffix or is_declared else None


def is_list_file(origin: Path | str | bytes) -> bool:
    """For a file, a pasted text or a file's content. It is quick, since an import asks it of every file."""
    if not isinstance(origin, Path):
        start = origin[:_START_BYTES]
        return bool(match(start if isinstance(start, str) else _ascii_in(start), has_suffix=False))
    with suppress(OSError, ValueError, EOFError, zlib.error):
        if origin.is_file():
            has_suffix = (
                origin.name.lower().removesuffix(".gz").endswith(ImportFormat.LIST_FILE.reader.suffixes)
            )
            return has_suffix or bool(match(_start_of(origin), has_suffix=False))
    return False


def _start_of(path: Path) -> str:
    with path.open("rb") as stream:
        is_packed = stream.read(2) == b"\x1f\x8b"
        stream.seek(0)
        return _ascii_in((gzip.GzipFile(fileobj=stream) if is_packed else stream).read(_START_BYTES))


def _ascii_in(start: bytes) -> str:
    # The declaration is ASCII, which is all that this leaves of UTF-16 and of a byte-order mark.
    return start.replace(b"\0", b"").decode("ascii", "ignore")
