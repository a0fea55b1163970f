"""The daily backup, and the commands that back up, restore, archive and check the library."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.files import choose_file, choose_new_file
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.timers import single_shot
from longlist.library.backups import backups
from longlist.model.errors import CancelledError, DamagedLibraryError, LibraryGoneError, LonglistError
from longlist.model.names import counted
from longlist.storage import backup_files
from longlist.storage.backup_files import Backup, Occasion

_FIRST_MILLISECONDS = 5_000
_EVERY_MILLISECONDS = 600_000
_BEFORE_RESTORING = (
    "The library as it is now is backed up first. Citation keys that were exported stay as they are."
)


@dataclass(eq=False)
class Backups(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    pick: Pick

    restored = Signal()
    files_checked = Signal(object)  # the PDFs that are missing or altered

    def set_up(self) -> None:
        self._is_backing_up = False
        bind = partial(self.commands.bind, when=lambda: not self.session.is_sample)
        bind(Command.BACK_UP, self._back_up)
        bind(Command.RESTORE, self._pick_backup)
        bind(Command.ARCHIVE, self._choose_archive)
        self.commands.bind(Command.CHECK_LIBRARY, self._check)
        self._timer = single_shot(self, self._ask_if_due)
        self.session.changed.connect(self._notice)
        self._notice()
        self.session.query(backups.of_an_earlier_library, self._offer_earlier_library)

    def _offer_earlier_library(self, backup: Backup | None) -> None:
        if backup:
            text = (
                "This library is new, but there was one here before, which was moved or deleted. "
                f"Its newest backup is from {backup}."
            )
            steps: Steps = {
                "Restore a backup…": self._pick_backup,
                "Open a library…": partial(self.commands.run, Command.OPEN_LIBRARY),
            }
            self.banners.post(Banner.EARLIER_LIBRARY, text, steps, "warning")

    def _notice(self) -> None:
        is_soon = 0 <= self._timer.remainingTime() <= _FIRST_MILLISECONDS
        if not (self.session.is_sample or is_soon or self.banners.text(Banner.BACKUP)):
            self._timer.start(_FIRST_MILLISECONDS)

    def _ask_if_due(self) -> None:
        self._timer.start(_EVERY_MILLISECONDS)
        self.session.query(backups.is_due, self._back_up_daily)

    def _back_up_daily(self, is_due: bool) -> None:
        def done(_: Backup) -> None:
            self._is_backing_up = False
            self.banners.withdraw(Banner.BACKUP)

        def fail(error: LonglistError) -> None:
            self._is_backing_up = False
            if isinstance(error, DamagedLibraryError | LibraryGoneError | CancelledError):
                self.session.report(error)
            else:
                steps: Steps = {"Try again": self._ask_if_due}
                self.banners.post(Banner.BACKUP, f"The daily backup failed. {error}", steps, "warning")

        if is_due and not self._is_backing_up:
            self._is_backing_up = True
            progress = self.session.until_closed
            self.session.query(lambda library: backups.back_up(library, Occasion.DAILY, progress), done, fail)

    def _back_up(self) -> None:
        def done(backup: Backup) -> None:
            self.status.say(f"Backed up to {backup.path}")

        self.session.job("Backing up", backups.back_up, Occasion.MANUAL, done=done)

    def _pick_backup(self) -> None:
        def choose_another() -> None:
            choose_file(self.window, "A backup or an archive", lambda path: self._confirm(path, path.name))

        choices = [
            Choice(str(each), partial(self._confirm, each.path, f"the backup of {each}"), "back")
            for each in backup_files.everything(self.session.library.path)
        ]
        choices.append(Choice("Another backup or a JSON archive…", choose_another, "file"))
        self.pick("Restore a backup", choices)

    def _confirm(self, source: Path, name: str) -> None:
        choices: Steps = {"Restore": partial(self._restore, source)}
        ask(self.window, f"Replace the library with {name}?", _BEFORE_RESTORING, choices)

    def _restore(self, source: Path) -> None:
        def done(restored: backups.Restored) -> None:
            self.session.is_restoring = False
            self.banners.withdraw(Banner.OVERWRITTEN)
            self.banners.withdraw(Banner.EARLIER_LIBRARY)
            self.status.say(
                f"Restored {counted(restored.papers)}. What was here before is among the backups."
            )
            self.restored.emit()

        def fail(error: LonglistError) -> None:
            self.session.is_restoring = False
            self.session.report(error)

        self.session.is_restoring = True
        self.session.job("Restoring", backups.restore_open, source, done=done, failed=fail)

    def _choose_archive(self) -> None:
        suggestion = Path.home() / f"{self.session.library.path.stem}.json"
        choose_new_file(self.window, "Archive the library", self._archive, ["JSON (*.json)"], suggestion)

    def _archive(self, path: Path) -> None:
        message = f"Archived the library in {path.name}."
        self.session.job("Archiving", backups.write_archive, path, done=lambda _: self.status.say(message))

    def _check(self) -> None:
        def done(health: backups.Health) -> None:
            if health.library:
                self.session.report(DamagedLibraryError(health.library[0]))
            elif health.index:
                self.status.say(f"{health.index[0]} It was rebuilt.")
            else:
                self.status.say("No problem was found in the library or its search index.")
            self.files_checked.emit(health.files)

        self.session.job("Checking the library", backups.check, done=done, upkeep=True)
