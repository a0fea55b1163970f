"""The banners for an open library that cannot be used, each with its way out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from longlist.gui.shell.actions import Commands
from longlist.gui.shell.banners import Banner, Banners
from longlist.gui.shell.commands import Command
from longlist.gui.shell.feature import Feature
from longlist.gui.shell.self_saving import DIVIDER, TextKeeper
from longlist.gui.shell.session import Session
from longlist.gui.shell.status import StatusLine
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import show_text
from longlist.gui.widgets.files import LIBRARY_FILTERS, choose_file
from longlist.library.backups import unsaved_text
from longlist.model.change import Change
from longlist.model.errors import DamagedLibraryError, LibraryGoneError, LonglistError

if TYPE_CHECKING:
    from longlist.storage.backup_files import Backup


@dataclass(eq=False)
class LibraryTrouble(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    editors: Sequence[TextKeeper]

    library_wanted = Signal(Path)
    recovery_wanted = Signal()
    restore_wanted = Signal(Path)  # the backup to put where the library's file was

    def set_up(self) -> None:
        self._is_rescued = False
        self._rescue: Backup | LonglistError | None = None
        self.session.failed.connect(self._show_error)
        self.session.changed.connect(self._notice)

    def _show_error(self, error: LonglistError) -> None:
        if isinstance(error, LibraryGoneError):
            self._rescue_once()
            self.banners.withdraw(Banner.OVERWRITTEN)
            self._explain(Banner.FAILURE, error, *self._offer_for_gone(error))
        elif isinstance(error, DamagedLibraryError):
            steps: Steps = {"Go back to a backup…": self.recovery_wanted.emit}
            self._explain(Banner.DAMAGE, error, str(error), steps)
        elif self.session.is_gone:
            self.status.say(str(error))  # the banner with the way out stays
        else:
            self.banners.post(Banner.FAILURE, str(error), kind="failure")

    def _explain(self, banner: Banner, error: LonglistError, text: str, steps: Steps) -> None:
        self.banners.post(banner, text, steps, "failure")
        self.banners.explain_once(banner, str(error))

    def _notice(self, change: Change) -> None:
        self._is_rescued, self._rescue = False, None
        self.banners.withdraw(Banner.FAILURE)
        if change.is_replacement:
            self._say_overwritten()

    def _say_overwritten(self) -> None:
        self.banners.withdraw(Banner.DAMAGE)  # it may have been read while it was half copied
        steps: Steps = {}
        if typed := DIVIDER.join(text for editor in self.editors for text in editor.take_typed()):
            intro = f"This is what you had typed. {unsaved_text.keep(self.session.library.path, typed)}"
            steps["Show what I typed"] = partial(show_text, self.window, "Typed text", typed, intro)
        steps["Restore a backup…"] = partial(self.commands.run, Command.RESTORE)
        text = (
            "The library was overwritten, by a restore or by another program, so recent work may be missing."
        )
        self.banners.post(Banner.OVERWRITTEN, text, steps, "warning")

    def _rescue_once(self) -> None:
        from longlist.library.backups import backups

        def keep(outcome: "Backup | LonglistError") -> None:
            self._rescue = outcome

        library = self.session.library
        was_only_moved = library.store.file.has_a_name() and not os.path.lexists(library.path)
        if not (self._is_rescued or was_only_moved):
            self._is_rescued = True
            # Run as an edit, not a query, so that the window does not close before the copy is made.
            self.session.edit(backups.rescue, keep, keep)

    def _offer_for_gone(self, error: LibraryGoneError) -> tuple[str, Steps]:
        library = self.session.library
        steps: Steps = {}
        is_replaced = os.path.isfile(library.path)  # noqa: PTH113 (Path.is_file may raise)
        if is_replaced:
            advice = "The file now in its place was left as it is."
            steps["Reopen"] = partial(self.library_wanted.emit, library.path)
        else:
            advice = "Move the file back, or choose it in its new folder."
        if library.store.file.has_a_name() or not is_replaced:
            steps["Find it…"] = self._find
        if isinstance(self._rescue, LonglistError):
            advice += f" Your version could not be backed up. {self._rescue}"
        elif self._rescue:
            advice += " Your version is kept as a backup."
            if not is_replaced:
                steps["Restore that backup"] = partial(self.restore_wanted.emit, self._rescue.path)
        return f"{error} {advice} Unsaved text is kept.", steps

    def _find(self) -> None:
        folder = next(filter(os.path.isdir, self.session.library.path.parents), Path.home())
        choose_file(self.window, "Find the library", self.library_wanted.emit, LIBRARY_FILTERS, folder)
