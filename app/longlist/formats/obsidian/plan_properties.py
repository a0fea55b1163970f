"""A list's plan and own columns as properties of a paper's note.

A note has room for one list's. Its footer and that list's index share a mark, which says whose they are.
"""

import re
from dataclasses import replace
from itertools import count

from longlist.formats.fields.tidying import one_line
from longlist.formats.obsidian.footer import PLAN_OF, property_digest
from longlist.formats.obsidian.note import Note
from longlist.formats.obsidian.parts import PAPER_PROPERTIES
from longlist.formats.obsidian.properties import Property
from longlist.model.export import Contents, ExportedPaper, Section
from longlist.model.list_column import ListColumn

_TAKEN = {
    *PAPER_PROPERTIES,
    *("section_date", "presenter", "priority"),
    *("tag", "alias", "cssclass", "cssclasses", "publish", "permalink"),  # Obsidian acts on these
    *("true", "false", "null", "yes", "no", "on", "off", "y", "n"),  # YAML does not read these as text
}


def plan_mark(contents: Contents) -> str:
    """The same for a list and for any of its sections, whose identity has a third word."""
    return property_digest(PLAN_OF, " ".join(contents.identity.split()[:2]) or contents.title)


def plan_properties(contents: Contents) -> list[dict[str, Property]]:
    """For each paper in order."""
    names: dict[str, ListColumn] = {}
    for column in contents.columns:
        name = re.sub(r"[\W_]+", "_", one_line(column.name).lower())[:100].strip("_")
        if name in _TAKEN or not name[:1].isalpha():
            name = f"column_{name}".strip("_")
        numbered = (f"{name}_{number}" if number > 1 else name for number in count(1))
        names[next(one for one in numbered if one not in names)] = column
    return [_properties(section, item, names) for section, item in contents.items()]


def with_plan(note: Note, properties: dict[str, Property], contents: Contents) -> Note:
    if not properties:
        return note
    return replace(note, properties=note.properties | properties, extra_digests=(plan_mark(contents),))


def _properties(section: Section, item: ExportedPaper, columns: dict[str, ListColumn]) -> dict[str, Property]:
    found: dict[str, Property] = {
        "section_date": section.date.isoformat() if section.date else "",
        "presenter": one_line(item.presenter),
        "priority": item.priority.value,
    }
    for name, column in columns.items():
        cell = one_line(item.cells.get(column.uid, ""))
        number = column.number(cell)
        found[name] = (column.is_ticked(cell) or cell) if number is None else number
    return {name: value for name, value in found.items() if value != ""}
