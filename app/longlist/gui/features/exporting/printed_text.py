"""Rich text as it looks on paper: its fonts, black ink, and formulas set as in the reader."""

from concurrent.futures import CancelledError
from contextlib import suppress

from PySide6.QtCore import QByteArray, QUrl
from PySide6.QtGui import QColor, QFont, QImage, QTextDocument, QTextOption

from longlist.gui.widgets.typeset.drawing import draw
from longlist.gui.widgets.typeset.outlines import outline_of
from longlist.gui.widgets.typeset.stacking import breakable_parts, is_stacked
from longlist.text.html import formula_html
from longlist.text.latex_formulas import formula_latex
from longlist.text.tree import Formula

GREY = "#444444"
_SERIF = ["Charter", "Cambria", "Georgia", "Noto Serif", "Liberation Serif", "Times New Roman"]
_SANS = ["Helvetica Neue", "Segoe UI", "Noto Sans", "Liberation Sans", "Arial"]
_DOTS_PER_PIXEL = 6  # of a drawn formula: 576 to the inch
_SHORT = 16  # a formula of fewer symbols stays on one line
_STYLES = f"""
    a {{ color: black; text-decoration: none }}
    p a, td a {{ text-decoration: underline }}
    p, li {{ line-height: 112% }}
    .title {{ font-weight: 700 }}
    .facts, th {{ color: {GREY}; font-size: 12px; font-family: {", ".join(f"'{name}'" for name in _SANS)} }}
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
    return font


class _Document(QTextDocument):
    def __init__(self, images: dict[str, QImage]) -> None:
        super().__init__()
        self._images = images

    def loadResource(self, type: int, name: QUrl | str) -> QImage | QByteArray:
        """Nothing but the formulas, where Qt would read any file that the text names."""
        return self._images.get(QUrl(name).toString(), QByteArray())


class Typesetter:
    """Makes documents of one width from HTML whose formulas it has written."""

    def __init__(self, width: float) -> None:
        self._width = width
        self._font = _font(_SERIF, QFont.StyleHint.Serif, 14)
        self._images: dict[str, QImage] = {}

    def document(self, html: str) -> QTextDocument:
        document = _Document(self._images)
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(self._font)
        document.setDefaultStyleSheet(_STYLES)
        document.setDocumentMargin(0)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        document.setDefaultTextOption(option)
        document.setHtml(html)
        document.setTextWidth(self._width)
        return document

    def formula(self, formula: Formula) -> str:
        """Only what needs two dimensions is drawn, so that the rest can be searched and copied."""
        if is_stacked(formula.maths):
            return " ".join(
                self._drawn(formula._replace(maths=part)) for part in breakable_parts(formula.maths)
            )
        html = formula_html(formula)
        return f'<span style="white-space:nowrap">{html}</span>' if len(formula.maths) < _SHORT else html

    def _drawn(self, formula: Formula) -> str:
        outline = b""
        with suppress(CancelledError):  # by the reader, which was waiting for the same formula
            outline = outline_of(formula_latex(formula.maths, ams=True), formula.displayed).result()
        drawing = draw(outline, self._font, QColor("black"), _DOTS_PER_PIXEL, int(self._width * 0.9))
        if not drawing:
            return formula_html(formula)
        name = f"formula:{len(self._images)}"
        self._images[name] = drawing.image
        return f'<img src="{name}" width="{drawing.width}" height="{drawing.height}" align="middle">'
