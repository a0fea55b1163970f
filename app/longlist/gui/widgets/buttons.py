"""Buttons, links and popup menus."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QDesktopServices, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from longlist.gui.widgets.labels import literal, shortened, tooltip
from longlist.gui.widgets.layouts import styled
from longlist.text.urls import is_safe_link

Steps = dict[str, Callable[[], object]]
"""What the user can do next, by the text of each button."""


def button(text: str, run: Callable[[], object], role: str = "") -> QPushButton:
    made = styled(QPushButton(literal(text), autoDefault=False), role)
    made.clicked.connect(lambda: run())
    return made


def tool_button(name: str, run: Callable[[], object] | None = None, *, text: bool = False) -> QToolButton:
    """Give it its icon with `theme.decorate`. With `text`, the name is shown beside the icon."""
    made = QToolButton()
    made.setText(literal(name))
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    else:
        made.setToolTip(tooltip(name))
    if run:
        made.clicked.connect(lambda: run())
    return made


def menu_button(name: str) -> QToolButton:
    """A button that opens its `menu()`."""
    made = tool_button(name, text=True)
    made.setMenu(button_menu(made))
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def action_button(action: QAction, text: str = "") -> QToolButton:
    """A button for a command, under a shorter name, or as its icon alone."""
    made = tool_button(action.text().rstrip("…"), text=bool(text))
    if text:
        action.setIconText(text)
    made.setDefaultAction(action)
    return made


def fit_buttons(buttons: Sequence[QToolButton], room: int, *, alike: bool = False) -> None:
    """Without room for icons and texts, the icons go. Then the last buttons, or all alike, become icons."""
    style = Qt.ToolButtonStyle
    shown = [each for each in buttons if not each.isHidden()]
    for each in shown:
        each.setToolButtonStyle(style.ToolButtonTextBesideIcon)
    groups = [shown] if alike else [[each] for each in reversed(shown)]
    steps = [(shown, style.ToolButtonTextOnly), *((group, style.ToolButtonIconOnly) for group in groups)]
    for group, narrower in steps:
        if sum(each.sizeHint().width() for each in shown) > room:
            for each in group:
                each.setToolButtonStyle(narrower)


def button_menu(parent: QWidget) -> QMenu:
    """Qt does not tell a button that the pointer has left it for its menu, so it would stay tinted."""

    def untint() -> None:
        for each in parent.window().findChildren(QAbstractButton):
            if each.underMouse():
                each.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
                each.update()

    menu = QMenu(parent)
    menu.aboutToHide.connect(untint)
    return menu


def popup_menu(parent: QWidget) -> QMenu:
    """A menu for one use."""
    menu = button_menu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def open_link(url: str) -> None:
    if is_safe_link(url):
        QDesktopServices.openUrl(url)


class NoWheelComboBox(QComboBox):
    """For a scroll area, where scrolling must not change the choice under the pointer."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ElidedButton(QPushButton):
    """A link of one line that gives way when there is no room."""

    def __init__(self, text: str, detail: str, run: Callable[[], object]) -> None:
        super().__init__(autoDefault=False)
        self._text = " ".join(text.split())
        styled(self, "line").setAccessibleName(self._text)
        self.setToolTip(tooltip(f"{shortened(self._text, 300)}\n{detail}".strip()))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: run())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setText(
            literal(self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width() - 6))
        )
