"""Turn a stretch of a sentence into title words: no asides, no praise, verbs as gerunds."""

import itertools
import re

from longlist.text.standin import english
from longlist.text.standin.english import ARTICLES, FUNCTION_WORDS, PRAISE
from longlist.text.standin.naming import CALLED

_BRACKETS = re.compile(r" \((?:[^()]|\([^()]*\))*\)")
_NAMING = re.compile(rf",? (?:which (?:is )?|that )?{CALLED} (?:the )?[A-Z].*")
_JOINERS = frozenset({",", "and", "yet", "but"})
_DEGREES = frozenset({"very", "highly", "extremely", "conceptually", "more", "embarrassingly", "entirely"})
_TERMS = frozenset({"novel view", "novel class", "novel object", "simple regret", "strong convexity"})
_REMOVABLE = PRAISE | english.EMPTY_ADVERBS | {"these", "such"}


def title_words(text: str, *, is_claim: bool = False) -> list[str]:
    """Split a phrase into words and punctuation, leaving out what a title has no room for.

    In a claim, "effective" or "simple" may be the very point, so only the emptiest praise goes.
    """
    praise = english.HYPE if is_claim else PRAISE
    if "not only " in text and not re.search(r"not only (?:do|does|is|are|can)\b", text):
        text = text.replace("not only ", "").replace(" but also ", " and ")
    if "(" in text:
        text = _BRACKETS.sub("", text).partition(" (")[0]
    words = (text + " ").replace(", ", " , ").replace(": ", " : ").replace("; ", " ; ").split()
    if not is_claim and words[:2] == ["the", "first"] and len(words) > 2:
        head = next(
            (word for word, after in itertools.pairwise(words) if after in FUNCTION_WORDS - _JOINERS),
            words[-1],
        )
        words[:2] = [] if is_plural(head) else [english.indefinite_article(words[2])]
    return words if _REMOVABLE.isdisjoint(words) else _without_praise(words, praise)


def _without_praise(words: list[str], praise: frozenset[str]) -> list[str]:
    kept: list[str] = []
    opening, skip, changed = True, 0, False
    for position, word in enumerate(words):
        if position < skip:
            continue
        if not (opening or changed or word in _REMOVABLE):
            kept.append(word)
            continue
        following = words[position + 1] if position + 1 < len(words) else ""
        is_praise = (
            word in praise
            and (opening or kept[-1] in ("a", "an") or word in english.HYPE)
            and following
            and (following in _JOINERS or following not in FUNCTION_WORDS)
            and f"{word} {following}" not in _TERMS
            and not (kept and kept[-1] in english.AUXILIARIES)
        )
        if word in ("these", "such") and _stands_without_pointer(words[position + 1 : position + 3]):
            continue
        if is_praise or (word in english.EMPTY_ADVERBS and not (kept and kept[-1] == "not")):
            skip = position + 1
            if is_praise or following == "and":
                while skip < len(words) and words[skip] in _JOINERS:
                    skip += 1
            while is_praise and kept and (kept[-1] in _DEGREES or (opening and kept[-1] in _JOINERS)):
                kept.pop()
            if len(kept) > 1 and kept[-1] == "and" and kept[-2].endswith("ly"):
                kept.pop()
            changed = True
            continue
        if changed and kept and kept[-1] in ("a", "an"):
            kept[-1] = english.indefinite_article(word)
        changed = False
        if kept and word in FUNCTION_WORDS and word not in _JOINERS and word not in _DEGREES:
            opening = False
        if word in english.FINITE:
            opening = False
        kept.append(word)
    return kept


def _stands_without_pointer(following: list[str]) -> bool:
    """A phrase like "these shallow models" reads well as "shallow models"; "these methods" does not."""
    return (
        len(following) == 2
        and not any(
            word in FUNCTION_WORDS or word in english.FINITE or not word[0].isalpha() for word in following
        )
        and following[0].removesuffix("s") not in english.VAGUE
    )


def without_naming(text: str) -> str:
    might_name = any(hint in text for hint in ("call", "name", "dub", "term", "coin", "refer", "known"))
    return _NAMING.sub("", text) if might_name else text


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "is", "us"))


def as_gerund(words: list[str]) -> list[str]:
    """Turn "detects and removes noise" into "detecting and removing noise"; [] unless a verb leads."""
    start = 0
    while start < len(words) and (words[start].endswith("ly") or words[start] in ("can", "first", "also")):
        if words[start] in english.VERBS:
            break
        start += 1
    if start + 1 >= len(words) or words[start] not in english.GERUND_OF:
        return []
    verb = words[start]
    if english.BASE_FORM[verb] in ("aim", "seek", "help", "learn") and words[start + 1] == "to":
        return as_gerund(words[start + 2 :])
    if english.BASE_FORM[verb] == "involve" and words[start + 1] in english.GERUNDS:
        return words[start + 1 :]
    if english.BASE_FORM[verb] == "take" and {"step", "steps"} & set(words[start : start + 5]):
        link = next(
            (n for n, word in enumerate(words[: start + 7]) if word in ("to", "toward", "towards")), 0
        )
        return as_gerund(words[link + 1 :]) if link > start else []
    if english.BASE_FORM[verb] in (
        "consist",
        "comprise",
        "encompass",
        "contain",
        "involve",
        "focus",
        "rely",
        "aim",
        "lead",
    ):
        return []
    same_form = next(
        forms
        for forms in (english.THIRD_PERSON, english.PAST, english.GERUNDS, english.VERBS)
        if verb in forms
    )
    result = [word for word in words[:start] if word.endswith("ly")] + [english.GERUND_OF[verb]]
    parallel = True
    for position in range(start + 1, len(words)):
        word = words[position]
        if not parallel:
            return result + words[position:]
        if word in english.SUBORDINATORS or word == "to":
            parallel = False
        before = words[position - 2] if words[position - 1].endswith("ly") else words[position - 1]
        if parallel and word in same_form and before in ("and", "or", ",", "then"):
            following = words[position + 1] if position + 1 < len(words) else ""
            if word in english.FINITE or following in ARTICLES or position <= start + 2:
                word = english.GERUND_OF[word]
        result.append(word)
    return result


def joined(words: list[str]) -> str:
    return " ".join(words).replace(" ,", ",").replace(" :", ":").replace(" ;", ";")
