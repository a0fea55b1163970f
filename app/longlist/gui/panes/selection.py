"""The papers that commands act on."""

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.listing import Row, papers_among
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.panes.reader.pane import ReaderPane
from longlist.gui.shell import Pages
from longlist.model.paper import Paper


class PaperSelection:
    """Those selected in the table, or the one on a page that has borrowed the reader.

    Its conditions are false while any other page is open.
    """

    def __init__(self, browser: Browser, table: PapersTable, reader: ReaderPane, pages: Pages) -> None:
        self._browser, self._table, self._reader, self._pages = browser, table, reader, pages
        self.paper_shown = reader.paper_shown

    @property
    def current(self) -> Row | None:
        return self._table.current

    @property
    def paper(self) -> Paper | None:
        """The one in the reader. There is none while several are selected."""
        return self._reader.paper

    def rows(self) -> list[Row]:
        return self._table.selected()

    def selected(self) -> list[int]:
        """The selected papers, in the order shown."""
        return self.shown() if self._reader.is_lent else papers_among(self.rows())

    def shown(self) -> list[int]:
        """The paper in the reader, if there is one."""
        return [self.paper.id] if self.paper else []

    def has_selected(self) -> bool:
        return self._table.selected_count() > 0 if self._pages.is_browsing() else self.has_shown()

    def has_shown(self) -> bool:
        return self.paper is not None and self._reader.is_in_view()

    def is_in_list(self) -> bool:
        return self._pages.is_browsing() and self.shows_list()

    def shows_list(self) -> bool:
        """Also in reading mode, which goes through the same papers."""
        is_list = self._browser.listing.place.list_id is not None and self._browser.reading_list is not None
        return is_list and (self._pages.is_browsing() or self._reader.is_reading)
