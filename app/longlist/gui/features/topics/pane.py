"""The topics of the papers shown, as a map and a list."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QFrame, QListWidget, QTabWidget, QWidget

from longlist.discovery.topics.topic_map import SimilarPair, TopicMap
from longlist.gui.features.topics.map_view import ZOOM_STEP, MapView
from longlist.gui.features.topics.topic_list import TopicList
from longlist.gui.panes import Browser
from longlist.gui.panes.listing import Narrowing
from longlist.gui.panes.rows import plain_title
from longlist.gui.shell import Job, Session
from longlist.gui.widgets.buttons import tool_button
from longlist.gui.widgets.labels import ElidedLabel, label, shortened, tooltip
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.timers import single_shot
from longlist.library.discovering import topics
from longlist.library.discovering.topics import Survey
from longlist.library.searching import browsing
from longlist.model.errors import CancelledError, LonglistError
from longlist.model.names import counted
from longlist.text.plain import to_plain

_SETTLE_MILLISECONDS = 500
_HINT = "Click a topic, or draw a loop around dots, to list those papers."
_PAIRS_TAB = 2


class _Request(NamedTuple):
    papers: frozenset[int]
    is_list: bool
    is_among_all: bool  # the map is of all papers, with these marked on it


class TopicsPane(QFrame):
    def __init__(self, session: Session, browser: Browser, theme: Theme, hide: Callable[[], object]) -> None:
        super().__init__()
        styled(self, "page")
        self._session, self._browser = session, browser
        self.survey = Survey(TopicMap())
        self._asked: _Request | None = None
        self._mapped: Narrowing | None = None  # such as “Most like…”, whose papers the map is of
        self._chosen: Narrowing | None = None  # on the map
        self._job: Job | None = None
        self._timer = single_shot(self, self.refresh, _SETTLE_MILLISECONDS)
        self.map, self.list = MapView(self._describe), TopicList()
        self.pairs = styled(QListWidget(), "choices")
        self.pairs.setAccessibleName("Entries that are nearly the same")
        self.pairs.setWordWrap(True)
        self.summary, self.within = ElidedLabel("muted"), QComboBox()
        self.within.addItems(["This list alone", "This list among all papers"])
        self.within.setAccessibleName("Topics of")
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self._with_tools(self.map, theme), "Map")
        self.tabs.addTab(self.list, "List")
        self.tabs.addTab(self.pairs, "")
        close = theme.decorate(tool_button("Hide the topics", hide), "close")
        top = row(label("Topics", "heading"), 4, self.summary, None, close, margins=(14, 8, 10, 0))
        self._within = framed(row(self.within, None, margins=(14, 4, 10, 2)))
        self.setLayout(column(top, self._within, self.tabs, spacing=0))
        self.setFocusProxy(self.map)
        self.map.stepped.connect(self._step)
        self.list.currentRowChanged.connect(lambda row: self._choose(row - 1) if row > 0 else self._widen())
        self.map.topic_clicked.connect(self._choose)
        self.map.lassoed.connect(lambda ids: self._narrow(f"{counted(len(ids))} chosen on the map", ids))
        self.map.cleared.connect(self._widen)
        self.pairs.currentRowChanged.connect(self._choose_pair)
        self.within.currentIndexChanged.connect(self.refresh)
        browser.arrived.connect(self._follow)

    @staticmethod
    def _with_tools(view: MapView, theme: Theme) -> QWidget:
        zoom_in = theme.decorate(tool_button("Zoom in (+)", lambda: view.zoom(ZOOM_STEP)), "plus")
        zoom_out = theme.decorate(tool_button("Zoom out (−)", lambda: view.zoom(1 / ZOOM_STEP)), "minus")
        hint = label(_HINT, "small", wrap=True)
        tools = row(
            hint, zoom_out, zoom_in, tool_button("Fit", view.show_all), spacing=2, margins=(14, 0, 10, 4)
        )
        tools.setStretchFactor(hint, 1)
        layout = column(view, tools, spacing=0)
        layout.setStretchFactor(view, 1)
        return framed(layout)

    def _describe(self, paper: int) -> tuple[str, str]:
        found = browsing.load(self._session.library, [paper])
        return (plain_title(found[0]), to_plain(found[0].abstract)) if found else ("", "")

    def _follow(self) -> None:
        if self.isVisible():
            self._timer.start()
            if self._browser.place.narrowing in (None, self._mapped):
                self.map.light(None)
                self.list.mark(0)

    def stop(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
            self._job = self._asked = None

    def refresh(self) -> None:
        listing = self._browser.listing
        narrowing, is_list = listing.place.narrowing, listing.place.list_id is not None
        if narrowing is None or narrowing is not self._chosen:
            self._mapped = narrowing if narrowing and narrowing.is_ranked else None
        ids = listing.found.ids
        if self._mapped:
            found = set(ids)
            ids = [paper for paper in self._mapped.ids if paper in found]
        asked = _Request(frozenset(ids), is_list, is_list and self.within.currentIndex() == 1)
        self._within.setVisible(is_list)
        if asked == self._asked:
            return
        self.stop()
        self._asked = asked
        self._show(Survey(TopicMap()), "Finding topics…" if ids else "There are no papers here.")
        if not ids:
            return

        def done(survey: Survey) -> None:
            if self._job is job:
                self._job = None
                self._show(survey, "These papers have too little text to group.")

        def fail(error: LonglistError) -> None:
            if self._job is job:
                self._job = self._asked = None
                reason = "Stopped." if isinstance(error, CancelledError) else str(error)
                self._show(Survey(TopicMap()), reason)

        arguments = list(ids), asked.is_list, asked.is_among_all
        job = self._job = self._session.job(
            "Finding topics", topics.survey, *arguments, done=done, failed=fail, upkeep=True
        )

    def _show(self, survey: Survey, otherwise: str) -> None:
        self.survey, found = survey, survey.map.topics
        listed = self._asked.papers if self._asked and self._asked.is_among_all else None
        counts = None if listed is None else [len(listed.intersection(topic.papers)) for topic in found]
        self.map.show_map(survey.map, otherwise)
        self.map.ring(listed or frozenset())
        self.list.show_topics(found, counts)
        size = f"{counted(len(found), 'topic')} in {counted(len(survey.map.papers))}"
        covered = f"; the list covers {sum(map(bool, counts))}" if counts else ""
        self.summary.setText(f"{size}{covered}" if found else "")
        paired = [paper for pair in survey.similar_pairs for paper in (pair.first, pair.second)]
        titles = browsing.titles(self._session.library, paired)
        with QSignalBlocker(self.pairs):
            self.pairs.clear()
            for number, pair in enumerate(survey.similar_pairs):
                names = [to_plain(titles.get(paper, "")) for paper in (pair.first, pair.second)]
                self.pairs.addItem("\n".join(shortened(name, 76) for name in names))
                self.pairs.item(number).setToolTip(tooltip("\n".join([*names, _shared(pair)])))
        self.tabs.setTabText(_PAIRS_TAB, f"Nearly the same ({len(survey.similar_pairs):,})")
        self.tabs.setTabVisible(_PAIRS_TAB, bool(survey.similar_pairs))

    def _step(self, by: int) -> None:
        self.list.setCurrentRow(min(max(self.list.currentRow() + by, 0), self.list.count() - 1))

    def _widen(self) -> None:
        self._browser.narrow(self._mapped)

    def _choose(self, number: int, paper: int | None = None) -> None:
        topic = self.survey.map.topics[number]
        self._narrow(f"Topic: {topic.name}", topic.papers, number, paper)

    def _choose_pair(self, number: int) -> None:
        if number >= 0:
            pair = self.survey.similar_pairs[number]
            self._narrow(f"Nearly the same. {_shared(pair)}", [pair.first, pair.second])

    def _narrow(
        self, name: str, ids: Sequence[int], topic: int | None = None, paper: int | None = None
    ) -> None:
        self.map.light(frozenset(ids), topic)
        self.list.mark(-1 if topic is None else topic + 1)
        self._chosen = Narrowing(name, tuple(ids))
        self._browser.narrow(self._chosen, paper)


def _shared(pair: SimilarPair) -> str:
    return f"Both mention {', '.join(pair.phrases)}." if pair.phrases else ""
