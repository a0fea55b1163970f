"""Opens an editor in a cell of the table, and says under it why a text is refused."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Signal
from PySide6.QtWidgets import QStyleOptionViewItem, QTableView, QWidget

from longlist.gui.panes.cell_inputs import CellInput, LineInput, input_for
from longlist.gui.panes.papers.cells import CellDelegate
from longlist.gui.panes.papers.model import PapersModel
from longlist.gui.widgets.labels import WarningBox
from longlist.gui.widgets.painting import ModelIndex
from longlist.gui.widgets.theme import Theme

_LEAST_DIGITS, _REFUSAL_DIGITS = 12, 44  # widths


class EditingDelegate(CellDelegate):
    """The input saves as it is typed in, so nothing is lost whichever way the editor goes."""

    ended = Signal(object)  # the Ending that the user asked for

    def __init__(self, view: QTableView, model: PapersModel, theme: Theme) -> None:
        super().__init__(view, model, theme)
        self.input: CellInput | None = None
        self.refusal = WarningBox()
        self.refusal.setParent(view.viewport())
        self.refusal.hide()
        model.typed.settled.connect(self._show_newest)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> QWidget:
        cell = self._model.cell_at(index)
        assert cell
        made = input_for(cell.field, self._model.typed)
        made.has_moves = True
        newest = self._model.typed.newest(cell)
        made.show_cell(cell, self._model.text_of(cell) if newest is None else newest)
        made.ended.connect(self.ended)
        made.widget.setParent(parent)
        made.widget.setAutoFillBackground(True)
        self.input = made
        return made.widget

    def _show_newest(self) -> None:
        edited = self.input
        if not (edited and edited.cell):
            return
        text = self._model.typed.newest(edited.cell)
        if text is not None and text != edited.text:
            edited.show_cell(edited.cell, text)
            if isinstance(edited, LineInput):
                edited.line.selectAll()  # as when it opens

    def setEditorData(self, editor: QWidget, index: ModelIndex) -> None:
        """Qt calls this at each repaint of the model, which must not replace what is being typed."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: ModelIndex) -> None:
        self._model.typed.flush()

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        area = QRect(option.rect)
        area.setHeight(max(self._line_height, editor.minimumSizeHint().height()))
        area.moveTop(option.rect.top() - (area.height() - self._line_height) // 2)
        if editor.inherits("QCheckBox"):
            area.setLeft(area.left() + 3)
        else:
            area.setWidth(max(area.width(), _LEAST_DIGITS * editor.fontMetrics().horizontalAdvance("0")))
            area.moveRight(min(area.right(), self._view.viewport().width() - 1))
        editor.setGeometry(area)

    def destroyEditor(self, editor: QWidget, index: ModelIndex) -> None:
        if self.input and self.input.widget is editor:
            self.input = None
            self.refusal.setText("")
        super().destroyEditor(editor, index)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The input tells how it is left. Qt's own handling would close it on a refused text."""
        return False

    def close(self) -> None:
        if closing := self.input:
            closing.ended.disconnect(self.ended)
            self.closeEditor.emit(closing.widget)

    def refuse(self, why: str) -> None:
        assert self.input
        editor, room, box = self.input.widget.geometry(), self._view.viewport().rect(), self.refusal
        box.setText(f"{why} Esc leaves the cell as it was.")
        width = min(_REFUSAL_DIGITS * box.fontMetrics().horizontalAdvance("0"), room.width())
        box.resize(width, box.heightForWidth(width))
        fits_below = editor.bottom() + box.height() < room.bottom()
        top = editor.bottom() + 2 if fits_below else editor.top() - box.height() - 1
        box.move(max(min(editor.left(), room.width() - width), 0), top)
        box.raise_()
