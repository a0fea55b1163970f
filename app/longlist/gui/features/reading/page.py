"""Reading mode: the PDF fills the window, with the note beside it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from longlist.gui.panes import ReaderPane
from longlist.gui.panes.listing import papers_among
from longlist.gui.panes.papers.table import PapersTable
from longlist.gui.shell import Command, Commands, Page
from longlist.gui.widgets.buttons import tool_button
from longlist.gui.widgets.labels import label
from longlist.gui.widgets.theme import Theme
from longlist.text.author_line import author_line
from longlist.text.plain import to_plain

_STEPS = {
    Command.PREVIOUS_ON_PAGE: (-1, "Previous paper (K)", "up"),
    Command.NEXT_ON_PAGE: (1, "Next paper (J)", "unfolded"),
}


class ReadingPage(Page):
    def __init__(
        self, commands: Commands, theme: Theme, reader: ReaderPane, table: PapersTable, side: QWidget
    ) -> None:
        super().__init__("Reading", commands, theme)
        self._reader, self._table, self._side = reader, table, side
        self._position, self._steps = label(role="muted"), {}
        self.tools.addWidget(self._position)
        for command, (by, name, icon) in _STEPS.items():
            commands.bind(command, partial(self._step, by), partial(self._has_neighbour, by))
            self._steps[by] = theme.decorate(tool_button(name, partial(commands.run, command)), icon)
            self.tools.addWidget(self._steps[by])
        self.hide_buttons()
        side.hide()
        self.body.addWidget(reader.lend(self, for_reading=True), 1)
        self.setFocusProxy(reader.pdf)
        reader.paper_shown.connect(self._name)
        self._name()
        self.show_work()

    def leave(self) -> None:
        super().leave()
        self._reader.paper_shown.disconnect(self._name)
        for command in _STEPS:
            self._commands.unbind(command)
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self._side.show()
        self._reader.take_back()

    def _neighbour(self, by: int) -> int | None:
        """The number of its row. Headings are passed over."""
        rows, start = self._table.rows, self._table.currentIndex().row() + by
        further = range(start, len(rows)) if by > 0 else range(start, -1, -1)
        return next((number for number in further if isinstance(rows[number], int)), None)

    def _has_neighbour(self, by: int) -> bool:
        return self._neighbour(by) is not None

    def _step(self, by: int) -> None:
        if (number := self._neighbour(by)) is not None:
            self._table.go_to(number)

    def _name(self) -> None:
        paper, papers = self._reader.paper, papers_among(self._table.rows)
        self.title.setText(to_plain(paper.citation.full_title) if paper else "Reading")
        self.detail.setText(author_line(paper.citation.authors, 1) if paper else "")
        is_listed = paper and paper.id in papers
        self._position.setText(
            f"Paper {papers.index(paper.id) + 1:,} of {len(papers):,}" if paper and is_listed else ""
        )
        for by, step in self._steps.items():
            step.setEnabled(self._has_neighbour(by))
