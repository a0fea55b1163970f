"""The popup in which the values of a filter are found and ticked."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListView,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import label, tooltip
from longlist.gui.widgets.layouts import column, row, styled
from longlist.gui.widgets.painting import ModelIndex, draw_line, fill_rounded
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted, folded

_ROOT = QModelIndex()
_ROWS_SHOWN = 11
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Offer(NamedTuple):
    value: str  # as a query has it
    name: str
    papers: int


class Offers(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.shown: Sequence[Offer] = ()
        self.ticked: Collection[str] = ()

    def rowCount(self, parent: ModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if not index.isValid():
            return None
        offer = self.shown[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return f"{offer.name}, {counted(offer.papers)}"
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(offer.name)
            case Qt.ItemDataRole.CheckStateRole:
                return Qt.CheckState.Checked if offer.value in self.ticked else Qt.CheckState.Unchecked
        return None

    def show(self, offers: Sequence[Offer], ticked: Collection[str]) -> None:
        """The same values with other counts or ticks keep the view's place."""
        if offers and [one.value for one in offers] == [one.value for one in self.shown]:
            self.shown, self.ticked = offers, ticked
            self.dataChanged.emit(self.index(0), self.index(len(offers) - 1))
        else:
            self.beginResetModel()
            self.shown, self.ticked = offers, ticked
            self.endResetModel()


class FilterPanel(QFrame):
    """It stays open while values are clicked. Enter ticks one and closes it."""

    kind_chosen = Signal()
    toggled = Signal(str)

    def __init__(self, parent: QWidget, theme: Theme, kinds: Mapping[str, str]) -> None:
        """`kinds` has the name of each filter, and the key that opens it."""
        super().__init__(parent, Qt.WindowType.Popup)
        styled(self, "popup").setAccessibleName("Filter")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on Filter would open it again
        self._keys = list(kinds.values())
        self._offers: list[tuple[str, Offer]] = []  # each with its folded name
        self._ticked: Collection[str] = ()
        self._if_empty = ""
        self.kinds = styled(QListWidget(), "choices")
        self.kinds.setAccessibleName("Filter by")
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.kinds.addItems(list(kinds))
        self.kinds.setCurrentRow(0)
        self.field = QLineEdit(placeholderText="Type to find a value")
        self.field.setAccessibleName("Find a value")
        self.offers, self.values = Offers(self), styled(QListView(), "bare")
        self.values.setAccessibleName("Values")
        self.values.setModel(self.offers)
        self.values.setUniformItemSizes(True)
        self.values.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.values.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.values.setItemDelegate(_OfferDelegate(self.offers, theme))
        self.notice, self.rule = label(role="muted", wrap=True), label(role="small", wrap=True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        foot = row(self.rule, button("Done", self.close), margins=(8, 0, 0, 0))
        foot.setStretch(0, 1)
        right = column(self.field, self.values, self.notice, foot)
        right.setStretchFactor(self.values, 1)
        right.setStretchFactor(self.notice, 1)
        self.setLayout(row(self.kinds, right, spacing=4, margins=(4, 8, 8, 8)))
        self.kinds.currentRowChanged.connect(self._start_kind)
        self.kinds.clicked.connect(lambda: self.field.setFocus())
        self.field.textChanged.connect(self._narrow)
        self.values.clicked.connect(self._toggle)
        for part in (self.kinds, self.field):
            part.installEventFilter(self)

    def open_below(self, anchor: QWidget) -> None:
        metrics, screen = self.fontMetrics(), anchor.screen().availableGeometry()
        self.kinds.ensurePolished()
        self.kinds.doItemsLayout()  # with the style sheet's padding, and the present size of text
        self.kinds.setFixedWidth(self.kinds.sizeHintForColumn(0) + 28)
        size = QSize(metrics.horizontalAdvance("0") * 66, (metrics.height() + 12) * (_ROWS_SHOWN + 3))
        corner = anchor.mapToGlobal(anchor.rect().bottomLeft()) + QPoint(0, 2)
        size = size.boundedTo(QSize(screen.width(), max(screen.bottom() - corner.y(), screen.height() // 2)))
        corner.setX(max(screen.left(), min(corner.x(), screen.right() + 1 - size.width())))
        corner.setY(min(corner.y(), screen.bottom() + 1 - size.height()))
        self.setGeometry(QRect(corner, size))
        self.show()
        self.kinds.setFocus()
        self._start_kind()

    def offer(self, offers: Sequence[Offer], ticked: Collection[str], if_empty: str) -> None:
        self._offers = [(folded(one.name), one) for one in offers]
        self._ticked, self._if_empty = ticked, if_empty
        self._narrow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key, letter = event.key(), event.text().upper()
        if watched is self.kinds and letter in self._keys:
            self.kinds.setCurrentRow(self._keys.index(letter))
            self.field.setFocus()
        elif watched is self.kinds and key in (*_ENTER, Qt.Key.Key_Right):
            self.field.setFocus()
        elif watched is self.field and key in _MOVES:
            QApplication.sendEvent(self.values, event)
        elif watched is self.field and key in _ENTER and self.offers.shown:
            self._toggle(self.values.currentIndex())
            self.close()
        elif watched is self.field and key == Qt.Key.Key_Left and not self.field.text():
            self.kinds.setFocus()
        else:
            return False
        return True

    def _start_kind(self) -> None:
        self.field.clear()
        self.offer((), (), "Counting…")
        self.kind_chosen.emit()

    def _narrow(self) -> None:
        words = folded(self.field.text()).split()
        shown = [one for name, one in self._offers if all(word in name for word in words)]
        self.offers.show(shown, self._ticked)
        if shown and not self.values.currentIndex().isValid():
            self.values.setCurrentIndex(self.offers.index(0))
        self.notice.setText("No value contains this text." if self._offers else self._if_empty)
        self.notice.setVisible(not shown)
        self.values.setVisible(bool(shown))

    def _toggle(self, index: QModelIndex) -> None:
        self.toggled.emit(self.offers.shown[index.row()].value)


class _OfferDelegate(QStyledItemDelegate):
    def __init__(self, offers: Offers, theme: Theme) -> None:
        super().__init__(offers)
        self._offers, self._theme = offers, theme

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        offer, colour = self._offers.shown[index.row()], self._theme.colour
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, option.rect, colour("selection"))
        area, size = option.rect.adjusted(8, 0, -10, 0), option.fontMetrics.ascent() + 2
        box = QRect(area.left(), area.center().y() - size // 2 + 1, size, size)
        if offer.value in self._offers.ticked:
            fill_rounded(painter, box, colour("accent"), 4)
            self._theme.icon("check", "on_accent").paint(painter, box.adjusted(1, 1, -1, -1))
        else:
            fill_rounded(painter, box, colour("outline"), 4)
            fill_rounded(painter, box.adjusted(1, 1, -1, -1), colour("base"), 3)
        used = draw_line(painter, area, f"{offer.papers:,}", option.font, colour("muted"), right=True)
        draw_line(painter, area.adjusted(size + 8, 0, -used - 12, 0), offer.name, option.font, colour("text"))
        painter.restore()
