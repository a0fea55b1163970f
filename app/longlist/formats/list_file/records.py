"""A paper and its entry as the fields of a row, and the way back."""

from longlist.formats.fields.excerpts import excerpts_of
from longlist.formats.fields.facts import title_of
from longlist.formats.fields.tidying import paragraphs
from longlist.formats.list_file import privacy, spellings
from longlist.formats.list_file.content import (
    AS_WRITTEN,
    GUESSED_TITLE,
    RECORD,
    TITLE,
    Fields,
    Private,
    filled,
)
from longlist.model.citation import Citation
from longlist.model.citation_json import from_plain_values, to_plain_values
from longlist.model.details import combined
from longlist.model.export import ExportOptions
from longlist.model.paper import Paper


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


def private_of(paper: Paper, options: ExportOptions) -> Private:
    """What is marked in a PDF goes into the note with its page, since the file does not travel."""
    tags = tuple(tag.name for tag in paper.tags) if options.tags else ()
    if not options.notes:
        return Private(tags=tags)
    marked = (
        paragraphs((f"> {one.line}" if one.is_quotation else one.line, one.comment))
        for one in excerpts_of(paper)
    )
    fields = tuple(
        (name, value)
        for name, value in sorted(paper.citation.values().items())
        if privacy.is_private(name) and not privacy.is_withheld(name, value)
    )
    return Private(paragraphs((paper.note, *marked)), paper.highlights, tags, fields)


def _fields_of_citation(citation: Citation) -> Fields:
    public = {
        name: value
        for name, value in citation.values().items()
        if not (privacy.is_private(name) or privacy.is_withheld(name, value))
    }
    fields = {
        RECORD + name: str(value) if isinstance(value, str) else value  # an enum becomes its text
        for name, value in to_plain_values(public).items()
    }
    return filled(fields | {AS_WRITTEN: spellings.in_use(Citation(**public, as_written=citation.as_written))})
