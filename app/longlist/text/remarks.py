"""A remark, a cell or a section's description: plain text, but for formulas between dollar signs."""

import re
from collections.abc import Iterator

from longlist.text.cleaning import cleaned
from longlist.text.formulas import parse_formula
from longlist.text.markup.delimiters import LONGEST_FORMULA, closing_dollar, has_tex_sign
from longlist.text.plain import span_text
from longlist.text.tree import Formula, Prose, Span

_OPENER = re.compile(r"(?<!\\)\$+")
_WORD = re.compile(r"[^\W\d_]{2}")
_END_OF_A_TERM = re.compile(r"[\w)\]|'′!%*]\Z")


def remark_spans(text: str) -> Iterator[Span]:
    """A formula is told from a price by the rules for an abstract, and by stricter ones."""
    done = at = 0
    while opener := _OPENER.search(text, at):
        signs, at = opener[0], opener.end()
        end = closing_dollar(text, at) if signs == "$" else text.find("$$", at, at + LONGEST_FORMULA)
        source = text[at:end] if end > at and len(signs) <= 2 else ""
        if _may_be_formula(source) and (maths := parse_formula(cleaned(source))):
            yield Prose(text[done : opener.start()])
            yield Formula(maths, displayed=signs == "$$")
            done = at = end + len(signs)
    yield Prose(text[done:])


def _may_be_formula(source: str) -> bool:
    """People type dollar signs for money more often than TeX, and a formula drops them and its spaces."""
    if "://" in source:
        return False
    has_words = " " in source and _WORD.search(source)
    return has_tex_sign(source) or bool(not has_words and _END_OF_A_TERM.search(source.rstrip()))


def remark_to_plain(text: str) -> str:
    return "".join(map(span_text, remark_spans(text)))
