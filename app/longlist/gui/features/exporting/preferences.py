"""For Preferences: where Send to Zotero finds Zotero."""

from PySide6.QtWidgets import QWidget

from longlist.gui.widgets.preferences import address, explanation, section
from longlist.library.exporting.to_zotero import ZOTERO_URL
from longlist.system.settings import Settings


def zotero_address(settings: Settings) -> QWidget:
    return section(
        "Sending to Zotero",
        explanation("Change this only if you have set Zotero to listen on another port."),
        address("Zotero’s address", settings, ZOTERO_URL),
    )
