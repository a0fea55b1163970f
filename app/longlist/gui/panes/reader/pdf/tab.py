"""The reader's tab for a paper's PDFs: which file is on show, or why none is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from longlist.gui.shell import Command, Commands, Session
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.empty_state import EmptyState
from longlist.gui.widgets.labels import literal, shortened, tooltip
from longlist.gui.widgets.layouts import column
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.timers import single_shot
from longlist.library.pdfs import places
from longlist.model.attachment import AttachedFile
from longlist.model.errors import LonglistError
from longlist.model.paper import Paper
from longlist.model.pdf import PdfShape

if TYPE_CHECKING:
    from longlist.gui.panes.reader.pdf.viewer import PdfViewer
    from longlist.pdf.reader import PdfReader

_SAVING_MILLISECONDS = 1500
_Stamp = tuple[int, int]


def _stamp_of(path: Path) -> _Stamp | None:
    """The file's size and time, or None if it is missing."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


class PdfTab(QFrame):
    """A file is read only once the tab is in view. The viewer is made for the first one."""

    viewer_made = Signal()
    state_changed = Signal()
    highlight_wanted = Signal(bool)  # whether with a comment

    def __init__(self, session: Session, theme: Theme, commands: Commands) -> None:
        super().__init__()
        self.viewer: PdfViewer | None = None
        self.file: AttachedFile | None = None
        self._session, self._theme, self._commands = session, theme, commands
        self._files: list[AttachedFile] = []
        self._find_hits: Callable[[str], Sequence[tuple[int, int]]] = lambda text: ()
        self._opened: tuple[int, str] | None = None  # the id and the path of the file, also while it loads
        self._offered: tuple[int, int] | None = None
        self._stamp: _Stamp | None = None
        self._then: Callable[[PdfViewer], object] | None = None
        self._unsaved: dict[int, float] = {}  # places, by file
        self._saving = single_shot(self, self._save_places, _SAVING_MILLISECONDS)
        self.chooser = QTabBar(drawBase=False, expanding=False, elideMode=Qt.TextElideMode.ElideRight)
        self.chooser.setAccessibleName("The paper’s files")
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.currentChanged.connect(lambda number: self.choose(self._files[number].id))
        self.empty, self._stack = EmptyState(theme), QStackedWidget()
        self._stack.addWidget(self.empty)
        self.setFocusProxy(self.empty)
        self.setLayout(column(self.chooser, self._stack, spacing=0))

    @property
    def reading(self) -> "PdfViewer | None":
        """The viewer, if it is in view and has a file open."""
        return self.viewer if self.viewer and self.viewer.isVisible() and self.viewer.view.pdf else None

    def show_paper(self, paper: Paper | None, find_hits: Callable[[str], Sequence[tuple[int, int]]]) -> None:
        self._files, self._find_hits = [one for one in paper.files if one.is_pdf] if paper else [], find_hits
        self.chooser.blockSignals(True)
        while self.chooser.count():
            self.chooser.removeTab(0)
        for number, file in enumerate(self._files):
            self.chooser.addTab(
                literal(shortened(file.title or (f"File {number + 1}" if number else "Paper")))
            )
            self.chooser.setTabToolTip(number, tooltip(PurePath(file.path).name))
        self.chooser.blockSignals(False)
        self.chooser.setVisible(len(self._files) > 1)
        self.choose(self.file.id if self.file else 0)

    def choose(self, file: int) -> None:
        """The first one, if the paper has no such file."""
        number = next((at for at, one in enumerate(self._files) if one.id == file), 0)
        self.file = self._files[number] if self._files else None
        self.chooser.blockSignals(True)
        self.chooser.setCurrentIndex(number)
        self.chooser.blockSignals(False)
        if self.isVisible():
            self._open()

    def look_again(self) -> None:
        """The file may have come back, or been changed by another program."""
        from longlist.gui.panes.reader.pdf.loader import Question, Urgency

        opened, pdf = self._opened, self.viewer and self.viewer.view.pdf

        def reopen_if_changed(stamp: _Stamp | None) -> None:
            if opened is self._opened and (stamp is None or stamp != self._stamp):
                self._opened = None
                if self.isVisible():
                    self._open()

        if not (self.file and self.viewer):
            return
        if self._stack.currentWidget() is self.empty or (pdf and pdf.faults):
            reopen_if_changed(None)
        elif pdf:
            path = self._session.library.path_of(self.file)
            question = Question(object(), lambda _: _stamp_of(path), reopen_if_changed, self._session.report)
            self.viewer.loader.ask(Urgency.OPENING, [question])

    def offer_page(self, file: int, page: int) -> None:
        """The words searched for are on this page, so it is shown now or when the file next is."""
        self._offered = file, page
        self.choose(file)

    def withdraw_page(self) -> None:
        self._offered = None

    def when_open(self, run: Callable[["PdfViewer"], object]) -> None:
        if viewer := self.reading:
            run(viewer)
        else:
            self._then = run

    def finish(self) -> None:
        """The window is closing."""
        self._saving.stop()
        with suppress(LonglistError):  # a place is not worth a question
            for file, place in self._unsaved.items():
                places.remember(self._session.library, file, place)
        if self.viewer:
            self.viewer.loader.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.look_again()
        self._open()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and self.reading:
            self.look_again()
        return super().event(event)

    def _open(self) -> None:
        file = self.file
        wanted = (file.id, file.path) if file else None
        if wanted != self._opened:
            self._opened, self._then = wanted, None
            if self.viewer:
                self.viewer.empty()
            if file:
                self._start_opening(file)
        if not file:
            steps = self._steps(Command.FETCH_PDF, Command.ATTACH_PDF)
            self._say("file", "No PDF yet", "Drop a PDF here to read, highlight and search it.", steps)
        elif self.viewer:
            self.viewer.show_work(file.annotations, self._find_hits)
            self._go_to_offered()
        self.state_changed.emit()

    def _start_opening(self, file: AttachedFile) -> None:
        from longlist.gui.panes.reader.pdf.loader import Question, Urgency

        viewer, path, opened = self._made_viewer(), self._session.library.path_of(file), self._opened
        self._show(viewer)

        def read(reader: "PdfReader") -> tuple[_Stamp | None, PdfShape | None]:
            stamp = _stamp_of(path)
            return stamp, reader.shape(path) if stamp else None

        def show(found: tuple[_Stamp | None, PdfShape | None]) -> None:
            if opened is not self._opened:
                return
            self._stamp, shape = found
            if not shape:
                steps = self._steps(Command.LOCATE_PDF, Command.REMOVE_PDF)
                self._say(
                    "alert", "The PDF is missing", f"It was at {path}. Your highlights are kept.", steps
                )
                return
            viewer.open(path, shape, self._place_of(file.id))
            self.state_changed.emit()
            self._go_to_offered()
            then, self._then = self._then, None
            if then:
                then(viewer)

        def fail(error: LonglistError) -> None:
            if opened is self._opened:
                steps = self._steps(Command.OPEN_PDF_ELSEWHERE, Command.REMOVE_PDF)
                self._say("alert", "The PDF cannot be shown", str(error), steps)

        viewer.loader.ask(Urgency.OPENING, [Question(object(), read, show, fail)])

    def _go_to_offered(self) -> None:
        if self._offered and self.viewer and self.viewer.view.pdf:
            (file, page), self._offered = self._offered, None
            if self.file and self.file.id == file:
                self.viewer.view.go_to_hits(page)

    def _made_viewer(self) -> "PdfViewer":
        if not self.viewer:
            from longlist.gui.panes.reader.pdf.viewer import PdfViewer

            self.viewer = PdfViewer(self._theme, self._commands)
            self.viewer.view.verticalScrollBar().valueChanged.connect(self._note_place)
            self._stack.addWidget(self.viewer)
            self.viewer_made.emit()
        return self.viewer

    def _steps(self, *commands: Command) -> Steps:
        possible = filter(self._commands.applies, commands)
        return {command.item.text: partial(self._commands.run, command) for command in possible}

    def _say(self, icon: str, title: str, advice: str, steps: Steps) -> None:
        self._show(self.empty)
        self.empty.say(icon, title, advice, steps)
        self.state_changed.emit()

    def _show(self, part: QWidget) -> None:
        """The focus is not left to Qt, which would put it in the page's number or the note."""
        self.setFocusProxy(part)
        if self._stack.isAncestorOf(self.window().focusWidget() or self):
            part.setFocus()
        self._stack.setCurrentWidget(part)

    def _place_of(self, file: int) -> float:
        with suppress(LonglistError):
            return (
                self._unsaved[file] if file in self._unsaved else places.recall(self._session.library, file)
            )
        return 0

    def _note_place(self) -> None:
        if self.viewer and self.viewer.view.pdf and self._opened:
            self._unsaved[self._opened[0]] = self.viewer.view.place
            self._saving.start()

    def _save_places(self) -> None:
        def settle(file: int, place: float, is_saved: bool) -> None:
            if not is_saved:
                self._saving.start()
            elif self._unsaved.get(file) == place:
                del self._unsaved[file]

        for file, place in self._unsaved.items():
            save = partial(places.remember, file=file, place=place)
            self._session.query(save, partial(settle, file, place), lambda error: None)
