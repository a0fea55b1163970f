"""Opens libraries in windows, one at a time, and deals with those that cannot be opened."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent

from longlist import places
from longlist.domain.errors import DamagedLibraryError, LonglistError
from longlist.gui.banners import Steps
from longlist.gui.instance import Doorbell, hand_over
from longlist.gui.session import Session
from longlist.gui.theme import Theme
from longlist.gui.widgets.asking import ask, choose_library
from longlist.gui.widgets.waiting import WaitingDialog
from longlist.gui.window import Window
from longlist.library import Library
from longlist.library.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Future

    from longlist.library.backup_files import Backup

SUFFIX = ".longlist"


class Launcher(QObject):
    finished = Signal()  # nothing is open any more

    def __init__(self, settings: Settings, theme: Theme) -> None:
        super().__init__()
        self.window: Window | None = None
        self._settings, self._theme = settings, theme
        self._is_switching = False
        self._after_closing: Callable[[], object] | None = None

    def open(self, path: Path, files: Sequence[Path] = ()) -> None:
        if self.window and self.window.desk.library.path == path.expanduser().resolve():
            self.receive(files)
        elif hand_over(path, files):
            self._finish_if_empty()
        else:
            try:
                library = Library(path, self._settings)
            except LonglistError as error:
                self._refuse(path, error)
                return
            if not self._close_window(partial(self.open, path, files)):
                library.close()
                return
            window = self._show(library, is_sample=False)
            bell = Doorbell(path, window)
            bell.rung.connect(self.receive)
            window.closed.connect(bell.close)
            if files:
                window.bring_in(list(files))

    def open_sample(self) -> None:
        if not self._close_window(self.open_sample):
            return
        folder = Path(tempfile.mkdtemp(prefix="longlist-sample-"))
        library = Library(folder / f"Sample{SUFFIX}", self._settings)
        leftovers = (folder, library.cache_folder)

        def throw_away() -> None:
            for each in leftovers:
                shutil.rmtree(each, ignore_errors=True)

        window = self._show(library, is_sample=True)
        window.closed.connect(throw_away)
        window.bring_in(sorted(places.shipped("data/sample").glob("*.txt")))

    def receive(self, files: Sequence[Path]) -> None:
        """From a second start, or from the desktop."""
        if libraries := [file for file in files if file.suffix == SUFFIX]:
            self.open(libraries[0], [file for file in files if file not in libraries])
        elif window := self.window:
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
            window.raise_()
            window.activateWindow()
            if files:
                window.bring_in(list(files))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Installed on macOS, where files arrive as events and not as arguments."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.receive([Path(event.file())])
            return True
        return False

    def _show(self, library: Library, *, is_sample: bool) -> Window:
        window = self.window = Window(Session(library, is_sample=is_sample), self._theme)
        later = Qt.ConnectionType.QueuedConnection
        window.desk.library_wanted.connect(self._switch, later)
        window.desk.recovery_wanted.connect(self._recover_open_library, later)
        window.closed.connect(self._forget_window)
        window.kept_open.connect(self._stay)
        window.show()
        return window

    def _switch(self, path: Path | None) -> None:
        self.open_sample() if path is None else self.open(path)

    def _close_window(self, afterwards: Callable[[], object]) -> bool:
        """False if the window has to ask first. `afterwards` is then called if the user lets it close."""
        self._is_switching = True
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
            self._recover(self.window.desk.library.path)

    def _recover(self, path: Path) -> None:
        if self._close_window(partial(self._recover, path)):
            self._refuse(path, DamagedLibraryError(f"{path} is damaged."))

    def _refuse(self, path: Path, error: LonglistError) -> None:
        from longlist.library import backups

        again = {"Try again": partial(self.open, path)}

        def offer(search: "Future[Backup | None]") -> None:
            if backup := search.result():
                choices = {
                    "Restore the backup": partial(self._restore, path, backup.path),
                    "Open it as it is": partial(self.open, path),
                }
                detail = (
                    f"Its newest good backup is from {backup}. Restoring keeps the damaged file beside it."
                )
                self._ask(error, detail, choices)
            else:
                self._ask(
                    error, "The file was left as it is. There is no backup of it on this computer.", again
                )

        if isinstance(error, DamagedLibraryError):
            self._wait("Looking for a good backup…", partial(backups.newest_good, path), offer)
        else:
            self._ask(error, "", again)

    def _ask(self, error: LonglistError, detail: str, choices: Steps) -> None:
        choices = {**choices, "Open another library…": self._choose_other}
        self._box = ask(self.window, str(error), detail, choices, "Cancel" if self.window else "Quit")
        self._box.rejected.connect(self._finish_if_empty)

    def _restore(self, path: Path, source: Path) -> None:
        from longlist.library import backups

        def restored(outcome: "Future[object]") -> None:
            try:
                outcome.result()
            except LonglistError as error:
                self._refuse(path, error)
            else:
                self.open(path)

        self._wait("Restoring the backup…", partial(backups.restore, path, source), restored)

    def _wait(self, text: str, work: Callable[[], object], then: Callable[["Future[Any]"], object]) -> None:
        self._waiting = WaitingDialog(self.window, text, work, then)

    def _choose_other(self) -> None:
        self._dialog = choose_library(self.window, "Open or create a library", self.open)
        self._dialog.rejected.connect(self._finish_if_empty)
