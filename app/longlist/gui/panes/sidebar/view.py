"""The sidebar: it shows the library's places, and follows and steers the browser."""

from functools import partial

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint
from PySide6.QtWidgets import QLineEdit

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.sidebar import folding
from longlist.gui.panes.sidebar.items import KEYWORDS_AT_ONCE, Group, Hint, Node, SidebarItem, sidebar_tree
from longlist.gui.panes.sidebar.tree import SidebarTree
from longlist.gui.shell import LatestQuery, Session
from longlist.gui.widgets.buttons import tool_button
from longlist.gui.widgets.layouts import framed, row
from longlist.gui.widgets.theme import Theme
from longlist.library import Library
from longlist.library.searching import queries
from longlist.model.errors import UsageError
from longlist.model.progress import Progress
from longlist.model.scope import Scope

_WORTH_A_FILTER = 15  # names


class Sidebar(SidebarTree):
    """`filter_bar` is for the window to put beside it."""

    def __init__(self, session: Session, browser: Browser, theme: Theme) -> None:
        super().__init__(theme)
        self.papers_dropped, self.new_list_wanted = self.shelves.papers_dropped, self.shelves.new_list_wanted
        self._session, self._browser, self._counting = session, browser, LatestQuery(session)
        self._found: dict[int, int] = {}
        self._folded = folding.load(session)
        self._folded_matches: set[str] = set()  # in place of the above while the filter is in use
        self._most_keywords = KEYWORDS_AT_ONCE
        self._is_following = False  # so what happens to the view is not the user's doing
        self._scope: Scope | None = None
        self._to_reveal: Scope | None = None
        self.setAccessibleName("Shelves, lists and tags")
        self.filter = QLineEdit(placeholderText="Find a list, tag or keyword", clearButtonEnabled=True)
        self.filter.setAccessibleName(self.filter.placeholderText())
        self.filter.textChanged.connect(self._filter)
        self.filter.returnPressed.connect(self._go_to_first_match)
        self.filter_bar = framed(row(self.filter, margins=(8, 6, 8, 8)))
        new_list = tool_button("New list", partial(self._take_hint, Hint.NEW_LIST))
        self.put_on_heading(Group.LISTS, theme.decorate(new_list, "plus"))
        find = tool_button("Find a keyword", self.filter.setFocus)
        self.put_on_heading(Group.KEYWORDS, theme.decorate(find, "search"))
        self.selectionModel().selectionChanged.connect(self._visit)
        self.clicked_again.connect(self._visit)
        self.hint_chosen.connect(self._take_hint)
        self.expanded.connect(self._note_fold)
        self.collapsed.connect(self._note_fold)
        self.shelves.list_dropped.connect(self._open_new_parent)
        browser.counted.connect(self.refresh)
        browser.counted.connect(self.count_searches)
        browser.moved.connect(self._notice_move)
        self.refresh()

    @property
    def item(self) -> SidebarItem | None:
        """The place being looked at."""
        node = self._selected()
        return node.item if node else None

    def item_at(self, point: QPoint) -> SidebarItem | None:
        index = self.indexAt(point)
        return self.shelves.node(index).item if index.isValid() else None

    def count_searches(self) -> None:
        searches = self._browser.overview.searches

        def count(library: Library, progress: Progress) -> dict[int, int]:
            counts = {}
            for search in searches:
                progress("Counting", 0, 0)
                try:
                    found = queries.search(library, search.query, complete=False)
                except UsageError:
                    continue
                if found.is_complete:
                    counts[search.id] = len(found.ids)
            return counts

        def counted(counts: dict[int, int]) -> None:
            self._found = counts
            self.refresh()

        if searches:
            self._counting.run(count, counted)

    def refresh(self) -> None:
        overview, wanted = self._browser.overview, self.filter.text()
        names = sum(map(len, (overview.lists, overview.searches, overview.own_tags, overview.imports)))
        self.filter_bar.setHidden(not (wanted or overview.keywords or names > _WORTH_A_FILTER))
        self._is_following = True
        self.setAutoScroll(False)  # or Qt opens the groups around a row that becomes current
        self.shelves.show(sidebar_tree(overview, self._found, wanted, self._most_keywords))
        for node in self.shelves.root.descendants():
            if node.children:
                self.setExpanded(self.shelves.index_of(node), node.item.fold_name not in self._folds)
        self._follow()

    @property
    def _folds(self) -> set[str]:
        return self._folded_matches if self.filter.text().strip() else self._folded

    def _selected(self) -> Node | None:
        return next(map(self.shelves.node, self.selectionModel().selectedIndexes()), None)

    def _notice_move(self) -> None:
        scope = self._browser.place.scope
        if self._scope not in (None, scope):  # at the start, the folds are as they were left
            self._to_reveal = scope
        self._scope = scope
        self._follow()

    def _follow(self) -> None:
        place, selected = self._browser.place, self._selected()
        here = [node for node in self.shelves.root.descendants() if node.item.scope == place.scope]
        saved = [node for node in here if node.item.search and node.item.query == place.query.strip()]
        node = selected if selected in saved else next(iter(saved + here), None)
        self._is_following = True
        self.setAutoScroll(False)
        if node is not selected:
            index = self.shelves.index_of(node) if node else QModelIndex()
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if node is None:
                self.clearSelection()
        self.setAutoScroll(True)
        self._is_following = False
        if node and node.item.scope == self._to_reveal:  # a new list has no row until the next count
            self._to_reveal = None
            self._reveal(node)

    def _reveal(self, node: Node) -> None:
        """Going to a list opens what is around it. Other groups stay folded."""
        if node.item.list_id or all(self.isExpanded(self.shelves.index_of(one)) for one in node.ancestors()):
            self.scrollTo(self.shelves.index_of(node))

    def _visit(self) -> None:
        if not self._is_following and (item := self.item) and item.scope:
            self._browser.open(item.scope, item.query)

    def _note_fold(self, index: QModelIndex) -> None:
        node = self.shelves.node(index)
        if self._is_following or not node.children:
            return
        (self._folds.discard if self.isExpanded(index) else self._folds.add)(node.item.fold_name)
        if self._folds is self._folded:
            folding.save(self._session, self._folded)

    def _open_new_parent(self, _list_id: int, parent: int | None) -> None:
        self._folded.discard(str(parent) if parent else Group.LISTS.name)
        folding.save(self._session, self._folded)

    def _take_hint(self, hint: Hint) -> None:
        if hint is Hint.NEW_LIST:
            self.new_list_wanted.emit([])
        elif hint is Hint.MORE_KEYWORDS:
            self._most_keywords += KEYWORDS_AT_ONCE
            self.refresh()

    def _filter(self) -> None:
        self._folded_matches, self._most_keywords = set(), KEYWORDS_AT_ONCE
        self.refresh()
        self.scrollToTop()

    def _go_to_first_match(self) -> None:
        """A list with lists in it may be on show only because one of those matches."""
        named = (node for node in self.shelves.root.descendants() if node.parent is not self.shelves.root)
        if node := next((node for node in named if node.item.scope and not node.children), None):
            self.setCurrentIndex(self.shelves.index_of(node))
            self.setFocus()
