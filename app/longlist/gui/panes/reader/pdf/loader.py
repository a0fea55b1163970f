"""Asks the process that reads PDFs from a thread, the most urgent question first."""

import threading
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Qt, Signal

from longlist.model.errors import CancelledError, LonglistError
from longlist.pdf.reader import PdfReader

_SECONDS_HELD = 3.0  # how long a file stays open after the last question


class Urgency(IntEnum):
    OPENING = 0
    IN_VIEW = 1
    FINDING = 2
    LATER = 3


class Question(NamedTuple):
    key: Hashable  # a question is not asked while one with its key awaits its answer
    work: Callable[[PdfReader], Any]
    done: Callable[[Any], object]  # this and `failed` run on the window's thread
    failed: Callable[[LonglistError], object]


class PdfLoader(QObject):
    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: dict[Urgency, list[Question]] = {urgency: [] for urgency in Urgency}
        self._asked: set[Hashable] = set()
        self._condition = threading.Condition()
        self._is_closed = self._is_unwanted = False
        self._slow_turns = 0
        self._reader = PdfReader(self._stop_if_unwanted)
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._thread = threading.Thread(target=self._work, name="PDF", daemon=True)
        self._thread.start()

    @property
    def is_idle(self) -> bool:
        with self._condition:
            return not (self._asked or any(self._waiting.values()))

    @property
    def process_id(self) -> int | None:
        return self._reader.process_id

    def ask(self, urgency: Urgency, questions: Iterable[Question]) -> None:
        """In place of those of that urgency that are still waiting."""
        with self._condition:
            self._waiting[urgency] = [one for one in questions if one.key not in self._asked]
            self._condition.notify()

    def forget(self) -> None:
        """Drops all questions, so that a file that hangs does not hold up the next."""
        with self._condition:
            self._waiting = {urgency: [] for urgency in Urgency}
            self._is_unwanted = True

    def close(self) -> None:
        with self._condition:
            self._is_closed = True
            self._condition.notify()
        self._thread.join()

    def _work(self) -> None:
        with self._reader as reader:
            while question := self._next():
                answer: Callable[[], object]
                try:
                    answer = partial(question.done, question.work(reader))
                except LonglistError as error:
                    answer = partial(question.failed, error)
                except Exception as bug:
                    answer = partial(_raise, question, bug)
                self._answered.emit((question.key, answer))

    def _has_work(self) -> bool:
        return self._is_closed or any(self._waiting.values())

    def _next(self) -> Question | None:
        with self._condition:
            is_busy = self._condition.wait_for(self._has_work, _SECONDS_HELD)
        if not is_busy:
            with suppress(LonglistError):
                self._reader.let_go()
        with self._condition:
            self._condition.wait_for(self._has_work)
            if self._is_closed:
                return None
            question = next(filter(None, self._waiting.values())).pop(0)
            self._asked.add(question.key)
            self._is_unwanted, self._slow_turns = False, 0
            return question

    def _stop_if_unwanted(self, stage: str, done: int, total: int) -> None:
        """Called ten times a second during a slow answer. Stopping costs a new process, so it waits a bit."""
        self._slow_turns += 1
        if self._is_closed or (self._is_unwanted and self._slow_turns > 20):
            raise CancelledError

    def _deliver(self, answered: tuple[Hashable, Callable[[], object]]) -> None:
        key, answer = answered
        with self._condition:
            self._asked.discard(key)
        if not self._is_closed:
            answer()


def _raise(question: Question, bug: Exception) -> None:
    question.failed(LonglistError(f"An unexpected error occurred ({type(bug).__name__})."))
    raise bug
