"""A formula as MathML Core, which browsers set without a script. Only our own elements are written."""

import unicodedata
from contextlib import suppress
from html import escape
from typing import NamedTuple

from longlist.text import symbols
from longlist.text.formula_layout import spaced
from longlist.text.html import shown_character
from longlist.text.tree import (
    Accent,
    Fenced,
    Formula,
    Fraction,
    Maths,
    Node,
    Root,
    Script,
    Symbol,
    UprightWord,
)

_OPENING, _CLOSING = frozenset("([{⟨⌈⌊"), frozenset(")]}⟩⌉⌋")
_INFIX = (symbols.RELATIONS | symbols.OPERATORS) - {"/"}
_PUNCTUATION = frozenset(",;")
_PRIMES = (Symbol("'"), Symbol("′"))
_WITH_LIMITS = (symbols.LARGE_OPERATORS - {"∫", "∮"}) | {
    "lim",
    "liminf",
    "limsup",
    "max",
    "min",
    "sup",
    "inf",
}
# MathML Core has no `mathvariant` but "normal", so the other alphabets are Unicode's.
_ALPHABETS = {"mathbf": "BOLD", "mathsf": "SANS-SERIF", "mathtt": "MONOSPACE"}
_TEXT_STYLES = {
    "textbf": "font-weight:bold",
    "textit": "font-style:italic",
    "texttt": "font-family:monospace",
    "textsf": "font-family:sans-serif",
    "textsc": "font-variant:small-caps",
}
_ACCENTS = dict(
    zip("\u0302\u0303\u0304\u20d7\u0307\u0308\u0301\u0300\u030c\u0306\u030a", "ˆ˜¯→˙¨´`ˇ˘˚", strict=True)
)
_THIN_SPACE = '<mspace width="0.2em"></mspace>'
# A part of a formula ends at the first sign after this many symbols, outside brackets and inside them.
_SHORTEST_PART, _SHORTEST_IN_BRACKETS = 6, 16


class _Atom(NamedTuple):
    mathml: str
    sign: str = ""  # the character or the function's name, which decides spaces and line ends
    size: int = 1  # roughly, in symbols


def formula_mathml(formula: Formula) -> str:
    """Browsers do not break a formula, so a long one is several `math` elements, cut where TeX would cut."""
    parts, size, depth = [""], 0, 0
    for atom in _atoms(formula.maths, in_script=False):
        parts[-1] += atom.mathml
        size += atom.size
        depth += (atom.sign in _OPENING) - (atom.sign in _CLOSING)
        may_end = atom.sign in _INFIX or atom.sign in _PUNCTUATION or atom.sign == " "
        if may_end and size >= (_SHORTEST_IN_BRACKETS if depth > 0 else _SHORTEST_PART):
            parts.append("")
            size = 0
    opening = '<math displaystyle="true">' if formula.displayed else "<math>"
    return "<wbr>".join(f"{opening}{part}</math>" for part in parts if part)


def _row(maths: Maths, in_script: bool) -> str:
    atoms = _atoms(maths, in_script)
    return atoms[0].mathml if len(atoms) == 1 else f"<mrow>{''.join(atom.mathml for atom in atoms)}</mrow>"


def _atoms(maths: Maths, in_script: bool) -> list[_Atom]:
    nodes = spaced(maths, in_script=in_script)
    atoms: list[_Atom] = []
    at = 0
    while at < len(nodes):
        node, before = nodes[at], atoms[-1].sign if atoms else "("
        end = at + 1
        if node == symbols.SOURCE_SPACE:
            after = nodes[end] if end < len(nodes) else None
            beside = {before, after.char if isinstance(after, Symbol) else ""}
            if not beside & (_INFIX | _PUNCTUATION | symbols.LARGE_OPERATORS):  # those bring their own
                atoms.append(_Atom(_THIN_SPACE, " ", 0))
            at = end
            continue
        if isinstance(node, Script):  # with nothing before it, as in `$^2$`
            atom, end = _Atom("<mrow></mrow>"), at
        elif isinstance(node, Symbol):
            while end < len(nodes) and _continues(nodes, at, end):
                end += 1
            run = [each for each in nodes[at:end] if isinstance(each, Symbol)]
            atom = _token(run, before, is_last=end == len(nodes), in_script=in_script)
        else:
            atom = _structure(node, in_script)
        at = end
        while end < len(nodes) and (isinstance(nodes[end], Script) or nodes[end] in _PRIMES):
            end += 1
        atoms.append(_scripted(atom, nodes[at:end]))
        at = end
    return atoms


def _continues(nodes: list[Node], start: int, at: int) -> bool:
    """Whether the node belongs to the number, word or sign that begins at `start`."""
    first, node, after = nodes[start], nodes[at], nodes[at + 1] if at + 1 < len(nodes) else None
    if not (isinstance(first, Symbol) and isinstance(node, Symbol)):
        return False
    if first.font.startswith("text"):
        return node.font == first.font and nodes[at - 1] != Symbol(" ", first.font)
    if first.char.isdecimal():
        goes_on = isinstance(after, Symbol) and after.char.isdecimal()
        # "10,000" is one number, and "(0,1)" two.
        is_thousands = [isinstance(each, Symbol) and each.char.isdecimal() for each in nodes[at + 1 : at + 5]]
        is_separator = node.char == "," and is_thousands in ([True] * 3, [True] * 3 + [False])
        return node.char.isdecimal() or (node.char == "." and goes_on) or is_separator
    if first.char in ":<>=" and at == start + 1:
        return node.char == "="
    return first.font in ("mathrm", "mathit") and node.font == first.font


def _token(run: list[Symbol], before: str, *, is_last: bool, in_script: bool) -> _Atom:
    first = run[0]
    if first.font.startswith("text"):
        words = escape("".join(symbol.char for symbol in run)).replace(" ", "\xa0")
        style = f' style="{_TEXT_STYLES[first.font]}"' if first.font in _TEXT_STYLES else ""
        return _Atom(f"<mtext{style}>{words}</mtext>", " " if run[-1].char == " " else "", len(run))
    text, sign = escape("".join(map(_character, run))), run[-1].char
    if first.char.isdecimal():
        return _Atom(f"<mn>{text}</mn>", "", len(run))
    if first.font == "mathit" and len(run) > 1:
        return _Atom(f'<mi style="font-style:italic">{text}</mi>', "", len(run))
    if sign in symbols.LARGE_OPERATORS:
        return _Atom(f"<mo>{text}</mo>", sign)
    # A sign with nothing on one side, as in "-1" or "3×", is set close. So is any sign in a script.
    is_alone = is_last or before in _OPENING or before in _INFIX or before in _PUNCTUATION
    if not in_script and (sign in _PUNCTUATION or (sign in _INFIX and not is_alone)):
        return _Atom(f'<mo form="infix" stretchy="false">{text}</mo>', sign)
    if sign in _INFIX or sign in _PUNCTUATION or sign in symbols.BRACKETS:
        close = f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        return _Atom(close, "" if sign in _INFIX else sign)
    # As in TeX, capital Greek letters are upright.
    is_upright = len(run) == 1 and (first.font == "mathrm" or sign in "∂∇" or "Α" <= sign <= "Ω")
    return _Atom(f'<mi mathvariant="normal">{text}</mi>' if is_upright else f"<mi>{text}</mi>", "", len(run))


def _character(symbol: Symbol) -> str:
    if symbol.font in _ALPHABETS and len(symbol.char) == 1:
        words = unicodedata.name(symbol.char, "").split()
        letter = " ".join(word for word in words if word not in ("LATIN", "GREEK", "LETTER", "LUNATE"))
        with suppress(KeyError):
            return unicodedata.lookup(f"MATHEMATICAL {_ALPHABETS[symbol.font]} {letter}")
    return "∗" if symbol.char == "*" else shown_character(symbol)


def _scripted(base: _Atom, marks: list[Node]) -> _Atom:
    """The atom with its primes and scripts. Two scripts on one side, which TeX refuses, are joined."""
    primes, above, below = 0, list[Node](), list[Node]()
    for mark in marks:
        if not isinstance(mark, Script):
            primes += 1
        elif mark.raised and all(node in _PRIMES for node in mark.body):
            primes += len(mark.body)
        else:
            (above if mark.raised else below).extend(mark.body)
    mathml = base.mathml
    if primes:  # the character is raised already
        mathml = f'<mrow>{mathml}<mo lspace="0" rspace="0">{"′" * primes}</mo></mrow>'
    if above or below:
        names = (
            ("munder", "mover", "munderover") if base.sign in _WITH_LIMITS else ("msub", "msup", "msubsup")
        )
        name = names[2 if above and below else bool(above)]
        scripts = "".join(_row(tuple(script), in_script=True) for script in (below, above) if script)
        mathml = f"<{name}>{mathml}{scripts}</{name}>"
    return _Atom(mathml, base.sign, base.size + max(len(above), len(below)) // 2)


def _structure(node: UprightWord | Fraction | Root | Accent | Fenced, in_script: bool) -> _Atom:
    match node:
        case UprightWord(text) if text in _WITH_LIMITS:
            return _Atom(f'<mo movablelimits="true" lspace="0" rspace="0">{text}</mo>', text, len(text))
        case UprightWord(text):
            variant = ' mathvariant="normal"' if len(text) == 1 else ""
            return _Atom(f"<mi{variant}>{escape(text)}</mi>", "", len(text))
        case Fraction(above, below, ruled):
            rows = _row(above, in_script) + _row(below, in_script)
            mathml = f"<mfrac>{rows}</mfrac>"
            if not ruled:
                mathml = _fenced("(", f'<mfrac linethickness="0">{rows}</mfrac>', ")")
            return _Atom(mathml, "", max(len(above), len(below)))
        case Root(body, degree) if degree:
            return _Atom(f"<mroot>{_row(body, in_script)}{_row(degree, True)}</mroot>", "", len(body))
        case Root(body):
            return _Atom(f"<msqrt>{_row(body, in_script)}</msqrt>", "", len(body))
        case Accent():
            return _Atom(_accented(node, _row(node.body, in_script)), "", len(node.body))
        case Fenced(left, body, right):
            return _Atom(_fenced(left, _row(body, in_script), right), "", len(body) + 2)


def _accented(accent: Accent, body: str) -> str:
    # Few fonts can stretch a line, so it is a border.
    if accent.command == "underline":
        return f'<mrow style="border-bottom:0.06em solid;padding-bottom:0.1em">{body}</mrow>'
    if accent.command == "overline" or (accent.command == "bar" and len(accent.body) > 1):
        return f'<mrow style="border-top:0.06em solid;padding-top:0.1em">{body}</mrow>'
    sign = _ACCENTS[symbols.MATHS_ACCENTS[accent.command]]
    size = ' style="font-size:70%"' if sign == "→" else ""
    return f'<mover accent="true">{body}<mo stretchy="false"{size}>{sign}</mo></mover>'


def _fenced(left: str, body: str, right: str) -> str:
    def bracket(char: str, form: str) -> str:
        return (
            char and f'<mo form="{form}" stretchy="true" symmetric="true" lspace="0" rspace="0">{char}</mo>'
        )

    return f"<mrow>{bracket(left, 'prefix')}{body}{bracket(right, 'postfix')}</mrow>"
