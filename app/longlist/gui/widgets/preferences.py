"""The rows that features hand to the Preferences dialog. Each change takes effect at once."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QLineEdit, QWidget

from longlist.gui.widgets.buttons import NoWheelComboBox, button
from longlist.gui.widgets.labels import OptionalLabel, caption, label
from longlist.gui.widgets.layouts import Part, column, framed, row
from longlist.model.errors import InputError, LonglistError
from longlist.system.settings import Setting, Settings

T = TypeVar("T")
Section = Callable[[], QWidget]
"""Makes a feature's rows, each time the dialog opens."""


def section(title: str, *parts: Part) -> QWidget:
    return framed(column(label(title, "heading"), *parts))


def explanation(text: str) -> QWidget:
    return label(text, "muted", wrap=True)


def overridden(settings: Settings, setting: Setting[str]) -> QWidget:
    """Says why a control is disabled, if the environment decides its setting."""
    variable = settings.overriding_variable(setting)
    note = label(
        f"Set by the environment variable {variable}, so it cannot be changed here.", "small", wrap=True
    )
    if not variable:
        note.hide()
    return note


def drop_down(choices: Mapping[str, T], current: T, use: Callable[[T], object]) -> NoWheelComboBox:
    box, values = NoWheelComboBox(), list(choices.values())
    box.addItems(list(choices))
    box.setCurrentIndex(values.index(current) if current in values else -1)
    box.currentIndexChanged.connect(lambda place: use(values[place]))
    return box


def forget_row(text: str, verb: str, count: int, forget: Callable[[], object]) -> QWidget:
    """Something that is remembered, how many there are, and a button that forgets them."""

    def run() -> None:
        forget()
        told.setText(f"{text}: none")
        made.setEnabled(False)

    told, made = label(f"{text}: {count or 'none'}", wrap=True), button(verb, run)
    made.setEnabled(bool(count))
    layout = row(told, made)
    layout.setStretchFactor(told, 1)
    return framed(layout)


class TextPreference(QWidget):
    """A line that is saved when it is left. `check` tidies it, or raises an error that is shown below it."""

    def __init__(
        self, name: str, settings: Settings, setting: Setting[str], check: Callable[[str], str]
    ) -> None:
        super().__init__()
        self.name, self._settings, self._setting, self._check = name, settings, setting, check
        self.field = QLineEdit(settings.get(setting), placeholderText=setting.default, cursorPosition=0)
        self.field.editingFinished.connect(self.save)
        self.problem = OptionalLabel("error")
        self._line = row(self.field)
        parts = caption(name, self.field), self._line, overridden(settings, setting), self.problem
        self.setLayout(column(*parts, spacing=3))
        self.field.setEnabled(not settings.overriding_variable(setting))

    def add_button(self, made: QWidget) -> None:
        if self.field.isEnabled():
            self._line.addWidget(made)

    def enter(self, text: str) -> None:
        self.field.setText(text)
        self.save()

    def save(self) -> bool:
        """Whether what is typed is now in effect. An empty line stands for the default."""
        typed = self.field.text().strip()
        self.problem.setText("")
        if typed == self._settings.get(self._setting):
            return True
        try:
            value = self._check(typed) if typed else self._setting.default
        except LonglistError as error:
            self.problem.setText(f"Not saved. {error}")
            return False
        self._settings.set(self._setting, value)
        self.field.setText(value)
        return True


def address(name: str, settings: Settings, setting: Setting[str]) -> TextPreference:
    def check(text: str) -> str:
        url = QUrl(text, QUrl.ParsingMode.StrictMode)
        if not (url.isValid() and url.scheme() in ("http", "https") and url.host()):
            raise InputError(f"Give a whole web address without spaces, such as {setting.default}")
        return text

    made = TextPreference(name, settings, setting, check)
    reset = button("Reset", lambda: made.enter(setting.default))
    reset.setAccessibleName(f"Reset {name}")
    reset.setEnabled(made.field.text() != setting.default)
    made.field.textChanged.connect(lambda text: reset.setEnabled(text != setting.default))
    made.add_button(reset)
    return made
