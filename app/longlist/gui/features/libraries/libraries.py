"""Opening another library, a recent one or the sample."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Session
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.files import LIBRARY_FILTERS, choose_file, choose_new_library
from longlist.gui.widgets.picker import Choice, Pick
from longlist.gui.widgets.preferences import forget_row, section
from longlist.system import paths
from longlist.system.settings import Setting
from longlist.system.synced_folders import warning_about

RECENT = Setting[list[str]]("recent_libraries", [])
WARNED = Setting[list[str]]("libraries_warned_about", [])
_KEPT = 10


@dataclass(eq=False)
class Libraries(Feature):
    session: Session
    commands: Commands
    banners: Banners
    pick: Pick
    open_library: Callable[[Path], object]
    open_sample: Callable[[], object]

    def set_up(self) -> None:
        settings, path = self.session.library.settings, self.session.library.path
        self._recent = [each for each in settings.get(RECENT) if isinstance(each, str) and each != str(path)]
        bind = self.commands.bind
        bind(Command.NEW_LIBRARY, partial(choose_new_library, self.window, "New library", self.open_library))
        bind(Command.OPEN_LIBRARY, self._choose)
        bind(Command.OPEN_RECENT, self._pick_recent, lambda: self._recent)
        bind(Command.OPEN_SAMPLE, self.open_sample, lambda: not self.session.is_sample)
        if self.session.is_sample:
            last = Path(self._recent[0]) if self._recent else paths.default_library()
            text = "This is a sample of invented papers. Your changes are discarded when you leave it."
            steps: Steps = {"Leave the sample": partial(self.open_library, last)}
            self.banners.post(Banner.SAMPLE, text, steps, has_main_step=False)
            return
        if settings.get(RECENT)[:1] != [str(path)]:
            settings.set(RECENT, [str(path), *self._recent][:_KEPT])
        if str(path) not in settings.get(WARNED) and (warning := warning_about(path)):
            self.banners.post(Banner.SYNCED_FOLDER, warning, kind="warning", dismissed=self._stop_warning)

    def preferences(self) -> QWidget:
        settings = self.session.library.settings
        warned = "Libraries in a synced folder whose warning you closed"
        return section(
            "Libraries",
            forget_row("Other recent libraries", "Clear the list", len(self._recent), self._forget_recent),
            forget_row(warned, "Warn again", len(settings.get(WARNED)), partial(settings.set, WARNED, [])),
        )

    def _forget_recent(self) -> None:
        settings = self.session.library.settings
        settings.set(RECENT, [each for each in settings.get(RECENT) if each not in self._recent])
        self._recent = []

    def _stop_warning(self) -> None:
        library = self.session.library
        library.settings.set(WARNED, [*library.settings.get(WARNED), str(library.path)])

    def _choose(self) -> None:
        folder = self.session.library.path.parent
        choose_file(self.window, "Open a library", self.open_library, LIBRARY_FILTERS, folder)

    def _pick_recent(self) -> None:
        choices = [
            Choice(path.stem, partial(self.open_library, path), "papers", detail=str(path.parent)[-48:])
            for path in map(Path, self._recent)
            if os.path.isfile(path)  # noqa: PTH113 (Path.is_file may raise)
        ]
        self.pick("Open a recent library", choices)
