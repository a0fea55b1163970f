"""A file as a stream of text: decompressed, decoded, with plain line ends, and within the limits."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from longlist.formats.input import encodings, limits, unsupported
from longlist.model.errors import InputError
from longlist.model.progress import Progress, silently
from longlist.model.record import Outline, Problem

_BLOCK_BYTES = 2**18
_SAMPLE_BYTES = 2**22  # the encoding is detected from this much of the file
_CODE_FENCE = re.compile(r"^```[\w-]*$", re.MULTILINE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # left by saving a terminal's output
_PADDING = "\x00\ufeff\x1a"  # with the byte-order marks of files joined together, and DOS's end-of-file mark
_ENCODING_ADVICE = (
    "If the text looks wrong, choose the encoding in the import preview or with --encoding, "
    "or save the file as UTF-8."
)

# A file may hold U+FFFD itself, so a byte that cannot be decoded is first marked with a character that no
# text holds: half of a surrogate pair.
_STRAY_BYTE = "\udcff"
_MARK_STRAY_BYTES = "longlist.mark_stray_bytes"
codecs.register_error(_MARK_STRAY_BYTES, lambda error: (_STRAY_BYTE, error.end))


class LineError(InputError):
    """A fault at a known line that ends the reading of a file."""

    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line


class Notice(Problem):
    """A guess or an omission that the user should hear of, though no paper was lost by it."""

    __slots__ = ()


class InputFile:
    """An open file, to be read once through `chunks` or `lines`.

    Its encoding is detected unless one is given. Raises InputError if the file is not text.
    """

    def __init__(
        self,
        stream: BinaryIO,
        name: str,
        size: int,
        encoding: str = "",
        progress: Progress = silently,
        path: Path | None = None,
    ) -> None:
        if size > limits.FILE_BYTES:
            raise InputError(f"The file is larger than the limit of {limits.FILE_BYTES // 2**30} GiB.")
        self.name, self.path = name, path
        self.problems: list[Problem] = []  # about the bytes, as opposed to the records
        self.doubts: list[str] = []  # what had to be guessed, for the preview to show
        self.label = ""  # the format, if the reader can name it more exactly than the registry
        self.document = ""  # what it was converted from, such as "Word document"
        self.format = ""  # if the conversion has settled it
        self.outline = Outline()  # its lists, if it describes them apart from its records
        self.cut: InputError | None = None  # why `lines` stopped before the end of the file
        self._file, self._size, self._progress = stream, size, progress
        self._is_gzipped = stream.read(2) == b"\x1f\x8b"
        self._stray_lines: set[int] = set()

        sample = b""
        try:
            for block in islice(self._blocks(), _SAMPLE_BYTES // _BLOCK_BYTES):
                sample += block
        except InputError:
            if not sample:  # otherwise the papers before the damage are read first
                raise
        unsupported.refuse_by_first_bytes(sample)
        self.encoding = encoding or encodings.detect(sample)
        self.is_encoding_guessed = not encoding and not encodings.is_unicode(self.encoding)
        if self.is_encoding_guessed:
            doubt = f"The file is not valid UTF-8. It was read as {self.encoding}, which is a guess."
            self.doubts.append(doubt)
            self.problems.append(self.notice(None, f"{doubt} {_ENCODING_ADVICE}"))

        start = sample[:_BLOCK_BYTES].decode(self.encoding, "replace")
        if unsupported.is_binary(start):
            if encoding and path:
                raise InputError(f"This is a binary file, or text in another encoding than {encoding}.")
            raise InputError("This is a binary file, not text.")
        start = _without_padding(start.replace("\r\n", "\n").replace("\r", "\n"))
        self._is_fenced = _CODE_FENCE.match(start.lstrip()) is not None  # copied from a chat or a README
        self.head = self._without_fences(start)  # the start of the text, to recognise its format by

    def problem(self, line: int | None, message: str) -> Problem:
        return Problem(self.name, line, message)

    def notice(self, line: int | None, message: str) -> Notice:
        return Notice(self.name, line, message)

    def chunks(self) -> Iterator[str]:
        """The text in pieces. A byte that cannot be decoded becomes U+FFFD, and is added to `problems`."""
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(self.encoding)(_MARK_STRAY_BYTES), translate=True
        )
        line = 1
        for block in chain(self._blocks(), [b""]):
            self._progress(
                f"Reading {Path(self.name).name}", self._file.tell() // 1024, self._size // 1024 + 1
            )
            try:
                text = decoder.decode(block, final=not block)
            except UnicodeError:  # UTF-16 and UTF-32 raise this if their byte-order mark is missing
                raise LineError(line, f"The text is not valid {self.encoding}. {_ENCODING_ADVICE}") from None
            if _STRAY_BYTE in text:
                self._report_stray_bytes(text, line)
                text = text.replace(_STRAY_BYTE, "\ufffd")
            line += text.count("\n")
            if text := self._without_fences(_without_padding(text)):
                yield text

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number from 1, and its text without the line end. An error is kept in `cut`."""
        number, rest = 1, ""
        try:
            for chunk in self.chunks():
                *whole, rest = (rest + chunk).split("\n")
                if len(whole[0] if whole else rest) > limits.RECORD_CHARACTERS:
                    raise LineError(number, limits.too_long("This line") + " The rest was not read.")
                yield from enumerate(whole, number)
                number += len(whole)
        except InputError as error:
            self.cut = error
            return
        if rest:
            yield number, rest

    def tail(self) -> str:
        """The end of the text, without disturbing the reading. Empty for a compressed file."""
        if self._is_gzipped:
            return ""
        position = self._file.tell()
        self._file.seek(max(self._size - _SAMPLE_BYTES, 0))
        data = self._file.read(_SAMPLE_BYTES)
        self._file.seek(position)
        return data.decode(self.encoding, "replace")

    def _blocks(self) -> Iterator[bytes]:
        self._file.seek(0)
        return (
            _unpacked(self._file) if self._is_gzipped else iter(partial(self._file.read, _BLOCK_BYTES), b"")
        )

    def _report_stray_bytes(self, text: str, first_line: int) -> None:
        listed = self._stray_lines
        for number, line in enumerate(text.split("\n"), first_line):
            if _STRAY_BYTE in line and number not in listed and len(listed) <= limits.PROBLEMS:
                listed.add(number)
                message = f"Bytes here are not {self.encoding}, and were read as “\ufffd”."
                if len(listed) == 1:
                    message += f" {_ENCODING_ADVICE}"
                if len(listed) > limits.PROBLEMS:
                    message += " Further lines like this are not listed."
                self.problems.append(self.problem(number, message))

    def _without_fences(self, text: str) -> str:
        return _CODE_FENCE.sub("", text) if self._is_fenced else text


def _unpacked(file: BinaryIO) -> Iterator[bytes]:
    """The blocks of a gzip file. Damage is raised after everything that precedes it."""
    stream = gzip.GzipFile(fileobj=file)
    block, damage = b"", ""
    try:
        # Not read(), which loses what it has unpacked when it meets the damage.
        while part := stream.read1(_BLOCK_BYTES - len(block)):
            if stream.tell() > limits.FILE_BYTES:
                raise InputError(f"It unpacks to more than the limit of {limits.FILE_BYTES // 2**30} GiB.")
            if stream.tell() > max(limits.RATIO_APPLIES_FROM, limits.COMPRESSION_RATIO * file.tell()):
                raise InputError(
                    f"It unpacks to more than {limits.COMPRESSION_RATIO} times its size, which is the limit."
                )
            block += part
            if len(block) == _BLOCK_BYTES:
                yield block
                block = b""
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        damage = "cut short" if isinstance(error, EOFError) else "damaged"
    if block:
        yield block
    if damage:
        raise InputError(f"The gzip file is {damage}. Download or copy it again.")


def _without_padding(text: str) -> str:
    for character in _PADDING:
        text = text.replace(character, "")
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text
