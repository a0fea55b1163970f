"""The top of the reader: title, authors, marks and links."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel

from longlist.gui.panes.reader.marks import MarksBar
from longlist.gui.panes.rows import decision, editors_mark
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import open_link, tool_button
from longlist.gui.widgets.flow_layout import FlowLayout
from longlist.gui.widgets.labels import ElidedLabel, joined, label, shortened, tooltip
from longlist.gui.widgets.layouts import column, framed, row
from longlist.gui.widgets.painting import Span
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.typeset.view import TypesetView
from longlist.model.author import OTHERS
from longlist.model.citation import Citation
from longlist.model.paper import Paper
from longlist.model.query import Field, term
from longlist.text.links import code_link, link_of
from longlist.text.urls import is_safe_link

FieldHits = Callable[[str, Field], Sequence[Span]]
"""What to mark in the plain text of a field."""

_AUTHORS_SHOWN = 10
_WIDE = 90  # characters
_ALL_AUTHORS = "all"


class LinkKind(StrEnum):
    PAPER = "Paper"
    PDF = "PDF"
    CODE = "Code"


def links_of(paper: Paper) -> dict[LinkKind, str]:
    citation = paper.citation
    links = {
        LinkKind.PAPER: link_of(citation.changed(pdf_url="")),
        LinkKind.PDF: citation.pdf_url,
        LinkKind.CODE: citation.code_url or code_link(paper.abstract),
    }
    return {name: url for name, url in links.items() if is_safe_link(url)}


class PaperHeader(QFrame):
    search_wanted = Signal(str)

    def __init__(self, theme: Theme, commands: Commands) -> None:
        super().__init__()
        self._theme = theme
        self._paper: Paper | None = None
        self._hits: FieldHits = lambda text, field: []
        self._shows_all_authors = False
        self.guess = label(role="caption", wrap=True)
        self.title = TypesetView("Title", "title", line_height=1.25)
        self.title.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.authors = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.authors.setAccessibleName("Authors")
        self.authors.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.authors.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.authors.setMinimumWidth(1)
        self.authors.linkActivated.connect(self._follow_author)
        self.edition = ElidedLabel("muted")
        self.marks = MarksBar(theme, commands)
        self.links = {kind: tool_button(kind, partial(self._open, kind), text=True) for kind in LinkKind}
        cite = tool_button("Copy \\cite", partial(commands.run, Command.COPY_CITE), text=True)
        cite.setToolTip("Copy \\cite{…} for LaTeX (C)")
        links = FlowLayout(0)
        for tool, icon in zip((*self.links.values(), cite), ("link", "file", "code", "copy"), strict=True):
            links.addWidget(theme.decorate(tool, icon))
        edit = tool_button("Edit details (E)", partial(commands.run, Command.EDIT_DETAILS))
        edition = row(self.edition, theme.decorate(edit, "edit"), None, spacing=4)
        self._facts = column(framed(edition), framed(links), spacing=1)
        self._facts.setStretch(0, 4)
        self._facts.setStretch(1, 5)
        self.setLayout(column(self.guess, self.title, 3, self.authors, self._facts, 4, self.marks, spacing=1))
        theme.changed.connect(self._show_authors)

    def show_paper(self, paper: Paper, hits: FieldHits) -> None:
        old, self._paper, self._hits = self._paper, paper, hits
        if old is None or old.id != paper.id:
            self._shows_all_authors = False
        citation = paper.citation
        if paper.abstract.strip():
            self.guess.setText("STAND-IN TITLE, GUESSED FROM THE ABSTRACT")
        else:
            self.guess.setText("TITLE GUESSED FROM THE PDF" if paper.title_is_from_pdf else "NO TITLE")
        self.guess.setVisible(paper.title_is_guess)
        self.title.show_markup(citation.full_title, lambda text: hits(text, Field.TITLE))
        self._show_authors()
        venue, trashed = shortened(citation.venue_and_year, 70), "In the trash" if paper.trashed else ""
        self.edition.setText(joined(" · ", venue, decision(citation), paper.key, trashed))
        links = links_of(paper)
        for name, link in self.links.items():
            link.setVisible(name in links)
            link.setToolTip(tooltip(shortened(links.get(name, ""), 200)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Where there is room, the links go beside the venue and leave a line more to the abstract."""
        is_wide = self.width() >= _WIDE * self.fontMetrics().averageCharWidth()
        ways = QBoxLayout.Direction
        self._facts.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)

    def _show_authors(self) -> None:
        citation = self._paper.citation if self._paper else Citation()
        authors = citation.authors or citation.editors
        is_cut = len(authors) > _AUTHORS_SHOWN + 1 and not self._shows_all_authors
        shown = authors[:_AUTHORS_SHOWN] if is_cut else authors
        ink, hit, link = (self._theme.colour(name).name() for name in ("text", "hit", "link"))
        names = []
        for number, author in enumerate(shown):
            marked = f"; background-color: {hit}" if self._hits(author.name, Field.AUTHOR) else ""
            name = escape(shortened(author.name, 60))
            style = f"color: {ink}; text-decoration: none{marked}"
            names.append(
                "and others" if author == OTHERS else f'<a href="{number}" style="{style}">{name}</a>'
            )
        if more := len(authors) - len(shown):
            names.append(f'<a href="{_ALL_AUTHORS}" style="color: {link}">and&nbsp;{more}&nbsp;more</a>')
        self.authors.setText(joined(" ", ", ".join(names), editors_mark(citation)))
        self.authors.setVisible(bool(names))

    def _follow_author(self, link: str) -> None:
        if link == _ALL_AUTHORS:
            self._shows_all_authors = True
            self._show_authors()
        elif self._paper and (authors := self._paper.citation.authors):
            self.search_wanted.emit(term(Field.AUTHOR, authors[int(link)].name))
        elif self._paper:
            self.search_wanted.emit(term("editor", self._paper.citation.editors[int(link)].name))

    def _open(self, kind: LinkKind) -> None:
        if self._paper:
            open_link(links_of(self._paper).get(kind, ""))
