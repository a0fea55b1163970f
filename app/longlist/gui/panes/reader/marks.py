"""The star, status, lists and tags of one paper or of several, with the controls that change them."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from longlist.gui.panes.reader.name_button import NameButton
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import NoWheelComboBox, button, tool_button
from longlist.gui.widgets.flow_layout import FlowLayout
from longlist.gui.widgets.labels import joined, shortened, tooltip
from longlist.gui.widgets.layouts import add_all, framed, row, styled
from longlist.gui.widgets.pager import Pager
from longlist.gui.widgets.theme import Theme
from longlist.model.paper import Status, Tag
from longlist.model.query import Facet, term
from longlist.model.summary import Placement, Summary

STATUS_COMMANDS = {
    Status.NONE: Command.CLEAR_STATUS,
    Status.TO_READ: Command.MARK_TO_READ,
    Status.READING: Command.MARK_READING,
    Status.READ: Command.MARK_READ,
}
_CHIPS_AT_ONCE = 20  # of either kind


class MarksBar(QFrame):
    """Its controls act on the whole selection."""

    search_wanted = Signal(str)
    list_wanted = Signal(int)
    tag_removed = Signal(str)
    list_removed = Signal(int)

    def __init__(self, theme: Theme, commands: Commands) -> None:
        super().__init__()
        self._theme, self._commands = theme, commands
        self._summary = Summary()
        self.star = styled(tool_button("Star", partial(commands.run, Command.STAR)), "outlined")
        self.status = NoWheelComboBox(placeholderText="Mixed")
        self.status.setAccessibleName("Reading status")
        self.status.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.status.addItems([status.label for status in Status])
        self.status.activated.connect(lambda number: commands.run(STATUS_COMMANDS[list(Status)[number]]))
        self._flow = FlowLayout(5)
        self._flow.addWidget(self.star)
        self._flow.addWidget(self.status)
        self._chips: list[QWidget] = []
        self.setLayout(self._flow)
        self._list_pager, self._tag_pager = Pager("lists", _CHIPS_AT_ONCE), Pager("tags", _CHIPS_AT_ONCE)
        for pager in (self._list_pager, self._tag_pager):
            self._flow.addWidget(pager)
            pager.turned.connect(self._show_chips)
        self._show_chips()
        theme.changed.connect(self._show_chips)

    def show_summary(self, summary: Summary) -> None:
        old, self._summary = self._summary, summary
        self._show_star()
        statuses = list(summary.statuses) or [Status.NONE]
        self.status.setCurrentIndex(list(Status).index(statuses[0]) if len(statuses) == 1 else -1)
        if (old.papers, old.tags, old.placements) != (summary.papers, summary.tags, summary.placements):
            self._show_chips()

    def _show_star(self) -> None:
        starred, papers = self._summary.starred, self._summary.papers
        is_mixed, is_starred = 0 < starred < papers, 0 < starred == papers
        icon = "star-filled" if is_starred else "star-half" if is_mixed else "star"
        self._theme.decorate(self.star, icon, "star" if starred else "muted")
        verb = "Unstar" if is_starred else "Star"
        self.star.setAccessibleName(verb)
        self.star.setText(self._share(starred) if is_mixed else verb)
        self.star.setToolTip(f"{verb} all {papers:,} (S)" if papers > 1 else f"{verb} (S)")
        style = Qt.ToolButtonStyle
        self.star.setToolButtonStyle(style.ToolButtonTextBesideIcon if is_mixed else style.ToolButtonIconOnly)

    def _show_chips(self) -> None:
        summary = self._summary
        lists = [list(places) for _, places in groupby(summary.placements, lambda each: each.list_id)]
        lists = lists[self._list_pager.page_of([places[0].list_id for places in lists])]
        tags = list(summary.tags)[self._tag_pager.page_of([tag.name for tag in summary.tags])]
        list_chips, tag_chips = list(map(self._list_chip, lists)), list(map(self._tag_chip, tags))
        add = button("+ Tag", partial(self._commands.run, Command.TAG), "link")
        add.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for old in self._chips:
            old.hide()
            self._flow.removeWidget(old)
            old.deleteLater()
        self._chips = [*list_chips, *tag_chips, add]
        # A pager stands before its chips, so that it stays under the pointer as the pages turn.
        self._flow.removeWidget(self._tag_pager)
        add_all(self._flow, [*list_chips, self._tag_pager, *tag_chips, add])

    def _list_chip(self, places: list[Placement]) -> QWidget:
        list_id, name = places[0].list_id, places[0].list_name
        section = places[0].section_name if len(places) == 1 else ""
        text = joined(" › ", shortened(name, 26), shortened(section, 20))
        go = self._link(text, self._summary.count_in(list_id), partial(self.list_wanted.emit, list_id))
        go.setToolTip(tooltip(f"Show the list “{name}”"))
        go.setIcon(self._theme.icon("list"))
        go.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        remove = partial(self.list_removed.emit, list_id)
        return self._chip(go, f"Remove from the list {name}", remove, "grey")

    def _tag_chip(self, tag: Tag) -> QWidget:
        search = partial(self.search_wanted.emit, term(Facet.TAG, tag.name))
        go = self._link(shortened(tag.name, 32), self._summary.tags[tag], search)
        go.setToolTip(tooltip(f"Search for the tag “{tag.name}”"))
        remove = partial(self.tag_removed.emit, tag.name)
        return self._chip(go, f"Remove the tag {tag.name}", remove, tag.colour)

    def _link(self, text: str, papers: int, run: Callable[[], object]) -> QPushButton:
        is_mixed = papers < self._summary.papers
        link = styled(NameButton(f"{text} · {self._share(papers)}" if is_mixed else text), "chip")
        link.clicked.connect(lambda: run())
        return link

    def _chip(self, link: QPushButton, removal: str, remove: Callable[[], object], colour: str) -> QWidget:
        cross = button("×", remove, "chip")
        cross.setAccessibleName(removal)
        cross.setToolTip(tooltip(removal))
        cross.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        strong, soft = (each.name() for each in self._theme.tint(colour))
        chip = framed(row(link, cross, spacing=0, margins=(5, 0, 3, 0)))
        chip.setStyleSheet(
            f"QFrame {{ background: {soft}; border-radius: 9px; }} QPushButton {{ color: {strong}; }}"
        )
        return chip

    def _share(self, papers: int) -> str:
        return f"{papers:,} of {self._summary.papers:,}"
