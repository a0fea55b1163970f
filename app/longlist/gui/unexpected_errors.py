"""The log, and what happens when something goes wrong that we did not foresee."""

import logging
import sys
import threading
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QObject, Qt, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from longlist import __version__
from longlist.gui.widgets.dialogs import show_text
from longlist.model.errors import LibraryGoneError, LonglistError
from longlist.system import paths

_log = logging.getLogger("longlist")


def start_log() -> None:
    _log.setLevel(logging.INFO)
    with suppress(OSError):
        paths.log_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            paths.log_folder() / "longlist.log", maxBytes=500_000, backupCount=3, encoding="utf-8"
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        _log.addHandler(handler)
    _log.info("Longlist %s started", __version__)
    qInstallMessageHandler(_log_qt)


def _log_qt(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
    _log.log(logging.DEBUG if kind == QtMsgType.QtDebugMsg else logging.WARNING, "Qt: %s", message)
    if kind == QtMsgType.QtFatalMsg and sys.stderr:
        print(message, file=sys.stderr)


class UnexpectedErrors(QObject):
    """Shows one dialog at a time, since an error in painting comes again and again."""

    _happened = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.dialog: QDialog | None = None
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.catch
        threading.excepthook = lambda failure: self.catch(
            failure.exc_type, failure.exc_value, failure.exc_traceback
        )

    def catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, LibraryGoneError):
            return  # the session's watch posts a banner with the way out
        details = "".join(traceback.format_exception(kind, error, trace))
        _log.error("Unexpected error\n%s", details)
        intro = (
            "Something went wrong in Longlist. What was saved is safe, and you can go on. "
            "Include these details if you report it:"
        )
        if isinstance(error, LonglistError):
            intro = str(error)
        self._happened.emit(intro, f"Longlist {__version__}\n{details}")

    def _show(self, intro: str, details: str) -> None:
        if not (self.dialog and isValid(self.dialog)):
            self.dialog = show_text(QApplication.activeWindow(), "Unexpected error", details, intro)
