"""Reads linked PDFs in the background, and moves unused copies to the system's trash when asked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFile

from longlist.gui.shell import Command, Commands, Feature, Session, StatusLine
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.pdfs import folder, linked, tidying
from longlist.model.change import Change, Changed
from longlist.model.errors import SystemFaultError
from longlist.model.names import counted

_SETTLE_MILLISECONDS = 3000
_NAMED = 5


@dataclass(eq=False)
class PdfUpkeep(Feature):
    session: Session
    commands: Commands
    status: StatusLine

    def set_up(self) -> None:
        self._is_reading = False
        self._tried: set[tuple[int, str]] = set()  # ids and paths; one that cannot be opened stays unread
        self._timer = single_shot(self, self._look_for_unread, _SETTLE_MILLISECONDS)
        self._timer.start()
        self.session.changed.connect(self._notice)
        self.commands.bind(Command.TIDY_PDFS, self._look_for_unused)

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.ATTACHMENTS):
            self._timer.start()

    def _look_for_unread(self) -> None:
        def read(files: list[linked.Held]) -> None:
            unread = {(file.id, file.path) for _paper, file in files}
            is_new, self._tried = not unread <= self._tried, unread
            self._is_reading = is_new
            if is_new:
                self.session.job("Reading linked PDFs", linked.read, files, done=end, failed=end, quiet=True)

        def end(_: object) -> None:
            """A failure goes untold: the user did not ask for this, and loses only a count of pages."""
            self._is_reading = False

        if self._is_reading or self.session.is_importing_or_indexing:
            self._timer.start()
        else:
            self._is_reading = True
            self.session.query(linked.unread, read, end)

    def _look_for_unused(self) -> None:
        if job := next((job for job in self.session.jobs if job.is_users_work), None):
            # It may have copied files that it has yet to record.
            self.status.say(f"{job.label} is not finished. Tidy the folder after that.")
        else:
            self.session.query(tidying.unused, self._confirm)

    def _confirm(self, paths: list[Path]) -> None:
        place = folder.folder_of(self.session.library)
        if not paths:
            self.status.say("There is nothing to tidy: every PDF belongs to a paper, or is kept for Undo.")
            return
        names = [path.name for path in paths[:_NAMED]]
        if len(paths) > _NAMED:
            names.append(f"and {len(paths) - _NAMED:,} more")
        question = (
            f"Move {counted(len(paths), 'unused PDF')} ({_megabytes(paths):,.1f} MB) to the system’s trash?"
        )
        detail = (
            f"No paper has these files of “{place.name}”, and Undo would bring none back. "
            "An older backup, or a copy of the library, may still name them."
        )
        move = partial(self.session.edit, partial(_move_to_trash, agreed=paths), self._tell)
        ask(self.window, question, "\n".join([detail, "", *names]), {"Move to the trash": move})

    def _tell(self, moved: int) -> None:
        self.status.say(f"Moved {counted(moved, 'PDF')} to the system’s trash.")


def _megabytes(paths: Sequence[Path]) -> float:
    size = 0
    for path in paths:
        with suppress(OSError):
            size += path.stat().st_size
    return size / 1e6


def _move_to_trash(library: Library, agreed: Sequence[Path]) -> int:
    """Only those that are still unused. Where the system has no trash, nothing is deleted."""
    paths = set(agreed).intersection(tidying.unused(library))
    if stuck := [path for path in sorted(paths) if not QFile(path).moveToTrash()]:
        raise SystemFaultError(
            f"{counted(len(stuck), 'PDF')} could not be moved to the system’s trash, such as {stuck[0]}. "
            "Nothing was deleted."
        )
    return len(paths)
