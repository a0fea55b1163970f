"""Reads the LaTeX of a formula into a tree, forgiving every mistake and running nothing."""

import re
import unicodedata
from functools import lru_cache

from longlist.text import symbols
from longlist.text.tree import GAP, Accent, Fenced, Fraction, Maths, Name, Node, Root, Script, Symbol

DEEPEST = 16
"""Commands and groups nested deeper than this are read as if they stood side by side."""

_BUILT_UP = {source: char for char, source in symbols.BUILT_UP.items()}
_TOKEN = re.compile(
    "|".join(map(re.escape, _BUILT_UP))
    + r"|\\++(?:begin|end)\s*\{[a-zA-Z*]{1,20}\}(?:\{[lcr| ]{1,20}\}(?<!\{[lcr]\}\}))?"
    + r"|\\++(?:[a-zA-Z]+|[%{}|&_#$,;!])|\\.|\s+|.",
    re.DOTALL,
)
# Some sites strip braces, which leaves \sqrtT and \mathcalO.
GLUED = re.compile(r"(sqrt|math(?:cal|bb|bf|rm|sf)|widetilde|text(?:it|bf|sc|tt))([a-zA-Z]+)")
_FRACTIONS = {"frac", "dfrac", "tfrac", "cfrac"}
_BINOMIALS = {"binom", "tbinom", "dbinom"}
_GAPS = {",", ";", ":", ">", " ", "\n", "\t", "quad", "qquad", "space", "enspace", "thinspace"}
_SILENT = re.compile(
    r"[bB]igg?[lrm]?|(?:display|text|script|scriptscript)style|(?:no)?limits|math(?:op|ord|rel|bin|open|close)"
    r"|smash|ensuremath|middle|right|mright|left|nonumber|notag|boldmath|tiny|small|[lL]arge|scriptsize"
    r"|footnotesize|normalsize|normalfont|xspace|relax|protect|allowbreak|boxed|substack|(?:under|over)brace"
    r"|[!/@\-()\[\]]"
)
_SKIPS_ARGUMENT = {
    "label",
    "tag",
    "color",
    "textcolor",
    "hspace",
    "vspace",
    "phantom",
    "vphantom",
    "hphantom",
}
_ENVIRONMENT_BRACKETS = {"pmatrix": "()", "bmatrix": "[]", "vmatrix": "||", "cases": "{ "}
_SPACE = Symbol(" ")
COMMANDS = frozenset(
    {*symbols.MATHS_SYMBOLS, *symbols.MATHS_ACCENTS, *symbols.MATHS_FONTS, *_FRACTIONS, *_BINOMIALS}
    | {"sqrt", "operatorname", "nicefrac", "sfrac"}
)
"""The commands that are maths even where their author forgot the dollar signs."""


@lru_cache(maxsize=512)  # most formulas are a letter or a sign that many abstracts share
def parse_formula(source: str) -> Maths:
    return _Reader(source).row("", "", 0)


def accented(accent: str, letter: str) -> str:
    """The letter under one of LaTeX's prose accents: `'` and `e` give é."""
    letter = {"ı": "i", "ȷ": "j"}.get(letter, letter)
    return unicodedata.normalize("NFC", letter + symbols.TEXT_ACCENTS[accent])


def _trimmed(nodes: list[Node]) -> Maths:
    kept: list[Node] = []
    for node in nodes:
        if isinstance(node, Script) and kept and kept[-1] == _SPACE:
            kept.pop()
        if node != _SPACE or (kept and kept[-1] != _SPACE):
            kept.append(node)
    return tuple(kept[:-1] if kept and kept[-1] == _SPACE else kept)


def _spelt(text: str, font: str) -> list[Node]:
    return [_symbol(char, font) for char in text]


def _symbol(char: str, font: str) -> Symbol:
    if font.startswith("text"):
        return Symbol(char, font if char.isascii() or char.isalpha() or char in "–—‘’“”" else "")
    return Symbol("-" if char == "−" else char, font if char.isalnum() else "")


class _Reader:
    def __init__(self, source: str) -> None:
        self._tokens = [
            "\\" + token.lstrip("\\") if token.startswith("\\\\") and len(token) > 2 else token
            for token in reversed(_TOKEN.findall(source))
        ]
        self._in_environment = False

    def row(self, closer: str, font: str, depth: int) -> Maths:
        """Everything up to the closer, which is consumed; a `}` also ends a row that waits for another."""
        nodes: list[Node] = []
        above: tuple[Maths, bool] | None = None
        outer_font = font
        while self._tokens:
            token = self._tokens.pop()
            if token == closer or (token == r"\mright" and closer == r"\right"):
                break
            if token == "}" and closer:
                self._tokens += ["}", "."] if closer == r"\right" else ["}"]
                break
            if token in (r"\over", r"\choose", r"\atop") and above is None:
                above, nodes = (_trimmed(nodes), token == r"\over"), []
            elif token[0] == "\\" and token[1:] in symbols.MATHS_DECLARATIONS:
                font = symbols.MATHS_DECLARATIONS[token[1:]]
                self._skip_space()
            elif token == "$":
                font = "" if font else outer_font
            else:
                nodes += self._item(token, font, depth)
        return (Fraction(above[0], _trimmed(nodes), above[1]),) if above else _trimmed(nodes)

    def _skip_space(self) -> None:
        if self._tokens and self._tokens[-1].isspace():
            self._tokens.pop()

    def _take(self, token: str) -> bool:
        found = bool(self._tokens) and self._tokens[-1] == token
        if found:
            self._tokens.pop()
        return found

    def _argument(self, font: str, depth: int) -> Maths:
        self._skip_space()
        if depth >= DEEPEST or not self._tokens or self._tokens[-1] in ("}", "^", "_"):
            return ()
        if self._take("{"):
            return self.row("}", font, depth + 1)
        return tuple(self._item(self._tokens.pop(), font, depth + 1))

    def _item(self, token: str, font: str, depth: int) -> list[Node]:
        in_prose = font.startswith("text")
        if token[0] == "\\":
            return self._command(token[1:], font, depth)
        if token.isspace() or token == "~":
            return [Symbol(" ", font) if in_prose else Symbol(GAP) if token == "~" else _SPACE]
        if token == "{":
            return list(self.row("}", font, depth + 1)) if depth < DEEPEST else []
        if token == "}":
            return []
        if token in "^_" and not in_prose:
            body = self._argument(font, depth)
            return [Script(token == "^", body)] if body else []
        if token == "&" and self._in_environment:
            return [Symbol(GAP)]
        return [_symbol(token, font)]

    def _command(self, name: str, font: str, depth: int) -> list[Node]:
        if (
            name not in COMMANDS
            and name.lower() in COMMANDS
            and (len(name) > 4 or self._tokens[-1:] == ["{"])
        ):
            name = name.lower()
        if name in symbols.MATHS_SYMBOLS:
            return _spelt(symbols.MATHS_SYMBOLS[name], "" if font.startswith("text") else font)
        if name in symbols.FUNCTIONS:
            return [Name(name)]
        if name in symbols.MATHS_FONTS:
            return list(self._argument(symbols.MATHS_FONTS[name], depth))
        if (structure := self._structure(name, font, depth)) is not None:
            return structure
        if name in _GAPS:
            return [Symbol(" ", font) if font.startswith("text") else Symbol(GAP)]
        if name in _SKIPS_ARGUMENT:
            self._argument(font, depth)
            return []
        if _SILENT.fullmatch(name):
            if name in ("left", "right"):
                self._take(".")
            return []
        return self._other(name, font, depth)

    def _structure(self, name: str, font: str, depth: int) -> list[Node] | None:
        if name in _FRACTIONS or name in _BINOMIALS:
            above, below = self._argument(font, depth), self._argument(font, depth)
            return [Fraction(above, below, name in _FRACTIONS)] if above or below else []
        if name in ("nicefrac", "sfrac"):
            parts = self._argument(font, depth), self._argument(font, depth)
            above, below = ((Symbol("("), *p, Symbol(")")) if _is_sum(p) else p for p in parts)
            return [*above, Symbol("/"), *below]
        if name == "sqrt":
            degree = self.row("]", font, depth + 1) if depth < DEEPEST and self._take("[") else ()
            body = self._argument(font, depth)
            return [Root(body, degree)] if body else [*degree, Symbol("√")]
        if name in symbols.MATHS_ACCENTS:
            body = self._argument(font, depth)
            return [Accent(name, body)] if body else []
        if name in ("stackrel", "overset", "underset"):
            script, base = self._argument(font, depth), self._argument(font, depth)
            return [*base, Script(name != "underset", script)] if script else list(base)
        if name == "operatorname":
            self._take("*")
            body = self._argument("mathrm", depth)
            text = "".join(node.char if isinstance(node, Symbol) else "?" for node in body)
            return [Name(text)] if text.isascii() and text.isalpha() else list(body)
        if name in ("left", "mleft") and depth < DEEPEST:
            left = self._bracket()
            body = self.row(r"\right", font, depth + 1)
            right = self._bracket()
            return [Fenced(left, body, right)] if left or right else list(body)
        return None

    def _bracket(self) -> str:
        self._skip_space()
        if not self._tokens or self._take("."):
            return ""
        token = self._tokens[-1]
        char = {r"\{": "{", r"\}": "}", r"\|": "‖", "<": "⟨", ">": "⟩", "{": "", "}": ""}.get(token)
        if char is None:
            char = symbols.MATHS_SYMBOLS.get(token[1:], "") if token[0] == "\\" else token
        if char not in symbols.BRACKETS:
            return ""
        self._tokens.pop()
        return char

    def _other(self, name: str, font: str, depth: int) -> list[Node]:
        if "\\" + name in _BUILT_UP:
            return [Symbol(_BUILT_UP["\\" + name])]
        if name.startswith(("begin", "end")) and "{" in name:
            self._in_environment = name.startswith("begin")
            brackets = _ENVIRONMENT_BRACKETS.get(re.split("[{}]", name)[1], "  ")
            return [Symbol(brackets[0 if self._in_environment else 1])]
        if name == "\\":
            return [Symbol(";"), _SPACE] if self._in_environment else [_SPACE]
        if name == "not":
            body = self._argument("", depth)
            if len(body) == 1 and isinstance(body[0], Symbol):
                return _spelt(unicodedata.normalize("NFC", body[0].char + "\u0338"), "")
            return list(body)
        if name in symbols.TEXT_ACCENTS and (not name.isalpha() or font.startswith("text")):
            body = tuple(node for node in self._argument(font, depth) if node != Symbol(" ", font))
            if body and isinstance(body[0], Symbol) and body[0].char.isalpha():
                return [*_spelt(accented(name, body[0].char), font), *body[1:]]
            return list(body) or _spelt(name, font)
        if font.startswith("text") and name in symbols.TEXT_LETTERS:
            return _spelt(symbols.TEXT_LETTERS[name], font)
        if name in symbols.TEXT_SYMBOLS and (len(name) > 1 or font.startswith("text")):
            return _spelt(symbols.TEXT_SYMBOLS[name], font)
        if name in ("mod", "bmod", "pmod"):
            return [Name("mod")]
        if glued := GLUED.fullmatch(name):
            self._tokens += ["}", *reversed(glued[2]), "{", "\\" + glued[1]]
            return []
        if len(name) > 1 and not font:
            return [Name(name)]
        return _spelt("‖" if name == "|" else name.strip(), font)


def _is_sum(maths: Maths) -> bool:
    return any(isinstance(node, Symbol) and node.char in "+-" for node in maths)
