"""Reads text that mixes LaTeX, Markdown and HTML entities into a document, in one pass that cannot fail."""

import re
from functools import lru_cache

from longlist.text import addresses, latex_marks, prose_marks
from longlist.text.assembly import single_spaced
from longlist.text.cleaning import cleaned
from longlist.text.mending import BROKEN_WORD_GAP
from longlist.text.scanner import Scanner
from longlist.text.tree import Document, Words

# Every branch opens with a literal, which lets the regular-expression engine skip ordinary text quickly.
_MARK = re.compile(
    r"\\|\$|\{|\}|\*\**|__*|`|~|\[|\]|<|&(?=#?\w{1,31};)|''|\^(?=\{)|---*|-(?=\s)"
    r"|:(?=//)|\.(?<=[wW]{3}\.)|/(?:(?<=\.com/)|(?<=\.io/)|(?<=\.co/))"
    r"|\n(?:[^\S\n]*+\n\s*+|(?<=[.:;]\n)[^\S\n]*+[-*•][ ])"
)
_READERS = {
    "\\": latex_marks.backslash,
    "$": latex_marks.dollar,
    "{": latex_marks.left_brace,
    "}": latex_marks.right_brace,
    "^": prose_marks.script,
    "*": prose_marks.emphasis,
    "_": prose_marks.emphasis,
    "`": prose_marks.backtick,
    "'": prose_marks.quotes,
    "~": latex_marks.tilde,
    "-": prose_marks.hyphens,
    "\n": prose_marks.line_end,
    "&": prose_marks.entity,
    "[": prose_marks.left_bracket,
    "]": prose_marks.right_bracket,
    "<": prose_marks.angle,
}
_NEEDS_ESCAPE = re.compile(
    r"[\\${}*_`~\[\]<&^]|(?<=-)-|(?<=')'|:(?=//)|(?<=[wW]{3})\.|(?:(?<=\.com)|(?<=\.io)|(?<=\.co))/|\((?=cid:)"
    rf"|-{BROKEN_WORD_GAP}|\n(?=[^\S\n]*+[-•] )"
)


@lru_cache(maxsize=8)  # an import asks for the plain text, the fingerprint and the title of each in turn
def parse(markup: str) -> Document:
    text = cleaned(markup)
    if first := _MARK.search(text):
        return _read(text, first)
    text = single_spaced(text).strip(" ")
    return ((Words(text),),) if text else ()


def as_markup(text: str) -> str:
    """Markup that every renderer shows as exactly this text: for names, tags and whatever else is literal."""
    return _NEEDS_ESCAPE.sub(lambda found: f"&#{ord(found[0])};", cleaned(text))


def _read(text: str, found: re.Match[str] | None) -> Document:
    scan = Scanner(text)
    while found:
        mark, start = found[0], found.start()
        if mark in ":./" and (extent := addresses.bare_address(text, scan.at, start)):
            scan.prose_until(extent[0])
            scan.at = extent[1]
            scan.address(text[extent[0] : extent[1]])
        else:
            scan.prose_until(start)
            scan.at = found.end()
            reader = _READERS.get(mark[0])
            if not reader or not reader(scan, mark, start):
                scan.pieces.append(mark)
        found = _MARK.search(text, scan.at)
    scan.prose_until(len(text))
    for group in reversed(scan.groups):
        scan.finish(group)
        if group.is_bare:
            scan.pieces[group.start] = "{"  # it was never closed, so it is no markup
    return scan.out.document()
