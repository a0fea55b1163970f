"""Finds the terms that an abstract is about, and tells whether a title has them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.shortening import Candidate
from longlist.text.standin.title_words import title_words
from longlist.text.word_sets import word_set

# What follows these is the trouble with earlier work, which is no topic for this one.
_COMPLAINT = re.compile(r" (?:but|yet|limited to|suffers? from|lacks?) ")
_TOKEN = re.compile(r"\w[\w'’/-]*|[^\w\s]")
_NOT_IN_TERMS = english.FUNCTION_WORDS.union(
    english.FINITE,
    english.PRAISE,
    english.BACK_REFERENCES,
    english.WANT_AN_OBJECT,
    word_set("""
        recent current modern traditional conventional standard popular numerous corresponding given shown
        made called named termed based faces propose proposes present presents show shows use uses used aim
        aims plays argue et
    """),
)
# Vague alone, but they can close a term: "diffusion models".
_KINDS_OF_THING = word_set("models systems processes process problems problem ai")
# A term that ends in one of these names a task or a field, and reads well after "for" and "in".
_FIELDS = word_set("""
    learning optimization optimisation generation synthesis editing reconstruction segmentation detection
    recognition classification regression clustering estimation prediction forecasting tracking retrieval
    recommendation registration restoration enhancement super-resolution denoising deblurring inpainting
    completion compression quantization pruning distillation fine-tuning pretraining pre-training training
    adaptation generalization alignment unlearning watermarking reasoning planning control navigation
    manipulation driving understanding answering captioning grounding translation rendering animation imaging
    localization perception inference discovery design search selection testing verification evaluation
    modeling simulation privacy fairness attacks descent transport splatting quantification merging making
    decision-making engineering assessment analysis networks transformers bandits games agents equations
    models
""")
_NOUN_ENDINGS = ("ing", "tion", "sion", "ment", "ence", "ity", "s", "data", "graphy", "scopy", "logy")
_BROAD_FIELDS = re.compile(
    r"(?:(?:deep|machine) learning|artificial intelligence|computer vision|(?:natural )?language processing)"
    r"(?: \w+)?|(?:deep )?(?:neural )?networks|(?:large )?(?:language )?models|real-world \w+"
)
_AFTER_TERM = word_set("of for in with on from under via through")
_ENDS_NOUN_PHRASE = english.FINITE.union(english.SUBORDINATORS, english.THIRD_PERSON, (",", "to", "as", "by"))


class Term(NamedTuple):
    score: float
    text: str

    @property
    def is_field(self) -> bool:
        return self.text.rpartition(" ")[2].lower() in _FIELDS


class _Phrase(NamedTuple):
    words: list[str]
    before: str  # "" if it opens its sentence or follows "the task of"
    after: str


def key_terms(abstract: Abstract) -> list[Term]:
    """The noun phrases of the opening and of the authors' first statement, the likeliest topic first."""
    best: dict[str, Term] = {}
    for number in sorted({0, min(1, abstract.turn), abstract.turn}):
        sentence = _COMPLAINT.split(abstract.sentences[number], maxsplit=1)[0]
        for phrase in _noun_phrases(sentence):
            for term in _terms_in(phrase, abstract):
                lower = term.text.lower()
                opens_sentence = sentence.startswith(term.text) and term.text[1:] == lower[1:]
                if lower not in best or term.score > best[lower].score:
                    best[lower] = Term(term.score, lower) if opens_sentence else term
    return sorted(best.values(), reverse=True)


def _terms_in(phrase: _Phrase, abstract: Abstract) -> Iterator[Term]:
    """Yields each run of up to five words that could be a term, with points for being the topic."""
    words = [word.lower() for word in phrase.words]
    weights = [0.7 if word in _KINDS_OF_THING else abstract.weight(word) for word in words]
    is_subject = not phrase.before and (phrase.after in english.FINITE or phrase.after in ("(", "aims"))
    for end, last in enumerate(words, start=1):
        is_noun = last in _FIELDS or last.endswith(_NOUN_ENDINGS)
        may_qualify_a_noun = not is_noun and (end < len(words) or "-" in last)
        if may_qualify_a_noun or not weights[end - 1] or not english.may_end_phrase(last):
            continue
        is_whole = end == len(words) or not weights[end]
        # Only a repeat shows that a part of a phrase, or a phrase before an object, holds no verb.
        needs_repeat = not is_whole or not (is_noun or is_subject) or phrase.after in english.DETERMINERS
        for start in range(end - 1 if "-" in last else end - 2, max(end - 6, -1), -1):
            term = " ".join(words[start:end])
            if not weights[start] or ((mentions := abstract.mentions(term)) < 2 and needs_repeat):
                break
            if words[start].endswith("ly") or (start and words[start - 1].endswith(("ly", "high", "low"))):
                continue
            score = 0.35 * min(mentions, 4) + 0.65 * sum(weights[start:end]) + 0.9 * min(weights[start:end])
            score += 0.9 * (last in _FIELDS) + 0.5 * is_noun + 0.7 * is_whole - 0.7 * (mentions < 2)
            if start == 0:
                score += 1.0 if is_subject and is_whole else 0.3
            if _BROAD_FIELDS.fullmatch(term):
                score -= 2.5
            elif phrase.before in ("a", "an", "its", "their"):
                score -= 1.0  # one thing, and so no field
            yield Term(score, " ".join(phrase.words[start:end]))


def _noun_phrases(sentence: str) -> Iterator[_Phrase]:
    """Splits a sentence at its verbs, function words and punctuation, and leaves out single words."""
    words: list[str] = []
    before = previous = ""
    for token in [*_TOKEN.findall(sentence), "."]:
        word = token.lower()
        if word in _NOT_IN_TERMS or _is_verb(word, previous, opens_phrase=not words) or not word[0].isalnum():
            if len(words) > 1 or (words and "-" in previous):
                yield _Phrase(words, before, word)
            words, before = [], "" if word == "of" and previous in ("task", "problem") else word
        else:
            words.append(token)
        previous = word


def _is_verb(word: str, previous: str, *, opens_phrase: bool) -> bool:
    """Guesses whether a word is a verb here, and no noun as in "language models"."""
    if previous in english.MODALS or previous == "we" or (previous == "to" and not word.endswith(("s", "n"))):
        return True
    if not opens_phrase and previous[-1] == "s" and not previous.endswith(("ss", "is", "us", "ics", "ies")):
        return True  # a plural closes its phrase
    if word in english.THIRD_PERSON:
        return english.THIRD_PERSON[word] not in ("model", "attack", "process", "test", "map", "sample")
    if word in english.GERUNDS:
        return opens_phrase and word not in ("learning", "reasoning")
    return word.endswith("ed") and previous in english.AUXILIARIES


def phrases_around(terms: list[Term], abstract: Abstract) -> Iterator[Candidate]:
    """Yields the best terms as the authors go on with them: "moss detection in aerial images"."""
    for term in terms[:3]:
        for rest in re.findall(rf"(?i)(?<![\w-]){re.escape(term.text)}(?: \(\w+\))? ([^.?]+)", abstract.text):
            if rest.partition(" ")[0] in _AFTER_TERM:
                words = list(takewhile(lambda word: word not in _ENDS_NOUN_PHRASE, title_words(rest)))
                has_verb = not english.ARTICLES.isdisjoint(words[2:])  # "… in society underscores a need"
                if (
                    len(words) > 1
                    and not has_verb
                    and english.may_end_phrase(words[-1])
                    and abstract.weight(words[-1].lower()) > 0.3
                ):
                    start = term.text.split()
                    yield Candidate(
                        start + words, min(0.3 * term.score - 2.8, -1.3), min_words=len(start) + 2
                    )


def share_in_title(term: str, title: str, abstract: Abstract) -> float:
    """How much of the term the title has, in any inflection or abbreviated, from 0 to 1."""
    for short, long in abstract.long_forms.items():
        if short.removesuffix("s") in title:
            title += " " + long
    title = title.lower().replace("llm", "llm large language model")
    stems = [part.removesuffix("s")[:6] for part in term.lower().replace("-", " ").split()]
    return sum(stem in title for stem in stems) / max(len(stems), 1)
