"""The window's menus, with a QAction for each command."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from longlist.gui.shell.commands import Command, Menu
from longlist.gui.widgets.theme import Theme
from longlist.model.errors import LonglistError

Callback = Callable[[], object]

MOST_ROWS = 14  # a longer menu is hard to scan, and with large text it leaves a small screen

# macOS moves these to its application menu.
_ROLES = {Command.QUIT: QAction.MenuRole.QuitRole, Command.ABOUT: QAction.MenuRole.AboutRole}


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
        self._actions: dict[Command, QAction] = {}
        self._bindings: dict[Command, tuple[Callback, Callback | None]] = {}
        self._menus = {menu: window.menuBar().addMenu(menu.title) for menu in Menu if menu.top is menu}
        for menu in self._menus.values():
            menu.aboutToShow.connect(self._prepare_menus)
        for command in Command:
            action = self._actions[command] = QAction(command.item.text, window, visible=False)
            action.setMenuRole(_ROLES.get(command, QAction.MenuRole.NoRole))
            action.triggered.connect(partial(self._run, command))
            self._add_to_menu(command)
            window.addAction(action)

    def bind(self, command: Command, run: Callback, when: Callback | None = None) -> QAction:
        """`when` says whether the command applies."""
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
            if when:
                self[command].setEnabled(bool(when()))

    def fill(self, menu: QMenu, wanted: Collection[Command]) -> None:
        """Add those of the commands that apply to a context menu."""
        self.refresh()
        offered = [command for command in self if command in wanted and self[command].isEnabled()]
        submenus: dict[Menu, QMenu] = {}
        for number, command in enumerate(offered):
            home = command.item.menu
            if number and offered[number - 1].item.menu.top is not home.top:
                menu.addSeparator()
            has_company = sum(other.item.menu is home for other in offered) > 1
            if len(offered) > MOST_ROWS and home is not home.top and has_company and home not in submenus:
                submenus[home] = menu.addMenu(home.title)
            submenus.get(home, menu).addAction(self[command])

    def _add_to_menu(self, command: Command) -> None:
        home, menus = command.item.menu, self._menus
        if command.item.starts_group:
            menus.get(home, menus[home.top]).addSeparator()
        if home not in menus:
            menus[home] = menus[home.top].addMenu(home.title)
        menus[home].addAction(self[command])

    def _prepare_menus(self) -> None:
        """A submenu is hidden or disabled when all of its commands are."""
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
