"""The part of the import preview that corrects a list of papers: its name, and what each line is."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QPushButton, QWidget

from longlist.formats.input.options import ReadOptions
from longlist.formats.paper_list.lines import LineEdit, ListLine, Role
from longlist.formats.paper_list.records import corrected, name_of, paper_to_join
from longlist.gui.features.importing.preview.lines import REMARK, TITLE, LinesTable
from longlist.gui.features.importing.preview.split_dialog import SplitDialog
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel, joined, label
from longlist.gui.widgets.layouts import column, row
from longlist.model.names import counted, folded

_ROLES = {
    Role.PAPER: ("Paper", ["P"]),
    Role.SECTION: ("Section", ["S"]),
    Role.REMARK: ("Remark", ["R"]),
    Role.LEFT_OUT: ("Leave out", ["X", "Del", "Backspace"]),
}


class _Step(NamedTuple):
    edits: list[LineEdit]
    before: Sequence[ListLine]


class _Tool(NamedTuple):
    action: QAction
    button: QPushButton
    is_possible: Callable[[], object]


class ListPanel(QWidget):
    changed = Signal()

    def __init__(self, parent: QWidget, file: str, doubt_colour: QColor) -> None:
        super().__init__(parent)
        self._file = file
        self._read: Sequence[ListLine] = ()
        self._steps: list[_Step] = []
        self._tools: list[_Tool] = []
        self._taken: set[str] = set()  # the folded names of the library's lists
        self._doubts = 0
        self._is_named = False  # by the user
        self.table = LinesTable(self, doubt_colour)
        self.source, self.advice = ElidedLabel("muted"), ElidedLabel()
        self.setLayout(
            column(self._naming(), self.table, self.source, self.advice, self._tool_row(), spacing=6)
        )
        self.table.lines.edited.connect(lambda edit: self._apply([edit]))
        self.table.selectionModel().currentChanged.connect(self._show_line)

    def _naming(self) -> QWidget:
        self.makes_list = QCheckBox("Make a &list called")
        self.makes_list.setChecked(True)
        self.name = QLineEdit()
        self.name.setAccessibleName("The list’s name")
        self.name.setFixedWidth(self.fontMetrics().averageCharWidth() * 46)
        self.adds = QCheckBox("&Add to my list of this name")
        self.hint = ElidedLabel("muted")
        self.name.textEdited.connect(self._name_typed)
        for signal in (self.makes_list.toggled, self.adds.toggled, self.name.textChanged):
            signal.connect(self._show_naming)
        naming = QWidget()
        naming.setLayout(row(self.makes_list, self.name, 4, self.adds, self.hint, None))
        return naming

    def _tool_row(self) -> QWidget:
        roles = [
            self._tool(text, keys, partial(self._set_role, role), lambda: self.lines)
            for role, (text, keys) in _ROLES.items()
        ]
        join = self._tool("Join above", ["J"], partial(self._set_role, Role.JOINED), self._can_join)
        split = self._tool("Split…", ["Shift+J"], self._ask_for_parts, lambda: self.lines)
        edit = self.table.edit_column
        title = self._tool("Edit title", ["F2"], partial(edit, TITLE), lambda: self.lines)
        remark = self._tool("Edit remark", ["Shift+F2"], partial(edit, REMARK), self._is_on_paper)
        undo = self._tool("Undo", ["Ctrl+Z"], self._undo, lambda: self._steps)
        doubt = self._tool("Next to check", ["Ctrl+G"], self._go_to_doubt, lambda: self._doubts)
        tools = QWidget()
        tools.setLayout(
            row(label("Read as"), *roles, 12, join, split, title, remark, None, undo, doubt, spacing=6)
        )
        return tools

    def _tool(
        self, text: str, keys: list[str], run: Callable[[], object], is_possible: Callable[[], object]
    ) -> QPushButton:
        """A button, and the same in the table's right-click menu and on its keys."""
        action = QAction(text, self.table)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.triggered.connect(lambda: (self.table.setFocus(), run()))
        self.table.addAction(action)
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made = button(f"{text}  ({key})" if len(key) == 1 else text, action.trigger)
        made.setToolTip(f"{text} ({key})")
        self._tools.append(_Tool(action, made, is_possible))
        return made

    @property
    def lines(self) -> Sequence[ListLine]:
        """As corrected."""
        return self.table.lines.rows

    @property
    def papers(self) -> int:
        return sum(line.role is Role.PAPER for line in self.lines)

    @property
    def summary(self) -> str:
        idle = self.table.lines.unused
        used = Counter(Role.LEFT_OUT if at in idle else line.role for at, line in enumerate(self.lines))
        return joined(
            " · ",
            counted(used[Role.PAPER]),
            counted(used[Role.SECTION], "section") if used[Role.SECTION] else "",
            f"{counted(used[Role.LEFT_OUT], 'line')} left out" if used[Role.LEFT_OUT] else "",
            f"{self._doubts:,} to check" if self._doubts else "",
        )

    def with_choices(self, options: ReadOptions) -> ReadOptions:
        self.table.setFocus()  # keeps what is being typed into a cell
        name = self.name.text().strip() or self.name.placeholderText()
        return replace(
            options,
            list_name=name if self.makes_list.isChecked() else "",
            adds_to_list=self.adds.isChecked() and self._is_name_taken(),
            line_edits=tuple(edit for step in self._steps for edit in step.edits),
            is_previewed=True,
        )

    def offer_names(self, names: Sequence[str]) -> None:
        """Those of the library's lists."""
        self._taken = set(map(folded, names))
        completer = QCompleter(list(names), self.name)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.name.setCompleter(completer)
        self._show_naming()

    def show_lines(self, lines: Sequence[ListLine]) -> None:
        """The corrections stay, unless the file was read differently."""
        if lines != self._read:
            self._read, self._steps = lines, []
            self._show(lines)
            first = next((at for at, line in enumerate(lines) if line.role is Role.PAPER), 0)
            self._select(first)
            self.table.scrollTo(
                self.table.lines.index(max(first - 3, 0), 0), self.table.ScrollHint.PositionAtTop
            )

    def _show(self, lines: Sequence[ListLine]) -> None:
        self.table.lines.show(lines)
        self._doubts = sum(bool(line.doubt) for line in lines)
        self.name.setPlaceholderText(name_of(lines, self._file))
        if not self._is_named:
            self.name.setText(self.name.placeholderText())
            self.name.setCursorPosition(0)
        self._show_line()
        self.changed.emit()

    def _show_line(self) -> None:
        at = self.table.row
        line = self.lines[at] if at >= 0 else None
        self.source.setText(f"Line {line.line}: {line.text[:1000]}" if line else "")
        advice = line.doubt if line else ""
        if line and at in self.table.lines.unused:
            lacks = "section has no paper" if line.role is Role.SECTION else "remark has no paper above it"
            advice = f"This {lacks}, so it is left out."
        if line and line.role is Role.JOINED:
            advice = "This line is a part of the paper above. Undo parts them again."
        self.advice.setText(advice)
        for tool in self._tools:
            for part in (tool.action, tool.button):
                part.setEnabled(bool(tool.is_possible()))

    def _is_on_paper(self) -> bool:
        return self.table.row >= 0 and self.lines[self.table.row].role is Role.PAPER

    def _can_join(self) -> bool:
        return self.table.row >= 0 and paper_to_join(self.lines, self.table.row) is not None

    def _is_name_taken(self) -> bool:
        return folded(self.name.text() or self.name.placeholderText()) in self._taken

    def _name_typed(self) -> None:
        self._is_named = True
        self.adds.setChecked(True)  # whoever types the name of one of their lists means that list

    def _show_naming(self) -> None:
        makes_list = self.makes_list.isChecked()
        self.name.setEnabled(makes_list)
        self.adds.setVisible(makes_list and self._is_name_taken())
        if not makes_list:
            self.hint.setText("Sections are left out, and remarks become notes.")
        elif self._is_name_taken() and not self.adds.isChecked():
            self.hint.setText("Otherwise a different list gets a number.")
        else:
            self.hint.setText("")

    def _set_role(self, role: Role) -> None:
        """Giving a doubtful line the role that it has confirms it. One line moves on to the next."""
        rows = self.table.selected_rows() or [self.table.row]
        self._apply(
            [LineEdit(at, role) for at in rows if self.lines[at].role is not role or self.lines[at].doubt]
        )
        if len(rows) == 1:
            self._select(rows[0] + 1)

    def _ask_for_parts(self) -> None:
        at = self.table.row

        def split(parts: list[str]) -> None:
            self._apply([LineEdit(at, parts=tuple(parts))])
            self._select(at)

        SplitDialog(self, self.lines[at].text, split).open()

    def _apply(self, edits: list[LineEdit]) -> None:
        if edits := [edit for edit in edits if self.lines[edit.index].role is not Role.JOINED]:
            self._steps.append(_Step(edits, self.lines))
            self._show(corrected(self.lines, edits))

    def _undo(self) -> None:
        step = self._steps.pop()
        self._show(step.before)
        self._select(step.edits[0].index)

    def _go_to_doubt(self) -> None:
        start = self.table.row + 1
        self._select(
            next(at for at in (*range(start, len(self.lines)), *range(start)) if self.lines[at].doubt)
        )
        self.table.scrollTo(self.table.currentIndex(), self.table.ScrollHint.PositionAtCenter)

    def _select(self, at: int) -> None:
        """Alone, even while Ctrl is held for a key."""
        chooser = self.table.selectionModel()
        index = self.table.lines.index(min(at, len(self.lines) - 1), TITLE)
        chooser.setCurrentIndex(index, chooser.SelectionFlag.ClearAndSelect | chooser.SelectionFlag.Rows)
