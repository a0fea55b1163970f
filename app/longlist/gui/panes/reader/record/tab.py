"""The rows of the Record tab, for the paper on show."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from longlist.gui.panes.reader.record import captions
from longlist.gui.panes.reader.record.field_row import FieldRow
from longlist.gui.panes.reader.record.inputs import TextInput
from longlist.gui.panes.reader.record.typed_fields import TypedFields
from longlist.gui.widgets.labels import OptionalLabel
from longlist.gui.widgets.layouts import Scroller, centred, column, framed
from longlist.gui.widgets.typing_guard import TypingGuard
from longlist.library.organising import record_sheets
from longlist.library.organising.record_sheets import RecordSheet
from longlist.model.citation import OTHER


class RecordTab(Scroller):
    """A row is made when its field is first shown, and then serves every paper."""

    take_back_wanted = Signal(object, str)  # the RecordSheet, and the field's name
    left = Signal()  # by Escape

    def __init__(self, typed: TypedFields) -> None:
        super().__init__("Record")
        self.sheet: RecordSheet | None = None
        self.rows: dict[str, FieldRow] = {}
        self._typed = typed
        self._kept: set[str] = set()  # the fields that stay on show for this paper, even if they are empty
        self.summary = OptionalLabel("muted")
        self.summary.setMinimumWidth(1)
        self._rows = column(spacing=4)
        self.form = framed(column(self.summary, self._rows, None, spacing=12))
        self.setWidget(framed(centred(self.form, margins=(22, 12, 22, 20)), "page"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.installEventFilter(TypingGuard(self))
        typed.settled.connect(self._refresh)

    @property
    def names(self) -> list[str]:
        """The fields on show."""
        return record_sheets.in_order([name for name, row in self.rows.items() if not row.isHidden()])

    @property
    def focused_row(self) -> FieldRow | None:
        focus = self.window().focusWidget()
        return next((row for row in self.rows.values() if row.input is focus), None)

    def show_sheet(self, sheet: RecordSheet) -> None:
        if self.sheet is None or self.sheet.uid != sheet.uid:
            self._kept.clear()
            self.verticalScrollBar().setValue(0)
        else:
            self._kept.update(name for name, row in self.rows.items() if row.input.hasFocus())
        self.sheet = sheet
        self._show(sheet)

    def start_typing(self, name: str) -> None:
        """In this field, which is added if it is not on show."""
        self._kept.add(name)
        self._refresh()
        row = self.rows[name]
        row.start_typing()
        for part in (row, self.form, self.widget()):
            if part and (layout := part.layout()):
                layout.activate()
        self._reveal(row)

    def type_into(self, name: str, text: str) -> None:
        field = self.rows[name].input
        if isinstance(field, TextInput):
            field.insertPlainText(text)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Tab goes round the fields, since outside them the next letters would be commands. Escape leaves."""
        names, row = self.names, self.focused_row
        if not row or row.name != names[-1 if is_forward else 0]:
            return super().focusNextPrevChild(is_forward)
        other_end = self.rows[names[0 if is_forward else -1]]
        other_end.input.setFocus(Qt.FocusReason.TabFocusReason)
        self._reveal(other_end)
        return True

    def _refresh(self) -> None:
        if self.sheet:
            self._show(self.sheet)

    def _show(self, sheet: RecordSheet) -> None:
        self._kept.update(self._typed.names(sheet))
        wanted, usual = {*sheet.lines, *self._kept}, captions.usual_origin(sheet)
        self.summary.setText(captions.summary(sheet))
        for name in self.rows.keys() - wanted:
            self.rows[name].hide()
            if name.startswith(OTHER):  # there is no end to these
                self._rows.removeWidget(self.rows[name])
                self.rows.pop(name).deleteLater()
        if new := wanted - self.rows.keys():
            self._add_rows(new)
        for name in wanted:
            self.rows[name].show_field(sheet, usual)
            self.rows[name].show()

    def _add_rows(self, new: set[str]) -> None:
        names = record_sheets.in_order([*self.rows, *new])
        for place, name in enumerate(names):
            if name in new:
                row = self.rows[name] = FieldRow(name, self._typed)
                row.take_back_wanted.connect(self.take_back_wanted)
                row.input.left.connect(self.left)
                if isinstance(row.input, TextInput):
                    row.input.cursorPositionChanged.connect(partial(self._reveal, row))
                self._rows.insertWidget(place, row)
        previous: QWidget = self
        for name in names:
            QWidget.setTabOrder(previous, self.rows[name].input)
            previous = self.rows[name].input

    def _reveal(self, row: FieldRow) -> None:
        if row.input.hasFocus() and (page := self.widget()):
            cursor = row.input.cursorRect() if isinstance(row.input, TextInput) else row.input.rect()
            self.ensureVisible(
                0, row.input.mapTo(page, cursor.center()).y(), 0, 3 * self.fontMetrics().height()
            )
