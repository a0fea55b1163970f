"""Formulas as MathML."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from longlist.text.formulas import parse_formula
from longlist.text.mathml import formula_mathml
from longlist.text.tree import Formula
from tests.text.promises import FRAGMENTS

CHILDREN = {
    "msub": 2,
    "msup": 2,
    "munder": 2,
    "mover": 2,
    "mfrac": 2,
    "mroot": 2,
    "msubsup": 3,
    "munderover": 3,
}
TOKENS = {"mi", "mn", "mo", "mtext", "mspace"}


def mathml(latex):
    return formula_mathml(Formula(parse_formula(latex)))


def tree(latex):
    return ElementTree.fromstring(f"<p>{mathml(latex).replace('<wbr>', '')}</p>")


def shape(element):
    name = element.tag.removeprefix("m")
    return f"{name}({' '.join(map(shape, element)) or element.text or ''})"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"x_i^2", "subsup(i(x) i(i) n(2))"),
        (r"x^2_i", "subsup(i(x) i(i) n(2))"),
        (r"\frac{a+1}{\sqrt[3]{n}}", "frac(row(i(a) o(+) n(1)) root(i(n) n(3)))"),
        (r"\sum_{i}^n", "underover(o(∑) i(i) i(n))"),
        (r"n \log n", "i(n) space() i(log) space() i(n)"),
        (r"10,000.5", "n(10,000.5)"),
        (r"(0,1)", "o(() n(0) o(,) n(1) o())"),
        (r"\mathbb{R}\mathbf{x}\mathrm{poly}", "i(ℝ) i(𝐱) i(poly)"),
        (r"f'' := -g^\prime", "row(i(f) o(′′)) o(:=) o(−) row(i(g) o(′))"),
        (r"\hat{x}", "over(i(x) o(ˆ))"),
        (r"^2", "sup(row() n(2))"),
        (r"\text{<b>}", "text(<b>)"),
    ],
)
def test_a_formula_has_its_structure(latex, expected):
    assert " ".join(shape(child) for part in tree(latex) for child in part) == expected


def test_only_brackets_that_ask_for_it_grow():
    brackets = tree(r"(\left[\frac{a}{b}\right])").iter("mo")
    assert [(each.text, each.get("stretchy")) for each in brackets] == [
        ("(", "false"),
        ("[", "true"),
        ("]", "true"),
        (")", "false"),
    ]


def test_a_long_formula_can_break_after_a_sign():
    parts = ["".join(part.itertext()) for part in tree("f(a, b, c) = g(a + b + c) + 1")]
    assert parts == ["f(a,b,c)=", "g(a+b+c)+", "1"]


@given(st.lists(st.sampled_from([*FRAGMENTS, *"^_'" * 8]), max_size=30).map("".join))
def test_any_formula_is_well_formed_and_inert(latex):
    for part in tree(latex):
        for element in part.iter():
            assert element.tag in {*CHILDREN, *TOKENS, "math", "mrow", "msqrt"}
            assert len(element) == CHILDREN.get(element.tag, 0 if element.tag in TOKENS else len(element))
            assert not any(re.match("on|href|src", name) for name in element.attrib)
