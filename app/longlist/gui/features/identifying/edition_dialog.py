"""Asks which edition's catalogue to use, and says what that would download."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from longlist.catalogues.services import Service, sources_of
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import form, label
from longlist.gui.widgets.layouts import row
from longlist.library import Library
from longlist.library.identifying import cataloguing
from longlist.model.errors import InputError
from longlist.model.identification import Edition
from longlist.text.venues import find_venue, venues


class EditionDialog(FormDialog):
    """`use` gets the editions, the service if one was chosen, and whether to download again."""

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        suggested: Edition | None,
        use: Callable[[list[Edition], Service | None, bool], object],
        choose_file: Callable[[], object],
    ) -> None:
        super().__init__(parent, "Find titles and authors")
        self._library, self._use, self._choose_file = library, use, choose_file
        self.venue = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.venue.addItems([one.name for one in venues() if sources_of(Edition(one.name, 0))])
        self.venue.setCurrentText(suggested.venue if suggested else "")
        self.year = QSpinBox(minimum=1950, maximum=2100)
        self.year.setValue(suggested.year if suggested else date.today().year)
        self.source = QComboBox()
        self.source.addItem("Automatic: ML Anthology or ACL Anthology, or else Paper Copilot")
        self.source.addItem("ML Anthology: accepted papers only, a few MB", Service.ANTHOLOGY)
        self.source.addItem("ACL Anthology: computational linguistics, a few MB", Service.ACL)
        self.source.addItem("Paper Copilot: with oral, poster or rejected, up to 200 MB", Service.COPILOT)
        self.refresh, self.plan = QCheckBox("&Download it again"), label(role="muted", wrap=True)
        self.plan.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        prompt = label("Which conference or journal are the papers from?", wrap=True)
        fields = form({"&Venue": self.venue, "&Year": self.year, "&Source": self.source})
        from_file = row(button("Use a catalogue file instead…", self._from_file, "link"), None)
        self.show_fields("Find", prompt, 2, fields, 2, self.plan, self.refresh, None, from_file)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 68)
        self.venue.currentTextChanged.connect(self._explain)
        self.year.valueChanged.connect(self._explain)
        self.source.currentIndexChanged.connect(self._explain)
        self.refresh.toggled.connect(self._explain)
        self._explain()

    def submit(self) -> None:
        edition = self._edition()
        if edition is None:
            raise InputError("Choose or type a venue.")
        self._use([edition], self._source(), self.refresh.isChecked())
        self.accept()

    def _edition(self) -> Edition | None:
        name = " ".join(self.venue.currentText().split())
        known = find_venue(name, is_expected=True)
        return Edition(known.name if known else name, self.year.value()) if name else None

    def _source(self) -> Service | None:
        return Service(chosen) if (chosen := self.source.currentData()) else None

    def _explain(self) -> None:
        edition, source = self._edition(), self._source()
        is_saved = edition is not None and not cataloguing.download_plan(self._library, edition, source)
        self.refresh.setEnabled(is_saved)
        if edition is None:
            text = ""
        elif plan := cataloguing.download_plan(self._library, edition, source, self.refresh.isChecked()):
            text = f"{plan} Nothing of yours is sent."
        else:
            text = f"The catalogue of {edition} is saved on this computer, so nothing is downloaded."
        self.plan.setText(text)

    def _from_file(self) -> None:
        self.reject()
        self._choose_file()
