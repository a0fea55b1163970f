"""The export dialog: what, in which format, with a preview, to a file or the clipboard."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QPlainTextEdit, QWidget

from longlist.formats.registry import ExportFormat
from longlist.gui.shell import LatestQuery, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import Dialog
from longlist.gui.widgets.labels import OptionalLabel, WarningBox, caption, label, shortened
from longlist.gui.widgets.layouts import column, row
from longlist.library.exporting import exporter
from longlist.model.errors import LonglistError
from longlist.model.export import ExportOptions, Selection
from longlist.model.names import counted
from longlist.system.settings import Setting

FORMAT = Setting("export_format", ExportFormat.BIBTEX.value)
OPTIONS = Setting[dict[str, list[str]]]("export_options", {})
_OPTION_NAMES = {
    "abstracts": "&Abstracts",
    "notes": "&Notes and highlights",
    "tags": "&Tags",
    "unicode": "&Unicode, for XeLaTeX and LuaLaTeX",
}


@dataclass(frozen=True, slots=True)
class ExportRequest:
    choice: Selection
    format: ExportFormat
    options: ExportOptions
    is_linked: bool


class ExportDialog(Dialog):
    """It stays open until its export has succeeded, so that a failure costs nothing."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        choices: Mapping[str, Selection],
        copy: Callable[["ExportDialog"], object],
        save: Callable[["ExportDialog"], object],
    ) -> None:
        super().__init__(parent, "Export")
        self._settings, self._choices = session.library.settings, list(choices.values())
        self._previews = LatestQuery(session)
        self.papers, self.formats = QComboBox(), QComboBox()
        self.papers.setMaxVisibleItems(16)
        self.papers.addItems([shortened(name, 70) for name in choices])
        for format in ExportFormat:
            self.formats.addItem(format.label, format.value)
        self.formats.setCurrentIndex(max(self.formats.findData(self._settings.get(FORMAT)), 0))
        self.options = {name: QCheckBox(text) for name, text in _OPTION_NAMES.items()}
        self.link = QCheckBox("&Keep the file up to date as the list changes")
        self.guesses = WarningBox()
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.preview.setStyleSheet(f'font-family: "{fixed}"')
        self.summary, self.problem = label(role="muted"), OptionalLabel("error")
        buttons = self.button_box("Save…", lambda: save(self))
        self.copy, self.save = button("Copy", lambda: copy(self)), self.verb
        self.copy.setText("&Copy")
        buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        top = row(
            caption("&Papers", self.papers), self.papers, caption("&Format", self.formats), self.formats
        )
        top.setStretchFactor(self.papers, 2)
        top.setStretchFactor(self.formats, 1)
        options = row(*self.options.values(), None, spacing=16)
        bottom = row(self.link, None, buttons)
        parts = top, options, self.guesses, self.preview, self.summary, self.problem, bottom
        self.setLayout(column(*parts, spacing=10, margins=18))
        self.fit_on_screen(self.fontMetrics().averageCharWidth() * 124, self.fontMetrics().height() * 38)
        self.papers.currentIndexChanged.connect(self._show)
        self.formats.currentIndexChanged.connect(self._recall_options)
        for option in self.options.values():
            option.clicked.connect(self._show)
        self._recall_options()
        self.formats.setFocus()

    @property
    def request(self) -> ExportRequest:
        choice = self._choices[self.papers.currentIndex()]
        options = ExportOptions().switched({name: box.isChecked() for name, box in self.options.items()})
        is_linked = self.link.isChecked() and choice.is_whole_list
        return ExportRequest(choice, ExportFormat(self.formats.currentData()), options, is_linked)

    def begin(self) -> ExportRequest:
        """Remember the choices, and wait for the export."""
        request = self.request
        chosen = request.options.switched_on
        self._settings.set(FORMAT, request.format.value)
        self._settings.set(OPTIONS, {**self._settings.get(OPTIONS), request.format.value: chosen})
        self.summary.setText("Exporting…")
        self._wait(True)
        return request

    def _wait(self, is_exporting: bool) -> None:
        for control in (self.copy, self.save, self.papers, self.formats, self.link, *self.options.values()):
            control.setEnabled(not is_exporting)

    def refuse(self, error: LonglistError) -> None:
        self._wait(False)
        self._show()
        self.problem.setText(str(error))

    def done(self, result: int) -> None:
        self._previews.cancel()
        super().done(result)

    def _recall_options(self) -> None:
        format = self.request.format
        saved = self._settings.get(OPTIONS).get(format.value)
        for name, box in self.options.items():
            box.setChecked(name in saved if isinstance(saved, list) else getattr(format.defaults, name))
        self._show()

    def _show(self) -> None:
        request = self.request
        self.problem.setText("")
        self.options["unicode"].setVisible(request.format.is_bib)
        self.link.setVisible(request.choice.is_whole_list)
        target = "folder" if request.format.is_folder else "file"
        self.link.setText(f"&Keep the {target} up to date as the list changes")
        self.copy.setEnabled(not request.format.is_folder)
        self.save.setEnabled(True)
        self.save.setText("&Save to a folder…" if request.format.is_folder else "&Save…")
        self._previews.run(
            lambda library, _: exporter.preview(library, request.choice, request.format, request.options),
            self._show_preview,
            lambda error: self.summary.setText(str(error)),
        )

    def _show_preview(self, preview: exporter.ExportPreview) -> None:
        self.preview.setPlainText(preview.text)
        shown = f"The first {preview.shown} of " if preview.shown < preview.papers else ""
        self.summary.setText(f"{shown}{counted(preview.papers)}. Citation keys never change once exported.")
        notes = list(preview.problems[:2])
        if preview.guesses:
            how = "as @misc, marked as guesses" if self.request.format.is_bib else "marked as guesses"
            share = f"{preview.guesses:,} of {counted(preview.papers)}"
            notes.insert(0, f"{share} not identified: exported with stand-in titles, {how}.")
        if preview.annotated and not self.request.options.notes:
            whose = counted(preview.annotated)
            notes.append(f"The notes of {whose} are left out. Tick “Notes and highlights” to include them.")
        self.guesses.setText("\n".join(notes))
