"""Lays out the reader's parts: in its pane, on a page that has borrowed it, and in reading mode."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QStackedWidget, QTabBar, QWidget

from longlist.gui.panes.reader.abstract_page import AbstractPage
from longlist.gui.panes.reader.record.tab import RecordTab
from longlist.gui.panes.reader.top_bar import TopBar
from longlist.gui.panes.reader.writing import WritingDock
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.layouts import column, framed, row, rule, styled
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.typing_guard import TypingGuard
from longlist.model.names import counted

_LINE = 96  # characters
_LENT_LINE = 112  # a page has less height to give


class ReaderBody(QFrame):
    field_wanted = Signal()
    refused_wanted = Signal()  # the user wants to see a text that is not saved

    def __init__(
        self,
        theme: Theme,
        abstract: AbstractPage,
        record: RecordTab,
        pdf: QWidget,
        dock: WritingDock,
        several: QWidget,
    ) -> None:
        super().__init__()
        self._abstract, self._record, self._pdf, self._dock, self._several = (
            abstract,
            record,
            pdf,
            dock,
            several,
        )
        self._is_lent = self._is_reading = self._is_several = False
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Reader’s tabs")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pages = QStackedWidget()
        for name, page in (("Abstract", abstract), ("Record", record), ("PDF", pdf)):
            self.tabs.addTab(name)
            self._pages.addWidget(page)
        self.heading = label(role="heading")
        self.heading.setContentsMargins(10, 4, 0, 4)
        self._add_field = button("+ Add field", self.field_wanted.emit, "link")
        self._add_field.installEventFilter(TypingGuard(self))
        self.bar = TopBar(theme, self.tabs, self.heading, self._add_field)
        self._not_saved = button("", self.refused_wanted.emit, "link")
        self._warning = framed(row(self._not_saved, None, margins=(16, 3, 16, 3)), "warning")
        self._rule = rule()
        self._tabs_and_dock = column(self._pages, self._rule, dock, spacing=0)
        self._one = framed(self._tabs_and_dock)
        styled(self, "page").setLayout(column(self.bar, rule(), self._warning, self._one, several, spacing=0))
        self.tabs.currentChanged.connect(self._turn_to)
        theme.changed.connect(self._fit)
        self.warn_of(0)
        self._fit()

    @property
    def tab(self) -> QWidget | None:
        return self._pages.currentWidget()

    def show_tab(self, page: QWidget) -> None:
        self.tabs.setCurrentIndex(self._pages.indexOf(page))

    def show_several(self, is_several: bool) -> None:
        self._is_several = is_several
        for part in (self.tabs, self._one):
            part.setVisible(not is_several)
        self.heading.setVisible(is_several)
        self._several.setVisible(is_several)
        self.bar.setVisible(not (self._is_reading and self.tab is self._pdf))
        self._add_field.setVisible(not is_several and self.tab is self._record)

    def warn_of(self, refused: int) -> None:
        if refused:
            self._not_saved.setText(f"Show {counted(refused, 'field')} not saved")
        self._warning.setVisible(bool(refused))

    def lay_out(self, *, is_lent: bool, is_reading: bool) -> None:
        """In reading mode the note stands beside the pages."""
        self._is_lent, self._is_reading = is_lent, is_reading
        self._abstract.footer.setVisible(not is_lent)
        self.bar.offer_adding(is_reading or not is_lent)
        ways = QBoxLayout.Direction
        self._tabs_and_dock.setDirection(ways.LeftToRight if is_reading else ways.TopToBottom)
        self._rule.setVisible(not is_reading)
        self._dock.stand_beside(is_reading)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._dock.fit(event.size())

    def _turn_to(self, number: int) -> None:
        """The focus is not left to Qt, which would put it in the new tab's first field."""
        focus = self.window().focusWidget()
        if focus and self._pages.isAncestorOf(focus):
            self.tabs.setFocus()
        self._pages.setCurrentIndex(number)
        self.show_several(self._is_several)

    def _fit(self) -> None:
        line = _LENT_LINE if self._is_lent else _LINE
        for page in (self._abstract.text, self._record.form):
            page.setMaximumWidth(self.fontMetrics().averageCharWidth() * line)
        self._dock.fit(self.size())
