"""Brings a folder of Obsidian notes up to date. It never deletes a note."""

import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from longlist.domain.errors import InputError, SystemFaultError
from longlist.domain.export import Contents, ExportOptions
from longlist.domain.progress import Progress, silently
from longlist.domain.record import Problem
from longlist.formats.files import write_atomically
from longlist.formats.writers.obsidian import index_note, paper_note
from longlist.formats.writers.obsidian_note import Note, Receipt, digest

_LARGEST_NOTE = 20_000_000


def write_folder(
    folder: Path, contents: Contents, options: ExportOptions, progress: Progress = silently
) -> list[Problem]:
    """A note that cannot be updated is left as it is and reported."""
    papers = contents.papers
    try:
        folder.mkdir(exist_ok=True)
        vault = _Folder(folder)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
        raise SystemFaultError(f"Could not use the folder {folder}: {cause}.") from error
    notes = []
    for done, paper in enumerate(papers):
        progress("Composing notes", done, len(papers))
        notes.append(paper_note(paper, options))
    names = vault.place(notes)
    index = index_note(contents, {paper.id: name for paper, name in zip(papers, names, strict=True)})
    problems = []
    for done, (note, name) in enumerate(zip([*notes, index], names + vault.place([index]), strict=True)):
        progress("Writing notes", done, len(papers) + 1)
        path = folder / f"{name}.md"
        try:
            if name in vault.stuck:
                raise InputError(vault.stuck[name])
            _update(path, note)
        except InputError as error:
            problems.append(Problem(str(path), None, f"Left as it is, because {error}."))
    return problems


def _update(path: Path, note: Note) -> None:
    try:
        old = path.read_bytes().decode()
    except FileNotFoundError:
        old = ""
    except UnicodeDecodeError as error:
        raise InputError("it is not UTF-8 text") from error
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from error
    new = note.merged_into(old) if old.strip() else note.as_new_file()
    if new == old:
        return
    try:
        write_atomically(path, new.encode(errors="replace"))
    except SystemFaultError as error:
        if not _is_about_one_note(error.__cause__, path):
            raise
        raise InputError("it is read-only or in use") from error


def _is_about_one_note(error: BaseException | None, path: Path) -> bool:
    """As opposed to a full disk or a read-only folder, which no other note would get past."""
    return isinstance(error, PermissionError) and os.path.lexists(path) and os.access(path.parent, os.W_OK)


class _Folder:
    """Decides which file is each note's. Names compare without case, as they do on macOS and Windows."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._files = {
            file.stem.casefold(): (file.stem, _receipt_of(file))
            for file in sorted(path.iterdir())
            if file.suffix == ".md"
        }
        self._claimed: set[str] = set()
        self.stuck: dict[str, str] = {}  # why a note could not be given its new name

    def place(self, notes: list[Note]) -> list[str]:
        copies: dict[str, list[tuple[str, Receipt]]] = {}
        for name, receipt in self._files.values():
            if receipt and name.casefold() not in self._claimed:
                copies.setdefault(receipt.identity, []).append((name, receipt))
        # Notes that exist go first, so that a key given up by one paper is free for another.
        known = {
            note.identity: self._follow(note, copies[note.identity])
            for note in notes
            if note.identity in copies
        }
        return [known.get(note.identity) or self._adopt(note) for note in notes]

    def _follow(self, note: Note, copies: Iterable[tuple[str, Receipt]]) -> str:
        name, receipt = min(copies, key=lambda copy: (copy[0] != note.name, digest(copy[0]) != copy[1].name))
        named_by_us = digest(name) == receipt.name
        is_free = note.name.casefold() == name.casefold() or note.name.casefold() not in self._files
        if name != note.name and named_by_us and is_free:
            try:
                (self._path / f"{name}.md").rename(self._path / f"{note.name}.md")
            except OSError as error:
                if not _is_about_one_note(error, self._path / f"{name}.md"):
                    raise SystemFaultError(
                        f"Could not rename {self._path / name}.md: {error.strerror}."
                    ) from error
                self.stuck[name] = f"it cannot be renamed to {note.name}.md"
            else:
                del self._files[name.casefold()]
                name = note.name
                self._files[name.casefold()] = (name, receipt)
        self._claimed.add(name.casefold())
        return name

    def _adopt(self, note: Note) -> str:
        """A free name, or the file of that name if it is the user's own or has this title."""
        for number in count(1):
            wanted = note.name if number == 1 else f"{note.name} {number}"
            name, receipt = self._files.get(wanted.casefold(), (wanted, None))
            is_anothers = receipt is not None and not receipt.has("title", note.properties.get("title"))
            if name.casefold() not in self._claimed and not is_anothers:
                break
        self._claimed.add(name.casefold())
        return name


def _receipt_of(file: Path) -> Receipt | None:
    try:
        if not file.is_file() or file.stat().st_size > _LARGEST_NOTE:
            return None
        return Receipt.found_in(file.read_text("utf-8", errors="replace"))
    except OSError:
        return None
