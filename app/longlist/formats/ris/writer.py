"""Writes RIS, for Zotero, EndNote, Mendeley and screening tools."""

import re
from collections.abc import Iterator
from typing import Any

from longlist.formats.fields import export_marks, facts, plans
from longlist.formats.fields.tidying import one_line, printable
from longlist.formats.ris import titles
from longlist.formats.ris.tags import (
    GENRE_MARK,
    IN_ACCESSION_NUMBER,
    NOTE_MARK,
    PAGE_COUNT_MARK,
    ROLE_MARK,
    ROLES_FOR_AUTHORS,
    TYPE_MARK,
    guard_line,
    place_of,
    tag_of_other,
)
from longlist.model.author import Author
from longlist.model.citation import IN_PERIODICALS, Citation
from longlist.model.date import Date
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.fields import FieldKind, RecordField
from longlist.model.record import Problem
from longlist.model.work_type import WorkType
from longlist.text.standing import container_of, standing_of, type_of

Lines = list[tuple[str, str]]

_WRITTEN_APART = ("title", "date", "pages", "page_count", "isbn", "issn")
_JABREF_FILE = re.compile(r"[^:]*:((?:\\:|[^:])+):\w*")  # "description:path:type"


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    yield from plans.empty_sections_left_out(contents)
    for section, item in contents.items():
        paper = item.paper
        title = paper.citation.full_title if facts.title_of(paper) else ""
        short = [("ID", paper.key), ("TI", titles.html_of(title)), *_citation_lines(paper.citation, options)]
        long = [
            ("N1", facts.annotations_of(paper) if options.notes else ""),
            ("AB", paper.abstract if options.abstracts else ""),
        ]
        plan = plans.lines((*plans.of_section(section), *plans.of_entry(item, contents.columns)))
        short += [*_marks(section, item, options), *(("RN", line) for line in plan)]
        lines = [(tag, one_line(value)) for tag, value in short]
        lines += [(tag, _guarded(value)) for tag, value in long]
        # Even an empty DA is written, because `writer_of` goes by it and by the order.
        lines = sorted(
            (line for line in lines if line[1] or line[0] == "DA"), key=lambda line: place_of(line[0])
        )
        yield "".join(f"{tag}  - {value}\n" for tag, value in lines) + "ER  - \n\n"


def _citation_lines(citation: Citation, options: ExportOptions) -> Lines:
    work_type = type_of(citation)
    cited = citation.changed(type=work_type, container=container_of(citation))
    lines = [*_type_lines(citation), *_page_lines(cited)]
    for field, value in cited.fields():
        if field.name not in _WRITTEN_APART and (tags := field.ris.names(work_type)):
            lines += [(tags[0], text) for text in _texts(field, value)]
    lines += _for_other_readers(cited)
    serial_numbers = [("SN", cited.isbn), ("SN", cited.issn)]  # Zotero takes the first
    if work_type is not WorkType.PATENT or cited.number:  # a patent's first SN is read as its number
        lines += reversed(serial_numbers) if work_type in IN_PERIODICALS else serial_numbers
    lines += [("PY", str(cited.year) if (cited.year or 0) >= 1000 else ""), ("DA", _date(cited.date))]
    lines += [("J2", cited.venue or cited.short_container), ("C8", cited.decision.value)]
    lines += [
        ("AN", prefix + cited.get(name)) for name, prefix in IN_ACCESSION_NUMBER.items() if cited.get(name)
    ]
    lines += [("L1", _path(one)) for one in cited.file.split(";")]
    if note := export_marks.split_guess_mark(cited.citation_note)[0]:
        lines += [("N1", NOTE_MARK + note)]
    for name, text in cited.others().items():
        tag = tag_of_other(name)
        would_be_a_genre = tag == "M3" and _has_field_in_m3(work_type) and not cited.genre
        if tag and not would_be_a_genre and (options.abstracts or tag != "N2"):
            lines += [(tag, line) for line in text.split("\n")]
    return lines


def _type_lines(citation: Citation) -> Lines:
    """Where several types share a code, the type is also given as Zotero's Extra has it."""
    work_type = type_of(citation)
    code = work_type.ris[0]
    is_plain_preprint = work_type is WorkType.ARTICLE and not citation.genre
    return [
        ("TY", code),
        ("M2", "" if WorkType.of_ris(code) is work_type else TYPE_MARK + work_type),
        ("M3", standing_of(citation) or (work_type.label if is_plain_preprint else "")),
    ]


def _page_lines(citation: Citation) -> Lines:
    """For a book or a thesis, SP alone is the number of pages."""
    first, _, last = re.sub(r"\s*[-–—]+\s*", "-", citation.pages, count=1).partition("-")
    if Citation.page_count.ris.names(citation.type):
        count = PAGE_COUNT_MARK + citation.page_count if citation.pages and citation.page_count else ""
        return [("SP", first or citation.page_count), ("EP", last or first), ("M2", count)]
    return [("SP", first), ("EP", last)]


def _for_other_readers(citation: Citation) -> Lines:
    """The tags where most programs look for what the table, following Zotero, puts under another."""
    lines = []
    if citation.type is WorkType.PAPER_CONFERENCE:
        lines += [("BT" if citation.event else "T2", citation.container)]
        lines += [("CY", "" if citation.event_place else citation.place)]
        lines += [("PP", citation.place if citation.place == citation.event_place else "")]
    for field in (Citation.number, Citation.series_number):
        if "IS" in field.ris.names(citation.type):
            lines += [("IS", citation.get(field.name))]
    if not citation.authors and (role := next(filter(citation.get, ROLES_FOR_AUTHORS), "")):
        lines += [("M2", ROLE_MARK + role), *(("AU", _name(one)) for one in citation.get(role))]
    if citation.genre and not _has_field_in_m3(citation.type):
        lines += [("M3", citation.genre), ("M2", GENRE_MARK + citation.genre)]
    return lines


def _has_field_in_m3(work_type: WorkType) -> bool:
    return any("M3" in field.ris.names(work_type) for field in (Citation.genre, Citation.medium))


def _marks(section: Section, item: ExportedPaper, options: ExportOptions) -> Lines:
    paper = item.paper
    return [
        *(("KW", tag.name) for tag in paper.tags if options.tags),
        ("RN", f"Section: {section.name}" if section.name else ""),
        ("RN", f"Remark: {item.remark}" if item.remark else ""),
        ("RN", f"Status: {paper.status.value}" if options.tags and paper.status else ""),
        ("RN", "Starred: yes" if options.tags and paper.starred else ""),
        ("N1", facts.guess_mark(paper)),
    ]


def _texts(field: RecordField[Any], value: Any) -> list[str]:
    match field.kind:
        case FieldKind.PEOPLE:
            return list(map(_name, value))
        case FieldKind.DATE:
            return [_date(value)]
        case FieldKind.LINES:
            return str(value).split("\n")
    return [value]


def _date(date: Date | None) -> str:
    """ "2031/05/04/", and after the last slash the whole date in words if it is more than that."""
    if not date or date.year <= 0:
        return str(date or "")
    words = "" if date == Date(date.year, date.month, date.day) else str(date)
    if date.year >= 1000 and not (date.month or words):
        return str(date.year)
    month, day = (f"{part:02}" if part else "" for part in (date.month, date.day))
    return f"{date.year:04}/{month}/{day}/{words}"


def _path(file: str) -> str:
    found = _JABREF_FILE.fullmatch(file)
    return found[1].replace("\\:", ":") if found else file


def _guarded(text: str) -> str:
    first, *rest = printable(text).strip().split("\n")
    return "\n".join((first, *map(guard_line, rest)))


def _name(author: Author) -> str:
    if author.is_organisation:
        return f"{author.name},"  # EndNote's way of saying that a name has no parts
    if author.suffix:
        return f"{author.family}, {author.given}, {author.suffix}"
    return ", ".join(part for part in (author.family, author.given) if part)
