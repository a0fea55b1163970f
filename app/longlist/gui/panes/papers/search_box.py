"""The field in which the user searches as they type."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QToolButton

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.papers.search_tips import tips_menu
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.painting import qt_length
from longlist.gui.widgets.theme import Theme
from longlist.model.query_editing import with_term

_HELP = "Searches titles, abstracts, authors, your notes and annotations. A DOI or a link finds its paper."
_OWN_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_Backspace)  # elsewhere, Ctrl+Backspace trashes papers


class SearchBox(QLineEdit):
    left = Signal()  # for the results

    def __init__(self, browser: Browser, theme: Theme) -> None:
        super().__init__()
        self._browser = browser
        self.setAccessibleName("Search")
        self.setToolTip(_HELP)
        self.setAcceptDrops(False)
        magnifier = self.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        theme.decorate(magnifier, "search")
        tips = self._add_button(theme, "help", "Search tips", self._show_tips)
        tips.setToolTip("What can be typed here")
        clear = self._add_button(theme, "close", "Clear", self._clear)
        clear.setVisible(False)
        self.textChanged.connect(lambda text: clear.setVisible(bool(text)))
        self.textEdited.connect(lambda text: browser.search(text, is_typing=True))
        browser.moved.connect(self._follow)
        browser.counted.connect(self._follow)

    def start_typing(self) -> None:
        self.setFocus()
        self.selectAll()

    def _add_button(self, theme: Theme, icon: str, name: str, run: Callable[[], None]) -> QAction:
        action = theme.decorate(QAction(name, self), icon)
        action.triggered.connect(run)
        self.addAction(action, QLineEdit.ActionPosition.TrailingPosition)
        for owner in action.associatedObjects():
            if isinstance(owner, QToolButton):
                owner.setAccessibleName(name)
        return action

    def _clear(self) -> None:
        self._browser.search("")
        self.setFocus()

    def _show_tips(self) -> None:
        menu = tips_menu(self, self._insert_example)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _insert_example(self, before: str, own: str, after: str) -> None:
        text = with_term(self.text(), before)
        self._browser.search(f"{text}{own}{after} ")
        self.setFocus()
        if own:
            self.setSelection(qt_length(text), len(own))

    def _follow(self) -> None:
        self.setPlaceholderText(f"Search in {shortened(self._browser.name, 30)}")
        if self.text() != self._browser.place.query:
            self.setText(self._browser.place.query)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() in _OWN_KEYS:
            event.accept()  # so that it reaches `keyPressEvent`, and not the window's command
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._browser.search(self.text())
            self.left.emit()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self._browser.search("")
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Escape):
            self.left.emit()
        else:
            super().keyPressEvent(event)
