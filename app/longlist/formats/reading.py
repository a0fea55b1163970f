"""Reading a file of any supported format as records and problems."""

import io
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import BinaryIO

from longlist.formats.documents import opening
from longlist.formats.documents.converted import Converted
from longlist.formats.input import limits, unsupported
from longlist.formats.input.input_file import InputFile, LineError, Notice
from longlist.formats.input.options import ReadOptions
from longlist.formats.input.pdf_files import Contents, is_pdf
from longlist.formats.input.recognition import SHORTEST_ABSTRACT, Clue, FormatMatch
from longlist.formats.registry import ImportFormat, load
from longlist.formats.zotero import folders as zotero_folders
from longlist.model.citation import Citation
from longlist.model.copied_text import CopiedText
from longlist.model.errors import InputError
from longlist.model.progress import Progress, silently
from longlist.model.record import Outline, Problem, Record

SUFFIXES = (*(suffix for format in ImportFormat for suffix in format.reader.suffixes), ".gz")
"""What is taken from a folder. A named file is read whatever its suffix."""
OFFERED_SUFFIXES = (*SUFFIXES, *opening.SUFFIXES, ".pdf")
"""What a file dialog offers. Most of the documents in a folder are no lists of papers."""

_AUTOMATIC = ReadOptions()
_USERS_COLUMNS = ("note", "tags", "lists", "status", "starred")


def read_file(
    path: Path, options: ReadOptions = _AUTOMATIC, progress: Progress = silently
) -> Iterator[Record | Problem]:
    """The file's papers in order, and what was wrong with it. Only cancelling raises."""
    return (item for item in read_with_outline(path, options, progress) if not isinstance(item, Outline))


def read_with_outline(
    path: Path, options: ReadOptions = _AUTOMATIC, progress: Progress = silently
) -> Iterator[Record | Problem | Outline]:
    """As `read_file`, and what the file says of its lists and tags."""
    try:
        if zotero_folders.is_database(path):
            yield from _read_zotero(path, progress)
        else:
            with open_input(path, options, progress) as source:
                yield from read_input(source, options)
                if source.outline.lists:
                    yield source.outline
    except InputError as error:
        yield Problem(str(path), None, str(error))


def _read_zotero(path: Path, progress: Progress) -> Iterator[Record | Problem | Outline]:
    """It is not in the registry, whose readers are given a file as text."""
    positions = count(1)
    for found in load("zotero.reader:read")(path, progress):
        item = _oversize_problem(found, str(path)) or found
        yield replace(item, position=next(positions)) if isinstance(item, Record) else item


def read_bytes(data: bytes, name: str, options: ReadOptions = _AUTOMATIC) -> Iterator[Record | Problem]:
    """As `read_file`, for a file's content."""
    try:
        yield from read_input(_open_stream(io.BytesIO(data), name, len(data), options), options)
    except InputError as error:
        yield Problem(name, None, str(error))


def read_text(text: str, name: str, options: ReadOptions = _AUTOMATIC) -> Iterator[Record | Problem]:
    """As `read_file`, for pasted text."""
    try:
        yield from read_input(open_text(text, name, options), options)
    except InputError as error:
        yield Problem(name, None, str(error))


def files_in(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the files of a known kind in it and below it. No PDFs."""
    return list(dict.fromkeys(file for path in paths for file in contents_of(path).others))


def contents_of(path: Path) -> Contents:
    """What there is to import in a file, or in a folder and below it.

    Zotero's data folder stands for its database alone: the rest is its styles, plugins and attachments.
    """
    contents = Contents([], [])
    for file in _files_below(path) or [path]:  # a folder with nothing to read stays, so that reading says so
        (contents.pdfs if is_pdf(file) else contents.others).append(file)
    return contents


def _files_below(path: Path) -> list[Path]:
    if zotero_folders.is_data_folder(path):
        return [path / zotero_folders.DATABASE]
    files = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(names):
            is_hidden = name.startswith((".", "~$"))
            if not is_hidden and (name.lower().endswith((*SUFFIXES, ".pdf")) or "." not in name):
                files.append(Path(folder, name))
    return files


@contextmanager
def open_input(path: Path, options: ReadOptions, progress: Progress = silently) -> Iterator[InputFile]:
    """Opens a file for `read_input`. Raises InputError with the reason if it cannot be read."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            next(path.iterdir(), None)  # raises if the folder may not be listed
            raise InputError("This folder holds no file of a kind that can be imported.")
        if stat.S_ISFIFO(status.st_mode):
            raise InputError("This is a pipe, not a file. Save its text to a file and import that.")
        if not stat.S_ISREG(status.st_mode):
            raise InputError("This is a device or a socket, not a file.")
        with path.open("rb") as stream:
            yield _open_stream(stream, str(path), status.st_size, options, progress, path)
    except FileNotFoundError:
        raise InputError("There is no such file.") from None
    except OSError as error:
        raise InputError(f"The file cannot be read: {(error.strerror or str(error)).lower()}.") from None


def open_text(text: str, name: str, options: ReadOptions, progress: Progress = silently) -> InputFile:
    """As `open_input`, for pasted text. The HTML that came with it is used only for a list of papers."""
    source = _of_text(text, name, progress)
    if page := opening.from_page(source):
        return _converted(page, name, options, progress)
    if isinstance(text, CopiedText) and _may_be_list(text, source, options):
        marked_up = _of_text(opening.from_clipboard(text, text.html), name, progress)
        if marked_up.head and format_of(marked_up, options) is ImportFormat.PAPER_LIST:
            return marked_up
    return source


def _open_stream(
    stream: BinaryIO,
    name: str,
    size: int,
    options: ReadOptions,
    progress: Progress = silently,
    path: Path | None = None,
) -> InputFile:
    if document := opening.from_office(stream, name):
        return _converted(document, name, options, progress)
    source = InputFile(stream, name, size, options.encoding, progress, path)
    if not (page := opening.from_page(source)):
        return source
    text = _converted(page, name, options, progress)
    source.problems += text.problems
    text.doubts, text.problems = source.doubts, source.problems  # about its encoding
    return text


def _of_text(text: str, name: str, progress: Progress) -> InputFile:
    data = text.encode("utf-8", "replace")
    return InputFile(io.BytesIO(data), name, len(data), "utf-8", progress)


def _converted(document: Converted, name: str, options: ReadOptions, progress: Progress) -> InputFile:
    """A document that holds a dump or BibTeX is read as that, without the markup of a list."""
    if options.is_from_folder:
        raise InputError(f"{document.label}s are not taken from a folder. Import this one by itself.")
    source = _of_text(document.table or document.plain, name, progress)
    if document.table:
        source.format = ImportFormat.TABLE
    elif options.format in (ImportFormat.AUTO, ImportFormat.PAPER_LIST):
        marked_up = _of_text(document.markdown, name, progress)
        is_list = format_of(marked_up, options) is ImportFormat.PAPER_LIST
        if (is_list and not _has_column(source, "abstract")) or _may_be_list(document.plain, source, options):
            source = marked_up
            source.format = ImportFormat.PAPER_LIST
    source.document = document.label
    source.problems += [source.notice(None, notice) for notice in document.notices]
    return source


def _may_be_list(text: str, source: InputFile, options: ReadOptions) -> bool:
    """Any text that no format claims counts as a dump, so this asks whether it is mostly abstracts."""
    format = format_of(source, options)
    if options.format is ImportFormat.AUTO and format is ImportFormat.DUMP:
        return not _is_mostly_abstracts(text)
    if options.format is ImportFormat.AUTO and format is ImportFormat.TABLE:
        # A page's table is copied with tabs. So is a spreadsheet, whose notes must not become remarks.
        return "\t" in text and not _has_column(source, "abstract", *_USERS_COLUMNS)
    return format is ImportFormat.PAPER_LIST


def _is_mostly_abstracts(text: str) -> bool:
    """An abstract is a long paragraph, or a line of any length that ends a sentence."""
    long = [one for one in re.split(r"\n\s*\n", text) if len(one) >= SHORTEST_ABSTRACT and ". " in one]
    sentences = [line for line in text.splitlines() if line.rstrip().endswith(tuple(".!?…。！？"))]
    size = len(text.strip())
    return bool(size) and (2 * sum(map(len, long)) >= size or 3 * sum(map(len, sentences)) >= size)


def _has_column(source: InputFile, *names: str) -> bool:
    """Whether it is a table with one of these."""
    shape = load("table.shape:find_shape")(source.head, _AUTOMATIC)
    return bool(shape.width > 1 and set(names).intersection(shape.named_fields))


def format_of(source: InputFile, options: ReadOptions) -> ImportFormat:
    """The format that the user chose, or else the one that matches best. Any other text is a dump.

    Raises InputError for a format that is known but cannot be imported.
    """
    if options.format is not ImportFormat.AUTO:
        return options.format
    if source.format:
        return ImportFormat(source.format)
    unsupported.refuse_by_first_text(source.head)
    others = [each for each in ImportFormat if each.reader.match and each is not ImportFormat.PAPER_LIST]
    matches = _matches(source, others)
    # Trying it as a list of papers takes a tenth of a second, which a folder of files would feel.
    if not any(_is_plain_case(source, format, match) for format, match in matches.items()):
        matches = _matches(source, [ImportFormat.PAPER_LIST]) | matches
    return min(matches, key=lambda format: matches[format], default=ImportFormat.DUMP)


def _matches(source: InputFile, formats: Iterable[ImportFormat]) -> dict[ImportFormat, FormatMatch]:
    found = {
        each: load(each.reader.match)(source.head, has_suffix=_has_suffix(source, each)) for each in formats
    }
    return {format: match for format, match in found.items() if match}


def _has_suffix(source: InputFile, format: ImportFormat) -> bool:
    return source.name.lower().removesuffix(".gz").endswith(format.reader.suffixes)


def _is_plain_case(source: InputFile, format: ImportFormat, match: FormatMatch) -> bool:
    return match.evidence is Clue.OPENING or (match.evidence is Clue.RECORD and _has_suffix(source, format))


def read_input(source: InputFile, options: ReadOptions) -> Iterator[Record | Problem]:
    """The papers of an open file, and as many of its problems and notices as the limits allow."""
    papers = problems = notices = problems_in_a_row = 0
    try:
        read = load(format_of(source, options).reader.read)
        for found in read(source, options):
            item = _oversize_problem(found, source.name) or found
            if isinstance(item, Record):
                papers += 1
                problems_in_a_row = 0
                yield replace(item, citation=_with_edition(item.citation, options), position=papers)
            elif isinstance(item, Notice):
                notices += 1
                if notices <= limits.PROBLEMS:
                    yield item
            else:
                problems += 1
                problems_in_a_row += 1
                if problems <= limits.PROBLEMS:
                    yield item
                if problems_in_a_row >= limits.PROBLEMS_IN_A_ROW:
                    message = f"Stopped after {problems_in_a_row:,} problems in a row; the rest was not read."
                    raise LineError(item.line, message)
        if source.cut:
            raise source.cut
        if not papers and not problems:
            raise InputError("The file holds no papers." if source.head.strip() else "The file is empty.")
    except InputError as error:
        yield source.problem(error.line if isinstance(error, LineError) else None, str(error))
    if problems > limits.PROBLEMS:
        yield source.problem(None, f"{problems - limits.PROBLEMS:,} more problems are not listed.")
    if papers:
        yield from source.problems


def _oversize_problem(item: Record | Problem | Outline, file: str) -> Problem | None:
    if not isinstance(item, Record):
        return None
    if len(item.abstract) > limits.ABSTRACT_CHARACTERS:
        return Problem(file, item.line or None, limits.too_long("This abstract", limits.ABSTRACT_CHARACTERS))
    if len(item.citation.title) > limits.TITLE_CHARACTERS:
        return Problem(file, item.line or None, limits.too_long("This title", limits.TITLE_CHARACTERS))
    return None


def _with_edition(citation: Citation, options: ReadOptions) -> Citation:
    """The citation with the venue and year that the user gave, where it has none of its own."""
    if options.venue and not citation.venue and not citation.container:
        citation = citation.changed(venue=options.venue)
    if options.year and not citation.year:
        citation = citation.changed(year=options.year)
    return citation
