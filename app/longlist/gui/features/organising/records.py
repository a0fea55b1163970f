"""The commands of the Record tab: opening it, adding a field, and taking an edit back."""

from dataclasses import dataclass
from functools import partial

from longlist.gui.panes import PaperSelection, ReaderPane
from longlist.gui.shell import Command, Commands, Edits, Feature, StatusLine
from longlist.gui.widgets.labels import shortened
from longlist.gui.widgets.picker import Choice, Pick
from longlist.library.organising import field_texts, record_sheets
from longlist.library.organising.field_texts import label_of
from longlist.library.organising.record_sheets import RecordSheet
from longlist.model.citation import FIELDS
from longlist.model.errors import InputError


@dataclass(eq=False)
class Records(Feature):
    commands: Commands
    edits: Edits
    status: StatusLine
    pick: Pick
    reader: ReaderPane
    selection: PaperSelection

    def set_up(self) -> None:
        bind, reader, has_shown = self.commands.bind, self.reader, self.selection.has_shown
        bind(Command.EDIT_DETAILS, partial(reader.edit_field, "title"), has_shown)
        bind(Command.ADD_FIELD, self._pick_field, has_shown)
        bind(Command.TAKE_BACK_EDIT, self._take_back_in_focus, has_shown)
        bind(Command.NEXT_TAB, reader.show_next_tab, has_shown)
        reader.field_wanted.connect(partial(self.commands.run, Command.ADD_FIELD))
        reader.record.take_back_wanted.connect(self._take_back)

    def _take_back_in_focus(self) -> None:
        if not (row := self.reader.record.focused_row):
            self.status.say("Go to an edited field in the Record tab first.")
        elif not row.go_back():
            self.status.say(f"{shortened(label_of(row.name))} has no edit to revert.")

    def _take_back(self, sheet: RecordSheet, name: str) -> None:
        message = f"Took back your edit of {shortened(label_of(name))}."
        self.edits.make(message, record_sheets.take_back, sheet, name)

    def _pick_field(self) -> None:
        """The fields on show come last, so that typing the name of one makes no second field of it."""
        self.reader.show_record()
        shown = self.reader.record.names
        choices = [self._choice(name) for name in FIELDS if name not in shown]
        choices += [self._choice(name, "already shown") for name in shown]
        # “journal” must lead to Published in, and not to the first label that has the word.
        for spelling, name in field_texts.other_spellings().items():
            choices.append(Choice(spelling, partial(self.reader.edit_field, name), detail=label_of(name)))
        self.pick("Choose a field, or type a name of your own", choices, self._offer_for)

    def _choice(self, name: str, detail: str = "") -> Choice:
        return Choice(label_of(name), partial(self.reader.edit_field, name), detail=detail)

    def _offer_for(self, typed: str) -> list[Choice]:
        if known := field_texts.field_called(typed):
            return [self._choice(known, f"also called {typed}")]
        try:
            name = field_texts.new_field(typed)
        except InputError as error:
            return [Choice(str(error), partial(self.status.say, str(error)), "alert")]
        return [Choice(f"New field “{typed}”", partial(self.reader.edit_field, name), "plus")]
