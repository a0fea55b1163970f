"""What the window calls filters and their values."""

from longlist.model.citation import field_named
from longlist.model.paper import Status
from longlist.model.query import And, Facet, FieldFilter, Filter, Not, Or, Query, Years
from longlist.model.work_type import WorkType

_STATES = {
    "new": "Not looked at yet",
    "unidentified": "Has a stand-in title",
    "identified": "Has its real title",
    "incomplete": "Only a title, reference or link",
    "tagged": "Has a tag or keyword",
    "listed": "In a list",
    "annotated": "Has a note or highlight",
}


def value_name(facet: Facet, value: str) -> str:
    match facet:
        case Facet.STATUS | Facet.DECISION if value == "none":
            return "None"
        case Facet.STATUS:
            return Status(value).label
        case Facet.HAS:
            return "Has a PDF"
        case Facet.TYPE:
            return WorkType(value).label
        case Facet.DECISION | Facet.IS:
            return _STATES.get(value, value.capitalize())
    return value


def filter_name(query: Query) -> str:
    """A query without words, in words: "Venue: ICLR or ICML"."""
    if isinstance(query, Not):
        return f"Without “{filter_name(query.part)}”"
    if not isinstance(query, And | Or):
        return ": ".join(filter(None, _subject_and_value(query)))
    names = [
        f"({filter_name(part)})" if isinstance(part, And | Or) else filter_name(part) for part in query.parts
    ]
    subject = names[0].partition(": ")[0] + ": " if names else ""
    rest = [name.removeprefix(subject) for name in names[1:]]
    return (" or " if isinstance(query, Or) else " and ").join(names[:1] + rest)


def _subject_and_value(term: Query) -> tuple[str, str]:
    if isinstance(term, Years):
        if term.first == term.last:
            return "Year", str(term.first)
        if term.last == 9999:
            return "Year", f"{term.first} or later"
        return "Year", f"{term.first} to {term.last}" if term.first else f"{term.last} or earlier"
    assert isinstance(term, Filter | FieldFilter)
    ending = "…" if term.is_prefix else ""
    if isinstance(term, FieldFilter):
        return field_named(term.field).label or "Other fields", term.value + ending
    return "" if term.facet in (Facet.IS, Facet.HAS) else term.facet.capitalize(), value_name(
        term.facet, term.value
    ) + ending
