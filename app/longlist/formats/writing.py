"""Turns papers into the text of an export format. The same papers always give the same text."""

from collections.abc import Callable, Iterator

from longlist.domain.export import Contents, Exported, ExportOptions, Format
from longlist.domain.progress import Progress, silently
from longlist.domain.record import Problem
from longlist.formats.writers import bibtex, csl, facts, markdown, obsidian, ris, sheet

Writer = Callable[[Contents, ExportOptions], Iterator[str | Problem]]
"""Yields the text in pieces, about one for each paper."""

_WRITERS: dict[Format, Writer] = {
    Format.BIBTEX: bibtex.write_bibtex,
    Format.BIBLATEX: bibtex.write_biblatex,
    Format.MARKDOWN: markdown.write,
    Format.OBSIDIAN: obsidian.preview,
    Format.RIS: ris.write,
    Format.CSL_JSON: csl.write,
    Format.CSV: sheet.write,
}


def write(
    contents: Contents, format: Format, options: ExportOptions | None = None, progress: Progress = silently
) -> Exported:
    """For Obsidian, whose result is a folder, the text is its files one after another."""
    papers = contents.papers
    pieces: list[str] = []
    problems: list[Problem] = []
    for piece in _WRITERS[format](contents, options or format.defaults):
        if isinstance(piece, Problem):
            problems.append(piece)
            continue
        pieces.append(piece)
        if len(pieces) % 50 == 0:
            progress("Exporting", min(len(pieces), len(papers)), len(papers))
    guesses = sum(map(facts.is_guess, papers))
    return Exported("".join(pieces), len(papers), guesses, tuple(problems))


def encode(text: str, format: Format) -> bytes:
    # Without a byte-order mark, Excel reads a CSV in the system's legacy encoding.
    return text.encode("utf-8-sig" if format is Format.CSV else "utf-8", errors="replace")
