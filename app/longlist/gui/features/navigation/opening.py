"""Opening a paper by double click or Enter."""

from dataclasses import dataclass

from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Feature
from longlist.gui.widgets.buttons import popup_menu

_LINKS = (Command.OPEN_PAPER, Command.OPEN_PDF)
_WITHOUT_LINK = (Command.FIND_ON_ARXIV, Command.EDIT_DETAILS, Command.WRITE_NOTE)


@dataclass(eq=False)
class Opening(Feature):
    commands: Commands
    table: PapersTable

    def set_up(self) -> None:
        self.table.open_wanted.connect(self._open)

    def _open(self) -> None:
        self.commands.run(*_LINKS)
        number = self.table.currentIndex().row()
        if any(self.commands[command].isEnabled() for command in _LINKS) or not isinstance(
            self.table.current, int
        ):
            return
        if row := self.table.papers.row(number):
            self._offer_steps(number, is_unidentified=row.paper.title_is_guess)

    def _offer_steps(self, number: int, *, is_unidentified: bool) -> None:
        """Nothing opens, so say why, where the user is looking, with the ways to get a link."""
        menu = popup_menu(self.table)
        menu.addAction("This paper has no link to open").setEnabled(False)
        menu.addSeparator()
        steps = (Command.IDENTIFY, *_WITHOUT_LINK) if is_unidentified else _WITHOUT_LINK
        menu.addActions([self.commands[step] for step in steps if self.commands[step].isEnabled()])
        self.table.scrollTo(self.table.currentIndex())
        area = self.table.row_area(number)
        menu.popup(self.table.viewport().mapToGlobal(area.adjusted(area.width() // 8, 0, 0, 0).bottomLeft()))
