"""The note, the remark and the cells, docked under the reader so that they are always in sight."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.reader.entry_form import EntryForm
from longlist.gui.panes.reader.note import NotePane
from longlist.gui.panes.typed_cells import TypedCells
from longlist.gui.shell import Session
from longlist.gui.shell.self_saving import SelfSavingEdit, TextOwner
from longlist.gui.widgets.labels import ElidedLabel, label, shortened
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.library import Library
from longlist.library.organising import early_remarks, reading_lists
from longlist.library.searching.browsing import Context, PaperIdentity
from longlist.model.errors import NotFoundError
from longlist.model.reading_list import ReadingList

SetRemark = Callable[[Library, int, int, str, str, str], str]

_SHARE, _SHARE_IF_LOW = 0.4, 0.27  # of the reader's height, at most
_FORM_SHARE, _FORM_SHARE_IF_BESIDE = 0.17, 0.45
_SIDE_BY_SIDE, _SIDE_BY_SIDE_IF_LOW = 100, 42  # characters
_BESIDE = 42  # characters
_ANY_WIDTH = 2**24 - 1
_LOW = 22  # lines: large text on a small screen


class WritingDock(QFrame):
    def __init__(self, session: Session, browser: Browser, cells: TypedCells) -> None:
        super().__init__()
        self._session = session
        self.form = EntryForm(browser, cells)
        styled(self, "side").setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.note = NotePane(session)
        self.remark = SelfSavingEdit(session, "Remark", "")
        self._room = QSize()
        self.form.rearranged.connect(lambda: self.fit(self._room))
        self.form.rearranged.connect(self._order_fields)
        self._is_beside = False
        self._readers, state = ElidedLabel("small"), label(role="small")
        state.setContentsMargins(self.note.state.contentsMargins())
        self.remark.state_changed.connect(state.setText)
        heading = row(label("REMARK", "caption"), self._readers, None, state, self.form.more, spacing=6)
        self._remark = framed(column(heading, self.remark, None, spacing=3))
        self._remark.hide()
        for part in (self.note, self._remark):  # side by side they are equally wide
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._box = column(self.note, self._remark, spacing=6)
        self._whole = column(self._box, self.form, spacing=6, margins=(16, 6, 16, 8))
        self._whole.addStretch(0)
        self.setLayout(self._whole)

    def show_entry(
        self,
        identity: PaperIdentity,
        context: Context,
        list_id: int | None,
        *,
        is_lent: bool,
        is_offered: bool,
    ) -> None:
        """What the list says of the paper. A page that `is_offered` papers for it asks only for a remark."""
        library = self._session.library
        if place := next((place for place in context.places if place[0].id == list_id), None):
            holder, entry = place
            save = early_remarks.set_remark if is_lent else reading_lists.set_remark
            self._show_remark(identity, holder, entry.text, save, "Why this paper, or what to look for")
            self.form.show_entry(holder.id, None if is_offered else entry)
            return
        if is_lent and list_id:
            with suppress(NotFoundError):  # the list has been deleted
                wanted, text = (
                    reading_lists.load(library, list_id),
                    early_remarks.text(library, list_id, identity.id),
                )
                self._show_remark(
                    identity, wanted, text, early_remarks.set_remark, "Shown in the list if you say yes"
                )
                self.form.show_entry(0, None)
                return
        self.hide_remark()

    def _show_remark(
        self, identity: PaperIdentity, holder: ReadingList, text: str, set_remark: SetRemark, advice: str
    ) -> None:
        def save(library: Library, text: str, replacing: str, undo_group: str) -> str:
            return set_remark(library, holder.id, identity.id, text, undo_group, replacing)

        self._readers.setText(f"for the readers of “{shortened(holder.name)}”")
        self.remark.setPlaceholderText(advice)
        self.remark.show_text(TextOwner(identity, holder.id), text, save)
        self._remark.show()
        self.fit(self._room)

    def _order_fields(self) -> None:
        """For Tab. New widgets would come last in the window."""
        for before, after in pairwise((self.remark, *(each.widget for each in self.form.inputs))):
            self.setTabOrder(before, after)

    def hide_remark(self) -> None:
        self.form.show_entry(0, None)
        self._remark.hide()
        self.fit(self._room)

    def stand_beside(self, is_beside: bool) -> None:
        """Beside the pages of a PDF it has their whole height, and a share of the width."""
        self._is_beside = is_beside
        policy = QSizePolicy.Policy
        self.setSizePolicy(*((policy.Fixed, policy.Ignored) if is_beside else (policy.Ignored, policy.Fixed)))
        self._whole.setStretch(2, 1 if is_beside else 0)
        self.fit(self._room)

    def fit(self, room: QSize) -> None:
        """The fields grow with their text until they have their share of the room, and then scroll."""
        self._room = room
        metrics, ways = self.fontMetrics(), QBoxLayout.Direction
        is_low = room.height() < _LOW * metrics.height()
        beside = min(_BESIDE * metrics.averageCharWidth(), room.width() // 4) if self._is_beside else 0
        self.setMinimumWidth(max(beside, 0))
        self.setMaximumWidth(beside if beside > 0 else _ANY_WIDTH)
        is_wide = not self._is_beside and (
            room.width() >= (_SIDE_BY_SIDE_IF_LOW if is_low else _SIDE_BY_SIDE) * metrics.averageCharWidth()
        )
        self._box.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        self._box.setSpacing(14 if is_wide else 6)
        for part in range(2):
            self._box.setStretch(part, 1 if is_wide else 0)
        self.note.editor.set_lines(12 if self._is_beside else 2 if self.form.isHidden() else 1)
        heading = metrics.height() + 10
        share = 1 if self._is_beside else _SHARE_IF_LOW if is_low else _SHARE
        height = round(room.height() * share) - heading - 14
        self.form.limit_height(
            round(room.height() * (_FORM_SHARE_IF_BESIDE if self._is_beside else _FORM_SHARE))
        )
        if not self.form.isHidden():  # the texts give up half of what it takes
            height -= self.form.height() // (1 if self._is_beside else 2)
        is_stacked = not (is_wide or self._remark.isHidden())
        for_remark = (height - heading) * 2 // 5 if is_stacked else height
        self.remark.limit_height(for_remark)
        self.note.limit_height(height - heading - for_remark if is_stacked else height)
