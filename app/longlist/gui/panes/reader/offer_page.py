"""The base of the pages that offer papers for a list."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QKeyEvent

from longlist.gui.panes.reader.pane import ReaderPane, Subject
from longlist.gui.shell import Command, Commands, Page
from longlist.gui.widgets.painting import Span
from longlist.gui.widgets.theme import Theme
from longlist.library.discovering import triaging
from longlist.model.query import Field

_NOTE_KEY = "W"  # N means no here


class OfferPage(Page):
    """It borrows the window's reader, so that a paper is marked and annotated here as anywhere else."""

    def __init__(self, title: str, commands: Commands, theme: Theme, reader: ReaderPane) -> None:
        super().__init__(title, commands, theme)
        self._reader = reader
        self._note_keys = commands[Command.WRITE_NOTE].shortcuts()
        commands[Command.WRITE_NOTE].setShortcut(_NOTE_KEY)

    def leave(self) -> None:
        super().leave()
        self._commands[Command.WRITE_NOTE].setShortcuts(self._note_keys)
        self._reader.take_back()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._reader.scroller.keyPressEvent(event)  # the arrows and Page Down scroll the abstract

    def show_paper(self, paper: int | None, list_id: int, words: Sequence[str]) -> None:
        """With the words that speak for it marked."""
        self._reader.show_subject(Subject(paper, list_id, words, partial(_hits, words)))

    def stop_typing(self) -> None:
        """A click on a button leaves the focus in the note, where the next Y would be a letter."""
        self._reader.flush()
        self.setFocus()


def _hits(words: Sequence[str], text: str, field: Field) -> list[Span]:
    return triaging.places_of(words, text) if words and field in (Field.TITLE, Field.ABSTRACT) else []
