"""Notices a library in a cloud-synced or network folder, where SQLite's locks do not protect it."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_SYNCED = re.compile(
    r"(Dropbox|OneDrive|Google ?Drive|My Drive|iCloud ?Drive|Mobile Documents|CloudStorage|Nextcloud|ownCloud"
    r"|pCloud ?Drive|Box Sync|Seafile|MEGAsync)(?: ?[-(].*)?",
    re.IGNORECASE,
)
_MARKERS = (".dropbox.cache", ".stfolder", ".nextcloudsync.log", ".owncloudsync.log", ".tmp.driveupload")
_REMOTE = re.compile(
    r"nfs4?|cifs|smb\w*|afp\w*|afs|ceph|lustre|gpfs|9p|webdav|davfs|fuse\.(sshfs|rclone|gvfs\S*|s3fs)"
)
_WINDOWS_REMOTE_DRIVE = 4


def warning_about(path: Path) -> str:
    """A warning for the user, or "" if the library is in an ordinary local folder."""
    if synced := _synced_folder(path):
        place = f"a folder that is synced to the cloud ({synced.name})"
    elif _is_remote(path):
        place = "a network folder"
    else:
        return ""
    return (
        f"This library is in {place}. It can be damaged if it is copied while in use, or opened on two "
        "computers. Keep it on a local disk, and share exports or backups instead."
    )


def file_system_of(path: Path, mounts: list[tuple[str, str]]) -> str:
    """The type of the innermost mount that holds the path. Of two at one point, the later hides the other."""
    kinds = {point: kind for point, kind in mounts if path.is_relative_to(point)}
    return kinds[max(kinds, key=len)] if kinds else ""


def _synced_folder(path: Path) -> Path | None:
    for folder in path.parents:
        if _SYNCED.fullmatch(folder.name) or any(os.path.lexists(folder / marker) for marker in _MARKERS):
            return folder
    return None


def _is_remote(path: Path) -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetDriveTypeW(path.anchor) == _WINDOWS_REMOTE_DRIVE)
    return bool(_REMOTE.fullmatch(file_system_of(path, _mounts())))


def _mounts() -> list[tuple[str, str]]:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "darwin":
            listed = subprocess.run(
                ["/sbin/mount"], capture_output=True, encoding="utf-8", timeout=2, check=True
            )
            return re.findall(r" on (/.*) \((\w+)", listed.stdout)
        lines = Path("/proc/mounts").read_text(errors="replace", encoding="utf-8").splitlines()
        return [(fields[1].replace("\\040", " "), fields[2]) for fields in map(str.split, lines)]
    return []
