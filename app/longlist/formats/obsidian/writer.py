"""Brings a folder of Obsidian notes up to date. It never deletes a note."""

import errno
import os
import stat
from dataclasses import replace
from pathlib import Path

from longlist.formats.obsidian.composing import index_note, paper_note
from longlist.formats.obsidian.footer import Footer
from longlist.formats.obsidian.note import Note
from longlist.formats.obsidian.note_files import NoteFiles
from longlist.formats.obsidian.parts import Part, left_out_by
from longlist.formats.obsidian.plan_properties import plan_mark, plan_properties, with_plan
from longlist.model.errors import InputError, SystemFaultError
from longlist.model.export import Contents, ExportOptions
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem
from longlist.system.files import write_atomically


def write_folder(
    folder: Path, contents: Contents, options: ExportOptions, progress: Progress = silently
) -> list[Problem]:
    """Writes the papers' notes and the index. Returns a problem for each that had to be left as it was."""
    papers = contents.papers
    try:
        folder.mkdir(exist_ok=True)
        files = NoteFiles(folder)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else str(error.strerror).lower()
        raise SystemFaultError(f"Could not use the folder {folder}: {cause}.") from error
    notes = []
    for done, paper in enumerate(papers):
        progress("Composing notes", done, len(papers))
        notes.append(paper_note(paper, options))
    names = files.assign(notes)
    index = index_note(contents, {paper.id: name for paper, name in zip(papers, names, strict=True)}, options)
    notes.append(index)
    names += files.assign([index])
    left_out = left_out_by(options)
    plans, mark = plan_properties(contents), plan_mark(contents)
    problems = []
    for done, (note, name) in enumerate(zip(notes, names, strict=True)):
        progress("Writing notes", done, len(notes))
        path = folder / f"{name}.md"
        kept = frozenset() if note is index else files.wanted_by_others(note, name, left_out, index)
        if note is index:
            whole = note
        elif files.has_another_plan(note, name, index, mark):
            whole, kept = note, kept | {Part.PLAN}
        else:
            whole = with_plan(note, plans[done], contents)
        try:
            if failure := files.rename_errors.get(name):
                if _stops_every_note(failure, path):
                    raise SystemFaultError(f"Could not rename {path}: {failure.strerror}.") from failure
                raise InputError(f"it cannot be renamed to {note.name}.md")
            copies = files.copies.get(note.identity, ())
            _update(path, replace(whole, file_name=name, copies=copies, kept=kept))
        except InputError as error:
            problems.append(Problem(str(path), None, f"Left as it is, because {error}."))
    return problems


def _update(path: Path, note: Note) -> None:
    old = _read(path)
    new = note.merged_into(old) if old.strip() else note.as_new_file()
    if new == old:
        return
    try:
        write_atomically(path, new.encode(errors="replace"))
    except SystemFaultError as error:
        cause = error.__cause__
        if not isinstance(cause, OSError) or _stops_every_note(cause, path):
            raise
        if isinstance(cause, PermissionError):
            raise InputError("it is read-only or in use") from error
        raise InputError(f"it cannot be written ({cause.strerror})") from error


def _read(path: Path) -> str:
    """The note's text, or "" if there is no such note yet."""
    try:
        # Reading a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError("it is not an ordinary file")
        text = path.read_bytes().decode()
    except FileNotFoundError as error:
        if os.path.lexists(path):
            raise InputError("it is a symbolic link to a file that does not exist") from error
        return ""
    except UnicodeDecodeError as error:
        raise InputError("it is not UTF-8 text") from error
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from error
    # UTF-16 without a byte-order mark passes as UTF-8, but is full of zero bytes.
    if "\0" in text and not Footer.found_in(text):
        raise InputError("it is not UTF-8 text")
    return text


def _stops_every_note(error: OSError, path: Path) -> bool:
    """Whether the other notes would fail too: the disk is full, or the folder is read-only or gone."""
    if os.path.islink(path):  # noqa: PTH114 (Path.is_symlink may raise)
        return False  # it may lead to another disk
    is_about_the_disk = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
    is_refused_a_new_file = isinstance(error, PermissionError) and not os.path.lexists(path)
    return is_about_the_disk or is_refused_a_new_file or not os.access(path.parent, os.W_OK)
