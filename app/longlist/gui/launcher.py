"""Opens libraries in windows, one at a time."""

import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent

from longlist.gui.shell import Session
from longlist.gui.single_instance import InstanceServer, hand_over
from longlist.gui.widgets.files import LIBRARY_SUFFIX
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.waiting import WaitingDialog
from longlist.gui.window import Window
from longlist.library import Library
from longlist.library.searching import browsing
from longlist.model.errors import DamagedLibraryError, LonglistError
from longlist.system import paths
from longlist.system.settings import Settings

if TYPE_CHECKING:
    from longlist.gui.recovery import Recovery

_log = logging.getLogger(__name__)


class Launcher(QObject):
    finished = Signal()  # nothing is open any more

    def __init__(self, settings: Settings, theme: Theme) -> None:
        super().__init__()
        self.window: Window | None = None
        self._settings, self._theme = settings, theme
        self._is_switching = False
        self._after_closing: Callable[[], object] | None = None

    def open(self, path: Path, files: Sequence[Path] = ()) -> None:
        """Open a library, or the first one among `files`, and import the other files."""
        libraries = [file for file in files if file.suffix == LIBRARY_SUFFIX]
        path = libraries[0] if libraries else path
        files = [file for file in files if file not in libraries]
        old = self.window
        is_open = old is not None and old.session.library.path == path.expanduser().resolve()
        if old:
            old.session.notice_changes()
        if old and is_open and not old.session.is_gone:
            self.receive(files)
            return
        if not is_open and hand_over(path, files):
            self._finish_if_empty()
            return
        if is_open and not os.path.lexists(path):
            return  # the file is gone, as a banner already says; opening the path would create a library
        opening = partial(_opened, path, self._settings)
        if Library.needs_migration(path):
            text = f"Converting {path.name} to the new library format…"
            self._waiting = WaitingDialog(
                old, text, opening, lambda done: self._use(path, files, done.result)
            )
        else:
            self._use(path, files, opening)

    def _use(self, path: Path, files: Sequence[Path], opening: Callable[[], Library]) -> None:
        try:
            library = opening()
        except LonglistError as error:
            _log.warning("%s", error)
            self._recovery(path).explain(error)
            return
        old = self.window
        is_gone = old is not None and old.session.is_gone
        if not self._close_window(partial(self.open, path, files), without_asking=is_gone):
            library.close()
            return
        window = self._show(library, is_sample=False)
        server = InstanceServer(path, window)
        server.received.connect(self.receive)
        window.closed.connect(server.close)
        if old and is_gone:
            window.reader.take_over_from(old.reader)
        if files:
            window.start_import(list(files))

    def open_sample(self) -> None:
        if not self._close_window(self.open_sample):
            return
        folder = Path(tempfile.mkdtemp(prefix="longlist-sample-"))
        library = Library(folder / f"Sample{LIBRARY_SUFFIX}", self._settings)
        window = self._show(library, is_sample=True)
        for leftover in (folder, library.cache_folder):
            window.closed.connect(partial(shutil.rmtree, leftover, ignore_errors=True))
        window.start_import(sorted(paths.shipped("data/sample").glob("*.txt")))

    def receive(self, files: Sequence[Path]) -> None:
        """From a second start, or from the desktop."""
        if libraries := [file for file in files if file.suffix == LIBRARY_SUFFIX]:
            self.open(libraries[0], files)
        elif window := self.window:
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()
            if files:
                window.start_import(list(files))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Installed on macOS, where files arrive as events and not as arguments."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.receive([Path(event.file())])
            return True
        return False

    def _show(self, library: Library, *, is_sample: bool) -> Window:
        window = self.window = Window(Session(library, is_sample=is_sample), self._theme)
        window.features_wanted.connect(self._install_features)
        later = Qt.ConnectionType.QueuedConnection  # these close the window that asks for them
        window.library_wanted.connect(self.open, later)
        window.sample_wanted.connect(self.open_sample, later)
        window.trouble.recovery_wanted.connect(self._recover_open_library, later)
        window.trouble.restore_wanted.connect(self._restore_open_library, later)
        window.closed.connect(self._forget_window)
        window.kept_open.connect(self._stay)
        window.show()
        return window

    def _install_features(self) -> None:
        from longlist.gui.feature_list import install_features

        if self.window:
            install_features(self.window)

    def _close_window(self, afterwards: Callable[[], object], *, without_asking: bool = False) -> bool:
        """False if the window has to ask first. `afterwards` is then called if the user lets it close."""
        self._is_switching = True
        if self.window and without_asking:
            self.window.close_anyway()
        is_closed = self.window is None or self.window.close()
        self._is_switching = False
        self._after_closing = None if is_closed else afterwards
        return is_closed

    def _stay(self) -> None:
        self._after_closing = None

    def _forget_window(self) -> None:
        if self.window:
            self.window.deleteLater()
        self.window = None
        if self._is_switching:
            return
        if self._after_closing:
            QTimer.singleShot(0, self, self._after_closing)
        else:
            self.finished.emit()

    def _finish_if_empty(self) -> None:
        if self.window is None:
            self.finished.emit()

    def _recover_open_library(self) -> None:
        if self.window:
            self._recover(self.window.session.library.path)

    def _recover(self, path: Path) -> None:
        if self._close_window(partial(self._recover, path)):
            self._recovery(path).explain(DamagedLibraryError(f"{path} is damaged."), can_open=True)

    def _restore_open_library(self, backup: Path) -> None:
        if self.window:
            self._recovery(self.window.session.library.path).restore(backup)

    def _recovery(self, path: Path) -> "Recovery":
        from longlist.gui.recovery import Recovery

        self._latest_recovery = Recovery(self.window, path, self.open, self._say, self._finish_if_empty)
        return self._latest_recovery

    def _say(self, text: str) -> None:
        if self.window:
            self.window.status.say(text)


def _opened(path: Path, settings: Settings) -> Library:
    """Also makes the reads that a new window starts with, so that damage there leads to the recovery."""
    with ExitStack() as on_failure:
        try:
            library = on_failure.enter_context(Library(path, settings))
            browsing.revision(library)
            browsing.is_empty(library)
        except LonglistError:
            raise
        except Exception as error:
            _log.exception("Cannot open %s", path)
            raise DamagedLibraryError(f"{path} cannot be opened, and may be damaged: {error}") from error
        on_failure.pop_all()
    return library
