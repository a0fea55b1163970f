"""Writing papers in an export format. The same papers always give the same text."""

from collections.abc import Iterable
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
    """The export as text. For a format that is a folder, the text is its files one after another."""
    papers = len(contents.papers)
    pieces: list[str] = []
    problems: list[Problem] = []
    for piece in load(format.writer.write)(contents, options or format.defaults):
        if isinstance(piece, Problem):
            problems.append(piece)
            continue
        pieces.append(piece)
        if len(pieces) % 50 == 0:
            progress("Exporting", min(len(pieces), papers), papers)
    guesses = count_guesses(contents.papers)
    annotated = sum(
        bool(paper.note or paper.highlights or any(file.annotations for file in paper.files))
        for paper in contents.papers
    )
    return Exported("".join(pieces), papers, guesses, tuple(problems), annotated=annotated)


def write_folder(
    contents: Contents, format: ExportFormat, options: ExportOptions, folder: Path, progress: Progress
) -> Exported:
    """Brings a folder up to date. Each problem is a file that had to be left as it was."""
    problems = tuple(load(format.writer.write_folder)(folder, contents, options, progress))
    return Exported(
        "", len(contents.papers), count_guesses(contents.papers), problems, is_complete=not problems
    )


def encode(text: str, format: ExportFormat) -> bytes:
    """The bytes of the file that holds this export."""
    return text.encode(format.writer.encoding, errors="replace")


def count_guesses(papers: Iterable[Paper]) -> int:
    # Imported here because it is slow to load, and the window and every command load this module.
    from longlist.formats.fields.facts import is_guess

    return sum(map(is_guess, papers))
