"""The presenter, the priority and the list's own columns of the paper in the reader."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QSizePolicy, QWidget

from longlist.gui.panes.browser import Browser
from longlist.gui.panes.cell_inputs import CellInput, Ending, input_for
from longlist.gui.panes.reader.scroller import SteadyScroller
from longlist.gui.panes.typed_cells import Cell, TypedCells
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel, label
from longlist.gui.widgets.layouts import clear, column, framed, row, styled
from longlist.library.organising.entry_fields import EntryField
from longlist.model.reading_list import Entry

_CAPTION, _PAIR = 14, 27  # characters: the widest caption, and the least for a caption with its input
_GAP = 4


class EntryForm(QFrame):
    """It takes no room in a list that has neither a plan nor columns. A feature gives `more` its menu."""

    left = Signal()  # by Enter or Escape
    rearranged = Signal()
    menu_wanted = Signal()

    def __init__(self, browser: Browser, cells: TypedCells) -> None:
        super().__init__()
        self.inputs: list[CellInput] = []
        self.is_folded = False
        self._browser, self._cells = browser, cells
        self._list_id, self._with_plan = 0, 0  # the second is a list whose empty plan the user asked to see
        self._entry: Entry | None = None
        self._captions: list[QWidget] = []
        self._across = self._most_height = 0
        self.more = button("Plan and columns", self.menu_wanted.emit, "small-link")
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more.setToolTip("Who presents it, whether it is required, and columns of your own")
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._scroller = SteadyScroller("Plan and columns")
        self._scroller.setWidget(framed(column(self._grid, None, spacing=0), "side"))
        self._scroller.focus_dropped.connect(self.left)
        self.problem = label(role="small-error", wrap=True)
        discard = button("Discard", self._discard_refused, "small-link")
        self._refusal = framed(row(self.problem, discard))
        self.problem.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        styled(self, "side").setLayout(column(self._scroller, self._refusal, spacing=2))
        browser.arrived.connect(self._show)
        cells.settled.connect(self._show_problem)
        self._show()

    def show_entry(self, list_id: int, entry: Entry | None) -> None:
        self._list_id, self._entry = list_id, entry
        self._show()

    def shows(self, cell: Cell) -> bool:
        return not self.isHidden() and any(
            each.cell and each.cell.place == cell.place for each in self.inputs
        )

    def is_typing(self) -> bool:
        focus = self.window().focusWidget()
        return isinstance(focus, QLineEdit) and self.isAncestorOf(focus)

    def fold(self, is_folded: bool = True) -> None:
        self.is_folded = is_folded
        self._show()

    def unfold(self) -> None:
        self.fold(False)

    def start_typing(self) -> None:
        """In the first of the list's own columns, or else in the plan."""
        if not self._fields():
            self._with_plan = self._list_id
        self.unfold()
        if first := min(self.inputs, key=lambda each: not each.field.is_own, default=None):
            first.widget.setFocus(Qt.FocusReason.TabFocusReason)
            self._scroller.ensureWidgetVisible(first.widget, 0, 0)

    def limit_height(self, height: int) -> None:
        """More fields then scroll. One row always shows."""
        self._most_height = height
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _fields(self) -> list[EntryField]:
        listing = self._browser.listing
        if listing.place.list_id != self._list_id:
            return []
        is_planned = self._entry and (self._entry.presenter or self._entry.priority)  # newer than the listing
        is_wanted = self._with_plan == self._list_id or self._has_focus_in_plan()
        has_plan = listing.has_plan or is_planned or is_wanted
        return [field for field in listing.fields if field.is_own or has_plan]

    def _has_focus_in_plan(self) -> bool:
        """Clearing the last presenter must not take the field away under the user."""
        return any(each.widget.hasFocus() and not each.field.is_own for each in self.inputs)

    def _show(self) -> None:
        entry, was_hidden = self._entry, self.isHidden()
        fields = self._fields() if entry else []
        self.more.setVisible(entry is not None)
        if fields and fields != [each.field for each in self.inputs]:
            self._make_inputs(fields)
        self.setHidden(self.is_folded or not fields)
        if fields and entry and entry.paper:
            self._fill(entry, entry.paper)
        self._show_problem()
        if self.isHidden() != was_hidden:
            self.rearranged.emit()

    def _fill(self, entry: Entry, paper: int) -> None:
        for each in self.inputs:
            cell = Cell(self._list_id, paper, each.field)
            typed = self._cells.get(cell)
            each.show_cell(cell, typed.text if typed else each.field.text(entry))

    def _make_inputs(self, fields: list[EntryField]) -> None:
        if self.isAncestorOf(self.window().focusWidget()):
            self.left.emit()
        clear(self._grid)
        self.inputs = [input_for(field, self._cells) for field in fields]
        self._captions = [ElidedLabel("small", field.column.name) for field in fields]
        for each in self.inputs:
            each.ended.connect(partial(self._end, each))
            each.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._across = 0
        self._arrange()
        self.rearranged.emit()

    def _arrange(self) -> None:
        """As many side by side as fit."""
        if not self.inputs:
            return
        letter = self.fontMetrics().averageCharWidth()
        across = min(max(self.width() // (_PAIR * letter), 1), 2, len(self.inputs))
        if across != self._across:
            self._across = across
            while self._grid.takeAt(0):
                pass
            for number, (caption, each) in enumerate(zip(self._captions, self.inputs, strict=True)):
                line, place = divmod(number, across)
                caption.setContentsMargins(8 if place else 0, 0, 0, 0)
                self._grid.addWidget(caption, line, 2 * place)
                self._grid.addWidget(each.widget, line, 2 * place + 1)
            for place in range(2):
                self._grid.setColumnStretch(2 * place + 1, int(place < across))
        for caption in self._captions:
            caption.setMaximumWidth(_CAPTION * letter)
        line = self.fontMetrics().height() + 12
        for each in self.inputs:
            each.widget.setFixedHeight(line)
        needed = -(-len(self.inputs) // across) * (line + _GAP) - _GAP
        self._scroller.setFixedHeight(min(needed, max(self._most_height, line)))

    def _end(self, edited: CellInput, ending: Ending) -> None:
        if ending is Ending.ESCAPE and edited.cell:
            self._discard(edited)
        self._cells.flush()
        is_refused = (
            bool(edited.cell and self._cells.get(edited.cell))
            and edited.field.column.fitted(edited.text) is None
        )
        if ending is Ending.ESCAPE or (ending is Ending.ENTER and not is_refused):
            self.left.emit()

    def _discard(self, edited: CellInput) -> None:
        if edited.cell and (typed := self._cells.get(edited.cell)):
            self._cells.discard(edited.cell)
            edited.show_cell(edited.cell, typed.text)

    def _refused(self) -> CellInput | None:
        drafts = ((each, each.cell and self._cells.get(each.cell)) for each in self.inputs)
        return next((each for each, typed in drafts if typed and typed.problem), None)

    def _discard_refused(self) -> None:
        if refused := self._refused():
            self._discard(refused)

    def _show_problem(self) -> None:
        refused = self._refused()
        typed = self._cells.get(refused.cell) if refused and refused.cell else None
        self.problem.setText(typed.problem if typed else "")
        self._refusal.setVisible(typed is not None)
        if refused and typed:
            refused.show_cell(typed.cell, typed.text)  # it may have been typed in the table
