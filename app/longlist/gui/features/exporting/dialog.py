"""The export dialog: for what, in which format, with a preview, to a file, the clipboard or a printer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QComboBox, QDialogButtonBox, QWidget

from longlist.formats.registry import ExportFormat
from longlist.gui.features.exporting import styles
from longlist.gui.features.exporting.format_chooser import FormatChooser
from longlist.gui.features.exporting.preview import Preview
from longlist.gui.features.exporting.purposes import SENDING, Offer, Way, what_is_included
from longlist.gui.shell import LatestQuery, Session
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import Dialog
from longlist.gui.widgets.labels import OptionalLabel, WarningBox, caption, label, shortened
from longlist.gui.widgets.layouts import column, row
from longlist.gui.widgets.theme import Theme
from longlist.library.exporting import exporter
from longlist.model.errors import LonglistError
from longlist.model.export import ExportOptions, Selection
from longlist.model.names import counted
from longlist.system.settings import Setting

OPTIONS = Setting[dict[str, list[str]]]("export_options", {})
_WITH_STYLE = "style"  # among the remembered options
_OPTION_NAMES = {
    "abstracts": "&Abstracts",
    "notes": "&Notes and highlights",
    "tags": "&Tags",
    "unicode": "&Unicode, for XeLaTeX and LuaLaTeX",
}


@dataclass(frozen=True, slots=True)
class ExportRequest:
    choice: Selection
    offer: Offer
    options: ExportOptions
    is_linked: bool

    @property
    def is_shared(self) -> bool:
        return self.is_linked and self.offer.format is ExportFormat.LIST_FILE


class ExportSteps(NamedTuple):
    """What the dialog's buttons do."""

    copy: Callable[["ExportDialog"], object]
    save: Callable[["ExportDialog"], object]
    print: Callable[["ExportDialog"], object]


class ExportDialog(Dialog):
    """It stays open until its export has succeeded, so that a failure costs nothing."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        theme: Theme,
        choices: Mapping[str, Selection],
        steps: ExportSteps,
    ) -> None:
        super().__init__(parent, "Export")
        self._settings, self._choices = session.library.settings, list(choices.values())
        self._previews = LatestQuery(session)
        self.chooser = FormatChooser(self, self._settings, theme)
        self.papers = QComboBox(maxVisibleItems=16)
        self.papers.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.papers.addItems([shortened(name, 70) for name in choices])
        self.styles = styles.StyleBox(session, self.refuse)
        self._styles_caption = caption("Re&ferences", self.styles)
        self.options = {name: QCheckBox(text) for name, text in _OPTION_NAMES.items()}
        self.preview, self.warnings = Preview(), WarningBox()
        self.summary, self.problem = label(role="muted", wrap=True), OptionalLabel("error")
        self.link = QCheckBox()
        buttons = self.button_box("Save…", lambda: self._finish(steps))
        self.copy = button("Copy", lambda: steps.copy(self))
        self.print = button("Print…", lambda: steps.print(self))
        self.copy.setText("&Copy")
        for other in (self.copy, self.print):
            buttons.addButton(other, QDialogButtonBox.ButtonRole.ActionRole)
        self._lay_out(buttons)
        self.chooser.changed.connect(self._recall_options)
        self.papers.currentIndexChanged.connect(self._show)
        self.styles.changed.connect(self._show)
        for option in self.options.values():
            option.clicked.connect(self._show)
        self._recall_options()
        self.chooser.take_focus()

    @property
    def request(self) -> ExportRequest:
        choice, offer = self._choices[self.papers.currentIndex()], self.chooser.offer
        switches = {name: box.isChecked() for name, box in self.options.items()}
        options = replace(ExportOptions().switched(switches), style=self.styles.value)
        return ExportRequest(choice, offer, options, self.link.isChecked() and _can_link(choice, offer))

    def begin(self) -> ExportRequest:
        """Remember the choices, and wait for the export."""
        request = self.request
        chosen = request.options.switched_on
        if style := request.options.style:
            chosen.append(_WITH_STYLE)
            self._settings.set(styles.STYLE, style)
        self.chooser.remember()
        self._settings.set_entry(OPTIONS, self.chooser.purpose.key_of(request.offer), chosen, most=100)
        self._previews.cancel()
        self.summary.setText("Exporting…")
        self._wait(True)
        return request

    def refuse(self, error: LonglistError) -> None:
        self._wait(False)
        self._show()
        self.problem.setText(str(error))

    def done(self, result: int) -> None:
        self._previews.cancel()
        super().done(result)

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        top = row(caption("&Papers", self.papers), self.papers, self._styles_caption, self.styles)
        top.setStretchFactor(self.papers, 1)
        options = row(*self.options.values(), None, spacing=16)
        right = column(top, options, self.warnings, self.preview, self.summary, self.problem)
        middle = row(self.chooser.formats, right, spacing=14)
        whole = column(self.chooser.question, middle, row(self.link, None, buttons), spacing=12, margins=18)
        whole.setStretchFactor(middle, 1)
        self.setLayout(whole)
        self.fit_on_screen(self.fontMetrics().averageCharWidth() * 140, self.fontMetrics().height() * 42)

    def _finish(self, steps: ExportSteps) -> None:
        (steps.copy if self.chooser.offer.way is Way.CLIPBOARD else steps.save)(self)

    def _wait(self, is_exporting: bool) -> None:
        buttons = self.copy, self.print, self.verb, self.link, *self.options.values()
        for control in (*buttons, self.papers, self.styles, self.chooser.question, self.chooser.formats):
            control.setEnabled(not is_exporting)

    def _recall_options(self) -> None:
        purpose, offer = self.chooser.purpose, self.chooser.offer
        defaults, saved = purpose.defaults(offer), self._settings.get(OPTIONS).get(purpose.key_of(offer))
        chosen = saved if isinstance(saved, list) else defaults.switched_on
        for name, box in self.options.items():
            box.setChecked(name in chosen)
        if purpose is SENDING:  # that one reader was sent the notes says nothing of the next
            self.options["notes"].setChecked(False)
        has_style = offer.format.writer.has_references and (defaults.style or _WITH_STYLE in chosen)
        style = styles.chosen(self._settings) if has_style else ""
        self.styles.show_style(style, is_optional=not defaults.style)
        self._show()

    def _show(self) -> None:
        request = self.request
        offer, format = request.offer, request.offer.format
        self.problem.setText("")
        self.options["unicode"].setVisible(format.is_bib)
        for part in (self._styles_caption, self.styles):
            part.setVisible(format.writer.has_references)
        self.link.setVisible(_can_link(request.choice, offer))
        self.link.setText(_linking(format))
        self.copy.setVisible(offer.can_be_copied)
        self.print.setVisible(offer.way is Way.PAPER)
        self.verb.setText(_verb(offer))
        shown_as = Preview.format_for(offer)
        self._previews.run(
            lambda library, _: exporter.preview(library, request.choice, shown_as, request.options),
            self._show_preview,
            self._show_refusal,
        )

    def _show_refusal(self, error: LonglistError) -> None:
        self.preview.clear()
        self.summary.setText("")
        self.warnings.setText(str(error))

    def _show_preview(self, preview: exporter.ExportPreview) -> None:
        request = self.request
        self.preview.show_export(preview.text, request.offer)
        shown = f"The first {preview.shown} of " if preview.shown < preview.papers else ""
        included = what_is_included(request.offer, request.options, preview.parts)
        keys = " Citation keys never change once exported." if request.offer.format.is_bib else ""
        self.summary.setText(f"{shown}{counted(preview.papers)}. {included}{keys}")
        self.warnings.setText("\n".join(self._warnings_of(preview, request)))

    def _warnings_of(self, preview: exporter.ExportPreview, request: ExportRequest) -> list[str]:
        warnings, is_bib = list(preview.problems[:2]), request.offer.format.is_bib
        if preview.guesses:
            how = "as @misc, marked as guesses" if is_bib else "marked as guesses"
            share = f"{preview.guesses:,} of {counted(preview.papers)}"
            warnings.insert(0, f"{share} not identified: exported with stand-in titles, {how}.")
        if request.options.notes and request.offer.format is ExportFormat.LIST_FILE:
            warnings.append(
                "With notes, the file also has each record’s Extra and other programs’ own fields."
            )
        if preview.conflicts and request.offer.format is not ExportFormat.LIST_FILE:
            unsettled = counted(preview.conflicts, "unsettled conflict")
            warnings.append(f"This list has {unsettled}, where both sides’ texts go out.")
        if preview.annotated:
            whose, is_for_others = counted(preview.annotated), self.chooser.purpose.is_for_others
            if request.options.notes and is_for_others:
                warnings.append(f"Whoever gets this can read your notes and highlights on {whose}.")
            elif not request.options.notes and (is_bib or not is_for_others):
                warnings.append(
                    f"The notes of {whose} are left out. Tick “Notes and highlights” to include them."
                )
        return warnings


def _can_link(choice: Selection, offer: Offer) -> bool:
    return choice.is_whole_list and offer.way is Way.FILE


def _linking(format: ExportFormat) -> str:
    if format is ExportFormat.LIST_FILE:
        return "&Keep the list linked to the file, to edit it with others"
    return f"&Keep the {'folder' if format.is_folder else 'file'} up to date as the list changes"


def _verb(offer: Offer) -> str:
    if offer.way is Way.FILE:
        return "&Save to a folder…" if offer.format.is_folder else "&Save…"
    return "&Save as PDF…" if offer.way is Way.PAPER else "&Copy"
