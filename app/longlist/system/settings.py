"""The user's preferences, in one JSON file that all libraries share."""

import json
import logging
import os
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from longlist.model.errors import SystemFaultError
from longlist.system import paths
from longlist.system.files import write_atomically

T = TypeVar("T")
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Setting(Generic[T]):
    """Declared once, beside the code that uses it. The default is a JSON value and fixes the type.

    The environment overrides a text setting: `LONGLIST_ARXIV_URL` for `arxiv_url`.
    """

    name: str
    default: T


class Settings:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or paths.config_folder() / "settings.json"
        self._lock = threading.Lock()
        self._values = self._read()
        self._unsaved: dict[str, Any] = {}

    def get(self, setting: Setting[T]) -> T:
        variable = self.overriding_variable(setting)
        value: Any = os.environ[variable] if variable else self._values.get(setting.name)
        return value if type(value) is type(setting.default) else setting.default

    def overriding_variable(self, setting: Setting[T]) -> str:
        """The name of the environment variable that decides the setting, if one does."""
        name = f"LONGLIST_{setting.name.upper()}"
        return name if isinstance(setting.default, str) and os.environ.get(name) else ""

    def set(self, setting: Setting[T], value: T) -> None:
        """If the file cannot be written, the value still holds for this run, and nothing is raised."""
        with self._lock:
            self._reload()
            self._write(setting.name, value)

    def set_entry(self, setting: Setting[dict[str, T]], key: str, value: T | None, most: int = 20) -> None:
        """One entry of a mapping, such as a library's. None removes it. Only the `most` newest are kept."""
        with self._lock:
            self._reload()
            entries = [each for each in self.get(setting).items() if each[0] != key]
            if value is not None:
                entries.append((key, value))
            self._write(setting.name, dict(entries[-most:]))

    def _reload(self) -> None:
        """To keep what another Longlist has set since."""
        self._values = {**self._values, **self._read(), **self._unsaved}

    def _write(self, name: str, value: object) -> None:
        self._values[name] = self._unsaved[name] = value
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, json.dumps(self._values, indent=2).encode())
            self._unsaved.clear()
        except (OSError, SystemFaultError) as error:
            _log.warning("Cannot save the settings: %s", error)

    def _read(self) -> dict[str, Any]:
        try:
            values = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, RecursionError) as error:
            _log.warning("The settings in %s cannot be read (%s); using the defaults.", self.path, error)
            return {}
        return values if isinstance(values, dict) else {}
