"""Text without its markup, and where its links and emphasis were."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple


class Style(StrEnum):
    """Each but a link and code is equal to its command in Longlist's markup."""

    LINK = "link"
    CODE = "code"
    BOLD = "textbf"
    ITALIC = "emph"
    RAISED = "textsuperscript"
    LOWERED = "textsubscript"


class Mark(NamedTuple):
    start: int
    end: int
    style: Style
    url: str = ""
    picture: str = ""  # the description of a picture in a link, which has no text of its own


@dataclass(frozen=True, slots=True)
class MarkedText:
    plain: str = ""  # with its line breaks
    marks: tuple[Mark, ...] = ()  # in the order of their starts

    @property
    def links(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.style is Style.LINK]

    @property
    def shown(self) -> str:
        return " ".join(self.plain.split())

    def lines(self) -> list["MarkedText"]:
        """A mark that runs over several lines stays with the first."""
        lines = self.plain.split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines[:-1]), initial=0))
        marks: list[list[Mark]] = [[] for _ in lines]
        for mark in self.marks:
            index = bisect(starts, mark.start) - 1
            at = starts[index]
            end = min(mark.end - at, len(lines[index]))
            marks[index].append(mark._replace(start=mark.start - at, end=end))
        return [MarkedText(line, tuple(own)) for line, own in zip(lines, marks, strict=True)]

    def markup(self, start: int, end: int) -> str:
        """A title as Longlist's markup. Italics and scripts are kept if they cover only a part of it."""
        pieces, at = [], start
        for mark in self.marks:
            is_inside = at <= mark.start < mark.end <= end and (mark.start, mark.end) != (start, end)
            if is_inside and mark.style not in (Style.LINK, Style.CODE, Style.BOLD):
                inner = self.plain[mark.start : mark.end]
                pieces += [self.plain[at : mark.start], f"\\{mark.style}{{{inner}}}"]
                at = mark.end
        return " ".join("".join([*pieces, self.plain[at:end]]).split())


def joined(texts: Iterable[MarkedText]) -> MarkedText:
    """The texts as the lines of one."""
    lines: list[str] = []
    marks: list[Mark] = []
    at = 0
    for text in texts:
        lines.append(text.plain)
        marks += (mark._replace(start=mark.start + at, end=mark.end + at) for mark in text.marks)
        at += len(text.plain) + 1
    return MarkedText("\n".join(lines), tuple(marks))
