"""An Obsidian note, written as a new file or merged into one while keeping whatever the user wrote there."""

import re
from dataclasses import dataclass, replace

from longlist.formats.obsidian.footer import (
    FOOTER,
    KNOWN_COPY,
    WRITTEN_TO,
    Footer,
    digest,
    line_digest,
    property_digest,
)
from longlist.formats.obsidian.merging import merge_lines, split_lines, with_kept_parts
from longlist.formats.obsidian.parts import Part, part_of
from longlist.formats.obsidian.properties import FrontMatter, Property, to_yaml

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_SHARED_LISTS = ("tags", "aliases")  # the user adds to these, so they are merged item by item
_NOTHING_WRITTEN = Footer("", "", (), ())


@dataclass(frozen=True, slots=True)
class Note:
    """A note as Longlist would write it."""

    identity: str
    name: str  # of its file, without ".md"
    properties: dict[str, Property]
    body: str
    extra_digests: tuple[str, ...] = ()  # for the footer, of facts that the note does not show
    file_name: str = ""  # put in the footer where it differs from `name`, to tell the note from a later copy
    copies: tuple[Footer, ...] = ()  # put in the footer, so that they are known as copies after any rename
    kept: frozenset[Part] = frozenset()  # left out of this note, but to stay as they are in the file

    @property
    def footer(self) -> Footer:
        properties = []
        for name, value in self.properties.items():
            if name in _SHARED_LISTS and isinstance(value, list):
                properties += [property_digest(name, item) for item in value]
            else:
                properties.append(property_digest(name, value))
        properties += self.extra_digests
        properties += sorted({property_digest(KNOWN_COPY, copy) for copy in self.copies})
        if self.file_name not in ("", self.name):
            properties.append(property_digest(WRITTEN_TO, self.file_name))
        lines = [line_digest(line) for line in split_lines(self.body) if line.strip()]
        return Footer(self.identity, digest(self.name), tuple(properties), tuple(lines))

    @property
    def text(self) -> str:
        """The note without its footer."""
        return f"---\n{to_yaml(self.properties)}---\n{self.body}\n"

    def as_new_file(self) -> str:
        return f"{self.text}\n{self.footer}\n"

    def merged_into(self, old: str) -> str:
        """The old file's text, brought up to date. Raises InputError if its properties cannot be read."""
        before, after = Footer.found_in(old), self.footer
        if before == after:
            return old
        front, old_lines = _split_note(old)
        new_lines = split_lines(self.body)
        if before and self.kept:
            if self.kept & {Part.TAGS, Part.PLAN}:
                digests = _kept_digests(front, before, after, self.kept)
                after = replace(self, extra_digests=self.extra_digests + digests).footer
            new_lines, digests = with_kept_parts(old_lines, before.lines, new_lines, self.kept)
            after = replace(after, lines=digests)
            if before == after:
                return old
        _merge_properties(front, before or _NOTHING_WRITTEN, self.properties, self.kept)
        if before:
            base = before.lines
        else:
            # Without a footer, the lines that Longlist would write anyway are taken to be its own.
            present = set(map(line_digest, old_lines))
            base = tuple(line for line in after.lines if line in present)
        body = "\n".join(merge_lines(old_lines, base, new_lines)).strip("\n")
        return _in_the_style_of(old, f"---\n{front.text}---\n{body}\n\n{after}\n")


def _split_note(text: str) -> tuple[FrontMatter, list[str]]:
    """A file's properties, and the lines of its body without the footer."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    text = FOOTER.sub("", text).rstrip("\n")
    if front := _FRONT_MATTER.match(text):
        return FrontMatter(front[1]), split_lines(text[front.end() :])
    return FrontMatter(""), split_lines(text)


def _in_the_style_of(old: str, text: str) -> str:
    """The text with the old one's line ends and byte-order mark."""
    if old.count("\r\n") == old.count("\n") > 0:
        text = text.replace("\n", "\r\n")
    return f"\ufeff{text}" if old.startswith("\ufeff") else text


def _kept_digests(
    front: FrontMatter, before: Footer, after: Footer, kept: frozenset[Part]
) -> tuple[str, ...]:
    """The old footer's digests of the properties that belong to the kept parts.

    A digest does not say what it is of, so these are the ones that no other property accounts for.
    """
    others = set(after.properties)
    for name in front.names:
        if part_of(name) not in kept:
            others.add(property_digest(name, front.value(name)))
            others.update(property_digest(name, item) for item in front.items(name) or [])
    return tuple(each for each in before.properties if each not in others)


def _merge_properties(
    front: FrontMatter, before: Footer, new: dict[str, Property], kept: frozenset[Part]
) -> None:
    """Fills empty properties, and changes or removes only those that still have the value Longlist wrote."""
    for name in dict.fromkeys([*new, *front.names]):
        if part_of(name) in kept:
            continue
        wanted, present = new.get(name), front.value(name)
        if name in _SHARED_LISTS:
            _merge_items(front, name, before, wanted if isinstance(wanted, list) else [])
        elif wanted is None:
            if before.has(name, present):
                front.remove(name)
        elif front.is_empty(name) or (before.has(name, present) and str(present) != str(wanted)):
            front.put(name, wanted)


def _merge_items(front: FrontMatter, name: str, before: Footer, wanted: list[str]) -> None:
    """Adds new items unless the user has removed them, and removes only items that Longlist wrote."""
    present = front.items(name)
    if present is None:
        return
    for item in wanted:
        if item not in present and not before.has(name, item):
            front.add_item(name, item)
    for item in present:
        if item not in wanted and before.has(name, item):
            front.remove_item(name, item)
