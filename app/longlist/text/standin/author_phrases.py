"""Patterns for the phrases with which authors present their work: "we propose", "which we call"."""

import re
from functools import lru_cache

AUTHORS = (
    r"\b(?:[Ww]e(?<![Ii]f we)(?<![Oo]nce we)(?<![Ww]hen we)|"  # "if we" supposes, and states nothing
    r"(?:^|(?<=, ))I|(?:[Tt]his|[Oo]ur|[Tt]he present|[Tt]he current) "
    r"(?:paper|manuscript|work|study|article|research|review|report|survey|trial)(?! we\b))\b"
)
PROPOSING = (
    r"(?:propos|introduc|releas|creat|devis|curat|contribut|describ|provid)(?:e[sd]?|ing)|"
    r"(?:present|develop|design|construct|unveil|pioneer|offer|suggest|establish)(?:s|ed|ing)?|builds?|built|"
    r"puts? (?:forward|forth)"
)
CALLED = (
    r"(?:called|named|dubbed|termed|coined|namely|titled|denoted|known as|referred to as|abbreviated|"
    r"(?:we )?(?:call|name|term|dub|coin)(?: it| (?:this|our|the) \w+)?|(?:we )?refer to(?: \w+){0,2} as)"
    r"(?: as)?"
)
_HINTS_AT_NAMING = ("call", "name", "dub", "term", "coin", "titled", "denoted", "known", "refer", "abbrev")
_AUTHORS_OR_OUR = re.compile(AUTHORS + r"|\b[Oo]ur\b")


def may_name(text: str) -> bool:
    """A quick test for CALLED."""
    return any(map(text.__contains__, _HINTS_AT_NAMING))


@lru_cache(maxsize=64)  # several steps ask about each sentence
def authors_speak(sentence: str) -> bool:
    """Whether the sentence has "we", "our", "this paper" or the like."""
    # The substring tests spare most sentences the slower search.
    if "We " in sentence or " we " in sentence or "Our " in sentence or " our " in sentence:
        return True
    might = "I " in sentence or "his " in sentence or "he present " in sentence or "he current " in sentence
    return might and _AUTHORS_OR_OUR.search(sentence) is not None
