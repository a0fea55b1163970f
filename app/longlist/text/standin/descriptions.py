"""Collects what an abstract says that its named method is or does."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.abstract import long_form_in
from longlist.text.standin.author_phrases import CALLED, PROPOSING
from longlist.text.standin.english import ARTICLES, BASE_FORM, FUNCTION_WORDS, KINDS_OF_WORK, word_at
from longlist.text.standin.method_name import MethodName
from longlist.text.standin.rephrasing import action, after_noun, is_about_results, noun_phrase
from longlist.text.standin.shortening import Candidate
from longlist.text.standin.title_words import title_words, without_naming

_FOLLOWS_NOUN = english.CONNECTORS | english.DESIGNED
_NOUN = re.compile(r"(?: [\w-]+){1,3}?(?=,|$| (?:for|that|which|to|with) )")
_GRAMMAR = FUNCTION_WORDS.union(english.THIRD_PERSON, english.PAST, english.DESIGNED, KINDS_OF_WORK)
_BRACKETED = re.compile(r" \(([^()]{6,90})\)")
_LEAD_IN = re.compile(r"^(?:[,:]| —)? ?(?:(?:which )?is (?=an? |the )|short for )?")  # ", which is "
_SPELLED_OUT = re.compile(r"[,:] ([A-Z][^,:]{8,70})(?=, an? )")  # "MN[, Moss Net], a network"
_PROPOSING_PHRASE = re.compile(rf"\b(?:{PROPOSING}) (?=an? |the |to )")
_ENDS_IN_CALLED = re.compile(rf",? \(?(?:which (?:is )?|that )?{CALLED}[:,]?(?: the| an?)?(?: ['‘`])?$")


def descriptions(sentence: str, name: MethodName, distance: int) -> Iterator[Candidate]:
    """Yields candidates from the sentence that introduces the name (`distance` is 0), or from a later one."""
    long_form, score = name.long_form, -1.7 * distance
    in_brackets = sentence.rfind(f"({name.text})")
    start = in_brackets + 1 if in_brackets >= 0 else sentence.find(name.text)
    if start < 0:
        return
    before, after = sentence[:start], sentence[start + len(name.text) :]
    if before.endswith("("):  # "Moss Net (MN)"
        before, after = before[:-1].rstrip().removesuffix(long_form), after.partition(")")[2]
        noun = _NOUN.match(after) if long_form else None
        if noun and _GRAMMAR.isdisjoint(noun[0].split()):
            long_form, after = long_form + noun[0], after[noun.end() :]  # "Kite-based (KB) moss counting"
    elif bracket := _BRACKETED.match(after):  # "MN (Moss Net)"
        inside = bracket[1].removeprefix("short for ")
        if " " in inside and not long_form and long_form_in(name.text, inside.split()):
            long_form = inside
        after = after[bracket.end() :]
    elif spelled_out := _SPELLED_OUT.match(after):
        long_form, after = spelled_out[1], after[spelled_out.end() :]
    if after[:1].isalnum() or after.startswith(("'s", "’s", "-")):
        return
    yield from _after_name(after, long_form, score)
    if distance == 0:
        yield from _before_name(before, after, long_form)
        if long_form:
            words = title_words(long_form)
            yield Candidate(words, 1.2, min_words=len(words))


def _after_name(after: str, long_form: str, score: float) -> Iterator[Candidate]:
    """Yields candidates from what follows the name: ", a network for moss", " to count moss"."""
    words = title_words(_LEAD_IN.sub("", without_naming(after)))
    if not words:
        return
    if BASE_FORM.get(words[0]) in ("offer", "introduce", "provide") and word_at(words, 1) in ("a", "an"):
        words = words[1:]
    if words[0] in KINDS_OF_WORK or words[0] in ("dataset", "benchmark"):
        # "The MossNet model counts moss" gives "a model that counts moss".
        if word_at(words, 1) in english.THIRD_PERSON:
            words.insert(1, "that")
        words.insert(0, english.indefinite_article(words[0]))
    first = words[0]
    if first in ARTICLES or (after.startswith(":") and first not in FUNCTION_WORDS and first != "given"):
        yield from noun_phrase(words, score + 1.0, long_form)
        if long_form.count(" ") == 1 and long_form[0].isupper():  # too short to stand alone
            yield Candidate([*long_form.split(), ",", *words], score + 1.3, min_words=6)
    elif first in _FOLLOWS_NOUN:
        yield from after_noun(words, score + 0.3, long_form, score + 0.3)
    elif first == "as" and word_at(words, 1) in ARTICLES:
        yield from noun_phrase(words[1:], score + 0.5, long_form)
    elif first in english.THIRD_PERSON or first in english.GERUNDS or first.endswith("ly"):
        if not is_about_results(after):
            yield from action(words, score - 0.2)
    elif long_form and first in english.PREPOSITIONS:
        yield Candidate(title_words(long_form) + words, score + 0.6, min_words=len(long_form.split()) + 2)


def _before_name(before: str, after: str, long_form: str) -> Iterator[Candidate]:
    """Yields candidates from a sentence such as "We propose a network for moss, called MossNet"."""
    proposing = _PROPOSING_PHRASE.search(before)
    if not proposing:
        return
    whole = before[proposing.end() :].rstrip()
    phrase = _ENDS_IN_CALLED.sub("", whole)
    is_closed = phrase != whole or phrase.endswith((",", ":", "—")) or after.startswith((" a ", " an "))
    words = title_words(phrase.rstrip(",:— "))
    if long_form and not is_closed:  # "a sparse Moss Net (MN) for roofs"
        words = title_words(f"{phrase} {long_form}{after}")
        yield from noun_phrase(words[1:] if word_at(words, 0) == "the" else words, 0.7)
    elif word_at(words, 0) == "to":
        yield from action(words[1:], 0.3)
    elif len(words) > 1:
        rest = title_words(after.lstrip(",) "))
        connector = word_at(rest, 0)
        if connector in _FOLLOWS_NOUN and FUNCTION_WORDS.isdisjoint(words[1:]):
            # A bare noun goes on after the name: "a network, MossNet, that counts moss".
            words += ["that" if connector == "which" else connector, *rest[1:]]
        yield from noun_phrase(words, 0.9, long_form)
