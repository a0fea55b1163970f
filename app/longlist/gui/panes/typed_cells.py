"""What has been typed into the cells of a list, in the table or the reader, on its way to the library."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from longlist.gui.panes.browser import Browser
from longlist.gui.shell import Session
from longlist.gui.shell.typed_texts import Typed, TypedTexts
from longlist.library import Library
from longlist.library.organising import entry_fields
from longlist.library.organising.entry_fields import EntryField
from longlist.library.searching import browsing
from longlist.library.searching.browsing import PaperIdentity
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError, NotFoundError
from longlist.model.names import folded


@dataclass(frozen=True, slots=True)
class Cell:
    list_id: int
    paper: int
    field: EntryField

    @property
    def place(self) -> Hashable:
        """It stays the same when the column is renamed."""
        return self.list_id, self.paper, self.field.key


class TypedCell(Typed):
    def __init__(self, cell: Cell, paper: PaperIdentity, first_text: str) -> None:
        super().__init__(cell.place, cell.field.column.name, first_text)
        self.cell, self.paper = cell, paper

    def save(self, library: Library, text: str) -> None:
        if not browsing.is_here(library, self.paper):
            raise NotFoundError("Its paper is no longer in the library.")
        cell, is_first = self.cell, text == self.first_text
        entry_fields.fill(
            library, cell.list_id, [cell.paper], cell.field, text, self.undo_group, as_it_is=is_first
        )


class TypedCells(TypedTexts[TypedCell]):
    def __init__(self, session: Session, browser: Browser, parent: QWidget) -> None:
        super().__init__(session, parent)
        self._browser = browser
        self._recent: dict[Hashable, TypedCell] = {}
        browser.arrived.connect(self._forget_saved)
        session.changed.connect(self._notice)

    def get(self, cell: Cell) -> TypedCell | None:
        """What the library does not have yet, or is still being typed."""
        return self._fields.get(cell.place)

    def newest(self, cell: Cell) -> str | None:
        """What an editor shows, if it can be read. The listing may be older: it is held during typing."""
        if typed := self.get(cell):
            return typed.text
        with suppress(LonglistError):
            if self._session.can_read():
                return entry_fields.read(self._session.library, cell.list_id, cell.paper, cell.field)
        return None

    def ahead_of_listing(self, list_id: int | None, paper: int) -> dict[str, TypedCell]:
        """By the field's key. Reading a long list again takes a while, and the old text must not show."""
        return {
            typed.cell.field.key: typed
            for typed in (self._recent | self._fields).values()
            if (typed.cell.list_id, typed.cell.paper) == (list_id, paper)
            and not isinstance(typed.error, NotFoundError)
        }

    def texts_in_use(self, field: EntryField) -> list[str]:
        """In the list that is shown, to complete from."""
        listing = self._browser.listing
        recent = {
            typed.text
            for typed in self._recent.values()
            if (typed.cell.list_id, typed.cell.field) == (listing.place.list_id, field) and not typed.is_open
        }
        return sorted(recent.union(field.texts(listing.entries.values())) - {""}, key=folded)

    def type(self, cell: Cell, before: str, text: str) -> None:
        typed = self.get(cell)
        if not (typed and (typed.is_open or typed.error)):
            typed = self._recent[cell.place] = TypedCell(cell, self._identity(cell.paper), before)
        self._type(typed, text)

    def discard(self, cell: Cell) -> None:
        typed = self.get(cell)
        self._discard(typed if typed and (typed.is_open or typed.error) else None)

    def forget_refused(self, list_id: int, papers: Iterable[int], field: EntryField) -> None:
        """These cells have been given another text."""
        filled = {Cell(list_id, paper, field).place for paper in papers} if self.refused() else set()
        for typed in self.refused():
            if typed.place in filled:
                del self._fields[typed.place]
                self._recent.pop(typed.place, None)
        self.settled.emit()

    def _notice(self, change: Change) -> None:
        """An undo or another program may have changed a cell since it was typed."""
        if not change.touches(Changed.LIST_ENTRIES):
            return
        for place, typed in self._recent.items():
            text = self.newest(typed.cell) if change.concerns(typed.cell.paper) else None
            if text is not None and text != typed.text:
                self._recent[place] = TypedCell(typed.cell, typed.paper, text)
        self.settled.emit()

    def _identity(self, paper: int) -> PaperIdentity:
        try:
            return browsing.identity_of(self._session.library, paper)
        except LonglistError:
            return PaperIdentity(paper, None, None)  # which is in no library, so the text is handed back

    def _forget_saved(self) -> None:
        if self._browser.is_up_to_date:
            self._recent = dict(self._fields)
