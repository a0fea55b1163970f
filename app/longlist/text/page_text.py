"""Goes between the text of a PDF's page and places on it: selecting, quoting and finding words."""

import re
import unicodedata
from collections.abc import Sequence

from longlist.model.pdf import Box, PageContent
from longlist.text.markup.broken_words import BrokenWords

Span = tuple[int, int]

_LINE_END_HYPHEN = re.compile(r"(?<=\w)-\n")
_WORD = re.compile(r"\w+(?:-\n\w+)*|\S")
_ALIKE = ("'’‘", '"“”', "-‐‑–—−")
_LONGEST_SOUGHT = 500


def quotation(text: str, start: int = 0, end: int | None = None) -> str:
    """That part of a page on one line. The whole page tells a broken word from one that has a hyphen."""
    words = BrokenWords(text)

    def mended(hyphen: re.Match[str]) -> str:
        joint = words.replacement(start + hyphen.start())
        return "- " if joint is None else joint

    return " ".join(_LINE_END_HYPHEN.sub(mended, text[start:end]).split())


def pattern_for(sought: str) -> re.Pattern[str]:
    """Finds the words in any case, with or without hyphens, and wherever the lines break."""
    parts = []
    for word in re.split(r"[\s-]+", unicodedata.normalize("NFKC", sought[:_LONGEST_SOUGHT]).strip()):
        letters = (next((f"[{some}]" for some in _ALIKE if one in some), re.escape(one)) for one in word)
        parts.append(r"(?:-\n)?".join(letters))
    return re.compile(r"[-‐‑–\s]*".join(filter(None, parts)) or re.escape(sought) or "(?!)", re.IGNORECASE)


def word_at(text: str, position: int) -> Span:
    start = max(position - 100, 0)
    spans = (found.span() for found in _WORD.finditer(text, start, position + 100))
    around = [span for span in spans if span[0] <= position <= span[1]]
    return around[-1] if around else (position, position)


def whole_words(text: str, start: int, end: int) -> Span:
    """Widened where it starts or ends inside a word, and without the spaces around it."""
    part = text[start:end]
    start, end = start + len(part) - len(part.lstrip()), start + len(part.rstrip())
    if start >= end:
        return start, start
    # Scripts without spaces have no words to widen to.
    before, after = text[word_at(text, start)[0] : start], text[end : word_at(text, end - 1)[1]]
    return start - (len(before) if before.isascii() else 0), end + (len(after) if after.isascii() else 0)


def position_at(content: PageContent, x: float, y: float) -> int:
    """The gap between two characters that is nearest to a point. Its own line counts before its column."""
    best, position = float("inf"), 0
    edges = iter(content.edges)
    for index, (left, bottom, right, top) in enumerate(zip(edges, edges, edges, edges, strict=True)):
        across = max(left - x, x - right, 0)
        if x > right and content.text[index + 1 : index + 2] in ("\n", ""):
            across = min(across, 12 + across / 30)  # the blank after a short line belongs to it
        distance = across + 8 * max(bottom - y, y - top, 0)
        if distance < best and right > left:
            best, position = distance, index + (2 * x > left + right)
    return position


def boxes_of(content: PageContent, start: int, end: int) -> list[Box]:
    """One for each line of that part of the text."""
    boxes: list[Box] = []
    for index in range(start, min(end, len(content.text))):
        box = content.box_of(index)
        if content.text[index].isspace() or box.right <= box.left or box.top <= box.bottom:
            continue
        if boxes and _continues(last := boxes[-1], box):
            boxes[-1] = Box(*map(min, last[:2], box[:2]), *map(max, last[2:], box[2:]))
        else:
            boxes.append(box)
    return boxes


def span_within(content: PageContent, boxes: Sequence[Box]) -> Span | None:
    """From the first to the last character whose middle lies in one of the boxes."""
    edges = iter(content.edges)
    inside = [
        index
        for index, (left, bottom, right, top) in enumerate(zip(edges, edges, edges, edges, strict=True))
        if right > left and any(is_inside(box, (left + right) / 2, (bottom + top) / 2) for box in boxes)
    ]
    return (inside[0], inside[-1] + 1) if inside else None


def is_inside(box: Box, x: float, y: float) -> bool:
    return box.left <= x <= box.right and box.bottom <= y <= box.top


def _continues(line: Box, box: Box) -> bool:
    height = min(line.top - line.bottom, box.top - box.bottom)
    shared = min(line.top, box.top) - max(line.bottom, box.bottom)
    return shared > height / 2 and line.left - 1 <= box.left <= line.right + 1.5 * height
