"""Edits that the user asks for, each followed by a message and the offer to undo it."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from longlist.gui.shell.session import Failed, Session
from longlist.gui.shell.status import StatusLine
from longlist.gui.widgets.dialogs import FormDialog, TextDialog, TextQuestion
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.searching import browsing
from longlist.model.errors import LonglistError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_WAITING = "Your change will be made as soon as the work in progress has been saved."
_WAITING_MILLISECONDS = 800


class Edits:
    def __init__(self, window: QWidget, session: Session, status: StatusLine) -> None:
        self._window, self._session, self._status = window, session, status
        self._slow = single_shot(window, self._say_waiting, _WAITING_MILLISECONDS)

    def make(
        self,
        message: str | Callable[[T], str],
        work: Callable[[Library, *Arguments], T],
        *arguments: *Arguments,
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Call `work(library, *arguments)`. Undo is offered only if that changed something."""

        def edit(library: Library) -> tuple[T, bool]:
            before = browsing.revision(library)
            return work(library, *arguments), browsing.revision(library) != before

        def fail(error: LonglistError) -> None:
            self._slow.stop()
            if self._status.message.text() == _WAITING:
                self._status.say("")
            (failed or self._session.report)(error)

        def finish(outcome: tuple[T, bool]) -> None:
            self._slow.stop()
            result, has_changed = outcome
            self._status.say(message if isinstance(message, str) else message(result), can_undo=has_changed)
            if done:
                done(result)

        self._slow.start()
        self._session.edit(edit, finish, fail)

    def _say_waiting(self) -> None:
        if any(job.is_users_work for job in self._session.jobs):
            self._status.say(_WAITING)

    def submit(
        self,
        dialog: FormDialog,
        message: str,
        work: Callable[[Library], T],
        done: Callable[[T], object] | None = None,
    ) -> None:
        """The dialog closes at once, and comes back with what was typed if the edit is refused."""

        def finish(result: T) -> None:
            dialog.deleteLater()
            if done:
                done(result)

        def refuse(error: LonglistError) -> None:
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.refuse(error)
            dialog.open()

        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        dialog.accept()
        self.make(message, work, done=finish, failed=refuse)

    def ask_text(
        self,
        question: TextQuestion,
        message: str | Callable[[str], str],
        work: Callable[[Library, *Arguments, str], T],
        *arguments: *Arguments,
        done: Callable[[T], object] | None = None,
    ) -> None:
        """Ask for one line, and call `work(library, *arguments, line)`. `message` can take the line too."""

        def use(typed: str, dialog: FormDialog) -> None:
            line = typed.strip()
            said = message if isinstance(message, str) else message(line)
            self.submit(dialog, said, lambda library: work(library, *arguments, line), done)

        TextDialog(self._window, question, use).open()
