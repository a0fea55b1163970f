"""Writes files so that a crash leaves the old one or the new one, and makes names that are safe anywhere."""

import contextlib
import os
import re
import secrets
import shutil
import stat
import sys
import time
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from longlist.model.errors import SystemFaultError

_NAME_BYTES = 120
# What some file system refuses, and what breaks an Obsidian link.
_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]%]')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
# On Windows a virus scanner or a sync client holds a file for a moment after it changes.
_PAUSES = (0.02, 0.05, 0.1, 0.25, 0.5, 1.0) if sys.platform == "win32" else ()


def write_atomically(path: Path, data: bytes | bytearray) -> None:
    """Replaces the file's content durably, keeping its permissions and any symbolic link to it.

    The folder must exist. Raises SystemFaultError, leaving the old content in place.
    """
    try:
        _write(path, data)
    except OSError as error:
        raise SystemFaultError(f"Could not write {path}: {_cause(path, error)}.") from error
    except ValueError as error:
        raise SystemFaultError(f"Could not write {str(path)!r}: it is not a valid file name.") from error


def keep_copy(path: Path, data: bytes) -> Path:
    """Writes the file's content beside it, as NAME.bak or the first free one of NAME.2bak and so on."""
    copy, number = path.with_name(f"{path.name}.bak"), 1
    while os.path.lexists(copy):
        number += 1
        copy = path.with_name(f"{path.name}.{number}bak")
    write_atomically(copy, data)
    # The copy of a private file is private too, where the file system has modes.
    with contextlib.suppress(OSError):
        shutil.copymode(path, copy)
    return copy


def require_writable(path: Path) -> None:
    """Raises SystemFaultError if it is already certain that `write_atomically` would fail."""
    with contextlib.suppress(ValueError, OSError):
        target = Path(os.path.realpath(path))
        if not os.path.lexists(path):
            if not os.path.isdir(target.parent):  # noqa: PTH112 (Path.is_dir may raise)
                raise SystemFaultError(f"Could not write {path}: the folder {target.parent} does not exist.")
            if not os.access(target.parent, os.W_OK):
                raise SystemFaultError(f"Could not write {path}: the folder is read-only.")
        elif os.path.exists(path) and _is_read_only(path):  # noqa: PTH110
            raise SystemFaultError(f"Could not write {path}: the file is read-only.")


def safe_name(text: str, fallback: str = "untitled") -> str:
    """A file name, without an extension, that stays inside its folder on Linux, macOS and Windows."""
    visible = "".join(
        " " if unicodedata.category(character).startswith("C") else character
        for character in unicodedata.normalize("NFC", text)
    )
    name = " ".join(_UNSAFE.sub(" ", visible).split()).lstrip(". -")
    name = name.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip(". ")
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name or fallback


def is_on_other_share(path: str | Path, folder: Path) -> bool:
    """Whether it is a network path, and the folder does not lie on that share.

    Work that the user did not ask for leaves such a path alone: Windows signs in to the host when it merely
    looks for the file, and a library from somebody else may name any host.
    """
    written = str(path).replace("/", "\\")
    if not written.startswith(("\\\\", "\\??\\")):
        return False
    drive = PureWindowsPath(written).drive.casefold()
    is_local = re.fullmatch(r"\\\\[?.]\\[a-z]:", drive)  # the long form of C:
    return not (is_local or (drive and drive == PureWindowsPath(str(folder)).drive.casefold()))


def _write(path: Path, data: bytes | bytearray) -> None:
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):
        # A pipe or /dev/stdout must be written to, not replaced. A folder raises here.
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    if old is not None and _is_read_only(target):
        raise PermissionError(0, "the file is read-only")
    draft = target.with_name(f".longlist-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as stream:
            if old is not None:
                _copy_owner_and_mode(old, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, target)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(target.parent)


def _is_read_only(path: Path) -> bool:
    # Root may write anything, but a file without write permission is still meant to stay.
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def _copy_owner_and_mode(old: os.stat_result, draft: Path) -> None:
    # Some file systems have neither owners nor modes, and only root may give a file away.
    if sys.platform != "win32":
        for owner in (old.st_uid, -1):  # -1 sets the group alone
            with contextlib.suppress(OSError):
                os.chown(draft, owner, old.st_gid)
                break
    with contextlib.suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _replace(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and some network file systems cannot sync one.
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _cause(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return f"the folder {Path(os.path.realpath(path)).parent} does not exist"
    if isinstance(error, IsADirectoryError):
        return "it is a folder"
    message = error.strerror or str(error)
    return message[:1].lower() + message[1:]


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a file to write, which then replaces `path`, so that a reader never sees half of it.

    Nothing is flushed to the disk, so this is only for caches, which are rebuilt if a crash damages them.
    """
    draft = path.with_name(f"{path.name}.{secrets.token_hex(6)}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
