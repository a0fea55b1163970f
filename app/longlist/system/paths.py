"""Where things are on disk: the files we ship, and the user's folders."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

APPLICATION_ID = "org.longlist.Longlist"
_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(relative: str) -> Path:
    """A file under `resources/`, `data/` or `docs/`, in a wheel, a bundle or a checkout alike."""
    bundled = _PACKAGE / "_bundled"
    return (bundled if bundled.is_dir() else _PACKAGE.parent.parent) / relative


def _folder(kind: str, usual: Callable[..., Path]) -> Path:
    # LONGLIST_HOME keeps everything in one place, for portable installs and for tests.
    if home := os.environ.get("LONGLIST_HOME"):
        return Path(home) / kind
    return usual("longlist", appauthor=False)


def default_library() -> Path:
    return _folder("data", platformdirs.user_data_path) / "library.longlist"


def backups_folder() -> Path:
    return _folder("data", platformdirs.user_data_path) / "backups"


def cache_folder() -> Path:
    return _folder("cache", platformdirs.user_cache_path)


def config_folder() -> Path:
    return _folder("config", platformdirs.user_config_path)


def log_folder() -> Path:
    return _folder("log", platformdirs.user_log_path)
