"""For Preferences: where the backups are, and how fresh."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLineEdit, QWidget

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import caption, label
from longlist.gui.widgets.layouts import column, row
from longlist.gui.widgets.preferences import explanation, section
from longlist.model.names import counted
from longlist.storage import backup_files


def backup_folder(library: Path) -> QWidget:
    folder, made = backup_files.folder_of(library), backup_files.everything(library)
    place = QLineEdit(str(folder), readOnly=True, cursorPosition=0)
    show = button("Show folder", partial(QDesktopServices.openUrl, QUrl.fromLocalFile(folder)))
    show.setEnabled(bool(made))
    state = f"{counted(len(made), 'backup')}. The newest: {made[0]}." if made else "There is no backup yet."
    return section(
        "Backups of this library",
        explanation(
            "Longlist makes one on each day that you change the library, and keeps fewer as they grow older. "
            "File › Backups makes one now, or restores one."
        ),
        label(state, wrap=True),
        column(caption("Folder", place), row(place, show), spacing=3),
    )
