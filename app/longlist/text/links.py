"""Which links may be opened, and which one leads to a paper's code."""

import re

from longlist.text.addresses import is_safe_link
from longlist.text.markup import parse
from longlist.text.plain import span_text

__all__ = ["code_link", "is_safe_link"]

_REPOSITORY = re.compile(
    r"https?://(?:www\.)?(?:git(?:hub|lab|ee|code)\.com|bitbucket\.org|codeberg\.org|gitlab\.[\w.-]+"
    r"|anonymous\.4open\.science|sourceforge\.net|(?:pypi|cran\.r-project)\.org)/[\w~.-]",
    re.IGNORECASE,
)
_SAYS_CODE = re.compile(
    r"\b(?:codes?|codebase|implementations?|repo|repository|software|open[- ]sourced?)\b", re.I
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?] (?=[A-Z])")


def code_link(markup: str) -> str:
    """A repository that the text names, or else a page that it says holds the code; "" if neither."""
    if "/" not in markup:
        return ""
    best, best_score = "", 0
    for paragraph in parse(markup):
        lead = ""  # the sentence since the previous link
        for span in paragraph:
            text = span_text(span)
            if not span.url.lower().startswith("http"):
                lead = _SENTENCE_END.split(lead[-300:] + text)[-1]
                continue
            label = "" if "/" in text else text
            score = 2 * bool(_REPOSITORY.match(span.url)) + bool(_SAYS_CODE.search(f"{lead} {label}"))
            if score > best_score:
                best, best_score = span.url, score
            lead = ""
    return best
