"""Fits the columns of a LaTeX table to the page, and lets long words and long cells be broken.

Widths are estimated in average letters, for a page as narrow as the article class's.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_PAGE = 345.0  # points
_GAP = 6.0  # between two columns, in points
_SIZES = {r"\small": 4.9, r"\footnotesize": 4.5, r"\scriptsize": 4.2}  # with the points that a letter takes
_PAPER = 22.0  # the least width of the first column
_LONGEST_WORD = 13.0  # a longer one is broken rather than given room
_NARROWEST = 3.0
_LINES = 25  # in one row; a page cannot break within a row
# A formula, a command, or one character.
_TOKEN = re.compile(r"\$(?:\\.|[^$\\])*\$|\\[a-zA-Z]+ ?|\\.|.", re.DOTALL)
_SIGNS = re.compile(r"\\[a-zA-Z]+|[^\s{}$^_\\]")


class Part(NamedTuple):
    """Some of the columns, which fit beside the first."""

    size: str  # the command for its type
    columns: list[int]  # starting with 0
    widths: list[float]  # in letters

    @property
    def is_roomy(self) -> bool:
        return self.size != r"\scriptsize" and self.widths[0] >= 1.4 * _PAPER

    @property
    def shares(self) -> list[float]:
        """Of the page's width, each with its gap."""
        return [(width * _SIZES[self.size] + _GAP) / _PAGE for width in self.widths]


def parts_for(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Part]:
    """One part, in the largest type that fits, or else as many as are needed."""
    least, wanted = [_PAPER], [3 * _PAPER]
    for at, header in enumerate(headers[1:], 1):
        cells = {row[at] for row in rows}
        in_header = max(map(_width, _words(header)), default=0) * 1.15  # it is bold
        in_cells = max((_width(word) for cell in cells for word in _words(cell)), default=0)
        whole = max(map(_width, cells), default=0)
        least.append(max(min(max(in_header, in_cells, whole / 6), _LONGEST_WORD), _NARROWEST))
        wanted.append(max(least[-1], min(max(whole, _width(header) / 2), 2 * _PAPER)))

    def room(size: str, columns: list[int]) -> float:
        return (_PAGE - _GAP * len(columns)) / _SIZES[size] - sum(least[at] for at in columns)

    def part(size: str, columns: list[int]) -> Part:
        spare = room(size, columns) / sum(wanted[at] - least[at] for at in columns)
        widths = [least[at] + (wanted[at] - least[at]) * min(spare, 1) for at in columns]
        widths[0] += room(size, columns) - sum(widths) + sum(least[at] for at in columns)
        return Part(size, columns, widths)

    everything = list(range(len(headers)))
    if size := next((size for size in _SIZES if room(size, everything) >= 0), ""):
        return [part(size, everything)]
    size, groups = r"\footnotesize", [[0]]
    for at in everything[1:]:
        if room(size, [*groups[-1], at]) < 0:
            groups.append([0])
        groups[-1].append(at)
    return [part(size, group) for group in groups]


def pieces(latex: str, width: float) -> list[str]:
    """The text for a column of this width, in as many pieces as it needs rows."""
    found, filled = [""], 0.0
    for word in _words(latex):
        for number, bit in enumerate(_bits(word, width)):
            if filled > _LINES * width * 0.7:
                found, filled = [*found, ""], 0.0
            found[-1] += (r"\allowbreak{}" if number else " ") + bit
            filled += _width(bit) + (0 if number else 1)
    return [piece.strip() for piece in found]


def _tokens(latex: str) -> Iterator[tuple[str, int]]:
    """Each with the number of braces that are open after it."""
    depth = 0
    for token in _TOKEN.findall(latex):
        depth += (token == "{") - (token == "}")
        yield token, depth


def _words(latex: str) -> list[str]:
    """A group in braces counts as one word, so that any run of words is whole LaTeX."""
    words = [""]
    for token, depth in _tokens(latex):
        if token == " " and not depth:
            words.append("")
        else:
            words[-1] += token
    return list(filter(None, words))


def _bits(word: str, width: float) -> list[str]:
    """The word, cut every few letters if it is too wide. Within braces it is only allowed to break."""
    if max(map(_width, word.split(" "))) <= width + 0.01:
        return [word]
    bits, run = [""], 0
    for token, depth in _tokens(word):
        is_plain = len(token) == 1 and token not in "{} ~"
        if is_plain and run >= 3:
            if depth:
                bits[-1] += r"\allowbreak{}"
            else:
                bits.append("")
            run = 0
        bits[-1] += token
        if token[0] == "\\":
            run = min(run, 2)  # the next letter may be what an accent stands on
        elif token == " ":
            run = 0
        else:
            run += is_plain
    return bits


def _width(latex: str) -> float:
    total = 0.0
    for token in _TOKEN.findall(latex):
        if len(token) > 1:
            total += 1.4 * len(_SIGNS.findall(token)) if token[0] == "$" else 1
        elif token.isupper() or token in "mw@":
            total += 2 if token in "MW" else 1.5
        elif token not in "{}":
            total += 0.65 if token in "fijlrt.,:;'-()" else 1
    return total
