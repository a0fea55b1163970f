"""Reads an item of CSL JSON, by the table in `model.citation`.

Whatever the writer would spell otherwise is also kept as it was written, so that the item comes back whole.
"""

import json
import re
from dataclasses import replace
from typing import Any

from longlist.formats.csl import notes, variables
from longlist.formats.csl.values import has_valid_shape, other_text, read_value, write_value
from longlist.formats.csl.variables import AS_CSL, CUSTOM, FIELD_OF, VARIABLES
from longlist.formats.fields import cleaning, columns, export_marks, html_text, identifiers, publication
from longlist.formats.fields.cleaning import Json, line, text
from longlist.formats.fields.tidying import paragraphs
from longlist.model.citation import FIELDS, OTHER, Citation
from longlist.model.decision import Decision
from longlist.model.paper import Status
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.keys import unusable_characters
from longlist.text.plain import to_plain
from longlist.text.tex_fields import without_subtitle

_TELLING_KEYS = (
    "issued",
    "container-title",
    "citation-key",
    "event-title",
    "date-parts",
    "title-short",
    "custom",
)
_TELLING_TYPES = (
    "article-journal",
    "paper-conference",
    "chapter",
    "webpage",
    "manuscript",
    "document",
    "report",
)
_OF_THE_LIST = ("section", "remark", "list-plan")
_TYPES = {str(one) for one in WorkType if one}
_STANDARD_KEYS = {name for field in FIELDS.values() for name in field.csl} | {
    *("id", "citation-key", "type", "abstract", "annote", "note", "keyword", "categories", "custom"),
}


def matches(item: Json) -> bool:
    names = item.get("author")
    has_parts = isinstance(names, list) and any(isinstance(name, dict) and "family" in name for name in names)
    has_telling_key = any(key in item for key in _TELLING_KEYS)
    if "title" in item and (
        has_telling_key or ("type" in item and (has_parts or item["type"] in _TELLING_TYPES))
    ):
        return True
    if text(item.get("type")) not in _TYPES or isinstance(names, str):
        return False
    # Other programs' records have a "type" too, but also keys such as "year" and "journal".
    foreign = tuple(key for key in item if key not in _STANDARD_KEYS)
    has_content = any(key in item for key in _STANDARD_KEYS - {"id", "type"})
    return (
        has_telling_key
        or has_parts
        or ("id" in item and has_content and not any(columns.fields_for(foreign)))
    )


def record(item: Json) -> Record:
    return _Item(item).record()


def has_place_in_a_list(item: Json) -> bool:
    """Whether Longlist exported it with a section, a remark or a plan, which `record` leaves out."""
    return _is_own(item) and any(item["custom"].get(name) for name in _OF_THE_LIST)


def _is_own(item: Json) -> bool:
    return bool(cleaning.mapping(item.get("custom"))) and "citation-key" in item


class _Item:
    """Each step takes the variables that it understands. Those that are left become other fields."""

    def __init__(self, item: Json) -> None:
        self._left = variables.flattened(item)
        # Longlist's own text is as the user left it.
        self._is_own = _is_own(item)
        self._guess_mark = ""
        self._values: dict[str, Any] = {}
        self._written: Json = {}

    def record(self) -> Record:
        key, abstract = self._key(), self._abstract()
        tags, status, starred = self._marks()
        self._read_type()
        self._read_fields()
        self._read_title()
        note = self._note(key)
        self._read_standing()
        self._read_others()
        written = {
            AS_CSL + name: json.dumps(value, ensure_ascii=False) for name, value in self._written.items()
        }
        citation = Citation(**self._values, as_written=written)
        citation = identifiers.with_identifiers(citation, citation.number)
        found = Record(citation, abstract, key, tags, note, starred=starred, status=status)
        return export_marks.without_stand_in(found, self._guess_mark) if self._guess_mark else found

    def _take_text(self, variable: str, meant: str | None = None) -> str:
        """Takes a text, and keeps its spelling if that is not what it is `meant` as."""
        if isinstance(self._left.get(variable), dict):
            return ""
        value = self._left.pop(variable, None)
        meant = paragraphs(map(text, cleaning.items(value))) if meant is None else meant
        if isinstance(value, str) and (value != meant or not value):
            self._written[variable] = value
        return meant

    def _key(self) -> str:
        given = self._left.pop("id", "")
        # Zotero's own ids are addresses and numbers, which nobody cites.
        is_citable = re.fullmatch(r"[^\W\d][^\s/]*", text(given)) is not None
        key = (
            text(self._left.pop("citation-key", ""))
            or cleaning.key_in_extra(text(self._left.get("note")))[0]
            or (text(given) if is_citable else "")
        )
        if given not in ("", key) or (given and unusable_characters(key)):
            self._written["id"] = given
        elif variables.ORIGINAL_ID in self._left:
            self._written["id"] = self._left.pop(variables.ORIGINAL_ID)
        return key

    def _abstract(self) -> str:
        value = self._left.get("abstract")
        is_as_left = self._is_own and not text(value).startswith("<jats:")
        return self._take_text("abstract", text(value) if is_as_left else html_text.abstract(value))

    def _marks(self) -> tuple[tuple[str, ...], Status, bool]:
        tags: tuple[str, ...] = ()
        for variable in variables.TAGS:
            value = self._left.get(variable)
            if value is not None and (found := cleaning.keywords(value)):
                del self._left[variable]
                if value not in (list(found), ", ".join(found)) or variable != "custom:tags":
                    self._written[variable] = value
                # Longlist's `keyword` repeats its tags, but cannot keep a tag's commas apart.
                tags = tags if value == ", ".join(tags) else cleaning.unique((*tags, *found))
        if self._is_own and self._written.get("keyword") == ", ".join(tags):
            del self._written["keyword"]
        status = cleaning.status(self._left.get("custom:status"))
        starred = self._left.get("custom:starred") is True
        # A section, a remark and a plan belong to the list that was exported, and not to the paper.
        taken = {"status": status, "starred": starred} | dict.fromkeys(_OF_THE_LIST, self._is_own)
        for name in filter(taken.get, taken):
            self._left.pop(CUSTOM + name, None)
        return tags, status, starred

    def _read_type(self) -> None:
        name = text(self._left.get("type"))
        work_type = WorkType(name) if name in _TYPES else publication.work_type(name)
        if work_type:
            del self._left["type"]
        self._values["type"] = work_type or WorkType.DOCUMENT

    def _read_fields(self) -> None:
        present = {FIELD_OF[variable].name for variable in self._left if variable in FIELD_OF}
        for name in present:
            field = FIELDS[name]
            for variable in (one for one in VARIABLES[name] if one in self._left):
                source = self._left[variable]
                value = read_value(field, source)
                is_unreadable = not value and other_text(source)
                if is_unreadable or (value and self._values.setdefault(name, value) != value):
                    continue  # such as an `event` that differs from the `event-title`
                del self._left[variable]
                is_usual = variable == VARIABLES[name][0] and value and source == write_value(field, value)
                is_any_shape = variable.startswith(CUSTOM) or variable not in _STANDARD_KEYS
                if not is_usual and (is_any_shape or has_valid_shape(field, source)):
                    self._written[variable] = source
        for name, variable in variables.WORDS.items():
            if variable in self._left and name in self._values:
                self._values[name] = replace(self._values[name], words=line(self._left.pop(variable)))

    def _read_title(self) -> None:
        title, exact = self._values.get("title", ""), line(self._left.get(variables.EXACT_TITLE))
        # If someone has corrected only `title` in the file, the exact one is out of date.
        shown = self._written.get("title") or html_text.rich_text(title)
        if exact and exact != shown and shown in (html_text.rich_text(exact), to_plain(exact)):
            title = exact
            del self._left[variables.EXACT_TITLE]
            self._written.pop("title", None)
        subtitle = self._values.get("subtitle", "")
        self._values["title"] = "" if title == subtitle else without_subtitle(title, subtitle)

    def _note(self, key: str) -> str:
        """The user's note. The rest of `note` goes to the fields."""
        source = self._left.get("note")
        rest = self._take_text("note")
        for name in ("citation_note", "extra"):  # Longlist has told these apart under `custom`
            rest = notes.without_lines(rest, self._values.get(name, ""))
        self._guess_mark = export_marks.guess_mark_in(rest)
        note = notes.split(rest, key)
        if note.extra:
            self._values["extra"] = "\n".join(filter(None, (self._values.get("extra"), note.extra)))
            for name, value in notes.fields_in(note.extra).items():
                self._values[name] = self._values.get(name) or value
        annotation = self._take_text("annote")
        if isinstance(source, str) and (
            note.prose or export_marks.without_guess_mark(rest).strip() != note.extra
        ):
            self._written["note"] = source
            if note.prose and annotation:
                self._written.setdefault("annote", annotation)
        return paragraphs((annotation, note.prose))

    def _read_standing(self) -> None:
        """The venue and its decision, and what Longlist has added to other variables to show them."""
        values, left = self._values, self._left
        genre = export_marks.split_guess_mark(values.get("genre", ""))[0]
        venue, decision = export_marks.standing(genre)
        is_marked = self._guess_mark or (self._is_own and ("venue" in values or "decision" in values))
        exact = line(left.get(variables.EXACT_GENRE))
        if exact and genre.endswith(exact) and (venue or exact != values["genre"]):
            venue, decision, values["genre"] = "", Decision.UNKNOWN, exact
            del left[variables.EXACT_GENRE]
        elif is_marked:
            values["genre"] = "" if venue else genre
        if values["type"] in variables.SUBMITTED_TYPES:
            decision = publication.decision(values.get("publication_status")) or decision
        if self._written.get("custom:decision") != "":
            values.setdefault("decision", decision)
        if values.get("short_container") == values.get("venue") is not None:
            values["short_container"] = line(left.pop(variables.EXACT_SHORT_CONTAINER, ""))
        container, event = values.get("container", ""), values.get("event", "")
        values.setdefault("venue", venue or publication.short_venue(container, event))
        if left.get(variables.EXACT_CONTAINER) == "" and container in ("", values["venue"]):
            values["container"] = left.pop(variables.EXACT_CONTAINER)
        elif event and not container and values["type"] is WorkType.PAPER_CONFERENCE:
            values["container"] = event
            self._written["container-title"] = None

    def _read_others(self) -> None:
        for variable, value in self._left.items():
            name = variable.removeprefix(CUSTOM).removeprefix(OTHER)
            if variable != name and name in self._left:
                name = variable  # the item has the same key inside `custom` and outside it
            shown = other_text(value)
            self._values[OTHER + name] = shown
            field = FIELD_OF.get(variable)
            is_invalid = variable in ("type", "abstract", "annote", "note") or (
                field and variable in _STANDARD_KEYS and not has_valid_shape(field, value)
            )
            if not is_invalid and (variable != variables.other_variable(name) or value != shown or not shown):
                self._written[variable] = value
