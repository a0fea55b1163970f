"""Which papers can be exported from where the user is: the selection, the search, a list or a section."""

from dataclasses import dataclass

from longlist.gui.panes import Browser, PaperSelection
from longlist.gui.panes.listing import SectionRow
from longlist.gui.shell import Pages
from longlist.gui.widgets.labels import shortened
from longlist.model.export import Selection
from longlist.model.names import counted
from longlist.model.reading_list import UNPLACED, Heading, ReadingList

Choices = dict[str, Selection]
"""By what the dialog calls them."""


@dataclass(frozen=True)
class ExportChoices:
    browser: Browser
    selection: PaperSelection
    pages: Pages

    def exist(self) -> bool:
        return self.pages.is_browsing() and bool(self.browser.listing.papers or self.browser.reading_list)

    def everything(self) -> Choices:
        """The likeliest first."""
        listing, selected = self.browser.listing, self.selection.selected()
        query = listing.place.query.strip()
        selection = {
            f"The selection: {counted(len(selected))}": Selection("Reading list", ids=tuple(selected))
        }
        choices = dict(selection) if len(selected) > 1 else {}
        if listing.papers and not listing.place.is_arranged:
            name = query or (listing.place.narrowing.label if listing.place.narrowing else self.browser.name)
            partly = "" if listing.found.is_complete else " found so far"
            text = f"{'The search' if query else shortened(name)}: {counted(len(listing.papers))}{partly}"
            choices[text] = Selection(name, ids=tuple(listing.papers))
        for each in sorted(self.browser.overview.lists, key=lambda each: each.id != listing.place.list_id):
            choices[f"The list “{each.name}”"] = Selection(each.name, each.id)
            if each.id == listing.place.list_id:
                choices |= self._sections(each)
        if isinstance(self.selection.current, SectionRow) and len(self.selection.rows()) == 1:
            choices = self.with_current_section_first(choices)
        return choices | selection if selected else choices

    def _sections(self, reading_list: ReadingList) -> Choices:
        choices: Choices = {}
        for number, group in enumerate(self.browser.listing.groups, 1):
            if group.heading is not None:
                kind = "" if group.heading is UNPLACED else "The section "
                text = f"{kind}“{shortened(group.name)}”: {counted(len(group.entries))}"
                # Two sections may have the same name.
                choices[f"{text} ({number})" if text in choices else text] = Selection.of_section(
                    reading_list, group
                )
        return choices

    def current_section(self) -> Heading | None:
        """The selected heading, or that over the selected paper."""
        group = self.browser.listing.group_of(self.selection.current) if self.selection.is_in_list() else None
        return group.heading if group else None

    def with_current_section_first(self, choices: Choices) -> Choices:
        section = self.current_section()
        return dict(sorted(choices.items(), key=lambda choice: choice[1].section != section))

    def lists(self) -> Choices:
        """The one on show first."""
        return {name: each for name, each in self.everything().items() if each.is_whole_list}
