"""A query as a tree of small values, and how a value is written in query text."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Field(StrEnum):
    """Where words are looked for."""

    ANY = ""
    TITLE = "title"
    ABSTRACT = "abstract"
    AUTHOR = "author"
    NOTE = "note"
    PDF = "pdf"


class Facet(StrEnum):
    """What a filter asks about."""

    TAG = "tag"
    LIST = "list"
    VENUE = "venue"
    YEAR = "year"
    DECISION = "decision"
    STATUS = "status"
    IS = "is"
    HAS = "has"
    KEY = "key"
    TYPE = "type"


class Ending(Enum):
    WHOLE = auto()
    PREFIX = auto()  # written with a star
    TYPED = auto()  # under the cursor: a whole word or the start of one


@dataclass(frozen=True, slots=True)
class Words:
    """One word, or several that must follow each other."""

    text: str
    field: Field = Field.ANY
    ending: Ending = Ending.WHOLE
    span: tuple[int, int] = dataclasses.field(default=(0, 0), compare=False)  # of `text` in the query


@dataclass(frozen=True, slots=True)
class Filter:
    facet: Facet
    value: str
    is_prefix: bool = False


@dataclass(frozen=True, slots=True)
class FieldFilter:
    """Words that follow each other in a field of the record."""

    field: str  # its name in `model.citation`
    value: str
    is_prefix: bool = False


@dataclass(frozen=True, slots=True)
class Address:
    """A paper's own link, DOI or arXiv id, as it was typed or pasted."""

    text: str


@dataclass(frozen=True, slots=True)
class Years:
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Not:
    part: "Query"


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Query", ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Query", ...]


Condition = Filter | FieldFilter | Address | Years
Query = Words | Condition | Not | And | Or

EVERYTHING = And(())
NOTHING = Or(())


def leaves(query: Query, wanted: bool = True) -> Iterator[tuple[Words | Condition, bool]]:
    """Each term of the query, and whether it is asked for rather than excluded."""
    if isinstance(query, Not):
        yield from leaves(query.part, not wanted)
    elif isinstance(query, And | Or):
        for part in query.parts:
            yield from leaves(part, wanted)
    else:
        yield query, wanted


def has_words(query: Query) -> bool:
    return any(isinstance(leaf, Words) for leaf, _ in leaves(query))


def wanted_words(query: Query) -> list[Words]:
    """The words that rank the results and are marked in them."""
    return [leaf for leaf, wanted in leaves(query) if wanted and isinstance(leaf, Words)]


def has_pdf_words(query: Query) -> bool:
    return any(isinstance(leaf, Words) and leaf.field is Field.PDF for leaf, _ in leaves(query))


def also_in_pdfs(query: Query) -> Query:
    """Each `word` without a prefix becomes `word OR pdf:word`."""
    if isinstance(query, Words) and query.field is Field.ANY:
        return Or((query, dataclasses.replace(query, field=Field.PDF)))
    if isinstance(query, Not):
        return Not(also_in_pdfs(query.part))
    if isinstance(query, And | Or):
        return type(query)(tuple(map(also_in_pdfs, query.parts)))
    return query


def term(name: Field | Facet | str, value: str | int) -> str:
    """The query text that asks for exactly that value: `tag:"two words"`."""
    if re.fullmatch(r"\w[\w.+#/-]*", str(value)):
        return f"{name}:{value}"
    escaped = re.sub(r'(["“”„\\]|\*$)', r"\\\1", str(value))
    return f'{name}:"{escaped}"'
