"""Sets a handout on pages.

Qt cannot keep a heading with its text, or two lines of a paragraph together. So each piece of the handout is
a document of its own, and is cut between lines here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QFontMetrics, QPainter, QPalette, QTextDocument

from longlist.formats.handout.outline import Outline
from longlist.formats.handout.rich_text import Kind, pieces
from longlist.gui.features.exporting.printed_text import GREY, Typesetter, small_font
from longlist.model.progress import Progress

_FOOT = 40  # pixels, like every length here
_SPACE_ABOVE = {Kind.HEADER: 0, Kind.SECTION: 36, Kind.PAPER: 18, Kind.TEXT: 5, Kind.TABLE: 36}
_RULE_ABOVE = 10  # how far over a section's heading its rule is
_SLACK = 0.1  # for rounding


class _Block(NamedTuple):
    kind: Kind
    document: QTextDocument
    cuts: list[float]  # where a page may end in it; the last is its height


class _Slice(NamedTuple):
    block: _Block
    start: float
    end: float
    y: float  # on the page


class Pages:
    def __init__(self, outline: Outline, size: QSizeF, progress: Progress) -> None:
        self.title = outline.title
        self._width, self._height = size.width(), size.height() - _FOOT
        self._pages: list[list[_Slice]] = [[]]
        self._y = 0.0
        blocks = list(self._blocks(outline, progress))
        for at, block in enumerate(blocks):
            self._y += _SPACE_ABOVE[block.kind] if self._pages[-1] else 0
            if self._pages[-1] and self._y + self._room_to_start(blocks[at : at + 3]) > self._height:
                self._turn()
            self._place(block)

    def __len__(self) -> int:
        return len(self._pages)

    def paint(self, painter: QPainter, number: int) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.palette = QPalette(QColor("white"))
        for block, start, end, y in self._pages[number - 1]:
            if block.kind in (Kind.SECTION, Kind.TABLE) and y:
                painter.fillRect(QRectF(0, y - _RULE_ABOVE, self._width, 0.7), QColor("black"))
            # A line that only touches the slice would be drawn unseen, and found twice in the PDF.
            context.clip = QRectF(-2, start + 1, self._width + 4, end - start - 2)
            painter.save()
            painter.translate(0, y - start)
            painter.setClipRect(context.clip.adjusted(0, -1, 0, 1))
            block.document.documentLayout().draw(painter, context)
            painter.restore()
        foot, font = QRectF(0, self._height, self._width, _FOOT), small_font()
        title = QFontMetrics(font).elidedText(self.title, Qt.TextElideMode.ElideRight, int(self._width) - 110)
        painter.setFont(font)
        painter.setPen(QColor(GREY))
        bottom = Qt.AlignmentFlag.AlignBottom
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignLeft, title if number > 1 else "")
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"{number} of {len(self)}")

    def _blocks(self, outline: Outline, progress: Progress) -> Iterator[_Block]:
        typesetter, done, total = Typesetter(self._width), 0, len(list(outline.items()))
        for kind, html in pieces(outline, typesetter.formula):
            if kind is Kind.PAPER:
                progress("Setting pages", done, total)
                done += 1
            document = typesetter.document(html)
            if kind is Kind.TABLE and document.size().height() > self._height:
                # Here Qt's own pages are better, because they repeat the table's head.
                document.setPageSize(QSizeF(self._width, self._height))
                cuts = [self._height * (page + 1) for page in range(document.pageCount())]
            else:
                cuts = _cuts(document)
            yield _Block(kind, document, cuts)

    def _room_to_start(self, blocks: list[_Block]) -> float:
        """What the first block needs on this page, with as much of the others as must stay with it."""
        first, *others = blocks
        if first.kind is Kind.TEXT or (first.kind is not Kind.TABLE and first.cuts[-1] > self._height / 3):
            return first.cuts[min(2, len(first.cuts) - 1)] if first.kind is not Kind.TEXT else first.cuts[0]
        follower = {Kind.SECTION: Kind.PAPER, Kind.PAPER: Kind.TEXT}.get(first.kind)
        if others and others[0].kind is follower:
            return first.cuts[-1] + _SPACE_ABOVE[others[0].kind] + self._room_to_start(others)
        return first.cuts[-1]

    def _place(self, block: _Block) -> None:
        start = 0.0
        while True:
            limit = start + self._height - self._y + _SLACK
            # A row of a table may be higher than a page, and is then cut wherever the page ends.
            end = max((cut for cut in block.cuts if start < cut <= limit), default=limit)
            self._pages[-1].append(_Slice(block, start, end, self._y))
            self._y += end - start
            if end >= block.cuts[-1]:
                return
            start = end
            self._turn()

    def _turn(self) -> None:
        self._pages.append([])
        self._y = 0


def _cuts(document: QTextDocument) -> list[float]:
    """The tops of lines, except where a cut would pass through another or leave one line of a paragraph."""
    height = document.size().height()
    runs: list[tuple[float, float]] = []  # of lines that stay together
    block = document.begin()
    while block.isValid():
        top, layout = document.documentLayout().blockBoundingRect(block).top(), block.layout()
        count = layout.lineCount()
        for number in range(count):
            line = layout.lineAt(number).rect().translated(0, top)
            is_tied = number > 0 and number in (1, count - 1)
            runs.append((runs.pop()[0] if is_tied else line.top(), line.bottom()))
        block = block.next()
    cuts, reached = [], 0.0
    for top, bottom in sorted(runs):
        if reached and top >= reached - 1:
            cuts.append(top)
        reached = max(reached, bottom)
    return [*cuts, height]
