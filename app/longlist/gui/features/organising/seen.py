"""Marking papers as seen or as new, and the bar above the papers in New."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from longlist.gui.features.organising.looking import Looking
from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.shell import Command, Commands, Edits, Feature, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel
from longlist.gui.widgets.layouts import framed, row
from longlist.library.organising import seeing
from longlist.model.names import counted
from longlist.model.scope import Scope, Shelf

_NEW = Scope(Shelf.NEW)


@dataclass(eq=False)
class SeenMarks(Feature):
    session: Session
    commands: Commands
    edits: Edits
    browser: Browser
    selection: PaperSelection
    looking: Looking
    bars: QBoxLayout

    def set_up(self) -> None:
        bind, has_selected = self.commands.bind, self.selection.has_selected
        bind(Command.MARK_SEEN, self._mark_seen, has_selected)
        bind(Command.MARK_NEW, self._mark_new, has_selected)
        bind(Command.MARK_ALL_SEEN, self._mark_all, self._count)
        self._text = ElidedLabel("muted")
        mark_all = button("Mark all as seen", partial(self.commands.run, Command.MARK_ALL_SEEN), "link")
        self._bar = framed(row(self._text, None, mark_all, margins=(14, 2, 8, 2)), "side")
        self.bars.addWidget(self._bar)
        for signal in (self.browser.moved, self.browser.counted, self.session.seen):
            signal.connect(self._show_bar)
        self._show_bar()

    def _count(self) -> int:
        return self.browser.overview.counts.get(_NEW, 0)

    def _show_bar(self) -> None:
        self._text.setText(f"{self._count():,} not looked at yet")
        self._bar.setVisible(self.browser.place.scope == _NEW and bool(self._count()))

    def _mark_seen(self) -> None:
        ids = self.selection.selected()
        self.edits.make(f"Marked {counted(len(ids))} as seen.", seeing.mark_seen, ids)

    def _mark_new(self) -> None:
        ids = self.selection.selected()
        self.looking.leave_new(ids)
        self.edits.make(f"Marked {counted(len(ids))} as new.", seeing.mark_new, ids)

    def _mark_all(self) -> None:
        def done(_: int) -> None:
            if self.browser.place.scope == _NEW:
                self.browser.go(_NEW)  # anew, without the papers that were kept in view

        self.edits.make(lambda count: f"Marked {counted(count)} as seen.", seeing.mark_all_seen, done=done)
