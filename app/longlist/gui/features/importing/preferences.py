"""For Preferences: where Import from Zotero looks for Zotero's data."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from longlist.formats.zotero import folders
from longlist.gui.features.importing.imports import ZOTERO_FOLDER
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.files import choose_folder
from longlist.gui.widgets.preferences import TextPreference, explanation, section
from longlist.model.errors import InputError
from longlist.system.settings import Settings


def zotero_folder(settings: Settings) -> QWidget:
    def choose() -> None:
        choose_folder(line.window(), "Zotero’s data folder", lambda path: line.enter(str(path)), Path.home())

    line = TextPreference("Zotero’s data folder", settings, ZOTERO_FOLDER, _checked)
    line.field.setPlaceholderText("Found automatically")
    line.add_button(button("Choose…", choose))
    about = "Longlist reads Zotero’s own settings to find its data. This folder is used when that fails."
    return section("Importing from Zotero", explanation(about), line)


def _checked(text: str) -> str:
    folder = Path.home() / text.removeprefix("~/")  # a full path replaces the home folder
    if not folders.is_data_folder(folder):
        raise InputError(f"There is no {folders.DATABASE} in {folder}.")
    return str(folder)
