"""Sets a handout on pages.

Qt cannot keep a heading with its text, or two lines of a paragraph together. So each piece of the handout is
a document of its own, and is cut between lines here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetrics,
    QPainter,
    QPalette,
    QTextDocument,
    QTextTable,
)

from longlist.formats.handout.outline import Outline
from longlist.formats.handout.rich_text import CELL_PADDING, Kind, pieces
from longlist.gui.features.exporting.printed_text import GREY, Typesetter, small_font
from longlist.model.progress import Progress

_FOOT = 40  # pixels, like every length here
_SPACE_ABOVE = {Kind.HEADER: 0, Kind.SECTION: 36, Kind.PAPER: 18, Kind.TEXT: 5, Kind.TABLE: 6}
_STAYS_WITH = {Kind.SECTION: (Kind.PAPER, Kind.TABLE), Kind.PAPER: (Kind.TEXT,)}
_RULE_ABOVE = 10  # how far over a section's heading its rule is
_OVERHANG = 5  # of a formula, beyond the first or last line of a block
_TWO_LINES = 36
_SLACK = 0.1  # for rounding


class _Block(NamedTuple):
    kind: Kind
    document: QTextDocument
    cuts: list[float]  # where a page may end in it; the last is its height


class _Line(NamedTuple):
    top: float
    bottom: float
    number: int  # in its paragraph, from 0
    of: int


class _Slice(NamedTuple):
    block: _Block
    start: float
    end: float
    y: float  # on the page


class Pages:
    def __init__(self, outline: Outline, typesetter: Typesetter, height: float, progress: Progress) -> None:
        self.title, self.problems = outline.title, outline.problems
        self._width, self._height = typesetter.width, height - _FOOT
        self._pages: list[list[_Slice]] = [[]]
        self._y = 0.0
        blocks = list(self._blocks(outline, typesetter, progress))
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
            if block.kind is Kind.SECTION and y:
                painter.fillRect(QRectF(0, y - _RULE_ABOVE, self._width, 0.7), QColor("black"))
            # Lines that only touch the slice are left out.
            top = _drawn_from(block, start) + 1
            context.clip = QRectF(-2, top, self._width + 4, end - top - 1)
            painter.save()
            painter.translate(0, y - start)
            above, below = 0 if start else _OVERHANG, _OVERHANG if end >= block.cuts[-1] else 0
            painter.setClipRect(QRectF(-2, start - above, self._width + 4, end - start + above + below))
            block.document.documentLayout().draw(painter, context)
            painter.restore()
        foot, font = QRectF(0, self._height, self._width, _FOOT), small_font()
        title = QFontMetrics(font).elidedText(self.title, Qt.TextElideMode.ElideRight, int(self._width) - 110)
        painter.setFont(font)
        painter.setPen(QColor(GREY))
        bottom = Qt.AlignmentFlag.AlignBottom
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignLeft, title if number > 1 else "")
        painter.drawText(foot, bottom | Qt.AlignmentFlag.AlignRight, f"{number} of {len(self)}")

    def _blocks(self, outline: Outline, typesetter: Typesetter, progress: Progress) -> Iterator[_Block]:
        done, total = 0, len(list(outline.items()))
        for kind, html in pieces(outline, typesetter.formula, on_paper=True):
            if kind is Kind.PAPER:
                progress("Setting pages", done, total)
                done += 1
            document = typesetter.document(html)
            yield _Block(kind, document, _row_cuts(document) if kind is Kind.TABLE else _line_cuts(document))

    def _room_to_start(self, blocks: list[_Block]) -> float:
        """What the first block needs on this page, with as much of the others as must stay with it."""
        first, *others = blocks
        if first.kind is Kind.TABLE:
            return first.cuts[:4][-1]  # its head and three rows
        if first.kind is Kind.TEXT or first.cuts[-1] > self._height / 3:
            return next((cut for cut in first.cuts if cut >= _TWO_LINES), first.cuts[-1])
        if others and others[0].kind in _STAYS_WITH.get(first.kind, ()):
            return first.cuts[-1] + _SPACE_ABOVE[others[0].kind] + self._room_to_start(others)
        return first.cuts[-1]

    def _place(self, block: _Block) -> None:
        start = 0.0
        while True:
            limit = start + self._height - self._y + _SLACK
            # A row of a table may be higher than a page, and is then cut between its lines.
            ends = [cut for cut in block.cuts if start < cut <= limit]
            end = max(ends or [cut for cut in _line_cuts(block.document) if start < cut <= limit] or [limit])
            self._add(block, start, end)
            if end >= block.cuts[-1]:
                return
            start = end
            self._turn()
            if block.kind is Kind.TABLE and block.cuts[0] < self._height / 3:
                self._add(block, 0, block.cuts[0])  # its head again

    def _add(self, block: _Block, start: float, end: float) -> None:
        self._pages[-1].append(_Slice(block, start, end, self._y))
        self._y += end - start

    def _turn(self) -> None:
        self._pages.append([])
        self._y = 0


def _row_cuts(document: QTextDocument) -> list[float]:
    (table,) = (frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable))
    firsts = (table.cellAt(row, 0).firstCursorPosition().block() for row in range(1, table.rows()))
    tops = (document.documentLayout().blockBoundingRect(block).top() for block in firsts)
    return [*(top - CELL_PADDING for top in tops), document.size().height()]


def _lines(document: QTextDocument) -> Iterator[_Line]:
    block = document.begin()
    while block.isValid():
        top, layout = document.documentLayout().blockBoundingRect(block).top(), block.layout()
        for number in range(count := layout.lineCount()):
            box = layout.lineAt(number).rect()
            yield _Line(top + box.top(), top + box.bottom(), number, count)
        block = block.next()


def _line_cuts(document: QTextDocument) -> list[float]:
    """The tops of lines, except where a cut would pass through another or leave one line of a paragraph."""
    runs: list[tuple[float, float]] = []  # of lines that stay together
    for line in _lines(document):
        is_tied = line.number > 0 and line.number in (1, line.of - 1)
        runs.append((runs.pop()[0] if is_tied else line.top, line.bottom))
    cuts, reached = [], 0.0
    for top, bottom in sorted(runs):
        if reached and top >= reached - 1:
            cuts.append(top)
        reached = max(reached, bottom)
    return [*cuts, document.size().height()]


def _drawn_from(block: _Block, start: float) -> float:
    """Within a paragraph Qt draws one line more than it is asked for, which a PDF would hold twice."""
    if not start or (block.kind is Kind.TABLE and start in block.cuts):
        return start
    cut = (line.bottom for line in _lines(block.document) if line.number and abs(line.top - start) < 1)
    return min(cut, default=start) + 1
