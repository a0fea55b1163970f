"""Two texts that may be one paper, side by side, with the words that differ marked."""

from PySide6.QtWidgets import QGridLayout

from longlist.gui.panes.rows import byline
from longlist.gui.widgets.differences import MarkedView
from longlist.gui.widgets.labels import ElidedLabel, WarningBox, joined, label, shortened
from longlist.gui.widgets.layouts import Scroller, column, framed, row
from longlist.gui.widgets.theme import Theme
from longlist.library.identifying import reviewing
from longlist.library.identifying.reviewing import MarkedText
from longlist.model.citation import Citation
from longlist.model.identification import Proposal
from longlist.model.paper import Paper
from longlist.text.plain import to_plain

_AUTHORS_SHOWN = 8


class ComparedPaper:
    """`colour` marks the words that only this side has."""

    def __init__(self, theme: Theme, name: str, colour: str) -> None:
        self.caption = ElidedLabel("caption")
        self.title, self.byline = label(role="heading", wrap=True), label(role="muted", wrap=True)
        for text in (self.title, self.byline):
            text.setMinimumWidth(1)
        self.abstract = MarkedView(name, theme, colour)

    def show(self, caption: str, citation: Citation, marked: MarkedText, is_guess: bool = False) -> None:
        facts = joined(" · ", "Stand-in title" if is_guess else "", byline(citation, _AUTHORS_SHOWN))
        self.caption.setText(caption)
        self.title.setText(shortened(to_plain(citation.full_title), 220))
        self.byline.setText(shortened(facts, 300))
        self.abstract.show_marked(marked.text, marked.marks)


class Comparison(Scroller):
    def __init__(self, theme: Theme) -> None:
        super().__init__("Comparison")
        self.ours = ComparedPaper(theme, "The first abstract", "orange")
        self.theirs = ComparedPaper(theme, "The second", "green")
        self.reason, self.doubt = label(role="muted", wrap=True), WarningBox(margins=(22, 7, 22, 7))
        grid = QGridLayout()
        grid.setContentsMargins(22, 14, 22, 12)
        grid.setHorizontalSpacing(32)
        grid.setVerticalSpacing(10)
        for place, side in enumerate((self.ours, self.theirs)):
            grid.addLayout(column(side.caption, side.title, side.byline, None, spacing=4), 0, place)
            grid.addLayout(column(side.abstract, None), 1, place)
            grid.setColumnStretch(place, 1)
        grid.setRowStretch(1, 1)
        parts = column(self.doubt, row(self.reason, margins=(22, 10, 22, 0)), grid, spacing=0)
        parts.setStretch(2, 1)
        self.setWidget(framed(parts, "page"))

    def compare_with_record(self, paper: Paper, proposal: Proposal, first_page: str = "") -> None:
        record = proposal.record
        if paper.abstract.strip():
            ours, theirs = reviewing.side_by_side(paper.abstract, record.abstract)
            self.ours.show("In your library", paper.citation, ours, is_guess=paper.title_is_guess)
            differences = "Words that differ are marked."
        elif first_page:
            ours, theirs = reviewing.side_by_side(first_page, record.abstract)
            self.ours.show("The first page of your PDF", paper.citation, MarkedText(ours.text, []))
            differences = "Words of the abstract that are not on the page are marked."
        else:
            ours, theirs = reviewing.mention_beside(paper.citation, record)
            self.ours.show("As you imported it", paper.citation, ours)
            differences = "" if paper.title_is_guess else reviewing.title_differences(paper.citation, record)
        self.theirs.show(f"In {proposal.source}", record.citation, theirs)
        reasons = [reason.text for reason in proposal.reasons if not reason.ground.is_doubt]
        doubts = [reason.text for reason in proposal.reasons if reason.ground.is_doubt]
        self.reason.setText(" ".join([*reasons, differences]).strip())
        self.doubt.setText(" ".join(doubts))
        self.verticalScrollBar().setValue(0)
