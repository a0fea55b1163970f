"""Finds the list of authors that a text opens with, in any style of reference.

Each word is given a letter for its shape, and a style is a pattern over those letters:

    W  Sample     I  "A." or "J.-P."    C  "A" or "AB"     p  van          w  any other word
    J  "Jr."      &  "and" or "&"       e  "et al."        Y  a year       x  anything else

Punctuation stands for itself, with `"` for every quotation mark and `-` for every dash.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from longlist.model.author import OTHERS, Author
from longlist.text.names import parse_name
from longlist.text.word_sets import word_set

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    r"(?P<x>[Ee]\.g\.|[Ii]\.e\.)|(?P<e>(?:et\.? ?al\b\.?|(?:and|&) (?:\d+ )?others\b))|(?P<J>(?:Jr"
    r"|Sr)\b\.?|(?:II|III|IV)(?=[,.]))"
    r"|(?P<And>(?:and|AND)\b|&|(?:…|\. ?\. ?\.)(?: ?&)?)|(?P<Y>(?:1[5-9]|20)\d\d[a-z]?\b|n\.d\.)"
    rf"|(?P<I>(?:{_LETTER}-)?{_LETTER}\.(?:-{_LETTER}\b\.?)*|(?:St|Md|Th|Ch)\.)"
    rf"|(?P<word>{_LETTER}++(?:['’-]{_LETTER}++)*+(?!\d)\*?|\((?!Eds?\)){_LETTER}++\)(?= {_LETTER}))|\w+|\S"
)
_PARTICLES = word_set(
    "van von vom der den de des del della di da das dos do du la le ten ter el al bin ben y zu"
)
_PUNCTUATION = (
    {sign: sign for sign in ",;.:()"} | dict.fromkeys("\"“”„‘'«`", '"') | dict.fromkeys("-–—|", "-")
)
_LONGEST_LIST = 6000  # characters
# Words that show a title, a publisher or a journal where its capitals would pass for a name.
_NOT_A_NAME = re.compile(
    r"^In (?![A-Z][a-z])|\b(?:The|Of|For|With|Without|From|Is|Are|And|On|Via|What|Why|How|When|Not"
    r"|Your?(?= Need)|All|Towards?"
    r"|Learning|Training|Models?|Networks?|Nets|Neural|Deep|Data|Language|Machines?|Survey|Theory|Analysis"
    r"|Methods?|Systems?|Vision|Graphs?|Search|Anything|Large|Linear|Random|Bayesian|Gradient|Policy|Week"
    r"|Press|Journal|Proceedings|Conference|Workshop|Associates|Springer|Elsevier|Publish\w+|IEEE|ACM|PMLR"
    r"|\w{4,}(?:tions?|ments?|ics|ity|ities|ive|ised|ized|ical|ology|formers?|coders?|ational|arial))\b"
)

_FAMILY = "p{0,3}W(?:p{0,2}W){0,3}"
_SUFFIX = "(?:,?J)?"
_INVERTED = rf"(?:{_FAMILY}|[Cwp]){_SUFFIX},(?:I[Ip]{{0,4}}(?:C(?=[,;&(]))?|C{{1,3}}(?=[,;&(Y.e])){_SUFFIX}"
_INITIALS_FIRST = f"I{{1,5}}(?:WI{{1,2}})?(?:{_FAMILY}|[Cwp](?=[,&.])){_SUFFIX}"
_INITIALS_LAST = f"(?:{_FAMILY}|[Cwp])(?:I{{1,4}}C?|C{{1,2}}I?)p{{0,2}}J?"
_IN_FULL = f"[WIC][WICp]{{0,5}}(?:W|(?<=W)[Cp]){_SUFFIX}"
_INVERTED_IN_FULL = f"{_FAMILY}{_SUFFIX},[WI][WICp]{{0,3}}{_SUFFIX}"
_ANY_NAME = "[WCpw]{1,3}|[Ww]I[Ww](?=,)"  # people do register theirs in lower case, or as one word
_BETWEEN = re.compile("[,;]?&|[,;]")
_AFTER_NAME = r'(?=[,;&.:("eY-]|$)'


class _Style(NamedTuple):
    first: re.Pattern[str]
    other: re.Pattern[str]
    has_initials: bool


def _style(first: str, other: str, *, has_initials: bool) -> _Style:
    # A name may run into the title only where its last initial has the full stop.
    end = f"(?:{_AFTER_NAME}|(?<=[IJ]))"
    return _Style(re.compile(f"(?:{first}){end}"), re.compile(f"(?:{other}){end}"), has_initials)


_VANCOUVER = _style(_INITIALS_LAST, f"{_INITIALS_LAST}|[Ww]{{1,2}}(?=,W[CI])", has_initials=True)
_FAMILIES_ONLY = _style(rf"{_FAMILY}(?=,?e|(?:,{_FAMILY}){{0,3}},?&|,?\(?Y)", _FAMILY, has_initials=False)
_STYLES = (
    _style(
        f"{_INVERTED}|w,w(?=,W,I)",
        f"{_INVERTED}|(?:[Ww],w|W{{1,2}})(?=,?&|,W,I)|(?<=&)W(?=[.(])",
        has_initials=True,
    ),  # APA, Nature, Springer
    _style(_INITIALS_FIRST, f"{_INITIALS_FIRST}|W(?=,?&|,I)|(?<=&)W", has_initials=True),  # IEEE
    _VANCOUVER,
    _style(_INVERTED, _INITIALS_FIRST, has_initials=True),
    _style(
        f"{_IN_FULL}|[Ww]{{2,3}}(?=,WW,)",
        f"{_IN_FULL}|(?:{_ANY_NAME})(?=,?&|,[WI]{{2}})|(?<=&)[Ww]{{1,2}}(?=[.])",
        has_initials=False,
    ),
    _style(
        f"(?!W[WI]+,W[WI]*W){_INVERTED_IN_FULL}", f"{_IN_FULL}|(?:{_ANY_NAME})(?=,&|,WW)", has_initials=False
    ),  # Chicago, MLA
    _style(
        f"(?!WW|WI){_INVERTED_IN_FULL}|{_INVERTED_IN_FULL}(?=;|&W,|,W,W)",
        _INVERTED_IN_FULL,
        has_initials=False,
    ),
    _FAMILIES_ONLY,
)


class LeadingAuthors(NamedTuple):
    authors: tuple[Author, ...]
    rest: str  # the text after them
    is_plain: bool  # initials, "et al." or their number show that these are names, and no words of a title


def leading_authors(text: str) -> LeadingAuthors | None:
    """The longest list of names that the text opens with."""
    tokens = list(_tokens(text))
    shapes = "".join(shape for shape, _ in tokens)
    best: LeadingAuthors | None = None
    initialled = 0  # how many names a style with initials has found
    for style in _STYLES:
        spans = _names(shapes, style)
        names = [text[tokens[first][1].start() : tokens[last - 1][1].end()] for first, last in spans]
        while len(names) > 1 and _NOT_A_NAME.search(names[-1]) and "&" not in shapes[: spans[-1][0]]:
            del names[-1], spans[-1]  # a title, in a style that has only commas
        if not spans:
            continue
        et_al = re.match(r"[,;.]?&?e", shapes[spans[-1][1] :])
        end = tokens[spans[-1][1] - 1 + (et_al.end() if et_al else 0)][1].end()
        if best and len(text) - end >= len(best.rest):
            continue
        if initialled == len(spans) and not style.has_initials and _runs_into_title(text, end, len(spans)):
            continue
        if 4 * sum(bool(_NOT_A_NAME.search(name)) for name in names) > len(names):
            continue
        is_last = style is _VANCOUVER
        authors = [_author(name, initials_last=is_last) for name in names]
        if gap := re.search(r"…|\. ?\. ?\.", text[:end]):  # APA leaves out the middle of a long list
            del authors[sum(tokens[first][1].start() < gap.start() for first, _ in spans) :]
        listed = shapes[: spans[-1][1]]
        is_long = len(names) > (1 if style.has_initials else 2) and style is not _FAMILIES_ONLY
        is_plain = "I" in listed or is_long or bool(et_al)
        best = LeadingAuthors((*authors, *([OTHERS] if et_al or gap else [])), text[end:], is_plain)
        initialled = len(spans) if style.has_initials else 0
    return best


def _runs_into_title(text: str, end: int, names: int) -> bool:
    """Whether the last word is that of a title, as in "Sample, I. MossNet: ...", and no family name."""
    return names > 1 or (
        text.startswith(":", end) and bool(re.search(r", \w\.|;\d", text[:end] + text[-60:]))
    )


def _tokens(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """The words with their shapes, as far as they could be names."""
    plain_words = 0
    for token in _TOKEN.finditer(text, 0, _LONGEST_LIST):
        shape = _shape(token)
        yield shape, token
        plain_words = 0 if shape in ",;&" else plain_words + 1
        if shape in 'xY:"' or plain_words > 9:
            return


def _shape(token: re.Match[str]) -> str:
    if token.lastgroup != "word":
        return "&" if token.lastgroup == "And" else token.lastgroup or _PUNCTUATION.get(token[0], "x")
    word = token[0]
    if word.islower():
        return "p" if word in _PARTICLES else "w"
    is_initials = word.isupper() and len(word.replace("-", "")) <= 3
    return "C" if is_initials or re.fullmatch(r"[A-Z]-[a-z]", word) else "W"


def _names(shapes: str, style: _Style) -> list[tuple[int, int]]:
    """Where each name starts and ends. The name after "and" is the last, unless another "and" follows it."""
    name = style.first.match(shapes)
    spans = []
    is_last = False
    while name:
        spans.append(name.span())
        between = _BETWEEN.match(shapes, name.end())
        if not between or (is_last and between[0] != "&"):
            break
        is_last = "&" in between[0]
        name = style.other.match(shapes, between.end())
    return spans


def _author(name: str, *, initials_last: bool) -> Author:
    return parse_name(re.sub(r"\.(?=[^\W\d])", ". ", name).replace("*", ""), initials_last=initials_last)
