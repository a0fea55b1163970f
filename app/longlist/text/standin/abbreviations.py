"""Spells out a paper's own abbreviations, and uses "LLM" to make room."""

import re

from longlist.text.standin.abstract import Abstract
from longlist.text.standin.english import indefinite_article, is_plural, word_at
from longlist.text.standin.shortening import Candidate
from longlist.text.word_sets import word_set

_FAMILIAR = word_set("LLM MLLM VLM AI RL GNN CNN GAN PDE SGD MRI RLHF ADHD OOD MDP NeRF CLIP LoRA SQL")
_LANGUAGE_MODELS = re.compile(r"\blarge language model(s?)\b", re.IGNORECASE)


def in_familiar_words(candidate: Candidate, abstract: Abstract, name: str) -> Candidate:
    """Spells out what the abstract abbreviates, except familiar terms and the method's name."""
    text = original = " ".join(candidate.words)
    for short, long in abstract.long_forms.items():
        singular = short.removesuffix("s")
        is_private = singular not in _FAMILIAR and short != name
        if is_private and singular in text and long.lower() not in text.lower():
            text = _with_first_spelled_out(text, short, long)
    if "anguage" in text:  # its three words would take a quarter of the title
        text = re.sub(r"\ba LLM", "an LLM", _LANGUAGE_MODELS.sub(r"LLM\1", text))
    if text == original:
        return candidate
    words = text.split()
    is_whole = candidate.min_words >= len(candidate.words)
    return candidate._replace(words=words, min_words=len(words) if is_whole else candidate.min_words)


def _with_first_spelled_out(title: str, short: str, long: str) -> str:
    singular = short.removesuffix("s")
    words = title.split(" ")
    for position, word in enumerate(words):
        bare = word.rstrip(",?")
        if bare.removesuffix("s") != singular:
            continue
        previous = words[position - 1] if position else ""
        if previous.istitle() and previous not in ("A", "An", "The"):
            break  # it is part of a longer name: "Sparse RMC"
        if long[1:] == long[1:].lower():  # its only capital is that of a sentence's start
            long = long[0].lower() + long[1:]
        if bare != singular and not is_plural(long):
            long += "s"
        elif bare == singular and short != singular:
            long = long[:-3] + "y" if long.endswith("ies") else re.sub("(?<=ss)es$|s$", "", long)
        if word_at(words, position + 1) == long.rpartition(" ")[2]:
            del words[position + 1]  # "the RMC counting"
        words[position] = long + word[len(bare) :]
        if previous in ("a", "an"):
            words[position - 1] = indefinite_article(long)
        break
    return " ".join(words)
