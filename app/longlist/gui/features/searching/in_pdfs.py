"""The tick beside the search box that has words looked for inside PDFs too."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QCheckBox

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Feature, Session
from longlist.library.searching import pdf_indexing
from longlist.model.change import Change, Changed


@dataclass(eq=False)
class SearchInPdfs(Feature):
    session: Session
    commands: Commands
    browser: Browser
    search_toolbar: QBoxLayout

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
        self.search_toolbar.addWidget(self.tick)
        self.browser.moved.connect(self._follow)
        self.session.changed.connect(self._notice)
        self._follow()
        self.session.query(pdf_indexing.has_pdfs, self._offer)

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
