"""Arranging the list that is shown: its order and its sections."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QBoxLayout

from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.shell import Command, Commands, Edits, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps, action_button
from longlist.gui.widgets.dialogs import TextQuestion
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.organising import reading_lists
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED
from longlist.model.scope import Order


@dataclass(eq=False)
class ListEntries(Feature):
    session: Session
    commands: Commands
    edits: Edits
    status: StatusLine
    pick: Pick
    browser: Browser
    selection: PaperSelection
    list_toolbar: QBoxLayout

    def set_up(self) -> None:
        bind = self.commands.bind
        new_section = bind(Command.NEW_SECTION, self._ask_for_section, self.selection.is_in_list)
        bind(Command.RENAME_SECTION, self._rename_section, self._is_on_section)
        bind(Command.MOVE_UP, partial(self._nudge, up=True), self._has_rows)
        bind(Command.MOVE_DOWN, partial(self._nudge, up=False), self._has_rows)
        bind(Command.MOVE_TO_SECTION, self._pick_section, self.has_papers)
        bind(Command.REMOVE_FROM_LIST, self._remove, self._has_rows)
        self.list_toolbar.addWidget(action_button(new_section))

    def has_papers(self) -> bool:
        return self.selection.is_in_list() and self.selection.has_selected()

    def drop(self, rows: list[Row], before: Row | None) -> None:
        """A heading takes its papers along, and lands only between sections."""
        listing, dragged = self.browser.listing, set(rows)
        moving: list[Row] = []
        heading = None
        for row in listing.rows:
            if isinstance(row, SectionRow):
                heading = row
            if row in dragged or heading in dragged:
                moving.append(row)
        if moving and isinstance(moving[0], SectionRow) and before is not None:
            following = listing.rows[listing.rows.index(before) :]
            before = next((row for row in following if isinstance(row, SectionRow)), None)
        entries = [listing.entry_id(row) for row in moving]
        target = None if before is None else listing.entry_id(before)
        if moving and isinstance(moving[0], SectionRow):
            self.edits.make("Moved.", reading_lists.move_sections, self._list_id, entries, target or UNPLACED)
            return
        self.edits.make("Moved.", reading_lists.move, self._list_id, entries, target)

    @property
    def _list_id(self) -> int:
        return self.browser.listing.place.scope.id

    def _has_rows(self) -> bool:
        return self.selection.is_in_list() and self.selection.current is not None

    def _is_on_section(self) -> bool:
        return self.selection.is_in_list() and isinstance(self.selection.current, SectionRow)

    def _nudge(self, *, up: bool) -> None:
        listing, list_id = self.browser.listing, self._list_id
        if listing.place.is_arranged:
            entries = [listing.entry_id(row) for row in self.selection.rows()]
            self.session.edit(lambda library: reading_lists.nudge(library, list_id, entries, up=up))
        else:
            steps: Steps = {"Show the list’s own order": self._show_own_order}
            self.status.say("Entries move only while the whole list is shown in its own order.", steps)

    def _show_own_order(self) -> None:
        self.browser.sort(Order.NATURAL)
        self.browser.go(self.browser.place.scope, row=self.selection.current)

    def _ask_for_section(self) -> None:
        listing, list_id, current = self.browser.listing, self._list_id, self.selection.current
        before = listing.entry_id(current) if isinstance(current, int) and listing.place.is_arranged else None
        start = "the selected paper" if before else "the end of the list"
        self.edits.ask_text(
            TextQuestion("New section", f"The name of a section that starts at {start}", "Add"),
            lambda name: f"Added the section “{name}”.",
            lambda library, name: reading_lists.add_section(library, list_id, name, before),
            done=lambda entry_id: self.browser.refresh(SectionRow(entry_id)),
        )

    def _rename_section(self) -> None:
        section = self.selection.current
        assert isinstance(section, SectionRow)
        question = TextQuestion("Rename section", "The section’s name", "Rename", section.name)
        self.edits.ask_text(question, "Renamed the section.", reading_lists.rename_section, section.entry_id)

    def _pick_section(self) -> None:
        list_id, ids = self._list_id, self.selection.selected()

        def move(name: str, section: int | str) -> None:
            following = self._next_paper_except(set(ids))

            def stay(_: object) -> None:
                """The selection stays where the user works, and does not follow the papers."""
                self.browser.refresh(following)

            message = f"Moved {counted(len(ids))} to “{name}”."
            self.edits.make(message, reading_lists.move_to_section, list_id, ids, section, done=stay)

        sections = reading_lists.sections(self.session.library, list_id)
        self.pick(
            f"Move {counted(len(ids))} to a section",
            [Choice(each.text, partial(move, each.text, each.id), "section") for each in sections],
            lambda name: [Choice(name, partial(move, name, name), "plus", detail="New section")],
        )

    def _next_paper_except(self, papers: set[int]) -> int | None:
        rows, current = self.browser.listing.rows, self.selection.current
        rest = () if current is None else rows[rows.index(current) :]
        return next((paper for paper in papers_among(rest) if paper not in papers), None)

    def _remove(self) -> None:
        ids = self.selection.selected()
        sections = [row.entry_id for row in self.selection.rows() if isinstance(row, SectionRow)]
        what = counted(len(ids)) if ids else counted(len(sections), "section heading")
        message = f"Removed {what} from “{self.browser.name}”."
        self.edits.make(message, reading_lists.remove, self._list_id, ids, sections)
