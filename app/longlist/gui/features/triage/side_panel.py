"""Beside the card: why it is offered, and how the finds are going."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from longlist.gui.features.triage.plot import FindsPlot
from longlist.gui.features.triage.run import TriageRun
from longlist.gui.panes.rows import plain_title
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import label, shortened
from longlist.gui.widgets.layouts import Scroller, column, framed, row, rule
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.triage import Verdict

_KEYS = ("S star", "T tag", "W note", "R remark", "H highlight")


class SidePanel(Scroller):
    def __init__(self, theme: Theme, look_again: Callable[[Verdict], object]) -> None:
        super().__init__("Your answers, and why this paper is offered")
        self.words, self.nearest = label(wrap=True), label(wrap=True)
        self._nearest_caption = label("MOST LIKE IT IN YOUR LIST", "caption", wrap=True)
        heading = label("WHY THIS PAPER", "caption")
        why = column(heading, self.words, 8, self._nearest_caption, self.nearest, spacing=4)
        self.plot, self.counts = FindsPlot(theme), label(wrap=True)
        self.again = {
            kind: button("", partial(look_again, kind), "small-link") for kind in (Verdict.MAYBE, Verdict.NO)
        }
        finds = column(label("YOUR ANSWERS", "caption"), self.counts, self.plot, spacing=4)
        again = column(*(row(each, None) for each in self.again.values()), spacing=0)
        # The finds come first, so that they hold still while the reasons change length.
        keys = label("Keys: " + ", ".join(key.replace(" ", "\xa0") for key in _KEYS), "small", wrap=True)
        parts = finds, again, rule(), why, None, keys
        panel = framed(column(*parts, spacing=12, margins=(16, 16, 14, 12)), "side")
        panel.setMinimumWidth(1)
        self.setWidget(panel)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fit()
        theme.changed.connect(self._fit)

    def show_run(self, run: TriageRun, nearest: Paper | None) -> None:
        tally = run.standing.tally
        self.plot.show_tally(tally)
        self.counts.setText(" · ".join(f"{tally.count(verdict):,}\xa0{verdict}" for verdict in Verdict))
        for verdict, link in self.again.items():
            plural = "noes" if verdict is Verdict.NO else "maybes"
            link.setText(f"Look again at {counted(tally.count(verdict), verdict, plural)}")
            link.setVisible(bool(tally.count(verdict)) and run.second_look is not verdict)
        words = ", ".join(run.reason.words)
        self.words.setText(f"Offered for the words: {words}" if words else _without_words(run))
        for part in (self.nearest, self._nearest_caption):
            part.setVisible(nearest is not None)
        if nearest:
            self.nearest.setText(shortened(plain_title(nearest), 240))

    def _fit(self) -> None:
        self.setFixedWidth(min(self.fontMetrics().averageCharWidth() * 36, 300))


def _without_words(run: TriageRun) -> str:
    evidence = run.standing.evidence
    if run.queue and run.queue.words_are_unknown and not evidence.yes:
        return f"No paper has any of the words “{evidence.words}”, so typical papers come first."
    if not evidence.yes and not evidence.words:
        return "You have not said yes to a paper yet, so typical papers come first."
    return "None of its words stands out. It is the likeliest of the papers that are left."
