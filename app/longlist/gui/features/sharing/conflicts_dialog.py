"""The conflicts of text in a list, each with a button for every way to settle it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from longlist.gui.widgets.buttons import ElidedButton, button
from longlist.gui.widgets.dialogs import Dialog
from longlist.gui.widgets.labels import OptionalLabel, label, shortened
from longlist.gui.widgets.layouts import Part, Scroller, column, framed, rule
from longlist.model.errors import LonglistError

if TYPE_CHECKING:
    from longlist.library.sharing.conflicts import Conflict

_MOST_SHOWN = 100
_LONGEST_TEXT = 2000


class ConflictsDialog(Dialog):
    """A settled conflict stays in its place, so that a double click cannot settle the next one."""

    paper_chosen = Signal(int)

    def __init__(
        self, parent: QWidget, conflicts: Sequence["Conflict"], keep: Callable[["Conflict", str], object]
    ) -> None:
        super().__init__(parent, "Settle conflicts")
        self._keep = keep
        self._buttons: dict[Conflict, dict[QPushButton, str]] = {}  # each with the text that it keeps
        self.problem = OptionalLabel("error")
        parts: list[Part] = [part for one in conflicts[:_MOST_SHOWN] for part in (rule(), self._choices(one))]
        if more := len(conflicts[_MOST_SHOWN:]):
            parts.append(label(f"{more:,} more are shown once these are settled.", "muted"))
        scroller = Scroller("Conflicts")
        scroller.setWidget(framed(column(*parts, None, spacing=10, margins=(0, 0, 8, 0))))
        about = label("Both sides changed these. What you keep goes out like any other edit.", wrap=True)
        self.setLayout(column(about, scroller, self.problem, 4, self.button_box(), margins=18))
        self.fit_on_screen(680, 130 + 10 * self.fontMetrics().height() * len(conflicts[:3]))

    def show_kept(self, conflict: "Conflict", text: str) -> None:
        for choice, kept in self._buttons[conflict].items():
            if kept == text:
                choice.setText("✓ Kept")

    def refuse(self, conflict: "Conflict", error: LonglistError) -> None:
        self.problem.setText(str(error))
        for choice in self._buttons[conflict]:
            choice.setEnabled(True)

    def _choices(self, conflict: "Conflict") -> QGridLayout:
        grid, heading = QGridLayout(), f"{conflict.label} · {conflict.subject}"
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        title: QWidget = label(heading, wrap=True)
        if conflict.paper:
            title = ElidedButton(heading, "Go to this paper", partial(self._go_to, conflict.paper))
        grid.addWidget(title, 0, 0, 1, 2)
        ways = [("Keep yours", conflict.yours)] if conflict.yours else []
        ways += [("Keep theirs", text) for text in conflict.texts if text != conflict.yours]
        ways.append(("Keep both" if len(ways) == 2 else "Keep all", conflict.both))
        self._buttons[conflict] = {}
        for line, (verb, text) in enumerate(ways, 1):
            choice = button(verb, partial(self._choose, conflict, text))
            choice.setAccessibleDescription(f"{heading}: {text}")
            self._buttons[conflict][choice] = text
            grid.addWidget(choice, line, 0, Qt.AlignmentFlag.AlignTop)
            role = "muted" if line == len(ways) else ""
            shown = label(shortened(text, _LONGEST_TEXT), role, wrap=True)
            shown.setMinimumWidth(1)  # or a long address would widen every row
            grid.addWidget(shown, line, 1)
        return grid

    def _choose(self, conflict: "Conflict", text: str) -> None:
        self.problem.setText("")
        for choice in self._buttons[conflict]:
            choice.setEnabled(False)
        self._keep(conflict, text)

    def _go_to(self, paper: int) -> None:
        self.paper_chosen.emit(paper)
        self.accept()
