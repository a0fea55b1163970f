"""Making a list inside another, and dragging lists into each other."""

from dataclasses import dataclass

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Edits, Feature
from longlist.gui.widgets.dialogs import TextQuestion
from longlist.gui.widgets.labels import shortened
from longlist.library.organising import list_tree
from longlist.model.scope import Scope, Shelf


@dataclass(eq=False)
class NestedLists(Feature):
    commands: Commands
    edits: Edits
    browser: Browser

    def set_up(self) -> None:
        self.commands.bind(Command.NEW_LIST_INSIDE, self._ask_for_new, lambda: self.browser.reading_list)

    def drop(self, list_id: int, parent: int | None) -> None:
        name_of = self.browser.overview.name_of
        where = f"into “{name_of(Scope(Shelf.LIST, parent))}”" if parent else "to the top level"

        def message(names: tuple[str, str]) -> str:
            old, new = names
            renamed = f" That name is taken, so it is now “{new}”." if new != old else ""
            return f"Moved “{old}” {where}.{renamed}"

        self.edits.make(message, list_tree.move, list_id, parent)

    def _ask_for_new(self) -> None:
        if outer := self.browser.reading_list:
            self.edits.ask_text(
                TextQuestion("New list", f"The name of the new list in “{shortened(outer.name)}”", "Create"),
                lambda name: f"Made the list “{name}” in “{outer.name}”.",
                list_tree.create_inside,
                outer.id,
                done=lambda list_id: self.browser.open(Scope(Shelf.LIST, list_id)),
            )
