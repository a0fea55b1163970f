"""Writes CSV that a spreadsheet shows as text."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from longlist.formats.fields import columns, export_marks, facts, plans, publication, rows
from longlist.formats.fields.name_lists import joined
from longlist.model.citation import FIELDS, OTHER, Citation
from longlist.model.date import Date
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.fields import FieldKind
from longlist.model.paper import Paper
from longlist.model.record import Problem
from longlist.model.work_type import WorkType
from longlist.text.dates import parse_date
from longlist.text.names import format_authors
from longlist.text.standing import container_of, type_of

_Columns = dict[str, Callable[[Paper], str]]
_CITATION: _Columns = {
    "Key": lambda paper: paper.key,
    "Title": lambda paper: paper.citation.full_title if facts.title_of(paper) else "",
    "Title is a guess": facts.guess_cell,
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


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    yield from plans.empty_sections_left_out(contents)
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
    plan = _plan_headers(contents)
    headers = [
        *_CITATION,
        "Section",
        "Remark",
        *own,
        *(_header(name, plan) for name in further),
        *last,
        *plan,
    ]
    yield _row([*headers, *(plans.own_header(column.name, column.kind) for column in contents.columns)])
    for section, item in contents.items():
        cells = [cell(item.paper) for cell in _CITATION.values()]
        cells += [section.name, item.remark, *(cell(item.paper) for cell in own.values())]
        has = _further_cells(item.paper.citation)
        cells += [has.get(name, "") for name in further]
        cells += [cell(item.paper) for cell in last.values()]
        planned = _plan_cells(section, item) if plan else {}
        cells += [planned.get(header, "") for header in plan]
        yield _row([*cells, *(item.cells.get(column.uid, "") for column in contents.columns)])


def _plan_cells(section: Section, item: ExportedPaper) -> dict[str, str]:
    return dict((*plans.of_section(section), *plans.of_entry(item, ())))


def _plan_headers(contents: Contents) -> list[str]:
    used = {header for section, item in contents.items() for header in _plan_cells(section, item)}
    if plans.PRESENTER in used:
        used.add(plans.PRIORITY)  # an import tells the presenter from a field of that name by this column
    return [one for one in (plans.DATE, plans.DESCRIPTION, plans.PRESENTER, plans.PRIORITY) if one in used]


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


def _header(name: str, plan: list[str]) -> str:
    if name in FIELDS:
        return _HEADERS.get(name, FIELDS[name].label)
    bare = name.removeprefix(OTHER)
    is_free = (
        columns.fields_for((columns.OWN_MARK, bare, *plan))[1] == columns.KEPT
        and columns.other_name(bare) == name
    )
    return bare if is_free else name


def _row(cells: Iterable[str]) -> str:
    row = io.StringIO()
    csv.writer(row).writerow(export_marks.guard_cell(cell.replace("\0", "")) for cell in cells)
    return row.getvalue()
