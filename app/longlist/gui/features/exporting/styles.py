"""Choosing the style of formatted references: a bundled one, or the user's own file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget
from shiboken6 import isValid

from longlist.gui.shell import Session
from longlist.gui.shell.session import Failed
from longlist.gui.widgets.files import ALL_FILES, choose_file
from longlist.gui.widgets.labels import shortened
from longlist.library import Library
from longlist.model.export import STYLES
from longlist.system.settings import Setting, Settings

STYLE = Setting("reference_style", "apa")
OWN_STYLES = Setting[dict[str, str]]("own_reference_styles", {})  # their titles, by their paths
ANOTHER = "Another style, from a .csl file…"
_MOST_OWN = 5


def known(settings: Settings) -> dict[str, str]:
    """The labels of the styles on offer."""
    return STYLES | {path: shortened(str(title)) for path, title in settings.get(OWN_STYLES).items()}


def chosen(settings: Settings) -> str:
    return style if (style := settings.get(STYLE)) in known(settings) else STYLE.default


def ask_for_file(parent: QWidget, session: Session, use: Callable[[str], object], failed: Failed) -> None:
    """A style that can be set is on offer from then on."""

    def check(path: Path) -> None:
        def title_of(library: Library) -> str:
            from longlist.formats.references.setting import check_style

            return check_style(str(path))

        def keep(title: str) -> None:
            session.library.settings.set_entry(OWN_STYLES, str(path), title or path.stem, _MOST_OWN)
            use(str(path))

        session.query(title_of, keep, failed)

    choose_file(parent, "A style of references", check, ["Citation styles (*.csl)", ALL_FILES])


class StyleBox(QComboBox):
    """Its value is empty where the references are optional and the user wants none."""

    changed = Signal()

    def __init__(self, session: Session, failed: Failed) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(22)
        self._session, self._failed = session, failed
        self.value, self._is_optional = "", False
        self.activated.connect(self._choose)

    def show_style(self, style: str, *, is_optional: bool) -> None:
        self.value, self._is_optional = style, is_optional
        self.clear()
        none = {"": "None: authors and venue"} if is_optional else {}
        for each, text in (none | known(self._session.library.settings)).items():
            self.addItem(text, each)
        self.addItem(ANOTHER)
        self.setCurrentIndex(self.findData(style))

    def _choose(self) -> None:
        if (style := self.currentData()) is not None:
            self._take(style)
            return
        self.setCurrentIndex(self.findData(self.value))
        ask_for_file(self.window(), self._session, self._take, self._failed)

    def _take(self, style: str) -> None:
        if isValid(self):  # the dialog may have closed while a file was checked
            self.show_style(style, is_optional=self._is_optional)
            self.changed.emit()
