"""Offers the ways in which a noun phrase or a verb phrase could be worded as a title."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.english import ARTICLES, BASE_FORM, FUNCTION_WORDS, KINDS_OF_WORK, VAGUE, word_at
from longlist.text.standin.shortening import Candidate
from longlist.text.standin.title_words import title_words
from longlist.text.word_sets import word_set

PROBLEM_OF = re.compile(
    r"^(?:the|an?) (?:[\w-]+ ){0,4}(?:problem|setting|task|challenge|question|issue|concept|notion|idea|"
    r"framework|use|utilization) of "
)
# "To …", "the aim of this study was to …"; the group is what follows.
PURPOSE = re.compile(
    r"(?:^To|\b(?:aim|objective|purpose|goal)s?(?: of (?:\w+ ){1,3}?| )(?:was|is|were) to|"
    r"\b(?:was|were) (?:designed|conducted|undertaken|performed) to|\bstudy intended to) "
    r"(\w.*?)(?:,? we .*)?$"
)
# "fast , light and [cheap moss counter]"
_WITHOUT_LIST = re.compile(r"(?:(?:\w+ly )?\S+ (?:, and|,|and) ){1,4}(?!\w+ing )(\S+(?: [^\s,]+)+)")
_NO_VERB = re.compile(r"\w+-|\w+(?:al|ic|ity|ive|tion) ")  # after "to": "kite-based counts"
_ENDS_NOUN = english.CONNECTORS | english.PREPOSITIONS
_RESULTS = re.compile("outperform|state-of-the-art|baselines|experiments|superior|SOTA|competitive|our code")
_KINDS_OF_RESOURCE = word_set("dataset benchmark toolkit library")
_USING_VERBS = word_set("leverage use utilize utilise employ harness exploit adopt")
_EMPTY_VERBS = word_set("enable achieve perform provide offer facilitate enjoy realize")
# These tell of a step of the work, and not of its subject.
_ROUTINE_VERBS = word_set("""
    validate verify test apply find make fill close achieve answer prove overcome address tackle obtain
    give consider collect
""")
_POOR_AS_GERUNDS = word_set("""
    consist comprise encompass contain involve focus rely aim lead serve let yield lack follow require need
    maintain compose possess exhibit outperform surpass represent take
""")


def is_about_results(text: str) -> bool:
    """Whether the text tells how well the method does, and so not what it is."""
    return _RESULTS.search(text) is not None


def noun_phrase(words: list[str], score: float, long_form: str = "") -> Iterator[Candidate]:
    """Yields "a fast method that does X to achieve Y" whole, and with each less informative part left out."""
    noun, rest = _split_at_noun(words)
    if not noun:
        return
    first = word_at(rest, 0)
    if first == "to" and noun[-1] == "approach" and _NO_VERB.match(" ".join(rest[1:3])):
        rest[0] = first = "for"
    is_vague = all(word in VAGUE or word in FUNCTION_WORDS for word in noun)
    yield Candidate(noun + rest, score - (0.3 if is_vague else 0.0))
    if noun[0] in ("a", "an") and (short := _WITHOUT_LIST.fullmatch(" ".join(noun[1:]))):
        noun, score = [english.indefinite_article(short[1]), *short[1].split()], score - 0.3
        yield Candidate(noun + rest, score)
    if first == "for" and len(noun) > 3 and noun[-1] in _KINDS_OF_RESOURCE:
        yield Candidate(["a", noun[-1], *rest], score - 0.7, min_words=4)
    if first != "of" and "," not in noun[-3:] and english.may_end_phrase(noun[-1]):
        for purpose in _purposes(rest):  # "a method to achieve Y"
            yield Candidate(noun + purpose, score - (1.6 if first == "for" else 0.7), min_words=len(noun) + 2)
    cost_of_noun = 0.1 if is_vague else 0.4 * min(len(noun), 4)
    yield from after_noun(rest, score - cost_of_noun, long_form, score - 0.1)


def _split_at_noun(words: list[str]) -> tuple[list[str], list[str]]:
    """Splits "a method , which counts moss" into "a method" and "that counts moss"."""
    end = len(words)
    for position in range(1, len(words)):
        previous, word, following = words[position - 1], words[position], word_at(words, position + 1)
        is_designed = word in english.DESIGNED and following in english.PREPOSITIONS
        # "a method counting moss", but not "a model merging method"
        is_doing = previous in KINDS_OF_WORK and word in english.GERUNDS and following not in KINDS_OF_WORK
        if (word in _ENDS_NOUN or is_designed or is_doing) and previous not in ARTICLES:
            end = position
            break
    noun, rest = words[:end], words[end:]
    if noun[-1:] == [","]:
        noun.pop()
    if len(rest) > 2 and rest[0] in english.DESIGNED and rest[1] in ("to", "for"):
        del rest[0]
    if word_at(rest, 0) == "which":
        rest[0] = "that"
    return noun, rest


def after_noun(rest: list[str], score: float, long_form: str, long_form_score: float) -> Iterator[Candidate]:
    """Yields what follows a noun ("that does X", "for Y") alone, and then after the name's long form."""
    if len(rest) > 2 and rest[0] in english.DESIGNED:
        rest = rest[1:]
    if len(rest) < 2:
        return
    if rest[0] == "to" and rest[1] not in english.VERBS and not rest[1].endswith("ly"):
        # No verb follows. "to counting" becomes "for counting". Before any other word, an empty word
        # is put first, so that only a later purpose is offered.
        rest = ["for", *rest[1:]] if rest[1].endswith(("ing", "tion")) else ["", *rest]
    if rest[0] in ("that", "which", "to", "at"):
        yield from action(rest[1:], score)
    elif rest[0] in english.GERUNDS:
        yield from action(rest, score - 0.3)
    elif rest[0] == "for":
        yield Candidate(rest[1:], score - (0.3 if rest[1].endswith("ing") else 0.9))
    if long_form:
        noun = title_words(long_form)
        score = long_form_score + 0.3
        if rest[0] in ("for", "to"):
            yield Candidate(noun + rest, score, min_words=len(noun) + 2)
        for purpose in _purposes(rest):
            yield Candidate(noun + purpose, score - 0.5, min_words=len(noun) + 2)


def _purposes(words: list[str]) -> Iterator[list[str]]:
    """Yields the later "for Y" and "to do Y" parts of a description."""
    for position in range(2, len(words) - 2):
        word = words[position]
        previous, following = words[position - 1], words[position + 1]
        if word in (";", ":", "we", "while", "without", "where") or (word == "," and following in ARTICLES):
            return
        if word not in ("for", "to"):
            continue
        if previous in english.TAKE_FOR or not (english.may_end_phrase(previous) or previous == ","):
            continue
        if word == "for" and following not in english.DETERMINERS:
            yield words[position:]
        if word == "to" and following in english.CLEAR_VERBS and previous not in ("ability", "order"):
            yield words[position:]


def action(words: list[str], score: float) -> Iterator[Candidate]:
    """Yields "counts moss" as "counting moss", and without its verb where that says little."""
    phrase = _as_gerund(words)
    if word_at(words, 0) == "first":
        score -= 1.0  # only a step
    if not phrase:
        return
    verb = next((BASE_FORM[word] for word in phrase if word in BASE_FORM), "")
    object_stands_alone = "to" not in phrase[:7] and word_at(phrase, 1) != "and"  # not "enabling X to Y"
    if verb in _EMPTY_VERBS and phrase[0] in english.GERUNDS and object_stands_alone:
        yield Candidate(PROBLEM_OF.sub("", " ".join(phrase[1:])).split(), score + 0.2)
    is_means = verb in _USING_VERBS
    yield Candidate(phrase, score - (1.2 if is_means or verb in _ROUTINE_VERBS else 0.0), min_words=2)
    # "uses X to count moss" gives "counting moss"
    if purpose := next((purpose for purpose in _purposes(phrase) if purpose[0] == "to"), None):
        yield from action(purpose[1:], score - (0.3 if is_means else 1.0))


def _as_gerund(words: list[str]) -> list[str]:
    """Turns "detects and removes noise" into "detecting and removing noise"; [] unless a verb leads."""
    start = 0
    while _may_precede_verb(word_at(words, start)):
        start += 1
    if start + 1 >= len(words) or words[start] not in BASE_FORM:
        return []
    verb, following = BASE_FORM[words[start]], words[start + 1]
    if verb in ("aim", "seek", "help", "learn") and following == "to":
        return _as_gerund(words[start + 2 :])
    if verb in ("allow", "enable") and following in ("us", "one") and word_at(words, start + 2) == "to":
        return _as_gerund(words[start + 3 :])
    if verb in ("involve", "allow", "require", "enable") and following in english.GERUNDS:
        return words[start + 1 :]
    if verb in _POOR_AS_GERUNDS or following in ("that", "upon"):
        return []
    adverbs = [word for word in words[:start] if word.endswith("ly")]
    return adverbs + _with_parallel_gerunds(words, start)


def _may_precede_verb(word: str) -> bool:
    return word in ("can", "first", "also") or (word.endswith("ly") and word not in english.VERBS)


def _with_parallel_gerunds(words: list[str], start: int) -> list[str]:
    """The words from the verb at `start` on, with it and the verbs that are listed with it as gerunds."""
    forms = (english.THIRD_PERSON, english.PAST, english.GERUNDS, english.VERBS)
    same_form = next(form for form in forms if words[start] in form)
    result = words.copy()
    result[start] = english.GERUND_OF[words[start]]
    for position in range(start + 1, len(words)):
        word = words[position]
        if word == "to" and words[position - 1] == "and" and word_at(words, position + 1) in english.VERBS:
            return result[start:position] + _with_parallel_gerunds(words, position + 1)
        if word in english.SUBORDINATORS or word == "to":
            break  # the verbs from here on belong to another clause
        if word not in same_form:
            continue
        previous = words[position - 2] if words[position - 1].endswith("ly") else words[position - 1]
        is_verb = word in english.FINITE or word_at(words, position + 1) in ARTICLES or position <= start + 2
        if is_verb and previous in ("and", "or", ",", "then"):
            result[position] = english.GERUND_OF[word]
    return result[start:]
