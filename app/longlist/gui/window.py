"""The main window: it composes the panes, and sees that nothing is lost on closing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QWidget

from longlist.gui import window_state
from longlist.gui.panes import Browser, PapersPane, ReaderPane, Sidebar
from longlist.gui.panes.typed_cells import TypedCells
from longlist.gui.panes.welcome import Welcome
from longlist.gui.shell import Banners, Command, Commands, Pages, StatusLine
from longlist.gui.shell.focus import FocusKeeper
from longlist.gui.shell.library_trouble import LibraryTrouble
from longlist.gui.shell.self_saving import DIVIDER
from longlist.gui.shell.session import RETRY_MILLISECONDS, Session
from longlist.gui.widgets.buttons import tool_button
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.files import to_import
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.timers import single_shot
from longlist.library.backups import unsaved_text
from longlist.library.searching import browsing
from longlist.model.change import Change
from longlist.model.scope import Scope, Shelf

_TYPING_MILLISECONDS = 60
_TEXT_SHOWN = 200  # characters


class Window(QMainWindow):
    first_painted = Signal()
    features_wanted = Signal()  # once: when the first papers are on the screen, or a feature is needed
    import_wanted = Signal(object)  # paths, or pasted text
    library_wanted = Signal(Path)
    sample_wanted = Signal()
    closing = Signal()  # after the last edit is written, while the library is still open
    closed = Signal()
    kept_open = Signal()  # the user was asked whether to close it, and said no

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self.session, self.theme = session, theme
        self.has_features = False
        self._is_empty = browsing.is_empty(session.library)
        self._may_drop_changes = False
        self.commands = Commands(self, theme, self._catch_up, session.report)
        self.banners, self.pages = Banners(theme), Pages()
        self.status = StatusLine(partial(self.commands.run, Command.UNDO))
        self.browser = Browser(session)
        self.sidebar = Sidebar(session, self.browser, theme)
        self._cells = TypedCells(session, self.browser, self)
        self.pane = PapersPane(session, self.browser, self._cells, theme, self.commands)
        self.table = self.pane.table
        self.reader = ReaderPane(session, self.browser, self._cells, theme, self.commands)
        self.welcome = Welcome(self.commands)
        self.browser.start(*window_state.last_place(session.library))
        self._compose()
        self._wire()
        name = "Sample" if session.is_sample else session.library.path.stem
        self.setWindowTitle("Longlist" if name == "library" else f"{name.replace('[*]', '')} – Longlist")
        self.setAcceptDrops(True)
        window_state.restore_layout(session.library.settings, self, self._splitters)
        self._choose_page()
        (self.welcome if self._is_empty else self.table).setFocus()

    def start_import(self, what: list[Path] | str) -> None:
        self._install_features()
        self.import_wanted.emit(what)

    def is_typing(self) -> bool:
        return self.reader.is_typing() or self.table.is_editing or self.focusWidget() is self.pane.search

    def show_beside_papers(self, pane: QWidget) -> None:
        self._browsing.addWidget(pane)
        pane.show()
        shares = (42, 58) if self.reader.isHidden() else (60, 40)
        self._browsing.setSizes([self._browsing.width() * share // 100 for share in shares])

    def _compose(self) -> None:
        self._buttons = {
            command: self.theme.decorate(styled(tool_button(text, text=True), "outlined"), command.item.icon)
            for command, text in ((Command.IMPORT, "Import"), (Command.EXPORT, "Export"))
        }
        buttons = row(*self._buttons.values(), None, spacing=6, margins=(12, 11, 8, 8))
        side = framed(column(buttons, self.sidebar, self.sidebar.filter_bar, spacing=0), "side")
        panes = QSplitter(childrenCollapsible=False, handleWidth=1)  # `_divide_panes` names and sizes it
        self._browsing = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._browsing.addWidget(panes)
        self.pages.addWidget(self._browsing)
        self.pages.addWidget(self.welcome)
        # With large text on a small screen the panes give way, so that the status bar stays in view.
        self.pages.setMinimumHeight(120)
        parts = column(self.banners, self.pages, spacing=0)
        parts.setStretchFactor(self.pages, 1)
        work = framed(parts, "page")
        whole = QSplitter(childrenCollapsible=False, handleWidth=1)
        whole.setObjectName("whole")
        whole.addWidget(side)
        whole.addWidget(work)
        whole.setSizes([210, 1070])
        whole.setStretchFactor(0, 0)
        whole.setStretchFactor(1, 1)
        self._splitters = whole, panes
        self.setCentralWidget(whole)
        # Last, because Qt styles all their widgets again each time that something around them gets a parent.
        panes.addWidget(self.pane)
        panes.addWidget(self.reader)
        self._divide_panes()
        self.setStatusBar(self.status)

    def _divide_panes(self) -> None:
        settings = self.session.library.settings
        window_state.divide_panes(settings, self._splitters[1], has_columns=self.table.has_columns)

    def _drop_steps(self, change: Change) -> None:
        """Undo stays on offer when a linked file has only frozen the keys of new papers."""
        if change.is_visible:
            self.status.drop_steps()

    def _wire(self) -> None:
        keepers = self.reader.keepers
        self.trouble = LibraryTrouble(self, self.session, self.commands, self.banners, self.status, keepers)
        self.trouble.library_wanted.connect(self.library_wanted)
        self._focus_keeper = FocusKeeper(self, self._focus_page)
        self.commands.bind(Command.QUIT, self.close)
        self.session.job_started.connect(self.status.follow)
        self.session.changed.connect(self._drop_steps)
        # Holding an arrow key must not typeset every paper that it passes.
        self._reading = single_shot(self, self._read_and_paint_later)
        self.table.chosen.connect(self._read_soon)
        self.table.mode_changed.connect(self._divide_panes)
        self.browser.arrived.connect(self._paint_first_papers)
        self.browser.counted.connect(self._notice_counts)
        self.browser.moved.connect(self._choose_page)
        self.browser.opened.connect(self.pages.close_page)
        self.pages.page_changed.connect(self._choose_page)
        self.pages.page_closed.connect(self.pane.take_focus)
        self.sidebar.activated.connect(self.pane.take_focus)
        self.reader.left.connect(self.pane.take_focus)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._notice_focus)

    def _paint_first_papers(self) -> None:
        self.browser.arrived.disconnect(self._paint_first_papers)
        self.repaint()
        self.first_painted.emit()
        QTimer.singleShot(0, self, self._install_features)

    def _install_features(self) -> None:
        if self.has_features or self.session.is_closed:
            return
        self.has_features = True
        self.features_wanted.emit()
        for command, button in self._buttons.items():
            self.commands[command].setIconText(button.text())
            button.setDefaultAction(self.commands[command])
        self._read_current()

    def _notice_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and not self.session.is_closed:
            self.browser.hold(self.reader.is_typing() or self.table.is_editing)
            self._focus_keeper.follow(new)

    def _focus_page(self) -> None:
        page = self.pages.currentWidget()
        if page is self._browsing:
            self.pane.take_focus()
        elif page:
            page.setFocus()

    def _read_soon(self) -> None:
        """While a search is typed the rows are painted first, and the reader follows in a pause."""
        self._reading.start(_TYPING_MILLISECONDS if self.pane.search.hasFocus() else 0)

    def _read_and_paint_later(self) -> None:
        """Typesetting and painting get a turn of the event loop each, so that a key can come in between."""
        if not self.session.can_read():
            self._reading.start(RETRY_MILLISECONDS)
            return
        self.reader.setUpdatesEnabled(False)
        try:
            self._read_current()
        finally:
            QTimer.singleShot(2, self.reader, lambda: self.reader.setUpdatesEnabled(True))

    def _catch_up(self) -> None:
        self.reader.typed.flush()  # a command acts on what has been typed
        self._cells.flush()
        self.browser.catch_up()
        self._read_current()

    def _read_current(self) -> None:
        self._reading.stop()
        if self.has_features and not self.session.is_closed:
            self.reader.show_selection(self.table.current, self.table.selected())
            self.commands.refresh()

    def _notice_counts(self) -> None:
        overview = self.browser.overview
        self._is_empty = not (overview.papers or overview.counts.get(Scope(Shelf.TRASH)))
        self._choose_page()

    def _choose_page(self) -> None:
        is_new = self._is_empty and self.browser.place.scope == Scope()
        self.banners.hide_offers(not self.pages.is_browsing())
        was_welcome = self.pages.currentWidget() is self.welcome
        self.pages.setCurrentWidget(self.pages.page or (self.welcome if is_new else self._browsing))
        if was_welcome and not is_new and not self.sidebar.hasFocus():
            self.pane.take_focus()
        self.commands.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.start_import(to_import(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        session = self.session
        if session.is_closed:
            return
        # An edit may be waiting for a job's lock, so jobs are dealt with first.
        if job := next((job for job in session.jobs if job.is_users_work and not job.is_cancelled), None):
            detail = "Closing stops it. Nothing is left half done."
            self._ask_to_close(event, f"{job.label} is not finished.", detail, self._stop_and_close)
            return
        for keeper in self.reader.keepers:
            keeper.flush()
        failure = session.finish_edits()
        unsaved = [text for keeper in self.reader.keepers for text in keeper.unsaved()]
        if unsaved and not self._may_drop_changes:
            text = DIVIDER.join(unsaved)
            end = text if len(text) <= _TEXT_SHOWN else f"…{text[-_TEXT_SHOWN:]}"
            detail = f"“{end}”\n\n{unsaved_text.keep(session.library.path, text)}"
            question = f"Some text could not be saved. {failure or ''}"
            self._ask_to_close(event, question, detail, self.close_anyway)
            return
        if failure and not self._may_drop_changes:
            self._ask_to_close(event, "The last change could not be saved.", str(failure), self.close_anyway)
            return
        self.pages.close_page()
        self.closing.emit()
        window_state.remember_layout(session.library.settings, self, self._splitters)
        if not session.is_sample:
            window_state.remember_place(session.library, self.browser.place, self.table.current)
        session.close()
        self.closed.emit()

    def close_anyway(self) -> None:
        self._may_drop_changes = True
        self._stop_and_close()

    def _stop_and_close(self) -> None:
        for job in self.session.jobs:
            if job.is_users_work:
                job.stop()
        self.close()

    def _ask_to_close(self, event: QCloseEvent, question: str, detail: str, then: Callable[[], None]) -> None:
        event.ignore()
        ask(self, question, detail, {"Close anyway": then}, "Keep open").rejected.connect(self.kept_open)
