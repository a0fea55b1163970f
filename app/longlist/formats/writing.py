"""Writing papers in an export format. The same papers always give the same text."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from longlist.formats.registry import ExportFormat, load
from longlist.model.export import Contents, Exported, ExportOptions
from longlist.model.paper import Paper
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem


def write(
    contents: Contents,
    format: ExportFormat,
    options: ExportOptions | None = None,
    progress: Progress = silently,
) -> Exported:
    """The export as text. For a format that is a folder or is not text, that is only its preview."""
    pieces = load(format.writer.write)(contents, options or format.defaults)
    if format is ExportFormat.CALENDAR:  # only the papers in its events count
        contents = replace(contents, sections=tuple(section for section in contents.sections if section.date))
    return _collect(pieces, contents, progress)


def write_file(
    contents: Contents,
    format: ExportFormat,
    options: ExportOptions | None = None,
    progress: Progress = silently,
) -> Exported:
    """The export as the `data` of a file."""
    if format.is_binary:
        pieces = load(format.writer.write_bytes)(contents, options or format.defaults)
        return _collect(pieces, contents, progress)
    exported = write(contents, format, options, progress)
    return replace(exported, text="", data=exported.text.encode(format.writer.encoding, errors="replace"))


def write_folder(
    contents: Contents, format: ExportFormat, options: ExportOptions, folder: Path, progress: Progress
) -> Exported:
    """Brings a folder up to date. Each problem is a file that had to be left as it was."""
    problems = tuple(load(format.writer.write_folder)(folder, contents, options, progress))
    return Exported(
        "", len(contents.papers), count_guesses(contents.papers), problems, is_complete=not problems
    )


def count_guesses(papers: Iterable[Paper]) -> int:
    # Imported here because it is slow to load, and the window and every command load this module.
    from longlist.formats.fields.facts import is_guess

    return sum(map(is_guess, papers))


def count_annotated(papers: Iterable[Paper]) -> int:
    return sum(
        bool(paper.note or paper.highlights or any(file.annotations for file in paper.files))
        for paper in papers
    )


def _collect(pieces: Iterable[str | bytes | Problem], contents: Contents, progress: Progress) -> Exported:
    papers = contents.papers
    texts, data, problems = [], [], []
    for number, piece in enumerate(pieces, 1):
        if isinstance(piece, Problem):
            problems.append(piece)
        elif isinstance(piece, bytes):
            data.append(piece)
        else:
            texts.append(piece)
        if number % 50 == 0:
            progress("Exporting", min(number, len(papers)), len(papers))
    annotated = count_annotated(papers)
    counts = len(papers), count_guesses(papers)
    return Exported("".join(texts), *counts, tuple(problems), annotated=annotated, data=b"".join(data))
