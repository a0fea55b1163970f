"""Finds the places at which a candidate can be cut and still be grammatical."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from math import inf
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.english import BASE_FORM, DETERMINERS, FINITE, FUNCTION_WORDS, is_plural, word_at
from longlist.text.word_sets import word_set

_CANNOT_OPEN = word_set(
    ", any and or but by of to with that as than for on upon in I while although if because"
)
_NAMING = word_set("called named dubbed termed coined referred namely")
_STOPS = word_set("; : —")
_NOT_IN_TITLES = _STOPS | _NAMING | english.FIRST_PERSON | english.BACK_REFERENCES | word_set("1) i) a)")
# What it costs to stop before each preposition: the likelier it completes the last noun, the more.
_PREPOSITION_COST = {
    "by": 0.2, "via": 0.1, "through": 0.2, "using": 0.2, "without": 0.2, "despite": 0.2, "across": 0.4,
    "during": 0.5, "under": 0.5, "within": 0.6, "with": 0.7, "in": 0.7, "for": 0.7, "on": 1.0, "at": 1.0,
    "from": 1.0, "against": 1.2, "over": 1.2, "like": 0.8, "beyond": 0.8, "as": 1.5, "among": 1.5,
    "after": 0.8, "into": 1.5, "throughout": 0.5,
}  # fmt: skip
# These say little without what follows them: "the impact [of shade]".
_INCOMPLETE_NOUNS = word_set("""
    need impact effect effects influence role lack gap bounds bound dependence reliance insights insight light
    ability capability advantage terms respect order way ways set number variety range amount class family
    type types form kind use focus emphasis access alternative potential power strengths benefits addition
    response improvement improvements increase reduction changes differences conditions problem task problems
    challenge challenges issue issues limitations answer idea ideas case cases setting settings context
    assumptions possibility presence line part circumstances manner fashion regime sense scenario
    situations domains extent degree fact observation space mix
""")
_ANNOUNCING = _INCOMPLETE_NOUNS | FINITE
_TROUBLES = word_set("""
    issue issues problem problems gap challenge challenges limitation limitations task tasks concerns aspects
    components stages steps insights features properties innovations contributions advantages modules
    designs ways techniques strategies mechanisms parts phases observations
""")
_COUNTS = word_set("both two three four five several key main")
_AUTHORS_VERBS = word_set("""
    show showing prove proving propose demonstrate demonstrating develop derive provide present introduce find
    establish discuss give analyze analyse evaluate validate investigate highlight reveal identify aim study
    analyzing found makes showed bridge observe conduct explore examine argue characterize report
""")
# These open an addition that a title can do without: "based on", "such as".
_OPENS_ADDITION = word_set(
    "based such rather instead compared due relative including even given along capable"
)
# After "and", these show that it does not merely join two nouns.
_OPENS_NEW_PART = FINITE.union(english.SUBORDINATORS, DETERMINERS, english.GERUNDS, ("then", "also", "we"))
# Any other word is a noun or an adjective, which changes nothing in the grammar of a phrase.
_GRAMMATICAL = FUNCTION_WORDS.union(
    BASE_FORM, english.WANT_AN_OBJECT, _NOT_IN_TITLES, _AUTHORS_VERBS, _TROUBLES, _OPENS_ADDITION, (",",)
)
_OPENS_REMARK = FUNCTION_WORDS.union(english.GERUNDS, english.PAST)
_TAKE_OBJECT = english.WANT_AN_OBJECT - word_set("existing leading building resulting operating meaning")
_FIGURE = re.compile(r"^\d[\d.,]*[%×x]?$|[=^(≜∈]")  # a size, a result or a formula
_PLAIN_LINKS = word_set("a an the of for in on with from to and via")  # the commonest words, read quickly
_MOST_FLAWS = 1.85  # a phrase whose flaws cost more is probably broken


class Candidate(NamedTuple):
    """Words that could become a title once they are cut to length. Punctuation marks count as words."""

    words: list[str]
    score: float  # for where it came from: "we propose" promises more than a sentence of background
    is_clause: bool = False  # it has a subject, and so needs its verb
    min_words: int = 1


def whole_starts(candidate: Candidate, max_length: int, name: str) -> Iterator[tuple[str, float]]:
    """Yields each start of the candidate that could be a title, and what its flaws cost.

    It is whole, fits the length and does not hold the method's name.
    """
    words, name = candidate.words, name.lower()
    if not words or words[0] in _CANNOT_OPEN:
        return
    may_have_verb = candidate.is_clause or candidate.min_words == len(words)
    grammar = _Grammar(words, needs_verb=candidate.is_clause, may_have_verb=may_have_verb)
    length = -1  # the first word has no space before it
    previous = ""  # adverbs aside
    for position, original in enumerate(words):
        word = original.lower()
        length += 1 if word == "," else len(word) + 1
        if length > max_length or word == name or grammar.penalty > _MOST_FLAWS:
            return
        if word in _PLAIN_LINKS and word not in grammar.awaited and position:
            previous = word
            continue
        # After "that" or "which", a word may be a verb that the tables lack. "US" is not "us".
        affects_grammar = word in _GRAMMATICAL or position < 2 or previous in ("that", "which", ",")
        if affects_grammar and original != "US" and not grammar.read(position, word, previous):
            return
        if not word.endswith("ly"):
            previous = word
        if word in FUNCTION_WORDS or word == ",":
            continue
        if not word.isalpha() and _FIGURE.search(word):
            grammar.penalty += 1.0
        if "between" in grammar.awaited and is_plural(word) and words[position + 1 : position + 2] != ["and"]:
            grammar.awaited = frozenset()  # "between roofs"
        end = position + 1
        at_boundary = end == len(words) or words[end] in _GRAMMATICAL or words[end].endswith(("ed", "ing"))
        if at_boundary and end >= candidate.min_words:
            flaws = grammar.penalty + _cost_of_end(candidate, end, grammar)
            if flaws <= _MOST_FLAWS:
                text = " ".join(words[:end]).replace(" ,", ",")
                if " " in name and name in text.lower():
                    return
                yield text, flaws


@dataclass(slots=True)
class _Grammar:
    """Follows a phrase word by word, and notes what it still needs to be complete."""

    words: list[str]
    needs_verb: bool
    may_have_verb: bool
    verb_at: int | None = None  # the position of the latest verb
    awaited: frozenset[str] = frozenset()  # one of these has to follow: "and" after "between"
    penalty: float = 0.0  # for the flaws of the words so far

    def read(self, position: int, word: str, previous: str) -> bool:
        """Takes in the next word, and returns False if a title has to end before it."""
        following = word_at(self.words, position + 1)
        if word in _NOT_IN_TITLES or (previous in ("and", ",") and _authors_go_on(self.words, position)):
            return False
        has_object = word.endswith("s") and word not in FUNCTION_WORDS and following in english.ARTICLES
        if has_object and (previous == "," or (previous == "and" and not self.may_have_verb)):
            return False  # its subject was left behind in the sentence
        self.penalty += _penalty(self.words, position, word, previous, following)
        if word in self.awaited:
            self.awaited = frozenset()
        elif word in english.PARTNERS:
            self.awaited = english.PARTNERS[word]
        if position and (word in english.SUBORDINATORS or word in english.QUESTION_WORDS):
            self.needs_verb = self.may_have_verb = True
        elif self.needs_verb and position and _is_main_verb(word, previous, following):
            self.needs_verb, self.verb_at = False, position
        elif word in BASE_FORM and (
            previous in ("to", "can", "but")
            or (word in english.GERUNDS and previous in ("", "by", "for", "and", "of", "in"))
            or (previous in (",", "and") and self.verb_at == position - 2)  # "detects and removes"
        ):
            self.verb_at = position
        return True

    def is_unfinished(self, position: int) -> bool:
        """Whether a phrase that ends after that word would lack a verb, an object or a partner."""
        word, previous = self.words[position], self.words[position - 1]
        if self.needs_verb or self.awaited:
            return True
        if position and previous == "to" and word.islower() and not is_plural(word):
            return True  # most likely a verb that the tables lack
        before_comma = word_at(self.words, position + 1) == ","
        is_noun = word in english.GERUNDS and previous in ("of", "for") and before_comma  # "for planning,"
        return self.verb_at == position and not is_noun


def _cost_of_end(candidate: Candidate, end: int, grammar: _Grammar) -> float:
    words, last = candidate.words, candidate.words[end - 1]
    if end < len(words) and words[end] not in _STOPS:
        if grammar.is_unfinished(end - 1):
            return inf
        # A claim that is cut short may say something else.
        return _cost_of_cut(words, end) + (0.7 if candidate.is_clause else 0.0)
    # The authors stopped here themselves, so the phrase is probably whole.
    goes_on = end < len(words) and (last in _ANNOUNCING or (candidate.is_clause and grammar.needs_verb))
    lacks_object = last.endswith("ing") and words[end - 2] in ("and", "by", "enables")
    lacks_noun = not candidate.is_clause and (last in english.PRAISE or last in DETERMINERS)
    return inf if goes_on or lacks_object or lacks_noun else 0.0


def _penalty(words: list[str], position: int, word: str, previous: str, following: str) -> float:
    """What a word costs that points to something outside the title, or leads away from its subject."""
    if (word == "such" and following not in ("as", "that")) or (previous, word) == ("the", "following"):
        return inf
    if position < 3 and word in ("it", "they", "its", "their", "there") and previous != "is":
        return inf
    if word in _TROUBLES:  # "the problem", "two core issues"
        is_counted = word.endswith("s") and not _COUNTS.isdisjoint(words[max(position - 3, 0) : position])
        return inf if is_counted or (previous == "the" and following != "of") else 0.0
    if word in ("it", "its") or (word == "first" and previous == "that"):
        return 0.9
    if position == 1 and previous == "the" and word in english.VAGUE and word not in english.KINDS_OF_WORK:
        return 1.5
    if word == "," and position > 1 and following != "and" and english.may_end_phrase(previous):
        return 0.7  # what follows a comma is usually a side remark
    return 0.0


def _authors_go_on(words: list[str], position: int) -> bool:
    """Whether this is the second verb of "we propose X and show Y", whose subject the title has dropped."""
    ahead = [word for word in words[position : position + 2] if not word.endswith("ly") and word != "then"]
    has_subject = not {"to", "that", "which", "can"}.isdisjoint(words[:position])
    verb = word_at(ahead, 0)
    is_verb = verb in english.CLEAR_VERBS or (verb in english.VERBS and word_at(ahead, 1) in DETERMINERS)
    if verb.endswith("ing") and words[position - 2].endswith("ing"):
        return False  # "counting and analyzing"
    return verb in _AUTHORS_VERBS or (is_verb and not has_subject)


def _is_main_verb(word: str, previous: str, following: str) -> bool:
    """Guesses from its neighbours whether a word such as "matches" is the verb of its clause."""
    if previous in DETERMINERS or previous in english.PREPOSITIONS:
        return False
    if word in FINITE:
        return True
    if previous in ("that", "which"):
        return word in BASE_FORM or word.endswith("s")
    if word in english.THIRD_PERSON or word in english.PAST:
        return following in DETERMINERS or (following in english.GERUNDS and not is_plural(previous))
    return word in english.VERBS and is_plural(previous)


def _cost_of_cut(words: list[str], end: int) -> float:
    """What it costs to stop before `words[end]`; infinite if that is inside a phrase."""
    last, word = words[end - 1].lower(), words[end]
    second_last, third_last = words[max(end - 2, 0)], words[max(end - 3, 0)]
    if word in (",", "and", "or") and ("," in (second_last, third_last) or ("-" in last and last[-1] != "s")):
        return inf  # the middle of a list
    if not english.may_end_phrase(last) or third_last == "capable" or last in ("aims", "needs", "al"):
        return inf
    if last.endswith("ing") and second_last in (",", "and", "while", "by", "enables"):
        return inf
    cost = _cost_before(words, end)
    if last in _TROUBLES and end > 2 and FUNCTION_WORDS.isdisjoint(words[end - 3 : end]):
        return cost  # it has been said which: "the moss counting problem"
    if last in _INCOMPLETE_NOUNS:
        return inf
    # "the distribution": which one is yet to be said
    return cost + 1.2 if word != "," and "the" in (second_last, third_last) else cost


def _cost_before(words: list[str], end: int) -> float:
    """How likely it is that the words from `end` on are needed."""
    word, following = words[end], word_at(words, end + 1)
    if word == ",":
        return _cost_at_comma(words, end)
    if word in english.SUBORDINATORS:
        return 0.6 if word in ("that", "whose", "where", "when", "if") else 0.1
    if word in _PREPOSITION_COST:  # before punctuation, it belongs to the verb: "to build on,"
        return inf if following in ("", ",", ";", ":") else _PREPOSITION_COST[word]
    if word == "to":
        since_verb = takewhile(lambda earlier: earlier != "to", reversed(words[max(end - 7, 0) : end]))
        if any(BASE_FORM.get(earlier) in ("enable", "teach", "guide") for earlier in since_verb):
            return inf  # "enables roofers [to count moss]"
        has_object = following not in FUNCTION_WORDS and word_at(words, end + 2) in english.ARTICLES
        return 0.5 if following in english.VERBS or following.endswith("ly") or has_object else inf
    if word in ("and", "but", "or"):
        return 0.0 if _authors_go_on(words, end + 1) else 0.3 if following in _OPENS_NEW_PART else 1.8
    if word in _OPENS_ADDITION or word in _NAMING:  # but not "a kite based counter"
        return inf if word == "based" and following not in ("on", "upon") else 0.3
    if word.endswith("ed") and following in english.PREPOSITIONS:  # "trained on"
        return 1.2 if words[max(end - 2, 0)] in english.PREPOSITIONS else 0.7
    if word.endswith("ing"):  # "networks using the …", "a framework combining …"
        return 0.8 if following in DETERMINERS or is_plural(words[end - 1]) or word in _TAKE_OBJECT else inf
    return inf


def _cost_at_comma(words: list[str], end: int) -> float:
    following, after_that = word_at(words, end + 1), word_at(words, end + 2)
    if following in ("and", "or"):
        return 0.3 if after_that in FINITE or after_that in FUNCTION_WORDS else inf
    if not following or following in _OPENS_REMARK:
        return 0.0
    if following.endswith(("ing", "ed", "ly")) and words[max(end - 2, 0)] not in ("a", "an"):
        return 0.6
    # What is left is most often the middle of a list, of adjectives or of nouns.
    return 1.5 if is_plural(words[end - 1]) else inf
