"""Shorten a phrase at the boundary that leaves the most telling, still grammatical, title."""

from collections.abc import Iterator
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
from longlist.text.word_sets import word_set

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
_RELATIONAL_NOUNS = word_set(
    """need impact effect effects influence role lack gap bounds bound dependence reliance insights insight
    light ability capability advantage terms respect order way ways set number variety range amount class
    family type types form kind use focus emphasis access alternative potential power strengths benefits
    addition response improvement improvements increase reduction changes differences conditions problem
    task challenge challenges issue issues limitations case cases setting settings context presence line
    part"""
)
_REPORTING = word_set(
    """show showing prove proving propose demonstrate demonstrating develop derive provide present introduce
    find establish discuss give analyze analyse evaluate validate investigate highlight reveal identify"""
)
_RELATIVES = frozenset({"that", "which"})
_ATTACHING = frozenset(
    {
        "based",
        "such",
        "rather",
        "instead",
        "compared",
        "due",
        "relative",
        "including",
        "even",
        "given",
        "along",
    }
)
# Any other word is a noun or an adjective, which changes nothing in the grammar of a phrase.
_GRAMMATICAL = FUNCTION_WORDS.union(
    BASE_FORM,
    english.BACK_REFERENCES,
    english.WANT_AN_OBJECT,
    _STOPS,
    _NUMBERING,
    _REPORTING,
    _ATTACHING,
    (",", "capable"),
)
_NO_VERB = 5.5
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
    if not words or words[0] in _CANNOT_OPEN or words[0] == "I":
        return NO_CUT
    best_score, best_end = float("-inf"), 0
    for worth, end, unfinished in sorted(_endings(draft, room, abstract, name), reverse=True):
        if worth <= best_score:
            break
        if end == len(words) or words[end] in _STOPS:
            cost: float | None = 2.0 * (draft.is_clause and unfinished >= _NO_VERB)
            if end < len(words) and words[end - 1] in _RELATIONAL_NOUNS:
                cost = 2.0
        elif (cost := _cost_of_cut(words, end)) is not None:
            cost += unfinished
        if cost is not None and worth - cost > best_score:
            best_score, best_end = worth - cost, end
    text = joined(words[:best_end])
    return NO_CUT if " " in name and name in text.lower() else Cut(best_score + draft.merit, text)


def _endings(draft: Draft, room: int, abstract: Abstract, name: str) -> Iterator[tuple[float, int, float]]:
    """Yield what the words up to each possible end are worth, that end, and how unfinished they are."""
    words, weight = draft.words, abstract.weight
    clause = _Clause(
        words, needs_verb=draft.is_clause, may_have_verb=draft.is_clause or draft.keep == len(words)
    )
    length, topic = -1, 0.0
    seen: set[str] = set()
    previous = ""
    for position, original in enumerate(words):
        word = original.lower()
        length += len(word) + (word != ",")
        if length > room or word == name:
            return
        if ((word in _GRAMMATICAL or position < 2 or previous in _RELATIVES) and original != "US") and (
            not clause.read(position, word, previous)
        ):
            return
        if not word.endswith("ly"):
            previous = word
        if word in FUNCTION_WORDS or word == ",":
            continue
        if word in seen:
            clause.faults += 0.4
        else:
            seen.add(word)
            topic += weight(word)
        end = position + 1
        if end >= draft.keep and (
            end == len(words) or words[end] in _GRAMMATICAL or words[end].endswith("ed")
        ):
            # The first few telling words count in full, later ones a little, and too few are a fault.
            worth = min(topic * 0.74, 3.9 + topic * 0.14, MOST_A_CUT_ADDS) - max(2.5 - topic, 0.0)
            yield worth - clause.faults, end, clause.unfinished(position)


@dataclass(slots=True)
class _Clause:
    """What a reader, going word by word, is still waiting for."""

    words: list[str]
    needs_verb: bool
    may_have_verb: bool
    verb_at: int = -9
    awaited: frozenset[str] = frozenset()
    faults: float = 0.0

    def read(self, position: int, word: str, previous: str) -> bool:
        """Take in the next word; False if no title may reach it."""
        following = self.words[position + 1] if position + 1 < len(self.words) else ""
        if word in _STOPS or word in _NUMBERING or word in english.FIRST_PERSON:
            return False
        if previous in ("and", ",") and _authors_go_on(self.words, position):
            return False
        is_stray_verb = word in english.THIRD_PERSON and word in FINITE and not self.may_have_verb
        if is_stray_verb and position > 1 and (following in DETERMINERS or previous == "and"):
            return False  # its subject was left behind in the sentence
        self.faults += _fault(position, word, previous, following)
        if word in self.awaited:
            self.awaited = frozenset()
        elif word not in english.PAST:
            self.awaited = english.PARTNERS.get(BASE_FORM.get(word, word), self.awaited)
        if position and (word in SUBORDINATORS or word in english.QUESTION_WORDS):
            self.needs_verb = self.may_have_verb = True
        elif self.needs_verb and position and _is_verb(word, previous, following):
            self.needs_verb, self.verb_at = False, position
        elif word in BASE_FORM and (
            previous in ("to", "can", "but")
            or (word in english.GERUNDS and previous in ("", "by", "for", "and", "of"))
            or (previous in (",", "and") and self.verb_at == position - 2)
        ):
            self.verb_at = position
        return True

    def unfinished(self, position: int) -> float:
        lacks_object = self.verb_at == position and not (
            self.words[position] in english.GERUNDS
            and self.words[position + 1 : position + 2] == [","]
            and self.words[position - 1] in ("of", "for")
        )
        word = self.words[position]
        if position and self.words[position - 1] == "to" and word.islower() and not is_plural(word):
            lacks_object = True  # a verb that the word lists do not have, most likely
        return _NO_VERB * self.needs_verb + 2.5 * bool(self.awaited) + 4.0 * lacks_object


def _fault(position: int, word: str, previous: str, following: str) -> float:
    if word in english.BACK_REFERENCES or (word == "such" and following not in ("as", "that")):
        return 3.5
    if position < 3 and word in ("it", "they", "its", "their"):
        return 3.5
    if position == 1 and previous == "the" and word in english.VAGUE and word not in english.KINDS_OF_WORK:
        return 1.5
    if word == "," and position > 1 and following != "and" and may_end_phrase(previous):
        return 0.7  # what follows a comma is usually a side remark, and has to earn its place
    return 0.0


def _authors_go_on(words: list[str], position: int) -> bool:
    """Spot the second verb of "we propose X and show Y", whose subject the title has dropped."""
    ahead = [word for word in words[position : position + 2] if not word.endswith("ly") and word != "then"]
    return bool(ahead) and ahead[0] in _REPORTING


def _is_verb(word: str, previous: str, after: str) -> bool:
    if previous in DETERMINERS or previous in PREPOSITIONS:
        return False
    if word in FINITE:
        return True
    if previous in ("that", "which"):
        return word in BASE_FORM or word.endswith("s")
    if word in english.THIRD_PERSON or word in english.PAST:
        return after in DETERMINERS or (after in english.GERUNDS and not is_plural(previous))
    return word in english.VERBS and is_plural(previous)


def _cost_of_cut(words: list[str], end: int) -> float | None:
    """Price stopping before `words[end]`; None if that is inside a phrase."""
    last, word = words[end - 1].lower(), words[end]
    following = words[end + 1] if end + 1 < len(words) else ""
    cost: float | None = None
    if word == "and" and _authors_go_on(words, end + 1):
        cost = 0.0
    elif word == ",":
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
    elif word in _ATTACHING:
        cost = 0.3
    elif word == "capable" or (word.endswith("ed") and following in PREPOSITIONS):
        cost = 0.7
    elif (word in english.GERUNDS and (following in DETERMINERS or is_plural(last))) or (
        word in english.WANT_AN_OBJECT and word.endswith("ing") and last in english.KINDS_OF_WORK
    ):
        cost = 0.8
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
