"""Opens the export dialog, and saves, copies or prints what it asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QFileDialog
from shiboken6 import isValid

from longlist.formats.list_file.recognition import is_list_file
from longlist.formats.writing import count_guesses
from longlist.gui.features.exporting import printing
from longlist.gui.features.exporting.choices import Choices, ExportChoices
from longlist.gui.features.exporting.copying import copy_rich_text
from longlist.gui.features.exporting.dialog import ExportDialog, ExportRequest, ExportSteps
from longlist.gui.features.exporting.purposes import HANDOUT, SENDING, Way
from longlist.gui.panes import Browser
from longlist.gui.panes.papers.list_header import ListHeader
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, LatestQuery, Session, StatusLine
from longlist.gui.shell.session import WORTH_A_JOB
from longlist.gui.widgets.buttons import Steps, tool_button
from longlist.gui.widgets.files import ALL_FILES, choose_folder, choose_new_file
from longlist.gui.widgets.theme import Theme
from longlist.library import Library, targets
from longlist.library.exporting import exporter, linking, rich_text
from longlist.model.errors import LonglistError
from longlist.model.export import Exported, Link
from longlist.model.names import counted
from longlist.model.progress import Progress
from longlist.model.record import Problem
from longlist.system.files import safe_name
from longlist.system.settings import Setting

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

EXPORT_FOLDER = Setting("export_folder", "")
_PROBLEMS_SHOWN = 3


@dataclass(eq=False)
class Exports(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser
    choices: ExportChoices
    theme: Theme
    header: ListHeader

    # A list is to be linked to a list file that is there already: its id, the options and the path.
    share_wanted = Signal(int, object, object)

    def set_up(self) -> None:
        bind, choices = self.commands.bind, self.choices
        bind(Command.EXPORT, lambda: self._open(choices.everything()), choices.exist)
        bind(Command.PRINT, self._open_for_printing, choices.exist)
        bind(Command.EXPORT_SECTION, self._open_for_section, choices.current_section)
        bind(Command.SEND_LIST, self._open_for_sending, lambda: self.browser.reading_list)
        bind(Command.LINK_FILE, self._open_for_link, lambda: self.browser.reading_list)
        button = tool_button("Export…", partial(self.commands.run, Command.EXPORT), text=True)
        button.setToolTip("Export this list, a section or the selected papers")
        self.header.add_button(self.theme.decorate(button, "export"), 4)

    def _open_for_printing(self) -> None:
        dialog = self._open(self.choices.everything())
        dialog.chooser.choose(SENDING, HANDOUT)
        dialog.print.setFocus()

    def _open_for_section(self) -> None:
        self._open(self.choices.with_current_section_first(self.choices.everything()))

    def _open_for_sending(self) -> None:
        chooser = self._open(self.choices.lists() | self.choices.everything()).chooser
        chooser.choose(SENDING)
        chooser.formats.setFocus()

    def _open_for_link(self) -> None:
        dialog = self._open(self.choices.lists())
        dialog.link.setChecked(True)
        if dialog.chooser.offer.way is not Way.FILE:  # the last export went to paper or into an e-mail
            dialog.chooser.formats.setCurrentRow(0)

    def _open(self, choices: Choices) -> ExportDialog:
        steps = ExportSteps(self._copy, self._choose_path, self._print)
        dialog = ExportDialog(self.window, self.session, self.theme, choices, steps)
        dialog.open()
        return dialog

    def _copy(self, dialog: ExportDialog) -> None:
        request = dialog.begin()
        format = request.offer.format

        def done(result: Exported | rich_text.RichText) -> None:
            if isinstance(result, Exported):
                QGuiApplication.clipboard().setText(result.text)
            else:
                copy_rich_text(result)
                result = result.exported
            how = ". Paste them into a message" if request.offer.is_document else f" as {format.label}"
            self._report(result, f"Copied {counted(result.papers)}{how}.")

        work = rich_text.of if format in rich_text.FORMATS else exporter.as_text
        self._run(dialog, done, work, request.choice, format, request.options)

    def _choose_path(self, dialog: ExportDialog) -> None:
        offer, save = dialog.request.offer, partial(self._save, dialog)
        folder = Path(self.session.library.settings.get(EXPORT_FOLDER) or Path.home())
        if offer.format.is_folder:
            choose_folder(dialog, "A folder for the notes", save, folder)
        else:
            name = safe_name(dialog.request.choice.title, "Reading list") + offer.suffix
            filters = [f"{offer.label} (*{offer.suffix})", ALL_FILES]
            chooser = choose_new_file(dialog, "Export", save, filters, folder / name)
            # What a shared file holds is merged or kept, not replaced.
            chooser.setOption(QFileDialog.Option.DontConfirmOverwrite, dialog.request.is_shared)

    def _save(self, dialog: ExportDialog, path: Path) -> None:
        request = dialog.begin()
        folder = path if request.offer.format.is_folder else path.parent
        self.session.library.settings.set(EXPORT_FOLDER, str(folder))
        steps: Steps = {"Open": partial(_show, path)} if request.offer.can_be_opened else {}
        steps["Show folder"] = partial(_show, folder)

        def done(result: Exported | tuple[Link, Exported]) -> None:
            exported = result[1] if isinstance(result, tuple) else result
            more = " It is kept up to date." if request.is_linked else ""
            self._report(exported, f"Exported {counted(exported.papers)} to {path.name}.{more}", steps)
            if copy := exported.kept_as:
                self.banners.post(
                    (Banner.KEPT_COPY, copy), f"What {path.name} held before is kept as {copy}."
                )

        how = request.offer.format, request.options, path
        if request.offer.way is Way.PAPER:
            save = partial(printing.save_pdf, path=path)
            self._put_on_paper(dialog, request, done, save, path)
        elif request.is_shared and is_list_file(path):
            dialog.accept()
            self.share_wanted.emit(request.choice.list_id, request.options, path)
        elif request.is_linked:
            self._run(dialog, done, linking.link, request.choice.list_id, *how)
        else:
            self._run(dialog, done, exporter.to_path, request.choice, *how)

    def _print(self, dialog: ExportDialog) -> None:
        def start(printer: "QPrinter") -> None:
            def done(exported: Exported) -> None:
                self._report(exported, f"Printed {counted(exported.papers)}.")

            file = Path(name) if (name := printer.outputFileName()) else None
            self._put_on_paper(dialog, dialog.begin(), done, partial(printing.print_document, printer), file)

        printing.choose_printer(dialog, dialog.request.choice.title, start)

    def _put_on_paper(
        self,
        dialog: ExportDialog,
        request: ExportRequest,
        done: Callable[[Exported], None],
        draw: Callable[..., tuple[Problem, ...]],
        file: Path | None,
    ) -> None:
        """On a thread, however long the list is, because a job's process has no fonts."""

        def work(library: Library, progress: Progress) -> Exported:
            if file:
                targets.refuse_library_or_attached(library, file)
            contents = exporter.gather(library, request.choice)
            problems = draw(contents, request.options, progress=progress)
            return Exported("", len(contents.papers), count_guesses(contents.papers), problems)

        query = LatestQuery(self.session)
        dialog.rejected.connect(lambda: query.cancel())
        query.run(work, *self._endings(dialog, done))

    def _run(
        self,
        dialog: ExportDialog,
        done: Callable[[Any], None],
        work: Callable[..., object],
        *arguments: object,
    ) -> None:
        finish, fail = self._endings(dialog, done)
        choice = dialog.request.choice
        size = len(choice.ids) if choice.list_id is None else self.browser.size_of_list(choice.list_id)
        if size < WORTH_A_JOB:
            self.session.edit(lambda library: work(library, *arguments), finish, fail)
        else:
            job = self.session.job("Exporting", work, *arguments, done=finish, failed=fail)
            dialog.rejected.connect(job.cancel)

    def _endings(
        self, dialog: ExportDialog, done: Callable[[Any], None]
    ) -> tuple[Callable[[object], None], Callable[[LonglistError], None]]:
        """For success and failure. The user may have closed the dialog by then."""

        def finish(result: object) -> None:
            if isValid(dialog):
                dialog.accept()
            done(result)

        def fail(error: LonglistError) -> None:
            if isValid(dialog):
                dialog.refuse(error)
            else:
                self.session.report(error)

        return finish, fail

    def _report(self, exported: Exported, message: str, steps: Steps | None = None) -> None:
        self.status.say(message, steps)
        self.banners.withdraw(Banner.EXPORT)
        if lines := [str(problem) for problem in exported.problems]:
            if len(lines) > _PROBLEMS_SHOWN:
                lines[_PROBLEMS_SHOWN:] = [f"And {len(lines) - _PROBLEMS_SHOWN:,} more."]
            self.banners.post(Banner.EXPORT, "\n".join(lines), kind="warning")


def _show(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))
