"""The PDFs that a record's `file` field names, as attachments that are linked where they lie."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from longlist.model.attachment import Attachment
from longlist.model.record import Record
from longlist.text.tex import tex_to_text

_MOST_FILES = 50
_LONGEST_FIELD = 20_000
_BETWEEN_FILES = re.compile(r"(?<!\\);")
# JabRef, Zotero and Mendeley write "description:path:type". JabRef may add the address that it came from.
_DESCRIBED = re.compile(
    r"((?:\\:|[^:])*):((?:\\?[A-Za-z]\\?:)?(?:\\:|[^:])+?\.pdf):[\w/ .+-]*(?::.*)?", re.IGNORECASE
)
_ESCAPED = re.compile(r"\\([\\:;_&%#${}~])")
_TEX_ACCENT = re.compile(r"\{\\[^{}]*(?:\{[^{}]*\})?\}")  # Mendeley writes ü as {\"{u}}
_DRIVE = re.compile(r"[A-Za-z]:/")
_ADDRESS = re.compile(r"[a-z][\w+-]+://", re.IGNORECASE)
_UNTELLING = ("pdf", "full text", "full text pdf", "attachment")


def with_named_files(record: Record, source: Path | None) -> Record:
    """`source` is the file that the record was read from. The field itself stays as it was written."""
    field = record.citation.file
    if not field or len(field) > _LONGEST_FIELD:
        return record
    files = {}
    for title, written in _named_in(field):
        if path := _resolved(written, source.absolute().parent if source else None):
            files[path] = Attachment(f"named:{written}", path, title, "application/pdf")
    return replace(record, attachments=tuple(files.values())[:_MOST_FILES])


def _named_in(field: str) -> Iterator[tuple[str, str]]:
    """Titles, and paths with forward slashes."""
    for one in map(str.strip, _BETWEEN_FILES.split(field.replace("\n", " "))):
        # Mendeley's spelling of a drive's colon, and of a backslash.
        title, path = "", one.replace("$\\backslash$:", "\\:").replace("$\\backslash$", "/")
        if found := _DESCRIBED.fullmatch(path):
            title, path = found.groups()
        if path.lower().startswith("file:"):
            path = re.sub(r"(?i)^file:(?://(?:localhost)?(?=/))?(?:/(?=[a-z]:))?", "", unquote(path))
        # Merely looking for a file on another computer would use the network.
        is_remote = _ADDRESS.match(_unescaped(path)) or path.replace("\\", "/").startswith("//")
        if path.lower().endswith(".pdf") and path.isprintable() and not is_remote:
            is_telling = title.lower() not in _UNTELLING and not title.lower().endswith(".pdf")
            yield _unescaped(title) if is_telling else "", _unescaped(path).replace("\\", "/")


def _unescaped(text: str) -> str:
    if re.match(r"[A-Za-z]:\\[^\\]", text):  # a Windows path as it is, in which \_ starts a name
        return text
    return _ESCAPED.sub(r"\1", _TEX_ACCENT.sub(lambda accent: tex_to_text(accent[0]), text))


def _is_distinctive(name: str) -> bool:
    """As "Sample2031" is, unlike "paper" or "Full Text", which any paper's file may be called."""
    return bool(re.search(r"\d{4}", name) and len(name) > 6) or len(re.findall(r"[^\W_]+", name)) > 3


def _resolved(written: str, beside: Path | None) -> str:
    """Where the file is, or else where it should be. Empty if pasted text gives only a relative path."""
    is_absolute = written.startswith(("/", "~/")) or _DRIVE.match(written)
    path = os.path.expanduser(written) if written.startswith("~/") else written  # noqa: PTH111 (keeps a drive)
    places = [path] if is_absolute else [os.path.normpath(beside / path)] if beside else []
    likely = places[0] if places else ""
    if not is_absolute:
        places.append(f"/{path}")  # Mendeley leaves the first slash out
    elif beside and _is_distinctive(PureWindowsPath(path).stem):
        # The bibliography may have come from another computer, together with its files.
        places.append(str(beside / PureWindowsPath(path).name))
    return next(filter(os.path.isfile, places), likely)
