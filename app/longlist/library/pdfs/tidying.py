"""Finds the copies that nothing needs any more. Longlist never deletes one by itself."""

import os
from pathlib import Path, PureWindowsPath

from longlist.library import Library
from longlist.library.pdfs import folder
from longlist.storage import attachments


def unused(library: Library) -> list[Path]:
    """The PDFs in the library's folder that no paper has, and that neither Undo nor Redo would bring back."""
    place = folder.folder_of(library)
    # Listed first, so that a file which is attached meanwhile is among those that are named.
    there = sorted(filter(os.path.isfile, place.glob("*.pdf")))
    with library.store.read() as db:
        # By name alone: the folder may have been renamed, or be reached by another path.
        named = {folder.folded(PureWindowsPath(path).name) for path, _digest in attachments.ever_named(db)}
    return [path for path in there if folder.folded(path.name) not in named]
