"""Reads a list file whole. Any fault refuses all of it, because a missing paper would count as removed."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from longlist.formats.input.input_file import InputFile, LineError
from longlist.formats.input.options import ReadOptions
from longlist.formats.list_file import checking, history, privacy, records
from longlist.formats.list_file.content import (
    ABOVE,
    COLUMNS,
    GUESSED_TITLE,
    MARKER,
    RECORD,
    SECTIONS,
    TITLE,
    UNPLACED,
    VERSION,
    Content,
    Fields,
    Kind,
    Private,
    Row,
    digest,
    filled,
    kind_of,
    papers_in,
)
from longlist.formats.list_file.state import ListFile, State, all_ids, content_of, stamped
from longlist.formats.list_file.versions import VALUE_DIGITS
from longlist.model.errors import InputError
from longlist.model.names import folded
from longlist.model.paper import COLOURS, Highlight
from longlist.model.record import Record

MOST_CHARACTERS = 200_000_000
MOST_PAPERS = 50_000
MOST_SECTIONS = 5_000
MOST_COLUMNS = 200

_CONFLICT_MARKER = re.compile(r"^<{7}(?: |$)", re.MULTILINE)
_PARTS = {
    Kind.LIST: ("format", "version", "columns", "papers", "sections", "unplaced", "history"),
    Kind.COLUMN: (),
    Kind.SECTION: ("papers",),
    Kind.PAPER: ("title", "record", "cells", "note", "highlights", "tags"),
}


def read(source: InputFile, options: ReadOptions) -> Iterator[Record]:
    """Only its papers, to show how a file is read. Importing merges the list, and uses `parse`."""
    content = content_of(parse(text_in(source)).state)
    for fields in (content[row_id].fields for row_id in papers_in(content)):
        yield Record(records.citation_in(fields), fields.get("abstract", ""), fields.get("key", ""))


def text_in(source: InputFile) -> str:
    chunks, size = [], 0
    for chunk in source.chunks():
        chunks.append(chunk)
        if (size := size + len(chunk)) > MOST_CHARACTERS:
            raise InputError(f"A list file may have {MOST_CHARACTERS:,} characters, and this one has more.")
    if source.problems:
        # Its misread letters would count as edits, and replace the right ones in everybody's list.
        raise InputError("Some of this list file is not valid UTF-8. Save it as UTF-8.")
    return "".join(chunks)


def parse(text: str) -> ListFile:
    """Raises InputError with the place and the cause of the first fault."""
    document = _document(text)
    with _within("The list"):
        uid = checking.uid(document.get("id"))
    with _within("The history"):
        recorded = history.from_json(document.get("history"))
    reader = _RowReader(uid, recorded)
    reader.read_list(document)
    state = stamped(reader.content, recorded)
    notices = tuple(
        f"Left out “{name[:60]}”, which a list file cannot hold." for name in sorted(reader.left_out)[:20]
    )
    is_edited = history.to_json(state) != document.get("history")
    return ListFile(uid, state, reader.private, notices, is_edited)


def _document(text: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError("The file is empty.")
    try:
        # Numbers stay as they are spelled, so that a year or a cell may be typed without quotation marks.
        document = json.loads(text, object_pairs_hook=_object, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        if marker := _CONFLICT_MARKER.search(text):
            advice = "Import each side’s version of the file instead, and Longlist merges them."
            line = text.count("\n", 0, marker.start()) + 1
            raise LineError(line, f"This list file has Git’s conflict markers. {advice}") from None
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise LineError(
                error.lineno, "This list file is cut short. Wait for it, or copy it again."
            ) from None
        raise LineError(error.lineno, f"This list file is not valid JSON: {error.msg.lower()}.") from None
    except RecursionError:
        raise InputError("This list file is nested too deeply.") from None
    if not isinstance(document, dict) or document.get("format") != MARKER:
        raise InputError(f'This is not a list file: it lacks "format": "{MARKER}".')
    version = document.get("version")
    if not (isinstance(version, str) and re.fullmatch(r"[1-9][0-9]{0,8}(?:\.0)?", version)):
        raise InputError("This list file does not say which version of the format it has.")
    if float(version) > VERSION:
        raise InputError(
            f"This list file is of version {version}, from a newer Longlist. Update Longlist to open it."
        )
    return document


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InputError(f"This list file has “{checking.text(name[:60], 'A name')}” twice in one object.")
    return found


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class _RowReader:
    def __init__(self, list_uid: str, recorded: State) -> None:
        self.content: Content = {}
        self.private: dict[str, Private] = {}
        self.left_out: set[str] = set()
        self._list_uid, self._ids = list_uid, all_ids(recorded)
        self._counts: Counter[Kind] = Counter()
        self._columns: dict[str, str] = {}  # by folded name
        # Whoever renames or deletes a column by hand leaves its cells under the name that it had.
        self._former_columns = {
            version[:VALUE_DIGITS]: row_id
            for row_id, item in recorded.items()
            if kind_of(row_id) == Kind.COLUMN
            for version in item.get("name").standing
        }

    def read_list(self, document: dict[str, Any]) -> None:
        with _within("The list"):
            self.content[Kind.LIST.value] = Row(self._own_fields(Kind.LIST, document))
            columns, sections, papers, unplaced = (
                checking.array(document.get(name), f"“{name}”")
                for name in ("columns", "sections", "papers", "unplaced")
            )
            if not document.keys() & {"papers", "sections", "unplaced"}:
                raise InputError("It has neither “papers” nor “sections”.")
        for number, column in enumerate(columns, 1):
            with _within(f"Column {number}"):
                row_id = self._add(Kind.COLUMN, {"kind": "text"} | checking.mapping(column, "It"), COLUMNS)
                if self._columns.setdefault(folded(self.content[row_id].fields["name"]), row_id) != row_id:
                    raise InputError("Another column has the same name.")
        self._read_papers(papers, ABOVE if sections else UNPLACED)
        for number, section in enumerate(sections, 1):
            with _within(f"Section {number}"):
                row_id = self._add(Kind.SECTION, checking.mapping(section, "It"), SECTIONS)
                papers = checking.array(section.get("papers"), "“papers”")
            self._read_papers(papers, row_id)
        self._read_papers(unplaced, UNPLACED)

    def _read_papers(self, papers: list[Any], within: str) -> None:
        for paper in papers:
            with _within(f"Paper {self._counts[Kind.PAPER] + 1:,}"):
                row_id = self._add(Kind.PAPER, checking.mapping(paper, "It"), within)
                fields = self.content[row_id].fields
                names = (name.removeprefix(RECORD) for name in sorted(fields) if name.startswith(RECORD))
                own = tuple((name, fields.pop(RECORD + name)) for name in names if privacy.is_private(name))
                if (private := _private(paper, own)) != Private():
                    self.private[row_id] = private

    def _add(self, kind: Kind, written: dict[str, Any], within: str) -> str:
        self._counts[kind] += 1
        most = {Kind.PAPER: MOST_PAPERS, Kind.SECTION: MOST_SECTIONS, Kind.COLUMN: MOST_COLUMNS}[kind]
        if self._counts[kind] > most:
            raise InputError(f"A list file may have {most:,} {kind}s.")
        fields = self._own_fields(kind, written)
        if kind is Kind.PAPER:
            fields |= self._record(written) | self._cells(written)
        if "id" in written:
            row_id = kind.id(checking.uid(written["id"]))
        else:  # it was added by hand, and must be the same row each time that the file is read
            named = fields.get("name") or fields.get(TITLE) or fields.get("abstract") or fields
            row_id = kind.id(digest([self._list_uid, named]))
            if kind is Kind.PAPER and not any(one.startswith(RECORD) or one == "abstract" for one in fields):
                raise InputError("It has neither an id, nor a title, a record or an abstract.")
        row_id = self._ids.get(row_id, row_id)
        if row_id in self.content:
            raise InputError(f"Another {kind} has the same id. Leave out “id” when you add one by hand.")
        self.content[row_id] = Row(fields, within)
        return row_id

    def _own_fields(self, kind: Kind, written: dict[str, Any]) -> Fields:
        names = checking.OWN_FIELDS[kind]
        self._leave_out(*(written.keys() - {"id", *names, *_PARTS[kind]}))
        fields = filled({name: checking.checked(kind, name, written.get(name)) for name in names})
        if "name" in names and "name" not in fields:
            raise InputError("It has no “name”.")
        return fields

    def _record(self, paper: dict[str, Any]) -> Fields:
        written = checking.mapping(paper.get("record"), "“record”")
        fields = {}
        for name, value in ({"title": paper.get("title")} | written).items():
            if checking.is_field(Kind.PAPER, RECORD + name):
                fields[RECORD + name] = checking.checked(Kind.PAPER, RECORD + name, value)
            if value and not fields.get(RECORD + name):
                self._leave_out(name)
        if not fields[TITLE].strip():
            del fields[TITLE]
        elif paper.get(GUESSED_TITLE):
            raise InputError(f"It has both “title” and “{GUESSED_TITLE}”. Keep one of them.")
        return filled(fields)

    def _cells(self, paper: dict[str, Any]) -> Fields:
        cells = {}
        for name, value in checking.mapping(paper.get("cells"), "“cells”").items():
            column = self._columns.get(folded(name)) or self._former_columns.get(digest(name, VALUE_DIGITS))
            if column is None:
                raise InputError(
                    f"It has a cell “{checking.text(name[:60], 'A name')}”, but there is no such column."
                )
            if column in self.content:
                cells[column] = checking.checked(Kind.PAPER, column, value)
        return filled(cells)

    def _leave_out(self, *names: str) -> None:
        self.left_out.update(checking.text(name[:60], "A name") for name in names)


def _private(paper: dict[str, Any], fields: tuple[tuple[str, str], ...]) -> Private:
    highlights = []
    for written in checking.array(paper.get("highlights"), "“highlights”"):
        parts = checking.mapping(written, "A highlight")
        quote, before, after, colour, comment = (
            checking.text(parts.get(name, ""), f"“{name}”")
            for name in ("quote", "before", "after", "colour", "comment")
        )
        if not quote.strip():
            raise InputError("A highlight has no “quote”.")
        highlights.append(Highlight(quote, before, after, colour if colour in COLOURS else "yellow", comment))
    tags = (
        " ".join(checking.text(tag, "A tag").split()) for tag in checking.array(paper.get("tags"), "“tags”")
    )
    note = checking.text(paper.get("note") or "", "“note”")
    return Private(note, tuple(highlights), tuple(filter(None, tags)), fields)
