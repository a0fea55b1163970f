"""The place reached in a text of markup, what is open there, and what has been made of it so far."""

import re
from dataclasses import dataclass, field

from longlist.text import addresses, delimiters, formulas
from longlist.text.assembly import Assembly
from longlist.text.mending import Mender
from longlist.text.tree import Style


@dataclass(slots=True)
class Group:
    start: int
    styles: list[tuple[int, Style]] = field(default_factory=list)
    is_bare: bool = False  # opened by a brace that no command asked for
    url: str = ""
    suffix: str = ""


class Scanner:
    """Methods that make something return True, so that a reader of marks can return their result."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.out = Assembly()
        self.pieces = self.out.pieces
        self.groups = [Group(0)]
        self.emphases: dict[str, int] = {}
        self.brackets: list[int] = []
        self.tags: list[tuple[int, Style]] = []
        self.reads_tags = "<" in text and delimiters.has_formatting_tags(text)
        self.mender = Mender(text)
        self.closing_quote = self.idle_dollar = -1

    def prose_until(self, end: int) -> None:
        if self.at <= self.closing_quote < end:
            self.pieces.append(self.text[self.at : self.closing_quote] + "’")
            self.at = self.closing_quote + 1
        self.pieces.append(self.text[self.at : end])

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def around(self, start: int) -> tuple[str, str]:
        """The characters on either side of the mark just read; the text's ends count as spaces."""
        return self.text[start - 1] if start else " ", self.text[self.at : self.at + 1] or " "

    def write(self, text: str | None, style: Style = Style.NONE) -> bool:
        self.pieces.append(text)
        self.out.style(len(self.pieces) - 1, style)
        return True

    def address(self, written: str) -> bool:
        address = addresses.unescaped(written)
        self.pieces.append(address)
        if not self.groups[-1].url and not self.text.startswith("](", self.at):
            self.out.link(len(self.pieces) - 1, addresses.target(address))
        return True

    def open(self, style: Style = Style.NONE, url: str = "", suffix: str = "") -> bool:
        here = len(self.pieces)
        self.groups.append(Group(here, [(here, style)], url=url, suffix=suffix))
        return True

    def finish(self, group: Group) -> None:
        for start, style in group.styles:
            self.out.style(start, style)
        self.out.link(group.start, group.url)
        self.pieces.append(group.suffix)

    def formula_until(self, closer: str, displayed: bool, skip: int = 0) -> bool:
        start = self.at + skip
        end = self.text.find(closer, start, start + delimiters.LONGEST_FORMULA)
        if end <= start or self.text[start] == "$":
            return False
        self.formula(self.text[start:end].rstrip("\\"), displayed)
        self.at = end + len(closer)
        return True

    def formula(self, source: str, displayed: bool = False) -> None:
        padding = " " if displayed else ""
        self.pieces.append(padding)
        self.out.formula(formulas.parse_formula(source), displayed)
        self.pieces.append(padding)

    def skip_space(self) -> bool:
        self.at += self.text.startswith((" ", "\n"), self.at)
        return True
