"""Which links may be opened, and which one leads to a paper's code."""

import re


def is_safe_link(url: str) -> bool:
    return url.lower().startswith(("http://", "https://", "mailto:"))


def code_link(markup: str) -> str:
    found = re.search(r"https?://github\.com/[\w./-]*\w", markup)
    return found[0] if found else ""
