"""Reads and rewrites the filters in query text, leaving the rest as the user typed it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from longlist.model.errors import UsageError
from longlist.model.query import (
    Address,
    Condition,
    Facet,
    Field,
    Filter,
    Or,
    Query,
    Words,
    Years,
    leaves,
    term,
)
from longlist.model.query_parser import parse, tokens

CUMULATIVE = (Facet.TAG, Facet.IS)
"""A paper can have several of these, so choosing two asks for both. Two venues or years ask for either."""


def _stray_bracket(text: str) -> int | None:
    """The offset of the first closing bracket that has no opening one."""
    depth = 0
    for token in tokens(text):
        depth += token.depth_change
        if depth < 0:
            return token.start
    return None


def finished(text: str) -> str:
    """The text with what was half typed closed or dropped, so that more can safely follow it."""
    # A stray bracket goes first: what follows it may read differently once it is gone.
    while (stray := _stray_bracket(text)) is not None:
        text = f"{text[:stray]} {text[stray + 1 :]}"
    found = list(tokens(text))
    while found and found[-1].kind != ")" and not (found[-1].value.strip() or found[-1].has_star):
        text = text[: found.pop().start]
    if found and found[-1].is_unclosed:
        text = text.rstrip("\\ ") + '"'
    return text.strip() + ")" * sum(token.depth_change for token in found)


def _clauses(text: str) -> tuple[list[str], bool]:
    """The parts of the query that AND joins, and whether it is instead one `a OR b` without brackets."""
    text = finished(text)
    clauses: list[str] = []
    start = None
    depth = 0
    for token in tokens(text):
        if depth == 0 and token.kind == "OR":
            return [text], True
        if depth == 0 and token.kind == "AND":
            continue
        start = token.start if start is None else start
        depth += token.depth_change
        if depth == 0 and token.kind != "NOT":
            clauses.append(text[start : token.end])
            start = None
    return clauses, False


def _conditions(clause: str, facet: Facet) -> Sequence[Condition]:
    """What a clause asks of `facet`, if that is all it does."""
    tree = parse(clause + " ", typing=True)
    parts = tree.parts if isinstance(tree, Or) and facet not in CUMULATIVE else (tree,)
    own = [
        part
        for part in parts
        if (isinstance(part, Years) and facet is Facet.YEAR)
        or (isinstance(part, Filter) and part.facet is facet and not part.is_prefix)
    ]
    return own if len(own) == len(parts) else ()


def chosen(text: str, facet: Facet, offered: Iterable[str]) -> list[str]:
    """Which of the `offered` values the query narrows `facet` to."""
    conditions = [each for clause in _clauses(text)[0] for each in _conditions(clause, facet)]
    names = {each.value.casefold() for each in conditions if isinstance(each, Filter)}
    ranges = [range(each.first, each.last + 1) for each in conditions if isinstance(each, Years)]
    return [value for value in offered if value.casefold() in names or any(int(value) in r for r in ranges)]


def named(text: str, facet: Facet) -> list[str]:
    """The single values that the query narrows `facet` to, as it spells them."""
    conditions = [each for clause in _clauses(text)[0] for each in _conditions(clause, facet)]
    years = [str(each.first) for each in conditions if isinstance(each, Years) and each.first == each.last]
    return [each.value for each in conditions if isinstance(each, Filter)] + years


def filters_in(text: str) -> dict[str, Query]:
    """The parts of the query that only filter, each by its text."""
    try:
        parse(text, typing=True)
        trees = {clause: parse(clause + " ", typing=True) for clause in _clauses(text)[0]}
    except UsageError:  # it is beyond a query's limits
        return {}
    return {
        clause: tree
        for clause, tree in trees.items()
        if (terms := list(leaves(tree))) and not any(isinstance(leaf, Words | Address) for leaf, _ in terms)
    }


def without_filters(text: str, unwanted: Collection[str]) -> str:
    """The query without these keys of `filters_in`."""
    return "".join(f"{clause} " for clause in _clauses(text)[0] if clause not in unwanted)


def with_term(text: str, new: str) -> str:
    """The query narrowed by one more term."""
    clauses, is_bare_or = _clauses(text)
    return f"({clauses[0]}) {new}" if is_bare_or else " ".join((*clauses, new))


def with_pdfs(text: str) -> str:
    """The query written so that it looks inside PDFs by itself: `moss` becomes `(moss OR pdf:moss)`."""
    text = finished(text)
    words = [leaf for leaf, _ in leaves(parse(f"{text} ", typing=True)) if isinstance(leaf, Words)]
    loose = {
        each.span[0]
        for each in words
        if each.field is Field.ANY and replace(each, field=Field.PDF) not in words
    }
    for token in reversed(list(tokens(text))):
        if token.kind == "term" and token.value_start in loose:
            own = text[token.start : token.end]
            text = f"{text[: token.start]}({own} OR pdf:{own}){text[token.end :]}"
    return text


def without_facet(text: str, facet: Facet) -> str:
    return with_choice(text, facet, ())


def with_choice(text: str, facet: Facet, values: Sequence[str]) -> str:
    """The query narrowed to `values` in place of any earlier choice. It ends in a space, ready for more."""
    clauses, is_bare_or = _clauses(text)
    kept = [clause for clause in clauses if not _conditions(clause, facet)]
    if values:
        # Set apart by spaces, a clause such as the end of `""-OR` would become an operator.
        kept = [f"({clause})" if is_bare_or or _clauses(f"a {clause} a")[1] else clause for clause in kept]
    terms = [term(facet, value) for value in values]
    if len(terms) > 1 and facet not in CUMULATIVE:
        terms = [f"({' OR '.join(terms)})"]
    return "".join(f"{clause} " for clause in (*kept, *terms))
