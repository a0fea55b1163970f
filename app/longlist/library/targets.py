"""Refuses to write over what must stay as it is: a library, or a file that is attached to a paper."""

import os
from contextlib import suppress
from pathlib import Path

from longlist.library import Library
from longlist.model.attachment import AttachedFile
from longlist.model.errors import InputError
from longlist.storage import attachments, library_file, schema
from longlist.system.files import is_on_other_share


def refuse_library_or_attached(library: Library, path: Path) -> None:
    """The check before any export."""
    refuse_library(library, path)
    _refuse_attached(library, path)


def refuse_library(library: Library, path: Path) -> None:
    """Raises InputError if writing to the path would replace a library, or one of this library's files."""
    target = Path(os.path.realpath(path))
    is_ours = str(target) in (f"{library.path}{ending}" for ending in library_file.ENDINGS)
    is_named_as_one = target.suffix == ".longlist" and os.path.lexists(target)
    if is_ours or is_named_as_one or schema.is_library(target):
        raise InputError(f"{path} is a Longlist library, so nothing was written to it. Choose another name.")


def refuse_library_ending(path: Path, ending: str) -> None:
    """For a file that Longlist will be asked to open, and would take for a damaged library."""
    if path.suffix.lower() == ".longlist":
        raise InputError(f"The ending {path.suffix} is for libraries. Call the file {path.stem}{ending}.")


def _refuse_attached(library: Library, path: Path) -> None:
    """Raises InputError if writing to the path would replace an attached file, under any of its names."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file may raise)
        return
    with library.store.read() as db:
        attached = attachments.every_path(db)
    folder = Path(os.path.realpath(path)).parent
    for stored in (one for one in attached if not is_on_other_share(one, folder)):
        with suppress(OSError, ValueError):  # it is missing
            if library.path_of(AttachedFile(stored)).samefile(path):
                raise InputError(
                    f"{path} is attached to a paper, so nothing was written to it. Choose another name."
                )
