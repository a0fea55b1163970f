"""The bar above a list in which a merge has left two texts side by side, and settling those."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QBoxLayout
from shiboken6 import isValid

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Edits, Feature, LatestQuery, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import framed, row
from longlist.library import Library
from longlist.model.change import Change, Changed
from longlist.model.errors import LonglistError
from longlist.model.names import counted

if TYPE_CHECKING:
    from longlist.library.sharing.conflicts import Conflict

# A merge that only changes what is remembered of the list counts as a change of provenance.
_CAUSES = Changed.LISTS | Changed.LIST_ENTRIES | Changed.LIST_COLUMNS | Changed.MARKS | Changed.PROVENANCE


@dataclass(eq=False)
class Conflicts(Feature):
    session: Session
    commands: Commands
    edits: Edits
    browser: Browser
    bars: QBoxLayout

    def set_up(self) -> None:
        self._list_id: int | None = None
        self._found: list[Conflict] = []
        self._query = LatestQuery(self.session)
        self.message = ElidedLabel()
        layout = row(self.message, button("Settle…", self._open, "small-link"), margins=(12, 5, 8, 5))
        layout.setStretchFactor(self.message, 1)
        self._bar = framed(layout, "warning")
        self.bars.addWidget(self._bar)
        self._bar.hide()
        self.commands.bind(Command.SETTLE_CONFLICTS, self._open, lambda: self._found)
        self.browser.moved.connect(self._follow)
        self.session.changed.connect(self._notice)
        self._follow()

    def _follow(self) -> None:
        if (list_id := self.browser.place.list_id) != self._list_id:
            self._list_id = list_id
            self._query.cancel()
            self._show([])
            self._notice(Change())

    def _notice(self, change: Change) -> None:
        if (list_id := self._list_id) and change.touches(_CAUSES):
            self._query.run(lambda library, _: _unsettled(library, list_id), self._show)

    def _show(self, found: list["Conflict"]) -> None:
        if found != self._found:
            self._found = found
            self.message.setText(f"{counted(len(found), 'conflict')}: both texts are shown until you choose.")
            self._bar.setVisible(bool(found))
            self.commands.refresh()

    def _open(self) -> None:
        from longlist.gui.features.sharing.conflicts_dialog import ConflictsDialog
        from longlist.library.sharing import conflicts

        def keep(conflict: "Conflict", text: str) -> None:
            def done(_: None) -> None:
                if isValid(dialog):
                    dialog.show_kept(conflict, text)

            def fail(error: LonglistError) -> None:
                (partial(dialog.refuse, conflict) if isValid(dialog) else self.session.report)(error)

            how = list_id, conflict, text
            self.edits.make("Settled a conflict.", conflicts.settle, *how, done=done, failed=fail)

        list_id = self._list_id or 0
        dialog = ConflictsDialog(self.window, self._found, keep)
        dialog.paper_chosen.connect(self.browser.go_to_paper)
        dialog.open()


def _unsettled(library: Library, list_id: int) -> list["Conflict"]:
    from longlist.library.sharing import conflicts

    return conflicts.unsettled(library, list_id)
