"""Writes CSV that a spreadsheet shows as text."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from longlist.formats.fields import columns, export_marks, facts, publication, rows
from longlist.formats.fields.name_lists import joined
from longlist.model.citation import FIELDS, OTHER, Citation
from longlist.model.date import Date
from longlist.model.export import Contents, ExportOptions
from longlist.model.fields import FieldKind
from longlist.model.paper import Paper
from longlist.model.work_type import WorkType
from longlist.text.dates import parse_date
from longlist.text.names import format_authors
from longlist.text.standing import container_of, type_of

_Columns = dict[str, Callable[[Paper], str]]
_GUESS_CELLS = {export_marks.GUESS: "yes", export_marks.GUESS_FROM_PDF: export_marks.YES_FROM_PDF}
_CITATION: _Columns = {
    "Key": lambda paper: paper.key,
    "Title": lambda paper: paper.citation.full_title if facts.title_of(paper) else "",
    "Title is a guess": lambda paper: _GUESS_CELLS.get(facts.guess_mark(paper), ""),
    "Authors": lambda paper: format_authors(paper.citation.authors),
    "Year": lambda paper: str(paper.citation.year or ""),
    "Venue": lambda paper: paper.citation.venue,
    "Type": lambda paper: facts.entry_type_of(paper.citation),
    "Publication title": lambda paper: container_of(paper.citation),
    "Volume": lambda paper: paper.citation.volume,
    "Issue": lambda paper: _issue(paper.citation),
    "Pages": lambda paper: paper.citation.pages,
    "Publisher": lambda paper: paper.citation.publisher,
    "DOI": lambda paper: paper.citation.doi,
    "arXiv": lambda paper: paper.citation.arxiv,
    "OpenReview": lambda paper: paper.citation.openreview,
    "URL": lambda paper: paper.citation.url,
    "PDF": lambda paper: paper.citation.pdf_url,
    "Code": lambda paper: paper.citation.code_url,
    "Decision": lambda paper: paper.citation.decision.value,
}
_TAGS: _Columns = {
    "Tags": lambda paper: joined((tag.name for tag in paper.tags), "; "),
    "Status": lambda paper: paper.status.value,
    "Starred": lambda paper: "yes" if paper.starred else "",
}
_KEYWORDS: _Columns = {"Keywords": lambda paper: joined((tag.name for tag in paper.keywords), "; ")}
_HAVE_A_COLUMN = set(columns.fields_for(tuple(_CITATION)))
# The label of the first is that of a column that holds BibTeX's types, and of the second a list's sections.
_HEADERS = {"type": "CSL type", "section": "Section of the work"}


def write(contents: Contents, options: ExportOptions) -> Iterator[str]:
    own: _Columns = {}
    if options.tags:
        own |= _TAGS
    if options.notes:
        own |= {"Note": lambda paper: paper.note, "Highlights": facts.highlights_of}
    if options.abstracts:
        own["Abstract"] = lambda paper: paper.abstract
    found = {name for paper in contents.papers for name in _further_cells(paper.citation)}
    further = [*(name for name in FIELDS if name in found), *sorted(found - FIELDS.keys())]
    last = _KEYWORDS if options.tags and any(paper.keywords for paper in contents.papers) else {}
    yield _row([*_CITATION, "Section", "Remark", *own, *map(_header, further), *last])
    for section, item in contents.items():
        cells = [cell(item.paper) for cell in _CITATION.values()]
        cells += [section.name, item.remark, *(cell(item.paper) for cell in own.values())]
        has = _further_cells(item.paper.citation)
        cells += [has.get(name, "") for name in further]
        yield _row([*cells, *(cell(item.paper) for cell in last.values())])


def _issue(citation: Citation) -> str:
    return citation.issue or (citation.number if citation.type in rows.NUMBERED else "")


def _further_cells(citation: Citation) -> dict[str, str]:
    """By field, whatever the columns that every export has do not say."""
    cells = {}
    for field, value in citation.fields():
        if field.name in _HAVE_A_COLUMN:
            continue
        if field.kind is FieldKind.PEOPLE:
            cells[field.name] = format_authors(value)
        elif field.kind is not FieldKind.DATE:
            cells[field.name] = value
        elif field.name != "date" or value != Date(value.year) or not 1000 <= value.year < 2200:
            cells[field.name] = value.edtf if parse_date(value.edtf) == value else str(value)
    if citation.issue and citation.type in rows.NUMBERED:
        cells["number"] = citation.number  # even if empty: without this column, Issue is read as the number
    work_type = type_of(citation)
    # BibTeX's name for a thesis implies a degree.
    if work_type is WorkType.THESIS or publication.work_type(facts.entry_type_of(citation)) is not work_type:
        cells["type"] = work_type.value
    return cells


def _header(name: str) -> str:
    if name in FIELDS:
        return _HEADERS.get(name, FIELDS[name].label)
    bare = name.removeprefix(OTHER)
    is_free = (
        columns.fields_for((columns.OWN_MARK, bare))[1] == columns.KEPT and columns.other_name(bare) == name
    )
    return bare if is_free else name


def _row(cells: Iterable[str]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(export_marks.guard_cell(cell.replace("\0", "")) for cell in cells)
    return row.getvalue()
