"""Opening a paper by double click or Enter."""

from dataclasses import dataclass

from longlist.gui.panes import Browser
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Feature, StatusLine
from longlist.gui.widgets.buttons import open_link, popup_menu
from longlist.text.links import link_of

_WITHOUT_LINK = (Command.FIND_ON_ARXIV, Command.EDIT_DETAILS, Command.WRITE_NOTE)


@dataclass(eq=False)
class Opening(Feature):
    commands: Commands
    status: StatusLine
    browser: Browser
    table: PapersTable

    def set_up(self) -> None:
        self.table.open_wanted.connect(self._open)

    def _open(self) -> None:
        self.browser.catch_up()
        current = self.table.current
        number = self.table.rows.index(current) if current else -1
        if number < 0 or not (row := self.table.papers.row(number)):
            return
        if link := link_of(row.paper.citation):
            open_link(link)
            self.status.say(f"Opening {link} in your browser.")
        else:
            self._offer_steps(number, is_unidentified=row.paper.title_is_guess)

    def _offer_steps(self, number: int, *, is_unidentified: bool) -> None:
        """Nothing opens, so say why, where the user is looking, with the ways to get a link."""
        self.table.go_to(number)  # the steps are for this paper alone
        self.commands.run()  # none, but the reader catches up and the steps know whether they apply
        menu = popup_menu(self.table)
        menu.addAction("This paper has no link to open").setEnabled(False)
        menu.addSeparator()
        steps = (Command.IDENTIFY, *_WITHOUT_LINK) if is_unidentified else _WITHOUT_LINK
        menu.addActions([self.commands[step] for step in steps if self.commands[step].isEnabled()])
        area = self.table.row_area(number)
        menu.popup(self.table.viewport().mapToGlobal(area.adjusted(area.width() // 8, 0, 0, 0).bottomLeft()))
