"""Importing files, pasted text or looked-up records, as one undo step."""

import pickle
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from longlist.domain.errors import LonglistError, SystemFaultError
from longlist.domain.progress import Progress, silently
from longlist.domain.record import Problem, Record
from longlist.formats.reading import ReadOptions, files_in, read_file, read_text
from longlist.library import Library, identifying
from longlist.library.drafts import Draft, draft_of
from longlist.library.intake import Intake
from longlist.store import imports, marks

PASTED = "Pasted text"
_BATCH = 500
_SPOOL_IN_MEMORY = 64 << 20


@dataclass(frozen=True, slots=True)
class ImportReport:
    import_id: int | None = None
    read: int = 0
    added: int = 0
    identified: int = 0  # untitled papers that a titled record has named
    in_trash: int = 0  # repeats that stay in the trash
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
        return f"{text}; {self.identified:,} identified" if self.identified else text


def import_files(
    library: Library,
    paths: Sequence[Path],
    options: Mapping[Path, ReadOptions] | None = None,
    progress: Progress = silently,
) -> ImportReport:
    """Folders stand for the files in them. Cancelling imports nothing."""
    files = files_in(paths)
    if not files:
        return ImportReport(
            problems=tuple(Problem(str(p), None, "The folder has no files to import.") for p in paths)
        )
    name = paths[0].resolve().name + (f" and {len(paths) - 1} more" if len(paths) > 1 else "")
    sources = (
        (str(file.absolute()), read_file(file, (options or {}).get(file, ReadOptions()), progress))
        for file in files
    )
    return import_records(library, name, sources, progress)


def import_text(
    library: Library, text: str, options: ReadOptions | None = None, progress: Progress = silently
) -> ImportReport:
    return import_records(
        library, PASTED, [(PASTED, read_text(text, PASTED, options or ReadOptions()))], progress
    )


def import_records(
    library: Library,
    name: str,
    sources: Iterable[tuple[str, Iterable[Record | Problem]]],
    progress: Progress = silently,
) -> ImportReport:
    """`sources` pairs the name of each file or service with what was read from it."""
    problems: list[Problem] = []
    step = f"import:{uuid.uuid4()}"
    # Everything is read before the library is locked, and waits on disk if it is large.
    with tempfile.SpooledTemporaryFile(_SPOOL_IN_MEMORY) as spool:
        sizes = []
        for batch in _batches(sources, problems):
            try:
                pickle.dump(batch, spool)
            except OSError as error:
                raise SystemFaultError(f"Cannot write a temporary file: {error.strerror}.") from error
            sizes.append(len(batch))
        read = sum(sizes)
        if not read:
            return ImportReport(problems=tuple(problems))
        spool.seek(0)
        with library.store.write(f"Import {name}", joins=step) as db:
            imports.make_room(db, read)
            intake = Intake(db, name)
            for _ in sizes:
                progress("Storing", len(intake.added) + len(intake.repeated), read)
                for draft in pickle.load(spool):
                    intake.take(draft)
            progress("Storing", read, read)
            in_trash = len(set(marks.trashed(db)).intersection(intake.repeated))
    report = ImportReport(
        intake.import_id,
        read,
        len(intake.added),
        intake.identified,
        in_trash,
        tuple(problems),
        tuple(intake.notices),
    )
    return _identify(library, report, intake.added, step, progress)


def _identify(
    library: Library, report: ImportReport, added: list[int], step: str, progress: Progress
) -> ImportReport:
    """The papers are stored by now, so whatever stops this must not hide the report."""
    try:
        for found in identifying.after_import(library, added, step, progress):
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


def _batches(
    sources: Iterable[tuple[str, Iterable[Record | Problem]]], problems: list[Problem]
) -> Iterator[list[Draft]]:
    batch: list[Draft] = []
    for file, items in sources:
        origin = f"{Path(file).name}, {date.today()}"
        for item in items:
            if isinstance(item, Problem):
                problems.append(item)
                continue
            batch.append(draft_of(item, file, origin))
            if len(batch) == _BATCH:
                yield batch
                batch = []
    if batch:
        yield batch
