"""The tick beside the search box that has words looked for inside PDFs too."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox

from longlist.gui.panes import Browser, PapersPane
from longlist.gui.shell import Command, Commands, Feature, Session
from longlist.gui.widgets.theme import Theme
from longlist.library.searching import pdf_indexing
from longlist.model.change import Change, Changed

_ROOM_FOR_THE_WORD = 56  # characters


@dataclass(eq=False)
class SearchInPdfs(Feature):
    session: Session
    commands: Commands
    theme: Theme
    browser: Browser
    pane: PapersPane

    def set_up(self) -> None:
        self._has_pdfs = False
        self._action = self.commands.bind(Command.SEARCH_PDFS, self._toggle, lambda: self._has_pdfs)
        self._action.setCheckable(True)
        self.tick = QCheckBox("PDFs")
        self.tick.setAccessibleName(self._action.text())
        self.tick.setToolTip("Search inside PDFs too")
        self.tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor in the search box
        self.tick.clicked.connect(self._toggle)
        self.tick.hide()
        self.pane.search_tools.addWidget(self.tick)
        self.pane.installEventFilter(self)
        self.theme.changed.connect(self._fit)
        self._fit()
        self.browser.moved.connect(self._follow)
        self.session.changed.connect(self._notice)
        self._follow()
        self.session.query(pdf_indexing.has_pdfs, self._offer)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        """With little room the word gives way to its icon, and leaves the room to the search box."""
        has_room = self.pane.width() >= _ROOM_FOR_THE_WORD * self.pane.fontMetrics().averageCharWidth()
        self.tick.setText("PDFs" if has_room else "")
        self.tick.setIcon(QIcon() if has_room else self.theme.icon("pdf"))

    def _toggle(self) -> None:
        self.browser.use_pdfs(not self.browser.place.with_pdfs)

    def _follow(self) -> None:
        self._action.setChecked(self.browser.place.with_pdfs)
        self.tick.setChecked(self.browser.place.with_pdfs)

    def _notice(self, change: Change) -> None:
        if change.touches(Changed.ATTACHMENTS):
            self.session.query(pdf_indexing.has_pdfs, self._offer)

    def _offer(self, has_pdfs: bool) -> None:
        if has_pdfs != self._has_pdfs:
            self._has_pdfs = has_pdfs
            self.tick.setVisible(has_pdfs)
            self.commands.refresh()
