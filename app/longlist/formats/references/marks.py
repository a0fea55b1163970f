"""Carries formatting through citeproc-py, which knows only strings, and turns its result into spans.

The marks are Unicode's noncharacters. `cleaned` removes them from every text, so no record can forge one.
"""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from types import SimpleNamespace
from typing import NamedTuple

from longlist.text.cleaning import cleaned, single_spaced
from longlist.text.plain import span_text
from longlist.text.tree import Paragraph, Prose, Span, Style

_OPENS = {style: chr(0xFDD0 + place) for place, style in enumerate(Style)}
_STYLE_OF = {mark: style for style, mark in _OPENS.items()}
_CLOSE = "\ufdd8"
QUOTE, UNQUOTE = "\ufde0", "\ufde1"
_GUARD = "\ufde2"  # between two signs of a record's own, which tidying must leave as they are
_KEPT = "\ufde3"  # followed by a private character that numbers a span which passes through whole
_FIRST_KEPT = 0xF0000
_STYLES = "[\ufdd0-\ufdd8]*"
_MARK = re.compile(f"({_KEPT}.|[\ufdd0-\ufde2])")

_QUOTED = re.compile(r"""(?<![^\s(\[\ufdd0-\ufdd7])(?:["“]([^"“”]+)["”]|['‘](\S.{0,300}?)['’](?!\w))""")
_BETWEEN_SIGNS = re.compile(rf"(?<=[.,;:!?{UNQUOTE} ])(?=[.,;:!?])")
_DOUBLED = re.compile(rf"([.,;:!?])([\ufdd0-\ufdd8{UNQUOTE}]*)([.,;:!?])")


class Quotes(NamedTuple):
    """How a style's language quotes."""

    outer: tuple[str, str] = ("“", "”")
    inner: tuple[str, str] = ("‘", "’")
    hold_punctuation: bool = False  # as in American English: “Title,”


def _styled(style: Style, text: object) -> str:
    return f"{_OPENS[style]}{text}{_CLOSE}" if text else ""


FORMATTER = SimpleNamespace(
    preformat=str,
    Italic=partial(_styled, Style.ITALIC),
    Oblique=partial(_styled, Style.ITALIC),
    Bold=partial(_styled, Style.BOLD),
    Light=str,
    Underline=partial(_styled, Style.UNDERLINE),
    Superscript=partial(_styled, Style.RAISED),
    Subscript=partial(_styled, Style.LOWERED),
    SmallCaps=partial(_styled, Style.SMALL_CAPS),
)
"""What citeproc-py calls a formatter."""


def literal(text: str) -> str:
    """An address or a number, which must come out sign for sign."""
    return _BETWEEN_SIGNS.sub(_GUARD, single_spaced(cleaned(text)).strip())


def marked(spans: Sequence[Span], kept: list[Span]) -> str:
    """Words of a record as a string. Formulas and links are added to `kept`, and only numbered here."""
    parts = []
    for span in spans:
        if isinstance(span, Prose) and not span.url:
            text = single_spaced(cleaned(span.text))
            for style in span.style:
                text = _styled(style, text)
            parts.append(text)
        else:
            parts.append(_KEPT + chr(_FIRST_KEPT + len(kept)))
            kept.append(span)
    text = _QUOTED.sub(lambda found: QUOTE + (found[1] or found[2]) + UNQUOTE, "".join(parts).strip())
    return _BETWEEN_SIGNS.sub(_GUARD, text.replace("'", "’"))


def unmarked(text: str, kept: Sequence[Span]) -> str:
    return _MARK.sub(lambda found: span_text(_kept(found[0], kept)) if found[0][1:] else "", text)


def _kept(mark: str, kept: Sequence[Span]) -> Span:
    return kept[ord(mark[1]) - _FIRST_KEPT]


def spans_of(text: str, kept: Sequence[Span], quotes: Quotes) -> Paragraph:
    spans: list[Span] = []
    styles, depth = [Style.NONE], 0
    for piece in _MARK.split(_tidied(text, quotes)):
        if piece in _STYLE_OF:
            # Italics inside italics are upright.
            style = _STYLE_OF[piece]
            styles.append(styles[-1] ^ style if style is Style.ITALIC else styles[-1] | style)
        elif piece == _CLOSE:
            styles.pop()
        elif piece in (QUOTE, UNQUOTE):
            depth -= piece == UNQUOTE
            pair = quotes.inner if depth % 2 else quotes.outer
            spans.append(Prose(pair[piece == UNQUOTE], styles[-1]))
            depth += piece == QUOTE
        elif piece.startswith(_KEPT):
            span = _kept(piece, kept)
            spans.append(span._replace(style=span.style | styles[-1]))
        elif piece and piece != _GUARD:
            spans.append(Prose(piece, styles[-1]))
    return _joined(spans)


def _tidied(text: str, quotes: Quotes) -> str:
    """Mends the seams between a record's words and a style's punctuation, which citeproc-py leaves."""
    text = re.sub(rf"(?<= )({_STYLES}) +", r"\1", single_spaced(text) if "\n" in text else text)
    text = re.sub(rf"\. (?={_STYLES},)", "", text)
    text = re.sub(rf" ({_STYLES})(?=[.,](?!\w)|$)", r"\1", text).lstrip()
    for _ in range(2):  # up to three signs meet
        text = _DOUBLED.sub(_one_sign, text)
    if quotes.hold_punctuation:
        text = re.sub(rf"([.?!]{_STYLES}(?:{UNQUOTE}{_STYLES})+),", r"\1", text)
        text = re.sub(rf"((?:{UNQUOTE}{_STYLES})+)([.,])", r"\2\1", text)
    return text


def _one_sign(found: re.Match[str]) -> str:
    first, between, second = found.groups()
    is_needless = first == second or (second in ".:" and first in "!?:;")
    return first + between if is_needless else found[0]


def _joined(spans: Sequence[Span]) -> Paragraph:
    joined: list[Span] = []
    for (is_prose, style, url), run in groupby(spans, lambda s: (isinstance(s, Prose), s.style, s.url)):
        if is_prose:
            joined.append(Prose("".join(span.text for span in run if isinstance(span, Prose)), style, url))
        else:
            joined += run
    return tuple(joined)
