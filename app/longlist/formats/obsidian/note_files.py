"""Decides which file in a folder is each note's, and knows which other lists share a note."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from longlist.formats.obsidian import composing
from longlist.formats.obsidian.footer import KNOWN_COPY, WRITTEN_TO, Footer, digest
from longlist.formats.obsidian.note import Note
from longlist.formats.obsidian.parts import Part

_LARGEST_NOTE = 20_000_000
# What Obsidian, file managers and sync clients add to the name of a copy.
_COPY_MARK = re.compile(r" \d+$|\(\d+\)$|\bcopy\b|conflict", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _File:
    """A note that Longlist wrote, or a copy of one."""

    name: str
    footer: Footer
    created: float
    index: composing.IndexNote | None


class NoteFiles:
    """The Markdown files of a folder. Names are compared without regard to case, as on macOS and Windows."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        paths = [path for path in sorted(folder.iterdir()) if path.suffix == ".md"]
        self._files = {path.stem: _read(path) for path in paths}
        self._names_by_casefold: dict[str, list[str]] = defaultdict(list)
        for name in self._files:
            self._names_by_casefold[name.casefold()].append(name)
        self._indexes = [file.index for file in self._files.values() if file and file.index]
        self._claimed: set[str] = set()  # the names given to notes so far, casefolded
        self._footers: dict[str, Footer] = {}  # of the notes that exist, by identity
        self.copies: dict[str, tuple[Footer, ...]] = {}  # by the identity of the note
        self.rename_errors: dict[str, OSError] = {}  # by the name that the note still has

    def assign(self, notes: list[Note]) -> list[str]:
        """The name of each note's file. A file is renamed if its paper's key has changed."""
        copies: dict[str, list[_File]] = {}
        for name, file in self._files.items():
            if file and name.casefold() not in self._claimed:
                copies.setdefault(file.footer.identity, []).append(file)
        # Notes that exist go first, so that a key given up by one paper is free for another.
        known = {}
        for note in notes:
            if note.identity in copies:
                original = self._original(note, copies[note.identity])
                self._footers[note.identity] = original.footer
                known[note.identity] = self._claim_existing(note, original)
        return [known.get(note.identity) or self._claim_new(note) for note in notes]

    def wanted_by_others(
        self, note: Note, name: str, parts: Collection[Part], index: Note
    ) -> frozenset[Part]:
        """Those of the parts that a list other than the index's has asked for in this note."""
        others = self._other_indexes(note, name, index)
        return frozenset(part for part in parts if any(other.asks_for(part) for other in others))

    def has_another_plan(self, note: Note, name: str, index: Note, own_mark: str) -> bool:
        """Whether the note's properties have the plan of another list, which still holds the paper."""
        footer = self._footers.get(note.identity)
        if not footer or own_mark in footer.properties:
            return False
        # After the title, that list's mark is the only digest that a note and an index can share.
        marks = footer.properties[1:]
        return any(not other.digests.isdisjoint(marks) for other in self._other_indexes(note, name, index))

    def _other_indexes(self, note: Note, name: str, index: Note) -> list[composing.IndexNote]:
        return [each for each in self._indexes if each.identity != index.identity and each.holds(note, name)]

    def _original(self, note: Note, copies: list[_File]) -> _File:
        """Which of these files is the note itself. Their text may be equal, so names decide, and then age."""
        names = {note.name, *(file.name for file in copies)}

        def signs_of_a_copy(file: _File) -> tuple[float, ...]:
            """The surest sign comes first, and each only decides where those before it are equal."""
            extends_a_name = any(name in file.name for name in names - {file.name})
            return (
                file.name != note.name,
                any(other.footer.has(KNOWN_COPY, file.footer) for other in copies if other is not file),
                digest(file.name) != file.footer.name,
                not file.footer.has(WRITTEN_TO, file.name),
                # Obsidian updates the links to a note that it renames.
                not any(file.name in index.links for index in self._indexes),
                extends_a_name and bool(_COPY_MARK.search(file.name)),
                file.created,
            )

        original = min(copies, key=signs_of_a_copy) if len(copies) > 1 else copies[0]
        self.copies[note.identity] = tuple(file.footer for file in copies if file is not original)
        return original

    def _claim_existing(self, note: Note, file: _File) -> str:
        """The name of the note's file, after renaming it to the note's unless the user chose its name."""
        name = file.name
        named_by_us = digest(name) == file.footer.name
        is_free = self._names_by_casefold[note.name.casefold()] in ([], [name])
        if name != note.name and named_by_us and is_free:
            try:
                (self._folder / f"{name}.md").rename(self._folder / f"{note.name}.md")
            except OSError as error:
                self.rename_errors[name] = error
            else:
                self._names_by_casefold[name.casefold()].remove(name)
                self._names_by_casefold[note.name.casefold()] = [note.name]
                self._files[note.name] = self._files.pop(name)
                name = note.name
        self._claimed.add(name.casefold())
        return name

    def _claim_new(self, note: Note) -> str:
        """A free name, or the file of that name if it is the user's own or has this title."""
        for number in count(1):
            wanted = note.name if number == 1 else f"{note.name} {number}"
            spellings = self._names_by_casefold[wanted.casefold()]
            name = spellings[0] if spellings and wanted not in spellings else wanted
            file = self._files.get(name)
            is_anothers = file is not None and not file.footer.has("title", note.properties.get("title"))
            if name.casefold() not in self._claimed and not is_anothers:
                break
        self._claimed.add(name.casefold())
        return name


def _read(path: Path) -> _File | None:
    """None unless Longlist wrote the file."""
    try:
        status = path.stat()
        if not path.is_file() or status.st_size > _LARGEST_NOTE:
            return None
        text = path.read_text("utf-8", errors="replace")
    except OSError:
        return None  # reported if a note belongs there
    if not (footer := Footer.found_in(text)):
        return None
    # Linux gives no time of creation, but there a rename keeps the time of change and a copy does not.
    created = getattr(status, "st_birthtime", status.st_ctime if os.name == "nt" else status.st_mtime)
    return _File(path.stem, footer, created, composing.IndexNote.found_in(text, footer))
