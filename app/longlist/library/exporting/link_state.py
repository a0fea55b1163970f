"""What this computer knows about a linked export: that the user allowed it, and what was last written.

It is kept in the user's own folder, because anything inside a library may have come from someone else.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from longlist.library import Library
from longlist.model.errors import SystemFaultError
from longlist.model.export import Link, LinkState
from longlist.system import locks, paths
from longlist.system.files import write_atomically

_LOCK_SECONDS = 300


@dataclass(frozen=True, slots=True)
class SavedState:
    """The names of the fields are the keys in the file, which other releases read and write too."""

    state: LinkState = LinkState.UNCONFIRMED
    message: str = ""
    written: str = ""
    source: str = ""  # a digest of the papers and options that were exported
    file: str = ""  # a digest of the file as it was written, or of a folder's listing
    draft: str = ""  # a digest of the file about to be written, so that a crash is not taken for an edit


class StateFile:
    """The JSON file that holds one link's SavedState."""

    def __init__(self, library: Library, link: Link) -> None:
        # The cache folder's name stands for the library's identity and path.
        owner = f"{library.cache_folder.name}:{link.list_id}:{link.path}"
        name = hashlib.sha256(os.fsencode(owner)).hexdigest()[:32]
        self._path = paths.config_folder() / "linked" / f"{name}.json"

    def read(self) -> SavedState:
        """A file that is missing or damaged leaves the link unconfirmed."""
        try:
            values = {name: str(value) for name, value in json.loads(self._path.read_bytes()).items()}
            return SavedState(LinkState(values.pop("state")), **values)
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return SavedState()

    def write(self, saved: SavedState) -> None:
        if saved != self.read():
            write_atomically(self._path, json.dumps(asdict(saved), indent=2).encode())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for other processes, because the window and a command may both want to rewrite one export."""
        with ExitStack() as held:
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(
                    locks.locked(self._path.with_suffix(".lock"), locks.patience(_LOCK_SECONDS))
                )
            except OSError as error:
                raise SystemFaultError(f"Could not use {self._path.parent}: {error.strerror}.") from error
            yield


def read_file(path: Path) -> bytes | None:
    """The file's content, or None if there is no such file."""
    try:
        if path.exists() and not path.is_file():
            raise SystemFaultError(f"Could not write {path}: it is not an ordinary file.")
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except (OSError, ValueError) as error:
        raise SystemFaultError(f"Could not read {path}: {getattr(error, 'strerror', error)}.") from error


def digest_of(data: bytes) -> str:
    # Line ends are ignored, because Git changes them on checkout.
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
