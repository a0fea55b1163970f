"""Shorten a phrase at the boundary that leaves the most telling, still grammatical, title."""

from dataclasses import dataclass

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.english import (
    BASE_FORM,
    DETERMINERS,
    FINITE,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBORDINATORS,
    may_end_phrase,
)
from longlist.text.standin.wording import is_plural, joined

_CANNOT_OPEN = frozenset({",", "and", "or", "but", "by", "of", "to", "with", "that", "as", "than", "for"})
_NUMBERING = frozenset({"1)", "i)", "a)"})
_STOPS = frozenset({";", ":", "—"})
# What it costs to stop before each preposition: the likelier it completes the last noun, the more.
_PREPOSITION_COST = {
    "by": 0.2, "via": 0.1, "through": 0.2, "using": 0.2, "without": 0.2, "despite": 0.2, "across": 0.4,
    "during": 0.5, "under": 0.5, "within": 0.6, "with": 0.7, "in": 0.7, "for": 0.7, "on": 1.0, "at": 1.0,
    "from": 1.0, "against": 1.2, "over": 1.2, "like": 0.8, "beyond": 0.8, "as": 1.5, "among": 1.5,
    "after": 0.8, "throughout": 0.5,
}  # fmt: skip
_RELATIONAL_NOUNS = frozenset(
    """need impact effect effects influence role lack gap bounds bound dependence reliance insights insight light
    ability capability advantage terms respect order way ways set number variety range amount class family type
    types form kind use focus emphasis access alternative potential power strengths benefits addition response
    improvement improvements increase reduction changes differences conditions problem task challenge
    challenges issue issues limitations case cases setting settings context presence""".split()
)
_REPORTING = frozenset(
    """show showing prove proving propose demonstrate demonstrating develop derive provide present introduce find
    establish discuss give analyze analyse evaluate validate investigate""".split()
)
MOST_A_CUT_ADDS = 5.3


@dataclass(frozen=True)
class Draft:
    """Words that could become a title once they are cut to length."""

    words: list[str]
    merit: float
    is_clause: bool = False
    keep: int = 1
    """The number of leading words that may not be cut."""
    head: int = 0
    """The length of the noun phrase that leads, if "for <topic>" could follow it."""


@dataclass(frozen=True, order=True)
class Cut:
    score: float
    text: str


NO_CUT = Cut(float("-inf"), "")


def shorten(draft: Draft, room: int, abstract: Abstract, name: str = "") -> Cut:
    """Return the draft's best cut that fits the room and stops short of the name."""
    words, name = draft.words, name.lower()
    if not words or words[0] in _CANNOT_OPEN:
        return NO_CUT
    best_score, best_end = float("-inf"), 0
    length, topic, faults = -1, 0.0, 0.0
    needs_verb = draft.is_clause
    verb_at = -9
    awaited: frozenset[str] = frozenset()
    seen: set[str] = set()
    previous = ""
    for position, original in enumerate(words):
        word = original.lower()
        length += len(word) + (word != ",")
        if length > room or word in _STOPS or word == name:
            break
        if word in english.FIRST_PERSON and original != "US":
            break
        if previous in ("and", ",") and _authors_go_on(words, position):
            break
        refers_back = word in english.BACK_REFERENCES or (
            word == "such" and words[position + 1 : position + 2] not in (["as"], ["that"])
        )
        if refers_back or (position < 2 and word in ("it", "they", "such", "its", "their")):
            faults += 3.5
        if word == "only" and words[position - 1] == "not":
            awaited = frozenset({"but"})
            faults += 1.0
        elif word in awaited:
            awaited = frozenset()
        elif partners := english.PARTNERS.get(BASE_FORM.get(word, word)):
            if word not in english.PAST:
                awaited = partners
        if position and (word in SUBORDINATORS or word in english.QUESTION_WORDS):
            needs_verb = True
        elif needs_verb and position and _is_verb(word, previous, words[position + 1 : position + 2]):
            needs_verb, verb_at = False, position
        elif word in BASE_FORM and (position == 0 or previous in ("to", "by", "for", "and", "can", "of")):
            if previous in ("to", "can") or word in english.GERUNDS:
                verb_at = position
        if word == "," and position > 1 and words[position + 1 : position + 2] != ["and"]:
            # What follows a comma is usually a side remark, and has to earn its place.
            faults += 0.7 * may_end_phrase(previous)
        if word not in seen:
            seen.add(word)
            topic += abstract.weight(word)
        elif word not in FUNCTION_WORDS and word != ",":
            faults += 0.4
        if previous == "the" and position == 1 and word in english.VAGUE and word not in english.KINDS_OF_WORK:
            faults += 1.5
        if word in _NUMBERING:
            break
        if not word.endswith("ly"):
            previous = word
        end = position + 1
        if end < draft.keep or word in FUNCTION_WORDS or word == ",":
            continue
        if end == len(words) or words[end] in _STOPS:
            cost = 2.0 if needs_verb and draft.is_clause else 0.0
            cost += 2.0 if word in _RELATIONAL_NOUNS and end < len(words) else 0.0
        else:
            boundary = 0.0 if words[end] == "and" and _authors_go_on(words, end + 1) else _cost_of_cut(words, end)
            if boundary is None:
                continue
            cost = boundary + 4.0 * needs_verb + 2.5 * bool(awaited) + 4.0 * (verb_at == position)
        score = min(topic * 0.74, 3.9 + topic * 0.14, MOST_A_CUT_ADDS) - cost - faults - max(2.5 - topic, 0.0)
        if score > best_score:
            best_score, best_end = score, end
    text = joined(words[:best_end])
    return NO_CUT if " " in name and name in text.lower() else Cut(best_score + draft.merit, text)


def _authors_go_on(words: list[str], position: int) -> bool:
    """Spot the second verb of "we propose X and show Y", whose subject the title has dropped."""
    ahead = [word for word in words[position : position + 2] if not word.endswith("ly") and word != "then"]
    return bool(ahead) and ahead[0] in _REPORTING


def _is_verb(word: str, previous: str, following: list[str]) -> bool:
    if previous in DETERMINERS or previous in PREPOSITIONS:
        return False
    if word in FINITE:
        return True
    after = following[0] if following else ""
    if previous in ("that", "which"):
        return word in BASE_FORM or word.endswith("s")
    if word in english.THIRD_PERSON or word in english.PAST:
        return after in DETERMINERS
    return word in english.VERBS and is_plural(previous)


def _cost_of_cut(words: list[str], end: int) -> float | None:
    """Price stopping before `words[end]`; None if that is inside a phrase."""
    last, word = words[end - 1].lower(), words[end]
    following = words[end + 1] if end + 1 < len(words) else ""
    cost: float | None = None
    if word == ",":
        cost = _cost_at_comma(words, end)
    elif word in SUBORDINATORS:
        cost = 0.6 if word in ("that", "whose", "where", "when", "if") else 0.1
    elif word in _PREPOSITION_COST:
        cost = _PREPOSITION_COST[word] + 3.0 * (following in ("", ",", ";", ":"))
    elif word == "to":
        cost = 0.5 if following in english.VERBS or following.endswith("ly") else 2.2
    elif word in ("and", "but", "or"):
        new_clause = following in FINITE or following in SUBORDINATORS or following in ("then", "also", "we")
        cost = 0.3 if new_clause or following in DETERMINERS or following in english.GERUNDS else 1.8
    elif word in ("based", "such", "rather", "instead", "compared", "due", "relative", "including", "even", "given"):
        cost = 0.3
    elif word == "capable" or (word.endswith("ed") and following in PREPOSITIONS):
        cost = 0.7
    elif word in english.GERUNDS and (following in DETERMINERS or is_plural(last)):
        cost = 0.8
    elif word == "along":
        cost = 0.3
    if cost is None:
        return None
    if not may_end_phrase(last) or (last in english.GERUNDS and words[end - 2] in ("and", "while")):
        cost += 4.0
    elif last in _RELATIONAL_NOUNS:
        cost += 2.0
    return cost


def _cost_at_comma(words: list[str], end: int) -> float:
    rest = words[end + 1 : end + 9]
    following = rest[0] if rest else "which"
    if following in ("and", "or"):
        return 0.3 if rest[1:2] and (rest[1] in FINITE or rest[1] in FUNCTION_WORDS) else 2.0
    if following in FUNCTION_WORDS or following in english.GERUNDS or following in english.PAST:
        return 0.0
    if following.endswith(("ing", "ed", "ly")):
        return 0.6
    # What is left is most often the middle of a list, of adjectives or of nouns.
    return 1.5 if is_plural(words[end - 1]) else 4.5
