"""Collect what an abstract says that its named method is or does."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract, spelled_out
from longlist.text.standin.cutting import Draft
from longlist.text.standin.english import ARTICLES, BASE_FORM, FUNCTION_WORDS, KINDS_OF_WORK
from longlist.text.standin.naming import CALLED, PROPOSING, Name
from longlist.text.standin.rephrasing import (
    DESIGNED,
    LINKS,
    PURPOSE,
    action,
    is_about_scores,
    noun_phrase,
    with_long_form,
)
from longlist.text.standin.wording import title_words, without_naming


def descriptions(name: Name, abstract: Abstract) -> Iterator[Draft]:
    """Yield what the abstract says that the named thing is or does."""
    long_form = name.long_form
    for number in range(name.sentence, min(name.sentence + 3, len(abstract.sentences))):
        sentence = abstract.sentences[number]
        merit = -0.9 * (number - name.sentence)
        start = sentence.rfind(f"({name.text})") + 1 or sentence.find(name.text)
        if start < 0:
            if subject := re.match(
                r"(?:It|(?:Our|This|The proposed) (?:approach|method|framework|model)) (.*)", sentence
            ):
                yield from _after_name(subject[1], "", merit - 0.3)
            continue
        before, after = sentence[:start], sentence[start + len(name.text) :]
        if before.endswith("("):
            before, after = before[:-1].rstrip().removesuffix(long_form), after.partition(")")[2]
        elif bracket := re.match(r" \(([^()]{6,90})\)", after):
            inside = bracket[1].removeprefix("short for ")
            if " " in inside and not long_form and spelled_out(name.text, inside.split()):
                long_form = inside
            after = after[bracket.end() :]
        if after[:1].isalnum() or after.startswith(("'s", "’s", "-")):
            continue
        yield from _after_name(after, long_form, merit)
        if number == name.sentence:
            yield from _before_name(before, after, long_form)
            if long_form:
                yield Draft(title_words(long_form), 0.7, keep=len(title_words(long_form)))
            if purpose := PURPOSE.match(sentence):
                yield from with_long_form(["to", *title_words(purpose[1])], long_form, -0.6)


def _after_name(after: str, long_form: str, merit: float) -> Iterator[Draft]:
    words = title_words(
        re.sub(r"^(?:[,:]| —)? ?(?:(?:which )?is (?=an? |the )|short for )?", "", without_naming(after))
    )
    if not words:
        return
    if BASE_FORM.get(words[0]) in ("offer", "introduce", "provide") and words[1:2] in (["a"], ["an"]):
        words = words[1:]
    if words[0] in KINDS_OF_WORK or words[0] in ("dataset", "benchmark"):
        if words[1:2] and words[1] in english.THIRD_PERSON:
            words.insert(1, "that")
        words = [english.indefinite_article(words[0]), *words]
    if words[0] in ARTICLES or (after.startswith(":") and words[0] not in (*FUNCTION_WORDS, "given")):
        yield from noun_phrase(words, merit + 1.0, long_form)
    elif words[0] in LINKS or words[0] in DESIGNED:
        yield from with_long_form(words, long_form, merit + 0.3)
    elif words[0] == "as" and words[1:2] and words[1] in ARTICLES:
        yield from noun_phrase(words[1:], merit + 0.5, long_form)
    elif words[0] in english.THIRD_PERSON or words[0] in english.GERUNDS or words[0].endswith("ly"):
        if not is_about_scores(after):
            yield from with_long_form(["that", *words], "", merit - 0.2)
    elif long_form and words[0] in english.PREPOSITIONS:
        yield Draft(title_words(long_form) + words, merit + 0.6, keep=len(long_form.split()) + 2)


def _before_name(before: str, after: str, long_form: str) -> Iterator[Draft]:
    proposed = list(re.finditer(rf"\b(?:{PROPOSING}) (?=an? |the |to )", before))
    if not proposed:
        return
    phrase = before[proposed[0].end() :].rstrip()
    phrase, called = re.subn(rf",? \(?(?:which (?:is )?|that )?{CALLED}[:,]?(?: the| an?)?$", "", phrase)
    closed = called or phrase.endswith((",", ":", "—"))
    words = title_words(phrase.rstrip(",:— "))
    if not closed and long_form:
        words = title_words(f"{phrase} {long_form}{after}")
        yield from noun_phrase(words[words[:1] == ["the"] :], 0.7)
    elif words[:1] == ["to"]:
        yield from action(words[1:], 0.3)
    elif len(words) > 1:
        rest = title_words(after.lstrip(",) "))
        if rest and (rest[0] in LINKS or rest[0] in DESIGNED) and not FUNCTION_WORDS.intersection(words[1:]):
            words += ["that" if rest[0] == "which" else rest[0], *rest[1:]]
        yield from noun_phrase(words, 0.9, long_form)
