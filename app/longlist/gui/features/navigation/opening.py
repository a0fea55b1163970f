"""Opening a paper by double click or Enter."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidgetAction

from longlist.gui.panes import Browser
from longlist.gui.panes.papers.badges import has_pdf
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Feature, StatusLine
from longlist.gui.widgets.buttons import open_link, popup_menu
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import framed, row
from longlist.text.links import link_of

_NO_LINK = "This paper has no link to open."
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
        if number < 0 or not (shown := self.table.papers.row(number)):
            return
        if has_pdf(shown.paper):
            self.table.go_to(number)
            self.commands.run(Command.OPEN_PDF)
        elif link := link_of(shown.paper.citation):
            open_link(link)
            self.status.say(f"Opening {link} in your browser.")
        else:
            self._offer_steps(number, is_unidentified=shown.paper.title_is_guess)

    def _offer_steps(self, number: int, *, is_unidentified: bool) -> None:
        """Nothing opens, so say why, where the user is looking, with the ways to get a link."""
        self.table.go_to(number)  # the steps are for this paper alone
        self.commands.run()  # none, but the reader catches up and the steps know whether they apply
        menu = popup_menu(self.table)
        reason = QWidgetAction(menu)  # the text of a disabled action would be too faint
        reason.setText(_NO_LINK)
        reason.setDefaultWidget(framed(row(label(_NO_LINK), margins=(12, 5, 12, 5))))
        menu.addAction(reason)
        menu.addSeparator()
        steps = (Command.IDENTIFY, *_WITHOUT_LINK) if is_unidentified else _WITHOUT_LINK
        menu.addActions([self.commands[step] for step in steps if self.commands[step].isEnabled()])
        area = self.table.row_area(number)
        menu.popup(self.table.viewport().mapToGlobal(area.adjusted(area.width() // 8, 0, 0, 0).bottomLeft()))
