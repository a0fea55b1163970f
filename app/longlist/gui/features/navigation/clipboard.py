"""Cut, Copy, Paste and Select all, which act on the text that has the focus, or else on papers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMenuBar, QPlainTextEdit, QTextEdit, QWidget

from longlist.gui.panes import Browser, PaperSelection, PapersPane, ReaderPane
from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.typed_cells import Cell
from longlist.gui.shell import Command, Commands, Edits, Feature, Pages, Session, StatusLine
from longlist.gui.shell.session import WORTH_A_JOB
from longlist.gui.widgets.labels import shortened
from longlist.library.exporting import exporter
from longlist.library.organising import pasting
from longlist.model.errors import LonglistError
from longlist.model.export import Snippet
from longlist.model.list_column import ColumnKind
from longlist.model.names import counted
from longlist.model.reading_list import Heading

if TYPE_CHECKING:
    from longlist.gui.panes.reader.pdf.view import PdfView

TextField = QLineEdit | QPlainTextEdit | QTextEdit


@dataclass(slots=True)
class _Held:
    """Papers that were cut or copied. They can be pasted for as long as the clipboard has their text."""

    ids: list[int]
    cut_from: int | None  # a list
    text: str | None = None  # None while it is being made


@dataclass(eq=False)
class Clipboard(Feature):
    session: Session
    commands: Commands
    edits: Edits
    status: StatusLine
    browser: Browser
    pages: Pages
    pane: PapersPane
    reader: ReaderPane
    selection: PaperSelection

    def set_up(self) -> None:
        self._held: _Held | None = None
        self._before_menu_bar: QWidget | None = None
        self.session.changed.connect(self._notice_change)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._notice_focus)
        for command, find in {
            Command.CUT: self._cutter,
            Command.COPY: self._copier,
            Command.PASTE: self._paster,
            Command.SELECT_ALL: self._selector,
        }.items():
            self.commands.bind(command, partial(self._run, find), offered=find)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A line would drop its selection when the keyboard goes to the menu bar, on the way to Cut."""
        by_menu_bar = Qt.FocusReason.MenuBarFocusReason
        return isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() == by_menu_bar

    def _notice_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QMenuBar) and old:
            self._before_menu_bar = old
        elif isinstance(new, QLineEdit) and new.window() is self.window:
            new.installEventFilter(self)

    def _focus(self) -> QWidget | None:
        focus = self.window.focusWidget()
        return self._before_menu_bar if isinstance(focus, QMenuBar) else focus

    def _run(self, find: Callable[[], Callable[[], object] | None]) -> None:
        self.browser.catch_up()
        if run := find():
            run()

    # Each of these four gives what its command would do now, or None if it does not apply.

    def _cutter(self) -> Callable[[], object] | None:
        if field := self._field():
            return field.cut if _has_selection(field) and not field.isReadOnly() else None
        return self._cut_papers if self.selection.is_in_list() and self.selection.has_selected() else None

    def _copier(self) -> Callable[[], object] | None:
        focus = self._focus()
        if isinstance(focus, QLabel) and focus.hasSelectedText():
            return partial(QGuiApplication.clipboard().setText, focus.selectedText())
        if view := self._pdf_view():
            return view.copy if view.selection or view.clicked else None
        if field := self._field():
            return field.copy if _has_selection(field) else None
        if cell := self._cell():
            return partial(self._copy_cell, cell)
        return self._copy_papers if self.selection.has_selected() else None

    def _paster(self) -> Callable[[], object] | None:
        data = QGuiApplication.clipboard().mimeData()
        text = data.text() if data else ""
        if (field := self._field()) and not field.isReadOnly():
            return field.paste if text else None
        if self._held and self._held.text in (None, text):
            return partial(self._paste_papers, self._held)
        if (cell := self._cell()) and len(text.strip().splitlines()) == 1:
            return partial(self.pane.table.fill_wanted.emit, cell.field, text)
        return (
            partial(self.commands.run, Command.IMPORT_CLIPBOARD)
            if text or (data and data.hasUrls())
            else None
        )

    def _selector(self) -> Callable[[], object] | None:
        if field := self._field():
            return field.selectAll
        if view := self._pdf_view():
            return view.select_page
        return self._select_papers if self.pages.is_browsing() and self.browser.listing.papers else None

    def _field(self) -> TextField | None:
        focus = self._focus()
        return focus if isinstance(focus, TextField) else None

    def _cell(self) -> Cell | None:
        return self.pane.table.current_cell if self._focus() is self.pane.table else None

    def _copy_cell(self, cell: Cell) -> None:
        text, self._held = self.pane.table.papers.text_of(cell), None
        if cell.field.column.kind is ColumnKind.TICK:
            text = text or "no"
        QGuiApplication.clipboard().setText(text)
        self.status.say(f"Copied {shortened(text, 90)}" if text else "That cell is empty.")

    def _pdf_view(self) -> "PdfView | None":
        viewer = self.reader.pdf.reading
        return viewer.view if viewer and self._focus() is viewer.view else None

    def _select_papers(self) -> None:
        self.pane.table.selectAll()
        self.pane.take_focus()

    def _copy_papers(self) -> None:
        held = self._held = _Held(self.selection.selected(), None)
        done = partial(self._hold, held)
        if len(held.ids) < WORTH_A_JOB:
            self.session.edit(
                lambda library: exporter.snippet(library, held.ids, Snippet.CITE), done, self._fail
            )
        else:
            self.session.job(
                "Copying", exporter.snippet, held.ids, Snippet.CITE, done=done, failed=self._fail
            )

    def _cut_papers(self) -> None:
        """They stay where they are until they are pasted, so that none is lost."""
        held = self._held = _Held(self.selection.selected(), self.browser.place.list_id)
        self.session.query(
            lambda library: pasting.titles(library, held.ids), partial(self._hold, held), self._fail
        )

    def _hold(self, held: _Held, text: str) -> None:
        held.text = text
        QGuiApplication.clipboard().setText(text)
        cut = f"Cut {counted(len(held.ids))}. Nothing moves until you paste in a list."
        self.status.say(cut if held.cut_from else f"Copied {shortened(text, 90)}")

    def _fail(self, error: LonglistError) -> None:
        self._held = None
        self.session.report(error)

    def _notice_change(self) -> None:
        if self.session.is_restoring:  # the ids may come to mean other papers
            self._held = None

    def _paste_papers(self, held: _Held) -> None:
        target, listing, row = self.browser.reading_list, self.browser.listing, self.selection.current
        if not (target and self.selection.is_in_list()):
            self.status.say(f"Open a list to paste the {counted(len(held.ids))} into it.")
            return
        is_at_row = listing.place.is_arranged and self._focus() is self.pane.table
        after: Heading | None = None
        if row and is_at_row:
            after = row.heading if isinstance(row, SectionRow) else listing.entries[row].id
        verb = "Moved" if held.cut_from else "Added"

        def message(count: int) -> str:
            return f"{verb} {counted(count)} to “{target.name}”." if count else f"Already in “{target.name}”."

        def done(_: int) -> None:
            held.cut_from = None  # pasting them again copies them

        self.edits.make(message, pasting.paste, target.id, held.ids, after, held.cut_from, done=done)


def _has_selection(field: TextField) -> bool:
    return field.hasSelectedText() if isinstance(field, QLineEdit) else field.textCursor().hasSelection()
