"""For Preferences: whether search by meaning is on, and which model it uses."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.labels import WarningBox, label
from longlist.gui.widgets.layouts import column, row
from longlist.gui.widgets.preferences import explanation, overridden, section
from longlist.library import Library
from longlist.library.discovering import meaning

ABOUT = (
    "Search by meaning finds papers that say the same thing in other words, and improves triage and topics. "
    "Its language model runs on this computer; nothing of yours is sent."
)
Step = Callable[[], object]


class MeaningPreferences(QWidget):
    def __init__(
        self, library: Library, turn_on: Step, turn_off: Step, choose_folder: Step, use_published: Step
    ) -> None:
        super().__init__()
        self._library = library
        self.state, self.model, self.news = label(), label(wrap=True), WarningBox()
        self._on, self._off = button("Turn on", turn_on), button("Turn off", turn_off)
        self._published = button("Use the standard model", use_published)
        choose = button("Use a model folder…", choose_folder)
        for made in (choose, self._published):
            made.setEnabled(not library.settings.overriding_variable(meaning.MODEL_FOLDER))
        switch = row(self.state, self._on, self._off, None, spacing=12)
        note = overridden(library.settings, meaning.MODEL_FOLDER)
        sections = (
            section("Search by meaning", explanation(ABOUT), switch, self.news),
            section("Model", self.model, row(choose, self._published, None), note),
        )
        self.setLayout(column(*sections, spacing=22))
        self.show_state("")

    def show_state(self, news: str) -> None:
        is_on, folder = meaning.is_on(self._library), meaning.chosen_folder(self._library)
        offer = meaning.offer()
        standard = f"The standard model: {offer.repository}, {offer.megabytes} MB, from {offer.host}."
        self.state.setText("It is on." if is_on else "It is off.")
        self.model.setText(f"Your own model, in {folder}" if folder else standard)
        self.news.setText(news)
        self._on.setHidden(is_on)
        self._off.setHidden(not is_on)
        self._published.setHidden(folder is None)
