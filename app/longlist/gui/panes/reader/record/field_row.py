"""One field of the record: its label, its value, and what there is to say about the value."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from longlist.gui.panes.reader.record import captions
from longlist.gui.panes.reader.record.inputs import ChoiceInput, TextInput
from longlist.gui.panes.reader.record.typed_fields import TypedFields
from longlist.gui.shell import Command
from longlist.gui.shell.actions import key_names
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import joined, label, shortened, tooltip
from longlist.gui.widgets.layouts import column, row
from longlist.library.organising.field_texts import choices_of, kind_of, label_of, prefix_of, text_of
from longlist.library.organising.record_sheets import RecordLine, RecordSheet
from longlist.model.details import ABSTRACT
from longlist.model.fields import FieldKind

# In characters.
_LABEL_WIDTH = 15
_NARROWEST_SIDE_BY_SIDE = 50
_LONGEST_UNFOLDED = 500
_LONGEST_UNFOLDED_ABSTRACT = 5000

_PEOPLE_UNFOLDED = 12
_PLACEHOLDERS = {
    FieldKind.PEOPLE: "Given Family; Family, Given",
    FieldKind.DATE: "Day, month and year, if known",
}


class Remark(QFrame):
    """A small line under a field, with perhaps a link after it. It takes no room while it is empty."""

    clicked = Signal()

    def __init__(self, role: str, link: str = "", link_name: str = "") -> None:
        super().__init__()
        self.label = label(role=role, wrap=True)
        self.label.setMinimumWidth(1)
        self.link = button(link, self.clicked.emit, "small-link")
        self.link.setAccessibleName(link_name)
        self.link.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab goes from field to field
        line = row(spacing=4, margins=(7, 0, 0, 2))
        line.addWidget(self.label, 1)
        line.addWidget(self.link, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)
        self.hide()

    def say(self, text: str, *, has_link: bool = False) -> None:
        self.label.setText(text)
        self.link.setVisible(has_link)
        self.setVisible(bool(text))


class FieldRow(QFrame):
    take_back_wanted = Signal(object, str)  # the RecordSheet, and the field's name

    def __init__(self, name: str, typed: TypedFields) -> None:
        super().__init__()
        self.name, self._typed = name, typed
        self._sheet: RecordSheet | None = None
        self._usual_origin = ""
        self._is_unfolded = self._was_typed_in = self._is_interrupted = False
        text, kind = label_of(name), kind_of(name)
        self.input: TextInput | ChoiceInput
        if choices := choices_of(kind):
            self.input = ChoiceInput(text, choices)
        else:
            placeholder, has_lines = _PLACEHOLDERS.get(kind, ""), kind is FieldKind.LINES
            self.input = TextInput(text, placeholder, has_lines=has_lines, is_prose=name == ABSTRACT)
        self.label = label(captions.breakable(shortened(text, 80)), "muted", wrap=True)
        self.rest = Remark("small", "Show all", f"Show all of {text}")
        self.problem = Remark("small-error", "Discard", f"Discard what was typed in {text}")
        self.hint = Remark("small")
        self.origin = Remark("small", "Revert", f"Revert the edit of {text}")
        for link in (self.problem.link, self.origin.link):
            link.setToolTip(f"{link.text()} ({key_names(Command.TAKE_BACK_EDIT)[0]} in the field)")
        self._sides = row(self.label, spacing=10)
        self._sides.addLayout(
            column(self.input, self.rest, self.problem, self.hint, self.origin, None, spacing=1), 1
        )
        self.setLayout(self._sides)
        self.input.typed.connect(self._type)
        self.input.entered.connect(self._enter)
        self.input.finished.connect(self._finish)
        self.rest.clicked.connect(self._unfold)
        self.problem.clicked.connect(self._discard)
        self.origin.clicked.connect(self._take_back)

    def show_field(self, sheet: RecordSheet, usual_origin: str) -> None:
        is_other = self._sheet is None or self._sheet.uid != sheet.uid
        self._sheet, self._usual_origin = sheet, usual_origin
        if is_other:
            self._is_unfolded = self._was_typed_in = False
            # The keys that are still coming were meant for the paper that has gone.
            self._is_interrupted = self.window().focusWidget() is self.input
        self._show(is_other=is_other)

    def start_typing(self) -> None:
        self.input.setFocus()
        self._enter()
        if isinstance(self.input, TextInput) and kind_of(self.name) is not FieldKind.LINES:
            self.input.selectAll()

    def go_back(self) -> bool:
        """Discard a refused text, or else take back the edit. Return whether there was either."""
        if not (sheet := self._sheet) or self._is_interrupted:
            return False
        typed = self._typed.get(sheet, self.name)
        if captions.can_take_back(sheet, self._line(sheet)) and not (typed and typed.problem):
            self._take_back()
        elif typed:
            self._discard()
        else:
            return False
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The label stands above the value where there is no room beside it."""
        character = self.fontMetrics().averageCharWidth()
        if self.name == ABSTRACT or self.width() < character * _NARROWEST_SIDE_BY_SIDE:
            self._sides.setDirection(QBoxLayout.Direction.TopToBottom)
            self._sides.setSpacing(2)
            self.label.setFixedWidth(self.width())
            self.label.setMinimumWidth(1)
            self.label.setAlignment(Qt.AlignmentFlag.AlignLeft)
        else:
            self._sides.setDirection(QBoxLayout.Direction.LeftToRight)
            self._sides.setSpacing(10)
            self.label.setFixedWidth(character * _LABEL_WIDTH)
            self.label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.label.setContentsMargins(0, 5, 0, 0)

    def _line(self, sheet: RecordSheet) -> RecordLine:
        return sheet.lines.get(self.name) or RecordLine(self.name, "")

    def _show(self, *, is_other: bool = False) -> None:
        if not (sheet := self._sheet):
            return
        line, typed = self._line(sheet), self._typed.get(sheet, self.name)
        text, rest = (typed.text, "") if typed else self._folded(line)
        self.input.show_text(text, is_other=is_other)
        if isinstance(self.input, TextInput):
            self.input.setReadOnly(bool(rest) or self._is_interrupted)
        self.rest.say(rest, has_link=True)
        problem = typed.problem if typed else ""
        self.problem.say(captions.breakable(problem), has_link=True)
        if self._is_interrupted:
            hint = "This is another paper now. Click the field to edit it."
        else:
            hint = captions.hint(sheet, line, typed, was_typed_in=self._was_typed_in)
        self.hint.say(captions.breakable(hint))
        origin = captions.origin(sheet, line, self._usual_origin)
        self.origin.say(captions.breakable(origin), has_link=captions.can_take_back(sheet, line))
        self.origin.setToolTip(tooltip(captions.returning(line)))
        about = joined("\n", line.origin, f"Search this field with {prefix_of(self.name)}:")
        self.label.setToolTip(tooltip(about))
        self.input.setToolTip(tooltip(about))
        self.input.setAccessibleDescription(joined(" ", problem, hint, line.origin))

    def _folded(self, line: RecordLine) -> tuple[str, str]:
        """The text to show, and how much of it is left out."""
        if self._is_unfolded or not line.value:
            return text_of(self.name, line.value), ""
        if kind_of(self.name) is FieldKind.PEOPLE:
            if (more := len(line.value) - _PEOPLE_UNFOLDED) > 2:
                return f"{text_of(self.name, line.value[:_PEOPLE_UNFOLDED])}; …", f"And {more:,} more"
            return text_of(self.name, line.value), ""
        text = text_of(self.name, line.value)
        longest = _LONGEST_UNFOLDED_ABSTRACT if self.name == ABSTRACT else _LONGEST_UNFOLDED
        if len(text) <= longest:
            return text, ""
        shown = longest // 2
        return f"{text[:shown]}…", f"And {len(text) - shown:,} more characters"

    def _enter(self) -> None:
        self._is_unfolded, self._is_interrupted = True, False
        self._show()

    def _finish(self) -> None:
        self._typed.flush()
        if self._is_interrupted and not self.input.hasFocus():
            self._is_interrupted = False
            self._show()

    def _unfold(self) -> None:
        self.input.setFocus()

    def _type(self, before: str, text: str) -> None:
        if self._sheet and not self._is_interrupted:
            self._was_typed_in = True
            self._typed.type(self._sheet, self._line(self._sheet), before, text)
        self._show()

    def _discard(self) -> None:
        self.input.setFocus()
        if self._sheet:
            self._typed.discard(self._sheet, self.name)

    def _take_back(self) -> None:
        if self._sheet:
            self._was_typed_in = False
            self._discard()
            self.take_back_wanted.emit(self._sheet, self.name)
