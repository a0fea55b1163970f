"""Chooses among an abstract's candidates, and puts the name, the best of them and the topic together."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from math import inf
from operator import attrgetter
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.abbreviations import in_familiar_words
from longlist.text.standin.abstract import Abstract, stems_in
from longlist.text.standin.author_phrases import authors_speak
from longlist.text.standin.claims import contributions, plain_sentences
from longlist.text.standin.descriptions import descriptions
from longlist.text.standin.method_name import MethodName
from longlist.text.standin.shortening import Candidate, whole_starts
from longlist.text.standin.topic import Term, key_terms, main_topic, repeated_terms, subject_phrases
from longlist.text.word_sets import word_set

LONGEST = 90

_SURE_OF_TERM = 3.7
_COST_OF_ADDED_TOPIC = 0.9  # the authors' own wording is safer than ours
# Scores of titles.
_GOOD = 3.0
_FAIR = 2.2  # once a title scores this much, less promising sentences are not read
_HIGH_WORTH = 5.0  # the words of few titles are worth more
_KINDS_OF_STUDY = word_set("study analysis review survey trial theory evaluation")


def choose_title(abstract: Abstract, name: MethodName | None) -> str:
    """The title of an English abstract as plain text, or "" if no sentence could be used."""
    title = _Chooser(abstract, name).title()
    return (_Chooser(abstract, None).title() or name.text) if name and not title else title


def capitalised(title: str) -> str:
    """Gives the title a capital, unless it opens with something like "k-means" or "mossNet"."""
    first = title.partition(" ")[0]
    start = first.partition("-")[0].rstrip(",:;")
    is_word = start.isalpha() and start.islower() and (first == "a" or len(start) > 1)
    return title[0].upper() + title[1:] if is_word and len(title[0].upper()) == 1 else title


class _Title(NamedTuple):
    score: float
    text: str


class _Phrase(NamedTuple):
    """A whole start of a candidate."""

    score: float  # for where it came from, less its flaws
    worth: float
    text: str
    stems: set[str]
    is_clause: bool


_NO_TITLE = _Title(-inf, "")


class _Chooser:
    """Chooses the whole phrase that says most, and that does not repeat the method's name if there is one."""

    def __init__(self, abstract: Abstract, name: MethodName | None) -> None:
        self._abstract = abstract
        self._method = name
        self._name = name.text if name else ""
        is_coined = " " not in self._name and not self._name.endswith(("ing", "tion"))
        self._heading = f"{self._name if is_coined else capitalised(self._name)}: " if name else ""
        self._room = LONGEST - len(self._heading)

    def title(self) -> str:
        """The title, or "" if there is no whole phrase."""
        sentences = self._candidates()
        phrases = list(self._phrases(next(sentences, ())))
        best = max(self._titles(phrases, None), default=_NO_TITLE)
        opening = self._abstract.sentences[0]
        # Finding the topic is slow, and needless if a good title takes up the words of the opening.
        if best.score < _GOOD or len(set(stems_in(best.text)).intersection(stems_in(opening))) < 2:
            topic = self._topic()
            best = max(self._titles(phrases, topic), default=_NO_TITLE)
            later = chain(sentences, self._last_resorts(topic))
            while best.score < _FAIR and (candidates := next(later, None)) is not None:
                promising = [each for each in candidates if each.score > best.score - _HIGH_WORTH]
                best = max([best, *self._titles(self._phrases(promising), topic)])
        if not best.text:
            return ""
        text = self._with_key_term(best.text)
        return self._heading + text if self._heading else capitalised(text)

    @cached_property
    def _terms(self) -> list[Term]:
        """The key terms, less those that say what the method is called rather than what it is for."""
        terms = key_terms(self._abstract)
        if not (name := self._method):
            return terms
        own = f"{name.text} {name.long_form}".lower()
        return [term for term in terms if term.text.lower() not in own and name.text not in term.text]

    def _topic(self) -> Term | None:
        topic = main_topic(self._terms)
        if not topic:
            return None
        words = in_familiar_words(Candidate(topic.text.split(), 0), self._abstract, self._name).words
        return topic._replace(text=" ".join(words))

    def _candidates(self) -> Iterator[Iterable[Candidate]]:
        """Yields the candidates a sentence at a time, the most promising sentences first."""
        name = self._method
        if name and name.sentence is not None:
            for distance, sentence in enumerate(self._abstract.sentences[name.sentence : name.sentence + 2]):
                yield descriptions(sentence, name, distance)
            yield from contributions(self._abstract, -2.0, name.sentence)  # these may be about something else
        else:
            yield from contributions(self._abstract, 0.0)

    def _last_resorts(self, topic: Term | None) -> Iterator[Iterable[Candidate]]:
        yield subject_phrases(self._abstract, topic)
        if not self._name and not any(map(authors_speak, self._abstract.sentences)):
            yield plain_sentences(self._abstract)
        if topic:  # seldom false, but it names a field rather than a paper
            words = topic.text.split()
            yield [Candidate(words, -4.0, min_words=len(words))]

    def _phrases(self, candidates: Iterable[Candidate]) -> Iterator[_Phrase]:
        """Yields the candidates' whole starts, until one is so good that the rest could hardly beat it."""
        best = -inf
        for candidate in sorted(candidates, key=attrgetter("score"), reverse=True):
            if best - candidate.score > _GOOD + 0.5:
                return
            familiar = in_familiar_words(candidate, self._abstract, self._name)
            for text, flaws in whole_starts(familiar, self._room, self._name):
                stems = list(stems_in(text))
                score = candidate.score - flaws - 0.4 * (len(stems) - len(set(stems)))  # a repeat is clumsy
                said = self._abbreviated(text).union(stems)
                worth = self._worth(said)
                best = max(best, score + worth)
                yield _Phrase(score, worth, text, said, candidate.is_clause)

    def _abbreviated(self, text: str) -> set[str]:
        """The stems of the words that the text's abbreviations stand for."""
        pairs = self._abstract.long_forms.items()
        return {stem for short, long in pairs if short.removesuffix("s") in text for stem in stems_in(long)}

    def _worth(self, stems: set[str]) -> float:
        """Points for how much of the paper's subject a title names. The first few words count most."""
        weights = map(self._abstract.weights.__getitem__, stems)
        said = sum([weight - 0.5 for weight in weights if weight > 0.5])
        missing = max((4 if self._name else 5) - len(stems), 0)  # few words name a field rather than a paper
        return 0.4 * said + 0.7 * min(said, 3.5) - 0.8 * missing - (2.0 if len(stems) < 2 else 0.0)

    def _titles(self, phrases: Iterable[_Phrase], topic: Term | None) -> Iterator[_Title]:
        """Yields each phrase alone and, if it lacks the topic, joined to that."""
        topic_stems = set(stems_in(topic.text)) if topic else set()
        for_topic = 0.45 * min(topic.score, 6) if topic else 0.0
        for phrase in phrases:
            shared = len(phrase.stems & topic_stems)
            share = shared / max(len(topic_stems), 1)
            yield _Title(phrase.score + phrase.worth + for_topic * share**2, phrase.text)
            if topic and share <= 0.5 and len(phrase.text) + len(topic.text) + 2 <= self._room:
                cost, text = self._with_topic(phrase, topic)
                if text and len(text) <= self._room:
                    worth = self._worth(phrase.stems | topic_stems) + for_topic
                    yield _Title(phrase.score - cost - 0.7 * shared + worth, text)

    def _with_topic(self, phrase: _Phrase, topic: Term) -> tuple[float, str]:
        """What it costs to add the topic to a phrase, and the result; "" if no way reads well."""
        words = phrase.text.replace(",", " ,").split()
        may_link = not phrase.is_clause and "?" not in phrase.text and (topic.is_setting or not phrase.stems)
        if may_link and (link := _link(words, topic)):
            is_risky = link == "in" or not (phrase.stems or self._name)
            doubt = 0.6 * max(_SURE_OF_TERM - topic.score, 0.0) + (0.6 if is_risky else 0.0)
            return _COST_OF_ADDED_TOPIC + doubt, f"{phrase.text} {link} {topic.text}"
        if not self._name and len(words) > 3 and topic.score >= _SURE_OF_TERM:
            # Before a colon, a guessed topic cannot make a claim false.
            return _COST_OF_ADDED_TOPIC + 0.8, f"{topic.text}: {phrase.text}"
        return 0.0, ""

    def _with_key_term(self, text: str) -> str:
        """Adds to a short phrase the weightiest of the abstract's terms that it lacks."""
        said, words = {*stems_in(text), *self._abbreviated(text)}, text.split()
        is_phrase = english.FINITE.isdisjoint(words) and not text.endswith("?") and "with" not in words
        is_generic = len(said) < 4 or not english.KINDS_OF_WORK.isdisjoint(words)
        if len(said) > (5 if is_generic else 4) or self._room - len(text) < 18 or not is_phrase:
            return text
        terms = [term for term in self._terms if term.score >= 3.3] if len(said) < 4 else []
        said.update(stems_in(self._heading))
        is_bare = english.PREPOSITIONS.isdisjoint(words) and words[0] not in english.GERUNDS
        for term in chain(terms, repeated_terms(self._abstract, least=1.5 if is_generic else 2.4)):
            stems = set(stems_in(term.text))
            if len(stems - said) > max(1, len(stems) - 2) and (is_bare or not term.is_setting):
                is_purpose = term.is_field or term.is_setting or term.text in self._abstract.sentences[0]
                longer = f"{text} {'for' if is_bare and is_purpose else 'with'} {term.text}"
                if len(longer) <= self._room:
                    return longer
        return text


def _link(words: list[str], topic: Term) -> str:
    """The preposition that joins the topic to these words, or "" if none reads well."""
    if len(words) < 2 or "," in words or words[-1] in ("attempt", "step", "task"):
        return ""
    if words[-1][:6] in topic.text or len(english.PREPOSITIONS.intersection(words)) > 1 or "in" in words:
        return ""
    if words[-1] in _KINDS_OF_STUDY:
        return "of"
    if words[0] in english.GERUNDS or not {"for", "to", "that"}.isdisjoint(words):
        return "in" if topic.is_field and topic.score >= _SURE_OF_TERM else ""
    is_means = words[0] in ("a", "an") or words[-1].removesuffix("s") in english.KINDS_OF_WORK
    return "for" if is_means or not topic.is_field or words[-1][0].isupper() else "in"
