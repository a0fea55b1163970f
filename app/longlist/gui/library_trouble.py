"""The banners for an open library that cannot be used, each with its way out."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from longlist.domain.change import Change
from longlist.domain.errors import DamagedLibraryError, LibraryGoneError, LonglistError
from longlist.gui.banners import Steps
from longlist.gui.desk import Desk
from longlist.gui.widgets.asking import LIBRARY_FILTERS, choose_files

if TYPE_CHECKING:
    from longlist.library.backup_files import Backup


class LibraryTrouble(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._is_rescued = False
        self._rescue: Backup | LonglistError | None = None
        desk.session.failed.connect(self._notice)
        desk.session.changed.connect(self._notice_change)

    def _notice(self, error: LonglistError) -> None:
        desk = self._desk
        if isinstance(error, LibraryGoneError):
            self._rescue_once()
            self._post("failure", *self._offer_for_gone(error))
        elif isinstance(error, DamagedLibraryError):
            self._post("damage", str(error), {"Go back to a backup…": desk.recovery_wanted.emit})
        elif desk.session.is_gone:
            desk.status.say(str(error))  # the banner with the way out stays
        else:
            desk.banners.post("failure", str(error), kind="failure")

    def _notice_change(self, change: Change) -> None:
        self._is_rescued, self._rescue = False, None
        self._desk.banners.withdraw("failure")
        if change.is_replacement:
            self._desk.banners.withdraw("damage")  # it may have been read while it was half copied
            text = (
                "The library was overwritten, by a restore or by another program. This is what it holds now. "
                "If recent work is missing, a backup may have it."
            )
            steps = {"Restore a backup…": partial(self._desk.commands.run, "restore")}
            self._desk.banners.post("overwritten", text, steps, "warning", has_main_step=False)

    def _post(self, name: str, text: str, steps: Steps) -> None:
        # The session reports it again and again, and new buttons would lose a click.
        if self._desk.banners.text(name) != text:
            self._desk.banners.post(name, text, steps, "failure")

    def _rescue_once(self) -> None:
        from longlist.library import backups

        def keep(outcome: "Backup | LonglistError") -> None:
            self._rescue = outcome

        library = self._desk.library
        was_only_moved = library.store.file.has_a_name() and not os.path.lexists(library.path)
        if not (self._is_rescued or was_only_moved):
            self._is_rescued = True
            self._desk.session.edit(backups.rescue, keep, keep)  # an edit, because closing waits for those

    def _offer_for_gone(self, error: LibraryGoneError) -> tuple[str, Steps]:
        desk, path = self._desk, self._desk.library.path
        steps: dict[str, Callable[[], object]] = {}
        if is_replaced := os.path.isfile(path):  # noqa: PTH113 (Path.is_file may raise)
            advice = "Another file is in its place now, and was left as it is."
            steps["Reopen"] = partial(desk.library_wanted.emit, path)
        else:
            advice = "Put it back, or show Longlist where it is."
        if desk.library.store.file.has_a_name() or not is_replaced:
            steps["Find it…"] = self._find
        if isinstance(self._rescue, LonglistError):
            advice += f" What it held could not be backed up. {self._rescue}"
        elif self._rescue:
            advice += " What it held is kept as a backup."
            if not is_replaced:
                steps["Restore that backup"] = partial(desk.restore_wanted.emit, self._rescue.path)
        return f"{error} {advice} Text that you are typing is kept until it can be saved.", steps

    def _find(self) -> None:
        desk = self._desk
        folder = next(filter(os.path.isdir, desk.library.path.parents), Path.home())
        choose_files(
            desk.window,
            "Find the library",
            lambda paths: desk.library_wanted.emit(paths[0]),
            QFileDialog.FileMode.ExistingFile,
            LIBRARY_FILTERS,
            folder,
        )
