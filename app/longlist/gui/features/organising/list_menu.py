"""The reader's "Add to list" menu, and the button beside it that adds to the same place again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from longlist.gui.features.organising.lists import Lists, Target
from longlist.gui.panes import Browser, PaperSelection, ReaderPane
from longlist.gui.shell import Command, Commands, Edits, Feature, LatestQuery, Session
from longlist.gui.widgets.buttons import popup_menu
from longlist.gui.widgets.labels import joined, literal, shortened, tooltip
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.library.searching import summaries
from longlist.model.errors import LonglistError
from longlist.model.names import counted
from longlist.model.progress import Progress
from longlist.model.reading_list import Entry, ReadingList, in_tree_order
from longlist.model.scope import Scope, Shelf
from longlist.model.summary import Summary

_LONG = 16  # rows; a longer menu may scroll, so its commands and the lists in use come first
_INDENT = "     "

_Lists = dict[ReadingList, list[Entry]]  # each with its sections


@dataclass(eq=False)
class ListMenu(Feature):
    session: Session
    commands: Commands
    edits: Edits
    theme: Theme
    browser: Browser
    reader: ReaderPane
    selection: PaperSelection
    lists: Lists

    def set_up(self) -> None:
        self._reading = LatestQuery(self.session)
        self._last_name = ""
        self.reader.bar.add.clicked.connect(self._open)
        self.reader.bar.again.clicked.connect(lambda: self.commands.run(Command.ADD_TO_SAME_LIST))
        self.reader.list_removed.connect(lambda list_id: self._remove(list_id, self.selection.selected()))
        self.reader.summed_up.connect(self._show_again)
        self.lists.remembered.connect(self._name_last)
        self.browser.counted.connect(self._name_last)

    def _name_last(self) -> None:
        """It may have been renamed or deleted since it was added to."""
        last = self.lists.last
        name = self._name_of(last.list_id) if last else ""
        if last and name and last.section:
            try:
                sections = reading_lists.sections(self.session.library, last.list_id)
            except LonglistError:
                sections = []  # the window reports a library that cannot be read
            name = next((f"{name} › {each.text}" for each in sections if each.id == last.section), "")
        self._last_name, again = name, Command.ADD_TO_SAME_LIST
        self.commands[again].setText(f"Add to “{literal(shortened(name))}”" if name else again.item.text)
        self._show_again()

    def _show_again(self) -> None:
        again, last, summary = self.reader.bar.again, self.lists.last, self.reader.summary
        again.setVisible(bool(self._last_name))
        if last and self._last_name:
            is_there = summary.count_in(last.list_id, last.section) == summary.papers
            is_in_list = summary.count_in(last.list_id) == summary.papers
            verb, icon = ("Move to", "move") if is_in_list else ("Add to", "plus")
            said = f"{'Already in' if is_there else verb} “{self._last_name}”"
            again.set_name(self._last_name)
            again.setEnabled(not is_there)
            again.setAccessibleName(said)
            again.setToolTip(tooltip(said if is_there else f"{said} (A)"))
            self.theme.decorate(again, *(("check", "green") if is_there else (icon, "accent")))

    def _open(self) -> None:
        ids = self.selection.selected()

        def read(library: Library, _: Progress) -> tuple[_Lists, Summary]:
            with library.store.read():
                everything = reading_lists.everything(library)
                lists = {each: reading_lists.sections(library, each.id) for each in everything}
                return lists, summaries.load(library, ids)

        self._reading.run(read, lambda found: self._show_menu(ids, *found))

    def _show_menu(self, ids: list[int], lists: _Lists, summary: Summary) -> None:
        opener = self.reader.bar.add
        if not (ids and opener.isVisible() and ids == self.selection.selected()):
            return
        menu = popup_menu(self.window)
        menu.setAccessibleName("Lists")
        menu.setToolTipsVisible(True)
        is_long = len(lists) + sum(map(len, lists.values())) > _LONG
        rows = list(in_tree_order(list(lists)))
        if is_long:
            menu.addAction("Find a list…\tL", partial(self.commands.run, Command.ADD_TO_LIST))
            self._offer_new(menu, ids)
            menu.addSeparator()
            first = {each.list_id for each in (*summary.placements, self.lists.last) if each}
            others = [each for each in lists if each.id not in first]
            rows = [(each, 0, each.name) for each in lists if each.id in first] + list(in_tree_order(others))
        for each, depth, name in rows:
            if not depth and lists[each]:
                menu.addSeparator()
            self._offer(menu, Target(each.id), _INDENT * depth + shortened(name, 50), ids, summary)
            for section in lists[each]:
                target = Target(each.id, section.id)
                text = f"{_INDENT * (depth + 1)}› {shortened(section.text, 50)}"
                self._offer(menu, target, text, ids, summary)
            if not depth and lists[each]:
                menu.addSeparator()
        if not is_long:
            menu.addSeparator()
            self._offer_new(menu, ids)
        menu.popup(opener.mapToGlobal(QPoint(opener.width() - menu.sizeHint().width(), opener.height() + 2)))

    def _offer_new(self, menu: QMenu, ids: list[int]) -> None:
        menu.addAction(self.theme.icon("plus"), "New list…", partial(self.lists.ask_for_new, ids))

    def _offer(self, menu: QMenu, target: Target, text: str, ids: list[int], summary: Summary) -> None:
        """Choosing a ticked place takes the papers out of its list. Any other gets them all."""
        count = summary.count_in(target.list_id, target.section)
        is_ticked, is_mixed = count == len(ids), 0 < count < len(ids)
        run = (
            partial(self._remove, target.list_id, ids) if is_ticked else partial(self.lists.add, target, ids)
        )
        icon = "box-ticked" if is_ticked else "box-mixed" if is_mixed else "box"
        share = f"{count:,} of {len(ids):,}" if is_mixed else ""
        action = menu.addAction(
            self.theme.icon(icon, "accent" if count else "muted"), joined("\t", literal(text), share), run
        )
        action.setCheckable(True)
        action.setChecked(is_ticked)
        if is_ticked:
            action.setToolTip(tooltip(f"Remove from “{self._name_of(target.list_id)}”"))

    def _remove(self, list_id: int, ids: Sequence[int]) -> None:
        name = self._name_of(list_id)

        def remove(library: Library) -> str:
            chosen = set(ids)
            held = [entry for entry in reading_lists.entries(library, list_id) if entry.paper in chosen]
            reading_lists.remove(library, list_id, ids)
            remarks = sum(bool(entry.text.strip()) for entry in held)
            with_remarks = f" and {counted(remarks, 'remark')}" if remarks else ""
            return f"Removed {counted(len(held) or len(ids))}{with_remarks} from “{name}”."

        self.edits.make(lambda said: said, remove)

    def _name_of(self, list_id: int) -> str:
        return self.browser.name_of(Scope(Shelf.LIST, list_id))
