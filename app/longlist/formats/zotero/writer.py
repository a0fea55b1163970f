"""Makes a Zotero item of a paper, by the spellings in the table of fields.

What the item's type has no place for becomes a line of Extra, which is where Zotero and its styles look.
"""

from typing import Any

from longlist.formats import markdown
from longlist.formats.fields import facts, html_text
from longlist.formats.fields.tidying import one_line, paragraphs
from longlist.formats.zotero.schema import ITEM_TYPES, ItemType
from longlist.model.author import OTHERS, Author
from longlist.model.citation import Citation
from longlist.model.date import Date
from longlist.model.export import ExportedPaper, ExportOptions
from longlist.model.fields import FieldKind, RecordField
from longlist.model.paper import Paper
from longlist.model.work_type import WorkType
from longlist.text.names import parse_authors
from longlist.text.notes import note_to_html
from longlist.text.standing import container_of, standing_of, type_of

Json = dict[str, Any]


def item_of(exported: ExportedPaper, options: ExportOptions) -> Json:
    paper = exported.paper
    citation = _as_cited(paper)
    written = citation.as_written.get("zotero:itemType")
    type_name = written if written in citation.type.zotero else citation.type.zotero[0]
    creators, people_lines = _people(citation, ITEM_TYPES[type_name])
    fields, field_lines = _fields(citation, ITEM_TYPES[type_name])
    extra = (
        "" if WorkType.named(type_name) is citation.type else f"type: {citation.type}",
        *people_lines,
        *field_lines,
        citation.extra,
        facts.guess_mark(paper),
    )
    remark = exported.remark and f"Remark: {exported.remark}"
    notes = []
    if options.notes:
        marked = facts.highlights_in_abstract(paper), markdown.annotations(paper)
        notes = [paper.note, paragraphs((*marked, remark))]
    item = {
        "itemType": type_name,
        **fields,
        "creators": creators,
        "abstractNote": paper.abstract if options.abstracts else "",
        "citationKey": paper.key,
        "extra": "\n".join(filter(None, extra)),
        "tags": [{"tag": tag.name, "type": int(tag.is_automatic)} for tag in paper.tags if options.tags],
        "notes": [{"note": note_to_html(note)} for note in notes if note.strip()],
    }
    return {name: value for name, value in item.items() if value != ""}


def _as_cited(paper: Paper) -> Citation:
    """Zotero has no subtitle, and must not take a paper that was only submitted for a published one."""
    citation = paper.citation
    return citation.changed(
        type=type_of(citation),
        title=citation.full_title if facts.title_of(paper) else "",
        subtitle="",
        container=container_of(citation),
        genre=". ".join(filter(None, (standing_of(citation), citation.genre))),
        file="",  # a path on this computer, and the item may go to a group
    )


def _people(citation: Citation, item_type: ItemType) -> tuple[list[Json], list[str]]:
    """The creators, and lines for those whose role the type lacks: Zotero would make authors of them."""
    primary = item_type.roles[0]
    roles = {
        field: next((role for role in field.zotero.names(citation.type) if role in item_type.roles), "")
        for field, _ in citation.fields()
        if field.kind is FieldKind.PEOPLE
    }
    if citation.authors and primary not in roles.values():  # as it is if a film has its directors
        roles[Citation.authors] = primary
    creators, lines = [], []
    for field, role in roles.items():
        for person in citation.get(field.name):
            if role:
                creators.append(_creator(person, role))
            else:
                lines.append(f"{_label(field)}: {' || '.join(_name_parts(person))}")
    for role, names in citation.others().items():
        if role in item_type.roles:
            creators += [_creator(person, role) for person in parse_authors(names)]
    return creators, lines


def _creator(person: Author, role: str) -> Json:
    family, *given = _name_parts(person)
    return {"creatorType": role, "lastName": family} | (
        {"firstName": given[0]} if given else {"fieldMode": 1}
    )


def _name_parts(person: Author) -> list[str]:
    if person.is_organisation or person == OTHERS:
        return [person.name]
    return [person.family, f"{person.given}, {person.suffix}" if person.suffix else person.given]


def _fields(citation: Citation, item_type: ItemType) -> tuple[dict[str, str], list[str]]:
    """The fields by Zotero's names, and lines for the others."""
    fields, lines = {}, []
    for field, value in citation.fields():
        is_written_apart = field.kind in (FieldKind.TYPE, FieldKind.PEOPLE) or field is Citation.extra
        if is_written_apart or field.label in item_type.roles:
            continue
        text = _text(field, value)
        name = next((name for name in field.zotero.names(citation.type) if name in item_type.fields), "")
        if field is Citation.accessed and not (value.day and text == value.iso):
            lines.append(f"Accessed in: {text}")  # Zotero's own field discards anything but a day
        elif name:
            fields[name] = text
        else:
            lines += [f"{_label(field)}: {one_line(line)}" for line in text.splitlines() if line.strip()]
    return fields, lines


def _text(field: RecordField[Any], value: Any) -> str:
    if field.kind is FieldKind.MARKUP:
        return html_text.rich_text(value)
    if isinstance(value, Date) and value.year >= 1000 and value == Date(value.year, value.month, value.day):
        return value.iso
    return str(value)


def _label(field: RecordField[Any]) -> str:
    """Zotero knows CSL's names, and has its own way with arXiv."""
    return "arXiv" if field is Citation.arxiv else next(iter(field.csl), field.label)
