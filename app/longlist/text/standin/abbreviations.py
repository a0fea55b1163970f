"""Spell out a paper's private abbreviations where there is room, and use the familiar ones to make room."""

import re
from dataclasses import replace

from longlist.text.standin.abstract import Abstract
from longlist.text.standin.cutting import Draft
from longlist.text.standin.english import indefinite_article
from longlist.text.standin.wording import is_plural

_FAMILIAR = frozenset(
    {"LLM", "MLLM", "VLM", "AI", "RL", "GNN", "CNN", "GAN", "PDE", "SGD", "MRI", "RLHF", "ADHD"}
)
_LANGUAGE_MODELS = re.compile(r"\blarge language model(s?)\b", re.IGNORECASE)


def shortened(draft: Draft) -> Draft:
    """Write "LLM" for its three words, which would take a quarter of the title."""
    if "language" not in draft.words and "Language" not in draft.words:
        return draft
    text = re.sub(r"\ba LLM", "an LLM", _LANGUAGE_MODELS.sub(r"LLM\1", " ".join(draft.words)))
    words = text.split()
    saved = len(draft.words) - len(words)
    return replace(draft, words=words, keep=min(draft.keep, len(words)) if saved else draft.keep)


def spelled_in_full(title: str, room: int, abstract: Abstract, name: str) -> str:
    for short, long in abstract.long_forms.items():
        singular = short.removesuffix("s")
        if singular in _FAMILIAR or singular not in title or short == name or long.lower() in title.lower():
            continue
        words = title.split(" ")
        for position, word in enumerate(words):
            bare = word.rstrip(",?")
            if bare.removesuffix("s") != singular:
                continue
            if position and words[position - 1].istitle() and words[position - 1] not in ("A", "An", "The"):
                break
            full = long if long[1:] != long[1:].lower() else long[0].lower() + long[1:]
            if bare != singular and not is_plural(full):
                full += "s"
            elif bare == singular and short != singular:
                full = (
                    re.sub("ies$", "y", full) if full.endswith("ies") else re.sub("(?<=ss)es$|s$", "", full)
                )
            words[position] = full + word[len(bare) :]
            if position and words[position - 1] in ("a", "an"):
                words[position - 1] = indefinite_article(full)
            if len(longer := " ".join(words)) <= room:
                title = longer
            break
    return title
