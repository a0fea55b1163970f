"""Two papers field by field. It marks the values that a merge keeps, and a click chooses the other."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QRadioButton, QWidget

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.differences import MarkedView
from longlist.gui.widgets.labels import OptionalLabel, WarningBox, joined, label, shortened
from longlist.gui.widgets.layouts import Scroller, column, framed, row
from longlist.gui.widgets.painting import fill_rounded
from longlist.gui.widgets.theme import Theme
from longlist.library.duplicates.merging import furthest_status
from longlist.library.duplicates.previewing import MergedField, MergePreview
from longlist.library.identifying import reviewing
from longlist.library.organising.field_texts import kind_of, label_of, text_of
from longlist.model.details import ABSTRACT, KEY
from longlist.model.fields import FieldKind
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.text.plain import to_plain

_SIDES = ("First paper", "Second paper")
_LONGEST_VALUE = 1500  # characters; a list of authors can run to pages
_LONGEST_NOTE = 200
_INSET = 8
_LONG_RUN = re.compile(r"\w{20}(?=\w)")  # as in a link; a label breaks lines only between words


class ValueOption(QWidget):
    """One paper's value of a field. All of it can be clicked."""

    def __init__(self, theme: Theme, name: str, value: QWidget, choose: Callable[[], object]) -> None:
        super().__init__()
        self._theme = theme
        self.radio = QRadioButton()
        self.radio.setAccessibleName(name)
        self.radio.clicked.connect(lambda: choose())
        self.radio.toggled.connect(lambda: self.update())
        value.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = row(column(self.radio, None), column(value, None), spacing=4, margins=(_INSET, 5, _INSET, 5))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.radio.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_rounded(
                painter, self.rect(), self._theme.colour("selection" if self.radio.isChecked() else "window")
            )


class MergeView(Scroller):
    choices_changed = Signal(object)  # all of the user's choices for this pair

    def __init__(self, theme: Theme) -> None:
        super().__init__("What the merge keeps")
        self._theme = theme
        self._shown: MergePreview | None = None
        self.options: dict[tuple[str, int], ValueOption] = {}  # by field and paper
        self.remarks: dict[str, OptionalLabel] = {}  # by field

    def show_preview(self, preview: MergePreview) -> None:
        """After a choice only the marks change, so that the focus and the scroll position stay."""
        before, self._shown = self._shown, preview
        if before is None or _layout_of(before) != _layout_of(preview):
            place = self.verticalScrollBar().value() if before and before.pair == preview.pair else 0
            self._build(preview)
            self.verticalScrollBar().setValue(place)
        for (name, paper), option in self.options.items():
            field = preview.fields[name]
            option.radio.setChecked(paper in field.options and field.values[paper] == field.result)
        for name, remark in self.remarks.items():
            remark.setText(_remark(preview, preview.fields[name]))
        self._reset.setVisible(bool(preview.choices))

    def _build(self, preview: MergePreview) -> None:
        self.options, self.remarks = {}, {}
        self._grid = grid = QGridLayout()
        grid.setContentsMargins(22, 6, 22, 16)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        for place in (1, 2):
            grid.setColumnStretch(place, 1)
        differing = [field for field in preview.fields.values() if not field.is_agreed]
        # Giving up a key that a manuscript may cite takes a click of its own.
        together = [field for field in differing if field.name != KEY or not preview.exported_keys]
        self._add_heading("Different")
        for place, paper in enumerate(preview.papers):
            take_all = button("Choose all", partial(self._choose, paper.id, *together), "small-link")
            take_all.setAccessibleName(f"Choose all values of the {_SIDES[place].lower()}")
            heading = row(label(_SIDES[place], "caption"), take_all, None, margins=(_INSET, 10, 0, 0))
            grid.addLayout(heading, grid.rowCount() - 1, place + 1)
        for field in differing:
            self._add_choice(preview, field)
        if work := list(_users_work(preview)):
            self._add_heading("Kept from both")
            for name, *texts in work:
                self._add_row(name, *(_value_label(text, is_inset=True) for text in texts))
        self._add_heading("The same in both")
        for field in preview.fields.values():
            if field.is_agreed:
                self._add_row(
                    label_of(field.name), _value_label(_text(field.name, field.result), is_inset=True)
                )
        doubt = WarningBox(margins=(22, 7, 22, 7))
        advice = (
            f"{preview.pair.reason} The merged paper gets the selected values; click another to choose it. "
            "The notes, tags, lists and highlights of both papers are kept."
        )
        self._reset = button("Reset choices", partial(self.choices_changed.emit, {}), "link")
        policy = self._reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the rows would move under the pointer
        self._reset.setSizePolicy(policy)
        intro = row(label(advice.strip(), "muted", wrap=True), self._reset, margins=(22, 10, 22, 0))
        intro.setStretch(0, 1)
        if old := self.takeWidget():
            old.deleteLater()  # one of its buttons may be the caller
        self.setWidget(framed(column(doubt, intro, grid, None, spacing=0), "page"))
        doubt.setText(preview.pair.doubt and f"These may be two different papers. {preview.pair.doubt}")

    def _add_heading(self, text: str) -> None:
        heading = label(text, "caption")
        heading.setContentsMargins(0, 10, 0, 0)
        self._grid.addWidget(heading, self._grid.rowCount(), 0)

    def _add_row(self, name: str, *cells: QWidget) -> None:
        """A single cell spans both papers."""
        number, caption = self._grid.rowCount(), label(shortened(name, 28), "muted")
        caption.setContentsMargins(0, 5, 0, 0)
        self._grid.addWidget(caption, number, 0, Qt.AlignmentFlag.AlignTop)
        for place, cell in enumerate(cells, 1):
            self._grid.addWidget(cell, number, place, 1, 2 // len(cells))

    def _add_choice(self, preview: MergePreview, field: MergedField) -> None:
        name = label_of(field.name)
        for side, paper, value in zip(_SIDES, preview.papers, self._values(preview, field), strict=True):
            choose = partial(self._choose, paper.id, field)
            option = ValueOption(self._theme, f"{name} of the {side.lower()}", value, choose)
            option.radio.setAccessibleDescription(_text(field.name, field.values[paper.id]))
            option.setEnabled(paper.id in field.options)
            self.options[field.name, paper.id] = option
        self._add_row(name, *(self.options[field.name, paper.id] for paper in preview.papers))
        remark = self.remarks[field.name] = OptionalLabel("small")
        remark.setContentsMargins(_INSET, 0, 0, 4)
        self._grid.addWidget(remark, self._grid.rowCount(), 1, 1, 2)

    def _values(self, preview: MergePreview, field: MergedField) -> Iterator[QWidget]:
        if field.name == ABSTRACT and all(field.values.values()):
            texts = reviewing.side_by_side(*field.values.values())
            for side, marked, colour in zip(_SIDES, texts, ("orange", "green"), strict=True):
                view = MarkedView(f"Abstract of the {side.lower()}", self._theme, colour)
                view.show_marked(marked.text, marked.marks)
                yield view
            return
        for paper in preview.papers:
            text = _text(field.name, field.values[paper.id])
            if field.name == "title" and text and paper.title_is_guess:
                text += " (stand-in title)"
            elif field.name == KEY and text in preview.exported_keys:
                text += " (exported or copied)"
            yield _value_label(text)

    def _choose(self, paper: int, *fields: MergedField) -> None:
        if self._shown:
            chosen = {field.name: paper for field in fields if paper in field.options}
            self.choices_changed.emit({**self._shown.choices, **chosen})


def _layout_of(preview: MergePreview) -> object:
    """All that decides which rows there are, and their texts."""
    rows = [(name, field.is_agreed) for name, field in preview.fields.items()]
    return preview.pair, preview.papers, preview.exported_keys, preview.lists, rows


def _text(name: str, value: Any) -> str:
    text = text_of(name, value)
    return to_plain(text) if name == ABSTRACT or kind_of(name) is FieldKind.MARKUP else text


def _value_label(text: str, *, is_inset: bool = False) -> QLabel:
    breakable = _LONG_RUN.sub("\\g<0>\u200b", shortened(text, _LONGEST_VALUE))
    made = label(breakable or "Empty", "" if text else "muted", wrap=True)
    made.setAlignment(Qt.AlignmentFlag.AlignTop)
    made.setMinimumWidth(1)
    if is_inset:
        made.setContentsMargins(_INSET, 5, _INSET, 0)
    return made


def _remark(preview: MergePreview, field: MergedField) -> str:
    """What the marks alone do not say about a field."""
    said = []
    if field.result not in (field.values[paper] for paper in field.options):
        said.append(
            f"The merged paper gets “{_text(field.name, field.result)}”."
            if field.result
            else "It is left empty."
        )
    if field.name == ABSTRACT and any(paper.highlights for paper in preview.papers):
        said.append(
            "A highlight whose words are not in the selected abstract is kept below it as a quotation."
        )
    return " ".join(said)


def _users_work(preview: MergePreview) -> Iterator[tuple[str, ...]]:
    """A name, and a text for each paper or one for both."""

    def texts(paper: Paper) -> dict[str, str]:
        return {
            "Notes": shortened(" ".join(paper.note.split()), _LONGEST_NOTE),
            "Tags": ", ".join(tag.name for tag in paper.tags),
            "Lists": ", ".join(preview.lists.get(paper.id, ())),
            "Highlights": counted(len(paper.highlights), "highlight") if paper.highlights else "",
            "Files": counted(len(paper.files), "file") if paper.files else "",
        }

    first, second = preview.papers
    ours, theirs = texts(first), texts(second)
    yield from ((name, ours[name], theirs[name]) for name in ours if ours[name] or theirs[name])
    status = furthest_status(first, second)
    if marks := joined(
        ", ", "Starred" if first.starred or second.starred else "", status.label if status else ""
    ):
        yield "Star and status", marks
