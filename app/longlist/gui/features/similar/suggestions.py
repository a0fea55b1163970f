"""Similar papers and suggested tags in the reader, and more papers like a selection or a list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal

from longlist.gui.panes import Browser, PaperSelection, ReaderPane
from longlist.gui.panes.listing import Narrowing
from longlist.gui.panes.rows import byline, plain_title
from longlist.gui.shell import Command, Commands, Edits, Feature, LatestQuery, Session, StatusLine
from longlist.gui.shell.word_features import WordFeatureLoader
from longlist.gui.widgets.buttons import ElidedButton, button
from longlist.gui.widgets.flow_layout import FlowLayout
from longlist.gui.widgets.labels import ElidedLabel, label, shortened
from longlist.gui.widgets.layouts import clear, column, framed, row
from longlist.gui.widgets.timers import single_shot
from longlist.library import Library
from longlist.library.discovering import recommending
from longlist.library.organising import tagging
from longlist.library.searching import browsing
from longlist.model.errors import LonglistError
from longlist.model.names import counted
from longlist.model.paper import Paper, Tag
from longlist.model.progress import Progress
from longlist.model.scope import Scope
from longlist.text.plain import to_plain

_SHOWN = 5
_MORE = 100
# In a larger library, similar papers are found only on request: each paper takes 2.5 kB of memory.
_MOST_UNASKED = 250_000
_SETTLE_MILLISECONDS = 120
_START_MILLISECONDS = 700
_BUSY_MILLISECONDS = 1500


@dataclass(eq=False)
class Suggestions(Feature):
    session: Session
    commands: Commands
    edits: Edits
    status: StatusLine
    browser: Browser
    reader: ReaderPane
    selection: PaperSelection
    word_features: WordFeatureLoader

    paper_chosen = Signal(int)

    def set_up(self) -> None:
        self.similar: list[Paper] = []
        self.tags: list[Tag] = []
        self._paper: int | None = None
        self._looking, self._widening = LatestQuery(self.session), LatestQuery(self.session)
        self._timer = single_shot(self, self._prepare)
        self._delay = _START_MILLISECONDS
        self._links, self._chips = column(spacing=0), FlowLayout(2)
        self._state = label(role="muted", wrap=True)
        selection = self.selection
        more = button("More like this", lambda: self._like(selection.shown()), "link")
        heading = row(ElidedLabel("caption", "SIMILAR PAPERS"), None, more)
        self.reader.related.addLayout(column(heading, self._state, self._links, spacing=2))
        self._suggested = framed(self._chips)
        self._suggested.hide()
        self.reader.under_tags.addWidget(self._suggested)
        bind = self.commands.bind
        bind(Command.ACCEPT_TAG, self._accept, lambda: selection.has_shown() and self.tags)
        bind(Command.MORE_LIKE_THESE, lambda: self._like(selection.selected()), selection.has_selected)
        bind(
            Command.MORE_LIKE_LIST,
            self._like_list,
            lambda: selection.is_in_list() and self.browser.listing.rows,
        )
        self.reader.paper_shown.connect(self._follow)
        self.word_features.progressed.connect(self._state.setText)

    def _follow(self) -> None:
        paper = self.reader.paper
        self._looking.cancel()
        if paper is None or paper.id != self._paper:
            self._paper = paper.id if paper else None
            self._show([], [], "Looking…")
        if paper:
            self._show_tags([tag for tag in self.tags if tag not in paper.tags])
            self._timer.start(self._delay)

    def _prepare(self) -> None:
        if self.browser.overview.papers > _MOST_UNASKED:
            self._show([], [], "In a library this large, similar papers are found only when you ask.")
        elif self.session.is_importing_or_indexing:  # the user is waiting for that, so it comes first
            self._timer.start(_BUSY_MILLISECONDS)
        else:
            self._delay = _SETTLE_MILLISECONDS
            self.word_features.when_ready(self._look, self._fail)

    def _look(self) -> None:
        paper = self._paper
        if paper is None:
            return

        def look(library: Library, progress: Progress) -> tuple[list[Paper], list[Tag]]:
            similar = recommending.similar(library, [paper], _SHOWN, progress=progress)
            return browsing.load(library, similar), recommending.suggested_tags(library, paper, progress)

        self._looking.run(look, lambda found: self._show(*found, "No other paper is like it."), self._fail)

    def _fail(self, error: LonglistError) -> None:
        self._show([], [], str(error))

    def _show(self, similar: list[Paper], tags: list[Tag], otherwise: str) -> None:
        self._state.setText(otherwise)
        self._state.setVisible(not similar)
        if similar != self.similar:
            self.similar = similar
            clear(self._links)
            for paper in similar:
                choose = partial(self.paper_chosen.emit, paper.id)
                self._links.addWidget(ElidedButton(plain_title(paper), byline(paper.citation), choose))
        self._show_tags(tags)

    def _show_tags(self, tags: list[Tag]) -> None:
        if tags != self.tags:
            self.tags = tags
            clear(self._chips)
            self._chips.addWidget(label("Suggested tags:", "muted"))
            for tag in tags:
                accept = partial(self._accept, tag)
                self._chips.addWidget(button(f"+ {shortened(tag.name, 30)}", accept, "link"))
            self._suggested.setVisible(bool(tags))
            self.commands.refresh()

    def _accept(self, tag: Tag | None = None) -> None:
        name = (tag or self.tags[0]).name
        self.edits.make(f"Tagged 1 paper “{name}”.", tagging.add, name, self.selection.shown())

    def _like(self, ids: list[int]) -> None:
        what, paper = f"these {counted(len(ids))}", self.reader.paper
        if paper and len(ids) == 1:
            what = f"“{shortened(to_plain(paper.citation.full_title), 60)}”"
        self._find_more_like(
            what, lambda library, progress: recommending.similar(library, ids, _MORE, progress=progress)
        )

    def _like_list(self) -> None:
        list_id, what = self.browser.place.scope.id, f"the list “{self.browser.name}”"
        self._find_more_like(
            what, lambda library, progress: recommending.like_list(library, list_id, _MORE, progress)
        )

    def _find_more_like(self, what: str, find: Callable[[Library, Progress], list[int]]) -> None:
        place = self.browser.place

        def go(ids: list[int]) -> None:
            self.status.say("Alt+Left goes back.")
            self.browser.open(Scope(), narrowing=Narrowing(f"Most like {what}", tuple(ids), is_ranked=True))

        def show(ids: list[int]) -> None:
            """The first comparison in a large library is slow, and the user may have moved on."""
            if self.browser.place == place and self.reader.isVisible() and not self.reader.is_typing():
                go(ids)
            else:
                self.status.say(f"Found the papers most like {what}.", {"Show them": partial(go, ids)})

        self.status.say("Looking for similar papers…")
        self.word_features.when_ready(partial(self._widening.run, find, show), self.session.report)
