"""Markup as one line of plain text, for rows, searching and comparing."""

import unicodedata

from longlist.text import symbols
from longlist.text.assembly import single_spaced
from longlist.text.markup import parse
from longlist.text.spacing import is_single, spaced
from longlist.text.tree import (
    Accent,
    Fenced,
    Fraction,
    Maths,
    Name,
    Node,
    Root,
    Script,
    Span,
    Style,
    Symbol,
    Words,
)

_SCRIPTABLE = "0123456789+-"
_RAISED = str.maketrans(_SCRIPTABLE, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_LOWERED = str.maketrans(_SCRIPTABLE, "₀₁₂₃₄₅₆₇₈₉₊₋")
_DOUBLE_STRUCK = dict(zip("CHNPQRZ", "ℂℍℕℙℚℝℤ", strict=True))
ALREADY_RAISED = {"∘": "°", "′": "′", "′′": "″", "*": "*", "∗": "*", "†": "†", "°": "°", "™": "™", "®": "®"}


def to_plain(markup: str) -> str:
    return " ".join(["".join(map(span_text, paragraph)) for paragraph in parse(markup)]).strip()


def span_text(span: Span) -> str:
    if not isinstance(span, Words):
        return formula_text(span.maths)
    if span.style >= Style.RAISED and not span.text.strip(_SCRIPTABLE):
        return span.text.translate(_RAISED if span.style & Style.RAISED else _LOWERED)
    return span.text


def formula_text(maths: Maths, tight: bool = False) -> str:
    if len(maths) == 1:
        return _node_text(maths[0], tight).replace("\u2009", " ")
    return single_spaced("".join([_node_text(node, tight) for node in spaced(maths, tight)]))


def _bracketed(maths: Maths, tight: bool) -> str:
    text = formula_text(maths, tight)
    return text if is_single(maths) else f"({text})"


def _node_text(node: Node, tight: bool) -> str:
    match node:
        case Symbol():
            return _DOUBLE_STRUCK.get(node.char, node.char) if node.font == "mathbb" else node.char
        case Name():
            return node.text
        case Script():
            text = formula_text(node.body, tight=True)
            if node.raised and text in ALREADY_RAISED:
                return ALREADY_RAISED[text]
            if not text.strip(_SCRIPTABLE):
                return text.translate(_RAISED if node.raised else _LOWERED)
            return "_^"[node.raised] + (text if is_single(node.body) or text.isalnum() else f"({text})")
        case Fraction(ruled=True):
            return f"{_bracketed(node.above, tight)}/{_bracketed(node.below, tight)}"
        case Fraction():
            return f"({formula_text(node.above, tight)} choose {formula_text(node.below, tight)})"
        case Root():
            degree = _node_text(Script(True, node.degree), tight) if node.degree else ""
            return f"{degree}√{_bracketed(node.body, tight)}"
        case Accent():
            text = formula_text(node.body, tight)
            if len(text) != 1 or node.command == "underline":
                return text
            return unicodedata.normalize("NFC", text + symbols.MATHS_ACCENTS[node.command])
        case Fenced():
            return node.left + formula_text(node.body, tight) + node.right
