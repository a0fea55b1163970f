"""The sections of the list that is shown: making, editing, deleting and folding them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from functools import partial

from PySide6.QtCore import QPoint

from longlist.gui.features.organising.list_entries import lost_with
from longlist.gui.features.organising.section_dialog import AddSectionsDialog, SectionDialog
from longlist.gui.panes import Browser, PaperSelection, folding
from longlist.gui.panes.listing import Row, SectionRow
from longlist.gui.panes.papers.heading_input import HeadingInput
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Edits, Feature, Session
from longlist.gui.widgets.buttons import action_button, popup_menu
from longlist.gui.widgets.dialogs import FormDialog, TextQuestion
from longlist.gui.widgets.theme import Theme
from longlist.library.organising import planning, reading_lists
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED, Heading, next_section_name

_HEADING_MENU = (
    (Command.EDIT_SECTION, Command.FILL_DATES, Command.EXPORT_SECTION),
    (Command.MOVE_UP, Command.MOVE_DOWN, Command.ADD_SECTIONS),
    (Command.FOLD_SECTION, Command.FOLD_ALL, Command.UNFOLD_ALL),
    (Command.DELETE_SECTION,),
)


@dataclass(eq=False)
class Sections(Feature):
    session: Session
    commands: Commands
    edits: Edits
    theme: Theme
    browser: Browser
    selection: PaperSelection
    table: PapersTable
    header: ListHeader

    def set_up(self) -> None:
        bind = self.commands.bind
        add = bind(Command.ADD_SECTIONS, self._ask_for_sections, self.selection.is_in_list)
        bind(Command.NEW_SECTION, self._start_section, self.selection.is_in_list)
        bind(Command.EDIT_SECTION, lambda: self._edit(self._section()), self._is_on_section)
        bind(Command.DELETE_SECTION, self._delete, self._is_on_section)
        bind(Command.FOLD_SECTION, self._toggle, self._current_heading)
        bind(Command.FOLD_ALL, partial(self._fold_all, True), partial(self._to_fold_at_once, True))
        bind(Command.UNFOLD_ALL, partial(self._fold_all, False), partial(self._to_fold_at_once, False))
        self.header.add_button(action_button(add, "Add section"), 2)
        self._fold_button = action_button(self.commands[Command.FOLD_ALL])
        self.header.tools.addWidget(self._fold_button)
        headings = HeadingInput(self.table)
        headings.fold_wanted.connect(lambda row, is_folded: self._fold([row.heading], is_folded))
        headings.edit_wanted.connect(self._edit)
        headings.date_wanted.connect(lambda row: self._edit(row).day.setFocus())
        headings.menu_wanted.connect(self._show_menu)
        self.browser.arrived.connect(self._notice_arrival)
        self._notice_arrival(None)

    @property
    def _list_id(self) -> int:
        return self.browser.listing.place.scope.id

    def _is_on_section(self) -> bool:
        row = self.selection.current
        return self.selection.is_in_list() and isinstance(row, SectionRow) and row.entry_id is not None

    def _section(self) -> SectionRow:
        assert isinstance(self.selection.current, SectionRow)
        return self.selection.current

    def _current_heading(self) -> SectionRow | None:
        """The selected heading, or that over the selected paper."""
        listing = self.browser.listing
        group = listing.group_of(self.selection.current) if self.selection.is_in_list() else None
        return next((row for row in listing.headings if group and row.heading == group.heading), None)

    def _to_fold_at_once(self, is_folded: bool) -> list[Heading]:
        """The unplaced papers stay open, so that they can be dragged onto the folded sections above them."""
        rows = self.browser.listing.headings if self.selection.is_in_list() else ()
        others = [row.heading for row in rows if row.is_folded != is_folded]
        return [heading for heading in others if not (is_folded and heading is UNPLACED)]

    def _show_menu(self, row: SectionRow, point: QPoint) -> None:
        self.table.go_to(self.table.rows.index(row))
        self.commands.refresh()
        menu, sections = popup_menu(self.table), self.browser.listing.sections
        offered = {command for command in self.commands if self.commands[command].isEnabled()}
        # These stay enabled at the ends, where their keys would otherwise move the selection instead.
        for command, end in ((Command.MOVE_UP, sections[0]), (Command.MOVE_DOWN, sections[-1])):
            if row.heading in (UNPLACED, end.heading):
                offered.discard(command)
        for group in _HEADING_MENU:
            menu.addSeparator()
            menu.addActions([self.commands[each] for each in group if each in offered])
        menu.popup(point)

    def _ask_for_sections(self) -> None:
        listing, list_id = self.browser.listing, self._list_id

        def add(names: list[str], start: date | None, weeks: int, dialog: FormDialog) -> None:
            what = f"the section “{names[0]}”" if len(names) == 1 else counted(len(names), "section")
            self.edits.submit(
                dialog,
                f"Added {what}. Drag papers onto a heading, or select them and click “Move to section”.",
                lambda library: planning.add_sections(library, list_id, names, start, weeks),
                lambda added: self.browser.refresh(SectionRow(added[0])),
            )

        advice = "New sections are empty, and come after the others."
        if not listing.sections:
            advice = f"New sections are empty. Papers wait under “{UNPLACED.value}” until you move them."
        dialog = AddSectionsDialog(self.window, self.theme, self._next_name(), advice, add)
        if listing.sections and listing.sections[-1].date:
            dialog.go_on_from([section.date for section in listing.sections if section.date])
        dialog.open()

    def _start_section(self) -> None:
        listing, list_id, current = self.browser.listing, self._list_id, self.selection.current
        if not (isinstance(current, int) and listing.place.is_arranged):
            self._ask_for_sections()
            return
        before, prompt = (
            listing.entries[current].id,
            "The name of a section that starts at the selected paper",
        )
        self.edits.ask_text(
            TextQuestion("Start a section", prompt, "Start section", self._next_name()),
            lambda name: f"Added the section “{name}”.",
            lambda library, name: reading_lists.add_section(library, list_id, name, before),
            done=lambda entry_id: self.browser.refresh(SectionRow(entry_id)),
        )

    def _next_name(self) -> str:
        return next_section_name([section.name for section in self.browser.listing.sections])

    def _edit(self, section: SectionRow) -> SectionDialog:
        list_id, entry = self._list_id, section.entry_id
        assert entry is not None

        def save(name: str, day: date | None, description: str, dialog: FormDialog) -> None:
            self.edits.submit(
                dialog,
                "Saved the section.",
                lambda library: planning.edit_section(library, list_id, entry, name, day, description),
            )

        dialog = SectionDialog(self.window, self.theme, section, save)
        dialog.open()
        return dialog

    def _delete(self) -> None:
        section = self._section()
        assert section.entry_id is not None
        message = f"Deleted the section “{section.name}”.{lost_with([section])}"
        if section.size:
            where = f", under “{UNPLACED.value}”" if len(self.browser.listing.sections) > 1 else ""
            message += f" Its papers are still in the list{where}."
        self.edits.make(message, reading_lists.remove, self._list_id, (), [section.entry_id])

    def _toggle(self) -> None:
        if row := self._current_heading():
            self._fold([row.heading], not row.is_folded)

    def _fold_all(self, is_folded: bool) -> None:
        self._fold(self._to_fold_at_once(is_folded), is_folded)

    def _fold(self, headings: Collection[Heading], is_folded: bool, wanted: Row | None = None) -> None:
        """A selected paper that is folded away hands the selection to its heading."""
        if is_folded and (row := self._current_heading()) and row.heading in headings:
            self.table.go_to(self.table.rows.index(row))
        folding.fold(self.session.library, self._list_id, headings, is_folded)
        self.browser.refresh(wanted)

    def _notice_arrival(self, wanted: Row | None) -> None:
        listing = self.browser.listing
        is_hidden = isinstance(wanted, int) and listing.headings and wanted not in listing.rows
        if is_hidden and (group := listing.group_of(wanted)) and group.heading is not None:
            self._fold([group.heading], False, wanted)
        is_all_folded = all(row.is_folded for row in listing.headings if row.entry_id is not None)
        shown = self.commands[Command.UNFOLD_ALL if is_all_folded else Command.FOLD_ALL]
        self._fold_button.removeAction(self._fold_button.defaultAction())
        self._fold_button.setDefaultAction(shown)
        self._fold_button.setAccessibleName(shown.text())
        self._fold_button.setVisible(bool(listing.headings))
