"""The command palette, the manual, the shortcut sheet, the About box and the desktop launcher."""

import platform
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6 import __version__ as qt_version
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from longlist import __version__
from longlist.gui.shell import Banners, Command, Commands, Feature, Session, StatusLine
from longlist.gui.shell.actions import key_names
from longlist.gui.shell.commands import Menu
from longlist.gui.widgets.dialogs import Dialog, show_text
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import Scroller, column, framed, row
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.theme import Theme
from longlist.storage import backup_files
from longlist.system import paths

# The columns of the shortcut sheet: the first of these that fits the screen.
_ARRANGEMENTS = (
    ((Menu.FILE, Menu.EDIT, Menu.HELP), (Menu.VIEW, Menu.SEARCH, Menu.LIST), (Menu.PAPER, Menu.LIBRARY)),
    ((Menu.FILE, Menu.EDIT, Menu.VIEW, Menu.SEARCH), (Menu.PAPER, Menu.LIST, Menu.LIBRARY, Menu.HELP)),
    (tuple(menu for menu in Menu if menu.top is menu),),
)
_ADVICE = "Single letters work whenever you are not typing in a field. Esc leaves a field."
_CREDITS = """\
Longlist is free software under the MIT licence. It uses Qt under the LGPL.
Catalogues come from ML Anthology and Paper Copilot, under their sources’ terms.
Thank you to arXiv for use of its open access interoperability."""


@dataclass(eq=False)
class Help(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    pick: Pick
    theme: Theme

    def set_up(self) -> None:
        self.commands.bind(Command.PALETTE, self._show_palette)
        self.commands.bind(Command.MANUAL, self._show_manual)
        self.commands.bind(Command.SHORTCUTS, self._show_shortcuts)
        self.commands.bind(Command.ABOUT, self._show_about)
        if not getattr(sys, "frozen", False):
            self.commands.bind(Command.ADD_LAUNCHER, self._add_launcher)

    def _show_palette(self) -> None:
        choices = [Choice(text, run, detail="Banner") for text, run in self.banners.steps().items()]
        for command in self.commands.available():
            action = self.commands[command]  # its text may name a list or an undo step
            if command is not Command.PALETTE:
                detail = " or ".join(key_names(command)) or command.item.menu.top.name.capitalize()
                choices.append(Choice(action.text().replace("&&", "&"), action.trigger, detail=detail))
        self.pick("Find a command", choices)

    def _show_manual(self) -> None:
        from longlist.gui.features.help.manual import Manual

        manual = self.window.findChild(Manual) or Manual(self.window, self.theme)
        manual.showNormal()
        manual.raise_()
        manual.activateWindow()

    def _show_shortcuts(self) -> None:
        def open_manual() -> None:
            dialog.accept()
            self._show_manual()

        dialog, scroller = Dialog(self.window, "Keyboard shortcuts"), Scroller("Shortcuts")
        for arrangement in _ARRANGEMENTS:
            columns = [column(self._shortcuts_of(menus), None) for menus in arrangement]
            sheet = framed(row(*columns, spacing=32, margins=18), "page")
            if sheet.sizeHint().width() < dialog.screen().availableSize().width() - 60:
                break
        scroller.setWidget(sheet)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        buttons = dialog.button_box(others={"Open the manual": open_manual})
        bottom = row(label(_ADVICE, "muted", wrap=True), buttons, margins=(18, 4, 18, 12))
        bottom.setStretch(0, 1)
        dialog.setLayout(column(scroller, bottom))
        dialog.fit_on_screen(sheet.sizeHint().width() + 16, sheet.sizeHint().height() + 60)
        dialog.open()

    def _shortcuts_of(self, menus: Sequence[Menu]) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(3)
        for menu in menus:
            caption = label(menu.name, "caption")
            caption.setContentsMargins(0, 10 if grid.count() else 0, 0, 0)
            grid.addWidget(caption, grid.rowCount(), 0)
            for command in self.commands:
                if command.item.menu.top is menu and command.item.keys:
                    line = grid.rowCount()
                    grid.addWidget(label(command.item.text.rstrip("…")), line, 0)
                    grid.addWidget(
                        label(key_names(command)[0], "muted"), line, 1, Qt.AlignmentFlag.AlignRight
                    )
        return grid

    def _add_launcher(self) -> None:
        from longlist.system.desktop_launcher import install

        self.session.query(lambda _: install(), lambda path: self.status.say(f"Added the launcher {path}."))

    def _show_about(self) -> None:
        facts = {
            "Library": self.session.library.path,
            "Backups": backup_files.folder_of(self.session.library.path),
            "Settings": paths.config_folder(),
            "Caches": paths.cache_folder(),
            "Log": paths.log_folder(),
            "Running on": f"Python {platform.python_version()}, Qt {qt_version}, {platform.platform()}",
        }
        text = "\n".join(f"{name}: {value}" for name, value in facts.items())
        intro = f"Longlist {__version__} turns conference dumps into reading lists."
        show_text(self.window, "About Longlist", f"{text}\n\n{_CREDITS}", intro).resize(720, 340)
