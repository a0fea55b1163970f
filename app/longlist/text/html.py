"""Markup as the HTML that Qt's rich text understands."""

import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from html import escape
from itertools import groupby

from longlist.text import symbols
from longlist.text.formula_layout import on_one_line, spaced
from longlist.text.plain import ALREADY_RAISED, formula_text
from longlist.text.tree import Accent, Formula, Maths, Node, Prose, Script, Span, Style, Symbol, UprightWord

FormulaWriter = Callable[[Formula], str]
"""Gives the HTML for a formula. The window passes its own, which draws fractions and the like as images."""

_ELEMENTS = {
    Style.BOLD: ("<b>", "</b>"),
    Style.ITALIC: ("<i>", "</i>"),
    Style.UNDERLINE: ("<u>", "</u>"),
    Style.SMALL_CAPS: ('<span style="font-variant:small-caps">', "</span>"),
    Style.CODE: ("<code>", "</code>"),
    Style.RAISED: ("<sup>", "</sup>"),
    Style.LOWERED: ("<sub>", "</sub>"),
}
_TYPESET_SIGNS = {Symbol("-"): "−", Symbol("'"): "′"}
# Unicode had a few of these letters before it had the whole alphabets, and names those differently.
_ALPHABETS = {
    "mathcal": ("MATHEMATICAL SCRIPT", "SCRIPT"),
    "mathbb": ("MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"),
    "mathfrak": ("MATHEMATICAL FRAKTUR", "BLACK-LETTER"),
}


def formula_html(formula: Formula) -> str:
    return _row(formula.maths, in_script=False)


def paragraph_html(paragraph: Iterable[Span], write_formula: FormulaWriter = formula_html) -> str:
    parts = []
    for url, spans in groupby(paragraph, key=lambda span: span.url):
        html = ""
        for span in spans:
            inner = escape(span.text, quote=False) if isinstance(span, Prose) else write_formula(span)
            html += _styled(inner, span.style)
        parts.append(f'<a href="{escape(url)}">{html}</a>' if url else html)
    return "".join(parts)


def _styled(html: str, style: Style) -> str:
    for each in style:
        opening, closing = _ELEMENTS[each]
        html = opening + html + closing
    return html


def shown_character(symbol: Symbol) -> str:
    r"""The character to show: ℝ for `\mathbb{R}`, and a true minus sign for a hyphen."""
    if symbol.font in _ALPHABETS and symbol.char.isascii() and symbol.char.isalpha():
        case = "CAPITAL" if symbol.char.isupper() else "SMALL"
        for alphabet in _ALPHABETS[symbol.font]:
            with suppress(KeyError):
                return unicodedata.lookup(f"{alphabet} {case} {symbol.char}")
    return _TYPESET_SIGNS.get(symbol, symbol.char)


def _style_of(node: Node) -> Style:
    if not isinstance(node, Symbol):
        return Style.NONE
    # As in TeX, Latin letters and small Greek ones are italic.
    is_variable = node.char.isalpha() and (node.char.isascii() or "α" <= node.char <= "ϵ")
    return Style.ITALIC if is_variable and not node.font else symbols.FONT_STYLES.get(node.font, Style.NONE)


def _row(maths: Maths, in_script: bool) -> str:
    return "".join(
        _styled("".join(_node(node, in_script) for node in nodes), style)
        for style, nodes in groupby(spaced(maths, in_script=in_script), key=_style_of)
    )


def _node(node: Node, in_script: bool) -> str:
    match node:
        case Symbol():
            return escape(shown_character(node), quote=False)
        case UprightWord():
            return escape(node.text)
        case Script():
            # Qt has one level of scripts, so a second is written as in plain text.
            if in_script or (node.raised and formula_text(node.body) in ALREADY_RAISED):
                return escape(formula_text((node,)))
            return _styled(_row(node.body, in_script=True), Style.RAISED if node.raised else Style.LOWERED)
        case Accent(command="underline"):
            return _styled(_row(node.body, in_script), Style.UNDERLINE)
        case Accent(body=(Symbol() as letter,)):
            marked = unicodedata.normalize("NFC", letter.char + symbols.MATHS_ACCENTS[node.command])
            return _styled(escape(marked), _style_of(letter) or Style.ITALIC)
        case Accent():
            html = _row(node.body, in_script)
            if node.command in ("bar", "overline"):
                return f'<span style="text-decoration:overline">{html}</span>'
            return html + symbols.MATHS_ACCENTS[node.command]
        case _:
            return on_one_line(node, lambda maths: _row(maths, in_script))
