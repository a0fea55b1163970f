"""Collects pieces of text and the stretches that are styled or linked, and makes a document of them."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import groupby

from longlist.text.commands import FONT_STYLES
from longlist.text.tree import Document, Formula, Maths, Paragraph, Span, Style, Symbol, Words

_SPACES = re.compile(r"\s+")


class Assembly:
    """Styles are noted as stretches and applied in one sweep, so no depth of nesting costs more than its length."""

    def __init__(self) -> None:
        self.pieces: list[str | Formula | None] = []  # None ends a paragraph
        self._changes: defaultdict[int, list[tuple[Style, int]]] = defaultdict(list)
        self._urls: dict[int, str] = {}
        self._linked_to = 0

    def style(self, start: int, style: Style) -> None:
        """Styles everything from that piece to the latest."""
        if style and start < len(self.pieces):
            self._changes[start].append((style, 1))
            self._changes[len(self.pieces)].append((style, -1))

    def link(self, start: int, url: str) -> None:
        """Links everything from that piece to the latest, unless a part of it is a link already."""
        if url and start >= self._linked_to:
            self._urls.update(dict.fromkeys(range(start, len(self.pieces)), url))
            self._linked_to = len(self.pieces)

    def formula(self, maths: Maths, displayed: bool = False) -> None:
        prose = [node for node in maths if isinstance(node, Symbol) and node.font.startswith("text")]
        if len(prose) < len(maths):
            self.pieces.append(Formula(maths, displayed))
            return
        # Authors write $\texttt{Name}$ because some sites typeset nothing outside dollar signs.
        for font, letters in groupby(prose, key=lambda symbol: symbol.font):
            self.pieces.append("".join(symbol.char for symbol in letters))
            self.style(len(self.pieces) - 1, FONT_STYLES.get(font, Style.NONE))

    def document(self) -> Document:
        paragraphs: list[list[Span]] = [[]]
        depths: Counter[Style] = Counter()
        style, run = Style.NONE, list[str]()
        look = (style, "")
        for index, piece in enumerate([*self.pieces, None]):
            if index in self._changes:
                for changed, step in self._changes[index]:
                    depths[changed] += step
                style = Style(sum(each for each, depth in depths.items() if depth))
            if piece == "":
                continue
            new_look = (style, self._urls.get(index, ""))
            if run and (new_look != look or not isinstance(piece, str)):
                paragraphs[-1].append(Words("".join(run), *look))
                run = []
            look = new_look
            if piece is None:
                paragraphs.append([])
            elif isinstance(piece, str):
                run.append(piece)
            else:
                paragraphs[-1].append(Formula(piece.maths, piece.displayed, *look))
        return tuple(filter(None, map(_tidied, paragraphs)))


def single_spaced(text: str) -> str:
    # Every kind of space but the plain one is unprintable, and this test is far quicker than splitting.
    return text if text.isprintable() and "  " not in text else _SPACES.sub(" ", text)


def _tidied(spans: list[Span]) -> Paragraph:
    """Single spaces, none at either end, and none at the edge of a style or a link."""
    tidy: list[Span] = []
    space = False
    for span in spans:
        trailing = False
        if isinstance(span, Words):
            text = single_spaced(span.text)
            space, trailing = space or text[0] == " ", text[-1] == " "
            text = text.strip(" ")
            if not text:
                continue
            span = Words(text if text.isascii() else unicodedata.normalize("NFC", text), *span[1:])  # noqa: PLW2901
        if space and tidy:
            last = tidy[-1]
            shared = span.style if last.style == span.style else last.style & span.style
            tidy.append(Words(" ", shared, span.url if last.url == span.url else ""))
        tidy.append(span)
        space = trailing
    merged: list[Span] = []
    for look, group in groupby(tidy, key=lambda span: isinstance(span, Words) and (span.style, span.url)):
        if look:
            merged.append(Words("".join(span.text for span in group if isinstance(span, Words)), *look))
        else:
            merged += group
    return tuple(merged)
