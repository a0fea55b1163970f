"""The sidebar's tree as a Qt model, and what may be dropped where."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, Qt, Signal

from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.panes.sidebar.items import Group, Hint, Node
from longlist.gui.widgets.labels import tooltip
from longlist.gui.widgets.painting import ModelIndex
from longlist.model.scope import Scope, Shelf

_ROOT = QModelIndex()
_TYPE = "application/x-longlist-place"
_TAKE_PAPERS = (Shelf.LIST, Shelf.TAG, Shelf.STARRED, Shelf.TO_READ, Shelf.TRASH)
_HEADING = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsDropEnabled
_PLACE = _HEADING | Qt.ItemFlag.ItemIsSelectable
_MOVABLE = _PLACE | Qt.ItemFlag.ItemIsDragEnabled


class DraggedPlace(QMimeData):
    """A list or a tag. As with `DraggedRows`, only the type travels to another window."""

    def __init__(self, scope: Scope) -> None:
        super().__init__()
        self.scope = scope
        self.setData(_TYPE, b"")


class SidebarModel(QAbstractItemModel):
    """A drop changes nothing here. It asks for an edit, whose outcome is then shown."""

    papers_dropped = Signal(Scope, list)
    new_list_wanted = Signal(list)  # with the papers to put in it
    list_dropped = Signal(int, object)  # a list, and its new parent or None
    tag_dropped = Signal(Scope)  # from Tags to Keywords, or the other way

    def __init__(self) -> None:
        super().__init__()
        self.root = Node()

    def node(self, index: ModelIndex) -> Node:
        node: Node = index.internalPointer() if index.isValid() else self.root
        return node

    def index_of(self, node: Node) -> QModelIndex:
        return self.createIndex(node.row, 0, node) if node.parent else QModelIndex()

    def show(self, tree: Node) -> None:
        """Rows that stay are kept, so that the view keeps its place."""
        waiting = [(self.root, tree)]
        while waiting:
            node, wanted = waiting.pop()
            self._replace_changed_rows(node, wanted.children)
            changed = []
            for child, new in zip(node.children, wanted.children, strict=True):
                if child.item != new.item:
                    child.item = new.item
                    changed.append(child)
                if child is not new and (child.children or new.children):
                    waiting.append((child, new))
            if changed:
                self.dataChanged.emit(self.index_of(changed[0]), self.index_of(changed[-1]))

    def _replace_changed_rows(self, node: Node, wanted: list[Node]) -> None:
        """Those between the first and the last difference."""
        old, new = ([each.item.identity for each in nodes] for nodes in (node.children, wanted))
        start = _shared_length(old, new)
        end = _shared_length(old[start:][::-1], new[start:][::-1])
        if gone := node.children[start : len(old) - end]:  # this keeps them alive while Qt points to them
            self.beginRemoveRows(self.index_of(node), start, start + len(gone) - 1)
            _adopt(node, start, len(gone), [])
            self.endRemoveRows()
        if added := wanted[start : len(new) - end]:
            self.beginInsertRows(self.index_of(node), start, start + len(added) - 1)
            _adopt(node, start, 0, added)
            self.endInsertRows()

    def index(self, row: int, column: int = 0, parent: ModelIndex = _ROOT) -> QModelIndex:
        children = self.node(parent).children
        exists = column == 0 and 0 <= row < len(children)
        return self.createIndex(row, 0, children[row]) if exists else QModelIndex()

    def parent(self, index: ModelIndex = _ROOT) -> QModelIndex:  # type: ignore[override]
        return self.index_of(self.node(index).parent or self.root)

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return len(self.node(parent).children)

    def columnCount(self, parent: ModelIndex = _ROOT) -> int:
        return 1

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        item = self.node(index).item
        if item.scope:
            return _MOVABLE if item.scope.shelf in (Shelf.LIST, Shelf.TAG) else _PLACE
        return _HEADING if index.isValid() and item.hint is not Hint.NO_MATCH else Qt.ItemFlag.NoItemFlags

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        item = self.node(index).item
        text = item.short_text or item.text
        if role == Qt.ItemDataRole.DisplayRole:
            return text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            new = f", {item.suggested} suggested" if item.suggested else ""
            return text if item.count is None else f"{text}, {item.count}{new}"
        return tooltip(item.tip) if role == Qt.ItemDataRole.ToolTipRole and item.tip else None

    def mimeTypes(self) -> list[str]:
        return [_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return DraggedPlace(self.node(indexes[0]).item.scope or Scope())

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction | Qt.DropAction.MoveAction

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: ModelIndex
    ) -> bool:
        target = self.node(parent)
        item = target.item
        if isinstance(data, DraggedRows):
            makes_list = item.heading_of is Group.LISTS or item.hint is Hint.NEW_LIST
            return bool(data.papers) and (item.scope.shelf in _TAKE_PAPERS if item.scope else makes_list)
        if not isinstance(data, DraggedPlace):
            return False
        moved = next((node for node in self.root.descendants() if node.item.scope == data.scope), None)
        if moved is None or moved.parent is target:
            return False
        if data.scope.shelf is Shelf.LIST:
            holds_lists = item.heading_of is Group.LISTS or item.list_id is not None
            return holds_lists and moved not in (target, *target.ancestors())
        return data.scope.shelf is Shelf.TAG and item.heading_of in (Group.TAGS, Group.KEYWORDS)

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: ModelIndex
    ) -> bool:
        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        item = self.node(parent).item
        if isinstance(data, DraggedRows) and item.scope:
            self.papers_dropped.emit(item.scope, data.papers)
        elif isinstance(data, DraggedRows):
            self.new_list_wanted.emit(data.papers)
        elif isinstance(data, DraggedPlace) and data.scope.shelf is Shelf.LIST:
            self.list_dropped.emit(data.scope.id, item.list_id)
        elif isinstance(data, DraggedPlace):
            self.tag_dropped.emit(data.scope)
        return True


def _shared_length(one: list[object], other: list[object]) -> int:
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _adopt(node: Node, start: int, replaced: int, children: list[Node]) -> None:
    node.children[start : start + replaced] = children
    for row, child in enumerate(node.children):
        child.parent, child.row = node, row
