"""Cuts a candidate at the place that leaves the most informative title that is still grammatical."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.english import BASE_FORM, DETERMINERS, FINITE, FUNCTION_WORDS, is_plural, word_at
from longlist.text.word_sets import word_set

_CANNOT_OPEN = word_set(
    ", any and or but by of to with that as than for on upon in I while although if because"
)
_NUMBERING = word_set("1) i) a)")
_NAMING = word_set("called named dubbed termed referred namely")
_STOPS = word_set("; : —")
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
    assumptions possibility presence line part circumstances manner fashion
""")
_ANNOUNCING = _INCOMPLETE_NOUNS | FINITE
_TROUBLES = word_set("""
    issue issues problem problems gap challenge challenges limitation limitations task tasks concerns aspects
    components stages steps insights features properties innovations contributions advantages
""")
_COUNTS = word_set("both two three four five several key main")
_AUTHORS_VERBS = word_set("""
    show showing prove proving propose demonstrate demonstrating develop derive provide present introduce find
    establish discuss give analyze analyse evaluate validate investigate highlight reveal identify aim study
    analyzing found makes showed bridge
""")
# These open an addition that a title can do without: "based on", "such as".
_OPENS_ADDITION = word_set("based such rather instead compared due relative including even given along")
# After "and", these show that it does not merely join two nouns.
_OPENS_NEW_PART = FINITE.union(english.SUBORDINATORS, DETERMINERS, english.GERUNDS, ("then", "also", "we"))
# Any other word is a noun or an adjective, which changes nothing in the grammar of a phrase.
_GRAMMATICAL = FUNCTION_WORDS.union(
    BASE_FORM,
    english.BACK_REFERENCES,
    english.WANT_AN_OBJECT,
    _STOPS,
    _NUMBERING,
    _NAMING,
    _AUTHORS_VERBS,
    _TROUBLES,
    _OPENS_ADDITION,
    (",", "capable"),
)
_COST_OF_NO_VERB = 5.5
# A phrase whose flaws cost more than the first is a last resort. Beyond the second it is surely broken.
_FEW_FLAWS = 1.75
_MOST_FLAWS = 2.45


@dataclass(frozen=True)
class Candidate:
    """Words that could become a title once they are cut to length. Punctuation marks count as words."""

    words: list[str]
    score: float  # for where it came from: "we propose" promises more than a sentence of background
    is_clause: bool = False  # it has a subject, and so needs its verb
    min_words: int = 1
    noun: Sequence[str] = ()  # the noun phrase that leads, if "for <topic>" could follow it
    may_take_topic: bool = True


@dataclass(frozen=True, order=True)
class ScoredPhrase:
    score: float
    text: str


NO_PHRASE = ScoredPhrase(float("-inf"), "")


def shorten(candidate: Candidate, max_length: int, abstract: Abstract, name: str) -> ScoredPhrase:
    """The best start of the candidate that is whole, fits the length and does not hold the method's name."""
    words, name = candidate.words, name.lower()
    if not words or words[0] in _CANNOT_OPEN:
        return NO_PHRASE
    best_score, best_end, best_flaws = float("-inf"), 0, 0.0
    for end, worth, penalty, unfinished in _possible_ends(candidate, max_length, abstract, name):
        if end == len(words) or words[end] in _STOPS:
            # The authors stopped here themselves, so the phrase is probably whole.
            lacks_verb = end < len(words) and candidate.is_clause and unfinished >= _COST_OF_NO_VERB
            announces_more = end < len(words) and words[end - 1] in _ANNOUNCING  # "two issues:"
            lacks_object = words[end - 1].endswith("ing") and words[end - 2] in ("and", "by", "enables")
            cost = 3.0 if lacks_verb or announces_more or lacks_object else 0.0
        elif (cost_of_cut := _cost_of_cut(words, end)) is not None:
            # A claim that is cut short may say something else.
            cost = cost_of_cut + unfinished + (0.7 if candidate.is_clause else 0.0)
        else:
            continue
        flaws = cost + penalty
        if flaws > _MOST_FLAWS:
            continue
        if flaws > _FEW_FLAWS:
            flaws += 1.5
        if worth - flaws > best_score:
            best_score, best_end, best_flaws = worth - flaws, end, flaws
    text = " ".join(words[:best_end]).replace(" ,", ",").replace(" :", ":").replace(" ;", ";")
    if not text or (" " in name and name in text.lower()):  # one word has already stopped `_possible_ends`
        return NO_PHRASE
    return ScoredPhrase(candidate.score - best_flaws, text)


def _possible_ends(
    candidate: Candidate, max_length: int, abstract: Abstract, name: str
) -> Iterator[tuple[int, float, float, float]]:
    """Yields each possible end, what the words up to it are worth, and the costs of flaws and of stopping."""
    words = candidate.words
    may_have_verb = candidate.is_clause or candidate.min_words == len(words)
    grammar = _Grammar(words, needs_verb=candidate.is_clause, may_have_verb=may_have_verb)
    length = -1  # the first word has no space before it
    topic = 0.0
    seen: set[str] = set()
    previous = ""  # adverbs aside
    for position, original in enumerate(words):
        word = original.lower()
        length += 1 if word == "," else len(word) + 1
        if length > max_length or word == name or grammar.penalty > _MOST_FLAWS:
            return
        # After "that" or "which", a word may be a verb that the tables lack. "US" is not "us".
        affects_grammar = word in _GRAMMATICAL or position < 2 or previous in ("that", "which")
        if affects_grammar and original != "US" and not grammar.read(position, word, previous):
            return
        if not word.endswith("ly"):
            previous = word
        if word in FUNCTION_WORDS or word == ",":
            continue
        if word in seen:
            grammar.penalty += 0.4
        else:
            seen.add(word)
            topic += max(abstract.weight(word) - 0.2, 0.0)  # many side words do not make a topic
        end = position + 1
        at_boundary = end == len(words) or words[end] in _GRAMMATICAL or words[end].endswith(("ed", "ing"))
        if at_boundary and end >= candidate.min_words:
            yield end, 0.7 * topic, grammar.penalty, grammar.cost_of_stopping(position)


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
        if word in _STOPS or word in _NUMBERING or word in english.FIRST_PERSON or word in _NAMING:
            return False
        if previous in ("and", ",") and _authors_go_on(self.words, position):
            return False
        is_stray_verb = word in english.THIRD_PERSON and word in FINITE and not self.may_have_verb
        if is_stray_verb and position > 1 and (following in DETERMINERS or previous == "and"):
            return False  # its subject was left behind in the sentence
        self.penalty += _penalty(self.words, position, word, previous, following)
        if word in self.awaited:
            self.awaited = frozenset()
        elif word not in english.PAST:
            self.awaited = english.PARTNERS.get(BASE_FORM.get(word, word), self.awaited)
        if position and (word in english.SUBORDINATORS or word in english.QUESTION_WORDS):
            self.needs_verb = self.may_have_verb = True
        elif self.needs_verb and position and _is_main_verb(word, previous, following):
            self.needs_verb, self.verb_at = False, position
        elif word in BASE_FORM and (
            previous in ("to", "can", "but")
            or (word in english.GERUNDS and previous in ("", "by", "for", "and", "of"))
            or (previous in (",", "and") and self.verb_at == position - 2)  # "detects and removes"
        ):
            self.verb_at = position
        return True

    def cost_of_stopping(self, position: int) -> float:
        """What it costs to end the phrase after that word, for all that it would then lack."""
        word, previous = self.words[position], self.words[position - 1]
        cost = _COST_OF_NO_VERB if self.needs_verb else 0.0
        if self.awaited:
            cost += 2.5
        if position and previous == "to" and word.islower() and not is_plural(word):
            return cost + 4.0  # most likely a verb that the tables lack, and so without its object
        if self.verb_at != position:
            return cost
        before_comma = word_at(self.words, position + 1) == ","
        is_noun = word in english.GERUNDS and previous in ("of", "for") and before_comma  # "for planning,"
        return cost if is_noun else cost + 4.0


def _penalty(words: list[str], position: int, word: str, previous: str, following: str) -> float:
    """What a word costs that points to something outside the title, or leads away from its subject."""
    if word == "following" and previous != "the":
        return 0.0  # "instruction following"
    if word in english.BACK_REFERENCES or (word == "such" and following not in ("as", "that")):
        return 5.0
    if word in ("superior", "outstanding", "competitive", "excellent"):
        return 2.0  # a result follows
    if position < 3 and word in ("it", "they", "its", "their", "there"):
        return 3.5
    if previous == "the" and word in _TROUBLES and following != "of":
        return 3.0  # "the problem"
    if (
        word in _TROUBLES
        and word.endswith("s")
        and not _COUNTS.isdisjoint(words[max(position - 3, 0) : position])
    ):
        return 3.0  # "two core issues"
    if previous == "the" and (
        word in _COUNTS or word in ("second", "original") or (position == 1 and word in english.PAST)
    ):
        return 2.5  # "the two methods", "the learned features"
    if word == "both" and "and" not in words[position : position + 7]:
        return 3.0
    if word == "their" and not any(map(is_plural, words[:position])):
        return 3.0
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
    is_verb = verb in english.CLEAR_VERBS or (verb in english.VERBS and word_at(ahead, 1) in english.ARTICLES)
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


def _cost_of_cut(words: list[str], end: int) -> float | None:
    """What it costs to stop before `words[end]`; None if that is inside a phrase."""
    last, word, following = words[end - 1].lower(), words[end], word_at(words, end + 1)
    if word == "and" and _authors_go_on(words, end + 1):
        cost = 0.0
    elif word == ",":
        cost = _cost_at_comma(words, end)
    elif word in english.SUBORDINATORS:
        cost = 0.6 if word in ("that", "whose", "where", "when", "if") else 0.1
    elif word in _PREPOSITION_COST:
        cost = _PREPOSITION_COST[word]
        if following in ("", ",", ";", ":"):  # it belongs to the verb before it: "to build on,"
            cost += 3.0
    elif word == "to":
        cost = 0.5 if following in english.VERBS or following.endswith("ly") else 2.2
        since_verb = takewhile(lambda earlier: earlier != "to", reversed(words[max(end - 7, 0) : end]))
        if any(BASE_FORM.get(earlier) in ("enable", "teach", "guide") for earlier in since_verb):
            cost += 3.0  # "enables roofers [to count moss]"
    elif word in ("and", "but", "or"):
        cost = 0.3 if following in _OPENS_NEW_PART else 1.8
    elif word == "based" and following not in ("on", "upon"):
        return None  # "a kite based counter"
    elif word in _OPENS_ADDITION or word in _NAMING:
        cost = 0.3
    elif word == "capable" or (word.endswith("ed") and following in english.PREPOSITIONS):  # "trained on"
        cost = 1.2 if words[max(end - 2, 0)] in english.PREPOSITIONS else 0.7
    elif _opens_ing_phrase(last, word, following):
        cost = 0.8
    else:
        return None
    is_listed = words[max(end - 2, 0)] == "," or words[max(end - 3, 0)] == ","
    if is_listed and word in (",", "and", "or"):
        return None  # the middle of a list
    if (
        not english.may_end_phrase(last)
        or words[max(end - 3, 0)] == "capable"
        or (last.endswith("ing") and words[end - 2] in ("and", "while", "by", "enables"))
    ):
        cost += 4.0
    elif last in _TROUBLES and end > 2 and FUNCTION_WORDS.isdisjoint(words[end - 3 : end]):
        pass  # it has been said which: "the moss counting problem"
    elif last in _INCOMPLETE_NOUNS or ("-" in last and word in (",", "and", "or") and not is_plural(last)):
        cost += 2.0
    elif word != "," and "the" in words[max(end - 3, 0) : end]:
        cost += 1.2  # "the distribution": which one is yet to be said
    return cost


def _opens_ing_phrase(last: str, word: str, following: str) -> bool:
    """Whether the word is like the second of "networks using the …" or "framework combining …"."""
    if not word.endswith("ing"):
        return False
    return (
        following in DETERMINERS
        or is_plural(last)
        or (word in english.WANT_AN_OBJECT and last in english.KINDS_OF_WORK)
    )


def _cost_at_comma(words: list[str], end: int) -> float:
    following, after_that = word_at(words, end + 1), word_at(words, end + 2)
    if following in ("and", "or"):
        return 0.3 if after_that in FINITE or after_that in FUNCTION_WORDS else 2.0
    is_last = end + 1 == len(words)
    if is_last or following in FUNCTION_WORDS or following in english.GERUNDS or following in english.PAST:
        return 0.0
    if following.endswith(("ing", "ed", "ly")) and words[max(end - 2, 0)] not in ("a", "an"):
        return 0.6
    # What is left is most often the middle of a list, of adjectives or of nouns.
    return 1.5 if is_plural(words[end - 1]) else 4.5
