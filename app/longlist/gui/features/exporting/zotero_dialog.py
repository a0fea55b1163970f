"""The dialog of Send to Zotero: which papers, into which collection, and with what."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from longlist.gui.shell import LatestQuery, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import FormDialog
from longlist.gui.widgets.labels import WarningBox, form, label, shortened
from longlist.gui.widgets.layouts import row
from longlist.library.exporting import to_zotero
from longlist.model.errors import LonglistError
from longlist.model.export import ExportOptions, Selection
from longlist.model.zotero import Targets

_OPTION_NAMES = {"abstracts": "&Abstracts", "tags": "&Tags", "notes": "My &notes, highlights and remarks"}


class ZoteroDialog(FormDialog):
    """Notes are private, so the choice to send them is not remembered."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        choices: Mapping[str, Selection],
        send: Callable[[Selection, str, ExportOptions], object],
    ) -> None:
        super().__init__(parent, "Send to Zotero")
        self._choices, self._send, self._asking = list(choices.values()), send, LatestQuery(session)
        self.papers, self.targets = QComboBox(), QComboBox()
        self.papers.addItems([shortened(name, 70) for name in choices])
        self.targets.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.options = {name: QCheckBox(text) for name, text in _OPTION_NAMES.items()}
        for name, box in self.options.items():
            box.setChecked(getattr(to_zotero.DEFAULTS, name))
        self.warning, self._again = WarningBox(), button("Try again", self._ask)
        fields = form({"&Papers": self.papers, "&Collection": self.targets}, spacing=8)
        address = session.library.settings.get(to_zotero.ZOTERO_URL)
        explanation = (
            f"The papers go to the Zotero at {address}, which adds them even if it has them already. "
            "Attached files are not sent. Citation keys never change once sent."
        )
        self.show_fields(
            "Send",
            fields,
            4,
            row(*self.options.values(), None, spacing=16),
            4,
            label(explanation, "muted", wrap=True),
            self.warning,
            row(self._again, None),
        )
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 84)
        self.targets.currentIndexChanged.connect(lambda place: self.verb.setEnabled(place >= 0))
        self._ask()

    def submit(self) -> None:
        options = ExportOptions().switched({name: box.isChecked() for name, box in self.options.items()})
        self._send(self._choices[self.papers.currentIndex()], self.targets.currentData(), options)
        self.accept()

    def done(self, result: int) -> None:
        self._asking.cancel()
        super().done(result)

    def _ask(self) -> None:
        self._offer(Targets((), None), "Looking for Zotero…")
        self._asking.run(lambda library, _: to_zotero.targets(library), self._found, self._failed)

    def _found(self, found: Targets) -> None:
        read_only = "The library that is selected in Zotero is read-only. Choose where the papers go."
        self._offer(found, "Choose…", "" if found.selected else read_only)
        self.targets.setFocus()

    def _failed(self, error: LonglistError) -> None:
        self._offer(Targets((), None), "Zotero was not found", str(error))

    def _offer(self, found: Targets, placeholder: str, warning: str = "") -> None:
        self.targets.clear()
        self.targets.setPlaceholderText(placeholder)
        for target in found.writable:
            self.targets.addItem(target.name, target.id)
        self.targets.setCurrentIndex(found.writable.index(found.selected) if found.selected else -1)
        self.targets.setEnabled(bool(found.writable))
        self.verb.setEnabled(found.selected is not None)
        self.warning.setText(warning)
        self._again.setVisible(bool(warning) and not found.writable)
        # Qt leaves out the wrapped lines when it makes room for what has appeared.
        QTimer.singleShot(0, self, lambda: self.resize(self.width(), self.heightForWidth(self.width())))
