"""Tells marks that are markup from the same marks in ordinary prose: prices, sets, angle brackets."""

import re

from longlist.text.commands import TAGS

LONGEST_FORMULA = 2000

_DOLLAR = re.compile(r"(?:[^$\\]|\\.){1,%d}+(?=\$)" % LONGEST_FORMULA, re.DOTALL)  # noqa: UP031
_TEX_SIGN = re.compile(r"[\\^_{=]")
_WORD = re.compile(r"[^\W\d_]{2}")
_BRACED = re.compile(r"\\[a-zA-Z]+|\{[^{}]*+\}")
_PHRASE = re.compile(r"\b[a-z]{2,}+[,.]?\s+[A-Za-z]{2,}+[,.]?\s+[a-z]{2,}")
_PRICE = re.compile(r"\d[\d,.]*+[kKMB]?[,.)]?\s+[A-Za-z]{2,}\s")
_PRICE_IN_A_CLAUSE = re.compile(r"\d+[kKMB]?, (?:and|or|but|to) ")


def closing_dollar(text: str, start: int) -> int:
    """Where the formula opened by the `$` before `start` ends, or -1 if that sign is money."""
    found = _DOLLAR.match(text, start)
    if not found:
        return -1
    end, source = found.end(), found[0]
    if source.count("{") > source.count("}") and ("\\text" in source or "box{" in source):
        return _past_nested_formula(text, start, end)
    loose = source[0].isspace() or source[-1].isspace() or source[-1] == "("
    before_digit = text[end + 1 : end + 2].isdigit()
    if not _TEX_SIGN.search(source):
        is_money = (
            source.isspace()
            or "`" in source
            or _PRICE_IN_A_CLAUSE.match(source)
            or (source[0].isdigit() and before_digit)
            or (loose and source[0].isspace() != source[-1].isspace() and _is_wordy(source))
            or (text[start - 2 : start - 1].isdigit() and source[-1].isdigit())
            or (loose and _PHRASE.search(source))
        )
    else:
        is_money = (loose or before_digit) and (
            _PRICE.match(source) or _PHRASE.search(_BRACED.sub("#", source))
        )
    return -1 if is_money else end


def _is_wordy(source: str) -> bool:
    return bool(_WORD.search(source)) and (len(source.split()) > 1 or source[0].isdigit())


def _past_nested_formula(text: str, start: int, first: int) -> int:
    end = first
    for _ in range(6):
        end = text.find("$", end + 1, start + LONGEST_FORMULA)
        if end < 0:
            break
        if text.count("{", start, end) == text.count("}", start, end):
            return end
    return first


SET = re.compile(r"\{(?![A-Z])[^{}\\$,]{1,30}+,[^{}\\$]{1,80}+\}(?!~\()")
"""Braces that a person wrote to be seen, as in `{0, 1}`."""

TAG = re.compile(r"<(/?)(?:jats:)?([a-zA-Z][a-zA-Z0-9]{0,15})(\s[^<>]{0,300}+|/)?>")
_FORMATTING = {*TAGS, "span", "p", "br"}
_HARMLESS_ATTRIBUTE = re.compile(r'\s*/?|\s+class="nocase"|\s+style="font-variant: ?small-caps;?"')


def has_formatting_tags(text: str) -> bool:
    """Whether the text's tags are the few that reference managers and publishers write, properly paired.

    One tag of any other kind means that the text is about tags, and then all are shown as written.
    """
    unclosed: list[str] = []
    for closing, name, attributes in TAG.findall(text):
        tag = name.lower()
        if tag not in _FORMATTING or not _HARMLESS_ATTRIBUTE.fullmatch(attributes):
            return False
        if tag in ("br", "p"):
            continue
        if not closing:
            unclosed.append(tag)
        elif not unclosed or unclosed.pop() != tag:
            return False
    return not unclosed
