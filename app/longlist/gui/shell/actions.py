"""The window's menus, with a QAction for each command."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from longlist.gui.shell.commands import Command, Menu
from longlist.gui.widgets.theme import Theme
from longlist.model.errors import LonglistError

Callback = Callable[[], object]

# macOS moves these to its application menu.
_ROLES = {
    Command.QUIT: QAction.MenuRole.QuitRole,
    Command.ABOUT: QAction.MenuRole.AboutRole,
    Command.PREFERENCES: QAction.MenuRole.PreferencesRole,
}


def key_names(command: Command) -> list[str]:
    """As the user's system writes them."""
    native = QKeySequence.SequenceFormat.NativeText
    return [QKeySequence(key).toString(native) for key in command.item.keys.split()]


class Commands:
    """A command is hidden until it is bound."""

    def __init__(
        self, window: QMainWindow, theme: Theme, catch_up: Callback, report: Callable[[LonglistError], object]
    ) -> None:
        """`catch_up` makes the panes show the papers that the user last asked for."""
        self._theme, self._catch_up, self._report = theme, catch_up, report
        self._offers: dict[Command, Callback] = {}
        self._open_menus: set[QMenu] = set()
        self._actions: dict[Command, QAction] = {}
        self._bindings: dict[Command, tuple[Callback, Callback | None]] = {}
        self._menus = {menu: window.menuBar().addMenu(menu.title) for menu in Menu if menu.top is menu}
        for menu in self._menus.values():
            menu.aboutToShow.connect(partial(self._prepare, menu))
            menu.aboutToHide.connect(partial(self._release, menu))
        for command in Command:
            action = self._actions[command] = QAction(command.item.text, window, visible=False)
            action.setMenuRole(_ROLES.get(command, QAction.MenuRole.NoRole))
            action.triggered.connect(partial(self._run, command))
            if command.item.in_menu:
                self._add_to_menu(command)
            window.addAction(action)

    def bind(
        self, command: Command, run: Callback, when: Callback | None = None, offered: Callback | None = None
    ) -> QAction:
        """`when` says whether the command applies.

        `offered` is for what can change unnoticed, such as the clipboard. Only menus and the palette ask it,
        so the command's key always reaches `run`.
        """
        if offered:
            self._offers[command] = offered
        action, item = self._actions[command], command.item
        # Keys and icons are set here, so that they do not delay the window's first paint.
        action.setShortcuts([QKeySequence(key) for key in item.keys.split()])
        action.setShortcutVisibleInContextMenu(True)
        action.setIconVisibleInMenu(False)
        if item.icon:
            self._theme.decorate(action, item.icon)
        if item.keys:
            action.setToolTip(f"{item.text.rstrip('…')} ({' or '.join(key_names(command))})")
        self._bindings[command] = run, when
        action.setVisible(True)
        return action

    def unbind(self, command: Command) -> None:
        del self._bindings[command]
        self._actions[command].setVisible(False)

    def __getitem__(self, command: Command) -> QAction:
        return self._actions[command]

    def __iter__(self) -> Iterator[Command]:
        """The bound commands, in the order of the menus."""
        return (command for command in Command if command in self._bindings)

    def run(self, *commands: Command) -> None:
        """Run the first of these that applies."""
        self._catch_up()
        self.refresh()
        for command in commands:
            if self[command].isEnabled():
                self[command].trigger()
                return

    def refresh(self) -> None:
        """Ask each command whether it applies, after the selection, the view or the library has changed."""
        for command, (_, when) in self._bindings.items():
            if when or command in self._offers:
                is_greyed = bool(self._open_menus) and not self._is_offered(command)
                self[command].setEnabled(self.applies(command) and not is_greyed)

    def applies(self, command: Command) -> bool:
        if command not in self._bindings:
            return False
        _, when = self._bindings[command]
        return when is None or bool(when())

    def available(self) -> list[Command]:
        """The commands to offer now, in the order of the menus."""
        self._catch_up()  # a right click may have selected another paper
        self.refresh()
        return [command for command in self if self[command].isEnabled() and self._is_offered(command)]

    def fill(self, menu: QMenu, wanted: Collection[Command]) -> None:
        """Add those of the commands that apply to a context menu."""
        menu.addActions([self[command] for command in self.available() if command in wanted])

    def _is_offered(self, command: Command) -> bool:
        return command not in self._offers or bool(self._offers[command]())

    def _add_to_menu(self, command: Command) -> None:
        home, menus = command.item.menu, self._menus
        if command.item.starts_group:
            menus.get(home, menus[home.top]).addSeparator()
        if home not in menus:
            menus[home] = menus[home.top].addMenu(home.title)
        menus[home].addAction(self[command])

    def _release(self, closed: QMenu) -> None:
        self._open_menus.discard(closed)
        self.refresh()

    def _prepare(self, opened: QMenu) -> None:
        """A submenu is hidden or disabled when all of its commands are."""
        self._open_menus.add(opened)
        self.refresh()
        for home, menu in self._menus.items():
            if home is not home.top:
                actions = [action for action in menu.actions() if not action.isSeparator()]
                menu.menuAction().setVisible(any(action.isVisible() for action in actions))
                menu.menuAction().setEnabled(any(action.isEnabled() for action in actions))

    def _run(self, command: Command, _is_checked: bool = False) -> None:
        run, when = self._bindings[command]
        try:
            # A command that always applies does not depend on the papers shown, and need not wait for them.
            if when:
                self._catch_up()
            if when is None or when():
                run()
        except LonglistError as error:
            self._report(error)
