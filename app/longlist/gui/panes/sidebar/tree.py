"""How the sidebar's tree answers the mouse, the keys and drags."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QToolButton, QTreeView

from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.sidebar.delegate import SidebarDelegate
from longlist.gui.panes.sidebar.items import Group, Hint
from longlist.gui.panes.sidebar.model import DraggedPlace, SidebarModel
from longlist.gui.widgets.labels import label, shortened
from longlist.gui.widgets.layouts import styled
from longlist.gui.widgets.painting import ModelIndex
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.timers import single_shot

_HOVER_MILLISECONDS = 600
_CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class SidebarTree(QTreeView):
    hint_chosen = Signal(Hint)
    clicked_again = Signal()  # the row that was selected already

    def __init__(self, theme: Theme) -> None:
        self._buttons: dict[Group, QToolButton] = {}
        self.shelves = SidebarModel()
        super().__init__(headerHidden=True, rootIsDecorated=False, uniformRowHeights=True, indentation=0)
        self._delegate = SidebarDelegate(self, self.shelves, theme)
        self._is_pressed_on_place = False
        self._hovered = QPersistentModelIndex()
        self._hovering = single_shot(self, lambda: self.expand(self._hovered), _HOVER_MILLISECONDS)
        styled(self, "bare").setModel(self.shelves)
        self.setItemDelegate(self._delegate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)

    def put_on_heading(self, group: Group, button: QToolButton) -> None:
        self._buttons[group] = button
        button.setParent(self.viewport())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._place_buttons()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_buttons()

    def _place_buttons(self) -> None:
        headings = {node.item.heading_of: node for node in self.shelves.root.children}
        for group, button in self._buttons.items():
            button.setVisible(group in headings)
            if group in headings:
                row = self.visualRect(self.shelves.index_of(headings[group]))
                size = row.height() - 2
                button.setGeometry(self.viewport().width() - size - 6, row.top() + 1, size, size)

    def keyboardSearch(self, search: str) -> None:
        """Turned off, because letters are commands."""

    def selectionCommand(
        self, index: ModelIndex, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """The place being looked at stays selected while the arrow keys pass over a heading."""
        flag = QItemSelectionModel.SelectionFlag
        is_choice = event is None or event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)
        return flag.ClearAndSelect if is_choice and self.shelves.node(index).item.scope else flag.NoUpdate

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in _CHOOSING_KEYS and index.isValid() and not self.shelves.node(index).item.scope:
            self._choose(index)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, is_left = self.indexAt(event.position().toPoint()), event.button() == Qt.MouseButton.LeftButton
        self._is_pressed_on_place = self._is_on_place(event)
        if self._is_pressed_on_place:
            is_again = self.selectionModel().isSelected(index)
            super().mousePressEvent(event)
            if is_again and is_left:
                self.clicked_again.emit()
        elif is_left and index.isValid():
            self._choose(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._is_on_place(event):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Only a drag follows the mouse. Qt would also visit each row that a pressed button passes."""
        selected = self.selectedIndexes()
        is_movable = selected and selected[0].flags() & Qt.ItemFlag.ItemIsDragEnabled
        if not event.buttons() or (is_movable and self._is_pressed_on_place):
            super().mouseMoveEvent(event)

    def _is_on_place(self, event: QMouseEvent) -> bool:
        """Rather than on a heading, a hint or a chevron."""
        index = self.indexAt(point := event.position().toPoint())
        node = self.shelves.node(index)
        chevron = self._delegate.chevron(node, self.visualRect(index))
        folds = node.children and point.x() <= chevron.right() and event.button() == Qt.MouseButton.LeftButton
        return bool(node.item.scope) and not folds

    def _choose(self, index: QModelIndex) -> None:
        if hint := self.shelves.node(index).item.hint:
            self.hint_chosen.emit(hint)
        else:
            self.setExpanded(index, not self.isExpanded(index))

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Qt would carry the whole row along, which hides the row that it is over."""
        for index in self.selectedIndexes():
            drag, tag = QDrag(self), label(shortened(index.data()))
            tag.setMargin(4)
            drag.setMimeData(self.shelves.mimeData([index]))
            drag.setPixmap(tag.grab())
            drag.setHotSpot(QPoint(-16, -16))
            drag.exec(Qt.DropAction.MoveAction)

    # A drop is always on a row. Qt's handlers would take one near a row's edge for a drop on its parent.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(isinstance(event.mimeData(), DraggedRows | DraggedPlace))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # scrolls near the edges
        index = self.indexAt(event.position().toPoint())
        takes_it = self.shelves.canDropMimeData(event.mimeData(), event.dropAction(), -1, -1, index)
        event.setAccepted(takes_it)
        self._delegate.drop_target = QPersistentModelIndex(index if takes_it else QModelIndex())
        if self._hovered != index:
            self._hovered = QPersistentModelIndex(index)
            self._hovering.start()
        self.viewport().update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._hovering.stop()
        self._hovered = self._delegate.drop_target = QPersistentModelIndex()

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        index = self.indexAt(event.position().toPoint())
        event.setAccepted(self.shelves.dropMimeData(event.mimeData(), event.dropAction(), -1, -1, index))
