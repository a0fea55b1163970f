"""Markup as Markdown that shows the same text and formulas, and in which nothing else becomes markup."""

import re
from enum import StrEnum
from itertools import groupby

from longlist.text.latex_formulas import formula_latex
from longlist.text.markup import as_markup, parse
from longlist.text.plain import formula_text
from longlist.text.tree import Formula, Paragraph, Span, Style, Symbol, Words


class Flavour(StrEnum):
    GITHUB = "github"
    OBSIDIAN = "obsidian"  # pandoc reads this too


_BACKSLASHED = re.compile(
    r"[*$]|(?<![^\W_])_|_(?![^\W_])|(?<!\S)#(?=\d*[^\W\d])|^#|#$|&(?=#?\w+;)|<(?=[^\s\d=])"
)
# A backslash before any of these would be read as LaTeX by some readers, ours among them.
_AS_ENTITY = re.compile(
    r"[\\`|]|~(?=.*~)|\^(?=\[|\S*\^)|\[(?=[\[^@!]|[ xX]\])|\](?=[(\[:{])|(?<=%)%|(?<==)=|(?<!\w)@(?=\w)|!$"
    r"|\{(?=[#.=])"
)
_BLOCK_START = re.compile(r"^(?:[>+=:-]|\d+(?=[.)](?: |$))|\((?=\w+\) ))")
_SAFE_ON_GITHUB = re.compile(r"(?:[^\\*_<>&`\[\]~|]|\\[a-zA-Z])*")
_EMPHASIS = {Style.BOLD: "**", Style.ITALIC: "*", Style.BOLD | Style.ITALIC: "***"}
_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.RAISED: "sup", Style.LOWERED: "sub"}
_SHOWN = Style.BOLD | Style.ITALIC | Style.RAISED | Style.LOWERED


def to_markdown(
    markup: str, flavour: Flavour = Flavour.GITHUB, *, paragraphs: bool = False, links: bool = True
) -> str:
    """One line, unless `paragraphs` keeps them apart. Without `links` it can be the text of a link."""
    lines = [_paragraph(paragraph, Flavour(flavour), links) for paragraph in parse(markup)]
    return ("\n\n" if paragraphs else " ").join(_BLOCK_START.sub(_defused, line) for line in lines)


def escape_markdown(text: str) -> str:
    """As `to_markdown`, for text that holds no markup: a name, a tag."""
    return to_markdown(as_markup(text))


def _entity(found: re.Match[str]) -> str:
    return f"&#{ord(found[0])};"


def _defused(found: re.Match[str]) -> str:
    return f"&#{ord(found[0][0])};{found[0][1:]}"


def _escaped(text: str, in_link: bool) -> str:
    def one(found: re.Match[str]) -> str:
        if found[0] == "<":
            return "&lt;"
        return "\\" + found[0] if found.lastgroup == "backslashed" else _entity(found)

    return (_IN_LINK if in_link else _IN_PROSE).sub(one, text)


_IN_PROSE = re.compile(f"(?P<backslashed>{_BACKSLASHED.pattern})|{_AS_ENTITY.pattern}")
_IN_LINK = re.compile(rf"{_IN_PROSE.pattern}|[\[\]]")


def _paragraph(paragraph: Paragraph, flavour: Flavour, links: bool) -> str:
    parts = []
    groups = [(url, list(spans)) for url, spans in groupby(paragraph, key=lambda span: span.url * links)]
    for at, (url, spans) in enumerate(groups):
        address = re.sub(r"[\s<>()\\`|\[\]\"]", lambda found: f"%{ord(found[0]):02X}", url)
        if not url:
            parts.append(_spans(spans, flavour, not links, at + 1 < len(groups)))
        elif len(spans) == 1 and isinstance(spans[0], Words) and spans[0].text == address:
            parts.append(f"<{address}>")
        else:
            parts.append(f"[{_spans(spans, flavour, True, False)}]({address})")
    return "".join(parts)


def _spans(spans: list[Span], flavour: Flavour, in_link: bool, before_link: bool) -> str:
    runs = [
        (style, _run(list(group), flavour, in_link))
        for style, group in groupby(map(_simplified, spans), key=lambda span: span.style & _SHOWN)
    ]
    parts = []
    for at, (style, text) in enumerate(runs):
        before, after = runs[at - 1] if at else None, runs[at + 1] if at + 1 < len(runs) else None
        # Asterisks work only where CommonMark's rules on their neighbours allow; tags work anywhere.
        opens = before is None or (not before[0] and (text[:1].isalnum() or not before[1][-1:].isalnum()))
        closes = after is None or (not after[0] and (text[-1:].isalnum() or not after[1][:1].isalnum()))
        if style in _EMPHASIS and opens and closes and text == text.strip():
            parts.append(_EMPHASIS[style] + text + _EMPHASIS[style])
        else:
            tags = [_TAGS[each] for each in style]
            parts += [*(f"<{tag}>" for tag in tags), text, *(f"</{tag}>" for tag in reversed(tags))]
    markdown = "".join(parts)
    return markdown[:-1] + "&#91;" if before_link and markdown.endswith("[") else markdown


def _simplified(span: Span) -> Span:
    """A formula of digits and signs alone reads as well as text, and in every viewer."""
    if isinstance(span, Formula) and all(
        isinstance(node, Symbol) and not node.char.isalpha() for node in span.maths
    ):
        return Words(formula_text(span.maths), span.style, span.url)
    return span


def _run(spans: list[Span], flavour: Flavour, in_link: bool) -> str:
    def kind(span: Span) -> str:
        if isinstance(span, Formula):
            return "maths"
        return (
            "code"
            if span.style & Style.CODE and not re.search(r"[`'|]|<[/a-zA-Z]|^ | $", span.text)
            else "prose"
        )

    pieces = [(each, list(group)) for each, group in groupby(spans, key=kind)]
    texts = ["".join(span.text for span in group if isinstance(span, Words)) for _, group in pieces]
    parts = []
    for at, (each, group) in enumerate(pieces):
        text = texts[at]
        if each == "maths":
            maths = tuple(node for span in group if isinstance(span, Formula) for node in span.maths)
            before, after = texts[at - 1][-1:] if at else "", "".join(texts[at + 1 : at + 2])[:1]
            parts.append(_formula(formula_latex(maths, ams=True), flavour, before, after))
        elif each == "code":
            parts.append(f"`{text}`")
        elif at and pieces[at - 1][0] == "maths" and text[:1].isdigit() and flavour is Flavour.OBSIDIAN:
            parts.append(f"&#{ord(text[0])};{_escaped(text[1:], in_link)}")  # $x$2 would be no formula
        else:
            parts.append(_escaped(text, in_link))
    return "".join(parts)


def _formula(latex: str, flavour: Flavour, before: str, after: str) -> str:
    # A reader that knows no maths must not find a tag or a link in a formula either.
    latex = re.sub(r"<(?=[a-zA-Z/!?])", "< ", latex).replace("](", "] (").replace("[[", "[ [")
    if not latex:
        return ""
    stands_free = before in ("", " ", "(") and not after.isalnum()
    if flavour is Flavour.GITHUB and not (stands_free and _SAFE_ON_GITHUB.fullmatch(latex)):
        return f"$`{latex}`$"  # GitHub reads Markdown first, and formulas only in what is left
    return f"${latex}$"
