"""Tagging papers, and looking after the tags."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from longlist.gui.features.organising.keywords_dialog import KeywordsDialog
from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.shell import Command, Commands, Edits, Feature, Session
from longlist.gui.shell.session import MOST_READ_AT_ONCE
from longlist.gui.widgets.dialogs import FormDialog, TextQuestion
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.organising import tagging
from longlist.model.errors import InputError
from longlist.model.names import counted, folded
from longlist.model.paper import COLOURS, Tag
from longlist.model.scope import Scope, Shelf

_ADOPT = "Keyword: use as a tag"
_KEYWORDS_OFFERED = 20


@dataclass(eq=False)
class Tags(Feature):
    session: Session
    commands: Commands
    edits: Edits
    pick: Pick
    browser: Browser
    selection: PaperSelection

    def set_up(self) -> None:
        bind, selection = self.commands.bind, self.selection
        bind(Command.TAG, lambda: self._tag(selection.selected()), selection.has_selected)
        bind(Command.RENAME_TAG, partial(self._with_tag, self._rename), self._has_tags)
        bind(Command.MERGE_TAG, partial(self._with_tag, self._merge), self._has_tags)
        bind(Command.COLOUR_TAG, partial(self._with_tag, self._colour), self._has_tags)
        bind(Command.DELETE_TAG, partial(self._with_tag, self._delete), self._has_tags)
        bind(Command.MOVE_TO_TAGS, self._move_to_tags, self._may_move_to_tags)
        bind(Command.MOVE_TO_KEYWORDS, lambda: self.regroup(self.browser.place.scope), self._is_in_own_tag)
        bind(Command.MOVE_MANY_TO_KEYWORDS, self._ask_for_keywords, lambda: self.browser.overview.own_tags)

    def add(self, name: str, ids: Sequence[int]) -> None:
        self.edits.make(f"Tagged {counted(len(ids))} “{name}”.", tagging.add, name, ids)

    def remove_from_selected(self, name: str) -> None:
        self._remove(name, self.selection.selected())

    def drop(self, scope: Scope, ids: list[int]) -> None:
        if scope.shelf is Shelf.TAG:
            self.add(self.browser.name_of(scope), ids)

    def regroup(self, scope: Scope) -> None:
        """Make a keyword a tag, or a tag a keyword."""
        if (tag := self.browser.overview.tag_at(scope)) is None:
            return
        if tag.is_automatic:
            self.edits.make(f"“{tag.name}” is now one of your tags.", tagging.move_to_tags, tag.name)
        elif self._is_used(tag):
            self.edits.make(f"Moved “{tag.name}” to Keywords.", tagging.move_to_keywords, [tag.name])
        else:
            self.session.report(InputError(f"No paper has “{tag.name}”, so it cannot be a keyword."))

    def _remove(self, name: str, ids: Sequence[int]) -> None:
        self.edits.make(f"Removed “{name}” from {counted(len(ids))}.", tagging.remove, name, ids)

    def _tag(self, ids: Sequence[int]) -> None:
        # Read at once, so that the letters typed next reach the picker and not the window.
        library, choices = self.session.library, []
        has_few = len(ids) <= MOST_READ_AT_ONCE
        usage = tagging.usage(library, ids) if has_few else {}
        chosen = tagging.usage(library, ids, only_chosen=True) if has_few else {}
        for tag in tagging.own_and_these(library, list(usage)):
            if chosen.get(tag.id) != len(ids):
                detail = f"On {chosen[tag.id]:,} of them" if tag.id in chosen else ""
                detail = _ADOPT if tag.is_automatic else detail
                choices.append(_choice(tag, partial(self.add, tag.name, ids), detail))
            if usage.get(tag.id) == len(ids):
                remove = partial(self._remove, tag.name, ids)
                choices.append(Choice(tag.name, remove, "check", tag.colour, "Remove"))
        self.pick(f"Tag {counted(len(ids))}", choices, partial(self._new_tags, ids, set(usage)))

    def _new_tags(self, ids: Sequence[int], listed: set[int], name: str) -> list[Choice]:
        """Other papers' keywords come after what was typed, so that Enter does not take one by accident."""
        typed, keywords = folded(name), self.browser.overview.keywords
        found = [tag for tag in keywords if typed in folded(tag.name) and tag.id not in listed]
        found.sort(key=lambda tag: folded(tag.name) != typed)
        choices = [
            _choice(tag, partial(self.add, tag.name, ids), _ADOPT) for tag in found[:_KEYWORDS_OFFERED]
        ]
        if found and folded(found[0].name) == typed:
            return choices
        return [Choice(name, partial(self.add, name, ids), "plus", detail="New tag"), *choices]

    def _pick_tag(self, prompt: str, tags: Iterable[Tag], run: Callable[[Tag], None]) -> None:
        choices = [_choice(tag, partial(run, tag), "Keyword" if tag.is_automatic else "") for tag in tags]
        self.pick(prompt, choices)

    def _with_tag(self, run: Callable[[Tag], None]) -> None:
        """The tag being looked at, or else the one that the user picks."""
        if here := self._here():
            run(here)
        else:
            self._pick_tag("Which tag?", self._tags(), run)

    def _here(self) -> Tag | None:
        return self.browser.overview.tag_at(self.browser.place.scope)

    def _has_tags(self) -> bool:
        return bool(self.browser.overview.tags)

    def _is_used(self, tag: Tag) -> bool:
        return Scope(Shelf.TAG, tag.id) in self.browser.overview.counts

    def _is_in_own_tag(self) -> bool:
        here = self._here()
        return here is not None and not here.is_automatic and self._is_used(here)

    def _may_move_to_tags(self) -> bool:
        here = self._here()
        return here.is_automatic if here else bool(self.browser.overview.keywords)

    def _tags(self, but: Tag | None = None) -> list[Tag]:
        """The user's own first."""
        others = (tag for tag in self.browser.overview.tags if but is None or tag.id != but.id)
        return sorted(others, key=lambda tag: tag.is_automatic)

    def _move_to_tags(self) -> None:
        def move(tag: Tag) -> None:
            self.regroup(Scope(Shelf.TAG, tag.id))

        if here := self._here():
            move(here)
        else:
            self._pick_tag("Which keyword?", self.browser.overview.keywords, move)

    def _ask_for_keywords(self) -> None:
        def move(names: list[str], dialog: FormDialog) -> None:
            message = f"Moved {counted(len(names), 'tag')} to Keywords."
            self.edits.submit(dialog, message, lambda library: tagging.move_to_keywords(library, names))

        names = [tag.name for tag in self.browser.overview.own_tags if self._is_used(tag)]
        KeywordsDialog(self.window, names, move).open()

    def _rename(self, tag: Tag) -> None:
        def message(name: str) -> str:
            merges = any(folded(other.name) == folded(name) for other in self._tags(but=tag))
            return f"Merged “{tag.name}” into “{name}”." if merges else f"Renamed “{tag.name}” to “{name}”."

        prompt = "The new name. If another tag has it, the two are merged."
        self.edits.ask_text(
            TextQuestion("Rename tag", prompt, "Rename", tag.name), message, tagging.rename, tag.name
        )

    def _merge(self, tag: Tag) -> None:
        def merge(other: Tag) -> None:
            self.edits.make(
                f"Merged “{tag.name}” into “{other.name}”.",
                lambda library: tagging.rename(library, tag.name, other.name),
                done=lambda kept: self.browser.go(Scope(Shelf.TAG, kept)),
            )

        self._pick_tag(f"Merge “{shortened(tag.name)}” into", self._tags(but=tag), merge)

    def _colour(self, tag: Tag) -> None:
        def paint(colour: str) -> None:
            self.edits.make(f"“{tag.name}” is now {colour}.", tagging.set_colour, tag.name, colour)

        choices = [Choice(colour.capitalize(), partial(paint, colour), "dot", colour) for colour in COLOURS]
        self.pick(f"Colour of “{shortened(tag.name)}”", choices)

    def _delete(self, tag: Tag) -> None:
        self.edits.make(f"Deleted the tag “{tag.name}”.", tagging.delete, tag.name)


def _choice(tag: Tag, run: Callable[[], object], detail: str) -> Choice:
    icon, colour = ("tag", "muted") if tag.is_automatic else ("dot", tag.colour)
    return Choice(tag.name, run, icon, colour, detail)
