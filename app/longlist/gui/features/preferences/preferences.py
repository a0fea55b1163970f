"""The Preferences dialog, which shows the sections that the features hand to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from longlist.gui.shell import Command, Commands, Feature
from longlist.gui.widgets.dialogs import Dialog, ask
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import Scroller, column, framed, row, rule, styled
from longlist.gui.widgets.preferences import Section, TextPreference
from longlist.gui.widgets.theme import Theme

Pages = Mapping[Command, Sequence[Section]]
"""Each page under the command that opens it, by which the palette finds it."""

_TITLES = {
    Command.PREFERENCES: "General",
    Command.CATALOGUES: "Catalogues",
    Command.ADDRESSES: "Online services",
    Command.MEANING_PREFERENCES: "Search by meaning",
    Command.ZOTERO_PREFERENCES: "Zotero",
    Command.BACKUP_PREFERENCES: "Backups",
}


@dataclass(eq=False)
class Preferences(Feature):
    commands: Commands
    theme: Theme
    pages: Pages

    def set_up(self) -> None:
        for command in self.pages:
            self.commands.bind(command, partial(self._open, command))

    def _open(self, page: Command) -> None:
        dialog = PreferencesDialog(self.window, self.theme, self.pages)
        dialog.titles.setCurrentRow(list(self.pages).index(page))
        dialog.open()


class PreferencesDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, pages: Pages) -> None:
        super().__init__(parent, "Preferences")
        self.titles, self._stack = styled(QListWidget(), "choices"), QStackedWidget()
        self.titles.setAccessibleName("Pages")
        for command, sections in pages.items():
            self.titles.addItem(_TITLES[command])
            page = Scroller(_TITLES[command])
            page.setWidget(
                framed(column(*(make() for make in sections), None, spacing=22, margins=18), "page")
            )
            self._stack.addWidget(page)
        self.titles.currentRowChanged.connect(self._stack.setCurrentIndex)
        buttons = self.button_box()
        self.default_button = None  # Return saves a line, and must not close the dialog
        bottom = row(label("Changes take effect at once.", "muted"), None, buttons, margins=(18, 10, 18, 10))
        top = row(column(self.titles, margins=6), self._stack, spacing=0)
        self.setLayout(column(top, rule(), bottom, spacing=0))
        theme.changed.connect(self._fit)
        self._fit()

    def reject(self) -> None:
        """What was typed is saved first. A line that is refused is not dropped without asking."""
        refused = [each for each in self.findChildren(TextPreference) if not each.save()]
        if not refused:
            super().reject()
            return
        first = refused[0]
        pages = map(self._stack.widget, range(self._stack.count()))
        self.titles.setCurrentRow([page and page.isAncestorOf(first) for page in pages].index(True))
        first.field.setFocus()
        question = f"Discard what you typed under “{first.name}”?"
        ask(self, question, first.problem.text(), {"Discard": self.accept})

    def _fit(self) -> None:
        self.titles.ensurePolished()
        self.titles.doItemsLayout()
        self.titles.setFixedWidth(self.titles.sizeHintForColumn(0) + 24)
        line = self.fontMetrics().height()
        self.fit_on_screen(line * 54, line * 36)
