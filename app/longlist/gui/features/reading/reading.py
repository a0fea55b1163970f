"""The commands for reading a PDF."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from longlist.gui.panes import ReaderPane
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Feature, Pages
from longlist.gui.widgets.theme import Theme
from longlist.system.settings import Setting, Settings

if TYPE_CHECKING:
    from longlist.gui.panes.reader.pdf.viewer import PdfViewer

DARK_PAGES = Setting("dark_pdf_pages", False)
SIDE_PANEL = Setting("pdf_side_panel", True)  # in reading mode; beside the papers there is less room


@dataclass(eq=False)
class Reading(Feature):
    settings: Settings
    commands: Commands
    theme: Theme
    pages: Pages
    reader: ReaderPane
    table: PapersTable
    sidebar: QWidget

    def set_up(self) -> None:
        bind = self.commands.bind
        bind(Command.READ_PDF, self._toggle_reading, lambda: self.reader.is_reading or self._can_read())
        bind(
            Command.FIND_IN_PDF,
            partial(self._in_viewer, lambda one: one.find_bar.start()),
            self.reader.has_pdf,
        )
        bind(
            Command.GO_TO_PAGE,
            partial(self._in_viewer, lambda one: one.toolbar.ask_for_page()),
            self.reader.has_pdf,
        )
        bind(Command.PDF_OUTLINE, partial(self._in_viewer, self._toggle_side), self.reader.has_pdf)
        dark = bind(Command.DARK_PAGES, self._toggle_dark, self.reader.has_pdf)
        dark.setCheckable(True)
        dark.setChecked(self.settings.get(DARK_PAGES))
        self.reader.pdf.viewer_made.connect(self._set_up_viewer)
        self.reader.pdf.state_changed.connect(self.commands.refresh)
        self.reader.handed_over.connect(self._fit_viewer)

    def _can_read(self) -> bool:
        return self.reader.has_pdf() and self.pages.is_browsing()

    def _in_viewer(self, run: Callable[["PdfViewer"], object]) -> None:
        self.reader.show_pdf()
        self.reader.pdf.when_open(run)

    def _set_up_viewer(self) -> None:
        if viewer := self.reader.pdf.viewer:
            viewer.view.set_dark(self.settings.get(DARK_PAGES))
            viewer.surveyed.connect(self.commands.refresh)
            self._fit_viewer()

    def _fit_viewer(self) -> None:
        if viewer := self.reader.pdf.viewer:
            viewer.side.setVisible(self.reader.is_reading and self.settings.get(SIDE_PANEL))
            viewer.toolbar.read.setVisible(not self.reader.is_lent)

    def _toggle_reading(self) -> None:
        from longlist.gui.features.reading.page import ReadingPage

        side = self.sidebar.parentWidget() or self.sidebar  # with the buttons above it
        if self.reader.is_reading:
            self.pages.close_page()
        else:
            self.pages.open_page(
                partial(ReadingPage, self.commands, self.theme, self.reader, self.table, side)
            )

    def _toggle_side(self, viewer: "PdfViewer") -> None:
        is_wanted = viewer.side.isHidden()
        if self.reader.is_reading:
            self.settings.set(SIDE_PANEL, is_wanted)
        viewer.view.setFocus()
        viewer.side.setVisible(is_wanted)
        if is_wanted:
            viewer.side.take_focus()

    def _toggle_dark(self) -> None:
        self.settings.set(DARK_PAGES, is_dark := not self.settings.get(DARK_PAGES))
        self.commands[Command.DARK_PAGES].setChecked(is_dark)
        if viewer := self.reader.pdf.viewer:
            viewer.view.set_dark(is_dark)
