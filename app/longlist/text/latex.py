"""Markup as LaTeX."""

import re

from longlist.text.plain import to_plain


def to_latex(markup: str, protect_case: bool = False) -> str:
    text = re.sub(r"[^ -~]|[\\^~]", "", to_plain(markup))
    text = re.sub(r"([%&#_])", r"\\\1", text)
    return re.sub(r"(\w*[A-Z]\w*)", r"{\1}", text) if protect_case else text
