"""Uses the window as a person does: by keys, clicks and drops."""

import gc

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit

from longlist.gui.launcher import Launcher
from longlist.gui.panes.dragging import DraggedRows
from longlist.gui.widgets.theme import Theme
from longlist.gui.widgets.waiting import WaitingDialog
from longlist.system.settings import Settings

PATIENCE = 30_000


class User:
    def __init__(self, qtbot, path):
        self.qtbot, self.path = qtbot, path
        self.app = QApplication.instance()
        self._font = self.app.font()
        self.launcher = None

    def __enter__(self):
        gc.disable()  # as the application does: no other thread may collect a widget
        gc.freeze()  # or each collection would go through all that earlier tests have left
        self.start()
        return self

    def __exit__(self, *error):
        if self.window:
            self.window.close_anyway()
        for widget in self.app.topLevelWidgets():
            widget.close()
        self.launcher = None
        self.app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.app.setStyleSheet("")
        self.app.setFont(self._font)
        gc.enable()
        gc.collect()
        gc.unfreeze()

    def start(self):
        settings = Settings()
        self.theme = Theme(self.app, settings)
        self.launcher = Launcher(settings, self.theme)
        self.launcher.open(self.path)
        if self.window:
            self.window.showNormal()  # on a small screen it starts maximised, and would not be resized
            self.window.resize(1280, 720)
            self.settle()

    def restart(self):
        self.press("Ctrl+Q")
        assert self.window is None
        self.start()

    @property
    def window(self):
        return self.launcher.window

    @property
    def library(self):
        """The window's own connection to it."""
        return self.window.session.library

    @property
    def page(self):
        return self.window.pages.page

    @property
    def dialog(self):
        shown = [w for w in self.app.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]
        return self.app.activeModalWidget() or (shown[-1] if shown else None)

    @property
    def status(self):
        return self.window.status.message.text()

    @property
    def titles(self):
        model = self.window.table.papers
        return [model.index(number, 0).data() for number in range(model.rowCount())]

    @property
    def shelves(self):
        return {node.item.text: node.item.count for node in self.sidebar_rows if node.item.scope}

    @property
    def sidebar_rows(self):
        """Those that are not folded away."""
        sidebar = self.window.sidebar
        return [
            node
            for node in sidebar.shelves.root.descendants()
            if all(sidebar.isExpanded(sidebar.shelves.index_of(outer)) for outer in node.ancestors())
        ]

    @property
    def paper(self):
        return self.window.reader.paper

    def feature(self, kind):
        return self.window.findChild(kind)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)
        self.settle()

    def settle(self):
        """Until the window has nothing left to do."""
        for _ in range(3):
            self.qtbot.wait(1)
            self.qtbot.waitUntil(
                lambda: (
                    not self.window
                    or (
                        self.window.has_features
                        and self.window.session.is_idle
                        and not self.window._reading.isActive()
                    )
                ),
                timeout=PATIENCE,
            )
        # No window manager is there to hand the focus back.
        if (front := self.dialog or self.window) and not (
            front.isActiveWindow() or self.app.activePopupWidget() or isinstance(front, WaitingDialog)
        ):
            front.activateWindow()
            self.qtbot.waitUntil(front.isActiveWindow)

    @property
    def _focus(self):
        front = self.app.activePopupWidget() or self.dialog or self.window
        return front.focusWidget() or front

    def press(self, *keys, settles=True):
        for name in keys:
            combination = QKeySequence(name)[0]
            QTest.keyClick(self._focus, combination.key(), combination.keyboardModifiers())
            if settles:
                self.settle()

    def type(self, text, settles=True):
        for character in text:
            if character.isascii() and character.isprintable():
                QTest.keyClicks(self._focus, character)
            else:
                key = Qt.Key.Key_Return if character == "\n" else 0
                event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
                self.app.sendEvent(self._focus, event)
        if settles:
            self.settle()

    def answer(self, key, text):
        """Open a picker or a dialog, and give it a text."""
        if key:
            self.press(key)
        self.type(text)
        self.press("Return")

    def command(self, text):
        self.answer("Ctrl+K", text)

    def search(self, query):
        self.press("Ctrl+F", "Backspace")
        self.answer("", query)

    def button(self, text):
        (found,) = [
            each
            for each in (self.dialog or self.window).findChildren(QAbstractButton)
            if each.isVisible()
            and text in (each.text().replace("&", "").split("  (")[0], each.accessibleName())
        ]
        return found

    def click(self, text):
        QTest.mouseClick(self.button(text), Qt.MouseButton.LeftButton)
        self.settle()

    def choose_format(self, purpose, format):
        """In the export dialog."""
        self.button(purpose).click()
        formats = self.dialog.chooser.formats
        (item,) = formats.findItems(format, Qt.MatchFlag.MatchExactly)
        QTest.mouseClick(
            formats.viewport(), Qt.MouseButton.LeftButton, pos=formats.visualItemRect(item).center()
        )
        self.settle()

    def choose_path(self, path, settles=True):
        assert isinstance(self.dialog, QFileDialog)
        self.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.dialog.accept()
        if settles:
            self.settle()

    def place_of_shelf(self, name):
        sidebar = self.window.sidebar
        index = sidebar.shelves.index_of(next(node for node in self.sidebar_rows if node.item.text == name))
        sidebar.scrollTo(index)
        return sidebar.visualRect(index).center()

    def click_shelf(self, name):
        QTest.mouseClick(
            self.window.sidebar.viewport(), Qt.MouseButton.LeftButton, pos=self.place_of_shelf(name)
        )
        self.settle()

    def click_row(self, number, modifiers=Qt.KeyboardModifier.NoModifier):
        table = self.window.table
        table.scrollTo(index := table.papers.index(number, 0))
        QTest.mouseClick(
            table.viewport(), Qt.MouseButton.LeftButton, modifiers, table.visualRect(index).center()
        )
        self.settle()

    def drop_files(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        self._drop(self.window, QPoint(600, 300), data)

    def drag_to_shelf(self, name):
        self._drop(
            self.window.sidebar.viewport(),
            self.place_of_shelf(name),
            DraggedRows(self.window.table.selected()),
        )

    def drag_above_row(self, number):
        table = self.window.table
        corner = table.visualRect(table.papers.index(number, 0)).topLeft()
        self._drop(table.viewport(), corner + QPoint(40, 4), DraggedRows(table.selected()))

    def _drop(self, target, point, data):
        how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            self.app.sendEvent(target, kind(QPointF(point), *how))
        self.settle()
