"""Markup as plain text."""

import re


def to_plain(markup: str) -> str:
    text = re.sub(r"\\+([%&#_])", r"\1", markup)
    text = re.sub(r"\\(?:text[a-z]+|emph|math[a-z]+|url|scshape)\b ?|[{}$]|\*\*", "", text)
    return " ".join(text.split())
