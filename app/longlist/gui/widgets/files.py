"""Choosing files and folders, in dialogs that call back instead of blocking."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, QStandardPaths, Qt, QUrl
from PySide6.QtWidgets import QFileDialog, QWidget

from longlist.model.copied_text import CopiedText

LIBRARY_SUFFIX = ".longlist"
ALL_FILES = "All files (*)"
LIBRARY_FILTERS = (f"Longlist libraries (*{LIBRARY_SUFFIX})", ALL_FILES)
UsePath = Callable[[Path], object]
_Mode = QFileDialog.FileMode


def local_files(data: QMimeData) -> list[Path]:
    """The files that were dropped or copied."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def to_import(data: QMimeData) -> list[Path] | str:
    """What was dropped or copied. A browser may give all of several links only as a list of them."""
    if files := local_files(data):
        return files
    text, links = data.text(), [url.toString() for url in data.urls()]
    if len(links) > max(1, len(text.split())) and all("://" in word for word in text.split()):
        return "\n".join(links)
    return CopiedText(text, data.html()) if data.hasHtml() else text


def choose_files(
    parent: QWidget | None,
    title: str,
    use: Callable[[list[Path]], object],
    filters: Sequence[str] = (),
    folder: Path | None = None,
    mode: QFileDialog.FileMode = _Mode.ExistingFiles,
    suggestion: Path | None = None,
) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode == _Mode.Directory)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    _furnish(dialog)
    if filters:
        dialog.setNameFilters(list(filters))
    if folder:
        dialog.setDirectory(str(folder))
    if suggestion:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(suggestion.name)
        dialog.setDefaultSuffix(suggestion.suffix.lstrip("."))
    dialog.accepted.connect(lambda: use([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()
    return dialog


def _furnish(dialog: QFileDialog) -> None:
    """Qt's own dialog, which shows where the system has none, is small and knows only the home folder."""
    where = QStandardPaths.StandardLocation
    places = where.HomeLocation, where.DesktopLocation, where.DocumentsLocation, where.DownloadLocation
    folders = [QStandardPaths.writableLocation(place) for place in places]
    usual = [QUrl.fromLocalFile(folder) for folder in folders if Path(folder).is_dir()]
    dialog.setSidebarUrls([*dialog.sidebarUrls(), *usual])
    line = dialog.fontMetrics().height()
    dialog.resize(QSize(52 * line, 32 * line).boundedTo(dialog.screen().availableSize() * 0.9))


def choose_file(
    parent: QWidget | None, title: str, use: UsePath, filters: Sequence[str] = (), folder: Path | None = None
) -> QFileDialog:
    return choose_files(parent, title, lambda paths: use(paths[0]), filters, folder, _Mode.ExistingFile)


def choose_folder(parent: QWidget, title: str, use: UsePath, folder: Path | None = None) -> QFileDialog:
    return choose_files(parent, title, lambda paths: use(paths[0]), (), folder, _Mode.Directory)


def choose_new_file(
    parent: QWidget | None, title: str, use: UsePath, filters: Sequence[str], suggestion: Path
) -> QFileDialog:
    def use_first(paths: list[Path]) -> None:
        use(paths[0])

    return choose_files(parent, title, use_first, filters, suggestion.parent, _Mode.AnyFile, suggestion)


def choose_new_library(parent: QWidget | None, title: str, use: UsePath) -> QFileDialog:
    """A library that is there already is opened, never replaced."""
    dialog = choose_new_file(parent, title, use, LIBRARY_FILTERS, Path.home() / f"Reading{LIBRARY_SUFFIX}")
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    return dialog
