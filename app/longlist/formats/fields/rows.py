"""Makes a record from a row of a table, or from a JSON object whose keys are named as columns are."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from longlist.formats.fields import (
    cells,
    cleaning,
    columns,
    export_marks,
    html_text,
    identifiers,
    publication,
    row_dates,
    row_plans,
)
from longlist.formats.fields.cleaning import line, text
from longlist.formats.fields.row import Cell, Row
from longlist.model.citation import FIELDS, OTHER, Citation
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.fields import FieldKind
from longlist.model.paper import Status
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.fused_names import without_fused_words
from longlist.text.tex_fields import DEGREES
from longlist.text.venues import Heading

NO_PAPER = "it has no title, no abstract, and too little else to be a reference."

NUMBERED = (WorkType.REPORT, WorkType.PATENT, WorkType.STANDARD)
_OPENALEX_SOURCE = (f"{OTHER}primary_location.source.type", f"{OTHER}primary_location_type")
_BY_OPENALEX_SOURCE = {"conference": WorkType.PAPER_CONFERENCE, "repository": WorkType.ARTICLE}


def record(
    names: tuple[str, ...], values: Sequence[object], headers: tuple[str, ...], edition: Heading
) -> Record:
    """The paper in one row.

    `names` says which field each value is for. `edition` is for a row without a venue or year of its own.
    """
    row = Row(names, values, headers)
    guess_cell = row.take("is_guess", text)
    tag_cells = row.take_all("tags")
    tags, lists = _keywords(row, tag_cells), _keywords(row, row.take_all("lists"))
    key, note, extra = _key_note_and_extra(row)
    abstract = row.take("abstract", text if row.is_own else lambda value: html_text.abstract(value) or " ")
    key = row.take("key", line) or key
    starred = any(cells.is_yes(cell.value) for cell in row.take_all("starred"))
    status = cleaning.status(row.value("status"))
    section, remark = row.take("list_section", line) or "", row.take("list_remark", cells.as_text) or ""
    plan = row_plans.take_plan(row, names, values, headers)
    citation = _citation(row, edition)
    if guess_cell:  # in a sheet the title says so too
        citation = citation.changed(title=citation.title.removesuffix(export_marks.AFTER_A_GUESS).strip())
    if not citation.doi and (request := citation.get(f"{OTHER}Open URL Link")):
        citation = citation.changed(doi=identifiers.doi(request))  # Embase may give it only there
    if extra:
        in_extra = "" if row.is_own else identifiers.doi(extra.partition("DOI: ")[2])
        citation = citation.changed(extra=extra, doi=citation.doi or in_extra)
    found = Record(
        citation=identifiers.with_identifiers(citation, "" if row.is_own else extra),
        abstract=text(abstract),
        key=key,
        tags=tags,
        manual_tags=_manual_tags(row, tag_cells),
        note=note,
        lists=tuple((name,) for name in lists),
        starred=starred,
        status=status,
        section=section,
        remark=remark,
        plan=plan,
    )
    if guess_cell == export_marks.YES_FROM_PDF:
        return export_marks.without_stand_in(found, export_marks.GUESS_FROM_PDF)
    return export_marks.without_stand_in(found) if cells.is_yes(guess_cell) else found


def is_paper(record: Record) -> bool:
    """Whether it has a title or an abstract, or enough else to be cited."""
    work = record.citation
    if work.title or record.abstract or work.doi or work.arxiv or work.pmid or work.isbn:
        return True
    who, where = work.authors or work.editors, work.container or work.publisher or work.url
    return bool((who and where) or ((who or where) and (work.date or work.volume or work.pages)))


def _keywords(row: Row, holding: Sequence[Cell]) -> tuple[str, ...]:
    written = (cells.as_list(cell.value) for cell in holding)
    split = cleaning.keywords if row.is_own else cells.terms
    return cleaning.unique(word for value in written for word in split(value))


def _manual_tags(row: Row, holding: Sequence[Cell]) -> tuple[str, ...]:
    """Longlist's own Tags column has the keywords too, and its Keywords column says which those are."""
    of_keywords = [cell for cell in holding if cell.column.key in columns.KEYWORD_HEADERS]
    tags = _keywords(row, [_without_automatic(cell) for cell in holding if cell not in of_keywords])
    keywords = _keywords(row, of_keywords) if row.is_own else ()
    return tuple(tag for tag in tags if tag not in keywords)


def _without_automatic(cell: Cell) -> Cell:
    """Zotero's API has both kinds of tag in one array."""
    if not isinstance(cell.value, list):
        return cell
    return cell._replace(value=[tag for tag in cell.value if cleaning.mapping(tag).get("type") != 1])


def _key_note_and_extra(row: Row) -> tuple[str, str, str]:
    """The notes as one, and the citation key that Zotero keeps in its Extra field."""
    notes = [(cell.column.key, cells.as_text(cell.value)) for cell in row.take_all("note")]
    extra = row.take("extra", text) or ""
    if row.is_own:
        return "", "\n\n".join(note for _, note in notes), extra
    key, extra = cleaning.key_in_extra(extra)
    parts = []
    for header, note in notes:
        in_note, rest = cleaning.key_in_extra(note) if header == "extra" else ("", note)
        key = key or in_note
        parts.append(html_text.note(rest))
    # Extra holds "Label: value" for what Zotero has no field for, but people write notes there too.
    if not re.match(r"[\w. -]{2,30}: ", extra):
        parts, extra = [*parts, extra], ""
    return key, "\n\n".join(filter(None, parts)), extra


def _citation(row: Row, edition: Heading) -> Citation:
    """Takes every cell that is left in the row."""
    container, event = row.first("container"), row.first("event")
    label = row.take("venue", partial(cells.field_value, "venue")) or ""
    if not label and event and event.column.key == "conferencename":
        label = line(event.value)
    listed_under, standing = export_marks.standing(label)
    if not label:
        named = Heading(publication.short_venue(line(container.value)) if container else edition.venue)
    else:
        named = Heading(label) if row.is_own else publication.edition(listed_under or label)
    year = named.year or cleaning.year(label) or (edition.year if named.venue == edition.venue else None)
    decision = row.take("decision", publication.decision) or standing or _implied_decision(row, named, label)
    row.take("status", lambda value: cleaning.status(value) is not Status.NONE)
    known_type, degree = _type(row)
    values: dict[str, Any] = {"date": _date(row, year), "pages": _pages(row)} | _plain_fields(row)
    implied_type = _implied_type(line(container.value), container.column.key) if container else None
    values = {"genre": degree, **values, **row.others}
    citation = Citation(
        **values,
        venue=named.venue,
        type=known_type or implied_type or WorkType.DOCUMENT,
        decision=decision,
    )
    citation = _as_exported(citation, row) if row.is_own else _with_number(citation, row)
    if decision.is_unpublished or (decision and named.venue and not known_type):
        return publication.with_decided_type(citation)
    if not citation.title and citation.type is WorkType.DOCUMENT:
        return citation.changed(type=WorkType.UNKNOWN)
    return citation


def _plain_fields(row: Row) -> dict[str, Any]:
    """The fields that take a cell for themselves."""
    values = {}
    if "itemtitle" in row.keys:  # Springer
        parted = row.take("authors", lambda value: without_fused_words(text(value)))
        values["authors"] = cells.field_value("authors", parted)
    forum = identifiers.link(row.value("openreview"))
    for name in row.names():
        if name in FIELDS:
            first = row.first(name)
            values[name] = row.take(name, partial(cells.own_value if row.is_own else cells.field_value, name))
            if first and values[name] and _holds_more(first, values[name]):
                row.keep(first)
    return {"url": forum} | {name: value for name, value in values.items() if value}


def _holds_more(cell: Cell, value: object) -> bool:
    """Than the field took from it: a second link, or an object's other members beside its name."""
    if FIELDS[cell.column.name].kind is FieldKind.LINK:
        return value != text(cell.value).removesuffix(";")
    return isinstance(value, str) and len(cleaning.mapping(cell.value)) > 1


def _type(row: Row) -> tuple[WorkType, str]:
    """The type, and the degree that it implies. A finer word for it, such as "Editorial", is kept."""
    found, degree = WorkType.UNKNOWN, ""
    for cell in row.take_all("type"):
        written = line(cell.value)
        is_exact = cell.column.key == "csltype" or (cell.column.key == "itemtype" and written == "letter")
        work_type = (is_exact and WorkType.named(written)) or cells.field_value("type", cell.value)
        if not found:
            found, degree = work_type, DEGREES.get(written, "")
        if not (row.is_own or is_exact or publication.is_name_of_a_type(written)):
            row.keep(cell)
    if found is WorkType.ARTICLE_JOURNAL:  # OpenAlex calls every paper an article
        host = next(filter(None, map(row.others.get, _OPENALEX_SOURCE)), "")
        found = _BY_OPENALEX_SOURCE.get(host, found)
    return found, degree


def _date(row: Row, implied_year: int | None) -> Date | None:
    """The most exact date that agrees with the Year column. A cell that does not is kept."""
    if row.is_own and (own := row_dates.from_year(row.value("date"))) and str(own.year) == row.value("year"):
        row.take_all("year")  # which may have fewer than four digits
    date = row.take("year", row_dates.from_year)
    for cell in row.take_all("date"):
        exact = row_dates.from_date(cell.value, date.year if date else None)
        if exact and (not date or len(exact.edtf) > len(date.edtf) or (exact.words and not date.month)):
            date = exact
        elif not (exact and date and date.iso.startswith(exact.iso)):
            row.keep(cell)
    year = date.year if date and date.year else implied_year
    day = row.value("day")
    if exact := row.take("month", lambda month: row_dates.from_month(month, day, year)):
        row.take_all("day")
        return date if date and date.month and (date.day or not exact.day) else exact
    for cell in row.take_all("day"):
        row.keep(cell)
    return Date(year) if year and not (date and date.year) and not (date and row.is_own) else date


def _pages(row: Row) -> str:
    first, last = (row.take(name, cells.as_whole_number) for name in ("first_page", "last_page"))
    read = cells.own_value if row.is_own else cells.field_value
    return row.take("pages", partial(read, "pages")) or cleaning.pages(first, last)


def _with_number(citation: Citation, row: Row) -> Citation:
    """BibTeX's "number" is an issue, except in a report and the like."""
    if citation.type in NUMBERED and "issue" not in row.keys and not citation.number:
        return citation.changed(issue="", number=citation.issue)
    return citation


def _as_exported(citation: Citation, row: Row) -> Citation:
    """Longlist's Title column includes the subtitle, and its Issue column gives a report's number."""
    if citation.subtitle and citation.title.endswith(citation.subtitle):
        title = citation.title.removesuffix(citation.subtitle).removesuffix(": ").strip()
        citation = citation.changed(title=title)
    if citation.type in NUMBERED and ("number" not in row.keys or citation.number == citation.issue):
        return citation.changed(issue="", number=citation.issue)
    return citation


def _implied_decision(row: Row, named: Heading, label: str) -> Decision:
    """The decision that a Status, Type or Venue column holds, as in "Poster" or "ICLR 2025 Oral"."""
    if not named.venue:
        return Decision.UNKNOWN
    if decision := publication.decision_in_status(row.value("status")):
        row.take_all("status")
    elif not publication.work_type(row.value("type")) and (
        decision := publication.decision(row.value("type"))
    ):
        row.take_all("type")
    elif named.year:
        decision = publication.decision_in_label(label)
    return decision


def _implied_type(container: str, header: str) -> WorkType:
    """The type that follows from a header such as Journal or Booktitle, if any."""
    if re.match(r"arxiv|corr\b", container, re.IGNORECASE):
        return WorkType.UNKNOWN
    if "journal" in header:
        return WorkType.ARTICLE_JOURNAL
    return WorkType.PAPER_CONFERENCE if header in ("booktitle", "proceedingstitle") else WorkType.UNKNOWN
