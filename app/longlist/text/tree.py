"""The small tree that markup is parsed into and that every renderer reads.

Prose is a flat row of spans, each with all its styles, so that one text has one tree however its source was
nested. Only formulas nest, and only as deep as their parser allows.
"""

from __future__ import annotations

from enum import IntFlag
from typing import NamedTuple


class Style(IntFlag):
    NONE = 0
    BOLD = 1
    ITALIC = 2
    UNDERLINE = 4
    SMALL_CAPS = 8
    CODE = 16
    RAISED = 32
    LOWERED = 64


GAP = "\u2009"
"""A space that a formula asks for. A plain " " is only how its source was laid out."""


class Symbol(NamedTuple):
    char: str
    font: str = ""  # a LaTeX font command without its backslash: "mathbb", "textrm"


class Name(NamedTuple):
    """An upright word in a formula: `log`, or a private macro."""

    text: str


class Script(NamedTuple):
    """A superscript or subscript of whatever precedes it."""

    raised: bool
    body: Maths


class Fraction(NamedTuple):
    above: Maths
    below: Maths
    ruled: bool = True  # a binomial coefficient has no rule


class Root(NamedTuple):
    body: Maths
    degree: Maths = ()


class Accent(NamedTuple):
    command: str
    body: Maths


class Fenced(NamedTuple):
    """Brackets that grow with their content; "" is no bracket."""

    left: str
    body: Maths
    right: str


Node = Symbol | Name | Script | Fraction | Root | Accent | Fenced
Maths = tuple[Node, ...]


class Words(NamedTuple):
    text: str
    style: Style = Style.NONE
    url: str = ""


class Formula(NamedTuple):
    maths: Maths
    displayed: bool = False
    style: Style = Style.NONE
    url: str = ""


Span = Words | Formula
Paragraph = tuple[Span, ...]
Document = tuple[Paragraph, ...]
