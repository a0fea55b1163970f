"""Colours, icons and text size, in light and dark."""

import json
from enum import StrEnum
from string import Template
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication
from shiboken6 import isValid

from longlist.system import paths
from longlist.system.settings import Setting, Settings

Decorated = TypeVar("Decorated", bound=QAction | QAbstractButton)


class ThemeMode(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


THEME = Setting("theme", ThemeMode.SYSTEM.value)
ZOOM = Setting("zoom", 100)
ZOOM_RANGE = range(80, 201, 10)

_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window, _Role.AlternateBase),
    "base": (_Role.Base,),
    "raised": (_Role.Button, _Role.ToolTipBase, _Role.Light),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "border": (_Role.Midlight,),
    "edge": (_Role.Mid, _Role.Dark),
    "accent": (_Role.Highlight, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
    "link": (_Role.Link, _Role.LinkVisited),
}


class Theme(QObject):
    """One for the application. The names of its colours are the keys of `resources/palettes/light.json`."""

    changed = Signal()

    def __init__(self, app: QApplication, settings: Settings) -> None:
        super().__init__()
        self._app = app
        self._settings = settings
        self._base_font = QFont(app.font())
        self._values: dict[str, Any] = {}
        self._icons: dict[tuple[str, str], QIcon] = {}
        self._decorated: WeakKeyDictionary[QAction | QAbstractButton, tuple[str, str]] = WeakKeyDictionary()
        self.is_dark = False
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    @property
    def mode(self) -> ThemeMode:
        return next((mode for mode in ThemeMode if mode == self._settings.get(THEME)), ThemeMode.SYSTEM)

    @property
    def zoom(self) -> int:
        return min(max(self._settings.get(ZOOM), ZOOM_RANGE[0]), ZOOM_RANGE[-1])

    def set_mode(self, mode: ThemeMode) -> None:
        self._settings.set(THEME, mode.value)
        self._apply()

    def set_zoom(self, percent: int) -> None:
        self._settings.set(ZOOM, min(max(percent, ZOOM_RANGE[0]), ZOOM_RANGE[-1]))
        self._apply()

    def colour(self, name: str) -> QColor:
        """A colour of the interface (`muted`), or the strong form of a tag's colour (`green`)."""
        return QColor(self._values[name]) if name in self._values else self.tint(name)[0]

    def tint(self, name: str) -> tuple[QColor, QColor]:
        """The text and background of a tag or highlight."""
        strong, soft = self._values["colours"].get(name) or self._values["colours"]["grey"]
        return QColor(strong), QColor(soft)

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        """In the current colours. For an icon that must follow a change of theme, use `decorate`."""
        if (name, colour) not in self._icons:
            source = paths.shipped(f"resources/icons/{name}.svg").read_bytes()
            source = source.replace(b"softColor", self.tint(colour)[1].name().encode())
            source = source.replace(b"currentColor", self.colour(colour).name().encode())
            drawing = QSvgRenderer(QByteArray(source))
            icon = self._icons[name, colour] = QIcon()
            for size in (16, 32, 96):
                pixmap = QPixmap(size, size)
                pixmap.fill(Qt.GlobalColor.transparent)
                with QPainter(pixmap) as painter:
                    drawing.render(painter)
                icon.addPixmap(pixmap)
        return self._icons[name, colour]

    def decorate(self, target: Decorated, name: str, colour: str = "muted") -> Decorated:
        """Give it an icon that follows the theme."""
        self._decorated[target] = (name, colour)
        target.setIcon(self.icon(name, colour))
        return target

    def _apply(self) -> None:
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.is_dark = system_is_dark if self.mode is ThemeMode.SYSTEM else self.mode is ThemeMode.DARK
        name = "dark" if self.is_dark else "light"
        folder = paths.shipped("resources/palettes")
        self._values = json.loads((folder / f"{name}.json").read_bytes())
        font = QFont(self._base_font)
        size = max(font.pointSizeF(), 9.5) * self.zoom / 100
        font.setPointSizeF(size)
        sheet = Template((folder / "style.qss").read_text(encoding="utf-8")).substitute(
            self._values,
            name=name,
            folder=folder.as_posix(),
            box=round(size * 1.5),
            icon=round(16 * self.zoom / 100),
            small=f"{size * 0.86:.1f}",
            prose=f"{size * 1.1:.1f}",
            large=f"{size * 1.2:.1f}",
            larger=f"{size * 1.42:.1f}",
            largest=f"{size * 2:.1f}",
        )
        # Widgets under a style sheet keep their font and palette until the sheet is set again.
        self._app.setStyleSheet("")
        self._app.setFont(font)
        self._app.setPalette(self._palette())
        self._app.setStyleSheet(sheet)
        self._icons.clear()
        for target, (icon, colour) in list(self._decorated.items()):
            if isValid(target):
                target.setIcon(self.icon(icon, colour))
        self.changed.emit()

    def _palette(self) -> QPalette:
        palette = QPalette(self.colour("raised"), self.colour("window"))
        for name, roles in _ROLES.items():
            for role in roles:
                palette.setColor(role, self.colour(name))
        for role in _ROLES["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, self.colour("disabled"))
        return palette
