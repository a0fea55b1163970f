"""A remark, a cell or a section's description: plain text, but for formulas between dollar signs."""

import re
from collections.abc import Iterator

from longlist.text.cleaning import cleaned
from longlist.text.formulas import parse_formula
from longlist.text.markup.delimiters import LONGEST_FORMULA, closing_dollar
from longlist.text.plain import span_text
from longlist.text.tree import Formula, Prose, Span

_OPENER = re.compile(r"(?<!\\)\$+")


def remark_spans(text: str) -> Iterator[Span]:
    """A formula is told from a price by the same rules as in an abstract."""
    done = at = 0
    while opener := _OPENER.search(text, at):
        signs, at = opener[0], opener.end()
        end = closing_dollar(text, at) if signs == "$" else text.find("$$", at, at + LONGEST_FORMULA)
        source = text[at:end] if end > at and len(signs) <= 2 else ""
        if source and "://" not in source and (maths := parse_formula(cleaned(source))):
            yield Prose(text[done : opener.start()])
            yield Formula(maths, displayed=signs == "$$")
            done = at = end + len(signs)
    yield Prose(text[done:])


def remark_to_plain(text: str) -> str:
    return "".join(map(span_text, remark_spans(text)))
