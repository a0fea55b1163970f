"""A text field that saves itself to the library, and never drops what it could not save."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Protocol

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QTextCursor
from PySide6.QtWidgets import QWidget

from longlist.gui.shell.session import Session
from longlist.gui.widgets.dialogs import show_text
from longlist.gui.widgets.growing_edit import GrowingEdit
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.backups import unsaved_text
from longlist.library.searching import browsing
from longlist.library.searching.browsing import PaperIdentity
from longlist.model.errors import DamagedLibraryError, LibraryGoneError, LonglistError, NotFoundError

Save = Callable[[Library, str, str, str], str]
"""Takes the text, the stored text that it replaces and an undo group, and returns what is then stored."""

DIVIDER = "\n\n---\n\n"  # between several texts that are handed back to the user
_PAUSE_MILLISECONDS = 400
_RETRY_MILLISECONDS = 5000


class SaveState(StrEnum):
    UNTOUCHED = ""
    SAVING = "Saving…"
    SAVED = "Saved"
    REFUSED = "Not saved"


class TextOwner(NamedTuple):
    """What a text is about."""

    paper: PaperIdentity
    list_id: int | None = None  # for a remark


@dataclass
class _Draft:
    owner: TextOwner
    save: Save
    text: str
    base: str  # the last text of ours that the library is known to have had
    sent: str
    in_flight: int = 0
    undo_group: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def is_saved(self) -> bool:
        return self.text == self.base == self.sent


class TextKeeper(Protocol):
    """Holds what the user has typed until the library has it."""

    def flush(self) -> None: ...

    def unsaved(self) -> list[str]: ...

    def take_typed(self) -> list[str]: ...


def hand_back(parent: QWidget, session: Session, name: str, text: str, error: NotFoundError) -> None:
    """Show a text whose paper has gone, and keep it in a file."""
    where = unsaved_text.keep(session.library.path, text)
    show_text(parent.window(), "Not saved", text, f"Your {name} could not be saved. {error} {where}")


class SelfSavingEdit(GrowingEdit):
    """Each text is saved to the owner it was typed for, whatever is shown."""

    state_changed = Signal(object)  # a SaveState
    left = Signal()  # by Escape, or by Enter in a one-line field
    focus_lost = Signal()

    def __init__(self, session: Session, name: str, placeholder: str, lines: int = 1) -> None:
        super().__init__(name, placeholder, lines)
        self._session = session
        self._owner: TextOwner | None = None
        self._drafts: dict[TextOwner | None, _Draft] = {}
        self._typed: dict[TextOwner, str] = {}  # since the window opened, saved or not
        self._is_filling = self._is_interrupted = False
        self._timer = single_shot(self, self.flush)
        self.textChanged.connect(self._notice_typing)

    def unsaved(self) -> list[str]:
        return [draft.text for draft in self._drafts.values() if not draft.is_saved]

    def take_typed(self) -> list[str]:
        """Every text that was typed here since the last call."""
        typed, self._typed = self._typed, {}
        return [text for text in typed.values() if text.strip()]

    def interrupt(self) -> None:
        """The library was replaced while the user typed, so ignore keys until they focus the field again."""
        self._is_interrupted = self.hasFocus()
        self.state_changed.emit(SaveState.UNTOUCHED)

    def show_text(self, owner: TextOwner, stored: str, save: Save) -> None:
        """Show what is stored for an owner, unless text for it is still on its way to the library."""
        is_other = owner != self._owner
        if is_other:
            self.flush()
            self._drafts = {key: d for key, d in self._drafts.items() if d.in_flight or not d.is_saved}
            self._owner = owner
            self.state_changed.emit(SaveState.UNTOUCHED)
        draft = self._drafts.get(owner)
        if draft is None or (draft.is_saved and not draft.in_flight and stored != draft.text):
            draft = self._drafts[owner] = _Draft(owner, save, stored, stored, stored)
        elif not is_other:
            return
        self._fill(draft.text, keep_cursor=not is_other)

    def take_over_from(self, other: "SelfSavingEdit") -> None:
        for owner, draft in other._drafts.items():
            if not draft.is_saved:
                self._drafts[owner] = replace(draft, in_flight=0)
        self.flush()

    def flush(self) -> None:
        self._timer.stop()
        for draft in self._drafts.values():
            if draft.text != draft.sent or not (draft.in_flight or draft.is_saved):
                self._send(draft)

    def start_typing(self) -> None:
        self._is_interrupted = False
        self.setFocus()
        self.moveCursor(QTextCursor.MoveOperation.End)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # it leaves the field, and not the page that the field is on
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        with_control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        with_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        enter_leaves = with_control or (self._lines == 1 and not with_shift)
        if event.key() == Qt.Key.Key_Escape or (is_enter and enter_leaves):
            self.left.emit()
        elif not self._is_interrupted:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_interrupted = False
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.flush()
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self._is_interrupted = False
            self.focus_lost.emit()

    def _fill(self, text: str, *, keep_cursor: bool) -> None:
        position = self.textCursor().position()
        self._is_filling = True
        self.setPlainText(text)
        self._is_filling = False
        if keep_cursor:
            cursor = self.textCursor()
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)

    def _notice_typing(self) -> None:
        draft = self._drafts.get(self._owner)
        if draft and not self._is_filling and draft.text != self.text:
            draft.text = self._typed[draft.owner] = self.text
            self.state_changed.emit(SaveState.SAVING)
            if not self._timer.isActive() or self._timer.interval() != _PAUSE_MILLISECONDS:
                self._timer.start(_PAUSE_MILLISECONDS)

    def _send(self, draft: _Draft) -> None:
        text = draft.sent = draft.text
        draft.in_flight += 1

        def save(library: Library) -> str:
            if not browsing.is_here(library, draft.owner.paper):
                raise NotFoundError("Its paper is no longer in the library.")
            stored = draft.save(library, text, draft.base, draft.undo_group)
            # Not `stored`, which may hold another writer's text: the next save must keep that too.
            draft.base = text
            return stored

        def saved(stored: str) -> None:
            draft.in_flight -= 1
            if draft is self._drafts.get(self._owner) and draft.is_saved and not draft.in_flight:
                self.show_text(draft.owner, stored, draft.save)
                self.state_changed.emit(SaveState.SAVED)

        def refused(error: LonglistError) -> None:
            draft.in_flight -= 1
            if draft is self._drafts.get(self._owner):
                self.state_changed.emit(SaveState.REFUSED)
            if isinstance(error, NotFoundError):
                self._hand_back(draft, error)
                return
            name = self.accessibleName().lower()
            if not isinstance(error, DamagedLibraryError | LibraryGoneError):  # which have their own banners
                error = LonglistError(f"Your {name} is not saved yet; Longlist keeps trying. {error}")
            self._session.report(error)
            self._timer.start(_RETRY_MILLISECONDS)

        self._session.edit(save, saved, refused)

    def _hand_back(self, draft: _Draft, error: NotFoundError) -> None:
        """What the text belonged to has gone, so trying again is of no use."""
        if not draft.in_flight and draft in self._drafts.values():
            self._drafts = {key: other for key, other in self._drafts.items() if other is not draft}
            if draft.text.strip():
                hand_back(self, self._session, self.accessibleName().lower(), draft.text, error)
