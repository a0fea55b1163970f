"""The theme and the text size: their commands, and their rows of Preferences."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from longlist.gui.shell import Command, Commands, Feature, StatusLine
from longlist.gui.widgets.labels import form
from longlist.gui.widgets.layouts import row
from longlist.gui.widgets.preferences import drop_down, overridden, section
from longlist.gui.widgets.theme import THEME, ZOOM, ZOOM_RANGE, Theme, ThemeMode
from longlist.system.settings import Settings

_MODES = {
    Command.SYSTEM_THEME: ThemeMode.SYSTEM,
    Command.LIGHT_THEME: ThemeMode.LIGHT,
    Command.DARK_THEME: ThemeMode.DARK,
}


@dataclass(eq=False)
class Appearance(Feature):
    commands: Commands
    status: StatusLine
    theme: Theme
    settings: Settings

    def set_up(self) -> None:
        self.commands.bind(Command.ZOOM_IN, lambda: self._zoom(self.theme.zoom + ZOOM_RANGE.step))
        self.commands.bind(Command.ZOOM_OUT, lambda: self._zoom(self.theme.zoom - ZOOM_RANGE.step))
        self.commands.bind(Command.RESET_ZOOM, lambda: self._zoom(ZOOM.default))
        for command, mode in _MODES.items():
            self.commands.bind(command, partial(self.theme.set_mode, mode))

    def preferences(self) -> QWidget:
        theme = self.theme
        modes = {"Same as the system": ThemeMode.SYSTEM, "Light": ThemeMode.LIGHT, "Dark": ThemeMode.DARK}
        mode = drop_down(modes, theme.mode, theme.set_mode)
        mode.setEnabled(not self.settings.overriding_variable(THEME))
        sizes = {f"{percent}%": percent for percent in sorted({*ZOOM_RANGE, theme.zoom})}
        fields = form({"&Theme": mode, "Text &size": drop_down(sizes, theme.zoom, theme.set_zoom)}, spacing=8)
        return section("Appearance", row(fields, None), overridden(self.settings, THEME))

    def _zoom(self, percent: int) -> None:
        self.theme.set_zoom(percent)
        self.status.say(f"Text size {self.theme.zoom}%")
