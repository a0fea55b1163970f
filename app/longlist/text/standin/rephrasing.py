"""Offer the ways in which a noun phrase or a verb phrase could be worded as a title."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.cutting import Draft
from longlist.text.standin.english import ARTICLES, BASE_FORM, FUNCTION_WORDS, KINDS_OF_WORK, VAGUE
from longlist.text.standin.wording import as_gerund, title_words
from longlist.text.word_sets import word_set

PROBLEM_OF = re.compile(
    r"^(?:the|an?) (?:[\w-]+ ){0,2}(?:problem|setting|task|challenge|question|issue|concept|notion|idea) of "
)
PURPOSE = re.compile(
    r"(?:^To|\b(?:aim|objective|purpose|goal)s?(?: of (?:\w+ ){1,3}?| )(?:was|is|were) to|"
    r"\b(?:was|were) (?:designed|conducted|undertaken|performed) to|\bstudy intended to) (\w.*)"
)
_SCORES = (
    "outperform",
    "state-of-the-art",
    "baselines",
    "experiments",
    "superior",
    "SOTA",
    "competitive",
    "our code",
)
LINKS = frozenset({"that", "which", "to", "for", "of"})
DESIGNED = frozenset({"designed", "tailored", "aimed", "aiming", "developed", "built", "intended", "capable"})
_TAKE_FOR = word_set(
    "need needs account accounts accounting allow allows allowing search searches compensate compensates "
    "suitable responsible requirement demand way calls"
)
_INSTRUMENTAL = frozenset({"leverage", "use", "utilize", "utilise", "employ", "harness", "exploit", "adopt"})
_MAKING = frozenset({"develop", "reveal", "uncover", "introduce", "expose", "identify"})
_LIGHT = frozenset({"enable", "achieve", "perform", "provide", "offer", "facilitate"})
_PROCEDURAL = word_set(
    "validate verify test apply find make take fill close achieve answer prove overcome address tackle "
    "obtain give consider follow"
)


def noun_phrase(words: list[str], merit: float, long_form: str = "") -> Iterator[Draft]:
    """Yield "a method that does X to achieve Y" whole, and with its less telling parts left out."""
    if len(words) > 4 and words[1] in KINDS_OF_WORK and words[2] in (",", ":", "—") and words[3] in ARTICLES:
        words = title_words(" ".join(words[3:]))
    elif len(words) > 4 and words[0] in ("a", "an") and words[1] in VAGUE and words[2] == ",":
        words = words[3:] if words[3][0].isupper() else words
    head = next(
        (
            position
            for position, word in enumerate(words)
            if position
            and words[position - 1] not in ARTICLES
            and (word in LINKS or word in english.PREPOSITIONS or _is_designed(words, position))
        ),
        len(words),
    )
    noun, rest = words[:head], words[head:]
    if noun[-1:] == [","]:
        noun = noun[:-1]
    if len(rest) > 2 and rest[0] in DESIGNED and rest[1] in ("to", "for"):
        rest = rest[1:]
    if rest[:1] == ["which"]:
        rest = ["that", *rest[1:]]
    is_vague = all(word in VAGUE or word in FUNCTION_WORDS for word in noun)
    is_whole = bool(noun) and rest[:1] not in (["of"], ["for"]) and english.may_end_phrase(noun[-1])
    yield Draft(noun + rest, merit - 0.3 * is_vague, head=len(noun) if is_whole and not is_vague else 0)
    if not noun:
        return
    lean = [word for word in noun if word not in english.DISPENSABLE and word not in (",", "and")]
    if 2 < len(lean) < len(noun) and lean[0] in ("a", "an") and _only_adjectives_dropped(noun):
        noun = [english.indefinite_article(lean[1]), *lean[1:]]
        yield Draft(noun + rest, merit - 0.2 - 0.3 * is_vague)
    if rest[:1] != ["of"] and "," not in noun[-3:] and english.may_end_phrase(noun[-1]):
        for tail in _purposes(rest):
            yield Draft(noun + tail, merit - (1.6 if rest[0] == "for" else 0.7), keep=len(noun) + 2)
    yield from with_long_form(rest, long_form, merit - (0.1 if is_vague else 1.6), merit - 0.1)


def _only_adjectives_dropped(noun: list[str]) -> bool:
    return all(
        not english.DISPENSABLE.isdisjoint(noun[position - 1 : position + 2])
        for position, word in enumerate(noun)
        if word in (",", "and")
    )


def _is_designed(words: list[str], position: int) -> bool:
    return words[position] in DESIGNED and not english.PREPOSITIONS.isdisjoint(
        words[position + 1 : position + 2]
    )


def with_long_form(
    rest: list[str], long_form: str, merit: float, long_merit: float | None = None
) -> Iterator[Draft]:
    """Yield what follows a noun ("that does X", "for Y") alone, and after the spelled-out name."""
    if len(rest) > 2 and rest[0] in DESIGNED:
        rest = rest[1:]
    if len(rest) < 2:
        return
    if rest[0] == "to" and rest[1] not in english.VERBS and not rest[1].endswith("ly"):
        rest = ["for", *rest[1:]] if rest[1].endswith(("ing", "tion")) else ["", *rest]
    if rest[0] in ("that", "which", "to", "at"):
        yield from action(rest[1:], merit)
    elif rest[0] == "for":
        yield Draft(rest[1:], merit - 0.3)
    if long_form:
        noun = title_words(long_form)
        merit = (merit if long_merit is None else long_merit) + 0.3
        if rest[0] in ("for", "to"):
            yield Draft(noun + rest, merit, keep=len(noun) + 2)
        for tail in _purposes(rest):
            yield Draft(noun + tail, merit - 0.5, keep=len(noun) + 2)


def _purposes(words: list[str]) -> Iterator[list[str]]:
    """Yield the later "for Y" and "to do Y" parts of a description."""
    for position in range(2, len(words) - 2):
        word, previous = words[position], words[position - 1]
        if word in (";", ":", "we", "while", "without", "where"):
            return
        if previous in _TAKE_FOR or not (english.may_end_phrase(previous) or previous == ","):
            continue
        if (word == "for" and words[position + 1] not in english.DETERMINERS) or (
            word == "to"
            and words[position + 1] in english.PLAIN_VERBS
            and previous not in ("ability", "order")
        ):
            yield words[position:]


def action(words: list[str], merit: float) -> Iterator[Draft]:
    if gerund := as_gerund(words):
        verb = next((BASE_FORM[word] for word in gerund if word in BASE_FORM), "")
        if verb in ("achieve", "attain", "reach") and any(word[0].isdigit() for word in gerund[:4]):
            return  # a score, which says nothing of the topic
        if verb in _MAKING and gerund[1] in ("a", "an"):
            yield Draft(title_words(" ".join(gerund[1:])), merit + 0.3)
            return
        if verb in _LIGHT and gerund[0] in english.GERUNDS and "to" not in gerund[:7] and gerund[1] != "and":
            yield Draft(gerund[1:], merit + 0.2)
        if verb in ("address", "tackle", "solve") and (problem := PROBLEM_OF.match(" ".join(gerund[1:]))):
            yield Draft(gerund[1 + len(problem[0].split()) :], merit)
        yield Draft(gerund, merit - 0.5 * (verb in _INSTRUMENTAL) - 1.0 * (verb in _PROCEDURAL), keep=2)
        if verb in _INSTRUMENTAL:
            for tail in _purposes(gerund):
                if tail[0] == "to":
                    yield Draft(as_gerund(tail[1:]), merit - 0.3, keep=2)


def is_about_scores(text: str) -> bool:
    return any(sign in text for sign in _SCORES)
