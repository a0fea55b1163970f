"""A paper beside a record that may describe it, with the words that differ marked."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QGridLayout, QTextEdit, QWidget

from longlist.domain.citation import Citation, Decision
from longlist.domain.identification import Proposal
from longlist.domain.paper import Paper
from longlist.gui.theme import Theme
from longlist.gui.widgets.basics import ElidedLabel, column, holding, label, row, shortened
from longlist.library import reviewing
from longlist.library.reviewing import MarkedText
from longlist.text.plain import to_plain

_AUTHORS_SHOWN = 8
_LINE_HEIGHT = 135  # percent


class Side:
    """`colour` marks the words that only this side has."""

    def __init__(self, theme: Theme, name: str, colour: str) -> None:
        self._theme, self._colour = theme, colour
        self._marked = MarkedText("", [])
        self.caption = ElidedLabel("caption")
        self.title = label(role="heading", wrap=True)
        self.byline = label(role="muted", wrap=True)
        self.abstract = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.abstract.setAccessibleName(name)
        self.abstract.setFrameShape(QFrame.Shape.NoFrame)
        self.abstract.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.abstract.document().setDocumentMargin(0)

    def show(self, caption: str, title: str, byline: str, marked: MarkedText) -> None:
        self.caption.setText(caption)
        self.title.setText(shortened(title, 220))
        self.byline.setText(shortened(byline, 300))
        self._marked = marked
        self.draw()

    def show_paper(self, caption: str, paper: Paper, marked: MarkedText) -> None:
        byline = " · ".join(filter(None, ("Guessed title" * paper.title_is_guess, _byline(paper.citation))))
        self.show(caption, to_plain(paper.citation.title), byline, marked)

    def draw(self) -> None:
        self.abstract.clear()
        cursor = QTextCursor(self.abstract.document())
        spacing, plain, marked = QTextBlockFormat(), QTextCharFormat(), QTextCharFormat()
        spacing.setLineHeight(_LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(spacing)
        strong, soft = self._theme.tint(self._colour)
        marked.setForeground(strong)
        marked.setBackground(soft)
        text, done = self._marked.text, 0
        for start, end in self._marked.marks:
            cursor.insertText(text[done:start], plain)
            cursor.insertText(text[start:end], marked)
            done = end
        cursor.insertText(text[done:], plain)
        self.abstract.moveCursor(QTextCursor.MoveOperation.Start)


class Comparison(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.ours = Side(theme, "Your abstract", "orange")
        self.theirs = Side(theme, "The catalogue's abstract", "green")
        self.reason, self.doubt = label(wrap=True), label(wrap=True)
        self._doubt = holding(row(self.doubt, margins=(22, 7, 22, 7)), "warning")
        grid = QGridLayout()
        grid.setContentsMargins(22, 14, 22, 8)
        grid.setHorizontalSpacing(32)
        grid.setVerticalSpacing(12)
        for place, side in enumerate((self.ours, self.theirs)):
            head = column(side.caption, side.title, side.byline, spacing=4)
            grid.addLayout(head, 0, place, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(side.abstract, 1, place)
            grid.setColumnStretch(place, 1)
        grid.setRowStretch(1, 1)
        self.setLayout(
            column(holding(row(self.reason, margins=(22, 7, 22, 7)), "info"), self._doubt, grid, spacing=0)
        )
        theme.changed.connect(self._redraw)

    def compare_with_record(self, paper: Paper, proposal: Proposal) -> None:
        record = proposal.record
        ours, theirs = reviewing.side_by_side(paper.abstract, record.abstract)
        self.ours.show_paper("In your library", paper, ours)
        self.theirs.show(
            f"In {proposal.source}", to_plain(record.citation.title), _byline(record.citation), theirs
        )
        self._explain(
            *(
                " ".join(r.text for r in proposal.reasons if r.ground.is_doubt == kind)
                for kind in (False, True)
            )
        )

    def compare_papers(self, first: Paper, second: Paper, reason: str, doubt: str) -> None:
        texts = reviewing.side_by_side(first.abstract, second.abstract)
        for side, paper, text in zip((self.ours, self.theirs), (first, second), texts, strict=True):
            work = [
                *(tag.name for tag in paper.tags),
                "has a note" * bool(paper.note),
                "starred" * paper.starred,
            ]
            side.show_paper(" · ".join(filter(None, (paper.key, *work))), paper, text)
        self._explain(reason, doubt)

    def _explain(self, reason: str, doubt: str) -> None:
        self.reason.setText(f"{reason} Words that differ are marked.".strip())
        self.doubt.setText(doubt)
        self._doubt.setVisible(bool(doubt))

    def _redraw(self) -> None:
        self.ours.draw()
        self.theirs.draw()


def _byline(citation: Citation) -> str:
    names = ", ".join(author.name for author in citation.authors[:_AUTHORS_SHOWN])
    if (more := len(citation.authors) - _AUTHORS_SHOWN) > 0:
        names += f" and {more} more"
    edition = f"{citation.venue or citation.container} {citation.year or ''}".strip()
    decision = "" if citation.decision is Decision.ACCEPTED else citation.decision.capitalize()
    return " · ".join(filter(None, (names, edition, decision)))
