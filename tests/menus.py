"""Uses the menus with the mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def rows_of(menu):
    return [action for action in menu.actions() if action.isVisible() and not action.isSeparator()]


def open_menu(user, title):
    bar = user.window.menuBar()
    _click(bar, title)
    assert user.app.activePopupWidget()
    return user.app.activePopupWidget()


def enabled_in(user, title):
    menu = open_menu(user, title)
    enabled = {action.text() for action in rows_of(menu) if action.isEnabled()}
    menu.close()
    user.settle()
    return enabled


def choose(user, title, text):
    _click(open_menu(user, title), text)
    user.settle()


def _click(menu, text):
    (action,) = [each for each in rows_of(menu) if each.text().replace("&", "") == text]
    assert action.isEnabled(), text
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
