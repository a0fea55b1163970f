"""Reads the rows of a table on a page, whatever the order and the names of its columns."""

import re
from collections.abc import Sequence
from dataclasses import replace

from longlist.formats.fields import cells, columns, export_marks, rows
from longlist.formats.fields.columns import SECTION_HEADERS
from longlist.formats.paper_list.beside import read_beside, without_gaps
from longlist.formats.paper_list.entry import Certainty
from longlist.formats.paper_list.markdown.doubts import is_better_untitled
from longlist.formats.paper_list.markdown.items import LONGEST_ITEM, Item, read_item
from longlist.formats.paper_list.markdown.links import Link, Target, link_to, with_links
from longlist.formats.paper_list.markdown.marked_text import MarkedText
from longlist.formats.paper_list.markdown.words import words_of
from longlist.model.citation import OTHER, Citation
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.venues import Heading

Row = Sequence[MarkedText]

_SAMPLE = 30  # rows by which the title's column is found
_REMARKS = re.compile(r"description|summary|tldr|intro|why|highlight|contribution|keyidea|简介|备注")
_PRIVATE = re.compile(r"(?i)\b(?:my|private|personal)\b")
_EDITIONS = re.compile(r"venue|conf|pub(?!l?i?sher)|journal|where|source|year|date|time|会议")
_TITLES = re.compile(r"title|paper|标题|论文")
_VALUE = re.compile(r"-[\d.]+|✓")  # of a comparison; elsewhere these signs are ornaments
_LINK_FIELDS = ("url", "pdf_url", "code_url")


def read_rows(header: Row, body: Sequence[Row]) -> list[Item]:
    width = max(map(len, (header, *body)))
    headers = tuple(_cell(header, index).shown for index in range(width))
    names = [_meaning(text, name) for text, name in zip(headers, columns.fields_for(headers), strict=True)]
    scores = [_score(headers[index], names[index], body, index) for index in range(min(width, 50))]
    title = scores.index(max(scores))
    is_named = "title" in columns.header_key(headers[title])
    return [_read_row(row, headers, names, title, is_named=is_named) for row in body]


def _cell(row: Row, index: int) -> MarkedText:
    return row[index] if index < len(row) else MarkedText()


def _meaning(header: str, field: str) -> str:
    """A field's name, "remark", "edition" for a venue or a date, or "" for what the cells must show."""
    key = columns.header_key(header)
    if field.startswith("plan_") or (field == "note" and _PRIVATE.search(header)):
        return field
    if field == "note" or _REMARKS.search(key):
        return "remark"
    if key in SECTION_HEADERS:
        return "section"
    if field in (columns.KEPT, "venue", "container", "year", "date") and _EDITIONS.search(key):
        return "edition" if "paper" not in key and "title" not in key else ""
    return "" if not key or field in _LINK_FIELDS else columns.KEPT if field in ("title", "type") else field


def _score(header: str, name: str, body: Sequence[Row], index: int) -> float:
    """How much a column looks like the one with the titles."""
    if name not in ("", columns.KEPT):
        return 0
    items = [read_item(_cell(row, index)) for row in body[:_SAMPLE]]
    sizes = [min(len(item.record.citation.title.split()), 5) for item in items]
    linked = sum(
        item.certainty is Certainty.SURE and size > 1 for item, size in zip(items, sizes, strict=True)
    )
    return (sum(sizes) + 5 * linked) * (4 if _TITLES.search(columns.header_key(header)) else 1)


def _read_row(row: Row, headers: tuple[str, ...], names: list[str], title: int, *, is_named: bool) -> Item:
    item = read_item(_cell(row, title))
    citation = item.record.citation
    if is_named and (item.record.remark or citation.others()) and not _is_divided(_cell(row, title), item):
        item = replace(item, record=Record(Citation(_cell(row, title).shown)))
        citation = item.record.citation
    links = [link_to(url) for url in citation.get(f"{OTHER}links").split()]
    remarks, section = [item.record.remark], ""
    fields: list[tuple[str, str, str]] = []  # each a name, a value and a header
    for index, cell in enumerate(row):
        name, header = names[index], headers[index]
        if index == title or cells.is_empty(cell.plain or "".join(link.url for link in cell.links)):
            continue
        is_value = name.startswith("plan_") or (name == columns.KEPT and _VALUE.fullmatch(cell.shown))
        if is_value or name in ("abstract", "doi", "note") or len(cell.plain) > LONGEST_ITEM:
            fields.append((name if name in columns.LABELS else columns.KEPT, cell.shown, header))
            continue
        words = words_of(cell)
        links += _as_labelled(words.links, header, is_remark=name == "remark")
        text = without_gaps(words.text)
        found = read_beside(words.text) if name in ("", "edition") else None
        if found and found.venue and found.year and not citation.venue:
            citation = citation.changed(year=found.year)  # the venue's year counts, not the preprint's
        if found and (name == "edition" or not found.remark):
            venue = found.venue or (found.remark if name and not found.year else "")
            citation = citation.over(found.citation.changed(venue=venue))
            remarks.append("" if venue == found.remark else found.remark)
        elif name == "section":
            section = text
        elif name == "remark" or not header:
            remarks.append(text)
        elif text:
            fields.append((name or columns.KEPT, text, header))
    record = item.record
    if fields:
        kept, values, labels = zip(*fields, strict=True)
        record = rows.record(kept, values, labels, Heading())
    citation = with_links(citation.over(record.citation.changed(type=WorkType.UNKNOWN)), links)
    target = min(filter(None, (item.target, *(link.target for link in links))), default=None)
    has_paper = bool(target and target <= Target.DOCUMENT) or bool(citation.doi or citation.arxiv)
    has_details = bool(citation.authors or record.abstract or (citation.venue and citation.year))
    certainty = item.certainty
    has_title = citation.title if is_named else len(citation.title.split()) > 2  # and not a model's name
    if has_paper or (has_title and has_details):
        certainty = Certainty.SURE
    elif citation.title and is_named:
        certainty = max(certainty, Certainty.LIKELY)
    if not is_named and is_better_untitled(citation):
        remarks.insert(0, citation.title)
        citation = citation.changed(title="")
    record = replace(record, citation=citation, remark=" ".join(filter(None, remarks)), section=section)
    if _cell(row, title).shown.endswith(export_marks.AFTER_A_GUESS):
        record = _as_a_guess(record, _cell(row, title).shown)
    return replace(item, record=record, certainty=certainty, target=target)


def _as_a_guess(record: Record, shown: str) -> Record:
    """For a row of Longlist's own table, whose title is marked."""
    mark = export_marks.AFTER_A_GUESS
    citation = record.citation.changed(title=shown.removesuffix(mark).strip(), subtitle="")
    remark = record.remark.removeprefix(mark).removeprefix(mark.strip("()")).strip()
    return export_marks.without_stand_in(replace(record, citation=citation, remark=remark))


def _is_divided(cell: MarkedText, item: Item) -> bool:
    """Whether a cell below "Title" plainly holds more than that."""
    citation = item.record.citation
    return bool(cell.marks or item.target or "\n" in cell.plain or citation.authors or citation.year)


def _as_labelled(links: list[Link], header: str, *, is_remark: bool) -> list[Link]:
    """A header says what the links below it are, as a link's own label does."""
    if is_remark:
        return [link._replace(target=Target.OTHER) for link in links]
    return [link_to(link.url, header) if link.target is Target.PAGE else link for link in links]
