"""The folder beside a library that holds the copies of its PDFs. No file in it is ever altered."""

import hashlib
import os
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from longlist.library import Library
from longlist.model.attachment import AttachedFile
from longlist.model.citation import Citation
from longlist.model.errors import NotFoundError, SystemFaultError
from longlist.model.pdf import PdfError
from longlist.pdf.reader import PdfReader
from longlist.storage import attachments
from longlist.system.files import is_on_other_share, safe_name, write_atomically
from longlist.text.plain import to_plain

_HEAD_BYTES = 1024
_PROGRAM_FOLDERS = (".app", ".pkg", ".mpkg", ".workflow", ".action", ".prefpane", ".saver")  # on macOS
_LONGEST_NAME = 100  # characters, so that the whole path stays within the limit of Windows


class Checked(NamedTuple):
    """A file that is a whole PDF."""

    path: Path
    digest: str
    pages: int


def folder_of(library: Library) -> Path:
    return library.path.with_name(f"{library.path.stem} files")


def checked(reader: PdfReader, path: Path) -> Checked:
    """Raises PdfError with the cause if it is none."""
    pages = reader.page_count(path)
    try:
        return Checked(path, digest_of(path), pages)
    except OSError as error:
        raise PdfError(f"It cannot be read: {(error.strerror or str(error)).lower()}.") from error


def digest_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def is_copy(file: AttachedFile) -> bool:
    """Otherwise it is a linked file, whose path may be relative too if another system wrote it."""
    place, _, name = file.path.partition("/")
    return place.endswith(" files") and "/" not in name


def is_there(library: Library, file: AttachedFile) -> bool:
    return os.path.isfile(library.path_of(file))  # noqa: PTH113 (Path.is_file may raise)


def may_look_unasked(library: Library, file: AttachedFile) -> bool:
    return not is_on_other_share(file.path, library.path.parent)


def path_to_open(library: Library, file: AttachedFile) -> Path:
    """For another application. An imported path could name a program, which the system would run."""
    path = library.path_of(file)
    if not is_there(library, file):
        raise NotFoundError(f"The PDF is missing. It was at {path}.")
    try:
        with path.open("rb") as stream:
            start = stream.read(_HEAD_BYTES).lstrip(b"\xef\xbb\xbf\0 \t\r\n")
    except OSError as error:
        raise SystemFaultError(f"{path} cannot be read: {error.strerror or error}.") from error
    # Some systems go by the name and others by the first bytes.
    if not (start.startswith(b"%PDF-") and {path.suffix.lower(), path.resolve().suffix.lower()} == {".pdf"}):
        raise PdfError(f"{path.name} is not a PDF by its name and its content, so it was not opened.")
    return path


def folder_to_open(library: Library, file: AttachedFile) -> Path:
    """For the file manager."""
    place = library.path_of(file).parent
    if not os.path.isdir(place):  # noqa: PTH112 (Path.is_dir may raise)
        raise NotFoundError(f"The folder {place} is missing.")
    if place.resolve().suffix.lower() in _PROGRAM_FOLDERS:
        raise PdfError(f"{place} may be a program, so it was not opened.")
    return place


def is_intact(path: Path, digest: str) -> bool:
    """Whether the file is there, with these very bytes."""
    try:
        return path.is_file() and digest_of(path) == digest
    except OSError:
        return False


def folded(name: str) -> str:
    """Some file systems ignore case, and store accents in their own way."""
    return unicodedata.normalize("NFC", name).casefold()


def reserved_names(library: Library) -> dict[str, set[str]]:
    """The digests that a paper or an undo step expects under each folded name in the folder."""
    with library.store.read() as db:
        named = attachments.ever_named(db)
    own, reserved = folded(folder_of(library).name), defaultdict(set)
    for path, digest in named:
        *places, name = folded(path).replace("\\", "/").split("/")
        if places[-1:] == [own]:
            reserved[name].add(digest)
    return dict(reserved)


def copy_in(
    library: Library,
    pdf: Checked,
    paper: Citation,
    title: str = "",
    reserved: Mapping[str, set[str]] | None = None,
) -> str:
    """Copies a file, unless the folder has it under that name. Returns the path to store.

    `title` is that of the file, such as "Supplement". For many files, pass `reserved_names`, which is slow.
    """
    folder, name, number = folder_of(library), _name_for(paper, title), 1
    expected = reserved_names(library) if reserved is None else reserved

    def is_taken(path: Path) -> bool:
        # A missing copy keeps its name, or its highlights would be shown on the new file.
        is_reserved = any(digest != pdf.digest for digest in expected.get(folded(path.name), ()))
        return is_reserved or (path.exists() and digest_of(path) != pdf.digest)

    try:
        folder.mkdir(exist_ok=True)
        target = folder / f"{name}.pdf"
        while is_taken(target):
            number += 1
            target = folder / f"{name} ({number}).pdf"
        if not target.exists():
            write_atomically(target, pdf.path.read_bytes())
    except OSError as error:
        raise SystemFaultError(
            f"The PDF cannot be copied into {folder}: {error.strerror or error}."
        ) from error
    return f"{folder.name}/{target.name}"


def _name_for(paper: Citation, title: str) -> str:
    """Such as "Sample 2031 - Counting Moss - Supplement"."""
    who = " ".join(filter(None, (*(one.family for one in paper.authors[:1]), str(paper.year or ""))))
    work = " - ".join(filter(None, (who, to_plain(paper.title).replace(": ", " - "))))
    return safe_name(" - ".join(filter(None, (work[:_LONGEST_NAME].strip(), title[:30]))), "Paper")
