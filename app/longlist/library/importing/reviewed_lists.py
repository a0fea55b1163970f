"""Importing a list file after a look at what it would change."""

import os
import uuid
from dataclasses import dataclass, replace
from pathlib import Path

from longlist.formats.list_file import reader, recognition
from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import linking
from longlist.library.exporting.link_state import read_file
from longlist.library.sharing import list_files
from longlist.library.sharing.list_files import Merge
from longlist.model.errors import LonglistError
from longlist.model.export import ExportOptions
from longlist.model.names import PASTED
from longlist.model.progress import Progress, silently


@dataclass(frozen=True, slots=True)
class Received:
    """A list file's text, so that what is taken is what was shown even if the file changes meanwhile."""

    text: str
    path: Path | None = None  # None for pasted text
    is_linked: bool = False

    @property
    def name(self) -> str:
        return self.path.name if self.path else PASTED


def receive(library: Library, origin: Path | str) -> Received:
    if isinstance(origin, str):
        return Received(list_files.text_in(origin.encode(errors="replace")))
    linked = (os.path.realpath(link.path) for link in linking.everything(library))
    with list_files.naming(origin.name):
        return Received(list_files.text_in(origin), origin.absolute(), os.path.realpath(origin) in linked)


def already_at(library: Library, path: Path) -> Received | None:
    """The list file in the place where a list is about to be linked, if there is one."""
    return receive(library, path) if recognition.is_list_file(read_file(path) or b"") else None


def preview(library: Library, received: Received, progress: Progress = silently) -> Merge:
    with list_files.naming(received.name):
        file = reader.parse(received.text)
    return list_files.preview(library, file, progress)


def take(
    library: Library, received: Received, link: ExportOptions | None = None, progress: Progress = silently
) -> Merge:
    """With `link` the list stays linked to the file with these options, as part of the same undo step."""
    with list_files.naming(received.name):
        file = reader.parse(received.text)
    step, format = f"import:{uuid.uuid4()}", ExportFormat.LIST_FILE
    merge = list_files.take(library, file, str(received.path or PASTED), step, progress)
    if link and received.path and merge.list_id:
        try:
            _, exported = linking.link(library, merge.list_id, format, link, received.path, step=step)
            said = [problem.message for problem in exported.problems if problem.message not in merge.notices]
        except LonglistError as error:
            said = [f"The list was imported, but is not linked to the file. {error}"]
        return replace(merge, notices=(*merge.notices, *said))
    return merge
