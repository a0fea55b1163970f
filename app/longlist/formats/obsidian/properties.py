"""Edits single properties of a note's front matter, and leaves every other byte as it is.

The YAML is parsed only to find where each value stands. Loading and dumping it would respell the user's
values, and fail on some of them.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from longlist.model.errors import InputError

Property = str | int | Decimal | bool | list[str]

_NOT_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
# The placeholders of Obsidian's templates, of Nunjucks and of Templater.
_TEMPLATE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|<%(?s:.*?)%>")
_QUOTED_VALUE = r'(?<=[:-] )"(?:[^"\\\n]|\\.)*"(?= *(?:#.*)?$)'
_TEMPLATE_OUTSIDE_QUOTES = re.compile(f"(?P<quoted>{_QUOTED_VALUE})|{_TEMPLATE.pattern}", re.MULTILINE)
_COLON = re.compile(r" *:")
_NULLS = ("", "~", "null", "Null", "NULL")
_BOOLEANS = ("true", "True", "TRUE", "false", "False", "FALSE")


class _Kind(Enum):
    EMPTY = auto()
    SCALAR = auto()
    LIST = auto()
    MAPPING = auto()
    OTHER = auto()  # an alias, or anything with a tag or an anchor


@dataclass(slots=True)
class _Node:
    """A YAML value, and where it stands in the text."""

    kind: _Kind
    start: int
    end: int
    text: str | None = None  # of a scalar
    is_flow: bool = False  # written in brackets or braces
    children: list["_Node"] = field(default_factory=list)  # a mapping's are names and values in turn


class _Entry(NamedTuple):
    key: _Node
    value: _Node


def to_yaml(properties: Mapping[str, Property]) -> str:
    return "".join(f"{name}:{_block_value(value, '')}\n" for name, value in properties.items())


class FrontMatter:
    """The YAML at the top of a note. Its methods raise InputError where the text cannot be understood."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._root = _parse(text)

    @property
    def names(self) -> list[str]:
        """The names that occur once. A template may repeat a name, but asking for such a name raises."""
        counts = Counter(key.text for key in self._root.children[::2])
        return [name for name, count in counts.items() if name and count == 1]

    def is_empty(self, name: str) -> bool:
        entry = self._entry(name)
        return entry is None or entry.value.kind is _Kind.EMPTY

    def value(self, name: str) -> str | list[str] | None:
        """The value as text, with booleans spelled as in Python. None unless plain or a list of such."""
        if not (entry := self._entry(name)):
            return None
        node = entry.value
        texts = [item.text for item in node.children if item.text is not None]
        return texts if node.kind is _Kind.LIST and len(texts) == len(node.children) else node.text

    def items(self, name: str) -> list[str] | None:
        """The plain items of a list, or a lone value. None if no item can be added without harm."""
        entry = self._entry(name)
        if entry is None or entry.value.kind is _Kind.EMPTY:
            return []
        node = entry.value
        if node.kind is _Kind.LIST:
            return [item.text for item in node.children if item.text is not None]
        source = self.text[node.start : node.end]
        return None if node.text is None or "\n" in source or _TEMPLATE.search(source) else [node.text]

    def put(self, name: str, value: Property) -> None:
        yaml = f" {_json(value)}" if self._root.is_flow else _block_value(value, self._indent)
        if entry := self._entry(name):
            self._replace_value(entry, yaml)
        elif self._root.is_flow:
            self._append_in_brackets(self._root, f"{_json(name)}:{yaml}")
        else:
            self._replace(len(self.text), len(self.text), f"{self._indent}{name}:{yaml}\n")

    def remove(self, name: str) -> None:
        if entry := self._entry(name):
            self._cut(self._root, entry.key.start, entry.value.end)

    def add_item(self, name: str, item: str) -> None:
        entry = self._entry(name)
        if entry is None or entry.value.kind is _Kind.EMPTY:
            self.put(name, [item])
            return
        node = entry.value
        if node.kind is not _Kind.LIST:
            both = (self.text[node.start : node.end], _json(item))
            yaml = f" [{', '.join(both)}]" if self._root.is_flow else _block_list(both, self._indent)
            self._replace_value(entry, yaml)
        elif node.is_flow:
            self._append_in_brackets(node, _json(item))
        else:
            end = self.text.index("\n", node.end)
            self._replace(end, end, f"\n{self._indent_of(node)}- {_json(item)}")

    def remove_item(self, name: str, item: str) -> None:
        """Removes an item from a list, or the whole property if that was its last."""
        entry = self._entry(name)
        if entry is None or len(entry.value.children) < 2:
            self.remove(name)
            return
        node = entry.value
        found = next(child for child in node.children if child.text == item)
        self._cut(node, found.start if node.is_flow else self.text.rindex("-", 0, found.start), found.end)

    def _entry(self, name: str) -> _Entry | None:
        nodes = self._root.children
        entries = [
            _Entry(key, value) for key, value in zip(nodes[::2], nodes[1::2], strict=True) if key.text == name
        ]
        if len(entries) > 1:
            raise InputError(f"its properties have “{name}” twice")
        return entries[0] if entries else None

    @property
    def _indent(self) -> str:
        return self._indent_of(self._root)

    def _indent_of(self, node: _Node) -> str:
        return " " * (node.start - self.text.rfind("\n", 0, node.start) - 1)

    def _replace_value(self, entry: _Entry, text: str) -> None:
        key, value = entry
        if not (colon := _COLON.match(self.text, key.end)):
            raise InputError(f"its properties have no colon after “{key.text}”")
        self._replace(colon.end(), value.end, text)

    def _append_in_brackets(self, node: _Node, text: str) -> None:
        place = node.children[-1].end if node.children else node.start + 1
        self._replace(place, place, f", {text}" if node.children else text)

    def _cut(self, parent: _Node, start: int, end: int) -> None:
        """Takes out an item or a property with its comma, or with its line if nothing else is there."""
        before, after = self.text[:start], self.text[end:]
        if not parent.is_flow:
            if not after.partition("\n")[0].strip() and not self._comments(start, end):
                start, end = before.rfind("\n") + 1, end + after.index("\n") + 1
        elif comma := re.match(r"\s*, *", after):
            end += comma.end()
        elif comma := re.search(r", *\Z", before):
            start = comma.start()
        self._replace(start, end, "")

    def _replace(self, start: int, end: int, text: str) -> None:
        """Replaces a stretch of the text. Comments in it are the user's, so they move to its end."""
        comments = "".join(f" {comment}\n" for comment in self._comments(start, end))
        rest = self.text[end:].removeprefix("\n") if comments else self.text[end:]
        self.text = self.text[:start] + text + comments + rest
        # Parsing again finds the new places, and stops an edit that would break the YAML.
        self._root = _parse(self.text)

    def _comments(self, start: int, end: int) -> list[str]:
        """The comments in a stretch of the text. A value may hold "#", so only the gaps are searched."""
        gaps = []
        for leaf in _leaves(self._root):
            if start <= leaf.start and leaf.end <= end:
                gaps.append(self.text[start : leaf.start])
                start = leaf.end
        return re.findall("#.*", "\n".join([*gaps, self.text[start:end]]))


def _leaves(node: _Node) -> Iterator[_Node]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        waiting += reversed(node.children)
        if not node.children:
            yield node


def _parse(text: str) -> _Node:
    """The mapping of properties, built from the parser's events because only those have positions."""
    from ruamel.yaml import YAML, events
    from ruamel.yaml.error import YAMLError

    if "\r" in text:
        raise InputError("its properties have a carriage return inside a line")
    # The parser takes these for line ends, which they are not to Obsidian.
    masked = re.sub("[\x85\u2028\u2029]", "x", _without_templates(text))
    try:
        found = list(YAML(typ="safe", pure=True).parse(masked))
    # For an impossible escape or YAML version, the parser raises one of the last three.
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise InputError("its properties are not valid YAML") from error
    documents = _Node(_Kind.LIST, 0, 0)
    parents = [documents]
    for event in found:
        start, end, parent = event.start_mark.index, event.end_mark.index, parents[-1]
        if isinstance(event, events.CollectionEndEvent):
            # A block ends, for the parser, only where the next thing begins.
            parents.pop().end = end if parent.is_flow else parent.children[-1].end
        elif isinstance(event, events.NodeEvent):
            node = _Node(_Kind.OTHER, start, start + len(text[start:end].rstrip()))
            is_ordinary = event.anchor is None and getattr(event, "tag", None) is None
            if isinstance(event, events.CollectionStartEvent):
                node.is_flow = bool(event.flow_style)
                if is_ordinary:
                    node.kind = _Kind.LIST if isinstance(event, events.SequenceStartEvent) else _Kind.MAPPING
                parents.append(node)
            elif isinstance(event, events.ScalarEvent) and is_ordinary:
                node.text = event.value if event.style else _plain_value(text[start:end])
                node.kind = _Kind.EMPTY if node.text is None else _Kind.SCALAR
            is_missing = isinstance(event, events.ScalarEvent) and start == end
            follows_a_name = parent.kind is not _Kind.LIST and len(parent.children) % 2 == 1
            if is_missing and follows_a_name:
                # The parser places a missing value at whatever follows it.
                colon = _COLON.match(text, parent.children[-1].end)
                node.start = node.end = colon.end() if colon else parent.children[-1].end
            parent.children.append(node)
    roots = documents.children or [_Node(_Kind.MAPPING, 0, 0)]
    if [root.kind for root in roots] != [_Kind.MAPPING]:
        raise InputError("its properties are not a list of names and values")
    return roots[0]


def _without_templates(text: str) -> str:
    """Masks placeholders, which are not YAML, as words of the same length, or as comments if alone."""

    def mask(match: re.Match[str]) -> str:
        if match["quoted"]:
            return match[0]
        beside = text[: match.start()].rpartition("\n")[2] + text[match.end() :].partition("\n")[0]
        return ("x" if beside.strip() else "#") * len(match[0])

    return _TEMPLATE_OUTSIDE_QUOTES.sub(mask, text)


def _plain_value(source: str) -> str | None:
    if source in _NULLS:
        return None
    return source.capitalize() if source in _BOOLEANS else " ".join(map(str.strip, source.split("\n")))


def _json(value: Property) -> str:
    if isinstance(value, Decimal):
        return str(value)
    # JSON is YAML too, and a quoted string is never mistaken for a date or a boolean.
    text = json.dumps(value, ensure_ascii=False)
    return _NOT_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _block_value(value: Property, indent: str) -> str:
    return _block_list(tuple(map(_json, value)), indent) if isinstance(value, list) else f" {_json(value)}"


def _block_list(items: tuple[str, ...], indent: str) -> str:
    return "".join(f"\n{indent}  - {item}" for item in items)
