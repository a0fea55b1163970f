"""What the reader shows while no paper is selected: a section's plan, or advice."""

from functools import partial

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import SectionRow
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.empty_state import EmptyState
from longlist.gui.widgets.labels import joined, shortened
from longlist.gui.widgets.theme import Theme
from longlist.model.reading_list import UNPLACED
from longlist.text.days import day_in_words, distance_in_words

_ABOUT_SECTION = "Drag papers onto this section’s heading. Its … button edits, moves, exports or deletes it."
_ABOUT_UNPLACED = "These papers are in no section yet. Drag them onto one, or use “Add to list” to choose it."
_LONGEST = 900  # characters of a description; the section's dialog has all of it
_MOST_LINES = 12


class NoPaper(EmptyState):
    def __init__(self, browser: Browser, theme: Theme, commands: Commands) -> None:
        super().__init__(theme)
        self._browser, self._edit = browser, partial(commands.run, Command.EDIT_SECTION)
        self._row: SectionRow | None = None
        self._said: object = None
        browser.arrived.connect(lambda: self.show_row(self._row))

    def show_row(self, row: SectionRow | None) -> None:
        listing, self._row = self._browser.listing, row
        group = listing.group_of(row)
        if group is None:
            said = "papers", "No paper selected", "Choose one to read it, tag it and write a note."
        elif group.heading is UNPLACED:
            said = "section", UNPLACED.value, _ABOUT_UNPLACED
        else:
            day, lines = group.date, group.description.splitlines()
            when = f"{day_in_words(day)}, {distance_in_words(day, listing.today)}" if day else ""
            about = "\n".join([*lines[:_MOST_LINES], " ".join(lines[_MOST_LINES:])]).strip()
            said = (
                "section",
                shortened(group.name, 120),
                joined("\n\n", when, shortened(about, _LONGEST) or _ABOUT_SECTION),
            )
        if said != self._said:
            self._said = said
            self.say(
                *said, {"Edit section…": self._edit} if group and group.heading is not UNPLACED else None
            )
