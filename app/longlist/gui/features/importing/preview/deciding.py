"""Settling how files are read before they are imported, asking only where there is a doubt."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from longlist.formats.input.options import ReadOptions
from longlist.formats.input.pdf_files import FromFolders
from longlist.formats.reading import contents_of
from longlist.formats.zotero import folders as zotero_folders
from longlist.gui.features.importing.preview.dialog import PreviewDialog
from longlist.gui.shell import Session
from longlist.gui.widgets import dialogs
from longlist.gui.widgets.buttons import Steps
from longlist.library import Library
from longlist.library.importing import importer, previewing
from longlist.model.names import counted

_NAMES_SHOWN = 4


def decide_folders(
    parent: QWidget, session: Session, paths: Sequence[Path], proceed: Callable[[FromFolders], object]
) -> None:
    """Asks what to take from folders that hold both PDFs and other files, as a folder of downloads does."""

    def survey(_: Library) -> tuple[int, list[Path]]:
        mixed = [one for one in map(contents_of, paths) if one.pdfs and one.others]
        return sum(len(one.pdfs) for one in mixed), [file for one in mixed for file in one.others]

    def ask(pdfs: int, others: list[Path]) -> None:
        if not pdfs:
            proceed(FromFolders.USUAL)
            return
        names = [file.name for file in others[:_NAMES_SHOWN]] + (["…"] if others[_NAMES_SHOWN:] else [])
        question = f"Import {counted(pdfs, 'PDF')}, and {counted(len(others), 'other file')} too?"
        detail = f"Beside the PDFs, these may hold papers: {', '.join(names)}"
        choices: Steps = {
            "Only the PDFs": partial(proceed, FromFolders.PDFS),
            "Everything": partial(proceed, FromFolders.EVERYTHING),
            "No PDFs": partial(proceed, FromFolders.OTHERS),
        }
        dialogs.ask(parent, question, detail, choices)

    session.query(survey, lambda found: ask(*found))


def decide_files(
    parent: QWidget,
    session: Session,
    paths: Sequence[Path],
    proceed: Callable[[list[Path], dict[Path, ReadOptions]], object],
    hand_over: Callable[[Path], object],
    always: bool = False,
    from_folders: FromFolders = FromFolders.USUAL,
) -> None:
    """Calls `proceed` with the paths to import and their options, unless the user cancels.

    List files go to `hand_over` instead, once the others are settled.
    """
    options: dict[Path, ReadOptions] = {}
    skipped: set[Path] = set()
    pdfs: list[Path] = []
    list_files: list[Path] = []

    def survey(_: Library) -> tuple[list[Path], list[Path]]:
        contents = [contents_of(path).taken(from_folders) for path in paths]
        files = list(dict.fromkeys(file for one in contents for file in one.others))
        pdfs.extend(file for one in contents for file in one.pdfs)
        list_files.extend(filter(importer.is_list_file, files))
        skipped.update(list_files)
        texts = [file for file in files if file not in skipped and not zotero_folders.is_database(file)]
        options.update(dict.fromkeys(set(files).difference(paths), ReadOptions(is_from_folder=True)))
        return files, [
            file for file in texts if always or previewing.is_ambiguous(file, is_from_folder=file in options)
        ]

    def ask(files: list[Path], doubtful: list[Path], index: int = 0) -> None:
        if index == len(doubtful):
            # Folders stay folders unless a file was skipped, since an import is named after what was dropped.
            wanted = [file for file in (*files, *pdfs) if file not in skipped] if skipped else list(paths)
            if wanted:
                proceed(wanted, options)
            for file in list_files:
                hand_over(file)
            return
        file = doubtful[index]
        place = f"File {files.index(file) + 1} of {len(files)}" if len(files) > 1 else ""
        dialog = PreviewDialog(parent, session, file, place)
        dialog.chosen.connect(lambda chosen: options.update({file: chosen}))
        dialog.skipped.connect(lambda: skipped.add(file))
        for answered in (dialog.chosen, dialog.skipped):
            answered.connect(lambda *_: ask(files, doubtful, index + 1))
        dialog.open()

    session.query(survey, lambda found: ask(*found))


def decide_text(
    parent: QWidget, session: Session, text: str, proceed: Callable[[ReadOptions], object]
) -> None:
    def ask(is_doubtful: bool) -> None:
        if not is_doubtful:
            proceed(ReadOptions())
            return
        dialog = PreviewDialog(parent, session, text)
        dialog.chosen.connect(proceed)
        dialog.open()

    session.query(lambda _: previewing.is_ambiguous(text), ask)
