"""Collects pieces of text and the stretches that are styled or linked, and makes a document of them."""

from collections import defaultdict
from itertools import groupby
from unicodedata import normalize

from longlist.text.commands import FONT_STYLES
from longlist.text.tree import Document, Formula, Maths, Paragraph, Span, Style, Symbol, Words


class Assembly:
    """Styles are noted as stretches and applied in one sweep, so deep nesting costs nothing."""

    def __init__(self) -> None:
        self.pieces: list[str | Formula | None] = []  # None ends a paragraph
        self._changes: defaultdict[int, list[tuple[Style, int]]] = defaultdict(list)
        self._urls: dict[int, str] = {}  # where the link changes
        self._linked_to = 0

    def style(self, start: int, style: Style) -> None:
        """Styles everything from that piece to the latest."""
        if style and start < len(self.pieces):
            self._changes[start].append((style, 1))
            self._changes[len(self.pieces)].append((style, -1))

    def link(self, start: int, url: str) -> None:
        """Links everything from that piece to the latest, unless a part of it is a link already."""
        if url and start >= self._linked_to:
            self._urls.update({start: url, len(self.pieces): ""})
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
        depths: dict[Style, int] = {}
        style, url = Style.NONE, ""
        run: list[str] = []
        for index, piece in enumerate([*self.pieces, None]):
            if index in self._changes or index in self._urls or not isinstance(piece, str):
                if text := "".join(run):
                    paragraphs[-1].append(Words(text, style, url))
                run = []
                url = self._urls.get(index, url)
                for changed, step in self._changes.get(index, ()):
                    depths[changed] = depths.get(changed, 0) + step
                    style = Style(sum([each for each, depth in depths.items() if depth]))
            if isinstance(piece, str):
                run.append(piece)
            elif piece is None:
                paragraphs.append([])
            else:
                paragraphs[-1].append(Formula(piece.maths, piece.displayed, style, url))
        return tuple(filter(None, map(_tidied, filter(None, paragraphs))))


def single_spaced(text: str) -> str:
    text = text.replace("\n", " ")
    # Every kind of space but the plain one is unprintable, and this test is quicker than splitting.
    if text.isprintable() and "  " not in text:
        return text
    return " ".join(f".{text}.".split())[1:-1]


def _tidied(spans: list[Span]) -> Paragraph:
    """Single spaces, none at either end, none at the edge of a style or a link, and like words joined."""
    runs: list[Formula | tuple[list[str], Style, str]] = []
    style, url, space = Style.NONE, "", False

    def add(text: str, style: Style, url: str) -> None:
        last = runs[-1] if runs else None
        if last and not isinstance(last, Formula) and last[1] is style and last[2] == url:
            last[0].append(text)
        else:
            runs.append(([text], style, url))

    for span in spans:
        text = single_spaced(span.text) if isinstance(span, Words) else "$"
        if text == " ":
            space = True
            continue
        if runs and (space or text[0] == " "):
            add(" ", style if style is span.style else style & span.style, url if url == span.url else "")
        style, url, space = span.style, span.url, text[-1] == " "
        if isinstance(span, Words):
            add(text.strip(" "), style, url)
        else:
            runs.append(span)
    return tuple(
        [
            run if isinstance(run, Formula) else Words(normalize("NFC", "".join(run[0])), *run[1:])
            for run in runs
        ]
    )
