"""Dialogs for decisions. They call back instead of blocking, so the window keeps working behind them."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from longlist.gui.widgets.buttons import Steps, button
from longlist.gui.widgets.labels import OptionalLabel, label, literal
from longlist.gui.widgets.layouts import Part, column
from longlist.model.errors import LonglistError


class Dialog(QDialog):
    """It is deleted when it closes."""

    default_button: QPushButton | None = None

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def button_box(
        self, verb: str = "", run: Callable[[], object] | None = None, others: Steps | None = None
    ) -> QDialogButtonBox:
        """The buttons of every dialog, in the order of the user's system.

        `verb` names what `run` does. It is the default, is kept as `self.verb`, and has Cancel beside it.
        A dialog without one decides nothing, and has Close. `others` do not close the dialog.
        """
        box = QDialogButtonBox()
        for text, other in (others or {}).items():
            box.addButton(button(text, other), QDialogButtonBox.ButtonRole.ActionRole)
        leave = button("Cancel" if verb else "Close", self.reject)
        box.addButton(leave, QDialogButtonBox.ButtonRole.RejectRole)
        if verb:
            self.verb = button(verb, run or self.accept)
            box.addButton(self.verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.default_button = self.verb if verb else leave
        return box

    def setVisible(self, visible: bool) -> None:
        if visible and self.default_button:
            self.default_button.setDefault(True)  # has no effect until the button is in the dialog
        super().setVisible(visible)

    def fit_on_screen(self, width: int, height: int) -> None:
        screen = self.screen().availableSize()
        self.resize(min(width, screen.width() - 40), min(height, screen.height() - 70))


class FormDialog(Dialog):
    """Fields above Cancel and one verb."""

    def show_fields(self, verb: str, *parts: Part, others: Steps | None = None) -> None:
        self.problem = OptionalLabel("error")
        buttons = self.button_box(verb, self._try_to_submit, others)
        self.setLayout(column(*parts, self.problem, 4, buttons, margins=18))

    def submit(self) -> None:
        """Act on the fields and call `accept`. A LonglistError is shown, and what was typed is kept."""
        raise NotImplementedError

    def refuse(self, error: LonglistError) -> None:
        self.problem.setText(str(error))
        self.verb.setEnabled(True)

    def _try_to_submit(self) -> None:
        try:
            self.submit()
        except LonglistError as error:
            self.refuse(error)


class TextQuestion(NamedTuple):
    title: str
    prompt: str
    verb: str
    suggestion: str = ""


class TextDialog(FormDialog):
    """Asks for one line. `use(text, dialog)` does the work of `submit`."""

    def __init__(
        self, parent: QWidget, question: TextQuestion, use: Callable[[str, FormDialog], None]
    ) -> None:
        super().__init__(parent, question.title)
        self._use = use
        self.field = QLineEdit(maxLength=1 << 24)
        self.field.setText(question.suggestion)
        self.field.setAccessibleName(question.prompt)
        self.field.setMinimumWidth(self.fontMetrics().averageCharWidth() * 52)
        self.field.selectAll()
        self.show_fields(question.verb, label(question.prompt, wrap=True), self.field)

    def submit(self) -> None:
        self._use(self.field.text(), self)


def ask(
    parent: QWidget | None, question: str, detail: str, choices: Steps, cancel: str = "Cancel"
) -> QMessageBox:
    """The safe answer, `cancel`, is the default."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Longlist")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    for text, run in choices.items():
        choice = box.addButton(literal(text), QMessageBox.ButtonRole.AcceptRole)
        choice.clicked.connect(lambda _=False, run=run: QTimer.singleShot(0, run))
    box.setDefaultButton(box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    box.open()
    return box


def show_text(parent: QWidget | None, title: str, text: str, intro: str = "") -> QDialog:
    """A long text to read and copy."""
    dialog = Dialog(parent, title)
    view = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    view.setAccessibleName(title)
    buttons = dialog.button_box(others={"Copy": lambda: QGuiApplication.clipboard().setText(text)})
    parts = [label(intro, wrap=True)] if intro else []
    dialog.setLayout(column(*parts, view, buttons, margins=18))
    dialog.resize(720, 420)
    dialog.open()
    return dialog
