"""Texts that the library may refuse, from the first key until it has them."""

import uuid
from collections.abc import Hashable
from copy import copy
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from longlist.gui.shell.self_saving import hand_back
from longlist.gui.shell.session import Session
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.model.errors import InputError, LonglistError, NotFoundError

_PAUSE_MILLISECONDS = 700
_RETRY_MILLISECONDS = 5000


class Typed:
    """One edit of one field, which is one undo step however often it is saved."""

    is_saved_in_pauses = True

    def __init__(self, place: Hashable, label: str, first_text: str) -> None:
        self.place, self._label = place, label
        self.first_text = self.text = self.sent = first_text
        self.stored = first_text  # the last of its texts that the library took
        self.is_open = True  # the user has not left it yet, so it is neither tidied nor found fault with
        self.in_flight = 0
        self.error: LonglistError | None = None
        self.undo_group = uuid.uuid4().hex

    def save(self, library: Library, text: str) -> None:
        """It runs on the writer's thread."""
        raise NotImplementedError

    @property
    def is_saved(self) -> bool:
        return self.text == self.stored == self.sent

    @property
    def problem(self) -> str:
        if isinstance(self.error, InputError):
            return "" if self.is_open else f"Not saved. {self.error}"
        return f"Not saved yet; Longlist keeps trying. {self.error}" if self.error else ""

    @property
    def labelled_text(self) -> str:
        return f"{self._label}: {self.text}"


T = TypeVar("T", bound=Typed)


class TypedTexts(QObject, Generic[T]):
    """Each text is saved to the place it was typed for, whatever is shown. A refused one is kept here."""

    settled = Signal()  # a text was saved, or refused

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._widget = session, parent
        self._fields: dict[Hashable, T] = {}
        self._history: dict[Hashable, str] = {}  # since the window opened, saved or not
        self._timer = single_shot(self, self._save_in_a_pause)

    def refused(self) -> list[T]:
        return [typed for typed in self._fields.values() if typed.problem]

    def flush(self) -> None:
        """The typing is over."""
        if not self._fields:
            return
        self._timer.stop()
        for typed in self._fields.values():
            typed.is_open = False
            self._send(typed)
        self._settle()

    def unsaved(self) -> list[str]:
        return [typed.labelled_text for typed in self._fields.values() if not typed.is_saved]

    def take_typed(self) -> list[str]:
        """Every text that was typed since the last call."""
        history, self._history = self._history, {}
        return list(history.values())

    def take_over_from(self, other: "TypedTexts[T]") -> None:
        for place, typed in other._fields.items():
            if not typed.is_saved:
                self._fields[place] = copy(typed)
                self._fields[place].in_flight = 0
        self.flush()

    def _type(self, typed: T, text: str) -> None:
        self._fields[typed.place] = typed
        typed.text, typed.is_open = text, True
        self._history[typed.place] = typed.labelled_text
        if not self._timer.isActive() or self._timer.interval() != _PAUSE_MILLISECONDS:
            self._timer.start(_PAUSE_MILLISECONDS)

    def _discard(self, typed: T | None) -> None:
        """Go back to what the field had before the typing, part of which may have been saved."""
        if typed:
            typed.text, typed.error = typed.first_text, None
            self.flush()

    def _save_in_a_pause(self) -> None:
        for typed in self._fields.values():
            if typed.is_saved_in_pauses or not typed.is_open:
                self._send(typed)

    def _send(self, typed: T) -> None:
        if typed.text == typed.sent and (typed.in_flight or typed.is_saved):
            return
        text = typed.sent = typed.text
        typed.in_flight += 1

        def save(library: Library) -> None:
            if not text == typed.first_text == typed.stored:
                typed.save(library, text)
            typed.stored = text  # here, since a closing window hears of no outcome

        def ended(error: LonglistError | None) -> None:
            typed.in_flight -= 1
            typed.error = error if text == typed.text else None
            if isinstance(error, NotFoundError):
                self._hand_back(typed, error)
            elif error and not isinstance(error, InputError):
                self._session.report(error)
                self._timer.start(_RETRY_MILLISECONDS)
            self._settle()

        self._session.edit(save, ended, ended)

    def _settle(self) -> None:
        self._fields = {
            place: typed
            for place, typed in self._fields.items()
            if typed.is_open or typed.in_flight or not typed.is_saved
        }
        self.settled.emit()

    def _hand_back(self, typed: T, error: NotFoundError) -> None:
        if not typed.in_flight and self._fields.get(typed.place) is typed:
            del self._fields[typed.place]
            hand_back(self._widget, self._session, "edit", typed.labelled_text, error)
