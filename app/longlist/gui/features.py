"""The window's features, in the order in which their commands and buttons appear."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from longlist.gui.curating.highlights import Highlights
from longlist.gui.curating.history import History
from longlist.gui.curating.lists import Lists
from longlist.gui.curating.marks import Marks
from longlist.gui.curating.searches import SavedSearches
from longlist.gui.curating.shaping import Shaping
from longlist.gui.curating.tags import Tags
from longlist.gui.desk import Desk
from longlist.gui.exporting.exports import Exports
from longlist.gui.exporting.links import Links
from longlist.gui.habits.context_menus import ContextMenus
from longlist.gui.habits.filtering import Filtering
from longlist.gui.habits.help import Help
from longlist.gui.habits.libraries import Libraries
from longlist.gui.habits.look import Look
from longlist.gui.habits.navigation import Navigation
from longlist.gui.identifying.finder import Finder
from longlist.gui.importing.imports import Imports
from longlist.gui.importing.indexer import Indexer
from longlist.gui.safekeeping import Safekeeping
from longlist.gui.similar.meaning import Meaning
from longlist.gui.similar.suggestions import Suggestions
from longlist.gui.themes.showing import Themes
from longlist.gui.triage.starting import Triage

FEATURES: tuple[Callable[[Desk], QObject], ...] = (
    Imports,
    Indexer,
    Libraries,
    History,
    Marks,
    Tags,
    Lists,
    Shaping,
    Highlights,
    Exports,
    Links,
    Navigation,
    ContextMenus,
    Filtering,
    SavedSearches,
    Finder,
    Suggestions,
    Themes,
    Triage,
    Meaning,
    Safekeeping,
    Look,
    Help,
)
