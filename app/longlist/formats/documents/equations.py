"""Reads the equations that Longlist writes into a Word document as TeX again."""

import re
from collections.abc import Iterable
from typing import Any

from docx.oxml.ns import qn

from longlist.text.symbols import MATHS_ACCENTS

Element = Any  # of lxml

_ACCENTS = {mark: command for command, mark in reversed(MATHS_ACCENTS.items())}
_AROUND = {"sub": "_{%s}", "sup": "^{%s}", "num": "{%s}", "den": "{%s}", "rad": r"\sqrt%s", "deg": "[%s]"}
_FONTS = {"b": r"\mathbf{%s}", "p": r"\mathrm{%s}"}


def as_tex(element: Element) -> str:
    name = str(element.tag).rpartition("}")[2]

    def setting(of: str, default: str = "") -> str:
        found = element.find(f"{qn(f'm:{name}Pr')}/{qn(f'm:{of}')}")
        return default if found is None else str(found.get(qn("m:val"), "1"))

    if name == "t":
        return _escaped(element.text or "")
    if not (inner := "".join(map(as_tex, element))):
        return ""
    match name:
        case "r" if setting("nor") and re.search(r"\w", inner):
            return rf"\text{{{inner}}}"
        case "r":
            return _FONTS.get(setting("sty"), "%s") % inner
        case "e" if element.getparent().tag == qn("m:rad"):
            return f"{{{inner}}}"
        case "f":
            return rf"\binom{inner}" if setting("type") == "noBar" else rf"\frac{inner}"
        case "d" if not inner.startswith(r"\binom"):
            return _escaped(setting("begChr", "(")) + inner + _escaped(setting("endChr", ")"))
        case "acc":
            return rf"\{_ACCENTS.get(setting('chr'), 'hat')}{{{inner}}}"
        case "bar":
            return rf"\{'over' if setting('pos') == 'top' else 'under'}line{{{inner}}}"
    return _AROUND.get(name, "%s") % inner


def with_script(run: Element) -> str:
    """The text of an ordinary run, which is raised or lowered in a simple formula."""
    place = run.find(f"{qn('w:rPr')}/{qn('w:vertAlign')}")
    sign = None if place is None else {"superscript": "^", "subscript": "_"}.get(place.get(qn("w:val")))
    return f"${sign}{{{_escaped(run.text)}}}$" if sign else str(run.text)


def joined(pieces: Iterable[str]) -> str:
    """Formulas that touch become one, and so do the runs of one script."""
    text = ""
    for piece in pieces:
        script = re.search(r"([_^])\{[^{}]*\}\$$", text)
        if script and piece.startswith(f"${script[1]}{{"):
            text = text[:-2] + piece[3:]
        else:
            text = text[:-1] + piece[1:] if text.endswith("$") and piece.startswith("$") else text + piece
    return text


def _escaped(text: str) -> str:
    return re.sub(r"[{}$%&#_]", r"\\\g<0>", text.replace("\\", r"\backslash ")).replace("\u200b", "")
