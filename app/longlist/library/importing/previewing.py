"""Showing how a file would be read, before anything is imported."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from longlist.formats.dump import corrections
from longlist.formats.input import encodings
from longlist.formats.input.input_file import InputFile
from longlist.formats.input.options import Join, ReadOptions, Split
from longlist.formats.paper_list.lines import ListLine
from longlist.formats.paper_list.reader import lines_of
from longlist.formats.reading import format_of, open_input, open_text, read_input
from longlist.formats.registry import ImportFormat
from longlist.formats.table.shape import find_shape, guessed_fields
from longlist.model.errors import InputError
from longlist.model.progress import Progress, silently
from longlist.model.record import Problem, Record

Origin = Path | str
"""A file, or pasted text."""


@dataclass(frozen=True, slots=True)
class PreviewColumn:
    header: str
    example: str
    field: str  # as `columns.fields_for` says it


@dataclass(frozen=True, slots=True)
class ImportPreview:
    options: ReadOptions  # what importing must be given to get these records
    format: ImportFormat = ImportFormat.AUTO
    label: str = ""  # the format, in the reader's words
    encoding: str = ""  # spelled as in encodings.ENCODINGS, though it need not be one of those
    records: tuple[Record, ...] = ()
    is_whole: bool = True  # whether the records are all that the file holds
    problems: tuple[Problem, ...] = ()
    doubts: tuple[str, ...] = ()  # the guesses that the user should check
    columns: tuple[PreviewColumn, ...] = ()
    has_header: bool = False
    lines: tuple[ListLine, ...] = ()  # of a list of papers, in place of the records


def preview(origin: Origin, options: ReadOptions, progress: Progress = silently) -> ImportPreview:
    """The first papers, with the columns of a table guessed where its header does not name them."""
    try:
        with _open(origin, options, progress) as source:
            encoding = "" if source.document else encodings.codec_name(source.encoding)
            if source.is_encoding_guessed:
                # The user sees this guess, so the import is given it and does not report it again.
                options = replace(options, encoding=encoding)
            found = ImportPreview(options, format_of(source, options), encoding=encoding)
            if found.format is ImportFormat.PAPER_LIST:
                return _with_lines(found, source)
            if found.format is ImportFormat.TABLE:
                found = _with_columns(found, source)
            return _with_records(found, source, found.format.reader.previewed)
    except InputError as error:
        return ImportPreview(options, problems=(Problem("", None, str(error)),))


def is_ambiguous(origin: Origin, *, is_from_folder: bool = False) -> bool:
    """Whether reading it takes a guess that the user should see. False if it cannot be read at all."""
    options = ReadOptions(is_from_folder=is_from_folder)
    try:
        with _open(origin, options, silently) as source:
            format = format_of(source, options)
            if format is ImportFormat.PAPER_LIST or source.document:
                return True
            if format.reader.checked:
                _with_records(ImportPreview(options, format), source, format.reader.checked)
            return bool(source.doubts)
    except InputError:
        return False


def edited(records: Iterable[Record], edits: Iterable[Join | Split]) -> list[Record]:
    """The papers of a dump as importing it with these edits would give them."""
    result = list(records)
    for edit in edits:
        corrections.apply(edit, result)
    return result


def may_continue(records: Sequence[Record], index: int) -> bool:
    """Whether this paper of a dump reads like the rest of the one before it."""
    return index > 0 and corrections.may_continue(records[index - 1], records[index])


def _open(origin: Origin, options: ReadOptions, progress: Progress) -> AbstractContextManager[InputFile]:
    if isinstance(origin, Path):
        return open_input(origin, options, progress)
    return nullcontext(open_text(origin, "", options, progress))


def _label(source: InputFile, format: ImportFormat) -> str:
    if source.document and format is ImportFormat.TABLE:
        return source.document
    return " · ".join(filter(None, (source.document, source.label or format.reader.label)))


def _with_lines(found: ImportPreview, source: InputFile) -> ImportPreview:
    lines = tuple(lines_of(source, found.options))
    doubts = tuple(dict.fromkeys(source.doubts))
    problems = [*source.problems, *([source.problem(None, str(source.cut))] if source.cut else [])]
    return replace(
        found,
        label=_label(source, found.format),
        lines=lines,
        problems=tuple(problem for problem in problems if not problem.message.startswith(doubts)),
        doubts=doubts,
    )


def _with_columns(found: ImportPreview, source: InputFile) -> ImportPreview:
    shape = find_shape(source.head, found.options)
    fields = found.options.columns or guessed_fields(shape)
    if not found.options.columns and not (shape.is_named and fields == shape.named_fields):
        source.doubts.append(
            "The header does not say which column is the title or the abstract, so this is a guess."
        )
    columns = []
    for index in range(shape.width):
        cells = (_cell(row, index) for row in shape.rows)
        example = next(filter(None, cells), "")
        columns.append(PreviewColumn(_cell(shape.headers, index), example, _cell(fields, index)))
    options = replace(found.options, columns=fields)
    return replace(found, options=options, columns=tuple(columns), has_header=bool(shape.headers))


def _cell(row: Sequence[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _with_records(found: ImportPreview, source: InputFile, most: int) -> ImportPreview:
    records: list[Record] = []
    problems: list[Problem] = []
    is_whole = True
    for item in read_input(source, replace(found.options, format=found.format)):
        if isinstance(item, Problem):
            problems.append(item)
        elif len(records) < most:
            records.append(item)
        else:
            is_whole = False
            problems += source.problems  # reading would list these at the end of the file
            break
    doubts = tuple(dict.fromkeys(source.doubts))
    return replace(
        found,
        label=_label(source, found.format),
        records=tuple(records),
        is_whole=is_whole,
        # A doubt is also reported as a problem, with advice on how to get to the preview.
        problems=tuple(problem for problem in problems if not problem.message.startswith(doubts)),
        doubts=doubts,
    )
