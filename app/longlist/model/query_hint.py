"""Divides a search into what it is about and what it restricts, for starting triage from it."""

from longlist.model.query import Field, wanted_words
from longlist.model.query_parser import parse, tokens

_ABOUT_THE_SUBJECT = (Field.ANY, Field.TITLE, Field.ABSTRACT)


def hint_and_filter(query: str) -> tuple[str, str]:
    """`backdoor year:2025 -survey` gives `backdoor` and `year:2025 -survey`."""
    hint: list[str] = []
    restrictions = []
    for part in _conditions(query):
        wanted = wanted_words(parse(f"{part} ", typing=True))
        if words := [each.text for each in wanted if each.field in _ABOUT_THE_SUBJECT]:
            hint += map(str.strip, words)
        else:
            restrictions.append(part)
    return " ".join(dict.fromkeys(hint)), " ".join(restrictions)


def _conditions(query: str) -> list[str]:
    """The texts of the parts that must all hold. With an OR outside brackets, there is only one."""
    parts, start, depth = [], None, 0
    for token in tokens(query):
        if not depth and token.kind == "OR":
            return [query.strip()]
        if not depth and token.kind in ("AND", ")"):
            continue
        start = token.start if start is None else start
        depth += token.depth_change
        if not depth and token.kind != "NOT":
            parts.append(query[start : token.end])
            start = None
    return [*parts, query[start:]] if start is not None and depth else parts
