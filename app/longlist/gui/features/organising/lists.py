"""Making lists, and putting papers into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton

from longlist.gui.features.organising.list_dialog import DescriptionDialog, NewListDialog
from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.shell import Command, Commands, Edits, Feature, Session, StatusLine
from longlist.gui.shell.session import MOST_READ_AT_ONCE
from longlist.gui.widgets.buttons import Steps, button_menu, tool_button
from longlist.gui.widgets.dialogs import FormDialog, TextQuestion
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.organising import reading_lists
from longlist.library.searching import summaries
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED, Heading, ReadingList, in_tree_order
from longlist.model.scope import Scope, Shelf


@dataclass(frozen=True, slots=True)
class Target:
    """A list, or a section of one, that papers are added to."""

    list_id: int
    section: Heading | None = None


@dataclass(eq=False)
class Lists(Feature):
    session: Session
    commands: Commands
    edits: Edits
    pick: Pick
    browser: Browser
    selection: PaperSelection
    status: StatusLine
    theme: Theme
    header: ListHeader

    remembered = Signal()  # `last` has changed

    def set_up(self) -> None:
        self.last: Target | None = None
        bind = self.commands.bind
        bind(Command.ADD_TO_LIST, self._pick_list, self.selection.has_selected)
        bind(Command.ADD_TO_SAME_LIST, self._add_again, self.selection.has_selected)
        bind(Command.NEW_LIST, self.ask_for_new)
        bind(Command.DESCRIBE_LIST, self._describe, self.selection.is_in_list)
        bind(Command.RENAME_LIST, self._rename, lambda: self.browser.reading_list)
        bind(Command.DUPLICATE_LIST, self._duplicate, lambda: self.browser.reading_list)
        bind(Command.DELETE_LIST, self._delete, lambda: self.browser.reading_list)
        bind(Command.BROWSE_FOR_LIST, self._browse, lambda: self.browser.reading_list)
        edit = tool_button("Rename or describe this list")
        self.header.name_tools.addWidget(
            self._with_menu(edit, "edit", Command.RENAME_LIST, Command.DESCRIBE_LIST)
        )
        ways = Command.BROWSE_FOR_LIST, Command.TRIAGE, Command.MORE_LIKE_LIST
        add = tool_button("Add papers", text=True)
        add.setToolTip("Add papers to this list")
        self.header.add_button(self._with_menu(add, "plus", *ways), 1)

    def ask_for_new(self, ids: Sequence[int] = ()) -> None:
        """Without papers, the selected ones are offered. The list opens unless that would end a search."""
        offered = self.selection.selected() if not ids and self.selection.has_selected() else []
        place = self.browser.place

        def create(name: str, takes_offered: bool, dialog: FormDialog) -> None:
            papers = offered if takes_offered else ids

            def done(list_id: int) -> None:
                self._remember(Target(list_id))
                if not (papers or place.query.strip() or place.narrowing):
                    self._open(list_id)

            message = f"Made the list “{name}”{f' with {counted(len(papers))}' if papers else ''}."
            self.edits.submit(
                dialog, message, lambda library: reading_lists.create(library, name, papers), done
            )

        NewListDialog(self.window, len(offered), create).open()

    def _with_menu(self, made: QToolButton, icon: str, *commands: Command) -> QToolButton:
        menu = button_menu(made)
        menu.addActions([self.commands[command] for command in commands])
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return self.theme.decorate(made, icon)

    def _browse(self) -> None:
        shown = self._shown()
        self._remember(Target(shown.id))
        self.browser.open(Scope())
        self.commands.run(Command.SEARCH)
        name = shortened(shown.name)
        advice = f"Click “Add to list” above a paper, or drag papers onto “{name}” in the sidebar."
        steps: Steps = {"Back to the list": partial(self._open, shown.id)}
        self.status.say(advice, steps)

    def drop(self, scope: Scope, ids: list[int]) -> None:
        if scope.shelf is Shelf.LIST:
            self.add(Target(scope.id), ids)

    def _pick_list(self) -> None:
        ids, library, choices = self.selection.selected(), self.session.library, []
        usage = reading_lists.usage(library, ids) if len(ids) <= MOST_READ_AT_ONCE else {}
        last = self.last.list_id if self.last else None
        for each in sorted(reading_lists.everything(library), key=lambda each: each.id != last):
            icon, detail = ("check", "Already in it") if usage.get(each.id) == len(ids) else ("list", "")
            add = partial(self.add, Target(each.id), ids)
            choices.append(Choice(each.name, add, icon, detail=detail))
            for section in reading_lists.sections(library, each.id):
                add = partial(self.add, Target(each.id, section.id), ids)
                choices.append(Choice(f"{each.name} › {section.text}", add, "section"))
        self.pick(f"Add {counted(len(ids))} to a list", choices, partial(self._new_places, ids))

    def _new_places(self, ids: Sequence[int], name: str) -> list[Choice]:
        choices = [Choice(name, partial(self._create, name, ids), "plus", detail="New list")]
        if self.last and (list_name := self.browser.name_of(Scope(Shelf.LIST, self.last.list_id))):
            whole_name = f"{list_name} › {name}"
            create = partial(self._create_section, self.last.list_id, name, whole_name, ids)
            choices.append(Choice(whole_name, create, "plus", detail="New section"))
        return choices

    def _create_section(self, list_id: int, name: str, whole_name: str, ids: Sequence[int]) -> None:
        self.edits.make(
            f"Added {counted(len(ids))} to “{whole_name}”.",
            lambda library: reading_lists.move_to_section(library, list_id, ids, name),
            done=lambda section: self._remember(Target(list_id, section)),
        )

    def _add_again(self) -> None:
        if self.last and self.browser.name_of(Scope(Shelf.LIST, self.last.list_id)):
            self.add(self.last, self.selection.selected())
        else:
            self._pick_list()

    def add(self, target: Target, ids: Sequence[int]) -> None:
        def add(library: Library) -> tuple[Target, str]:
            list_id, name = target.list_id, reading_lists.load(library, target.list_id).name
            sections = {each.id: each.text for each in reading_lists.sections(library, list_id)}
            section = next((each for each in sections if each == target.section), None)  # unless deleted
            were_there = summaries.load(library, ids).count_in(list_id, section) if section else 0
            added = reading_lists.add(library, list_id, ids, section=section)
            moved = len(ids) - added - were_there if section else 0
            place = f"“{name} › {sections[section]}”" if section else f"“{name}”"
            if added and sections and not section:
                place += f", under “{UNPLACED.value}”"
            return Target(list_id, section), _added(added, moved, place)

        self._remember(target)
        self.edits.make(lambda result: result[1], add, done=lambda result: self._remember(result[0]))

    def _remember(self, target: Target) -> None:
        self.last = target
        self.remembered.emit()

    def _create(self, name: str, ids: Sequence[int]) -> None:
        self.edits.make(
            f"Made the list “{name}” with {counted(len(ids))}. Press A to add more papers to it.",
            lambda library: reading_lists.create(library, name, ids),
            done=lambda list_id: self._remember(Target(list_id)),
        )

    def _open(self, list_id: int) -> None:
        self.browser.open(Scope(Shelf.LIST, list_id))

    def _shown(self) -> ReadingList:
        assert self.browser.reading_list
        return self.browser.reading_list

    def _rename(self) -> None:
        own_names = {each.id: own for each, _, own in in_tree_order(self.browser.overview.lists)}
        question = TextQuestion("Rename list", "The list’s name", "Rename", own_names[self._shown().id])
        self.edits.ask_text(question, "Renamed the list.", reading_lists.rename, self._shown().id)

    def _describe(self) -> None:
        shown = self._shown()

        def save(text: str, dialog: FormDialog) -> None:
            self.edits.submit(
                dialog,
                "Saved the description.",
                lambda library: reading_lists.describe(library, shown.id, text),
            )

        DescriptionDialog(self.window, shown.description, save).open()

    def _duplicate(self) -> None:
        shown = self._shown()
        self.edits.make(f"Duplicated “{shown.name}”.", reading_lists.duplicate, shown.id, done=self._open)

    def _delete(self) -> None:
        holds_lists = any(each.parent == self._shown().id for each in self.browser.overview.lists)
        kept = "Its papers and the lists in it are" if holds_lists else "Its papers are"
        message = f"Deleted the list “{self._shown().name}”. {kept} still in the library."
        self.edits.make(message, reading_lists.delete, self._shown().id)


def _added(added: int, moved: int, place: str) -> str:
    """Papers that are elsewhere in the list move to the section."""
    parts = [f"{verb} {counted(count)}" for verb, count in (("added", added), ("moved", moved)) if count]
    return f"{' and '.join(parts).capitalize()} to {place}." if parts else f"Already in {place}."
