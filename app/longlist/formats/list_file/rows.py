"""The rows of a list's columns, sections and entries, from the values that a library or an export has."""

from collections.abc import Mapping

from longlist.formats.list_file import records
from longlist.formats.list_file.content import (
    ABOVE,
    COLUMNS,
    SECTIONS,
    UNPLACED,
    Content,
    Kind,
    Row,
    digest,
    filled,
)
from longlist.model import reading_list
from longlist.model.export import Contents, ExportedPaper


def rows_of(contents: Contents) -> Content:
    """Each row's id is made of the uid that it has in the library."""
    content = {Kind.LIST.value: Row(filled({"name": contents.title, "description": contents.description}))}
    for column in contents.columns:
        fields = {"name": column.name, "kind": column.kind.value, "choices": list(column.choices)}
        content[Kind.COLUMN.id(column.uid)] = Row(filled(fields), COLUMNS)
    headed = {
        number: Kind.SECTION.id(section.uid or digest(number))
        for number, section in enumerate(contents.sections)
        if section.uid or section.name not in ("", reading_list.UNPLACED.value)
    }
    for number, row_id in headed.items():
        section = contents.sections[number]
        day = section.date.isoformat() if section.date else ""
        fields = {"name": section.name, "date": day, "description": section.description}
        content[row_id] = Row(filled(fields), SECTIONS)
    for number, section in enumerate(contents.sections):
        within = headed.get(number, ABOVE if headed and not section.name else UNPLACED)
        content |= {paper_id(item): Row(_entry(item, content), within) for item in section.items}
    return content


def paper_id(item: ExportedPaper) -> str:
    return Kind.PAPER.id(item.uid or digest(item.paper.key))


def renamed(content: Content, ids: Mapping[str, str]) -> Content:
    """With other ids for some rows, also where a paper names its section or a column."""
    return {
        ids.get(row_id, row_id): Row(
            {ids.get(name, name): value for name, value in row.fields.items()},
            ids.get(row.within, row.within),
        )
        for row_id, row in content.items()
    }


def _entry(item: ExportedPaper, content: Content) -> dict[str, object]:
    own = {"remark": item.remark, "presenter": item.presenter, "priority": item.priority.value}
    cells = {Kind.COLUMN.id(uid): cell for uid, cell in item.cells.items() if Kind.COLUMN.id(uid) in content}
    return records.fields_of(item.paper) | filled(own | cells)
