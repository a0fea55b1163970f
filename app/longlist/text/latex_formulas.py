"""Writes a formula's tree as LaTeX, using only commands of our own choosing."""

import re
from itertools import groupby

from longlist.text import symbols
from longlist.text.characters import approximation, maths_command, prose_command
from longlist.text.tree import GAP, Accent, Fenced, Fraction, Maths, Name, Node, Root, Script, Symbol

_ASCII = {char: "\\" + char for char in "%&#_$"} | {
    "{": r"\lbrace",  # BibTeX counts the brace of \{ too
    "}": r"\rbrace",
    "\\": r"\backslash",
    "~": r"\sim",
    "^": r"\wedge",
    "`": "'",
    GAP: r"\,",
    "‖": r"\|",
}
_WITHOUT_PACKAGES = {"mathbb": "mathbf", "mathfrak": "mathbf"}
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")


def formula_latex(maths: Maths, ams: bool = False) -> str:
    """With `ams`, for readers that know the AMS commands and Unicode: MathJax, KaTeX, ziamath."""
    parts: list[str] = []
    scripts = ""  # those that the latest symbol has: a second of one kind is an error in TeX
    for font, group in groupby(maths, key=lambda node: _font(node, ams)):
        if font:
            chars = [node.char for node in group if isinstance(node, Symbol)]
            written = [_in_font(chars, font, ams)]
        else:
            written = [_node(node, ams) for node in group]
        for part in filter(None, written):
            if part[0] in "^_'":
                kind = "_" if part[0] == "_" else "^"
                if kind in scripts and not (kind == "^" and parts[-1] == "'"):
                    parts.append("{}")
                    scripts = ""
                scripts += kind
            elif part != " ":
                scripts = ""
            if part == " " and (not parts or parts[-1] == " "):
                continue
            if parts and part[0].isalpha() and _ENDS_IN_COMMAND.search(parts[-1]):
                parts.append(" ")
            parts.append(part)
    return "".join(parts).strip()


def _font(node: Node, ams: bool) -> str:
    if not isinstance(node, Symbol):
        return ""
    if ams:
        return node.font
    if not node.char.isascii() and not (node.font.startswith("text") and prose_command(node.char)):
        return ""
    if node.font == "mathcal" and not node.char.isupper():
        return ""  # that font has only capitals
    return _WITHOUT_PACKAGES.get(node.font, node.font)


def _in_font(chars: list[str], font: str, ams: bool) -> str:
    if not font.startswith("text"):
        if ams and font == "mathbf" and not "".join(chars).isascii():
            font = "boldsymbol"
        return f"\\{font}{{{formula_latex(tuple(map(Symbol, chars)), ams)}}}"
    if not ams:
        return f"\\{font}{{{''.join(map(prose_command, chars))}}}"
    # MathJax reads no commands inside \text, so signs that need one stand outside it.
    font = "text" if font in ("textrm", "textsc") else font
    return "".join(
        "".join(_ASCII[char] + "{}" for char in group) if special else f"\\{font}{{{''.join(group)}}}"
        for special, group in groupby(chars, key=_ASCII.__contains__)
    )


def _character(char: str, ams: bool) -> str:
    if char in _ASCII or char.isascii():
        return _ASCII.get(char, char)
    if char == "°":
        return r"^\circ"
    if ams:
        command = symbols.KERNEL_COMMANDS.get(char) or symbols.AMS_COMMANDS.get(char)
        return "\\" + command if command else char
    if command := maths_command(char):
        return command
    if command := prose_command(char):
        return f"\\textrm{{{command}}}"
    return formula_latex(tuple(map(Symbol, approximation(char))))


def _node(node: Node, ams: bool) -> str:
    match node:
        case Symbol():
            return _character(node.char, ams)
        case Name():
            if node.text in symbols.FUNCTIONS:
                return "\\" + node.text
            return f"\\operatorname{{{node.text}}}" if ams else f"\\mathrm{{{node.text}}}"
        case Script():
            body = formula_latex(node.body, ams)
            is_bare = len(body) == 1 and body.isascii() and body.isalnum()
            return "_^"[node.raised] + (body if is_bare else f"{{{body}}}")
        case Fraction():
            above, below = formula_latex(node.above, ams), formula_latex(node.below, ams)
            if node.ruled or ams:
                return f"\\{'frac' if node.ruled else 'binom'}{{{above}}}{{{below}}}"
            return f"{{{above} \\choose {below}}}"
        case Root():
            degree = formula_latex(node.degree, ams)
            if degree and not degree.isalnum():
                degree = f"{{{degree}}}"
            return f"\\sqrt{f'[{degree}]' if degree else ''}{{{formula_latex(node.body, ams)}}}"
        case Accent():
            return f"\\{node.command}{{{formula_latex(node.body, ams)}}}"
        case Fenced():
            left, right = (_character(bracket, ams) or "." for bracket in (node.left, node.right))
            gap = " " if _ENDS_IN_COMMAND.search(left) else ""
            return f"\\left{left}{gap}{formula_latex(node.body, ams)}\\right{right}"
