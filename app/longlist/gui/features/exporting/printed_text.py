"""Rich text as it looks on paper: its fonts, black ink, and formulas set as in the reader."""

from concurrent.futures import CancelledError
from contextlib import suppress

from PySide6.QtCore import QByteArray, QEventLoop, QObject, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextOption,
)
from shiboken6 import delete

from longlist.gui.widgets.typeset.drawing import draw
from longlist.gui.widgets.typeset.outlines import outline_of
from longlist.gui.widgets.typeset.stacking import breakable_parts, is_stacked
from longlist.text.html import formula_html
from longlist.text.latex_formulas import formula_latex
from longlist.text.tree import Formula

GREY = "#444444"
_SERIF = ["Charter", "Cambria", "Noto Serif", "Palatino", "P052", "Georgia", "Liberation Serif"]
_SANS = ["Helvetica Neue", "Segoe UI", "Noto Sans", "Liberation Sans", "Arial", "DejaVu Sans"]
_DOTS_PER_PIXEL = 6  # of a drawn formula: 576 to the inch
_SHORT = 16  # a formula of fewer symbols stays on one line
_LINE = 19  # pixels
_TALLEST_IN_A_LINE = 27  # with the blank space that a formula has above and below it
_STYLES = f"""
    a {{ color: black; text-decoration: none }}
    p a, li a, td a {{ text-decoration: underline }}
    p, li {{ -qt-line-height-type: minimum; line-height: {_LINE}px }}
    .facts, th {{ color: {GREY}; font-size: 11px; font-family: {", ".join(f"'{name}'" for name in _SANS)} }}
    th {{ font-size: 10px }}
    td {{ font-size: 12px }}
    pre {{ white-space: pre-wrap }}
"""


def small_font() -> QFont:
    return _font(_SANS, QFont.StyleHint.SansSerif, 11)


def _font(families: list[str], hint: QFont.StyleHint, pixels: int) -> QFont:
    font = QFont(families)
    font.setStyleHint(hint)
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # it is scaled to the printer's dots
    font.setFeature(QFont.Tag("liga"), 0)  # or a search in the PDF may miss a word with "fi"
    return font


def _even_out(document: QTextDocument) -> None:
    """Qt opens up a line for a formula's blank margins. Only a paragraph with a tall formula needs that."""
    document.size()  # lays it out
    even = QTextBlockFormat()
    even.setLineHeight(_LINE, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
    cursor, block = QTextCursor(document), document.begin()
    cursor.beginEditBlock()
    while block.isValid():
        heights = [block.layout().lineAt(number).height() for number in range(block.layout().lineCount())]
        if block.blockFormat().lineHeight() == _LINE and max(heights, default=0) <= _TALLEST_IN_A_LINE:
            cursor.setPosition(block.position())
            cursor.mergeBlockFormat(even)
        block = block.next()
    cursor.endEditBlock()


class _Document(QTextDocument):
    def __init__(self, parent: QObject, images: dict[str, QImage]) -> None:
        super().__init__(parent)
        self._images = images

    def loadResource(self, type: int, name: QUrl | str) -> QImage | QByteArray:
        """Nothing but the formulas, where Qt would read any file that the text names."""
        return self._images.get(QUrl(name).toString(), QByteArray())


class Typesetter:
    """Makes documents of one width from HTML whose formulas it has written."""

    def __init__(self, width: float) -> None:
        self.width = width
        self._font = _font(_SERIF, QFont.StyleHint.Serif, 14)
        self._images: dict[str, QImage] = {}
        # A long document starts timers, which Qt allows only on a thread that has had an event loop.
        self._owner = QEventLoop()

    def close(self) -> None:
        """Deletes the documents on their own thread; an error's traceback could carry them to another."""
        delete(self._owner)

    def document(self, html: str) -> QTextDocument:
        document = _Document(self._owner, self._images)
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(self._font)
        document.setDefaultStyleSheet(_STYLES)
        document.setDocumentMargin(0)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        document.setDefaultTextOption(option)
        document.setHtml(html)
        document.setTextWidth(self.width)
        if QFontMetrics(self._font).height() <= _LINE + 1:
            _even_out(document)
        return document

    def formula(self, formula: Formula) -> str:
        """Only what needs two dimensions is drawn, so that the rest can be searched and copied."""
        if is_stacked(formula.maths):
            parts = (formula._replace(maths=part) for part in breakable_parts(formula.maths))
            return " ".join(
                self._drawn(part) if is_stacked(part.maths) else formula_html(part) for part in parts
            )
        html = formula_html(formula)
        return f'<span style="white-space:nowrap">{html}</span>' if len(formula.maths) < _SHORT else html

    def _drawn(self, formula: Formula) -> str:
        outline = b""
        with suppress(CancelledError):  # by the reader, which was waiting for the same formula
            outline = outline_of(formula_latex(formula.maths, ams=True), formula.displayed).result()
        drawing = draw(outline, self._font, QColor("black"), _DOTS_PER_PIXEL, int(self.width * 0.9))
        if not drawing:
            return formula_html(formula)
        name = f"formula:{len(self._images)}"
        self._images[name] = drawing.image
        return f'<img src="{name}" width="{drawing.width}" height="{drawing.height}" align="middle">'
