"""Tells the two things in an item's `note` apart: lines of "Label: value", and the user's own words."""

import re
from typing import Any, NamedTuple

from longlist.formats.csl.values import read_value
from longlist.formats.fields.export_marks import without_guess_mark
from longlist.model.author import Author
from longlist.model.citation import FIELDS
from longlist.model.fields import FieldKind, RecordField
from longlist.text.word_sets import word_set

_LABELLED = re.compile(r"\s*+([^\W\d][\w.-]*+(?: [\w.-]++){0,3}): *+(?!//)(\S.*)")
_NAMED_BY_PROGRAM = re.compile(r"\w[._]\w|^_")  # such as Better BibTeX's "tex.ids"
_IN_SMALL_LETTERS = re.compile(
    r"(?<!\S)[a-z]{3,}[,.!?]?(?!\S)"
)  # a word of prose, and not of a name or an id
_LONGEST_VALUE = 6  # words; after a label that names no field, more than that are a sentence
# Notes are private and fields are not, so a line with such a label stays in the note.
_PERSONAL_LABELS = word_set("""
    note notes nb ps todo to do task comment comments remark remarks summary question questions q idea ideas
    thought thoughts opinion verdict review rating reminder important private quote my i me see why
""")
_FIELD_BY_LABEL = {
    re.sub(r"[\W_]", "", label.lower()): field
    for field in FIELDS.values()
    for label in (["arxiv"] if field.name == "arxiv" else field.csl)
}


class Note(NamedTuple):
    extra: str  # the labelled lines
    prose: str


def split(note: str, key: str) -> Note:
    """The note without the line that gives this citation key, and without Longlist's mark of a guess."""
    if key:
        note = re.sub(rf"(?i:citation key): ?{re.escape(key)}(?:\s|\Z)", "", note, count=1)
    labelled, prose = [], []
    for line in without_guess_mark(note).splitlines():
        if _is_labelled(line):
            labelled.append(line.strip())
        else:
            prose.append(line)
    return Note("\n".join(labelled), "\n".join(prose).strip())


def without_lines(note: str, lines: str) -> str:
    """The note without the last place where it has these as whole lines."""
    before, found, after = f"\n{note}\n".rpartition(f"\n{lines}\n")
    return f"{before}\n{after}".strip() if lines and found else note


def _is_labelled(line: str) -> bool:
    found = _LABELLED.match(line)
    if not found:
        return False
    label, value = found.groups()
    if _field_called(label) or _NAMED_BY_PROGRAM.search(label):
        return True
    is_prose = len(value.split()) > _LONGEST_VALUE or _IN_SMALL_LETTERS.search(value)
    return not is_prose and _PERSONAL_LABELS.isdisjoint(label.lower().split())


def _field_called(label: str) -> RecordField[Any] | None:
    return _FIELD_BY_LABEL.get(re.sub(r"[\W_]", "", label.lower()))


def fields_in(extra: str) -> dict[str, Any]:
    """What the lines that name a variable say, by field. citeproc reads them too: "PMID: 1"."""
    values: dict[str, Any] = {}
    for found in filter(None, map(_LABELLED.match, extra.splitlines())):
        field, text = _field_called(found[1]), found[2].strip()
        if field and field.kind is FieldKind.PEOPLE:
            values[field.name] = (*values.get(field.name, ()), _person(text))
        elif field and (value := read_value(field, f"arXiv:{text}" if field.name == "arxiv" else text)):
            values.setdefault(field.name, value)
    return values


def _person(text: str) -> Author:
    """A person is written "Family || Given", and anything else is an organisation."""
    family, bars, given = (part.strip() for part in text.partition("||"))
    return Author(family, given) if bars and family else Author(text, is_organisation=True)
