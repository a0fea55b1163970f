"""Picks a sentence as the title of an abstract that is not English, or that the English rules cannot use."""

import re
from itertools import accumulate

from longlist.text.standin.abstract import Abstract
from longlist.text.standin.choosing import LONGEST

_COMMONEST = (" the ", " and ", " of ", " to ")
_COMMON = (" we ", " is ", " for ", " that ", " with ", " are ", " this ", " by ", " were ", " from ")
# "We present", "we show that" and the like, in the languages that abstracts most often come in.
_ANNOUNCEMENT = re.compile(
    r"\b[Nn]ous (?:proposons|présentons|introduisons|étudions|montrons qu[e'’]) ?|"
    r"\b(?:[Pp]roponemos|[Pp]resentamos|[Ee]studiamos|[Mm]ostramos que|[Ss]e (?:propone|presenta)|"
    r"[Pp]ropomos|[Aa]presentamos|[Pp]roponiamo|[Pp]resentiamo|[Мм]ы (?:предлагаем|представляем)) |"
    r"\b(?:[Ww]ir (?:präsentieren|untersuchen|entwickeln)|(?:präsentieren|untersuchen|entwickeln) wir) |"
    r"(?:本文|我们)(?:提出|研究|介绍|设计)了?|本(?:研究|論文|稿)では[、，]?"
)


def is_english(abstract: Abstract) -> bool:
    """Whether a common English word comes at least once in 120 characters."""
    text = " " + abstract.lower_text
    counts = accumulate(map(text.count, _COMMONEST + _COMMON))
    return any(count * 120 >= len(abstract.text) for count in counts)


def main_sentence(abstract: Abstract) -> str:
    """What the authors announce, or else the sentence that shares most words with the others."""
    for sentence in abstract.sentences:
        found = _ANNOUNCEMENT.search(sentence)
        if found and len(sentence) - found.end() > 8:
            return clipped(sentence[found.end() :])

    def centrality(sentence: str) -> float:
        words = [word for word in sentence.lower().split() if len(word) > 4]
        return sum(map(abstract.weight, set(words))) / (len(words) + 6)

    return clipped(max(abstract.sentences, key=centrality))


def clipped(text: str) -> str:
    """Cuts at a comma if one is near the end, or else after a long word and with an ellipsis."""
    if len(text) <= LONGEST:
        return text
    head = text[:LONGEST]
    comma = max(head.rfind(mark) for mark in (", ", "; ", "，", "、", "；"))
    if comma > LONGEST // 2:
        return head[:comma]
    words = head.split(" ")[:-1]
    while len(words) > 1 and len(words[-1]) < 5:
        words.pop()
    return (" ".join(words).rstrip(",;:") or head[:-1]) + "…"
