"""The command that shows and hides the overview of topics."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QApplication, QBoxLayout, QWidget

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Feature, Pages, Session
from longlist.gui.widgets.buttons import action_button
from longlist.gui.widgets.theme import Theme

if TYPE_CHECKING:
    from longlist.gui.features.topics.pane import TopicsPane

_ROOM_FOR_ALL = 100  # in lines of text; a narrower window shows the topics in the reader's place


@dataclass(eq=False)
class Topics(Feature):
    session: Session
    commands: Commands
    theme: Theme
    browser: Browser
    pages: Pages
    toolbar: QBoxLayout
    table: QAbstractItemView
    reader: QWidget
    show_beside_papers: Callable[[QWidget], object]

    hidden = Signal()

    def set_up(self) -> None:
        self.pane: TopicsPane | None = None
        self._action = self.commands.bind(
            Command.TOPICS, self._toggle, lambda: self.pages.is_browsing() and self.browser.has_papers()
        )
        self._action.setCheckable(True)
        self.toolbar.addWidget(action_button(self._action, "Topics"))
        self.table.clicked.connect(self._give_way)
        self.table.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A press may be the start of a drag, so the mouse has its effect only with the click.
        if event.type() == QEvent.Type.FocusIn and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._give_way()
        return False

    def _give_way(self) -> None:
        """The user has turned to a paper, so the reader needs its place back."""
        if self.reader.isHidden():
            self.hide()

    def hide(self) -> None:
        if self.pane and not self.pane.isHidden():
            self._action.setChecked(False)
            self.pane.hide()
            self.pane.stop()
            self.reader.show()
            self.hidden.emit()

    def _toggle(self) -> None:
        from longlist.gui.features.topics.pane import TopicsPane

        if not self._action.isChecked():
            self.hide()
            return
        self.pane = self.pane or TopicsPane(self.session, self.browser, self.theme, self.hide)
        self.reader.setVisible(self.window.width() >= _ROOM_FOR_ALL * self.window.fontMetrics().height())
        self.show_beside_papers(self.pane)
        self.pane.refresh()
        self.pane.setFocus()
