"""A paper and its entry as the fields of a row, and the way back. No path of a file is among them."""

import re
from typing import Any

from longlist.formats.fields.excerpts import excerpts_of
from longlist.formats.fields.facts import title_of
from longlist.formats.fields.tidying import paragraphs
from longlist.formats.list_file.content import (
    AS_WRITTEN,
    GUESSED_TITLE,
    RECORD,
    TITLE,
    Fields,
    Private,
    filled,
)
from longlist.model.citation import OTHER, Citation, field_named
from longlist.model.citation_json import from_plain_values, to_plain_values
from longlist.model.details import combined
from longlist.model.export import ExportOptions
from longlist.model.fields import FieldKind
from longlist.model.paper import Paper

_NAMES_A_FILE = re.compile(r"(?i)(?<![a-z])(?:files?|path|filename|attachments?|local-?url)(?![a-z])")
_PATH = re.compile(r"(?i)\s*(?:file:|[~.]{0,2}[/\\][^\s/\\]+[/\\]|\\\\|[a-z]:[/\\])")
_ADDRESS = re.compile(r"(?i)\s*(?:(?:https?|ftps?)://|mailto:|www\.|doi:|urn:)")


def fields_of(paper: Paper) -> Fields:
    fields = _fields_of_citation(paper.citation) | {"key": paper.key, "abstract": paper.abstract}
    if paper.title_is_guess:
        fields |= {TITLE: "", GUESSED_TITLE: title_of(paper)}
    return filled(fields)


def citation_in(fields: Fields) -> Citation:
    """Without a guessed title."""
    plain = {name.removeprefix(RECORD): value for name, value in fields.items() if name.startswith(RECORD)}
    return Citation(**from_plain_values(filled(plain)))


def combined_fields(first: Fields, second: Fields) -> Fields:
    """The bibliographic fields of two rows that are one paper."""
    record = _fields_of_citation(combined(citation_in(first), citation_in(second)))
    lead, other = (second, first) if second.get(TITLE) and not first.get(TITLE) else (first, second)
    names = ("key", "abstract") if record.get(TITLE) else ("key", "abstract", GUESSED_TITLE)
    return filled(record | {name: lead.get(name) or other.get(name) for name in names})


def without_paths(name: str, value: Any) -> Any:
    """The value of a record's field, or nothing where that says where a file lies on somebody's computer."""
    if f"{RECORD}{name}" == AS_WRITTEN:
        return {
            spelling: text
            for spelling, text in sorted(value.items())
            if not (_NAMES_A_FILE.search(spelling) or _PATH.match(text.lstrip("{")))
        }
    kind = field_named(name).kind
    if kind is FieldKind.PATH or (kind is FieldKind.LINK and not _ADDRESS.match(value)):
        return ""
    return "" if name.startswith(OTHER) and (_NAMES_A_FILE.search(name) or _PATH.match(value)) else value


def private_of(paper: Paper, options: ExportOptions) -> Private:
    """What is marked in a PDF goes into the note with its page, since the file does not travel."""
    tags = tuple(tag.name for tag in paper.tags) if options.tags else ()
    if not options.notes:
        return Private(tags=tags)
    marked = (
        paragraphs((f"> {one.line}" if one.is_quotation else one.line, one.comment))
        for one in excerpts_of(paper)
    )
    return Private(paragraphs((paper.note, *marked)), paper.highlights, tags)


def _fields_of_citation(citation: Citation) -> Fields:
    plain = to_plain_values(vars(citation))
    values = {name: str(value) if isinstance(value, str) else value for name, value in plain.items()}
    return filled({RECORD + name: without_paths(name, value) for name, value in values.items()})
