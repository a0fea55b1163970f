"""Views such as triage, which stand in for the table and the reader until they are left."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget, QWidget

from longlist.gui.shell.actions import Callback, Commands
from longlist.gui.shell.commands import Command
from longlist.gui.widgets.buttons import Steps, button, tool_button
from longlist.gui.widgets.empty_state import EmptyState
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import column, framed, row, rule, styled
from longlist.gui.widgets.theme import Theme


class Page(QFrame):
    """A heading, then `body` or an empty state, then a row of buttons that are commands while it is open."""

    back_wanted = Signal()

    def __init__(self, title: str, commands: Commands, theme: Theme) -> None:
        super().__init__()
        styled(self, "page").setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(title)
        self.is_open = True
        self.title, self.detail = ElidedLabel("heading", title), ElidedLabel("muted")
        self.empty = EmptyState(theme)
        self.body, self.tools, self.buttons = column(spacing=0), row(), row(margins=(18, 10, 18, 10))
        self._commands = commands
        self._buttons: dict[Command, tuple[QPushButton, Callback]] = {}
        bar = framed(self.buttons, "side")
        bar.setMinimumWidth(1)  # with large text it must not push the window off the screen
        self._foot = framed(column(rule(), bar, spacing=0))
        self._work = framed(column(self.body, self._foot, spacing=0))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._work)
        back = theme.decorate(tool_button("Back to the papers (Esc)", self.back_wanted.emit), "back")
        top = row(back, self.title, 6, self.detail, None, self.tools, margins=(10, 8, 14, 8))
        self.setLayout(column(top, rule(), self._stack, spacing=0))

    def add_button(
        self, command: Command, run: Callback, role: str = "", when: Callback = lambda: True
    ) -> QPushButton:
        self._commands.bind(command, run, lambda: self._stack.currentWidget() is self._work and when())
        made = button(_with_key(command), partial(self._commands.run, command), role)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._buttons[command] = made, when
        self.buttons.addWidget(made)
        return made

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The buttons name their keys only if there is room."""
        for command, (made, _) in self._buttons.items():
            made.setText(_with_key(command))
        if self.buttons.minimumSize().width() > self.width():
            for command, (made, _) in self._buttons.items():
                made.setText(command.item.text)

    def hide_buttons(self) -> None:
        self._foot.hide()

    def show_work(self) -> None:
        self._show(self._work)

    def show_empty(self, icon: str, title: str, advice: str, steps: Steps | None = None) -> None:
        if steps is None:
            steps = {"Back to the papers": self.back_wanted.emit}
        self.empty.say(icon, title, advice, steps)
        self._show(self.empty)

    def leave(self) -> None:
        """The page is about to be deleted: whatever is under way for it must stop."""
        self.is_open = False
        for command in self._buttons:
            self._commands.unbind(command)

    def _show(self, widget: QWidget) -> None:
        if self._stack.currentWidget() is not widget:
            self.setFocus()
            self._stack.setCurrentWidget(widget)
        for made, when in self._buttons.values():
            made.setEnabled(bool(when()))
        self._commands.refresh()


def _with_key(command: Command) -> str:
    text, key = command.item.text, command.item.keys.split()[0]
    return f"{text}  ({key})" if len(key) == 1 else text


class Pages(QStackedWidget):
    """The window's own views, and at most one Page."""

    page_changed = Signal()
    page_closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.page: Page | None = None

    def is_browsing(self) -> bool:
        return self.page is None

    def open_page(self, make: Callable[[], Page]) -> Page:
        """It is made once the page before it has gone, since the two may have the same commands."""
        self.close_page()
        self.page = page = make()
        page.back_wanted.connect(self.close_page)
        self.addWidget(page)
        self.page_changed.emit()
        page.setFocus()
        return page

    def close_page(self) -> None:
        if page := self.page:
            self.page = None
            self.page_changed.emit()
            self.removeWidget(page)
            page.leave()
            page.deleteLater()
            self.page_closed.emit()
