"""Turns query text into a query tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from longlist.model import query
from longlist.model.decision import Decision
from longlist.model.errors import UsageError
from longlist.model.fields import RecordField
from longlist.model.paper import Status
from longlist.model.query import (
    Address,
    And,
    Ending,
    Facet,
    Field,
    FieldFilter,
    Filter,
    Not,
    Or,
    Query,
    Words,
    Years,
)
from longlist.model.query_prefixes import ANY_PREFIX, Prefix, name_of, prefix_named
from longlist.model.work_type import WorkType

MAX_LENGTH = 10_000
MAX_TERMS = 500
MAX_NESTING = 16

CHOICES: dict[Facet, tuple[str, ...]] = {
    Facet.DECISION: tuple(decision.value or "none" for decision in Decision),
    Facet.STATUS: tuple(status.value or "none" for status in Status),
    Facet.IS: ("starred", "unidentified", "identified", "tagged", "listed", "annotated", "new", "incomplete"),
    Facet.HAS: ("pdf",),
    Facet.TYPE: tuple(sorted(filter(None, WorkType))),
}

_DOI = r"10\.\d{4,9}/"
_LINK = r"(?i:https?://|www\.|(?:dx\.)?doi\.org/)"
_ADDRESS = re.compile(
    rf"""[<(\[{{"'“‘]* (?:(?:doi|arxiv|url)(?::\s*|\s+))? (?!-)
    (?: (?:{_LINK}|{_DOI}|[\w-]+(?:\.[\w-]+)*\.[a-z]{{2,}}(?::\d+)?/)\S+
      | (?:[\w-]+(?:\.[\w-]+)*\.[a-z]{{2,}}  # a site's front page
         | \d{{4}}\.\d{{4,5}}(?:v\d+)? | [a-z.-]+/\d{{7}}(?:v\d+)?  # an arXiv id
         | 10/\d*[a-z]\w*  # a shortDOI
        )[^\w\s]* )""",
    re.VERBOSE | re.IGNORECASE,
)
_ADDRESS_FIELDS = ("doi", "arxiv", "url")
# These two came after the language was released, so they are words wherever they are no use as prefixes.
_PREFIX = rf"""(?ai:(?!pdf:$|has:(?![("]?pd?f?(?:$|[\s)"*])))(?:{ANY_PREFIX}))"""
_TOKEN = re.compile(
    rf"""(?P<bracket>[()])
    | (?P<operator>(?:OR|AND|NOT)(?![^\s()"“”„]))
    | (?P<minus>(?<![^\s(])-(?=[^\s)-]))
    | (?P<group>{_PREFIX}):\(
    | (?:(?P<name>{_PREFIX}):(?![\s)]|//))?
      (?: ["“”„](?P<quoted>(?:\\.|[^"“”„])*+)(?P<closer>["“”„]\*?)?
        | (?P<bare>(?:{_LINK}|{_DOI})(?:\\"|[^\s()"“”„]|\([^\s()"“”„]*\))+  # with its own brackets
          | (?:\\"|[^\s()"“”„])+)
        | (?(name)$|(?!)) )""",
    re.VERBOSE | re.DOTALL,
)
_YEARS = re.compile(  # "2020..2024", either end of which may be missing, or ">=2020"
    r"(?P<first>\d{4})?(?:\.\.|-|–)(?P<last>\d{4})?|(?P<sign>[<>]=?)?(?P<year>\d{4})", re.ASCII
)
_UNUSABLE = re.compile("[\x00\ud800-\udfff]")


class Token(NamedTuple):
    kind: str  # "(", ")", "OR", "AND", "NOT" or "term"
    start: int
    end: int
    name: Prefix | None = None
    value: str = ""
    value_start: int = 0
    is_quoted: bool = False
    is_unclosed: bool = False
    has_star: bool = False

    @property
    def depth_change(self) -> int:
        return {"(": 1, ")": -1}.get(self.kind, 0)


def tokens(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        start, end = found.span()
        name = prefix_named(found["name"] or found["group"] or "")
        if found["group"]:
            yield Token("(", start, end, name)
        elif found["minus"]:
            yield Token("NOT", start, end)
        elif found["bracket"] or found["operator"]:
            yield Token(found[0], start, end)
        elif (value := found["quoted"]) is not None:
            closer = found["closer"] or ""
            star = closer.endswith("*")
            if re.search(r"\w\w\*$", value):  # a star after a single letter is part of a name: "A* search"
                value, star = value[:-1], True
            token = Token("term", start, end, name, value, found.start("quoted"), has_star=star)
            yield token._replace(is_quoted=True, is_unclosed=not closer)
        else:
            value = found["bare"] or ""
            star = value.endswith("*")
            yield Token("term", start, end, name, value.rstrip("*"), end - len(value), has_star=star)


def parse(text: str, *, typing: bool = False) -> Query:
    """The tree of a query; a malformed one is a UsageError.

    With `typing`, whatever is unfinished is left out or completed, and the last word may be the start of a
    word. Only a query beyond the limits is then refused.
    """
    if len(text) > MAX_LENGTH:
        raise UsageError(f"The query is too long: {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
    text = _UNUSABLE.sub(" ", text)
    if not is_address(text):
        return _Parser(text, typing).tree()
    # An address may have brackets, quotation marks and stars of its own, which need not make a sound query.
    try:
        tree = _Parser(text, typing).tree()
    except UsageError:
        if "/" not in text:
            raise
        return Address(text.strip())
    first, *others = tokens(text)
    return Or((tree, Address(text.strip()))) if others or first.has_star else tree


def is_address(text: str) -> bool:
    """Whether the text looks like one link, DOI or arXiv id."""
    return bool(_ADDRESS.fullmatch(text.strip()))


class _Parser:
    """Recursive descent. OR binds more loosely than AND. A part without any condition is None."""

    def __init__(self, text: str, typing: bool) -> None:
        self._text = text
        self._typing = typing
        self._ahead = list(tokens(text))[::-1]  # the next token is the last
        self._has_punctuation = False  # a query of punctuation alone finds nothing, unlike an empty one
        if sum(token.kind == "term" for token in self._ahead) > MAX_TERMS:
            raise UsageError(f"The query has too many terms: the limit is {MAX_TERMS}.")

    def tree(self) -> Query:
        parts = [self._alternatives(Field.ANY, 0)]
        while self._ahead:
            self._reject("a closing bracket has no opening one", self._ahead.pop())
            parts.append(self._alternatives(Field.ANY, 0))
        if (tree := _joined(And, parts)) is not None:
            return tree
        return query.NOTHING if self._has_punctuation and not self._typing else query.EVERYTHING

    def _reject(self, problem: str, token: Token) -> None:
        """Raises, unless the user is still typing: then the caller goes on as best it can."""
        if not self._typing:
            raise UsageError(f"Malformed query at character {token.start + 1}: {problem}.")

    def _next_is(self, *kinds: str) -> bool:
        return bool(self._ahead) and self._ahead[-1].kind in kinds

    def _operand_follows(self) -> bool:
        return self._next_is("term", "(", "NOT")

    def _alternatives(self, name: Prefix, depth: int) -> Query | None:
        alternatives: list[Query | None] = []
        parts: list[Query | None] = []
        while self._ahead and not self._next_is(")"):
            if self._operand_follows():
                parts.append(self._operand(name, depth))
                continue
            operator = self._ahead.pop()
            if not parts or not self._operand_follows():
                self._reject(f"{operator.kind} needs a term on each side", operator)
            if operator.kind == "OR":
                alternatives.append(_joined(And, parts))
                parts = []
        return _joined(Or, [*alternatives, _joined(And, parts)])

    def _operand(self, name: Prefix, depth: int) -> Query | None:
        excluded = False
        while self._next_is("NOT"):
            operator = self._ahead.pop()
            excluded = not excluded
            if not self._operand_follows():
                self._reject("NOT needs a term after it", operator)
                return None
        token = self._ahead.pop()
        name = token.name or name
        part = self._group(token, name, depth + 1) if token.kind == "(" else self._term(token, name)
        return Not(part) if excluded and part is not None else part

    def _group(self, opening: Token, name: Prefix, depth: int) -> Query | None:
        if depth > MAX_NESTING:
            raise UsageError(f"The query's brackets are nested too deeply: the limit is {MAX_NESTING}.")
        if self._next_is(")") and not self._text[: opening.start][-1:].isalnum():  # "fit()" is a word
            self._reject("the brackets are empty", opening)
        part = self._alternatives(name, depth)
        if self._ahead:
            self._ahead.pop()
        else:
            self._reject("a bracket is never closed", opening)
        return part

    def _term(self, token: Token, name: Prefix) -> Query | None:
        if token.is_unclosed:
            self._reject("a quotation mark is never closed", token)
        if not token.value.strip() and not token.has_star:
            self._reject(
                f"{name_of(name)}: needs a value" if name else "the quotation marks are empty", token
            )
            return None
        end = token.value_start + len(token.value)
        is_typed = self._typing and end == len(self._text) and not token.value[-1:].isspace()
        if isinstance(name, Facet):
            value = re.sub(r'\\(["“”„\\*])', r"\1", token.value) if token.is_quoted else token.value
            return self._filter(token, name, value, is_typed or token.has_star)
        if isinstance(name, RecordField):
            in_field = FieldFilter(name.name, token.value, is_typed or token.has_star)
            return _or_address(in_field, token.value) if name.name in _ADDRESS_FIELDS else in_field
        if not any(map(str.isalnum, token.value)):
            self._has_punctuation |= bool(token.value)
            return None
        ending = Ending.TYPED if is_typed else Ending.WHOLE
        words = Words(
            token.value, name, Ending.PREFIX if token.has_star else ending, (token.value_start, end)
        )
        return _or_address(words, token.value) if name is Field.ANY else words

    def _filter(self, token: Token, facet: Facet, value: str, is_prefix: bool) -> Query | None:
        if facet is Facet.YEAR:
            return self._years(token, value, is_prefix)
        if facet not in CHOICES:
            return Filter(facet, value, is_prefix)
        letters = re.sub(r"[\s_-]", "", value.lower())
        spelled = {re.sub("[_-]", "", choice): choice for choice in CHOICES[facet]}
        if facet is Facet.TYPE and letters not in spelled and not token.has_star:
            letters = re.sub("[_-]", "", WorkType.named(value) or WorkType.of_bibtex(letters)) or letters
        if letters in spelled and not token.has_star:
            return Filter(facet, spelled[letters])
        begun = [Filter(facet, spelled[key]) for key in spelled if is_prefix and key.startswith(letters)]
        if not begun:
            self._reject(f"{facet}: takes one of {', '.join(CHOICES[facet])}, not “{value}”", token)
            return query.NOTHING
        return _joined(Or, [*begun])

    def _years(self, token: Token, value: str, is_prefix: bool) -> Query | None:
        if is_prefix and re.fullmatch(r"\d{0,3}", value, re.ASCII):
            return Years(int(value.ljust(4, "0")), int(value.ljust(4, "9")))
        if is_prefix and (begun := re.fullmatch(r"(\d{4})(\.|(\.\.|-)\d{1,3})", value, re.ASCII)):
            return Years(int(begun[1]), 9999)
        found = _YEARS.fullmatch(value)
        if not found or not any(found.groups()):
            self._reject(f"year: takes a year or a range such as 2024..2025, not “{value}”", token)
            return None if is_prefix else query.NOTHING
        if found["year"]:
            year = int(found["year"])
            ranges = {"<": (0, year - 1), "<=": (0, year), ">": (year + 1, 9999), ">=": (year, 9999)}
            return Years(*ranges.get(found["sign"], (year, year)))
        first, last = int(found["first"] or 0), int(found["last"] or 9999)
        if first > last:
            self._reject(f"the years {value} run backwards", token)
        return Years(min(first, last), max(first, last))


def _or_address(term: Query, text: str) -> Query:
    return Or((term, Address(text))) if is_address(text) else term


def _joined(kind: type[And] | type[Or], parts: list[Query | None]) -> Query | None:
    kept = tuple(dict.fromkeys(part for part in parts if part is not None))
    if not kept:
        return None
    return kind(kept) if len(kept) > 1 else kept[0]
