"""A formula as an equation that Word can edit, in Office's own markup (OMML)."""

from itertools import groupby, pairwise
from typing import Any

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from longlist.text import symbols
from longlist.text.cleaning import cleaned
from longlist.text.formula_layout import spaced
from longlist.text.html import shown_character
from longlist.text.tree import Accent, Fenced, Fraction, Maths, Node, Root, Script, Symbol, UprightWord

Element = Any  # of lxml

_SPACED_BY_WORD = symbols.RELATIONS | symbols.OPERATORS | {",", ";"}
# LibreOffice takes a bracket without a partner, or a sign without terms, for a mistake unless it is text.
_LONE_SIGNS = frozenset("|‖()[]{}")
_SIGNS = _LONE_SIGNS | _SPACED_BY_WORD | frozenset("*-†⊤⊥")
_DEEPEST = 8  # brackets
_LOOKS = {
    "mathrm": {"sty": "p"},
    "mathbf": {"sty": "b"},
    "mathsf": {"scr": "sans-serif", "sty": "p"},
    "mathtt": {"scr": "monospace", "sty": "p"},
}


def element(tag: str, *children: Element, **attributes: object) -> Element:
    """The attributes are in the tag's namespace."""
    made = OxmlElement(tag, {qn(f"{tag[0]}:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def needs_equation(maths: Maths) -> bool:
    """Whether letters with one level of scripts cannot show it. Some viewers show no equations at all."""
    scripts = [at for at, node in enumerate(maths) if isinstance(node, Script)]
    nodes = (each for node in maths for each in _within(node))
    is_stacked = any(later == at + 1 for at, later in pairwise(scripts))
    return is_stacked or not all(isinstance(node, Symbol | UprightWord) for node in nodes)


def _within(node: Node) -> Maths:
    is_underlined = isinstance(node, Accent) and node.command == "underline"
    return node.body if isinstance(node, Script) or (isinstance(node, Accent) and is_underlined) else (node,)


def equation(maths: Maths) -> Element:
    return element("m:oMath", *_row(maths))


def _row(maths: Maths) -> list[Element]:
    # Each is a node with the scripts that follow it.
    atoms: list[tuple[Node, list[Script]]] = []
    for node in _paired(_with_needed_spaces(maths)):
        if isinstance(node, Symbol) and node.char in (_SIGNS if len(maths) == 1 else _LONE_SIGNS):
            atoms.append((node._replace(font="textrm"), []))
        elif not isinstance(node, Script):
            atoms.append((node, []))
        elif atoms:
            atoms[-1][1].append(node)
        else:  # as in `$^2$`; Word would draw an empty base as a box to fill in
            atoms.append((Symbol("\u200b"), [node]))
    row = []
    for font, run in groupby(atoms, lambda a: a[0].font if isinstance(a[0], Symbol) and not a[1] else None):
        if font is None:
            row += [_scripted(_node(node), scripts) for node, scripts in run]
        else:
            row.append(_run("".join(_character(node) for node, _ in run if isinstance(node, Symbol)), font))
    return row


def _with_needed_spaces(maths: Maths) -> list[Node]:
    nodes = spaced(maths, in_script=False)
    signs = [isinstance(node, Symbol) and node.char in _SPACED_BY_WORD for node in nodes]
    return [
        node
        for at, node in enumerate(nodes)
        if node != symbols.SOURCE_SPACE or not any(signs[max(at - 1, 0) : at + 2])
    ]


def _paired(nodes: list[Node]) -> list[Node]:
    """Brackets become one thing with what they hold, so that the script of `(a+b)^2` has a base."""
    rows: list[list[Node]] = [[]]
    for node in nodes:
        char = node.char if isinstance(node, Symbol) and not node.font else " "
        if char in "([{⟨⌈⌊" and len(rows) <= _DEEPEST:
            rows.append([node])
        elif char in ")]}⟩⌉⌋" and len(rows) > 1 and isinstance(left := rows[-1][0], Symbol):
            body = tuple(rows.pop()[1:])
            rows[-1].append(Fenced(left.char, body, char))
        else:
            rows[-1].append(node)
    return [node for row in rows for node in row]


def _character(symbol: Symbol) -> str:
    return symbol.char if symbol.char in " \u200b" else cleaned(shown_character(symbol))


def _run(text: str, font: str) -> Element:
    looks = {"nor": "1"} if font.startswith("text") else _LOOKS.get(font, {})
    words = element("m:t")
    words.text = text
    words.set(qn("xml:space"), "preserve")
    return element("m:r", *([_properties("r", **looks)] if looks else []), words)


def _properties(of: str, **values: str) -> Element:
    return element(f"m:{of}Pr", *(element(f"m:{name}", val=value) for name, value in values.items()))


def _part(name: str, maths: Maths) -> Element:
    return element(f"m:{name}", *_row(maths))


def _scripted(base: Element, scripts: list[Script]) -> Element:
    below = tuple(node for script in scripts if not script.raised for node in script.body)
    above = tuple(node for script in scripts if script.raised for node in script.body)
    parts = [_part(name, maths) for name, maths in (("sub", below), ("sup", above)) if maths]
    if not parts:
        return base
    return element(f"m:s{'Sub' if below else ''}{'Sup' if above else ''}", element("m:e", base), *parts)


def _node(node: Node) -> Element:
    match node:
        case Symbol():
            return _run(_character(node), node.font)
        case UprightWord(text):
            return _run(cleaned(text), "mathrm")
        case Script():
            return _scripted(_run("\u200b", ""), [node])
        case Fraction(above, below, ruled=True):
            return element("m:f", _part("num", above), _part("den", below))
        case Fraction(above, below):
            stack = element("m:f", _properties("f", type="noBar"), _part("num", above), _part("den", below))
            return element("m:d", element("m:e", stack))
        case Root(body, degree):
            hidden = _properties("rad", degHide="0" if degree else "1")
            return element("m:rad", hidden, _part("deg", degree), _part("e", body))
        case Accent("overline" | "underline" as command, body):
            side = "top" if command == "overline" else "bot"
            return element("m:bar", _properties("bar", pos=side), _part("e", body))
        case Accent(command, body):
            return element("m:acc", _properties("acc", chr=symbols.MATHS_ACCENTS[command]), _part("e", body))
        case Fenced(left, body, right):
            return element("m:d", _properties("d", begChr=left, endChr=right), _part("e", body))
