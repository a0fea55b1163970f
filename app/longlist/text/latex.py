"""Markup as one line of LaTeX that compiles without any package and runs no command from the text.

Nothing of the source is copied through: the output is written from the tree.
"""

import re
from itertools import groupby

from longlist.text.addresses import target
from longlist.text.characters import approximation, maths_command, prose_command
from longlist.text.latex_formulas import formula_latex
from longlist.text.markup import parse
from longlist.text.mending import BROKEN_WORD_GAP
from longlist.text.plain import to_plain
from longlist.text.tree import Formula, Span, Style, Symbol, Words

_COMMANDS = {
    Style.BOLD: "textbf",
    Style.ITALIC: "emph",
    Style.UNDERLINE: "underline",
    Style.SMALL_CAPS: "textsc",
    Style.CODE: "texttt",
    Style.RAISED: "textsuperscript",
    Style.LOWERED: "textsubscript",
}
_SPECIAL = re.compile(r"[^ !\"'-;=?-\[\]a-z]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# An empty group goes between characters that TeX, or our own parser, would read as one mark.
_LIGATURE = re.compile(
    r"(?<=[-–—])(?=[-–—])|(?<=['’”])(?=['’”])|(?<=[!?“‘])(?=[“‘])|(?<=\])(?=\()"
    rf"|{BROKEN_WORD_GAP}"
)
_JOINT = "\x00"
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_SIMPLE_QUOTATION = re.compile(r"(?<!\w)‘(?=[^‘’'“”]{1,60}[’'](?![\w'’]))")
_MOST_PASSES = 4


def to_latex(markup: str, protect_case: bool = False, *, keep_unicode: bool = False) -> str:
    """`protect_case` braces capitals and maths against BibTeX's styles.

    Characters that pdflatex cannot set are transliterated, or left out if they are not letters;
    `keep_unicode` keeps them instead, for XeLaTeX and LuaLaTeX.
    """
    # Writing changes some things (α becomes a formula), so the result is read and written until it rests:
    # exporting what was imported from an export then changes nothing.
    for _ in range(_MOST_PASSES):
        latex = _Writer(protect_case, keep_unicode).write(markup)
        if latex == markup:
            break
        markup = latex
    return markup


def beyond_latex(markup: str) -> str:
    """The characters that `to_latex` has to transliterate or leave out, each once."""
    chars = dict.fromkeys(_NOT_ASCII.findall(to_plain(markup)))
    return "".join(
        char for char in chars if not _can_set(char) and (char.isalpha() or not approximation(char))
    )


def _can_set(char: str) -> bool:
    return bool(prose_command(char) or maths_command(char))


class _Writer:
    def __init__(self, protect_case: bool, keep_unicode: bool) -> None:
        self._protect_case = protect_case
        self._keep_unicode = keep_unicode
        self._stars = 0
        self._at_start = True

    def write(self, markup: str) -> str:
        self._stars = markup.count("*") + markup.count("&#") + markup.count("\\textasterisk")
        parts = []
        for paragraph in parse(markup):
            for url, group in groupby(paragraph, key=lambda span: span.url):
                spans = list(group)
                parts.append(self._link(spans, url) if url else self._spans(spans))
                self._at_start = False
            parts.append(" ")
        return re.sub("  +", " ", "".join(parts)).strip()

    def _link(self, spans: list[Span], url: str) -> str:
        # \url and \href need packages.
        label = spans[0].text if len(spans) == 1 and isinstance(spans[0], Words) else ""
        if label.isascii() and target(label) == url:
            return self._protected(f"\\texttt{{{self._escaped(label)}}}")
        address = self._escaped(re.sub(r'[^!-~]|[\\{}^|<>`"*]', _percent_encoded, url))
        link = f"{{{self._spans(spans, protect=False)}}}~(\\texttt{{{address}}})"
        return self._protected(link)

    def _protected(self, latex: str) -> str:
        if not self._protect_case or not latex:
            return latex
        # BibTeX takes a group that opens with a command for one accented letter, and changes its case.
        return f"{{{{{latex}}}}}" if latex[0] == "\\" else f"{{{latex}}}"

    def _spans(self, spans: list[Span], protect: bool = True) -> str:
        parts = []
        for style, group in groupby(spans, key=lambda span: span.style):
            latex = self._run(list(group), protect and not style)
            for each in style if latex else ():
                latex = f"\\{_COMMANDS[each]}{{{latex}}}"
            parts.append(self._protected(latex) if style and protect else latex)
        return "".join(parts)

    def _run(self, spans: list[Span], protect: bool) -> str:
        parts = []
        pieces = [piece for span in spans for piece in self._split(span)]
        for is_maths, group in groupby(pieces, key=lambda piece: isinstance(piece, Formula)):
            if is_maths:
                maths = tuple(node for piece in group if isinstance(piece, Formula) for node in piece.maths)
                latex = formula_latex(maths)
                # Our parser takes $5$6 for two prices, and TeX takes $$ for a display.
                latex = (
                    f"${latex}$" if latex and not _looks_like_prose(latex) else f"${{{latex}}}$" * bool(latex)
                )
                parts.append(self._protected(latex) if protect else latex)
            else:
                text = "".join(piece.text for piece in group if isinstance(piece, Words))
                parts.append(self._prose(text, protect and self._protect_case))
            self._at_start = False
        return "".join(parts)

    def _split(self, span: Span) -> list[Span]:
        """The span with its mathematical characters as formulas, and those beyond LaTeX replaced."""
        if isinstance(span, Formula) or span.text.isascii():
            return [span]
        pieces: list[Span] = []
        for is_prose, chars in groupby(span.text, key=lambda char: bool(prose_command(char))):
            if is_prose:
                pieces.append(Words("".join(chars)))
                continue
            for char in chars:
                if self._keep_unicode and (char.isalpha() or not maths_command(char)):
                    pieces.append(Words(char))
                elif maths_command(char):
                    pieces.append(Formula((Symbol(char),)))
                elif nearest := approximation(char):
                    pieces.append(Words(nearest))
        return pieces

    def _prose(self, text: str, protect: bool) -> str:
        if protect:
            text = _WORD.sub(self._mark_capitals, text)
        return self._escaped(text).replace("\x01", "{").replace("\x02", "}")

    def _mark_capitals(self, word: re.Match[str]) -> str:
        # Every style keeps a title's first letter, and a brace there would upset sorting.
        rest = word[0][1:] if self._at_start and word.start() == 0 and word[0][0].isascii() else word[0]
        return f"\x01{word[0]}\x02" if rest != rest.lower() else word[0]

    def _escaped(self, text: str) -> str:
        text = _SIMPLE_QUOTATION.sub("\x03", _LIGATURE.sub(_JOINT, text))
        text = _SPECIAL.sub(lambda found: prose_command(found[0]) or found[0], text)
        if self._stars > 1:
            text = text.replace("*", "{*}")
        return text.replace(_JOINT, "{}").replace("\x03", "`")


def _looks_like_prose(latex: str) -> bool:
    return not re.search(r"[\\^_{=]", latex) and latex[0].isdigit() and not latex[-1].isalnum()


def _percent_encoded(found: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in found[0].encode())
