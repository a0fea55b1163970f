"""Planning the list that is shown: dates, presenters, what is required, and filling in many cells."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import partial

from longlist.gui.features.planning.dates_dialog import DatesDialog
from longlist.gui.panes import Browser, PaperSelection, ReaderPane
from longlist.gui.panes.listing import SectionRow
from longlist.gui.panes.papers.cell_keys_and_clicks import CellKeysAndClicks
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Edits, Feature
from longlist.gui.widgets.buttons import popup_menu
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.theme import Theme
from longlist.library.organising import entry_fields, planning
from longlist.library.organising.entry_fields import PRESENTER, EntryField
from longlist.model.names import counted
from longlist.model.reading_list import Priority

_PRIORITIES = {
    Command.MARK_REQUIRED: Priority.REQUIRED,
    Command.MARK_OPTIONAL: Priority.OPTIONAL,
    Command.CLEAR_PRIORITY: Priority.NONE,
}


@dataclass(eq=False)
class Plans(Feature):
    commands: Commands
    edits: Edits
    theme: Theme
    pick: Pick
    browser: Browser
    selection: PaperSelection
    table: PapersTable
    reader: ReaderPane

    def set_up(self) -> None:
        bind, form = self.commands.bind, self.reader.form
        bind(
            Command.FILL_DATES,
            self._ask_for_dates,
            lambda: self.selection.is_in_list() and self.browser.listing.sections,
        )
        bind(Command.SET_PRESENTER, self._pick_presenter, self._has_papers)
        for command, priority in _PRIORITIES.items():
            bind(command, partial(self._set_priority, priority), self._has_papers)
        bind(Command.FILL_CELLS, form.start_typing, lambda: self._has_papers() and self.selection.has_shown())
        CellKeysAndClicks(self.table)
        self.table.fill_wanted.connect(self._fill)
        form.menu_wanted.connect(self._show_menu)

    @property
    def _list_id(self) -> int:
        return self.browser.listing.place.scope.id

    def _has_papers(self) -> bool:
        return self.selection.shows_list() and self.selection.has_selected()

    def _show_menu(self) -> None:
        form, available = self.reader.form, self.commands.available()
        menu = popup_menu(form.more)
        for group in ((Command.SET_PRESENTER, *_PRIORITIES), (Command.ADD_COLUMN, Command.EDIT_COLUMN)):
            menu.addActions([self.commands[each] for each in group if each in available])
            menu.addSeparator()
        if form.is_folded or not form.isHidden():
            menu.addAction(
                f"{'Show' if form.is_folded else 'Hide'} these fields", lambda: form.fold(not form.is_folded)
            )
        menu.popup(form.more.mapToGlobal(form.more.rect().bottomLeft()))

    def _ask_for_dates(self) -> None:
        """From the selected heading, or else from the first."""
        sections, list_id, current = self.browser.listing.sections, self._list_id, self.selection.current
        ids = [section.heading for section in sections if isinstance(section.heading, int)]
        chosen = current.entry_id if isinstance(current, SectionRow) else None

        def fill(first: int, start: date, weeks: int, dialog: FormDialog) -> None:
            self.edits.submit(
                dialog,
                f"Dated {counted(len(ids) - first, 'section')}.",
                lambda library: planning.fill_dates(library, list_id, start, weeks, ids[first]),
            )

        DatesDialog(self.window, self.theme, sections, ids.index(chosen) if chosen in ids else 0, fill).open()

    def _pick_presenter(self) -> None:
        papers, list_id, entries = self.selection.selected(), self._list_id, self.browser.listing.entries
        what = "this paper" if len(papers) == 1 else counted(len(papers))

        def choose(name: str) -> None:
            message = f"{shortened(name) or 'Nobody'} presents {what}."
            self.edits.make(message, planning.set_presenter, list_id, papers, name)

        # The count helps to share the papers out evenly.
        loads = Counter(entry.presenter for entry in entries.values())
        choices = [
            Choice(name, partial(choose, name), detail=counted(loads[name]))
            for name in PRESENTER.texts(entries.values())
        ]
        if any(entries[paper].presenter for paper in papers if paper in entries):
            choices.append(Choice("Nobody", partial(choose, ""), "close"))
        self.pick(
            f"Who presents {what}?",
            choices,
            lambda name: [Choice(name, partial(choose, name), "plus", leads=True)],  # Ann is not Anna
        )

    def _set_priority(self, priority: Priority) -> None:
        papers = self.selection.selected()
        message = f"Marked {counted(len(papers))} as {priority or 'neither required nor optional'}."
        self.edits.make(message, planning.set_priority, self._list_id, papers, priority)

    def _fill(self, field: EntryField, text: str) -> None:
        papers, list_id = self.selection.selected(), self._list_id
        verb = "Filled in" if text else "Cleared"
        message = f"{verb} “{shortened(field.column.name)}” for {counted(len(papers))}."
        self.edits.make(
            message,
            lambda library: entry_fields.fill(library, list_id, papers, field, text),
            done=lambda _: self.table.papers.typed.forget_refused(list_id, papers, field),
        )
