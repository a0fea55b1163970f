"""The reader's first tab: a paper's title, marks and abstract, and where it came from."""

from longlist.gui.panes.reader.header import FieldHits, PaperHeader
from longlist.gui.panes.reader.origins import origins
from longlist.gui.panes.reader.scroller import SteadyScroller
from longlist.gui.shell import Commands
from longlist.gui.widgets.labels import OptionalLabel, label
from longlist.gui.widgets.layouts import centred, column, framed, rule
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.typeset.view import TypesetView
from longlist.library.searching.browsing import Context
from longlist.model.paper import Paper
from longlist.model.query import Field


class AbstractPage(SteadyScroller):
    def __init__(self, theme: Theme, commands: Commands) -> None:
        super().__init__("Reader")
        self._typeset: tuple[Paper, object] | None = None
        self.header, self.abstract = PaperHeader(theme, commands), TypesetView("Abstract", "prose")
        self._no_abstract = label("This paper has no abstract.", "muted", wrap=True)
        self.keywords, self.sources = OptionalLabel("muted"), OptionalLabel("muted")
        for text in (self.keywords, self.sources):
            text.setMinimumWidth(1)
        self.under_tags, self.under_abstract, self.related = column(), column(), column()
        self.footer = framed(column(rule(), self.related, self.sources, spacing=12))
        self.text = framed(
            column(
                column(self.header, self.under_tags, spacing=2), rule(), self.abstract, self._no_abstract,
                self.under_abstract, self.keywords, self.footer, None, spacing=10,
            )
        )  # fmt: skip
        self.setWidget(framed(centred(self.text, margins=(22, 14, 22, 16)), "page"))
        self.hold_still(self.abstract)

    def show_paper(self, paper: Paper, context: Context, hits: FieldHits, sought: object) -> None:
        """`sought` is what `hits` looks for."""
        if (paper, sought) != self._typeset:  # a large change reloads the paper even if it is the same
            self._typeset = paper, sought
            self.header.show_paper(paper, hits)
            self.abstract.show_markup(paper.abstract, lambda text: hits(text, Field.ABSTRACT))
        self.abstract.setVisible(bool(paper.abstract.strip()))
        self._no_abstract.setVisible(not paper.abstract.strip())
        keywords = ", ".join(tag.name for tag in paper.tags if tag.is_automatic)
        self.keywords.setText(f"Keywords: {keywords}" if keywords else "")
        self.sources.setText(origins(context))
