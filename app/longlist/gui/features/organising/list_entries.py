"""Arranging the list that is shown: its order, and which section each paper is in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QToolButton

from longlist.gui.panes import Browser, PaperSelection, folding
from longlist.gui.panes.dragging import sections_meant
from longlist.gui.panes.listing import Row, SectionRow, papers_among
from longlist.gui.panes.papers.dropping import Landing
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Edits, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps, action_button, button_menu
from longlist.gui.widgets.dialogs import TextQuestion
from longlist.gui.widgets.labels import literal, shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.organising import reading_lists
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED, Heading, next_section_name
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
    table: PapersTable
    header: ListHeader

    def set_up(self) -> None:
        bind = self.commands.bind
        bind(Command.MOVE_UP, partial(self._nudge, up=True), self._has_rows)
        bind(Command.MOVE_DOWN, partial(self._nudge, up=False), self._has_rows)
        # It applies to “Not placed yet” too, so that Del on that heading does not go on to the trash.
        bind(Command.REMOVE_FROM_LIST, self._remove, self._has_rows)
        move = bind(Command.MOVE_TO_SECTION, self._pick_section, self.has_papers)
        # Its key opens a picker. In a menu, and as a button, it opens this.
        self._sections_menu = button_menu(self.window)
        self._sections_menu.aboutToShow.connect(self._fill_sections_menu)
        move.setMenu(self._sections_menu)
        button = action_button(move, "Move to section")
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.header.add_button(button, 3)
        self._has_placed_papers = False
        self.browser.arrived.connect(self._keep_unplaced_in_view)

    def has_papers(self) -> bool:
        return self.selection.is_in_list() and self.selection.has_selected()

    def drop(self, rows: list[Row], landing: Landing | None) -> None:
        if landing is None:
            self._explain_order()
            return
        listing = self.browser.listing
        papers = [paper for paper in papers_among(rows) if paper in listing.entries]
        target = listing.rows[landing.number] if landing.number < len(listing.rows) else None
        if sections := sections_meant(listing, rows):
            heading = target.heading if isinstance(target, SectionRow) else UNPLACED
            message = f"Moved {counted(len(sections), 'section')}."
            self.edits.make(message, reading_lists.move_sections, self._list_id, sections, heading)
            return
        # Between two rows, papers join the section of the upper one.
        group = listing.group_of(target if landing.is_into else listing.rows[max(landing.number - 1, 0)])
        assert group
        if landing.is_into and group.heading is not None:
            self._move_to(papers, group.name, group.heading)
            return
        is_from_pile = all(listing.entries[paper].is_unplaced for paper in papers)
        is_placing = is_from_pile and group.heading is not UNPLACED
        if is_placing:
            self._step_off(papers)
        end = None if group.heading is UNPLACED else UNPLACED
        before = end if target is None else listing.id_of(target)
        entries, message = [listing.entries[paper].id for paper in papers], _moved(papers, group.name)
        self.edits.make(
            message,
            reading_lists.move,
            self._list_id,
            entries,
            before,
            done=self._notice_move if is_placing else None,
        )

    @property
    def _list_id(self) -> int:
        return self.browser.listing.place.scope.id

    def _has_rows(self) -> bool:
        return self.selection.is_in_list() and self.selection.current is not None

    def _nudge(self, *, up: bool) -> None:
        listing, list_id, rows = self.browser.listing, self._list_id, self.selection.rows()
        if not listing.place.is_arranged:
            self._explain_order()
            return
        sections = sections_meant(listing, rows)
        entries = sections or [listing.entries[paper].id for paper in papers_among(rows)]
        # A paper that steps into a folded section has to stay in sight.
        groups = listing.groups[::-1] if up else listing.groups
        entered = [
            beyond.heading
            for group, beyond in pairwise(groups)
            if group.entries and group.entries[0 if up else -1].id in entries and beyond.heading is not None
        ]
        folding.fold(self.session.library, list_id, entered, False)
        self.session.edit(lambda library: reading_lists.nudge(library, list_id, entries, up=up))

    def _explain_order(self) -> None:
        steps: Steps = {"Show the list’s own order": self._show_own_order}
        self.status.say("Papers can be reordered only while the whole list is shown in its own order.", steps)

    def _show_own_order(self) -> None:
        self.browser.sort(Order.NATURAL)
        self.browser.go(self.browser.place.scope, row=self.selection.current)

    def _destinations(self) -> list[tuple[Heading, str, int]]:
        """Each heading with its name and size."""
        listing = self.browser.listing
        found = [(each.heading, each.name, len(each.entries)) for each in listing.groups if each.heading]
        if listing.sections and found[-1][0] is not UNPLACED:
            found.append((UNPLACED, UNPLACED.value, 0))
        return found

    def _fill_sections_menu(self) -> None:
        menu, ids = self._sections_menu, self.selection.selected()
        menu.clear()
        for heading, name, size in self._destinations():
            if heading is UNPLACED:
                menu.addSeparator()
            text = f"{literal(shortened(name, 50))}\t{counted(size)}"
            menu.addAction(text, partial(self._move_to, ids, name, heading))
        menu.addAction("New section…", partial(self._ask_for_section, ids))

    def _pick_section(self) -> None:
        ids = self.selection.selected()
        choices = [
            Choice(name, partial(self._move_to, ids, name, heading), "section", detail=counted(size))
            for heading, name, size in self._destinations()
        ]
        self.pick(
            f"Move {counted(len(ids))} to a section",
            choices,
            lambda name: [
                Choice(name, partial(self._move_to, ids, name, name), "plus", detail="New section")
            ],
        )

    def _ask_for_section(self, ids: Sequence[int]) -> None:
        name = next_section_name([section.name for section in self.browser.listing.sections])
        prompt, following = f"The name of a new section for {counted(len(ids))}", self._paper_after(ids)
        self.edits.ask_text(
            TextQuestion("New section", prompt, "Move", name),
            partial(_moved, ids),
            reading_lists.move_to_section,
            self._list_id,
            ids,
            done=lambda _: self.browser.refresh(following),
        )

    def _move_to(self, ids: Sequence[int], name: str, section: Heading | str) -> None:
        self._step_off(ids)
        move = reading_lists.move_to_section
        self.edits.make(_moved(ids, name), move, self._list_id, ids, section, done=self._notice_move)

    def _notice_move(self, _: object) -> None:
        self._has_placed_papers = True

    def _keep_unplaced_in_view(self) -> None:
        """Sections grow above the unplaced papers, and would push all but one of them out of view."""
        has_placed, self._has_placed_papers = self._has_placed_papers, False
        row, table = self.selection.current, self.table
        entry = self.browser.listing.entries.get(row) if isinstance(row, int) else None
        if has_placed and entry and entry.is_unplaced:
            too_low = table.row_area(table.currentIndex().row()).top() - table.viewport().height() * 3 // 5
            table.verticalScrollBar().setValue(table.verticalScrollBar().value() + max(too_low, 0))

    def _step_off(self, ids: Sequence[int]) -> None:
        """The selection, and with it the view, stays where the user works and does not follow the papers."""
        if following := self._paper_after(ids):
            self.table.go_to(self.table.rows.index(following))

    def _paper_after(self, ids: Sequence[int]) -> int | None:
        """After the last of the unplaced papers comes the one before it."""
        listing, moving = self.browser.listing, set(ids)
        shown = papers_among(listing.rows)
        start = next((number for number, paper in enumerate(shown) if paper in moving), len(shown))
        waiting = [paper for paper in reversed(shown[:start]) if listing.entries[paper].is_unplaced]
        return next((paper for paper in shown[start:] + waiting if paper not in moving), None)

    def _remove(self) -> None:
        ids = self.selection.selected()
        headings = [row for row in self.selection.rows() if isinstance(row, SectionRow)]
        # Removing the papers on show must not take their section from papers that are folded away.
        sections = [
            row.entry_id for row in headings if row.entry_id and not (ids and row.is_folded and row.size)
        ]
        parts = [counted(len(ids))] if ids else []
        if sections:
            parts.append(counted(len(sections), "section heading"))
        if not parts:
            self.status.say(f"“{UNPLACED.value}” disappears once each of its papers has a section.")
        elif not ids and len(headings) == 1:
            self.commands.run(Command.DELETE_SECTION)
        else:
            message = f"Removed {' and '.join(parts)} from “{self.browser.name}”."
            message += lost_with([row for row in headings if row.entry_id in sections])
            self.edits.make(message, reading_lists.remove, self._list_id, ids, sections)


def lost_with(sections: Sequence[SectionRow]) -> str:
    """A sentence to add to the message about deleting them, if they hold more than their names."""
    held = {
        "date": sum(bool(row.day) for row in sections),
        "description": sum(bool(row.description) for row in sections),
    }
    lost = " and ".join(name if count == 1 else f"{name}s" for name, count in held.items() if count)
    return f" Undo brings back the {lost} too." if lost else ""


def _moved(papers: Sequence[int], section: str) -> str:
    return f"Moved {counted(len(papers))} to “{section}”." if section else f"Moved {counted(len(papers))}."
