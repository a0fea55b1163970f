"""Importing files, pasted text or looked-up records, as one undo step."""

import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from longlist.formats.input.input_file import Notice
from longlist.formats.input.options import ReadOptions
from longlist.formats.input.pdf_files import Contents, FromFolders
from longlist.formats.list_file import reader, recognition
from longlist.formats.list_file.state import ListFile
from longlist.formats.reading import contents_of, read_text
from longlist.formats.registry import ImportFormat
from longlist.library import Library
from longlist.library.identifying import identifier
from longlist.library.importing.corrections import Offer
from longlist.library.importing.pdf_reading import ReadPdf, read_pdfs
from longlist.library.importing.pdf_storing import PdfStorer, copies_removed_on_failure
from longlist.library.importing.reading_ahead import Spool
from longlist.library.importing.storing import DraftStorer
from longlist.library.sharing import list_files
from longlist.library.sharing.list_files import Merge
from longlist.model.errors import InputError, LonglistError
from longlist.model.names import PASTED, counted
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem, Record
from longlist.storage import marks
from longlist.storage.values import Db


@dataclass(frozen=True, slots=True)
class ImportReport:
    import_id: int | None = None
    read: int = 0
    added: int = 0
    identified: int = 0  # untitled papers that a titled record has named
    updated: int = 0  # papers whose fields or note followed a change in Zotero
    corrections: tuple[Offer, ...] = ()  # values that differ from the library's, and wait for review
    in_trash: int = 0  # repeats that stay in the trash
    attached: int = 0  # PDFs among the repeats that joined a paper
    lists: tuple[int, ...] = ()  # those that the lists of papers among the files became
    merges: tuple[Merge, ...] = ()  # what the list files among them did
    problems: tuple[Problem, ...] = ()  # what was not imported
    notices: tuple[Problem, ...] = ()  # what was imported with a change

    @property
    def repeats(self) -> int:
        return self.read - self.added

    @property
    def summary(self) -> str:
        text = f"{self.read:,} read, {self.added:,} new, {self.repeats:,} already here"
        if self.in_trash:
            text += f" ({self.in_trash:,} in the trash)"
        if self.attached:
            text += f"; {counted(self.attached, 'PDF')} attached"
        if self.identified:
            text += f"; {self.identified:,} identified"
        if self.updated:
            text += f"; {self.updated:,} updated"
        return (
            f"{text}; {counted(len(self.corrections), 'correction')} to review" if self.corrections else text
        )


def import_files(
    library: Library,
    paths: Sequence[Path],
    options: Mapping[Path, ReadOptions] | None = None,
    progress: Progress = silently,
    from_folders: FromFolders = FromFolders.USUAL,
) -> ImportReport:
    """Imports files, and the files in folders, each with its `options` if it has any.

    Cancelling imports nothing.
    """
    options, named = options or {}, set(paths)
    contents = {path: contents_of(path).taken(from_folders) for path in paths}
    others = dict.fromkeys(file for one in contents.values() for file in one.others)
    files = [(file, options.get(file, ReadOptions(is_from_folder=file not in named))) for file in others]
    shared = {file: how for file, how in files if is_list_file(file, how)}
    name = paths[0].resolve().name + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
    step = _new_step()
    with closing(Spool()) as spool:
        spool.add_files([pair for pair in files if pair[0] not in shared], progress)
        lists = [_read_list(str(file.absolute()), file, how, spool) for file, how in shared.items()]
        pdfs, problems = read_pdfs(_pdfs_to_take(contents, from_folders, spool), progress)
        spool.problems += problems
        report = _store(library, name, spool, progress, options.values(), pdfs=pdfs, step=step)
    return _take_lists(library, filter(None, lists), report, step, progress)


def is_list_file(origin: Path | str, options: ReadOptions | None = None) -> bool:
    """Such a file or text is merged into its list, and not read record by record."""
    if options and options.format is not ImportFormat.AUTO:
        return options.format is ImportFormat.LIST_FILE
    return recognition.is_list_file(origin)


def _read_list(
    name: str, origin: Path | bytes, options: ReadOptions, spool: Spool
) -> tuple[str, ListFile] | None:
    """The spool gets the problem if it cannot be read."""
    try:
        return name, reader.parse(list_files.text_in(origin, options.encoding))
    except InputError as error:
        spool.problems.append(list_files.problem_of(name, error))
        return None


def _take_lists(
    library: Library,
    files: Iterable[tuple[str, ListFile]],
    report: ImportReport,
    step: str,
    progress: Progress,
) -> ImportReport:
    for name, file in files:
        # Once something is stored, cancelling could no longer import nothing.
        merge = list_files.take(library, file, name, step, silently if report.read else progress)
        said = (*(f"Conflict. {one}".replace("\n", " ") for one in merge.conflicts), *merge.notices)
        report = replace(
            report,
            import_id=report.import_id or merge.import_id,
            read=report.read + merge.papers,
            added=report.added + merge.new_papers,
            identified=report.identified + merge.identified,
            updated=report.updated + merge.updated,
            lists=(*report.lists, *filter(None, [merge.list_id])),
            merges=(*report.merges, merge),
            notices=(*report.notices, *(Notice(name, None, text) for text in said)),
        )
    return report


def _pdfs_to_take(contents: Mapping[Path, Contents], from_folders: FromFolders, spool: Spool) -> list[Path]:
    """The spool has the other files, and gets a notice for each folder whose PDFs are left out."""
    taken = []
    for path, (pdfs, others) in contents.items():
        has_papers = any(spool.contents.get(str(file.absolute())) for file in others)
        if pdfs and has_papers and from_folders is FromFolders.USUAL:
            some = counted(len(pdfs), "PDF in this folder was", "PDFs in this folder were")
            spool.problems.append(Notice(str(path), None, f"{some} left out. Take PDFs too with --pdfs."))
        else:
            taken += pdfs
    return list(dict.fromkeys(taken))


def import_text(
    library: Library, text: str, options: ReadOptions | None = None, progress: Progress = silently
) -> ImportReport:
    options = options or ReadOptions()
    with closing(Spool()) as spool:
        if is_list_file(text, options):
            found = _read_list(PASTED, text.encode(errors="replace"), ReadOptions(), spool)
            report = ImportReport(problems=tuple(spool.problems))
            return _take_lists(library, filter(None, [found]), report, _new_step(), progress)
        spool.add(PASTED, read_text(text, PASTED, options))
        return _store(library, PASTED, spool, progress, [options])


def import_records(
    library: Library,
    name: str,
    sources: Iterable[tuple[str, Iterable[Record | Problem]]],
    progress: Progress = silently,
    first: Callable[[Db], object] | None = None,
) -> ImportReport:
    """Imports what has been read elsewhere. `sources` pairs each file's or service's name with its items.

    `first` is an edit that the import relies on, and that is committed with it.
    """
    with closing(Spool()) as spool:
        for source, items in sources:
            spool.add(source, items)
        return _store(library, name, spool, progress, first=first)


def _store(
    library: Library,
    name: str,
    spool: Spool,
    progress: Progress,
    options: Iterable[ReadOptions] = (),
    first: Callable[[Db], object] | None = None,
    pdfs: Sequence[ReadPdf] = (),
    step: str = "",
) -> ImportReport:
    read, step = spool.size + len(pdfs), step or _new_step()
    notices = tuple(one for one in spool.problems if isinstance(one, Notice))
    problems = tuple(one for one in spool.problems if not isinstance(one, Notice))
    if not read:
        return ImportReport(problems=problems, notices=notices)
    with copies_removed_on_failure() as copies, library.store.bulk_write(f"Import {name}", step, read) as db:
        if first:
            first(db)
        storer = DraftStorer(
            db, name, spool.contents, [one.list_name for one in options if one.list_name and one.adds_to_list]
        )
        for outline in spool.outlines:
            storer.placer.prepare(outline)
        for batch in spool.batches():
            progress("Storing", len(storer.added) + len(storer.repeated), read)
            for draft in batch:
                storer.store(draft)
        progress("Storing", read, read)
        arranged = storer.arranger.arrange()
        files = PdfStorer(library, db, storer.import_id, copies)
        if pdfs:
            files.store(pdfs, progress)
        in_trash = len(set(marks.trashed(db)).intersection([*storer.repeated, *files.repeated]))
        corrections = tuple(storer.repeats.waiting())
        removals = storer.removals.notices(storer.import_id)
    spool.close()  # frees its memory before identifying
    report = ImportReport(
        storer.import_id,
        read=read - storer.removals.left_out,
        added=len(storer.added) + len(files.added),
        identified=storer.repeats.identified,
        updated=len(storer.repeats.updated),
        corrections=corrections,
        in_trash=in_trash,
        attached=files.attached,
        lists=tuple(arranged),
        problems=problems,
        notices=(
            *notices,
            *storer.arranger.notices,
            *storer.mentions.notices,
            *storer.notices,
            *storer.repeats.notices,
            *removals,
            *files.notices,
        ),
    )
    return _identify(library, report, [*storer.added, *files.added], step, progress)


def _new_step() -> str:
    """Writes that are given the same one are undone together."""
    return f"import:{uuid.uuid4()}"


def _identify(
    library: Library, report: ImportReport, added: list[int], step: str, progress: Progress
) -> ImportReport:
    """Matches the new papers with saved catalogues. They are stored already, so a failure is a notice."""
    try:
        for found in identifier.after_import(library, added, step, progress):
            report = replace(
                report,
                added=report.added - found.absorbed,
                identified=report.identified + found.identified,
                notices=(*report.notices, *(Problem("", None, notice) for notice in found.notices)),
            )
    except LonglistError as error:
        notice = Problem("", None, f"The papers were imported, but not matched with catalogues. {error}")
        report = replace(report, notices=(*report.notices, notice))
    return report
