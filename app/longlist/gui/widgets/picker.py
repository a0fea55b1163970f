"""A popup for choosing by a click or by typing: tags, lists, places and commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QFrame,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import ElidedLabel, label
from longlist.gui.widgets.layouts import column, styled
from longlist.gui.widgets.painting import ModelIndex, draw_line, fill_rounded
from longlist.gui.widgets.theme import Theme
from longlist.model.names import folded

_MOST_SHOWN = 200
_VISIBLE = 10


@dataclass(frozen=True, slots=True)
class Choice:
    text: str
    run: Callable[[], object]
    icon: str = ""
    colour: str = "muted"
    detail: str = ""
    leads: bool = False  # made from what was typed, it comes before the names that would complete that


Creator = Callable[[str], Sequence[Choice]]


class Pick(Protocol):
    """Opens a Picker over the window."""

    def __call__(self, prompt: str, choices: Sequence[Choice], create: Creator | None = None) -> object: ...


class Picker(QFrame):
    """`create` makes the choices that are offered when what was typed is none of the others."""

    def __init__(
        self,
        window: QWidget,
        theme: Theme,
        prompt: str,
        choices: Sequence[Choice],
        create: Creator | None = None,
    ) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        styled(self, "popup").setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.theme = theme
        self.shown: list[Choice] = []
        self._choices = [(folded(choice.text), choice) for choice in choices]
        self._create = create
        self._created: Sequence[Choice] = ()
        self._is_naming = False
        self.field = QLineEdit(
            placeholderText="Type to search, or type a new name" if create else "Type to search"
        )
        self.field.setAccessibleName(prompt)
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._filter)
        self._nothing = label("", "muted")
        self._nothing.setMargin(6)
        self.rows = styled(QListWidget(), "bare")
        self.rows.setAccessibleName("Choices")
        self.rows.setUniformItemSizes(True)
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.setItemDelegate(_ChoiceDelegate(self))
        self.rows.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.rows.clicked.connect(self._choose)
        self.rows.currentRowChanged.connect(self._name_verb)
        title = ElidedLabel("heading", prompt)
        self.setLayout(column(title, self.field, self.rows, self._nothing, self._buttons(), margins=12))
        self.setFixedWidth(min(window.width() - 40, max(520, self.fontMetrics().averageCharWidth() * 72)))
        corner = QPoint((window.width() - self.width()) // 2, min(90, window.height() // 10))
        self._row_height = self.fontMetrics().height() + 14
        self._most_rows = min(max((window.height() - corner.y()) // self._row_height - 5, 3), _VISIBLE)
        self._filter("")
        self.move(window.mapToGlobal(corner))
        self.show()
        self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
                QApplication.sendEvent(self.rows, event)
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._choose()
                return True
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click in a text field outside also enters it. What is typed next would else run as commands."""
        clicked = QApplication.widgetAt(event.globalPosition().toPoint())
        super().mousePressEvent(event)
        while clicked and not clicked.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            clicked = clicked.parentWidget()
        if clicked and not self.isVisible():
            clicked.setFocus(Qt.FocusReason.MouseFocusReason)

    def _buttons(self) -> QDialogButtonBox:
        box, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self._verb, self._new = button("Choose", self._choose, "primary"), button("New…", self._ask_name)
        box.addButton(self._new, roles.ResetRole)  # which stands apart, on the left
        box.addButton(button("Cancel", self.close), roles.RejectRole)
        box.addButton(self._verb, roles.AcceptRole)
        for each in box.buttons():
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # typing always goes to the field
        return box

    def _ask_name(self) -> None:
        """What is typed from now on, or was already, is a name and not a search."""
        self._is_naming = True
        self.field.setPlaceholderText("Name")
        self._filter(self.field.text())

    def _name_verb(self) -> None:
        creates = self.shown[max(self.rows.currentRow(), 0)] in self._created if self.shown else self._create
        self._verb.setText("Create" if creates else "Choose")
        self._verb.setEnabled(bool(self.shown))

    def _filter(self, text: str) -> None:
        typed = folded(text)
        matches = [pair for pair in self._choices if all(word in pair[0] for word in typed.split())]
        if self._is_naming:
            matches = [pair for pair in matches if pair[0] == typed]
        elif typed:
            # First the exact name, then names that begin with the text, then those with a word that does.
            matches.sort(
                key=lambda pair: (pair[0] != typed, not pair[0].startswith(typed), f" {typed}" not in pair[0])
            )
        self.shown = [choice for _, choice in matches[:_MOST_SHOWN]]
        if self._create and typed and not (matches and matches[0][0] == typed):
            # Completion comes first only where a word begins with what was typed.
            completions = sum(f" {typed}" in f" {name}" for name, _ in matches[:_MOST_SHOWN])
            self._created = self._create(" ".join(text.split()))
            place = 0 if any(choice.leads for choice in self._created) else completions
            self.shown[place:place] = self._created
        with QSignalBlocker(self.rows):
            self.rows.clear()
        self.rows.addItems([choice.text for choice in self.shown])
        self.rows.setCurrentRow(0)
        self.rows.setVisible(bool(self.shown))
        self._name_verb()
        self._new.setVisible(bool(self._create and self._choices) and not self._is_naming)
        nothing = (
            "Nothing matches. Try fewer letters." if self._choices else "There is nothing to choose from."
        )
        self._nothing.setText("Type a name, then click Create." if self._create else nothing)
        self._nothing.setVisible(not self.shown)
        self.rows.setFixedHeight(min(len(self.shown), self._most_rows) * self._row_height)
        if layout := self.layout():
            layout.activate()
        self.resize(self.width(), self.minimumSizeHint().height())

    def _choose(self) -> None:
        if self.shown:
            choice = self.shown[max(self.rows.currentRow(), 0)]
            self.close()
            choice.run()


class _ChoiceDelegate(QStyledItemDelegate):
    def __init__(self, picker: Picker) -> None:
        super().__init__(picker)
        self._picker = picker

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        return QSize(100, self._picker.fontMetrics().height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        choice, theme = self._picker.shown[index.row()], self._picker.theme
        if option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, option.rect, theme.colour("selection"))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            fill_rounded(painter, option.rect, theme.colour("hover"))
        area = option.rect.adjusted(8, 0, -10, 0)
        if choice.icon:
            square = QRect(area.left(), area.center().y() - 7, 16, 16)
            theme.icon(choice.icon, choice.colour).paint(painter, square)
            area.setLeft(area.left() + 24)
        used = draw_line(painter, area, choice.detail, option.font, theme.colour("muted"), right=True)
        draw_line(painter, area.adjusted(0, 0, -used - 12, 0), choice.text, option.font, theme.colour("text"))
