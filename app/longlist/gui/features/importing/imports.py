"""Importing by menu, by dropping and by pasting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from longlist.formats.zotero import folders as zotero_folders
from longlist.gui.panes import Browser
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Pages, Session, StatusLine
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import FormDialog, TextDialog, TextQuestion, ask, show_text
from longlist.gui.widgets.files import ALL_FILES, choose_files, choose_folder, to_import
from longlist.library import Library
from longlist.library.organising import history
from longlist.model.errors import CancelledError, InputError, LibraryGoneError, LonglistError
from longlist.model.record import Problem
from longlist.model.scope import Scope, Shelf
from longlist.system.settings import Setting

if TYPE_CHECKING:
    from longlist.formats.input.pdf_files import FromFolders
    from longlist.library.importing.importer import ImportReport

IMPORT_FOLDER = Setting("import_folder", "")
ZOTERO_FOLDER = Setting("zotero_folder", "")
_PROBLEMS_SHOWN = 3


@dataclass(eq=False)
class Imports(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    browser: Browser
    pages: Pages
    is_typing: Callable[[], bool]  # meanwhile, a finished import does not change the view

    list_file_found = Signal(object)  # its path or its text; it is merged, and has a preview of its own

    def set_up(self) -> None:
        self.commands.bind(Command.IMPORT, self._choose_files)
        self.commands.bind(Command.IMPORT_FOLDER, self._choose_folder)
        self.commands.bind(Command.IMPORT_WITH_PREVIEW, partial(self._choose_files, previews=True))
        self.commands.bind(Command.IMPORT_FROM_ZOTERO, self._find_zotero)
        self.commands.bind(Command.IMPORT_CLIPBOARD, self._paste)
        self.commands.bind(
            Command.ADD_CONFERENCE,
            partial(self.session.query, _load_readers, lambda _: self._ask_conference()),
        )
        self.commands.bind(Command.ADD_PAPER, self._ask_identifier)

    def start(self, what: list[Path] | str, previews: bool = False) -> None:
        """Import files or a text. Without `previews`, only those that need a guess are previewed."""
        self.session.query(_load_readers, lambda _: self._decide(what, previews))

    def _decide(self, what: list[Path] | str, previews: bool) -> None:
        from longlist.gui.features.importing.preview.deciding import decide_folders, decide_text
        from longlist.library.importing import importer, lookup

        if not isinstance(what, str):
            decide_folders(self.window, self.session, what, partial(self._import_files, what, previews))
        elif not what.strip():
            self.status.say("There is no text to import. Copy some abstracts, titles or links first.")
        elif importer.is_list_file(what):
            self.list_file_found.emit(str(what))
        elif len(lookup.identifiers_in(what)) == 1:  # several are a list
            self._ask_identifier(" ".join(what.split()))
        else:
            decide_text(self.window, self.session, what, partial(self._run, importer.import_text, what))

    def _import_files(self, paths: list[Path], previews: bool, from_folders: "FromFolders") -> None:
        from longlist.gui.features.importing.preview.deciding import decide_files
        from longlist.library.importing import importer

        run = partial(self._run, partial(importer.import_files, from_folders=from_folders))
        decide_files(self.window, self.session, paths, run, self.list_file_found.emit, previews, from_folders)

    def _choose_files(self, previews: bool = False) -> None:
        from longlist.formats.reading import OFFERED_SUFFIXES

        patterns = " ".join((*(f"*{suffix}" for suffix in OFFERED_SUFFIXES), zotero_folders.DATABASE))
        filters = [f"Dumps, lists, bibliographies and PDFs ({patterns})", ALL_FILES]
        choose_files(self.window, "Import", partial(self._chosen, previews=previews), filters, self._folder())

    def _choose_folder(self) -> None:
        choose_folder(self.window, "Import a folder", lambda path: self._chosen([path]), self._folder())

    def _find_zotero(self) -> None:
        """Zotero's own settings count first. The folder that was chosen last is for a portable Zotero."""

        def find(library: Library) -> Path | None:
            chosen = library.settings.get(ZOTERO_FOLDER)
            is_there = chosen and zotero_folders.is_data_folder(Path(chosen))
            return zotero_folders.find_data_folder() or (Path(chosen) if is_there else None)

        def use(folder: Path | None) -> None:
            if folder:
                self.start([folder])
            else:
                self._ask_for_zotero("Zotero’s data folder was not found on this computer.")

        self.session.query(find, use)

    def _ask_for_zotero(self, reason: str) -> None:
        hint = "Zotero shows where it is under Settings › Advanced › Data Directory Location."
        choose = partial(choose_folder, self.window, "Zotero’s data folder", self._zotero_chosen, Path.home())
        ask(self.window, reason, hint, {"Choose the folder…": choose})

    def _zotero_chosen(self, folder: Path) -> None:
        if zotero_folders.is_data_folder(folder):
            self.session.library.settings.set(ZOTERO_FOLDER, str(folder))
            self.start([folder])
        else:
            self._ask_for_zotero(f"The folder “{folder.name}” has no {zotero_folders.DATABASE}.")

    def _folder(self) -> Path:
        return Path(self.session.library.settings.get(IMPORT_FOLDER) or Path.home())

    def _chosen(self, paths: list[Path], previews: bool = False) -> None:
        self.session.library.settings.set(IMPORT_FOLDER, str(paths[0].parent))
        self.start(paths, previews)

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        self.start(to_import(data) if data else "")

    def _ask_conference(self) -> None:
        from longlist.gui.features.importing.conference_dialog import ConferenceDialog
        from longlist.library.importing import editions

        ConferenceDialog(self.window, self.session, partial(self._run, editions.add)).open()

    def _ask_identifier(self, text: str = "") -> None:
        from longlist.library.importing import lookup

        def use(text: str, dialog: FormDialog) -> None:
            if not lookup.identifiers_in(text):
                raise InputError("Give an arXiv id such as 2401.01234, a DOI, or a link to either.")
            dialog.accept()
            self._run(lookup.add, text, may_retry=True)

        if not text and lookup.identifiers_in(searched := self.browser.place.query.strip()):
            text = searched
        hosts = lookup.hosts(self.session.library)
        prompt = f"An arXiv id, a DOI or a link to either. It is sent to {hosts}."
        TextDialog(self.window, TextQuestion("Add a paper", prompt, "Look up", text), use).open()

    def _run(self, work: Callable[..., "ImportReport"], *arguments: object, may_retry: bool = False) -> None:
        self.banners.withdraw(Banner.IMPORT)
        retry: Steps = (
            {"Try again": partial(self._run, work, *arguments, may_retry=True)} if may_retry else {}
        )
        job = self.session.job(
            "Importing", work, *arguments, done=partial(self._report, retry), failed=self._fail
        )
        job.is_awaited = True

    def _report(self, retry: Steps, report: "ImportReport") -> None:
        if report.import_id:
            can_undo = history.is_next_to_undo(self.session.library, "Import ")
            self.status.say(f"Imported: {report.summary}.", can_undo=can_undo)
            if self.pages.is_browsing() and not self.is_typing():
                is_first = self.browser.overview.papers in (0, report.added)
                imported = Scope() if is_first else Scope(Shelf.IMPORT, report.import_id)
                self.browser.go(Scope(Shelf.LIST, report.lists[0]) if len(report.lists) == 1 else imported)
        else:
            self.status.say("Nothing was imported.")
        if notes := (*report.problems, *report.notices):
            lines = [str(Problem(Path(note.file).name, note.line, note.message)) for note in notes]
            steps = dict(retry) if report.problems else {}
            if len(notes) > _PROBLEMS_SHOWN:
                everything = "\n".join(map(str, notes))
                steps[f"Show all {len(notes):,}"] = partial(show_text, self.window, "Import", everything)
                lines[_PROBLEMS_SHOWN:] = [f"And {len(notes) - _PROBLEMS_SHOWN:,} more."]
            self.banners.post(
                Banner.IMPORT, "\n".join(lines), steps, "warning" if report.problems else "info"
            )

    def _fail(self, error: LonglistError) -> None:
        if isinstance(error, CancelledError):
            self.status.say("The import was cancelled.")
        elif isinstance(error, LibraryGoneError):
            self.status.say("Nothing was imported.")  # a banner says why
        else:
            self.banners.post(Banner.IMPORT, str(error), kind="failure")


def _load_readers(_: Library) -> None:
    """It takes a tenth of a second, which the window's thread cannot spare."""
    for name in ("editions", "importer", "lookup", "previewing"):
        import_module(f"longlist.library.importing.{name}")
