"""The note on a paper: Markdown while it is written, and typeset while it is read."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from longlist.gui.panes.reader.header import FieldHits
from longlist.gui.panes.reader.scroller import SteadyScroller
from longlist.gui.shell import Session
from longlist.gui.shell.self_saving import SaveState, SelfSavingEdit, TextOwner
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel, label
from longlist.gui.widgets.layouts import column, framed, row
from longlist.gui.widgets.typeset.view import TypesetView
from longlist.library import Library
from longlist.library.organising import notes
from longlist.library.searching.browsing import PaperIdentity
from longlist.model.paper import Paper
from longlist.model.query import Field


class NotePane(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        placeholder = "Write a note. It is saved as you type."
        self.editor = SelfSavingEdit(session, "Note", placeholder, lines=2)
        self.editor.setToolTip("Markdown and $maths$ are typeset when you leave the field.")
        self.view = TypesetView("Note, typeset", line_height=1.45)
        self.view.viewport().installEventFilter(self)
        self.view.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.view.document().documentLayout().documentSizeChanged.connect(self._fit_view)
        self._reading = SteadyScroller("Note")
        self._reading.setWidget(framed(column(self.view, None, margins=(8, 5, 8, 5)), "card"))
        self._most_height = 0
        self.state = label(role="small")
        self.state.setContentsMargins(0, 2, 0, 2)  # as tall as Edit, so that the field does not jump
        self._is_refused = False
        self._edit = button("Edit", self.start_typing, "small-link")
        self._edit.setAccessibleName("Edit the note")
        private = ElidedLabel("small", "private, only for you")
        heading = row(label("NOTE", "caption"), private, None, self.state, self._edit, spacing=6)
        self.setLayout(column(heading, self.editor, self._reading, None, spacing=3))
        self.editor.state_changed.connect(self._show_state)
        self.editor.focus_lost.connect(self._choose_view)

    def limit_height(self, height: int) -> None:
        self._most_height = height
        self.editor.limit_height(height)
        self._fit_view()

    def show_paper(self, paper: Paper, identity: PaperIdentity, hits: FieldHits) -> None:
        def save(library: Library, text: str, replacing: str, undo_group: str) -> str:
            return notes.set_note(library, paper.id, text, replacing=replacing, undo_group=undo_group)

        self.editor.show_text(TextOwner(identity), paper.note, save)
        self.view.mark_hits(lambda text: hits(text, Field.NOTE))
        self._choose_view()

    def start_typing(self) -> None:
        self.editor.show()
        self.editor.start_typing()
        self._show_editor(True)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on the typeset note edits it, unless it follows a link or selects text."""
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            is_on_link = self.view.anchorAt(event.position().toPoint())
            is_left = event.button() == Qt.MouseButton.LeftButton
            if is_left and not is_on_link and not self.view.textCursor().hasSelection():
                self.start_typing()
        return False

    def _show_state(self, state: SaveState) -> None:
        self._is_refused = state is SaveState.REFUSED
        self.state.setText(state)
        if self._is_refused:
            self._show_editor(True)

    def _fit_view(self) -> None:
        least = self.fontMetrics().height() + 16
        self._reading.setFixedHeight(max(min(self.view.minimumHeight() + 12, self._most_height), least))

    def _choose_view(self) -> None:
        is_writing = self.window().focusWidget() is self.editor or self._is_refused
        self._show_editor(is_writing or not self.editor.text.strip())

    def _show_editor(self, is_shown: bool) -> None:
        if not is_shown:
            self.view.show_note(self.editor.text)
        self.editor.setVisible(is_shown)
        self._reading.setVisible(not is_shown)
        self._edit.setVisible(not is_shown)
