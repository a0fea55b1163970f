"""The buttons above the papers in the trash."""

from dataclasses import dataclass

from PySide6.QtWidgets import QBoxLayout

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Feature
from longlist.gui.widgets.buttons import action_button
from longlist.gui.widgets.layouts import framed, row, styled
from longlist.model.scope import Shelf


@dataclass(eq=False)
class TrashBar(Feature):
    commands: Commands
    browser: Browser
    bars: QBoxLayout

    def set_up(self) -> None:
        names = {Command.PUT_BACK: "Restore", Command.EMPTY_TRASH: "Empty the trash…"}
        buttons = [styled(action_button(self.commands[one], text), "outlined") for one, text in names.items()]
        self._bar = framed(row(*buttons, None, spacing=6, margins=(12, 5, 8, 5)), "info")
        self.bars.addWidget(self._bar)
        self.browser.moved.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self._bar.setVisible(self.browser.place.scope.shelf is Shelf.TRASH)
