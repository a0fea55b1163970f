"""Splits a part of a sentence into the words of a title, without brackets and without self-praise."""

import re
from itertools import pairwise

from longlist.text.standin import english
from longlist.text.standin.author_phrases import CALLED, may_name
from longlist.text.standin.english import FUNCTION_WORDS, PRAISE, is_plural, word_at
from longlist.text.word_sets import word_set

_BRACKETS = re.compile(r" \((?:[^()]|\([^()]*\))*\)")
_NAMING = re.compile(rf",? (?:which (?:is )?|that )?{CALLED} (?:the )?['‘`]?[A-Z].*")
# "a counter[, trained on kites,] can"
_ASIDE = re.compile(
    r", (?:\w+ed (?:from|on|by|with|in)|which|including|such as) [^,]+,(?= (?:can|is|are|with|to|for) )"
)
_PADDING = re.compile(
    r", (?:for the first time|in fact|in turn|however|to (?:the best of )?our knowledge),|"
    r" (?:of its kind|for the first time|for short|not only|by design|in detail|as shown in .*)\b"
)
_JOINERS = word_set(", and yet but")  # between adjectives: "simple yet effective"
_INTENSIFIERS = word_set("very highly extremely conceptually more embarrassingly entirely")
_TECHNICAL_TERMS = {"novel view", "novel class", "novel object", "simple regret", "strong convexity"}
_REMOVABLE = PRAISE | english.EMPTY_ADVERBS
_AFTER_NOUN = FUNCTION_WORDS - _JOINERS


def title_words(text: str, *, is_claim: bool = False) -> list[str]:
    """Splits a phrase into words and punctuation marks, leaving out what a title has no room for.

    In a claim, "effective" or "simple" may be the very point, so only the emptiest praise goes.
    """
    text = _PADDING.sub("", text).replace(" but also ", " and ").replace("general purpose", "general-purpose")
    if "(" in text:
        text = _BRACKETS.sub("", text).partition(" (")[0]
    if text.count(",") > 1:
        text = _ASIDE.sub("", text)
    words = (text + " ").replace(", ", " , ").replace(": ", " : ").replace("; ", " ; ").split()
    if not is_claim and words[:2] == ["the", "first"] and len(words) > 2:
        # "the first atlas of moss" gives "an atlas of moss", and "the first bounds" gives "bounds".
        noun = next((word for word, following in pairwise(words[2:]) if following in _AFTER_NOUN), words[-1])
        words[:2] = [] if is_plural(noun) else [english.indefinite_article(words[2])]
    if _REMOVABLE.isdisjoint(words):
        return words
    return _without_praise(words, english.HYPE if is_claim else PRAISE)


def without_naming(text: str) -> str:
    """Drops ", called MossNet" and all that follows it."""
    return _NAMING.sub("", text) if may_name(text) else text


def _without_praise(words: list[str], praise: frozenset[str]) -> list[str]:
    """Turns "a very simple yet effective index" into "an index"."""
    kept: list[str] = []
    in_first_noun_phrase = True
    follows_removal = False
    resume_at = 0
    for position, word in enumerate(words):
        if position < resume_at:
            continue
        if word in _REMOVABLE:
            previous, following = kept[-1] if kept else "", word_at(words, position + 1)
            is_praise = word in praise and _is_mere_praise(word, previous, following, in_first_noun_phrase)
            if is_praise or (word in english.EMPTY_ADVERBS and previous != "not"):
                # The words that tied it to its neighbours go with it.
                resume_at = position + 1
                while (is_praise or following == "and") and word_at(words, resume_at) in _JOINERS:
                    resume_at += 1
                dangling = _INTENSIFIERS | _JOINERS if in_first_noun_phrase else _INTENSIFIERS
                while is_praise and kept and kept[-1] in dangling:
                    kept.pop()
                if len(kept) > 1 and kept[-1] == "and" and kept[-2].endswith("ly"):
                    kept.pop()
                follows_removal = True
                continue
        if follows_removal and kept and kept[-1] in ("a", "an"):
            kept[-1] = english.indefinite_article(word)
        follows_removal = False
        if word in english.FINITE or (kept and word in _AFTER_NOUN and word not in _INTENSIFIERS):
            in_first_noun_phrase = False
        kept.append(word)
    return kept


def _is_mere_praise(adjective: str, previous: str, following: str, in_first_noun_phrase: bool) -> bool:
    """True in "a simple method", but not in "simple regret", "is simple" or "simple to use"."""
    stands_before_noun = bool(following) and following not in _AFTER_NOUN
    return (
        stands_before_noun
        and (in_first_noun_phrase or previous in ("a", "an") or adjective in english.HYPE)
        and previous not in english.AUXILIARIES
        and (previous in _INTENSIFIERS or not previous.endswith("ly"))  # "computationally effective"
        and f"{adjective} {following}" not in _TECHNICAL_TERMS
    )
