"""Tells which files are missing or altered, and finds missing ones again."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from longlist.library import Library
from longlist.library.pdfs import attaching, folder, linked
from longlist.library.pdfs.folder import Checked
from longlist.library.pdfs.linked import Held
from longlist.model.attachment import AttachedFile
from longlist.model.errors import InputError, SystemFaultError
from longlist.model.names import counted
from longlist.model.pdf import PdfError
from longlist.model.progress import Progress, silently
from longlist.pdf.reader import PdfReader
from longlist.storage import attachments, papers

_STAGE = "Looking for PDFs"


class OtherFileError(InputError):
    """The file that was chosen has other bytes than the missing one had."""


class FileFault(NamedTuple):
    paper: int
    key: str
    path: Path


@dataclass(frozen=True, slots=True)
class FileFaults:
    missing: tuple[FileFault, ...] = ()
    altered: tuple[FileFault, ...] = ()

    @property
    def sentences(self) -> list[str]:
        return [
            *(f"A PDF of {one.key} is missing: {one.path}" for one in self.missing),
            *(
                f"A PDF of {one.key} has been altered since it was attached: {one.path}"
                for one in self.altered
            ),
        ]


class Located(NamedTuple):
    found: int
    still_missing: int


def start_of_search(library: Library, file: AttachedFile) -> Path | None:
    """The nearest folder that still exists above a missing file. Raises InputError if the file is there."""
    path = library.path_of(file)
    if folder.is_there(library, file):
        raise InputError(f"The PDF is not missing. It is at {path}.")
    return next(filter(os.path.isdir, path.parents), None)


def missing(library: Library) -> list[Held]:
    with library.store.read() as db:
        files = attachments.every_pdf(db)
    return [(paper, file) for paper, file in files if not folder.is_there(library, file)]


def left_behind(library: Library) -> int:
    """How many copies are missing with their whole folder, as after the library was moved or restored."""
    with library.store.read() as db:
        files = [file for _paper, file in attachments.every_pdf(db) if folder.is_copy(file)]
    folders = [library.path_of(file).parent for file in files if folder.may_look_unasked(library, file)]
    gone = {each for each in set(folders) if not os.path.isdir(each)}  # noqa: PTH112 (Path.is_dir may raise)
    return sum(each in gone for each in folders)


def verify(library: Library, progress: Progress = silently) -> FileFaults:
    """A linked file is its owner's to change, so it is reported as altered once, and then read again."""
    with library.store.read() as db:
        files = attachments.every_pdf(db)
    gone, altered, unread = [], [], []
    for done, (paper, file) in enumerate(files):
        progress("Checking the PDFs", done, len(files))
        if not folder.is_there(library, file):
            gone.append((paper, file))
        elif not file.digest:
            unread.append((paper, file))
        elif not folder.is_intact(library.path_of(file), file.digest):
            altered.append((paper, file))
    with suppress(SystemFaultError):  # a read-only library is checked too
        linked.read(library, unread + [held for held in altered if not folder.is_copy(held[1])], progress)
    return FileFaults(_faults(library, gone), _faults(library, altered))


def locate(
    library: Library, file_id: int, path: Path, may_differ: bool = False, progress: Progress = silently
) -> Located:
    """The missing file is this one. Other missing files are looked for near it, in the same undo step."""
    with library.store.read() as db:
        file, paper = attachments.require(db, file_id), attachments.paper_of(db, file_id) or 0
    with PdfReader(progress, _STAGE) as reader:
        try:
            pdf = folder.checked(reader, path.absolute())
        except PdfError as error:
            raise PdfError(f"{path.name} cannot be used. {error}") from error
        if file.digest not in ("", pdf.digest) and not may_differ:
            raise OtherFileError(f"{path.name} is not the very file that was attached.")
        others = [held for held in missing(library) if held[1].id != file_id]
        found = [((paper, file), pdf)]
        # Several papers may name one file, as the chapters of a book do.
        found += [
            (held, pdf) for held in others if held[1].path == file.path and held[1].digest in ("", pdf.digest)
        ]
        settled = {held[1].id for held, _pdf in found}
        rest = [held for held in others if held[1].id not in settled]
        near = [*_pdfs_in(pdf.path.parent, is_deep=False), *_moved_alike(file, pdf.path, rest)]
        found += _recognised(library, reader, rest, near, progress, chosen=[pdf.path])
    return Located(_store(library, found, progress), len(others) + 1 - len(found))


def find_in(library: Library, place: Path, progress: Progress = silently) -> Located:
    """Looks for all missing files in a folder and below it. One undo step."""
    if not os.path.isdir(place):  # noqa: PTH112 (Path.is_dir may raise)
        raise InputError(f"There is no folder {place}.")
    wanted, candidates = missing(library), []
    for path in _pdfs_in(place.absolute(), is_deep=True) if wanted else ():
        progress(_STAGE, 0, 0)
        candidates.append(path)
    with PdfReader(progress, _STAGE) as reader:
        found = list(_recognised(library, reader, wanted, candidates, progress))
    return Located(_store(library, found, progress), len(wanted) - len(found))


def _faults(library: Library, files: Sequence[Held]) -> tuple[FileFault, ...]:
    with library.store.read() as db:
        keys = {paper.id: paper.key for paper in papers.headlines(db, list(dict(files)))}
    return tuple(FileFault(paper, keys.get(paper, ""), library.path_of(file)) for paper, file in files)


def _parts(path: str | Path) -> tuple[str, ...]:
    """A linked file's path may have been written on another system, so either slash divides it."""
    return PureWindowsPath(path).parts


def _pdfs_in(place: Path, *, is_deep: bool) -> Iterator[Path]:
    for inside, folders, names in os.walk(place):
        folders[:] = sorted(name for name in folders if is_deep and not name.startswith("."))
        paths = (Path(inside, name) for name in sorted(names) if name.lower().endswith(".pdf"))
        yield from filter(os.path.isfile, paths)


def _moved_alike(file: AttachedFile, path: Path, others: Sequence[Held]) -> Iterator[Path]:
    """Where the others are if they moved with it. Zotero keeps each file in a folder of its own."""
    old, new = _parts(file.path)[:-1], path.parent
    while old and old[-1] == new.name:
        old, new = old[:-1], new.parent
    for _paper, other in others:
        parts = _parts(other.path)
        if parts[: len(old)] == old and os.path.isfile(moved := new.joinpath(*parts[len(old) :])):  # noqa: PTH113
            yield moved


def _recognised(
    library: Library,
    reader: PdfReader,
    wanted: Sequence[Held],
    candidates: Iterable[Path],
    progress: Progress,
    chosen: Sequence[Path] = (),
) -> Iterator[tuple[Held, Checked]]:
    """A file is known by its digest, whatever its name. One that was never read is known by its name."""
    paths = list(dict.fromkeys(candidates))
    by_digest = _by_digest({file.digest for _paper, file in wanted} - {""}, paths, progress)
    unread = [file for _paper, file in wanted if not file.digest]
    by_name = _by_name(library, unread, paths, [*chosen, *by_digest.values()]) if unread else {}
    for done, (paper, file) in enumerate(wanted):
        progress(_STAGE, done, len(wanted))
        if path := by_digest.get(file.digest) or by_name.get(file.id):
            with suppress(PdfError):
                yield (paper, file), folder.checked(reader, path)


def _by_name(
    library: Library, unread: Sequence[AttachedFile], paths: Sequence[Path], claimed: Sequence[Path]
) -> dict[int, Path]:
    """By the id of each file. Neither a claimed path nor one that a paper has is taken for another file."""
    with library.store.read() as db:
        held = [file for _paper, file in attachments.every_pdf(db)]
    taken = {_real(path) for path in (*claimed, *map(library.path_of, held))}
    there, named = _by_ending(map(str, paths)), _by_ending(file.path for file in held)
    found = {}
    for file in unread:
        # Many files are called "Full Text.pdf", so a name must be the only one there and in the library.
        clear = (end for end in _endings(file.path) if len(there[end]) == len(named[end]) == 1)
        path = next((Path(*there[end]) for end in clear), None)
        if path and _real(path) not in taken:
            found[file.id] = path
    return found


def _real(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def _by_digest(digests: set[str], paths: Sequence[Path], progress: Progress) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for done, path in enumerate(paths):
        if len(found) == len(digests):
            break
        progress(_STAGE, done, len(paths))
        with suppress(OSError):
            if (digest := folder.digest_of(path)) in digests:
                found.setdefault(digest, path)
    return found


def _endings(path: str) -> list[tuple[str, ...]]:
    """Its name with that of its folder, and alone."""
    return [_parts(path)[-2:], _parts(path)[-1:]]


def _by_ending(paths: Iterable[str]) -> defaultdict[tuple[str, ...], set[str]]:
    found = defaultdict(set)
    for path in paths:
        for ending in _endings(path):
            found[ending].add(path)
    return found


def _store(library: Library, found: Sequence[tuple[Held, Checked]], progress: Progress) -> int:
    """A copy is copied into the library's folder again, and a linked file is linked where it now lies."""
    moved, own, reserved = [], folder.folder_of(library), folder.reserved_names(library)
    for done, ((paper, file), pdf) in enumerate(found):
        progress("Restoring PDFs", done, len(found))
        if pdf.path.parent.resolve() == own.resolve():
            path = f"{own.name}/{pdf.path.name}"
        elif folder.is_copy(file):
            citation = attaching.require_paper(library, paper).citation
            path = folder.copy_in(library, pdf, citation, file.title, reserved)
        else:
            path = str(pdf.path)
        moved.append(replace(file, path=path, pages=pdf.pages, digest=pdf.digest))
    with library.store.write(f"Locate {counted(len(moved), 'PDF')}") as db:
        for file in moved:
            attachments.move(db, file.id, file.path, file.pages, file.digest)
    return len(moved)
