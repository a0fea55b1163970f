"""What the reader shows while several papers are selected."""

from collections.abc import Sequence
from functools import partial

from longlist.gui.panes.reader.marks import MarksBar
from longlist.gui.panes.reader.scroller import SteadyScroller
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.flow_layout import FlowLayout
from longlist.gui.widgets.labels import ElidedLabel, label
from longlist.gui.widgets.layouts import column, framed, rule
from longlist.gui.widgets.theme import Theme
from longlist.model.paper import Headline
from longlist.model.summary import Summary
from longlist.text.plain import to_plain

TITLES_SHOWN = 10
_BUTTONS = {
    Command.MOVE_TO_SECTION: "Move to section…",
    Command.SET_PRESENTER: "Presenter…",
    Command.MARK_REQUIRED: "Required",
    Command.MARK_OPTIONAL: "Optional",
    Command.COPY_CITE: "Copy \\cite",
    Command.EXPORT: "Export…",
    Command.MORE_LIKE_THESE: "More like these",
    Command.REMOVE_FROM_LIST: "Remove from the list",
    Command.TRASH: "Move to the trash",
    Command.PUT_BACK: "Restore",
}


class SeveralPapers(SteadyScroller):
    def __init__(self, theme: Theme, commands: Commands) -> None:
        super().__init__("Selected papers")
        self.marks = MarksBar(theme, commands)
        self.titles = [ElidedLabel() for _ in range(TITLES_SHOWN)]
        self._scope, self._more = label(role="muted", wrap=True), label(role="muted")
        buttons = FlowLayout()
        for command, text in _BUTTONS.items():
            made, action = button(text, partial(commands.run, command)), commands[command]
            buttons.addWidget(made)
            action.enabledChanged.connect(made.setVisible)
            made.setHidden(not action.isEnabled())
        titles = column(*self.titles, self._more, spacing=6)
        advice = label("Select one paper to read it or to write a note.", "muted", wrap=True)
        parts = self._scope, self.marks, buttons, rule(), titles, advice, None
        self.setWidget(framed(column(*parts, spacing=12, margins=(22, 14, 22, 20)), "page"))

    def show_papers(self, first: Sequence[Headline], summary: Summary) -> None:
        self._scope.setText(f"Every button here acts on all {summary.papers:,}.")
        self.marks.show_summary(summary)
        for number, title in enumerate(self.titles):
            title.setVisible(number < len(first))
            if number < len(first):
                guess = " (stand-in title)" if first[number].title_is_guess else ""
                title.setText(to_plain(first[number].title) + guess)
        self._more.setText(f"and {summary.papers - len(first):,} more")
        self._more.setVisible(summary.papers > len(first))
