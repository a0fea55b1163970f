"""Finding PDFs that are missing: one that the user points to, or all of them in a folder."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from longlist.gui.features.attaching.attachments import PDF_FILTERS
from longlist.gui.panes import PaperSelection, ReaderPane
from longlist.gui.shell import Banner, Banners, Command, Commands, Feature, Session, StatusLine
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.dialogs import ask, show_text
from longlist.gui.widgets.files import choose_file, choose_folder
from longlist.gui.widgets.labels import joined
from longlist.library.pdfs import locating
from longlist.model.attachment import AttachedFile
from longlist.model.errors import LonglistError
from longlist.model.names import counted

_FIND = "Find them in a folder…"


@dataclass(eq=False)
class MissingPdfs(Feature):
    session: Session
    commands: Commands
    banners: Banners
    status: StatusLine
    selection: PaperSelection
    reader: ReaderPane

    found = Signal()

    def set_up(self) -> None:
        self.commands.bind(Command.LOCATE_PDF, self._choose_file, self._is_unopened)
        self.look_for_folder()

    def look_for_folder(self) -> None:
        """At the start and after a restore: the library may have come here without its PDFs."""

        def tell(count: int) -> None:
            if count:
                text = (
                    f"{counted(count, 'PDF is', 'PDFs are')} missing, with the folder that lay beside "
                    "the library. That happens when a library is moved, or restored in another place."
                )
                self.banners.post(Banner.MISSING_PDFS, text, {_FIND: self._choose_folder}, "warning")

        self.session.query(locating.left_behind, tell)

    def show_faults(self, faults: locating.FileFaults) -> None:
        """Those that a check of the library has found."""
        missing, altered = len(faults.missing), len(faults.altered)
        if not (missing or altered):
            self.banners.withdraw(Banner.MISSING_PDFS)
            return
        text = joined(
            " ",
            f"{counted(missing, 'PDF is', 'PDFs are')} missing." if missing else "",
            f"{counted(altered, 'PDF has', 'PDFs have')} been altered by another program." if altered else "",
        )
        steps: Steps = {_FIND: self._choose_folder} if missing else {}
        steps["Show which"] = partial(show_text, self.window, "PDFs", "\n".join(faults.sentences))
        self.banners.post(Banner.MISSING_PDFS, text, steps, "warning")

    def _is_unopened(self) -> bool:
        """The disk is not asked: this runs at each change of selection, and a drive may be slow to answer."""
        tab = self.reader.pdf
        return self.selection.has_shown() and tab.file is not None and tab.isVisible() and not tab.reading

    def _choose_file(self) -> None:
        def choose(file: AttachedFile, start: Path | None) -> None:
            name = self.session.library.path_of(file).name
            choose_file(self.window, f"Locate {name}", partial(self._locate, file), PDF_FILTERS, start)

        if file := self.reader.pdf.file:
            self.session.query(partial(locating.start_of_search, file=file), partial(choose, file))

    def _locate(self, file: AttachedFile, path: Path, may_differ: bool = False) -> None:
        def fail(error: LonglistError) -> None:
            if not isinstance(error, locating.OtherFileError):
                self.session.report(error)
                return
            detail = "It may be another version, or another paper."
            if file.annotations:
                detail += " Your highlights may then lie in the wrong places."
            ask(self.window, str(error), detail, {"Use it anyway": partial(self._locate, file, path, True)})

        self.session.job("Locating", locating.locate, file.id, path, may_differ, done=self._tell, failed=fail)

    def _choose_folder(self) -> None:
        def search(place: Path) -> None:
            self.session.job("Looking for PDFs", locating.find_in, place, done=self._tell)

        choose_folder(self.window, "The folder that has the PDFs", search)

    def _tell(self, located: locating.Located) -> None:
        found = f"Found {counted(located.found, 'PDF')}." if located.found else "No missing PDF is there."
        self.status.say(found, can_undo=located.found > 0)
        if left := located.still_missing:
            text = f"{counted(left, 'PDF is', 'PDFs are')} still missing."
            self.banners.post(Banner.MISSING_PDFS, text, {_FIND: self._choose_folder})
        else:
            self.banners.withdraw(Banner.MISSING_PDFS)
        self.found.emit()
