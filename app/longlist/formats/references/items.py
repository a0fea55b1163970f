"""A paper as citeproc-py reads it, made from the variables of Longlist's CSL JSON."""

from dataclasses import dataclass, field
from typing import Any

from citeproc import source

from longlist.formats.csl.citation_variables import variables_of
from longlist.formats.csl.variables import CUSTOM, FIELD_OF
from longlist.formats.fields import facts
from longlist.formats.fields.cleaning import Json
from longlist.formats.references import marks
from longlist.model.fields import FieldKind
from longlist.model.paper import Paper
from longlist.text.cleaning import cleaned, single_spaced
from longlist.text.markup import parse
from longlist.text.tree import Prose, Span

_SEASONS_FROM = 13


class Variables(source.CustomDict):  # type: ignore[misc]
    """citeproc-py's own `Reference` warns of every variable that is newer than CSL 1.0.1."""

    def __init__(self, values: Json) -> None:
        self.update(values)


@dataclass(eq=False)
class Item:
    """Stands in for citeproc-py's `CitationItem`, which searches the whole list to find its number."""

    paper: Paper
    values: Json
    kept: list[Span]  # see `marks.marked`
    number: int = 0
    has_locator = False

    # What is known while the item is being set.
    reference: Any = None  # the values, under citeproc-py's name for them
    used_up: set[str] = field(default_factory=set)  # variables that were printed in the authors' place
    asked: int = 0  # how many variables the style has asked for
    printed: list[str] = field(default_factory=list)  # and those that had a value
    sorting: dict[str, str | None] | None = None  # the options for names, while a sort key is made
    owed_suffix: str = ""  # the "a" of "2025a", in a style that does not say where it goes

    def __contains__(self, name: str) -> bool:
        return False  # asked of a locator, which only a citation in a text has

    def start(self, sorting: dict[str, str | None] | None = None) -> "Item":
        self.reference, self.sorting = Variables(self.values), sorting
        self.asked, self.printed, self.used_up = 0, [], set()
        return self


def item_of(paper: Paper) -> Item:
    """Only the record: neither the abstract nor anything that the user wrote can reach a style."""
    paper = facts.for_readers(paper)
    kept: list[Span] = []
    values: Json = {"citation_key": paper.key}
    for variable, value in variables_of(paper, {}).items():
        if not variable.startswith(CUSTOM) and (converted := _converted(paper, variable, value, kept)):
            values[variable.replace("-", "_")] = converted
    if note := paper.citation.citation_note:
        values["note"] = marks.literal(note)
    if event := values.get("event_title"):
        values["event"] = event  # its name in older styles
    return Item(paper, values, kept)


def _converted(paper: Paper, variable: str, value: Any, kept: list[Span]) -> object:
    declared = FIELD_OF.get(variable)
    if not declared:
        return value
    match declared.kind:
        case FieldKind.PEOPLE:
            return [name for name in map(_name, value) if any(name.values())]
        case FieldKind.DATE:
            return _date(value)
        case FieldKind.MARKUP:  # from the record itself, because CSL JSON cannot hold a formula
            is_title = variable == "title" and facts.title_of(paper)
            markup = paper.citation.full_title if is_title else paper.citation.get(declared.name)
            return " ".join(marks.marked(paragraph, kept) for paragraph in parse(markup))
        case FieldKind.TEXT if variable != "language":
            return marks.marked([Prose(value)], kept)
    return marks.literal(value.lower() if variable == "language" else value)


def _name(written: dict[str, str]) -> Any:
    parts = {part: single_spaced(cleaned(text)).strip().replace("'", "’") for part, text in written.items()}
    words = parts.get("family", "").split()
    # Styles differ on where "van der" goes, and on whether it counts in sorting.
    count = next((place for place, word in enumerate(words) if not word.islower()), 0)
    if count and parts.get("given"):
        parts |= {"non-dropping-particle": " ".join(words[:count]), "family": " ".join(words[count:])}
    if not words and "given" in parts:
        parts = {"literal": parts["given"]}
    return source.Name(**parts)


def _date(written: Json) -> Any:
    if "literal" in written:
        return source.LiteralDate(marks.literal(written["literal"]))
    ends = [_day(parts, written.get("season", 0)) for parts in written["date-parts"]]
    date = source.DateRange(begin=ends[0], end=ends[1]) if len(ends) > 1 else ends[0]
    date["circa"] = written.get("circa", False)
    return date


def _day(parts: list[int], season: int) -> Any:
    named = dict(zip(("year", "month", "day"), parts, strict=False), season=season)
    if named.get("month", 0) >= _SEASONS_FROM:
        named["season"] = named.pop("month") - _SEASONS_FROM + 1
    return source.Date(**{part: number for part, number in named.items() if number})
