"""Making a list inside another, and moving lists into each other."""

from dataclasses import dataclass
from functools import partial

from longlist.gui.panes import Browser
from longlist.gui.shell import Command, Commands, Edits, Feature
from longlist.gui.widgets.dialogs import TextQuestion
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.organising import list_tree
from longlist.model.reading_list import ancestors, in_tree_order
from longlist.model.scope import Scope, Shelf


@dataclass(eq=False)
class NestedLists(Feature):
    commands: Commands
    edits: Edits
    pick: Pick
    browser: Browser

    def set_up(self) -> None:
        self.commands.bind(Command.NEW_LIST_INSIDE, self._ask_for_new, lambda: self.browser.reading_list)
        self.commands.bind(Command.MOVE_LIST, self._pick_parent, lambda: self.browser.reading_list)

    def move(self, list_id: int, parent: int | None) -> None:
        name_of = self.browser.overview.name_of
        where = f"into “{name_of(Scope(Shelf.LIST, parent))}”" if parent else "to the top level"

        def message(names: tuple[str, str]) -> str:
            old, new = names
            renamed = f" That name is taken, so it is now “{new}”." if new != old else ""
            return f"Moved “{old}” {where}.{renamed}"

        self.edits.make(message, list_tree.move, list_id, parent)

    def _pick_parent(self) -> None:
        shown, everything = self.browser.reading_list, self.browser.overview.lists
        assert shown
        above = ancestors(everything)

        def choice(name: str, parent: int | None) -> Choice:
            move = partial(self.move, shown.id, parent)
            return Choice(name, move, "check" if parent == shown.parent else "list")

        others = [
            each for each, _, _ in in_tree_order(everything) if shown.id not in {each.id, *above[each.id]}
        ]
        choices = [choice("The top level", None), *(choice(each.name, each.id) for each in others)]
        self.pick(f"Move “{shortened(shown.name)}” into", choices)

    def _ask_for_new(self) -> None:
        if outer := self.browser.reading_list:
            self.edits.ask_text(
                TextQuestion("New list", f"The name of the new list in “{shortened(outer.name)}”", "Create"),
                lambda name: f"Made the list “{name}” in “{outer.name}”.",
                list_tree.create_inside,
                outer.id,
                done=lambda list_id: self.browser.open(Scope(Shelf.LIST, list_id)),
            )
