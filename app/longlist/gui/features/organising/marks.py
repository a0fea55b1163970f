"""Stars, reading status and the trash."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.panes.reader.marks import STATUS_COMMANDS
from longlist.gui.shell import Command, Commands, Edits, Feature
from longlist.gui.widgets.dialogs import ask
from longlist.library.organising import marking
from longlist.model.names import counted
from longlist.model.paper import Status
from longlist.model.scope import Scope, Shelf


@dataclass(eq=False)
class Marks(Feature):
    commands: Commands
    edits: Edits
    browser: Browser
    selection: PaperSelection

    def set_up(self) -> None:
        bind, selection = self.commands.bind, self.selection
        bind(Command.STAR, lambda: self.toggle_star(selection.selected()), selection.has_selected)
        for status, command in STATUS_COMMANDS.items():
            bind(command, partial(self._set_status_of_selected, status), selection.has_selected)
        bind(Command.TRASH, lambda: self._trash(selection.selected()), self._can_trash)
        bind(Command.PUT_BACK, self._put_back, lambda: selection.has_selected() and not self._can_trash())
        bind(Command.EMPTY_TRASH, self._ask_to_empty, self._trashed)

    def drop(self, scope: Scope, ids: list[int]) -> None:
        if scope.shelf is Shelf.STARRED:
            self.edits.make(f"Starred {counted(len(ids))}.", marking.star, ids)
        elif scope.shelf is Shelf.TO_READ:
            self._set_status(ids, Status.TO_READ)
        elif scope.shelf is Shelf.TRASH:
            self._trash(ids)

    def _can_trash(self) -> bool:
        paper = self.selection.paper
        is_trashed = paper.trashed if paper else self.browser.place.scope.shelf is Shelf.TRASH
        return self.selection.has_selected() and not is_trashed

    def _trashed(self) -> int:
        return self.browser.overview.counts.get(Scope(Shelf.TRASH), 0)

    def toggle_star(self, ids: Sequence[int]) -> None:
        papers = counted(len(ids))
        self.edits.make(lambda on: f"{'Starred' if on else 'Unstarred'} {papers}.", marking.toggle_star, ids)

    def _set_status_of_selected(self, status: Status) -> None:
        self._set_status(self.selection.selected(), status)

    def _set_status(self, ids: Sequence[int], status: Status) -> None:
        self.edits.make(f"Set {counted(len(ids))} to “{status.label}”.", marking.set_status, ids, status)

    def _trash(self, ids: Sequence[int]) -> None:
        self.edits.make(f"Moved {counted(len(ids))} to the trash.", marking.trash, ids)

    def _put_back(self) -> None:
        ids = self.selection.selected()
        self.edits.make(f"Restored {counted(len(ids))}.", marking.put_back, ids)

    def _ask_to_empty(self) -> None:
        def empty() -> None:
            self.edits.make(lambda papers: f"Deleted {counted(papers)}.", marking.empty_trash)

        detail = "Their notes, highlights, tags and places in lists are deleted too. Undo can restore them."
        ask(self.window, f"Delete the {counted(self._trashed())} in the trash?", detail, {"Delete": empty})
