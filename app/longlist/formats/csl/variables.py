"""The names of an item's values. A key of `custom` counts as one more variable, such as "custom:venue"."""

from collections.abc import Mapping
from typing import Any

from longlist.formats.fields.cleaning import Json, mapping
from longlist.model.citation import FIELDS, OTHER
from longlist.model.details import PUBLISHED_TYPES
from longlist.model.fields import FieldKind, RecordField
from longlist.model.work_type import WorkType

CUSTOM = "custom:"

AS_CSL = "csl:"
"""Starts a key of `Citation.as_written`. A variable follows, and the value is its JSON."""

# Styles and Zotero know these, but the JSON schema of CSL 1.0.2 does not.
_NOT_IN_SCHEMA = ("license", "part-number", "printing-number", "supplement-number")
_RELEASED_NAMES = {"pdf_url": "pdf", "code_url": "code"}
_UNOFFICIAL = {
    "authors": ["authors"],
    "date": ["published", "year"],
    "doi": ["doi"],
    "number": ["article-number"],
    "subtitle": ["subtitle"],
    "url": ["url"],
}


def _variables(field: RecordField[Any]) -> list[str]:
    official = [name for name in field.csl if name not in _NOT_IN_SCHEMA]
    written = official or [CUSTOM + _RELEASED_NAMES.get(field.name, field.name.replace("_", "-"))]
    return list(dict.fromkeys([*written, *field.csl, *_UNOFFICIAL.get(field.name, ())]))


VARIABLES = {name: _variables(field) for name, field in FIELDS.items() if name != "type"}
"""For each field, the variables that it is read from. The first is the one that is written."""

FIELD_OF = {variable: FIELDS[name] for name, variables in VARIABLES.items() for variable in variables}

# What a field holds, where its variable says more or less than that.
EXACT_TITLE = "custom:title"
EXACT_GENRE = "custom:genre"
EXACT_CONTAINER = "custom:container"
EXACT_SHORT_CONTAINER = "custom:short-container"
ORIGINAL_ID = "custom:original-id"
"""An id that is not the citation key. `id` itself must be the key, because pandoc cites by it."""

SUBMITTED_TYPES = (
    *PUBLISHED_TYPES,
    WorkType.ARTICLE,
    WorkType.MANUSCRIPT,
    WorkType.DOCUMENT,
    WorkType.SPEECH,
)
"""The types whose `status` may be a venue's decision. That of a "pending" patent is none."""

TAGS = ("custom:tags", "keyword", "keywords")

WORDS = {
    name: f"{CUSTOM}{variables[0].removeprefix(CUSTOM)}-words"
    for name, variables in VARIABLES.items()
    if FIELDS[name].kind is FieldKind.DATE
}
"""Where each date's words go. As `literal` or `raw`, styles would print them in place of the year."""

_RESERVED = {
    *FIELD_OF,
    *WORDS.values(),
    *(EXACT_TITLE, EXACT_GENRE, EXACT_CONTAINER, EXACT_SHORT_CONTAINER, ORIGINAL_ID, *TAGS),
    *("custom:status", "custom:starred", "custom:section", "custom:remark", "custom:list-plan"),
}


def other_variable(name: str) -> str:
    """The variable for a field that the table lacks."""
    return CUSTOM + OTHER + name if CUSTOM + name in _RESERVED else CUSTOM + name


def flattened(item: Json) -> Json:
    custom = mapping(item.get("custom"))
    values = {name: value for name, value in item.items() if not (name == "custom" and custom)}
    values |= {CUSTOM + name: value for name, value in custom.items()}
    return {name: value for name, value in values.items() if value is not None}


def nested(values: Mapping[str, object]) -> Json:
    """The reverse of `flattened`."""
    item = {name: value for name, value in values.items() if not name.startswith(CUSTOM)}
    custom = {name.removeprefix(CUSTOM): value for name, value in values.items() if name.startswith(CUSTOM)}
    return item | {"custom": custom} if custom else item
