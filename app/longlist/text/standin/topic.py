"""Find the term that an abstract is about, to complete a title that does not name it."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.naming import authors_speak

# What follows these is the trouble with earlier work, which is no topic for this one.
_COMPLAINT = re.compile(r" (?:but|yet|limited to|suffers? from|lacks?) ")
_TOKEN = re.compile(r"\w[\w'’/-]*|[^\w\s]")
_BREAKS = (
    english.FUNCTION_WORDS
    | english.FINITE
    | english.PRAISE
    | {"recent", "existing", "current", "modern", "shown", "made"}
)
# Terms that end so name a field or a task, and read well after "for".
_ACTIVITY = (
    "ing",
    "tion",
    "sion",
    "ment",
    "ence",
    "sis",
    "ery",
    "val",
    "bility",
    "security",
    "search",
    "control",
    "transfer",
    "design",
    "attack",
    "attacks",
)
# Or they name the things worked on: "tabular data", "language models".
_SUBJECT = (*_ACTIVITY, "s", "data", "graphy", "scopy", "logy", "acy", "fety")


def key_terms(abstract: Abstract) -> list[str]:
    """Return the noun phrase of the opening sentences that the abstract returns to most, and close rivals."""
    lowered = abstract.text.lower()
    short_forms = {long.lower(): short for short, long in abstract.long_forms.items()}
    scores: dict[str, float] = {}
    for number, sentence in enumerate(abstract.sentences[:2]):
        if number and authors_speak(sentence):
            break
        for run in _runs(_COMPLAINT.split(sentence, maxsplit=1)[0]):
            for start, end in _stretches(run):
                words = run[start:end]
                term = " ".join(words)
                lower = term.lower()
                if words[0].lower() in english.VAGUE or words[0].endswith("ly"):
                    continue
                mentions = lowered.count(lower.removesuffix("s"))
                if short := short_forms.get(lower):
                    mentions += abstract.text.count(short.removesuffix("s"))
                if mentions < 2 and (number or start or end < len(run)):
                    continue
                weights = [abstract.weight(word) for word in lower.split()]
                if mentions < 2 and sum(weights) < 1.2 * len(weights):
                    continue
                score = 0.6 * min(mentions, 4) + 0.3 * sum(weights) + 0.6 * min(weights) - 0.4 * number
                score += 0.7 * lower.endswith(_ACTIVITY) + 0.3 * (start == 0) - 0.6 * (end < len(run))
                opens_sentence = sentence.startswith(term) and term[1:] == lower[1:]
                scores.setdefault(lower if opens_sentence else term, score)
    least = max(2.4, max(scores.values(), default=0.0) - 0.7)
    return sorted((term for term in scores if scores[term] >= least), key=lambda term: -scores[term])[:3]


def _stretches(run: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the spans of two to four words that end in a noun fit to be a topic."""
    for end in range(2, len(run) + 1):
        last = run[end - 1].lower()
        if not last.endswith(_SUBJECT) and last != "ai":
            continue
        if last.endswith("ing") and last not in english.GERUNDS and run[end - 2].endswith(("s", "tion")):
            continue  # a participle: "images depicting"
        is_vague = last.removesuffix("s") in english.VAGUE and last not in ("models", "systems")
        if not is_vague and english.may_end_phrase(last):
            for start in range(max(end - 4, 0), end - 1):
                yield start, end


def _runs(sentence: str) -> list[list[str]]:
    """Split a sentence into runs of words that could be noun phrases."""
    runs: list[list[str]] = [[]]
    previous = ""
    for token in _TOKEN.findall(sentence):
        word = token.lower()
        if word not in english.BASE_FORM and word not in _BREAKS and token[0].isalnum():
            runs[-1].append(token)
            previous = word
            continue
        is_verb = word in english.THIRD_PERSON and word[:-1] not in ("model", "attack", "process", "test")
        is_verb = is_verb or (word in english.VERBS and (previous.endswith("s") or previous in ("to", "can")))
        is_verb = is_verb or (
            word in english.PAST and (previous.endswith("s") or previous in english.AUXILIARIES)
        )
        is_verb = is_verb or (word in english.GERUNDS and not runs[-1] and word != "learning")
        if is_verb or word in _BREAKS or not token[0].isalnum():
            runs.append([])
        else:
            runs[-1].append(token)
        previous = word
    return runs


def shared_words(title: str, term: str) -> float:
    """Return the share of the term's words that the title has."""
    parts = [part for part in re.findall(r"\w{2,}", term.lower()) if part not in english.FUNCTION_WORDS]
    return sum(part.removesuffix("s")[:6] in title.lower() for part in parts) / max(len(parts), 1)


def missing_term(title: str, terms: list[str], name: str) -> str:
    """Return the key term that the title lacks most, or "" if it has the main one."""
    title = f"{title} large language models" if "LLM" in title else title
    terms = [term for term in terms if not name or name.lower() not in term.lower()]
    if not terms or shared_words(title, terms[0]) > 0.6:
        return ""
    fresh = (term for term in terms if not shared_words(title, term.rpartition(" ")[2]))
    return next((term for term in fresh if shared_words(title, term) < 0.4), "")


def link_after(noun: str) -> str:
    """A tool is for its topic, a study of it."""
    return (
        "of" if noun in ("study", "analysis", "review", "survey", "trial", "theory", "evaluation") else "for"
    )


def with_topic(title: str, term: str, room: int, abstract: Abstract) -> str:
    """Add "for <term>" to a title that shares little with the term and has room for it."""
    lowered = title.lower()
    if not term or (shared_words(title, term) and " for " in title) or title.endswith("?") or "," in title:
        return title
    for short, long in abstract.long_forms.items():
        if term.lower() in long.lower() and short.removesuffix("s") in title:
            return title
    words = lowered.split()
    if not {"that", "to"} & set(words) and not english.FINITE.isdisjoint(words[1:]):
        return title  # a claim, which a guessed phrase could make false
    if {"for", "to"} & set(words) and ("in" in words or len(words) > 6):
        return title
    is_noun = not any(word in english.FINITE or word in ("for", "to", "that") for word in words)
    link = link_after(words[-1]) if (is_noun and words[0] not in english.GERUNDS) or "in" in words else "in"
    if link == "for" and "for" in words:
        return title
    if "large language model" in term.lower() and len(title) + len(term) + 5 > room:
        term = re.sub("(?i)large language model", "LLM", term)
    longer = f"{title} {link} {term}"
    return longer if len(longer) <= room else title
