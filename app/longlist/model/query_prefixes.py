"""What may stand before a colon in a query, and what it asks about."""

import re
from typing import Any

from longlist.model.citation import FIELDS, OTHER, field_named
from longlist.model.fields import RecordField
from longlist.model.query import Facet, Field

Prefix = Field | Facet | RecordField[Any]

OWN_PREFIXES = ("type", "title", "authors", "venue", "decision")
"""The fields of a record that the index or a facet answers for. The others are in `field_words`."""


def prefix_named(name: str) -> Prefix | None:
    """In any letter case, and with or without its hyphens."""
    return _PREFIXES.get(re.sub("[-_]", "", name.lower()))


def name_of(prefix: Prefix) -> str:
    return prefix.name.removesuffix(":").replace("_", "-") if isinstance(prefix, RecordField) else prefix


def _spellings() -> list[tuple[str, Prefix]]:
    """Where two have one name, the first has it: `note` is the user's, and `number` is not BibTeX's."""
    fields = [field for name, field in FIELDS.items() if name not in OWN_PREFIXES]
    spellings: list[tuple[str, Prefix]] = [(name, name) for name in (*Field, *Facet) if name]
    spellings += [(name_of(field), field) for field in (*fields, field_named(OTHER))]
    spellings += [(name, field) for field in fields for name in field.csl]
    spellings += [
        (name, field) for field in fields for name in field.bibtex.every_name + field.biblatex.every_name
    ]
    return [(name.lower(), prefix) for name, prefix in spellings]


_SPELLINGS = _spellings()
_PREFIXES = {re.sub("[-_]", "", name): prefix for name, prefix in reversed(_SPELLINGS)}

ANY_PREFIX = "|".join(dict.fromkeys(re.sub("[-_]", "[-_]?", name) for name, _ in _SPELLINGS))
"""A pattern for all their names."""
