"""Pick the telling sentence of an abstract that the English rules cannot read."""

import re

from longlist.text.standin.abstract import Abstract

_ENGLISH = re.compile(r" (?:the|of|and|to|we|is|for|that|with|are|this|by|were|which|from)(?= )|We ")
# "We present", "we show that" and the like, in the languages that abstracts most often come in.
_ANNOUNCEMENT = re.compile(
    r"\b[Nn]ous (?:proposons|présentons|introduisons|étudions|montrons qu[e'’]) ?|"
    r"\b(?:[Pp]roponemos|[Pp]resentamos|[Ee]studiamos|[Mm]ostramos que|[Ss]e (?:propone|presenta)|"
    r"[Pp]ropomos|[Aa]presentamos|[Pp]roponiamo|[Pp]resentiamo|[Мм]ы (?:предлагаем|представляем)) |"
    r"\b(?:[Ww]ir (?:präsentieren|untersuchen|entwickeln)|(?:präsentieren|untersuchen|entwickeln) wir) |"
    r"(?:本文|我们)(?:提出|研究|介绍|设计)了?|本(?:研究|論文|稿)では[、，]?"
)


def is_english(abstract: Abstract) -> bool:
    return len(_ENGLISH.findall(abstract.text)) * 120 >= len(abstract.text)


def telling_words(abstract: Abstract, room: int) -> str:
    """Return what the authors announce, or else the sentence that shares most words with the others."""
    for sentence in abstract.sentences:
        if (found := _ANNOUNCEMENT.search(sentence)) and len(rest := sentence[found.end() :]) > 8:
            return clipped(rest, room)

    def centrality(sentence: str) -> float:
        words = [word for word in sentence.lower().split() if len(word) > 4]
        return sum(map(abstract.weight, set(words))) / (len(words) + 6)

    return clipped(max(abstract.sentences, key=centrality), room)


def clipped(text: str, room: int) -> str:
    """Cut at a comma if one is near the end, or else after a long word, and show that it was cut."""
    if len(text) <= room:
        return text
    head = text[:room]
    comma = max(head.rfind(mark) for mark in (", ", "; ", "，", "、", "；"))
    if comma > room // 2:
        return head[:comma]
    words = head.split(" ")[:-1]
    while len(words) > 1 and len(words[-1]) < 5:
        words.pop()
    return (" ".join(words).rstrip(",;:") or head[:-1]) + "…"
