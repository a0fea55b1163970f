"""Finds the records in JSON or JSON Lines one at a time, each with its line.

The standard decoder is run over a moving window. Unlike an event parser such as ijson, that knows the line
of a record and can carry on after a broken one.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import Any, NamedTuple

from longlist.formats.fields.cleaning import Json
from longlist.formats.input import limits
from longlist.formats.input.input_file import InputFile, LineError
from longlist.model.errors import InputError
from longlist.model.record import Problem

_SPACE = re.compile(r"(?:[\s,]++|(?:#|//)[^\n]*+)*+")
_SURROGATE_OR_NUL = re.compile(r"\\u(?:[dD][89a-fA-F]|0000)")
# The keys of lists: of those that may hold papers, that never do, and that always do.
USUAL_LIST_KEYS = ("papers", "results", "notes", "items", "data")
_PART_KEYS = {"authors", "author", "references", "reference", "citations", "authorships", "attachments"}
_PART_KEYS |= {"figures", "tables"}
_PAPER_KEYS = {"papers", "publications", "articles", "submissions", "entries"}
_LONGEST_PAPER = 1_000_000  # characters; an object that runs on with titled things in it is an envelope


class Completeness(IntEnum):
    """How much of a paper a value holds, which tells a paper from its titled parts and from a titled list."""

    TITLED = 0
    DATED = 1  # a year or a venue
    CITED = 2  # authors or an id
    WHOLE = 3  # an abstract, or a service's own shape


@dataclass(frozen=True, slots=True)
class JsonItem:
    line: int
    value: Any
    envelope: Json  # the other members of the object that holds the list


class _Candidate(NamedTuple):
    """What looks like a paper inside an object, though it may turn out to be a part of one."""

    list_key: str | None  # None if it is in no list
    item: JsonItem | Problem


class _BrokenError(Exception):
    pass


class JsonStream:
    """Yields the values that may be papers. `is_paper` and `completeness` tell them from their envelope."""

    def __init__(
        self,
        source: InputFile,
        is_paper: Callable[[object], bool],
        completeness: Callable[[object], Completeness],
    ) -> None:
        self._source, self._is_paper, self._completeness = source, is_paper, completeness
        self._filled = 0
        self._chunks = source.chunks()
        self._decode = json.JSONDecoder(strict=False).raw_decode
        self._text, self._at, self._line = "", 0, 1

    def __iter__(self) -> Iterator[JsonItem | Problem]:
        is_first = True
        while opening := self._peek():
            if opening == "[":
                self._at += 1
                yield from self._rest_of_records({})
            elif opening == "{" and is_first and not self._is_json_lines():
                yield from self._object()
            else:
                yield self._item({}, in_array=False)
            is_first = False

    def _is_json_lines(self) -> bool:
        return re.match(r"\s*\{[^\n]*[^\[,\s][ \t]*\n\s*\{", self._source.head) is not None

    def _fill(self) -> bool:
        """Adds the next chunk of the file to the window. False at the end of the file."""
        chunk = next(self._chunks, "")
        self._filled += len(chunk)
        kept = max(self._at - 200, 0)  # enough to see how the next record is indented
        self._text, self._at = self._text[kept:] + chunk, self._at - kept
        return bool(chunk)

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _peek(self) -> str:
        """The next character that is not a space or a comma; empty at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            self._move(space.end() if space else self._at)
            if self._at < len(self._text) or not self._fill():
                return self._text[self._at : self._at + 1]

    def _value(self) -> tuple[Any, int]:
        """The value that starts here, and where it ends."""
        while True:
            try:
                value, end = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 12
                if is_cut and len(self._text) - self._at > limits.RECORD_CHARACTERS:
                    raise _BrokenError(limits.too_long("This record")) from None
                line = self._line + self._text.count("\n", self._at, error.pos)
                rest = self._text[error.pos : error.pos + 12]
                if is_cut and self._fill():
                    continue
                if is_cut and (error.msg.startswith("Unterminated") or not rest.strip("\n -.eEtrufalsn")):
                    raise _BrokenError("The file ends in the middle of this record.") from None
                cause = error.msg.removesuffix(" at").removesuffix(" starting")
                raise _BrokenError(
                    f"This record is not valid JSON: {cause[0].lower()}{cause[1:]} at line {line}."
                ) from None
            except RecursionError:
                raise _BrokenError(limits.TOO_DEEP) from None
            except ValueError:
                raise _BrokenError("This record holds a number too long to read.") from None
            # A number at the end of the window may go on in the next chunk.
            if end < len(self._text) or not isinstance(value, int | float):
                break
            if not self._fill():
                end = len(self._text)
                break
        brackets = self._text.count("{", self._at, end) + self._text.count("[", self._at, end)
        if brackets > limits.NESTING and _depth(value) > limits.NESTING:
            raise _BrokenError(limits.TOO_DEEP)
        return (storable(value) if _SURROGATE_OR_NUL.search(self._text, self._at, end) else value), end

    def _item(self, envelope: Json, *, in_array: bool) -> JsonItem | Problem:
        line = self._line
        try:
            value, end = self._value()
        except _BrokenError as error:
            is_resumed = self._skip_record(in_array=in_array)
            if not is_resumed and in_array:
                raise LineError(line, str(error)) from None
            return self._source.problem(line, str(error))
        self._move(end)
        return JsonItem(line, value, envelope)

    def _skip_record(self, *, in_array: bool) -> bool:
        """Moves to the next record, if any: one indented as this one is, or opening with the same key."""
        indent = re.search(r"\n([ \t]*)\Z", self._text[max(self._at - 200, 0) : self._at])
        key = re.match(r'\{\s*("[^"]{1,60}")', self._text[self._at : self._at + 200])
        first_key = re.escape(key[1]) if key else '"'
        if not in_array:
            pattern = r"\n(?=\{)"
        elif indent and indent[1]:
            pattern = rf"\n{indent[1]}(?=\{{)"
        else:
            pattern = rf"\}}\s{{0,50}},\s{{0,50}}(?=\{{\s{{0,50}}{first_key})"
        while not (found := re.compile(pattern).search(self._text, self._at)):
            self._move(max(self._at, len(self._text) - 300))
            if not self._fill():
                self._move(len(self._text))
                return False
        self._move(found.end())
        return True

    def _rest_of_records(self, envelope: Json) -> Iterator[JsonItem | Problem]:
        """Streams the list whose opening bracket has just been read."""
        while (opening := self._peek()) != "]":
            if not opening:
                raise LineError(
                    self._line, "The file ends before its list of records does; it may be cut short."
                )
            yield self._item(envelope, in_array=True)
        self._at += 1

    def _object(self) -> Iterator[JsonItem | Problem]:
        """One paper, or an envelope whose list of papers is streamed."""
        start = self._line
        members: Json = {}
        found = self._members(members)
        held: list[_Candidate] = []
        try:
            for candidate in found:
                held.append(candidate)
                if self._filled > _LONGEST_PAPER:
                    break
            else:
                if not held or self._is_one_paper(members, held):
                    yield JsonItem(start, members, {})
                    return
        except InputError:
            yield from (item for _, item in held)
            raise
        yield from (item for _, item in chain(held, found))

    def _is_one_paper(self, members: Json, held: list[_Candidate]) -> bool:
        """Whether the object is the paper, and what it holds only its journal, its sections or the like."""
        lists = {key for key, _ in held if key is not None}
        if not self._is_paper(members) or lists & _PAPER_KEYS:
            return False
        own = self._completeness(members)
        values = (item.value for _, item in held if isinstance(item, JsonItem))
        inner = max(map(self._completeness, values), default=Completeness.TITLED)
        if "abstract" in members or (own == Completeness.WHOLE and inner < own):
            return True
        if lists:
            return own == Completeness.CITED and inner == Completeness.TITLED
        return inner <= max(own, Completeness.DATED)

    def _members(self, members: Json) -> Iterator[_Candidate]:
        """Yields what looks like a paper in this object, and puts the rest in `members`."""
        size = 0
        self._at += 1
        try:
            while self._peek() != "}":
                key = self._key()
                name = key.lower()
                may_hold_papers = name in _PAPER_KEYS or (
                    name not in _PART_KEYS and "abstract" not in members
                )
                if self._peek() == "[" and may_hold_papers:
                    self._at += 1
                    if self._peek() == "{" and self._holds_paper(key):
                        yield from (_Candidate(name, item) for item in self._rest_of_records(members))
                    else:
                        members[key] = self._rest_of_list()
                    continue
                line = self._line
                value, end = self._value()
                size += end - self._at
                self._move(end)
                if (
                    key not in ("", "content", "data")
                    and self._is_paper(value)
                    and not self._is_paper(members)
                ):
                    yield _Candidate(None, JsonItem(line, value, members))  # papers by id, or one in a reply
                elif size > 16 * limits.RECORD_CHARACTERS:
                    raise _BrokenError(limits.too_long("This record"))
                else:
                    members[key] = value
        except _BrokenError as error:
            raise LineError(self._line, str(error)) from None
        self._at += 1

    def _key(self) -> str:
        """Reads a member's name and its colon."""
        key, end = self._value()
        self._move(end)
        if not isinstance(key, str) or self._peek() != ":":
            raise _BrokenError("This is not valid JSON: a name and a colon were expected.")
        self._at += 1
        return key

    def _holds_paper(self, key: str) -> bool:
        try:
            return self._is_paper(self._value()[0]) or key == "papers"
        except _BrokenError:
            return key in USUAL_LIST_KEYS

    def _rest_of_list(self) -> list[Any]:
        """Reads the whole of the list whose opening bracket has just been read."""
        values, size = [], 0
        while self._peek() != "]":
            value, end = self._value()
            size += end - self._at
            if size > limits.RECORD_CHARACTERS:
                raise _BrokenError(limits.too_long("This record"))
            self._move(end)
            values.append(value)
        self._at += 1
        return values


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [one for one in level if isinstance(one, dict | list)]:
        level = [child for one in level for child in (one.values() if isinstance(one, dict) else one)]
        depth += 1
    return depth


def storable(value: Any) -> Any:
    """The value without the lone surrogates and NULs that JSON can spell and a library cannot hold."""
    if isinstance(value, str):
        return re.sub("[\ud800-\udfff]", "\ufffd", value).replace("\0", "")
    if isinstance(value, list):
        return [storable(item) for item in value]
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    return value
