"""The commands that attach a PDF to a paper, remove one, and hand one to another application."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from longlist.gui.panes import PaperSelection
from longlist.gui.shell import Banner, Banners, Command, Commands, Edits, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.files import ALL_FILES, choose_files
from longlist.gui.widgets.labels import shortened
from longlist.library.pdfs import attaching, folder
from longlist.model.attachment import AttachedFile
from longlist.model.change import Change, Changed
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.text.plain import to_plain

PDF_FILTERS = ("PDFs (*.pdf *.PDF)", ALL_FILES)


@dataclass(eq=False)
class Attachments(Feature):
    session: Session
    commands: Commands
    edits: Edits
    banners: Banners
    status: StatusLine
    selection: PaperSelection
    chosen_file: Callable[[], AttachedFile | None]  # of the paper in the reader

    attached = Signal(int, int)  # a paper and its file
    import_wanted = Signal(object)  # paths

    def set_up(self) -> None:
        self._folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation))
        self._questioned: set[int] | None = None  # the files that the banner is about
        bind = self.commands.bind
        bind(Command.ATTACH_PDF, self._choose, self.selection.has_shown)
        bind(Command.REMOVE_PDF, self._remove, self._has_file)
        bind(Command.OPEN_PDF_ELSEWHERE, self._open_elsewhere, self._has_file)
        bind(Command.SHOW_PDF_FOLDER, self._show_folder, self._has_file)
        self.session.changed.connect(self._notice)

    def attach(self, paper: Paper, paths: Sequence[Path]) -> None:
        done = partial(self._tell, paper, paths)
        self.session.job("Attaching", attaching.attach, paper.id, list(paths), done=done)

    def _has_file(self) -> bool:
        return self.selection.has_shown() and self.chosen_file() is not None

    def _choose(self) -> None:
        def use(paper: Paper, paths: list[Path]) -> None:
            self._folder = paths[0].parent
            self.attach(paper, paths)

        if paper := self.selection.paper:
            start = self._folder if self._folder.is_dir() else None
            choose_files(self.window, "Attach a PDF", partial(use, paper), PDF_FILTERS, start)

    def _tell(self, paper: Paper, paths: Sequence[Path], report: attaching.AttachReport) -> None:
        title = f"“{shortened(to_plain(paper.citation.title), 70)}”"
        if report.attached:
            what = paths[0].name if len(paths) == 1 else counted(len(report.attached), "PDF")
            self.status.say(f"Attached {what} to {title}.", can_undo=True)
        elif report.already_there:
            self.status.say(f"{title} has {'that PDF' if len(paths) == 1 else 'those PDFs'} already.")
        else:
            self.status.say("")
        if files := report.attached or report.already_there:
            self.attached.emit(paper.id, files[0].id)
        self._warn(title, paths, report)

    def _warn(self, title: str, paths: Sequence[Path], report: attaching.AttachReport) -> None:
        notices: dict[str, str] = {}
        for one in report.notices:
            start = notices.get(one.file, f"{Path(one.file).name} was attached to {title}.")
            notices[one.file] = f"{start} {one.message}"
        refusals = [f"{Path(one.file).name} was not attached. {one.message}" for one in report.problems]
        self._questioned = None
        if not (refusals or notices):
            self.banners.withdraw(Banner.ATTACHED)
            return
        steps: Steps = {}
        if notices and not refusals:
            self._questioned = {file.id for file in report.attached}
        if report.is_doubtful:
            them = "it" if len(report.attached) == 1 else "them"
            steps[f"Import {them} instead"] = partial(self._take_back, report.attached, paths)
            steps[f"Remove {them}"] = partial(self._take_back, report.attached, ())
        text = "\n".join([*refusals, *notices.values()])
        self.banners.post(Banner.ATTACHED, text, steps, "warning", has_main_step=False)

    def _take_back(self, files: Sequence[AttachedFile], to_import: Sequence[Path]) -> None:
        def done(_: None) -> None:
            if to_import:
                self.import_wanted.emit(list(to_import))

        self.banners.withdraw(Banner.ATTACHED)
        message = f"Removed {counted(len(files), 'PDF')} from the paper."
        self.edits.make(message, attaching.remove, [file.id for file in files], done=done)

    def _notice(self, change: Change) -> None:
        """What was said about a file goes when the file does, as by Undo."""

        def check(held: bool) -> None:
            if not held and questioned is self._questioned:
                self._questioned = None
                self.banners.withdraw(Banner.ATTACHED)

        if (questioned := self._questioned) and change.touches(Changed.ATTACHMENTS):
            self.session.query(partial(attaching.are_attached, files=questioned), check)

    def _remove(self) -> None:
        if file := self.chosen_file():
            marked = f" and its {counted(len(file.annotations), 'annotation')}" if file.annotations else ""
            name = self.session.library.path_of(file).name
            message = f"Removed {name}{marked} from the paper. The file was not deleted."
            self.edits.make(message, attaching.remove, [file.id])

    def _open_elsewhere(self) -> None:
        if file := self.chosen_file():
            self.session.query(partial(folder.path_to_open, file=file), self._hand_over)

    def _show_folder(self) -> None:
        if file := self.chosen_file():
            self.session.query(partial(folder.folder_to_open, file=file), self._hand_over)

    def _hand_over(self, path: Path) -> None:
        is_opened = QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        self.status.say(f"Opening {path}" if is_opened else f"The system has no application to open {path}")
