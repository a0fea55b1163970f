"""Find the term that an abstract is about, to complete a title that does not name it."""

import re

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract

_TOKEN = re.compile(r"\w[\w'’/-]*|[^\w\s]")
_BREAKS = english.FUNCTION_WORDS | english.FINITE | english.PRAISE | {"recent", "existing", "current", "modern"}
# Terms that end so name a field or a task, and read well after "for".
_ACTIVITY = re.compile(r"(?:ing|tion|sion|ment|ence|sis|ery|val|ity|search|control|transfer|design|attacks?)$")


def key_term(abstract: Abstract, before_sentence: int = 3) -> str:
    """Return the noun phrase of the opening sentences that the abstract returns to most, or ""."""
    lowered = abstract.text.lower()
    short_forms = {long.lower(): short for short, long in abstract.long_forms.items()}
    best, best_score = "", 2.4
    for number, sentence in enumerate(abstract.sentences[: max(min(before_sentence, 3), 1)]):
        for run in _runs(sentence):
            for start in range(max(len(run) - 4, 0), len(run) - 1):
                words = run[start:]
                term = " ".join(words)
                lower = term.lower()
                if words[0].lower() in english.VAGUE or words[0].endswith("ly"):
                    continue
                mentions = lowered.count(lower.removesuffix("s"))
                if short := short_forms.get(lower):
                    mentions += abstract.text.count(short.removesuffix("s"))
                if mentions < 2 and (start or number):
                    continue
                weights = [abstract.weight(word) for word in lower.split()]
                score = 0.6 * min(mentions, 4) + 0.3 * sum(weights) + 0.6 * min(weights) - 0.4 * number
                score += 0.7 * bool(_ACTIVITY.search(lower)) + 0.3 * (start == 0)
                if score > best_score:
                    best, best_score = term, score
    if best[1:] == best[1:].lower() and abstract.text.count(best) == sum(
        sentence.startswith(best) for sentence in abstract.sentences
    ):
        return best.lower()
    return best


def _runs(sentence: str) -> list[list[str]]:
    """Split a sentence into runs of words that could be noun phrases."""
    runs: list[list[str]] = [[]]
    previous = ""
    for token in _TOKEN.findall(sentence):
        word = token.lower()
        is_verb = word in english.THIRD_PERSON and word[:-1] not in ("model", "attack", "process", "test")
        is_verb = is_verb or (word in english.VERBS and (previous.endswith("s") or previous in ("to", "can")))
        is_verb = is_verb or (word in english.PAST and (previous.endswith("s") or previous in english.AUXILIARIES))
        is_verb = is_verb or (word in english.GERUNDS and not runs[-1] and word != "learning")
        if is_verb or word in _BREAKS or not token[0].isalnum() or word in ("shown", "made", "become"):
            runs.append([])
        else:
            runs[-1].append(token)
        previous = word
    return [
        run
        for run in runs
        if len(run) > 1
        and english.may_end_phrase(last := run[-1].lower())
        and (last.removesuffix("s") not in english.VAGUE or last in ("models", "systems"))
    ]


def with_topic(title: str, term: str, room: int, abstract: Abstract) -> str:
    """Add "for <term>" to a title that shares little with the term and has room for it."""
    lowered = title.lower()
    parts = [part for part in re.findall(r"\w{2,}", term.lower()) if part not in english.FUNCTION_WORDS]
    shared = sum(part.removesuffix("s")[:6] in lowered for part in parts)
    if not parts or shared * 2 >= len(parts) or title.endswith("?") or "," in title:
        return title
    for short, long in abstract.long_forms.items():
        if term.lower() in long.lower() and short.removesuffix("s") in title:
            return title
    words = lowered.split()
    if "for" in words and "in" in words:
        return title
    is_noun = not any(word in english.FINITE or word in ("for", "to", "that") for word in words)
    link = "for" if (is_noun and words[0] not in english.GERUNDS) or "in" in words else "in"
    if link == "for" and "for" in words:
        return title
    if "large language model" in term.lower() and len(title) + len(term) + 5 > room:
        term = re.sub("(?i)large language model", "LLM", term)
    longer = f"{title} {link} {term}"
    return longer if len(longer) <= room else title
