"""Chooses among an abstract's candidates, and puts the name, the best of them and the topic together."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import tee

from longlist.text.standin import english
from longlist.text.standin.abbreviations import with_llm_abbreviated, with_long_forms
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.claims import contributions, plain_sentences
from longlist.text.standin.descriptions import descriptions
from longlist.text.standin.method_name import MethodName
from longlist.text.standin.shortening import MOST_FOR_TOPIC, NO_PHRASE, Candidate, ScoredPhrase, shorten
from longlist.text.standin.topic import Term, key_terms, phrases_around, share_in_title
from longlist.text.word_sets import word_set

LONGEST = 90

# How good a phrase with this score is.
_EXCELLENT = 5.2
_GOOD = 2.8
_WEAK = 0.0
_USABLE = -0.5

_SURE_OF_NAME = 7.0
_LONGEST_SPELLED_OUT_NAME = 46
_LEAST_FOR_TOPIC = 3.0  # a term that scores less is too doubtful to be called the topic
_LEAST_FOR_OTHER_TOPIC = 4.5  # if it names no task or field
_COST_OF_NO_TOPIC = 2.6
_COST_OF_ADDED_TOPIC = 0.7  # the authors' own wording is safer than ours
_KINDS_OF_STUDY = word_set("study analysis review survey trial theory evaluation")


def choose_title(abstract: Abstract, name: MethodName | None) -> str:
    """The title of an English abstract as plain text, or "" if no sentence could be used."""
    with_name = _Chooser(abstract, name).title_with(name) if name else None
    return with_name or _Chooser(abstract).title_without_name()


def capitalised(title: str) -> str:
    """Gives the title a capital, unless it opens with something like "k-means" or "mossNet"."""
    first = title.partition(" ")[0]
    stem = first.partition("-")[0].rstrip(",:;")
    is_word = stem.isalpha() and stem.islower() and (first == "a" or len(stem) > 1)
    return title[0].upper() + title[1:] if is_word and len(title[0].upper()) == 1 else title


def _room_after(heading: str) -> int:
    return LONGEST - len(f"{heading}: ") if heading else LONGEST


def _is_part_of(name: MethodName, term: Term) -> bool:
    """Whether the term says what the method is called, and so not what it is for."""
    text, short = term.text.lower(), name.text.lower()
    return short in text or text in short or text in name.long_form.lower()


class _Chooser:
    """Chooses a phrase that names the topic, and that does not repeat the method's name if there is one."""

    def __init__(self, abstract: Abstract, name: MethodName | None = None) -> None:
        self._abstract = abstract
        self._method = name
        self._name = name.text if name else ""

    @cached_property
    def _terms(self) -> list[Term]:
        terms = key_terms(self._abstract)
        return [term for term in terms if not _is_part_of(self._method, term)] if self._method else terms

    @cached_property
    def _topic(self) -> Term | None:
        for term in self._terms:
            if term.score < max(_LEAST_FOR_TOPIC, self._terms[0].score - 1.5):
                break
            if term.is_field or self._is_a_setting(term):
                return term
        return None

    def _is_a_setting(self, term: Term) -> bool:
        """Whether the abstract itself shows that work is done for this, and not merely with it."""
        text, opening = self._abstract.lower_text, term.text.lower()
        is_shown = text.startswith(opening) or any(f" {word} {opening}" in text for word in ("for", "in"))
        return is_shown and term.score >= _LEAST_FOR_OTHER_TOPIC

    def title_without_name(self) -> str:
        best = self._best(contributions(self._abstract))
        if best.score < _USABLE:
            best = max(best, self._best(plain_sentences(self._abstract)))
        if best.score < _GOOD - 1:
            best = max(best, self._of_terms())
        return capitalised(with_long_forms(best.text, LONGEST, self._abstract, self._name))

    def title_with(self, name: MethodName) -> str | None:
        """A title of the form "Name: what it is", or None if one without the name would be better."""
        heading = name.text
        candidates, again = tee(descriptions(name, self._abstract))
        best = self._best(candidates, heading)
        if best.score < _GOOD - 0.5:
            other = self._best(contributions(self._abstract), heading)
            best = max(best, replace(other, score=other.score - 1.7))
        spelled_out = f"{name.long_form} ({name.text})"
        if name.long_form and len(spelled_out) <= _LONGEST_SPELLED_OUT_NAME:
            # Initials alone tell a reader nothing, so their words are worth a shorter description.
            others = (candidate for candidate in again if name.long_form not in " ".join(candidate.words))
            other = self._best(others, spelled_out)
            if other.score > _GOOD and other.score + 0.6 > best.score:
                heading, best = spelled_out, other
        if best.score < _WEAK and self._is_better_without(name):
            return None
        if best.score < _USABLE:
            best = max(best, self._of_terms(heading))
        if " " in heading or heading.endswith(("ing", "tion")):  # ordinary words, not a coined name
            heading = capitalised(heading)
        text = with_long_forms(best.text, _room_after(heading), self._abstract, self._name)
        return f"{heading}: {text}" if text else heading

    def _is_better_without(self, name: MethodName) -> bool:
        """Whether to drop a name for which no good description was found."""
        if name.sentence is None:
            return True  # the name of a repository, which may hold other things too
        if name.confidence >= _SURE_OF_NAME:
            return False
        return _Chooser(self._abstract)._best(contributions(self._abstract)).score > _GOOD

    def _of_terms(self, heading: str = "") -> ScoredPhrase:
        """A noun phrase made of the abstract's terms, which is plain but seldom false."""
        room = _room_after(heading)
        terms = [term for term in self._terms if len(term.text) <= room]
        if not terms:
            return NO_PHRASE
        topic = terms[0]
        best = ScoredPhrase(min(0.5 * topic.score - 3.4, -0.3), topic.text)
        for term in terms[1:]:
            thing, field = (term, topic) if topic.is_field else (topic, term)
            text = f"{thing.text} in {field.text}"
            fits = term.is_field != topic.is_field and len(text) <= room
            if fits and not share_in_title(term.text, topic.text, self._abstract):
                best = max(best, ScoredPhrase(min(0.6 * term.score - 2.6, 0.7), text))
                break
        return max(best, self._best(phrases_around(terms, self._abstract), heading))

    def _best(self, candidates: Iterable[Candidate], heading: str = "") -> ScoredPhrase:
        best = NO_PHRASE
        for candidate in candidates:
            if best.score > _GOOD + 1 and candidate.score < 0.4:
                break  # the better candidates tend to come first, and making more of them takes time
            if candidate.score + MOST_FOR_TOPIC > best.score:
                for phrase in self._wordings(with_llm_abbreviated(candidate), heading):
                    best = max(best, phrase)
                    if best.score > candidate.score + _GOOD + 1:
                        break  # an added topic could hardly do better
        return best

    def _wordings(self, candidate: Candidate, heading: str) -> Iterator[ScoredPhrase]:
        """Yields the candidate cut to length and, if that lacks the topic, cut further to take it."""
        room = _room_after(heading)
        phrase = shorten(candidate, room, self._abstract, self._name)
        # A phrase that good has the words of the topic, as a rule, and finding the terms takes time.
        if not phrase.text or phrase.score > _EXCELLENT or not (topic := self._topic):
            yield phrase
            return
        lacking = 1 - share_in_title(topic.text, f"{heading.lower()} {phrase.text}", self._abstract)
        sureness = min((topic.score - 2) / 4, 1)
        yield replace(phrase, score=phrase.score - _COST_OF_NO_TOPIC * lacking * sureness)
        if lacking < 0.4 or candidate.is_clause or phrase.text.endswith("?"):
            return  # a guessed phrase could make a claim false
        topic_words = with_llm_abbreviated(Candidate(topic.text.split(), 0)).words
        room_before = room - len(" ".join(["", "for", *topic_words]))
        if len(phrase.text) > room_before:
            phrase = shorten(candidate, room_before, self._abstract, self._name)
        for start, flaws in ((phrase.text.split(), phrase.flaws), (list(candidate.noun), 0.0)):
            link = _link(start, topic)
            if link and share_in_title(topic.text, " ".join(start), self._abstract) < 0.5:
                words = [*start, link, *topic_words]
                score = candidate.score - 1.5 * flaws - _COST_OF_ADDED_TOPIC - 2 * (1 - sureness)
                yield shorten(Candidate(words, score, min_words=len(words)), room, self._abstract, self._name)


def _link(words: list[str], topic: Term) -> str:
    """The preposition that joins the topic to these words, or "" if none reads well."""
    if len(set(words) - english.ARTICLES) < 2 or any(word.endswith(",") for word in words):
        return ""
    if words[-1][:6] in topic.text or len(english.PREPOSITIONS.intersection(words)) > 1 or "in" in words:
        return ""
    if words[-1] in _KINDS_OF_STUDY:
        return "of"
    if words[0] in english.GERUNDS or not {"for", "to", "that"}.isdisjoint(words):
        return "in" if topic.is_field else ""
    return "for"
